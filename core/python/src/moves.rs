//! Moves as Python's strings.

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString},
};
use xiangqi_rules::{Move, Square, jieqi::ToldMove};

/// A list of moves in ICCS. Every plain one is made once: making them would cost more than finding the moves.
pub fn move_list(py: Python<'_>, moves: impl ExactSizeIterator<Item = ToldMove>) -> PyResult<Bound<'_, PyList>> {
    static STRINGS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let strings = STRINGS.get_or_init(py, || {
        let moves = Square::all().flat_map(|from| Square::all().map(move |to| Move::new(from, to)));
        moves.map(|mv| PyString::new(py, &mv.to_string()).unbind()).collect()
    });
    let string = |told: ToldMove| match told == told.mv.into() && !told.mv.is_pass() {
        true => strings[told.mv.from().index() * Square::COUNT + told.mv.to().index()].bind(py).clone(),
        false => PyString::new(py, &told.to_string()),
    };
    PyList::new(py, moves.map(string))
}
