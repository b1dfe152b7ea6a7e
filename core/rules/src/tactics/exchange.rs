//! Static exchange evaluation: what a run of captures on one point wins.

use crate::{
    Bitboard, Board, Kind, Move, Piece, Position, Side, Square, Variant, jieqi, movement::Movement, with_movement,
};

const CHEAPEST_FIRST: [Kind; 7] =
    [Kind::Soldier, Kind::Elephant, Kind::Advisor, Kind::Horse, Kind::Cannon, Kind::Chariot, Kind::General];

/// A piece's rough worth in centipawns, for weighing exchanges.
#[inline(always)]
pub fn piece_value(variant: Variant, kind: Kind) -> i32 {
    variant.capabilities().exchange_values[kind.index()]
}

/// The worth of `piece`, which stands on `square`. A covered one has the mean worth of its pool.
#[inline(always)]
pub fn value_on<M: Movement>(board: &Board, square: Square, piece: Piece) -> i32 {
    if M::HAS_COVERED_PIECES && board.covered().contains(square) {
        jieqi::mean_worth(board, piece.side(), &M::VARIANT.capabilities().exchange_values)
    } else {
        piece_value(M::VARIANT, piece.kind())
    }
}

/// Whether a legal move, and the best run of captures on its target after it, gains `threshold`. Pins are ignored.
pub fn exchange_gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    with_movement!(position.variant(), M => gains_at_least::<M>(position, mv, threshold))
}

/// [`exchange_gains_at_least`] for a search that has chosen its [`Movement`].
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn gains_at_least<M: Movement>(position: &Position, mv: Move, threshold: i32) -> bool {
    let (board, target) = (position.board(), mv.to());
    let value = |square, piece| value_on::<M>(board, square, piece);
    let Some(mover) = board.piece_at(mv.from()).filter(|_| !mv.is_pass()) else { return threshold <= 0 };

    // What the side that captured last keeps if its piece is taken for nothing.
    let mut balance = board.piece_at(target).map_or(0, |victim| value(target, victim)) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= value(mv.from(), mover);
    if balance >= 0 {
        return true;
    }

    let bearing = |side: Side| M::candidate_attackers(board, side, target) | M::guards(board, side, target);
    let bearing = bearing(Side::Red) | bearing(Side::Black);
    let mut occupied = board.occupied() ^ Bitboard::of(mv.from());
    let (mut side, mut standing, mut origin) = (mover.side(), mover.kind(), mv.from());
    loop {
        // Paths are looked at afresh each time, because every capture can add or remove a cannon's shot.
        let mut cannons = (board.kind(Kind::Cannon) & occupied).without(Bitboard::of(target));
        if standing == Kind::Cannon {
            cannons |= Bitboard::of(target);
        }
        let mut able = Bitboard::EMPTY;
        for from in bearing & occupied & board.side(!side) {
            if M::gets_through(from, target, occupied, cannons) {
                able |= Bitboard::of(from);
            }
        }
        if able.is_empty() {
            break;
        }
        side = !side;
        for kind in CHEAPEST_FIRST {
            if let Some(from) = (able & board.pieces(side, kind)).first() {
                occupied ^= Bitboard::of(from);
                (standing, origin) = (kind, from);
                break;
            }
        }
        balance = -balance - 1 - value(origin, Piece::new(side, standing));
        if balance >= 0 {
            break;
        }
    }
    side == mover.side()
}

#[cfg(test)]
mod tests {
    use crate::RuleSet;

    use super::*;

    fn gain(rule_set: RuleSet, fen: &str, mv: &str) -> i32 {
        let position = Position::from_fen(fen, rule_set).unwrap();
        (-1000..=1000).rev().find(|&gain| exchange_gains_at_least(&position, mv.parse().unwrap(), gain)).unwrap()
    }

    #[test]
    fn a_cannon_defends_only_while_it_has_one_screen() {
        assert_eq!(gain(RuleSet::Wxf, "4k4/9/9/9/c1R3n2/9/9/9/9/3K5 w", "c5g5"), 430, "the chariot was the screen");
        assert_eq!(gain(RuleSet::Wxf, "4k4/9/9/9/c1pR2n2/9/9/9/9/3K5 w", "d5g5"), 430 - 950, "one screen is left");
    }

    #[test]
    fn a_janggi_cannon_cannot_take_back_a_cannon() {
        assert_eq!(gain(RuleSet::Traditional, "4k4/9/9/9/cp2n1P1C/9/9/9/9/3K5 w", "i5e5"), 320);
    }
}
