//! Fitting a model to samples: the terms and the network together, by Adam.

mod gradient;
mod weights;

use anyhow::{Context, Result, ensure};
use gradient::Example;
use weights::{Adam, Weights};
use xiangqi_engine::eval::Model;
use xiangqi_rules::{Random, Variant};

use crate::{progress_bar, sample};

const BATCH: usize = 4096;
/// One run of samples in this many is held out. Runs are long so that few games lie on both sides.
const HELD_OUT_EVERY: usize = 50;
const RUN: usize = 2048;

/// How to train.
pub struct Training {
    /// The game of the samples.
    pub variant: Variant,
    /// Passes over the samples.
    pub epochs: usize,
    /// The first learning rate, which falls along a cosine.
    pub rate: f32,
    /// How strongly the network's weights are pulled to zero.
    pub decay: f32,
    /// The share of the target that is the game's result; the rest is the search's score.
    pub result_share: f32,
    /// Whether to train a network, or the terms alone.
    pub with_network: bool,
}

impl Training {
    /// Trains on from `start`, telling `report` the training and held-out loss after each epoch.
    pub fn run(
        &self,
        start: &Model,
        samples: &[[u8; sample::BYTES]],
        mut report: impl FnMut(f32, f32),
    ) -> Result<Model> {
        let (mut held_out, mut training) = (Vec::new(), Vec::new());
        for (number, run) in samples.chunks(RUN).enumerate() {
            if number % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut training }.extend_from_slice(run);
        }
        ensure!(!training.is_empty(), "training needs more than {RUN} samples");

        let mut random = Random::new(1);
        let mut weights = Weights::from_model(start, self.with_network, &mut random);
        let (mut gradient, mut adam, mut example) = (weights.zeroed(), Adam::new(&weights), Example::default());
        let total = self.epochs * training.len();
        let progress = progress_bar(total as u64);
        for _ in 0..self.epochs {
            for index in 1..training.len() {
                training.swap(index, random.below(index + 1));
            }
            let mut losses = [0.0f64; 2];
            for batch in training.chunks(BATCH) {
                for bytes in batch {
                    self.load(&mut example, bytes, random.below(2) == 0)?;
                    losses[0] += f64::from(example.loss(&weights, Some(&mut gradient)));
                }
                let done = progress.position() as f32 / total as f32;
                let rate = self.rate * (0.01 + 0.495 * (1.0 + (done * std::f32::consts::PI).cos()));
                adam.step(&mut weights, &mut gradient, rate, self.decay);
                progress.inc(batch.len() as u64);
            }
            for bytes in &held_out {
                self.load(&mut example, bytes, false)?;
                losses[1] += f64::from(example.loss(&weights, None));
            }
            progress
                .suspend(|| report(losses[0] as f32 / training.len() as f32, losses[1] as f32 / held_out.len() as f32));
        }
        progress.finish_and_clear();
        Ok(weights.to_model())
    }

    fn load(&self, example: &mut Example, bytes: &[u8; sample::BYTES], mirrored: bool) -> Result<()> {
        let sample = sample::Sample::unpack(bytes, mirrored).context("the data holds something that is no sample")?;
        example
            .load(&sample, self.variant, self.result_share)
            .with_context(|| format!("a sample is not from {}", self.variant))
    }
}
