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
    calibration::{self, Results},
    elo::Sprt,
    generations::Generations,
    models, openings,
    player::{EnginePlayer, Player, UciPlayer},
    selfplay::SelfPlay,
    train::{Parts, Training},
    tune::{self, Tuning},
};
use xiangqi_rules::{Game, Move, Random, RuleSet, Rules, Variant};

/// Measures and trains the engine. A MODEL is a model file, `built-in` or `prior` (untrained).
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
    /// Plays, trains and keeps the winner, over and over; stop it and run it again at will.
    Generations(Evolve),
    /// Appends self-play samples to a file; stop it and run it again at will.
    Selfplay(Selfplay),
    /// Fits a model to samples.
    Train(Train),
    /// Tunes the search's margins by playing games.
    Tune(Tune),
    /// Prints the scale of the win-chance curve that fits the samples.
    WinChance {
        /// Sample files.
        #[arg(required = true)]
        data: Vec<PathBuf>,
    },
    /// Prints the curve of wins, draws and losses that fits the samples, and how true its chances are.
    Wdl {
        /// Sample files.
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// Check the curve on these sample files instead.
        #[arg(long, num_args = 1..)]
        check: Vec<PathBuf>,
    },
    /// Prints the node count and speed of the fixed search.
    Bench,
    /// Speaks UCI, so that one build can play another.
    Uci,
}

