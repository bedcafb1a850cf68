//! Opaque pegs, which can only be compared with each other, and which tell if more was tried.
//!
//! A call that did nothing else with them would end in the same way on any pair of that pattern.
//! What a peg cannot notice (`type`, `is`, `except`, a set's order) is ruled out beforehand, by
//! `_student/patterns/`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyAttributeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyBool, PyCFunction, PyDict, PyInt, PyList, PySet, PyString, PyTuple};

/// A list or a dict that outlives a call, and the objects that it held at first.
type Kept = (Py<PyAny>, Vec<Py<PyAny>>);

#[pyclass(frozen, module = "pions._core.grading")]
pub struct Blindfold {
    palette: Py<PyTuple>,
    kept: Vec<Kept>,
    may_hash: bool,
    may_fail: bool,
    is_lifted: AtomicBool,
}

impl Blindfold {
    fn lift(&self) {
        self.is_lifted.store(true, Relaxed);
    }

    fn has_changed_state(&self, py: Python<'_>) -> bool {
        self.kept.iter().any(|(container, before)| {
            let now = contents(container.bind(py));
            now.len() != before.len() || now.iter().zip(before).any(|(one, other)| !one.is(other))
        })
    }
}

fn contents(container: &Bound<'_, PyAny>) -> Vec<Py<PyAny>> {
    if let Ok(dict) = container.cast::<PyDict>() {
        return dict.iter().flat_map(|(key, value)| [key.unbind(), value.unbind()]).collect();
    }
    container.cast::<PyList>().into_iter().flatten().map(Bound::unbind).collect()
}

#[pymethods]
impl Blindfold {
    /// `kept` are the lists and dicts in which the function could keep state. A hash tells nothing
    /// if it `may_hash`, and an error does not depend on the order of a loop if it `may_fail`.
    #[new]
    fn new(
        palette: Py<PyTuple>,
        kept: Vec<Bound<'_, PyAny>>,
        may_hash: bool,
        may_fail: bool,
    ) -> Self {
        let kept = kept.iter().map(|each| (each.clone().unbind(), contents(each))).collect();
        Self { palette, kept, may_hash, may_fail, is_lifted: AtomicBool::new(false) }
    }

    /// Whether some call has done what may depend on a colour, or on the calls before it.
    #[getter]
    fn is_lifted(&self) -> bool {
        self.is_lifted.load(Relaxed)
    }

    /// One for each colour of the palette.
    fn pegs(this: &Bound<'_, Self>) -> Vec<OpaquePeg> {
        let colours = 0..this.get().palette.bind(this.py()).len();
        colours.map(|colour| OpaquePeg { colour, blindfold: this.clone().unbind() }).collect()
    }

    /// Calls the function, and watches for what the pegs themselves cannot see.
    #[pyo3(signature = (function, *case))]
    fn call<'py>(
        &self,
        function: &Bound<'py, PyAny>,
        case: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, result) = (function.py(), function.call1(case));
        // A real peg might have been added, ordered, joined or used as an index.
        let is_doubtful = |error: &PyErr| !self.may_fail || error.is_instance_of::<PyTypeError>(py);
        if result.as_ref().is_err_and(is_doubtful) || self.has_changed_state(py) {
            self.lift();
        }
        result
    }
}

#[pyclass(frozen, module = "pions._core.grading")]
pub struct OpaquePeg {
    colour: usize,
    blindfold: Py<Blindfold>,
}

impl OpaquePeg {
    /// Whether no colour is equal to this value, such as the mark left for a peg that is counted.
    fn is_no_colour(&self, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        let is_scalar = value.is_exact_instance_of::<PyString>()
            || value.is_exact_instance_of::<PyInt>()
            || value.is_exact_instance_of::<PyBool>();
        if is_scalar {
            return Ok(!self.blindfold.get().palette.bind(value.py()).contains(value)?);
        }
        Ok(value.is_none()
            || value.is_exact_instance_of::<PyList>()
            || value.is_exact_instance_of::<PyTuple>()
            || value.is_exact_instance_of::<PyDict>()
            || value.is_exact_instance_of::<PySet>())
    }
}

#[pymethods]
impl OpaquePeg {
    fn __richcmp__(&self, other: &Bound<'_, PyAny>, operation: CompareOp) -> PyResult<bool> {
        let peg = other.cast_exact::<Self>().ok();
        let is_equality = matches!(operation, CompareOp::Eq | CompareOp::Ne);
        if !is_equality || (peg.is_none() && !self.is_no_colour(other)?) {
            self.blindfold.get().lift();
        }
        let is_equal = peg.is_some_and(|peg| peg.get().colour == self.colour);
        Ok(is_equal == matches!(operation, CompareOp::Eq))
    }

    fn __hash__(&self) -> usize {
        if !self.blindfold.get().may_hash {
            self.blindfold.get().lift();
        }
        self.colour
    }

    /// The colour 0 is false, and the others are true.
    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        for colour in self.blindfold.get().palette.bind(py) {
            if !colour.is_truthy()? {
                self.blindfold.get().lift();
            }
        }
        Ok(true)
    }

    /// `str`, `print` and formatting all come here.
    fn __repr__(&self) -> &'static str {
        self.blindfold.get().lift();
        "?"
    }

    /// `isinstance` comes here too, for `__class__`.
    fn __getattribute__<'py>(this: &Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        if name == "__deepcopy__" {
            let peg = this.clone().unbind();
            let itself = move |given: &Bound<'_, PyTuple>, _: Option<&Bound<'_, PyDict>>| {
                peg.clone_ref(given.py())
            };
            return PyCFunction::new_closure(py, None, None, itself)?.into_bound_py_any(py);
        }
        this.get().blindfold.get().lift();
        Err(PyAttributeError::new_err(name.to_owned()))
    }
}
