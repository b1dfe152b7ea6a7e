//! The search, through its public interface. Limits are depths and nodes, so nothing depends on the machine.

use std::{sync::atomic::AtomicBool, time::Duration};

use xiangqi_engine::{Analysis, Engine, Limits, Line, Score, StoppedBy};
use xiangqi_rules::{
    Ending, Game, Move, OnOffence, Position, Random, RuleSet, Rules, jieqi::Deal, referee::is_threatened,
};

/// A game whose repetitions are judged at the third occurrence.
fn game(rule_set: RuleSet, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(fen, Rules { repetition_limit: 3, ..rule_set.into() }).unwrap();
    for mv in moves.split_whitespace() {
        game.push(mv.parse().unwrap()).unwrap();
    }
    game
}

fn depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn search(game: &Game, limits: &Limits) -> Analysis {
    Engine::new().search(game, limits, &AtomicBool::new(false))
}

fn best(game: &Game, limits: &Limits) -> String {
    search(game, limits).best_move().unwrap().to_string()
}

#[test]
fn a_mate_is_counted_in_moves_for_either_side() {
    let fen = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w";
    let analysis = search(&game(RuleSet::Wxf, fen, ""), &depth(30));
    assert_eq!((analysis.lines[0].score.mate(), analysis.stopped_by), (Some(2), StoppedBy::Solved));
    let defence = search(&game(RuleSet::Wxf, fen, &analysis.lines[0].pv[0].to_string()), &depth(8));
    assert_eq!((defence.lines[0].score.mate(), defence.lines[0].score.by_rule()), (Some(-1), false));
    assert_eq!(defence.lines[0].score.before_move(), analysis.lines[0].score);
}

#[test]
fn the_move_that_would_complete_a_perpetual_is_avoided_and_scored_by_rule() {
    for (fen, moves, losing) in [
        ("4k4/R8/9/9/9/9/9/1r7/1r7/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8", "a9a8"),
        ("4k4/9/1c7/9/9/R8/9/9/9/3K5 w", "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7", "b4a4"),
    ] {
        let game = game(RuleSet::Wxf, fen, moves);
        let score = search(&game, &Limits { only_moves: vec![losing.parse().unwrap()], ..depth(1) }).lines[0].score;
        assert_eq!((score.mate(), score.by_rule(), score.cp()), (Some(-1), true, None), "{fen}");
        assert_ne!(best(&game, &depth(1)), losing);
    }
}

#[test]
fn a_repetition_that_the_opponent_loses_is_completed() {
    let game = game(RuleSet::Wxf, "4k4/9/1c7/9/9/R8/9/9/9/3K5 w", "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4");
    let line = &search(&game, &depth(6)).lines[0];
    assert_eq!((line.pv[0].to_string().as_str(), line.score.mate(), line.score.by_rule()), ("a7b7", Some(1), true));
}

#[test]
fn one_lap_of_an_offence_is_not_called_a_loss_by_rule() {
    let game = game(RuleSet::Wxf, "3aka3/4n4/9/9/9/9/9/6C2/2r6/4KA3 b", "");
    for limits in [depth(6), depth(10), depth(16)] {
        assert_eq!(search(&game, &limits).lines[0].score.mate(), None);
    }
}

#[test]
fn bikjang_is_accepted_by_the_side_that_gains_from_it() {
    let fen = "4k4/9/9/9/9/r8/9/9/9/4K4";
    assert_eq!(best(&game(RuleSet::Traditional, &format!("{fen} w"), ""), &depth(6)), "pass");
    assert_eq!(best(&game(RuleSet::Points, &format!("{fen} b"), ""), &depth(6)), "pass");
    assert_ne!(best(&game(RuleSet::Points, &format!("{fen} w"), ""), &depth(1)), "pass");
}

#[test]
fn bead_takes_the_general_even_when_in_check() {
    assert_eq!(best(&game(RuleSet::Bead, "R3k4/9/9/9/9/9/9/9/9/3K4r w", ""), &depth(1)), "a9e9");
}

