//! What turns an engine into a teacher: mate proofs, playing levels, explanations and game review.

pub mod explain;
mod levels;
pub mod mate;
mod material;
pub mod review;

pub use levels::{Level, search_at_level};
