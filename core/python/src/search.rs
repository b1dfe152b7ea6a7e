//! Searches, which run without the GIL.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use xiangqi_coach::{Level, search_at_level};
use xiangqi_engine::{ENGINE_ID, Engine, Limits, MAX_DEPTH, Score, StoppedBy};
use xiangqi_rules::Variant;

use crate::{
    convert::{Moves, Text},
    errors::{Refusal, guarded, refuse},
    game::PyGame,
    naming::choose,
};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 16 << 20;

/// `RawScore`.
pub type RawScore = (Option<i32>, Option<i32>, bool, f64);
/// Time in milliseconds, depth, nodes, lines, only these moves, threads. Python has checked their ranges.
type RawLimits = (Option<u64>, Option<u32>, Option<u64>, usize, Vec<String>, usize);
/// Lines, depth, nodes, time in milliseconds, and what stopped the search.
type RawAnalysis = (Vec<(RawScore, Moves)>, u32, u64, u128, &'static str);

/// Lets another thread end a search early.
#[pyclass(frozen, module = "xiangqi_service._core")]
#[derive(Default)]
pub struct StopFlag(AtomicBool);

impl StopFlag {
    /// The flag that a search watches.
    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }
}

#[pymethods]
impl StopFlag {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.flag().store(true, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.flag().load(Ordering::Relaxed)
    }
}

/// Lends `work` an engine. Engines are reused, so there are only as many as ever ran at once.
pub fn with_engine<T>(work: impl FnOnce(&mut Engine) -> T) -> T {
    static IDLE: Mutex<Vec<Engine>> = Mutex::new(Vec::new());
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let reused = idle().pop();
    let mut engine = reused.unwrap_or_default();
    let result = work(&mut engine);
    idle().push(engine);
    result
}

/// Runs `work` without the GIL, giving it a flag that asks it to stop: `stop`, or else one that Ctrl-C sets.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    stop: Option<&StopFlag>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    if let Some(stop) = stop {
        return Ok(py.detach(|| guarded(|| work(stop.flag())))?);
    }
    // Python runs signal handlers only when asked, so this thread keeps asking while another works.
    let stop = &StopFlag::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(1);
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            worker.spawn_scoped(scope, move || sender.send(guarded(|| work(stop.flag()))))?;
            loop {
                match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                    Ok(result) => return Ok(result?),
                    Err(RecvTimeoutError::Disconnected) => return Err(refuse("internal_error", None, "no result")),
                    Err(RecvTimeoutError::Timeout) => {
                        // At the interpreter's exit there is nothing left to attach to.
                        Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| stop.set())?;
                    }
                }
            }
        })
    })
}

/// A score as Python takes it.
pub fn score(score: Score, variant: Variant) -> RawScore {
    (score.cp(), score.mate(), score.by_rule(), (score.win_chance(variant) * 1e4).round() / 1e4)
}

/// Searches a game that is not over.
#[pyfunction]
fn search(
    game: &Bound<'_, PyGame>,
    limits: RawLimits,
    level: Option<(u8, u64)>,
    stop: Option<&StopFlag>,
) -> PyResult<RawAnalysis> {
    let (py, game) = (game.py(), game.borrow().game().clone());
    let (movetime_ms, depth, nodes, lines, only_moves, threads) = limits;
    let only_moves = only_moves.iter().map(|text| text.parse()).collect::<Result<_, _>>();
    let only_moves = only_moves.map_err(|error| Refusal::invalid("only_moves", error))?;
    let limits = Limits { movetime: movetime_ms.map(Duration::from_millis), depth, nodes, lines, only_moves, threads };
    let checked = |(level, seed)| Level::new(level).map(|level| (level, seed));
    let level = level.map(|it| checked(it).ok_or_else(|| Refusal::invalid("level", "no such level"))).transpose()?;
    let analysis = interruptible(py, stop, |stop| {
        with_engine(|engine| match level {
            Some((level, seed)) => search_at_level(engine, &game, level, seed, &limits, stop),
            None => engine.search(&game, &limits, stop),
        })
    })?;
    let stopped_by = match analysis.stopped_by {
        StoppedBy::Depth => "depth",
        StoppedBy::Nodes => "nodes",
        StoppedBy::Time => "time",
        StoppedBy::Solved => "solved",
        StoppedBy::Caller => "load",
    };
    let lines = analysis.lines.into_iter().map(|line| (score(line.score, game.rules().variant()), Moves(line.pv)));
    Ok((lines.collect(), analysis.depth, analysis.nodes, analysis.elapsed.as_millis(), stopped_by))
}

/// The nodes and seconds of the engine's fixed searches.
#[pyfunction]
#[pyo3(name = "bench")]
fn run_bench(py: Python<'_>, variant: Text) -> Result<(u64, f64), Refusal> {
    let variant = choose("variant", &variant, Variant::ALL, Variant::name)?;
    let bench = py.detach(|| guarded(|| xiangqi_engine::bench(variant)))?;
    Ok((bench.nodes, bench.elapsed.as_secs_f64()))
}

/// Speaks UCI on the standard streams until told to quit.
#[pyfunction]
fn uci(py: Python<'_>) -> PyResult<()> {
    Ok(py.detach(|| guarded(xiangqi_engine::uci::run))??)
}

/// Adds this file's names to the module.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("ENGINE_ID", ENGINE_ID)?;
    module.add("MAX_DEPTH", MAX_DEPTH)?;
    module.add_function(wrap_pyfunction!(search, module)?)?;
    module.add_function(wrap_pyfunction!(run_bench, module)?)?;
    module.add_function(wrap_pyfunction!(uci, module)?)?;
    module.add_class::<StopFlag>()
}
