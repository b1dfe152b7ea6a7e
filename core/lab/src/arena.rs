//! Matches: each opening is played twice with the sides exchanged, under our own referee.

use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::Result;
use xiangqi_rules::{Game, Side};

use crate::{
    elo::{Sprt, Tally},
    in_parallel,
    player::Player,
    progress_bar,
};

/// A game that lasts this long is drawn.
const MAX_PLIES: usize = 400;

/// Plays a pair of games from each opening, `jobs` games at a time, or until `sprt` has decided.
/// `players` is called once for each job; the tally is the first player's.
pub fn play_match(
    openings: &[Game],
    jobs: usize,
    sprt: Option<Sprt>,
    players: impl Fn() -> Result<[Box<dyn Player>; 2]> + Sync,
) -> Result<Tally> {
    let (tally, next, progress) =
        (Mutex::new(Tally::default()), AtomicUsize::new(0), progress_bar(openings.len() as u64));
    in_parallel(jobs, |_| {
        let mut players = players()?;
        while let Some(opening) = openings.get(next.fetch_add(1, Relaxed)) {
            let games = [play_game(opening, &mut players, Side::Red)?, play_game(opening, &mut players, Side::Black)?];
            let mut tally = tally.lock().expect("no job panics while counting");
            tally.add(games.map(|game| game.half_points));
            tally.forfeits += games.iter().filter(|game| game.forfeited).count() as u32;
            progress.set_message(tally.to_string());
            progress.inc(1);
            if sprt.and_then(|sprt| sprt.decision(&tally)).is_some() {
                next.store(openings.len(), Relaxed);
            }
        }
        Ok(())
    })?;
    progress.finish_and_clear();
    Ok(tally.into_inner()?)
}

#[derive(Clone, Copy)]
struct Played {
    half_points: usize,
    forfeited: bool,
}

fn play_game(opening: &Game, players: &mut [Box<dyn Player>; 2], first_player: Side) -> Result<Played> {
    let half_points = |winner: Option<Side>| winner.map_or(1, |winner| 2 * usize::from(winner == first_player));
    players.iter_mut().try_for_each(|player| player.new_game())?;
    let mut game = opening.clone();
    while game.verdict().is_none() && game.ply() < MAX_PLIES {
        let turn = game.position().turn();
        let choice = players[usize::from(turn != first_player)].choose(&game)?;
        if choice.is_none_or(|mv| game.push(mv).is_err()) {
            return Ok(Played { half_points: half_points(Some(!turn)), forfeited: true });
        }
    }
    Ok(Played { half_points: half_points(game.verdict().and_then(|verdict| verdict.winner)), forfeited: false })
}
