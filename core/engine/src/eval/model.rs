//! A game's evaluation weights, and their file format.

use std::sync::{Arc, OnceLock};

use xiangqi_rules::Variant;

use super::{
    network::{BUCKETS, HIDDEN, INPUTS, MAX_OUTPUT_WEIGHT, Network, Row},
    prior, terms,
};

/// A model file is this mark and then little-endian 16-bit weights: terms, inputs, bias, outputs.
const MARK: &[u8] = b"XQMODEL1";
const TERM_WEIGHTS: usize = 2 * terms::COUNT;
const NETWORK_WEIGHTS: usize = (INPUTS + 1 + 2 * BUCKETS) * HIDDEN;

/// Everything that the evaluation of one game has learnt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    /// The opening and ending weight of each term, in centipawns.
    pub terms: [[i16; 2]; terms::COUNT],
    /// The network, if one has been trained.
    pub network: Option<Network>,
}

/// Bytes that are not a model for this engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a model file with {} terms and {HIDDEN} hidden units", terms::COUNT)]
pub struct ModelError;

impl Model {
    /// The untrained model.
    pub fn prior(variant: Variant) -> Self {
        Self { terms: prior::weights(variant), network: None }
    }

    /// The model that ships with the engine, shared by every thread.
    pub fn built_in(variant: Variant) -> Arc<Self> {
        static MODELS: [OnceLock<Arc<Model>>; 3] = [const { OnceLock::new() }; 3];
        let embedded = |bytes: &[u8]| Self::from_bytes(bytes).expect("the embedded models are valid");
        let load = || match variant {
            Variant::Xiangqi => embedded(include_bytes!("../../models/xiangqi.bin")),
            Variant::Janggi => embedded(include_bytes!("../../models/janggi.bin")),
            Variant::Bead => Self::prior(variant),
        };
        MODELS[variant as usize].get_or_init(|| Arc::new(load())).clone()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let body = bytes.strip_prefix(MARK).ok_or(ModelError)?;
        if ![2 * TERM_WEIGHTS, 2 * (TERM_WEIGHTS + NETWORK_WEIGHTS)].contains(&body.len()) {
            return Err(ModelError);
        }
        let weights: Vec<i16> = body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (terms, rows) = weights.split_at(TERM_WEIGHTS);
        let terms = terms.as_chunks().0.try_into().map_err(|_| ModelError)?;
        let mut rows: Vec<Row> = rows.as_chunks().0.iter().copied().map(Row).collect();
        if rows.is_empty() {
            return Ok(Self { terms, network: None });
        }
        let last_rows = rows.split_off(INPUTS);
        let outputs: [[Row; 2]; BUCKETS] = last_rows[1..].as_chunks().0.try_into().map_err(|_| ModelError)?;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !outputs.iter().flatten().flat_map(|row| row.0).all(|weight| allowed.contains(&weight)) {
            return Err(ModelError);
        }
        Ok(Self { terms, network: Some(Network { inputs: rows, bias: last_rows[0], outputs }) })
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows =
            self.network.iter().flat_map(|net| net.inputs.iter().chain([&net.bias]).chain(net.outputs.as_flattened()));
        let weights = self.terms.as_flattened().iter().chain(rows.flat_map(|row| &row.0));
        MARK.iter().copied().chain(weights.flat_map(|weight| weight.to_le_bytes())).collect()
    }
}
