//! One sample's loss and gradient: the engine's network, forwards and backwards.

use arrayvec::ArrayVec;
use multiversion::multiversion;
use xiangqi_engine::eval::network::{
    ACTIVITY_UNITS, ACTIVITY_WIDTH, Activity, EXPECTED_ONE, FIRST, Head, SECOND, STRAIGHT_ONE, UNIT_MAX, Viewpoint,
    WIDTH, context_input, expected, head_of, placings, pool_point, rules_input,
};
use xiangqi_rules::Kind;

use super::parameters::{Gradient, INPUT_ONE, Parameters, Wide};
use crate::sample::{Sample, sigmoid};

/// Squared error spends the network on level positions; a little cross-entropy keeps the lopsided ones in order.
const CROSS_ENTROPY: f32 = 0.03;
/// A larger error counts as this (Huber's loss), since it mostly comes of a blunder later in the game.
const MAX_ERROR: f32 = 0.06;
/// What a pair that is not zero costs. The engine skips those that are.
const ACTIVITY_COST: f32 = 2e-5;
const PAIRS: usize = WIDTH / 2;
/// The product of two units that stands for 1.
const PAIR_ONE: f32 = 128.0 * 128.0;
/// The floats that stay in registers together.
const TILE: usize = 64;

/// The squared error of the predicted result. The gradient of the loss is added to `gradient`.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2+fma"))]
pub(super) fn error(sample: &Sample, parameters: &Parameters, gradient: &mut Gradient) -> f32 {
    let (board, turn, weights) = (&sample.board(), sample.turn, &parameters.weights);
    let mut activity = Activity::default();
    activity.find(sample.rule_set.variant(), board, turn);
    let activity_sums = activity.sum(&weights.activity);
    let mut inputs = [const { ArrayVec::<usize, 33>::new_const() }; 2];
    let (mut units, mut pairs) = ([[0i16; WIDTH]; 2], [0i16; WIDTH]);
    for (view, viewer) in [turn, !turn].into_iter().enumerate() {
        let viewpoint = Viewpoint::new(board, viewer);
        inputs[view].extend(placings(board).map(|(piece, square)| viewpoint.input(piece, square)));
        inputs[view].push(context_input(rules_input(sample.rule_set), viewer));
        for (tile, tile_units) in units[view].as_chunks_mut::<{ 2 * TILE }>().0.iter_mut().enumerate() {
            let mut sums = [0i16; 2 * TILE];
            for &input in &inputs[view] {
                let row = &weights.inputs[input].0.as_chunks::<{ 2 * TILE }>().0[tile];
                (0..2 * TILE).for_each(|unit| sums[unit] += i16::from(row[unit]));
            }
            *tile_units = sums;
        }
    }
    for ((view, first), sums) in ACTIVITY_UNITS.into_iter().zip(&activity_sums) {
        (0..FIRST).for_each(|unit| units[view][first + unit] += sums[unit]);
    }
    for view in 0..2 {
        (0..WIDTH).for_each(|unit| units[view][unit] = units[view][unit].clamp(0, UNIT_MAX));
        for pair in 0..PAIRS {
            pairs[view * PAIRS + pair] = (units[view][pair] * units[view][PAIRS + pair] + 64) >> 7;
        }
    }
    let head = head_of(board);
    let mut first = weights.heads[head].first_bias;
    for ((unit, row), straight) in first.iter_mut().zip(&weights.first[head]).zip(activity_sums[3]) {
        let mut sum = 0;
        (0..WIDTH).for_each(|pair| sum += i32::from(row.0[pair]) * i32::from(pairs[pair]));
        *unit += sum as f32 / PAIR_ONE + f32::from(straight) / STRAIGHT_ONE;
    }
    let layers = Layers::new(&weights.heads[head], first);
    let mut terms = ArrayVec::<_, 44>::new();
    let sign = |side| if side == turn { 1.0 } else { -1.0 };
    for (piece, square) in placings(board) {
        terms.push((piece.kind().index(), square.relative_to(piece.side()).index(), sign(piece.side())));
    }
    for side in [turn, !turn].into_iter().filter(|_| !board.covered().is_empty()) {
        for (kind, count) in expected(board, side) {
            terms.push((
                Kind::General.index(),
                pool_point(kind).index(),
                sign(side) * count as f32 / EXPECTED_ONE as f32,
            ));
        }
    }
    let placed: f32 = terms.iter().map(|&(kind, point, factor)| factor * weights.placement[kind][point]).sum();
    let predicted = sigmoid(layers.logit + placed);
    let error = predicted - sample.target;

    let slope = error.clamp(-MAX_ERROR, MAX_ERROR) * (2.0 * predicted * (1.0 - predicted) + CROSS_ENTROPY);
    terms.iter().for_each(|&(kind, point, factor)| gradient.dense.placement[kind][point] += factor * slope);
    let first_slopes = layers.backwards(&weights.heads[head], slope, &mut gradient.dense.heads[head]);
    let (mut pair_values, mut pair_slopes) = (Wide([0.0; WIDTH]), Wide([0.0; WIDTH]));
    (0..WIDTH).for_each(|pair| pair_values.0[pair] = f32::from(pairs[pair]) / 128.0);
    for tile in 0..WIDTH / TILE {
        let (mut slopes, pairs) = ([ACTIVITY_COST; TILE], &pair_values.0.as_chunks::<TILE>().0[tile]);
        for (unit, &slope) in first_slopes.iter().enumerate() {
            add_scaled(&mut slopes, &parameters.first[head][unit].0.as_chunks().0[tile], slope);
            add_scaled(&mut gradient.first[head][unit].0.as_chunks_mut().0[tile], pairs, slope);
        }
        pair_slopes.0.as_chunks_mut().0[tile] = slopes;
    }
    let mut view_slopes = [Wide([0.0; WIDTH]); 2];
    for (view, unit_slopes) in view_slopes.iter_mut().enumerate() {
        for pair in 0..PAIRS {
            let slope = pair_slopes.0[view * PAIRS + pair] * (INPUT_ONE / PAIR_ONE);
            let (left, right) = (units[view][pair], units[view][PAIRS + pair]);
            let through = |own: i16, other: i16| slope * f32::from(if own > 0 && own < UNIT_MAX { other } else { 0 });
            (unit_slopes.0[pair], unit_slopes.0[PAIRS + pair]) = (through(left, right), through(right, left));
        }
        for &input in &inputs[view] {
            gradient.touched[input] = true;
            add_scaled(&mut gradient.inputs[input].0, &unit_slopes.0, 1.0);
        }
    }
    let mut activity_slopes = [first_slopes.map(|slope| slope * (INPUT_ONE / STRAIGHT_ONE)); 4];
    for ((view, first), slopes) in ACTIVITY_UNITS.into_iter().zip(&mut activity_slopes) {
        slopes.copy_from_slice(&view_slopes[view].0[first..first + FIRST]);
    }
    let activity_slopes: [f32; ACTIVITY_WIDTH] = bytemuck::cast(activity_slopes);
    activity.inputs().for_each(|input| add_scaled(&mut gradient.activity[input], &activity_slopes, 1.0));
    error * error
}

