//! The operations. To add one, give it a module that implements `Query` and `Declared`, and list it here.

mod batch;
mod best_move;
mod dealing;
mod endgame;
mod explanation;
mod labels;
mod legal_moves;
mod mate;
mod opening;
mod pictures;
mod puzzle_attempt;
mod puzzle_bank;
mod puzzles;
mod read_records;
mod replay;
mod review;
mod validate;
mod variants;
mod write_record;

pub use read_records::{RecordReader, Tree};

use crate::{
    Operation,
    request::{Declared, Games},
    schemas::Spec,
};

/// A game of up to this many plies is judged within a millisecond or two.
pub(crate) const MAX_SMALL_PLIES: usize = 300;
/// The effort for each move of a review, or of a search for puzzles.
const DEFAULT_NODES: u64 = 100_000;

macro_rules! operations {
    ($($(#[$doc:meta])* $group:ident: $($routed:ty,)+;)+) => {
        /// Every operation. Only the libraries have the last.
        pub const OPERATIONS: &[Operation] =
            &[$($(Operation::of::<$routed>(),)+)+ Operation::of::<pictures::DiagramQuery>()];
        $($(#[$doc])* pub const $group: &[Operation] = &[$(Operation::of::<$routed>(),)+];)+

        /// The name of each operation that has a route, and the games that have it.
        const OFFERS: &[(&str, Games)] = &[$($((<$routed>::OPERATION, <$routed>::GAMES),)+)+];

        pub(crate) fn describe_all(spec: &mut Spec) {
            $($(spec.add::<$routed>();)+)+
            batch::describe_items(spec);
        }
    };
}

// Each group is a module of WebAssembly, which links only what its operations use.
operations! {
    /// The operations that need nothing but the rules.
    RULES_OPERATIONS:
    legal_moves::LegalMovesQuery,
    validate::ValidateQuery,
    replay::GameQuery,
    batch::BatchQuery,
    ;
    /// Those that deal, search, or look in the books, the tables, the puzzle bank and the labels.
    ENGINE_OPERATIONS:
    dealing::DealQuery,
    dealing::RevealQuery,
    variants::VariantsQuery,
    best_move::BestMoveQuery,
    opening::OpeningQuery,
    endgame::EndgameQuery,
    mate::MateQuery,
    review::ReviewQuery,
    puzzles::PuzzlesQuery,
    puzzle_bank::PuzzleBankQuery,
    puzzle_attempt::PuzzleAttemptQuery,
    labels::LabelsQuery,
    ;
    /// Those that read or write records and pictures.
    FILE_OPERATIONS:
    read_records::ReadRecordsQuery,
    write_record::WriteRecordQuery,
    pictures::BoardQuery,
    pictures::PngQuery,
    pictures::GifQuery,
    ;
}
