//! Static evaluation: a [`network`] for each game, tempered by the textbook draws.

mod endgame;
pub mod network;

use std::sync::{Arc, LazyLock, OnceLock};

use network::{Accumulators, Network, Policy};
use xiangqi_rules::{Position, Variant};

use crate::score::MAX_EVALUATION;

/// What evaluates positions for a search.
pub enum Model {
    /// A network, which the search keeps up to date move by move.
    Network(Box<Network>),
    /// Any other evaluation, in centipawns for the side to move. The lab plays older model files with it.
    Other(Box<dyn Fn(&Position) -> i32 + Send + Sync>),
}

impl Model {
    /// The network that ships with the engine. It is read when first asked for, and shared by every thread.
    pub fn built_in(variant: Variant) -> Arc<Self> {
        static MODELS: [OnceLock<Arc<Model>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match variant {
            Variant::Xiangqi => include_bytes!("../../models/xiangqi.safetensors"),
            Variant::Janggi => include_bytes!("../../models/janggi.safetensors"),
            Variant::Bead => include_bytes!("../../models/bead.safetensors"),
        };
        let load = || Arc::new(Network::from_bytes(bytes).expect("the embedded networks are valid").into());
        MODELS[variant as usize].get_or_init(load).clone()
    }

    /// The evaluation of a position for the side to move, in centipawns, with no search.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(0);
        self.begin(&mut accumulators, position);
        self.evaluate_with(&mut accumulators, position)
    }

    /// Its guess at the best quiet move. Only a network has one.
    pub(crate) fn policy(&self) -> &Policy {
        static INDIFFERENT: LazyLock<Box<Policy>> = LazyLock::new(bytemuck::zeroed_box);
        if let Self::Network(network) = self { &network.weights().policy } else { &INDIFFERENT }
    }

    /// Makes `position` the root of the line that `accumulators` follow.
    pub(crate) fn begin(&self, accumulators: &mut Accumulators, position: &Position) {
        accumulators.begin(position, if let Self::Network(network) = self { Some(network) } else { None });
    }

    /// Like [`evaluate`](Self::evaluate), where `accumulators` have followed the moves to `position`.
    #[inline(always)]
    pub(crate) fn evaluate_with(&self, accumulators: &mut Accumulators, position: &Position) -> i32 {
        let value = match self {
            Self::Network(network) => (accumulators.logit(network, position) * network::LOGIT_CP) as i32,
            Self::Other(evaluate) => evaluate(position),
        };
        endgame::scaled(position, value).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

impl From<Network> for Model {
    fn from(network: Network) -> Self {
        Self::Network(Box::new(network))
    }
}
