//! Writes PGN.

use xiangqi_rules::notation::Notation;
use xiangqi_rules::{Game, Position, Variant};

use super::movetext::{head, write_moves};
use crate::readings::format_tag;
use crate::{Error, Format, Record, Tags, gib};

pub(super) fn write(record: &Record, game: &Game, mut tags: Tags, notation: Notation) -> Result<String, Error> {
    let variant = record.rules.variant();
    // Chinese programs know their files by this first tag, and Western ones by `Variant`.
    if variant == Variant::Xiangqi && tags.get("Game").is_none() {
        tags.0.insert(0, ("Game".to_owned(), "Chinese Chess".to_owned()));
    }
    tags.set("Result", Some(record.result.name()));
    if !tags.get("Variant").is_some_and(|name| name.eq_ignore_ascii_case(variant.name())) {
        tags.set("Variant", Some(variant.name()));
    }
    let fen = game.start_position().fen();
    if variant == Variant::Janggi
        || *game.start_position() != Position::start(record.rules.set)
        || tags.get("FEN").is_some()
    {
        tags.set("SetUp", Some("1"));
        tags.set("FEN", Some(fen));
    }
    tags.set("Format", Some(format_tag(notation)));
    tags.remove(gib::POINT_STYLE);

    let mut out = head(&tags, &record.comment)?;
    write_moves(&mut out, game.start_position(), &record.nodes, Format::Pgn, notation);
    out.extend([if record.nodes.is_empty() { "" } else { "\n" }, record.result.name(), "\n"]);
    Ok(out)
}
