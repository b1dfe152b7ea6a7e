//! Twenty opponents, from a child who has just learnt the moves to the engine's best.
//!
//! A level is weak in the ways that people are. It looks only so far ahead, so it misses longer tactics. It cannot tell
//! moves of similar worth apart, so it follows second-best plans. At the lowest levels it sometimes forgets to ask what
//! the opponent can capture. It never plays a move that looks bad to it.

use std::sync::atomic::AtomicBool;

use xiangqi_engine::{Analysis, Engine, Limits, Line, Score};
use xiangqi_rules::{Game, Kind, Position, Random};

use crate::material::{winning_captures, worth};

/// A strength from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const MAX: Self = Self(STYLES.len() as u8);

    /// The level of this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// How a level plays.
#[derive(Clone, Copy)]
struct Style {
    nodes: u64,
    depth: Option<u32>,
    /// How many of the best moves it chooses among.
    candidates: usize,
    /// The most by which it misjudges one move against another, in centipawns.
    blur: usize,
    /// On how many turns in a hundred it overlooks the opponent's captures.
    careless: usize,
}

const fn style(nodes: u64, depth: u32, candidates: usize, blur: usize, careless: usize) -> Style {
    Style { nodes, depth: if depth == 0 { None } else { Some(depth) }, candidates, blur, careless }
}

/// `ladder` in core/lab measures the steps between these. A depth of 0 is no limit.
const STYLES: [Style; 20] = [
    style(1_000, 1, 40, 315, 44),
    style(1_000, 1, 32, 280, 34),
    style(1_000, 1, 25, 247, 25),
    style(1_000, 1, 18, 208, 15),
    style(1_500, 2, 12, 195, 9),
    style(2_000, 2, 8, 120, 0),
    style(2_500, 3, 6, 100, 0),
    style(3_000, 4, 5, 100, 0),
    style(3_500, 5, 4, 80, 0),
    style(4_500, 0, 4, 60, 0),
    style(6_000, 0, 3, 50, 0),
    style(9_000, 0, 3, 40, 0),
    style(10_000, 0, 2, 38, 0),
    style(20_000, 0, 2, 20, 0),
    style(22_000, 0, 1, 0, 0),
    style(42_000, 0, 1, 0, 0),
    style(78_000, 0, 1, 0, 0),
    style(145_000, 0, 1, 0, 0),
    style(270_000, 0, 1, 0, 0),
    style(500_000, 0, 1, 0, 0),
];

/// In the first moves every level has a choice, so that games differ.
const OPENING_PLIES: u32 = 4;
const OPENING_CANDIDATES: usize = 4;
const OPENING_BLUR: usize = 30;
/// This far ahead, even a beginner looks for the mate instead of wandering until the game is drawn.
const WINNING_LEAD: i32 = 1200;
const FINISHING: Style = style(2_500, 3, 3, 40, 0);
/// A chariot in centipawns.
const CHARIOT: i32 = 1000;

impl Style {
    fn in_the_opening(self) -> Self {
        Self { candidates: self.candidates.max(OPENING_CANDIDATES), blur: self.blur.max(OPENING_BLUR), ..self }
    }

    /// The caller's limits, tightened to this style's.
    fn limits(self, asked: &Limits, candidates: usize) -> Limits {
        Limits {
            depth: asked.depth.into_iter().chain(self.depth).min(),
            nodes: asked.nodes.into_iter().chain([self.nodes]).min(),
            lines: asked.lines.max(candidates),
            ..asked.clone()
        }
    }
}

/// Searches as `level` does. The first line is the move that it plays, with the score that its search gave that move.
///
/// `limits` can only make the search smaller. Unless time or `stop` ends it, the answer depends only on
/// [`Game::search_key`], the level, the seed and the limits.
pub fn search_at_level(
    engine: &mut Engine,
    game: &Game,
    level: Level,
    seed: u64,
    limits: &Limits,
    stop: &AtomicBool,
) -> Analysis {
    let position = game.position();
    let mut style = STYLES[usize::from(level.0) - 1];
    if position.board().occupied().len() == 32 && position.quiet_plies() < OPENING_PLIES {
        style = style.in_the_opening();
    }
    let mut analysis = engine.search(game, &style.limits(limits, style.candidates), stop);
    let lead = analysis.lines.first().and_then(|line| line.score.cp());
    if style.nodes < FINISHING.nodes && lead.is_some_and(|cp| cp >= WINNING_LEAD) {
        style = Style { careless: style.careless / 4, ..FINISHING };
        let limits = Limits { nodes: limits.nodes.map(|nodes| nodes.saturating_sub(analysis.nodes)), ..limits.clone() };
        let closer = engine.search(game, &style.limits(&limits, style.candidates), stop);
        analysis =
            Analysis { nodes: analysis.nodes + closer.nodes, elapsed: analysis.elapsed + closer.elapsed, ..closer };
    }

    // One seed serves a whole game: each position, and each return to it, draws its own numbers.
    let mut random =
        Random::new(Random::new(seed).bits() ^ position.hash().wrapping_add(position.quiet_plies().into()));
    let careless = random.below(100) < style.careless;
    let mut appeal = |line: &Line| match line.score.cp() {
        Some(cp) => {
            let overlooked = if careless { hanging(&position.after(line.pv[0])) } else { 0 };
            Score::from_cp(cp + overlooked + random.below(style.blur + 1) as i32)
        }
        None => line.score,
    };
    let candidates = analysis.lines.iter().take(style.candidates).enumerate();
    if let Some((chosen, _)) = candidates.rev().max_by_key(|(_, line)| appeal(line)) {
        analysis.lines[..=chosen].rotate_right(1);
    }
    analysis.lines.truncate(limits.lines.max(1));
    analysis
}

/// The centipawns that the side to move can win by a capture.
fn hanging(position: &Position) -> i32 {
    winning_captures(position).max().map_or(0, |(gain, _)| gain * CHARIOT / worth(position.variant(), Kind::Chariot))
}
