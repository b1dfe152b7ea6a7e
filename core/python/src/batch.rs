//! Many rules questions in one crossing, answered without the GIL.

use pyo3::{IntoPyObjectExt, prelude::*};

use crate::{
    convert::Text,
    errors::{Refusal, guarded},
    naming::Naming,
    report::{LegalMovesReport, ReplayReport, ValidationReport},
};

/// The operation, the game, the `from` or the `move`, and whether details are wanted.
type Question = (Text, Naming, Option<Text>, bool);

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "most answers are the large kind")]
enum Answer {
    LegalMoves(LegalMovesReport),
    Validation(ValidationReport),
    Replay(ReplayReport),
}

fn answer((operation, naming, argument, details): Question) -> Result<Answer, Refusal> {
    let mut session = naming.open()?;
    Ok(match (&*operation, argument.as_deref()) {
        ("legal-moves", origin) => Answer::LegalMoves(session.survey(&session.legal_moves(origin)?, details)),
        ("validate", Some(text)) => Answer::Validation(session.validate(text, details)),
        ("replay", None) => Answer::Replay(session.replay()),
        _ => return Err(Refusal::invalid("operation", "it does not go with these arguments")),
    })
}

/// The answer to each question, or the exception that refuses it.
#[pyfunction]
pub fn answer_batch(py: Python<'_>, questions: Vec<Question>) -> PyResult<Vec<Py<PyAny>>> {
    let answers: Vec<_> = py.detach(|| questions.into_iter().map(|question| guarded(|| answer(question))?).collect());
    answers
        .into_iter()
        .map(|answer| answer.map_or_else(|refusal| PyErr::from(refusal).into_py_any(py), |it| it.into_py_any(py)))
        .collect()
}
