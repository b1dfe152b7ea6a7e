//! The lab's command line.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use xiangqi_engine::{Engine, Limits, Margins};
use xiangqi_lab::{
    arena::{self, Adjudication},
    bank::Bank,
    derive::Derive,
    elo::Sprt,
    ladder::Ladder,
    learn::Learn,
    networks, openings,
    player::{EnginePlayer, Player, UciPlayer},
    rules,
    tune::{self, Tuning},
};
use xiangqi_rules::{Game, Random, RuleSet, Rules, Variant};

/// Measures and trains the engine. A NETWORK is a network file, `built-in`, `xiangqi` or `untrained`.
#[derive(Parser)]
struct Lab {
    /// The game.
    #[arg(long, global = true, default_value = "xiangqi")]
    variant: Variant,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plays a match and prints the first player's Elo.
    Arena(Arena),
    /// Plays, trains and matches until it is stopped, and keeps the best network in a file.
    Learn(Learn),
    /// Makes and checks what rests on the built-in network: the chances, the book and the levels.
    Derive(Derive),
    /// Mines the built-in puzzle bank.
    Bank(Bank),
    /// Plays each level against the one below, and prints a Markdown table.
    Ladder(Ladder),
    /// Tunes the search's margins by playing games.
    Tune(Tune),
    /// Prints the node count and speed of the fixed search.
    Bench,
    /// Speaks UCI, so that one build can play another.
    Uci,
}

#[derive(Args)]
struct Arena {
    /// A NETWORK, or `uci:COMMAND`.
    first: String,
    /// Likewise.
    second: String,
    /// The rule set, if not the game's default.
    #[arg(long)]
    rules: Option<RuleSet>,
    /// One opening a line, in ICCS. Without it, openings are random.
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The most pairs of games.
    #[arg(long, default_value_t = 100)]
    pairs: usize,
    /// Nodes a move.
    #[arg(long, conflicts_with = "movetime", required_unless_present = "movetime")]
    nodes: Option<u64>,
    /// Milliseconds a move.
    #[arg(long)]
    movetime: Option<u64>,
    /// The first player's threads, in a match by time.
    #[arg(long, default_value_t = 1, conflicts_with = "nodes")]
    threads: usize,
    /// Games at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Stops once it is clear whether the first player is LOW or HIGH Elo stronger.
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// Ends a game once two NETWORKs agree on its result, which takes about half as long.
    #[arg(long)]
    adjudicate: bool,
    /// A file that `tune` wrote, for the first player if it is a NETWORK.
    #[arg(long)]
    margins: Option<PathBuf>,
    /// Likewise for the second.
    #[arg(long)]
    second_margins: Option<PathBuf>,
}

#[derive(Args)]
struct Tune {
    /// The file of margins, rewritten after each pair of games. If it exists, tuning begins from it.
    output: PathBuf,
    /// The NETWORK that plays.
    #[arg(long, default_value = "built-in")]
    network: String,
    /// One opening a line, in ICCS. Without it, openings are random.
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The pairs of games.
    #[arg(long, default_value_t = 2000)]
    pairs: usize,
    /// Nodes a move.
    #[arg(long, default_value_t = 8000)]
    nodes: u64,
    /// Varies only these margins, named with commas between them.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Games at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
}

fn load_margins(path: Option<&Path>, variant: Variant) -> Result<Margins> {
    let Some(path) = path else { return Ok(Margins::of(variant)) };
    let from_file = || tune::read(&std::fs::read_to_string(path)?, variant);
    from_file().with_context(|| format!("cannot load the margins {}", path.display()))
}

fn load_openings(path: Option<&Path>, rules: Rules, most: usize) -> Result<Vec<Game>> {
    let mut random = Random::new(0);
    Ok(match path {
        Some(path) => {
            openings::read(path, rules)?.iter().take(most).map(|moves| openings::play(rules, moves)).collect()
        }
        None => (0..most).map(|_| openings::for_match(rules, &mut random)).collect(),
    })
}

impl Tune {
    fn run(&self, variant: Variant) -> Result<()> {
        let start = load_margins(Some(&*self.output).filter(|path| path.exists()), variant)?;
        let tuning = Tuning {
            start,
            only: self.only.clone(),
            network: networks::load(&self.network, variant)?,
            nodes: self.nodes,
        };
        // The margins differ from pair to pair, so an opening may serve again.
        let openings = load_openings(self.openings.as_deref(), rules(variant.default_rule_set()), self.pairs)?;
        let openings: Vec<Game> = openings.into_iter().cycle().take(self.pairs).collect();
        tuning.run(&openings, self.jobs, |margins| xiangqi_lab::write(&self.output, tune::write(margins)))
    }
}

impl Arena {
    fn run(&self, variant: Variant) -> Result<()> {
        let rules = rules(self.rules.unwrap_or(variant.default_rule_set()));
        let games = load_openings(self.openings.as_deref(), rules, self.pairs)?;
        let player = |name: &str, threads: usize, margins: Option<&Path>| -> Result<Box<dyn Player>> {
            let movetime = self.movetime.map(Duration::from_millis);
            let limits = Limits { nodes: self.nodes, movetime, threads, ..Limits::default() };
            Ok(match name.strip_prefix("uci:") {
                Some(command) => Box::new(UciPlayer::start(command, rules.set, &limits)?),
                None => {
                    let mut engine = Engine::with_network(networks::load(name, rules.variant())?);
                    engine.margins = Some(load_margins(margins, rules.variant())?);
                    Box::new(EnginePlayer::new(engine, limits))
                }
            })
        };
        let sprt = self.sprt.as_ref().map(|bounds| Sprt { low: bounds[0], high: bounds[1] });
        let adjudication = if self.adjudicate { Adjudication::Early } else { Adjudication::Never };
        let tally = arena::play_match(&games, self.jobs, sprt, adjudication, || {
            Ok([
                player(&self.first, self.threads, self.margins.as_deref())?,
                player(&self.second, 1, self.second_margins.as_deref())?,
            ])
        })?;
        println!("{tally}");
        if let Some(sprt) = sprt {
            let decision = sprt.decision(&tally).map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            println!("SPRT {decision}: log-likelihood ratio {:.2}", sprt.log_likelihood_ratio(&tally));
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let Lab { variant, command } = Lab::parse();
    match command {
        Command::Arena(arena) => arena.run(variant)?,
        Command::Learn(learn) => learn.run(variant)?,
        Command::Derive(derive) => derive.run(variant)?,
        Command::Bank(bank) => bank.run()?,
        Command::Ladder(ladder) => ladder.run(variant)?,
        Command::Tune(tune) => tune.run(variant)?,
        Command::Bench => {
            let bench = xiangqi_engine::bench(variant);
            println!("{} nodes, {:.0} a second", bench.nodes, bench.nodes as f64 / bench.elapsed.as_secs_f64());
        }
        Command::Uci => xiangqi_uci::run(&xiangqi_coach::Knowledge::built_in())?,
    }
    Ok(())
}
