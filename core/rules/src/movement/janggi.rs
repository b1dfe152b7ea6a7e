//! Janggi's pieces, the pass and bikjang.

use super::Movement;
use crate::{
    Bitboard, Board, Kind, Position, Side, Square, Variant,
    geometry::{self, SoldierSteps},
    slides,
};

static SOLDIERS: [SoldierSteps; 2] = [
    SoldierSteps::new(Side::Red, Bitboard::ALL, geometry::palace_cross(Side::Black)),
    SoldierSteps::new(Side::Black, Bitboard::ALL, geometry::palace_cross(Side::Red)),
];

/// The [`Movement`] of janggi.
#[derive(Clone, Copy, Debug)]
pub struct Janggi;

impl Janggi {
    /// Adds to a chariot's or cannon's `targets` those along the palace diagonals.
    #[inline(always)]
    fn with_diagonals(board: &Board, from: Square, mut targets: Bitboard, cannons: Bitboard) -> Bitboard {
        for to in geometry::palace_diagonals(from) {
            if Self::gets_through(from, to, board.occupied(), cannons) {
                targets |= Bitboard::of(to);
            }
        }
        targets
    }
}

impl Movement for Janggi {
    const VARIANT: Variant = Variant::Janggi;
    const CANNONS_BLOCK_CANNONS: bool = true;

    #[inline(always)]
    fn reach(board: &Board, side: Side, kind: Kind, from: Square) -> Bitboard {
        let occupied = board.occupied();
        match kind {
            Kind::General | Kind::Advisor => geometry::palace_steps(from),
            Kind::Elephant => slides::janggi_elephant(from, occupied),
            Kind::Horse => slides::horse(from, occupied),
            Kind::Chariot => Self::with_diagonals(board, from, slides::direct(from, occupied), Bitboard::EMPTY),
            Kind::Cannon => {
                let cannons = board.kind(Kind::Cannon) | Bitboard::of(from);
                let short_of_cannons = slides::direct(from, cannons).without(cannons);
                Self::with_diagonals(board, from, slides::over_screen(from, occupied) & short_of_cannons, cannons)
            }
            Kind::Soldier => SOLDIERS[side.index()].targets[from.index()],
        }
    }

    #[inline(always)]
    fn raiders(board: &Board, side: Side, target: Square) -> Bitboard {
        let sliders = board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon);
        ((geometry::lines(target) | geometry::palace_diagonals(target)) & sliders)
            | (geometry::horse_leaps(target) & board.pieces(side, Kind::Horse))
            | (geometry::janggi_elephant_leaps(target) & board.pieces(side, Kind::Elephant))
            | (SOLDIERS[side.index()].origins[target.index()] & board.pieces(side, Kind::Soldier))
    }

    #[inline(always)]
    fn guards(board: &Board, side: Side, target: Square) -> Bitboard {
        if !geometry::palace(side).contains(target) {
            return Bitboard::EMPTY;
        }
        geometry::palace_steps(target) & (board.pieces(side, Kind::General) | board.pieces(side, Kind::Advisor))
    }

    #[inline(always)]
    fn menaces(board: &Board, side: Side, general: Square) -> Bitboard {
        Self::raiders(board, side, general)
    }

    /// A janggi general has up to eight steps, so it pays to rule most of them safe at once.
    #[inline(always)]
    fn overlooked(board: &Board, side: Side) -> Bitboard {
        let mut points = Bitboard::EMPTY;
        for from in board.pieces(side, Kind::Chariot) | board.pieces(side, Kind::Cannon) {
            points |= geometry::lines(from) | geometry::palace_diagonals(from);
        }
        for from in board.pieces(side, Kind::Elephant) {
            points |= geometry::janggi_elephant_leaps(from);
        }
        for from in board.pieces(side, Kind::Horse) & geometry::own_half(!side) {
            points |= geometry::horse_leaps(from);
        }
        for from in board.pieces(side, Kind::Soldier) & geometry::own_half(!side) {
            points |= SOLDIERS[side.index()].targets[from.index()];
        }
        points
    }

    #[inline(always)]
    fn in_bikjang(position: &Position) -> bool {
        position.rule_set().has_bikjang() && position.board().generals_face()
    }

    #[inline(always)]
    fn has_ended(position: &Position) -> bool {
        position.passes() >= 2 || (position.passes() == 1 && Self::in_bikjang(position))
    }

    #[inline(always)]
    fn may_pass(position: &Position, in_check: bool) -> bool {
        !in_check || Self::in_bikjang(position)
    }
}
