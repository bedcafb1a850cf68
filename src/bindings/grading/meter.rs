//! The limits on one call of a student's function: steps, CPU time and printing.
//!
//! Guarded code evaluates `0 in METER` at each turn of a loop and each function entry. Once a limit
//! is passed, every such step raises, so a bare `except:` only delays the end.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

pyo3::create_exception!(pions._core.grading, Interrupted, PyBaseException);

/// Steps between two looks at the limits, so that a step is only a decrement.
const STRIDE: u32 = 128;
const MOST_PRINTED: usize = 1_000_000;
const KEPT_PRINTED: usize = 4_000;

static FUEL: AtomicU32 = AtomicU32::new(STRIDE);
static CALL: Mutex<Call> = Mutex::new(Call::IDLE);
/// `time.process_time`, taken before any student's code runs.
static CLOCK: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

#[derive(Clone, Copy, FromPyObject)]
pub struct Limits(pub u64, pub f64);

pub struct Call {
    limits: Option<Limits>,
    pub steps: u64,
    /// Read at the end of the first stride: most calls end sooner, and never pay for the clock.
    started: Option<f64>,
    pub interruption: Option<String>,
    pub printed: String,
    printed_length: usize,
}

impl Call {
    const IDLE: Self = Self {
        limits: None,
        steps: 0,
        started: None,
        interruption: None,
        printed: String::new(),
        printed_length: 0,
    };

    fn interrupt(&mut self, reason: &str) -> PyErr {
        // Outside a call nothing would ever lift it.
        if self.limits.is_none() {
            return Interrupted::new_err(reason.to_owned());
        }
        self.steps +=
            u64::from(STRIDE - FUEL.swap(0, Relaxed)) * u64::from(self.interruption.is_none());
        Interrupted::new_err(self.interruption.get_or_insert_with(|| reason.to_owned()).clone())
    }
}

/// No Python code may run inside `change`, as it could take a step.
fn with_call<T>(change: impl FnOnce(&mut Call) -> T) -> T {
    change(&mut CALL.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

/// Ends the running call, if any, and starts one under `limits`. Gives what the ended one did.
pub fn restart(limits: Option<Limits>) -> Call {
    let mut ended = with_call(|call| std::mem::replace(call, Call { limits, ..Call::IDLE }));
    if ended.interruption.is_none() {
        ended.steps += u64::from(STRIDE - FUEL.load(Relaxed));
    }
    FUEL.store(STRIDE, Relaxed);
    ended
}

#[cold]
fn refuel(py: Python<'_>) -> PyResult<bool> {
    let now: f64 = CLOCK.import(py, "time", "process_time")?.call0()?.extract()?;
    with_call(|call| {
        if let Some(Limits(steps, seconds)) = call.limits {
            if call.interruption.is_some() || call.steps >= steps {
                return Err(call.interrupt("steps"));
            }
            if now - *call.started.get_or_insert(now) > seconds {
                return Err(call.interrupt("time"));
            }
        }
        call.steps += u64::from(STRIDE);
        FUEL.store(STRIDE, Relaxed);
        Ok(true)
    })
}

#[pyclass(frozen, module = "pions._core.grading")]
struct Meter;

#[pymethods]
impl Meter {
    /// One step. An operator costs less than a call.
    fn __contains__(&self, py: Python<'_>, _item: &Bound<'_, PyAny>) -> PyResult<bool> {
        match FUEL.load(Relaxed).checked_sub(1) {
            Some(left) => {
                FUEL.store(left, Relaxed);
                Ok(true)
            }
            None => refuel(py),
        }
    }

    fn start(&self, limits: Limits) {
        restart(Some(limits));
    }

    /// Lifts the limits, and gives why the call was interrupted, if it was.
    fn stop(&self) -> Option<String> {
        restart(None).interruption
    }

    /// Ends the running call for good.
    fn interrupt(&self, reason: &str) -> PyResult<()> {
        Err(with_call(|call| call.interrupt(reason)))
    }

    /// Standard output's `write` during a call.
    fn write(&self, text: &Bound<'_, PyString>) -> PyResult<usize> {
        let written = text.to_string_lossy();
        with_call(|call| {
            let room = KEPT_PRINTED.saturating_sub(call.printed.len());
            call.printed.extend(written.chars().take(room));
            call.printed_length = call.printed_length.saturating_add(written.len());
            if call.limits.is_some() && call.printed_length > MOST_PRINTED {
                return Err(call.interrupt("output"));
            }
            Ok(written.chars().count())
        })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    CLOCK.import(py, "time", "process_time")?;
    module.add("Interrupted", py.get_type::<Interrupted>())?;
    module.add_class::<Meter>()?;
    module.add("METER", Meter)
}
