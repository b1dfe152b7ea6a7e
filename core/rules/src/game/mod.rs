//! A position with its history, and the outcome.

mod outlook;
mod players;
mod resume;
mod verdicts;

use std::sync::{Arc, atomic::AtomicBool};

use multiversion::multiversion;
pub use outlook::{Foreseen, Repetition};
pub use players::PlayersEnding;
pub use resume::Resume;
use rustc_hash::FxHashMap;

use crate::{
    Illegal, Kind, Move, Outcome, Piece, Position, PositionError, Rules, Rulings, Side, Undo,
    jieqi::{Reveal, ToldMove},
    movement::Movement,
    referee::{self, Readings, Step},
    with_movement,
};

/// A game: a first position, the moves since, and the rules that judge them.
///
/// ```
/// use xiangqi_rules::{Ending, Game, RuleSet, Side};
///
/// let mut game = Game::from_fen("4k4/9/9/9/9/9/9/9/R8/5K3 w", RuleSet::Wxf.into())?;
/// for text in ["a1e1"].iter().chain(&["e9d9", "e1d1", "d9e9", "d1e1"].repeat(3)) {
///     game.push(text.parse()?)?;
/// }
/// let verdict = game.verdict().expect("the position has stood four times");
/// assert_eq!((verdict.ending, verdict.winner), (Ending::PerpetualCheck, Some(Side::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    ended_by: Option<PlayersEnding>,
    readings: Readings,
}

