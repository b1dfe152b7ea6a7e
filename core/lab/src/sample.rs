//! Training samples. A data file is nothing but samples of 32 bytes, in the order played, so files can be joined or
//! cut short.

use std::{
    fs::File,
    io::{BufReader, ErrorKind, Read},
    path::PathBuf,
    sync::LazyLock,
};

use anyhow::{Context, Result};
use xiangqi_engine::eval::network::RULE_INPUTS;
use xiangqi_rules::{Bitboard, Board, Kind, Move, Piece, Side, Square};

/// The size of a sample in a file.
pub const BYTES: usize = 32;

/// 12 bytes of occupied points, a nibble for each piece, the score, and two bytes for the rest of the [`Label`]. The
/// best move has the bits that are left over: the high six of byte 11, and the high four of byte 30.
pub type Packed = [u8; BYTES];

/// The points that any piece could move to from each point, in any game. They are fewer than 64.
static IN_RANGE: LazyLock<Vec<Bitboard>> = LazyLock::new(|| {
    let is_in_range = |from: Square, to: Square| {
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        files.min(ranks) == 0 || files.max(ranks) <= 3
    };
    let range = |from| {
        Square::all().filter(|&to| is_in_range(from, to)).fold(Bitboard::EMPTY, |all, to| all | Bitboard::of(to))
    };
    Square::all().map(range).collect()
});

/// A position with what its search and its game made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The pieces.
    pub board: Board,
    /// The move that the search chose, unless it was a pass or the file is too old to say.
    pub best: Option<Move>,
    /// The rest.
    pub label: Label,
}

/// All of a sample but its pieces and its move. Score and result are for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The side to move.
    pub turn: Side,
    /// The network's input for the rule set: 0 for a game's default.
    pub rules: u8,
    /// In centipawns.
    pub score: i16,
    /// 0 for a loss, 1 for a draw, 2 for a win.
    pub half_points: u8,
    /// Whether its game has no later sample.
    pub is_last: bool,
    /// The plies until the game's next sample or its end. A file holds up to 63.
    pub gap: u8,
}

impl Label {
    /// The label of a packed sample, if it is one.
    pub fn unpack(&[.., low, high, result, rest]: &Packed) -> Option<Self> {
        (result & 3 <= 2).then_some(Self {
            turn: Side::ALL[usize::from(rest & 1)],
            rules: (result >> 2) % RULE_INPUTS as u8,
            score: i16::from_le_bytes([low, high]),
            half_points: result & 3,
            is_last: rest & 2 != 0,
            gap: rest >> 2,
        })
    }
}

impl Sample {
    /// The sample as a file holds it.
    pub fn pack(&self) -> Packed {
        let (mut bytes, label) = ([0; BYTES], self.label);
        for (number, (square, piece)) in self.board.iter().enumerate() {
            bytes[square.index() / 8] |= 1 << (square.index() % 8);
            bytes[12 + number / 2] |= (piece.index() as u8) << (4 * (number % 2));
        }
        let [low, high] = label.score.to_le_bytes();
        let rest = label.turn as u8 | u8::from(label.is_last) << 1 | label.gap.min(63) << 2;
        bytes[28..].copy_from_slice(&[low, high, label.half_points | label.rules << 2, rest]);
        if let Some(mv) = self.best {
            let before = |points: Bitboard, point| points.take_while(|&other| other != point).count() as u8;
            bytes[11] |= (before(IN_RANGE[mv.from().index()], mv.to()) + 1) << 2;
            bytes[30] |= before(self.board.side(label.turn), mv.from()) << 4;
        }
        bytes
    }

    /// Reads what [`pack`](Self::pack) wrote, with left and right exchanged if `mirrored`.
    pub fn unpack(bytes: &Packed, mirrored: bool) -> Option<Self> {
        let occupied = Bitboard::from_bits(u128::from_le_bytes(*bytes.first_chunk()?));
        let pieces = bytes[12..28].iter().flat_map(|byte| [byte & 15, byte >> 4]).map(usize::from);
        let seen = |square: Square| if mirrored { square.mirrored() } else { square };
        let (label, mut board, mut movers) = (Label::unpack(bytes)?, Board::EMPTY, Bitboard::EMPTY);
        for (square, index) in occupied.zip(pieces) {
            let piece = Piece::new(Side::ALL[index % 2], *Kind::ALL.get(index / 2)?);
            board.replace(seen(square), Some(piece));
            movers |= if piece.side() == label.turn { Bitboard::of(square) } else { Bitboard::EMPTY };
        }
        let best = match (bytes[11] >> 2).checked_sub(1) {
            None => None,
            Some(target) => {
                let from = movers.nth((bytes[30] >> 4).into())?;
                Some(Move::new(from, IN_RANGE[from.index()].into_iter().nth(target.into())?).map(seen))
            }
        };
        Some(Self { board, best, label })
    }
}

/// Shows `visit` each sample of some files. A sample cut short at the end of a file is left out.
pub fn read(paths: &[PathBuf], mut visit: impl FnMut(Sample)) -> Result<()> {
    for path in paths {
        let mut read = || -> Result<()> {
            let (mut file, mut bytes) = (BufReader::new(File::open(path)?), [0; BYTES]);
            loop {
                match file.read_exact(&mut bytes) {
                    Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
                    outcome => outcome?,
                }
                visit(Sample::unpack(&bytes, false).context("it holds something that is no sample")?);
            }
        };
        read().with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Random, Variant};

    use super::*;
    use crate::starts;

    #[test]
    fn every_move_of_every_game_reads_back_and_mirrors() {
        let random = &mut Random::new(1);
        for variant in Variant::ALL.repeat(100) {
            let position = *starts::choose(variant, &[], random).position();
            let label = Label { turn: position.turn(), rules: 3, score: -9, half_points: 2, is_last: true, gap: 63 };
            for &mv in position.legal_moves().iter() {
                let sample = Sample { board: *position.board(), best: Some(mv).filter(|mv| !mv.is_pass()), label };
                assert_eq!(Sample::unpack(&sample.pack(), false), Some(sample));
                let mirrored = Sample::unpack(&sample.pack(), true).unwrap();
                assert_eq!(mirrored.best, sample.best.map(|mv| mv.map(Square::mirrored)));
            }
        }
    }
}
