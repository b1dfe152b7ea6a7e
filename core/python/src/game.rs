//! `_core.Game`.

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyBytes};
use xiangqi_rules::{Counting, Ending, Game, Square, Variant, divide, notation::Notation};

use crate::{
    convert::{Iccs, Moves, Point, Text},
    errors::{Refusal, guarded},
    naming::{self, Naming},
    report::{LegalMovesReport, MoveReport, OutcomeReport, PositionReport, ReplayReport, ValidationReport},
    session::Session,
};

/// Shorter games are replayed with the GIL held: winning it back from another thread would take longer than they do.
const LONG_GAME_PLIES: usize = 400;

/// A game with its notations.
#[pyclass(name = "Game", module = "xiangqi_service._core")]
pub struct PyGame(Session);

impl PyGame {
    /// The game. Clone it before releasing the GIL, so that other threads can go on using this object.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    fn variant_played(&self) -> Variant {
        self.game().rules().variant()
    }

    fn push_as(&mut self, text: &str, notation: Option<Notation>) -> Result<MoveReport, Refusal> {
        guarded(|| self.0.push(text, notation))?.map_err(|reason| self.0.refusal(reason))
    }
}

fn sized_work<T: Send>(py: Python<'_>, plies: usize, work: impl FnOnce() -> T + Send) -> Result<T, Refusal> {
    if plies < LONG_GAME_PLIES { guarded(work) } else { py.detach(|| guarded(work)) }
}

#[pymethods]
impl PyGame {
    #[new]
    fn new(py: Python<'_>, naming: Naming) -> Result<Self, Refusal> {
        sized_work(py, naming.plies(), || naming.open())?.map(Self)
    }

    fn naming<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let rules = self.game().rules();
        let by_players = [Ending::Agreement, Ending::Resignation, Ending::Timeout];
        let ending = self.game().verdict().filter(|verdict| by_players.contains(&verdict.ending));
        (
            self.variant(),
            self.rules(),
            rules.repetition_limit,
            rules.no_capture_limit,
            rules.stalemate.name(),
            self.start_fen(),
            // The moves have to be readable under this game's `input_notation`.
            xiangqi_rules::notation::write_line(
                self.game().start_position(),
                &self.moves().0,
                self.0.input_notation.unwrap_or_default(),
            ),
            ending.map(|it| (it.ending.name(), it.winner.map(|winner| (!winner).name(rules.variant())))),
            self.notation(),
            self.input_notation(),
        )
            .into_pyobject(py)
    }

    #[pyo3(signature = (notation = None))]
    fn copy(&self, notation: Option<Text>) -> Result<Self, Refusal> {
        let chosen = notation.map(|name| naming::choose_notation(&name, self.variant_played())).transpose()?;
        Ok(Self(Session { notation: chosen.unwrap_or(self.0.notation), ..self.0.clone() }))
    }

    #[getter]
    fn variant(&self) -> &'static str {
        self.variant_played().name()
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.game().rules().set.name()
    }

    #[getter]
    fn notation(&self) -> &'static str {
        self.0.notation.name()
    }

    #[getter]
    fn input_notation(&self) -> &'static str {
        naming::input_notation_name(self.0.input_notation)
    }

    #[getter]
    fn fen(&self) -> String {
        self.game().position().fen()
    }

    #[getter]
    fn start_fen(&self) -> String {
        self.game().start_position().fen()
    }

    #[getter]
    fn moves(&self) -> Moves {
        Moves(self.game().moves().collect())
    }

    #[getter]
    fn ply(&self) -> usize {
        self.game().ply()
    }

    #[getter]
    fn turn(&self) -> &'static str {
        self.game().position().turn().name(self.variant_played())
    }

    #[getter]
    fn in_check(&self) -> bool {
        self.game().position().in_check()
    }

    #[getter]
    fn outcome(&self) -> Result<Option<OutcomeReport>, Refusal> {
        guarded(|| self.game().outcome().map(|outcome| OutcomeReport::of(outcome, self.variant_played())))
    }

    fn position(&self) -> Result<PositionReport, Refusal> {
        guarded(|| PositionReport::of(self.game()))
    }

    fn pieces(&self) -> Vec<(Point, (&'static str, &'static str))> {
        let named = |square| {
            let piece = self.game().position().piece_at(square)?;
            Some((Point(square), (piece.side().name(self.variant_played()), piece.kind().name())))
        };
        Square::all().filter_map(named).collect()
    }

    fn legal_moves(&self, origin: Option<Text>) -> Result<Moves, Refusal> {
        Ok(Moves(guarded(|| self.0.legal_moves(origin.as_deref()))??.to_vec()))
    }

    fn details(&mut self, origin: Option<Text>) -> Result<Vec<MoveReport>, Refusal> {
        guarded(|| self.0.legal_moves(origin.as_deref()).map(|moves| self.0.details(&moves)))?
    }

    fn survey(&mut self, origin: Option<Text>, details: bool) -> Result<LegalMovesReport, Refusal> {
        guarded(|| self.0.legal_moves(origin.as_deref()).map(|moves| self.0.survey(&moves, details)))?
    }

    fn validate(&mut self, text: Text, details: bool) -> Result<ValidationReport, Refusal> {
        guarded(|| self.0.validate(&text, details))
    }

    fn replay(this: &Bound<'_, Self>) -> Result<ReplayReport, Refusal> {
        let session = this.borrow().0.clone();
        sized_work(this.py(), session.game.ply(), || session.replay())
    }

    fn read(&self, text: Text) -> Result<Iccs, Refusal> {
        guarded(|| self.0.read(&text, self.0.input_notation))?.map(Iccs).map_err(|reason| self.0.refusal(reason))
    }

    fn describe(&mut self, text: Text) -> Result<MoveReport, Refusal> {
        let report = self.push(text)?;
        self.0.game.pop();
        Ok(report)
    }

    fn push(&mut self, text: Text) -> Result<MoveReport, Refusal> {
        self.push_as(&text, self.0.input_notation)
    }

    fn push_iccs(&mut self, text: Text) -> Result<MoveReport, Refusal> {
        self.push_as(&text, Some(Notation::Iccs))
    }

    fn pop(&mut self) -> PyResult<MoveReport> {
        guarded(|| self.0.pop())?.ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    fn end(&mut self, reason: Text, loser: Option<Text>) -> Result<(), Refusal> {
        naming::end(&mut self.0.game, &reason, loser.as_deref())
    }

    fn line_text(&self, line: Vec<Text>) -> Result<Vec<String>, Refusal> {
        guarded(|| self.0.line_text(line.iter().map(|text| &**text)))?
    }

    fn cache_key<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>, Refusal> {
        Ok(PyBytes::new(py, guarded(|| self.game().search_key())?.as_bytes()))
    }

    fn perft(this: &Bound<'_, Self>, depth: u8, bulk: bool) -> Result<Vec<(Iccs, u64)>, Refusal> {
        let position = *this.borrow().game().position();
        let counting = if bulk { Counting::Bulk } else { Counting::EveryLeaf };
        let counts = this.py().detach(|| guarded(|| divide(&position, depth.into(), counting)))?;
        Ok(counts.into_iter().map(|(mv, nodes)| (Iccs(mv), nodes)).collect())
    }
}
