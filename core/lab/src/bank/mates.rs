//! Mates in one to five, from games and from their variations.

use std::{cmp::Reverse, collections::HashMap};

use xiangqi_coach::{Pattern, patterns, puzzles::Solution};
use xiangqi_engine::{Engine, Limits, Score};
use xiangqi_rules::{
    Game, Move, Position, Random,
    tactics::mate::{Answer, Problem, Status, solve},
};

use super::{
    Candidate, NEVER, Stock,
    games::{Source, plain_moves, tempting_move},
};

const MAX_MOVES: u8 = 5;
/// The positions that the sieve may look at, usually and where long mates are sought.
const SIEVE_NODES: u32 = 250;
const FINE_SIEVE_NODES: u32 = 4_000;
/// The solver's nodes for finding a mate, and for proving that one of up to three moves is the only one.
const FINDING_NODES: u64 = 4_000;
const PROVING_NODES: u64 = 60_000;
const MAX_PROVED_MOVES: u8 = 3;
/// The engine's nodes for the other moves, at first and to confirm.
const RIVAL_NODES: [u64; 2] = [3_000, 30_000];
/// A move that leads by more than this may hide a mate from the engine.
const MAX_RIVAL_CP: i32 = 600;
/// Two puzzles from one game lie at least this many plies apart.
const MIN_SPACING: usize = 8;

/// What is wanted of a game's mates.
pub struct Quota {
    /// By the number of moves.
    lengths: [usize; MAX_MOVES as usize],
    /// A named mate is taken beyond those until it has so many.
    each_pattern: usize,
    each_game: usize,
    /// Only so many of a game's last plies are looked at.
    last_plies: usize,
    /// Where to look, in order, until the quota is filled.
    passes: &'static [Pass],
}

#[derive(Clone, Copy)]
enum Pass {
    /// The positions that arose.
    Played,
    /// Those after a careless answer to a threat of mate that was made.
    Careless,
    /// Likewise, for a threat that could have been made.
    Threatened,
    /// Those after an answer that stops the quickest mate, and leaves a long one.
    HalfParried,
}

pub const MASTERS: Quota = Quota {
    lengths: [600, 1100, 1000, 550, 350],
    each_pattern: 40,
    each_game: 1,
    last_plies: 16,
    passes: &[Pass::Played, Pass::Careless],
};
pub const LEVELS: Quota = Quota { lengths: [130, 330, 200, 10, 0], passes: JANGGI.passes.split_at(1).1, ..JANGGI };
pub const JANGGI: Quota = Quota {
    lengths: [200, 330, 380, 120, 30],
    each_pattern: 0,
    each_game: 5,
    last_plies: 130,
    passes: &[Pass::HalfParried, Pass::Played, Pass::Careless, Pass::Threatened],
};

struct Miner<'a> {
    stock: &'a mut Stock,
    /// What is still wanted.
    lengths: [usize; MAX_MOVES as usize],
    patterns: HashMap<Pattern, usize>,
}

pub(super) fn mine(stock: &mut Stock, games: &[Source], quota: &Quota) {
    let patterns = Pattern::ALL.into_iter().map(|pattern| (pattern, quota.each_pattern)).collect();
    let (mut miner, mut random) = (Miner { stock, lengths: quota.lengths, patterns }, Random::new(0));
    for pass in quota.passes {
        for positions in games.iter().map(Source::positions) {
            let (mut next, mut found) = (positions.len().saturating_sub(quota.last_plies), 0);
            while next < positions.len() && found < quota.each_game {
                let (played, random) = (positions[next], &mut random);
                let mut after_carelessness = |it: Candidate, random: &mut Random| {
                    careless_move(&it.position, random)
                        .is_some_and(|mv| miner.try_with_endings(it.varied(mv), SIEVE_NODES))
                };
                let is_taken = match pass {
                    Pass::Careless => after_carelessness(played, random),
                    Pass::Threatened => threatening_move(&played.position, random)
                        .is_some_and(|mv| after_carelessness(played.varied(mv), random)),
                    Pass::Played => miner.try_played(&positions[..=next]),
                    Pass::HalfParried => {
                        let threatened = threatening_move(&played.position, random).map(|mv| played.varied(mv));
                        let varied =
                            |it: Candidate| half_parries(&it.position).into_iter().map(move |mv| it.varied(mv));
                        [played]
                            .into_iter()
                            .chain(threatened)
                            .flat_map(varied)
                            .any(|it| miner.try_with_endings(it, FINE_SIEVE_NODES))
                    }
                };
                found += usize::from(is_taken);
                next += if is_taken { MIN_SPACING } else { 1 };
            }
        }
        eprintln!("mates still wanted: {:?}", miner.lengths);
    }
}

