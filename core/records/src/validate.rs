//! Makes a record of a draft: tries each way to read it, and keeps the one that replays best.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use xiangqi_rules::notation::{Conventions, Notation};
use xiangqi_rules::{Game, Position, RuleSet, Rules, Setup, Variant};

use crate::diagnostic::{quote, side_name};
use crate::draft::{Draft, ROOT, Start};
use crate::formats::gib;
use crate::readings::{self, Census};
use crate::replay::{Replay, Replayed};
use crate::result::Stated;
use crate::starts::{self, Grounds};
use crate::{Diagnostic, Error, FileLimits, GameResult, Hints, Node, Record};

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
        game.reserve(replayed.main_plies);
        let main_line = &replayed.steps[..replayed.main_plies];
        game.push_while_plain(&Vec::from_iter(main_line.iter().map(|step| step.told.mv)));
        for step in &main_line[game.ply()..] {
            if replay.stop.load(Ordering::Relaxed) || game.push_played_told(step.told).is_err() {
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
                Node { mv: step.told.mv, reveal: step.told.reveal, parent: step.parent, annotation }
            })
            .collect()
    }
}

pub(crate) fn validate(
    mut draft: Draft,
    hints: &Hints,
    limits: FileLimits,
    stop: &AtomicBool,
) -> Result<Record, Error> {
    let census = Census::of(&draft);
    let mut record = Record {
        format: draft.format,
        encoding: draft.encoding,
        notation: census.commonest,
        rules: Rules::from(Variant::default()),
        result: GameResult::Unknown,
        comment: draft.nodes[ROOT as usize].annotation.take().unwrap_or_default().comment,
        tags: Default::default(),
        fen: None,
        game: None,
        nodes: Vec::new(),
        warnings: Vec::new(),
        error: None,
    };
    let replay =
        Replay { draft: &draft, conventions: Conventions::default(), max_plies: limits.plies, is_strict: false, stop };
    let best = best_attempt(&replay, &census, hints, &mut record);
    Error::if_stopped(stop)?;
    match best {
        Ok((mut attempt, notes)) => {
            let (start, conventions) = (*attempt.game.start_position(), attempt.conventions);
            if mark_unplaced(&mut draft, &attempt) {
                let replay = Replay { draft: &draft, conventions, max_plies: limits.plies, is_strict: false, stop };
                attempt = Attempt::new(&replay, &start, *attempt.game.rules());
                Error::if_stopped(stop)?;
            }
            draft.warnings.extend(notes);
            adopt(attempt, &mut draft, &mut record);
        }
        Err(_) if is_page(&draft, &record) => {}
        Err(diagnostic) => record.error = Some(diagnostic),
    }
    record.result = result(&mut draft, record.game.as_ref());
    if draft.tags.get(readings::REPETITION_LIMIT).is_none()
        && let Some(game) =
            record.game.as_ref().and_then(|game| readings::judged_at_third_occurrence(game, record.result))
    {
        (record.rules, record.game) = (*game.rules(), Some(game));
    }
    record.tags = draft.tags;
    record.warnings = draft.warnings.into_list();
    Ok(record)
}

/// Makes an error of the moves that this reading leaves without a place, and says whether there are any.
fn mark_unplaced(draft: &mut Draft, attempt: &Attempt) -> bool {
    let out_of_turn = draft.clues.unplaced[attempt.game.start_position().turn().index()];
    out_of_turn.inspect(|&id| draft.unplace(id));
    if draft.clues.unannounced.is_empty() {
        return out_of_turn.is_some();
    }
    // Moves that cannot be played as a variation are more likely the game's own, under a wrong number.
    let played: HashSet<_> = attempt.replayed.steps.iter().map(|step| step.draft_id).collect();
    let lost = draft.clues.unannounced.iter().copied().find(|(first, _)| !played.contains(first));
    lost.inspect(|&(first, last)| draft.unplace_after(last, first)).is_some() || out_of_turn.is_some()
}

/// Programs that keep books save a preface or a chapter's heading as an empty board.
fn is_page(draft: &Draft, record: &Record) -> bool {
    let is_empty = |fen: &String| fen.parse::<Setup>().is_ok_and(|setup| setup.board.occupied().is_empty());
    draft.move_count() == 0 && draft.damage.is_none() && record.fen.as_ref().is_some_and(is_empty)
}

fn result(draft: &mut Draft, game: Option<&Game>) -> GameResult {
    let plies = draft.continuation(ROOT).count();
    let known =
        |stated: Option<Stated>| Some(stated?.resolve(game, plies)).filter(|&result| result != GameResult::Unknown);
    let field = draft.tags.get("Result").map(|value| (value, Stated::from_field(value, &draft.tags)));
    let tagged = known(field.and_then(|(_, stated)| stated)).or_else(|| gib::result(draft.tags.get(gib::RESULT)?));
    match (tagged, known(draft.result), field) {
        (Some(tagged), Some(written), _) if tagged != written => {
            let conflict = || message!("result.conflict", tagged = tagged.name(), written = written.name());
            draft.warnings.add("result_conflict", 0, conflict);
            tagged
        }
        (None, None, Some((value, None))) => {
            draft.warnings.add("unreadable_result", 0, || message!("result.unreadable", text = quote(value)));
            GameResult::Unknown
        }
        (tagged, written, _) => tagged.or(written).unwrap_or_default(),
    }
}

