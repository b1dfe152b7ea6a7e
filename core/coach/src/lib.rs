//! What turns an engine into a teacher: mate proofs, playing levels, explanations and game review.

pub mod explain;
pub mod mate;
mod material;
