//! Cuts text into tokens, a line at a time. A comment that spans lines stays one token.

use xiangqi_rules::notation::{Written, fold};

use super::headings::scan_fen;
use super::tag::{Tag, is_tag};
use crate::GameResult;
use crate::record::MOVE_MARKS;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Tag(Tag<'a>),
    Fen,
    /// A move number with its dot.
    Number(u32),
    Move(Written),
    Nag(u8),
    Comment(&'a str),
    UnclosedComment(&'a str),
    /// `<12>` in a `.gib` file.
    Seconds(u32),
    Open,
    Close,
    Result(GameResult),
    /// `START{` in a `.wxf` file.
    WxfStart,
    /// `}END` in a `.wxf` file.
    WxfEnd,
    /// A word that is none of the above.
    Prose,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub start: usize,
    pub end: usize,
}

/// What a scanner found and its length; no kind for what carries no meaning, such as a table's rule.
type Scanned<'a> = (Option<Kind<'a>>, usize);

pub(super) struct Lexer<'a> {
    text: &'a str,
    pub at: usize,
    depth: usize,
    has_seen_tag: bool,
    has_no_more_block_ends: bool,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(fold(c), ',' | '|' | '"' | '\'' | ']' | '、' | '。' | '…' | '\u{2500}'..='\u{257f}')
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, has_seen_tag: false, has_no_more_block_ends: false }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Replaces `tokens` with those up to the end of the line.
    pub fn read_line(&mut self, tokens: &mut Vec<Token<'a>>) {
        tokens.clear();
        while let Some(c) = self.rest().chars().next() {
            if c == ' ' || is_separator(c) {
                self.at += c.len_utf8();
                if c == '\n' {
                    return;
                }
                continue;
            }
            let (kind, length) = self.scan(c, tokens.last().map(|token| token.kind));
            let start = self.at;
            self.at += length;
            tokens.extend(kind.map(|kind| Token { kind, start, end: self.at }));
        }
    }

    fn scan(&mut self, first: char, previous: Option<Kind>) -> Scanned<'a> {
        let rest = self.rest();
        let width = first.len_utf8();
        match fold(first) {
            '[' => match Tag::scan(rest, previous.is_none()) {
                Some(tag) => {
                    (self.depth, self.has_seen_tag) = (0, true);
                    (Some(Kind::Tag(tag)), tag.length)
                }
                None => (None, width),
            },
            '{' => brace_comment(rest, first),
            '}' if starts_with_word(&rest[width..], "END") => (Some(Kind::WxfEnd), width + 3),
            '/' if rest.starts_with("/*") => self.block_comment(),
            ';' if !self.has_seen_tag && starts_with_move(&rest[width..]) => (None, width),
            ';' => line_comment(rest, width),
            '%' if previous.is_none() => line_comment(rest, width),
            '(' => remark(rest, width).unwrap_or_else(|| {
                self.depth += 1;
                (Some(Kind::Open), width)
            }),
            ')' => {
                self.depth = self.depth.saturating_sub(1);
                (Some(Kind::Close), width)
            }
            // A longer run stands for a move that is not known.
            '?' if rest.starts_with("???") => word(rest),
            '!' | '?' => marks(rest),
            '$' => bracketed_number(rest, "")
                .and_then(|(n, end)| Some((Some(Kind::Nag(n.try_into().ok()?)), end)))
                .unwrap_or_else(|| word(rest)),
            '<' if starts_with_word(rest, "<br>") => (None, 4),
            '第' => round_number(rest).unwrap_or_else(|| word(rest)),
            '<' => bracketed_number(rest, ">").map_or_else(|| word(rest), |(n, end)| (Some(Kind::Seconds(n)), end)),
            // Some programs star the moves that have a comment.
            '*' if !self.text[..self.at].ends_with(char::is_whitespace)
                && previous.is_some_and(|kind| matches!(kind, Kind::Move(_))) =>
            {
                (None, width)
            }
            _ => {
                let may_be_fen = matches!(previous, None | Some(Kind::Prose | Kind::Result(_)));
                may_be_fen
                    .then(|| scan_fen(rest).map(|length| (Some(Kind::Fen), length)))
                    .flatten()
                    .or_else(|| Written::scan(rest).map(|(mv, length)| (Some(Kind::Move(mv)), length)))
                    .or_else(|| number(rest, self.depth == 0))
                    .unwrap_or_else(|| word(rest))
            }
        }
    }

    fn block_comment(&mut self) -> Scanned<'a> {
        let rest = self.rest();
        let end = if self.has_no_more_block_ends { None } else { rest[2..].find("*/") };
        self.has_no_more_block_ends = end.is_none();
        end.map_or_else(|| word(rest), |end| (Some(Kind::Comment(&rest[2..2 + end])), end + 4))
    }
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// Whether `text` begins with a move, perhaps after its number.
pub(super) fn starts_with_move(text: &str) -> bool {
    let text = text.trim_start_matches(|c| c != '\n' && is_separator(c));
    let numbered =
        || text[number(text, false).map_or(0, |(_, length)| length)..].trim_start_matches([' ', '\t', '.', '…']);
    Written::scan(text).or_else(|| Written::scan(numbered())).is_some()
}

/// A comment left open would swallow the games after it. It is cut at their first tag, once another `{` or the
/// file's end shows that no `}` was meant for it.
fn brace_comment(text: &str, opener: char) -> Scanned<'_> {
    let inner = &text[opener.len_utf8()..];
    let mut next_game = None;
    for (at, c) in inner.char_indices() {
        match c {
            '}' | '｝' if c == '}' || opener != '{' => {
                return (Some(Kind::Comment(&inner[..at])), opener.len_utf8() + at + c.len_utf8());
            }
            '{' if next_game.is_some() => break,
            '\n' if next_game.is_none() && is_tag(&inner[at + 1..]) => next_game = Some(at),
            _ => {}
        }
    }
    let end = next_game.unwrap_or(inner.len());
    (Some(Kind::UnclosedComment(&inner[..end])), opener.len_utf8() + end)
}