/// Tries each start, rule set and notation until all moves fit. Also gives the warnings that the choice calls for.
fn best_attempt(
    replay: &Replay,
    census: &Census,
    hints: &Hints,
    record: &mut Record,
) -> Result<(Attempt, Vec<Diagnostic>), Diagnostic> {
    let draft = replay.draft;
    let played = readings::variant(draft, census, hints)?;
    let rule_sets = readings::rules(draft, played, hints);
    record.rules = rule_sets[0];
    let candidates = starts::candidates(draft, record.rules)?;
    let (conventions, is_stated) = readings::conventions(draft, census, hints.notation);

    let mut best: Option<(Attempt, Grounds)> = None;
    let mut bad_start = None;
    let mut notes = Vec::new();
    'search: for candidate in candidates {
        let mut stopped_at = None;
        for &rules in &rule_sets {
            let start = match Position::new(candidate.setup, rules.set) {
                Ok(start) => start,
                Err(fault) => {
                    // The record shows even an impossible start.
                    record.fen.get_or_insert_with(|| candidate.setup.fen_of(rules.variant()));
                    bad_start.get_or_insert_with(|| starts::impossible(&candidate.setup, &fault));
                    continue;
                }
            };
            let attempt_with = |conventions| Attempt::new(&Replay { conventions, ..*replay }, &start, rules);
            let mut reached = 0;
            for (index, &reading) in conventions.iter().enumerate() {
                let attempt = attempt_with(reading);
                let is_flawless = attempt.is_flawless(draft);
                reached = reached.max(attempt.game.ply());
                let is_eligible = is_flawless || candidate.grounds != Grounds::LastResort;
                if is_eligible && best.as_ref().is_none_or(|(best, _)| attempt.merit() > best.merit()) {
                    notes.clear();
                    notes.extend(stopped_at.map(|ply| other_rules_note(ply, &attempt)));
                    best = Some((attempt, candidate.grounds));
                }
                if is_flawless {
                    let mut rivals = conventions[index + 1..].iter().filter(|_| !is_stated);
                    notes.extend(
                        rivals.any(|&rival| attempt_with(rival).is_flawless(draft)).then(|| notation_note(reading)),
                    );
                    break 'search;
                }
            }
            stopped_at = Some(reached);
        }
    }
    let (attempt, grounds) = best.ok_or_else(|| bad_start.expect("the first start is either played or refused"))?;
    notes.extend(played.is_guessed.then(|| Diagnostic::new("variant_assumed", message!("variant.assumed"))));
    notes.extend(start_notes(draft, attempt.game.start_position(), grounds));
    Ok((attempt, notes))
}

fn start_notes(draft: &Draft, start: &Position, grounds: Grounds) -> impl Iterator<Item = Diagnostic> {
    let assumption = match grounds {
        Grounds::Stated => None,
        Grounds::Guessed => Some(message!("start.assumed", fen = start.fen())),
        Grounds::Overruled | Grounds::LastResort => {
            Some(message!("start.other_side", side = side_name(start.turn(), start.variant())))
        }
    };
    let is_unstated = draft.start == Start::Unstated && draft.fen().is_none() && draft.tags.get(gib::BOARD).is_none();
    let late_number = draft.clues.late_number.filter(|_| is_unstated);
    (draft.clues.objections[start.turn().index()].clone().into_iter())
        .chain(late_number.map(|number| Diagnostic::new("misnumbered", message!("numbers.late", number)).at(1)))
        .chain(assumption.map(|message| Diagnostic::new("start_assumed", message)))
}

/// `ply` is as far as the main line went under the rules tried before.
fn other_rules_note(ply: usize, attempt: &Attempt) -> Diagnostic {
    let rules = attempt.game.rules().set;
    if rules != RuleSet::Casual {
        Diagnostic::new("played_past_ending", message!("ending.forbidden", ply, rules)).at(ply)
    } else if ply < attempt.game.ply() {
        Diagnostic::new("played_past_ending", message!("ending.bikjang", ply, rules)).at(ply)
    } else {
        Diagnostic::new("played_past_ending", message!("ending.bikjang_in_variation", rules))
    }
}

fn notation_note(chosen: Conventions) -> Diagnostic {
    let is_wxf = chosen.notation == Some(Notation::Wxf);
    Diagnostic::new("notation_assumed", if is_wxf { message!("notation.wxf") } else { message!("notation.ranks") })
}

fn adopt(mut attempt: Attempt, draft: &mut Draft, record: &mut Record) {
    record.nodes = attempt.nodes(draft);
    draft.warnings.absorb(std::mem::take(&mut attempt.replayed.warnings));
    let game = attempt.game;
    if let Some(first) = game.earlier_outcome() {
        let (ply, ending) = (first.ply, first.verdict.ending);
        draft.warnings.add("played_past_ending", ply, || message!("ending.passed", ply, ending));
    }
    let (ply, count) = (game.ply(), attempt.replayed.main_plies - game.ply());
    if let Some(last) = (count > 0).then(|| game.verdict()).flatten() {
        draft.warnings.add("played_past_ending", ply, || message!("ending.final", ply, ending = last.ending, count));
    }
    let damage = draft.damage.take();
    record.error = match attempt.replayed.error {
        None => damage.map(|damage| Diagnostic::new("unreadable_record", damage).at(attempt.replayed.main_plies + 1)),
        Some(error) => {
            draft.warnings.extend(damage.map(|damage| Diagnostic::new("damaged_text", damage)));
            Some(error)
        }
    };
    record.notation = match (record.notation, attempt.conventions) {
        (Some(Notation::Iccs), Conventions { ranks_from_one: true, .. }) => Some(Notation::Fairy),
        (None, conventions) if !record.nodes.is_empty() && draft.format.has_notation() => conventions.notation,
        (found, _) => found,
    };
    record.rules = *game.rules();
    record.fen = Some(game.start_position().fen());
    record.game = Some(game);
}
