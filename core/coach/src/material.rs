//! The values that players count pieces by.

use xiangqi_rules::{Kind, Move, Position, Square, Variant};

/// A piece's worth, a soldier's being 2. Pieces that players trade freely are worth the same.
pub(crate) fn worth(variant: Variant, kind: Kind) -> i32 {
    let (xiangqi, janggi) = match kind {
        Kind::General => (1000, 1000),
        Kind::Chariot => (18, 13),
        Kind::Cannon => (9, 7),
        Kind::Horse => (9, 5),
        Kind::Advisor | Kind::Elephant => (4, 3),
        Kind::Soldier => (2, 2),
    };
    if variant == Variant::Janggi { janggi } else { xiangqi }
}

/// The kind of piece that a legal move captures.
pub(crate) fn victim(position: &Position, mv: Move) -> Option<Kind> {
    position.piece_at(mv.to()).filter(|_| !mv.is_pass()).map(|piece| piece.kind())
}

/// The worth of what a legal move captures.
pub(crate) fn booty(position: &Position, mv: Move) -> i32 {
    victim(position, mv).map_or(0, |kind| worth(position.variant(), kind))
}

/// Bead's winning move, if the side to move has one.
pub(crate) fn general_capture(position: &Position) -> Option<Move> {
    let general = position.board().general(!position.turn()).filter(|_| position.variant() == Variant::Bead)?;
    position.attackers(position.turn(), general).map(|from| Move::new(from, general)).find(|&mv| position.is_legal(mv))
}

/// The legal captures on `target`, but for those that in bead would leave the mover's general to be taken.
fn captures_on(position: &Position, target: Square) -> impl Iterator<Item = Move> {
    let captures = position.attackers(position.turn(), target).map(move |from| Move::new(from, target));
    captures.filter(|&mv| position.is_legal(mv) && general_capture(&position.after(mv)).is_none())
}

/// What a legal capture wins once both sides have gone on capturing on that point for as long as it pays.
pub(crate) fn exchange(position: &Position, mv: Move) -> i32 {
    booty(position, mv) - best_capture_on(&position.after(mv), mv.to()).map_or(0, |(gain, _)| gain)
}

/// The capture of the piece on `target` that wins most by [`exchange`], if any wins. A general is not material.
pub(crate) fn best_capture_on(position: &Position, target: Square) -> Option<(i32, Move)> {
    position.piece_at(target).filter(|piece| piece.side() != position.turn() && piece.kind() != Kind::General)?;
    captures_on(position, target).map(|mv| (exchange(position, mv), mv)).filter(|&(gain, _)| gain > 0).max()
}

/// For each of the opponent's pieces that can be won, the best capture and what it wins.
pub(crate) fn winning_captures(position: &Position) -> impl Iterator<Item = (i32, Move)> {
    position.board().side(!position.turn()).filter_map(|target| best_capture_on(position, target))
}
