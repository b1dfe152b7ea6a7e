//! What the model is taught to predict: the result, as the searches of the next few plies came to see it.

use crate::sample::Sample;

/// The centipawns of one logit. It anchors the scale of the scores.
const LOGIT_CP: f32 = 300.0;

pub(super) fn sigmoid(cp: f32) -> f32 {
    1.0 / (1.0 + (-cp / LOGIT_CP).exp())
}

/// The expected result of each sample for its side to move, given the samples in the order played.
///
/// It is TD(λ): an average of the scores from there to the game's end, whose weights fall by `lookahead` with each ply.
/// Later scores know more than the position's own, and are far less noisy than the result.
pub(super) fn targets(samples: impl DoubleEndedIterator<Item = Sample>, lookahead: f32) -> Vec<f32> {
    let mut later = None;
    let target = |sample: Sample| {
        let outlook = match later.filter(|_| !sample.is_last) {
            Some((turn, target)) if turn == sample.setup.turn => target,
            Some((_, target)) => 1.0 - target,
            None => f32::from(sample.half_points) / 2.0,
        };
        let share = lookahead.powi(sample.gap.into());
        let target = share * outlook + (1.0 - share) * sigmoid(sample.score.into());
        later = Some((sample.setup.turn, target));
        target
    };
    let mut targets: Vec<f32> = samples.rev().map(target).collect();
    targets.reverse();
    targets
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Position, RuleSet, Setup, Side};

    use super::*;

    #[test]
    fn a_result_fades_backwards_through_its_own_game_only() {
        let board = *Position::start(RuleSet::Wxf).board();
        let level = |turn, half_points, gap, is_last| Sample {
            setup: Setup::new(board, turn),
            score: 0,
            half_points,
            gap,
            is_last,
        };
        let samples = [level(Side::Red, 1, 1, true), level(Side::Red, 0, 1, false), level(Side::Black, 2, 2, true)];
        assert_eq!(targets(samples.into_iter(), 0.5), [0.5, 0.4375, 0.625]);
        assert_eq!(targets(samples.into_iter(), 1.0), [0.5, 0.0, 1.0]);
    }
}
