//! Single values that cross the border.

use std::{convert::Infallible, ops::Deref};

use compact_str::CompactString;
use pyo3::{
    Borrowed,
    exceptions::PyOverflowError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString},
};
use xiangqi_rules::{Move, Square};

/// Any Python string. A lone surrogate becomes U+FFFD, and is then refused like other bad text.
/// Short ones, such as moves, need no allocation.
pub struct Text(CompactString);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(object.cast::<PyString>()?.to_string_lossy().into()))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Any Python integer, saturated, so that a huge one is refused by a range check and not by an `OverflowError`.
#[derive(Clone, Copy)]
pub struct Count(pub i64);

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract() {
            Err::<_, PyErr>(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
                Ok(Self(if object.lt(0)? { i64::MIN } else { i64::MAX }))
            }
            value => value.map(Self),
        }
    }
}

/// A move as its ICCS string. Every such string is made once: making them would cost more than finding the moves.
#[derive(Clone, Copy)]
pub struct Iccs(pub Move);

impl<'py> IntoPyObject<'py> for Iccs {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        static STRINGS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let strings = STRINGS.get_or_init(py, || {
            let moves = Square::all().flat_map(|from| Square::all().map(move |to| Move::new(from, to)));
            moves.chain([Move::PASS]).map(|mv| PyString::new(py, &mv.to_string()).unbind()).collect()
        });
        let Self(mv) = self;
        let index = if mv.is_pass() { strings.len() - 1 } else { mv.from().index() * Square::COUNT + mv.to().index() };
        Ok(strings[index].bind(py).clone())
    }
}

/// Moves as a list of ICCS strings.
pub struct Moves(pub Vec<Move>);

impl<'py> IntoPyObject<'py> for Moves {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyList::new(py, self.0.into_iter().map(Iccs))
    }
}

/// A point as its name.
#[derive(Clone, Copy)]
pub struct Point(pub Square);

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        static STRINGS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let name = |square: Square| PyString::new(py, &square.to_string()).unbind();
        Ok(STRINGS.get_or_init(py, || Square::all().map(name).collect())[self.0.index()].bind(py).clone())
    }
}
