//! Principal variation search of one node below the root, with its reductions and extensions.

use arrayvec::ArrayVec;
use multiversion::multiversion;
use xiangqi_rules::{Move, movement::Movement};

use super::{
    Searcher, chance,
    learning::TEMPO_LOSS,
    margins::{Margins, PLY},
    path::Standing,
    picker::Picker,
    pruning::{NULL_MOVE_DEPTH, prune_node, prunes_move},
    quiescence::quiesce,
    table::{Bound, Entry},
    victim,
};
use crate::score::{INFINITY, MATE, MAX_PLY, WIN};

/// Beyond this ply a run of checks must use up its depth.
const CHECKS_EXTENDED_TO: usize = 24;

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// Whether a cutoff is expected.
    pub cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    /// The exact value of a child within its parent's window.
    pub fn window(alpha: i32, beta: i32, depth: i32) -> Self {
        Self { alpha: -beta, beta: -alpha, depth, cut: false, excluded: None }
    }

    /// Whether a child is worth more to its parent than `alpha`.
    pub fn null_window(alpha: i32, depth: i32, cut: bool) -> Self {
        Self { cut, ..Self::window(alpha, alpha + 1, depth) }
    }
}

/// What is known of a node before its moves are tried.
pub(super) struct Node {
    pub depth: i32,
    pub is_pv: bool,
    was_pv: bool,
    pub cut: bool,
    /// None where the side to move cannot stand still.
    pub eval: Option<i32>,
    pub improving: bool,
    /// Whether the last move cost its side more than a move usually does.
    pub opponent_worsening: bool,
    pub stored: Option<Entry>,
}

impl Node {
    /// What the kind of node adds to the reduction of each late move.
    #[inline(always)]
    fn reduction(&self, margins: &Margins, stored_captures: bool) -> i32 {
        margins.reduction_at_cut * i32::from(self.cut)
            + margins.reduction_unimproved * i32::from(!self.improving)
            + margins.reduction_beside_capture * i32::from(stored_captures)
            - margins.pv_reduction_discount * i32::from(self.was_pv)
            - margins.evasion_reduction_discount * i32::from(self.eval.is_none())
    }
}

/// The base reduction of a late move: it grows with the logarithms of the depth and of the move's number.
#[inline(always)]
pub(super) fn late_move_reduction(margins: &Margins, depth: i32, move_number: i32) -> i32 {
    /// 16 log2(n), interpolated between powers of two so that it is the same on every machine.
    static LOG: [i32; 64] = {
        let (mut table, mut n) = ([0; 64], 1usize);
        while n < 64 {
            table[n] = (16 * n.ilog2() as usize + ((16 * n) >> n.ilog2()) - 16) as i32;
            n += 1;
        }
        table
    };
    margins.reduction
        + LOG[depth.clamp(0, 63) as usize] * LOG[move_number.clamp(0, 63) as usize] * margins.reduction_growth / 128
}

