//! A quick guess at whether a move gives check, for ordering and pruning.

use xiangqi_rules::{Bitboard, Board, Kind, Position, Square, geometry, movement::Movement, slides};

/// The moves that would give check, worked out once for a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Checks {
    /// The points on which a piece of each kind would check, or be the screen of a cannon that does.
    by_kind: [Bitboard; Kind::ALL.len()],
    /// The pieces that are one too many between an attacker and the general.
    uncovering: Bitboard,
    /// The points on which such a piece is out of the way.
    aside: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn new<M: Movement>(position: &Position) -> Self {
        let (board, mut checks) = (position.board(), Self::default());
        let Some(general) = board.general(!position.turn()) else { return checks };
        let mut screening = Bitboard::EMPTY;
        for from in M::candidate_attackers(board, position.turn(), general) {
            let (path, screens) = (geometry::path(from, general), u32::from(board.kind(Kind::Cannon).contains(from)));
            let blockers = path & board.occupied();
            if blockers.len() == screens + 1 {
                checks.uncovering |= blockers;
            } else if blockers.len() < screens {
                screening |= path;
            }
        }
        checks.by_kind = [screening; _];
        for kind in [Kind::Horse, Kind::Chariot, Kind::Cannon, Kind::Soldier] {
            checks.by_kind[kind.index()] |= checking_points(board, general, kind);
        }
        if M::VARIANT.capabilities().guards_roam {
            checks.by_kind[Kind::Advisor.index()] |= geometry::diagonal_steps(general);
            checks.by_kind[Kind::Elephant.index()] |= slides::roaming_elephant(general, board.occupied());
        }
        checks.aside = !geometry::lines(general);
        checks
    }

    /// The points to which the piece on `from` would probably move with check.
    #[inline(always)]
    pub fn targets(&self, kind: Kind, from: Square) -> Bitboard {
        self.by_kind[kind.index()] | if self.uncovering.contains(from) { self.aside } else { Bitboard::EMPTY }
    }
}

/// The points from which a piece would probably give check to the general on `general`.
#[inline(always)]
pub fn checking_points(board: &Board, general: Square, kind: Kind) -> Bitboard {
    match kind {
        Kind::Chariot => slides::direct(general, board),
        Kind::Cannon => slides::over_screen(general, board),
        Kind::Horse => geometry::horse_leaps(general),
        Kind::Soldier => geometry::palace_straight_steps(general),
        _ => Bitboard::EMPTY,
    }
}
