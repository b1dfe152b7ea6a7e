//! The targets of pieces that others can block, looked up by occupancy.

use crate::{
    Bitboard, Board, Square,
    geometry::{self, DIAGONAL, HORSE_LEAPS, Offset, STRAIGHT, by_square},
};

const FIRST_RANK: u128 = 0x1ff;
const FIRST_FILE: u128 = Bitboard::ALL.bits() / FIRST_RANK;

/// The points reached from `origin` on a line of `length` points, after jumping `screens` pieces, up to and
/// including the next piece. Bit 0 of `inner` is the line's second point: its ends block nothing.
const fn slide(origin: i32, length: i32, inner: usize, screens: u32, stride: i32) -> u128 {
    let (mut set, mut direction) = (0, -1);
    while direction <= 1 {
        let (mut point, mut passed) = (origin + direction, 0);
        while point >= 0 && point < length && passed <= screens {
            if passed == screens {
                set |= 1 << (point * stride);
            }
            passed += ((inner << 1) >> point) as u32 & 1;
            point += direction;
        }
        direction += 2;
    }
    set
}

/// By the origin and the occupancy of its line: the direct slides and those over a screen. Each is repeated on every
/// parallel line, so that a mask puts it in place.
const fn slides<const LENGTH: usize, const OCCUPANCIES: usize>(
    stride: i32,
    across: u128,
) -> [[[Bitboard; 2]; OCCUPANCIES]; LENGTH] {
    let (mut table, mut index) = ([[[Bitboard::EMPTY; 2]; OCCUPANCIES]; LENGTH], 0);
    while index < 2 * OCCUPANCIES * LENGTH {
        let (origin, inner, screens) = (index / 2 / OCCUPANCIES, index / 2 % OCCUPANCIES, index % 2);
        let points = slide(origin as i32, LENGTH as i32, inner, screens as u32, stride);
        table[origin][inner][screens] = Bitboard::from_bits(points * across);
        index += 1;
    }
    table
}

/// The occupied inner points of each rank, and from [`FILES`] on of each file. A board keeps it up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Occupancy([u8; 32]);

const FILES: usize = 16;

/// What a slide needs to know of its origin.
#[derive(Clone, Copy)]
struct Origin {
    rank_points: Bitboard,
    file_points: Bitboard,
    along_rank: &'static [[Bitboard; 2]; 128],
    along_file: &'static [[Bitboard; 2]; 256],
    rank: u8,
    file: u8,
}

impl Origin {
    const fn new(from: Square) -> Self {
        static ALONG_RANK: [[[Bitboard; 2]; 128]; 9] = slides(1, FIRST_FILE);
        static ALONG_FILE: [[[Bitboard; 2]; 256]; 10] = slides(9, FIRST_RANK);
        let (rank, file) = (from.rank(), from.file());
        Self {
            rank_points: Bitboard::from_bits(FIRST_RANK << (9 * rank)),
            file_points: Bitboard::from_bits(FIRST_FILE << file),
            along_rank: &ALONG_RANK[file as usize],
            along_file: &ALONG_FILE[rank as usize],
            rank,
            file,
        }
    }
}

impl Occupancy {
    pub const EMPTY: Self = Self([0; 32]);

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        static ALONE: [Occupancy; Square::COUNT] = by_square!(Occupancy::EMPTY, |square| {
            let mut lines = Occupancy::EMPTY;
            lines.0[square.rank() as usize] = (1u16 << square.file() >> 1) as u8 & 127;
            lines.0[FILES + square.file() as usize] = (1u16 << square.rank() >> 1) as u8;
            lines
        });
        let alone = ALONE[square.index()];
        (0..32).for_each(|line| self.0[line] ^= alone.0[line]);
    }

    #[inline(always)]
    fn targets(&self, from: Square, screens: usize) -> Bitboard {
        static ORIGINS: [Origin; Square::COUNT] = by_square!(Origin::new(Square(0)), |from| Origin::new(from));
        let origin = &ORIGINS[from.index()];
        let on_rank = usize::from(self.0[usize::from(origin.rank % 16)] & 127);
        let on_file = usize::from(self.0[FILES + usize::from(origin.file % 16)]);
        (origin.along_rank[on_rank][screens] & origin.rank_points)
            | (origin.along_file[on_file][screens] & origin.file_points)
    }
}

/// The points along the rank and file, up to and including the first piece each way.
#[inline(always)]
pub fn direct(from: Square, board: &Board) -> Bitboard {
    board.occupancy().targets(from, 0)
}

/// The points beyond the first piece each way, up to and including the second.
#[inline(always)]
pub fn over_screen(from: Square, board: &Board) -> Bitboard {
    board.occupancy().targets(from, 1)
}

/// The leaps from one point.
#[derive(Clone, Copy)]
struct Leaps {
    /// The four points, or fewer at the edge, that can block them.
    blockers: Bitboard,
    /// For each way of occupying those, the targets that stay open.
    open: [Bitboard; 16],
}

impl Leaps {
    const NONE: Self = Self { blockers: Bitboard::EMPTY, open: [Bitboard::EMPTY; 16] };

