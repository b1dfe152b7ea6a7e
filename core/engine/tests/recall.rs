//! What searches without a depth or nodes hand on. An observer ends each, so nothing depends on the clock.

use std::sync::atomic::AtomicBool;

use xiangqi_engine::{Analysis, Engine, Limits, Line};
use xiangqi_rules::{Game, RuleSet};

fn think(engine: &mut Engine, game: &Game, depth: u32) -> Analysis {
    engine.search_observed(game, &Limits::default(), &AtomicBool::new(false), &mut |so_far| so_far.depth < depth)
}

fn by_nodes(engine: &mut Engine, game: &Game) -> Analysis {
    engine.search(game, &Limits { nodes: Some(5000), ..Limits::default() }, &AtomicBool::new(false))
}

fn answer(analysis: Analysis) -> (Vec<Line>, u64) {
    (analysis.lines, analysis.nodes)
}

/// An engine that has searched the start, and the game two plies along its line.
fn after_a_turn() -> (Engine, Game) {
    let (mut engine, mut game) = (Engine::new(), Game::start(RuleSet::Wxf.into()));
    for &mv in &think(&mut engine, &game, 14).lines[0].pv[..2] {
        game.push(mv).unwrap();
    }
    (engine, game)
}

#[test]
fn a_game_goes_on_from_its_last_search_and_a_pasted_position_does_not() {
    let ((mut engine, game), (mut other, _)) = (after_a_turn(), after_a_turn());
    let pasted = Game::new(*game.position(), *game.rules());
    let (continued, fresh) = (think(&mut engine, &game, 8).nodes, think(&mut other, &pasted, 8).nodes);
    assert!(2 * continued < fresh, "{continued} nodes against {fresh}");
}

#[test]
fn histories_outlast_searches_by_nodes_and_other_variants_until_they_are_cleared() {
    let ((mut engine, game), (mut interrupted, _)) = (after_a_turn(), after_a_turn());
    let pasted = Game::new(*game.position(), *game.rules());
    by_nodes(&mut interrupted, &game);
    think(&mut interrupted, &Game::start(RuleSet::Casual.into()), 6);
    let [warm, cold] = [&mut engine, &mut Engine::new()].map(|engine| answer(think(engine, &pasted, 8)));
    assert_ne!(warm, cold);
    assert_eq!(answer(think(&mut interrupted, &pasted, 8)), warm);
    engine.clear();
    assert_eq!(answer(think(&mut engine, &game, 8)), cold);
}

#[test]
fn a_search_by_nodes_owes_nothing_to_them() {
    let (mut engine, game) = after_a_turn();
    assert_eq!(answer(by_nodes(&mut engine, &game)), answer(by_nodes(&mut Engine::new(), &game)));
}

#[test]
fn a_ruling_is_seen_though_earlier_searches_of_the_game_saw_none() {
    let mut engine = Engine::new();
    let mut game = Game::from_fen("4k4/9/1c7/9/9/R8/9/9/9/3K5 w", RuleSet::Wxf.into()).unwrap();
    for mv in "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4".split(' ') {
        think(&mut engine, &game, 8);
        game.push(mv.parse().unwrap()).unwrap();
    }
    let line = &think(&mut engine, &game, 6).lines[0];
    assert_eq!((line.pv[0].to_string().as_str(), line.score.mate(), line.score.by_rule()), ("a7b7", Some(1), true));
}
