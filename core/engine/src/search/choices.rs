//! A position as the policy is shown it, for the trainer.

use arrayvec::ArrayVec;
use xiangqi_rules::{Move, Position, movement::Movement, with_movement};

use super::{checks::Checks, queue::MAX_MOVES, tactics::Tactics};
use crate::{
    attacks::Control,
    eval::network::{entering_rows, leaving_row, piece_rows},
};

/// The policy's rows for one position.
pub struct Choices {
    /// One for each piece.
    pub pieces: ArrayVec<usize, 32>,
    /// Each quiet move but the pass, with the rows that make its logit.
    pub moves: ArrayVec<(Move, [usize; 3]), MAX_MOVES>,
}

impl Choices {
    /// Those of the side to move.
    pub fn new(position: &Position) -> Self {
        with_movement!(position.variant(), M => Self::with_movement::<M>(position))
    }

    fn with_movement<M: Movement>(position: &Position) -> Self {
        let (control, checks, turn) = (Control::of::<M>(position), Checks::new::<M>(position), position.turn());
        let tactics = Tactics::new::<M>(position, control);
        let rows = |&mv: &Move| {
            let (from, to) = Some(mv).filter(|mv| !mv.is_pass()).map(|mv| (mv.from(), mv.to()))?;
            let kind = position.piece_at(from).filter(|_| position.piece_at(to).is_none())?.kind();
            let motive = tactics.outlook::<M>(kind, from, checks.targets(kind, from)).motive(to);
            let [entering, motive] = entering_rows(turn, kind, to, motive);
            Some((mv, [leaving_row(turn, kind, from), entering, motive]))
        };
        Self {
            pieces: piece_rows(position, &control).collect(),
            moves: position.legal_moves().iter().filter_map(rows).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashMap, sync::atomic::AtomicBool};

    use xiangqi_rules::{Game, Random, RuleSet, Variant, host::Instant, jieqi::Deal};

    use super::*;
    use crate::{
        Limits, Margins,
        eval::network::{Network, PolicyUnits, logits_to_surprises},
        search::{Budget, Frames, History, Path, Searcher, Table, picker::Picker},
    };

    fn surprises(position: &Position) -> HashMap<Move, i32> {
        let (network, Choices { pieces, moves }) = (Network::built_in(position.variant()), Choices::new(position));
        let policy_units = PolicyUnits::new(&network.weights().policy, pieces.into_iter());
        let mut logits: Vec<_> =
            moves.iter().map(|&(_, rows)| policy_units.logit(&network.weights().policy, rows)).collect();
        logits_to_surprises(&mut logits);
        moves.iter().map(|&(mv, _)| mv).zip(logits).collect()
    }

    #[test]
    fn the_search_shows_the_policy_what_the_trainer_does() {
        let (random, stop, table) = (&mut Random::new(1), AtomicBool::new(false), Table::new(1).unwrap());
        for variant in Variant::ALL {
            let (mut game, network) =
                (Game::new(Position::start(variant.default_rule_set()), variant.into()), Network::built_in(variant));
            while game.ply() < 60 && !game.is_over() {
                let frames = &mut Frames::new();
                let searcher = Searcher {
                    path: Path::new(&game, &network, frames),
                    history: &mut History::new(),
                    table: &table,
                    budget: Budget::new(&Limits::default(), Instant::now(), &stop),
                    margins: Margins::of(variant),
                    policy: &network.weights().policy,
                };
                let mut picked = HashMap::new();
                with_movement!(variant, M => {
                    let mut picker = Picker::<M>::new(None, None, searcher.path.contexts(), true);
                    while let Some(mv) = picker.next(&searcher) {
                        picked.extend(picker.surprise.map(|surprise| (mv, surprise)));
                    }
                });
                assert_eq!(picked, surprises(game.position()), "{}", game.position().fen());
                let mv = random.choose(&game.position().legal_moves()).unwrap();
                game.push_told(Deal::seeded(game.position(), random).tell(game.position(), mv)).unwrap();
            }
        }
    }

    #[test]
    fn the_policy_saves_a_chariot_from_a_soldier() {
        for (fen, chariot) in [
            ("rnbakabnr/9/1c5c1/2p1p1p1p/9/p8/R1P1P1P1P/1C5C1/9/1NBAKABNR w", "a3"),
            ("1nbakabnr/9/1c5c1/r1p1p1p1p/P8/9/2P1P1P1P/1C5C1/9/RNBAKABNR b", "a6"),
        ] {
            let surprises = surprises(&Position::from_fen(fen, RuleSet::Wxf).unwrap());
            let (likeliest, _) = surprises.iter().min_by_key(|&(_, surprise)| surprise).unwrap();
            assert_eq!(likeliest.from().to_string(), chariot);
        }
    }
}
