//! Which arrangements can stand on a board in play.

use crate::{Bitboard, FenError, Kind, Setup, Side, Square, Variant, geometry, movement::Movement, with_movement};

/// Why an arrangement cannot arise in a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum IllegalPosition {
    #[error("the {side} general is missing")]
    MissingGeneral { side: &'static str },
    #[error("{side} has {count} {kind}s, but a side has at most {}", kind.starting_count())]
    TooMany { side: &'static str, kind: Kind, count: u32 },
    #[error("a {side} {kind} can never reach {square}")]
    Unreachable { side: &'static str, kind: Kind, square: Square },
    #[error("the generals face each other on an open file")]
    GeneralsFacing,
    #[error("{side} is in check from {checker}, but it is the other side's turn")]
    WaitingSideInCheck { side: &'static str, checker: Square },
}

/// Why text gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// It is not a FEN.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// It is the FEN of an impossible position.
    #[error(transparent)]
    Illegal(#[from] IllegalPosition),
}

impl Variant {
    /// Whether a piece can ever stand on `square`.
    pub fn allows(self, side: Side, kind: Kind, square: Square) -> bool {
        let own = square.relative_to(side);
        let (file, rank) = (own.file(), own.rank());
        match (kind, self) {
            (Kind::Advisor, Self::Xiangqi) => geometry::palace_cross(side).contains(square),
            (Kind::General | Kind::Advisor, _) => geometry::palace(side).contains(square),
            (Kind::Soldier, Self::Janggi) => rank >= 3,
            (Kind::Soldier, _) => rank >= 5 || (rank >= 3 && file % 2 == 0),
            (Kind::Elephant, Self::Xiangqi | Self::Bead) => rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2,
            _ => true,
        }
    }
}

/// Pieces may be missing, as in a handicap game; nothing else may be amiss.
pub(crate) fn validate(setup: &Setup, variant: Variant) -> Result<(), IllegalPosition> {
    let board = &setup.board;
    for owner in Side::ALL {
        let side = owner.name(variant);
        let was_captured = variant == Variant::Bead && board.general(!owner).is_some();
        if board.general(owner).is_none() && !was_captured {
            return Err(IllegalPosition::MissingGeneral { side });
        }
        for kind in Kind::ALL {
            let mut pieces = board.pieces(owner, kind);
            if pieces.len() > kind.starting_count() {
                return Err(IllegalPosition::TooMany { side, kind, count: pieces.len() });
            }
            if let Some(square) = pieces.find(|&square| !variant.allows(owner, kind, square)) {
                return Err(IllegalPosition::Unreachable { side, kind, square });
            }
        }
    }
    if variant != Variant::Janggi && board.generals_face() {
        return Err(IllegalPosition::GeneralsFacing);
    }
    let checkers = match variant {
        Variant::Bead => Bitboard::EMPTY,
        _ => with_movement!(variant, M => M::checkers(board, !setup.turn)),
    };
    match checkers.first() {
        Some(checker) => Err(IllegalPosition::WaitingSideInCheck { side: (!setup.turn).name(variant), checker }),
        None => Ok(()),
    }
}
