//! Jieqi: xiangqi's pieces dealt face down, with advisors and elephants that go anywhere once they are turned up.
//!
//! The board holds a covered piece as the kind that it moves as. [`crate::jieqi`] has all that concerns what it is.

use super::{Capabilities, Xiangqi, xiangqi};
use crate::{Bitboard, Board, Kind, NamedStart, RuleSet, Side, Square, Variant, geometry, movement::Movement, slides};

const START: &str = "xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1";

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    rule_sets: &[RuleSet::Jieqi],
    has_covered_pieces: true,
    guards_roam: true,
    exchange_values: [5000, 200, 170, 430, 950, 460, 120],
    allows: |side, kind, square| kind != Kind::General || geometry::palace(side).contains(square),
    starts: || {
        let (name, description) = ("standard".into(), "Every piece but the generals is covered".into());
        vec![NamedStart { name, description, fen: START.into() }]
    },
    ..xiangqi::CAPABILITIES
};

/// The [`Movement`] of jieqi.
#[derive(Clone, Copy, Debug)]
pub struct Jieqi;

/// The points on which a side's advisors start.
#[inline(always)]
fn advisor_points(side: Side) -> Bitboard {
    [Bitboard::from_bits(0b101_000), Bitboard::from_bits(0b101_000 << 81)][side.index()]
}

impl Movement for Jieqi {
    const VARIANT: Variant = Variant::Jieqi;

    #[inline(always)]
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard {
        match kind {
            Kind::Advisor if !board.covered().contains(from) => geometry::diagonal_steps(from),
            // It has moved, and nobody has said what it turned out to be.
            Kind::Advisor if !advisor_points(side).contains(from) => Bitboard::EMPTY,
            Kind::Elephant => slides::roaming_elephant(from, board.occupied()),
            _ => Xiangqi::reach(board, side, kind, from),
        }
    }

    #[inline(always)]
    fn candidate_attackers(board: &Board, side: Side, target: Square) -> Bitboard {
        Xiangqi::candidate_attackers(board, side, target)
            | (geometry::diagonal_steps(target) & board.face_up(side, Kind::Advisor))
            | (slides::roaming_elephant(target, Bitboard::EMPTY) & board.pieces(side, Kind::Elephant))
    }

    #[inline(always)]
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard {
        if !geometry::palace(side).contains(target) {
            return Bitboard::EMPTY;
        }
        let covered_advisors = board.covered() & advisor_points(side) & board.side(side);
        (geometry::palace_straight_steps(target) & board.pieces(side, Kind::General))
            | (geometry::palace_diagonal_steps(target) & covered_advisors)
    }

    #[inline(always)]
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard {
        Self::candidate_attackers(board, side, general) | (geometry::lines(general) & board.pieces(side, Kind::General))
    }
}
