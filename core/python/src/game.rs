//! A game that stays open between calls.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::{
    prelude::*,
    sync::MutexExt,
    types::{PyList, PyString},
};
use xiangqi_api::{self as api, Given, Session};
use xiangqi_rules::{Counting, divide};

use crate::{
    moves::move_list,
    running::{Budget, Failure, raised, run, run_interruptibly},
    service::Service,
};

/// A game with its notations and language. Threads may share it.
#[pyclass(frozen, module = "xiangqi_service._core")]
pub struct Game(Mutex<Session>);

impl Game {
    /// The session, once no other thread is using it.
    pub fn session(&self, py: Python<'_>) -> MutexGuard<'_, Session> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn judge<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Session) -> api::Result<T> + Send,
    ) -> Result<T, Failure> {
        let session = &mut *self.session(py);
        raised(py, session.is_small(), || work(session))
    }
}

// A lone surrogate in a move or a FEN becomes U+FFFD, and is then refused like other bad text.
#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, service: &Service, fields: &[u8]) -> Result<Self, Failure> {
        let request = service.request(py, "legal-moves", Given::json(fields))?;
        Ok(Self(raised(py, request.is_small(), || request.open(&api::Budget::default()))?.into()))
    }

    #[staticmethod]
    fn from_fen(py: Python<'_>, fen: Option<&Bound<'_, PyString>>) -> Result<Self, Failure> {
        let fen = fen.map(|fen| fen.to_string_lossy());
        Ok(Self(raised(py, true, || Session::from_fen(fen.as_deref()))?.into()))
    }

    /// Answers a request that has only an operation's own fields. With `send` it is streamed.
    #[pyo3(signature = (service, operation, fields, budget=None, send=None))]
    fn ask(
        &self,
        service: &Bound<'_, Service>,
        operation: &str,
        fields: &[u8],
        budget: Option<&Budget>,
        send: Option<Py<PyAny>>,
    ) -> PyResult<Vec<u8>> {
        let (py, unlimited) = (service.py(), api::Budget::default());
        let request =
            service.get().request(py, operation, Given { is_streamed: send.is_some(), ..Given::json(fields) })?;
        let (mut session, budget) = (self.session(py), budget.map_or(&unlimited, |budget| &budget.0));
        if request.is_small_for(&session) && !request.searches() {
            let session = &mut *session;
            return Ok(run(py, true, budget, None, |call| request.answer_for(session, call))?.body);
        }
        // Other threads may play on meanwhile.
        let mut copy = session.clone();
        drop(session);
        let work = |call: &mut api::Call| request.answer_for(&mut copy, call);
        // Only a search can last long enough to be worth a thread, and to need Ctrl-C.
        let reply = if request.searches() {
            run_interruptibly(py, budget, send.as_ref(), work)
        } else {
            run(py, false, budget, send.as_ref(), work)
        };
        Ok(reply?.body)
    }

    fn copy(&self, py: Python<'_>, options: &[u8], ply: Option<usize>) -> Result<Self, Failure> {
        let mut session = self.session(py).clone();
        session.set_options(options)?;
        session.rewind(ply.unwrap_or(usize::MAX));
        Ok(Self(session.into()))
    }

    /// Its variant, rule set, notation, input notation and language.
    fn names(&self, py: Python<'_>) -> (&'static str, &'static str, &'static str, &'static str, &'static str) {
        self.session(py).names()
    }

    fn fen(&self, py: Python<'_>) -> String {
        self.session(py).game().position().fen()
    }

    fn start_fen(&self, py: Python<'_>) -> String {
        self.session(py).game().start_position().fen()
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, Vec::from_iter(self.session(py).game().told_moves()).into_iter())
    }

    fn ply(&self, py: Python<'_>) -> usize {
        self.session(py).game().ply()
    }

    fn turn(&self, py: Python<'_>) -> &'static str {
        let session = self.session(py);
        session.game().position().turn().name(session.variant())
    }

    fn in_check(&self, py: Python<'_>) -> bool {
        self.session(py).game().position().in_check()
    }

    fn pieces(&self, py: Python<'_>) -> Vec<(String, (&'static str, &'static str))> {
        self.session(py).pieces()
    }

    fn legal_moves<'py>(&self, py: Python<'py>, origin: Option<&Bound<'_, PyString>>) -> PyResult<Bound<'py, PyList>> {
        let origin = origin.map(|origin| origin.to_string_lossy());
        move_list(py, self.judge(py, |session| session.legal_moves(origin.as_deref()))?.into_iter().map(Into::into))
    }

    fn details(&self, py: Python<'_>, origin: Option<&Bound<'_, PyString>>) -> Result<Vec<u8>, Failure> {
        let origin = origin.map(|origin| origin.to_string_lossy());
        self.judge(py, |session| session.details_json(origin.as_deref()))
    }

    fn read_move(&self, text: &Bound<'_, PyString>) -> Result<String, Failure> {
        Ok(self.session(text.py()).read_move(&text.to_string_lossy())?.to_string())
    }

    fn describe(&self, py: Python<'_>, text: &Bound<'_, PyString>) -> Result<Vec<u8>, Failure> {
        let text = text.to_string_lossy();
        self.judge(py, |session| session.describe_json(&text))
    }

    fn push(&self, py: Python<'_>, text: &Bound<'_, PyString>) -> Result<Vec<u8>, Failure> {
        let text = text.to_string_lossy();
        self.judge(py, |session| session.push_json(&text))
    }

    fn pop(&self, py: Python<'_>) -> Result<Option<Vec<u8>>, Failure> {
        self.judge(py, |session| Ok(session.pop_json()))
    }

    fn end(&self, py: Python<'_>, ended_by: &[u8]) -> Result<(), Failure> {
        self.judge(py, |session| session.end(ended_by))
    }

    fn position(&self, py: Python<'_>) -> Result<Vec<u8>, Failure> {
        self.judge(py, |session| Ok(session.position_json()))
    }

    fn outcome(&self, py: Python<'_>) -> Result<Option<Vec<u8>>, Failure> {
        self.judge(py, |session| Ok(session.outcome_json()))
    }

    fn ended_by(&self, py: Python<'_>) -> Option<(&'static str, Option<&'static str>, bool)> {
        self.session(py).ended_by()
    }

    fn line_text(&self, py: Python<'_>, line: Vec<String>) -> Result<Vec<String>, Failure> {
        self.judge(py, |session| session.line_text(&line))
    }

    fn fields(&self, py: Python<'_>) -> Vec<u8> {
        self.session(py).fields_json()
    }

    fn board_text(&self, py: Python<'_>) -> String {
        self.session(py).board_text()
    }

    fn perft(&self, py: Python<'_>, depth: u8, bulk: bool) -> Result<Vec<(String, u64)>, Failure> {
        let position = *self.session(py).game().position();
        let counting = if bulk { Counting::Bulk } else { Counting::EveryLeaf };
        let counts = raised(py, false, || Ok(divide(&position, depth.into(), counting)))?;
        Ok(counts.into_iter().map(|(mv, nodes)| (mv.to_string(), nodes)).collect())
    }
}
