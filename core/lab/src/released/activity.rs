//! Finds the [`terms`] that depend on where pieces can go, which have to be worked out afresh in each position.

use xiangqi_engine::{checking_points, jumps_only_to_capture};
use xiangqi_rules::{Bitboard, Board, Kind, Position, Side, geometry, movement::Movement, slides};

use super::terms;

/// More than the terms that one side can have.
const CAPACITY: usize = 128;
/// The pieces whose moves are counted, the chariot last.
const ROAMERS: [Kind; 4] = [Kind::Elephant, Kind::Horse, Kind::Cannon, Kind::Chariot];

/// One side's terms.
pub struct Activity {
    terms: [u16; CAPACITY],
    len: usize,
}

/// The points that one side's pieces control and can move to.
struct Control {
    /// By anything but a chariot or the general.
    lesser: Bitboard,
    /// By anything but the general.
    pieces: Bitboard,
    all: Bitboard,
    /// By two pieces or more.
    twice: Bitboard,
    /// The moves of the two pieces of each of the [`ROAMERS`].
    moves: [[Bitboard; 2]; ROAMERS.len()],
}

impl Control {
    #[inline(always)]
    fn add(&mut self, points: Bitboard) {
        self.twice |= self.all & points;
        self.all |= points;
    }
}

/// Runs `$body` for each of the [`ROAMERS`], so that it is compiled for each kind.
macro_rules! for_roamers {
    (|$index:ident, $kind:ident| $body:block) => {
        for_roamers!($index, $kind, $body, 0 1 2 3)
    };
    ($index:ident, $kind:ident, $body:block, $($number:literal)*) => {$({
        let ($index, $kind) = ($number, ROAMERS[$number]);
        $body
    })*};
}

impl Activity {
    /// No terms.
    pub const NONE: Self = Self { terms: [0; CAPACITY], len: 0 };

    /// Fills in the terms of the side to move and of its opponent.
    #[inline(always)]
    pub fn find<M: Movement>(position: &Position, [ours, theirs]: &mut [Self; 2]) {
        let (board, us) = (position.board(), position.turn());
        (ours.len, theirs.len) = (0, 0);
        ours.add(terms::TEMPO);
        let (our_control, their_control) = (ours.pieces::<M>(board, us), theirs.pieces::<M>(board, !us));
        ours.contest::<M>(board, us, true, &our_control, &their_control);
        theirs.contest::<M>(board, !us, false, &their_control, &our_control);
    }

    /// The terms, some of them more than once.
    #[inline(always)]
    pub fn terms(&self) -> impl Iterator<Item = usize> {
        self.terms[..self.len].iter().map(|&term| term.into())
    }

    #[inline(always)]
    fn add(&mut self, term: usize) {
        self.add_if(true, term);
    }

    /// Takes no branch, since the conditions are hard to predict.
    #[inline(always)]
    fn add_if(&mut self, holds: bool, term: usize) {
        self.terms[self.len % CAPACITY] = term as u16;
        self.len += usize::from(holds);
    }

    /// The terms of each piece by itself.
    #[inline(always)]
    fn pieces<M: Movement>(&mut self, board: &Board, side: Side) -> Control {
        let (own, occupied, palace) = (board.side(side), board.occupied(), geometry::palace(!side));
        let advisors = board.pieces(!side, Kind::Advisor).len();
        let elephants = board.pieces(!side, Kind::Elephant).len();
        let none = Bitboard::EMPTY;
        let mut control = Control { lesser: none, pieces: none, all: none, twice: none, moves: [[none; 2]; 4] };
        let mut besiegers = 0;

        for from in board.pieces(side, Kind::Advisor) {
            control.add(M::reach(board, side, Kind::Advisor, from));
        }
        for from in board.pieces(side, Kind::Soldier) {
            control.add(M::reach(board, side, Kind::Soldier, from));
            let has_crossed = !geometry::own_half(side).contains(from);
            self.add_if(has_crossed, terms::against_guards(Kind::Soldier, advisors, elephants));
        }
        for_roamers!(|index, kind| {
            control.lesser = control.all;
            for (number, from) in board.pieces(side, kind).enumerate() {
                let reach = M::reach(board, side, kind, from);
                let controlled =
                    if jumps_only_to_capture::<M>(kind) { slides::over_screen(from, occupied) } else { reach };
                control.add(controlled);
                control.moves[index][number % 2] = reach.without(own);
                self.add(terms::mobility(kind, reach.without(own).len()));
                if attacks::<M>(kind) {
                    let points = (controlled & palace).len();
                    besiegers += u32::from(points > 0) * if kind == Kind::Chariot { 2 } else { 1 };
                    self.add_if(points > 0, terms::palace_pressure(kind, points));
                    self.add(terms::against_guards(kind, advisors, elephants));
                }
            }
        });
        self.add(terms::siege(besiegers, advisors));

        control.pieces = control.all;
        if let Some(from) = board.general(side) {
            control.add(M::reach(board, side, Kind::General, from));
        }
        control
    }

    /// The terms that depend on what the enemy controls too.
    #[inline(always)]
    fn contest<M: Movement>(&mut self, board: &Board, side: Side, on_move: bool, ours: &Control, theirs: &Control) {
        for target in board.side(!side) & ours.all {
            if let Some(victim) = board.piece_at(target) {
                self.add(terms::threat(
                    on_move,
                    ours.lesser.contains(target),
                    theirs.all.contains(target),
                    victim.kind(),
                ));
            }
        }
        for point in ours.all & geometry::palace(!side) {
            self.add(terms::palace_point(!side, point, theirs.pieces.contains(point)));
        }
        let (Some(own_general), Some(general)) = (board.general(side), board.general(!side)) else { return };
        let room = M::reach(board, side, Kind::General, own_general).without(board.side(side) | theirs.all);
        self.add(terms::general_room(room.len()));
        for from in M::raiders(board, side, general) | (geometry::lines(general) & Bitboard::of(own_general)) {
            if let Some(piece) = board.piece_at(from) {
                let blockers = (geometry::path(from, general) & board.occupied()).len();
                self.add(terms::aim(piece.kind(), blockers, from.file() == general.file()));
            }
        }
        for_roamers!(|index, kind| {
            let unsafe_points = match kind {
                Kind::Chariot => theirs.lesser | theirs.all.without(ours.twice),
                _ => theirs.all.without(ours.twice),
            };
            let checking = checking_points(board, general, kind);
            for (from, moves) in board.pieces(side, kind).zip(ours.moves[index]).filter(|_| attacks::<M>(kind)) {
                let safe_moves = moves.without(unsafe_points);
                self.add(terms::safe_mobility(kind, safe_moves.len()));
                self.add_if(moves.intersects(checking), terms::check(kind, on_move, safe_moves.intersects(checking)));
                self.add_if(!ours.all.contains(from), terms::loose(kind, geometry::own_half(side).contains(from)));
            }
        });
    }
}

/// Whether one of the [`ROAMERS`] can reach the enemy palace.
#[inline(always)]
fn attacks<M: Movement>(kind: Kind) -> bool {
    kind != Kind::Elephant || M::VARIANT.capabilities().elephants_roam
}
