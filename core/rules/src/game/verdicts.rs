//! What the referee says of a game as it stands, and of the moves that could follow.

use crate::{
    Bitboard, Ending, Game, Illegal, Move, MoveList, Outcome, Rulings, Verdict,
    jieqi::ToldMove,
    moves::sort_in_iccs_order,
    referee::{self, Judgement},
};

impl Game {
    /// The legal moves in ICCS order, without those that the rules forbid as offences. None once the game is over.
    pub fn legal_moves(&self) -> MoveList {
        if self.is_closed() {
            return MoveList::new();
        }
        let mut moves = self.position.legal_moves();
        sort_in_iccs_order(&mut moves);
        if self.rules.may_forbid() {
            moves.retain(|&mut mv| self.forbidden(mv).is_none());
        }
        moves
    }

    /// Whether `mv` is legal, and if not, why.
    pub fn judge(&self, mv: Move) -> Result<(), Illegal> {
        if self.is_closed() {
            return Err(Illegal::GAME_OVER);
        }
        self.judge_in_play(mv)
    }

    /// Whether a move is legal and can show what it is said to, and if not, why.
    pub fn judge_told(&self, told: ToldMove) -> Result<(), Illegal> {
        self.judge(told.mv).and_then(|()| self.position.judge_reveal(told))
    }

    /// Whether `mv` is legal if no ruling has ended the game.
    pub(super) fn judge_in_play(&self, mv: Move) -> Result<(), Illegal> {
        let offence =
            |reason| Illegal { reason, squares: if mv.is_pass() { Bitboard::EMPTY } else { Bitboard::of(mv.to()) } };
        self.position
            .judge(mv)
            .and_then(|()| self.forbidden(mv).and_then(Ending::refusal).map(offence).map_or(Ok(()), Err))
            .map_err(|illegal| if self.has_allowed_move() { illegal } else { Illegal::GAME_OVER })
    }

    /// Whether no move can follow.
    pub fn is_over(&self) -> bool {
        self.is_closed() || !self.has_allowed_move()
    }

    /// The verdict on the current position, without the work of gathering evidence.
    pub fn verdict(&self) -> Option<Verdict> {
        self.players_verdict().or_else(|| self.board_judgement().map(|judgement| judgement.verdict))
    }

    /// The outcome of the current position.
    pub fn outcome(&self) -> Option<Outcome> {
        self.players_outcome().or_else(|| self.board_outcome())
    }

    /// [`outcome`](Self::outcome) without its evidence.
    pub fn bare_outcome(&self) -> Option<Outcome> {
        self.players_outcome().or_else(|| Some(self.with_evidence(self.board_judgement()?.verdict.into())))
    }

    /// The earliest outcome in the history, the current position included.
    pub fn first_outcome(&self) -> Option<Outcome> {
        self.earlier_outcome.clone().or_else(|| self.board_outcome()).or_else(|| self.players_outcome())
    }

    /// The earliest outcome before the current position.
    pub fn earlier_outcome(&self) -> Option<&Outcome> {
        self.earlier_outcome.as_ref()
    }

    /// The outcome that `mv` would bring. The game is left as it was.
    pub fn outcome_after(&mut self, mv: Move) -> Result<Option<Outcome>, Illegal> {
        self.look_ahead(mv.into(), |_, outcome| outcome)
    }

    /// Shows `look` the game after a move, and the outcome, and then takes the move back. If the move leaves open what it
    /// shows, only a win is certain.
    pub fn look_ahead<T>(
        &mut self,
        told: ToldMove,
        look: impl FnOnce(&Self, Option<Outcome>) -> T,
    ) -> Result<T, Illegal> {
        let is_open = self.position.leaves_open(told);
        self.suppose(told)?;
        let seen = look(self, self.outcome().filter(|outcome| !is_open || outcome.verdict.winner.is_some()));
        self.pop();
        Ok(seen)
    }

    /// Whether the players or a final ruling have ended the game, whatever moves the board has left.
    pub(super) fn is_closed(&self) -> bool {
        self.ended_by.is_some() || (self.rules.rulings != Rulings::Advisory && self.ruling().is_some())
    }