/// A head's values for one sample.
struct Layers {
    first: [f32; FIRST],
    /// The first layer clipped, and then the squares of that.
    clipped: [f32; 2 * FIRST],
    second: [f32; SECOND],
    logit: f32,
}

impl Layers {
    #[inline(always)]
    fn new(head: &Head, first: [f32; FIRST]) -> Self {
        let mut clipped = [0.0; 2 * FIRST];
        for unit in 0..FIRST {
            clipped[unit] = first[unit].clamp(0.0, 1.0);
            clipped[FIRST + unit] = clipped[unit] * clipped[unit];
        }
        let mut second = head.second_bias;
        for (row, &input) in head.second.iter().zip(&clipped) {
            add_scaled(&mut second, row, input);
        }
        second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        Self { first, clipped, second, logit: dot(&second, &head.output) + dot(&first, &head.skip) + head.output_bias }
    }

    /// Adds to the head's gradient, and gives the slope at each unit of the first layer.
    #[inline(always)]
    fn backwards(&self, head: &Head, slope: f32, gradient: &mut Head) -> [f32; FIRST] {
        gradient.output_bias += slope;
        add_scaled(&mut gradient.output, &self.second, slope);
        add_scaled(&mut gradient.skip, &self.first, slope);
        let mut second_slopes = [0.0; SECOND];
        for (unit, own_slope) in second_slopes.iter_mut().enumerate() {
            *own_slope = if self.second[unit] > 0.0 { slope * head.output[unit] } else { 0.0 };
        }
        add_scaled(&mut gradient.second_bias, &second_slopes, 1.0);
        for (row, &input) in gradient.second.iter_mut().zip(&self.clipped) {
            add_scaled(row, &second_slopes, input);
        }
        let mut slopes = [0.0; FIRST];
        for (unit, own_slope) in slopes.iter_mut().enumerate() {
            let mut row = head.second[unit];
            add_scaled(&mut row, &head.second[FIRST + unit], 2.0 * self.clipped[unit]);
            let is_unclipped = self.first[unit] > 0.0 && self.first[unit] < 1.0;
            let onwards = if is_unclipped { dot(&row, &second_slopes) } else { 0.0 };
            *own_slope = slope * head.skip[unit] + onwards;
        }
        add_scaled(&mut gradient.first_bias, &slopes, 1.0);
        slopes
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for unit in 0..N {
        sums[unit] += row[unit] * factor;
    }
}

/// Summed in lanes, since a compiler may not reorder a sum of floats by itself. Inlined, it would not be vectorised.
#[inline(never)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    (0..4).map(|lane| eight[lane] + eight[lane + 4]).sum()
}

#[cfg(test)]
mod tests {
    use xiangqi_engine::eval::Network;
    use xiangqi_rules::{Move, Random, Variant};

    use super::*;
    use crate::starts;

    #[test]
    fn the_trainer_evaluates_as_the_engine_does() {
        let (random, gradient) = (&mut Random::new(2), &mut Gradient::new());
        for variant in Variant::ALL {
            let network = Network::built_in(variant);
            let parameters = Parameters::new(network.weights().clone());
            for _ in 0..50 {
                let position = *starts::choose(variant, &[], random).position();
                let mut sample = Sample::new(&position, 0, Move::PASS, 0);
                sample.target = sigmoid(network.logit(&position));
                let error = error(&sample, &parameters, gradient);
                assert!(error.sqrt() < 1e-4, "{error} in {}", position.fen());
            }
        }
    }
}
