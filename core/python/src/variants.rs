//! The list of supported games.

use pyo3::prelude::*;
use xiangqi_rules::{Position, Rules, Side, Variant, notation::Notation};

use crate::naming::notations;

type Name = &'static str;
type RuleSetRow = (Name, u32, u32, Name);
type StartRow = (String, String, String);
type VariantRow = (Name, [Name; 2], String, Vec<RuleSetRow>, Vec<Name>, Vec<StartRow>);

/// Each variant's name, sides, start, rule sets (the default first), notations and named starts.
#[pyfunction]
pub fn variants() -> [VariantRow; Variant::ALL.len()] {
    let rule_set =
        |rules: Rules| (rules.set.name(), rules.repetition_limit, rules.no_capture_limit, rules.stalemate.name());
    Variant::ALL.map(|variant| {
        (
            variant.name(),
            Side::ALL.map(|side| side.name(variant)),
            Position::start(variant.default_rule_set()).fen(),
            variant.rule_sets().iter().map(|&set| rule_set(set.into())).collect(),
            notations(variant).map(Notation::name).collect(),
            variant.named_starts().into_iter().map(|start| (start.name, start.description, start.fen)).collect(),
        )
    })
}
