//! How games end, and the evidence.

use crate::{Kind, Move, Side, Square};

named_enum! {
    /// Why a game ended.
    Ending {
        Checkmate = "checkmate",
        Stalemate = "stalemate",
        GeneralCaptured = "general_captured",
        PerpetualCheck = "perpetual_check",
        PerpetualChase = "perpetual_chase",
        Repetition = "repetition",
        MoveLimit = "move_limit",
        InsufficientMaterial = "insufficient_material",
        Bikjang = "bikjang",
        DoublePass = "double_pass",
        Shuttle = "shuttle",
        Agreement = "agreement",
        Resignation = "resignation",
        Timeout = "timeout",
    }
}

impl Ending {
    /// Whether no move can follow. After the other endings the rules have ruled, but the board allows play.
    pub const fn is_final(self) -> bool {
        !(self.is_repetition() || matches!(self, Self::MoveLimit | Self::InsufficientMaterial | Self::Shuttle))
    }

    /// Whether it is a ruling on a repeated position.
    pub const fn is_repetition(self) -> bool {
        matches!(self, Self::PerpetualCheck | Self::PerpetualChase | Self::Repetition)
    }
}

/// Who won and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The winner, or `None` for a draw.
    pub winner: Option<Side>,
    /// The reason.
    pub ending: Ending,
}

impl Verdict {
    pub(crate) const fn win(winner: Side, ending: Ending) -> Self {
        Self { winner: Some(winner), ending }
    }

    pub(crate) const fn draw(ending: Ending) -> Self {
        Self { winner: None, ending }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        match self.winner {
            Some(Side::Red) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// A verdict with its place in the game and its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won and why.
    pub verdict: Verdict,
    /// The plies played when it arose.
    pub ply: usize,
    /// The evidence, for a repetition.
    pub ruling: Option<Ruling>,
}

/// The plies on which a repetition was judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// Every ply since the first of the occurrences counted, in order.
    pub plies: Vec<JudgedPly>,
}

/// One ply of a [`Ruling`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JudgedPly {
    /// Its number, from 1 at the game's first position.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub mv: Move,
    /// What it did.
    pub conduct: Conduct,
}

/// What a move in a repetition did to the opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conduct {
    /// It gave check with the pieces on these points.
    Check(Vec<Square>),
    /// It made these new threats. Only rule sets that forbid chasing look for them.
    Chase(Vec<Chase>),
    /// Neither.
    Idle,
}

/// A new threat, with the points as they stand after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chase {
    /// Where the chasing piece stands.
    pub attacker: Square,
    /// What it is.
    pub attacker_kind: Kind,
    /// Where the chased piece stands.
    pub victim: Square,
    /// What it is.
    pub victim_kind: Kind,
}
