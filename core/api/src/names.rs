//! The strings of the API that stand for the core's values: names, moves and points.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xiangqi_coach::{Pattern, Phase, explain, opponent, review};
use xiangqi_records::{Format, GameResult};
use xiangqi_rules::{
    Ending, FaultKind, Kind, Move, OnOffence, RuleSet, Rulings, Side, Square, Stalemate, Variant, jieqi::ToldMove,
    named_enum, notation::Notation,
};

use crate::{Error, ErrorCode, Language, Result, error::quote};

/// A type whose values have fixed names.
pub trait Named: Copy + 'static {
    /// What the spec calls it.
    const SCHEMA: &str;

    /// Every value, in order.
    fn all() -> impl Iterator<Item = Self> + Clone;

    /// Its name in the API.
    fn name(self) -> &'static str;
}

/// Implements [`Named`] for enums that have `ALL` and `name`.
macro_rules! named {
    ($($type:ty: $schema:literal),+ $(,)?) => {$(
        impl $crate::names::Named for $type {
            const SCHEMA: &str = $schema;

            fn all() -> impl Iterator<Item = Self> + Clone {
                Self::ALL.into_iter()
            }

            fn name(self) -> &'static str {
                Self::name(self)
            }
        }
    )+};
}
pub(crate) use named;

named! {
    Ending: "OutcomeReason", ErrorCode: "ErrorCode", FaultKind: "PositionFaultCode", Format: "RecordFormat",
    GameResult: "RecordResult", Kind: "Piece", Language: "Language", Notation: "Notation", OnOffence: "OnOffence",
    Pattern: "Pattern", Phase: "Phase", RuleSet: "RuleSet", Rulings: "Rulings", SideName: "Side",
    Stalemate: "Stalemate", Variant: "Variant", explain::Code: "IdeaCode", opponent::Advice: "Advice",
    opponent::Source: "MoveSource", review::Grade: "Grade", review::Reason: "FaultReason",
    review::Merit: "PraiseCode", review::Topic: "LessonCode",
}

/// A value as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name<T>(pub T);

impl<T: Named> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de, T: Named> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        find(<&str>::deserialize(deserializer)?, T::all()).map(Self).map_err(de::Error::custom)
    }
}

impl<T: Named> JsonSchema for Name<T> {
    fn schema_name() -> Cow<'static, str> {
        T::SCHEMA.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": Vec::from_iter(T::all().map(T::name))})
    }
}

/// The one of `choices` that is called `given`, or a complaint that lists them.
pub(crate) fn find<T: Named>(given: &str, choices: impl Iterator<Item = T> + Clone) -> Result<T, String> {
    let complaint = || format!("{} is not one of {}", quote(given), listed(choices.clone()));
    choices.clone().find(|choice| choice.name() == given).ok_or_else(complaint)
}

/// The value that `field` names.
pub fn choose<T: Named>(field: &str, given: &str) -> Result<T> {
    find(given, T::all()).map_err(|cause| Error::invalid(field, cause))
}

/// `given`, if it is among the `choices` that a game has.
pub(crate) fn of_game<T: Named>(field: &str, given: T, choices: impl Iterator<Item = T> + Clone) -> Result<T> {
    if choices.clone().any(|choice| choice.name() == given.name()) {
        return Ok(given);
    }
    let cause = format!("{} does not apply to this game; choose from {}", quote(given.name()), listed(choices));
    Err(Error::invalid(field, cause))
}

fn listed<T: Named>(choices: impl Iterator<Item = T>) -> String {
    Vec::from_iter(choices.map(T::name)).join(", ")
}

named_enum! {
    /// A side as its game calls it.
    SideName {
        Red = "red",
        Black = "black",
        Cho = "cho",
        Han = "han",
    }
}

impl SideName {
    pub(crate) fn of(side: Side, variant: Variant) -> Name<Self> {
        Name(side.name(variant).parse().expect("every game's sides are listed"))
    }

