//! Searches, which run without the GIL.

use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;

/// Lets another thread end a search early.
#[pyclass(frozen, module = "xiangqi_service._core")]
#[derive(Default)]
pub struct StopFlag(AtomicBool);

impl StopFlag {
    /// The flag that a search watches.
    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }
}

#[pymethods]
impl StopFlag {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.flag().store(true, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.flag().load(Ordering::Relaxed)
    }
}

/// Adds this file's names to the module.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("ENGINE_ID", "")?;
    module.add_class::<StopFlag>()
}
