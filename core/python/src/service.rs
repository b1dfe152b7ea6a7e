//! Requests as a server answers them: parsed first, and a search in stages.

use std::{
    hash::{BuildHasher, RandomState},
    time::Instant,
};

use pyo3::{prelude::*, types::PyBytes};
use xiangqi_api::{self as api, Given, Language, Limits, OPERATIONS, Upload, choose};

use crate::running::{Budget, Failure, raised, run};

/// Longer fields are parsed without the GIL.
const MAX_SMALL_BYTES: usize = 4096;

/// The operations, under some limits.
#[pyclass(frozen, module = "xiangqi_service._core")]
pub struct Service(api::Service);

impl Service {
    /// Parses a request, and gives it a random number in case it needs a seed.
    pub fn request(&self, py: Python<'_>, operation: &str, given: Given) -> Result<api::Request, Failure> {
        // Forked workers begin with the same keys, so the time tells them apart.
        let given = Given { entropy: RandomState::new().hash_one(Instant::now()), ..given };
        raised(py, given.fields.len() <= MAX_SMALL_BYTES, || self.0.parse(operation, given))
    }
}

#[pymethods]
impl Service {
    #[new]
    fn new(limits: &[u8]) -> Result<Self, Failure> {
        Ok(Self(api::Service::new(OPERATIONS, Limits::from_json(limits)?, crate::knowledge)))
    }

    #[pyo3(signature = (operation, fields, is_query=false, accept_language=None, streamed=false, file=None, charset=None, file_name=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn parse(
        &self,
        py: Python<'_>,
        operation: &str,
        fields: &[u8],
        is_query: bool,
        accept_language: Option<&str>,
        streamed: bool,
        file: Option<&[u8]>,
        charset: Option<String>,
        file_name: Option<String>,
    ) -> Result<Request, Failure> {
        let upload = Upload { bytes: file.unwrap_or_default().into(), charset, name: file_name };
        let language = accept_language.map(Language::preferred).unwrap_or_default();
        let given = Given { fields, is_query, language, is_streamed: streamed, upload, entropy: 0 };
        self.request(py, operation, given).map(Request)
    }
}

/// A request whose fields are well formed.
#[pyclass(frozen, module = "xiangqi_service._core")]
pub struct Request(api::Request);

#[pymethods]
impl Request {
    #[getter]
    fn small(&self) -> bool {
        self.0.is_small()
    }

    #[getter]
    fn cost(&self) -> usize {
        self.0.cost()
    }

    #[pyo3(signature = (budget=None, send=None))]
    fn answer(&self, py: Python<'_>, budget: Option<&Budget>, send: Option<Py<PyAny>>) -> PyResult<Reply> {
        let (unlimited, is_small) = (api::Budget::default(), self.0.is_small() && !self.0.searches());
        let budget = budget.map_or(&unlimited, |budget| &budget.0);
        run(py, is_small, budget, send.as_ref(), |call| self.0.answer(call)).map(|reply| Reply::of(py, reply))
    }

    fn plan(&self, py: Python<'_>, budget: &Budget) -> Result<Plan, Failure> {
        let is_small = self.0.is_small();
        let (key, plan) = raised(py, is_small, || self.0.plan(&budget.0).map(|plan| (plan.key(), plan)))?;
        let api::Timing {
            time_ms, is_timed: timed, is_only_timed: only_timed, ends_early, is_settled: settled, ..
        } = plan.timing;
        Ok(Plan { plan, is_small, key, time_ms, timed, only_timed, ends_early, settled })
    }
}

/// A search that has been checked.
#[pyclass(module = "xiangqi_service._core")]
pub struct Plan {
    plan: api::Plan,
    is_small: bool,
    #[pyo3(get)]
    key: Option<Vec<u8>>,
    #[pyo3(get)]
    time_ms: Option<u64>,
    #[pyo3(get)]
    timed: bool,
    #[pyo3(get)]
    only_timed: bool,
    #[pyo3(get)]
    ends_early: bool,
    #[pyo3(get)]
    settled: bool,
}

#[pymethods]
impl Plan {
    #[pyo3(signature = (budget, send=None))]
    fn work(&mut self, py: Python<'_>, budget: &Budget, send: Option<Py<PyAny>>) -> PyResult<Found> {
        let api::Found { data, timed_out } =
            run(py, self.settled, &budget.0, send.as_ref(), |call| Ok(self.plan.work(call)))?;
        Ok(Found { data: PyBytes::new(py, &data).unbind(), timed_out })
    }

    #[pyo3(signature = (data, timeout="time", send=None))]
    fn reply(&mut self, py: Python<'_>, data: &[u8], timeout: &str, send: Option<Py<PyAny>>) -> PyResult<Reply> {
        let word = |call: &mut api::Call| self.plan.reply(data, choose("timeout", timeout)?, call);
        run(py, self.is_small, &api::Budget::default(), send.as_ref(), word).map(|reply| Reply::of(py, reply))
    }
}

/// The result of a plan's work.
#[pyclass(frozen, get_all, module = "xiangqi_service._core")]
pub struct Found {
    data: Py<PyBytes>,
    timed_out: bool,
}

/// The answer to a request.
#[pyclass(frozen, get_all, module = "xiangqi_service._core")]
pub struct Reply {
    body: Py<PyBytes>,
    media_type: std::borrow::Cow<'static, str>,
    file_name: Option<String>,
    repeatable: bool,
}

impl Reply {
    fn of(py: Python<'_>, api::Reply { body, media_type, file_name, is_repeatable }: api::Reply) -> Self {
        Self { body: PyBytes::new(py, &body).unbind(), media_type, file_name, repeatable: is_repeatable }
    }
}
