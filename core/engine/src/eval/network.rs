//! The quantised network: one hidden layer with squared clipped ReLU, over the pieces on their points and the terms
//! of their activity, as each side sees them.
//!
//! It is plain integer code, which the compiler vectorises for whichever instruction set the search was compiled
//! for, so every CPU gives the same scores.

use xiangqi_rules::{Board, Move, Piece, Side, Square};

use super::{Model, terms};

const PLACINGS: usize = Piece::COUNT * Square::COUNT;
/// The number of inputs.
pub const INPUTS: usize = PLACINGS + 2 * (terms::COUNT - terms::PLACEMENTS);
/// The hidden units of one side's view.
pub const HIDDEN: usize = 64;
/// The output layers, chosen by [`bucket`].
pub const BUCKETS: usize = 4;
/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i32 = 255;
/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_ONE: i32 = 256;
/// The largest output weight: its product with an activation must fit 16 bits, and their sum 32.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// The centipawns of an output of 1.0.
pub const OUTPUT_CP: i32 = 400;

/// The input of a piece on a point, as `viewer` sees it.
#[inline(always)]
pub fn input(viewer: Side, piece: Piece, square: Square) -> usize {
    (piece.index() ^ viewer.index()) * Square::COUNT + square.relative_to(viewer).index()
}

/// The input of a term of the viewer's own activity, or of its enemy's.
#[inline(always)]
pub fn activity_input(term: usize, is_enemy: bool) -> usize {
    PLACINGS + 2 * (term - terms::PLACEMENTS) + usize::from(is_enemy)
}

/// The output layer for this many pieces.
#[inline(always)]
pub fn bucket(board: &Board) -> usize {
    ((board.occupied().len() as usize).saturating_sub(5) / 7).min(BUCKETS - 1)
}

/// One value for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; HIDDEN]);

impl Row {
    #[inline(always)]
    fn add(&mut self, weights: &Self) {
        for (unit, weight) in self.0.iter_mut().zip(&weights.0) {
            *unit = unit.wrapping_add(*weight);
        }
    }
}

/// The network's weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// A row for each of the [`INPUTS`].
    pub inputs: Vec<Row>,
    /// The hidden layer's biases.
    pub bias: Row,
    /// For each bucket, the weights of the mover's view and of the other's.
    pub outputs: [[Row; 2]; BUCKETS],
}

impl Network {
    /// Adds a term to the hidden units of the mover's view and of the other's.
    #[inline(always)]
    pub(super) fn add_activity(&self, [movers, others]: &mut [Row; 2], term: usize, is_movers: bool) {
        let first = activity_input(term, false);
        let rows = &self.inputs[first..first + 2];
        movers.add(&rows[usize::from(!is_movers)]);
        others.add(&rows[usize::from(is_movers)]);
    }

    #[inline(always)]
    pub(super) fn output(&self, [movers, others]: &[Row; 2], bucket: usize) -> i32 {
        let sum = weighted(movers, &self.outputs[bucket][0]) + weighted(others, &self.outputs[bucket][1]);
        sum / HIDDEN_ONE / 16 * OUTPUT_CP / (HIDDEN_ONE * OUTPUT_ONE / 16)
    }
}

#[inline(always)]
fn weighted(view: &Row, weights: &Row) -> i32 {
    let mut sum = 0i32;
    for unit in 0..HIDDEN {
        let active = view.0[unit].clamp(0, HIDDEN_ONE as i16);
        sum = sum.wrapping_add(i32::from(active.wrapping_mul(weights.0[unit])).wrapping_mul(i32::from(active)));
    }
    sum
}

/// The parts of an evaluation that a move changes only a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator {
    views: [Row; 2],
    /// The placement terms for Red less Black's, in the opening and the ending.
    pub(super) placement: [i32; 2],
}

impl Accumulator {
    pub(crate) const BLANK: Self = Self { views: [Row([0; HIDDEN]); 2], placement: [0; 2] };

    pub(crate) fn new(model: &Model, board: &Board) -> Self {
        let mut accumulator = Self::BLANK;
        if let Some(network) = &model.network {
            accumulator.views = [network.bias; 2];
        }
        for (square, piece) in board.iter() {
            accumulator.count(model, piece, square, 1);
        }
        accumulator
    }

    /// The hidden units of the view of `turn`, and of the other's.
    #[inline(always)]
    pub(super) fn views(&self, turn: Side) -> [Row; 2] {
        [self.views[turn.index()], self.views[(!turn).index()]]
    }

    /// Becomes what `parent` is after `piece` has made `mv`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, parent: &Self, model: &Model, piece: Piece, mv: Move, captured: Option<Piece>) {
        self.placement = parent.placement;
        self.place(model, piece, mv.from(), -1);
        self.place(model, piece, mv.to(), 1);
        if let Some(network) = &model.network {
            for viewer in Side::ALL {
                let left = &network.inputs[input(viewer, piece, mv.from())].0;
                let entered = &network.inputs[input(viewer, piece, mv.to())].0;
                let (view, before) = (&mut self.views[viewer.index()].0, &parent.views[viewer.index()].0);
                for unit in 0..HIDDEN {
                    view[unit] = before[unit].wrapping_sub(left[unit]).wrapping_add(entered[unit]);
                }
            }
        }
        if let Some(captured) = captured {
            self.count(model, captured, mv.to(), -1);
        }
    }

    #[inline(always)]
    fn count(&mut self, model: &Model, piece: Piece, square: Square, times: i16) {
        self.place(model, piece, square, times.into());
        let Some(network) = &model.network else { return };
        for viewer in Side::ALL {
            let row = &network.inputs[input(viewer, piece, square)].0;
            for (unit, weight) in self.views[viewer.index()].0.iter_mut().zip(row) {
                *unit = unit.wrapping_add(weight.wrapping_mul(times));
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, model: &Model, piece: Piece, square: Square, times: i32) {
        let [opening, ending] = model.terms[terms::placement(piece.side(), piece.kind(), square)];
        let sign = times * i32::from(piece.side().forward());
        self.placement[0] += sign * i32::from(opening);
        self.placement[1] += sign * i32::from(ending);
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Position, Random, Variant};

    use super::*;

    #[test]
    fn following_the_moves_gives_the_fresh_accumulator() {
        let mut random = Random::new(3);
        for variant in Variant::ALL {
            let model = Model::built_in(variant);
            let mut position = Position::start(variant.default_rule_set());
            let mut accumulator = Accumulator::new(&model, position.board());
            for _ in 0..200 {
                let Some(mv) = random.choose(&position.legal_moves()) else { break };
                let piece = position.piece_at(mv.from()).filter(|_| !mv.is_pass());
                let undo = position.make(mv);
                if let Some(piece) = piece {
                    accumulator.follow(&accumulator.clone(), &model, piece, mv, undo.captured);
                }
                assert_eq!(accumulator, Accumulator::new(&model, position.board()));
            }
        }
    }
}
