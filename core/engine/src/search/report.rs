//! The lines that leave the engine: long enough to read, legal, and claiming only what the referee upholds.

use std::sync::atomic::AtomicBool;

use xiangqi_rules::{Move, movement::Movement};

use super::{
    Budget, Searcher,
    node::{Query, search},
    replay::End,
};
use crate::{Line, Score, score::INFINITY};

/// A line is made this long, unless the game ends, a piece turns up or the search was less deep.
const MIN_PLIES: usize = 4;
/// What may be spent on that, beyond the search's limits.
const MAX_LENGTHENING_NODES: u64 = 500;

/// A first move at the root.
#[derive(Clone)]
pub(super) struct Candidate {
    pub line: Line,
    /// Its last score that was not forced.
    evaluation: Score,
}

impl Candidate {
    pub fn new(mv: Move, score: Score, evaluation: Score) -> Self {
        Self { line: Line { score, pv: vec![mv] }, evaluation: if score.cp().is_some() { score } else { evaluation } }
    }

    /// Takes the result of a search. One that failed high has only the start of a line, so the old line is kept if it
    /// begins alike.
    pub fn update(&mut self, score: Score, pv: &[Move], failed_high: bool) {
        self.line.score = score;
        if score.cp().is_some() {
            self.evaluation = score;
        }
        if !(failed_high && score.cp().is_some() && self.line.pv.starts_with(pv)) {
            self.line.pv = pv.to_vec();
        }
    }

    /// Its line as callers get it, after a search to `depth`.
    pub fn report<M: Movement>(&self, searcher: &mut Searcher, depth: u32) -> Line {
        let Line { mut score, mut pv } = self.line.clone();
        let claimed_plies = score.plies_to_end().map(|plies| plies as usize);
        // A mate that is a ply short may have stopped at a reveal, past which no move is known to be legal.
        if claimed_plies == Some(pv.len() + 1) && (score.by_rule() || !M::HAS_COVERED_PIECES) {
            pv.extend(searcher.path.replay().winning_move(&pv));
        }
        lengthen::<M>(searcher, &mut pv, MIN_PLIES.min(depth as usize));

        let turn = searcher.path.position().turn();
        let winner = Some(if score > Score::DRAW { turn } else { !turn });
        let end = searcher.path.replay().follow(&pv);
        let is_upheld = match end {
            End::Judged { plies, verdict } => {
                verdict.winner == winner && (!score.by_rule() || claimed_plies == Some(plies))
            }
            End::Open | End::Refused { .. } => !score.by_rule(),
        };
        if let End::Judged { plies, .. } | End::Refused { plies } = end {
            pv.truncate(plies.max(1));
        }
        if claimed_plies.is_some() && !is_upheld {
            score =
                if score > Score::DRAW { self.evaluation.max(Score::DRAW) } else { self.evaluation.min(Score::DRAW) };
        }
        Line { score, pv }
    }
}

/// Carries a line on to `plies`, by the table's moves and otherwise by short searches.
fn lengthen<M: Movement>(searcher: &mut Searcher, pv: &mut Vec<Move>, plies: usize) {
    static NEVER: AtomicBool = AtomicBool::new(false);
    if pv.len() >= plies {
        return;
    }
    let budget = std::mem::replace(&mut searcher.budget, Budget::of_nodes(MAX_LENGTHENING_NODES, &NEVER));
    pv.iter().for_each(|&mv| searcher.path.make::<M>(mv));
    while pv.len() < plies && !searcher.path.awaits_reveal::<M>() && searcher.path.replay().follow(pv) == End::Open {
        // The search stops where a general can be captured, and so names no move there.
        let Some(mv) = next_move::<M>(searcher).or_else(|| searcher.path.replay().winning_move(pv)) else { break };
        searcher.path.make::<M>(mv);
        pv.push(mv);
    }
    pv.iter().for_each(|_| searcher.path.unmake::<M>());
    searcher.budget = budget;
}

fn next_move<M: Movement>(searcher: &mut Searcher) -> Option<Move> {
    let stored = searcher.table.probe(searcher.path.key(), searcher.path.ply()).filter(|entry| entry.depth > 0);
    stored.and_then(|entry| entry.mv).filter(|&mv| M::is_legal(searcher.path.position(), mv)).or_else(|| {
        search::<M>(searcher, Query::window(-INFINITY, INFINITY, 2));
        searcher.path.variation().first().copied()
    })
}
