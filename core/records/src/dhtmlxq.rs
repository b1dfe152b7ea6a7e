//! DhtmlXQ: `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields, bare or anywhere in a web page.

use std::collections::{BTreeMap, HashMap};

use xiangqi_rules::{Move, Position, RuleSet, Side, Square};

use crate::draft::{Draft, NodeId, ROOT, Source, Start};
use crate::escape::unescape;
use crate::record::quote;
use crate::{Error, Format, Limits, Problem, board};

const PREFIX: &str = "DhtmlXQ";
pub(crate) const STANDARD_BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

/// Fields that have a PGN tag of the same meaning. Others keep their own name.
pub(crate) const TAG_NAMES: [(&str, &str); 21] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("table", "Board"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("open", "Opening"),
    ("timerule", "TimeControl"),
    ("result", "Result"),
    ("endtype", "Termination"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("fen", "FEN"),
];

/// What a field's name says that it holds.
#[derive(PartialEq, Eq)]
pub(crate) enum Field {
    PieceList,
    MainLine,
    Branch { parent: usize, ply: usize, number: usize },
    Comment { branch: usize, ply: usize },
    Tag,
}

impl Field {
    pub fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let numbers = |prefix: &str| -> Option<Vec<usize>> {
            name.strip_prefix(prefix)?.split('_').take(4).map(|number| number.parse().ok()).collect()
        };
        match (name.as_str(), numbers("move_").as_deref(), numbers("comment").as_deref()) {
            ("binit", ..) => Self::PieceList,
            ("movelist", ..) => Self::MainLine,
            (_, Some(&[parent, ply, number]), _) => Self::Branch { parent, ply, number },
            (_, _, Some(&[ply])) => Self::Comment { branch: 0, ply },
            (_, _, Some(&[branch, ply])) => Self::Comment { branch, ply },
            _ => Self::Tag,
        }
    }
}

/// `[DhtmlXQ…]` or `[/DhtmlXQ…]`.
struct Marker<'a> {
    start: usize,
    end: usize,
    is_closing: bool,
    /// None for the wrapper around a game.
    field: Option<&'a str>,
}

fn marker_at(text: &str, start: usize) -> Option<Marker<'_>> {
    let is_closing = text[start + 1..].starts_with('/');
    let prefix_at = start + 1 + usize::from(is_closing);
    text.get(prefix_at..prefix_at + PREFIX.len()).filter(|prefix| prefix.eq_ignore_ascii_case(PREFIX))?;
    let rest = &text[prefix_at + PREFIX.len()..];
    let length = rest.bytes().take(512).position(|byte| b"[]\n".contains(&byte))?;
    let end = prefix_at + PREFIX.len() + length + 1;
    rest[length..].starts_with(']').then(|| Marker { start, end, is_closing, field: rest[..length].strip_prefix('_') })
}

/// Whether a DhtmlXQ marker comes before any PGN tag, whose value or comments might only quote one.
pub(crate) fn is_dhtmlxq(text: &str) -> bool {
    let starts_tag_line = |at: usize| (at == 0 || text[..at].ends_with('\n')) && crate::text::is_tag(&text[at..]);
    let first = text.match_indices('[').find(|&(at, _)| marker_at(text, at).is_some() || starts_tag_line(at));
    first.map_or_else(|| is_bare_move_list(text), |(at, _)| marker_at(text, at).is_some())
}

/// Whether `text` is only the digits of a `movelist`, as data sets keep it.
fn is_bare_move_list(text: &str) -> bool {
    let digits = text.trim().as_bytes();
    let opens_game = |(from, to)| {
        let first = Move::new(from, to);
        [first, first.map(Square::flipped)].iter().any(|&mv| Position::start(RuleSet::Wxf).is_legal(mv))
    };
    digits.len() >= 8
        && digits.iter().all(u8::is_ascii_digit)
        && square(digits).zip(square(&digits[2..])).is_some_and(opens_game)
}

