//! Move ordering. Moves are generated in stages, since the first one often ends the node.

use arrayvec::ArrayVec;
use xiangqi_rules::{
    Bitboard, Kind, Move, Position, Square,
    movement::{Exposure, Movement},
};

use super::{
    Searcher,
    checks::Checks,
    exchange::{gains_at_least, value_on},
    queue::{MAX_MOVES, Queue},
    tactics::{Tactics, gives_check},
};
use crate::{
    attacks::Control,
    eval::network::{PolicyUnits, entering_rows, leaving_row, logits_to_surprises, piece_rows},
};

const TOP_PRIORITY: i32 = 30_000;

type Movers = [(Square, Bitboard); 16];
const NO_MOVERS: Movers = [(Square::from_index(0).unwrap(), Bitboard::EMPTY); _];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Start,
    Captures,
    Quiets,
    LosingCaptures,
}

pub(super) struct Picker<M> {
    stage: Stage,
    exposure: Option<Exposure<M>>,
    /// Known once the table move has been given, if quiet moves are wanted.
    pub checks: Checks,
    /// Known once the quiet moves have been queued.
    tactics: Option<Tactics>,
    table_move: Option<Move>,
    killer: Option<Move>,
    contexts: [usize; 2],
    wants_quiets: bool,
    /// The tickets are a capture's own bits, and a quiet move's place in `quiets`.
    waiting: Queue,
    quiets: ArrayVec<Move, MAX_MOVES>,
    surprises: ArrayVec<i32, MAX_MOVES>,
    /// How much the last move given would surprise the policy, if that was asked.
    pub surprise: Option<i32>,
    losing_captures: ArrayVec<Move, 64>,
}

