//! The numbers on a screen, as dicts.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::Text;
use crate::bindings::arguments::value_error;
use crate::screen::{self, Key, Kind};

#[pyfunction]
fn screen_numbers<'py>(py: Python<'py>, text: Text, kind: &str) -> PyResult<Bound<'py, PyDict>> {
    let known = Kind::ALL.into_iter().find(|&(name, _)| name == kind);
    let (_, kind) = known.ok_or_else(|| value_error(format!("no kind called {kind}")))?;
    let found = PyDict::new(py);
    for (key, number) in screen::numbers(&text.0, kind) {
        match key {
            Key::Rank(rank) => found.set_item(rank, number),
            Key::Text(text) => found.set_item(text, number),
            Key::Pair(first, second) => found.set_item((first, second), number),
            Key::OnLine(rank, sign) => found.set_item((rank, sign), number),
        }?;
    }
    Ok(found)
}

#[pyfunction]
fn unstyled(text: Text) -> String {
    screen::unstyled(&text.0)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let kinds = Kind::ALL.map(|(name, kind)| (name, kind.is_tally()));
    module.add("SCREEN_KINDS", kinds.into_py_dict(module.py())?)?;
    module.add_function(wrap_pyfunction!(screen_numbers, module)?)?;
    module.add_function(wrap_pyfunction!(unstyled, module)?)
}
