//! Fresh Python arguments for each case of an exam.

use std::sync::OnceLock;

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::exam::Exam;
use crate::bindings::boards::board_as_lists;
use crate::grading::boards::SIDE;
use crate::mastermind::Code;

/// Enough for every code of 4 pegs and up to 7 colours.
const MOST_TEMPLATES: usize = 4_096;
/// Most trials end before, and would spend longer on making room for templates.
const CASES_WITHOUT_TEMPLATES: usize = 400;

/// How one of the two arguments is written.
struct Side {
    pegs: Vec<Py<PyAny>>,
    /// Copying a list takes one call, where filling it takes two for each peg.
    templates: OnceLock<Vec<OnceLock<Py<PyList>>>>,
}

impl Side {
    fn new(pegs: Vec<Py<PyAny>>) -> Self {
        Self { pegs, templates: OnceLock::new() }
    }

    #[inline]
    fn list<'py>(&self, py: Python<'py>, code: &Code, case: usize) -> PyResult<Bound<'py, PyList>> {
        let filled = || PyList::new(py, code.iter().map(|&peg| self.pegs.get(usize::from(peg))));
        if case < CASES_WITHOUT_TEMPLATES {
            return filled();
        }
        let templates =
            self.templates.get_or_init(|| (0..MOST_TEMPLATES).map(|_| OnceLock::new()).collect());
        let rank =
            code.iter().fold(0, |rank, &peg| rank * (self.pegs.len() + 1) + usize::from(peg));
        let Some(slot) = templates.get(rank) else { return filled() };
        let template = match slot.get() {
            Some(template) => template,
            None => {
                let list = filled()?.unbind();
                slot.get_or_init(|| list)
            }
        };
        Ok(template.bind(py).get_slice(0, code.len()))
    }
}

#[pyclass(frozen, module = "pions._core.grading")]
pub struct Arguments {
    exam: Py<Exam>,
    sides: [Side; 2],
    as_string: bool,
}

impl Arguments {
    /// The secret and the guess, if this case is a pair of codes.
    #[inline]
    pub fn pair<'py>(
        &self,
        py: Python<'py>,
        case: usize,
    ) -> Option<PyResult<[Bound<'py, PyAny>; 2]>> {
        let pair = self.exam.get().pair(case)?;
        let written = |side: &Side, code| {
            let list = side.list(py, code, case)?.into_any();
            if self.as_string {
                PyString::new(py, "").call_method1(intern!(py, "join"), (list,))
            } else {
                Ok(list)
            }
        };
        Some(
            written(&self.sides[0], &pair.secret)
                .and_then(|secret| Ok([secret, written(&self.sides[1], &pair.guess)?])),
        )
    }
}

#[pymethods]
impl Arguments {
    /// `pegs` are the secret's and the guess's: equal, but not the same objects.
    #[new]
    fn new(exam: Py<Exam>, pegs: [Vec<Py<PyAny>>; 2], as_string: bool) -> Self {
        Self { exam, sides: pegs.map(Side::new), as_string }
    }

    pub fn __call__<'py>(&self, py: Python<'py>, case: usize) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(codes) = self.pair(py, case) {
            return PyTuple::new(py, codes?);
        }
        let board = self.exam.get().board(case).ok_or_else(|| PyIndexError::new_err(case))?;
        let cells = board_as_lists(py, board.cells.as_flattened(), SIDE)?;
        (cells, board.row_targets, board.column_targets).into_pyobject(py)
    }
}
