//! The nodes and the moves that are not worth searching.

use xiangqi_rules::{Kind, Move, movement::Movement};

use super::{
    Searcher,
    checks::Checks,
    exchange::{gains_at_least, value_on},
    margins::PLY,
    node::{Node, Query, search},
    picker::Picker,
    quiescence::quiesce,
    table::Bound,
};
use crate::score::WIN;

/// The least depth at which a null move is tried.
pub(super) const NULL_MOVE_DEPTH: i32 = 3;

/// The node's value, if it is so clearly outside the window that its moves need not be tried.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn prune_node<M: Movement>(
    searcher: &mut Searcher,
    node: &Node,
    Query { alpha, beta, excluded, .. }: Query,
) -> Option<i32> {
    if node.is_pv || excluded.is_some() || beta.abs() >= WIN {
        return None;
    }
    let (eval, depth) = (node.eval?, node.depth);
    let estimate = match node.stored {
        Some(entry) if entry.settles(eval) && entry.value.abs() < WIN => entry.value,
        _ => eval,
    };

    // Reverse futility pruning.
    let margins = &searcher.margins;
    let margin = margins.reverse_futility + margins.reverse_futility_per_ply * (depth - i32::from(node.improving))
        - margins.worsening_discount * i32::from(node.opponent_worsening);
    if depth <= 8 && estimate - beta >= margin.max(0) && !searcher.path.is_stalemated::<M>() {
        return Some((estimate + beta) / 2);
    }

    // Razoring.
    if depth <= 3 && estimate + searcher.margins.razor * (depth + 1) < alpha {
        let value = quiesce::<M>(searcher, alpha, beta);
        if value <= alpha {
            return Some(value);
        }
    }

    // Null move pruning, but not for a side so bare that having to move may be its undoing.
    let position = searcher.path.position();
    let own = |kind| position.board().pieces(position.turn(), kind);
    let has_piece = !(own(Kind::Chariot) | own(Kind::Horse) | own(Kind::Cannon)).is_empty();
    let has_spare_moves = has_piece && position.board().occupied().len() > 6;
    if depth >= NULL_MOVE_DEPTH && estimate >= beta && has_spare_moves && searcher.path.frame().moved.is_some() {
        let by_lead = ((estimate - beta) * searcher.margins.null_reduction_per_cp).min(3 * PLY);
        let reduction = ((searcher.margins.null_reduction + depth * PLY / 4 + by_lead) / PLY).max(1);
        searcher.path.make_null::<M>();
        let value = -search::<M>(searcher, Query::null_window(beta - 1, depth - reduction, !node.cut));
        searcher.path.unmake_null();
        if value >= beta {
            return Some(if value >= WIN { beta } else { value });
        }
    }

    // ProbCut: a capture that beats beta by far in a shallow search would beat it in a full one.
    let bar = beta + searcher.margins.probcut;
    let falls_short = node.stored.is_some_and(|entry| entry.bound != Bound::None && entry.value < bar);
    if depth < 4 || bar >= WIN || falls_short {
        return None;
    }
    let value = cut_by_capture::<M>(searcher, node, bar, bar - eval)?;
    Some(if value >= WIN { value } else { value - bar + beta })
}

/// The value of the first capture that wins `needed` on the spot and then reaches `bar`.
#[inline(always)]
fn cut_by_capture<M: Movement>(searcher: &mut Searcher, node: &Node, bar: i32, needed: i32) -> Option<i32> {
    let mut picker = Picker::<M>::new(None, None, searcher.path.contexts(), false);
    while let Some(mv) = picker.next(searcher).filter(|_| !picker.reached_losing_captures()) {
        if !gains_at_least::<M>(searcher.path.position(), mv, needed) {
            continue;
        }
        searcher.enter::<M>(mv);
        let mut value = -search::<M>(searcher, Query::null_window(bar - 1, 0, !node.cut));
        if value >= bar && node.depth > 4 {
            value = -search::<M>(searcher, Query::null_window(bar - 1, node.depth - 4, !node.cut));
        }
        searcher.path.unmake::<M>();
        if value >= bar {
            return Some(value);
        }
    }
    None
}

/// Futility, history and exchange pruning of a move in a position `deficit` short of alpha.
#[inline(always)]
pub(super) fn prunes_move<M: Movement>(
    searcher: &Searcher,
    checks: &Checks,
    mv: Move,
    reduced_depth: i32,
    depth: i32,
    deficit: i32,
    history: i32,
) -> bool {
    let (position, margins) = (searcher.path.position(), &searcher.margins);
    let Some(piece) = position.piece_at(mv.from()).filter(|_| !mv.is_pass()) else { return false };
    let checks = checks.targets(piece.kind(), mv.from()).contains(mv.to());
    let captured = position.piece_at(mv.to());
    let gain = captured.map_or(0, |victim| value_on::<M>(position.board(), mv.to(), victim) + 80);
    if !checks && reduced_depth <= 7 && gain + margins.futility + margins.futility_per_ply * reduced_depth <= deficit {
        return true;
    }
    if checks || captured.is_some() {
        return depth <= 8 && !gains_at_least::<M>(position, mv, -margins.noisy_see_margin * depth);
    }
    history < -margins.history_pruning * depth
        || (reduced_depth <= 7
            && !gains_at_least::<M>(position, mv, -margins.quiet_see_margin * reduced_depth * reduced_depth))
}
