//! The line from the root to the node being searched, and what the referee makes of it.

mod reveals;

use arrayvec::ArrayVec;
use xiangqi_rules::{
    Board, Ending, Foreseen, Game, Kind, Move, Piece, Position, Rules, Side, Undo, Verdict,
    jieqi::{Reveal, ToldMove},
    movement::{Exposure, Movement},
    referee::{self, Step},
};

use super::{
    history::{self, NO_CONTEXT},
    replay::{End, Replay},
    salt::{self, GAME_LIMIT_PLIES},
};
use crate::{
    attacks::Control,
    eval::network::{Accumulators, Change, Network},
    score::{MATE, MAX_EVALUATION, MAX_PLY, verdict_value},
};

const AFTER_PASS_KEY: u64 = 0xbb67_ae85_84ca_a73b;

/// Whether the search goes on from a position.
pub(super) enum Standing {
    Open,
    /// It has come round once, and one side would lose if nobody varied. That is no ruling yet: a different lap may
    /// still draw. But the other side can go round too, so it has the draw in hand.
    Lapping {
        mover_would_win: bool,
    },
    Ended(i32),
}

/// What is kept about one ply of the path.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The piece that has just moved; none at the root and after a pass or a null move.
    pub moved: Option<Piece>,
    /// How many steps back this position could have stood before.
    reversible: usize,
    /// The hash of each side's pieces.
    pub side_keys: [u64; 2],
    /// The [`salt`] of the game's history, which lasts until a capture.
    history_salt: u64,
    /// That together with the salt of the limits.
    pub salt: u64,
    context: usize,
    /// The adjusted static evaluation, if the position is calm enough to have one.
    pub eval: Option<i32>,
    pub killer: Option<Move>,
    /// Whether the position was evaluated, which left its entry in `controls`.
    has_control: bool,
    /// The plies by which the move that led here was reduced.
    pub reduction: i32,
    /// The cutoffs at this ply since its parent was entered.
    pub cutoffs: i32,
    /// Whether this is a [chance node](super::chance). The position has one of its reveals meanwhile.
    awaits_reveal: bool,
}

/// The memory of a [`Path`], kept between searches.
pub(crate) struct Frames {
    frames: Vec<Frame>,
    controls: Vec<Control>,
    accumulators: Accumulators,
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Frame {
    const BLANK: Self = Self {
        moved: None,
        reversible: 0,
        side_keys: [0; 2],
        history_salt: 0,
        salt: 0,
        context: NO_CONTEXT,
        eval: None,
        killer: None,
        has_control: false,
        reduction: 0,
        cutoffs: 0,
        awaits_reveal: false,
    };
}

impl Frames {
    pub fn new() -> Self {
        Self {
            frames: vec![Frame::BLANK; MAX_PLY + 2],
            controls: vec![Control::default(); MAX_PLY + 1],
            accumulators: Accumulators::new(MAX_PLY),
            variations: vec![ArrayVec::new(); MAX_PLY + 1],
        }
    }

    /// Forgets what belongs to one game's rules.
    pub fn clear(&mut self) {
        self.accumulators.clear();
    }
}

pub(crate) struct Path<'a> {
    replay: Replay,
    /// Whether the real referee has been asked since this was last cleared.
    pub(super) asked_referee: bool,
    /// Whether it has ever disagreed, so that values may rest on history that no salt tells of.
    pub was_overruled: bool,
    /// How many of the moves tried the rules have refused.
    pub(super) refusals: u64,
    /// How many null moves the path holds.
    null_moves: u32,
    /// The verdicts on the first moves, where the referee knows more of them than a search can see.
    foreseen: Option<Vec<Foreseen>>,
    position: Position,
    rules: Rules,
    steps: Vec<Step>,
    ply: usize,
    network: &'a Network,
    memory: &'a mut Frames,
}

