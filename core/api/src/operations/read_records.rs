//! The games of a file.

use schemars::JsonSchema;
use serde::Serialize;
use xiangqi_records::{self as records, Diagnostic, FileLimits, Format, GameResult, Hints, Reader};
use xiangqi_rules::{OnOffence, RuleSet, Rules, Rulings, Stalemate, Variant, notation::Notation};

use crate::{
    Budget, Call, Given, Language, Limits, Reply, Result, Session,
    fields::{LanguageTag, read_object, whole_json},
    game_fields::{InputNotation, notations},
    names::{Members, Name, Named, ToldIccs, of_game},
    objects::{Charset, Node, Opening, Position, record_error, sentence},
    reply::{List, json},
    request::{Context, Declared, Extent, Query, Upload},
    service::UNLIMITED,
};

pub(super) const BYTES_A_QUOTA_UNIT: usize = 16_384;
/// A file that unpacks to less than this is read within a millisecond or two.
const MAX_SMALL_BYTES: usize = 4096;

fields! {
    /// Hints. Whatever is not given is worked out from the file.
    pub(crate) struct ReadRecordsQuery {
        format: Option<Name<Format>>,
        /// Such as `gbk`, `big5`, `cp949` or `utf-16le`.
        encoding: Option<Charset>,
        /// Settles moves that fit two notations, and how coordinates count ranks.
        input_notation: Option<Name<InputNotation>>,
        variant: Option<Name<Variant>>,
        /// The rule set to judge by.
        rules: Option<Name<RuleSet>>,
        /// Gives each node a `text` in this notation.
        notation: Option<Name<Notation>>,
        /// The language of outcomes, errors and warnings.
        lang: Option<LanguageTag>,
    }
}

/// The games of a file, in its order.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the reply is written game by game, and this only describes it")]
pub(crate) struct Records {
    games: Vec<GameRecord>,
}

/// One game of a file, validated.
#[derive(Serialize, JsonSchema)]
struct GameRecord {
    variant: Name<Variant>,
    /// A rule set under which the game replays.
    rules: Name<RuleSet>,
    format: Name<Format>,
    encoding: String,
    /// Of the file's moves; null where they are not text.
    notation: Option<Name<Notation>>,
    tags: Members<String, String>,
    /// The start, even an impossible one; null if it cannot be read.
    fen: Option<String>,
    /// The text before the first move.
    comment: Option<String>,
    /// The main line in ICCS, up to an error or a final ending.
    moves: Vec<ToldIccs>,
    /// Every legal move, depth first, so the main line leads.
    nodes: Vec<Node>,
    /// As the file states it; `*` if it does not.
    result: Name<GameResult>,
    /// After `moves`; null without a valid start, as on a page of text.
    position: Option<Position>,
    warnings: Vec<RecordWarning>,
    error: Option<RecordFault>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    repetition_limit: Option<u32>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_capture_limit: Option<u32>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stalemate: Option<Name<Stalemate>>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_limit: Option<u32>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    on_offence: Option<Name<OnOffence>>,
    /// Present where the file overrides its `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    rulings: Option<Name<Rulings>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
}

/// Why a game could not be read to its end.
#[derive(Serialize, JsonSchema)]
struct RecordFault {
    code: Name<FaultCode>,
    detail: String,
    /// The move at fault, counted from 1; null if none is.
    ply: Option<usize>,
}

/// Something odd in a game that did not stop its main line.
#[derive(Serialize, JsonSchema)]
struct RecordWarning {
    code: Name<WarningCode>,
    detail: String,
    ply: Option<usize>,
}

/// Declares a type for some of the codes that the readers give as plain strings.
macro_rules! codes {
    ($type:ident: $($code:literal)+) => {
        #[derive(Clone, Copy)]
        struct $type(&'static str);

        impl Named for $type {
            const SCHEMA: &str = stringify!($type);

            fn all() -> impl Iterator<Item = Self> + Clone {
                [$($code),+].into_iter().map(Self)
            }

            fn name(self) -> &'static str {
                self.0
            }
        }
    };
}

codes! {
    FaultCode: "invalid_fen" "illegal_position" "illegal_move" "ambiguous_move" "unreadable_move" "unreadable_record"
    "limit_exceeded"
}
codes! {
    WarningCode: "played_past_ending" "ambiguous_move" "variation_dropped" "stray_text" "misnumbered" "start_assumed"
    "notation_assumed" "result_conflict" "encoding_guessed" "damaged_text" "more_warnings" "variant_assumed"
    "unreadable_result"
}

impl Declared for ReadRecordsQuery {
    const OPERATION: &str = "records/read";
    const TAKES_GAME: bool = false;
    type Reply = Records;
    type Line = ();
}

impl Query for ReadRecordsQuery {
    fn cost(&self, _: Extent, context: &Context) -> usize {
        1 + context.upload.bytes.len() / BYTES_A_QUOTA_UNIT
    }

    fn answer(&self, session: &mut Session, context: &Context, call: &mut Call) -> Result<Reply> {
        let budget = call.budget;
        let mut reader = RecordReader::new(self, &context.upload, session.lang, &context.service.limits, budget)?;
        let mut games = List::new("games", call);
        while let Some((record, Tree { main_plies, nodes, texts })) = reader.next(budget)? {
            let moves = nodes[..main_plies].iter().map(|node| ToldIccs(node.told())).collect();
            let mut texts = texts.into_iter();
            let nodes = nodes.into_iter().map(|node| Node::of(node, texts.next())).collect();
            games.push(&GameRecord { moves, nodes, ..record })?;
        }
        Ok(games.finish())
    }
}

