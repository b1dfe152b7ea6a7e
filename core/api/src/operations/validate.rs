//! The verdict on a move.

use schemars::JsonSchema;
use serde::Serialize;
use xiangqi_rules::jieqi::ToldMove;

use super::{MAX_SMALL_PLIES, legal_moves::LegalMoves};
use crate::{
    Call, Reply, Result, Session,
    fields::Text,
    names::IccsList,
    objects::{Move, Position, Reason, Refusal},
    request::{Context, Declared, Extent, Query},
};

fields! {
    /// A game and a move to judge.
    pub(crate) struct ValidateQuery {
        /// The move, in any notation that `input_notation` allows.
        r#move: Text,
        /// Also describe each legal move.
        details: Option<bool>,
    }
}

/// The verdict on a move. The position is the one after a legal move, and unchanged after any other.
/// In jieqi it is also unchanged after the move of a covered piece that does not say what the piece is.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Validation {
    legal: bool,
    r#move: Option<Move>,
    reason: Option<Reason>,
    position: Position,
    legal_moves: IccsList,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<Move>>,
}

impl Declared for ValidateQuery {
    const OPERATION: &str = "validate";
    type Reply = Validation;
    type Line = ();
}

impl Query for ValidateQuery {
    fn is_small(&self, game: Extent) -> bool {
        game.is_within(MAX_SMALL_PLIES)
    }

    fn answer(&self, session: &mut Session, _: &Context, _: &mut Call) -> Result<Reply> {
        let judged = session.judge_told(&self.r#move);
        Ok(Reply::json(&Validation::of(session, judged, &self.r#move, self.details == Some(true))))
    }
}

impl Validation {
    /// The verdict on the move that `text` names. The game is left as it was.
    pub fn of(session: &mut Session, judged: Result<ToldMove, Refusal>, text: &str, details: bool) -> Self {
        let ply = session.game.ply();
        let (r#move, reason) = match judged {
            Ok(told) => (Some(session.play(told)), None),
            Err(refusal) => (None, Some(refusal.reason(session, text))),
        };
        let LegalMoves { position, legal_moves, details } = LegalMoves::of(session, None, details);
        session.rewind(ply);
        Self { legal: r#move.is_some(), r#move, reason, position, legal_moves, details }
    }
}
