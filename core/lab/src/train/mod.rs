//! Fitting a network to samples.

mod adam;
mod gradient;
mod lessons;
mod parameters;
mod targets;

use std::path::PathBuf;

use adam::Step;
use anyhow::{Context, Result, ensure};
use lessons::{Lesson, RUN};
use parameters::{Gradient, Parameters};
use xiangqi_engine::eval::network::Weights;
use xiangqi_rules::{Kind, Random, Side, Variant};

use crate::{progress_bar, sample::Sample};

const BATCH: usize = 8192;
/// The share of the training in which the rate rises, while the optimiser learns the size of the gradients.
const WARMING: f32 = 0.03;
/// The more samples there are, the less weights need holding back: with this many, the optimiser's decay is as given.
const DECAY_SAMPLES: f32 = 45e6;
const MOST_DECAY: f32 = 20.0;

/// How to train.
#[derive(Clone, Copy)]
pub struct Training {
    /// The game of the samples.
    pub variant: Variant,
    /// Passes over the samples.
    pub epochs: usize,
    /// The highest learning rate, from which it falls evenly to zero.
    pub rate: f32,
    /// How strongly the wide layers' weights are pulled to zero.
    pub decay: f32,
    /// How far the targets look ahead: 0 is the position's own score, and 1 the game's result.
    pub lookahead: f32,
    /// Whether to train the whole network, or only the worth of each piece on each point.
    pub with_network: bool,
}

/// The mean squared error of the predicted results after an epoch.
#[derive(Clone, Copy)]
pub struct Losses {
    /// On the samples as they were learnt.
    pub training: f32,
    /// On those held out.
    pub held_out: f32,
}

impl std::fmt::Display for Losses {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "loss {:.6}, held out {:.6}", self.training, self.held_out)
    }
}

impl Training {
    /// Trains on from `start` with the samples of some files, telling `report` the losses after each epoch.
    pub fn run(&self, mut start: Weights, data: &[PathBuf], mut report: impl FnMut(Losses)) -> Result<Weights> {
        let (mut runs, held_out) = lessons::runs(data)?;
        let (samples, held_out) = (runs.iter().map(|run| run.len).sum(), lessons::read(&held_out, self.lookahead)?);
        ensure!(samples > 0, "training needs more than {RUN} samples");
        let mut random = Random::new(samples as u64);
        if !self.with_network {
            start = Weights { placement: start.placement, ..Weights::zeroed() };
        } else if start.first == Weights::zeroed().first {
            parameters::awaken(&mut start, &mut random);
        }
        let (mut parameters, mut gradient) = (Parameters::new(start), Gradient::new());
        // A small file still needs enough steps to learn from.
        let batch = BATCH.min(usize::div_ceil(samples, 32));
        let decay = self.decay * (DECAY_SAMPLES / samples as f32).min(MOST_DECAY);
        let total = self.epochs * samples;
        let progress = progress_bar(total as u64);
        for _ in 0..self.epochs {
            let mut sum = 0.0;
            for lessons in lessons::shuffled(&mut runs, self.lookahead, Random::new(random.bits())) {
                for lessons in lessons?.chunks(batch) {
                    sum += self.errors(lessons, &parameters, Some(&mut gradient), &mut random)?;
                    let done = (progress.position() as f32 + lessons.len() as f32 / 2.0) / total as f32;
                    let rate = self.rate * (done / WARMING).min(1.0 - done);
                    parameters.learn(&mut gradient, Step { rate, decay });
                    progress.inc(lessons.len() as u64);
                }
            }
            let unseen = self.errors(&held_out, &parameters, None, &mut Random::new(0))? / held_out.len() as f64;
            progress.suspend(|| report(Losses { training: (sum / samples as f64) as f32, held_out: unseen as f32 }));
        }
        progress.finish_and_clear();
        Ok(parameters.weights)
    }

    /// The sum of the squared errors of some lessons, half of them mirrored.
    fn errors(
        &self,
        lessons: &[Lesson],
        parameters: &Parameters,
        mut gradient: Option<&mut Gradient>,
        random: &mut Random,
    ) -> Result<f64> {
        let mut sum = 0.0;
        for (packed, target) in lessons {
            let sample = Sample::unpack(packed, random.below(2) == 0).filter(|sample| self.suits(sample));
            let sample = sample.with_context(|| format!("a sample is not from {}", self.variant))?;
            sum += f64::from(gradient::error(self.variant, &sample, *target, parameters, gradient.as_deref_mut()));
        }
        Ok(sum)
    }

    fn suits(&self, Sample { board, .. }: &Sample) -> bool {
        let stands_well = |side, kind| board.pieces(side, kind).all(|square| self.variant.allows(side, kind, square));
        let guards = [Kind::General, Kind::Advisor, Kind::Elephant];
        Side::ALL.into_iter().all(|side| guards.into_iter().all(|kind| stands_well(side, kind)))
    }
}
