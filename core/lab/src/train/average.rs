//! A moving average of a network's weights. It does for a steady learning rate what a falling one does at its end.

use bytemuck::{cast_slice, cast_slice_mut};
use xiangqi_engine::eval::network::Weights;

/// The snapshots that the average reaches back over, once there are so many.
const MAX_SNAPSHOTS: f32 = 64.0;

pub(super) struct Average {
    means: Vec<f32>,
    snapshots: f32,
}

fn values(weights: &Weights) -> impl Iterator<Item = f32> {
    let Weights { inputs, activity, first, heads, placement, policy } = weights;
    let integers: [&[i8]; 4] =
        [cast_slice(&**inputs), cast_slice(&**activity), cast_slice(&**first), cast_slice(&**policy)];
    let floats: [&[f32]; 2] = [cast_slice(&**heads), placement.as_flattened()];
    integers.into_iter().flatten().map(|&weight| f32::from(weight)).chain(floats.into_iter().flatten().copied())
}

impl Average {
    pub fn new(start: &Weights) -> Self {
        Self { means: values(start).collect(), snapshots: 0.0 }
    }

    pub fn add(&mut self, weights: &Weights) {
        // Early on the weights improve quickly, so the average reaches back over about half of the snapshots.
        self.snapshots += 1.0;
        self.move_towards(weights, (2.0 / (1.0 + self.snapshots)).max(1.0 / MAX_SNAPSHOTS));
    }

    fn move_towards(&mut self, weights: &Weights, share: f32) {
        values(weights).enumerate().for_each(|(index, value)| self.means[index] += share * (value - self.means[index]));
    }

    pub fn weights(&self) -> Weights {
        let (mut weights, mut means) = (Weights::zeroed(), self.means.iter());
        let Weights { inputs, activity, first, heads, placement, policy } = &mut weights;
        let integers: [&mut [i8]; 4] = [
            cast_slice_mut(&mut **inputs),
            cast_slice_mut(&mut **activity),
            cast_slice_mut(&mut **first),
            cast_slice_mut(&mut **policy),
        ];
        integers.into_iter().flatten().zip(&mut means).for_each(|(weight, mean)| *weight = mean.round() as i8);
        let floats: [&mut [f32]; 2] = [cast_slice_mut(&mut **heads), placement.as_flattened_mut()];
        floats.into_iter().flatten().zip(means).for_each(|(weight, mean)| *weight = *mean);
        weights
    }
}

/// The mean of two networks, of which one was trained from the other.
pub fn halfway(from: &Weights, to: &Weights) -> Weights {
    let mut average = Average::new(from);
    average.move_towards(to, 0.5);
    average.weights()
}

#[cfg(test)]
mod tests {
    use xiangqi_engine::eval::Network;
    use xiangqi_rules::Variant;

    use super::*;

    #[test]
    fn every_weight_comes_back_in_its_place_and_later_snapshots_count_for_more() {
        let weights = Network::built_in(Variant::Bead).weights().clone();
        let mut average = Average::new(&Weights::zeroed());
        average.add(&weights);
        assert!(average.weights() == weights);
        average.add(&Weights::zeroed());
        assert!((average.weights().placement[4][40] - weights.placement[4][40] / 3.0).abs() < 1e-5);
    }

    #[test]
    fn halfway_is_the_mean_of_each_weight() {
        let [from, to] = [Variant::Bead, Variant::Janggi].map(|variant| Network::built_in(variant).weights().clone());
        let means = values(&from).zip(values(&to)).map(|(from, to)| (from + to) / 2.0);
        assert!(values(&halfway(&from, &to)).zip(means).all(|(found, mean)| (found - mean).abs() <= 0.5));
    }
}