fn line_comment(text: &str, opener: usize) -> Scanned<'_> {
    let end = text.find('\n').unwrap_or(text.len());
    (Some(Kind::Comment(&text[opener..end])), end)
}

/// Words in round brackets, as opposed to a variation.
fn remark(text: &str, opener: usize) -> Option<Scanned<'_>> {
    let inner = &text[opener..];
    let start = inner.trim_start_matches([' ', '\t', '.', '…']);
    if starts_with_move(start) || start.starts_with(['{', '$', '(']) {
        return None;
    }
    let (at, closer) = inner.char_indices().take(400).find(|&(_, c)| matches!(fold(c), ')' | '(' | '{' | '\n'))?;
    (fold(closer) == ')').then(|| (Some(Kind::Comment(&inner[..at])), opener + at + closer.len_utf8()))
}

fn marks(text: &str) -> Scanned<'_> {
    let marks: String = text.chars().map(fold).take(2).take_while(|c| matches!(c, '!' | '?')).collect();
    let nag = MOVE_MARKS.iter().position(|known| *known == marks).map(|index| Kind::Nag(index as u8 + 1));
    (nag, text.chars().take(marks.len()).map(char::len_utf8).sum())
}

fn digits(text: &str) -> (u32, usize) {
    let values = text.chars().map_while(|c| Some((fold(c).to_digit(10)?, c.len_utf8()))).take(9);
    values.fold((0, 0), |(value, length), (digit, width)| (value * 10 + digit, length + width))
}

/// The number in `$14` or `<12>`, and the length of the whole.
fn bracketed_number(text: &str, closer: &str) -> Option<(u32, usize)> {
    let opener = text.chars().next()?.len_utf8();
    let (value, length) = digits(&text[opener..]);
    (length > 0 && text[opener + length..].starts_with(closer)).then_some((value, opener + length + closer.len()))
}

/// `12.`, `12...`, `12、` and, outside a variation, `12)`.
fn number(text: &str, bracket_may_end_it: bool) -> Option<Scanned<'_>> {
    let (value, length) = digits(text);
    let rest = &text[length..];
    let is_dot = |c: char| matches!(fold(c), '.' | '、' | '…') || (bracket_may_end_it && fold(c) == ')');
    let after = rest.trim_start_matches(is_dot);
    let after = after.strip_prefix([':', '：']).unwrap_or(after);
    // `0.5-0.5`, `2020.01.02` and `10:30` are no move numbers.
    let is_numeral = after.starts_with(|c: char| c.is_ascii_digit()) && Written::scan(after).is_none();
    (length > 0 && after.len() < rest.len() && !is_numeral)
        .then(|| (Some(Kind::Number(value)), text.len() - after.len()))
}

/// `第12回合：`.
fn round_number(text: &str) -> Option<Scanned<'_>> {
    let (value, length) = bracketed_number(text, "回合")?;
    let after = text[length..].trim_start_matches([':', '：']);
    starts_with_move(after).then(|| (Some(Kind::Number(value)), text.len() - after.len()))
}

fn word(text: &str) -> Scanned<'_> {
    let ends_word = |c: char| {
        c.is_whitespace() || c.is_control() || matches!(fold(c), '{' | '(' | ')' | '[' | '|' | '\u{2500}'..='\u{257f}')
    };
    let ends_column = |at: usize, c: char| matches!(c, ',' | ';') && Written::scan(&text[at + 1..]).is_some();
    let length = text
        .char_indices()
        .skip(1)
        .find(|&(at, c)| ends_word(c) || ends_column(at, c))
        .map_or(text.len(), |(at, _)| at);
    let word = text[..length].trim_end_matches(|c| is_separator(c) || c == '.');
    if word.eq_ignore_ascii_case("START") && text[length..].trim_start_matches([' ', '\t']).starts_with('{') {
        return (Some(Kind::WxfStart), text.find('{').map_or(length, |at| at + 1));
    }
    let folded: String = word.chars().take(8).map(fold).collect();
    let kind = match folded.as_str() {
        "=" => Some(Kind::Nag(10)),
        "∞" => Some(Kind::Nag(13)),
        "+=" | "+/=" | "⩲" => Some(Kind::Nag(14)),
        "=+" | "=/+" | "⩱" => Some(Kind::Nag(15)),
        "±" | "+/-" => Some(Kind::Nag(16)),
        "∓" | "-/+" => Some(Kind::Nag(17)),
        "+-" => Some(Kind::Nag(18)),
        "-+" => Some(Kind::Nag(19)),
        // An engine's `position` command, and the fences of a Markdown code block.
        "position" | "startpos" | "fen" | "moves" if is_command_word(&text[length..]) => None,
        _ if folded.starts_with("```") => None,
        short => match GameResult::from_text(short) {
            Some(result) => Some(Kind::Result(result)),
            None if word.chars().all(|c| is_separator(c) || "-=_*~+.:#>".contains(fold(c))) => None,
            None if word.len() <= 3
                && word.bytes().all(|byte| byte.is_ascii_digit())
                && starts_with_move(&text[length..]) =>
            {
                Some(Kind::Number(digits(word).0))
            }
            None => Some(Kind::Prose),
        },
    };
    (kind, length)
}

fn is_command_word(after: &str) -> bool {
    let after = after.trim_start_matches(' ');
    ["startpos", "fen ", "moves"].iter().any(|word| after.starts_with(word))
        || scan_fen(after).is_some()
        || starts_with_move(after)
}
