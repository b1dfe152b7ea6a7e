//! Valid positions and their moves.

use multiversion::multiversion;

use crate::{
    Bitboard, Board, IllegalPosition, Kind, Move, MoveList, Piece, PositionError, RuleSet, Setup, Side, Square,
    Variant,
    jieqi::{Face, ToldMove},
    movement::{Exposure, Movement},
    validity, with_movement,
};

const BLACK_TO_MOVE_KEY: u64 = 0x6a09_e667_f3bc_c909;

/// A validated position under one rule set. It knows no history beyond the passes just made.
///
/// ```
/// use xiangqi_rules::{Position, RuleSet};
///
/// let position = Position::from_fen("3k5/9/9/9/9/9/9/9/9/R3K4 w", RuleSet::Wxf)?;
/// let mated = position.after("a0d0".parse()?);
/// assert!(mated.in_check() && mated.legal_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    setup: Setup,
    rule_set: RuleSet,
    passes: u8,
}

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Undo {
    /// The piece that the move captured.
    pub captured: Option<Piece>,
    /// How the piece that moved lay.
    pub mover: Face,
    /// How the captured piece lay. If it was covered, `captured` is the piece that it moved as.
    pub victim: Face,
    passes: u8,
    quiet_plies: u32,
}

impl Position {
    /// Validates `setup`.
    pub fn new(setup: Setup, rule_set: RuleSet) -> Result<Self, IllegalPosition> {
        let mut position = Self { setup, rule_set, passes: 0 };
        // Only the pass that accepts a bikjang can leave its own side in check, so the FEN shows that one was made.
        position.passes =
            u8::from(position.in_bikjang() && !position.waiting_checkers().is_empty() && !position.in_check());
        validity::validate(&position)?;
        Ok(position)
    }

    /// `board` as it is, for studying what a side would threaten if it were to move.
    pub(crate) fn unchecked(board: Board, turn: Side, rule_set: RuleSet) -> Self {
        Self { setup: Setup::new(board, turn), rule_set, passes: 0 }
    }

    /// Reads and validates a FEN.
    pub fn from_fen(fen: &str, rule_set: RuleSet) -> Result<Self, PositionError> {
        Ok(Self::new(Setup::from_fen_of(rule_set.variant(), fen)?, rule_set)?)
    }

    /// The same position, with its move number set back to 1.
    pub(crate) fn at_move_one(self) -> Self {
        Self { setup: Setup { move_number: 1, ..self.setup }, ..self }
    }

    /// The FEN, with all its fields.
    pub fn fen(&self) -> String {
        self.setup.fen_of(self.variant())
    }