impl<M: Movement> Picker<M> {
    #[inline(always)]
    pub fn new(table_move: Option<Move>, killer: Option<Move>, contexts: [usize; 2], wants_quiets: bool) -> Self {
        Self {
            stage: Stage::TableMove,
            exposure: None,
            checks: Checks::default(),
            tactics: None,
            table_move,
            killer,
            contexts,
            wants_quiets,
            waiting: Queue::new(),
            quiets: ArrayVec::new(),
            surprises: ArrayVec::new(),
            surprise: None,
            losing_captures: ArrayVec::new(),
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move given was a capture that loses material.
    #[inline(always)]
    pub fn reached_losing_captures(&self) -> bool {
        self.stage == Stage::LosingCaptures
    }

    /// The motive of a quiet move, unless it came from the table.
    #[inline(always)]
    pub fn motive(&self, kind: Kind, mv: Move) -> Option<usize> {
        Some(self.tactics.as_ref()?.outlook::<M>(kind, mv.from(), self.checks.targets(kind, mv.from())).motive(mv.to()))
    }

    /// The next legal move.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn next(&mut self, searcher: &Searcher) -> Option<Move> {
        let position = searcher.path.position();
        if self.stage == Stage::TableMove {
            self.stage = Stage::Start;
            if let Some(mv) = self.table_move
                && (self.wants_quiets || super::victim(position, mv).is_some())
                && M::is_legal(position, mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::Start {
            self.stage = Stage::Captures;
            self.exposure = Some(Exposure::new(position));
            if self.wants_quiets {
                self.checks = Checks::new::<M>(position);
            }
            self.queue_captures(searcher);
        }
        if self.stage == Stage::Captures {
            while let Some(mv) = self.waiting.take_best().and_then(Move::from_bits) {
                if Some(mv) != self.table_move
                    && (gains_at_least::<M>(position, mv, -30) || self.losing_captures.try_push(mv).is_err())
                {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiets;
            if self.wants_quiets {
                self.queue_quiets(searcher);
            }
        }
        if self.stage == Stage::Quiets {
            while self.wants_quiets
                && let Some(ticket) = self.waiting.take_best()
            {
                let mv = self.quiets[usize::from(ticket)];
                if Some(mv) != self.table_move {
                    self.surprise = self.surprises.get(usize::from(ticket)).copied();
                    return Some(mv);
                }
            }
            (self.stage, self.surprise) = (Stage::LosingCaptures, None);
            self.losing_captures.reverse();
        }
        self.losing_captures.pop()
    }

    /// The pieces that have legal moves among `wanted`, with those moves.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn movers(&self, position: &Position, wanted: Bitboard, movers: &mut Movers) -> usize {
        let Some(exposure) = &self.exposure else { return 0 };
        let mut count = 0;
        exposure.generate(
            position,
            wanted,
            #[inline(always)]
            |from, targets| {
                // Takes no branch, since which pieces can capture is hard to predict.
                movers[count % movers.len()] = (from, targets);
                count += usize::from(!targets.is_empty());
            },
        );
        count
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn queue_captures(&mut self, searcher: &Searcher) {
        let (position, mut movers) = (searcher.path.position(), NO_MOVERS);
        let board = position.board();
        let value = |square, piece| value_on::<M>(board, square, piece);
        let may_capture = searcher.path.control().is_none_or(|it| it.ours.intersects(board.side(!position.turn())));
        let count = if may_capture { self.movers(position, board.occupied(), &mut movers) } else { 0 };
        for &(from, targets) in &movers[..count] {
            let Some(piece) = board.piece_at(from) else { continue };
            for to in targets {
                let Some(victim) = board.piece_at(to) else { continue };
                searcher.prefetch(Move::new(from, to));
                let history = searcher.history.capture(piece, to, victim.kind());
                self.waiting.add(
                    Move::new(from, to).to_bits(),
                    4 * value(to, victim) - value(from, piece).min(1000) / 8 + history / 16,
                );
            }
        }
        self.waiting.close();
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn queue_quiets(&mut self, searcher: &Searcher) {
        let (position, margins, mut movers) = (searcher.path.position(), &searcher.margins, NO_MOVERS);
        searcher.history.prefetch_quiets(self.contexts);
        let count = self.movers(position, !position.board().occupied(), &mut movers);
        // Unlike a closure, a match keeps the search for attacks in this function, and so compiled for this CPU.
        let control = match searcher.path.control() {
            Some(control) => *control,
            None => Control::of::<M>(position),
        };
        let tactics = self.tactics.insert(Tactics::new::<M>(position, control));
        let (turn, policy) = (position.turn(), searcher.policy);
        let policy_units = PolicyUnits::new(policy, piece_rows(position, &control));
        let (mut quiets, mut priorities, mut logits) = ([Move::PASS; MAX_MOVES], [0; MAX_MOVES], [0; MAX_MOVES]);
        let mut len = 0;
        for &(from, targets) in &movers[..count] {
            let Some(piece) = position.piece_at(from) else { continue };
            let (kind, history) = (piece.kind(), searcher.history.quiets(piece, from, self.contexts));
            let outlook = tactics.outlook::<M>(kind, from, self.checks.targets(kind, from));
            let learnt = searcher.history.motives(kind);
            let leaving = policy_units.logit(policy, [leaving_row(turn, kind, from)]);
            for to in targets {
                let motive = outlook.motive(to);
                quiets[len] = Move::new(from, to);
                priorities[len] = history.to(to)
                    + margins.check_priority * i32::from(gives_check(motive))
                    + i32::from(learnt[motive]) * margins.motive_weight / 128;
                logits[len] = leaving + policy_units.logit(policy, entering_rows(turn, kind, to, motive));
                len += 1;
            }
        }
        let (quiets, priorities, surprises) = (&quiets[..len], &mut priorities[..len], &mut logits[..len]);
        logits_to_surprises(surprises);
        let killer = self.killer.unwrap_or(Move::PASS);
        for index in 0..len {
            let priority = priorities[index] + margins.killer_priority * i32::from(quiets[index] == killer)
                - (surprises[index] - margins.usual_surprise) * margins.surprise_priority / 16;
            priorities[index] = Queue::entry(index as u16, (priority / 2).clamp(-TOP_PRIORITY, TOP_PRIORITY - 1));
        }
        self.waiting.refill(priorities);
        self.quiets.try_extend_from_slice(quiets).expect("there is room for every move");
        self.surprises.try_extend_from_slice(surprises).expect("there is room for every move");
        if self.exposure.as_ref().is_some_and(|exposure| exposure.may_pass(position)) {
            // A pass that would end the game has an exact value at once.
            let ends_game = position.passes() > 0 || M::in_bikjang(position);
            self.waiting.add(self.quiets.len() as u16, if ends_game { TOP_PRIORITY } else { 0 });
            self.quiets.push(Move::PASS);
        }
        self.waiting.close();
    }
}