pub(crate) fn parse<'a>(
    text: &'a str,
    limits: Limits,
    accept: &mut impl FnMut(Draft<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut markers = text.match_indices('[').filter_map(|(at, _)| marker_at(text, at)).peekable();
    let mut game = Fields::new();
    game.main_line = is_bare_move_list(text).then(|| text.trim());
    while let Some(marker) = markers.next() {
        let value = text[marker.end..markers.peek().map_or(text.len(), |next| next.start)].trim();
        match marker.field {
            _ if marker.is_closing => {}
            None => {
                if game.is_wrapped {
                    std::mem::replace(&mut game, Fields::new()).finish(limits, accept)?;
                }
                game.is_wrapped = true;
            }
            // Pages declare a field empty in the wrapper, and fill it from a script outside.
            Some(_) if value.is_empty() => {}
            Some(name) => {
                let field = Field::named(name);
                if game.is_contradicted(&field, name, value) {
                    std::mem::replace(&mut game, Fields::new()).finish(limits, accept)?;
                }
                if markers.peek().is_none() {
                    game.draft.report_damage(format!("the file ends inside the field {}", quote(name)));
                }
                game.add(field, name, value, limits)?;
            }
        }
    }
    game.finish(limits, accept)
}

struct Branch<'a> {
    parent: usize,
    ply: usize,
    moves: &'a str,
}

/// One game's fields.
struct Fields<'a> {
    draft: Draft<'a>,
    is_wrapped: bool,
    piece_list: Option<&'a str>,
    main_line: Option<&'a str>,
    branches: BTreeMap<usize, Branch<'a>>,
    comments: Vec<(usize, usize, &'a str)>,
}

/// The nodes of a branch, which are consecutive.
#[derive(Clone, Copy)]
struct Placed {
    before: NodeId,
    first: NodeId,
    first_ply: usize,
    plies: usize,
}

impl Placed {
    /// The node that the branch has reached after `ply`.
    fn after(self, ply: usize) -> Option<NodeId> {
        match ply.checked_sub(self.first_ply - 1)? {
            0 => Some(self.before),
            played => (played <= self.plies).then(|| self.first + played as NodeId - 1),
        }
    }
}

impl<'a> Fields<'a> {
    fn new() -> Self {
        Self {
            draft: Draft::new(Format::DhtmlXq),
            is_wrapped: false,
            piece_list: None,
            main_line: None,
            branches: BTreeMap::new(),
            comments: Vec::new(),
        }
    }

    /// Whether the field must belong to another game, in a file that has no wrappers.
    fn is_contradicted(&self, field: &Field, name: &str, value: &str) -> bool {
        match field {
            Field::PieceList => self.piece_list.is_some_and(|known| known != value),
            Field::MainLine => self.main_line.is_some_and(|known| known != value),
            Field::Tag => !self.is_wrapped && self.main_line.is_some() && self.draft.tags.contains(tag_name(name)),
            _ => false,
        }
    }

    fn add(&mut self, field: Field, name: &str, value: &'a str, limits: Limits) -> Result<(), Error> {
        match field {
            Field::PieceList => self.piece_list = Some(value),
            Field::MainLine => self.main_line = Some(value),
            Field::Comment { branch, ply } => self.comments.push((branch, ply, value)),
            Field::Branch { number, .. } if number == 0 || self.branches.contains_key(&number) => {
                self.draft.warnings.add(|| dropped_branch(number, value, "has a number that is taken"));
            }
            Field::Branch { parent, ply, number } => {
                self.branches.insert(number, Branch { parent, ply, moves: value });
            }
            Field::Tag => self.draft.tags.add(tag_name(name), unescape(value, true).into_owned()),
        }
        limits.check_nodes(self.branches.len())?;
        Limits::check_tags(self.draft.tags.0.len())
    }

