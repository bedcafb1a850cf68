//! The loop that calls a student's function on case after case.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyIndexError, PyKeyboardInterrupt};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyString, PyTuple};

use super::exam::Exam;
use super::meter::{self, Limits};
use crate::bindings::boards::board_as_lists;
use crate::grading::boards::SIDE;
use crate::mastermind::Code;

/// A batch ends after this long, so that a process that stays silent is known to be stuck.
const BATCH_TIME: Duration = Duration::from_secs(1);
/// Looking for changed arguments in every case would slow the proof and show nothing more.
const CASES_WATCHED_FOR_CHANGES: usize = 2_400;

/// Makes fresh Python arguments for an exam's cases.
#[pyclass(frozen, module = "pions._core.grading")]
pub struct Arguments {
    exam: Py<Exam>,
    /// The secret's pegs and the guess's: equal, but not the same objects.
    pegs: [Vec<Py<PyAny>>; 2],
    as_string: bool,
}

#[pymethods]
impl Arguments {
    #[new]
    fn new(exam: Py<Exam>, pegs: [Vec<Py<PyAny>>; 2], as_string: bool) -> Self {
        Self { exam, pegs, as_string }
    }

    fn __call__<'py>(&self, py: Python<'py>, case: usize) -> PyResult<Bound<'py, PyTuple>> {
        let exam = &self.exam.get().0;
        if let Some(pair) = exam.pairs().get(case) {
            return PyTuple::new(
                py,
                [self.code(py, 0, &pair.secret)?, self.code(py, 1, &pair.guess)?],
            );
        }
        let board = exam.board_cases().get(case).ok_or_else(|| PyIndexError::new_err(case))?;
        let cells = board_as_lists(py, board.cells.as_flattened(), SIDE)?;
        (cells, board.row_targets, board.column_targets).into_pyobject(py)
    }
}

impl Arguments {
    fn code<'py>(&self, py: Python<'py>, side: usize, code: &Code) -> PyResult<Bound<'py, PyAny>> {
        let pegs = code.iter().map(|&peg| self.pegs[side].get(usize::from(peg)));
        let list = PyList::new(py, pegs)?.into_any();
        if self.as_string {
            PyString::new(py, "").call_method1(pyo3::intern!(py, "join"), (list,))
        } else {
            Ok(list)
        }
    }
}

/// The results that come again and again, and that only need describing once.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Usual {
    Nothing,
    Truth(bool),
    Number(i32),
    Tuple(i32, i32),
    List(i32, i32),
}

impl Usual {
    fn of(value: &Bound<'_, PyAny>, printed: bool) -> Option<Self> {
        let number =
            |item: &Bound<'_, PyAny>| item.cast_exact::<PyInt>().ok()?.extract::<i32>().ok();
        if let Ok(truth) = value.cast_exact::<PyBool>() {
            Some(Self::Truth(truth.is_true()))
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            let item = |place| number(&*tuple.get_borrowed_item(place).ok()?);
            (tuple.len() == 2).then(|| Some(Self::Tuple(item(0)?, item(1)?)))?
        } else if let Ok(list) = value.cast_exact::<PyList>() {
            let item = |place| number(&list.get_item(place).ok()?);
            (list.len() == 2).then(|| Some(Self::List(item(0)?, item(1)?)))?
        } else if value.is_none() {
            // What is printed in place of a result may be the answer.
            (!printed).then_some(Self::Nothing)
        } else {
            number(value).map(Self::Number)
        }
    }
}

#[derive(IntoPyObject)]
pub struct Batch<'py> {
    /// For each case run, its outcome's number on two bytes.
    outcomes: Bound<'py, PyBytes>,
    steps: u64,
    /// The most steps taken by a call that ended by itself.
    longest: u64,
    printed: bool,
    changed: bool,
}

/// Calls `functions` (one, or a pair whose results are joined) on `make_arguments(case)` from
/// `cases.0` on. Ends at `cases.1`, after `budget` steps, after an interrupted call, or when the batch
/// has lasted long enough. `observe(value, error, interruption, printed)` numbers an outcome.
#[pyfunction]
pub fn call_on_cases<'py>(
    functions: Vec<Bound<'py, PyAny>>,
    make_arguments: &Bound<'py, PyAny>,
    cases: (usize, usize),
    limits: Limits,
    budget: u64,
    observe: &Bound<'py, PyAny>,
) -> PyResult<Batch<'py>> {
    let py = observe.py();
    let native = make_arguments.cast::<Arguments>().ok().map(Bound::get);
    let arguments = |case| match native {
        Some(native) => native.__call__(py, case),
        None => Ok(make_arguments.call1((case,))?.cast_into::<PyTuple>()?),
    };
    let (began, mut known, mut outcomes) = (Instant::now(), BTreeMap::new(), Vec::new());
    let (mut steps, mut longest, mut printed, mut changed) = (0, 0, false, false);
    for case in cases.0..cases.1 {
        let watched = case < CASES_WATCHED_FOR_CHANGES && !changed;
        let mut call = |function: &Bound<'py, PyAny>| {
            let (original, given) =
                (watched.then(|| arguments(case)).transpose()?, arguments(case)?);
            let result = function.call1(&given);
            changed |= original
                .is_some_and(|original| result.is_ok() && original.ne(given).unwrap_or(true));
            result
        };
        meter::restart(Some(limits));
        let result = match &functions[..] {
            [first, second] => call(first)
                .and_then(|first| Ok((first, call(second)?).into_pyobject(py)?.into_any())),
            _ => call(functions.first().ok_or_else(|| PyIndexError::new_err(0))?),
        };
        let ended = meter::restart(None);
        let interrupted = ended.interruption.is_some();
        let describe = |value: Option<&Bound<'py, PyAny>>, error: Option<PyErr>| -> PyResult<u16> {
            observe
                .call1((
                    value,
                    error.map(|error| error.into_value(py)),
                    &ended.interruption,
                    &ended.printed,
                ))?
                .extract()
        };
        let (outcome, is_costly) = match result {
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
            Err(error) => {
                let out_of_memory = error.is_instance_of::<pyo3::exceptions::PyMemoryError>(py);
                (describe(None, Some(error))?, interrupted || out_of_memory)
            }
            Ok(value) => match Usual::of(&value, !ended.printed.is_empty())
                .filter(|_| native.is_some() && !interrupted)
            {
                Some(usual) => match known.get(&usual) {
                    Some(&outcome) => (outcome, false),
                    None => (*known.entry(usual).or_insert(describe(Some(&value), None)?), false),
                },
                None => (describe(Some(&value), None)?, interrupted),
            },
        };
        outcomes.extend(outcome.to_le_bytes());
        steps += ended.steps;
        longest = longest.max(if interrupted { 0 } else { ended.steps });
        printed |= !ended.printed.is_empty();
        if is_costly || steps > budget || began.elapsed() > BATCH_TIME {
            break;
        }
    }
    Ok(Batch { outcomes: PyBytes::new(py, &outcomes), steps, longest, printed, changed })
}
