//! The search over reveals.

use std::sync::atomic::AtomicBool;

use xiangqi_engine::{Engine, Limits, Line};
use xiangqi_rules::{Game, RuleSet};

/// A chariot holds the ninth rank, so that a second one on a9 mates. Only the covered piece can get there.
fn best_with_pool(pool: &str, only_moves: &[&str]) -> Line {
    let game = Game::from_fen(&format!("4k4/7R1/9/9/9/9/9/9/9/X2K5 w {pool}"), RuleSet::Jieqi.into()).unwrap();
    let only_moves = only_moves.iter().map(|text| text.parse().unwrap()).collect();
    let limits = Limits { depth: Some(2), only_moves, ..Limits::default() };
    Engine::new().search(&game, &limits, &AtomicBool::new(false)).lines.remove(0)
}

#[test]
fn a_mate_is_claimed_only_if_every_reveal_mates() {
    let certain = best_with_pool("R1", &["a0a9"]);
    assert_eq!((certain.score.mate(), certain.pv), (Some(1), vec!["a0a9".parse().unwrap()]));
    assert_eq!(best_with_pool("R1B1", &["a0a9"]).score.mate(), None);
}

#[test]
fn a_reveal_is_worth_more_the_likelier_its_best_kind() {
    let scores = ["R1P5", "R1P2", "R1P1"].map(|pool| best_with_pool(pool, &["a0a9"]).score);
    assert!(scores[0] < scores[1] && scores[1] < scores[2], "{scores:?}");
}
