//! The verdict on a player's moves in a puzzle.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xiangqi_bank::attempt::{Judge, Status, mate_in};
use xiangqi_coach::Knowledge;
use xiangqi_rules as rules;

use super::{MAX_SMALL_PLIES, legal_moves::LegalMoves, puzzle_bank::find};
use crate::{
    Budget, Error, ErrorCode, Plan, Reply, Result, Session, Timeout, Timing,
    error::check_limit,
    fields::Text,
    game_fields::GameFields,
    names::{Iccs, IccsList, Name, bare_moves, in_iccs, named},
    objects::{FoundLine, Line, Move, Position},
    plan::{Keyed, Task, Wording},
    request::{Context, Declared, Extent, Games, Query},
    with_engine,
};

const MAX_SOLUTION_PLIES: u64 = 59;

named!(Status: "AttemptStatus");

fields! {
    /// A puzzle, by its `id` or by `fen` and `solution`. `moves` are both sides' moves in it so far.
    pub(crate) struct PuzzleAttemptQuery {
        /// The `id` of a puzzle of the bank.
        id: Option<Text>,
        /// With `fen`: the solver's moves with the defence between them. At most 59 plies.
        solution: Option<Vec<Text>>,
    }
}

/// How an attempt at a puzzle stands.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PuzzleAttempt {
    /// `correct` means that more moves are needed. In a mate, any move that mates as fast is right.
    status: Name<Status>,
    message: String,
    /// The defence to a correct move. Add it to `moves`.
    reply: Option<Move>,
    /// The best play after a wrong move, scored for the side that replies. Null if the move ended the game.
    refutation: Option<Line>,
    /// After `reply`, or else after the move that solved the puzzle or was the first wrong one.
    position: Position,
    legal_moves: IccsList,
}

impl Declared for PuzzleAttemptQuery {
    const OPERATION: &str = "puzzle-attempt";
    const GAMES: Games = Games::FaceUp;
    type Reply = PuzzleAttempt;
    type Line = ();
}

impl Query for PuzzleAttemptQuery {
    fn is_small(&self, game: Extent) -> bool {
        let plies = game.plies + self.solution.as_ref().map_or(0, Vec::len);
        Extent { plies, ..game }.is_within(MAX_SMALL_PLIES)
    }

    fn admit(&self, game: &mut GameFields, _: &mut Context) -> Result<()> {
        if game.ended_by.is_some() {
            return Err(Error::invalid("ended_by", "a puzzle is not ended by its players"));
        }
        let has_start = game.fen.is_some() || game.start.is_some();
        match (&self.id, &self.solution) {
            (Some(id), None) if !has_start => {
                let position = &find(id, game.variant)?.puzzle.position;
                (game.variant, game.fen) = (Some(Name(position.variant())), Some(position.fen()));
                Ok(())
            }
            (Some(_), _) => Err(Error::invalid("id", "it takes the place of fen and solution: send only one of them")),
            (None, None) => Err(Error::invalid("id", "it is required, unless fen and solution are given")),
            (None, Some(_)) if !has_start => Err(Error::invalid("fen", "a solution needs its position")),
            (None, Some(moves)) if moves.len() % 2 == 0 => {
                Err(Error::invalid("solution", "its length must be odd, since its last move is the solver's"))
            }
            (None, Some(moves)) => check_limit("solution", moves.len() as u64, MAX_SOLUTION_PLIES, "plies"),
        }
    }

    fn searches(&self) -> bool {
        true
    }

    fn plan(&self, session: Session, context: &Context) -> Result<Plan> {
        let mut start = session.clone();
        start.rewind(0);
        let solution = match &self.id {
            Some(id) => find(id, None)?.puzzle.solution.clone(),
            None => read_solution(&start, self.solution.as_deref().unwrap_or_default())?,
        };
        let (moves, mate_in) = (Vec::from_iter(session.game.moves()), mate_in(&start.game, &solution));
        // Only a mate can be judged against another defence.
        let parting = moves.iter().zip(&solution).position(|(played, due)| played != due);
        if let Some(index) = parting.filter(|index| index % 2 == 1 && mate_in.is_none()) {
            let cause = format!("ply {} is the defence, which in this puzzle is {}", index + 1, solution[index]);
            return Err(Error::invalid("moves", cause));
        }
        let task = Attempt { start: Keyed(*start.game), solution: in_iccs(solution), moves: in_iccs(moves) };
        Ok(Plan::new(task, Words { session, mate_in }, Timing { ends_early: true, ..Timing::default() }, context))
    }
}

