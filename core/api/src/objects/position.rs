//! The state of a game, and the faults of a position that cannot arise.

use schemars::JsonSchema;
use serde::Serialize;
use xiangqi_rules::{
    Board, Ending, Fault, FaultKind, Game, PositionError, RuleSet, Side, Variant, jieqi, notation::Notation,
};

use super::Outcome;
use crate::{
    Error, ErrorCode, Language,
    messages::{listed, piece_name, side_name},
    names::{BySide, Fen, IccsList, KindList, Name, Named, Point, SideName, by_side, points},
    places::point_name,
};

/// The state of a game after its moves.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Position {
    variant: Name<Variant>,
    rules: Name<RuleSet>,
    fen: Fen,
    turn: Name<SideName>,
    /// The number of moves played since the request's `fen`.
    ply: usize,
    in_check: bool,
    /// The points of the pieces that give check.
    checkers: Vec<Point>,
    outcome: Option<Outcome>,
    /// The earliest outcome in the history.
    first_outcome: Option<Outcome>,
    resume: Resume,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points>,
    /// Null until a position's second occurrence.
    repetition: Option<Repetition>,
    /// The pieces that each side has lost, the most valuable first. In jieqi, those that have been seen.
    captured: BySide<KindList>,
    /// In janggi: a pass would accept a bikjang.
    #[serde(skip_serializing_if = "Option::is_none")]
    bikjang: Option<bool>,
    /// In jieqi: what is not known of each side's pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    unseen: Option<BySide<Unseen>>,
}

/// One side's pieces that have not been seen. Each covered piece is equally likely to be any of `pool`.
#[derive(Serialize, JsonSchema)]
struct Unseen {
    pool: KindList,
    /// The points of the covered pieces.
    covered: Vec<Point>,
    /// How many were captured without being shown. They are still in `pool`.
    captured: u32,
}

impl Unseen {
    fn of(board: &Board, side: Side) -> Self {
        let covered = board.covered() & board.side(side);
        Self {
            pool: KindList::of(jieqi::pool(board, side)),
            covered: points(covered),
            captured: jieqi::pool_size(board, side) - covered.len(),
        }
    }
}

/// A short game that keeps all the state the rules need. A client may store it in place of the whole game.
#[derive(Serialize, JsonSchema)]
struct Resume {
    fen: Fen,
    moves: IccsList,
}

/// Janggi's material count. Han's includes the deom of 1.5.
#[derive(Serialize, JsonSchema)]
struct Points {
    cho: f32,
    han: f32,
}

/// A position that has stood before, and who would be blamed if nobody varied.
#[derive(Serialize, JsonSchema)]
struct Repetition {
    /// How often it has stood, this time included.
    count: u32,
    /// The occurrence at which it is judged.
    limit: u32,
    offender: Option<Name<SideName>>,
    offence: Option<Name<Offence>>,
}

#[derive(Clone, Copy)]
struct Offence(Ending);

impl Named for Offence {
    const SCHEMA: &str = "Offence";

    fn all() -> impl Iterator<Item = Self> + Clone {
        Ending::ALL.into_iter().filter(|ending| ending.refusal().is_some()).map(Self)
    }

    fn name(self) -> &'static str {
        self.0.name()
    }
}

impl Position {
    pub fn of(game: &Game, lang: Language) -> Self {
        let (position, resume) = (game.position(), game.resume());
        let (variant, checkers, fen) = (position.variant(), position.checkers(), Fen(position.fen()));
        let resume_fen = if resume.moves.is_empty() { fen.clone() } else { Fen(resume.position.fen()) };
        let material = || Points { cho: position.points(Side::Red), han: position.points(Side::Black) };
        let repetition = |it: xiangqi_rules::Repetition| Repetition {
            count: it.count,
            limit: it.limit,
            offender: it.offence.map(|(side, _)| SideName::of(side, variant)),
            offence: it.offence.map(|(_, ending)| Name(Offence(ending))),
        };
        let outcome = game.outcome();
        let first_outcome = if outcome.is_some() { game.first_outcome() } else { game.earlier_outcome().cloned() };
        Self {
            variant: Name(variant),
            rules: Name(position.rule_set()),
            fen,
            turn: SideName::of(position.turn(), variant),
            ply: game.ply(),
            in_check: !checkers.is_empty(),
            checkers: points(checkers),
            outcome: outcome.map(|outcome| Outcome::of(outcome, position, lang)),
            first_outcome: first_outcome.map(|outcome| Outcome::of(outcome, position, lang)),
            resume: Resume { fen: resume_fen, moves: IccsList::of(&resume.moves) },
            points: variant.capabilities().has_points.then(material),
            repetition: game.repetition().map(repetition),
            captured: by_side(variant, |side| KindList::of(game.captured(side))),
            bikjang: variant.capabilities().generals_may_face.then(|| position.in_bikjang() && !game.is_over()),
            unseen: (variant.capabilities().has_covered_pieces)
                .then(|| by_side(variant, |side| Unseen::of(position.board(), side))),
        }
    }
}

/// One reason why an arrangement of pieces cannot arise in a game.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PositionFault {
    code: Name<FaultKind>,
    message: String,
    /// The points of the pieces at fault; none for a missing general.
    squares: Vec<Point>,
}

/// The error for a `fen` that gives no position.
pub(crate) fn position_error(error: &PositionError, lang: Language, notation: Notation) -> Error {
    let PositionError::Illegal(illegal) = error else { return Error::of_field(ErrorCode::InvalidFen, "fen", error) };
    let start = xiangqi_rules::Position::start(illegal.variant.default_rule_set());
    let worded = |&Fault { kind, piece, squares }: &Fault| PositionFault {
        code: Name(kind),
        message: say!(
            RULES,
            lang,
            format!("fault.{kind}"),
            side = side_name(lang, piece.side(), illegal.variant),
            piece = piece_name(lang, piece, illegal.variant),
            points = listed(lang, squares.map(|square| point_name(lang, notation, &start, piece.side(), square))),
            count = squares.len(),
            most = piece.kind().starting_count(),
        ),
        squares: points(squares),
    };
    let faults = illegal.faults.iter().map(worded).collect();
    Error::of_field(ErrorCode::IllegalPosition, "fen", error).with(|problem| problem.faults = Some(faults))
}
