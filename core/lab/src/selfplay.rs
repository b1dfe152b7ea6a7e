//! Training data from the engine's games with itself.

use std::{
    fs::File,
    io::Write,
    path::Path,
    sync::{Arc, Mutex, atomic::AtomicBool},
};

use anyhow::{Context, Result};
use xiangqi_engine::{
    Engine, Limits,
    eval::{Model, network::rules_input},
};
use xiangqi_rules::{Move, Random, Side, Variant};

use crate::{
    in_parallel, progress_bar,
    sample::{self, Label, Sample},
    starts,
};

/// A game is given to a side that keeps this lead for `DECISIVE_PLIES`.
const DECISIVE_CP: i32 = 1300;
const DECISIVE_PLIES: u32 = 4;
/// With no more pieces than this a game is played out, so that the network learns how wins are finished.
const ENDING_PIECES: u32 = 9;
/// A game without a capture for this long is drawn, unless a side leads by more than `LEVEL_CP`.
const STALE_PLIES: u32 = 36;
const LEVEL_CP: i32 = 120;
/// Later in a run without captures the scores already lean towards the draw.
const SAMPLED_QUIET_PLIES: u32 = 24;

/// How the games are played.
pub struct SelfPlay<'a> {
    /// The game, which is played under each rule set that the network tells apart.
    pub variant: Variant,
    /// The evaluation.
    pub model: Arc<Model>,
    /// No iteration is begun after this many nodes.
    pub soft_nodes: u64,
    /// Games to branch off from, at any ply. Without them games begin with random moves.
    pub starts: &'a [Vec<Move>],
}

impl SelfPlay<'_> {
    /// Appends games to `path` until it holds `samples`. It may be stopped at any time and run again.
    pub fn fill(&self, path: &Path, samples: u64, jobs: usize, seed: u64) -> Result<()> {
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let present = file.metadata()?.len() / sample::BYTES as u64;
        file.set_len(present * sample::BYTES as u64)?;
        let (file, progress) = (Mutex::new(file), progress_bar(samples).with_position(present));
        in_parallel(jobs, |job| {
            // A resumed run must not play the same games again.
            let mut random = Random::new(Random::new(seed).bits() ^ present << 16 ^ job as u64);
            let mut engine = Engine::with_model(self.model.clone());
            while progress.position() < samples {
                let game: Vec<_> = self.play(&mut engine, &mut random).iter().map(Sample::pack).collect();
                file.lock().expect("no job panics while writing").write_all(game.as_flattened())?;
                progress.inc(game.len() as u64);
            }
            Ok(())
        })
    }

    /// The calm positions of one game.
    fn play(&self, engine: &mut Engine, random: &mut Random) -> Vec<Sample> {
        let mut game = starts::choose(self.variant, self.starts, random);
        let limits = Limits { nodes: Some(8 * self.soft_nodes), ..Limits::default() };
        let (mut scored, mut decisive_plies) = (Vec::new(), 0);
        engine.clear();
        let winner: Option<Side> = loop {
            if let Some(verdict) = game.verdict() {
                break verdict.winner;
            }
            let position = *game.position();
            let analysis = engine.search_on_observed(&game, &limits, &AtomicBool::new(false), &mut |so_far| {
                so_far.nodes < self.soft_nodes
            });
            let (mv, score) = (analysis.lines[0].pv[0], analysis.lines[0].score);
            let leader = if score > xiangqi_engine::Score::DRAW { position.turn() } else { !position.turn() };
            let Some(cp) = score.cp() else { break Some(leader) };

            decisive_plies = if cp.abs() >= DECISIVE_CP { decisive_plies + 1 } else { 0 };
            if decisive_plies >= DECISIVE_PLIES && position.board().occupied().len() > ENDING_PIECES {
                break Some(leader);
            }
            if position.quiet_plies() >= STALE_PLIES && cp.abs() <= LEVEL_CP {
                break None;
            }
            let captures = !mv.is_pass() && position.piece_at(mv.to()).is_some();
            if !(captures || position.in_check() || position.in_bikjang())
                && position.quiet_plies() <= SAMPLED_QUIET_PLIES
            {
                scored.push((*position.board(), position.turn(), mv, cp as i16, game.ply()));
            }
            game.push(mv).expect("the engine's move is legal");
        };
        let half_points = |turn| winner.map_or(1, |winner| 2 * u8::from(winner == turn));
        let rules = rules_input(game.rules().set) as u8;
        let samples = scored.iter().enumerate().map(|(index, &(board, turn, mv, score, ply))| {
            let next_ply = scored.get(index + 1).map(|&(.., ply)| ply);
            let gap = u8::try_from(next_ply.unwrap_or(game.ply()) - ply).unwrap_or(u8::MAX);
            let label = Label { turn, rules, score, half_points: half_points(turn), is_last: next_ply.is_none(), gap };
            Sample { board, best: Some(mv).filter(|mv| !mv.is_pass()), label }
        });
        samples.collect()
    }
}
