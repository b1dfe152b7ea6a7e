//! Game records as players have them: PGN, `.wxf`, DhtmlXQ, XQF, `.gib` and pasted text.
//!
//! Each format's parser yields drafts, whose moves are still text. One replay then makes records of them all.
//!
//! ```
//! use xiangqi_records::{Format, Hints, Limits, read, write};
//!
//! let games = read("1. 炮二平五 马８进７ {a solid reply}".as_bytes(), &Hints::default(), Limits::default())?;
//! let pgn = write(&games[0], Format::Pgn, None)?;
//! assert!(pgn.contains("1. H2-E2 H9-G7 {a solid reply}"));
//! # Ok::<(), xiangqi_records::Error>(())
//! ```

mod board;
mod compose;
mod dhtmlxq;
mod draft;
mod encoding;
mod escape;
mod gib;
mod options;
mod readings;
mod record;
mod replay;
mod text;
mod validate;
mod write;
mod xqf;

pub use compose::{Contents, NodeText, compose};
pub use encoding::Encoding;
pub use options::{Hints, Limits};
pub use record::{Annotation, Error, Format, GameResult, Node, Problem, Record, Tags};
pub use write::{encode, write};

use draft::Draft;

/// Reads every game in a file. A faulty game carries its own [`Record::error`] and spoils no other.
pub fn read(bytes: &[u8], hints: &Hints, limits: Limits) -> Result<Vec<Record>, Error> {
    let mut records = Vec::new();
    read_each(bytes, hints, limits, |record| records.push(record))?;
    Ok(records)
}

/// Like [`read`], but hands over each game as soon as it is read.
pub fn read_each(bytes: &[u8], hints: &Hints, limits: Limits, mut take: impl FnMut(Record)) -> Result<(), Error> {
    let mut count = 0;
    let mut accept = |draft: Draft, encoding: Encoding| {
        count += 1;
        if count > limits.games {
            return Err(Error::LimitExceeded(format!("the file holds more than {} games", limits.games)));
        }
        take(validate::validate(draft, encoding, hints, limits));
        Ok(())
    };

    if hints.format.map_or_else(|| xqf::is_xqf(bytes), |format| format == Format::Xqf) {
        let (draft, encoding) = xqf::parse(bytes, hints.encoding, limits)?;
        return accept(draft, encoding);
    }

    let mut decoded = encoding::decode(bytes, hints.encoding)?;
    let mut accept_text = |mut draft: Draft| {
        // What concerns the whole file is told once, with its first game.
        draft.warnings.extend(decoded.warning.take());
        accept(draft, decoded.encoding)
    };
    if hints.format.map_or_else(|| dhtmlxq::is_dhtmlxq(&decoded.text), |format| format == Format::DhtmlXq) {
        dhtmlxq::parse(&decoded.text, limits, &mut accept_text)?;
    } else {
        text::parse(&decoded.text, hints.format, limits, &mut accept_text)?;
    }
    if count == 0 { Err(no_record(&decoded.text, hints.format)) } else { Ok(()) }
}

fn no_record(text: &str, format: Option<Format>) -> Error {
    let first_line = text.trim_start().lines().next();
    Error::Unreadable(match (first_line, format) {
        (None, _) => "the file is empty".to_owned(),
        (Some(line), Some(format)) => format!("no {format} game was found; the file begins {}", record::quote(line)),
        (Some(line), None) => format!("no tags, position or moves were found; the file begins {}", record::quote(line)),
    })
}
