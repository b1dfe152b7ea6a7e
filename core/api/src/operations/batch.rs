//! Many requests about the rules in one.

use schemars::JsonSchema;
use serde_json::json;

use super::{
    legal_moves::{LegalMoves, LegalMovesQuery},
    replay::{GameQuery, Replay},
    validate::{ValidateQuery, Validation},
};
use crate::{
    Call, Error, Operation, Reply, Request, Result, Session,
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

    /// Parses the items now, since a server parses one batch while it answers another.
    fn admit(&self, _: &mut GameFields, context: &mut Context) -> Result<()> {
        check_limit("requests", self.requests.len() as u64, context.service.limits.max_batch_items, "items")?;
        context.items.reserve(self.requests.len());
        for Raw(text) in &self.requests {
            let item = parse_item(text, Context::new(&context.service, context.language));
            context.items.push(or_problem(item)?);
        }
        Ok(())
    }

    fn answer(&self, _: &mut Session, context: &Context, call: &mut Call) -> Result<Reply> {
        let budget = call.budget;
        let mut responses = List::new("responses", call);
        let refusal = |problem: &Problem| (problem.status, json(problem));
        for item in &context.items {
            let (status, body) = match item {
                Ok(request) => or_problem(request.answer(&mut Call::new(budget)))?
                    .map_or_else(|problem| refusal(&problem), |reply| (200, reply.body)),
                Err(problem) => refusal(problem),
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

/// An item's refusal is its response, and no error of the batch.
#[inline(always)]
fn or_problem<T>(result: Result<T>) -> Result<Result<T, Box<Problem>>> {
    match result {
        Err(Error::Refused(problem)) => Ok(Err(problem)),
        other => other.map(Ok),
    }
}

fn parse_item(text: &str, context: Context) -> Result<Request> {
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
    operation.read(&|each| members.iter().try_for_each(|(key, value)| each(key, *value)), context)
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
