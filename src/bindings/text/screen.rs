//! The numbers on a screen, as dicts.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::{Text, strings};
use crate::bindings::arguments::value_error;
use crate::console::{self, Run};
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

/// Each run is the entries, the reference's screens and the copy's. Gives each screen in doubt:
/// its run, its rank, and whether it is surely wrong.
#[pyfunction]
fn compare_screens(
    runs: Vec<(Vec<Text>, Vec<Text>, Vec<Text>)>,
    literals: Vec<Text>,
) -> Vec<(usize, usize, bool)> {
    let run = |(typed, expected, obtained)| Run {
        typed: strings(typed),
        expected: strings(expected),
        obtained: strings(obtained),
    };
    let doubts =
        console::compare(&runs.into_iter().map(run).collect::<Vec<_>>(), &strings(literals));
    doubts.into_iter().map(|doubt| (doubt.run, doubt.rank, doubt.is_wrong)).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let kinds = Kind::ALL.map(|(name, kind)| (name, kind.is_tally()));
    module.add("SCREEN_KINDS", kinds.into_py_dict(module.py())?)?;
    module.add_function(wrap_pyfunction!(screen_numbers, module)?)?;
    module.add_function(wrap_pyfunction!(compare_screens, module)?)?;
    module.add_function(wrap_pyfunction!(unstyled, module)?)
}
