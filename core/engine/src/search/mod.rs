//! Alpha-beta search.

mod budget;
mod chance;
mod checks;
mod choices;
mod deepening;
mod history;
mod learning;
mod margins;
mod node;
mod path;
mod picker;
mod prover;
mod pruning;
mod queue;
mod quiescence;
mod replay;
mod report;
mod salt;
mod table;
mod tactics;

pub(crate) use budget::Budget;
pub use checks::checking_points;
pub use choices::Choices;
pub(crate) use deepening::{Observer, deepen};
pub(crate) use history::History;
pub use margins::Margins;
pub(crate) use path::{Frames, Path};
pub use table::{DEFAULT_TABLE_MEBIBYTES, TableTooLarge};
pub(crate) use table::{Epoch, Table};
pub(crate) use tactics::MOTIVES;
pub(crate) use xiangqi_rules::tactics::exchange;
use xiangqi_rules::{Kind, Move, Position, movement::Movement};

use self::table::{Bound, Entry};
use crate::{Score, eval::network::Policy, score::WIN};

/// One thread's search.
pub(crate) struct Searcher<'a> {
    pub path: Path<'a>,
    pub history: &'a mut History,
    pub table: &'a Table,
    pub budget: Budget<'a>,
    pub margins: Margins,
    pub policy: &'a Policy,
}

/// What `mv` would capture.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> Option<Kind> {
    if mv.is_pass() { None } else { position.piece_at(mv.to()).map(|piece| piece.kind()) }
}

impl Searcher<'_> {
    /// Starts loading the table's entry for a move. The sooner before entering it, the shorter the wait.
    #[inline(always)]
    fn prefetch(&self, mv: Move) {
        self.table.prefetch(self.path.position().hash_after(mv) ^ self.path.frame().salt);
    }

    /// Goes one move down the tree.
    #[inline(always)]
    fn enter<M: Movement>(&mut self, mv: Move) {
        self.path.make::<M>(mv);
        self.budget.count_node();
        // The real referee can take long over a ruling.
        if std::mem::take(&mut self.path.asked_referee) {
            self.budget.look();
        }
    }

    /// Stores the value of the path's position, unless it is forced and a move was refused on the way to it. `refusals`
    /// is the path's count from before the node was searched.
    #[inline(always)]
    fn store(&self, mut entry: Entry, refusals: u64) {
        // A ruling or a refusal depends on the path taken, so it is not this position's value.
        if entry.value.abs() >= WIN && (Score(entry.value).by_rule() || self.path.refusals != refusals) {
            entry.bound = Bound::None;
        }
        self.table.store(self.path.key(), self.path.ply(), entry);
    }

    /// The static evaluation after history's correction and the move limit's pull.
    #[inline(always)]
    fn adjusted(&self, raw_eval: i32) -> i32 {
        let correction = self.history.correction(self.path.position().turn(), self.path.frame().side_keys);
        let by_moves = self.history.move_correction(self.path.contexts()) * self.margins.move_correction;
        self.path.towards_move_limit(raw_eval + (correction * self.margins.correction + by_moves) / 1024)
    }
}
