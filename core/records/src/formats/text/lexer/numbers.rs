//! Move numbers, and the dots that stand for a move.

use xiangqi_rules::notation::{Written, fold};

use super::{CLOSERS, OPENERS, is_move_after_filler, is_space};
use crate::formats::text::numbering::Number;

/// The length of the ellipsis with which `text` begins.
pub(super) fn dots(text: &str) -> Option<usize> {
    let is_dot = |c: char| matches!(fold(c), '.' | '…' | '⋯' | '‥' | '·' | '。');
    let spaced = text.len() - text.trim_start_matches(". ").len();
    let length = text.len() - text[spaced..].trim_start_matches(is_dot).len();
    (text.starts_with(['…', '⋯', '‥']) || text[..length].matches(is_dot).nth(1).is_some()).then_some(length)
}

fn digits(text: &str) -> (u32, usize) {
    let values = text.chars().map_while(|c| Some((fold(c).to_digit(10)?, c.len_utf8()))).take(9);
    values.fold((0, 0), |(value, length), (digit, width)| (value * 10 + digit, length + width))
}

/// The number in `$14` or `<12>`, and the length of the whole.
pub(super) fn bracketed_number(text: &str, closer: &str) -> Option<(u32, usize)> {
    let opener = text.chars().next()?.len_utf8();
    let (value, length) = digits(&text[opener..]);
    (length > 0 && text[opener + length..].starts_with(closer)).then_some((value, opener + length + closer.len()))
}

/// Digits, a circled figure or a Chinese numeral below 100, and the length.
fn numeral(text: &str) -> Option<(u32, usize)> {
    let figure = |c| "一二三四五六七八九十".chars().position(|figure| figure == c).map(|index| index as u32 + 1);
    let figures: Vec<u32> = match text.chars().next()? {
        circled @ '①'..='⑳' => vec![circled as u32 - '①' as u32 + 1],
        '0'..='9' | '０'..='９' => return Some(digits(text)),
        _ => text.chars().map_while(figure).take(3).collect(),
    };
    let value = match figures[..] {
        [units] => units,
        [10, units] => 10 + units,
        [tens, 10] => 10 * tens,
        [tens, 10, units] => 10 * tens + units,
        _ => return None,
    };
    Some((value, figures.len() * '一'.len_utf8()))
}

/// `12. `, as programs write it. No move begins so.
pub(super) fn usual_number(text: &str) -> Option<(Number, usize)> {
    let (value, length) = if text.starts_with(|c: char| c.is_ascii_digit()) { digits(text) } else { return None };
    text[length..].starts_with(". ").then_some((Number { value, is_dotted: false, indent: 0 }, length + 1))
}

/// `12.`, `12...`, `12、` or `12)` is a number anywhere, and `12`, `12 .`, `Move 12:` or `第十二回合` before a move.
/// Footnotes and scores look like `(12)`, `⑫` and `12-`, so those count only where `may_be_dressed`.
pub(super) fn number(text: &str, in_variation: bool, may_be_dressed: bool) -> Option<(Number, usize)> {
    let strip = |text, words: &[&str]| words.iter().find_map(|word| str::strip_prefix(text, word));
    let enclosed = text.strip_prefix(OPENERS);
    let inner = enclosed.or_else(|| strip(text, &["第", "Move", "move", "Nước", "No.", "#", "**"])).unwrap_or(text);
    let inner = inner.trim_start_matches(is_space);
    let (value, length) = numeral(inner)?;
    let (spaced, is_circled) = (&inner[length..], inner.starts_with(|c| matches!(c, '①'..='⑳')));
    let rest = match (enclosed, spaced.trim_start_matches(is_space)) {
        (Some(_), rest) => rest.strip_prefix(CLOSERS).filter(|_| may_be_dressed)?,
        (None, rest) => strip(rest, &["回合", "步", "手", "着", "著"]).unwrap_or(rest),
    };
    let is_dot = |c: char| matches!(fold(c), '.' | '、' | '…') || (!in_variation && fold(c) == ')');
    let after = rest.trim_start_matches(is_dot);
    let signs = &rest[..rest.len() - after.len()];
    let is_dotted = signs.contains('…') || signs.matches(['.', '．']).nth(1).is_some();
    let is_dress = |c: char| may_be_dressed && matches!(fold(c), '-' | '/') && signs.is_empty();
    let is_signed_move = rest.len() < spaced.len() && Written::scan(after).is_some();
    let after = after.strip_prefix(|c| fold(c) == ':' || (is_dress(c) && !is_signed_move)).unwrap_or(after);
    // `0.5-0.5`, `2020.01.02` and `10:30` are no move numbers.
    let is_numeral = after.starts_with(|c: char| c.is_ascii_digit()) && Written::scan(after).is_none();
    let is_plain = digits(text).1 > 0 && spaced.starts_with(|c| is_dot(c) || fold(c) == ':');
    let is_joined = after.len() == spaced.len() && spaced.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let is_parted = if is_circled { may_be_dressed } else { !is_joined };
    let precedes_move = || is_parted && value < 1000 && !text.starts_with("0000") && is_move_after_filler(after);
    let length = text[..text.len() - after.len()].trim_end().len();
    (!is_numeral && (is_plain || precedes_move())).then_some((Number { value, is_dotted, indent: 0 }, length))
}
