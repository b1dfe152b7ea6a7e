//! Janggi's `modern` rule against moving one piece back and forth.

use super::Step;
use crate::{Kind, Move, Position};

/// The most plies that a shuttle spans: five moves, a pass, and the replies between.
pub(crate) const SHUTTLE_PLIES: usize = 11;

/// Whether the last move ended the sequence X-A, A-B, B-A, A-B, B-A of one piece.
pub(super) fn just_completed(position: &Position, steps: &[Step]) -> bool {
    let last = steps.len() - 1;
    let back = steps[last].mv;
    if last < SHUTTLE_PLIES - 2 || back.is_pass() {
        return false;
    }
    let skipped = if steps[last - 2].mv.is_pass() { 2 } else { 0 };
    let Some(first) = last.checked_sub(8 + skipped).filter(|&first| first > 0) else { return false };
    let out = Move::new(back.to(), back.from());
    let arrival = steps[first].mv;

    [steps[first + 2].mv, steps[first + 4].mv, steps[first + 6].mv] == [out, back, out]
        && !arrival.is_pass()
        && arrival.to() == back.to()
        && position.piece_at(back.to()).is_some_and(|piece| !matches!(piece.kind(), Kind::General | Kind::Advisor))
        && steps[first..].iter().all(|step| step.undo.captured.is_none())
        && steps[first - 1..].iter().step_by(2).all(|before| !before.in_check)
}