    fn finish(mut self, limits: Limits, accept: &mut impl FnMut(Draft<'a>) -> Result<(), Error>) -> Result<(), Error> {
        let is_empty = self.draft.tags.0.is_empty() && self.branches.is_empty() && self.comments.is_empty();
        if is_empty && self.piece_list.or(self.main_line).is_none() {
            return Ok(());
        }
        let placed = self.place_branches(limits)?;
        for (branch, ply, text) in self.comments {
            match placed.get(&branch).and_then(|line| line.after(ply)) {
                Some(id) => self.draft.comment(id, &unescape(text.replace("||", "\n").trim(), true)),
                None => self.draft.warnings.add(|| {
                    let detail = format!("branch {branch} has no ply {ply} for the comment {}", quote(text));
                    Problem::new("stray_text", detail)
                }),
            }
        }
        match self.piece_list {
            _ if self.draft.tags.get("FEN").is_some() => {}
            None => self.draft.start_from_grid(&board::from_fen(STANDARD_BOARD), Side::Red),
            Some(list) if list.len() == 64 && list.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.draft.start_from_piece_list(list.as_bytes().chunks(2).map(square), Side::Red);
            }
            Some(list) => self.draft.start = Start::Unreadable(format!("binit {} is not 64 digits", quote(list))),
        }
        accept(self.draft)
    }

    /// Adds every line to the tree, parents first, whatever their order in the file.
    fn place_branches(&mut self, limits: Limits) -> Result<HashMap<usize, Placed>, Error> {
        let mut children: HashMap<usize, Vec<usize>> = HashMap::new();
        for (&number, branch) in &self.branches {
            children.entry(branch.parent).or_default().push(number);
        }
        let main = add_line(&mut self.draft, ROOT, 1, self.main_line.unwrap_or(""), limits)?;
        let mut placed = HashMap::from([(0, main)]);
        let mut parents = vec![(0, main)];
        while let Some((parent, line)) = parents.pop() {
            for number in children.remove(&parent).unwrap_or_default() {
                let Branch { ply, moves, .. } = self.branches[&number];
                if let Some(before) = ply.checked_sub(1).and_then(|played| line.after(played)) {
                    let child = add_line(&mut self.draft, before, ply, moves, limits)?;
                    placed.insert(number, child);
                    parents.push((number, child));
                }
            }
        }
        for (&number, branch) in self.branches.iter().filter(|(number, _)| !placed.contains_key(number)) {
            self.draft.warnings.add(|| dropped_branch(number, branch.moves, "starts from no move of the game"));
        }
        Ok(placed)
    }
}

fn tag_name(field: &str) -> &str {
    TAG_NAMES.iter().find(|(known, _)| *known == field).map_or(field, |(_, tag)| tag)
}

fn dropped_branch(number: usize, moves: &str, why: &str) -> Problem {
    Problem::new("variation_dropped", format!("branch {number}, {}, {why}", quote(moves)))
}

/// Two digits: the file, then the rank counted from Black's side.
fn square(digits: &[u8]) -> Option<Square> {
    Square::new(digits[0].wrapping_sub(b'0'), b'9'.checked_sub(digits[1])?)
}

fn add_line<'a>(
    draft: &mut Draft<'a>,
    before: NodeId,
    first_ply: usize,
    moves: &'a str,
    limits: Limits,
) -> Result<Placed, Error> {
    let first = draft.nodes.len();
    let mut parent = before;
    let mut rest = moves;
    while !rest.is_empty() {
        // Forums wrap long lines anywhere, even inside a move.
        let mut marks = rest.char_indices().filter(|(_, c)| !c.is_whitespace());
        let mut digits = [0; 4];
        let mut end = 0;
        for (digit, (at, c)) in digits.iter_mut().zip(&mut marks) {
            (*digit, end) = (u8::try_from(c).unwrap_or(0), at + c.len_utf8());
        }
        let points = square(&digits[..2]).zip(square(&digits[2..])).filter(|(from, to)| from != to);
        let source = points.map_or(Source::Unreadable, |(from, to)| Source::Points(Move::new(from, to)));
        parent = draft.add(parent, source, &rest[..end]);
        limits.check_nodes(draft.move_count())?;
        rest = rest[end..].trim_start();
    }
    Ok(Placed { before, first: first as NodeId, first_ply, plies: draft.nodes.len() - first })
}
