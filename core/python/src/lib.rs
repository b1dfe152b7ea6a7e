//! The Python module `xiangqi_service._core`. It converts arguments, releases the GIL and maps errors; it holds no
//! rules. Results are tuples, which `present.py` turns into shapes with messages.

mod batch;
mod coach;
mod convert;
mod errors;
mod game;
mod naming;
mod records;
mod report;
mod search;
mod session;
mod variants;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MoveRefusedError", module.py().get_type::<errors::MoveRefusedError>())?;
    module.add_class::<game::PyGame>()?;
    module.add_function(wrap_pyfunction!(batch::answer_batch, module)?)?;
    module.add_function(wrap_pyfunction!(variants::variants, module)?)?;
    search::register(module)?;
    submodule(module, "coach", coach::register)?;
    submodule(module, "records", records::register)?;
    Ok(())
}

/// Adds `xiangqi_service._core.<name>`, filled by `register`.
fn submodule(
    parent: &Bound<'_, PyModule>,
    name: &str,
    register: fn(&Bound<'_, PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let path = format!("xiangqi_service._core.{name}");
    let module = PyModule::new(parent.py(), &path)?;
    register(&module)?;
    parent.py().import("sys")?.getattr("modules")?.set_item(path, &module)?;
    parent.add(name, module)
}
