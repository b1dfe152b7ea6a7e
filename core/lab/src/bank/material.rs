//! Wins of material, after moves that look sound and are not.

use xiangqi_coach::{
    Knowledge, lead,
    puzzles::{Finder, Solution, Theme, par},
};
use xiangqi_engine::{Engine, Limits};
use xiangqi_rules::{
    Game, Move, Position, Random,
    tactics::{
        exchange::{exchange_gains_at_least, piece_value},
        material::{booty, victim},
    },
};

use super::{
    Candidate, NEVER, Stock,
    games::{Source, tempting_move},
};

/// The effort that finds a puzzle, and the one that confirms it.
const NODES: [u64; 2] = [800, 8_000];
/// The last check searches each of the solver's moves and then its rivals, ten times as long again.
const CHECKING_NODES: [u64; 2] = [80_000, 200_000];
/// The win chance that it asks of the move, and its lead over them.
const MIN_CHANCE: f64 = 0.75;
const MIN_LEAD: f64 = 0.2;
/// Variations begin after the opening, and while neither side has more than a guard in hand.
const FIRST_PLY: usize = 14;
const MAX_LEAD: i32 = 4;
/// What the sieve asks a line to win: about a horse.
const MIN_GAIN_CP: i32 = 300;
const MIN_SPACING: usize = 20;

/// What is wanted of a game's wins of material.
pub struct Quota {
    combinations: usize,
    /// Solutions of one move, which are by far the commonest.
    single_moves: usize,
}

pub const XIANGQI: Quota = Quota { combinations: 450, single_moves: 150 };
pub const JANGGI: Quota = Quota { combinations: 90, single_moves: 50 };

pub(super) fn mine(stock: &mut Stock, games: &[Source], quota: &Quota) {
    let (mut finder, mut random) = (Finder::new(&Knowledge::built_in()), Random::new(0));
    let Quota { mut combinations, mut single_moves } = *quota;
    for positions in games.iter().map(Source::positions) {
        let mut next = FIRST_PLY;
        while let Some((played, history)) = positions.get(next).zip(positions.get(..=next)) {
            next += 1;
            let is_level = lead(&played.position, played.position.turn()).abs() <= MAX_LEAD;
            let Some(mv) = is_level.then(|| tempting_move(&played.position, &mut random)).flatten() else { continue };
            let candidate = played.varied(mv);
            let is_single = can_win(&candidate.position, MIN_GAIN_CP);
            let wanted = if is_single { &mut single_moves } else { &mut combinations };
            // Everyone tries a capture after a capture, so that alone is no puzzle.
            let passes =
                || if is_single { booty(&played.position, mv) == 0 } else { has_combination(&candidate.position) };
            if *wanted == 0 || !passes() || !stock.is_new(&candidate.position) {
                continue;
            }
            let par = par(history.iter().chain([&candidate]).map(|it| &it.position));
            if let Some(solution) = solution(&mut finder, &candidate, par, is_single)
                && stands_alone(&mut stock.engine, candidate.game(), solution.moves())
            {
                *wanted -= 1;
                stock.add(&candidate, &solution, None);
                next += MIN_SPACING;
            }
        }
    }
}

fn taken_cp(position: &Position, mv: Move) -> i32 {
    victim(position, mv).map_or(0, |kind| piece_value(position.variant(), kind))
}

/// Whether the side to move has a capture that wins this much.
fn can_win(position: &Position, gain_cp: i32) -> bool {
    let wins = |mv: Move| victim(position, mv).is_some() && exchange_gains_at_least(position, mv, gain_cp);
    position.legal_moves().into_iter().any(wins)
}

/// Whether some move wins a piece by the next, whatever the reply. It is a sieve, far cheaper than a search.
fn has_combination(position: &Position) -> bool {
    position.legal_moves().into_iter().any(|mv| {
        let (after, owed) = (position.after(mv), MIN_GAIN_CP - taken_cp(position, mv));
        let fails = |reply: Move| can_win(&after.after(reply), owed + taken_cp(&after, reply));
        after.has_legal_move() && after.legal_moves().into_iter().all(fails)
    })
}

/// The solution, if both efforts find one with the same first move.
fn solution(finder: &mut Finder, candidate: &Candidate, par: i32, is_single: bool) -> Option<Solution> {
    let game = candidate.game();
    let suits = |it: &Solution| (it.plies == 1) == is_single && it.themes(game.position())[0] == Theme::WinsMaterial;
    let found = finder.solve(&game, par, NODES[0]).filter(suits)?;
    finder.solve(&game, par, NODES[1]).filter(|it| suits(it) && it.moves()[0] == found.moves()[0])
}

/// Whether each of the solver's moves in `line` wins, and by far the most.
fn stands_alone(engine: &mut Engine, mut game: Game, line: &[Move]) -> bool {
    line.iter().enumerate().all(|(ply, &mv)| {
        let rivals = Vec::from_iter(game.legal_moves().into_iter().filter(|&other| other != mv));
        let needs_no_check = ply % 2 == 1 || rivals.is_empty();
        let mut best_of = |only_moves, nodes| {
            let limits = Limits { nodes: Some(nodes), only_moves, ..Limits::default() };
            engine.search(&game, &limits, &NEVER).lines[0].score.win_chance(game.rules().variant())
        };
        let holds = needs_no_check || {
            let own = best_of(vec![mv], CHECKING_NODES[0]);
            own >= MIN_CHANCE && own - best_of(rivals, CHECKING_NODES[1]) >= MIN_LEAD
        };
        holds && game.push(mv).is_ok()
    })
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::RuleSet;

    use super::*;

    #[test]
    fn a_capture_stands_alone_unless_another_piece_makes_it_too() {
        let holds = |fen: &str| {
            let game = Game::from_fen(fen, RuleSet::Wxf.into()).unwrap();
            stands_alone(&mut Engine::new(), game, &["a0a5".parse().unwrap()])
        };
        assert!(holds("1nbakab2/9/9/4p4/r8/9/4P4/9/9/RNBAKAB2 w"));
        assert!(!holds("1nbakab1r/9/9/4p4/r6R1/9/4P4/9/9/RNBAKAB2 w"));
    }
}
