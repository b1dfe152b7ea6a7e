//! PGN, `.gib`, `.wxf` and pasted text. Real files borrow from one another, so one parser reads them all.

mod headings;
mod lexer;
mod movetext;
mod parser;
mod prose;
mod tag;

pub(crate) use parser::parse;
pub(crate) use tag::is_tag;
