//! Xiangqi: its capabilities, starts and pieces.

use super::{Capabilities, Tradition};
use crate::{
    Bitboard, Board, Kind, NamedStart, RuleSet, Side, Square, Variant,
    geometry::{self, SoldierSteps},
    movement::Movement,
    slides,
};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    rule_sets: &[RuleSet::Wxf, RuleSet::Simple, RuleSet::Cxa, RuleSet::Tiantian],
    side_names: ["red", "black"],
    tradition: Tradition::Chinese,
    general_is_captured: false,
    generals_may_face: false,
    may_pass: false,
    has_river: true,
    elephants_roam: false,
    has_covered_pieces: false,
    guards_roam: false,
    uses_palace_diagonals: false,
    advisors_step_straight: false,
    cannons_always_jump: false,
    has_points: false,
    has_setups: false,
    exchange_values: [5000, 130, 130, 430, 950, 430, 80],
    trade_values: [1000, 4, 4, 9, 18, 9, 2],
    allows,
    starts,
};

const FULL_HALF: &str = "9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

/// A name, what is given up, and the giver's half of the board from its own seat.
const HANDICAPS: [(&str, &str, &str); 7] = [
    ("left-horse", "the left horse", "9/P1P1P1P1P/1C5C1/9/R1BAKABNR"),
    ("right-horse", "the right horse", "9/P1P1P1P1P/1C5C1/9/RNBAKAB1R"),
    ("two-horses", "both horses", "9/P1P1P1P1P/1C5C1/9/R1BAKAB1R"),
    ("left-cannon", "the left cannon", "9/P1P1P1P1P/7C1/9/RNBAKABNR"),
    ("two-cannons", "both cannons", "9/P1P1P1P1P/9/9/RNBAKABNR"),
    ("left-chariot", "the left chariot", "9/P1P1P1P1P/1C5C1/9/1NBAKABNR"),
    ("nine-pieces", "the advisors, elephants and soldiers", "9/9/1C5C1/9/RN2K2NR"),
];

/// By custom the stronger player takes Red. Black's handicaps let a pupil keep Red and the first move.
fn starts() -> Vec<NamedStart> {
    let by_red =
        HANDICAPS.map(|(name, given, half)| start(name, &format!("Red gives up {given}"), [half, FULL_HALF], 'w'));
    let by_black = HANDICAPS.map(|(name, given, half)| {
        start(&format!("black-{name}"), &format!("Black gives up {given}"), [FULL_HALF, half], 'w')
    });
    [full_start("standard", "The standard start", 'w')].into_iter().chain(by_red).chain(by_black).collect()
}

pub(super) fn full_start(name: &str, description: &str, turn: char) -> NamedStart {
    start(name, description, [FULL_HALF; 2], turn)
}

fn start(name: &str, description: &str, [red_half, black_half]: [&str; 2], turn: char) -> NamedStart {
    let black_half: String = black_half.to_ascii_lowercase().chars().rev().collect();
    let fen = format!("{black_half}/{red_half} {turn} - - 0 1");
    NamedStart { name: name.to_owned(), description: description.to_owned(), fen }
}

pub(super) fn allows(side: Side, kind: Kind, square: Square) -> bool {
    let own = square.relative_to(side);
    let (file, rank) = (own.file(), own.rank());
    match kind {
        Kind::General => geometry::palace(side).contains(square),
        Kind::Advisor => geometry::palace_cross(side).contains(square),
        Kind::Elephant => rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2,
        Kind::Soldier => rank >= 5 || (rank >= 3 && file % 2 == 0),
        Kind::Horse | Kind::Chariot | Kind::Cannon => true,
    }
}

static SOLDIERS: [SoldierSteps; 2] = [
    SoldierSteps::new(Side::Red, geometry::own_half(Side::Black), Bitboard::EMPTY),
    SoldierSteps::new(Side::Black, geometry::own_half(Side::Red), Bitboard::EMPTY),
];

/// The [`Movement`] of xiangqi.
#[derive(Clone, Copy, Debug)]
pub struct Xiangqi;

impl Movement for Xiangqi {
    const VARIANT: Variant = Variant::Xiangqi;

    #[inline(always)]
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard {
        let occupied = board.occupied();
        match kind {
            Kind::General => geometry::palace_straight_steps(from),
            Kind::Advisor => geometry::palace_diagonal_steps(from),
            Kind::Elephant => slides::xiangqi_elephant(from, occupied),
            Kind::Horse => slides::horse(from, occupied),
            Kind::Chariot => slides::direct(from, board),
            Kind::Cannon => {
                slides::direct(from, board).without(occupied) | (slides::over_screen(from, board) & occupied)
            }
            Kind::Soldier => SOLDIERS[side.index()].targets[from.index()],
        }
    }

    #[inline(always)]
    fn candidate_attackers(board: &Board, side: Side, target: Square) -> Bitboard {
        (geometry::lines(target) & (board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon)))
            | (geometry::horse_leaps(target) & board.pieces(side, Kind::Horse))
            | (SOLDIERS[side.index()].origins[target.index()] & board.pieces(side, Kind::Soldier))
    }

    #[inline(always)]
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard {
        let mut guards = slides::xiangqi_elephant(target, Bitboard::EMPTY) & board.pieces(side, Kind::Elephant);
        if geometry::palace(side).contains(target) {
            guards |= geometry::palace_straight_steps(target) & board.pieces(side, Kind::General);
            guards |= geometry::palace_diagonal_steps(target) & board.pieces(side, Kind::Advisor);
        }
        guards
    }

    #[inline(always)]
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard {
        Self::candidate_attackers(board, side, general) | (geometry::lines(general) & board.pieces(side, Kind::General))
    }
}