impl Miner<'_> {
    /// The last of these positions, or the one a move before it, where the mate may begin quietly.
    fn try_played(&mut self, positions: &[Candidate]) -> bool {
        let [earlier @ .., last] = positions else { return false };
        let Some(moves) = mate_by_checks(&last.position, MAX_MOVES, SIEVE_NODES) else { return false };
        let before =
            earlier.iter().nth_back(1).filter(|it| mate_by_checks(&it.position, MAX_MOVES, SIEVE_NODES).is_none());
        let take = |miner: &mut Self, candidate: &Candidate, moves: u8| {
            find(&candidate.game(), moves, FINDING_NODES).is_some_and(|line| miner.take(candidate, &line))
        };
        before.is_some_and(|it| moves < MAX_PROVED_MOVES && take(self, it, moves + 1)) || take(self, last, moves)
    }

    /// The position, or else a later one on the way to its mate.
    fn try_with_endings(&mut self, mut candidate: Candidate, sieve_nodes: u32) -> bool {
        let found = mate_by_checks(&candidate.position, self.max_wanted(), sieve_nodes);
        let Some(line) = found.and_then(|moves| find(&candidate.game(), moves, 4 * u64::from(sieve_nodes))) else {
            return false;
        };
        for ply in (0..line.len()).step_by(2) {
            if self.take(&candidate, &line[ply..]) {
                return true;
            }
            candidate = line[ply..].iter().take(2).fold(candidate, |candidate, &mv| candidate.varied(mv));
        }
        false
    }

    /// Short mates are always looked for, since they may have a rare name.
    fn max_wanted(&self) -> u8 {
        self.lengths.iter().rposition(|&wanted| wanted > 0).map_or(0, |index| index as u8 + 1).max(2)
    }

    fn take(&mut self, candidate: &Candidate, line: &[Move]) -> bool {
        let (names, wanted) = (patterns(&candidate.position, line), &mut self.lengths[line.len() / 2]);
        let is_wanted = *wanted > 0 || names.iter().any(|name| self.patterns[name] > 0);
        let is_open = is_wanted && self.stock.is_new(&candidate.position);
        if !is_open || !is_unique(&mut self.stock.engine, &candidate.game(), line) {
            return false;
        }
        *wanted = wanted.saturating_sub(1);
        for name in names {
            self.patterns.entry(name).and_modify(|wanted| *wanted = wanted.saturating_sub(1));
        }
        self.stock.add(candidate, &Solution { line: line.to_vec(), plies: line.len() }, None);
        true
    }
}

/// The length of the mate by checks with which the side to move is threatened.
fn threat(position: &Position, max_moves: u8) -> Option<u8> {
    let mut passed = Some(*position).filter(|it| !it.in_check() && !it.in_bikjang() && it.has_legal_move())?;
    passed.hand_over();
    mate_by_checks(&passed, max_moves, SIEVE_NODES)
}

/// If the side to move is threatened with mate, a move that would look sound to one who has not noticed.
fn careless_move(position: &Position, random: &mut Random) -> Option<Move> {
    threat(position, MAX_MOVES)?;
    tempting_move(position, random)
}

/// If the side to move is threatened with mate, a few sound moves that only put it off, the longest first.
fn half_parries(position: &Position) -> Vec<Move> {
    const MAX_TRIED: usize = 3;
    let answers = threat(position, MAX_MOVES).map_or_else(Vec::new, |_| plain_moves(position));
    let length = |mv| Some((mate_by_checks(&position.after(mv), MAX_MOVES, FINE_SIEVE_NODES)?, mv));
    let mut long =
        Vec::from_iter(answers.into_iter().filter_map(length).filter(|&(moves, _)| moves >= MAX_PROVED_MOVES));
    long.sort_by_key(|&(moves, _)| Reverse(moves));
    long.into_iter().take(MAX_TRIED).map(|(_, mv)| mv).collect()
}

