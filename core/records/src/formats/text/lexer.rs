//! Cuts text into tokens, a line at a time. A comment that spans lines stays one token.

mod numbers;
mod words;

use xiangqi_rules::Side;
use xiangqi_rules::notation::{Written, fold, reveals};

use self::numbers::{bracketed_number, dots, number, usual_number};
use self::words::{brace_comment, line_comment, marks, remark, strokes, word};
use super::numbering::Number;
use super::sides::scan_label;
use super::tag::Tag;
use crate::GameResult;

/// A longer line is given in parts, so that a file without line ends takes no more memory than any other.
const MAX_TOKENS: usize = 4096;

/// The brackets in which a move's number or its side may stand.
pub(super) const OPENERS: [char; 4] = ['(', '（', '[', '【'];
pub(super) const CLOSERS: [char; 4] = [')', '）', ']', '】'];

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Tag(Tag<'a>),
    /// A move number with its dot.
    Number(Number),
    /// With the side that its label names.
    Move(Written, Option<Side>),
    /// Dots or a stroke in a move's place.
    Gap,
    /// `--` or `0000`, which may be a pass.
    Dashes,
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

impl Token<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Move(..))
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose)
    }

    /// Whether only a program's file would have it.
    pub fn is_syntax(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::UnclosedComment(_) | Kind::WxfStart | Kind::WxfEnd)
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Number(number) = self.kind { Some(number.value) } else { None }
    }
}

/// What a scanner found and its length; no kind for what carries no meaning, such as a table's rule.
type Scanned<'a> = (Option<Kind<'a>>, usize);

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub state: State,
}

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub at: usize,
    /// The variations that are open.
    pub depth: usize,
    has_seen_tag: bool,
    /// Whether the game is of jieqi, where `吃` after a move belongs to it.
    has_reveals: bool,
    has_no_more_block_ends: bool,
}

