//! `_core.coach`: mate proofs, the ideas of moves, and the searches of a review.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use xiangqi_coach::{
    explain::{self, Forced},
    mate::{self, Problem, Status},
    review::{self, Effort},
};
use xiangqi_engine::Line;
use xiangqi_rules::{
    Move, Variant,
    notation::{self, Notation},
};

use crate::{
    convert::{Iccs, Moves, Point},
    errors::{Refusal, guarded},
    game::PyGame,
    search::{RawScore, StopFlag, interruptible, score},
};

type Name = &'static str;
/// The members of `coach.mate.Proof`.
type RawProof = (Name, Option<u8>, bool, Moves, Moves, bool, u8, u64, u128, bool);
/// The code, the targets, the threat with its text, and the moves to mate.
type RawIdea = (Name, Vec<(Name, Name, Point)>, Option<(Iccs, String)>, Option<u32>);
type RawLine = (RawScore, Moves);
/// The members of `coach.grading.Verdict`, but for its time.
type RawVerdict = (usize, bool, RawScore, RawLine, Option<RawLine>, u32, u64);

#[pyfunction]
fn solve_mate(
    game: &Bound<'_, PyGame>,
    attacker_to_move: bool,
    max_moves: u8,
    movetime_ms: Option<u64>,
    nodes: Option<u64>,
    stop: Option<&StopFlag>,
) -> PyResult<RawProof> {
    let (py, game, start) = (game.py(), game.borrow().game().clone(), Instant::now());
    let turn = game.position().turn();
    let attacker = if attacker_to_move { turn } else { !turn };
    let problem = Problem { attacker, max_moves, movetime: movetime_ms.map(Duration::from_millis), nodes };
    let answer = interruptible(py, stop, |stop| mate::solve(&game, &problem, stop))?;
    let (status, mate_in) = match answer.status {
        Status::Mate(moves) => ("mate", Some(moves)),
        Status::None => ("none", None),
        Status::Unknown => ("unknown", None),
    };
    Ok((
        status,
        mate_in,
        answer.shortest,
        Moves(answer.line),
        Moves(answer.solutions),
        answer.solutions_complete,
        answer.no_mate_within,
        answer.nodes,
        start.elapsed().as_millis(),
        answer.interrupted,
    ))
}

#[pyfunction]
fn find_idea(
    game: &Bound<'_, PyGame>,
    mate: Option<i32>,
    by_rule: bool,
    pv: Vec<String>,
    written_in: &str,
) -> Result<RawIdea, Refusal> {
    let (py, game) = (game.py(), game.borrow().game().clone());
    let line: Result<Vec<Move>, _> = pv.iter().map(|mv| mv.parse()).collect();
    let line = line.map_err(|error| Refusal::invalid("pv", error))?;
    let (&mv, rest) = line.split_first().ok_or_else(|| Refusal::invalid("pv", "there is no move to explain"))?;
    let forced = mate.map(|moves| Forced { moves, by_rule });
    let idea = py.detach(|| guarded(|| explain::explain(&game, mv, rest, forced)))?;
    let idea = idea.map_err(|error| Refusal::invalid("pv", error))?;
    let (variant, written_in) = (game.rules().variant(), Notation::from_name(written_in).unwrap_or_default());
    let targets = idea.targets.iter().map(|&(piece, at)| (piece.side().name(variant), piece.kind().name(), Point(at)));
    let threat = idea.threat.map(|(position, mv)| (Iccs(mv), notation::write(&position, mv, written_in)));
    Ok((idea.code.name(), targets.collect(), threat, idea.mate_in))
}

/// Judges a game's moves one after another, with an engine of its own.
#[pyclass(frozen, module = "xiangqi_service._core.coach")]
struct Reviewer {
    reviewer: Mutex<review::Reviewer>,
    variant: Variant,
}

#[pymethods]
impl Reviewer {
    #[new]
    fn new(game: &PyGame, from_ply: usize, movetime_ms: Option<u64>, nodes: Option<u64>) -> Self {
        let effort = Effort { movetime: movetime_ms.map(Duration::from_millis), nodes };
        let reviewer = Mutex::new(review::Reviewer::new(game.game(), from_ply, effort));
        Self { reviewer, variant: game.game().rules().variant() }
    }

    fn next_verdict(
        &self,
        py: Python<'_>,
        within_ms: Option<u64>,
        stop: Option<&StopFlag>,
    ) -> PyResult<Option<RawVerdict>> {
        let deadline = within_ms.and_then(|ms| Instant::now().checked_add(Duration::from_millis(ms)));
        let line = |line: Line| (score(line.score, self.variant), Moves(line.pv));
        interruptible(py, stop, |stop| {
            let mut reviewer = self.reviewer.lock().unwrap_or_else(PoisonError::into_inner);
            let judged = reviewer.judge_next(deadline, stop)?;
            let (played, best, reply) = (score(judged.score, self.variant), line(judged.best), judged.reply.map(line));
            Some((judged.ply, judged.forced, played, best, reply, judged.depth, reviewer.nodes()))
        })
    }
}

/// Adds this file's names to the module.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_MATE_MOVES", mate::MAX_MOVES)?;
    module.add_function(wrap_pyfunction!(solve_mate, module)?)?;
    module.add_function(wrap_pyfunction!(find_idea, module)?)?;
    module.add_class::<Reviewer>()
}
