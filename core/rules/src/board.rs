//! Where the pieces stand.

use crate::{Bitboard, Kind, Piece, Random, Side, Square, geometry, slides::Occupancy};

static ZOBRIST_KEYS: [[u64; Square::COUNT]; Piece::COUNT] = {
    let mut random = Random::new(0);
    let mut keys = [[0; Square::COUNT]; Piece::COUNT];
    let mut index = 0;
    while index < Square::COUNT * Piece::COUNT {
        keys[index / Square::COUNT][index % Square::COUNT] = random.bits();
        index += 1;
    }
    keys
};

/// An arrangement of pieces, with its Zobrist hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    by_piece: [Bitboard; Piece::COUNT],
    by_side: [Bitboard; 2],
    by_square: [Option<Piece>; Square::COUNT],
    occupancy: Occupancy,
    /// Jieqi's pieces that lie face down, and how many of each piece have not been seen.
    covered: Bitboard,
    unseen: [u8; Piece::COUNT],
    hash: u64,
}

impl Board {
    /// The board with no piece on it.
    pub const EMPTY: Self = Self {
        by_piece: [Bitboard::EMPTY; Piece::COUNT],
        by_side: [Bitboard::EMPTY; 2],
        by_square: [None; Square::COUNT],
        occupancy: Occupancy::EMPTY,
        covered: Bitboard::EMPTY,
        unseen: [0; Piece::COUNT],
        hash: 0,
    };

    /// The piece on a point.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.by_square[square.index()]
    }

    /// Every occupied point.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    #[inline(always)]
    pub(crate) fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// The points of one side's pieces.
    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side.index()]
    }

    /// The points of one side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard {
        self.by_piece[2 * kind.index() + side.index()]
    }

    /// The points of both sides' pieces of one kind.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.pieces(Side::Red, kind) | self.pieces(Side::Black, kind)
    }

    /// Where a general stands. Only bead's can be missing from a valid position.
    #[inline(always)]
    pub fn general(&self, side: Side) -> Option<Square> {
        self.pieces(side, Kind::General).first()
    }

    /// Whether the generals share a file with nothing between them.
    #[inline(always)]
    pub fn generals_face(&self) -> bool {
        self.general(Side::Red).zip(self.general(Side::Black)).is_some_and(|(red, black)| {
            geometry::lines(red).contains(black) && !geometry::path(red, black).intersects(self.occupied())
        })
    }

    /// A side's material as janggi counts it, with Han's 1.5 of deom.
    pub fn points(&self, side: Side) -> f32 {
        const VALUES: [u32; 7] = [0, 3, 3, 5, 13, 7, 2];
        let material: u32 = Kind::ALL.iter().map(|&kind| VALUES[kind.index()] * self.pieces(side, kind).len()).sum();
        material as f32 + [0.0, 1.5][side.index()]
    }

    /// Every piece with its point.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The Zobrist hash of the arrangement.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// What `piece` on `square` contributes to the hash.
    #[inline(always)]
    pub fn key(piece: Piece, square: Square) -> u64 {
        ZOBRIST_KEYS[piece.index()][square.index()]
    }

    /// Sets or clears a point, and returns what stood there.
    #[inline(always)]
    pub fn replace(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let previous = std::mem::replace(&mut self.by_square[square.index()], piece);
        if let Some(previous) = previous {
            self.toggle(previous, square);
        }
        if let Some(piece) = piece {
            self.toggle(piece, square);
        }
        previous
    }

    /// Moves the piece on `from` to `to`, and returns what it captured.
    #[inline(always)]
    pub fn shift(&mut self, from: Square, to: Square) -> Option<Piece> {
        let piece = self.replace(from, None);
        self.replace(to, piece)
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_piece[piece.index()] ^= Bitboard::of(square);
        self.by_side[piece.side().index()] ^= Bitboard::of(square);
        self.occupancy.toggle(square);
        self.hash ^= Self::key(piece, square);
    }
}

/// Jieqi's covered pieces. To the methods above, each is the piece that it moves as.
impl Board {
    /// The points of the covered pieces.
    #[inline(always)]
    pub fn covered(&self) -> Bitboard {
        self.covered
    }

    /// The points of one side's pieces that are known to be of one kind.
    #[inline(always)]
    pub fn face_up(&self, side: Side, kind: Kind) -> Bitboard {
        self.pieces(side, kind).without(self.covered)
    }

    /// The FEN letter of the piece on a point, which is `X` or `x` for a covered one.
    #[inline]
    pub fn letter_at(&self, square: Square) -> Option<char> {
        let piece = self.piece_at(square)?;
        Some(if self.covered.bit(square) == 1 { ['X', 'x'][piece.side().index()] } else { piece.letter() })
    }

    /// How many of this piece are in the [pool](crate::jieqi::pool).
    #[inline(always)]
    pub fn unseen(&self, piece: Piece) -> u32 {
        self.unseen[piece.index()].into()
    }

    /// Says whether the piece on a point is covered.
    #[inline]
    pub fn set_covered(&mut self, square: Square, is_covered: bool) {
        if self.covered.contains(square) != is_covered {
            self.covered ^= Bitboard::of(square);
            self.hash ^= Random::new(1 << 16 | square.index() as u64).bits();
        }
    }

    /// Sets how many of this piece are in the pool.
    #[inline]
    pub fn set_unseen(&mut self, piece: Piece, count: u32) {
        let key = |count: u8| Random::new(2 << 16 | (piece.index() as u64) << 8 | u64::from(count)).bits();
        self.hash ^= key(std::mem::replace(&mut self.unseen[piece.index()], count as u8)) ^ key(count as u8);
    }

    /// The board with each point and each side changed for another.
    pub fn map(&self, point: impl Fn(Square) -> Square, side: impl Fn(Side) -> Side) -> Self {
        let changed = |piece: Piece| Piece::new(side(piece.side()), piece.kind());
        let mut board: Self = self.iter().map(|(square, piece)| (point(square), changed(piece))).collect();
        self.covered.for_each(|square| board.set_covered(point(square), true));
        Piece::all().for_each(|piece| board.set_unseen(changed(piece), self.unseen(piece)));
        board
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Self {
        let mut board = Self::EMPTY;
        for (square, piece) in pieces {
            board.replace(square, Some(piece));
        }
        board
    }
}
