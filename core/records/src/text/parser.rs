//! Finds where each game of a text begins and ends, and hands its tokens to their place.

use super::headings::Heading;
use super::lexer::{Kind, Lexer, Token, starts_with_move};
use super::movetext::Movetext;
use super::prose::{is_labelled_game, is_sentence};
use super::tag::Tag;
use crate::draft::{Draft, Source, Start};
use crate::escape::unescape;
use crate::record::quote;
use crate::{Error, Format, GameResult, Limits, Problem, gib};

type Accept<'s, 'a> = &'s mut dyn FnMut(Draft<'a>) -> Result<(), Error>;

struct Parser<'s, 'a> {
    text: &'a str,
    format: Option<Format>,
    limits: Limits,
    accept: Accept<'s, 'a>,
    game: Movetext<'a>,
    game_start: usize,
    /// How many of the game's tags came before its last blank line.
    tags_before_gap: usize,
    /// The game before, held back in case only stray text follows it.
    finished: Option<Draft<'a>>,
    /// Text that proved to be no game, to be reported with the next one.
    stray: Option<Problem>,
}

pub(crate) fn parse<'a>(
    text: &'a str,
    format: Option<Format>,
    limits: Limits,
    accept: Accept<'_, 'a>,
) -> Result<(), Error> {
    let game = Movetext::new();
    let mut parser =
        Parser { text, format, limits, accept, game, game_start: 0, tags_before_gap: 0, finished: None, stray: None };
    let mut lexer = Lexer::new(text);
    let mut line = Vec::new();
    while !lexer.rest().is_empty() {
        lexer.at += parser.read_heading(lexer.at)?;
        let start = lexer.at;
        lexer.read_line(&mut line);
        parser.read_line(&line, &text[start..lexer.at])?;
    }
    parser.start_game(text.len())?;
    parser.finished.map_or(Ok(()), |mut last| {
        last.warnings.extend(parser.stray);
        (parser.accept)(last)
    })
}

