//! Numbered moves with comments and variations, as PGN and `.gib` have them.

use std::fmt::Write;

use xiangqi_rules::notation::{self, Notation};
use xiangqi_rules::{Position, Side};

use super::{Tree, comment_with_marks};
use crate::escape::escape;
use crate::replay::play;
use crate::{Error, Format, Node, Tags};

enum Task {
    /// Write a move, the variations that replace it unless it opens one itself, and all that follows it.
    Line {
        node: usize,
        before: Position,
        opens_variation: bool,
    },
    /// Write this variation and those after it.
    Variations {
        node: usize,
        before: Position,
    },
    Close,
}

/// All that comes before the first move.
pub(super) fn head(tags: &Tags, comment: &str) -> Result<String, Error> {
    let mut out = String::new();
    tags.write_bracketed(&mut out)?;
    out.push('\n');
    if !comment.is_empty() {
        write_comment(&mut out, comment);
        out.push('\n');
    }
    Ok(out)
}

fn write_comment(out: &mut String, comment: &str) {
    out.push('{');
    escape(out, comment, &['{', '}']);
    out.push('}');
}

fn separate(out: &mut String, separator: char) {
    if !out.ends_with(['\n', '(']) {
        out.push(separator);
    }
}

pub(super) fn write_moves(out: &mut String, start: &Position, nodes: &[Node], format: Format, notation: Notation) {
    let tree = Tree::new(nodes);
    let mut tasks =
        Vec::from_iter(tree.first_move.map(|node| Task::Line { node, before: *start, opens_variation: false }));
    let (mut depth, mut plies, mut is_interrupted) = (0, 0, true);
    while let Some(task) = tasks.pop() {
        match task {
            Task::Close => {
                out.push(')');
                (depth, is_interrupted) = (depth - 1, true);
            }
            Task::Variations { node, before } => {
                tasks.extend(tree.next_sibling[node].map(|node| Task::Variations { node, before }));
                tasks.extend([Task::Close, Task::Line { node, before, opens_variation: true }]);
                out.push_str(if depth == 0 { "\n(" } else { " (" });
                (depth, is_interrupted) = (depth + 1, true);
            }
            Task::Line { node, before, opens_variation } => {
                let Node { mv, annotation, .. } = &nodes[node];
                if format == Format::Gib {
                    separate(out, if plies % 6 == 0 { '\n' } else { ' ' });
                    plies += 1;
                    let _ = write!(out, "{plies}. ");
                } else {
                    write_number(out, &before, depth == 0, is_interrupted);
                }
                match notation {
                    Notation::Iccs if !mv.is_pass() => {
                        out.push_str(&format!("{}-{}", mv.from(), mv.to()).to_uppercase())
                    }
                    _ => out.push_str(&notation::write(&before, *mv, notation)),
                }
                is_interrupted = annotation.is_some();
                match annotation.as_deref() {
                    None => {}
                    Some(annotation) if format == Format::Gib => {
                        write_spaced_comment(out, &comment_with_marks(annotation))
                    }
                    Some(annotation) => {
                        out.extend(annotation.nags.iter().map(|nag| format!(" ${nag}")));
                        write_spaced_comment(out, &annotation.comment);
                    }
                }

                let mut after = before;
                play(&mut after, *mv);
                tasks.extend(tree.first_child[node].map(|node| Task::Line {
                    node,
                    before: after,
                    opens_variation: false,
                }));
                let alternative = tree.next_sibling[node].filter(|_| !opens_variation);
                tasks.extend(alternative.map(|node| Task::Variations { node, before }));
            }
        }
    }
}

fn write_spaced_comment(out: &mut String, comment: &str) {
    if !comment.is_empty() {
        out.push(' ');
        write_comment(out, comment);
    }
}

/// The main line has a row for each pair of moves; a variation runs on.
fn write_number(out: &mut String, before: &Position, is_main: bool, is_interrupted: bool) {
    let is_red = before.turn() == Side::Red;
    separate(out, if is_main && is_red { '\n' } else { ' ' });
    if is_red || is_interrupted {
        let _ = write!(out, "{}{} ", before.setup().move_number, if is_red { "." } else { "..." });
    }
}