#[inline]
fn is_separator(c: char) -> bool {
    match fold(c) {
        '0'..='9' | '一'..='龥' => false,
        ',' | '|' | '"' | '\'' | ']' | '、' | '。' | '\u{2500}'..='\u{257f}' => true,
        '\u{feff}' | '\u{200b}'..='\u{200f}' => true,
        _ => c.is_whitespace() || c.is_control(),
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, state: State::default() }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.state.at..]
    }

    /// Replaces `tokens` with those up to the end of the line.
    pub fn read_line(&mut self, tokens: &mut Vec<Token<'a>>) {
        tokens.clear();
        let (mut label, mut has_labels, mut may_be_dressed) = (None, false, true);
        while let Some(c) = self.rest().chars().next().filter(|_| tokens.len() < MAX_TOKENS) {
            if c == ' ' || is_separator(c) {
                self.state.at += c.len_utf8();
                if c == '\n' {
                    return;
                }
                continue;
            }
            let previous = tokens.last().map(|token| token.kind);
            // A side in brackets after a move is that move's, unless the line has them in front.
            let may_be_label = || has_labels || !matches!(previous, Some(Kind::Move(..))) || c.is_alphabetic();
            let (rest, in_variation) = (self.rest(), self.state.depth > 0);
            let (kind, length) = if let Some((number, length)) = usual_number(rest) {
                (Some(Kind::Number(number)), length)
            } else if let Some((written, length)) = Written::scan(rest) {
                self.state.has_reveals |= written.has_reveal();
                let taken = if self.state.has_reveals { reveals::taken_length(&rest[length..]) } else { 0 };
                (Some(Kind::Move(written, label.take())), length + taken)
            } else if let Some((number, length)) = number(rest, in_variation, may_be_dressed) {
                (Some(Kind::Number(number)), length)
            } else if let Some((side, length)) = may_be_label().then(|| scan_label(rest)).flatten() {
                (label, has_labels) = (Some(side), true);
                (None, length)
            } else {
                self.scan(c, previous)
            };
            // A line's numbers are dressed as its first is.
            if let Some(first) = kind.filter(|_| previous.is_none()) {
                let is_plain = || rest[..length].ends_with('.') || number(rest, false, false).is_some();
                may_be_dressed = matches!(first, Kind::Gap | Kind::Number(_)) && !is_plain();
            }
            let start = self.state.at;
            self.state.at += length;
            match kind {
                Some(Kind::Gap) if previous.is_none() => {
                    label = Written::scan(self.rest().trim_start_matches(is_space)).map(|_| Side::Black).or(label);
                }
                kind => tokens.extend(kind.map(|kind| Token { kind, start, end: self.state.at })),
            }
        }
    }

    fn scan(&mut self, first: char, previous: Option<Kind>) -> Scanned<'a> {
        let rest = self.rest();
        let width = first.len_utf8();
        match fold(first) {
            '[' => match Tag::scan(rest, previous.is_none()) {
                Some(tag) => {
                    (self.state.depth, self.state.has_seen_tag) = (0, true);
                    if tag.name.eq_ignore_ascii_case("Variant") {
                        self.state.has_reveals = rest[..tag.length].to_ascii_lowercase().contains("jieqi");
                    }
                    (Some(Kind::Tag(tag)), tag.length)
                }
                None => (None, width),
            },
            '{' => brace_comment(rest, first),
            '}' if starts_with_word(&rest[width..], "END") => (Some(Kind::WxfEnd), width + 3),
            '/' if rest.starts_with("/*") => self.block_comment(),
            ';' if !self.state.has_seen_tag && starts_with_move(&rest[width..]) => {
                (None, rest.len() - rest.trim_start_matches(is_column_gap).len())
            }
            ';' => line_comment(rest, width),
            '%' if previous.is_none() => line_comment(rest, width),
            '(' if matches!(previous, Some(Kind::Number(_))) && starts_with_word(&rest[width..], "pass)") => {
                (Some(Kind::Move(Written::PASS, None)), width + "pass)".len())
            }
            '(' => remark(rest, width).unwrap_or_else(|| {
                self.state.depth += 1;
                (Some(Kind::Open), width)
            }),
            ')' => {
                self.state.depth = self.state.depth.saturating_sub(1);
                (Some(Kind::Close), width)
            }
            // A longer run stands for a move that is not known.
            '?' if rest.starts_with("???") => word(rest),
            '!' | '?' => marks(rest),
            '$' => bracketed_number(rest, "")
                .and_then(|(n, end)| Some((Some(Kind::Nag(n.try_into().ok()?)), end)))
                .unwrap_or_else(|| word(rest)),
            '<' if starts_with_word(rest, "<br>") => (None, 4),
            '<' => bracketed_number(rest, ">").map_or_else(|| word(rest), |(n, end)| (Some(Kind::Seconds(n)), end)),
            // Some programs star the moves that have a comment.
            '*' if !self.text[..self.state.at].ends_with(char::is_whitespace)
                && previous.is_some_and(|kind| matches!(kind, Kind::Move(..))) =>
            {
                (None, width)
            }
            _ => (dots(rest).map(|length| (Some(Kind::Gap), length)))
                .or_else(|| strokes(rest, previous))
                .unwrap_or_else(|| word(rest)),
        }
    }

    fn block_comment(&mut self) -> Scanned<'a> {
        let rest = self.rest();
        let end = if self.state.has_no_more_block_ends { None } else { rest[2..].find("*/") };
        self.state.has_no_more_block_ends = end.is_none();
        end.map_or_else(|| word(rest), |end| (Some(Kind::Comment(&rest[2..2 + end])), end + 4))
    }
}

fn is_column_gap(c: char) -> bool {
    c != '\n' && (is_separator(c) || fold(c) == ';')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn is_move_after_filler(text: &str) -> bool {
    let is_move = |text: &str| Written::scan(text).is_some() || scan_label(text).is_some();
    let text = text.trim_start_matches(is_column_gap);
    is_move(text) || is_move(text.trim_start_matches(|c| is_column_gap(c) || matches!(fold(c), '.' | '…' | '⋯' | '·')))
}

/// The number with which the next line of moves begins, if one is near; 0 if it has none.
pub(super) fn next_number(text: &str) -> Option<u32> {
    let near = &text[..(0..=text.len().min(4096)).rfind(|&end| text.is_char_boundary(end))?];
    near.lines().skip(1).filter(|line| !line.is_empty()).take(12).find_map(|line| {
        let line = line.trim_start_matches(is_separator);
        let (number, length) = number(line, false, true).unwrap_or_default();
        is_move_after_filler(&line[length..]).then_some(number.value)
    })
}

/// Whether `text` begins with a move, perhaps after its number, dots or a label.
pub(super) fn starts_with_move(text: &str) -> bool {
    let text = text.trim_start_matches(|c| c != '\n' && is_separator(c));
    let after_number = || number(text, true, false).map(|(_, length)| text[length..].trim_start_matches(' '));
    is_move_after_filler(text)
        || after_number().is_some_and(|after| is_move_after_filler(after) || after.starts_with("--"))
}
