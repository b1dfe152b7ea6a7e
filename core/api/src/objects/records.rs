//! What reading and writing records share: nodes, encodings, and the words for what is wrong.

use std::{borrow::Cow, fmt::Display};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use xiangqi_records::{self as records, Annotation, Encoding, Message, NodeText};

use crate::{
    Budget, Error, ErrorCode, Language,
    error::quote,
    fields::{Bounded, Checked, Complaint, Field, Nullable, Text, Value, read_object},
    messages::{RECORDS, RULES, owned_piece_name},
    names::ToldIccs,
};

fields! {
    /// One move of a game's tree. A move's first child is its main continuation, and the others are variations.
    pub(crate) struct GivenNode {
        r#move: Text,
        /// The index of the move before, an earlier node; null for a first move.
        parent: Nullable<Bounded<0, { i32::MAX as u64 }>>,
        /// The text after the move.
        comment: Option<String>,
        /// PGN's annotation glyphs: 1 is `!`, 2 is `?`.
        nags: Option<Vec<Bounded<0, 255>>>,
        /// The move in the `notation` asked for. Not used in writing.
        text: Option<Text>,
    }
}

impl Field for GivenNode {
    fn read(value: Value) -> Checked<Self> {
        read_object(value)
    }
}

impl JsonSchema for GivenNode {
    fn schema_name() -> Cow<'static, str> {
        "Node".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = crate::schemas::object::<Self>(generator, false).to_value();
        // Replies have nodes too, and there it is never null.
        schema["properties"]["nags"]["type"] = "array".into();
        schema.try_into().expect("it is an object")
    }
}

impl GivenNode {
    pub fn text(&self) -> NodeText {
        let nags = self.nags.iter().flatten().map(|nag| nag.0 as u8).collect();
        let annotation = Annotation { comment: self.comment.clone().unwrap_or_default(), nags };
        NodeText { text: self.r#move.to_string(), parent: self.parent.0.map(|index| index.0 as u32), annotation }
    }
}

/// A node as a reply gives it, which can be sent back as it is.
#[derive(Serialize)]
pub(crate) struct Node {
    r#move: ToldIccs,
    parent: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl JsonSchema for Node {
    fn schema_name() -> Cow<'static, str> {
        GivenNode::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        GivenNode::json_schema(generator)
    }
}

impl Node {
    pub fn of(node: records::Node, text: Option<String>) -> Self {
        let r#move = ToldIccs(node.told());
        let Annotation { comment, nags } = node.annotation.map(|boxed| *boxed).unwrap_or_default();
        Self { r#move, parent: node.parent, comment, nags, text }
    }
}

/// An encoding, by any of its names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Charset(pub Encoding);

impl Field for Charset {
    fn read(value: Value) -> Checked<Self> {
        let name = value.string()?;
        let unknown = || Complaint::invalid(format!("{} is not known; try utf-8, gbk, big5 or cp949", quote(&name)));
        Encoding::from_name(&name).map(Self).ok_or_else(unknown)
    }
}

inline_schema!([] Charset, |_| {
    json_schema!({"type": "string", "pattern": "^[A-Za-z0-9_-]{1,24}$", "examples": ["utf-8", "gbk", "big5", "cp949"]})
});

/// A message of the readers, or one of the rules' that they quote.
pub(crate) fn sentence(Message { key, values }: Message, lang: Language) -> String {
    let worded = |(name, value)| match value {
        records::Value::Text(text) => (name, text),
        records::Value::Message(message) => (name, sentence(message, lang)),
    };
    let values: Vec<(&str, String)> = values.into_iter().map(worded).collect();
    let blanks = Vec::from_iter(values.iter().map(|(name, text)| (*name, text as &dyn Display)));
    match key.strip_prefix("piece.").and_then(|rest| rest.split_once('.')) {
        _ if RECORDS.has(&key) => RECORDS.text(lang, &key, &blanks),
        Some((side, kind)) => owned_piece_name(lang, side, kind),
        None => RULES.text(lang, &key, &blanks),
    }
}

/// The error for a whole file.
pub(crate) fn record_error(error: records::Error, lang: Language, budget: &Budget) -> Error {
    match error {
        records::Error::Stopped => budget.interruption(),
        records::Error::Unreadable(message) => Error::new(ErrorCode::UnreadableRecord, sentence(message, lang)),
        records::Error::Undecodable(message) => {
            Error::of_field(ErrorCode::UnreadableRecord, "encoding", sentence(message, lang))
        }
        records::Error::LimitExceeded(message) => Error::new(ErrorCode::LimitExceeded, sentence(message, lang)),
        records::Error::Unwritable { field, detail, ply } => {
            Error::invalid(field, detail).with(|problem| problem.ply = ply)
        }
        records::Error::FaultyNode(fault) => {
            let code = fault.code.parse().unwrap_or(ErrorCode::InternalError);
            Error::of_field(code, "nodes", sentence(fault.message, lang)).with(|problem| problem.ply = fault.ply)
        }
    }
}
