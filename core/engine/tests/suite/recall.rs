//! What searches without a depth or nodes hand on. An observer ends each, so nothing depends on the clock.

use std::sync::atomic::AtomicBool;

use xiangqi_engine::{Analysis, Engine, Limits, Line, Score};
use xiangqi_rules::{Game, RuleSet, Rules};

fn three_fold() -> Rules {
    Rules { repetition_limit: 3, ..RuleSet::Wxf.into() }
}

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
    let mut game = Game::from_fen("4k4/9/1c7/9/9/R8/9/9/9/3K5 w", three_fold()).unwrap();
    for mv in "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4".split(' ') {
        think(&mut engine, &game, 8);
        game.push(mv.parse().unwrap()).unwrap();
    }
    let line = &think(&mut engine, &game, 6).lines[0];
    assert_eq!((line.pv[0].to_string().as_str(), line.score.mate(), line.score.by_rule()), ("a7b7", Some(1), true));
}

/// Red wins, but can force no capture within the few plies that a high no-capture count leaves.
const SLOW_WIN: &str = "2bak4/4a4/4b4/9/9/9/P8/4B4/4A4/R2AK4 w - -";

fn cp(analysis: &Analysis) -> i32 {
    analysis.lines[0].score.value()
}

#[test]
fn draws_by_a_limit_do_not_reach_a_game_that_is_far_from_it() {
    let limited = Rules { game_limit: Some(200), ..RuleSet::Wxf.into() };
    for (rules, near, far) in
        [(RuleSet::Wxf.into(), "94 60", "0 60"), (RuleSet::Wxf.into(), "93 60", "40 60"), (limited, "0 98", "0 20")]
    {
        let game = |counters| Game::from_fen(&format!("{SLOW_WIN} {counters}"), rules).unwrap();
        let (near, mut far) = (game(near), game(far));
        let mut engine = Engine::new();
        let drawn = think(&mut engine, &near, 16);
        drawn.lines[0].pv[..2].iter().for_each(|&mv| far.push(mv).unwrap());
        let fresh = cp(&think(&mut Engine::new(), &far, 3));
        assert!(fresh > 300 && cp(&drawn) < 2 * fresh / 3, "{drawn:?} against {fresh}");

        let after_timed = cp(&think(&mut engine, &far, 3));
        let (to_depth, never) = (|depth| Limits { depth: Some(depth), ..Limits::default() }, AtomicBool::new(false));
        engine.search_on(&near, &to_depth(16), &never);
        let after_shared = cp(&engine.search_on(&far, &to_depth(3), &never));
        for score in [after_timed, after_shared] {
            assert!((score - fresh).abs() < fresh / 10, "{score} against {fresh}");
        }
    }
}

#[test]
fn a_ruling_is_seen_though_the_same_position_was_searched_without_its_history() {
    let mut game = Game::from_fen("4k4/9/1c7/9/9/R8/9/9/9/3K5 w", three_fold()).unwrap();
    "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7".split(' ').for_each(|mv| game.push(mv.parse().unwrap()).unwrap());
    let pasted = Game::new(*game.position(), *game.rules());
    let limits = Limits { depth: Some(10), only_moves: vec!["b4a4".parse().unwrap()], ..Limits::default() };
    let (mut engine, never) = (Engine::new(), AtomicBool::new(false));
    for (game, is_lost) in [(&pasted, false), (&game, true), (&pasted, false)] {
        let score = engine.search_on(game, &limits, &never).lines[0].score;
        assert_eq!((score.by_rule(), score < Score::DRAW), (is_lost, is_lost));
    }
}
