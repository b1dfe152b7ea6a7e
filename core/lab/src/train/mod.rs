//! Fitting a model to samples: the terms and the network together, by Adam.

mod gradient;
mod targets;
mod weights;

use anyhow::{Context, Result, ensure};
use gradient::Example;
use multiversion::multiversion;
use weights::{Adam, Weights};
use xiangqi_engine::eval::Model;
use xiangqi_rules::{Random, Variant};

use crate::{
    progress_bar,
    sample::{self, Sample},
};

const BATCH: usize = 4096;
/// One run of samples in this many is held out. Runs are long so that few games lie on both sides.
const HELD_OUT_EVERY: usize = 50;
const RUN: usize = 2048;
const NO_SAMPLE: &str = "the data holds something that is no sample";

/// A packed sample and its target.
type Lesson = ([u8; sample::BYTES], f32);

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
    /// How far the targets look ahead: 0 is the position's own score, and 1 the game's result.
    pub lookahead: f32,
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
        let targets = targets::targets(samples.iter().filter_map(|bytes| Sample::unpack(bytes, false)), self.lookahead);
        ensure!(targets.len() == samples.len(), "{NO_SAMPLE}");
        let (mut held_out, mut training) = (Vec::new(), Vec::new());
        for (number, lesson) in samples.iter().copied().zip(targets).enumerate() {
            if (number / RUN).is_multiple_of(HELD_OUT_EVERY) { &mut held_out } else { &mut training }.push(lesson);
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
                for lesson in batch {
                    load(&mut example, lesson, self.variant, random.below(2) == 0)?;
                    losses[0] += f64::from(example.loss(&weights, Some(&mut gradient)));
                }
                let done = progress.position() as f32 / total as f32;
                let rate = self.rate * (0.01 + 0.495 * (1.0 + (done * std::f32::consts::PI).cos()));
                adam.step(&mut weights, &mut gradient, rate, self.decay);
                progress.inc(batch.len() as u64);
            }
            for lesson in &held_out {
                load(&mut example, lesson, self.variant, false)?;
                losses[1] += f64::from(example.loss(&weights, None));
            }
            progress
                .suspend(|| report(losses[0] as f32 / training.len() as f32, losses[1] as f32 / held_out.len() as f32));
        }
        progress.finish_and_clear();
        Ok(weights.to_model())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn load(example: &mut Example, (bytes, target): &Lesson, variant: Variant, mirrored: bool) -> Result<()> {
    let sample = Sample::unpack(bytes, mirrored).context(NO_SAMPLE)?;
    example.load(sample.setup, variant, *target).with_context(|| format!("a sample is not from {variant}"))
}