    /// The pieces, turn and counters.
    #[inline(always)]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The pieces.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.setup.board
    }

    /// The piece on a point.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board().piece_at(square)
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.setup.turn
    }

    /// The rule set.
    #[inline(always)]
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    /// The game.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.rule_set.variant()
    }

    /// The plies since the last capture.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.setup.quiet_plies
    }

    /// How many of the last plies in a row were passes.
    #[inline(always)]
    pub fn passes(&self) -> u8 {
        self.passes
    }

    /// The Zobrist hash of the pieces and the side to move, which is what repeats in a repetition.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.board().hash() ^ (BLACK_TO_MOVE_KEY * self.turn() as u64)
    }

    /// What [`hash`](Self::hash) will be after a legal move that neither moves nor captures a covered piece.
    #[inline(always)]
    pub fn hash_after(&self, mv: Move) -> u64 {
        let hash = self.hash() ^ BLACK_TO_MOVE_KEY;
        let Some(piece) = self.piece_at(mv.from()).filter(|_| !mv.is_pass()) else { return hash };
        let captured = self.piece_at(mv.to()).map_or(0, |victim| Board::key(victim, mv.to()));
        hash ^ Board::key(piece, mv.from()) ^ Board::key(piece, mv.to()) ^ captured
    }

    /// The legal moves, in no particular order.
    pub fn legal_moves(&self) -> MoveList {
        with_movement!(self.variant(), M => legal_moves::<M>(self))
    }

    /// Whether any move is legal.
    pub fn has_legal_move(&self) -> bool {
        with_movement!(self.variant(), M => has_legal_move::<M>(self))
    }

    /// Whether `mv` is legal. [`judge`](Self::judge) also says why not.
    pub fn is_legal(&self, mv: Move) -> bool {
        with_movement!(self.variant(), M => is_legal::<M>(self, mv))
    }

    /// Where the piece on `from` could go if its general's safety did not matter, with the pieces that it defends.
    pub fn reach(&self, from: Square) -> Bitboard {
        self.piece_at(from).map_or(
            Bitboard::EMPTY,
            |piece| with_movement!(self.variant(), M => M::reach(self.board(), piece.side(), piece.kind(), from)),
        )
    }

    /// The pieces of `side` that could capture on `target`, pinned or not.
    pub fn attackers(&self, side: Side, target: Square) -> Bitboard {
        with_movement!(self.variant(), M => M::attackers(self.board(), side, target))
    }

    /// The pieces that attack the general of the side to move.
    pub fn checkers(&self) -> Bitboard {
        with_movement!(self.variant(), M => checkers::<M>(self.board(), self.turn()))
    }

    /// The pieces that attack the general of the side that has just moved.
    pub(crate) fn waiting_checkers(&self) -> Bitboard {
        with_movement!(self.variant(), M => checkers::<M>(self.board(), !self.turn()))
    }

    /// Whether the general of the side to move is attacked.
    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// Whether the side to move has to end a facing of the generals or accept it.
    pub fn in_bikjang(&self) -> bool {
        with_movement!(self.variant(), M => M::in_bikjang(self))
    }

    /// A side's material as janggi counts it, with Han's 1.5 of deom.
    pub fn points(&self, side: Side) -> f32 {
        self.board().points(side)
    }

    /// Plays a move, which must be legal. A covered piece stays covered, and can then neither move nor attack.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Undo {
        self.make_told(mv.into())
    }

    /// Plays a legal move, which must be [able to show](Self::judge_reveal) what it is said to.
    #[inline]
    pub fn make_told(&mut self, told: ToldMove) -> Undo {
        if self.board().covered().is_empty() { self.make_face_up(told.mv) } else { self.make_among_covered(told) }
    }

    /// [`make`](Self::make) for hot code that knows no piece to be covered.
    #[inline(always)]
    pub fn make_face_up(&mut self, mv: Move) -> Undo {
        let mut undo = Undo { passes: self.passes, quiet_plies: self.setup.quiet_plies, ..Undo::default() };
        if mv.is_pass() {
            self.passes += 1;
        } else {
            self.passes = 0;
            undo.captured = self.setup.board.shift(mv.from(), mv.to());
        }
        self.setup.quiet_plies = if undo.captured.is_some() { 0 } else { undo.quiet_plies + 1 };
        self.setup.move_number += self.setup.turn as u32;
        self.hand_over();
        undo
    }

    /// Takes back the last move made.
    #[inline]
    pub fn unmake(&mut self, mv: Move, undo: Undo) {
        self.unmake_face_up(mv, undo);
        if undo.mover.was_covered() || undo.victim.was_covered() {
            self.cover_again(mv, undo);
        }
    }

    /// Takes back the last move, which [`make_face_up`](Self::make_face_up) made.
    #[inline(always)]
    pub fn unmake_face_up(&mut self, mv: Move, undo: Undo) {
        self.hand_over();
        self.setup.move_number -= self.setup.turn as u32;
        self.setup.quiet_plies = undo.quiet_plies;
        self.passes = undo.passes;
        if !mv.is_pass() {
            let piece = self.setup.board.replace(mv.to(), undo.captured);
            self.setup.board.replace(mv.from(), piece);
        }
    }

    /// The position after a legal move.
    pub fn after(&self, mv: Move) -> Self {
        self.after_told(mv.into())
    }

    /// The position after a legal move and what it shows.
    pub fn after_told(&self, told: ToldMove) -> Self {
        let mut next = *self;
        next.make_told(told);
        next
    }

    /// The position before the last move made.
    pub(crate) fn before(&self, mv: Move, undo: Undo) -> Self {
        let mut earlier = *self;
        earlier.unmake(mv, undo);
        earlier
    }

    /// Gives the turn to the other side and changes nothing else, to see what it threatens.
    /// The side to move must not be in check. A second call undoes the first.
    #[inline(always)]
    pub fn hand_over(&mut self) {
        self.setup.turn = !self.setup.turn;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn legal_moves<M: Movement>(position: &Position) -> MoveList {
    Exposure::<M>::new(position).moves(position)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn is_legal<M: Movement>(position: &Position, mv: Move) -> bool {
    M::is_legal(position, mv)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn checkers<M: Movement>(board: &Board, side: Side) -> Bitboard {
    M::checkers(board, side)
}

/// The first move tried is nearly always legal, so this is quicker than the generator.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn has_legal_move<M: Movement>(position: &Position) -> bool {
    let (board, side) = (position.board(), position.turn());
    if M::has_ended(position) {
        return false;
    }
    for kind in [Kind::Chariot, Kind::Cannon, Kind::Horse, Kind::Soldier, Kind::Elephant, Kind::Advisor, Kind::General]
    {
        for from in board.pieces(side, kind) {
            for to in M::reach(board, side, kind, from).without(board.side(side)) {
                if M::spares_general(position, from, to) {
                    return true;
                }
            }
        }
    }
    position.is_legal(Move::PASS)
}
