//! Running a search without the GIL, while Ctrl-C and the progress display stay alive.

use std::sync::OnceLock;

use pyo3::prelude::*;

use crate::mastermind::solver::{Stopped, Watch};

/// `progress` is called with the share done. An exception from it, or from a signal handler,
/// stops the search and is raised.
pub fn watched<T: Send>(
    progress: &Bound<'_, PyAny>,
    search: impl Fn(&Watch) -> Result<T, Stopped> + Sync,
) -> PyResult<T> {
    let (py, progress) = (progress.py(), progress.as_unbound());
    let raised = OnceLock::new();
    let observer = |done: f64| {
        let looked =
            Python::attach(|py| py.check_signals().and_then(|()| progress.call1(py, (done,))));
        looked.map_err(|error| raised.set(error)).is_ok()
    };
    let outcome = py.detach(|| Watch::run(&observer, &search));
    match raised.into_inner() {
        Some(error) => Err(error),
        None => Ok(outcome.expect("only the observer stops a search")),
    }
}
