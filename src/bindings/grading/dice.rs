//! Tells whether a generator of `random` has been used.

use std::hash::BuildHasher;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

/// A game looks at each entry, and `getstate` makes 625 numbers: a tenth of a class's games.
#[pyclass(frozen, module = "pions._core.grading")]
pub struct Dice {
    generator: Py<PyAny>,
    size: usize,
}

#[pymethods]
impl Dice {
    #[new]
    fn new(generator: Bound<'_, PyAny>) -> PyResult<Self> {
        let base = generator.py().import("_random")?.getattr("Random")?;
        if !generator.get_type().is_subclass(&base)? {
            return Err(PyTypeError::new_err("not a generator of the module random"));
        }
        Ok(Self { generator: generator.unbind(), size: base.getattr("__basicsize__")?.extract()? })
    }

    /// A hash of its state, which lies within the object.
    fn fingerprint(&self) -> u64 {
        let head = size_of::<ffi::PyObject>();
        // SAFETY: the object is alive, has at least its base's size, and was zeroed when made.
        let state = unsafe {
            std::slice::from_raw_parts(
                self.generator.as_ptr().cast::<u8>().add(head),
                self.size - head,
            )
        };
        FxBuildHasher.hash_one(state)
    }
}
