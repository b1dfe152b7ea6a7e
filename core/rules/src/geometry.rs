//! The shape of the board: palaces, lines, and the points that a move passes over. All tables are built at compile time.

use crate::{Bitboard, Side, Square};

/// A table with one entry for each point, which `$entry` computes in a constant context.
macro_rules! by_square {
    ($blank:expr, |$square:ident| $entry:expr) => {{
        let mut table = [$blank; Square::COUNT];
        let mut index = 0;
        while index < Square::COUNT {
            let $square = Square(index as u8);
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}
pub(crate) use by_square;

/// A displacement in files and ranks.
pub(crate) type Offset = (i8, i8);

pub(crate) const STRAIGHT: [Offset; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
pub(crate) const DIAGONAL: [Offset; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
/// In pairs that share a leg: down, left, up, right.
pub(crate) const HORSE_LEAPS: [Offset; 8] = [(-1, -2), (1, -2), (-2, -1), (-2, 1), (-1, 2), (1, 2), (2, -1), (2, 1)];
const JANGGI_ELEPHANT_LEAPS: [Offset; 8] = [(-2, -3), (2, -3), (-3, -2), (-3, 2), (3, -2), (3, 2), (-2, 3), (2, 3)];

const RED_PALACE: u128 = 0b111_000 * (1 | 1 << 9 | 1 << 18);
const RED_PALACE_CROSS: u128 = 0b101_000 | 0b010_000 << 9 | 0b101_000 << 18;
const RED_HALF: u128 = (1 << 45) - 1;
const TO_BLACK_PALACE: u32 = 7 * 9;
const PALACES: u128 = RED_PALACE | RED_PALACE << TO_BLACK_PALACE;

/// Red's points, and the same points so many further on for Black.
const fn by_side(red: u128, to_black: u32) -> [Bitboard; 2] {
    [Bitboard::from_bits(red), Bitboard::from_bits(red << to_black)]
}

/// The nine points of a side's palace.
#[inline(always)]
pub const fn palace(side: Side) -> Bitboard {
    static POINTS: [Bitboard; 2] = by_side(RED_PALACE, TO_BLACK_PALACE);
    POINTS[side.index()]
}

/// The centre and corners of a side's palace, which its diagonals join.
#[inline(always)]
pub const fn palace_cross(side: Side) -> Bitboard {
    static POINTS: [Bitboard; 2] = by_side(RED_PALACE_CROSS, TO_BLACK_PALACE);
    POINTS[side.index()]
}

/// A side's half of the board, up to the river.
#[inline(always)]
pub const fn own_half(side: Side) -> Bitboard {
    static POINTS: [Bitboard; 2] = by_side(RED_HALF, 45);
    POINTS[side.index()]
}

/// The side whose half of the board holds `square`.
pub(crate) const fn half_of(square: Square) -> Side {
    if square.is_across_river(Side::Red) { Side::Black } else { Side::Red }
}

/// The points that `offsets`, taken from one to `times` times, reach from `square`.
pub(crate) const fn reached(square: Square, offsets: &[Offset], times: i8) -> Bitboard {
    let (mut set, mut index) = (0, 0);
    while index < offsets.len() {
        let (files, ranks) = offsets[index];
        let mut count = 1;
        while count <= times
            && let Some(target) = square.offset(files * count, ranks * count)
        {
            set |= 1 << target.0;
            count += 1;
        }
        index += 1;
    }
    Bitboard::from_bits(set)
}

/// [`Bitboard::contains`] for constants.
pub(crate) const fn holds(set: Bitboard, square: Square) -> bool {
    set.bits() >> square.index() & 1 == 1
}

const fn along_palace_diagonals(square: Square, steps: i8) -> Bitboard {
    let cross = palace_cross(half_of(square));
    Bitboard::from_bits(if holds(cross, square) { reached(square, &DIAGONAL, steps).bits() & cross.bits() } else { 0 })
}

/// The points passed by a move that goes straight first and then diagonally, as every piece's does.
const fn passed_points(from: Square, to: Square) -> Bitboard {
    let (mut files, mut ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    if files != 0 && ranks != 0 && (files.abs() > 3 || ranks.abs() > 3) {
        return Bitboard::EMPTY;
    }
    let (mut set, mut index) = (0, from.0 as i8);
    loop {
        let file_step = if files.abs() >= ranks.abs() { files.signum() } else { 0 };
        let rank_step = if ranks.abs() >= files.abs() { ranks.signum() } else { 0 };
        (files, ranks, index) = (files - file_step, ranks - rank_step, index + file_step + 9 * rank_step);
        if files == 0 && ranks == 0 {
            return Bitboard::from_bits(set);
        }
        set |= 1 << index;
    }
}

static PATHS: [[Bitboard; Square::COUNT]; Square::COUNT] =
    by_square!([Bitboard::EMPTY; Square::COUNT], |to| by_square!(Bitboard::EMPTY, |from| passed_points(from, to)));

/// The points between the ends of a move: a line's inner points, a horse's leg, an elephant's eye or eyes.
#[inline(always)]
pub fn path(from: Square, to: Square) -> Bitboard {
    PATHS[to.index()][from.index()]
}

/// Declares a function that looks a set of points up in a table.
macro_rules! lookup {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident($square:ident) = $entry:expr) => {
        $(#[$meta])*
        #[inline(always)]
        $visibility fn $name(square: Square) -> Bitboard {
            static TABLE: [Bitboard; Square::COUNT] = by_square!(Bitboard::EMPTY, |$square| $entry);
            TABLE[square.index()]
        }
    };
}

lookup! {
    /// The other points of a point's file and rank.
    pub fn lines(square) = reached(square, &STRAIGHT, 9)
}
lookup! {
    /// The points joined to this one by a palace diagonal, one or two steps away.
    pub fn palace_diagonals(square) = along_palace_diagonals(square, 2)
}
lookup! {
    /// The points one step away along a palace diagonal.
    pub fn palace_diagonal_steps(square) = along_palace_diagonals(square, 1)
}
lookup! {
    /// The palace points one step away along a file or rank.
    pub fn palace_straight_steps(square) = Bitboard::from_bits(reached(square, &STRAIGHT, 1).bits() & PALACES)
}
lookup! {
    /// The points one diagonal step away, anywhere on the board.
    pub fn diagonal_steps(square) = reached(square, &DIAGONAL, 1)
}
lookup! {
    /// A horse's targets on an empty board.
    pub fn horse_leaps(square) = reached(square, &HORSE_LEAPS, 1)
}
lookup! {
    /// A janggi elephant's targets on an empty board.
    pub fn janggi_elephant_leaps(square) = reached(square, &JANGGI_ELEPHANT_LEAPS, 1)
}

/// The palace points one step away along any drawn line.
#[inline(always)]
pub fn palace_steps(square: Square) -> Bitboard {
    palace_straight_steps(square) | palace_diagonal_steps(square)
}

/// Where one side's soldiers go from each point, and where they come from to reach it.
pub(crate) struct SoldierSteps {
    pub(crate) targets: [Bitboard; Square::COUNT],
    pub(crate) origins: [Bitboard; Square::COUNT],
}

impl SoldierSteps {
    /// Soldiers go forward from anywhere, sideways from `sideways_from`, and forward along the palace
    /// diagonals within `diagonals`.
    pub(crate) const fn new(side: Side, sideways_from: Bitboard, diagonals: Bitboard) -> Self {
        Self {
            targets: by_square!(Bitboard::EMPTY, |square| Self::steps(
                square,
                side.forward(),
                sideways_from,
                diagonals
            )),
            origins: by_square!(Bitboard::EMPTY, |square| Self::steps(
                square,
                -side.forward(),
                sideways_from,
                diagonals
            )),
        }
    }

    const fn steps(square: Square, ranks: i8, sideways_from: Bitboard, diagonals: Bitboard) -> Bitboard {
        let mut set = reached(square, &[(0, ranks)], 1).bits();
        if holds(sideways_from, square) {
            set |= reached(square, &[(-1, 0), (1, 0)], 1).bits();
        }
        if holds(diagonals, square) {
            set |= reached(square, &[(-1, ranks), (1, ranks)], 1).bits() & diagonals.bits();
        }
        Bitboard::from_bits(set)
    }
}
