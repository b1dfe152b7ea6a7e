//! The Python module `xiangqi_service._core`. It passes bytes to and from `xiangqi_api`, and releases the GIL.

mod game;
mod making;
mod moves;
mod records;
mod running;
mod service;

use std::{
    collections::HashMap,
    fmt::Display,
    path::PathBuf,
    sync::{LazyLock, PoisonError, RwLock},
};

use pyo3::prelude::*;

use crate::running::{Failure, raised};

static LOADED: LazyLock<RwLock<xiangqi_coach::Knowledge>> =
    LazyLock::new(|| xiangqi_coach::Knowledge::built_in().into());

/// The books and tables in use.
fn knowledge() -> xiangqi_coach::Knowledge {
    LOADED.read().unwrap_or_else(PoisonError::into_inner).clone()
}

#[pymodule]
mod _core {
    use xiangqi_api::{Error, Language, choose};

    use super::*;
    #[pymodule_export]
    use crate::{
        game::Game,
        making::{BookBuilder, TablePlan},
        records::Records,
        running::{Budget, set_error_factory},
        service::{Found, Plan, Reply, Request, Service},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python knows it by this name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn load_knowledge(py: Python<'_>, books: Vec<PathBuf>, folders: Vec<PathBuf>) -> Result<(), Failure> {
        let mut loaded = xiangqi_coach::Knowledge::built_in();
        raised(py, false, || {
            loaded.books = xiangqi_openings::Books::with_files(&books).map_err(|it| Error::invalid("book", it))?.into();
            if !folders.is_empty() {
                let tables = xiangqi_tables::Tables::with_folders(&folders);
                loaded.tables = tables.map_err(|error| Error::invalid("tables", error))?.into();
            }
            Ok(())
        })?;
        *LOADED.write().unwrap_or_else(PoisonError::into_inner) = loaded;
        Ok(())
    }

    #[pyfunction]
    fn engine_id() -> String {
        xiangqi_api::engine_id(&knowledge())
    }

    #[pyfunction]
    fn schemas() -> Vec<u8> {
        xiangqi_api::schemas()
    }

    #[pyfunction]
    fn message(py: Python<'_>, lang: &str, key: &str, blanks: HashMap<String, String>) -> Result<String, Failure> {
        raised(py, true, || {
            let blanks = Vec::from_iter(blanks.iter().map(|(name, text)| (name.as_str(), text as &dyn Display)));
            xiangqi_api::message(Language::from_tag(lang).unwrap_or_default(), key, &blanks)
        })
    }

    #[pyfunction]
    fn board_artwork(variant: &str) -> Result<String, Failure> {
        Ok(xiangqi_api::board_artwork(choose("variant", variant)?))
    }

    #[pyfunction]
    fn bench(py: Python<'_>, variant: &str) -> Result<(u64, f64), Failure> {
        let bench = raised(py, false, || Ok(xiangqi_engine::bench(choose("variant", variant)?)))?;
        Ok((bench.nodes, bench.elapsed.as_secs_f64()))
    }

    #[pyfunction]
    fn uci(py: Python<'_>) -> PyResult<()> {
        Ok(raised(py, false, || Ok(xiangqi_uci::run(&knowledge())))??)
    }
}