#[test]
fn textbook_draws_are_not_called_wins() {
    for fen in ["2bakab2/9/9/9/9/9/9/9/9/R2K5 w", "3aka3/9/9/9/9/9/9/9/9/N2K5 w", "4k4/9/9/9/9/9/9/9/9/C2K5 w"] {
        let cp = search(&game(RuleSet::Wxf, fen, "d0d1"), &depth(6)).lines[0].score.cp().unwrap();
        assert!(cp.abs() < 100, "{fen}: {cp}");
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_searches_or_the_move_order() {
    let start = Game::start(RuleSet::Wxf.into()).position().fen();
    let mut used = Engine::new();
    for limits in [depth(9), nodes(20_000), Limits { lines: 3, ..depth(6) }] {
        let fresh = search(&game(RuleSet::Wxf, &start, "h2e2 h9g7 b0c2"), &limits);
        let timed = Limits { movetime: Some(Duration::from_secs(600)), threads: 2, ..limits };
        let again = used.search(&game(RuleSet::Wxf, &start, "b0c2 h9g7 h2e2"), &timed, &AtomicBool::new(false));
        assert_eq!((again.lines, again.nodes), (fresh.lines, fresh.nodes));
    }
}

#[test]
fn there_is_a_legal_move_even_with_no_time_at_all() {
    let game = game(RuleSet::Wxf, "1rbaka2R/5r3/6n2/2p1p1p2/4P1bP1/PpC3Bc1/1nPR2P2/2N2AN2/1c2K1p2/2BAC4 w", "");
    let analysis = search(&game, &Limits { movetime: Some(Duration::ZERO), lines: 4, threads: 2, ..Limits::default() });
    assert_eq!((analysis.stopped_by, analysis.lines.len()), (StoppedBy::Time, 4));
    assert!(game.judge(analysis.best_move().unwrap()).is_ok());
    assert_eq!(Engine::new().search(&game, &Limits::default(), &AtomicBool::new(true)).stopped_by, StoppedBy::Caller);
}

#[test]
fn lines_are_legal_distinct_and_ordered_throughout_games_of_every_rule_set() {
    let (mut engine, mut random) = (Engine::new(), Random::new(5));
    for rule_set in RuleSet::ALL.repeat(3) {
        let mut game = Game::start(rule_set.into());
        let deal = Deal::seeded(game.position(), &mut random);
        while !game.is_over() && game.ply() < 250 {
            let lines = engine.search(&game, &Limits { lines: 3, ..nodes(1500) }, &AtomicBool::new(false)).lines;
            let first_moves: std::collections::HashSet<Move> = lines.iter().map(|line| line.pv[0]).collect();
            assert_eq!(first_moves.len(), game.legal_moves().len().min(3));
            assert!(lines.is_sorted_by_key(|line| -line.score));
            for line in &lines {
                let mut played = game.clone();
                let (&last, first) = line.pv.split_last().unwrap();
                let is_legal = first.iter().all(|&mv| played.push(mv).is_ok()) && played.judge(last).is_ok();
                assert!(is_legal, "{line:?} in {}", game.position().fen());
            }
            game.push_told(deal.tell(game.position(), lines[random.below(lines.len())].pv[0])).unwrap();
        }
    }
}

/// Plays out a line that claims a result by rule, and expects the referee's first verdict to be that one.
fn assert_upheld(game: &Game, line: &Line) {
    let (mut played, turn) = (game.clone(), game.position().turn());
    let history = game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
    let case = format!("{line:?} from {} after {history} under {:?}", game.start_position().fen(), game.rules());
    for &mv in &line.pv {
        assert!(played.ply() == game.ply() || played.verdict().is_none(), "{case}");
        played.push(mv).expect(&case);
    }
    let winner = if line.score > Score::DRAW { turn } else { !turn };
    assert_eq!(played.verdict().and_then(|verdict| verdict.winner), Some(winner), "{case}");
    assert_eq!(line.score.mate().map(i32::unsigned_abs), Some(line.pv.len().div_ceil(2) as u32), "{case}");
}

#[test]
fn a_chase_that_the_referee_allows_is_no_win_by_rule() {
    let game = game(RuleSet::Cxa, "3aka3/7R1/7c1/9/9/9/9/9/4A4/3AK1p2 b", "h7c7 h8c8 c7h7 c8h8 h7c7 h8c8");
    for limits in (1..12).map(depth).chain([nodes(4000), nodes(50_000)]) {
        let lines = search(&game, &Limits { lines: 3, ..limits }).lines;
        lines.iter().filter(|line| line.score.by_rule()).for_each(|line| assert_upheld(&game, line));
    }
}

/// A lap of four plies from the game's position, in which the first side checks or chases if it `offends`.
fn lap(game: &Game, offends: bool, random: &mut Random) -> Option<[Move; 4]> {
    let quiet = |position: Position| {
        position.legal_moves().into_iter().filter(move |mv| !mv.is_pass() && position.piece_at(mv.to()).is_none())
    };
    let (start, back) = (*game.position(), |mv: Move| Move::new(mv.to(), mv.from()));
    let laps = quiet(start).flat_map(|mv| quiet(start.after(mv)).map(move |reply| [mv, reply, back(mv), back(reply)]));
    let attacks = |position: Position, mv: Move, reply: Move| {
        position.after(mv).in_check() || is_threatened(position.after(mv).board(), position.turn(), reply.from())
    };
    let laps = laps.filter(|lap| (!offends || attacks(start, lap[0], lap[1])) && game.playable(lap) == lap.len());
    let laps = laps.filter(|&[a, b, c, d]| !offends || attacks(start.after(a).after(b), c, d));
    random.choose(&laps.collect::<Vec<_>>())
}

#[test]
fn the_referee_upholds_every_claim_by_rule_under_every_rule_set() {
    const ENDINGS: [&str; 4] = [
        "3aka3/7R1/7c1/9/9/9/9/9/4A4/3AK1p2 b",
        "4k4/9/1c3a3/9/9/R8/9/9/9/3K5 w",
        "3k5/4a4/2n6/9/1r7/6R2/9/4C4/4A4/5K3 w",
        "4k4/R8/9/9/2c6/6N2/9/1r7/1r7/3K5 w",
    ];
    let (mut engine, random) = (Engine::new(), &mut Random::new(7));
    for set in RuleSet::ALL {
        let mut claims = 0;
        for case in 0..100 {
            let on_offence = if case % 5 == 0 { OnOffence::Forbid } else { OnOffence::Lose };
            let rules = Rules { repetition_limit: 2 + random.below(3) as u32, on_offence, ..set.into() };
            let mut game = Game::from_fen(ENDINGS[case % ENDINGS.len()], rules).unwrap();
            while !game.is_over() && (random.below(3) > 0 || lap(&game, true, random).is_none()) && game.ply() < 40 {
                game.push(random.choose(&game.legal_moves()).unwrap()).unwrap();
            }
            // Up to two kinds of lap, until just before the referee steps in.
            for (plies, offends) in [(4 * random.below(2), random.below(2) == 0), (40, true)] {
                for mv in lap(&game, offends, random).into_iter().flatten().cycle().take(plies) {
                    if game.verdict().is_some() || game.push(mv).is_err() {
                        break;
                    }
                }
            }
            for _ in 0..1 + random.below(4) {
                game.pop();
            }
            if game.verdict().is_some() {
                continue;
            }
            let limits = Limits { lines: [1, 60][random.below(2)], ..nodes(200 + random.below(4000) as u64) };
            for line in engine.search(&game, &limits, &AtomicBool::new(false)).lines {
                if line.score.by_rule() {
                    assert_upheld(&game, &line);
                    claims += 1;
                }
            }
        }
        // Bead has no offences, and its repetitions are drawn.
        assert_eq!(claims > 0, set != RuleSet::Bead, "{claims} claims under {set}");
    }
}

#[test]
fn a_short_line_goes_on_to_the_capture_of_the_general() {
    let fen = "3ak4/4ca3/b1P5b/p3pN2C/6p2/9/P2c5/B2n1C3/4A4/3K1AB2 w";
    let mut game = Game::from_fen(fen, RuleSet::Bead.into()).unwrap();
    let Analysis { lines, .. } = Engine::new().search(&game, &nodes(4000), &AtomicBool::new(false));
    lines[0].pv.iter().for_each(|&mv| game.push(mv).unwrap());
    assert_eq!((game.ply(), game.verdict().map(|verdict| verdict.ending)), (4, Some(Ending::GeneralCaptured)));
}

#[test]
fn a_long_line_goes_on_to_the_capture_of_the_general() {
    let (mut engine, random, mut long_wins) = (Engine::new(), &mut Random::new(1), 0);
    for _ in 0..30 {
        let mut game = Game::start(RuleSet::Bead.into());
        while game.verdict().is_none() && game.ply() < 100 {
            let line = engine.search(&game, &nodes(2000), &AtomicBool::new(false)).lines.remove(0);
            if let Some(moves) = line.score.mate().filter(|moves| moves.abs() > 2) {
                let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
                assert_ne!(line.pv.len() + 1, plies, "{line:?} in {}", game.position().fen());
                long_wins += 1;
            }
            let careless = random.choose(&game.legal_moves()).filter(|_| game.ply() % 6 == 1);
            game.push(careless.unwrap_or(line.pv[0])).unwrap();
        }
    }
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn a_line_has_four_plies_wherever_the_search_is_stopped() {
    let (mut engine, random) = (Engine::new(), &mut Random::new(3));
    for rule_set in [RuleSet::Wxf, RuleSet::Traditional, RuleSet::Bead] {
        let mut game = Game::start(rule_set.into());
        while game.verdict().is_none() && game.ply() < 80 {
            let limits = nodes(2000 + random.below(6000) as u64);
            let Analysis { lines, depth, .. } = engine.search(&game, &limits, &AtomicBool::new(false));
            let mut played = game.clone();
            lines[0].pv.iter().for_each(|&mv| played.push(mv).unwrap());
            let is_whole = lines[0].pv.len() >= 4.min(depth as usize) || played.verdict().is_some();
            assert!(is_whole, "{lines:?} at depth {depth} in {}", game.position().fen());
            game.push(lines[0].pv[0]).unwrap();
        }
    }
}

#[test]
fn a_hint_finds_the_mates_that_pruning_hides() {
    for (fen, moves) in [
        ("3ak4/4a1P2/9/9/9/8R/9/9/5r3/4KA3 w", 3),
        // The first problem of 适情雅趣.
        ("2baka3/3P3N1/bN7/7nc/9/4C1P2/P5n1P/B3R3B/4Apr2/2RAK3c w", 7),
    ] {
        let mut game = game(RuleSet::Wxf, fen, "");
        for lines in [1, 3] {
            let found = search(&game, &Limits { lines, ..nodes(100_000) });
            assert!(found.lines[0].score.mate().is_some_and(|mate| (1..=moves).contains(&mate)), "{found:?}");
            assert!(found.lines.len() == lines && found.nodes < 100_100, "{found:?}");
            assert_upheld(&game, &found.lines[0]);
        }
        // Both sides see it through to the end.
        while let Some(line) = search(&game, &nodes(100_000)).lines.first() {
            assert!(line.score.mate().is_some() || (game.ply() % 2 == 1 && !game.position().in_check()), "{line:?}");
            game.push(line.pv[0]).unwrap();
        }
        assert!(game.ply() < 2 * moves as usize && game.ply() % 2 == 1, "{fen}");
    }
}

#[test]
fn jieqi_has_a_bench_too() {
    assert!(xiangqi_engine::bench(xiangqi_rules::Variant::Jieqi).nodes > 0);
}
