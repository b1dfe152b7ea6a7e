//! Plays a draft's tree on the board, without recursion.

use std::sync::atomic::{AtomicBool, Ordering};

use xiangqi_rules::notation::{Conventions, ReadError, reveals};
use xiangqi_rules::{Illegal, Kind, Move, Piece, Position, jieqi::ToldMove};

use crate::diagnostic::{Warnings, listed, piece_name, quote, side_name};
use crate::draft::{Draft, DraftNode, NodeId, ROOT, Source};
use crate::{Diagnostic, Message};

/// A legal move of the tree.
pub(crate) struct Step {
    pub draft_id: NodeId,
    pub told: ToldMove,
    pub parent: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Replayed {
    /// Depth first, so the main line leads.
    pub steps: Vec<Step>,
    pub main_plies: usize,
    /// What stopped the main line.
    pub error: Option<Diagnostic>,
    pub warnings: Warnings,
}

/// Makes a move of a tree, which may go on where passes have ended the game.
pub(crate) fn play(position: &mut Position, told: ToldMove) {
    position.make_told(told);
    if told.mv.is_pass()
        && !position.has_legal_move()
        && let Ok(resumed) = Position::new(*position.setup(), position.rule_set())
    {
        *position = resumed;
    }
}

/// A line that is still to be played.
struct Branch {
    first: NodeId,
    position: Position,
    parent: Option<u32>,
    ply: usize,
}

pub(crate) struct Replay<'d> {
    pub draft: &'d Draft,
    pub conventions: Conventions,
    pub max_plies: usize,
    /// Whether any fault, in a variation too, is an error, and no ambiguous move is settled.
    pub is_strict: bool,
    /// Once this is set no more moves are played, and the result is of no use.
    pub stop: &'d AtomicBool,
}

