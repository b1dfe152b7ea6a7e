//! ECCO, the classification of xiangqi's openings.
//!
//! A code depends on the order of the moves, so it is refined ply by ply: `ecco-lines.tsv` lists each change of code
//! with the code before, the games in which it happened, and a line that leads to the position. At a position that is
//! not listed, a change is made by analogy with the listed ones. Where masters' games show the analogy to be wrong, the
//! file has a row that keeps the code.

use std::{collections::BTreeMap, sync::LazyLock};

use rustc_hash::FxHashMap;
use xiangqi_rules::{Bitboard, Board, Kind, Move, Piece, Position, RuleSet, Square};

use crate::{
    Books,
    key::{Key, mirror_hash},
};

/// The plies on which a code is decided.
pub(crate) const PLIES: usize = 20;
/// With fewer pieces than this, a position no longer shows how it arose.
const MIN_PIECES: u32 = 28;
/// How many plies a position that masters never reached is traced back.
const LOOK_BACK: usize = 2;

/// A row of `ecco-names.tsv`, in the order of the codes. Books store its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(pub(crate) u16);

static NAMES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../data/ecco-names.tsv").lines().skip(1).map(|row| row.split('\t').collect()).collect()
});

/// ECCO divides these orders of moves no further, though the same positions get finer codes when reached otherwise.
const UNDIVIDED: [&str; 2] = ["h2e2 h7e7 i0i1", "c3c4 b7c7 h2e2 c9e7 h0g2 i9i8 b0c2"];

/// Some points, and what stands on each.
type Points = Vec<(Square, Option<Piece>)>;

#[derive(Default)]
struct Changes {
    by_code_and_key: FxHashMap<(Code, u64), Code>,
    /// The commonest change at each position, with its games.
    by_key: FxHashMap<u64, (u32, Code)>,
    /// The codes to which a move has changed a code, each with the latest ply at which it did.
    by_code_and_move: FxHashMap<(Code, Move), BTreeMap<Code, usize>>,
    /// The points that differ from the start in the same way in every listed change from one code to another.
    developed: FxHashMap<(Code, Code), Points>,
    undivided: Vec<u64>,
}

static CHANGES: LazyLock<Changes> = LazyLock::new(|| Changes::read().expect("the built-in lines are well formed"));

impl Changes {
    fn read() -> Option<Self> {
        let undivided = UNDIVIDED.iter().map(|line| Some(Key::of(&Line::read(line)?.position).hash));
        let mut changes = Self { undivided: undivided.collect::<Option<_>>()?, ..Self::default() };
        include_str!("../data/ecco-lines.tsv").lines().try_for_each(|row| changes.add(row))?;
        Some(changes)
    }

    fn add(&mut self, row: &str) -> Option<()> {
        let [code, before, games, line] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let (code, before, games, line) =
            (Code::read(code)?, Code::read(before)?, games.parse().ok()?, Line::read(line)?);
        let (key, start) = (Key::of(&line.position).hash, start());
        self.by_code_and_key.insert((before, key), code);
        self.by_key.entry(key).and_modify(|known| *known = (games, code).max(*known)).or_insert((games, code));
        if code != before {
            let developed = Square::all()
                .map(|at| (at, line.position.piece_at(at)))
                .filter(|&(at, piece)| start.piece_at(at) != piece);
            let common = self.developed.entry((before, code)).or_insert_with(|| developed.collect());
            common.retain(|&(at, piece)| line.position.piece_at(at) == piece);
            let latest = self.by_code_and_move.entry((before, line.last)).or_default().entry(code).or_default();
            *latest = line.plies.max(*latest);
        }
        Some(())
    }

    fn by_analogy(&self, before: Code, line: &Line) -> Option<Code> {
        let timely = self.by_code_and_move.get(&(before, line.last))?.iter().filter(|it| line.plies <= *it.1);
        timely
            .map(|(&code, _)| (code, &self.developed[&(before, code)]))
            .filter(|(_, developed)| developed.iter().all(|&(at, piece)| line.position.piece_at(at) == piece))
            .max_by_key(|(_, developed)| developed.len())
            .map(|(code, _)| code)
    }
}

/// A game's first moves, mirrored if need be so that Red begins on the right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    position: Position,
    /// Its [`mirror_hash`].
    mirror: u64,
    last: Move,
    plies: usize,
    mirrored: bool,
    /// Whether later moves can change the code.
    is_open: bool,
    code: Option<Code>,
}

impl Line {
    /// At a game's first position, which is named as well as a position alone allows.
    pub(crate) fn new(position: &Position) -> Self {
        let is_start = position.hash() == start().hash();
        let code = if is_start { None } else { Code::of_position(position) };
        Self { code, is_open: is_start || code.is_some(), ..Self::unnamed(position) }
    }

