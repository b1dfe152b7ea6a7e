//! One sample's loss and gradient: the engine's evaluation, in floating point and backwards.

use multiversion::multiversion;
use xiangqi_engine::eval::{
    activity::Activity,
    network::{self, HIDDEN, INPUTS, OUTPUT_CP},
    terms,
};
use xiangqi_rules::{IllegalPosition, Position, Setup, Variant, with_movement};

use super::{targets::sigmoid, weights::Weights};

/// A sample as the model sees it. Its vectors are reused.
#[derive(Default)]
pub(super) struct Example {
    terms: Vec<(usize, f32)>,
    /// The shares of the opening and the ending weights.
    phase: [f32; 2],
    /// The rows of the mover's view and of the other's.
    views: [Vec<usize>; 2],
    bucket: usize,
    target: f32,
}

impl Example {
    #[inline(always)]
    pub fn load(&mut self, setup: Setup, variant: Variant, target: f32) -> Result<(), IllegalPosition> {
        let position = Position::new(setup, variant.default_rule_set())?;
        let (board, turn) = (position.board(), position.turn());
        self.terms.clear();
        for view in &mut self.views {
            view.clear();
            view.push(INPUTS);
        }
        for (square, piece) in board.iter() {
            let sign = if piece.side() == turn { 1.0 } else { -1.0 };
            self.terms.push((terms::placement(piece.side(), piece.kind(), square), sign));
            self.views[0].push(network::input(turn, piece, square));
            self.views[1].push(network::input(!turn, piece, square));
        }
        let mut activities = [Activity::NONE; 2];
        with_movement!(variant, M => Activity::find::<M>(&position, &mut activities));
        for (owner, activity) in activities.iter().enumerate() {
            self.terms.extend(activity.terms().map(|term| (term, [1.0, -1.0][owner])));
            for (view, rows) in self.views.iter_mut().enumerate() {
                rows.extend(activity.terms().map(|term| network::activity_input(term, owner != view)));
            }
        }
        let opening = terms::phase(board) as f32 / terms::FULL_PHASE as f32;
        self.phase = [opening, 1.0 - opening];
        self.bucket = network::bucket(board);
        self.target = target;
        Ok(())
    }

    /// The squared error of the predicted result. Its gradient is added to `gradient`.
    pub fn loss(&self, weights: &Weights, gradient: Option<&mut Weights>) -> f32 {
        loss(self, weights, gradient)
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn loss(example: &Example, weights: &Weights, gradient: Option<&mut Weights>) -> f32 {
    let [opening, ending] = example.phase;
    let views = if weights.inputs.is_empty() { 0 } else { 2 };
    let mut cp = 0.0;
    for &(term, count) in &example.terms {
        cp += count * (weights.terms[term][0] * opening + weights.terms[term][1] * ending);
    }
    let (mut active, mut products) = ([[0.0f32; HIDDEN]; 2], [0.0f32; 16]);
    for (view, active) in active.iter_mut().enumerate().take(views) {
        let mut sums = [0.0; HIDDEN];
        for &row in &example.views[view] {
            add(&mut sums, &weights.inputs[row]);
        }
        let output = &weights.outputs[2 * example.bucket + view];
        for unit in 0..HIDDEN {
            active[unit] = sums[unit].clamp(0.0, 1.0);
            products[unit % 16] += active[unit] * active[unit] * output[unit];
        }
    }
    let predicted = sigmoid(cp + products.iter().sum::<f32>() * OUTPUT_CP as f32);
    let error = predicted - example.target;
    let Some(gradient) = gradient else { return error * error };

    let slope = error * predicted * (1.0 - predicted);
    for &(term, count) in &example.terms {
        gradient.terms[term][0] += slope * count * opening;
        gradient.terms[term][1] += slope * count * ending;
    }
    for (view, active) in active.iter().enumerate().take(views) {
        let (slope, output) = (slope * OUTPUT_CP as f32, 2 * example.bucket + view);
        let (output_weights, output_gradient) = (&weights.outputs[output], &mut gradient.outputs[output]);
        let mut hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            output_gradient[unit] += slope * active[unit] * active[unit];
            let unclipped = if active[unit] < 1.0 { active[unit] } else { 0.0 };
            hidden[unit] = 2.0 * slope * output_weights[unit] * unclipped;
        }
        for &row in &example.views[view] {
            add(&mut gradient.inputs[row], &hidden);
        }
    }
    error * error
}

#[inline(always)]
fn add(sums: &mut [f32; HIDDEN], row: &[f32; HIDDEN]) {
    for unit in 0..HIDDEN {
        sums[unit] += row[unit];
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_engine::eval::Model;
    use xiangqi_rules::Random;

    use super::*;

    #[test]
    fn the_trainer_evaluates_as_the_engine_does() {
        let random = &mut Random::new(2);
        for variant in Variant::ALL.repeat(20) {
            let model = Weights::from_model(&Model::built_in(variant), true, random).to_model();
            let position = *crate::openings::random(variant.into(), 30, random).position();
            let mut example = Example::default();
            example.load(*position.setup(), variant, sigmoid(model.evaluate(&position) as f32)).unwrap();
            let loss = example.loss(&Weights::from_model(&model, true, random), None);
            assert!(loss.sqrt() < sigmoid(3.0) - 0.5, "{loss} in {}", position.fen());
        }
    }
}
