//! The loop that calls a student's function on case after case.

use std::time::{Duration, Instant};

use pyo3::exceptions::{PyIndexError, PyKeyboardInterrupt, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyTuple};
use pyo3::{IntoPyObjectExt, ffi};

use super::fresh::Arguments;
use super::meter::{self, Call, Limits};

/// A batch ends after this long, so that a process that stays silent is known to be stuck.
const BATCH_TIME: Duration = Duration::from_secs(1);
const CASES_PER_CLOCK_READING: usize = 8;
/// Looking for changed arguments in every case would slow the proof and show nothing more.
const CASES_WATCHED_FOR_CHANGES: usize = 2_400;

/// Counts from -8 to 23.
const COUNTS: usize = 32;
const USUAL_RESULTS: usize = 3 + 2 * COUNTS * COUNTS;

/// A rank for the results that come again and again, and so are described only once.
#[inline]
fn usual_result(value: &Bound<'_, PyAny>, printed: bool) -> Option<usize> {
    let count = |item: &Bound<'_, PyAny>| {
        let number = item.cast_exact::<PyInt>().ok()?.extract::<i64>().ok()?;
        (-8..24).contains(&number).then(|| (number + 8) as usize)
    };
    if let Ok(truth) = value.cast_exact::<PyBool>() {
        Some(usize::from(truth.is_true()))
    } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        let item = |place| count(&*tuple.get_borrowed_item(place).ok()?);
        (tuple.len() == 2).then(|| Some(3 + item(0)? * COUNTS + item(1)?))?
    } else if let Ok(list) = value.cast_exact::<PyList>() {
        let item = |place| count(&list.get_item(place).ok()?);
        (list.len() == 2).then(|| Some(3 + (COUNTS + item(0)?) * COUNTS + item(1)?))?
    } else {
        // What is printed in place of a result may be the answer.
        (value.is_none() && !printed).then_some(2)
    }
}

#[derive(Default, IntoPyObject)]
pub struct Batch {
    /// For each case run, its outcome's number on two bytes.
    outcomes: Vec<u8>,
    steps: u64,
    /// The most steps taken by a call that ended by itself.
    longest: u64,
    printed: bool,
    changed: bool,
}

/// Calls `functions` (one, or a pair whose results are joined) on `make_arguments(case)` for each
/// case of the range. Stops short after `budget` steps, after a costly failure, or when the batch
/// has lasted long enough. `observe(value, error, interruption, printed)` numbers an outcome.
#[pyfunction]
pub fn call_on_cases<'py>(
    functions: Vec<Bound<'py, PyAny>>,
    make_arguments: &Bound<'py, PyAny>,
    cases: (usize, usize),
    limits: Limits,
    budget: u64,
    observe: &Bound<'py, PyAny>,
) -> PyResult<Batch> {
    let native = make_arguments.cast::<Arguments>().ok().map(Bound::get);
    let (known, batch) = (vec![None; USUAL_RESULTS], Batch::default());
    let mut run = Run { functions, make_arguments, native, observe, limits, known, batch };
    let began = Instant::now();
    meter::restart(Some(limits));
    let ran = (cases.0..cases.1).map(|case| {
        let is_costly = run.case(case)?;
        let is_late = case % CASES_PER_CLOCK_READING == 0 && began.elapsed() > BATCH_TIME;
        Ok(is_costly || is_late || run.batch.steps > budget)
    });
    let ending: Option<PyResult<bool>> = { ran }.find(|is_over| !matches!(is_over, Ok(false)));
    meter::restart(None);
    ending.transpose()?;
    Ok(run.batch)
}

struct Run<'a, 'py> {
    functions: Vec<Bound<'py, PyAny>>,
    make_arguments: &'a Bound<'py, PyAny>,
    native: Option<&'a Arguments>,
    observe: &'a Bound<'py, PyAny>,
    limits: Limits,
    /// The outcome's number for each usual result met so far.
    known: Vec<Option<u16>>,
    batch: Batch,
}

