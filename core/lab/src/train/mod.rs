//! Fitting a network to samples.

mod adam;
mod gradient;
mod lessons;
mod losses;
mod parameters;
mod policy;
mod targets;

use std::path::PathBuf;

use adam::Step;
use anyhow::{Context, Result, ensure};
use lessons::{Lesson, RUN};
pub use losses::{Loss, Losses, Mean};
use parameters::{Gradient, Parameters};
use policy::Pupil;
use xiangqi_engine::eval::network::Weights;
use xiangqi_rules::{Kind, Random, Side, Variant};

use crate::{progress_bar, sample::Sample};

const BATCH: usize = 8192;
/// The share of the training in which the rate rises, while the optimiser learns the size of the gradients.
const WARMING: f32 = 0.03;
/// The more samples there are, the less weights need holding back: with this many, the optimiser's decay is as given.
const DECAY_SAMPLES: f32 = 45e6;
const MOST_DECAY: f32 = 20.0;
/// The policy is small for its data, so it may learn faster than the evaluation and needs less decay.
const POLICY_RATE: f32 = 5.0;
const POLICY_DECAY: f32 = 0.05;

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
    /// What is trained.
    pub parts: Parts,
}

/// The parts of a network that are trained.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    /// The evaluation and the policy.
    All,
    /// The worth of each piece on each point. The rest is cleared.
    Placement,
    /// The policy. The rest is kept.
    Policy,
}

/// The parts that are being trained.
struct Learners {
    evaluation: Option<(Parameters, Gradient)>,
    policy: Option<Pupil>,
}

impl Training {
    /// Trains on from `start` with the samples of some files, telling `report` the losses after each epoch.
    pub fn run(&self, mut start: Weights, data: &[PathBuf], mut report: impl FnMut(Losses)) -> Result<Weights> {
        let (mut runs, held_out) = lessons::runs(data)?;
        let (samples, held_out) = (runs.iter().map(|run| run.len).sum(), lessons::read(&held_out, self.lookahead)?);
        ensure!(samples > 0, "training needs more than {RUN} samples");
        let mut random = Random::new(samples as u64);
        if self.parts == Parts::Placement {
            start = Weights { placement: start.placement, ..Weights::zeroed() };
        } else if self.parts == Parts::All && start.first == Weights::zeroed().first {
            parameters::awaken(&mut start, &mut random);
        }
        let mut learners = Learners {
            evaluation: (self.parts != Parts::Policy).then(|| (Parameters::new(start.clone()), Gradient::new())),
            policy: (self.parts != Parts::Placement).then(|| Pupil::new(start.policy.clone(), &mut random)),
        };
        // A small file still needs enough steps to learn from.
        let batch = BATCH.min(usize::div_ceil(samples, 32));
        let decay = self.decay * (DECAY_SAMPLES / samples as f32).min(MOST_DECAY);
        let (total, mut has_moves) = (self.epochs * samples, false);
        let progress = progress_bar(total as u64);
        for _ in 0..self.epochs {
            let mut losses = Losses { training: Loss::default(), held_out: Loss::default() };
            for lessons in lessons::shuffled(&mut runs, self.lookahead, Random::new(random.bits())) {
                for lessons in lessons?.chunks(batch) {
                    self.show(lessons, &mut learners, true, &mut losses.training, &mut random)?;
                    let done = (progress.position() as f32 + lessons.len() as f32 / 2.0) / total as f32;
                    let rate = self.rate * (done / WARMING).min(1.0 - done);
                    if let Some((parameters, gradient)) = &mut learners.evaluation {
                        parameters.learn(gradient, Step { rate, decay });
                    }
                    if let Some(pupil) = &mut learners.policy {
                        pupil.learn(Step { rate: rate * POLICY_RATE, decay: decay * POLICY_DECAY });
                    }
                    progress.inc(lessons.len() as u64);
                }
            }
            self.show(&held_out, &mut learners, false, &mut losses.held_out, &mut Random::new(0))?;
            has_moves = losses.training.surprise.get().is_some();
            ensure!(has_moves || self.parts != Parts::Policy, "the samples hold no moves for the policy to learn");
            progress.suspend(|| report(losses));
        }
        progress.finish_and_clear();
        let policy = learners.policy.filter(|_| has_moves).map_or_else(|| start.policy.clone(), |pupil| pupil.policy);
        Ok(Weights { policy, ..learners.evaluation.map_or(start, |(parameters, _)| parameters.weights) })
    }

    /// Adds to `loss` that of some lessons, half of them mirrored.
    fn show(
        &self,
        lessons: &[Lesson],
        learners: &mut Learners,
        learns: bool,
        loss: &mut Loss,
        random: &mut Random,
    ) -> Result<()> {
        let unpack = |(packed, _): &Lesson| Sample::unpack(packed, random.below(2) == 0).filter(|it| self.suits(it));
        let samples: Option<Vec<_>> = lessons.iter().map(unpack).collect();
        let samples = samples.with_context(|| format!("a sample is not from {}", self.variant))?;
        if let Some((parameters, gradient)) = &mut learners.evaluation {
            for (sample, &(_, target)) in samples.iter().zip(lessons) {
                let gradient = learns.then_some(&mut *gradient);
                loss.error.add(gradient::error(self.variant, sample, target, parameters, gradient));
            }
        }
        if let Some(pupil) = &mut learners.policy {
            for sample in &samples {
                pupil.surprise(self.variant, sample, learns)?.inspect(|&surprise| loss.surprise.add(surprise));
            }
        }
        Ok(())
    }

    fn suits(&self, Sample { board, .. }: &Sample) -> bool {
        let stands_well = |side, kind| board.pieces(side, kind).all(|square| self.variant.allows(side, kind, square));
        let guards = [Kind::General, Kind::Advisor, Kind::Elephant];
        Side::ALL.into_iter().all(|side| guards.into_iter().all(|kind| stands_well(side, kind)))
    }
}
