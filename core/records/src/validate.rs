//! Makes a record of a draft: tries each way to read it, and keeps the one that replays best.

use xiangqi_rules::notation::{Conventions, Notation};
use xiangqi_rules::{Game, Position, Rules, Setup, Variant};

use crate::draft::{Draft, ROOT};
use crate::readings::{self, Census};
use crate::record::quote;
use crate::replay::{Replay, Replayed};
use crate::{Encoding, Format, GameResult, Hints, Limits, Node, Problem, Record, gib};

/// One reading of a draft, played out.
pub(crate) struct Attempt {
    pub conventions: Conventions,
    pub replayed: Replayed,
    /// The main line as far as the referee lets it go.
    pub game: Game,
}

impl Attempt {
    pub fn new(replay: &Replay, start: &Position, rules: Rules) -> Self {
        let replayed = replay.run(start);
        let mut game = Game::new(*start, rules);
        for step in &replayed.steps[..replayed.main_plies] {
            if game.push(step.mv).is_err() {
                break;
            }
        }
        Self { conventions: replay.conventions, replayed, game }
    }

    fn merit(&self) -> (usize, usize) {
        (self.game.ply(), self.replayed.steps.len())
    }

    fn is_flawless(&self, draft: &Draft) -> bool {
        self.merit() == (self.replayed.main_plies, draft.move_count())
    }

    /// Takes the tree, and the annotations that the draft has for it.
    pub fn nodes(&self, draft: &mut Draft) -> Vec<Node> {
        let steps = self.replayed.steps.iter();
        steps
            .map(|step| {
                let annotation = draft.nodes[step.draft_id as usize].annotation.take();
                Node { mv: step.mv, parent: step.parent, annotation }
            })
            .collect()
    }
}

pub(crate) fn validate(mut draft: Draft, encoding: Encoding, hints: &Hints, limits: Limits) -> Record {
    let census = Census::of(&draft);
    let mut record = Record {
        format: draft.format,
        encoding,
        notation: census.commonest,
        rules: Rules::from(Variant::Xiangqi.default_rule_set()),
        result: result(&mut draft),
        comment: draft.nodes[ROOT as usize].annotation.take().unwrap_or_default().comment,
        tags: Default::default(),
        fen: None,
        game: None,
        nodes: Vec::new(),
        warnings: Vec::new(),
        error: None,
    };
    match best_attempt(&mut draft, &census, hints, limits, &mut record) {
        Ok(attempt) => adopt(attempt, &mut draft, &mut record),
        Err(problem) => record.error = Some(problem),
    }
    record.tags = draft.tags;
    record.warnings = draft.warnings.into_list();
    record
}

fn result(draft: &mut Draft) -> GameResult {
    let tagged = (draft.tags.get("Result").and_then(GameResult::from_field))
        .or_else(|| draft.tags.get(gib::RESULT).and_then(gib::result));
    match (tagged, draft.result) {
        (None | Some(GameResult::Unknown), written) => written.unwrap_or_default(),
        (Some(tagged), written) => {
            if let Some(written) = written.filter(|&written| written != tagged && written != GameResult::Unknown) {
                let detail = format!("the tag says {}, but the moves end with {}", tagged.name(), written.name());
                draft.warnings.add(|| Problem::new("result_conflict", detail));
            }
            tagged
        }
    }
}

/// Checks a start, and notes it in the record even if it is impossible.
fn start_position(fen: &str, rules: Rules, record: &mut Record) -> Result<Position, Problem> {
    let setup: Setup = fen.parse().map_err(|why| Problem::new("invalid_fen", format!("{}: {why}", quote(fen))))?;
    Position::new(setup, rules.set).map_err(|why| {
        record.fen.get_or_insert_with(|| setup.to_string());
        Problem::new("illegal_position", format!("the start is impossible: {why}"))
    })
}

