//! When the history tables are taught, and by how much.

use xiangqi_rules::{Move, movement::Movement};

use super::{Searcher, history::NO_CONTEXT, picker::Picker, victim};

/// The most that a move's effect on the evaluation counts for, in centipawns.
const MAX_GAIN: i32 = 150;
/// What the evaluation drops by after an ordinary move, because the turn has passed.
pub(super) const TEMPO_LOSS: i32 = 50;

impl Searcher<'_> {
    #[inline(always)]
    fn history_bonus(&self, depth: i32) -> i32 {
        self.margins.history_bonus * (8 * depth - 3).min(70) / 8
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn learn_from_cutoff<M: Movement>(
        &mut self,
        best: Move,
        failures: &[Move],
        depth: i32,
        picker: &Picker<M>,
    ) {
        let history_bonus = self.history_bonus(depth);
        let history_malus = -history_bonus * self.margins.history_malus / 128;
        let best_is_quiet = victim(self.path.position(), best).is_none();
        if best_is_quiet {
            self.path.frame_mut().killer = Some(best);
        }
        let (position, contexts) = (self.path.position(), self.path.contexts());
        for (mv, bonus) in failures.iter().map(|&mv| (mv, history_malus)).chain([(best, history_bonus)]) {
            let Some(piece) = position.piece_at(mv.from()).filter(|_| !mv.is_pass()) else { continue };
            match victim(position, mv) {
                Some(kind) => self.history.update_capture(piece, mv.to(), kind, bonus),
                None if best_is_quiet => {
                    self.history.update_quiet(piece, mv, contexts, bonus);
                    if let Some(motive) = picker.motive(piece.kind(), mv) {
                        self.history.update_motive(piece.kind(), motive, bonus * self.margins.motive_bonus / 128);
                    }
                }
                None => {}
            }
        }
    }

    /// Rewards the last move, to which no good reply was found.
    #[inline(always)]
    pub(super) fn learn_from_failure(&mut self, depth: i32) {
        if let Some((piece, mv, contexts)) = self.path.last_quiet_move() {
            self.history.update_quiet(
                piece,
                mv,
                contexts,
                self.history_bonus(depth) * self.margins.fail_low_bonus / 128,
            );
        }
    }

    /// Rewards the last move by what it did to the evaluation. This soon fills a history that starts empty.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, eval: i32) {
        if let Some((piece, mv, _)) = self.path.last_quiet_move()
            && let Some(before) = self.path.frame_back(1).and_then(|frame| frame.eval)
        {
            let gain = (TEMPO_LOSS - eval - before).clamp(-MAX_GAIN, MAX_GAIN);
            self.history.update_quiet(piece, mv, [NO_CONTEXT; 2], gain * self.margins.eval_gain_bonus);
        }
    }
}
