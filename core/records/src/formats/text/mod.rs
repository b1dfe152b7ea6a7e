//! PGN, `.gib`, `.wxf` and pasted text. Real files borrow from one another, so one parser reads them all.

mod headings;
mod lexer;
mod movetext;
mod numbering;
mod parser;
mod placing;
mod prose;
mod rows;
mod sheet;
mod sides;
mod tag;

pub(super) use parser::Games;
pub(super) use tag::{Tag, is_tag};
