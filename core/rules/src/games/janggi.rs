//! Janggi: its capabilities, set-ups and pieces, the pass and bikjang.

use super::{Capabilities, Tradition};
use crate::{
    Bitboard, Board, Kind, NamedStart, Position, RuleSet, Side, Square, Variant,
    geometry::{self, SoldierSteps},
    movement::Movement,
    slides,
};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    rule_sets: &[RuleSet::Traditional, RuleSet::Points, RuleSet::Modern, RuleSet::Casual, RuleSet::Kakao, RuleSet::Kja],
    side_names: ["cho", "han"],
    tradition: Tradition::Korean,
    general_is_captured: false,
    generals_may_face: true,
    may_pass: true,
    has_river: false,
    elephants_roam: true,
    has_covered_pieces: false,
    guards_roam: false,
    uses_palace_diagonals: true,
    advisors_step_straight: true,
    cannons_always_jump: true,
    has_points: true,
    has_setups: true,
    exchange_values: [5000, 180, 180, 320, 820, 400, 110],
    trade_values: [1000, 3, 3, 5, 13, 7, 2],
    allows,
    starts: || BACK_RANKS.iter().flat_map(|&cho| BACK_RANKS.map(|han| start(cho, han))).collect(),
};

/// Where the elephants stand, and the back rank from its owner's left.
const BACK_RANKS: [(&str, &str); 4] =
    [("inner", "RNBA1ABNR"), ("outer", "RBNA1ANBR"), ("left", "RBNA1ABNR"), ("right", "RNBA1ANBR")];

fn start((cho, cho_row): (&str, &str), (han, han_row): (&str, &str)) -> NamedStart {
    let han_row: String = han_row.to_ascii_lowercase().chars().rev().collect();
    NamedStart {
        name: format!("cho-{cho}-han-{han}"),
        description: format!("Cho's {cho} and Han's {han} elephant set-up, each seen from its owner's seat"),
        fen: format!("{han_row}/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/{cho_row} w - - 0 1"),
    }
}

fn allows(side: Side, kind: Kind, square: Square) -> bool {
    match kind {
        Kind::General | Kind::Advisor => geometry::palace(side).contains(square),
        Kind::Soldier => square.relative_to(side).rank() >= 3,
        Kind::Elephant | Kind::Horse | Kind::Chariot | Kind::Cannon => true,
    }
}

static SOLDIERS: [SoldierSteps; 2] = [
    SoldierSteps::new(Side::Red, Bitboard::ALL, geometry::palace_cross(Side::Black)),
    SoldierSteps::new(Side::Black, Bitboard::ALL, geometry::palace_cross(Side::Red)),
];

/// The [`Movement`] of janggi.
#[derive(Clone, Copy, Debug)]
pub struct Janggi;

impl Janggi {
    /// Adds to a chariot's or cannon's `targets` those along the palace diagonals.
    #[inline(always)]
    fn with_diagonals(board: &Board, from: Square, mut targets: Bitboard, cannons: Bitboard) -> Bitboard {
        for to in geometry::palace_diagonals(from) {
            if Self::gets_through(from, to, board.occupied(), cannons) {
                targets |= Bitboard::of(to);
            }
        }
        targets
    }
}

impl Movement for Janggi {
    const VARIANT: Variant = Variant::Janggi;

    #[inline(always)]
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard {
        let occupied = board.occupied();
        match kind {
            Kind::General | Kind::Advisor => geometry::palace_steps(from),
            Kind::Elephant => slides::janggi_elephant(from, occupied),
            Kind::Horse => slides::horse(from, occupied),
            Kind::Chariot => Self::with_diagonals(board, from, slides::direct(from, board), Bitboard::EMPTY),
            Kind::Cannon => {
                let cannons = board.kind(Kind::Cannon) | Bitboard::of(from);
                let mut targets = slides::over_screen(from, board).without(cannons);
                for screen in slides::direct(from, board) & cannons {
                    targets = targets.without(slides::direct(screen, board));
                }
                Self::with_diagonals(board, from, targets, cannons)
            }
            Kind::Soldier => SOLDIERS[side.index()].targets[from.index()],
        }
    }

    #[inline(always)]
    fn candidate_attackers(board: &Board, side: Side, target: Square) -> Bitboard {
        let sliders = board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon);
        ((geometry::lines(target) | geometry::palace_diagonals(target)) & sliders)
            | (geometry::horse_leaps(target) & board.pieces(side, Kind::Horse))
            | (geometry::janggi_elephant_leaps(target) & board.pieces(side, Kind::Elephant))
            | (SOLDIERS[side.index()].origins[target.index()] & board.pieces(side, Kind::Soldier))
    }

    #[inline(always)]
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard {
        if !geometry::palace(side).contains(target) {
            return Bitboard::EMPTY;
        }
        geometry::palace_steps(target) & (board.pieces(side, Kind::General) | board.pieces(side, Kind::Advisor))
    }

    #[inline(always)]
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard {
        Self::candidate_attackers(board, side, general)
    }

    /// A janggi general has up to eight steps, so it pays to rule most of them safe at once.
    #[inline(always)]
    fn overlooked(board: &Board, side: Side) -> Bitboard {
        let mut points = Bitboard::EMPTY;
        for from in board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon) {
            points |= geometry::lines(from) | geometry::palace_diagonals(from);
        }
        for from in board.pieces(side, Kind::Elephant) {
            points |= geometry::janggi_elephant_leaps(from);
        }
        for from in board.pieces(side, Kind::Horse) & geometry::own_half(!side) {
            points |= geometry::horse_leaps(from);
        }
        for from in board.pieces(side, Kind::Soldier) & geometry::own_half(!side) {
            points |= SOLDIERS[side.index()].targets[from.index()];
        }
        points
    }

    #[inline(always)]
    fn in_bikjang(position: &Position) -> bool {
        position.rule_set().has_bikjang() && position.board().generals_face()
    }

    #[inline(always)]
    fn restricts_bikjang(position: &Position) -> bool {
        position.rule_set().restricts_bikjang()
    }

    #[inline(always)]
    fn has_ended(position: &Position) -> bool {
        position.passes() >= 2 || (position.passes() == 1 && Self::in_bikjang(position))
    }

    #[inline(always)]
    fn may_pass(position: &Position, in_check: bool) -> bool {
        !in_check || Self::in_bikjang(position)
    }
}
