//! The idea of a move. Each is a claim checked against the board and the searched line; the wording is left to callers.

mod gains;
mod threats;

use xiangqi_rules::{Game, Illegal, Move, Piece, Position, Square};

use self::gains::Ledger;

/// What a move is for. The first of these that is true is given, except that winning a mere soldier ranks after
/// [`Trades`](Self::Trades).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// It forces mate.
    Mates,
    /// It forces a win by a ruling or on points.
    WinsByRule,
    /// No other move is legal.
    OnlyMove,
    /// The opponent has a forced win after it.
    FacesMate,
    /// The game is drawn by it.
    Draws,
    /// It takes back on the point where the opponent has just captured.
    Recaptures,
    /// The piece attacks two targets, not both soldiers, and in the line takes one, winning material.
    Forks,
    /// The line wins the target for nothing but even trades.
    WinsPiece,
    /// The line wins the target for something of less worth.
    WinsExchange,
    /// Another move, the threat, would lose by repeating.
    AvoidsLosingRepetition,
    /// It gets out of check.
    EscapesCheck,
    /// The threat would begin a forced mate, and after the move there is none as quick.
    StopsMate,
    /// The threat would win the piece that moves, which cannot be won where it lands.
    EscapesThreat,
    /// The threat would win another piece, which can no longer be won.
    StopsThreat,
    /// It captures a piece of its own worth, and in the line is taken back.
    Trades,
    /// If the opponent passed, the threat would begin a forced mate.
    ThreatensMate,
    /// It checks.
    GivesCheck,
    /// If the opponent passed, the threat would win the target, which could not be won before.
    ThreatensPiece,
    /// None of the above.
    ImprovesPosition,
}

impl Code {
    /// The name that clients see.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mates => "mates",
            Self::WinsByRule => "wins_by_rule",
            Self::OnlyMove => "only_move",
            Self::FacesMate => "faces_mate",
            Self::Draws => "draws",
            Self::Recaptures => "recaptures",
            Self::Forks => "forks",
            Self::WinsPiece => "wins_piece",
            Self::WinsExchange => "wins_exchange",
            Self::AvoidsLosingRepetition => "avoids_losing_repetition",
            Self::EscapesCheck => "escapes_check",
            Self::StopsMate => "stops_mate",
            Self::EscapesThreat => "escapes_threat",
            Self::StopsThreat => "stops_threat",
            Self::Trades => "trades",
            Self::ThreatensMate => "threatens_mate",
            Self::GivesCheck => "gives_check",
            Self::ThreatensPiece => "threatens_piece",
            Self::ImprovesPosition => "improves_position",
        }
    }
}

/// A move's idea and what it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Idea {
    /// What the move is for.
    pub code: Code,
    /// The pieces concerned, on their points before the move.
    pub targets: Vec<(Piece, Square)>,
    /// The move stopped, threatened or avoided, and the position in which it would be played.
    pub threat: Option<(Position, Move)>,
    /// The moves to mate, with [`Code::Mates`].
    pub mate_in: Option<u32>,
}

impl Idea {
    fn plain(code: Code) -> Self {
        Self { code, targets: Vec::new(), threat: None, mate_in: None }
    }

    fn about(code: Code, position: &Position, squares: impl IntoIterator<Item = Square>) -> Self {
        let targets = squares.into_iter().filter_map(|square| Some((position.piece_at(square)?, square))).collect();
        Self { targets, ..Self::plain(code) }
    }

    fn with_threat(self, position: Position, mv: Move) -> Self {
        Self { threat: Some((position, mv)), ..self }
    }
}

/// A forced result that a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forced {
    /// The mover's moves to it; negative for a loss.
    pub moves: i32,
    /// Whether it is a ruling rather than a mate.
    pub by_rule: bool,
}

/// The idea of `mv`, which a search expects to be followed by `rest` and to lead to `forced`.
pub fn explain(game: &Game, mv: Move, rest: &[Move], forced: Option<Forced>) -> Result<Idea, Illegal> {
    let position = game.position();
    let mut played = game.clone();
    let line = [&[mv], rest].concat();
    line.iter().try_for_each(|&mv| played.push(mv))?;
    for _ in rest {
        played.pop();
    }
    if let Some(idea) = decisive(position, &played, forced) {
        return Ok(idea);
    }
    let ledger = Ledger::new(position, &line);
    let gain = ledger.recapture(game).or_else(|| ledger.fork()).or_else(|| ledger.win());
    let after = played.position();
    let idea = gain
        .clone()
        .filter(|idea| idea.code == Code::Recaptures || !gains::is_only_a_soldier(idea))
        .or_else(|| threats::avoided_repetition(game, &played))
        .or_else(|| threats::escaped_check(position, after))
        .or_else(|| threats::stopped_mate(game, &played, mv))
        .or_else(|| threats::stopped_capture(position, mv, ledger.loses_material()))
        .or_else(|| ledger.trade())
        .or(gain)
        .or_else(|| threats::threatened_mate(&played))
        .or_else(|| after.in_check().then(|| Idea::plain(Code::GivesCheck)))
        .or_else(|| threats::threatened_piece(position, mv));
    Ok(idea.unwrap_or(Idea::plain(Code::ImprovesPosition)))
}

/// The ideas beside which no other matters.
fn decisive(position: &Position, played: &Game, forced: Option<Forced>) -> Option<Idea> {
    let code = match forced {
        Some(Forced { moves: moves @ 1.., by_rule: false }) if !wins_on_points(played) => {
            return Some(Idea { mate_in: Some(moves.unsigned_abs()), ..Idea::plain(Code::Mates) });
        }
        Some(Forced { moves: 1.., .. }) => Code::WinsByRule,
        _ if position.legal_moves().len() == 1 => Code::OnlyMove,
        Some(_) => Code::FacesMate,
        None if played.verdict()?.winner.is_none() => Code::Draws,
        None => return None,
    };
    Some(Idea::plain(code))
}

fn wins_on_points(played: &Game) -> bool {
    played.position().passes() > 0 && played.is_over()
}
