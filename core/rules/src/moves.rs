//! A move as two points, and its ICCS text.

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;
use bytemuck::must_cast;
use multiversion::multiversion;
use wide::i16x8;

use crate::{Square, geometry::by_square};

/// No valid position has more. The bound is jieqi's, where 8 pieces can move as chariots or cannons, with 17 moves each,
/// beside two horses with 8 and six other pieces with 4.
const MAX_MOVES: usize = 176;

/// The legal moves of a position.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A move from one point to another, or janggi's pass. It is not known to be legal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// Janggi's pass. Its [`from`](Self::from) and [`to`](Self::to) mean nothing.
    pub const PASS: Self = Self(1 << 15);

    /// The move between two points.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self((from.0 as u16) << 8 | to.0 as u16)
    }

    /// The point left.
    #[inline]
    pub const fn from(self) -> Square {
        Square((self.0 >> 8) as u8 & 127)
    }

    /// The point reached.
    #[inline]
    pub const fn to(self) -> Square {
        Square(self.0 as u8 & 127)
    }

    /// Whether this is [`Move::PASS`].
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.0 == Self::PASS.0
    }

    /// The move with `change` applied to both its points.
    pub fn map(self, change: impl Fn(Square) -> Square) -> Self {
        if self.is_pass() { self } else { Self::new(change(self.from()), change(self.to())) }
    }

    /// Sixteen bits that [`from_bits`](Self::from_bits) reads back; zero only for a0a0, which is never legal.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The move packed by [`to_bits`](Self::to_bits); zero is no move.
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        let on_board = bits >> 8 < Square::COUNT as u16 && bits & 255 < Square::COUNT as u16;
        if bits == Self::PASS.0 || (on_board && bits != 0) { Some(Self(bits)) } else { None }
    }

    /// The ICCS text, which is always four ASCII bytes.
    #[inline]
    pub const fn iccs(self) -> [u8; 4] {
        static NAMES: [[u8; 2]; Square::COUNT] = by_square!([0; 2], |it| [b'a' + it.file(), b'0' + it.rank()]);
        if self.is_pass() {
            return *b"pass";
        }
        let ([a, b], [c, d]) = (NAMES[self.from().index()], NAMES[self.to().index()]);
        [a, b, c, d]
    }
}

/// Sorts distinct moves. A move's place is the number of lesser ones, which vectors count with no branch.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn sort_in_iccs_order(moves: &mut [Move]) {
    const AT_ONCE: usize = 3 * 8;
    /// ICCS sorts by file and then by rank, and a pass comes last.
    static KEYS: [u8; Square::COUNT] = by_square!(0, |square| 10 * square.file() + square.rank());
    let key = |mv: &Move| match mv.is_pass() {
        true => i16::MAX,
        false => i16::from(KEYS[mv.from().index()]) << 7 | i16::from(KEYS[mv.to().index()]),
    };
    let mut keys: ArrayVec<i16, { MAX_MOVES + AT_ONCE }> = moves.iter().map(key).collect();
    keys.try_extend_from_slice(&[0; AT_ONCE]).expect("there is room for every move and the padding");
    let unsorted: MoveList = moves.iter().copied().collect();
    for (some_keys, some_moves) in keys.as_chunks::<AT_ONCE>().0.iter().zip(unsorted.chunks(AT_ONCE)) {
        let (some_keys, mut places): ([i16x8; 3], _) = (must_cast(*some_keys), [i16x8::ZERO; 3]);
        for &other in &keys[..moves.len()] {
            // A comparison that holds gives -1.
            let counted = |vector: usize| places[vector] - some_keys[vector].simd_gt(i16x8::splat(other));
            places = [counted(0), counted(1), counted(2)];
        }
        let places: [u16; AT_ONCE] = must_cast(places);
        places.iter().zip(some_moves).for_each(|(&place, &mv)| moves[usize::from(place)] = mv);
    }
}

/// Moves sort as their ICCS texts do.
impl Ord for Move {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        u32::from_be_bytes(self.iccs()).cmp(&u32::from_be_bytes(other.iccs()))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.iccs()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not plain ICCS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is two points, such as h2e2, or pass")]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [b'p', b'a', b's', b's'] => Ok(Self::PASS),
            [from_file, from_rank, to_file, to_rank] => Square::from_ascii(from_file, from_rank)
                .zip(Square::from_ascii(to_file, to_rank))
                .map(|(from, to)| Self::new(from, to))
                .ok_or(ParseMoveError),
            _ => Err(ParseMoveError),
        }
    }
}
