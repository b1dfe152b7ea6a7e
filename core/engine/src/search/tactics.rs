//! What a quiet move does to the piece's safety and to the other side's, at a glance.

use xiangqi_rules::{Bitboard, Kind, Position, Square, movement::Movement};

use super::checks::checking_points;
use crate::attacks::{Control, jumps_only_to_capture};

/// The kinds of quiet move: by the danger on the point left and on the point entered, and by check and threat. The
/// dangers are no attack, an attack that could be answered, and the loss of the piece.
pub(crate) const MOTIVES: usize = 3 * 3 * 2 * 2;

/// Whether the moves of this motive give check.
#[inline(always)]
pub(super) fn gives_check(motive: usize) -> bool {
    motive & 2 != 0
}

/// Worked out once for a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Tactics {
    control: Control,
    /// The points from which a piece of each kind would attack a greater piece or one that nothing defends.
    threatening: [Bitboard; Kind::ALL.len()],
}

/// The same for one piece.
pub(super) struct Outlook {
    /// What it faces where it stands.
    danger: usize,
    attacked: Bitboard,
    lost: Bitboard,
    checking: Bitboard,
    threatening: Bitboard,
}

impl Tactics {
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new<M: Movement>(position: &Position, control: Control) -> Self {
        let (board, other) = (position.board(), !position.turn());
        let mut threatening = [Bitboard::EMPTY; Kind::ALL.len()];
        let (chariots, loose) = (board.pieces(other, Kind::Chariot), !control.theirs);
        let minors = board.pieces(other, Kind::Horse) | board.pieces(other, Kind::Cannon);
        for target in chariots | (minors & loose) {
            threatening[Kind::Horse.index()] |= checking_points(board, target, Kind::Horse);
            threatening[Kind::Cannon.index()] |= checking_points(board, target, Kind::Cannon);
            if loose.contains(target) {
                threatening[Kind::Chariot.index()] |= checking_points(board, target, Kind::Chariot);
            }
        }
        for target in chariots | minors {
            threatening[Kind::Soldier.index()] |= M::reach(board, other, Kind::Soldier, target);
        }
        Self { control, threatening }
    }

    #[inline(always)]
    pub fn outlook<M: Movement>(&self, kind: Kind, from: Square, checking: Bitboard) -> Outlook {
        let Control { ours, ours_twice, theirs, their_small, their_lesser } = self.control;
        let cheaply = match kind {
            Kind::Chariot => their_lesser,
            Kind::Horse | Kind::Cannon => their_small,
            _ => Bitboard::EMPTY,
        };
        // Most pieces are themselves among those that control the points they can go to.
        let defended = if jumps_only_to_capture::<M>(kind) { ours } else { ours_twice };
        let danger = usize::from(theirs.contains(from)) + usize::from((cheaply | theirs.without(ours)).contains(from));
        let threatening = self.threatening[kind.index()];
        Outlook { danger, attacked: theirs, lost: cheaply | theirs.without(defended), checking, threatening }
    }
}

impl Outlook {
    /// The number of a move's motive, below [`MOTIVES`].
    #[inline(always)]
    pub fn motive(&self, to: Square) -> usize {
        let dangers = self.danger * 3 + self.attacked.bit(to) + self.lost.bit(to);
        (dangers * 2 + self.checking.bit(to)) * 2 + self.threatening.bit(to)
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Move, RuleSet, movement::Xiangqi};

    use super::*;

    #[test]
    fn motives_tell_an_escape_a_threat_and_the_loss_of_a_piece() {
        // A soldier attacks the horse on c3, another guards e4, and nothing defends the cannon on i6.
        let position = Position::from_fen("4k4/9/9/8c/4p4/2p6/2N6/9/7R1/3K5 w", RuleSet::Wxf).unwrap();
        let tactics = Tactics::new::<Xiangqi>(&position, Control::of::<Xiangqi>(&position));
        let motive = |text: &str| {
            let mv: Move = text.parse().unwrap();
            let kind = position.piece_at(mv.from()).unwrap().kind();
            let motive = tactics.outlook::<Xiangqi>(kind, mv.from(), Bitboard::EMPTY).motive(mv.to());
            (motive / 12, motive / 4 % 3, motive % 2 == 1)
        };
        let (escape, threat, idle, loss) = ((2, 0, false), (0, 0, true), (0, 0, false), (2, 2, false));
        assert_eq!(["c3a2", "h1h6", "h1g1", "c3e4"].map(motive), [escape, threat, idle, loss]);
    }
}
