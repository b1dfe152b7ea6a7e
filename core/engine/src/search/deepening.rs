//! The root: iterative deepening, aspiration windows and several lines.

use xiangqi_rules::{Game, Move, movement::Movement};

use super::{
    Searcher,
    margins::PLY,
    node::{Query, late_move_reduction, search},
    picker::Picker,
    prover::Prover,
    report::Candidate,
};
use crate::{
    Analysis, Limits, Line, MAX_DEPTH, Score, StoppedBy,
    score::{INFINITY, WIN},
};

/// With one move to choose from, a timed search goes only this deep, for the score's sake.
const ONLY_MOVE_DEPTH: u32 = 10;

/// Is shown the analysis after each iteration, and says whether to go on.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Analysis) -> bool;

/// Searches until a limit is met. The mate solver takes part if it is given the `game`.
pub(crate) fn deepen<M: Movement>(
    searcher: &mut Searcher,
    game: Option<&Game>,
    limits: &Limits,
    observer: Observer,
) -> Analysis {
    let mut prover = game.map(|game| Prover::new(game, limits));
    let mut candidates = candidates::<M>(searcher, &limits.only_moves);
    let wanted = limits.lines.max(1).min(candidates.len());
    let mut analysis = Analysis {
        lines: report::<M>(searcher, &candidates[..wanted], 0),
        depth: 0,
        nodes: 0,
        elapsed: Default::default(),
        stopped_by: StoppedBy::Solved,
    };
    let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let only_move = candidates.len() == 1 && !limits.is_repeatable();

    if wanted == 0 {
        return analysis;
    }
    loop {
        let depth = analysis.depth + 1;
        for rank in 0..wanted {
            aspire::<M>(searcher, &mut candidates[rank..], depth as i32);
        }
        candidates[..wanted].sort_by_key(|candidate| -candidate.line.score);
        let finished = !searcher.budget.is_exhausted();
        // An unfinished iteration may have found a better first move, but cannot rank several.
        analysis.depth += u32::from(finished);
        if finished || wanted == 1 {
            analysis.lines = report::<M>(searcher, &candidates[..wanted], analysis.depth);
        }
        searcher.budget.node_limit = limits.nodes.unwrap_or(u64::MAX);
        if let Some(prover) = &mut prover {
            if finished {
                prover.attempt(searcher, candidates[0].line.score);
            }
            prover.amend(&mut analysis.lines);
        }
        analysis.nodes = searcher.budget.nodes;
        analysis.elapsed = searcher.budget.started.elapsed();

        let wants_more = !finished || observer(&analysis);
        let is_forced = |line: &Line| {
            line.score.plies_to_end().is_some_and(|plies| depth as i32 >= 2 * plies + 4)
                || prover.as_ref().is_some_and(|prover| prover.settles(line))
        };
        analysis.stopped_by = if let Some(cause) = searcher.budget.exhausted {
            cause
        } else if limits.depth == Some(depth) {
            StoppedBy::Depth
        } else if depth == last_depth || analysis.lines.iter().all(is_forced) || (only_move && depth == ONLY_MOVE_DEPTH)
        {
            StoppedBy::Solved
        } else if !wants_more {
            StoppedBy::Caller
        } else {
            continue;
        };
        return analysis;
    }
}

fn report<M: Movement>(searcher: &mut Searcher, candidates: &[Candidate], depth: u32) -> Vec<Line> {
    let mut lines: Vec<_> = candidates.iter().map(|candidate| candidate.report::<M>(searcher, depth)).collect();
    lines.sort_by_key(|line| -line.score);
    lines
}

/// The first moves, each with a value at a glance, so that there is a sound answer however soon time runs out.
fn candidates<M: Movement>(searcher: &mut Searcher, only_moves: &[Move]) -> Vec<Candidate> {
    let mut picker = Picker::<M>::new(None, None, searcher.path.contexts(), true);
    let raw_eval = searcher.path.evaluate();
    let eval = searcher.adjusted(raw_eval);
    searcher.path.frame_mut().eval = Some(eval).filter(|_| !searcher.path.is_forced::<M>());
    let mut candidates = Vec::new();
    while let Some(mv) = picker.next(searcher) {
        if (only_moves.is_empty() || only_moves.contains(&mv)) && searcher.path.allows(mv) {
            searcher.path.make::<M>(mv);
            let score = Score(searcher.path.ended::<M>().map_or(eval, |value| -value));
            searcher.path.unmake::<M>();
            candidates.push(Candidate::new(mv, score, Score(eval)));
        }
    }
    candidates.sort_by_key(|candidate| -candidate.line.score);
    candidates
}

/// Brings the best of `candidates` to the front, searching in a window around the last score that widens as needed.
fn aspire<M: Movement>(searcher: &mut Searcher, candidates: &mut [Candidate], depth: i32) {
    let expected = candidates[0].line.score.0;
    let mut margin = if depth >= 4 && expected.abs() < WIN {
        searcher.margins.aspiration.max(2) + expected.abs() / 16
    } else {
        2 * INFINITY
    };
    let (mut alpha, mut beta) = (expected - margin, expected + margin);
    while !searcher.budget.is_exhausted() {
        (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
        let value = search_root::<M>(searcher, candidates, alpha, beta, depth);
        margin += margin / 2;
        if value <= alpha {
            (alpha, beta) = (value - margin, (alpha + beta) / 2 + 1);
        } else if value >= beta {
            beta = value + margin;
        } else {
            return;
        }
    }
}

fn search_root<M: Movement>(
    searcher: &mut Searcher,
    candidates: &mut [Candidate],
    mut alpha: i32,
    beta: i32,
    depth: i32,
) -> i32 {
    // The reply may complete a repetition, which quiescence would not see.
    let depth = (depth - 1).max(i32::from(searcher.path.has_pressing_history()));
    let mut best_value = -INFINITY;
    for index in 0..candidates.len() {
        let mv = candidates[index].line.pv[0];
        let is_quiet = super::victim(searcher.path.position(), mv).is_none();
        searcher.enter::<M>(mv);
        let mut value = alpha + 1;
        let margins = &searcher.margins;
        let reduction = late_move_reduction(margins, depth + 1, index as i32) * margins.root_reduction / 128 / PLY;
        if index > 0 && depth >= 2 && reduction > 0 && is_quiet && !searcher.path.is_forced::<M>() {
            value = -search::<M>(searcher, Query::null_window(alpha, (depth - reduction).max(1), true));
        }
        if index > 0 && value > alpha {
            value = -search::<M>(searcher, Query::null_window(alpha, depth, true));
        }
        if value > alpha {
            value = -search::<M>(searcher, Query::window(alpha, beta, depth));
        }
        searcher.path.unmake::<M>();
        if searcher.budget.is_exhausted() {
            break;
        }

        best_value = best_value.max(value);
        if value > alpha {
            alpha = value;
            searcher.path.extend_variation(mv);
            candidates[index].update(Score(value), searcher.path.variation(), value >= beta);
            candidates[..=index].rotate_right(1);
            if value >= beta {
                break;
            }
        }
    }
    best_value
}
