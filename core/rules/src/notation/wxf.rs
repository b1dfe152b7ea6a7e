//! WXF notation and its dialects: `C2=5`, `c2.5`, `R++1`, `+R+1`, `17+1`, `Pa+1`, `+7+1`.

use super::cursor::{Cursor, nonzero_digit};
use super::relative::{Description, Direction, Place, Relative};
use crate::Kind;

/// The piece that a lower-case Latin letter stands for, here and in SAN.
pub(super) fn kind(letter: char) -> Option<Kind> {
    Some(match letter {
        'k' => Kind::General,
        'a' => Kind::Advisor,
        'e' | 'b' => Kind::Elephant,
        'h' | 'n' => Kind::Horse,
        'r' => Kind::Chariot,
        'c' => Kind::Cannon,
        'p' => Kind::Soldier,
        _ => return None,
    })
}

pub(super) fn letter(kind: Kind) -> char {
    match kind {
        Kind::General => 'K',
        Kind::Advisor => 'A',
        Kind::Elephant => 'E',
        Kind::Horse => 'H',
        Kind::Chariot => 'R',
        Kind::Cannon => 'C',
        Kind::Soldier => 'P',
    }
}

fn direction(sign: char) -> Option<Direction> {
    match sign {
        '+' => Some(Direction::Forward),
        '-' => Some(Direction::Back),
        '=' | '.' => Some(Direction::Sideways),
        _ => None,
    }
}

fn place_sign(sign: char) -> Option<Place> {
    direction(sign).map(|direction| match direction {
        Direction::Forward => Place::Front,
        Direction::Back => Place::Rear,
        Direction::Sideways => Place::Middle,
    })
}

fn ordinal(c: char, first: char) -> Option<Place> {
    let index = (c as u32).checked_sub(first as u32).filter(|&index| index < 5)?;
    Some(Place::Nth(index as u8 + 1))
}

pub(super) fn parse(cursor: &mut Cursor) -> Option<Relative> {
    let leading = cursor.take(|c| place_sign(c).or_else(|| ordinal(c, '1')));
    let named = cursor.take_letter(kind);
    let place = leading.or_else(|| cursor.take_letter(|c| place_sign(c).or_else(|| ordinal(c, 'a'))));
    let file = cursor.take(nonzero_digit);
    let (direction, number) = (cursor.take(direction)?, cursor.take(nonzero_digit)?);
    let names_a_piece = match named {
        Some(_) => place.is_some() || file.is_some(),
        // Only stacked soldiers go without a letter, and they never retreat: `12-5` is a score or a date.
        None => leading.is_some() && file.is_some() && direction != Direction::Back,
    };
    names_a_piece.then_some(Relative { kind: named.unwrap_or(Kind::Soldier), file, place, direction, number })
}

pub(super) fn write(mv: Description) -> String {
    let digit = |value: u8| char::from(b'0' + value);
    let piece = match mv.stacking {
        None => [letter(mv.kind), digit(mv.file)],
        Some(stack) if stack.height == 2 && !stack.has_rival_stack => {
            [letter(mv.kind), if stack.on_file == 1 { '+' } else { '-' }]
        }
        Some(stack) => [digit(stack.on_file), digit(mv.file)],
    };
    let sign = match mv.direction {
        Direction::Forward => '+',
        Direction::Back => '-',
        Direction::Sideways => '=',
    };
    [piece[0], piece[1], sign, digit(mv.number)].into_iter().collect()
}
