//! How the pieces of each game move, as types that hot code is compiled for separately.
//!
//! Most callers want the methods of [`Position`]. Searches choose a [`Movement`] once, with
//! [`with_movement!`](crate::with_movement), and call it directly.

mod exposure;

pub use exposure::Exposure;

pub use crate::games::{Bead, Janggi, Jieqi, Xiangqi};
use crate::{Bitboard, Board, Kind, Move, Position, Side, Square, Variant, geometry};

/// Evaluates `$body` with `$movement` naming the [`Movement`] of `$variant`.
#[macro_export]
macro_rules! with_movement {
    ($variant:expr, $movement:ident => $body:expr) => {
        match $variant {
            $crate::Variant::Xiangqi => {
                type $movement = $crate::movement::Xiangqi;
                $body
            }
            $crate::Variant::Janggi => {
                type $movement = $crate::movement::Janggi;
                $body
            }
            $crate::Variant::Bead => {
                type $movement = $crate::movement::Bead;
                $body
            }
            $crate::Variant::Jieqi => {
                type $movement = $crate::movement::Jieqi;
                $body
            }
        }
    };
}

/// One game's piece movement and its rules on the general's safety.
pub trait Movement: Copy + Send + Sync + 'static {
    /// The game.
    const VARIANT: Variant;
    /// Whether a cannon may neither jump nor capture another.
    const CANNONS_BLOCK_CANNONS: bool = Self::VARIANT.capabilities().cannons_always_jump;
    /// Whether pieces can lie face down.
    const HAS_COVERED_PIECES: bool = Self::VARIANT.capabilities().has_covered_pieces;

    /// The points that a piece on `from` could move to if its general's safety did not matter,
    /// together with those of its own side's pieces that it defends.
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard;

    /// The chariots, horses, cannons, soldiers and roaming guards of `side` that bear on `target`:
    /// each attacks it if the path between them is occupied as that piece needs.
    fn candidate_attackers(board: &Board, side: Side, target: Square) -> Bitboard;

    /// Like [`candidate_attackers`](Self::candidate_attackers), for the pieces that never leave their own half.
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard;

    /// The pieces of `side` to which the other general, standing on `general`, may not be left open.
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard;

    /// A quick superset of the points in the other palace on which a general would have [`menaces`](Self::menaces).
    #[inline(always)]
    fn overlooked(_board: &Board, _side: Side) -> Bitboard {
        Bitboard::ALL
    }

    /// Whether the side to move has to end a facing of the generals or accept it.
    #[inline(always)]
    fn in_bikjang(_position: &Position) -> bool {
        false
    }

    /// Whether only some moves may make a bikjang.
    #[inline(always)]
    fn restricts_bikjang(_position: &Position) -> bool {
        false
    }

    /// Whether the game has ended otherwise than by a lack of moves.
    #[inline(always)]
    fn has_ended(_position: &Position) -> bool {
        false
    }

    /// Whether the side to move may pass, in a game that has not ended.
    #[inline(always)]
    fn may_pass(_position: &Position, _in_check: bool) -> bool {
        false
    }

    /// Whether a piece that bears on `target` gets there, given the occupied points and the cannons' points.
    #[inline(always)]
    fn gets_through(from: Square, target: Square, occupied: Bitboard, cannons: Bitboard) -> bool {
        let between = geometry::path(from, target) & occupied;
        if cannons.contains(from) {
            between.len() == 1 && !(Self::CANNONS_BLOCK_CANNONS && (between | Bitboard::of(target)).intersects(cannons))
        } else {
            between.is_empty()
        }
    }

    /// Those of `bearing` that get through to `target` on this board.
    #[inline(always)]
    fn getting_through(board: &Board, bearing: Bitboard, target: Square) -> Bitboard {
        let mut through = Bitboard::EMPTY;
        for from in bearing {
            if Self::gets_through(from, target, board.occupied(), board.kind(Kind::Cannon)) {
                through |= Bitboard::of(from);
            }
        }
        through
    }

    /// The pieces of `side` that could capture on `target`, pinned or not.
    #[inline(always)]
    fn attackers(board: &Board, side: Side, target: Square) -> Bitboard {
        Self::getting_through(
            board,
            Self::candidate_attackers(board, side, target) | Self::guards(board, side, target),
            target,
        )
    }

    /// The pieces that attack the general of `side`.
    #[inline(always)]
    fn checkers(board: &Board, side: Side) -> Bitboard {
        match board.general(side) {
            Some(general) => Self::getting_through(board, Self::candidate_attackers(board, !side, general), general),
            None => Bitboard::EMPTY,
        }
    }

    /// Whether the general of `side` is safe once its piece has gone `from` one point `to` another.
    #[inline(always)]
    fn is_safe(board: &Board, side: Side, from: Square, to: Square) -> bool {
        let Some(general) = board.general(side) else { return true };
        let general = if general == from { to } else { general };
        Self::is_shielded(board, general, Self::menaces(board, !side, general), from, to)
    }

    /// Whether none of `menaces` gets through to `general` once a piece has gone `from` one point `to` another.
    #[inline(always)]
    fn is_shielded(board: &Board, general: Square, menaces: Bitboard, from: Square, to: Square) -> bool {
        let (left, entered) = (Bitboard::of(from), Bitboard::of(to));
        let occupied = (board.occupied() ^ left) | entered;
        let mut cannons = board.kind(Kind::Cannon).without(entered);
        if Self::CANNONS_BLOCK_CANNONS && cannons.intersects(left) {
            cannons ^= left | entered;
        }
        for menace in menaces.without(entered) {
            if Self::gets_through(menace, general, occupied, cannons) {
                return false;
            }
        }
        true
    }

    /// Whether `mv` is legal, without listing the other moves.
    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        let (board, side) = (position.board(), position.turn());
        if Self::has_ended(position) {
            return false;
        }
        if mv.is_pass() {
            return Self::may_pass(position, !Self::checkers(board, side).is_empty());
        }
        let Some(piece) = board.piece_at(mv.from()) else { return false };
        piece.side() == side
            && Self::reach(board, side, piece.kind(), mv.from()).without(board.side(side)).contains(mv.to())
            && Self::spares_general(position, mv.from(), mv.to())
    }

    /// Whether a move that is within its piece's reach keeps the rules on check and on bikjang.
    #[inline(always)]
    fn spares_general(position: &Position, from: Square, to: Square) -> bool {
        Self::is_safe(position.board(), position.turn(), from, to)
            && (!(Self::in_bikjang(position) || Self::restricts_bikjang(position))
                || exposure::keeps_bikjang_rule(position.board(), from, to))
    }
}
