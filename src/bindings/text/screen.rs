//! The numbers on a screen, as dicts.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::{Text, strings};
use crate::bindings::arguments::value_error;
use crate::console::{self, Run};
use crate::screen::{self, Key, Kind, Screen};

#[pyfunction]
fn screen_numbers<'py>(py: Python<'py>, text: Text, kind: &str) -> PyResult<Bound<'py, PyDict>> {
    let known = Kind::ALL.into_iter().find(|&(name, _)| name == kind);
    let (_, kind) = known.ok_or_else(|| value_error(format!("no kind called {kind}")))?;
    let numbers = Screen::new(&text.0).numbers(kind).into_iter();
    numbers.map(|(key, number)| (AsKey(key), number)).into_py_dict(py)
}

/// The kind and the key of each number that varies, with its value on each screen.
#[pyfunction]
fn varying_numbers(py: Python<'_>, screens: Vec<Text>) -> Vec<(&'static str, AsKey, Vec<i64>)> {
    let columns = py.detach(|| screen::varying(&strings(screens))).into_iter();
    columns.map(|(kind, key, values)| (Kind::ALL[kind as usize].0, AsKey(key), values)).collect()
}

#[pyfunction]
fn agreement(values: Vec<i64>, counts: Vec<i64>, is_tally: bool) -> (usize, i64) {
    screen::agreement(&values, &counts, is_tally)
}

struct AsKey(Key);

impl<'py> IntoPyObject<'py> for AsKey {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Key::Rank(rank) => rank.into_bound_py_any(py),
            Key::Text(text) => text.into_bound_py_any(py),
            Key::Sign(sign) => sign.into_bound_py_any(py),
            Key::Pair(first, second) => (first, second).into_bound_py_any(py),
            Key::OnLine(rank, sign) => (rank, sign).into_bound_py_any(py),
        }
    }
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
    module.add_function(wrap_pyfunction!(varying_numbers, module)?)?;
    module.add_function(wrap_pyfunction!(agreement, module)?)?;
    module.add_function(wrap_pyfunction!(compare_screens, module)?)?;
    module.add_function(wrap_pyfunction!(unstyled, module)?)
}