/// A game's moves, from which a binding makes its own objects far sooner than from JSON.
pub struct Tree {
    /// How many of the nodes, from the first, are the game's `moves`.
    pub main_plies: usize,
    /// Its `nodes`.
    pub nodes: Vec<records::Node>,
    /// The `text` of each, if a notation was asked for.
    pub texts: Vec<String>,
}

/// Reads a file game by game, for a binding that gives the games one at a time.
pub struct RecordReader {
    reader: Reader,
    notation: Option<Notation>,
    lang: Language,
}

impl RecordReader {
    /// Whether all of the file is read within a millisecond or two.
    pub fn is_small(given: &Given) -> bool {
        records::unpacked_size(&given.upload.bytes) < MAX_SMALL_BYTES
    }

    /// Takes the JSON fields and the file of a request to `records/read`.
    pub fn open(given: &Given, limits: &Limits, budget: &Budget) -> Result<Self> {
        Self::new(&read_object(whole_json(given.fields, usize::MAX)?)?, &given.upload, given.language, limits, budget)
    }

    fn new(
        query: &ReadRecordsQuery,
        file: &Upload,
        language: Language,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self> {
        let (lang, notation) = (query.lang.map_or(language, |tag| tag.0), query.notation.map(|name| name.0));
        let variant = query.variant.map(|name| name.0);
        let rule_sets = variant.map_or(&RuleSet::ALL[..], Variant::rule_sets).iter().copied();
        let hints = Hints {
            format: query.format.map(|name| name.0),
            encoding: query.encoding.map(|charset| charset.0),
            charset: file.charset.as_deref().and_then(records::Encoding::from_name),
            named_as: file.name.as_deref().and_then(Format::from_file_name),
            notation: query.input_notation.and_then(|name| name.0.0),
            variant,
            rules: query.rules.map(|name| of_game("rules", name.0, rule_sets)).transpose()?,
        };
        let [games, plies, nodes] =
            [limits.max_record_games, limits.max_plies, limits.max_record_moves].map(|it| it as usize);
        let refused = |error| record_error(error, lang, budget);
        let open = || Reader::new(&file.bytes, &hints, FileLimits { games, plies, nodes, ..FileLimits::default() });
        // A reply that has begun cannot become an error, so a file that may pass a limit is looked through first.
        if limits.max_record_games != UNLIMITED {
            for variant in open().and_then(|reader| reader.survey(budget.flag())).map_err(refused)? {
                notation.map(|notation| of_game("notation", notation, notations(variant))).transpose()?;
            }
        }
        Ok(Self { reader: open().map_err(refused)?, notation, lang })
    }

    /// The next game, if there is one: its JSON, in which `moves` and `nodes` are empty, and its tree.
    pub fn next_game(&mut self, budget: &Budget) -> Result<Option<(Vec<u8>, Tree)>> {
        Ok(self.next(budget)?.map(|(record, tree)| (json(&record), tree)))
    }

    fn next(&mut self, budget: &Budget) -> Result<Option<(GameRecord, Tree)>> {
        let record = self.reader.next_record(budget.flag()).map_err(|error| record_error(error, self.lang, budget))?;
        record.map(|record| self.described(record, budget)).transpose()
    }

    fn described(&self, record: records::Record, budget: &Budget) -> Result<(GameRecord, Tree)> {
        let (rules, usual, lang) = (record.rules, Rules::from(record.rules.set), self.lang);
        let notation = self.notation.map(|it| of_game("notation", it, notations(rules.variant()))).transpose()?;
        let texts = notation.into_iter().flat_map(|notation| record.move_texts(notation));
        let texts = Vec::from_iter(texts.take_while(|_| !budget.is_stopped()));
        budget.check()?;
        let warning = |Diagnostic { code, message, ply }| RecordWarning {
            code: Name(WarningCode(code)),
            detail: sentence(message, lang),
            ply,
        };
        let fault = |Diagnostic { code, message, ply }| RecordFault {
            code: Name(FaultCode(code)),
            detail: sentence(message, lang),
            ply,
        };
        let described = GameRecord {
            opening: Opening::of(record.opening(), lang),
            variant: Name(rules.variant()),
            rules: Name(rules.set),
            format: Name(record.format),
            encoding: record.encoding.name(),
            notation: record.notation.map(Name),
            tags: Members(record.tags.0),
            fen: record.fen,
            comment: unless(record.comment, String::new()),
            moves: Vec::new(),
            nodes: Vec::new(),
            result: Name(record.result),
            position: record.game.as_ref().map(|game| Position::of(game, lang)),
            warnings: record.warnings.into_iter().map(warning).collect(),
            error: record.error.map(fault),
            repetition_limit: unless(rules.repetition_limit, usual.repetition_limit),
            no_capture_limit: unless(rules.no_capture_limit, usual.no_capture_limit),
            stalemate: unless(rules.stalemate, usual.stalemate).map(Name),
            game_limit: unless(rules.game_limit, usual.game_limit).flatten(),
            on_offence: unless(rules.on_offence, usual.on_offence).map(Name),
            rulings: unless(rules.rulings, usual.rulings).map(Name),
        };
        let main_plies = record.game.map_or(0, |game| game.ply());
        Ok((described, Tree { main_plies, nodes: record.nodes, texts }))
    }
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}
