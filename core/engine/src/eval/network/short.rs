//! The short rows that activity and the policy add up afresh in each position.

use bytemuck::{Pod, Zeroable};

/// As many weights as fill a cache line.
pub(super) const SHORT_WIDTH: usize = 64;

/// The weights of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ShortRow(pub [i8; SHORT_WIDTH]);

/// The sum of the rows with these numbers.
#[inline(always)]
pub(super) fn sum_of(rows: &[ShortRow], numbers: impl IntoIterator<Item = usize>) -> [i16; SHORT_WIDTH] {
    let mut sums = [0i16; SHORT_WIDTH];
    for number in numbers {
        let row = &rows[number].0;
        for unit in 0..SHORT_WIDTH {
            sums[unit] += i16::from(row[unit]);
        }
    }
    sums
}