    fn has_allowed_move(&self) -> bool {
        if self.rules.may_forbid() {
            self.position.legal_moves().into_iter().any(|mv| self.forbidden(mv).is_none())
        } else {
            self.position.has_legal_move()
        }
    }

    /// The offence for which a move that the board allows is refused. A move that ends the game on the board never is.
    fn forbidden(&self, mv: Move) -> Option<Ending> {
        if !self.rules.may_forbid() {
            return None;
        }
        let earlier = self.occurrences_if_judged_after(mv);
        if earlier.is_none() && !self.rules.set.judges_runs() {
            return None;
        }
        let mut position = self.position;
        let undo = position.make(mv);
        let first = self.ply().saturating_sub(referee::MAX_JUDGED_PLIES);
        let next = self.steps[self.ply()].next(&position, mv, undo, position.in_check());
        let steps = [&self.steps[first..], &[next]].concat();
        // An occurrence before `first` counts, but is too early to be looked at.
        let within = |step: usize| step.saturating_sub(first);
        let occurrences =
            earlier.map(|earlier| Vec::from_iter([self.steps.len()].into_iter().chain(earlier).map(within)));
        let ending =
            referee::judge(&self.rules, &position, &steps, occurrences.as_deref(), Some(&self.readings))?.verdict;
        (self.rules.forbids(ending) && position.has_legal_move()).then_some(ending.ending)
    }

    /// The earlier occurrences, latest first, on which the position after `mv` would be judged, if it is time to.
    pub(super) fn occurrences_if_judged_after(&self, mv: Move) -> Option<Vec<usize>> {
        if self.position.turns_up(mv) {
            return None;
        }
        self.last_occurrences(*self.latest.get(&self.position.hash_after(mv))?, self.rules.laps())
    }

    /// The latest `count` occurrences of the position of step `last`, if it has so many.
    fn last_occurrences(&self, last: usize, count: usize) -> Option<Vec<usize>> {
        self.occurrences(last).nth(count - 1)?;
        Some(self.occurrences(last).take(count).collect())
    }

    /// What the rules make of the current position, taking it to have a move.
    #[inline]
    pub(super) fn ruling(&self) -> Option<Judgement> {
        if !self.rests_on_history() {
            return referee::by_limits(&self.rules, &self.position, &self.steps[self.ply()]).map(Judgement::from);
        }
        self.ruling_on_history()
    }

    /// Whether a ruling on the current position could be for anything but a limit.
    #[inline(always)]
    pub(super) fn rests_on_history(&self) -> bool {
        self.previous[self.ply()].is_some() || self.rules.set.judges_runs()
    }

    fn ruling_on_history(&self) -> Option<Judgement> {
        let occurrences = self.last_occurrences(self.ply(), self.rules.laps() + 1);
        referee::judge(&self.rules, &self.position, &self.steps, occurrences.as_deref(), Some(&self.readings))
    }

    fn board_judgement(&self) -> Option<Judgement> {
        if !self.position.has_legal_move() {
            return Some(referee::without_moves(&self.rules, &self.position).into());
        }
        let ruling = self.ruling();
        let is_closed = ruling.is_some() && self.rules.rulings != Rulings::Advisory;
        if self.rules.may_forbid() && !is_closed && !self.has_allowed_move() {
            let ending = if self.position.in_check() { Ending::Checkmate } else { Ending::Stalemate };
            return Some(Verdict::win(!self.position.turn(), ending).into());
        }
        ruling
    }

    fn board_outcome(&self) -> Option<Outcome> {
        self.board_judgement().map(|judgement| self.with_evidence(judgement))
    }

    fn players_outcome(&self) -> Option<Outcome> {
        self.players_verdict().map(|verdict| Outcome { verdict, ply: self.ply(), is_final: true, ruling: None })
    }

    pub(super) fn with_evidence(&self, Judgement { verdict, plies }: Judgement) -> Outcome {
        Outcome {
            verdict,
            ply: self.ply(),
            is_final: verdict.ending.is_final() || self.rules.rulings != Rulings::Advisory,
            ruling: (plies > 0).then(|| referee::evidence(&self.position, &self.steps, plies, &self.readings)),
        }
    }
}
