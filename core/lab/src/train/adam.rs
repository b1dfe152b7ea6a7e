//! The optimiser: Adam.

use multiversion::multiversion;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// Large, so that a weight which few samples bear on moves little: its gradient is mostly noise.
const EPSILON: f32 = 0.01;

/// Some weights that are always stepped together, and the statistics of their gradients.
pub(super) struct Adam {
    pub weights: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
    /// The share of `variance` that is still its initial zero.
    unfilled: f32,
}

impl Adam {
    pub fn new(weights: Vec<f32>) -> Self {
        Self { momentum: vec![0.0; weights.len()], variance: vec![0.0; weights.len()], weights, unfilled: 1.0 }
    }

    /// Follows `gradient`, and clears it.
    pub fn follow(&mut self, gradient: &mut [f32], rate: f32) {
        self.unfilled = (self.unfilled * BETA2).max(1e-9);
        follow(self, gradient, rate * (1.0 - self.unfilled).sqrt());
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn follow(adam: &mut Adam, gradient: &mut [f32], rate: f32) {
    let statistics = adam.momentum.iter_mut().zip(&mut adam.variance);
    for ((weight, gradient), (momentum, variance)) in adam.weights.iter_mut().zip(gradient).zip(statistics) {
        // The tiny constants keep unused weights' statistics from turning subnormal, which is slow.
        *momentum = BETA1 * *momentum + (1.0 - BETA1) * *gradient + 1e-20;
        *variance = BETA2 * *variance + (1.0 - BETA2) * *gradient * *gradient + 1e-20;
        *weight -= rate * *momentum / (variance.sqrt() + EPSILON);
        *gradient = 0.0;
    }
}