/// A sound move that threatens a mate, for choice a long one.
fn threatening_move(position: &Position, random: &mut Random) -> Option<Move> {
    let lengths =
        plain_moves(position).into_iter().filter_map(|mv| Some((threat(&position.after(mv), MAX_PROVED_MOVES)?, mv)));
    lengths.max_by_key(|&(moves, _)| usize::from(moves) + random.below(2)).map(|(_, mv)| mv)
}

/// The length of the shortest mate by checks alone. It is a sieve, far cheaper than the solver and blind to rulings.
fn mate_by_checks(position: &Position, max_moves: u8, max_nodes: u32) -> Option<u8> {
    fn mates(position: &Position, moves: u8, nodes_left: &mut i64) -> bool {
        *nodes_left -= 1;
        let mut checks = position.legal_moves().into_iter().map(|mv| position.after(mv)).filter(Position::in_check);
        *nodes_left >= 0
            && checks.any(|after| {
                let mut replies = after.legal_moves().into_iter();
                replies.all(|reply| moves > 1 && mates(&after.after(reply), moves - 1, nodes_left))
            })
    }
    let (mut nodes_left, mut last_cost) = (i64::from(max_nodes), 0);
    for moves in 1..=max_moves {
        let before = nodes_left;
        if mates(position, moves, &mut nodes_left) {
            return Some(moves);
        }
        if before - nodes_left == std::mem::replace(&mut last_cost, before - nodes_left) {
            break;
        }
    }
    None
}

fn ask(game: &Game, max_moves: u8, nodes: u64) -> Answer {
    solve(game, &Problem { nodes: Some(nodes), ..Problem::new(game.position().turn(), max_moves) }, &NEVER)
}

/// A proved mate against the longest defence, if the line ends with the winner's mating move.
pub fn find(game: &Game, max_moves: u8, nodes: u64) -> Option<Vec<Move>> {
    let line = ask(game, max_moves, nodes).line;
    let end = line.iter().fold(*game.position(), |position, &mv| position.after(mv));
    (line.len() % 2 == 1 && !end.has_legal_move() && !line.contains(&Move::PASS)).then_some(line)
}

/// Whether no other move mates as soon, at each of the solver's moves but a last that ends a longer line.
/// Where the solver cannot prove that, the engine must find every other move far from it.
pub fn is_unique(engine: &mut Engine, start: &Game, line: &[Move]) -> bool {
    let (mut game, mut turns) = (start.clone(), Vec::new());
    for (ply, &mv) in line.iter().enumerate().take(line.len().max(2) - 1) {
        if ply % 2 == 0 {
            turns.push((game.clone(), mv, (line.len() - ply).div_ceil(2) as u8));
        }
        game.push(mv).expect("the solver's line is legal");
    }
    let mut best_rival = |(game, mv, _): &(Game, Move, u8), nodes: u64| {
        let only_moves = Vec::from_iter(game.legal_moves().into_iter().filter(|other| other != mv));
        let limits = Limits { nodes: Some(nodes), only_moves, ..Limits::default() };
        (!limits.only_moves.is_empty()).then(|| engine.search(game, &limits, &NEVER).lines[0].score)
    };
    let is_slower = |rival: Score, moves: u8| rival.mate().is_none_or(|it| it < 0 || it > i32::from(moves) + 1);
    let mut unproved = Vec::new();
    // The last moves are the cheapest to fault.
    for turn @ (game, mv, moves) in turns.iter().rev() {
        // A first move that is only a little quicker than another makes a poor puzzle.
        if game.ply() == 0 && best_rival(turn, RIVAL_NODES[0]).is_some_and(|rival| !is_slower(rival, *moves)) {
            return false;
        }
        let answer = ask(game, *moves, if *moves <= MAX_PROVED_MOVES { PROVING_NODES } else { FINDING_NODES });
        let is_faulted = match answer.status {
            Status::Mate(found) => found < *moves || answer.solutions.iter().any(|other| other != mv),
            Status::None => true,
            Status::Unknown => false,
        };
        if is_faulted {
            return false;
        }
        unproved.extend((!answer.solutions_complete).then_some(turn));
    }
    let is_far = |rival: Score, moves: u8| is_slower(rival, moves) && rival.cp().is_none_or(|cp| cp <= MAX_RIVAL_CP);
    RIVAL_NODES
        .into_iter()
        .all(|nodes| unproved.iter().all(|turn| best_rival(turn, nodes).is_none_or(|rival| is_far(rival, turn.2))))
}
