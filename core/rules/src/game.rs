//! A position with its history, and the outcome.

use rustc_hash::FxHashMap;

use crate::{
    Ending, Illegal, Move, MoveList, Outcome, Position, PositionError, Rules, Side, Verdict,
    moves::in_iccs_order,
    referee::{self, Step},
};

/// An ending that the players bring about, not the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayersEnding {
    /// They agree to a draw.
    Agreement,
    /// This side resigns.
    Resignation(Side),
    /// This side runs out of time.
    Timeout(Side),
}

/// A game: a first position, the moves since, and the rules that judge them.
///
/// Play may go on after an outcome that is not final.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    start: Position,
    position: Position,
    steps: Vec<Step>,
    /// For each step, the one before it with the same position, so that repetitions are found without scanning.
    previous: Vec<Option<usize>>,
    latest: FxHashMap<u64, usize>,
    /// The earliest outcome before the current position.
    earlier_outcome: Option<Outcome>,
    ended_by: Option<Verdict>,
}

impl Game {
    /// A game from `start`.
    ///
    /// # Panics
    /// If `start` was validated under another rule set than that of `rules`.
    pub fn new(start: Position, rules: Rules) -> Self {
        assert_eq!(start.rule_set(), rules.set, "a game and its position share one rule set");
        Self {
            rules,
            start,
            position: start,
            steps: vec![Step::first(&start)],
            previous: vec![None],
            latest: FxHashMap::from_iter([(start.hash(), 0)]),
            earlier_outcome: None,
            ended_by: None,
        }
    }

    /// A game from the default start.
    pub fn start(rules: Rules) -> Self {
        Self::new(Position::start(rules.set), rules)
    }

    /// A game from a FEN.
    pub fn from_fen(fen: &str, rules: Rules) -> Result<Self, PositionError> {
        Ok(Self::new(Position::from_fen(fen, rules.set)?, rules))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The first position.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The current position. It knows nothing of a [`PlayersEnding`].
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of plies played.
    pub fn ply(&self) -> usize {
        self.steps.len() - 1
    }

    /// The moves played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.steps[1..].iter().map(|step| step.mv)
    }

    /// The history: the first position's step, then one for each ply.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The legal moves in ICCS order: none once the players have ended the game.
    pub fn legal_moves(&self) -> MoveList {
        if self.ended_by.is_some() { MoveList::new() } else { in_iccs_order(&self.position.legal_moves()) }
    }

    /// Whether `mv` is legal, and if not, why.
    pub fn judge(&self, mv: Move) -> Result<(), Illegal> {
        if self.ended_by.is_some() { Err(Illegal::GAME_OVER) } else { self.position.judge(mv) }
    }

    /// Makes room for that many more plies.
    pub fn reserve(&mut self, plies: usize) {
        self.steps.reserve(plies);
        self.previous.reserve(plies);
        self.latest.reserve(plies);
    }

    /// Plays a move.
    pub fn push(&mut self, mv: Move) -> Result<(), Illegal> {
        self.judge(mv)?;
        if self.earlier_outcome.is_none() {
            self.earlier_outcome = self.with_evidence(self.verdict_with_moves_left());
        }
        let undo = self.position.make(mv);
        let step = self.steps[self.ply()].next(&self.position, mv, undo, self.position.in_check());
        self.previous.push(self.latest.insert(step.hash, self.steps.len()));
        self.steps.push(step);
        Ok(())
    }

    /// Takes back the last move, and with it any [`PlayersEnding`].
    pub fn pop(&mut self) -> Option<Move> {
        self.ended_by = None;
        if self.ply() == 0 {
            return None;
        }
        let step = self.steps.pop()?;
        match self.previous.pop().flatten() {
            Some(previous) => self.latest.insert(step.hash, previous),
            None => self.latest.remove(&step.hash),
        };
        self.position.unmake(step.mv, step.undo);
        let ply = self.ply();
        self.earlier_outcome.take_if(|outcome| outcome.ply >= ply);
        Some(step.mv)
    }

    /// Ends the game by the players' act, unless it already has a final outcome.
    pub fn end_by(&mut self, ending: PlayersEnding) -> Result<(), Illegal> {
        if self.is_over() {
            return Err(Illegal::GAME_OVER);
        }
        self.ended_by = Some(match ending {
            PlayersEnding::Agreement => Verdict::draw(Ending::Agreement),
            PlayersEnding::Resignation(loser) => Verdict::win(!loser, Ending::Resignation),
            PlayersEnding::Timeout(loser) => Verdict::win(!loser, Ending::Timeout),
        });
        Ok(())
    }

    /// Whether no move can follow.
    pub fn is_over(&self) -> bool {
        self.ended_by.is_some() || !self.position.has_legal_move()
    }

    /// The verdict on the current position, without the work of gathering evidence.
    pub fn verdict(&self) -> Option<Verdict> {
        self.ended_by.or_else(|| self.board_verdict())
    }

    /// The outcome of the current position.
    pub fn outcome(&self) -> Option<Outcome> {
        self.with_evidence(self.verdict())
    }

    /// The earliest outcome in the history, the current position included.
    pub fn first_outcome(&self) -> Option<Outcome> {
        self.earlier_outcome.clone().or_else(|| self.with_evidence(self.board_verdict().or(self.ended_by)))
    }

    /// The outcome that `mv` would bring. The game is left as it was.
    pub fn outcome_after(&mut self, mv: Move) -> Result<Option<Outcome>, Illegal> {
        self.push(mv)?;
        let outcome = self.outcome();
        self.pop();
        Ok(outcome)
    }

    /// The steps at which the position of step `last` has stood up to then, latest first.
    pub(crate) fn occurrences(&self, last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |&step| self.previous[step])
    }

    /// The occurrences on which the current position is judged, if it has repeated often enough.
    fn repetition(&self) -> Option<Vec<usize>> {
        let first = self.occurrences(self.ply()).nth(self.rules.laps())?;
        Some(self.occurrences(self.ply()).take_while(|&step| step >= first).collect())
    }

    fn board_verdict(&self) -> Option<Verdict> {
        if self.position.has_legal_move() {
            self.verdict_with_moves_left()
        } else {
            Some(referee::without_moves(&self.rules, &self.position))
        }
    }

    fn verdict_with_moves_left(&self) -> Option<Verdict> {
        referee::with_moves_left(&self.rules, &self.position, &self.steps, self.repetition().as_deref())
    }

    fn with_evidence(&self, verdict: Option<Verdict>) -> Option<Outcome> {
        let verdict = verdict?;
        let first = self.occurrences(self.ply()).nth(self.rules.laps()).filter(|_| verdict.ending.is_repetition());
        let ruling = first.map(|first| referee::ruling(&self.position, &self.steps, first));
        Some(Outcome { verdict, ply: self.ply(), ruling })
    }
}
