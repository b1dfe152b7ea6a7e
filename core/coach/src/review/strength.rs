//! The level whose play is most like a side's.

use super::{Grade, Mark};
use crate::Level;

/// Every level plays its first moves well.
const OPENING_PLIES: usize = 10;
/// Fewer chosen moves than this after those say too little.
const MIN_MOVES: usize = 8;
/// A game that was soon decided shows little, since any level plays a won game well. Until its moves have this weight,
/// the rest counts as a beginner's.
const MIN_WEIGHT: f64 = 6.0;
const BEGINNERS_ERROR: f64 = 7.0;
/// Levels, each with the mean square root of its errors in games of xiangqi against itself. The root keeps one blunder
/// from outweighing a game. The figures are smoothed, and the last is extrapolated.
const TYPICAL_ERRORS: [(f64, f64); 7] =
    [(1.0, 8.0), (4.0, 6.5), (8.0, 4.8), (10.0, 3.9), (14.0, 2.1), (16.0, 1.4), (20.0, 0.5)];

/// The level that errs as much as these moves of one side do, unless they are too few. Each comes with its ply.
pub fn likest_level(moves: impl Iterator<Item = (usize, Mark)>) -> Option<Level> {
    let chosen = Vec::from_iter(moves.filter(|(ply, mark)| *ply > OPENING_PLIES && mark.grade != Grade::Forced));
    let weights: f64 = chosen.iter().map(|(_, mark)| mark.weight).sum();
    let errors: f64 = chosen.iter().map(|(_, mark)| mark.error.sqrt() * mark.weight).sum();
    let unseen = (MIN_WEIGHT - weights).max(0.0);
    let error = (errors + unseen * BEGINNERS_ERROR) / (weights + unseen);
    let slopes = TYPICAL_ERRORS.windows(2).map(|pair| {
        let [(lower, worse), (higher, better)] = [pair[0], pair[1]];
        (higher - lower) * ((worse - error) / (worse - better)).clamp(0.0, 1.0)
    });
    let level = Level::new((TYPICAL_ERRORS[0].0 + slopes.sum::<f64>()).round() as u8);
    level.filter(|_| chosen.len() >= MIN_MOVES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Phase;

    #[test]
    fn sound_moves_earn_the_top_level_only_in_an_open_game() {
        let sound = |weight| Mark { grade: Grade::Best, phase: Phase::Middlegame, loss: 0.0, error: 0.0, weight };
        let level = |weight| likest_level((1..50).step_by(2).map(|ply| (ply, sound(weight)))).unwrap().number();
        assert_eq!([1.0, 0.05].map(level), [20, 6]);
    }
}