impl Replay<'_> {
    pub fn run(&self, start: &Position) -> Replayed {
        let mut replayed = Replayed { steps: Vec::with_capacity(self.draft.move_count()), ..Replayed::default() };
        // Looking ahead is rationed, so that time stays linear however many moves are ambiguous.
        let has_reveals = start.variant().capabilities().has_covered_pieces;
        let mut allowance = if self.is_strict || has_reveals { 0 } else { 32 * self.draft.nodes.len() };
        let first = self.draft.node(ROOT).first_child;
        let mut waiting: Vec<Branch> =
            first.map(|first| Branch { first, position: *start, parent: None, ply: 1 }).into_iter().collect();
        let mut is_main = true;
        while let Some(branch) = waiting.pop() {
            let fault = self.play_line(branch, &mut waiting, &mut replayed, &mut allowance).err();
            if std::mem::take(&mut is_main) {
                replayed.main_plies = replayed.steps.len();
                replayed.error = fault;
            } else if self.is_strict {
                replayed.error = replayed.error.or(fault);
            } else if let Some(fault) = fault {
                let ply = fault.ply.unwrap_or(0);
                replayed
                    .warnings
                    .add("variation_dropped", ply, || message!("tree.variation_stops", fault = fault.message));
            }
        }
        replayed
    }

    fn play_line(
        &self,
        branch: Branch,
        waiting: &mut Vec<Branch>,
        replayed: &mut Replayed,
        allowance: &mut usize,
    ) -> Result<(), Diagnostic> {
        let Branch { first, mut position, mut parent, mut ply } = branch;
        let mut next = Some(first);
        while let Some(id) = next.filter(|_| !self.stop.load(Ordering::Relaxed)) {
            let node = self.draft.node(id);
            if let Some(first) = node.next_sibling {
                waiting.push(Branch { first, position, parent, ply });
            }
            if ply > self.max_plies {
                return Err(self.fault(id, ply, "limit_exceeded", message!("move.past_limit", limit = self.max_plies)));
            }
            let told = match reveals::read_told(&position, self.draft.text(node), |_| self.resolve(node, &position)) {
                Ok(told) => told,
                Err(ReadError::Ambiguous(candidates)) => {
                    let unsettled = || {
                        self.fault(id, ply, "ambiguous_move", message!("move.ambiguous", moves = listed(&candidates)))
                    };
                    let mv = self.settle(id, &position, &candidates, allowance).ok_or_else(unsettled)?;
                    replayed.warnings.add("ambiguous_move", ply, || {
                        message!(
                            "move.settled",
                            ply,
                            text = quote(self.draft.text(node)),
                            moves = listed(&candidates),
                            chosen = mv
                        )
                    });
                    mv.into()
                }
                Err(ReadError::Unreadable) if matches!(node.source, Source::Unplaced) => {
                    return Err(self.fault(id, ply, "unreadable_move", message!("move.unplaced")));
                }
                Err(ReadError::Unreadable) => {
                    return Err(self.fault(id, ply, "unreadable_move", message!("move.unreadable")));
                }
                Err(ReadError::NoSuchMove) => {
                    return Err(self.fault(id, ply, "illegal_move", message!("move.no_such_move")));
                }
            };
            if let Err(illegal) = position.judge(told.mv).and_then(|()| position.judge_whole_reveal(told)) {
                return Err(self.fault(id, ply, "illegal_move", why_illegal(&position, told.mv, illegal)));
            }
            play(&mut position, told);
            replayed.steps.push(Step { draft_id: id, told, parent });
            (next, parent, ply) = (node.first_child, Some(replayed.steps.len() as u32 - 1), ply + 1);
        }
        Ok(())
    }

    fn resolve(&self, node: &DraftNode, position: &Position) -> Result<Move, ReadError> {
        match node.source {
            Source::Written(written)
                if written.has_reveal() && !position.variant().capabilities().has_covered_pieces =>
            {
                Err(ReadError::Unreadable)
            }
            Source::Written(written) => written.resolve(position, self.conventions),
            Source::Points(mv) => Ok(mv),
            Source::Unreadable | Source::Unplaced => Err(ReadError::Unreadable),
        }
    }

    /// The one candidate after which the line can be played furthest. All are followed side by side.
    fn settle(&self, id: NodeId, position: &Position, candidates: &[Move], allowance: &mut usize) -> Option<Move> {
        let mut alive: Vec<(Move, Position)> = candidates.iter().map(|&mv| (mv, position.after(mv))).collect();
        for node in self.draft.continuation(id) {
            *allowance = allowance.checked_sub(alive.len())?;
            let mut survivors = Vec::new();
            for (candidate, position) in &alive {
                let fitting = match self.resolve(node, position) {
                    Ok(mv) if position.is_legal(mv) => vec![mv],
                    Err(ReadError::Ambiguous(several)) => several,
                    _ => continue,
                };
                survivors.extend(fitting.into_iter().map(|mv| (*candidate, position.after(mv))));
            }
            alive = survivors;
            let (first, _) = *alive.first()?;
            if alive.iter().all(|&(candidate, _)| candidate == first) {
                return Some(first);
            }
        }
        None
    }

    fn fault(&self, id: NodeId, ply: usize, code: &'static str, complaint: Message) -> Diagnostic {
        let node = self.draft.node(id);
        let text = match (self.draft.text(node), node.source) {
            ("", Source::Points(mv)) => mv.to_string(),
            ("", _) => "?".to_owned(),
            (text, _) => quote(text),
        };
        let fault = message!("move.fault", ply, text, complaint);
        let count = if self.is_strict { 0 } else { self.draft.continuation(id).count() };
        Diagnostic::new(code, if count == 0 { fault } else { message!("move.with_unread", fault, count) }).at(ply)
    }
}

fn why_illegal(position: &Position, mv: Move, illegal: Illegal) -> Message {
    let variant = position.variant();
    let piece = position.piece_at(mv.from()).unwrap_or(Piece::new(position.turn(), Kind::General));
    let reason = message!(
        format!("reason.{}", illegal.reason),
        from = mv.from(),
        to = mv.to(),
        piece = piece_name(piece, variant),
        side = side_name(position.turn(), variant),
        points = listed(illegal.squares),
    );
    message!("move.illegal", mv, code = illegal.reason, reason)
}
