//! The search past the horizon: captures and evasions, until the position is calm.

use multiversion::multiversion;
use xiangqi_rules::movement::Movement;

use super::{
    Searcher, chance,
    exchange::value_on,
    picker::Picker,
    table::{Bound, Entry},
};
use crate::score::{INFINITY, MAX_PLY, WIN};

/// Captures come best first, and a third is seldom worth its nodes.
const MAX_CAPTURES: usize = 2;

/// The value of the path's position, which the referee has already let pass.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn quiesce<M: Movement>(searcher: &mut Searcher, mut alpha: i32, beta: i32) -> i32 {
    if searcher.path.awaits_reveal::<M>() {
        return chance::glance::<M>(searcher, alpha, beta);
    }
    let (key, ply, refusals) = (searcher.path.key(), searcher.path.ply(), searcher.path.refusals);
    let forced = searcher.path.is_forced::<M>();
    let stored = searcher.table.probe(key, ply);
    if let Some(entry) = stored
        && beta - alpha == 1
        && entry.settles(beta)
    {
        return entry.value;
    }
    if searcher.path.is_stalemated::<M>() {
        return searcher.path.value_without_moves();
    }

    let mut result = Entry { mv: None, value: -INFINITY, eval: 0, depth: 0, bound: Bound::AtMost, was_pv: false };
    let mut standing = -INFINITY;
    if !forced || ply + 1 >= MAX_PLY {
        result.eval = match stored {
            Some(entry) => entry.eval,
            None => searcher.path.evaluate(),
        };
        standing = searcher.adjusted(result.eval);
        result.value = match stored {
            Some(entry) if entry.settles(standing) && entry.value.abs() < WIN => entry.value,
            _ => standing,
        };
        if result.value >= beta || ply + 1 >= MAX_PLY {
            if stored.is_none() {
                searcher.table.store(key, ply, Entry { bound: Bound::None, ..result });
            }
            let is_bound = beta - alpha == 1 && result.value >= beta && beta.abs() < WIN;
            return if is_bound { (result.value + beta) / 2 } else { result.value };
        }
        alpha = alpha.max(result.value);
    }

    let mut picker = Picker::<M>::new(stored.and_then(|entry| entry.mv), None, searcher.path.contexts(), forced);
    let mut moves_left = if forced { usize::MAX } else { MAX_CAPTURES };
    while moves_left > 0
        && let Some(mv) = picker.next(searcher)
    {
        moves_left -= 1;
        searcher.prefetch(mv);
        if result.value > -WIN && picker.reached_losing_captures() {
            break;
        }
        let board = searcher.path.position().board();
        let victim = if mv.is_pass() { None } else { board.piece_at(mv.to()) };
        let gain = victim.map_or(0, |victim| value_on::<M>(board, mv.to(), victim));
        let at_best = standing + gain + searcher.margins.capture_futility;
        if !forced && at_best <= alpha {
            result.value = result.value.max(at_best);
            continue;
        }

        searcher.enter::<M>(mv);
        let value = -match searcher.path.ended::<M>() {
            Some(value) => value,
            None => quiesce::<M>(searcher, -beta, -alpha),
        };
        searcher.path.unmake::<M>();
        if searcher.budget.is_exhausted() {
            return 0;
        }

        result.value = result.value.max(value);
        if value > alpha {
            (alpha, result.mv) = (value, Some(mv));
            if value >= beta {
                result.bound = Bound::AtLeast;
                break;
            }
            searcher.path.extend_variation(mv);
        }
        // One way out that does not lose is enough. Accepting a bikjang is none: it gives up any lead.
        if result.value > -WIN && !mv.is_pass() {
            picker.skip_quiets();
        }
    }
    if result.value == -INFINITY {
        searcher.budget.mates += 1;
        return searcher.path.value_without_moves();
    }
    searcher.store(result, refusals);
    result.value
}
