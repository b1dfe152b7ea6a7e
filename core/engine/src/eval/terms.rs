//! The features that the evaluation counts. Each has one weight for the opening and one for the ending.

use xiangqi_rules::{Bitboard, Board, Kind, Position, Side, Square, Variant, geometry, movement::Movement, slides};

const KINDS: usize = Kind::ALL.len();
/// The points of one half of the board, centre file included: placements are the same left and right.
const FOLDED_POINTS: usize = 50;
/// One more than the most moves that a piece can have.
const MOBILITIES: usize = 20;

const PLACEMENT: usize = 0;
const MOBILITY: usize = PLACEMENT + KINDS * FOLDED_POINTS;
const PALACE_PRESSURE: usize = MOBILITY + KINDS * MOBILITIES;
const AIM: usize = PALACE_PRESSURE + KINDS * 4;
const THREAT: usize = AIM + KINDS * 4 * 2;
const AGAINST_GUARDS: usize = THREAT + 2 * 2 * 2 * KINDS;
const SIEGE: usize = AGAINST_GUARDS + KINDS * 9;
const GENERAL_ROOM: usize = SIEGE + 8 * 3;
/// Having the move.
pub const TEMPO: usize = GENERAL_ROOM + 9;
/// The number of terms.
pub const COUNT: usize = TEMPO + 1;

/// The [`phase`] with every piece on the board.
pub const FULL_PHASE: i32 = 16;

/// How much attacking material is left, from [`FULL_PHASE`] down to 0.
#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    (2 * board.kind(Kind::Chariot).len() + (board.kind(Kind::Horse) | board.kind(Kind::Cannon)).len()) as i32
}

/// A piece standing on a point, its material value included.
#[inline(always)]
pub fn placement(side: Side, kind: Kind, square: Square) -> usize {
    let own = square.relative_to(side);
    PLACEMENT + kind.index() * FOLDED_POINTS + usize::from(5 * own.rank() + own.file().min(8 - own.file()))
}

/// A piece with this many moves.
#[inline(always)]
pub(super) fn mobility(kind: Kind, moves: u32) -> usize {
    MOBILITY + kind.index() * MOBILITIES + (moves as usize).min(MOBILITIES - 1)
}

/// A piece that controls this many points of the enemy palace.
#[inline(always)]
pub(super) fn palace_pressure(kind: Kind, points: u32) -> usize {
    PALACE_PRESSURE + kind.index() * 4 + points.min(3) as usize
}

/// A piece aimed at the enemy general through this many others.
#[inline(always)]
pub(super) fn aim(kind: Kind, blockers: u32, along_file: bool) -> usize {
    AIM + (kind.index() * 4 + blockers.min(3) as usize) * 2 + usize::from(along_file)
}

/// An enemy piece under attack.
#[inline(always)]
fn threat(on_move: bool, by_lesser_piece: bool, defended: bool, victim: Kind) -> usize {
    THREAT
        + (4 * usize::from(on_move) + 2 * usize::from(by_lesser_piece) + usize::from(defended)) * KINDS
        + victim.index()
}

/// A piece whose opponent still has this many advisors and elephants.
#[inline(always)]
pub(super) fn against_guards(kind: Kind, advisors: u32, elephants: u32) -> usize {
    AGAINST_GUARDS + kind.index() * 9 + (3 * advisors + elephants) as usize
}

/// The points that one side's pieces control.
#[derive(Clone, Copy)]
struct Control {
    /// By anything but a chariot or the general.
    lesser: Bitboard,
    all: Bitboard,
}

/// Calls `add` with every term but the placements, and its count for the side to move less its opponent's.
#[inline(always)]
pub fn activity<M: Movement>(position: &Position, mut add: impl FnMut(usize, i32)) {
    let (board, us) = (position.board(), position.turn());
    add(TEMPO, 1);
    let ours = pieces::<M>(board, us, 1, &mut add);
    let theirs = pieces::<M>(board, !us, -1, &mut add);
    pressure::<M>(board, us, 1, ours, theirs, &mut add);
    pressure::<M>(board, !us, -1, theirs, ours, &mut add);
}

/// The terms of each piece by itself.
#[inline(always)]
fn pieces<M: Movement>(board: &Board, side: Side, sign: i32, add: &mut impl FnMut(usize, i32)) -> Control {
    let (own, occupied, palace) = (board.side(side), board.occupied(), geometry::palace(!side));
    let (advisors, elephants) = (board.pieces(!side, Kind::Advisor).len(), board.pieces(!side, Kind::Elephant).len());
    let mut control = Bitboard::EMPTY;
    let mut besiegers = 0;

    for from in board.pieces(side, Kind::Advisor) {
        control |= M::reach(board, side, Kind::Advisor, from);
    }
    for from in board.pieces(side, Kind::Soldier) {
        control |= M::reach(board, side, Kind::Soldier, from);
    }
    let advanced = board.pieces(side, Kind::Soldier).without(geometry::own_half(side));
    add(against_guards(Kind::Soldier, advisors, elephants), sign * advanced.len() as i32);

    macro_rules! count_kind {
        ($kind:expr) => {
            for from in board.pieces(side, $kind) {
                let reach = M::reach(board, side, $kind, from);
                let jumps_only_to_capture = $kind == Kind::Cannon && M::VARIANT != Variant::Janggi;
                let controlled = if jumps_only_to_capture { slides::over_screen(from, occupied) } else { reach };
                control |= controlled;
                add(mobility($kind, reach.without(own).len()), sign);
                if $kind != Kind::Elephant || M::VARIANT == Variant::Janggi {
                    let points = (controlled & palace).len();
                    besiegers += usize::from(points > 0) * if $kind == Kind::Chariot { 2 } else { 1 };
                    add(palace_pressure($kind, points), sign);
                    add(against_guards($kind, advisors, elephants), sign);
                }
            }
        };
    }
    count_kind!(Kind::Elephant);
    count_kind!(Kind::Horse);
    count_kind!(Kind::Cannon);
    let lesser = control;
    count_kind!(Kind::Chariot);
    add(SIEGE + besiegers.min(7) * 3 + advisors as usize, sign);

    if let Some(from) = board.general(side) {
        control |= M::reach(board, side, Kind::General, from);
    }
    Control { lesser, all: control }
}

/// The terms of one side's attack on the other's pieces and general.
#[inline(always)]
fn pressure<M: Movement>(
    board: &Board,
    side: Side,
    sign: i32,
    ours: Control,
    theirs: Control,
    add: &mut impl FnMut(usize, i32),
) {
    for target in board.side(!side) & ours.all {
        if let Some(victim) = board.piece_at(target) {
            add(threat(sign > 0, ours.lesser.contains(target), theirs.all.contains(target), victim.kind()), sign);
        }
    }
    let Some(general) = board.general(!side) else { return };
    for from in M::raiders(board, side, general) | (geometry::lines(general) & board.pieces(side, Kind::General)) {
        if let Some(piece) = board.piece_at(from) {
            let blockers = (geometry::path(from, general) & board.occupied()).len();
            add(aim(piece.kind(), blockers, from.file() == general.file()), sign);
        }
    }
    let room = M::reach(board, !side, Kind::General, general).without(board.side(!side) | ours.all);
    add(GENERAL_ROOM + room.len() as usize, -sign);
}
