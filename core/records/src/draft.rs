//! A game as a parser finds it, before any move is checked.

use xiangqi_rules::notation::Written;
use xiangqi_rules::{Move, Side, Square};

use crate::board::{self, Grid};
use crate::{Annotation, Format, GameResult, Problem, Tags};

/// An index into a draft's tree.
pub(crate) type NodeId = u32;

/// The start position, whose children are the first moves.
pub(crate) const ROOT: NodeId = 0;

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Written(Written),
    Points(Move),
    Unreadable,
}

pub(crate) struct DraftNode<'a> {
    pub source: Source,
    /// The move as the file has it; empty in a binary file.
    pub text: &'a str,
    pub parent: NodeId,
    pub first_child: Option<NodeId>,
    pub next_sibling: Option<NodeId>,
    last_child: Option<NodeId>,
    pub annotation: Option<Box<Annotation>>,
}

impl<'a> DraftNode<'a> {
    fn new(source: Source, text: &'a str, parent: NodeId) -> Self {
        Self { source, text, parent, first_child: None, next_sibling: None, last_child: None, annotation: None }
    }
}

/// A game's warnings. A hostile file could raise millions, so past a limit they are only counted.
#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<Problem>,
    unlisted: usize,
}

impl Warnings {
    const LISTED: usize = 100;

    pub fn add(&mut self, describe: impl FnOnce() -> Problem) {
        if self.listed.len() < Self::LISTED {
            self.listed.push(describe());
        } else {
            self.unlisted += 1;
        }
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.add(|| problem));
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn absorb(&mut self, other: Self) {
        self.extend(other.listed);
        self.unlisted += other.unlisted;
    }

    pub fn into_list(mut self) -> Vec<Problem> {
        if self.unlisted > 0 {
            self.listed.push(Problem::new("more_warnings", format!("{} more warnings are not listed", self.unlisted)));
        }
        self.listed
    }
}

#[derive(PartialEq, Eq)]
pub(crate) enum Start {
    Unstated,
    Fen(String),
    /// A board on which either side may be to move, the likelier first.
    EitherTurn([String; 2]),
    /// With the reason.
    Unreadable(String),
}

pub(crate) struct Draft<'a> {
    pub format: Format,
    pub tags: Tags,
    /// A start that the file gives outside its tags.
    pub start: Start,
    /// A result that the file gives outside its tags.
    pub result: Option<GameResult>,
    pub nodes: Vec<DraftNode<'a>>,
    pub warnings: Warnings,
    /// Damage to the file itself, such as a cut-off end.
    pub damage: Option<Problem>,
}

impl<'a> Draft<'a> {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            tags: Tags::default(),
            start: Start::Unstated,
            result: None,
            nodes: vec![DraftNode::new(Source::Unreadable, "", ROOT)],
            warnings: Warnings::default(),
            damage: None,
        }
    }

    pub fn node(&self, id: NodeId) -> &DraftNode<'a> {
        &self.nodes[id as usize]
    }

    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The main line that goes on from `id`.
    pub fn continuation(&self, id: NodeId) -> impl Iterator<Item = &DraftNode<'a>> {
        let next = |node: &DraftNode| node.first_child.map(|child| self.node(child));
        std::iter::successors(next(self.node(id)), move |node| next(node))
    }

    /// Adds a move after `parent`'s other continuations.
    pub fn add(&mut self, parent: NodeId, source: Source, text: &'a str) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(DraftNode::new(source, text, parent));
        match self.nodes[parent as usize].last_child.replace(id) {
            Some(elder) => self.nodes[elder as usize].next_sibling = Some(id),
            None => self.nodes[parent as usize].first_child = Some(id),
        }
        id
    }

    /// Adds a move before `parent`'s other continuations.
    pub fn add_first(&mut self, parent: NodeId, source: Source, text: &'a str) -> NodeId {
        let Some(displaced) = self.node(parent).first_child else { return self.add(parent, source, text) };
        let id = self.nodes.len() as NodeId;
        self.nodes.push(DraftNode { next_sibling: Some(displaced), ..DraftNode::new(source, text, parent) });
        self.nodes[parent as usize].first_child = Some(id);
        id
    }

    pub fn annotation(&mut self, id: NodeId) -> &mut Annotation {
        self.nodes[id as usize].annotation.get_or_insert_default()
    }

    /// Appends to a move's comment, on a new line.
    pub fn comment(&mut self, id: NodeId, text: &str) {
        if !text.is_empty() {
            let comment = &mut self.annotation(id).comment;
            if !comment.is_empty() {
                comment.push('\n');
            }
            comment.push_str(text);
        }
    }

    /// Takes the start from a DhtmlXQ or XQF piece list. Whoever owns the first piece moved begins, or else `turn`.
    pub fn start_from_piece_list(&mut self, points: impl Iterator<Item = Option<Square>>, turn: Side) {
        match board::from_piece_list(points) {
            Ok(grid) => self.start_from_grid(&grid, turn),
            Err(square) => self.start = Start::Unreadable(format!("the piece list puts two pieces on {square}")),
        }
    }

    /// Takes the start from a board. Whoever owns the first piece moved begins, or else `turn`.
    pub fn start_from_grid(&mut self, grid: &Grid, turn: Side) {
        let mover = match self.continuation(ROOT).next().map(|node| node.source) {
            Some(Source::Points(mv)) => board::owner(grid, mv.from()),
            _ => None,
        };
        self.start = match mover {
            Some(mover) => Start::Fen(board::with_turn(grid, mover)),
            None => Start::EitherTurn([turn, !turn].map(|turn| board::with_turn(grid, turn))),
        };
    }

    pub fn report_damage(&mut self, detail: impl Into<String>) {
        self.damage.get_or_insert_with(|| Problem::new("unreadable_record", detail));
    }
}