#[derive(Args)]
struct Arena {
    /// A MODEL, or `uci:COMMAND`.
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
    /// Ends a game once two MODELs agree on its result, which takes about half as long.
    #[arg(long)]
    adjudicate: bool,
    /// A file that `tune` wrote, for the first player if it is a MODEL.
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
    /// The MODEL that plays.
    #[arg(long, default_value = "built-in")]
    model: String,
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

#[derive(Args)]
struct Selfplay {
    /// The sample file.
    output: PathBuf,
    /// The samples that it should hold.
    #[arg(long)]
    samples: u64,
    /// The MODEL that plays.
    #[arg(long, default_value = "built-in")]
    model: String,
    /// No iteration is begun after this many nodes.
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// Games to branch off from, one a line, in ICCS.
    #[arg(long)]
    starts: Option<PathBuf>,
    /// Games at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Give each file of one model its own.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Args)]
struct Evolve {
    /// The folder for the samples, the networks, `best.safetensors` and `log.txt`.
    folder: PathBuf,
    /// The MODEL that plays until a network beats it.
    #[arg(long, default_value = "built-in")]
    from: String,
    /// The generations that the log should hold.
    #[arg(long, default_value_t = 1000)]
    count: usize,
    /// The samples of each generation.
    #[arg(long, default_value_t = 10_000_000)]
    samples: u64,
    /// In self-play, no iteration is begun after this many nodes.
    #[arg(long, default_value_t = 150)]
    nodes: u64,
    /// Games to branch off from, one a line, in ICCS.
    #[arg(long)]
    starts: Option<PathBuf>,
    /// The latest generations whose samples are learnt from.
    #[arg(long, default_value_t = 6)]
    window: usize,
    /// Passes over them.
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// As for `train`.
    #[arg(long, default_value_t = 1.0)]
    decay: f32,
    /// As for `train`.
    #[arg(long, default_value_t = 0.8)]
    lookahead: f32,
    /// The openings of the matches, one a line, in ICCS. Without it, they are random.
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The pairs of games in each match.
    #[arg(long, default_value_t = 300)]
    pairs: usize,
    /// Nodes a move in the matches.
    #[arg(long, default_value_t = 2000)]
    match_nodes: u64,
    /// Games at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
}

#[derive(Args)]
struct Train {
    /// Sample files.
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The model file to write.
    #[arg(long)]
    output: PathBuf,
    /// The MODEL to begin from.
    #[arg(long, default_value = "prior")]
    from: String,
    /// Passes over the samples.
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// The network's weight decay.
    #[arg(long, default_value_t = 1.0)]
    decay: f32,
    /// How far the targets look ahead: 0 is the position's own score, and 1 the game's result.
    #[arg(long, default_value_t = 0.85)]
    lookahead: f32,
    /// Trains only the worth of each piece on each point.
    #[arg(long)]
    no_network: bool,
    /// Trains only the policy, which is many times faster.
    #[arg(long, conflicts_with = "no_network")]
    only_policy: bool,
}

fn load_margins(path: Option<&Path>) -> Result<Margins> {
    let Some(path) = path else { return Ok(Margins::TUNED) };
    let from_file = || tune::read(&std::fs::read_to_string(path)?);
    from_file().with_context(|| format!("cannot load the margins {}", path.display()))
}

fn load_starts(path: Option<&Path>, variant: Variant) -> Result<Vec<Vec<Move>>> {
    Ok(path.map(|path| openings::read(path, variant.into())).transpose()?.unwrap_or_default())
}

fn load_openings(path: Option<&Path>, rules: Rules, most: usize) -> Result<Vec<Game>> {
    let mut random = Random::new(0);
    Ok(match path {
        Some(path) => {
            openings::read(path, rules)?.iter().take(most).map(|moves| openings::play(rules, moves)).collect()
        }
        None => (0..most).map(|_| openings::random(rules, 6, &mut random)).collect(),
    })
}

impl Tune {
    fn run(&self, variant: Variant) -> Result<()> {
        let start = load_margins(Some(&*self.output).filter(|path| path.exists()))?;
        let tuning = Tuning {
            start,
            only: self.only.clone(),
            model: models::load(&self.model, variant)?.model,
            nodes: self.nodes,
        };
        // The margins differ from pair to pair, so an opening may serve again.
        let openings = load_openings(self.openings.as_deref(), variant.into(), self.pairs)?;
        let openings: Vec<Game> = openings.into_iter().cycle().take(self.pairs).collect();
        tuning.run(&openings, self.jobs, |margins| {
            std::fs::write(&self.output, tune::write(margins))
                .with_context(|| format!("cannot write {}", self.output.display()))
        })
    }
}

impl Arena {
    fn run(&self, variant: Variant) -> Result<()> {
        let rules: Rules = self.rules.unwrap_or(variant.default_rule_set()).into();
        let games = load_openings(self.openings.as_deref(), rules, self.pairs)?;
        let player = |name: &str, threads: usize, margins: Option<&Path>| -> Result<Box<dyn Player>> {
            let movetime = self.movetime.map(Duration::from_millis);
            let limits = Limits { nodes: self.nodes, movetime, threads, ..Limits::default() };
            Ok(match name.strip_prefix("uci:") {
                Some(command) => Box::new(UciPlayer::start(command, rules.set, &limits)?),
                None => {
                    let mut engine = Engine::with_model(models::load(name, rules.variant())?.model);
                    engine.margins = load_margins(margins)?;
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

impl Selfplay {
    fn run(&self, variant: Variant) -> Result<()> {
        let (model, starts) =
            (models::load(&self.model, variant)?.model, load_starts(self.starts.as_deref(), variant)?);
        let self_play = SelfPlay { variant, model, soft_nodes: self.nodes, starts: &starts };
        self_play.fill(&self.output, self.samples, self.jobs, self.seed)
    }
}

impl Train {
    fn run(&self, variant: Variant) -> Result<()> {
        let Self { epochs, rate, decay, lookahead, .. } = *self;
        let parts = match (self.no_network, self.only_policy) {
            (true, _) => Parts::Placement,
            (_, true) => Parts::Policy,
            _ => Parts::All,
        };
        let training = Training { variant, epochs, rate, decay, lookahead, parts };
        let start = models::load(&self.from, variant)?.weights;
        models::write(&self.output, training.run(start, &self.data, |losses| println!("{losses}"))?)
    }
}

impl Evolve {
    fn run(&self, variant: Variant) -> Result<()> {
        let Self { samples, nodes, window, epochs, rate, decay, lookahead, match_nodes, jobs, .. } = *self;
        let generations = Generations {
            samples,
            nodes,
            starts: load_starts(self.starts.as_deref(), variant)?,
            window,
            training: Training { variant, epochs, rate, decay, lookahead, parts: Parts::All },
            openings: load_openings(self.openings.as_deref(), variant.into(), self.pairs)?,
            match_nodes,
            jobs,
        };
        generations.run(&self.folder, &self.from, self.count, |line| println!("{line}"))
    }
}

fn main() -> Result<()> {
    let Lab { variant, command } = Lab::parse();
    match command {
        Command::Arena(arena) => arena.run(variant)?,
        Command::Generations(evolve) => evolve.run(variant)?,
        Command::Selfplay(selfplay) => selfplay.run(variant)?,
        Command::Train(train) => train.run(variant)?,
        Command::Tune(tune) => tune.run(variant)?,
        Command::WinChance { data } => println!("{}", calibration::fit_win_chance(&data)?),
        Command::Wdl { data, check } => {
            let curve = Results::read(&data)?.fit();
            println!("{curve:?}");
            for [given, came] in Results::read(if check.is_empty() { &data } else { &check })?.calibration(&curve) {
                println!("given {:.1}%, came {:.1}%", 100.0 * given, 100.0 * came);
            }
        }
        Command::Bench => {
            let bench = xiangqi_engine::bench(variant);
            println!("{} nodes, {:.0} a second", bench.nodes, bench.nodes as f64 / bench.elapsed.as_secs_f64());
        }
        Command::Uci => xiangqi_uci::run(&xiangqi_coach::Knowledge::built_in())?,
    }
    Ok(())
}
