//! Many requests about the rules in one.

use schemars::JsonSchema;
use serde_json::json;

use super::{
    legal_moves::{LegalMoves, LegalMovesQuery},
    replay::{GameQuery, Replay},
    validate::{ValidateQuery, Validation},
};
use crate::{
    Call, Error, Language, Operation, Reply, Result, Session,
    error::{Problem, check_limit, quote},
    fields::{Complaint, Raw, Value, each_member},
    game_fields::GameFields,
    reply::{List, json},
    request::{Context, Declared, Extent, Query},
    schemas::Spec,
};

const BYTES_A_QUOTA_UNIT: usize = 2048;
const ITEMS: [Operation; 3] =
    [Operation::of::<LegalMovesQuery>(), Operation::of::<ValidateQuery>(), Operation::of::<GameQuery>()];

fields! {
    /// Requests that are answered independently.
    pub(crate) struct BatchQuery {
        /// Each names its `operation` beside that route's fields.
        requests: Vec<Raw>,
    }
}

/// One response for each request, in order.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the reply is written piece by piece, and this only describes it")]
pub(crate) struct Batch {
    responses: Vec<BatchResponse>,
}

/// What the item's own route would have answered.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "as for Batch")]
struct BatchResponse {
    status: u16,
    body: BatchBody,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "as for Batch")]
enum BatchBody {
    LegalMoves(Box<LegalMoves>),
    Validation(Box<Validation>),
    Replay(Box<Replay>),
    Problem(Box<Problem>),
}

impl Declared for BatchQuery {
    const OPERATION: &str = "batch";
    const TAKES_GAME: bool = false;
    type Reply = Batch;
    type Line = ();
}

impl Query for BatchQuery {
    fn cost(&self, _: Extent, _: &Context) -> usize {
        self.requests.iter().map(|item| 1 + item.0.len() / BYTES_A_QUOTA_UNIT).sum::<usize>().max(1)
    }

    fn admit(&self, _: &mut GameFields, context: &mut Context) -> Result<()> {
        check_limit("requests", self.requests.len() as u64, context.service.limits.max_batch_items, "items")
    }

    fn answer(&self, session: &mut Session, context: &Context, call: &mut Call) -> Result<Reply> {
        let budget = call.budget;
        let mut responses = List::new("responses", call);
        for Raw(item) in &self.requests {
            let (status, body) = match answer_item(item, session.lang, context, &mut Call::new(budget)) {
                Ok(reply) => (200, reply.body),
                Err(Error::Refused(problem)) => (problem.status, json(&problem)),
                Err(stopped) => return Err(stopped),
            };
            responses.push_json(&[
                b"{\"status\":",
                itoa::Buffer::new().format(status).as_bytes(),
                b",\"body\":",
                &body,
                b"}",
            ])?;
        }
        Ok(responses.finish())
    }
}

fn answer_item(text: &str, language: Language, context: &Context, call: &mut Call) -> Result<Reply> {
    let mut members = Vec::with_capacity(4);
    let mut name = None;
    each_member(Value { text, is_json: true, max_items: context.max_items() }, &mut |key, value| {
        match key {
            "operation" => name = Some(value.string().map_err(|complaint| complaint.within(key))?),
            _ => members.push((compact_str::CompactString::from(key), value)),
        }
        Ok(())
    })?;
    let name = name.ok_or_else(|| Complaint::invalid("it is required").within("operation"))?;
    let unknown =
        || Error::invalid("operation", format_args!("{} is not one of legal-moves, validate, replay", quote(&name)));
    let operation = ITEMS.iter().find(|operation| operation.name == name).ok_or_else(unknown)?;
    operation
        .read(&|each| members.iter().try_for_each(|(key, value)| each(key, *value)), language, context.clone())?
        .answer(call)
}

pub(super) fn describe_items(spec: &mut Spec) {
    let mapping = json!({
        "legal-moves": spec.add_item::<LegalMovesQuery>("LegalMovesItem"),
        "validate": spec.add_item::<ValidateQuery>("ValidateItem"),
        "replay": spec.add_item::<GameQuery>("ReplayItem"),
    });
    let choices = Vec::from_iter(ITEMS.iter().map(|item| json!({"$ref": mapping[item.name]})));
    spec.define(
        "BatchItem",
        json!({"oneOf": choices, "discriminator": {"propertyName": "operation", "mapping": mapping}}),
    );
}
