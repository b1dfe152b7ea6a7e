//! A game record and its parts.

use std::collections::BTreeSet;
use std::fmt;

use xiangqi_rules::notation::{self, Notation};
use xiangqi_rules::{Game, Move, Position, Rules, Side};

use crate::Encoding;
use crate::replay::play;

/// Why a whole file cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The file is no record.
    #[error("{0}")]
    Unreadable(String),
    /// The file goes past one of the [`Limits`](crate::Limits).
    #[error("{0}")]
    LimitExceeded(String),
    /// What was given cannot be written as asked.
    #[error("{}", .problem.detail)]
    Unwritable {
        /// The argument at fault.
        field: &'static str,
        /// What is wrong with it.
        problem: Problem,
    },
}

impl Error {
    pub(crate) fn unwritable(field: &'static str, detail: impl Into<String>) -> Self {
        Self::Unwritable { field, problem: Problem::new("invalid_request", detail) }
    }
}

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Portable Game Notation.
    Pgn,
    /// The `.wxf` files of XieXie and PlayOK.
    Wxf,
    /// DhtmlXQ fields, bare or inside a web page.
    DhtmlXq,
    /// XQStudio's binary files.
    Xqf,
    /// Janggi's `.gib`.
    Gib,
    /// Moves with free-form headings, or none.
    Text,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [Self::Pgn, Self::Wxf, Self::DhtmlXq, Self::Xqf, Self::Gib, Self::Text];

    /// The name by which clients ask for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Wxf => "wxf",
            Self::DhtmlXq => "dhtmlxq",
            Self::Xqf => "xqf",
            Self::Gib => "gib",
            Self::Text => "text",
        }
    }

    /// The format with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The result that a record states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    /// Red, or Cho, won.
    RedWins,
    /// Black, or Han, won.
    BlackWins,
    /// Drawn.
    Draw,
    /// Unfinished, or not stated.
    #[default]
    Unknown,
}

impl GameResult {
    /// Every result.
    pub const ALL: [Self; 4] = [Self::RedWins, Self::BlackWins, Self::Draw, Self::Unknown];

    pub(crate) fn of(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::Red) => Self::RedWins,
            Some(Side::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// As PGN writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RedWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// Reads a result in figures or in Chinese words.
    pub fn from_text(text: &str) -> Option<Self> {
        Some(match text.trim() {
            "1-0" | "2-0" | "1:0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" | "红方胜" | "紅方勝" | "黑负" | "黑負" => {
                Self::RedWins
            }
            "0-1" | "0-2" | "0:1" | "黑胜" | "黑勝" | "红先负" | "紅先負" | "黑方胜" | "黑方勝" | "红负" | "紅負" => {
                Self::BlackWins
            }
            "黑先胜" | "黑先勝" => Self::BlackWins,
            "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "和棋" | "和局" | "红先和" | "紅先和" | "黑先和" => {
                Self::Draw
            }
            "*" => Self::Unknown,
            _ => return None,
        })
    }

    /// Reads the value of a result field, where shorter words occur too. They speak of Red, or of who moved first.
    pub(crate) fn from_field(value: &str) -> Option<Self> {
        Self::from_text(value).or_else(|| {
            let squeezed: String = value.split_whitespace().collect();
            match squeezed.as_str() {
                "W" | "先胜" | "先勝" => Some(Self::RedWins),
                "L" | "先负" | "先負" => Some(Self::BlackWins),
                "D" | "和" | "先和" | "1-1" | "draw" | "Draw" => Some(Self::Draw),
                other => Self::from_text(&other.replace('–', "-")),
            }
        })
    }
}

/// An error or a warning about one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A stable name for its kind.
    pub code: &'static str,
    /// What happened, in English.
    pub detail: String,
    /// Where, counted from 1.
    pub ply: Option<usize>,
}

