//! Training samples. A data file is nothing but samples of 32 bytes, in the order played, so files can be joined or
//! cut short.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xiangqi_rules::{Bitboard, Kind, Piece, Setup, Side, Square};

/// The size of a sample in a file.
pub const BYTES: usize = 32;

/// A position with the search's score and the game's result, both for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The position, without its counters.
    pub setup: Setup,
    /// In centipawns.
    pub score: i16,
    /// 0 for a loss, 1 for a draw, 2 for a win.
    pub half_points: u8,
    /// Whether its game has no later sample.
    pub is_last: bool,
    /// The plies until the game's next sample or its end. A file holds up to 63.
    pub gap: u8,
}

impl Sample {
    /// 12 bytes of occupied points, a nibble for each piece, the score, the result, and a byte for the rest.
    pub fn pack(&self) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        for (number, (square, piece)) in self.setup.board.iter().enumerate() {
            bytes[square.index() / 8] |= 1 << (square.index() % 8);
            bytes[12 + number / 2] |= (piece.index() as u8) << (4 * (number % 2));
        }
        let [low, high] = self.score.to_le_bytes();
        let rest = self.setup.turn as u8 | u8::from(self.is_last) << 1 | self.gap.min(63) << 2;
        bytes[28..].copy_from_slice(&[low, high, self.half_points, rest]);
        bytes
    }

    /// Reads what [`pack`](Self::pack) wrote, with left and right exchanged if `mirrored`.
    pub fn unpack(bytes: &[u8; BYTES], mirrored: bool) -> Option<Self> {
        let occupied = Bitboard::from_bits(u128::from_le_bytes(*bytes.first_chunk()?));
        let pieces = bytes[12..28].iter().flat_map(|byte| [byte & 15, byte >> 4]).map(usize::from);
        let place = |(square, index): (Square, usize)| {
            let piece = Piece::new(Side::ALL[index % 2], *Kind::ALL.get(index / 2)?);
            Some((if mirrored { square.mirrored() } else { square }, piece))
        };
        let board = occupied.zip(pieces).map(place).collect::<Option<_>>()?;
        let setup = Setup::new(board, Side::ALL[usize::from(bytes[31] & 1)]);
        (bytes[30] <= 2).then_some(Self {
            setup,
            score: i16::from_le_bytes([bytes[28], bytes[29]]),
            half_points: bytes[30],
            is_last: bytes[31] & 2 != 0,
            gap: bytes[31] >> 2,
        })
    }
}

/// The samples of some files, still packed. A sample cut short at the end of a file is left out.
pub fn read(paths: &[PathBuf]) -> Result<Vec<[u8; BYTES]>> {
    let mut samples = Vec::new();
    for path in paths {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        samples.extend_from_slice(bytes.as_chunks().0);
    }
    Ok(samples)
}

/// The centipawns `scale` for which 1 / (1 + exp(-score / scale)) best predicts the results.
pub fn fit_win_chance(samples: &[[u8; BYTES]]) -> u32 {
    let mut by_score = std::collections::BTreeMap::<i16, [f64; 2]>::new();
    for sample in samples.iter().filter_map(|bytes| Sample::unpack(bytes, false)) {
        let [won, lost] = by_score.entry(sample.score).or_default();
        *won += f64::from(sample.half_points) / 2.0;
        *lost += 1.0 - f64::from(sample.half_points) / 2.0;
    }
    let surprise = |scale: u32| -> f64 {
        let cost = |score: f64| (-score / f64::from(scale)).exp().ln_1p();
        by_score.iter().map(|(&score, [won, lost])| won * cost(score.into()) + lost * cost(-f64::from(score))).sum()
    };
    (20..1000).map(|scale| (surprise(scale), scale)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, scale)| scale)
}