    /// The `leaps` that end within `area`. They are listed in the order of the bits of the points that block them.
    const fn new(from: Square, blockers: &[Offset], leaps: &[Offset], area: Bitboard) -> Self {
        let (mut open, mut index) = (Self::NONE.open, 0);
        while index < 16 * leaps.len() {
            let (blocked, leap) = (index % 16, index / 16);
            if let Some(to) = from.offset(leaps[leap].0, leaps[leap].1)
                && blocked >> (leap * 4 / leaps.len()) & 1 == 0
            {
                open[blocked] = Bitboard::from_bits(open[blocked].bits() | 1 << to.index() & area.bits());
            }
            index += 1;
        }
        Self { blockers: geometry::reached(from, blockers, 1), open }
    }

    const fn of_elephant(from: Square, area: Bitboard) -> Self {
        Self::new(from, &DIAGONAL, &[(-2, -2), (-2, 2), (2, -2), (2, 2)], area)
    }

    /// The occupied blockers around `from`, which is bit 10.
    #[inline(always)]
    fn blocked(&self, from: Square, occupied: Bitboard) -> usize {
        (occupied & self.blockers).window(from.index() as u32 + 64 - 10) as usize
    }

    #[inline(always)]
    fn past_eyes(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let eyes = self.blocked(from, occupied);
        self.open[(eyes | eyes >> 17) & 15]
    }
}

/// A horse's targets.
#[inline(always)]
pub fn horse(from: Square, occupied: Bitboard) -> Bitboard {
    static TABLE: [Leaps; Square::COUNT] =
        by_square!(Leaps::NONE, |from| Leaps::new(from, &STRAIGHT, &HORSE_LEAPS, Bitboard::ALL));
    let leaps = &TABLE[from.index()];
    let legs = leaps.blocked(from, occupied);
    leaps.open[(legs >> 1 | legs >> 8 | legs >> 17) & 15]
}

/// A xiangqi elephant's targets, on its own side of the river.
#[inline(always)]
pub fn xiangqi_elephant(from: Square, occupied: Bitboard) -> Bitboard {
    static TABLE: [Leaps; Square::COUNT] =
        by_square!(Leaps::NONE, |from| Leaps::of_elephant(from, geometry::own_half(geometry::half_of(from))));
    TABLE[from.index()].past_eyes(from, occupied)
}

/// A jieqi elephant's targets, on either side of the river.
#[inline(always)]
pub fn roaming_elephant(from: Square, occupied: Bitboard) -> Bitboard {
    static TABLE: [Leaps; Square::COUNT] = by_square!(Leaps::NONE, |from| Leaps::of_elephant(from, Bitboard::ALL));
    TABLE[from.index()].past_eyes(from, occupied)
}

/// A janggi elephant's targets: one diagonal step on from each empty point that a horse would reach.
#[inline(always)]
pub fn janggi_elephant(from: Square, occupied: Bitboard) -> Bitboard {
    /// The horse's targets towards each corner, less those on the edge that the next step would cross.
    static TOWARDS: [[Bitboard; 4]; Square::COUNT] = by_square!([Bitboard::EMPTY; 4], |from| {
        let (mut corners, mut leap) = ([Bitboard::EMPTY; 4], 0);
        while leap < HORSE_LEAPS.len() {
            let (files, ranks) = HORSE_LEAPS[leap];
            if let Some(second) = from.offset(files, ranks)
                && second.offset(files.signum(), ranks.signum()).is_some()
            {
                let corner = (files > 0) as usize + 2 * (ranks > 0) as usize;
                corners[corner] = Bitboard::from_bits(corners[corner].bits() | 1 << second.index());
            }
            leap += 1;
        }
        corners
    });
    let open = horse(from, occupied).without(occupied);
    let [down_left, down_right, up_left, up_right] = TOWARDS[from.index()].map(|corner| (open & corner).bits());
    Bitboard::from_bits(down_left >> 10 | down_right >> 8 | up_left << 8 | up_right << 10)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kind, Piece, Random, Side};

    #[test]
    fn lookups_agree_with_counting_the_pieces_passed() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let occupied: Bitboard = Square::all().filter(|_| random.below(3) == 0).collect();
            let board = occupied.map(|square| (square, Piece::new(Side::Red, Kind::Soldier))).collect();
            for from in Square::all() {
                let passing = |targets: Bitboard, pieces: u32| -> Bitboard {
                    targets.filter(|&to| (geometry::path(from, to) & occupied).len() == pieces).collect()
                };
                assert_eq!(direct(from, &board), passing(geometry::lines(from), 0));
                assert_eq!(over_screen(from, &board), passing(geometry::lines(from), 1));
                assert_eq!(horse(from, occupied), passing(geometry::horse_leaps(from), 0));
                assert_eq!(janggi_elephant(from, occupied), passing(geometry::janggi_elephant_leaps(from), 0));
                assert_eq!(xiangqi_elephant(from, occupied), passing(xiangqi_elephant(from, Bitboard::EMPTY), 0));
            }
        }
    }
}
