//! Fitting a network to a stream of samples, at a steady rate and with no weight decay, so that it may go on for ever
//! without wearing away what earlier samples taught.

mod adam;
mod average;
mod gradient;
mod parameters;
mod policy;

use std::fmt;

use anyhow::Result;
use average::Average;
pub use average::halfway;
use parameters::{Gradient, Parameters};
use policy::PolicyTrainer;
use xiangqi_engine::eval::network::Weights;
use xiangqi_rules::Random;

use crate::{progress_bar, sample::Sample};

const BATCH: usize = 8192;
/// A few samples are still split into this many batches, so that they teach something.
const MIN_BATCHES: usize = 32;
/// The rate rises over this many batches, while the optimiser learns the size of the gradients.
const WARM_UP_BATCHES: f32 = 40.0;
/// The policy is small for its data, so it may learn faster than the evaluation.
const POLICY_RATE: f32 = 3.0;
const BATCHES_BETWEEN_SNAPSHOTS: u64 = 16;

/// How well samples were predicted, each just before it was learnt.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    squared_errors: f64,
    samples: u32,
    surprises: f64,
    moves: u32,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (error, surprise) = (self.squared_errors / f64::from(self.samples), self.surprises / f64::from(self.moves));
        write!(f, "loss {error:.6}, surprise {surprise:.3}")
    }
}

pub struct Trainer {
    rate: f32,
    batches: u64,
    parameters: Parameters,
    gradient: Gradient,
    policy: PolicyTrainer,
    average: Average,
}

impl Trainer {
    pub fn new(mut start: Weights, rate: f32, random: &mut Random) -> Self {
        if start.first == Weights::zeroed().first {
            parameters::initialise(&mut start, random);
        }
        Self {
            rate,
            batches: 0,
            policy: PolicyTrainer::new(start.policy.clone(), random),
            average: Average::new(&start),
            parameters: Parameters::new(start),
            gradient: Gradient::new(),
        }
    }

    /// Learns each sample once, in random order.
    pub fn learn(&mut self, mut samples: Vec<&Sample>, random: &mut Random) -> Result<Loss> {
        for index in 1..samples.len() {
            samples.swap(index, random.below(index + 1));
        }
        let (mut loss, progress) = (Loss::default(), progress_bar(samples.len() as u64));
        for batch in samples.chunks((samples.len() / MIN_BATCHES).clamp(1, BATCH)) {
            // Each part has the cache to itself for a whole batch.
            let batch: Vec<Sample> = batch.iter().copied().cloned().collect();
            for sample in &batch {
                let error = gradient::error(sample, &self.parameters, &mut self.gradient);
                (loss.squared_errors, loss.samples) = (loss.squared_errors + f64::from(error), loss.samples + 1);
            }
            for sample in &batch {
                if let Some(surprise) = self.policy.surprise(sample)? {
                    (loss.surprises, loss.moves) = (loss.surprises + f64::from(surprise), loss.moves + 1);
                }
            }
            self.step();
            progress.inc(batch.len() as u64);
        }
        progress.finish_and_clear();
        Ok(loss)
    }

    fn step(&mut self) {
        self.batches += 1;
        let rate = self.rate * (self.batches as f32 / WARM_UP_BATCHES).min(1.0);
        self.parameters.learn(&mut self.gradient, rate);
        self.policy.learn(rate * POLICY_RATE);
        if self.batches.is_multiple_of(BATCHES_BETWEEN_SNAPSHOTS) {
            self.parameters.weights.policy.copy_from_slice(&*self.policy.policy);
            self.average.add(&self.parameters.weights);
        }
    }

    /// The mean of the latest weights, which has less noise than any of them.
    pub fn averaged(&self) -> Weights {
        self.average.weights()
    }
}
