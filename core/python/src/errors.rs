//! Errors, as plain values that need no GIL and as the package's exceptions.

use std::{
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
};

use pyo3::{create_exception, exceptions::PyValueError, prelude::*, types::PyDict};

use crate::report::ReasonReport;

create_exception!(
    xiangqi_service._core,
    MoveRefusedError,
    PyValueError,
    "A move that had to be legal is not. Python words the reason in the game's language."
);

/// Why a call is refused.
pub enum Refusal {
    /// An error code of the API, the field at fault and the cause.
    Coded(&'static str, Option<&'static str>, String),
    /// A refused move and its ply.
    Move(Box<ReasonReport>, usize),
}

impl Refusal {
    /// An error about one field, whose name then begins the message.
    pub fn of_field(code: &'static str, field: &'static str, cause: impl Display) -> Self {
        Self::Coded(code, Some(field), format!("{field}: {cause}"))
    }

    /// An `invalid_request` about one field.
    pub fn invalid(field: &'static str, cause: impl Display) -> Self {
        Self::of_field("invalid_request", field, cause)
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Coded(code, field, detail) => refuse(code, field, detail),
            Refusal::Move(reason, ply) => MoveRefusedError::new_err((*reason, ply)),
        }
    }
}

/// The exception of `xiangqi_service.errors` for an error code.
pub fn refuse(code: &str, field: Option<&str>, detail: impl Display) -> PyErr {
    Python::attach(|py| {
        let class = py.import("xiangqi_service.errors")?.getattr("ERROR_CLASSES")?.get_item(code)?;
        let keywords = PyDict::new(py);
        keywords.set_item("field", field)?;
        class.call((detail.to_string(),), Some(&keywords)).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}

/// Runs `work`, turning a panic into `InternalError`. PyO3's own exception for a panic escapes `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Refusal::Coded("internal_error", None, format!("the core failed: {}", cause.unwrap_or("no cause given")))
    })
}
