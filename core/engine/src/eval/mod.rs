//! Static evaluation: weighted [`terms`], plus a small [`network`] that learns what they miss.

pub mod activity;
mod endgame;
mod model;
pub mod network;
mod prior;
pub mod terms;

use activity::Activity;
pub use model::{Model, ModelError};
use network::Accumulator;
use xiangqi_rules::{Position, movement::Movement, with_movement};

use crate::score::MAX_EVALUATION;

impl Model {
    /// The evaluation of a position for the side to move, with no search.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let accumulator = Accumulator::new(self, position.board());
        with_movement!(position.variant(), M => self.evaluate_with::<M>(position, &accumulator))
    }

    /// The same, given the position's accumulator.
    #[inline(always)]
    pub(crate) fn evaluate_with<M: Movement>(&self, position: &Position, accumulator: &Accumulator) -> i32 {
        let (board, turn) = (position.board(), position.turn());
        let [mut opening, mut ending] = accumulator.placement.map(|value| value * i32::from(turn.forward()));
        let mut activities = [Activity::NONE; 2];
        Activity::find::<M>(position, &mut activities);
        let mut views = accumulator.views(turn);
        // One pass serves the terms and both views, since the end of each loop is a mispredicted branch.
        for (activity, sign) in activities.iter().zip([1, -1]) {
            for term in activity.terms() {
                opening += sign * i32::from(self.terms[term][0]);
                ending += sign * i32::from(self.terms[term][1]);
                if let Some(network) = &self.network {
                    network.add_activity(&mut views, term, sign > 0);
                }
            }
        }
        let phase = terms::phase(board);
        let mut value = (opening * phase + ending * (terms::FULL_PHASE - phase)) / terms::FULL_PHASE;
        if let Some(network) = &self.network {
            value += network.output(&views, network::bucket(board));
        }
        endgame::scaled(position, value).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
