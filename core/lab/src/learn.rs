//! Improving a network for as long as the command runs: play, train, and now and then a match.
//!
//! Samples live only in memory, for two rounds. All that they taught is in the network, so a run can be carried on
//! from that file alone.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result};
use clap::Args;
use xiangqi_engine::{Engine, Limits, eval::Network};
use xiangqi_rules::{Move, Random, Variant};

use crate::{
    arena::{self, Adjudication},
    elo::Tally,
    networks, openings,
    player::{EnginePlayer, Player},
    rules,
    sample::Sample,
    selfplay::SelfPlay,
    train::{Trainer, halfway},
    unseeded, write,
};

/// The plies of a match's openings.
const OPENING_PLIES: usize = 10;

/// The arguments of `lab learn`.
#[derive(Args)]
pub struct Learn {
    /// The file of the best network. It is replaced each time that a new one beats it by `--gain`.
    best: PathBuf,
    /// The NETWORK with which that file is made, if there is none.
    #[arg(long, default_value = "built-in")]
    from: String,
    /// The folder in which the learner is saved after each round, and from which it carries on.
    #[arg(long, default_value = "training")]
    checkpoints: PathBuf,
    /// Games to branch off from, one a line, in ICCS. Without them, games begin with random moves.
    #[arg(long)]
    starts: Option<PathBuf>,
    /// Stops after this many rounds.
    #[arg(long)]
    rounds: Option<u64>,
    /// The samples that a round plays.
    #[arg(long, default_value_t = 500_000)]
    samples: usize,
    /// In self-play, no iteration is begun after this many nodes.
    #[arg(long, default_value_t = 250)]
    nodes: u64,
    /// The learning rate.
    #[arg(long, default_value_t = 0.0004)]
    rate: f32,
    /// The rounds between matches.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    match_every: u64,
    /// The pairs of games in a match.
    #[arg(long, default_value_t = 400)]
    pairs: usize,
    /// Nodes a move in a match.
    #[arg(long, default_value_t = 4000)]
    match_nodes: u64,
    /// The Elo by which a new network has to win.
    #[arg(long, default_value_t = 25.0, allow_negative_numbers = true)]
    gain: f64,
    /// Games at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
}

impl Learn {
    /// Learns, and prints a line for each round and each match.
    pub fn run(&self, variant: Variant) -> Result<()> {
        let starts = openings::read_if_given(self.starts.as_deref(), rules(variant.default_rule_set()))?;
        if !self.best.exists() {
            write(&self.best, networks::load(&self.from, variant)?.to_bytes())?;
        }
        fs::create_dir_all(&self.checkpoints).with_context(|| format!("cannot make {}", self.checkpoints.display()))?;
        let mut best = networks::read(&self.best)?;
        let mut checkpoint = self.checkpoint_of(&best, variant);
        let mut learner = if checkpoint.exists() { networks::read(&checkpoint)? } else { best.clone() };
        println!("Learning from {}", if checkpoint.exists() { &checkpoint } else { &self.best }.display());

        let random = &mut unseeded();
        let (mut trainer, mut earlier) = (Trainer::new(learner.weights().clone(), self.rate, random), Vec::new());
        for round in 1..=self.rounds.unwrap_or(u64::MAX) {
            let self_play = SelfPlay { variant, network: learner, soft_nodes: self.nodes, starts: &starts };
            let mut fresh = self_play.samples(self.samples, self.jobs)?;
            fresh.iter_mut().filter(|_| random.below(2) == 0).for_each(Sample::mirror);
            // Playing a sample costs several times as much as learning it, so it is learnt again in the mirror.
            earlier.iter_mut().for_each(Sample::mirror);
            let loss = trainer.learn(fresh.iter().chain(&earlier).collect(), random)?;
            (learner, earlier) = (Arc::new(Network::new(trainer.averaged())), fresh);
            write(&checkpoint, learner.to_bytes())?;
            println!("Round {round}: {loss}");

            if round % self.match_every != 0 {
                continue;
            }
            // Where the learner has forgotten some of what the best network knows, their mean is stronger than either.
            let mean = Arc::new(Network::new(halfway(best.weights(), learner.weights())));
            for (name, challenger) in [("learner", learner.clone()), ("mean", mean)] {
                let tally = self.play_match([&challenger, &best], variant, &starts, random)?;
                if tally.elo() >= self.gain {
                    write(&self.best, challenger.to_bytes())?;
                    fs::remove_file(&checkpoint)?;
                    (checkpoint, best) = (self.checkpoint_of(&challenger, variant), challenger);
                    println!("Match of the {name}: {tally}; replaced {}", self.best.display());
                    break;
                }
                println!("Match of the {name}: {tally}; kept {}", self.best.display());
            }
        }
        Ok(())
    }

    /// A checkpoint is named after the network that it has to beat, so that it never hides a newer one.
    fn checkpoint_of(&self, best: &Network, variant: Variant) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        hasher.write(&best.to_bytes());
        self.checkpoints.join(format!("{variant}-{:08x}.safetensors", hasher.finish() as u32))
    }

    /// Each match has openings of its own, so that no network is chosen for suiting a few.
    fn play_match(
        &self,
        networks: [&Arc<Network>; 2],
        variant: Variant,
        starts: &[Vec<Move>],
        random: &mut Random,
    ) -> Result<Tally> {
        let rules = rules(variant.default_rule_set());
        let opening = |_| match starts.get(random.below(starts.len())) {
            Some(moves) => {
                let mut game = openings::play(rules, &moves[..moves.len().min(OPENING_PLIES)]);
                openings::wander(&mut game, 2, random);
                game
            }
            None => openings::for_match(rules, random),
        };
        let openings: Vec<_> = (0..self.pairs).map(opening).collect();
        let limits = Limits { nodes: Some(self.match_nodes), ..Limits::default() };
        let player = |network: &Arc<Network>| -> Box<dyn Player> {
            Box::new(EnginePlayer::new(Engine::with_network(network.clone()), limits.clone()))
        };
        arena::play_match(&openings, self.jobs, None, Adjudication::Early, || Ok(networks.map(player)))
    }
}
