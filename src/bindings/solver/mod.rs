//! The submodule `pions._core.solver`.

mod position;
mod tree;
mod watched;

use pyo3::prelude::*;

use super::arguments::value_error;
use super::regles::Regles;
use crate::mastermind::Peg;
use crate::mastermind::solver::Strategy;

/// Python has already turned what the user typed into one of `STRATEGIES`.
fn read_strategy(name: &str) -> PyResult<Strategy> {
    Strategy::named(name).ok_or_else(|| value_error(format!("strategie : {name} n'existe pas.")))
}

/// The argument `regles`, which may be `None`.
#[pyfunction]
fn read_rules(py: Python<'_>, regles: Option<&Bound<'_, PyAny>>) -> PyResult<Py<Regles>> {
    Regles::read(py, regles)
}

/// A legal code's places in the palette, as bytes.
#[pyfunction]
fn read_places(regles: &Regles, code: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Peg>> {
    Ok(regles.read_code(code, name)?.to_vec())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("STRATEGIES", Strategy::NAMED.map(|(name, _)| name))?;
    module.add_function(wrap_pyfunction!(read_rules, module)?)?;
    module.add_function(wrap_pyfunction!(read_places, module)?)?;
    module.add_class::<position::Position>()?;
    module.add_class::<tree::Tree>()
}
