//! The loop that calls a student's function on case after case.

use std::time::{Duration, Instant};

use pyo3::exceptions::{PyBaseException, PyIndexError, PyKeyboardInterrupt, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{IntoPyObjectExt, ffi};
use rustc_hash::FxHashMap;

use super::fresh::Arguments;
use super::meter::{self, Call, Limits};
use super::summary::Summary;

/// A batch ends after this long, so that a process that stays silent is known to be stuck.
const BATCH_TIME: Duration = Duration::from_secs(1);
const CASES_PER_CLOCK_READING: usize = 32;
/// A function that gets past these within its budget is quick enough to be timed less often.
const CASES_TIMED_ONE_BY_ONE: usize = 400;
/// Looking for changed arguments in every case would slow the proof and show nothing more.
const CASES_WATCHED_FOR_CHANGES: usize = 2_400;

/// What the student's function returned or raised.
type Ending<'py> = Result<Bound<'py, PyAny>, Bound<'py, PyBaseException>>;

#[derive(Default, IntoPyObject)]
pub struct Batch {
    /// For each case run, its outcome's number on two bytes.
    outcomes: Vec<u8>,
    steps: u64,
    /// The most steps taken by a call that ended by itself.
    longest: u64,
    printed: bool,
    changed: bool,
    /// The last list that a call returned.
    last_list: Option<Py<PyAny>>,
}

/// Calls `functions` (one, or a pair whose results are joined) on `make_arguments(case)` for each
/// case of the range. Stops short after `budget` steps, after a costly failure, or when the batch
/// has lasted long enough. Arguments that cannot change may be given as their tuple.
///
/// `observe(value, error, interruption, printed, is_reused)` numbers an outcome. Unless it
/// `sees_every_call`, it is not shown a result twice, whatever was typed or printed beside it.
#[pyfunction]
#[expect(clippy::too_many_arguments)]
pub fn call_on_cases<'py>(
    functions: Vec<Bound<'py, PyAny>>,
    make_arguments: &Bound<'py, PyAny>,
    cases: (usize, usize),
    limits: Limits,
    budget: u64,
    observe: &Bound<'py, PyAny>,
    sees_every_call: bool,
    last_list: Option<Py<PyAny>>,
) -> PyResult<Batch> {
    let native = make_arguments.cast::<Arguments>().ok().map(Bound::get);
    let mut run = Run {
        functions,
        make_arguments,
        native,
        observe,
        sees_every_call,
        limits,
        summary: Summary::default(),
        known: FxHashMap::default(),
        batch: Batch { last_list, ..Batch::default() },
    };
    let began = Instant::now();
    meter::restart(Some(limits));
    let ran = (cases.0..cases.1).map(|case| {
        let is_costly = run.case(case)?;
        let is_timed = case < CASES_TIMED_ONE_BY_ONE || case % CASES_PER_CLOCK_READING == 0;
        let is_late = is_timed && began.elapsed() > BATCH_TIME;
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
    sees_every_call: bool,
    limits: Limits,
    summary: Summary,
    /// The outcome's number for each summary met so far.
    known: FxHashMap<Vec<u8>, u16>,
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
        let ending = match result {
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
            Err(error) => {
                is_costly |= error.is_instance_of::<PyMemoryError>(py);
                Err(error.into_value(py).into_bound(py))
            }
            Ok(value) => Ok(value),
        };
        let outcome = self.number(&ending, &ended)?;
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
            None if self.make_arguments.is_exact_instance_of::<PyTuple>() => {
                Ok(self.make_arguments.cast::<PyTuple>()?.clone())
            }
            None => Ok(self.make_arguments.call1((case,))?.cast_into::<PyTuple>()?),
        }
    }

    fn number(&mut self, ending: &Ending<'py>, ended: &Call) -> PyResult<u16> {
        let is_reused = ending.as_ref().is_ok_and(|value| self.is_reused(value));
        let is_summed_up = self.summarise(ending, ended, is_reused).is_some();
        if is_summed_up && let Some(&outcome) = self.known.get(&self.summary.bytes) {
            return Ok(outcome);
        }
        let (value, error) = (ending.as_ref().ok(), ending.as_ref().err());
        let seen = (value, error, &ended.interruption, &ended.printed, is_reused);
        let outcome = self.observe.call1(seen)?.extract()?;
        meter::restart(Some(self.limits));
        if is_summed_up {
            self.known.insert(self.summary.bytes.clone(), outcome);
        }
        Ok(outcome)
    }

    /// Whether it is the very list that was returned last.
    fn is_reused(&mut self, value: &Bound<'py, PyAny>) -> bool {
        value.is_exact_instance_of::<PyList>()
            && self.batch.last_list.replace(value.clone().unbind()).is_some_and(|it| it.is(value))
    }

    /// Nothing unless the summary stands for the whole outcome.
    fn summarise(&mut self, ending: &Ending<'py>, ended: &Call, is_reused: bool) -> Option<()> {
        if self.sees_every_call || ended.interruption.is_some() {
            return None;
        }
        let summary = &mut self.summary;
        summary.clear();
        summary.bytes.extend([u8::from(is_reused), u8::from(ended.is_misled)]);
        match ending {
            Ok(value) => summary.add_value(value)?,
            Err(error) => summary.add_error(error)?,
        }
        // What is printed in place of a result may be the answer.
        summary.add_text(if summary.holds_none { &ended.printed } else { "" })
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
