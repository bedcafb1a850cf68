//! Hands a case to a function that takes it otherwise than the course does.
//!
//! In Python this would take longer than most of the functions that it calls.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

#[derive(FromPyObject)]
enum Source {
    /// The value at this place in the case.
    Place(usize),
    /// A function of the case.
    Made(Py<PyAny>),
}

/// A mapping, and a key in it.
type Store = (Py<PyAny>, Py<PyAny>);

#[derive(FromPyObject)]
struct Input {
    source: Source,
    stores: Vec<Store>,
    is_positional: bool,
}

#[pyclass(frozen, module = "pions._core.grading")]
pub struct Relay {
    function: Py<PyAny>,
    inputs: Vec<Input>,
    keywords: Py<PyDict>,
    before: Option<Py<PyAny>>,
}

#[pymethods]
impl Relay {
    /// An input is passed by name by being stored in `keywords`. `before` is called first.
    #[new]
    fn new(
        function: Py<PyAny>,
        inputs: Vec<Input>,
        keywords: Py<PyDict>,
        before: Option<Py<PyAny>>,
    ) -> Self {
        Self { function, inputs, keywords, before }
    }

    /// Stores the inputs, and gives the positional ones.
    fn prepare<'py>(&self, case: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyTuple>> {
        let py = case.py();
        if let Some(before) = &self.before {
            before.call0(py)?;
        }
        let mut positional = Vec::with_capacity(self.inputs.len());
        for input in &self.inputs {
            let value = match &input.source {
                Source::Place(place) => case.get_item(*place)?,
                Source::Made(make) => make.bind(py).call1((case,))?,
            };
            for (mapping, key) in &input.stores {
                mapping.bind(py).set_item(key, &value)?;
            }
            positional.extend(input.is_positional.then_some(value));
        }
        PyTuple::new(py, positional)
    }

    #[pyo3(signature = (*case))]
    fn __call__<'py>(&self, case: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let (positional, keywords) = (self.prepare(case)?, self.keywords.bind(case.py()));
        self.function.bind(case.py()).call(positional, Some(keywords))
    }
}
