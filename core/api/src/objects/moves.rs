//! A move and what it does.

use schemars::JsonSchema;
use serde::Serialize;
use xiangqi_rules::{
    self as rules, Game, Kind,
    jieqi::ToldMove,
    notation::{self, Notation},
};

use super::Outcome;
use crate::{
    Language, Session,
    names::{Name, Point, ToldIccs},
};

/// In a replay only this many outcomes carry their evidence, which would else grow with the square of the game.
const MAX_RULINGS_IN_A_REPLAY: usize = 16;

/// A legal move and what it does. A pass has no `from`, `to` or `piece`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Move {
    /// In ICCS: `h2e2`, or `pass`. In jieqi the letters of what it showed follow: `h2e2R`.
    pub r#move: ToldIccs,
    /// In the notation asked for.
    pub text: String,
    from: Option<Point>,
    to: Option<Point>,
    /// For a covered piece, the kind that it moves as.
    piece: Option<Name<Kind>>,
    /// For a covered piece, what it was; null if that is not told.
    captures: Option<Name<Kind>>,
    check: bool,
    /// What the move brings, such as a loss by perpetual check.
    outcome: Option<Outcome>,
    /// In jieqi: a covered piece moves. Unless `reveals` is told, `check` and `outcome` hold only what is certain.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    covered: bool,
    /// In jieqi: what that piece turned out to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    reveals: Option<Name<Kind>>,
    /// In jieqi: a covered piece is captured.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    captures_covered: bool,
}

impl Move {
    /// The last move of `game`, which was made in `before`.
    pub fn last_of(
        game: &Game,
        before: &rules::Position,
        outcome: Option<rules::Outcome>,
        notation: Notation,
        lang: Language,
    ) -> Self {
        let step = &game.steps()[game.ply()];
        let told = step.told();
        let (mv, captures_covered) = (told.mv, before.takes_covered(told.mv));
        let (from, to) = (!mv.is_pass()).then(|| (Point(mv.from()), Point(mv.to()))).unzip();
        let kind_on = |point: Option<Point>| Some(Name(before.piece_at(point?.0)?.kind()));
        Self {
            r#move: ToldIccs(told),
            text: notation::write_told(before, told, notation),
            from,
            to,
            piece: kind_on(from),
            captures: if captures_covered { told.reveal.taken.map(Name) } else { kind_on(to) },
            check: step.in_check,
            outcome: outcome.map(|outcome| Outcome::of(outcome, game.position(), lang)),
            covered: before.turns_up(mv),
            reveals: told.reveal.turned.map(Name),
            captures_covered,
        }
    }
}

/// A move of a game, with the position after it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PlayedMove {
    #[serde(flatten)]
    pub r#move: Move,
    pub fen: String,
}

/// Goes through a game from its start, and describes each move.
pub(crate) struct Replayer {
    /// The game up to the next move.
    pub session: Session,
    /// The moves left, the next one last.
    remaining: Vec<ToldMove>,
    rulings: usize,
}

impl Replayer {
    pub fn new(whole: &Session) -> Self {
        let session = Session { game: Box::new(Game::restarted(&whole.game)), ..*whole };
        Self { session, remaining: whole.game.told_moves().rev().collect(), rulings: 0 }
    }
}

impl Iterator for Replayer {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let (mv, game) = (self.remaining.pop()?, &mut self.session.game);
        let before = *game.position();
        game.push_played_told(mv).expect("the move was legal when it was played");
        let mut outcome = if self.rulings < MAX_RULINGS_IN_A_REPLAY { game.outcome() } else { game.bare_outcome() };
        if let Some(outcome) = &mut outcome {
            self.rulings += usize::from(outcome.ruling.is_some());
            outcome.is_final &= self.remaining.is_empty();
        }
        Some(Move::last_of(game, &before, outcome, self.session.notation, self.session.lang))
    }
}