impl Problem {
    pub(crate) fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), ply: None }
    }

    pub(crate) fn at(self, ply: usize) -> Self {
        Self { ply: Some(ply), ..self }
    }
}

/// A file's text, shortened and made safe to show inside a message.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 120;
    let text = text.trim();
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}

/// Names and values, in the file's order. Names are unique.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub(crate) const NAME_LENGTH: usize = 64;

    /// The value of a tag, whatever the case of its name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|(known, _)| known == name)
    }

    /// Whether every format can write a tag of this name.
    pub(crate) fn is_writable_name(name: &str) -> bool {
        (1..=Self::NAME_LENGTH).contains(&name.chars().count()) && name.chars().all(Self::fits_name)
    }

    fn fits_name(c: char) -> bool {
        c.is_ascii_alphanumeric() || !(c.is_whitespace() || c.is_control() || "[]{}<>\"'“”‘’\u{feff}".contains(c))
    }

    /// Adds a tag from a file, under a name that can be written again. One that is taken gets a suffix.
    pub(crate) fn add(&mut self, name: &str, value: String) {
        let fitted = |length: usize| -> String {
            let name = if name.is_empty() { "_" } else { name };
            name.chars().take(length).map(|c| if Self::fits_name(c) { c } else { '_' }).collect()
        };
        let mut unique = fitted(Self::NAME_LENGTH);
        if self.contains(&unique) {
            let stem = fitted(Self::NAME_LENGTH - 4);
            let taken =
                self.0.iter().filter_map(|(known, _)| known.strip_prefix(&stem)?.strip_prefix('_')?.parse().ok());
            let taken: BTreeSet<usize> = taken.collect();
            unique = format!("{stem}_{}", (2..).find(|suffix| !taken.contains(suffix)).unwrap_or(0));
        }
        self.0.push((unique, value));
    }
}

/// What is said of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// The text that follows the move.
    pub comment: String,
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub nags: Vec<u8>,
}

/// The marks that NAGs 1 to 6 stand for.
pub(crate) const MOVE_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// One move of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The move.
    pub mv: Move,
    /// The index of the move before it, or none for a move from the start.
    pub parent: Option<u32>,
    /// Its comment and marks, if it has any.
    pub annotation: Option<Box<Annotation>>,
}

/// One game, validated.
#[derive(Clone, Debug)]
pub struct Record {
    /// The format that it was read from.
    pub format: Format,
    /// The encoding that it was read from.
    pub encoding: Encoding,
    /// The notation of its moves, where they are text.
    pub notation: Option<Notation>,
    /// Rules under which it replays.
    pub rules: Rules,
    /// Its tags.
    pub tags: Tags,
    /// The start, even an impossible one; none if it cannot be read.
    pub fen: Option<String>,
    /// The main line up to an error or a final ending; none without a valid start.
    pub game: Option<Game>,
    /// The text before the first move.
    pub comment: String,
    /// Every legal move, depth first: the main line leads, and a move's first child is its main continuation.
    pub nodes: Vec<Node>,
    /// The result that it states.
    pub result: GameResult,
    /// What was odd, but did not stop the main line.
    pub warnings: Vec<Problem>,
    /// What stopped it.
    pub error: Option<Problem>,
}

impl Record {
    /// Each node's move, written in `notation`.
    pub fn move_texts(&self, notation: Notation) -> Vec<String> {
        let Some(game) = &self.game else { return Vec::new() };
        // The positions after each move that leads to the current one.
        let mut path: Vec<(u32, Position)> = Vec::new();
        let write = |(node, index): (&Node, u32)| {
            while path.pop_if(|(ancestor, _)| Some(*ancestor) != node.parent).is_some() {}
            let mut position = path.last().map_or(*game.start_position(), |&(_, position)| position);
            let text = notation::write(&position, node.mv, notation);
            play(&mut position, node.mv);
            path.push((index, position));
            text
        };
        self.nodes.iter().zip(0..).map(write).collect()
    }
}
