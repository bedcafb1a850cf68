//! The submodule `pions._core.confinement`.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::confinement::{self, Policy};

/// Confines this process for good, and names the mechanisms that are in force.
#[pyfunction]
#[pyo3(signature = (*, readable, is_restricted, scratch, address_space_bytes, file_bytes, cpu_seconds))]
fn confine(
    readable: Vec<PathBuf>,
    is_restricted: bool,
    scratch: PathBuf,
    address_space_bytes: u64,
    file_bytes: u64,
    cpu_seconds: u64,
) -> Vec<&'static str> {
    confinement::confine(&Policy {
        readable,
        is_restricted,
        scratch,
        address_space_bytes,
        file_bytes,
        cpu_seconds,
    })
}

/// A Job Object around a process, which is killed when this is dropped.
#[cfg(windows)]
#[pyclass(module = "pions._core.confinement")]
struct Job {
    _handle: confinement::Job,
}

#[cfg(windows)]
#[pymethods]
impl Job {
    #[new]
    fn new(process_id: u32, memory_bytes: usize) -> PyResult<Self> {
        let _handle = confinement::Job::around(process_id, memory_bytes)?;
        Ok(Self { _handle })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[cfg(windows)]
    module.add_class::<Job>()?;
    module.add_function(wrap_pyfunction!(confine, module)?)
}
