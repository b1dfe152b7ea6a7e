//! Lines that give a position: a bare FEN, a labelled one, a link, or a row of a list with its title and moves.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};
use xiangqi_rules::notation::fold;
use xiangqi_rules::pasted_fen::{self, Found};

use super::headings::known_name;
use super::lexer::{Lexer, Token, starts_with_move};
use super::tag::Tag;
use crate::readings::named_variant;

/// The line as it is to be read, if a FEN stands in it outside any tag or comment.
pub(super) fn as_row(line: &str, is_in_pgn: bool) -> Option<Cow<'_, str>> {
    if line.len() < 19 || !(memchr2(b'/', b'%', line.as_bytes()).is_some() || line.contains('／')) {
        return None;
    }
    // An escape in a comment is the comment's own text.
    let line = if line.contains('{') { line.into() } else { pasted_fen::unescaped(line) };
    let before =
        line[..pasted_fen::find(&line)?.range.start].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_open = |opener: &str, closer: &str| before.rfind(opener) > before.rfind(closer);
    let is_tag = before.starts_with('[') && Tag::scan(&line[line.find('[')?..], true).is_some();
    let is_remark = (is_in_pgn || starts_with_move(before))
        && (is_open("(", ")") || (before.contains(';') && !before.ends_with(';')));
    let is_column = !is_in_pgn && before.ends_with(['|', '\t', ',']) && !line.contains('}');
    let is_comment =
        is_open("{", "}") || is_open("/*", "*/") || before.starts_with('%') || (is_in_pgn && before.starts_with(';'));
    (!is_tag && !is_remark && (is_column || !is_comment)).then_some(line)
}

/// A row up to the end of its first FEN.
pub(super) struct Position<'a> {
    /// All that precedes the FEN, but for its label or link.
    pub before: &'a str,
    pub found: Found,
    /// Whether `FEN:` or the like announces it.
    pub is_labelled: bool,
    /// The link in which it stands, up to the FEN.
    pub link: Option<&'a str>,
    /// What parts the row's columns, if it has any.
    pub separator: Option<char>,
}

fn is_separator(c: char) -> bool {
    matches!(fold(c), '|' | ',' | ';' | '\t' | '│')
}

fn is_padding(c: char) -> bool {
    (c.is_whitespace() && c != '\t') || matches!(c, '"' | '“' | '”' | '`' | '\u{feff}')
}

impl<'a> Position<'a> {
    pub fn find(row: &'a str) -> Option<Self> {
        let found = pasted_fen::find(row)?;
        let (before, after) = (&row[..found.range.start], &row[found.range.end..]);
        let last_word =
            |text: &'a str| text.rsplit(|c: char| c.is_whitespace() || is_separator(c)).next().unwrap_or(text);
        let link = Some(last_word(before)).filter(|word| pasted_fen::is_link(word));
        let unlabelled =
            before.trim_end_matches(|c: char| c.is_whitespace() || is_padding(c) || matches!(fold(c), ':' | '=' | '*'));
        let label = last_word(unlabelled);
        let is_labelled = known_name(label.trim_start_matches(['*', '"'])) == Some("FEN");
        let before = match (link, is_labelled) {
            (Some(link), _) => &before[..before.len() - link.len()],
            (_, true) => &unlabelled[..unlabelled.len() - label.len()],
            _ => before,
        };
        let ends = [
            after.trim_start_matches(is_padding).chars().next(),
            before.trim_end_matches(is_padding).chars().next_back(),
        ];
        let separator = ends.into_iter().flatten().find(|&c| is_separator(c) && !(is_labelled && c == '\t'));
        // An engine's command is no label.
        let (before, is_labelled) = if before.trim() == "position" { ("", false) } else { (before, is_labelled) };
        Some(Self { before, found, is_labelled, link, separator })
    }
}

/// The last word of a link that names a game, unless that is the usual one. A site of several has it in the path.
pub(super) fn game_in_link<'a>(before_fen: &'a str, after_fen: &'a str) -> Option<&'a str> {
    let parts = [before_fen, after_fen.split(char::is_whitespace).next().unwrap_or("")];
    let words = parts.into_iter().flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
    let (name, (variant, _)) = words.rev().find_map(|word| Some((word, named_variant(word)?)))?;
    (variant != Default::default()).then_some(name)
}

/// The filled columns of part of a row. A separator inside quotes parts none.
pub(super) fn columns(text: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = move |c: char| {
        is_quoted ^= c == '"';
        Some(c) == separator && !is_quoted
    };
    let is_edge = |c: char| is_padding(c) || c == '\t';
    text.split(parts).map(move |column| column.trim_matches(is_edge)).filter(|column| !column.is_empty())
}

/// Whether text holds moves, and no words beside them.
pub(super) fn is_movetext(text: &str) -> bool {
    let mut tokens = Vec::new();
    Lexer::new(text).read_line(&mut tokens);
    tokens.iter().any(Token::is_move) && !tokens.iter().any(Token::is_prose)
}

/// The line without spaces around its slashes, if it begins with some rows of a FEN.
pub(super) fn as_fen_piece(line: &str) -> Option<String> {
    if line.len() > 200 || memchr_iter(b'/', line.as_bytes()).nth(2).is_none() {
        return None;
    }
    let piece = line.trim().split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let board = piece.split_whitespace().next()?;
    let is_board = board.chars().all(|c| "/123456789rnbakcphe".contains(c.to_ascii_lowercase()));
    (is_board
        && board.matches('/').count() >= 3
        && board.contains(char::is_alphabetic)
        && board.contains(char::is_numeric))
    .then_some(piece)
}

/// Whether a line names the columns of a list: `id,fen,moves`.
pub(super) fn is_header(line: &str) -> bool {
    line.contains(is_separator)
        && line.split(is_separator).any(|name| known_name(name.trim_matches(is_padding)) == Some("FEN"))
}
