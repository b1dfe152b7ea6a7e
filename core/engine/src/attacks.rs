//! What one side's pieces could capture on, and where they can go.

use xiangqi_rules::{Bitboard, Board, Kind, Position, Side, Square, movement::Movement, slides};

/// The major pieces, which range over the board. Elephants do so only in janggi.
pub(crate) const MAJORS: [Kind; 4] = [Kind::Horse, Kind::Cannon, Kind::Chariot, Kind::Elephant];
/// One for each of the two pieces of each of the [`MAJORS`].
pub(crate) const LANES: usize = 2 * MAJORS.len();

/// [`Board::face_up`], at no cost in a game that has no covered pieces.
#[inline(always)]
pub(crate) fn face_up<M: Movement>(board: &Board, side: Side, kind: Kind) -> Bitboard {
    if M::HAS_COVERED_PIECES { board.face_up(side, kind) } else { board.pieces(side, kind) }
}

/// Whether a piece captures otherwise than it moves.
#[inline(always)]
pub fn jumps_only_to_capture<M: Movement>(kind: Kind) -> bool {
    kind == Kind::Cannon && !M::VARIANT.capabilities().cannons_always_jump
}

#[derive(Default)]
pub(crate) struct Attacks {
    /// By soldiers, advisors and elephants.
    pub by_small: Bitboard,
    /// Also by covered pieces, which are worth about as much.
    pub by_horse: Bitboard,
    pub by_cannon: Bitboard,
    pub by_chariot: Bitboard,
    pub by_general: Bitboard,
    pub all: Bitboard,
    /// By two pieces or more.
    pub twice: Bitboard,
    /// Where each lane's piece stands. A lane without one holds stale sets.
    pub points: [Option<Square>; LANES],
    pub controls: [Bitboard; LANES],
    pub moves: [Bitboard; LANES],
}

impl Attacks {
    /// Finds those of `side`.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find<M: Movement>(&mut self, board: &Board, side: Side) {
        (self.all, self.twice, self.points) = (Bitboard::EMPTY, Bitboard::EMPTY, [None; _]);
        self.steppers::<M>(board, side, Kind::Soldier);
        self.steppers::<M>(board, side, Kind::Advisor);
        if M::VARIANT.capabilities().elephants_roam {
            self.majors::<M>(board, side, 3);
        } else {
            self.steppers::<M>(board, side, Kind::Elephant);
        }
        self.by_small = self.all;
        self.by_general = self.steppers::<M>(board, side, Kind::General);
        self.by_horse = self.majors::<M>(board, side, 0);
        self.by_cannon = self.majors::<M>(board, side, 1);
        self.by_chariot = self.majors::<M>(board, side, 2);
        if M::HAS_COVERED_PIECES {
            for from in board.covered() & board.side(side) {
                let controlled = match board.piece_at(from).map(|piece| piece.kind()) {
                    Some(Kind::Cannon) => slides::over_screen(from, board),
                    kind => kind.map_or(Bitboard::EMPTY, |kind| M::reach(board, side, kind, from)),
                };
                let controlled = self.add(controlled);
                self.by_horse |= controlled;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, points: Bitboard) -> Bitboard {
        self.twice |= self.all & points;
        self.all |= points;
        points
    }

    #[inline(always)]
    fn steppers<M: Movement>(&mut self, board: &Board, side: Side, kind: Kind) -> Bitboard {
        let mut together = Bitboard::EMPTY;
        for from in face_up::<M>(board, side, kind) {
            together |= self.add(M::reach(board, side, kind, from));
        }
        together
    }

    #[inline(always)]
    fn majors<M: Movement>(&mut self, board: &Board, side: Side, index: usize) -> Bitboard {
        let (kind, mut together) = (MAJORS[index], Bitboard::EMPTY);
        for (lane, from) in (2 * index..2 * index + 2).zip(face_up::<M>(board, side, kind)) {
            let reach = M::reach(board, side, kind, from);
            let controlled = if jumps_only_to_capture::<M>(kind) { slides::over_screen(from, board) } else { reach };
            together |= self.add(controlled);
            self.points[lane] = Some(from);
            self.controls[lane] = controlled;
            self.moves[lane] = reach.without(board.side(side));
        }
        together
    }
}

/// What the search needs of the mover's attacks and the other's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control {
    pub ours: Bitboard,
    pub ours_twice: Bitboard,
    pub theirs: Bitboard,
    /// By their soldiers, advisors and elephants.
    pub their_small: Bitboard,
    /// By those, and by their horses and cannons.
    pub their_lesser: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn between([ours, theirs]: &[Attacks; 2]) -> Self {
        let (their_small, their_lesser) = (theirs.by_small, theirs.by_small | theirs.by_horse | theirs.by_cannon);
        Self { ours: ours.all, ours_twice: ours.twice, theirs: theirs.all, their_small, their_lesser }
    }

    #[inline(always)]
    pub fn of<M: Movement>(position: &Position) -> Self {
        let mut attacks: [Attacks; 2] = Default::default();
        for (attacks, side) in attacks.iter_mut().zip([position.turn(), !position.turn()]) {
            attacks.find::<M>(position.board(), side);
        }
        Self::between(&attacks)
    }
}
