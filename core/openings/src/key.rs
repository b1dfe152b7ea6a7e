//! One key for a position and its mirror image.

use xiangqi_rules::{Board, Move, Position, Random, Square};

/// A position's key, and how the position lies to the one of the two images that the key stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    /// Books store it, so it never changes.
    pub(crate) hash: u64,
    mirrored: bool,
    pub(crate) symmetric: bool,
}

/// The hash of a board's mirror image.
pub(crate) fn mirror_hash(board: &Board) -> u64 {
    board.iter().fold(0, |hash, (square, piece)| hash ^ Board::key(piece, square.mirrored()))
}

impl Key {
    pub(crate) fn of(position: &Position) -> Self {
        Self::with_mirror(position, mirror_hash(position.board()))
    }

    /// That of a position whose [`mirror_hash`] is known.
    pub(crate) fn with_mirror(position: &Position, mirror: u64) -> Self {
        let board = position.board();
        // Xiangqi and bead share their start, and one book may hold both.
        let salt = Random::new(1 + 2 * position.variant() as u64 + position.turn() as u64).bits();
        Self {
            hash: board.hash().min(mirror) ^ salt,
            mirrored: mirror < board.hash(),
            symmetric: mirror == board.hash(),
        }
    }

    /// A move of the position as the key's image has it, and the other way round.
    pub(crate) fn turned(self, mv: Move) -> Move {
        if self.mirrored { mv.map(Square::mirrored) } else { mv }
    }

    /// Whether two moves of the position come to the same thing.
    pub(crate) fn equates(self, one: Move, other: Move) -> bool {
        one == other || (self.symmetric && one == other.map(Square::mirrored))
    }
}
