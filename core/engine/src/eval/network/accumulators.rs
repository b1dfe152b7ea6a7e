//! Both sides' views along the line being searched. A view is brought up to date only when a position is evaluated.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use multiversion::multiversion;
use xiangqi_rules::{
    Bitboard, Board, Kind, Move, Piece, Position, Side, Square, Undo, jieqi::Face, movement::Movement,
};

use super::{
    ACTIVITY_UNITS, Activity, FIRST, Network, PLACEMENT_ONE, Row, View, Viewpoint, WIDTH, context_input, covered,
    head_of, rules_input,
};
use crate::{attacks::Control, prefetch::prefetch};

/// The units that stay in registers while rows are summed.
const TILE: usize = 128;
const PALACE_POINTS: usize = 9;

/// A move that is no pass, as the [`placings`](super::placings) that it ends and begins.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    left: (Piece, Square),
    entered: (Piece, Square),
    captured: Option<(Piece, Square)>,
}

impl Change {
    /// That of `piece`'s move, after which it is `turned`.
    #[inline(always)]
    pub fn new<M: Movement>(piece: Piece, turned: Piece, mv: Move, undo: Undo) -> Self {
        let placing = |piece: Piece, square, face: Face| match M::HAS_COVERED_PIECES && face.was_covered() {
            true => covered::covered_placing(piece.side(), square),
            false => (piece, square),
        };
        let captured = undo.captured.map(|victim| placing(victim, mv.to(), undo.victim));
        Self { left: placing(piece, mv.from(), undo.mover), entered: (turned, mv.to()), captured }
    }
}

/// One position of the line.
#[derive(Clone, Copy)]
struct Entry {
    /// The move that led here; none at the root.
    change: Option<Change>,
    /// Whether each side's view has been worked out.
    is_known: [bool; 2],
    /// The sum of the placements for Red, once a view is known.
    placed: i32,
}

/// The view last had with the general on one point. When it returns there, only the pieces that differ are summed.
#[derive(Clone, Copy)]
struct RefreshEntry {
    view: View,
    placed: i32,
    pieces: [Bitboard; Piece::COUNT],
}

pub(crate) struct Accumulators {
    entries: Vec<Entry>,
    views: Vec<[View; 2]>,
    top: usize,
    activity: Activity,
    refresh_table: Box<[[RefreshEntry; PALACE_POINTS]; 2]>,
    /// Whether `refresh_table` belongs to this network and rule set.
    has_refresh_table: bool,
}

impl Accumulators {
    const ROOT: Entry = Entry { change: None, is_known: [false; 2], placed: 0 };
    const EMPTY_BOARD: RefreshEntry =
        RefreshEntry { view: View([0; WIDTH]), placed: 0, pieces: [Bitboard::EMPTY; Piece::COUNT] };

    /// Room for a line of this many moves.
    pub fn new(moves: usize) -> Self {
        Self {
            entries: vec![Self::ROOT; moves + 1],
            views: vec![Zeroable::zeroed(); moves + 1],
            top: 0,
            activity: Activity::default(),
            refresh_table: Box::new([[Self::EMPTY_BOARD; PALACE_POINTS]; 2]),
            has_refresh_table: false,
        }
    }

    /// Must be called before another network or rule set is used.
    pub fn clear(&mut self) {
        self.has_refresh_table = false;
    }

