//! The 90 points of the board.

use std::{fmt, str::FromStr};

use crate::Side;

/// A point: files 0-8 (a-i) from Red's left, ranks 0-9 from Red's side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The number of points.
    pub const COUNT: usize = 90;

    /// The point on `file` and `rank`, if the board has one.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 9 && rank < 10 { Some(Self(rank * 9 + file)) } else { None }
    }

    /// The point whose [`index`](Self::index) is given.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every point, from a0 along each rank to i9.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// `9 * rank + file`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 0-8 for a-i.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 9
    }

    /// 0-9 from Red's side.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 9
    }

    /// The point that many files and ranks away, if the board has one.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The point with left and right exchanged.
    #[inline]
    pub const fn mirrored(self) -> Self {
        Self(self.0 + 8 - 2 * self.file())
    }

    /// The point with the ranks reversed.
    #[inline]
    pub const fn flipped(self) -> Self {
        Self((9 - self.rank()) * 9 + self.file())
    }

    /// The point with ranks counted from `side`'s own edge.
    #[inline]
    pub const fn relative_to(self, side: Side) -> Self {
        match side {
            Side::Red => self,
            Side::Black => self.flipped(),
        }
    }

    /// Whether a piece of `side` standing here has crossed the river.
    #[inline]
    pub const fn is_across_river(self, side: Side) -> bool {
        (self.0 >= 45) == matches!(side, Side::Red)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a point is a file a-i and a rank 0-9, such as e2")]
pub struct ParseSquareError;

impl Square {
    pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0'))
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file, rank] => Self::from_ascii(file, rank).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}