impl<'py> Run<'_, 'py> {
    /// Runs and records one case. Gives whether it failed in a way that costs time or memory.
    fn case(&mut self, case: usize) -> PyResult<bool> {
        let py = self.observe.py();
        let result = match self.call(0, case)? {
            Ok(first) if self.functions.len() == 2 => {
                self.call(1, case)?.and_then(|second| (first, second).into_bound_py_any(py))
            }
            result => result,
        };
        let ended = meter::next_call();
        let mut is_costly = ended.interruption.is_some();
        let outcome = match result {
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
            Err(error) => {
                is_costly |= error.is_instance_of::<PyMemoryError>(py);
                self.describe(None, Some(error), &ended)?
            }
            Ok(value) => self.number(&value, &ended)?,
        };
        self.batch.outcomes.extend(outcome.to_le_bytes());
        self.batch.steps += ended.steps;
        self.batch.longest = self.batch.longest.max(if is_costly { 0 } else { ended.steps });
        self.batch.printed |= !ended.printed.is_empty();
        Ok(is_costly)
    }

    /// The outer error is ours, in making the arguments. The inner one is the student's.
    fn call(&mut self, function: usize, case: usize) -> PyResult<PyResult<Bound<'py, PyAny>>> {
        let function =
            self.functions.get(function).ok_or_else(|| PyIndexError::new_err(function))?;
        if case < CASES_WATCHED_FOR_CHANGES && !self.batch.changed {
            let (original, given) = (self.arguments(case)?, self.arguments(case)?);
            let result = function.call1(&given);
            self.batch.changed = result.is_ok() && original.ne(given).unwrap_or(true);
            return Ok(result);
        }
        Ok(match self.native.and_then(|native| native.pair(function.py(), case)) {
            Some(codes) => call_with_two(function, codes?),
            None => function.call1(self.arguments(case)?),
        })
    }

    fn arguments(&self, case: usize) -> PyResult<Bound<'py, PyTuple>> {
        match self.native {
            Some(native) => native.__call__(self.observe.py(), case),
            None => Ok(self.make_arguments.call1((case,))?.cast_into::<PyTuple>()?),
        }
    }

    fn number(&mut self, value: &Bound<'py, PyAny>, ended: &Call) -> PyResult<u16> {
        let is_ordinary = self.native.is_some() && ended.interruption.is_none();
        let Some(usual) = usual_result(value, !ended.printed.is_empty()).filter(|_| is_ordinary)
        else {
            return self.describe(Some(value), None, ended);
        };
        let outcome =
            self.known[usual].map_or_else(|| self.describe(Some(value), None, ended), Ok)?;
        self.known[usual] = Some(outcome);
        Ok(outcome)
    }

    fn describe(
        &self,
        value: Option<&Bound<'py, PyAny>>,
        error: Option<PyErr>,
        ended: &Call,
    ) -> PyResult<u16> {
        let error = error.map(|error| error.into_value(self.observe.py()));
        let outcome = self.observe.call1((value, error, &ended.interruption, &ended.printed))?;
        meter::restart(Some(self.limits));
        outcome.extract()
    }
}

/// Under the stable ABI, pyo3's own call would first pack the arguments into a tuple.
#[inline]
fn call_with_two<'py>(
    function: &Bound<'py, PyAny>,
    [first, second]: [Bound<'py, PyAny>; 2],
) -> PyResult<Bound<'py, PyAny>> {
    let end = std::ptr::null_mut::<ffi::PyObject>();
    // SAFETY: the objects are alive, null ends the arguments, and the result is a new reference.
    unsafe {
        let result = ffi::PyObject_CallFunctionObjArgs(
            function.as_ptr(),
            first.as_ptr(),
            second.as_ptr(),
            end,
        );
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// The largest outcome number of a batch.
#[pyfunction]
pub fn highest_number(outcomes: &[u8]) -> u16 {
    outcomes
        .chunks_exact(2)
        .map(|bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
        .max()
        .unwrap_or(0)
}
