//! The submodule `pions._core.solver`.

mod position;
mod watched;

use pyo3::prelude::*;

use super::arguments::value_error;
use crate::mastermind::solver::Strategy;

/// Python has already turned what the user typed into one of `STRATEGIES`.
fn read_strategy(name: &str) -> PyResult<Strategy> {
    Strategy::named(name).ok_or_else(|| value_error(format!("strategie : {name} n'existe pas.")))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("STRATEGIES", Strategy::NAMED.map(|(name, _)| name))?;
    module.add_class::<position::Position>()
}