impl<'a> Path<'a> {
    pub fn new(game: &Game, network: &'a Network, memory: &'a mut Frames) -> Self {
        // Players who ask for a move past a limit are playing on, and want better than "everything draws".
        let (position, rules) = (*game.position(), game.rules_in_force());
        let steps = game.pressing_steps().to_vec();
        let foreseen = (rules.set.searches_for_threats() && steps.len() > 1).then(|| game.verdicts_ahead());
        let mut side_keys = [0; 2];
        for (square, piece) in position.board().iter() {
            side_keys[piece.side().index()] ^= Board::key(piece, square);
        }
        memory.frames.fill(Frame::BLANK);
        let (reversible, history_salt) = (steps.len() - 1, salt::of_history(&steps));
        let salt = history_salt ^ salt::of_limits(&rules, &position, &steps[reversible]);
        memory.frames[0] = Frame { reversible, side_keys, history_salt, salt, ..Frame::BLANK };
        memory.accumulators.begin(&position, network);
        Self {
            replay: Replay::new(game),
            asked_referee: false,
            was_overruled: false,
            refusals: 0,
            null_moves: 0,
            foreseen,
            position,
            rules,
            steps,
            ply: 0,
            network,
            memory,
        }
    }

    /// What the values found from the root depend on beside the pieces.
    pub fn circumstances(&self) -> (Rules, u64) {
        (self.rules, self.memory.frames[0].salt)
    }

    /// Whether the game's history leaves a first move legal.
    pub(super) fn allows(&mut self, mv: Move) -> bool {
        !self.rules.may_forbid() || !matches!(self.replay.follow(&[mv]), End::Refused { .. })
    }

    pub(super) fn replay(&mut self) -> &mut Replay {
        &mut self.replay
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub(super) fn ply(&self) -> usize {
        self.ply
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame {
        &self.memory.frames[self.ply]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        &mut self.memory.frames[self.ply]
    }

    /// The frame that many plies nearer the root.
    #[inline(always)]
    pub(super) fn frame_back(&self, plies: usize) -> Option<&Frame> {
        self.memory.frames.get(self.ply.wrapping_sub(plies))
    }

    /// The last two moves, as contexts for the history.
    #[inline(always)]
    pub(super) fn contexts(&self) -> [usize; 2] {
        [self.frame().context, self.context_back(1)]
    }

    /// The move that led here, if it was quiet, with the contexts in which it was made.
    #[inline(always)]
    pub(super) fn last_quiet_move(&self) -> Option<(Piece, Move, [usize; 2])> {
        let piece = self.frame().moved.filter(|_| self.step().undo.captured.is_none())?;
        Some((piece, self.step().mv, [self.context_back(1), self.context_back(2)]))
    }

    #[inline(always)]
    fn context_back(&self, plies: usize) -> usize {
        self.frame_back(plies).map_or(NO_CONTEXT, |frame| frame.context)
    }

    #[inline(always)]
    fn step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// Whether the game's own history could bring a ruling.
    pub(super) fn has_pressing_history(&self) -> bool {
        self.steps.len() > self.ply + 1
    }

    /// Whether the side to move faces a check or a bikjang, so that it cannot stand still.
    #[inline(always)]
    pub(super) fn is_forced<M: Movement>(&self) -> bool {
        (self.step().in_check && !self.awaits_reveal::<M>()) || M::in_bikjang(&self.position)
    }

    /// The position's key in the transposition table.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.position.hash() ^ self.frame().salt ^ if self.position.passes() > 0 { AFTER_PASS_KEY } else { 0 }
    }

    #[inline(always)]
    pub(super) fn make<M: Movement>(&mut self, mv: Move) {
        if M::HAS_COVERED_PIECES && self.position.turns_up(mv) {
            self.make_turning::<M>(mv, Some(self.typical_reveal::<M>()));
            self.await_reveal();
        } else {
            self.make_turning::<M>(mv, None);
        }
    }

    /// A covered piece that is captured stays in the pool, which leaves every later chance as it would be on average.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn make_turning<M: Movement>(&mut self, mv: Move, turned: Option<Kind>) {
        let moved = if mv.is_pass() { None } else { self.position.piece_at(mv.from()) };
        let undo = match M::HAS_COVERED_PIECES {
            true => self.position.make_told(ToldMove { mv, reveal: Reveal { turned, taken: None } }),
            false => self.position.make_face_up(mv),
        };
        let in_check = !M::checkers(self.position.board(), self.position.turn()).is_empty();
        let reversible = if undo.captured.is_some() || turned.is_some() { 0 } else { self.frame().reversible + 1 };
        self.descend::<M>(self.step().next(&self.position, mv, undo, in_check), moved, reversible);
    }

    #[inline(always)]
    pub(super) fn unmake<M: Movement>(&mut self) {
        let Step { mv, undo, .. } = *self.step();
        if M::HAS_COVERED_PIECES {
            self.position.unmake(mv, undo)
        } else {
            self.position.unmake_face_up(mv, undo)
        }
        self.ascend();
    }

