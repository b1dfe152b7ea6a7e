//! A model in floating point, its quantisation, and the optimiser.

use multiversion::multiversion;
use xiangqi_engine::eval::{
    Model,
    network::{BUCKETS, HIDDEN, HIDDEN_ONE, INPUTS, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE, Row},
};
use xiangqi_rules::Random;

/// Terms are in centipawns, so they need far longer steps than the network.
const TERM_RATE_FACTOR: f32 = 250.0;
/// With 32 pieces and 90 terms at this size, a quantised unit still fits 16 bits.
const MAX_INPUT_WEIGHT: f32 = 1.0;

/// The weights, or anything of their shape. Without a network its two parts are empty.
#[derive(Clone)]
pub(super) struct Weights {
    pub terms: Vec<[f32; 2]>,
    /// A row for each input, and then the bias.
    pub inputs: Vec<[f32; HIDDEN]>,
    /// Two rows for each bucket.
    pub outputs: Vec<[f32; HIDDEN]>,
}

impl Weights {
    pub fn from_model(model: &Model, with_network: bool, random: &mut Random) -> Self {
        let widen = |row: &Row, one: i32| row.0.map(|weight| f32::from(weight) / one as f32);
        let mut noise = |rows: usize, size: f32| -> Vec<[f32; HIDDEN]> {
            (0..rows).map(|_| std::array::from_fn(|_| (2.0 * random.fraction() as f32 - 1.0) * size)).collect()
        };
        let (inputs, outputs) = match &model.network {
            _ if !with_network => (Vec::new(), Vec::new()),
            Some(network) => (
                network.inputs.iter().chain([&network.bias]).map(|row| widen(row, HIDDEN_ONE)).collect(),
                network.outputs.as_flattened().iter().map(|row| widen(row, OUTPUT_ONE)).collect(),
            ),
            None => ([noise(INPUTS, 0.03), vec![[0.2; HIDDEN]]].concat(), vec![noise(2, 0.05); BUCKETS].concat()),
        };
        Self { terms: model.terms.iter().map(|term| term.map(f32::from)).collect(), inputs, outputs }
    }

    pub fn to_model(&self) -> Model {
        let narrow = |row: &[f32; HIDDEN], one: i32| Row(row.map(|weight| (weight * one as f32).round() as i16));
        let network = self.inputs.split_last().map(|(bias, inputs)| Network {
            inputs: inputs.iter().map(|row| narrow(row, HIDDEN_ONE)).collect(),
            bias: narrow(bias, HIDDEN_ONE),
            outputs: std::array::from_fn(|bucket| {
                [0, 1].map(|view| narrow(&self.outputs[2 * bucket + view], OUTPUT_ONE))
            }),
        });
        Model { terms: std::array::from_fn(|term| self.terms[term].map(|weight| weight.round() as i16)), network }
    }

    pub fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.parts().into_iter().for_each(|part| part.fill(0.0));
        zeroed
    }

    fn parts(&mut self) -> [&mut [f32]; 3] {
        [self.terms.as_flattened_mut(), self.inputs.as_flattened_mut(), self.outputs.as_flattened_mut()]
    }
}

/// Adam with decoupled weight decay.
pub(super) struct Adam {
    momentum: Weights,
    variance: Weights,
    steps: i32,
}

impl Adam {
    pub fn new(weights: &Weights) -> Self {
        Self { momentum: weights.zeroed(), variance: weights.zeroed(), steps: 0 }
    }

    /// Follows `gradient`, and clears it.
    pub fn step(&mut self, weights: &mut Weights, gradient: &mut Weights, rate: f32, decay: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - 0.999f32.powi(self.steps)).sqrt();
        let max_output = f32::from(MAX_OUTPUT_WEIGHT) / OUTPUT_ONE as f32;
        let settings = [
            (rate * TERM_RATE_FACTOR, 0.0, f32::from(i16::MAX)),
            (rate, decay, MAX_INPUT_WEIGHT),
            (rate, decay, max_output),
        ];
        let state = self.momentum.parts().into_iter().zip(self.variance.parts());
        for (((weights, gradient), (momentum, variance)), settings) in
            weights.parts().into_iter().zip(gradient.parts()).zip(state).zip(settings)
        {
            step_part(weights, gradient, momentum, variance, settings);
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step_part(
    weights: &mut [f32],
    gradient: &mut [f32],
    momentum: &mut [f32],
    variance: &mut [f32],
    settings: (f32, f32, f32),
) {
    let (rate, decay, limit) = settings;
    for (((weight, gradient), momentum), variance) in weights.iter_mut().zip(gradient).zip(momentum).zip(variance) {
        // The tiny constants keep unused weights' statistics from turning subnormal, which is slow.
        *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-20;
        *variance = 0.999 * *variance + 0.001 * *gradient * *gradient + 1e-20;
        *weight = (*weight * (1.0 - rate * decay) - rate * *momentum / (variance.sqrt() + 1e-4)).clamp(-limit, limit);
        *gradient = 0.0;
    }
}