    /// The side that `field` names in a game of `variant`.
    pub(crate) fn side(self, field: &str, variant: Variant) -> Result<Side> {
        let sides = Side::ALL.map(|side| Self::of(side, variant).0);
        of_game(field, self, sides.into_iter()).map(|name| if name == sides[0] { Side::Red } else { Side::Black })
    }
}

/// A move in ICCS. Like a point, it is serialised as bytes, which `reply::json` writes as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String", inline, description = "")]
pub(crate) struct Iccs(pub Move);

impl Serialize for Iccs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.iccs())
    }
}

impl<'de> Deserialize<'de> for Iccs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

/// A move in ICCS, and after it the letters of what it showed in jieqi.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(with = "String", inline, description = "")]
pub(crate) struct ToldIccs(pub ToldMove);

impl Serialize for ToldIccs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == self.0.mv.into() { Iccs(self.0.mv).serialize(serializer) } else { serializer.collect_str(&self.0) }
    }
}

/// Moves in ICCS.
#[derive(Serialize, JsonSchema)]
#[schemars(with = "Vec<String>", inline, description = "")]
pub(crate) struct IccsList(Words);

impl IccsList {
    pub fn of(moves: &[Move]) -> Self {
        let mut text = vec![*b"....\",\""; moves.len()];
        text.iter_mut().zip(moves).for_each(|(word, mv)| word[..4].copy_from_slice(&mv.iccs()));
        Self(Words(text.into_flattened()))
    }
}

/// Kinds of piece, each as often as it is counted.
#[derive(Serialize, JsonSchema)]
#[schemars(with = "Vec<Name<Kind>>", inline, description = "")]
pub(crate) struct KindList(Words);

impl KindList {
    pub fn of(counts: impl IntoIterator<Item = (Kind, u32)>) -> Self {
        let mut text = Vec::with_capacity(192);
        for (kind, count) in counts {
            for _ in 0..count {
                text.extend_from_slice(kind.name().as_bytes());
                text.extend_from_slice(Words::SEPARATOR);
            }
        }
        Self(Words(text))
    }
}

/// A list of strings that have nothing to escape, each followed by the separator, so that it is written in one piece.
struct Words(Vec<u8>);

impl Words {
    const SEPARATOR: &[u8] = b"\",\"";
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.strip_suffix(Self::SEPARATOR).map(Unescaped))
    }
}

struct Unescaped<'a>(&'a [u8]);

impl Serialize for Unescaped<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// A FEN as we write it, which has nothing to escape either.
#[derive(Clone, JsonSchema)]
#[schemars(with = "String", inline, description = "")]
pub(crate) struct Fen(pub String);

impl Serialize for Fen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

pub(crate) fn in_iccs(moves: impl IntoIterator<Item = Move>) -> Vec<Iccs> {
    moves.into_iter().map(Iccs).collect()
}

pub(crate) fn bare_moves(moves: &[Iccs]) -> Vec<Move> {
    moves.iter().map(|mv| mv.0).collect()
}

/// A point in ICCS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String", inline, description = "")]
pub(crate) struct Point(pub Square);

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&[b'a' + self.0.file(), b'0' + self.0.rank()])
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

pub(crate) fn points(squares: impl IntoIterator<Item = Square>) -> Vec<Point> {
    squares.into_iter().map(Point).collect()
}

/// Where a move starts and ends. A pass does neither.
pub(crate) fn ends(mv: Move) -> Vec<Point> {
    if mv.is_pass() { Vec::new() } else { points([mv.from(), mv.to()]) }
}

/// An object whose members keep their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Members<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

inline_schema!([K, V: JsonSchema] Members<K, V>, |generator| {
    json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<V>()})
});

/// Something for each side, under the side's name.
pub(crate) struct BySide<T>([(&'static str, T); 2]);

impl<T: Serialize> Serialize for BySide<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(side, value)| (side, value)))
    }
}

inline_schema!([T: JsonSchema] BySide<T>, |generator| Members::<(), T>::json_schema(generator));

pub(crate) fn by_side<T>(variant: Variant, value: impl Fn(Side) -> T) -> BySide<T> {
    BySide(Side::ALL.map(|side| (side.name(variant), value(side))))
}
