//! Legal move generation: a set of targets for each piece, tested one by one only where the general could suffer.

use std::marker::PhantomData;

use super::Movement;
use crate::{Bitboard, Board, Kind, Move, MoveList, Position, Square, geometry, referee};

/// Whether a move leaves the generals apart, or makes a new bikjang that even a restricting rule set allows.
#[inline(never)]
pub(super) fn keeps_bikjang_rule(board: &Board, from: Square, to: Square) -> bool {
    let mut after = *board;
    after.shift(from, to);
    !after.generals_face() || (!board.generals_face() && referee::may_make_bikjang(board, from, to))
}

/// Which moves of a position could leave the mover's general open. Every other move is legal untested.
#[derive(Clone, Copy, Debug)]
pub struct Exposure<M> {
    /// Pieces whose leaving may uncover an attack,
    pinned: Bitboard,
    /// and the points that they might still go to.
    pin_lines: Bitboard,
    /// The points that other pieces might go to: in check, those that could end it.
    open: Bitboard,
    /// The points on which any move has to be tested.
    doubtful: Bitboard,
    /// The pieces that one move could let through to the general.
    menaces: Bitboard,
    must_evade: bool,
    in_bikjang: bool,
    /// Whether a move may be illegal for leaving the generals facing.
    minds_bikjang: bool,
    has_ended: bool,
    movement: PhantomData<M>,
}

impl<M: Movement> Exposure<M> {
    /// Studies the position once, for any number of calls to [`generate`](Self::generate).
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let (board, side) = (position.board(), position.turn());
        let in_bikjang = M::in_bikjang(position);
        let mut exposure = Self {
            pinned: Bitboard::EMPTY,
            pin_lines: Bitboard::EMPTY,
            open: Bitboard::ALL,
            doubtful: if in_bikjang { Bitboard::ALL } else { Bitboard::EMPTY },
            menaces: Bitboard::EMPTY,
            must_evade: false,
            in_bikjang,
            minds_bikjang: in_bikjang || M::restricts_bikjang(position),
            has_ended: M::has_ended(position),
            movement: PhantomData,
        };
        if let Some(general) = board.general(side) {
            for menace in M::menaces(board, !side, general) {
                exposure.consider(board, menace, general);
            }
            if M::restricts_bikjang(position) {
                for other in geometry::lines(general) & board.pieces(!side, Kind::General) {
                    exposure.pinned |= geometry::path(general, other) & board.occupied();
                    exposure.pin_lines = Bitboard::ALL;
                }
            }
        }
        exposure
    }

    #[inline(always)]
    fn consider(&mut self, board: &Board, menace: Square, general: Square) {
        let path = geometry::path(menace, general);
        let between = path & board.occupied();
        let cannons = board.kind(Kind::Cannon);
        let screens_needed = u32::from(cannons.contains(menace));
        let screened_by_cannon = M::CANNONS_BLOCK_CANNONS && screens_needed == 1 && between.intersects(cannons);
        let line = path | Bitboard::of(menace);

        if between.len() > screens_needed + 1 {
            return;
        }
        self.menaces |= Bitboard::of(menace);
        if between.len() == screens_needed + 1 {
            self.pinned |= between;
            self.pin_lines |= if screened_by_cannon { Bitboard::ALL } else { line };
        } else if between.len() == screens_needed && !screened_by_cannon {
            self.must_evade = true;
            self.doubtful = Bitboard::ALL;
            self.open &= line;
            // A cannon's check also ends when its screen steps aside.
            if screens_needed == 1 {
                self.pinned |= between;
                self.pin_lines = Bitboard::ALL;
            }
        } else {
            // A piece that lands here could become the screen that the cannon lacks.
            self.doubtful |= path;
        }
    }

    /// Whether the side to move is in a check that the rules make it answer.
    #[inline(always)]
    pub fn must_evade(&self) -> bool {
        self.must_evade
    }

    /// Whether the side to move has to end a facing of the generals or accept it.
    #[inline(always)]
    pub fn in_bikjang(&self) -> bool {
        self.in_bikjang
    }

    /// Whether passing is legal.
    #[inline(always)]
    pub fn may_pass(&self, position: &Position) -> bool {
        !self.has_ended && M::may_pass(position, self.must_evade)
    }

    /// Calls `visit` for each piece of the side to move with its legal targets among `wanted`.
    #[inline(always)]
    pub fn generate(&self, position: &Position, wanted: Bitboard, mut visit: impl FnMut(Square, Bitboard)) {
        let (board, side) = (position.board(), position.turn());
        let Some(general) = board.general(side).filter(|_| !self.has_ended) else { return };
        let wanted = wanted.without(board.side(side));
        let calm = self.doubtful.is_empty() && !self.pinned.intersects(board.side(side));

        // Spelled out for each kind so that `reach` compiles to that kind's code alone.
        macro_rules! generate_kinds {
            ($($kind:ident),+) => {$(
                for from in board.pieces(side, Kind::$kind) {
                    let targets = M::reach(board, side, Kind::$kind, from) & wanted;
                    visit(from, if calm { targets } else { self.restrict(board, general, from, targets) });
                }
            )+};
        }
        generate_kinds!(Chariot, Cannon, Horse, Soldier, Elephant, Advisor);

        let steps = M::reach(board, side, Kind::General, general) & wanted;
        let risky = if self.minds_bikjang { steps } else { steps & M::overlooked(board, !side) };
        visit(
            general,
            steps
                ^ self.failing(
                    board,
                    general,
                    risky,
                    #[inline(always)]
                    |to| M::is_safe(board, side, general, to),
                ),
        );
    }

    /// The legal ones of the `targets` of a piece other than the general.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn restrict(&self, board: &Board, general: Square, from: Square, targets: Bitboard) -> Bitboard {
        let (certain, possible) = if self.pinned.contains(from) {
            (Bitboard::EMPTY, targets & self.pin_lines)
        } else {
            (targets.without(self.doubtful), targets & self.doubtful & self.open)
        };
        certain
            | (possible
                ^ self.failing(
                    board,
                    from,
                    possible,
                    #[inline(always)]
                    |to| M::is_shielded(board, general, self.menaces, from, to),
                ))
    }

    #[inline(always)]
    fn failing(&self, board: &Board, from: Square, targets: Bitboard, is_safe: impl Fn(Square) -> bool) -> Bitboard {
        let mut failing = Bitboard::EMPTY;
        for to in targets {
            if !is_safe(to) || (self.minds_bikjang && !keeps_bikjang_rule(board, from, to)) {
                failing |= Bitboard::of(to);
            }
        }
        failing
    }

    /// The number of legal moves.
    #[inline(always)]
    pub fn count(&self, position: &Position) -> u32 {
        let mut count = u32::from(self.may_pass(position));
        self.generate(
            position,
            Bitboard::ALL,
            #[inline(always)]
            |_, targets| count += targets.len(),
        );
        count
    }

    /// The legal moves.
    #[inline(always)]
    pub fn moves(&self, position: &Position) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(
            position,
            Bitboard::ALL,
            #[inline(always)]
            |from, targets| {
                for to in targets {
                    moves.push(Move::new(from, to));
                }
            },
        );
        if self.may_pass(position) {
            moves.push(Move::PASS);
        }
        moves
    }
}