/// The value of the path's position: exact inside the window, and otherwise a bound.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<M: Movement>(searcher: &mut Searcher, mut query: Query) -> i32 {
    if searcher.path.awaits_reveal::<M>() {
        return chance::average::<M>(searcher, query);
    }
    let is_lapping = match searcher.path.standing::<M>() {
        Standing::Open => false,
        Standing::Ended(value) => return value,
        Standing::Lapping { mover_would_win: true } if query.beta <= 0 => return 0,
        Standing::Lapping { mover_would_win: false } if query.alpha >= 0 => return 0,
        Standing::Lapping { .. } => true,
    };
    let (key, ply, refusals) = (searcher.path.key(), searcher.path.ply(), searcher.path.refusals);
    if query.depth <= 0 || ply + 1 >= MAX_PLY {
        return quiesce::<M>(searcher, query.alpha, query.beta);
    }
    let is_pv = query.beta - query.alpha > 1;

    // Mate distance pruning.
    query.alpha = query.alpha.max(ply as i32 - MATE);
    query.beta = query.beta.min(MATE - ply as i32 - 1);
    if query.alpha >= query.beta {
        return query.alpha;
    }

    let stored = if query.excluded.is_none() { searcher.table.probe(key, ply) } else { None };
    if let Some(entry) = stored
        && !is_pv
        && entry.depth >= query.depth
        && entry.settles(query.beta)
        && !is_lapping
    {
        return entry.value;
    }

    // The likeliest children's entries load while this node is evaluated.
    if let Some(mv) = stored.and_then(|entry| entry.mv) {
        searcher.prefetch(mv);
    }
    if query.depth >= NULL_MOVE_DEPTH {
        searcher.prefetch(Move::PASS);
    }
    let mut raw_eval = 0;
    if query.excluded.is_none() && !searcher.path.is_forced::<M>() {
        raw_eval = match stored {
            Some(entry) => entry.eval,
            None => searcher.path.evaluate(),
        };
        let eval = searcher.adjusted(raw_eval);
        searcher.path.frame_mut().eval = Some(eval);
        searcher.learn_from_evaluation(eval);
    }
    let eval = searcher.path.frame().eval;
    let earlier_eval = |plies| searcher.path.frame_back(plies).and_then(|frame| frame.eval);
    let mut node = Node {
        depth: query.depth,
        is_pv,
        was_pv: is_pv || stored.is_some_and(|entry| entry.was_pv),
        cut: query.cut,
        eval,
        improving: eval > earlier_eval(2).or(earlier_eval(4)),
        opponent_worsening: eval.zip(earlier_eval(1)).is_some_and(|(eval, before)| eval + before > TEMPO_LOSS),
        stored,
    };

    // Hindsight: the evaluation shows whether the move that led here deserved its reduction.
    if let Some((eval, before)) = eval.zip(earlier_eval(1)).filter(|_| query.excluded.is_none()) {
        let (reduction, loss) = (searcher.path.frame().reduction, eval + before);
        node.depth += i32::from(reduction >= 3 && loss < searcher.margins.hindsight_gain);
        node.depth -= i32::from(reduction >= 1 && node.depth >= 2 && loss > searcher.margins.hindsight_loss);
    }
    if let Some(value) = prune_node::<M>(searcher, &node, query) {
        return value;
    }
    // Internal iterative reduction: a node with no stored move was not worth much before.
    if node.depth >= searcher.margins.iir_depth && (is_pv || node.cut) && stored.is_none_or(|entry| entry.mv.is_none())
    {
        node.depth -= 1;
    }

    let (mut value, mv) = search_moves::<M>(searcher, &node, query);
    // The shallower a search, the less its margin over beta is to be trusted.
    if !is_pv && value >= query.beta && value.abs() < WIN && query.beta.abs() < WIN {
        value = (value * node.depth + query.beta) / (node.depth + 1);
    }
    if searcher.budget.is_exhausted() || query.excluded.is_some() {
        return value;
    }
    let bound = match mv {
        _ if value >= query.beta => Bound::AtLeast,
        Some(_) => Bound::Exact,
        None => Bound::AtMost,
    };
    if bound == Bound::AtMost {
        searcher.learn_from_failure(node.depth);
    }
    let entry = Entry { mv, value, eval: raw_eval, depth: node.depth, bound, was_pv: node.was_pv };
    searcher.store(entry, refusals);

    if let Some(eval) = eval
        && entry.settles(eval)
        && value.abs() < WIN
        && mv.is_none_or(|mv| victim(searcher.path.position(), mv).is_none())
    {
        let (turn, keys) = (searcher.path.position().turn(), searcher.path.frame().side_keys);
        searcher.history.correct(turn, keys, searcher.path.contexts(), value - eval, node.depth);
    }
    value
}

