//! Tuning the search's margins by SPSA: each pair of games is played between two sets that differ in every margin,
//! and all of them move towards the winner's.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::{Context, Result};
use xiangqi_engine::{Engine, Limits, Margins, eval::Network};
use xiangqi_rules::{Game, Random, Variant};

use crate::{
    arena::{Adjudication, play_pair},
    in_parallel,
    player::{EnginePlayer, Player},
    progress_bar,
};

/// The steps that a margin moves for each game won, in the first pair and in the last.
const RATES: [f64; 2] = [0.02, 0.003];

/// Reads lines of `name value`. Margins that are not named keep the values that they have in `variant`.
pub fn read(text: &str, variant: Variant) -> Result<Margins> {
    let mut margins = Margins::of(variant);
    for line in text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (name, number) = line.split_once(char::is_whitespace).with_context(|| format!("{line:?} has no value"))?;
        let value = named(&mut margins, name)?;
        *value = number.trim().parse::<i16>().with_context(|| format!("cannot read the value in {line:?}"))?.into();
    }
    Ok(margins)
}

fn named<'a>(margins: &'a mut Margins, name: &str) -> Result<&'a mut i32> {
    let found = margins.each().find_map(|(other, _, value)| (other == name).then_some(value));
    found.with_context(|| format!("{name:?} is no margin"))
}

/// The text that [`read`] reads.
pub fn write(mut margins: Margins) -> String {
    margins.each().map(|(name, _, value)| format!("{name} {value}\n")).collect()
}

/// How to tune.
pub struct Tuning {
    /// The margins to begin from.
    pub start: Margins,
    /// The names of those that vary. If there are none, all do.
    pub only: Vec<String>,
    /// The evaluation.
    pub network: Arc<Network>,
    /// The nodes of each move.
    pub nodes: u64,
}

impl Tuning {
    /// Plays a pair of games from each opening, giving `save` the margins after each.
    pub fn run(&self, openings: &[Game], jobs: usize, save: impl Fn(Margins) -> Result<()> + Sync) -> Result<()> {
        let names: Vec<_> = self.start.clone().each().map(|(name, ..)| name).collect();
        for name in &self.only {
            named(&mut self.start.clone(), name)?;
        }
        let varies = |name| f64::from(self.only.is_empty() || self.only.iter().any(|other| other == name));
        let (drift, next) = (Mutex::new(vec![0.0; names.len()]), AtomicUsize::new(0));
        let (lock, progress) =
            (|| drift.lock().expect("no job panics while tuning"), progress_bar(openings.len() as u64));
        in_parallel(jobs, |job| {
            let mut random = Random::new(job as u64);
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(opening) = openings.get(number) else { return Ok(()) };
                let signs: Vec<f64> = names.iter().map(|name| varies(name) * [-1.0, 1.0][random.below(2)]).collect();
                let mut players = [1.0, -1.0].map(|way| {
                    self.player(self.moved(lock().iter().zip(&signs).map(|(steps, sign)| steps + way * sign)))
                });
                let games = play_pair(opening, &mut players, Adjudication::Early)?;
                let lead = games.iter().map(|game| game.half_points as f64 - 1.0).sum::<f64>();
                let rate = RATES[0] + (RATES[1] - RATES[0]) * number as f64 / openings.len() as f64;
                let mut drift = lock();
                drift.iter_mut().zip(&signs).for_each(|(steps, sign)| *steps += rate * lead * sign);
                save(self.moved(drift.iter().copied()))?;
                progress.inc(1);
            }
        })
        .map(drop)
    }

    /// The first margins, each moved by some of its steps.
    fn moved(&self, steps: impl Iterator<Item = f64>) -> Margins {
        let mut margins = self.start;
        for ((_, step, value), steps) in margins.each().zip(steps) {
            *value += (steps * f64::from(step)).round() as i32;
        }
        margins
    }

    fn player(&self, margins: Margins) -> Box<dyn Player> {
        let mut engine = Engine::with_network(self.network.clone());
        engine.margins = Some(margins);
        Box::new(EnginePlayer::new(engine, Limits { nodes: Some(self.nodes), ..Limits::default() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_read_back_and_a_wrong_name_is_refused() {
        let margins = Margins { razor: -7, ..Margins::of(Variant::Janggi) };
        assert_eq!(read(&write(margins), Variant::Xiangqi).unwrap(), margins);
        assert_eq!(read("\u{feff}razor\t-7\r\n\r\n", Variant::Janggi).unwrap(), margins);
        assert_eq!(read("rasor 7", Variant::Xiangqi).unwrap_err().to_string(), "\"rasor\" is no margin");
    }
}
