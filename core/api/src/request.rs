//! A request that has been parsed, and what every operation must provide.

use schemars::{JsonSchema, SchemaGenerator};
use xiangqi_rules::{RuleSet, Setup, Variant};

use crate::{
    Budget, Call, Error, ErrorCode, Language, Plan, Reply, Result, Service, Session,
    error::{Problem, check_limit},
    fields::{Checked, Complaint, Fields, Reading, Value, each_member, each_parameter, whole_json},
    game_fields::GameFields,
};

/// No request needs longer lists, unless games may be longer.
const MAX_ITEMS: u64 = 50_000;

/// A request as it arrives.
#[derive(Default)]
pub struct Given<'a> {
    /// A JSON object, or a query string.
    pub fields: &'a [u8],
    /// Whether it is a query string.
    pub is_query: bool,
    /// The language of messages where the fields name none.
    pub language: Language,
    /// Whether the reply is wanted as lines, each as soon as it is ready.
    pub is_streamed: bool,
    /// The file, for an operation that reads one.
    pub upload: Upload,
    /// A random number, which a level that is given no seed takes for one.
    pub entropy: u64,
}

impl<'a> Given<'a> {
    /// A request that is nothing but a JSON object.
    pub fn json(fields: &'a [u8]) -> Self {
        Self { fields, ..Self::default() }
    }
}

/// A file to read.
#[derive(Clone, Debug, Default)]
pub struct Upload {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The encoding that its sender declares.
    pub charset: Option<String>,
    /// Its name, which may hint at its encoding.
    pub name: Option<String>,
}

/// What an operation knows of its request beside the fields.
pub(crate) struct Context {
    pub service: Service,
    /// The language of messages where the fields name none.
    pub language: Language,
    pub is_streamed: bool,
    pub entropy: u64,
    pub upload: Upload,
    /// The length of the fields, in bytes.
    pub length: usize,
    /// A `fen` that is only to be drawn.
    pub diagram: Option<Box<Setup>>,
    /// The items of a batch, each parsed or refused.
    pub items: Vec<Result<Request, Box<Problem>>>,
}

/// What can be told of a game without replaying it.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub rules: Option<RuleSet>,
    pub plies: usize,
}

impl Extent {
    /// Whether it is certainly judged within a millisecond or two, and has at most `max_plies`.
    pub fn is_within(self, max_plies: usize) -> bool {
        self.plies
            <= match self.rules {
                // Its referee searches, once a position can have repeated.
                Some(RuleSet::Cxa) => 2,
                // Its referee looks for chases after every move.
                Some(RuleSet::Tiantian) => max_plies / 4,
                _ => max_plies,
            }
    }
}

/// An operation's own fields, and how it answers them. A search implements `plan`, and any other `answer`.
pub(crate) trait Query: Send + Sync + 'static {
    /// Whether the answer, or all but the search itself, takes a millisecond or two at most.
    fn is_small(&self, _: Extent) -> bool {
        false
    }

    /// Whether it has a plan.
    fn searches(&self) -> bool {
        false
    }

    /// The units of quota that it spends.
    fn cost(&self, _: Extent, _: &Context) -> usize {
        1
    }

    /// Checks what can be checked before the game is replayed, and takes any of its fields that are not to be.
    fn admit(&self, _: &mut GameFields, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn answer(&self, session: &mut Session, context: &Context, call: &mut Call) -> Result<Reply> {
        self.plan(session.clone(), context)?.answer(call)
    }

    fn plan(&self, _: Session, _: &Context) -> Result<Plan> {
        Err(Error::new(ErrorCode::InternalError, "Only a search has a plan"))
    }
}

/// The games that have an operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Games {
    All,
    /// Those in which nothing is left to chance.
    FaceUp,
    /// Those that are dealt.
    Covered,
}

impl Games {
    pub fn include(self, variant: Variant) -> bool {
        self == Self::All || (self == Self::Covered) == variant.capabilities().has_covered_pieces
    }
}

/// How a [`Query`] is known from outside.
pub(crate) trait Declared: Query + Fields {
    /// The operation's name, which is its route after `/v1/`.
    const OPERATION: &str;
    /// What the spec calls its request.
    const NAME_IN_SPEC: &str = Self::NAME;
    /// Whether its request has the game fields too.
    const TAKES_GAME: bool = true;
    /// The games that have it.
    const GAMES: Games = Games::All;
    /// Its JSON reply, or `()` for a file.
    type Reply: JsonSchema;
    /// A line of its stream, or `()` if it has none.
    type Line: JsonSchema;
}

/// Walks the fields of a request.
pub(crate) type Walk<'a> = &'a dyn Fn(&mut dyn FnMut(&str, Value) -> Checked<()>) -> Checked<()>;

type Parsed = (GameFields, Box<dyn Query>);

/// An entry of the table of operations.
#[derive(Clone, Copy)]
pub struct Operation {
    pub(crate) name: &'static str,
    games: Games,
    read: fn(Walk) -> Checked<Parsed>,
}