/// A solution as `/v1/puzzles` gives it, in ICCS, or else as the request reads its moves.
fn read_solution(start: &Session, texts: &[Text]) -> Result<Vec<rules::Move>> {
    let in_iccs = texts.iter().map(|text| text.parse().ok()).collect::<Option<Vec<_>>>();
    if let Some(moves) = in_iccs.filter(|moves| start.game.playable(moves) == moves.len()) {
        return Ok(moves);
    }
    let mut session = start.clone();
    for (text, ply) in texts.iter().zip(1..) {
        let mv = session.judge(text).map_err(|refusal| refusal.error(&session, text, "solution", Some(ply)))?;
        session.play(mv);
    }
    Ok(session.game.moves().collect())
}

#[derive(Serialize)]
struct Attempt {
    start: Keyed,
    solution: Vec<Iccs>,
    moves: Vec<Iccs>,
}

#[derive(Serialize, Deserialize)]
struct Judged {
    status: Name<Status>,
    plies: usize,
    reply: Option<Iccs>,
    refutation: Option<FoundLine>,
}

impl Task for Attempt {
    type Step = ();
    /// None if time ran out first.
    type End = Option<Judged>;

    fn work(&self, knowledge: &Knowledge, budget: &Budget, _: &mut dyn FnMut(())) -> (Option<Judged>, bool) {
        let (start, solution, moves) = (&self.start.0, &bare_moves(&self.solution), bare_moves(&self.moves));
        let judge = Judge { start, solution, knowledge, deadline: budget.deadline(), stop: budget.flag() };
        let judged = with_engine(|engine| judge.judge(engine, &moves)).map(|verdict| Judged {
            status: Name(verdict.status),
            plies: verdict.game.ply(),
            reply: verdict.reply.map(Iccs),
            refutation: verdict.refutation.map(|line| FoundLine::of(&line, knowledge, &verdict.game)),
        });
        let timed_out = judged.is_none();
        (judged, timed_out)
    }
}

struct Words {
    session: Session,
    mate_in: Option<usize>,
}

impl Wording<Attempt> for Words {
    fn reply(&mut self, _: &[()], judged: Option<Judged>, _: Timeout) -> Result<Reply> {
        let late = || Error::new(ErrorCode::Overloaded, "The time for a search ran out before the move was judged");
        let (judged, mut session) = (judged.ok_or_else(late)?, self.session.clone());
        session.rewind(judged.plies);
        let refutation = judged.refutation.map(|line| line.written(session.game.position(), session.notation));
        let reply = judged.reply.map(|mv| session.play(mv.0));
        let answer = reply.as_ref().map(|mv| &mv.text).or(refutation.as_ref().map(|line| &line.pv_text[0]));
        let key = match (judged.status.0, answer) {
            (Status::Solved, _) => "attempt.solved",
            (Status::Correct, None) => "attempt.your_move",
            (Status::Correct, Some(_)) => "attempt.correct",
            (Status::Wrong, None) => "attempt.ends_game",
            (Status::Wrong, Some(_)) if self.mate_in.is_some() => "attempt.no_mate",
            (Status::Wrong, Some(_)) => "attempt.wrong",
        };
        let (answer, moves) = (answer.map_or("", String::as_str), self.mate_in.unwrap_or_default());
        let message = say!(COACH, session.lang, key, reply = answer, moves = moves);
        let LegalMoves { position, legal_moves, .. } = LegalMoves::of(&mut session, None, false);
        Ok(Reply::json(&PuzzleAttempt { status: judged.status, message, reply, refutation, position, legal_moves }))
    }
}