    /// Skips a turn. No repetition is seen across it.
    #[inline(always)]
    pub(super) fn make_null<M: Movement>(&mut self) {
        self.position.hand_over();
        self.null_moves += 1;
        self.descend::<M>(self.step().next(&self.position, Move::PASS, Undo::default(), false), None, 0);
    }

    #[inline(always)]
    pub(super) fn unmake_null(&mut self) {
        self.position.hand_over();
        self.null_moves -= 1;
        self.ascend();
    }

    #[inline(always)]
    fn descend<M: Movement>(&mut self, step: Step, moved: Option<Piece>, reversible: usize) {
        let Frame { mut side_keys, mut history_salt, .. } = *self.frame();
        let mut context = NO_CONTEXT;
        if let Some(piece) = moved {
            let turned =
                if M::HAS_COVERED_PIECES { self.position.piece_at(step.mv.to()).unwrap_or(piece) } else { piece };
            side_keys[piece.side().index()] ^= Board::key(piece, step.mv.from()) ^ Board::key(turned, step.mv.to());
            context = history::context(turned, step.mv.to());
            self.memory.accumulators.push(Change::new::<M>(piece, turned, step.mv, step.undo));
        }
        if let Some(captured) = step.undo.captured {
            side_keys[captured.side().index()] ^= Board::key(captured, step.mv.to());
            history_salt = 0;
        }
        let salt = history_salt ^ salt::of_limits(&self.rules, &self.position, &step);
        self.steps.push(step);
        self.ply += 1;
        let Frame { killer, cutoffs, .. } = *self.frame();
        *self.frame_mut() =
            Frame { moved, reversible, side_keys, history_salt, salt, context, killer, cutoffs, ..Frame::BLANK };
        let next = &mut self.memory.frames[self.ply + 1];
        (next.killer, next.cutoffs) = (None, 0);
        self.memory.variations[self.ply].clear();
    }

    #[inline(always)]
    fn ascend(&mut self) {
        if self.frame().moved.is_some() {
            self.memory.accumulators.pop();
        }
        self.steps.pop();
        self.ply -= 1;
    }

    /// Makes `mv` and the best line found after it this node's best line.
    pub(super) fn extend_variation(&mut self, mv: Move) {
        let (own, deeper) = self.memory.variations.split_at_mut(self.ply + 1);
        own[self.ply].clear();
        own[self.ply].push(mv);
        own[self.ply].extend(deeper[0].iter().copied());
    }

