//! Mines the built-in puzzle bank. Every search is limited by nodes, so the same sources give the same bank.

mod classics;
mod endings;
mod games;
mod material;
mod mates;

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::PathBuf,
    sync::atomic::AtomicBool,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use xiangqi_bank::{Collection, Entry, Id, file};
use xiangqi_coach::{
    Phase,
    puzzles::{Puzzle, Solution, Theme},
};
use xiangqi_engine::Engine;
use xiangqi_rules::{Game, Move, Position, Setup, Variant};

static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    Classics,
    Endings,
    Mates,
    Material,
    Levels,
    Janggi,
}

impl Part {
    fn of(entry: &Entry) -> Self {
        match entry.collection {
            Collection::EngineGames if entry.puzzle.position.variant() == Variant::Janggi => Self::Janggi,
            Collection::EngineGames => Self::Levels,
            Collection::Endings => Self::Endings,
            Collection::MasterGames | Collection::Variations if entry.puzzle.themes[0] == Theme::Mate => Self::Mates,
            Collection::MasterGames | Collection::Variations => Self::Material,
            _ => Self::Classics,
        }
    }
}

/// The arguments of `lab bank`.
#[derive(Args)]
pub struct Bank {
    /// Masters' games, one a line: a result, a tab, and moves in ICCS.
    #[arg(long)]
    games: PathBuf,
    /// Parts of masters' games, under a heading: a kind, a FEN and moves, with tabs between them.
    #[arg(long)]
    fragments: PathBuf,
    /// Positions of the classical books, under a heading: a book, a title and a FEN, with tabs between them.
    #[arg(long)]
    classics: PathBuf,
    /// Replaces only these parts, named with commas between them.
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// The bank's file.
    #[arg(long, default_value = "core/bank/data/puzzles.xqpz")]
    output: PathBuf,
}

impl Bank {
    /// Mines each part, and writes the file after each.
    pub fn run(&self) -> Result<()> {
        for &part in Part::value_variants().iter().filter(|part| self.only.is_empty() || self.only.contains(part)) {
            let mut stock = Stock::default();
            match part {
                Part::Classics => classics::mine(&mut stock, &self.classics)?,
                Part::Endings => endings::mine(&mut stock),
                Part::Mates => mates::mine(&mut stock, &self.master_games()?, &mates::MASTERS),
                Part::Material => material::mine(&mut stock, &self.master_games()?, &material::XIANGQI),
                Part::Levels => mates::mine(&mut stock, &games::between_levels(Variant::Xiangqi, 150), &mates::LEVELS),
                Part::Janggi => {
                    let games = games::between_levels(Variant::Janggi, 2500);
                    mates::mine(&mut stock, &games, &mates::JANGGI);
                    material::mine(&mut stock, &games, &material::JANGGI);
                }
            }
            println!("{part:?}: {} puzzles, {:?}", stock.entries.len(), census(&stock.entries));
            self.replace(part, stock.entries)?;
        }
        Ok(())
    }

    fn master_games(&self) -> Result<Vec<games::Source>> {
        games::of_masters(&self.games, &self.fragments)
    }

    fn replace(&self, part: Part, mined: Vec<Entry>) -> Result<()> {
        let old = if self.output.exists() { fs::read(&self.output)? } else { Vec::new() };
        let mut entries = file::read(&old).with_context(|| format!("{} is no bank", self.output.display()))?;
        entries.retain(|entry| Part::of(entry) != part);
        entries.extend(mined);
        // Where two parts have a position, a book's title is the one to keep.
        entries.sort_by_key(|entry| (entry.id, Part::of(entry) as u8));
        entries.dedup_by(|a, b| a.id == b.id && a.puzzle.position.hash() == b.puzzle.position.hash());
        ensure!(entries.is_sorted_by(|a, b| a.id < b.id), "two positions have one id");
        crate::write(&self.output, file::write(&entries))
    }
}

/// How many puzzles there are of each collection, difficulty, length and theme.
fn census(entries: &[Entry]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for Entry { puzzle, collection, .. } in entries {
        let themes = puzzle.themes.iter().map(|it| it.name()).chain(puzzle.patterns.iter().map(|it| it.name()));
        let kinds = [format!("difficulty {}", puzzle.difficulty), format!("plies {:02}", puzzle.solution.len())];
        for kind in themes.chain([collection.name()]).map(String::from).chain(kinds) {
            *counts.entry(kind).or_default() += 1;
        }
    }
    counts
}

/// A position that may be a puzzle.
#[derive(Clone, Copy)]
struct Candidate {
    position: Position,
    /// The plies before it, if it comes from a whole game.
    ply: Option<usize>,
    last_move: Option<Move>,
    collection: Collection,
}

impl Candidate {
    /// The position without its history, as a puzzle is set.
    fn game(&self) -> Game {
        let (set, setup) = (self.position.rule_set(), Setup::new(*self.position.board(), self.position.turn()));
        Game::new(Position::new(setup, set).unwrap_or(self.position), set.into())
    }

    /// The position after a move that was not played in the game.
    fn varied(&self, mv: Move) -> Self {
        let is_masters = self.collection == Collection::MasterGames;
        Self {
            position: self.position.after(mv),
            ply: self.ply.map(|ply| ply + 1),
            last_move: Some(mv),
            collection: if is_masters { Collection::Variations } else { self.collection },
        }
    }
}

/// The puzzles found so far.
#[derive(Default)]
struct Stock {
    entries: Vec<Entry>,
    /// The positions of their solutions, and the mirror images of those.
    seen: HashSet<u64>,
    engine: Engine,
}

impl Stock {
    fn is_new(&self, position: &Position) -> bool {
        position.passes() == 0 && !self.seen.contains(&position.board().hash()) && position.legal_moves().len() > 1
    }

    fn add(&mut self, candidate: &Candidate, solution: &Solution, title: Option<String>) {
        let game = candidate.game();
        let mut puzzle = Puzzle::new(&game, candidate.ply.unwrap_or(0), solution, &mut self.engine, &NEVER);
        puzzle.phase = Phase::of(&candidate.position);
        if candidate.ply.is_none() {
            puzzle.phase = puzzle.phase.max(Phase::Middlegame);
        }
        let mut position = candidate.position;
        for &mv in &puzzle.solution {
            self.seen.extend([position.board().hash(), position.setup().mirrored().board.hash()]);
            position.make(mv);
        }
        let Candidate { last_move, collection, .. } = *candidate;
        self.entries.push(Entry { id: Id::of(&puzzle.position), puzzle, last_move, collection, title });
        if self.entries.len().is_multiple_of(100) {
            eprintln!("{} puzzles", self.entries.len());
        }
    }
}

/// The rows of a file of three columns, without its heading.
fn rows(path: &std::path::Path) -> Result<Vec<[String; 3]>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let row = |(number, line): (usize, &str)| {
        let cells = Vec::from_iter(line.split('\t').map(|cell| cell.trim().to_owned()));
        cells.try_into().ok().with_context(|| format!("{}, line {number}: it needs three columns", path.display()))
    };
    (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty()).map(row).collect()
}
