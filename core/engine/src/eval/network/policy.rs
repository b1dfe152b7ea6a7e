//! The policy: a small network that guesses which quiet move a search would choose.
//!
//! Its units are the positive part of the sum of a row for every piece. A move's logit is their product with three
//! more rows: for the point that the piece leaves, for the point that it enters, and for the move's motive.

use std::ops::Range;

use xiangqi_rules::{Kind, Position, Side, Square};

use super::{
    PLACINGS,
    short::{SHORT_WIDTH, ShortRow, sum_of},
};
use crate::{attacks::Control, search::MOTIVES};

/// The weights of one row.
pub const POLICY_WIDTH: usize = SHORT_WIDTH;
/// The product that stands for twice the odds.
pub const POLICY_BIT: i32 = 2048;

const KINDS: usize = Kind::ALL.len();
/// Whether the mover controls a piece's point, and whether the other side does.
const STATES: usize = 4;
const LEAVING: usize = PLACINGS * STATES;
const ENTERING: usize = LEAVING + KINDS * Square::COUNT;
const MOTIVE: usize = ENTERING + KINDS * Square::COUNT;
/// The number of rows.
pub const POLICY_ROWS: usize = MOTIVE + MOTIVES * KINDS;

/// All the rows. If they are zero, every move is as likely as any other.
pub type Policy = [ShortRow; POLICY_ROWS];

/// Runs of rows that have much in common. Every row is in one run.
pub fn policy_families() -> impl Iterator<Item = Range<usize>> {
    let runs = |rows: Range<usize>, len: usize| rows.step_by(len).map(move |first| first..first + len);
    runs(0..LEAVING, STATES).chain(runs(LEAVING..MOTIVE, Square::COUNT)).chain(runs(MOTIVE..POLICY_ROWS, KINDS))
}

/// The row of each piece, as the side to move sees it.
#[inline(always)]
pub(crate) fn piece_rows(position: &Position, control: &Control) -> impl Iterator<Item = usize> {
    let turn = position.turn();
    position.board().iter().map(move |(square, piece)| {
        let placing = (piece.index() ^ turn.index()) * Square::COUNT + seen(square, turn);
        placing * STATES + 2 * control.ours.bit(square) + control.theirs.bit(square)
    })
}

#[inline(always)]
pub(crate) fn leaving_row(turn: Side, kind: Kind, from: Square) -> usize {
    LEAVING + kind.index() * Square::COUNT + seen(from, turn)
}

/// The rows of the point entered and of the motive.
#[inline(always)]
pub(crate) fn entering_rows(turn: Side, kind: Kind, to: Square, motive: usize) -> [usize; 2] {
    [ENTERING + kind.index() * Square::COUNT + seen(to, turn), MOTIVE + motive * KINDS + kind.index()]
}

/// The board is turned round for the second side, which takes one subtraction.
#[inline(always)]
fn seen(square: Square, turn: Side) -> usize {
    if turn == Side::Red { square.index() } else { Square::COUNT - 1 - square.index() }
}

/// The policy's units in one position.
pub struct PolicyUnits(pub [i16; POLICY_WIDTH]);

impl PolicyUnits {
    /// From the rows of the pieces.
    #[inline(always)]
    pub fn new(policy: &Policy, pieces: impl Iterator<Item = usize>) -> Self {
        let mut units = sum_of(policy, pieces);
        (0..POLICY_WIDTH).for_each(|unit| units[unit] = units[unit].max(0));
        Self(units)
    }

    /// What some rows add to a move's logit, in parts of [`POLICY_BIT`].
    #[inline(always)]
    pub fn logit<const N: usize>(&self, policy: &Policy, rows: [usize; N]) -> i32 {
        let weights = sum_of(policy, rows);
        #[cfg(target_feature = "simd128")]
        if cfg!(target_family = "wasm") {
            return super::simd128::dot(weights, self.0);
        }
        // Left to itself, the compiler widens the units once and then narrows them again for every move.
        let (units, mut sum) = (std::hint::black_box(&self.0), 0);
        (0..POLICY_WIDTH).for_each(|unit| sum += i32::from(weights[unit]) * i32::from(units[unit]));
        sum
    }
}

/// Turns the logits of all the moves into how surprising each would be: the halvings of its chance, in 256ths.
#[inline(always)]
pub(crate) fn logits_to_surprises(logits: &mut [i32]) {
    // A float's bits are nearly its logarithm, and are the same on every machine.
    const ONE: i32 = 1f32.to_bits() as i32;
    const WHOLE: f32 = 65536.0;
    let best = logits.iter().fold(i32::MIN, |best, &logit| best.max(logit));
    let mut total = 0;
    for logit in &mut *logits {
        *logit = ((best - *logit) / (POLICY_BIT / 256)).min(16 * 256);
        total += (f32::from_bits((ONE - (*logit << 15)) as u32) * WHOLE) as i32;
    }
    let of_best = ((total as f32 / WHOLE).to_bits() as i32 - ONE) >> 15;
    logits.iter_mut().for_each(|logit| *logit += of_best);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surprise_counts_the_halvings_of_a_chance() {
        let mut logits = [7, 6, 5, 5, -900].map(|bits| bits * POLICY_BIT);
        logits_to_surprises(&mut logits);
        assert_eq!(logits, [1, 2, 3, 3, 17].map(|bits| bits * 256));
    }
}
