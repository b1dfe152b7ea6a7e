//! What a search is asked for and what it answers.

use std::time::Duration;

use xiangqi_rules::Move;

use crate::Score;

/// The deepest iteration of a search.
pub const MAX_DEPTH: u32 = 100;

/// When to stop, and what to look for. The first limit met ends the search; with none, only the stop flag does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The time allowed.
    pub movetime: Option<Duration>,
    /// The last iteration.
    pub depth: Option<u32>,
    /// The nodes allowed. The first iteration is finished even if it takes more.
    pub nodes: Option<u64>,
    /// How many of the best moves get a line.
    pub lines: usize,
    /// If not empty, the only first moves considered.
    pub only_moves: Vec<Move>,
    /// Threads for a search with neither `depth` nor `nodes`. The others use one, so that they can be repeated.
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { movetime: None, depth: None, nodes: None, lines: 1, only_moves: Vec::new(), threads: 1 }
    }
}

impl Limits {
    /// Whether depth or nodes may end the search, so that it must give the same answer each time.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }
}

/// What ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoppedBy {
    /// [`Limits::depth`].
    Depth,
    /// [`Limits::nodes`].
    Nodes,
    /// [`Limits::movetime`].
    Time,
    /// Nothing was left to find: the result is forced, or there is no choice of move.
    Solved,
    /// The caller's stop flag or observer.
    Caller,
}

/// A first move with the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its value for the side to move.
    pub score: Score,
    /// The moves, at least one, all legal.
    pub pv: Vec<Move>,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best lines, best first. Empty only if there was no move to consider.
    pub lines: Vec<Line>,
    /// The last iteration finished.
    pub depth: u32,
    /// The moves made.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// What ended it.
    pub stopped_by: StoppedBy,
}

impl Analysis {
    /// The first move of the best line.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.pv.first().copied()
    }
}
