//! Grows one game's tree from its moves, brackets and comments.

use super::prose::{Progress, resembles_move};
use crate::draft::{Draft, NodeId, ROOT, Source};
use crate::record::quote;
use crate::{Error, Format, Limits, Problem};

/// The line of play that moves are being added to.
#[derive(Clone, Copy)]
struct Line {
    last: NodeId,
    has_moves: bool,
}

/// The main line's last move number, and what has come since.
#[derive(Clone, Copy)]
struct Numbered<'a> {
    number: u32,
    plies: usize,
    word: Option<&'a str>,
}

pub(super) struct Movetext<'a> {
    pub draft: Draft<'a>,
    pub has_ended: bool,
    line: Line,
    outer_lines: Vec<Line>,
    /// A comment that opens a variation waits for its first move.
    waiting_comment: String,
    numbered: Option<Numbered<'a>>,
    numbers_count_pairs: bool,
    pub main_plies: usize,
}

impl<'a> Movetext<'a> {
    pub fn new() -> Self {
        Self {
            draft: Draft::new(Format::Text),
            has_ended: false,
            line: Line { last: ROOT, has_moves: false },
            outer_lines: Vec::new(),
            waiting_comment: String::new(),
            numbered: None,
            numbers_count_pairs: false,
            main_plies: 0,
        }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            has_moves: self.draft.move_count() > 0,
            last_number: self.numbered.map(|numbered| numbered.number),
            in_variation: !self.outer_lines.is_empty(),
            has_ended: self.has_ended,
        }
    }

    pub fn add_move(&mut self, source: Source, text: &'a str, limits: Limits) -> Result<(), Error> {
        let id = if self.outer_lines.is_empty() {
            self.main_plies += 1;
            if let Some(numbered) = &mut self.numbered {
                numbered.plies += 1;
            }
            self.draft.add_first(self.line.last, source, text)
        } else {
            self.draft.add(self.line.last, source, text)
        };
        self.line = Line { last: id, has_moves: true };
        self.flush_comment();
        limits.check_nodes(self.draft.move_count())
    }

    /// Numbers are unreliable, and serve only to notice that a move is missing, or that a word stood in its place.
    pub fn add_number(&mut self, number: u32, limits: Limits) -> Result<(), Error> {
        if !self.outer_lines.is_empty() || self.numbered.is_some_and(|last| last.number == number) {
            return Ok(());
        }
        if let Some(last) = self.numbered {
            let expects_pair = self.numbers_count_pairs
                || (last.number == 1
                    && self.draft.tags.get("FEN").is_none()
                    && !crate::gib::has_gib_tags(&self.draft.tags));
            if let Some(word) = last.word.filter(|_| last.plies == 0 || (last.plies == 1 && expects_pair)) {
                self.add_move(Source::Unreadable, word, limits)?;
            } else if self.numbers_count_pairs && last.plies % 2 == 1 && number == last.number + 1 {
                // Relative notations do not show the side, so a missing move would pass unnoticed while the rest is legal.
                let detail = format!("move {} has an odd number of plies; one may be missing", last.number);
                self.draft.warnings.add(|| Problem::new("misnumbered", detail).at(self.main_plies));
            }
            self.numbers_count_pairs = last.plies == 2;
        }
        self.numbered = Some(Numbered { number, plies: 0, word: None });
        Ok(())
    }

    /// Takes a word from a line of moves. Gives `false` if it is mere text.
    pub fn add_if_misspelt(&mut self, word: &'a str, follows_number: bool, limits: Limits) -> Result<bool, Error> {
        let is_misspelt = !self.has_ended && (follows_number || resembles_move(word));
        if is_misspelt {
            self.add_move(Source::Unreadable, word, limits)?;
        } else if let Some(numbered) = self.numbered.as_mut().filter(|_| self.outer_lines.is_empty()) {
            numbered.word.get_or_insert(word);
        }
        Ok(is_misspelt)
    }

    pub fn add_comment(&mut self, text: &str) {
        if self.line.has_moves || self.outer_lines.is_empty() {
            self.draft.comment(self.line.last, text);
        } else {
            self.waiting_comment.extend((!self.waiting_comment.is_empty()).then_some('\n'));
            self.waiting_comment.push_str(text);
        }
    }

    fn flush_comment(&mut self) {
        if !self.waiting_comment.is_empty() {
            self.draft.comment(self.line.last, &std::mem::take(&mut self.waiting_comment));
        }
    }

    /// Keeps words that stand outside any comment as one; after the game's end, only reports them.
    pub fn add_prose(&mut self, text: &str) {
        let fate =
            if self.has_ended { "follows the game, and is not kept" } else { "is no move, and is kept as a comment" };
        let problem = || Problem::new("stray_text", format!("{} {fate}", quote(text)));
        let ply = Some(self.main_plies).filter(|&ply| ply > 0);
        self.draft.warnings.add(|| Problem { ply, ..problem() });
        if !self.has_ended {
            self.add_comment(text.trim());
        }
    }

    pub fn add_nag(&mut self, nag: u8) {
        if self.line.has_moves {
            self.draft.annotation(self.line.last).nags.push(nag);
        }
    }

    /// A variation replaces the move before it.
    pub fn open(&mut self, limits: Limits) -> Result<(), Error> {
        self.outer_lines.push(self.line);
        let last = if self.line.has_moves { self.draft.node(self.line.last).parent } else { self.line.last };
        self.line = Line { last, has_moves: false };
        limits.check_nesting(self.outer_lines.len())
    }

    pub fn close(&mut self) {
        match self.outer_lines.pop() {
            Some(outer) => {
                self.line = outer;
                self.flush_comment();
            }
            None => {
                let problem = Problem::new("stray_text", "a `)` closes no variation").at(self.main_plies);
                self.draft.warnings.add(|| problem);
            }
        }
    }

    pub fn finish(mut self) -> Draft<'a> {
        self.flush_comment();
        if !self.outer_lines.is_empty() {
            self.draft.report_damage("a variation is opened with `(` and never closed");
        }
        self.draft
    }
}
