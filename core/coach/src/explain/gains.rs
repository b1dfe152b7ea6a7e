//! Ideas that the captures of a line bear out: wins, forks, recaptures and trades.

use xiangqi_rules::{Game, Kind, Move, Position, Square};

use super::{Code, Idea, threats::handed_over};
use crate::material::{booty, exchange, winning_captures, worth};

/// A capture later than the mover's third move is not what the first was about.
const LAST_TELLING_PLY: usize = 4;

struct Capture {
    ply: usize,
    worth: i32,
    /// Where the captured piece stood before the line.
    origin: Square,
}

impl Capture {
    fn is_won(&self) -> bool {
        self.ply.is_multiple_of(2)
    }
}

/// The captures of a line, seen by the side that plays its first move.
pub(super) struct Ledger<'a> {
    position: &'a Position,
    line: &'a [Move],
    captures: Vec<Capture>,
    /// What the opponent could still win where the line breaks off.
    owed: i32,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(position: &'a Position, line: &'a [Move]) -> Self {
        let mut origins: Vec<Square> = Square::all().collect();
        let (mut current, mut captures) = (*position, Vec::new());
        for (ply, &mv) in line.iter().enumerate() {
            let worth = booty(&current, mv);
            if worth > 0 {
                captures.push(Capture { ply, worth, origin: origins[mv.to().index()] });
            }
            origins[mv.to().index()] = origins[mv.from().index()];
            current.make(mv);
        }
        let owed = winning_captures(&current).filter(|_| line.len() % 2 == 1).max().map_or(0, |(gain, _)| gain);
        Self { position, line, captures, owed }
    }

    fn balance(captures: &[Capture]) -> i32 {
        captures.iter().map(|capture| if capture.is_won() { capture.worth } else { -capture.worth }).sum()
    }

    fn final_balance(&self) -> i32 {
        Self::balance(&self.captures) - self.owed
    }

    /// The captures up to the first lull after one of the mover's.
    fn skirmish(&self) -> &[Capture] {
        let Some(first) = self.captures.iter().position(Capture::is_won) else { return &self.captures };
        let more = self.captures[first..].windows(2).take_while(|pair| pair[1].ply - pair[0].ply <= 2).count();
        &self.captures[..=first + more]
    }

    /// What the first skirmish wins and the rest of the line keeps.
    fn gain(&self) -> i32 {
        Self::balance(self.skirmish()).min(self.final_balance())
    }

    /// Whether the opponent captures at once and comes out ahead.
    pub(super) fn loses_material(&self) -> bool {
        self.captures.iter().any(|capture| capture.ply == 1) && Self::balance(self.skirmish()) < 0
    }

    pub(super) fn recapture(&self, game: &Game) -> Option<Idea> {
        let (last, mv) = (game.steps().last()?, self.line[0]);
        let lost = worth(self.position.variant(), last.undo.captured?.kind());
        let takes_back = !mv.is_pass() && mv.to() == last.mv.to() && self.gain() <= lost;
        takes_back.then(|| Idea::about(Code::Recaptures, self.position, [mv.to()]))
    }

    pub(super) fn fork(&self) -> Option<Idea> {
        let &[mv, _, harvest, ..] = self.line else { return None };
        if self.gain() <= 0 || mv.is_pass() || harvest.is_pass() || harvest.from() != mv.to() {
            return None;
        }
        let after = self.position.after(mv);
        let again = handed_over(&after);
        let is_target = |square: Square| {
            let capture = Move::new(mv.to(), square);
            if after.board().general(after.turn()) == Some(square) {
                after.checkers().contains(mv.to())
            } else {
                again.is_legal(capture) && exchange(&again, capture) > 0
            }
        };
        let enemies = after.reach(mv.to()) & after.board().side(after.turn());
        let mut targets: Vec<Square> = enemies.filter(|&square| is_target(square)).collect();
        let taken = self.captures.iter().find(|capture| capture.ply == 2)?.origin;
        if targets.len() < 2 || harvest.to() != taken || !targets.contains(&taken) {
            return None;
        }
        let variant = after.variant();
        targets.sort_by_key(|&square| after.piece_at(square).map(|piece| -worth(variant, piece.kind())));
        Some(Idea::about(Code::Forks, self.position, targets)).filter(|fork| !is_only_a_soldier(fork))
    }

    pub(super) fn win(&self) -> Option<Idea> {
        let skirmish = self.skirmish();
        let first = skirmish.iter().find(|capture| capture.is_won())?;
        let soldier = worth(self.position.variant(), Kind::Soldier);
        if self.gain() <= 0 || first.ply > if self.gain() > soldier { LAST_TELLING_PLY } else { 2 } {
            return None;
        }
        // Even trades cancel out, those on the same point first: the capture that was answered is the one traded.
        let (mut won, lost): (Vec<_>, Vec<_>) = skirmish.iter().partition(|capture| capture.is_won());
        let mut pays = skirmish.len() == self.captures.len() && self.owed > 0;
        for loss in lost {
            let even = won.iter().enumerate().filter(|(_, capture)| capture.worth == loss.worth);
            match even.min_by_key(|(_, capture)| capture.ply.abs_diff(loss.ply)) {
                Some((index, _)) => drop(won.remove(index)),
                None => pays = true,
            }
        }
        let prize = won.into_iter().rev().max_by_key(|capture| capture.worth)?;
        let code = if pays || self.gain() < prize.worth { Code::WinsExchange } else { Code::WinsPiece };
        Some(Idea::about(code, self.position, [prize.origin]))
    }

    pub(super) fn trade(&self) -> Option<Idea> {
        let [taken, given, ..] = self.skirmish() else { return None };
        let even = (taken.ply, given.ply) == (0, 1) && taken.worth == given.worth;
        (even && given.origin == self.line[0].from()).then(|| Idea::about(Code::Trades, self.position, [taken.origin]))
    }
}

pub(super) fn is_only_a_soldier(idea: &Idea) -> bool {
    idea.targets.iter().all(|(piece, _)| piece.kind() == Kind::Soldier)
}
