//! Moves as people and programs write them.
//!
//! Text is first parsed into a [`Written`] move, which needs no position, and then matched against the legal moves.
//!
//! ```
//! use xiangqi_rules::notation::{Notation, read, write};
//! use xiangqi_rules::{Position, RuleSet};
//!
//! let start = Position::start(RuleSet::Wxf);
//! let central_cannon = read(&start, "炮二平五", None).unwrap();
//! assert_eq!(central_cannon.to_string(), "h2e2");
//! assert_eq!(write(&start, central_cannon, Notation::Wxf), "C2=5");
//! ```

mod chinese;
mod coordinates;
mod cursor;
mod korean;
mod locate;
mod relative;
pub mod reveals;
mod san;
mod vietnamese;
mod written;
mod wxf;

use std::fmt;

pub use coordinates::plain_iccs;
pub use cursor::fold;
pub use locate::{Location, file_seen_by, locate};
pub use written::{Conventions, Written};

use crate::{Kind, Move, Position, Tradition, Variant, jieqi::ToldMove, sorting::sort_few};

/// The most pieces of one kind that a side can have, with jieqi's covered ones that move as it does.
const MAX_ALIKE: usize = 2 * Kind::Soldier.starting_count() as usize;

/// A way of writing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Notation {
    /// Coordinates with ranks 0-9: `h2e2`.
    #[default]
    Iccs,
    /// Coordinates with ranks 1-10: `h3e3`.
    Fairy,
    /// Chess-style algebraic with ranks 0-9: `Che2`.
    San,
    /// The World Xiangqi Federation's: `C2=5`.
    Wxf,
    /// Simplified Chinese: `马二进三`.
    Chinese,
    /// Traditional Chinese: `馬二進三`.
    ChineseTraditional,
    /// Vietnamese: `P2-5`.
    Vietnamese,
    /// Korean: `79졸78`.
    Korean,
}

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 8] = [
        Self::Iccs,
        Self::Fairy,
        Self::San,
        Self::Wxf,
        Self::Chinese,
        Self::ChineseTraditional,
        Self::Vietnamese,
        Self::Korean,
    ];

    /// The name by which clients ask for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Iccs => "iccs",
            Self::Fairy => "fairy",
            Self::San => "san",
            Self::Wxf => "wxf",
            Self::Chinese => "chinese",
            Self::ChineseTraditional => "chinese-traditional",
            Self::Vietnamese => "vietnamese",
            Self::Korean => "korean",
        }
    }

    /// The notation with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|notation| notation.name() == name)
    }

    /// Whether it can write every move of the variant.
    pub fn suits(self, variant: Variant) -> bool {
        let tradition = variant.capabilities().tradition;
        match self {
            Self::Iccs | Self::Fairy | Self::San => true,
            Self::Wxf | Self::Chinese | Self::ChineseTraditional | Self::Vietnamese => tradition == Tradition::Chinese,
            Self::Korean => tradition == Tradition::Korean,
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Why text names no single move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The text is in no notation that was tried.
    #[error("not a move in any notation of this game")]
    Unreadable,
    /// Several legal moves fit; they are sorted by their ICCS text.
    #[error("{} legal moves fit", .0.len())]
    Ambiguous(Vec<Move>),
    /// The text is well formed, but describes no piece's move here.
    #[error("no piece can make this move")]
    NoSuchMove,
}

/// Reads one move. With no `notation`, it may be in any, and text that fits two is read as ICCS or WXF.
///
/// ICCS is understood beside every notation but [`Notation::Fairy`]. Text that names one definite move gives that move
/// even if it is illegal, so that the referee can say why: always judge the result.
#[inline]
pub fn read(position: &Position, text: &str, notation: Option<Notation>) -> Result<Move, ReadError> {
    if notation != Some(Notation::Fairy)
        && let Some(plain) = plain_iccs(text)
    {
        return Ok(plain);
    }
    Written::parse(text, notation).ok_or(ReadError::Unreadable)?.resolve(position, Conventions::of(notation))
}

/// Reads one move, in any notation, for someone who is shown moves in `shown`. Whatever [`write`] gives in that
/// notation reads back, and so does ICCS. As with [`read`], the move may be illegal.
#[inline]
pub fn read_any(position: &Position, text: &str, shown: Notation) -> Result<Move, ReadError> {
    let usual = || match plain_iccs(text) {
        Some(plain) => Ok(plain),
        None => Written::parse(text, None).ok_or(ReadError::Unreadable)?.resolve_for(position, shown),
    };
    if shown != Notation::Fairy {
        return usual();
    }
    // Such a reader is shown ICCS too, in every field but the texts, so neither way of counting ranks comes first.
    let usual = usual();
    match (read(position, text, Some(shown)), &usual) {
        (Ok(fairy), Ok(iccs)) if fairy != *iccs && position.is_legal(fairy) => choose(position, &[fairy, *iccs]),
        (Ok(fairy), Err(_)) => Ok(fairy),
        _ => usual,
    }
}

/// Writes a legal move of `position`. What the notation cannot express comes out as ICCS.
pub fn write(position: &Position, mv: Move, notation: Notation) -> String {
    write_told(position, mv.into(), notation)
}

/// Writes a legal move, and after it what it shows.
pub fn write_told(position: &Position, told: ToldMove, notation: Notation) -> String {
    let text = write_bare(position, told.mv, notation);
    if position.variant().capabilities().has_covered_pieces {
        reveals::append(position, told, notation, text)
    } else {
        text
    }
}

fn write_bare(position: &Position, mv: Move, notation: Notation) -> String {
    let piece = if mv.is_pass() { None } else { position.piece_at(mv.from()) };
    let iccs = || mv.iccs().into_iter().map(char::from).collect();
    match (notation, piece) {
        _ if !notation.suits(position.variant()) => iccs(),
        (Notation::Fairy, _) => coordinates::write_fairy(position, mv),
        (Notation::Korean, None) if mv.is_pass() => korean::PASS.to_owned(),
        (Notation::Iccs, _) | (_, None) => iccs(),
        (Notation::San, Some(piece)) => san::write(position, mv, piece),
        (Notation::Korean, Some(piece)) => korean::write(position, mv, piece),
        (Notation::Wxf, Some(piece)) => wxf::write(relative::describe(position, mv, piece)),
        (Notation::Vietnamese, Some(piece)) => vietnamese::write(relative::describe(position, mv, piece)),
        (Notation::Chinese | Notation::ChineseTraditional, Some(piece)) => chinese::write(
            relative::describe(position, mv, piece),
            piece.side(),
            notation == Notation::ChineseTraditional,
        ),
    }
}

/// Writes a line of legal moves that starts from `position`.
pub fn write_line(position: &Position, line: &[Move], notation: Notation) -> Vec<String> {
    let mut position = *position;
    let mut write_and_play = |mv: Move| {
        let text = write(&position, mv, notation);
        if notation != Notation::Iccs && position.is_legal(mv) {
            position.make(mv);
        }
        text
    };
    line.iter().map(|&mv| write_and_play(mv)).collect()
}

/// The position after `mv`, if that is legal.
fn after(position: &Position, mv: Move) -> Option<Position> {
    position.is_legal(mv).then(|| position.after(mv))
}

/// The one legal move among those that some text fits or, if none is legal, the only one that it fits.
fn choose(position: &Position, fitting: &[Move]) -> Result<Move, ReadError> {
    if let [only] = fitting {
        return Ok(*only);
    }
    let legal = || fitting.iter().copied().filter(|&mv| position.is_legal(mv));
    let mut found = legal();
    match (found.next(), found.next()) {
        (None, _) => Err(ReadError::NoSuchMove),
        (Some(only), None) => Ok(only),
        _ => {
            let mut candidates: Vec<Move> = legal().collect();
            sort_few(&mut candidates, |&mv| mv);
            Err(ReadError::Ambiguous(candidates))
        }
    }
}
