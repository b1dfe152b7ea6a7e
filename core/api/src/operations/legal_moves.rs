//! The legal moves of a position.

use schemars::JsonSchema;
use serde::Serialize;

use super::MAX_SMALL_PLIES;
use crate::{
    Call, Reply, Result, Session,
    fields::Origin,
    names::IccsList,
    objects::{Move, Position},
    request::{Context, Declared, Extent, Query},
};

fields! {
    /// A game whose legal moves are wanted.
    pub(crate) struct LegalMovesQuery {
        /// List only the moves of the piece on this point.
        from: Option<Origin>,
        /// Also describe each legal move.
        details: Option<bool>,
    }
}

/// A position and its legal moves, sorted.
#[derive(Serialize, JsonSchema)]
// A validation has every field of this, and a batch's reply must tell them apart.
#[schemars(extend("not" = {"required": ["legal"]}))]
pub(crate) struct LegalMoves {
    pub position: Position,
    pub legal_moves: IccsList,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Vec<Move>>,
}

impl LegalMoves {
    pub fn of(session: &mut Session, from: Option<Origin>, details: bool) -> Self {
        let moves = session.moves_from(from);
        Self {
            position: Position::of(&session.game, session.lang),
            details: details.then(|| moves.iter().map(|&mv| session.describe(mv)).collect()),
            legal_moves: IccsList::of(&moves),
        }
    }
}

impl Declared for LegalMovesQuery {
    const OPERATION: &str = "legal-moves";
    type Reply = LegalMoves;
    type Line = ();
}

impl Query for LegalMovesQuery {
    fn is_small(&self, game: Extent) -> bool {
        game.is_within(MAX_SMALL_PLIES)
    }

    fn answer(&self, session: &mut Session, _: &Context, _: &mut Call) -> Result<Reply> {
        Ok(Reply::json(&LegalMoves::of(session, self.from, self.details == Some(true))))
    }
}
