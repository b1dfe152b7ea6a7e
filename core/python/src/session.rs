//! A game together with the notations that it is read and written in, and the questions asked of it.

use xiangqi_rules::{
    Game, Illegal, Move, MoveList, Outcome, Reason, Square,
    notation::{self, Notation, ReadError},
};

use crate::{
    convert::{Moves, Point},
    errors::Refusal,
    report::{LegalMovesReport, MoveReport, PositionReport, ReasonReport, ReplayReport, ValidationReport},
};

/// In a replay only this many outcomes carry their evidence, which would else grow with the square of the game.
const RULINGS_IN_A_REPLAY: usize = 16;

type Judged<T> = Result<T, Box<ReasonReport>>;

/// A game and its notations.
#[derive(Clone)]
pub struct Session {
    /// The game.
    pub game: Game,
    /// How `text` is written.
    pub notation: Notation,
    /// How moves are read; `None` is `auto`.
    pub input_notation: Option<Notation>,
}

impl Session {
    /// The one move that `text` names, legal or not.
    pub fn read(&self, text: &str, notation: Option<Notation>) -> Judged<Move> {
        notation::read(self.game.position(), text, notation).map_err(|error| {
            let (code, candidates) = match error {
                ReadError::Unreadable => ("unreadable_move", None),
                ReadError::Ambiguous(moves) => ("ambiguous_move", Some(Moves(moves))),
                ReadError::NoSuchMove => ("no_such_move", None),
            };
            Box::new(ReasonReport { candidates, ..ReasonReport::of(self.game.position(), code, text, None) })
        })
    }

    /// Reads a move and plays it.
    pub fn play(&mut self, text: &str, notation: Option<Notation>) -> Judged<Move> {
        let mv = self.read(text, notation).map_err(|reason| {
            let over = || Box::new(ReasonReport::of(self.game.position(), Reason::GameOver.name(), text, None));
            if self.game.is_over() { over() } else { reason }
        })?;
        self.game.push(mv).map_err(|Illegal { reason, squares }| {
            let report = ReasonReport::of(self.game.position(), reason.name(), text, Some(mv));
            Box::new(ReasonReport { squares: squares.map(Point).collect(), ..report })
        })?;
        Ok(mv)
    }

    /// The error for a move that had to be the next one.
    pub fn refusal(&self, reason: Box<ReasonReport>) -> Refusal {
        Refusal::Move(reason, self.game.ply() + 1)
    }

    /// Reads a move, plays it and describes it.
    pub fn push(&mut self, text: &str, notation: Option<Notation>) -> Judged<MoveReport> {
        let before = *self.game.position();
        let mv = self.play(text, notation)?;
        Ok(MoveReport::of(&before, mv, notation::write(&before, mv, self.notation), self.game.outcome()))
    }

    /// Takes back the last move, if there is one, and describes it.
    pub fn pop(&mut self) -> Option<MoveReport> {
        let last = self.game.moves().next_back()?;
        self.game.pop();
        Some(self.describe(last))
    }

    /// Describes a legal move.
    fn describe(&mut self, mv: Move) -> MoveReport {
        let (before, outcome) = (*self.game.position(), self.game.outcome_after(mv).unwrap_or_default());
        MoveReport::of(&before, mv, notation::write(&before, mv, self.notation), outcome)
    }

    /// The legal moves, or only those from the point named `origin`.
    pub fn legal_moves(&self, origin: Option<&str>) -> Result<MoveList, Refusal> {
        let mut moves = self.game.legal_moves();
        if let Some(origin) = origin {
            let origin: Square = origin.parse().map_err(|error| Refusal::invalid("from", error))?;
            moves.retain(|mv| !mv.is_pass() && mv.from() == origin);
        }
        Ok(moves)
    }

    /// Describes legal moves.
    pub fn details(&mut self, moves: &[Move]) -> Vec<MoveReport> {
        moves.iter().map(|&mv| self.describe(mv)).collect()
    }

    /// The position with these of its legal moves.
    pub fn survey(&mut self, moves: &[Move], details: bool) -> LegalMovesReport {
        LegalMovesReport {
            position: PositionReport::of(&self.game),
            moves: Moves(moves.to_vec()),
            details: details.then(|| self.details(moves)),
        }
    }

    /// Judges a move, and leaves the game as it was.
    pub fn validate(&mut self, text: &str, details: bool) -> ValidationReport {
        let verdict = self.push(text, self.input_notation);
        let after = self.survey(&self.game.legal_moves(), details);
        match verdict {
            Ok(played) => {
                self.game.pop();
                ValidationReport { played: Some(played), reason: None, after }
            }
            Err(reason) => ValidationReport { played: None, reason: Some(*reason), after },
        }
    }

    /// Describes every move played.
    pub fn replay(&self) -> ReplayReport {
        let mut game = Game::new(*self.game.start_position(), *self.game.rules());
        let mut rulings = 0;
        let describe = |mv| {
            let before = *game.position();
            game.push(mv).expect("the move was legal when it was played");
            let outcome = if rulings < RULINGS_IN_A_REPLAY {
                game.outcome().inspect(|outcome| rulings += usize::from(outcome.ruling.is_some()))
            } else {
                game.verdict().map(|verdict| Outcome { verdict, ply: game.ply(), ruling: None })
            };
            (MoveReport::of(&before, mv, notation::write(&before, mv, self.notation), outcome), game.position().fen())
        };
        ReplayReport { position: PositionReport::of(&self.game), plies: self.game.moves().map(describe).collect() }
    }

    /// Writes ICCS moves that are played on from here.
    pub fn line_text<'a>(&self, line: impl Iterator<Item = &'a str>) -> Result<Vec<String>, Refusal> {
        let mut ahead = self.clone();
        let play = |text| ahead.play(text, Some(Notation::Iccs)).map_err(|reason| ahead.refusal(reason));
        let moves = line.map(play).collect::<Result<Vec<_>, _>>()?;
        Ok(notation::write_line(self.game.position(), &moves, self.notation))
    }
}