    fn unnamed(position: &Position) -> Self {
        let mirror = mirror_hash(position.board());
        Self { position: *position, mirror, last: Move::PASS, plies: 0, mirrored: false, is_open: true, code: None }
    }

    fn read(moves: &str) -> Option<Self> {
        let mut line = Self::unnamed(&start());
        moves.split(' ').try_for_each(|mv| mv.parse().ok().map(|mv| line.make(mv)))?;
        Some(line)
    }

    fn make(&mut self, mv: Move) {
        self.mirrored |= self.plies == 0 && self.code.is_none() && mv < mv.map(Square::mirrored);
        self.last = if self.mirrored { mv.map(Square::mirrored) } else { mv };
        let (from, to) = (self.last.from(), self.last.to());
        let (mover, victim) = (self.position.piece_at(from), self.position.make(self.last).captured);
        for (piece, square) in [(mover, from), (mover, to), (victim, to)] {
            self.mirror ^= piece.map_or(0, |piece| Board::key(piece, square.mirrored()));
        }
        self.plies += 1;
    }

    /// Follows one more legal move.
    pub(crate) fn play(&mut self, mv: Move) {
        if !self.is_open {
            return;
        }
        self.make(mv);
        let (key, before) = (Key::with_mirror(&self.position, self.mirror).hash, self.code.unwrap_or(Code::IRREGULAR));
        self.code = before.listed(key).or_else(|| CHANGES.by_analogy(before, self)).or(Some(before));
        self.is_open = self.plies < PLIES && !CHANGES.undivided.contains(&key);
    }

    pub(crate) fn code(&self) -> Option<Code> {
        self.code
    }
}

fn start() -> Position {
    Position::start(RuleSet::Wxf)
}

impl Code {
    /// A00, which every game has until a better code is found.
    const IRREGULAR: Self = Self(0);

    fn read(text: &str) -> Option<Self> {
        NAMES.binary_search_by_key(&text, |row| row[0]).ok().map(|row| Self(row as u16))
    }

    pub(crate) fn from_number(number: u16) -> Option<Self> {
        (usize::from(number) < NAMES.len()).then_some(Self(number))
    }

    pub(crate) fn text(self) -> &'static str {
        NAMES[usize::from(self.0)][0]
    }

    /// Its name in the language at that place in `LANGUAGES`.
    pub(crate) fn name(self, language: usize) -> &'static str {
        NAMES[usize::from(self.0)][1 + language]
    }

    /// The listed code of a game that had this one and has now reached the position with this key.
    fn listed(self, key: u64) -> Option<Self> {
        CHANGES.by_code_and_key.get(&(self, key)).copied()
    }

    /// The likeliest code of a position whose moves are not known: the one that masters' games had there, or else
    /// a few plies earlier.
    fn of_position(position: &Position) -> Option<Self> {
        let changing_here = || CHANGES.by_key.get(&Key::of(position).hash).map(|&(_, code)| code);
        let look_back = |plies| Self::by_masters(position, plies).map(|(_, code)| code);
        let is_early = position.board().occupied().len() >= MIN_PIECES;
        look_back(0).or_else(changing_here).or_else(|| (1..=LOOK_BACK).filter(|_| is_early).find_map(look_back))
    }

    /// The code by way of the commonest book position that many plies earlier, and that position's games.
    fn by_masters(position: &Position, plies: usize) -> Option<(u32, Self)> {
        if plies == 0 {
            let entry = Books::built_in().entry(position)?;
            return Some((entry.tally.games(), entry.code.unwrap_or(Self::IRREGULAR)));
        }
        let (games, code) = earlier(position).filter_map(|earlier| Self::by_masters(&earlier, plies - 1)).max()?;
        Some((games, code.listed(Key::of(position).hash).unwrap_or(code)))
    }
}

/// Roughly, the positions one quiet move earlier. They serve only as keys, so they need not be legal.
fn earlier(position: &Position) -> impl Iterator<Item = Position> {
    let (board, mover, start) = (position.board(), !position.turn(), start());
    let moved = board.iter().filter(move |&(at, piece)| piece.side() == mover && start.piece_at(at) != Some(piece));
    moved.flat_map(move |(at, piece)| {
        let behind = at.offset(0, -mover.forward()).into_iter().collect();
        let origins: Bitboard = if piece.kind() == Kind::Soldier { behind } else { position.reach(at) };
        origins.without(board.occupied()).map(move |from| position.after(Move::new(at, from)))
    })
}
