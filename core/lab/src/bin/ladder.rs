//! Measures the ladder of levels: each against the one below, and level 1 against a random mover.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::{Parser, value_parser};
use xiangqi_coach::{Level, search_at_level};
use xiangqi_engine::{Engine, Limits, Score};
use xiangqi_lab::{
    arena::{Adjudication, play_match},
    elo::Tally,
    player::Player,
};
use xiangqi_rules::{Game, Move, Random, Variant};

/// From this level up a player resigns a hopeless game against another, which saves the longest searches.
const RESIGNING_LEVEL: u8 = 11;
const HOPELESS: f64 = 0.03;

/// Plays each level against the one below from the default start, and prints a Markdown table.
#[derive(Parser)]
struct Arguments {
    /// xiangqi, janggi or bead.
    #[arg(long, default_value = "xiangqi")]
    variant: Variant,
    /// The first level to measure.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=20))]
    from: u8,
    /// The last level to measure.
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u8).range(1..=20))]
    to: u8,
    /// The games for each level.
    #[arg(long, default_value_t = 400)]
    games: u32,
    /// Begin no more games for a level after this many seconds.
    #[arg(long)]
    seconds: Option<u64>,
    /// The games played at a time.
    #[arg(long, default_value_t = 2)]
    jobs: usize,
}

/// A level, or with none a random mover.
struct Rung {
    level: Option<Level>,
    resigns: bool,
    engine: Engine,
    random: Random,
}

impl Player for Rung {
    fn choose(&mut self, game: &Game) -> Result<Option<Move>> {
        let Some(level) = self.level else { return Ok(self.random.choose(&game.legal_moves())) };
        let (seed, never) = (self.random.bits(), AtomicBool::new(false));
        let analysis = search_at_level(&mut self.engine, game, level, seed, &Limits::default(), &never);
        let chance = analysis.lines.first().map_or(Score::DRAW, |line| line.score).win_chance(game.rules().variant());
        Ok(analysis.best_move().filter(|_| !self.resigns || chance > HOPELESS))
    }
}

fn measure(level: u8, arguments: &Arguments, seeds: &AtomicU64) -> Result<Tally> {
    let rung = |number: u8| -> Box<dyn Player> {
        let random = Random::new(Random::new(seeds.fetch_add(1, Relaxed)).bits());
        Box::new(Rung { level: Level::new(number), resigns: level >= RESIGNING_LEVEL, engine: Engine::new(), random })
    };
    let starts = vec![Game::start(arguments.variant.into()); arguments.jobs.max(1)];
    let (mut total, started) = (Tally::default(), Instant::now());
    let allowed = arguments.seconds.map_or(Duration::MAX, Duration::from_secs);
    while total.games.iter().sum::<u32>() < arguments.games && started.elapsed() < allowed {
        let round =
            play_match(&starts, starts.len(), None, Adjudication::Never, || Ok([rung(level), rung(level - 1)]))?;
        total.games.iter_mut().zip(round.games).for_each(|(sum, games)| *sum += games);
        total.pairs.iter_mut().zip(round.pairs).for_each(|(sum, pairs)| *sum += pairs);
    }
    Ok(total)
}

fn main() -> Result<()> {
    let (arguments, seeds) = (Arguments::parse(), AtomicU64::new(0));
    let base = (arguments.from - 1).max(1);
    println!("| Level | Against | Won-drawn-lost | Step in Elo (95%) | Elo above level {base} |");
    println!("|---|---|---|---|---|");
    let mut rating = 0.0;
    for level in arguments.from..=arguments.to {
        let tally = measure(level, &arguments, &seeds)?;
        let ([lost, drawn, won], [low, high], step) = (tally.games, tally.interval(), tally.elo());
        if level == 1 {
            println!("| 1 | random moves | {won}-{drawn}-{lost} | | 0 |");
        } else {
            rating += step;
            println!(
                "| {level} | {} | {won}-{drawn}-{lost} | {step:+.0} ({low:+.0} to {high:+.0}) | {rating:.0} |",
                level - 1
            );
        }
    }
    Ok(())
}
