//! Writes records as PGN, DhtmlXQ and `.gib`.

mod dhtmlxq;
mod gib;
mod movetext;
mod pgn;

use std::borrow::Cow;

use xiangqi_rules::notation::Notation;
use xiangqi_rules::{Game, Rules, Stalemate, Variant};

use crate::escape::escape;
use crate::readings::{NO_CAPTURE_LIMIT, REPETITION_LIMIT, STALEMATE};
use crate::record::{MOVE_MARKS, quote};
use crate::{Annotation, Encoding, Error, Format, GameResult, Limits, Node, Record, Tags};

/// The text of a file that holds this record. Only PGN has a choice of `notation`; its default is ICCS.
pub fn write(record: &Record, format: Format, notation: Option<Notation>) -> Result<String, Error> {
    let game = record.game.as_ref().ok_or_else(|| Error::unwritable("fen", "the record has no valid start"))?;
    let variant = record.rules.variant();
    let (fits_variant, own_notation) = match format {
        Format::Pgn => (true, notation),
        Format::DhtmlXq => (variant == Variant::Xiangqi, None),
        Format::Gib => (variant == Variant::Janggi, Some(Notation::Korean)),
        _ => return Err(Error::unwritable("format", format!("{format} is read, but not written"))),
    };
    if !fits_variant {
        return Err(Error::unwritable("format", format!("{format} cannot hold a game of {variant}; write pgn")));
    }
    let notation = notation.unwrap_or_default();
    if !notation.suits(variant) {
        return Err(Error::unwritable("notation", format!("{notation} cannot write the moves of {variant}")));
    }
    if notation != Notation::Iccs && own_notation != Some(notation) {
        return Err(Error::unwritable(
            "notation",
            format!("{format} has its own way to write moves; {notation} needs pgn"),
        ));
    }
    let tags = tags(record, game)?;
    match format {
        Format::DhtmlXq => dhtmlxq::write(record, game, tags),
        Format::Gib => gib::write(record, game, tags),
        _ => pgn::write(record, game, tags, notation),
    }
}

/// The bytes of what [`write`] gave. Only in comments and tag values can a reference stand for a missing character.
pub fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, Error> {
    if encoding == Encoding::UTF_8 {
        return Ok(text.into());
    }
    let mut free_text_ends_at = None;
    let mut is_in_name = false;
    for c in text.chars() {
        match (free_text_ends_at, c) {
            (Some(end), _) => free_text_ends_at = Some(end).filter(|&end| end != c),
            (None, '{') => free_text_ends_at = Some('}'),
            (None, '[') => is_in_name = true,
            (None, ' ' | ']') if std::mem::take(&mut is_in_name) => free_text_ends_at = Some('\n'),
            _ if c.is_ascii() || encoding.holds(c) => {}
            _ => {
                return Err(Error::unwritable(
                    "encoding",
                    format!("{} has no {c} for the moves or tag names", encoding.name()),
                ));
            }
        }
    }
    Ok(encoding.encode(text))
}

impl Tags {
    /// Gives a tag its value, in its old place if it had one, or removes it.
    fn set(&mut self, name: &str, value: Option<impl Into<String>>) {
        let place = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).unwrap_or(self.0.len());
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        if let Some(value) = value {
            self.0.insert(place, (name.to_owned(), value.into()));
        }
    }

    fn remove(&mut self, name: &str) {
        self.set(name, None::<String>);
    }

    /// Appends a `[Name "value"]` line for each.
    fn write_bracketed(&self, out: &mut String) -> Result<(), Error> {
        Limits::check_tags(self.0.len())?;
        for (name, value) in &self.0 {
            let mut escaped = String::new();
            escape(&mut escaped, value, &['\n', '\t']);
            out.extend(["[", name, " \"", &escaped.replace('\\', "\\\\").replace('"', "\\\""), "\"]\n"]);
        }
        Ok(())
    }
}

/// The record's tags, with those that every format uses to state its rules and how it ended.
fn tags(record: &Record, game: &Game) -> Result<Tags, Error> {
    for (name, _) in &record.tags.0 {
        if !Tags::is_writable_name(name) {
            let detail =
                format!("the tag name {} is not 1 to 64 characters without spaces, quotes or brackets", quote(name));
            return Err(Error::unwritable("tags", detail));
        }
    }
    let mut tags = record.tags.clone();
    let (rules, plain) = (record.rules, Rules::from(record.rules.set));
    let names_a_rule_set = tags.get("Rules").is_some_and(|name| name.trim().parse::<xiangqi_rules::RuleSet>().is_ok());
    if names_a_rule_set || rules.set != rules.variant().default_rule_set() {
        tags.set("Rules", Some(rules.set.name()));
    }
    let changed = |value, usual| (value != usual).then(|| format!("{value}"));
    tags.set(REPETITION_LIMIT, changed(rules.repetition_limit, plain.repetition_limit));
    tags.set(NO_CAPTURE_LIMIT, changed(rules.no_capture_limit, plain.no_capture_limit));
    tags.set(STALEMATE, (rules.stalemate == Stalemate::Draw).then_some("draw"));
    if let Some(outcome) = game.outcome().filter(|outcome| GameResult::of(outcome.verdict.winner) == record.result)
        && tags.get("Termination").is_none_or(str::is_empty)
    {
        tags.set("Termination", Some(outcome.verdict.ending.name()));
    }
    Ok(tags)
}

/// A comment with its move's marks in front, for formats that have no other place for them.
fn comment_with_marks(annotation: &Annotation) -> Cow<'_, str> {
    if annotation.nags.is_empty() {
        return Cow::Borrowed(&annotation.comment);
    }
    let mark = |&nag: &u8| {
        MOVE_MARKS.get(usize::from(nag).wrapping_sub(1)).map_or_else(|| format!("${nag}"), |&mark| mark.into())
    };
    let comment = Some(annotation.comment.clone()).filter(|comment| !comment.is_empty());
    Cow::Owned(annotation.nags.iter().map(mark).chain(comment).collect::<Vec<_>>().join(" "))
}

/// The links that a list of parents leaves out.
struct Tree {
    first_move: Option<usize>,
    first_child: Vec<Option<usize>>,
    next_sibling: Vec<Option<usize>>,
}

impl Tree {
    fn new(nodes: &[Node]) -> Self {
        let mut tree =
            Self { first_move: None, first_child: vec![None; nodes.len()], next_sibling: vec![None; nodes.len()] };
        for (index, node) in nodes.iter().enumerate().rev() {
            let eldest = node.parent.map_or(&mut tree.first_move, |parent| &mut tree.first_child[parent as usize]);
            tree.next_sibling[index] = eldest.replace(index);
        }
        tree
    }
}