    /// Begins a line at `position`.
    pub fn begin(&mut self, position: &Position, network: &Network) {
        (self.top, self.entries[0]) = (0, Self::ROOT);
        if !self.has_refresh_table {
            for (viewer, entries) in Side::ALL.into_iter().zip(self.refresh_table.iter_mut()) {
                let context = &network.weights.inputs[context_input(rules_input(position.rule_set()), viewer)];
                entries.fill(RefreshEntry { view: View(context.0.map(i16::from)), ..Self::EMPTY_BOARD });
            }
            self.has_refresh_table = true;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        self.top += 1;
        self.entries[self.top] = Entry { change: Some(change), ..Self::ROOT };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The network's output for `position`, which is the last of the line.
    #[inline(always)]
    pub fn logit(&mut self, network: &Network, position: &Position) -> f32 {
        logit(self, network, position)
    }

    /// The points that each side controlled in the last position that a network evaluated.
    #[inline(always)]
    pub fn control(&self) -> Control {
        Control::between(&self.activity.attacks)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn catch_up(&mut self, network: &Network, board: &Board, viewer: Side) {
        let (viewpoint, side) = (Viewpoint::new(board, viewer), viewer.index());
        let mut known = self.top;
        let general = Piece::new(viewer, Kind::General);
        while !self.entries[known].is_known[side] {
            match self.entries[known].change {
                Some(Change { entered, captured, .. })
                    if entered.0 != general && captured.is_none_or(|it| it.0 != general) =>
                {
                    known -= 1
                }
                _ => return self.refresh(network, board, viewer, viewpoint),
            }
        }
        for index in known + 1..=self.top {
            let Some(Change { left, entered, captured }) = self.entries[index].change else { continue };
            let row = |(piece, square)| &network.weights.inputs[viewpoint.input(piece, square)];
            let worth = |(piece, square)| network.placed(piece, square);
            let (earlier, later) = self.views.split_at_mut(index);
            let (before, view) = (&earlier[index - 1][side], &mut later[0][side]);
            let mut placed = worth(entered) - worth(left);
            match captured {
                None => follow(view, before, row(entered), [row(left)]),
                Some(victim) => {
                    follow(view, before, row(entered), [row(left), row(victim)]);
                    placed -= worth(victim);
                }
            }
            self.entries[index].placed = self.entries[index - 1].placed + placed;
            self.entries[index].is_known[side] = true;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, network: &Network, board: &Board, viewer: Side, viewpoint: Viewpoint) {
        let cached = &mut self.refresh_table[viewer.index()][viewpoint.general];
        let (mut added, mut removed) = (ArrayVec::<&Row, 32>::new(), ArrayVec::<&Row, 32>::new());
        let has_covered = !board.covered().is_empty();
        for (index, then) in cached.pieces.iter_mut().enumerate() {
            let piece = Piece::new(Side::ALL[index % 2], Kind::ALL[index / 2]);
            let now =
                if has_covered { covered::points_of(board, piece) } else { board.pieces(piece.side(), piece.kind()) };
            for square in now ^ *then {
                let (rows, sign) = if now.contains(square) { (&mut added, 1) } else { (&mut removed, -1) };
                rows.push(&network.weights.inputs[viewpoint.input(piece, square)]);
                cached.placed += sign * network.placed(piece, square);
            }
            *then = now;
        }
        let view = &mut self.views[self.top][viewer.index()];
        for tile in 0..WIDTH / TILE {
            let mut sums = cached.view.0.as_chunks::<TILE>().0[tile];
            for row in &added {
                let weights = &row.0.as_chunks::<TILE>().0[tile];
                (0..TILE).for_each(|unit| sums[unit] += i16::from(weights[unit]));
            }
            for row in &removed {
                let weights = &row.0.as_chunks::<TILE>().0[tile];
                (0..TILE).for_each(|unit| sums[unit] -= i16::from(weights[unit]));
            }
            cached.view.0.as_chunks_mut().0[tile] = sums;
            view.0.as_chunks_mut().0[tile] = sums;
        }
        let entry = &mut self.entries[self.top];
        (entry.placed, entry.is_known[viewer.index()]) = (cached.placed, true);
    }
}

/// Makes `view` what `before` is with one row more and some rows less.
#[inline(always)]
fn follow<const N: usize>(view: &mut View, before: &View, added: &Row, removed: [&Row; N]) {
    for unit in 0..WIDTH {
        let sum = before.0[unit].wrapping_add(added.0[unit].into());
        view.0[unit] = removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[unit].into()));
    }
}

/// Changes the views of `turn` and of the other side by an activity's sums.
#[inline(always)]
fn apply_activity(views: &mut [View; 2], turn: Side, activity: &[[i16; FIRST]; 4], change: impl Fn(i16, i16) -> i16) {
    for part in 0..ACTIVITY_UNITS.len() {
        let (view, first) = ACTIVITY_UNITS[part];
        let units = &mut views[view ^ turn.index()].0.as_chunks_mut::<FIRST>().0[first / FIRST];
        for unit in 0..FIRST {
            units[unit] = change(units[unit], activity[part][unit]);
        }
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni+bmi1+bmi2+lzcnt+popcnt", "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn logit(accumulators: &mut Accumulators, network: &Network, position: &Position) -> f32 {
    let (board, turn) = (position.board(), position.turn());
    // The rows of each step are loaded while the step before it is worked out.
    if let Some(Change { left, entered, .. }) = accumulators.entries[accumulators.top].change {
        for viewer in Side::ALL {
            let viewpoint = Viewpoint::new(board, viewer);
            prefetch(&network.weights.inputs[viewpoint.input(entered.0, entered.1)]);
            prefetch(&network.weights.inputs[viewpoint.input(left.0, left.1)]);
        }
    }
    accumulators.activity.find(position.variant(), board, turn);
    for input in accumulators.activity.inputs() {
        prefetch(&network.weights.activity[input]);
    }
    for viewer in Side::ALL {
        accumulators.catch_up(network, board, viewer);
    }
    let activity = accumulators.activity.sum(&network.weights.activity);
    let (views, head) = (&mut accumulators.views[accumulators.top], head_of(board));
    apply_activity(views, turn, &activity, i16::wrapping_add);
    let sums = network.first[head].sums([&views[turn.index()], &views[(!turn).index()]]);
    apply_activity(views, turn, &activity, i16::wrapping_sub);
    let in_pools = if board.covered().is_empty() { 0 } else { network.placed_in_pools(board) };
    let placed = (accumulators.entries[accumulators.top].placed + in_pools) * i32::from(turn.forward());
    network.weights.heads[head].logit(&sums, &activity[3]) + placed as f32 / PLACEMENT_ONE
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Random, RuleSet, jieqi::Deal, movement::Jieqi};

    use super::*;

    #[test]
    fn following_moves_and_taking_them_back_gives_the_fresh_evaluation() {
        let mut random = Random::new(3);
        for rule_set in RuleSet::ALL {
            let network = &*Network::built_in(rule_set.variant());
            let (mut line, mut accumulators) = (vec![Position::start(rule_set)], Accumulators::new(1000));
            accumulators.begin(&line[0], network);
            for _ in 0..1000 {
                let position = line[line.len() - 1];
                if random.below(3) == 0 {
                    assert_eq!(accumulators.logit(network, &position), network.logit(&position));
                }
                match random.choose(&position.legal_moves()).filter(|mv| !mv.is_pass() && random.below(3) > 0) {
                    Some(mv) => {
                        let piece = position.piece_at(mv.from()).unwrap();
                        let mut next = position;
                        let undo = next.make_told(Deal::seeded(&position, &mut random).tell(&position, mv));
                        accumulators.push(Change::new::<Jieqi>(piece, next.piece_at(mv.to()).unwrap(), mv, undo));
                        line.push(next);
                    }
                    None if line.len() > 1 => {
                        accumulators.pop();
                        line.pop();
                    }
                    None => {}
                }
            }
        }
    }
}
