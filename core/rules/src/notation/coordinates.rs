//! Coordinates: `h2e2` or `H2-E2`, with ranks 0-9 or 1-10.

use super::ReadError;
use super::cursor::{Cursor, digit, file_letter};
use crate::{Move, Position, Square};

/// A point whose rank may count from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub file: u8,
    pub rank: u8,
}

impl Point {
    pub fn square(self, first_rank: u8) -> Result<Square, ReadError> {
        self.rank.checked_sub(first_rank).and_then(|rank| Square::new(self.file, rank)).ok_or(ReadError::Unreadable)
    }
}

/// A move written exactly as `h2e2`, which means the same in any position and beside any notation but Fairy's.
#[inline]
pub fn plain_iccs(text: &str) -> Option<Move> {
    let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'0'));
    let &[from_file, from_rank, to_file, to_rank] = text.as_bytes() else { return None };
    let (from, to) = (square(from_file, from_rank)?, square(to_file, to_rank)?);
    (from != to).then(|| Move::new(from, to))
}

pub(super) fn parse_rank(cursor: &mut Cursor) -> Option<u8> {
    let rank = cursor.take(digit)?;
    Some(if rank == 1 && cursor.skip_any(&['0']) { 10 } else { rank })
}

pub(super) fn parse_point(cursor: &mut Cursor) -> Option<Point> {
    Some(Point { file: cursor.take_letter(file_letter)?, rank: parse_rank(cursor)? })
}

pub(super) fn parse(cursor: &mut Cursor) -> Option<(Point, Point)> {
    let from = parse_point(cursor)?;
    cursor.skip_any(&['-', 'x', 'X']);
    let to = parse_point(cursor)?;
    cursor.skip_any(&['+', '#']);
    Some((from, to))
}

/// The move between two points. Janggi programs write a pass as the general's point twice.
pub(super) fn between(position: &Position, from: Square, to: Square) -> Result<Move, ReadError> {
    if from != to {
        Ok(Move::new(from, to))
    } else if position.variant().capabilities().may_pass && general(position) == Some(from) {
        Ok(Move::PASS)
    } else {
        Err(ReadError::NoSuchMove)
    }
}

pub(super) fn fairy_point(square: Square) -> String {
    format!("{}{}", char::from(b'a' + square.file()), square.rank() + 1)
}

pub(super) fn write_fairy(position: &Position, mv: Move) -> String {
    if mv.is_pass() {
        general(position).map_or_else(|| mv.to_string(), |square| fairy_point(square).repeat(2))
    } else {
        fairy_point(mv.from()) + &fairy_point(mv.to())
    }
}

fn general(position: &Position) -> Option<Square> {
    position.board().general(position.turn())
}