fn best_attempt(
    draft: &mut Draft,
    census: &Census,
    hints: &Hints,
    limits: Limits,
    record: &mut Record,
) -> Result<Attempt, Problem> {
    let rule_sets = readings::rules(draft, census, hints)?;
    record.rules = rule_sets[0];
    let starts = readings::starts(draft, record.rules)?;
    let (conventions, is_stated) = readings::conventions(draft, census, hints.notation);

    let mut best: Option<(Attempt, usize)> = None;
    let mut bad_start = None;
    let mut notes = Vec::new();
    'search: for (start_index, fen) in starts.iter().enumerate() {
        let mut bikjang_ply = None;
        for &rules in &rule_sets {
            let start = match start_position(fen, rules, record) {
                Ok(start) => start,
                Err(problem) => {
                    bad_start.get_or_insert(problem);
                    continue;
                }
            };
            let attempt_with = |conventions| {
                Attempt::new(&Replay { draft, conventions, max_plies: limits.plies, is_strict: false }, &start, rules)
            };
            let mut reached = 0;
            for (index, &reading) in conventions.iter().enumerate() {
                let attempt = attempt_with(reading);
                let is_flawless = attempt.is_flawless(draft);
                reached = reached.max(attempt.game.ply());
                if best.as_ref().is_none_or(|(best, _)| attempt.merit() > best.merit()) {
                    notes.clear();
                    notes.extend(bikjang_ply.map(|ply| bikjang_note(ply, &attempt)));
                    best = Some((attempt, start_index));
                }
                if is_flawless {
                    let mut rivals = conventions[index + 1..].iter().filter(|_| !is_stated);
                    notes.extend(
                        rivals.any(|&rival| attempt_with(rival).is_flawless(draft)).then(|| notation_note(reading)),
                    );
                    break 'search;
                }
            }
            bikjang_ply = Some(reached);
        }
    }
    let (attempt, start_index) =
        best.ok_or_else(|| bad_start.unwrap_or_else(|| Problem::new("invalid_fen", "no start")))?;
    if start_index > 0 || starts.len() > 2 {
        let detail = format!("the start is not fully stated; {} fits the moves", attempt.game.start_position().fen());
        notes.push(Problem::new("start_assumed", detail));
    }
    draft.warnings.extend(notes);
    Ok(attempt)
}

/// `ply` is as far as the main line went under the bikjang rule.
fn bikjang_note(ply: usize, attempt: &Attempt) -> Problem {
    let rules = attempt.game.rules().set;
    let place = if ply < attempt.game.ply() { format!("after ply {ply}, play") } else { "a variation".to_owned() };
    let detail = format!("{place} goes on through bikjang, so the game is read under the {rules} rules");
    Problem { code: "played_past_ending", detail, ply: Some(ply).filter(|&ply| ply > 0 && ply < attempt.game.ply()) }
}

fn notation_note(chosen: Conventions) -> Problem {
    let (taken, other) = match chosen.notation {
        Some(Notation::Wxf) => ("WXF", "Vietnamese notation"),
        _ => ("ranks 0-9", "ranks 1-10"),
    };
    Problem::new("notation_assumed", format!("the moves are read as {taken}, but are legal as {other} too"))
}

fn adopt(mut attempt: Attempt, draft: &mut Draft, record: &mut Record) {
    record.nodes = attempt.nodes(draft);
    draft.warnings.absorb(std::mem::take(&mut attempt.replayed.warnings));
    let game = attempt.game;
    let left_over = attempt.replayed.main_plies - game.ply();
    if let Some(first) = game.first_outcome().filter(|first| first.ply < game.ply()) {
        let detail = format!(
            "play goes on after ply {}, where the rules end the game by {}",
            first.ply,
            first.verdict.ending.name()
        );
        draft.warnings.add(|| Problem::new("played_past_ending", detail).at(first.ply));
    }
    if let Some(last) = game.outcome().filter(|_| left_over > 0) {
        let detail = format!(
            "the game ends at ply {} by {}; {left_over} later moves are only in nodes",
            game.ply(),
            last.verdict.ending.name()
        );
        draft.warnings.add(|| Problem::new("played_past_ending", detail).at(game.ply()));
    }
    let damage = draft.damage.take();
    record.error = match attempt.replayed.error {
        None => damage.map(|damage| damage.at(attempt.replayed.main_plies + 1)),
        Some(error) => {
            draft.warnings.extend(damage.map(|damage| Problem { code: "damaged_text", ..damage }));
            Some(error)
        }
    };
    record.notation = match (record.notation, attempt.conventions) {
        (Some(Notation::Iccs), Conventions { ranks_from_one: true, .. }) => Some(Notation::Fairy),
        (None, conventions) if !record.nodes.is_empty() && !matches!(draft.format, Format::Xqf | Format::DhtmlXq) => {
            conventions.notation
        }
        (found, _) => found,
    };
    record.rules = *game.rules();
    record.fen = Some(game.start_position().fen());
    record.game = Some(game);
}