impl Game {
    /// A game from `start`.
    ///
    /// # Panics
    /// If `start` was validated under another rule set than that of `rules`.
    pub fn new(start: Position, rules: Rules) -> Self {
        assert_eq!(start.rule_set(), rules.set, "a game and its position share one rule set");
        // Nearly every game gets a move, if only to look ahead.
        let (mut steps, mut previous) = (Vec::with_capacity(4), Vec::with_capacity(4));
        steps.push(Step::first(&start));
        previous.push(None);
        Self {
            rules,
            start,
            position: start,
            steps,
            previous,
            latest: FxHashMap::from_iter([(start.hash(), 0)]),
            earlier_outcome: None,
            ended_by: None,
            readings: Readings::for_rules(rules.set),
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

    /// This game before its first move.
    pub fn restarted(&self) -> Self {
        Self { readings: self.readings.clone(), ..Self::new(self.start, self.rules) }
    }

    /// Gives the referee's searches a flag that ends them, or takes it away. Once it is set, no verdict can be trusted.
    pub fn stop_judging_on(&mut self, stop: Option<Arc<AtomicBool>>) {
        self.readings.stop = stop;
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The first position.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The current position. It knows nothing of a [`PlayersEnding`], a ruling or a forbidden move.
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

    /// How many of each kind `side` has lost, the most valuable first. They are read off the board, so that a
    /// [`Resume`] keeps them: all that a full set lacks, but for those that a named start gives as a handicap. In jieqi
    /// they are only those that have been seen.
    pub fn captured(&self, side: Side) -> [(Kind, u32); Kind::ALL.len()] {
        captured(self, side)
    }

    /// Makes room for that many more plies.
    pub fn reserve(&mut self, plies: usize) {
        self.steps.reserve(plies);
        self.previous.reserve(plies);
        self.latest.reserve(plies);
    }

    /// Plays a move.
    pub fn push(&mut self, mv: Move) -> Result<(), Illegal> {
        self.push_told(mv.into())
    }

    /// Plays a move with what it shows. That of a covered piece has to say what the piece is.
    pub fn push_told(&mut self, told: ToldMove) -> Result<(), Illegal> {
        if self.is_closed() {
            return Err(Illegal::GAME_OVER);
        }
        self.push_played_told(told)
    }

    /// Plays a move only to look ahead. Unlike [`push_told`](Self::push_told), it may [leave open](Position::leaves_open)
    /// what a covered piece is, which then neither moves nor attacks.
    pub fn suppose(&mut self, told: ToldMove) -> Result<(), Illegal> {
        self.judge_told(told).map(|()| self.advance(told))
    }

    /// Adds a move that has been played already. Unlike a new one, it may pass a [standing](Rulings::Standing) ruling.
    pub fn push_played(&mut self, mv: Move) -> Result<(), Illegal> {
        self.push_played_told(mv.into())
    }

    /// [`push_played`](Self::push_played) for a move with what it shows.
    pub fn push_played_told(&mut self, told: ToldMove) -> Result<(), Illegal> {
        if told.reveal == Reveal::NONE && self.push_while_plain(&[told.mv]) == 1 {
            return Ok(());
        }
        if self.ended_by.is_some() || (self.rules.rulings == Rulings::Final && self.ruling().is_some()) {
            return Err(Illegal::GAME_OVER);
        }
        self.judge_in_play(told.mv)?;
        self.position.judge_whole_reveal(told)?;
        if self.earlier_outcome.is_none() {
            self.earlier_outcome = self.ruling().map(|it| Outcome { is_final: false, ..self.with_evidence(it) });
        }
        self.advance(told);
        Ok(())
    }

    /// Adds moves for as long as they are legal and the referee can have nothing to say, as it has of most, and gives
    /// their number. It is quicker than [`push_played`](Self::push_played), which must then take the next.
    pub fn push_while_plain(&mut self, moves: &[Move]) -> usize {
        with_movement!(self.rules.variant(), M => push_while_plain::<M>(self, moves))
    }

    /// The same game, with what each move showed changed by `tell`.
    pub(crate) fn retold(&self, tell: impl Fn(ToldMove) -> ToldMove) -> Self {
        let mut game = self.clone();
        if self.told_moves().any(|told| tell(told) != told) {
            while game.pop().is_some() {}
            self.told_moves().for_each(|told| game.advance(tell(told)));
            (game.earlier_outcome, game.ended_by) = (self.earlier_outcome.clone(), self.ended_by);
        }
        game
    }

    /// Plays a move that the board allows, unjudged.
    fn advance(&mut self, told: ToldMove) {
        let (mv, undo) = (told.mv, self.position.make_told(told));
        self.record(mv, undo, self.position.in_check());
    }

    /// Adds the step of the move that has just been made.
    #[inline(always)]
    fn record(&mut self, mv: Move, undo: Undo, in_check: bool) {
        let step = self.steps[self.ply()].next(&self.position, mv, undo, in_check);
        self.previous.push(self.latest.insert(step.hash, self.steps.len()));
        self.steps.push(step);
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

    pub(crate) fn readings(&self) -> &Readings {
        &self.readings
    }

    /// The steps at which the position of step `last` has stood up to then, latest first.
    fn occurrences(&self, last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |&step| self.previous[step])
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn push_while_plain<M: Movement>(game: &mut Game, moves: &[Move]) -> usize {
    if M::HAS_COVERED_PIECES || game.ended_by.is_some() || game.rules.may_forbid() {
        return 0;
    }
    for (count, &mv) in moves.iter().enumerate() {
        let is_plain = !game.rests_on_history()
            && referee::by_limits(&game.rules, &game.position, &game.steps[game.ply()]).is_none()
            && M::is_legal(&game.position, mv);
        if !is_plain {
            return count;
        }
        let undo = game.position.make_face_up(mv);
        game.record(mv, undo, !M::checkers(game.position.board(), game.position.turn()).is_empty());
    }
    moves.len()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn captured(game: &Game, side: Side) -> [(Kind, u32); Kind::ALL.len()] {
    use Kind::{Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
    let (start, board) = (game.start.board(), game.position.board());
    let has_handicap = start.occupied().len() < 32 && game.start.is_named_start();
    let mut lost = [General, Chariot, Cannon, Horse, Elephant, Advisor, Soldier].map(|kind| (kind, 0));
    for (kind, count) in &mut lost {
        let had = if has_handicap { start.pieces(side, *kind).len() } else { kind.starting_count() };
        *count = had.saturating_sub(board.face_up(side, *kind).len() + board.unseen(Piece::new(side, *kind)));
    }
    lost
}