impl Operation {
    pub(crate) const fn of<Q: Declared>() -> Self {
        Self { name: Q::OPERATION, games: Q::GAMES, read: read::<Q> }
    }

    fn check_game(&self, variant: Variant) -> Result<()> {
        if self.games.include(variant) {
            return Ok(());
        }
        let others = Variant::ALL.into_iter().filter(|&other| self.games.include(other)).map(Variant::name);
        let others = Vec::from_iter(others).join(", ");
        Err(Error::invalid(
            "variant",
            format_args!("{variant} has no operation '{}', which is for {others}", self.name),
        ))
    }

    pub(crate) fn parse(&self, service: &Service, given: Given) -> Result<Request> {
        let Given { fields, is_query, language, is_streamed, upload, entropy } = given;
        let context = Context { is_streamed, entropy, upload, length: fields.len(), ..Context::new(service, language) };
        let max_items = context.max_items();
        if is_query {
            return self.read(&|each| each_parameter(fields, max_items, each), context);
        }
        let object = whole_json(fields, max_items)?;
        self.read(&|each| each_member(object, each), context)
    }

    pub(crate) fn read(&self, walk: Walk, mut context: Context) -> Result<Request> {
        let (mut game, query) = (self.read)(walk)?;
        check_limit("moves", game.extent().plies as u64, context.service.limits.max_plies, "plies")?;
        query.admit(&mut game, &mut context)?;
        game.variant.map_or(Ok(()), |variant| self.check_game(variant.0))?;
        Ok(Request { operation: *self, game, query, context })
    }
}

impl Context {
    pub fn new(service: &Service, language: Language) -> Self {
        let (service, upload, items) = (*service, Upload::default(), Vec::new());
        Self { service, language, is_streamed: false, entropy: 0, upload, length: 0, diagram: None, items }
    }

    pub fn max_items(&self) -> usize {
        MAX_ITEMS.max(self.service.limits.max_plies) as usize
    }
}

fn read<Q: Declared>(walk: Walk) -> Checked<Parsed> {
    let (mut game, mut own) = (Reading::<GameFields>::default(), Reading::<Q>::default());
    walk(&mut |name, value| {
        let is_known = own.take(name, value)? || (Q::TAKES_GAME && game.take(name, value)?);
        let known = || [if Q::TAKES_GAME { GameFields::NAMES } else { &[] }, Q::NAMES].concat();
        is_known.then_some(()).ok_or_else(|| Complaint::unknown(name, &known()))
    })?;
    Ok((game.finish()?, Box::new(own.finish()?)))
}

/// The names and schemas of a request's fields, with whether each is required.
pub(crate) fn describe<F: Fields>(generator: &mut SchemaGenerator) -> Vec<(&'static str, bool, schemars::Schema)> {
    let described = F::describe(generator).into_iter().map(|(description, mut schema)| {
        if !description.is_empty() {
            schema.insert("description".into(), description.trim().into());
        }
        schema
    });
    described.enumerate().map(|(index, schema)| (F::NAMES[index], F::REQUIRED[index], schema)).collect()
}

/// A request whose fields are well formed. Its game has not been replayed yet.
pub struct Request {
    operation: Operation,
    game: GameFields,
    query: Box<dyn Query>,
    context: Context,
}

impl Request {
    /// Whether [`answer`](Self::answer), or all of a search but [`Plan::work`], takes a millisecond or two at most.
    pub fn is_small(&self) -> bool {
        self.query.is_small(self.game.extent())
    }

    /// Whether it has a [`plan`](Self::plan).
    pub fn searches(&self) -> bool {
        self.query.searches()
    }

    /// The units of quota that it spends.
    pub fn cost(&self) -> usize {
        self.query.cost(self.game.extent(), &self.context)
    }

    /// Does all of the work.
    pub fn answer(&self, call: &mut Call) -> Result<Reply> {
        self.answer_for(&mut self.open(call.budget)?, call)
    }

    /// Checks a search, so that its work can be looked up in a cache or done elsewhere.
    pub fn plan(&self, budget: &Budget) -> Result<Plan> {
        self.query.plan(self.open(budget)?, &self.context)
    }

    /// Replays the game that it names.
    pub fn open(&self, budget: &Budget) -> Result<Session> {
        Session::open(&self.game, self.context.language, budget)
    }

    /// Answers for a game that is already open, in place of the one that it names. That game is left as it was.
    pub fn answer_for(&self, session: &mut Session, call: &mut Call) -> Result<Reply> {
        self.operation.check_game(session.variant())?;
        if self.searches() {
            return self.query.answer(session, &self.context, call);
        }
        call.budget.judging(session, |session| self.query.answer(session, &self.context, call))
    }

    /// Whether [`answer_for`](Self::answer_for) takes a millisecond or two at most, any search apart.
    pub fn is_small_for(&self, session: &Session) -> bool {
        self.query.is_small(session.extent())
    }
}
