//! Xiangqi's pieces.

use super::Movement;
use crate::{
    Bitboard, Board, Kind, Side, Square, Variant,
    geometry::{self, SoldierSteps},
    slides,
};

static SOLDIERS: [SoldierSteps; 2] = [
    SoldierSteps::new(Side::Red, geometry::own_half(Side::Black), Bitboard::EMPTY),
    SoldierSteps::new(Side::Black, geometry::own_half(Side::Red), Bitboard::EMPTY),
];

/// The [`Movement`] of xiangqi.
#[derive(Clone, Copy, Debug)]
pub struct Xiangqi;

impl Movement for Xiangqi {
    const VARIANT: Variant = Variant::Xiangqi;

    #[inline(always)]
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard {
        let occupied = board.occupied();
        match kind {
            Kind::General => geometry::palace_straight_steps(from),
            Kind::Advisor => geometry::palace_diagonal_steps(from),
            Kind::Elephant => slides::xiangqi_elephant(from, occupied),
            Kind::Horse => slides::horse(from, occupied),
            Kind::Chariot => slides::direct(from, occupied),
            Kind::Cannon => {
                slides::direct(from, occupied).without(occupied) | (slides::over_screen(from, occupied) & occupied)
            }
            Kind::Soldier => SOLDIERS[side.index()].targets[from.index()],
        }
    }

    #[inline(always)]
    fn raiders(board: &Board, side: Side, target: Square) -> Bitboard {
        (geometry::lines(target) & (board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon)))
            | (geometry::horse_leaps(target) & board.pieces(side, Kind::Horse))
            | (SOLDIERS[side.index()].origins[target.index()] & board.pieces(side, Kind::Soldier))
    }

    #[inline(always)]
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard {
        let mut guards = slides::xiangqi_elephant(target, Bitboard::EMPTY) & board.pieces(side, Kind::Elephant);
        if geometry::palace(side).contains(target) {
            guards |= geometry::palace_straight_steps(target) & board.pieces(side, Kind::General);
            guards |= geometry::palace_diagonal_steps(target) & board.pieces(side, Kind::Advisor);
        }
        guards
    }

    #[inline(always)]
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard {
        Self::raiders(board, side, general) | (geometry::lines(general) & board.pieces(side, Kind::General))
    }
}