    pub(super) fn variation(&self) -> &[Move] {
        &self.memory.variations[self.ply]
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> i32 {
        let value = self.network.evaluate(&mut self.memory.accumulators, &self.position);
        self.memory.controls[self.ply] = self.memory.accumulators.control();
        self.frame_mut().has_control = true;
        value
    }

    /// The points that each side controls, if the evaluation has found them.
    #[inline(always)]
    pub(super) fn control(&self) -> Option<&Control> {
        self.frame().has_control.then(|| &self.memory.controls[self.ply])
    }

    /// Draws an evaluation towards the result that the move limit would bring, by up to a half.
    #[inline(always)]
    pub(super) fn towards_move_limit(&self, eval: i32) -> i32 {
        const POINTS_LEAD: i32 = 600;
        let limit = self.rules.no_capture_limit.max(1);
        let near_game_limit = |limit: u32| {
            128 / GAME_LIMIT_PLIES * GAME_LIMIT_PLIES.saturating_sub(limit.saturating_sub(self.step().played))
        };
        let share = self.position.quiet_plies().min(limit) * 128 / limit;
        let share = share.max(self.rules.game_limit.map_or(0, near_game_limit)) as i32;
        let at_limit = if self.rules.set.counts_points() {
            let points = |side: Side| self.position.points(side);
            if points(self.position.turn()) > points(!self.position.turn()) { POINTS_LEAD } else { -POINTS_LEAD }
        } else {
            0
        };
        (eval + (at_limit - eval) * share / 256).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// The value of the position if the game ends here, short of finding that there is no move.
    #[inline(always)]
    pub(super) fn ended<M: Movement>(&mut self) -> Option<i32> {
        if let Standing::Ended(value) = self.standing::<M>() { Some(value) } else { None }
    }

    /// What the referee makes of the position, short of finding that there is no move.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn standing<M: Movement>(&mut self) -> Standing {
        let (position, turn) = (&self.position, self.position.turn());
        if self.awaits_reveal::<M>() {
            return Standing::Open;
        }
        if M::has_ended(position) {
            return Standing::Ended(self.value_without_moves());
        }
        if self.ply == 1
            && let Some(foreseen) = &self.foreseen
        {
            let ahead = foreseen.iter().find(|ahead| ahead.mv == self.step().mv);
            return ahead.map_or(Standing::Open, |it| Standing::Ended(verdict_value(it.verdict, turn, it.plies)));
        }
        let judge = |occurrences| referee::with_moves_left(&self.rules, position, &self.steps, occurrences);
        let (mut verdict, mut open) = (judge(None), Standing::Open);
        if let Some(occurrences) = self.repetition() {
            match judge(Some(&occurrences)) {
                Some(Verdict { winner: Some(winner), .. }) if occurrences.len() <= self.rules.laps() => {
                    open = Standing::Lapping { mover_would_win: winner == turn };
                }
                due => verdict = due,
            }
        }
        if let Some(value) = verdict.and_then(|verdict| self.value_of(verdict)) {
            return Standing::Ended(value);
        }
        if M::VARIANT.capabilities().general_is_captured && !M::checkers(self.position.board(), !turn).is_empty() {
            return Standing::Ended(MATE - self.ply as i32 - 1);
        }
        open
    }

    /// The value of the position on which the search has reached `verdict`, or none if the real referee plays on.
    fn value_of(&mut self, verdict: Verdict) -> Option<i32> {
        if verdict.ending != Ending::Repetition && !self.position.has_legal_move() {
            return Some(self.value_without_moves());
        }
        let expected = match self.ply.checked_sub(1).filter(|_| self.rules.forbids(verdict)) {
            Some(plies) => End::Refused { plies },
            None => End::Judged { plies: self.ply, verdict },
        };
        let rests_on_history = verdict.offence().is_some() || verdict.ending == Ending::Repetition;
        // No forced score gets out from under a null move.
        let end = if rests_on_history && verdict.winner.is_some() && self.null_moves == 0 {
            let line: Vec<ToldMove> = self.steps[self.steps.len() - self.ply..].iter().map(Step::told).collect();
            self.asked_referee = true;
            self.replay.follow(&line)
        } else {
            expected
        };
        self.was_overruled |= end != expected;
        match end {
            End::Open => None,
            End::Judged { plies, verdict } => Some(verdict_value(verdict, self.position.turn(), plies)),
            // The move was not allowed, so every other is better, and a side with no other has lost.
            End::Refused { plies } => {
                self.refusals += 1;
                let value = MATE - self.ply as i32;
                Some(if (self.ply - plies) % 2 == 1 { value } else { -value })
            }
        }
    }

    /// The occurrences on which to judge this position, if it is time to. Besides a true repetition, one lap within
    /// the search is looked at: both sides have had their chances to vary, and may only go round again.
    #[inline(always)]
    fn repetition(&self) -> Option<Vec<usize>> {
        let (last, hash) = (self.steps.len() - 1, self.step().hash);
        let distances = (4..self.frame().reversible + 1).step_by(2);
        let mut earlier = distances.map(|distance| last - distance).filter(|&step| self.steps[step].hash == hash);
        let nearest = earlier.next()?;
        let mut occurrences: Vec<usize> =
            [last, nearest].into_iter().chain(earlier.take(self.rules.laps() - 1)).collect();
        if occurrences.len() <= self.rules.laps() {
            occurrences.truncate(2);
            return (last - nearest <= self.ply).then_some(occurrences);
        }
        Some(occurrences)
    }

    /// Whether the side to move has no move at all. Only a side with few pieces is looked at.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn is_stalemated<M: Movement>(&self) -> bool {
        let (board, turn) = (self.position.board(), self.position.turn());
        !M::VARIANT.capabilities().may_pass
            && board.pieces(turn, Kind::Chariot).is_empty()
            && board.side(turn).len() <= 6
            && Exposure::<M>::new(&self.position).count(&self.position) == 0
    }

    pub(super) fn value_without_moves(&self) -> i32 {
        verdict_value(referee::without_moves(&self.rules, &self.position), self.position.turn(), self.ply)
    }
}
