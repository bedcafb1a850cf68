//! The submodule `pions._core.games`.

mod dialogue;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(dialogue::read_entry_rules, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue::read_reminder, module)?)
}
