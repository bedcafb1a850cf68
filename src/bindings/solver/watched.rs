//! Running a search without the GIL, while Ctrl-C and the progress display stay alive.

use std::sync::OnceLock;

use pyo3::prelude::*;

use crate::mastermind::solver::{Stopped, Watch};

/// `progress` is called with the share done. An exception from it, or from a signal handler,
/// stops the search and is raised.
pub fn watched<T: Send>(
    py: Python<'_>,
    progress: Option<Py<PyAny>>,
    search: impl Fn(&Watch) -> Result<T, Stopped> + Sync,
) -> PyResult<T> {
    let look = |py: Python<'_>, done: f64| {
        py.check_signals()?;
        progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
    };
    let raised = OnceLock::new();
    let observer = |done| Python::attach(|py| look(py, done)).map_err(|e| raised.set(e)).is_ok();
    let outcome = py.detach(|| Watch::run(&observer, &search));
    match raised.into_inner() {
        Some(error) => Err(error),
        None => Ok(outcome.expect("only the observer stops a search")),
    }
}
