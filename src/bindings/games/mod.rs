//! The submodule `pions._core.games`.

mod contest;
mod dialogue;
mod drawing;
mod partie;

use pyo3::prelude::*;

const DISPLAY: &str = "pions.mastermind._views";

/// Calls the part of a method that is written in Python, importing it at first use.
fn in_python<'py>(
    module: &str,
    function: &str,
    object: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    object.py().import(module)?.call_method1(function, (object,))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<partie::Partie>()?;
    module.add_class::<contest::Match>()?;
    module.add_function(wrap_pyfunction!(partie::allows_peg, module)?)?;
    module.add_function(wrap_pyfunction!(partie::contradictions, module)?)?;
    module.add_function(wrap_pyfunction!(partie::hidden_code, module)?)?;
    module.add_function(wrap_pyfunction!(drawing::read_drawn_board, module)?)?;
    module.add_function(wrap_pyfunction!(drawing::read_drawn_list, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue::read_entry_rules, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue::read_reminder, module)?)
}