impl<'a> Parser<'_, 'a> {
    /// Finishes the game in hand, which ends at byte `at`.
    fn start_game(&mut self, at: usize) -> Result<(), Error> {
        let main_plies = self.game.main_plies;
        let mut draft = std::mem::replace(&mut self.game, Movetext::new()).finish();
        let text = &self.text[std::mem::replace(&mut self.game_start, at)..at];
        self.tags_before_gap = 0;
        if !is_game(&draft, main_plies) {
            if text.contains(char::is_alphanumeric) {
                let detail = format!("{} belongs to no game, and is not kept", quote(text));
                self.stray.get_or_insert(Problem::new("stray_text", detail));
            }
            return Ok(());
        }
        let has_pgn_tags = ["Variant", "Game", "Format"].iter().any(|name| draft.tags.get(name).is_some());
        if gib::has_gib_tags(&draft.tags) && !has_pgn_tags {
            draft.format = Format::Gib;
        }
        draft.format = self.format.unwrap_or(draft.format);
        draft.warnings.extend(self.stray.take());
        self.finished.replace(draft).map_or(Ok(()), &mut self.accept)
    }

    /// Takes the line at `at` if it is a heading, and gives the bytes used. Moves after a heading are left to be read.
    fn read_heading(&mut self, at: usize) -> Result<usize, Error> {
        let rest = &self.text[at..];
        if !rest.trim_start_matches([' ', '\t', '\u{a0}', '\u{3000}', '\u{feff}']).starts_with(char::is_alphabetic)
            || starts_with_move(rest)
        {
            return Ok(0);
        }
        let line = rest.split('\n').next().unwrap_or(rest);
        let progress = self.game.progress();
        let in_wxf_head = self.game.draft.format == Format::Wxf && !progress.has_moves && !progress.has_ended;
        let Some(heading) = Heading::scan(line, in_wxf_head) else { return Ok(0) };
        if starts_with_move(heading.value) && !heading.is_descriptive() {
            // After a label that is not a player's, such as `Note:`, moves are the game's only if they come first.
            let is_movetext = heading.is_known || !progress.has_moves;
            return Ok(if is_movetext { heading.value.as_ptr().addr() - rest.as_ptr().addr() } else { 0 });
        }
        let is_under_way = progress.has_moves || progress.has_ended;
        if is_under_way && !heading.is_known {
            return Ok(0);
        }
        let is_repeated = heading.is_known && self.game.draft.tags.contains(&heading.name);
        let starts_wxf = line.contains("FORMAT") && heading.value.eq_ignore_ascii_case("WXF");
        let follows_title = starts_wxf && self.game.draft.format == Format::Text;
        if is_repeated || follows_title || (is_under_way && heading.name != "Result") {
            self.start_game(at)?;
        }
        if starts_wxf && self.game.draft.format != Format::Pgn {
            self.game.draft.format = Format::Wxf;
        }
        if !heading.value.is_empty() {
            self.game.draft.tags.add(&heading.name, heading.value.to_owned());
            Limits::check_tags(self.game.draft.tags.0.len())?;
        }
        Ok(line.len())
    }

    fn read_line(&mut self, line: &[Token<'a>], raw: &'a str) -> Result<(), Error> {
        if line.is_empty() {
            self.tags_before_gap = self.game.draft.tags.0.len();
        } else if is_sentence(self.text, line, self.game.progress()) {
            self.game.add_prose(raw);
            // As in `Black resigns 1-0`.
            if let Some(&Token { kind: Kind::Result(result), start, .. }) = line.last()
                && self.game.progress().has_moves
                && !self.game.has_ended
            {
                self.read_result(result, start)?;
            }
            return Ok(());
        } else if self.game.draft.format == Format::Text && is_labelled_game(line, self.game.progress()) {
            self.start_game(line[0].start)?;
        }
        let mut prose: Option<(usize, usize)> = None;
        for (index, token) in line.iter().enumerate() {
            let previous = index.checked_sub(1).map(|index| line[index].kind);
            let follows_number = matches!(previous, Some(Kind::Number(_)));
            let word = &self.text[token.start..token.end];
            if matches!(token.kind, Kind::Prose)
                && !self.game.add_if_misspelt(
                    word,
                    follows_number && !word.starts_with(char::is_numeric),
                    self.limits,
                )?
            {
                prose = Some((prose.map_or(token.start, |(start, _)| start), token.end));
                continue;
            }
            if let Some((start, end)) = prose.take() {
                self.game.add_prose(&self.text[start..end]);
            }
            self.read_token(*token, previous)?;
        }
        if let Some((start, end)) = prose {
            self.game.add_prose(&self.text[start..end]);
        }
        Ok(())
    }

    fn read_token(&mut self, token: Token<'a>, previous: Option<Kind>) -> Result<(), Error> {
        let text = &self.text[token.start..token.end];
        let progress = self.game.progress();
        match token.kind {
            Kind::Tag(tag) => self.read_tag(tag, token.start)?,
            Kind::Fen => {
                if progress.has_moves || progress.has_ended || self.game.draft.start != Start::Unstated {
                    self.start_game(token.start)?;
                }
                self.game.draft.start = Start::Fen(text.to_owned());
            }
            Kind::Number(number) => {
                let restarts = previous.is_none() && !progress.in_variation && progress.last_number > Some(1);
                if number == 1 && (restarts || progress.has_ended) {
                    self.start_game(token.start)?;
                }
                self.game.add_number(number, self.limits)?;
            }
            Kind::Move(written) => {
                if progress.has_ended && progress.last_number.is_none() {
                    self.start_game(token.start)?;
                } else if std::mem::take(&mut self.game.has_ended) {
                    let detail = format!("play goes on with {} after the result", quote(text));
                    self.game.draft.warnings.add(|| Problem::new("stray_text", detail));
                }
                self.game.add_move(Source::Written(written), text, self.limits)?;
            }
            Kind::Nag(nag) => self.game.add_nag(nag),
            Kind::Comment(comment) => self.game.add_comment(&unescape(comment.trim(), false)),
            Kind::UnclosedComment(comment) => {
                self.game.add_comment(comment.trim());
                self.game.draft.report_damage(format!("the comment {} is never closed", quote(comment)));
            }
            Kind::Seconds(used) => {
                self.game.add_comment(&format!("[%emt {}:{:02}:{:02}]", used / 3600, used / 60 % 60, used % 60));
            }
            Kind::Open => self.game.open(self.limits)?,
            Kind::Close => self.game.close(),
            Kind::Result(_) if progress.in_variation => self.game.add_comment(text),
            Kind::Result(result) => self.read_result(result, token.start)?,
            Kind::WxfStart => {
                if progress.has_moves || progress.has_ended {
                    self.start_game(token.start)?;
                }
                self.game.draft.format = Format::Wxf;
            }
            Kind::WxfEnd => self.game.has_ended = true,
            Kind::Prose => {}
        }
        Ok(())
    }

    fn read_tag(&mut self, tag: Tag, at: usize) -> Result<(), Error> {
        let draft = &mut self.game.draft;
        if draft.move_count() > 0 || draft.result.is_some() || draft.format != Format::Pgn {
            self.start_game(at)?;
        } else if draft.tags.contains(tag.name) && (self.tags_before_gap > 0 || draft.tags.0[0].0 == tag.name) {
            // Blank lines may stand anywhere, so a game without moves shows only when the next repeats a tag.
            let kept = if self.tags_before_gap > 0 { self.tags_before_gap } else { draft.tags.0.len() };
            let moved = draft.tags.0.split_off(kept);
            self.start_game(at)?;
            self.game.draft.tags.0 = moved;
        }
        self.game.draft.format = Format::Pgn;
        self.game.draft.tags.add(tag.name, tag.value());
        Limits::check_tags(self.game.draft.tags.0.len())
    }

    fn read_result(&mut self, result: GameResult, at: usize) -> Result<(), Error> {
        // Data sets put the result first on each game's line.
        if self.game.draft.result.is_some()
            && !self.game.has_ended
            && self.game.progress().has_moves
            && self.game.progress().last_number.is_none()
        {
            self.start_game(at)?;
        }
        let draft = &mut self.game.draft;
        draft.result = draft.result.filter(|&known| known != GameResult::Unknown).or(Some(result));
        self.game.has_ended = draft.move_count() > 0;
        Ok(())
    }
}

/// Whether there is more to a draft than a title, or a sentence that happens to hold something like a move.
fn is_game(draft: &Draft, main_plies: usize) -> bool {
    let moves = draft.nodes.iter().filter(|node| matches!(node.source, Source::Written(mv) if !mv.is_pass())).count();
    let moves = moves.min(main_plies);
    let has_start = draft.start != Start::Unstated || draft.tags.get("FEN").is_some();
    draft.format != Format::Text || has_start || moves > 1 || (moves == 1 && draft.warnings.is_empty())
}