/// The node's value, and the best move if any raised alpha.
#[inline(always)]
fn search_moves<M: Movement>(searcher: &mut Searcher, node: &Node, query: Query) -> (i32, Option<Move>) {
    let Query { mut alpha, beta, excluded, .. } = query;
    let (table_move, contexts) = (node.stored.and_then(|entry| entry.mv), searcher.path.contexts());
    let mut picker = Picker::<M>::new(table_move, searcher.path.frame().killer, contexts, true);
    let (mut best_value, mut best_move, mut number) = (-INFINITY, None, 0);
    // The quietest of replies may be the one that completes a repetition of the game's.
    let may_prune = !(node.is_pv && searcher.path.ply() <= 2 && searcher.path.has_pressing_history());
    let mut failures = ArrayVec::<Move, 32>::new();
    let stored_captures = table_move.is_some_and(|mv| victim(searcher.path.position(), mv).is_some());
    let node_reduction = node.reduction(&searcher.margins, stored_captures);

    while let Some(mv) = picker.next(searcher) {
        if Some(mv) == excluded {
            continue;
        }
        number += 1;
        searcher.prefetch(mv);
        let position = searcher.path.position();
        let is_quiet = victim(position, mv).is_none();
        let history = match position.piece_at(mv.from()) {
            Some(piece) if is_quiet && !mv.is_pass() => searcher.history.quiets(piece, mv.from(), contexts).to(mv.to()),
            _ => 0,
        };
        let margins = &searcher.margins;
        let extra_surprise = picker.surprise.map_or(0, |surprise| surprise - margins.usual_surprise);
        let mut reduction = late_move_reduction(margins, node.depth, number)
            - history * margins.reduction_by_history / 128
            + extra_surprise * margins.reduction_by_surprise / 16;

        if may_prune
            && best_value > -WIN
            && let Some(eval) = node.eval
        {
            // Late move pruning.
            let enough = margins.move_count + margins.move_count_growth * node.depth * node.depth;
            if 48 * number > enough * (2 + i32::from(node.improving)) {
                picker.skip_quiets();
            }
            if prunes_move::<M>(
                searcher,
                &picker.checks,
                mv,
                (node.depth - reduction / PLY).max(0),
                node.depth,
                alpha - eval + extra_surprise * margins.futility_by_surprise / 1024,
                history,
            ) {
                continue;
            }
        }

        let mut depth = node.depth - 1;
        if Some(mv) == table_move {
            match singularity::<M>(searcher, node, mv, beta) {
                Singularity::Extend(plies) => depth += plies,
                Singularity::Cutoff(value) => return (value, None),
            }
        }

        searcher.enter::<M>(mv);
        let gives_check = searcher.path.is_forced::<M>();
        let is_sound = match picker.surprise {
            Some(surprise) => surprise < searcher.margins.extended_check,
            None => !picker.reached_losing_captures(),
        };
        let is_near_horizon = node.depth <= searcher.margins.check_extension_depth;
        if gives_check && is_sound && is_near_horizon && searcher.path.ply() < CHECKS_EXTENDED_TO {
            depth = depth.max(node.depth);
        }
        let mut value = alpha + 1;
        if number > 1 && node.depth >= 2 {
            // Late move reductions.
            let margins = &searcher.margins;
            reduction += node_reduction
                + margins.reduction_after_cutoffs * i32::from(searcher.path.frame().cutoffs > 2)
                - margins.check_reduction_discount * i32::from(gives_check)
                - margins.capture_reduction_discount * i32::from(!is_quiet);
            let reduced = (depth - reduction / PLY).clamp(1, depth.max(1));
            searcher.path.frame_mut().reduction = depth - reduced;
            value = -search::<M>(searcher, Query::null_window(alpha, reduced, true));
            searcher.path.frame_mut().reduction = 0;
            if value > alpha && reduced < depth {
                let margins = &searcher.margins;
                depth += i32::from(value > best_value + margins.deeper + 2 * depth)
                    - i32::from(value < best_value + margins.shallower);
                if reduced < depth {
                    value = -search::<M>(searcher, Query::null_window(alpha, depth, !node.cut));
                }
            }
        } else if number > 1 || !node.is_pv {
            value = -search::<M>(searcher, Query::null_window(alpha, depth, !node.cut));
        }
        if node.is_pv && value > alpha {
            value = -search::<M>(searcher, Query::window(alpha, beta, depth));
        }
        searcher.path.unmake::<M>();
        if searcher.budget.is_exhausted() {
            return (0, None);
        }

        best_value = best_value.max(value);
        if value > alpha {
            (alpha, best_move) = (value, Some(mv));
            if node.is_pv {
                searcher.path.extend_variation(mv);
            }
            if value >= beta {
                searcher.path.frame_mut().cutoffs += 1;
                searcher.learn_from_cutoff(mv, &failures, node.depth, &picker);
                break;
            }
        } else if !failures.is_full() {
            failures.push(mv);
        }
    }
    match number {
        0 if excluded.is_some() => (alpha, None),
        0 => {
            searcher.budget.mates += 1;
            (searcher.path.value_without_moves(), None)
        }
        _ => (best_value, best_move),
    }
}

enum Singularity {
    Extend(i32),
    /// Another move beats beta as well.
    Cutoff(i32),
}

/// Singular extensions: the stored move is searched deeper if no other comes close to it.
#[inline(always)]
fn singularity<M: Movement>(searcher: &mut Searcher, node: &Node, mv: Move, beta: i32) -> Singularity {
    let trusted = |entry: &Entry| {
        entry.depth >= node.depth - 3 && matches!(entry.bound, Bound::AtLeast | Bound::Exact) && entry.value.abs() < WIN
    };
    let Some(entry) = node.stored.filter(|entry| {
        node.depth >= searcher.margins.singular_depth && searcher.path.ply() < MAX_PLY / 3 && trusted(entry)
    }) else {
        return Singularity::Extend(0);
    };
    let bar = entry.value - node.depth;
    let query = Query { alpha: bar - 1, beta: bar, depth: (node.depth - 1) / 2, cut: node.cut, excluded: Some(mv) };
    match search::<M>(searcher, query) {
        value if value < bar => {
            Singularity::Extend(1 + i32::from(!node.is_pv && value < bar - 25 && searcher.path.ply() < 16))
        }
        _ if bar >= beta => Singularity::Cutoff(bar),
        _ => Singularity::Extend(-i32::from(entry.value >= beta || node.cut)),
    }
}
