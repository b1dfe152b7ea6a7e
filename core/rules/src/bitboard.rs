//! Sets of points.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not},
};

use bytemuck::must_cast;
use wide::u64x2;

use crate::Square;

/// A set of points, one bit each. Iterating gives them from a0 to i9.
///
/// It is a vector, so that it takes one register and an operation on it one instruction.
#[derive(Clone, Copy, Default)]
pub struct Bitboard(u64x2);

/// A lookup is quicker than a 128-bit shift.
static SINGLE: [Bitboard; 128] = {
    let mut table = [Bitboard::EMPTY; 128];
    let mut index = 0;
    while index < Square::COUNT {
        table[index] = Bitboard::from_bits(1 << index);
        index += 1;
    }
    table
};

impl Bitboard {
    /// No point.
    pub const EMPTY: Self = Self::from_bits(0);
    /// Every point.
    pub const ALL: Self = Self::from_bits(u128::MAX);

    /// The set of one point.
    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        SINGLE[square.index() & 127]
    }

    /// The set whose bit `n` stands for the point of index `n`. Higher bits are ignored.
    #[inline(always)]
    pub const fn from_bits(bits: u128) -> Self {
        Self(must_cast(bits & ((1 << Square::COUNT) - 1)))
    }

    /// The bits that [`from_bits`](Self::from_bits) takes.
    #[inline(always)]
    pub const fn bits(self) -> u128 {
        must_cast(self.0)
    }

    /// The bits of a set that lies within the 64 points from index `first` on, counted from there.
    #[inline(always)]
    pub(crate) fn window(self, first: u32) -> u64 {
        let [low, high] = self.0.to_array();
        (low | high).rotate_right(first)
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    /// One if `square` is in the set, and otherwise zero. It reads only the half that could hold it.
    #[inline(always)]
    pub fn bit(&self, square: Square) -> usize {
        let half = (square.index() / 64 + usize::from(cfg!(target_endian = "big"))) % 2;
        (self.0.as_array()[half] >> (square.index() % 64)) as usize & 1
    }

    /// Whether the set has no point.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// Whether the sets share a point.
    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The number of points.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.bits().count_ones()
    }

    /// The lowest point.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square(self.bits().trailing_zeros() as u8)) }
    }

    /// The points of this set that are not in `other`.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl PartialEq for Bitboard {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Bitboard {}

impl Hash for Bitboard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 = must_cast(self.bits() & (self.bits() - 1));
        Some(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL.without(self)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
