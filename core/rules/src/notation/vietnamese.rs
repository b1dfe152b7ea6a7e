//! Vietnamese notation, short and long: `P2-5`, `Xt/1`, `Pháo 2 bình 5`.

use super::cursor::{Cursor, nonzero_digit};
use super::relative::{Description, Direction, Place, Relative};
use crate::Kind;

// Words are listed without accents, longest first. The dot below, which alone tells tượng from tướng, is kept.
const PIECE_WORDS: [(&str, Kind); 14] = [
    ("tuọng", Kind::Elephant),
    ("tuong", Kind::General),
    ("tịnh", Kind::Elephant),
    ("soai", Kind::General),
    ("phao", Kind::Cannon),
    ("binh", Kind::Soldier),
    ("chot", Kind::Soldier),
    ("tot", Kind::Soldier),
    ("voi", Kind::Elephant),
    ("si", Kind::Advisor),
    ("sy", Kind::Advisor),
    ("ma", Kind::Horse),
    ("xe", Kind::Chariot),
    ("xa", Kind::Chariot),
];
const PLACE_WORDS: [(&str, Place); 3] = [("truoc", Place::Front), ("giua", Place::Middle), ("sau", Place::Rear)];
const DIRECTION_WORDS: [(&str, Direction); 5] = [
    ("thoai", Direction::Back),
    ("tien", Direction::Forward),
    ("binh", Direction::Sideways),
    ("tan", Direction::Forward),
    ("lui", Direction::Back),
];
const DOT_BELOW: char = '\u{323}';

/// One letter in lower case without its accents, whether those are composed or follow it.
fn bare_letter(cursor: &mut Cursor) -> Option<char> {
    let mut letter = cursor.take(|c| {
        Some(match c.to_lowercase().next()? {
            'á' | 'ã' | 'â' | 'ấ' => 'a',
            'ế' | 'ê' => 'e',
            'ì' | 'ĩ' => 'i',
            'ố' | 'ô' | 'ớ' | 'ơ' => 'o',
            'ợ' => 'ọ',
            'ư' | 'ữ' | 'ù' => 'u',
            'ỹ' => 'y',
            other => other,
        })
    })?;
    while let Some(accent) = cursor.take(|c| matches!(c, '\u{300}'..='\u{36f}').then_some(c)) {
        letter = match (letter, accent) {
            ('o', DOT_BELOW) => 'ọ',
            ('i', DOT_BELOW) => 'ị',
            _ => letter,
        };
    }
    Some(letter)
}

fn word<T: Copy>(cursor: &mut Cursor, words: &[(&str, T)]) -> Option<T> {
    // Every word of running text is tried here, so most must fail on their first letter.
    let initial = bare_letter(&mut cursor.clone())?;
    words.iter().filter(|(word, _)| word.starts_with(initial)).find_map(|&(word, meaning)| {
        cursor.attempt(|ahead| word.chars().all(|wanted| bare_letter(ahead) == Some(wanted)).then_some(meaning))
    })
}

/// `Pháo 2 bình 5`, `Xe trước tấn 1`.
pub(super) fn parse_long(cursor: &mut Cursor) -> Option<Relative> {
    let kind = word(cursor, &PIECE_WORDS)?;
    let place = word(cursor, &PLACE_WORDS);
    let file = cursor.take(nonzero_digit);
    let direction = word(cursor, &DIRECTION_WORDS).or_else(|| cursor.take(direction))?;
    let number = cursor.take(nonzero_digit)?;
    (place.is_some() || file.is_some()).then_some(Relative { kind, file, place, direction, number })
}

fn kind(letter: char) -> Option<Kind> {
    Some(match letter {
        's' => Kind::Advisor,
        't' | 'v' => Kind::Elephant,
        'm' => Kind::Horse,
        'x' => Kind::Chariot,
        'p' => Kind::Cannon,
        'b' | 'c' => Kind::Soldier,
        _ => return None,
    })
}

fn place(letter: char) -> Option<Place> {
    match letter {
        't' => Some(Place::Front),
        'g' => Some(Place::Middle),
        's' => Some(Place::Rear),
        _ => None,
    }
}

fn direction(sign: char) -> Option<Direction> {
    match sign {
        '.' => Some(Direction::Forward),
        '/' => Some(Direction::Back),
        '-' => Some(Direction::Sideways),
        _ => None,
    }
}

/// `P2-5`, `Xt/1`; where place and file are both needed, `Bt7.1`, `B7t.1` or, with an ordinal, `B27.1`.
pub(super) fn parse(cursor: &mut Cursor) -> Option<Relative> {
    let kind = if cursor.skip_word("tg") { Kind::General } else { cursor.take_letter(kind)? };
    let (place, file) = match (cursor.take_letter(place), cursor.take(nonzero_digit)) {
        (None, None) => return None,
        (None, Some(first)) => match cursor.take(nonzero_digit) {
            Some(file) => (Some(Place::Nth(first)), Some(file)),
            None => (cursor.take_letter(place), Some(first)),
        },
        given => given,
    };
    Some(Relative { kind, file, place, direction: cursor.take(direction)?, number: cursor.take(nonzero_digit)? })
}

pub(super) fn write(mv: Description) -> String {
    let digit = |value: u8| char::from(b'0' + value);
    let mut text = String::from(match mv.kind {
        Kind::General => "Tg",
        Kind::Advisor => "S",
        Kind::Elephant => "T",
        Kind::Horse => "M",
        Kind::Chariot => "X",
        Kind::Cannon => "P",
        Kind::Soldier => "B",
    });
    let place = mv.stacking.map(|stack| match stack.place() {
        Place::Front => 't',
        Place::Middle => 'g',
        Place::Rear => 's',
        Place::Nth(nth) => digit(nth),
    });
    text.extend(place);
    if mv.stacking.is_none_or(|stack| stack.has_rival_stack || matches!(stack.place(), Place::Nth(_))) {
        text.push(digit(mv.file));
    }
    text.push(match mv.direction {
        Direction::Forward => '.',
        Direction::Back => '/',
        Direction::Sideways => '-',
    });
    text.push(digit(mv.number));
    text
}
