//! The fields that name a game, checked and replayed.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use xiangqi_rules::{Game, PlayersEnding, PositionError, Rules, Side, Stalemate, Variant, notation::Notation};

use crate::{
    convert::{Count, Text},
    errors::Refusal,
    session::Session,
};

const REPETITION_LIMITS: RangeInclusive<u32> = 2..=100;
const NO_CAPTURE_LIMITS: RangeInclusive<u32> = 1..=1_000_000;

/// `Naming`: variant, rules, repetition limit, no-capture limit, stalemate, FEN, moves, the players' ending,
/// notation and input notation.
#[derive(FromPyObject)]
pub struct Naming(
    Text,
    Option<Text>,
    Option<Count>,
    Option<Count>,
    Option<Text>,
    Option<Text>,
    Vec<Text>,
    Option<(Text, Option<Text>)>,
    Text,
    Text,
);

impl Naming {
    /// The number of moves to replay.
    pub fn plies(&self) -> usize {
        self.6.len()
    }

    /// Replays the game.
    pub fn open(&self) -> Result<Session, Refusal> {
        let Self(variant, set, repetitions, quiet_plies, stalemate, fen, moves, ending, notation, input) = self;
        let variant = choose("variant", variant, Variant::ALL, Variant::name)?;
        let mut rules = Rules::from(variant);
        if let Some(set) = set {
            rules = choose("rules", set, variant.rule_sets().iter().copied(), |set| set.name())?.into();
        }
        if let Some(limit) = *repetitions {
            rules.repetition_limit = within("repetition_limit", limit, REPETITION_LIMITS)?;
        }
        if let Some(limit) = *quiet_plies {
            rules.no_capture_limit = within("no_capture_limit", limit, NO_CAPTURE_LIMITS)?;
        }
        if let Some(stalemate) = stalemate {
            rules.stalemate = choose("stalemate", stalemate, Stalemate::ALL, Stalemate::name)?;
        }
        let inputs = [None].into_iter().chain(notations(variant).map(Some));
        let mut session = Session {
            notation: choose_notation(notation, variant)?,
            input_notation: choose("input_notation", input, inputs, input_notation_name)?,
            game: fen.as_ref().map_or_else(|| Ok(Game::start(rules)), |fen| start_from(fen, rules))?,
        };
        session.game.reserve(moves.len());
        for text in moves {
            session.play(text, session.input_notation).map_err(|reason| session.refusal(reason))?;
        }
        if let Some((reason, loser)) = ending {
            end(&mut session.game, reason, loser.as_deref())?;
        }
        Ok(session)
    }
}

fn start_from(fen: &str, rules: Rules) -> Result<Game, Refusal> {
    Game::from_fen(fen, rules).map_err(|error| {
        let code = if matches!(error, PositionError::Fen(_)) { "invalid_fen" } else { "illegal_position" };
        Refusal::of_field(code, "fen", error)
    })
}

/// Ends a game by the players' act. The loser is by default the side to move.
pub fn end(game: &mut Game, reason: &str, loser: Option<&str>) -> Result<(), Refusal> {
    let variant = game.rules().variant();
    let named = loser.map(|name| choose("ended_by", name, Side::ALL, |side| side.name(variant))).transpose()?;
    let loser = named.unwrap_or(game.position().turn());
    let ending = match choose("ended_by", reason, ["agreement", "resignation", "timeout"], |name| name)? {
        "resignation" => PlayersEnding::Resignation(loser),
        "timeout" => PlayersEnding::Timeout(loser),
        _ if named.is_some() => return Err(Refusal::invalid("ended_by", "an agreement has no loser")),
        _ => PlayersEnding::Agreement,
    };
    game.end_by(ending).map_err(|_| Refusal::invalid("ended_by", "the game is already over"))
}

/// The notations that can tell a variant's moves apart.
pub fn notations(variant: Variant) -> impl Iterator<Item = Notation> + Clone {
    Notation::ALL.into_iter().filter(move |notation| notation.suits(variant))
}

/// The notation of that name, if it suits the variant.
pub fn choose_notation(name: &str, variant: Variant) -> Result<Notation, Refusal> {
    choose("notation", name, notations(variant), Notation::name)
}

/// The API's name for a way of reading moves.
pub fn input_notation_name(notation: Option<Notation>) -> &'static str {
    notation.map_or("auto", Notation::name)
}

/// The choice named `given`, or an error that lists them all.
pub fn choose<T: Copy>(
    field: &'static str,
    given: &str,
    choices: impl IntoIterator<Item = T> + Clone,
    name: impl Fn(T) -> &'static str,
) -> Result<T, Refusal> {
    choices.clone().into_iter().find(|&choice| name(choice) == given).ok_or_else(|| {
        let names: Vec<_> = choices.into_iter().map(name).collect();
        let given: String = given.chars().take(40).collect();
        Refusal::invalid(field, format_args!("{given:?} does not apply to this game; choose from {}", names.join(", ")))
    })
}

fn within(field: &'static str, Count(value): Count, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
    if value < i64::from(*range.start()) {
        return Err(Refusal::invalid(field, format_args!("it must be at least {}", range.start())));
    }
    let too_large = || Refusal::of_field("limit_exceeded", field, format_args!("it may be at most {}", range.end()));
    u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(too_large)
}
