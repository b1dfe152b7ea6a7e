//! The searches of a game review.
//!
//! Each position is searched once: that gives its best move, and also the value of the move that led to it and that
//! move's refutation. The table is kept from one position to the next, so a search needs only part of a fresh one's
//! effort to go as deep. The rest is spent only on a second look before a move is blamed.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use xiangqi_engine::{Engine, Limits, Line, Score, StoppedBy};
use xiangqi_rules::{Game, Move};

/// The tenths of a move's effort that go to a search with a warm table.
const FIRST_LOOK: u32 = 7;
const WHOLE: u32 = 10;
/// A loss of win chance that earns a second look.
const SUSPICIOUS_LOSS: f64 = 0.04;

/// The most that is spent on each move.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The time.
    pub movetime: Option<Duration>,
    /// The nodes. With no other limit, a review is the same on every machine.
    pub nodes: Option<u64>,
}

/// What the searches say of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judged {
    /// Its number, from 1.
    pub ply: usize,
    /// Whether no other move was legal.
    pub forced: bool,
    /// Its value for the side that played it, never above that of `best`.
    pub score: Score,
    /// The best line from the position before it.
    pub best: Line,
    /// The best line from the position after it, unless it brought an outcome.
    pub reply: Option<Line>,
    /// The depth to which the position after it was searched.
    pub depth: u32,
}

/// Judges a game's moves one after another.
pub struct Reviewer {
    engine: Engine,
    effort: Effort,
    /// The game up to the next move to judge.
    game: Game,
    /// The moves left, the next one last.
    remaining: Vec<Move>,
    /// The best line from the current position, if it has been searched.
    ahead: Option<Line>,
    nodes: u64,
}

impl Reviewer {
    /// A review of the moves from `from_ply`, counted from 1, to the end of the game.
    pub fn new(game: &Game, from_ply: usize, effort: Effort) -> Self {
        let mut game = game.clone();
        let remaining = (from_ply.max(1)..=game.ply()).filter_map(|_| game.pop()).collect();
        Self { engine: Engine::new(), effort, game, remaining, ahead: None, nodes: 0 }
    }

    /// The nodes searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Judges the next move. `None` after the last one, or if `deadline` or `stop` cuts a search short.
    pub fn judge_next(&mut self, deadline: Option<Instant>, stop: &AtomicBool) -> Option<Judged> {
        let played = *self.remaining.last()?;
        let (variant, forced) = (self.game.rules().variant(), self.game.position().legal_moves().len() == 1);
        let mut best = match self.ahead.clone() {
            Some(line) => line,
            None => self.search(WHOLE, deadline, stop)?.0,
        };
        let (own, reply, depth) = self.after(played, |reviewer| reviewer.follow(played, deadline, stop))?;
        if !forced && best.score.win_chance(variant) - own.score.win_chance(variant) >= SUSPICIOUS_LOSS {
            // The later search saw further, and what it found may spoil the other moves as well.
            best = self.search(WHOLE - FIRST_LOOK, deadline, stop)?.0;
        }
        let score = own.score;
        if best.pv[0] == played || score >= best.score {
            best = own;
        }
        self.game.push(played).ok()?;
        self.remaining.pop();
        self.ahead.clone_from(&reply);
        Some(Judged { ply: self.game.ply(), forced, score, best, reply, depth })
    }

    fn after<T>(&mut self, mv: Move, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.game.push(mv).ok()?;
        let result = work(self);
        self.game.pop();
        result
    }

    /// The line that the move just `played` begins, the reply to it, and the reply's depth.
    fn follow(
        &mut self,
        played: Move,
        deadline: Option<Instant>,
        stop: &AtomicBool,
    ) -> Option<(Line, Option<Line>, u32)> {
        if let Some(verdict) = self.game.verdict() {
            let score = Score::of_verdict(verdict, self.game.position().turn()).before_move();
            return Some((Line { score, pv: vec![played] }, None, 0));
        }
        let (reply, depth) = self.search(FIRST_LOOK, deadline, stop)?;
        let own = Line { score: reply.score.before_move(), pv: [&[played], &reply.pv[..]].concat() };
        Some((own, Some(reply), depth))
    }

    /// The best line and the depth, for so many tenths of a move's effort.
    fn search(&mut self, tenths: u32, deadline: Option<Instant>, stop: &AtomicBool) -> Option<(Line, u32)> {
        let share = self.effort.movetime.map(|time| time / WHOLE * tenths);
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left.is_zero()) {
            return None;
        }
        let movetime = share.into_iter().chain(left).min();
        let nodes = self.effort.nodes.map(|nodes| nodes.div_ceil(WHOLE.into()) * u64::from(tenths));
        let analysis = self.engine.search_on(&self.game, &Limits { movetime, nodes, ..Limits::default() }, stop);
        self.nodes += analysis.nodes;
        let cut_short = match analysis.stopped_by {
            StoppedBy::Time => movetime != share,
            cause => cause == StoppedBy::Caller,
        };
        Some((analysis.lines.into_iter().next().filter(|_| !cut_short)?, analysis.depth))
    }
}
