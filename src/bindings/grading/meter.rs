//! The limits on one call of a student's function: steps, CPU time, printing and drawing.
//!
//! Guarded code evaluates `0 in STEP` at each turn of a loop and each function entry. Once a limit
//! is passed, every such step raises, so a bare `except:` only delays the end.

use std::ffi::{c_int, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use pyo3::exceptions::PyBaseException;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

pyo3::create_exception!(pions._core.grading, Interrupted, PyBaseException);

/// Steps between two looks at the limits, so that a step is only a decrement.
const STRIDE: u32 = 128;
/// Text that a library draws can take a millisecond a step, so printing looks at the clock too.
const WRITES_PER_CLOCK_READING: u32 = 16;
const MOST_PRINTED: usize = 1_000_000;
/// Of one call, or of what is printed between two questions.
const KEPT_PRINTED: usize = 20_000;
/// Drawing a whole board takes a few thousand. More is a loop that waits for a click.
const MOST_WINDOW_USES: u32 = 50_000;

static FUEL: AtomicU32 = AtomicU32::new(STRIDE);
/// Most calls are over within a stride and print nothing: they never touch `STATE`.
static IS_TOUCHED: AtomicBool = AtomicBool::new(false);
/// Whether the call that ended last had been given a made-up answer.
static WAS_MISLED: AtomicBool = AtomicBool::new(false);
static STATE: Mutex<State> = Mutex::new(State { limits: None, call: Call::NEW });
/// `time.process_time`, taken before any student's code runs.
static CLOCK: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// Steps, and CPU seconds.
#[derive(Clone, Copy, FromPyObject)]
pub struct Limits(pub u64, pub f64);

struct State {
    limits: Option<Limits>,
    call: Call,
}

pub struct Call {
    pub steps: u64,
    pub interruption: Option<String>,
    pub printed: String,
    pub is_misled: bool,
    printed_length: usize,
    writes: u32,
    window_uses: u32,
    /// The clock when it was first looked at.
    started: Option<f64>,
}

impl Call {
    const NEW: Self = Self {
        steps: 0,
        interruption: None,
        printed: String::new(),
        printed_length: 0,
        writes: 0,
        window_uses: 0,
        is_misled: false,
        started: None,
    };
}

impl State {
    fn interrupt(&mut self, reason: &str) -> PyErr {
        // Outside a call nothing would ever lift it.
        if self.limits.is_none() {
            return Interrupted::new_err(reason.to_owned());
        }
        if self.call.interruption.is_none() {
            self.call.steps += u64::from(STRIDE - FUEL.swap(0, Relaxed));
        }
        Interrupted::new_err(
            self.call.interruption.get_or_insert_with(|| reason.to_owned()).clone(),
        )
    }
}

/// No Python code may run inside `change`, as it could take a step.
fn with_state<T>(change: impl FnOnce(&mut State) -> T) -> T {
    IS_TOUCHED.store(true, Relaxed);
    change(&mut STATE.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

/// Ends the running call and starts another under the same limits. Gives what the ended one did.
#[inline]
pub fn next_call() -> Call {
    let is_touched = IS_TOUCHED.load(Relaxed);
    let mut ended = if is_touched {
        with_state(|state| std::mem::replace(&mut state.call, Call::NEW))
    } else {
        Call::NEW
    };
    if ended.interruption.is_none() {
        ended.steps += u64::from(STRIDE - FUEL.load(Relaxed));
    }
    WAS_MISLED.store(ended.is_misled, Relaxed);
    IS_TOUCHED.store(false, Relaxed);
    FUEL.store(STRIDE, Relaxed);
    ended
}

/// The same, under other limits or none.
pub fn restart(limits: Option<Limits>) -> Call {
    with_state(|state| state.limits = limits);
    next_call()
}

fn check_time(py: Python<'_>) -> PyResult<()> {
    let now: f64 = CLOCK.import(py, "time", "process_time")?.call0()?.extract()?;
    with_state(|state| match state.limits {
        Some(Limits(_, seconds)) if now - *state.call.started.get_or_insert(now) > seconds => {
            Err(state.interrupt("time"))
        }
        _ => Ok(()),
    })
}

#[cold]
fn refuel(py: Python<'_>) -> PyResult<()> {
    check_time(py)?;
    with_state(|state| {
        let call = &state.call;
        let is_over = |Limits(steps, _)| call.interruption.is_some() || call.steps >= steps;
        if state.limits.is_some_and(is_over) {
            return Err(state.interrupt("steps"));
        }
        state.call.steps += u64::from(STRIDE);
        FUEL.store(STRIDE, Relaxed);
        Ok(())
    })
}

/// `in` on `STEP`. A bare slot, because a pyo3 method costs three times as much.
unsafe extern "C" fn step(_this: *mut ffi::PyObject, _item: *mut ffi::PyObject) -> c_int {
    if let Some(left) = FUEL.load(Relaxed).checked_sub(1) {
        FUEL.store(left, Relaxed);
        return 1;
    }
    // SAFETY: the interpreter calls a slot with the thread attached, even while it shuts down.
    unsafe {
        Python::attach_unchecked(|py| {
            refuel(py).map_err(|error| error.restore(py)).map_or(-1, |()| 1)
        })
    }
}

fn step_object(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let contains = ffi::PyType_Slot { slot: ffi::Py_sq_contains, pfunc: step as *mut c_void };
    let mut slots = [contains, ffi::PyType_Slot::default()];
    let mut specification = ffi::PyType_Spec {
        name: c"pions._core.grading.Step".as_ptr(),
        basicsize: size_of::<ffi::PyObject>() as c_int,
        itemsize: 0,
        flags: ffi::Py_TPFLAGS_DEFAULT as _,
        slots: slots.as_mut_ptr(),
    };
    // SAFETY: the slots end with a null one and are copied by the call; the name is static.
    unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyType_FromSpec(&mut specification)) }?.call0()
}

#[pyclass(frozen, module = "pions._core.grading")]
struct Meter;

#[pymethods]
impl Meter {
    fn start(&self, limits: Limits) {
        restart(Some(limits));
    }

    /// Lifts the limits, and gives why the call was interrupted, if it was.
    fn stop(&self) -> Option<String> {
        restart(None).interruption
    }

    /// Ends the running call for good.
    fn interrupt(&self, reason: &str) -> PyResult<()> {
        Err(with_state(|state| state.interrupt(reason)))
    }

    /// Counts one order given to a window, or one question put to it.
    fn use_window(&self) -> PyResult<()> {
        with_state(|state| {
            state.call.window_uses = state.call.window_uses.saturating_add(1);
            if state.limits.is_some() && state.call.window_uses > MOST_WINDOW_USES {
                return Err(state.interrupt("window"));
            }
            Ok(())
        })
    }

    /// Notes that the running call has been given a made-up answer.
    fn mislead(&self) {
        with_state(|state| state.call.is_misled = true);
    }

    /// Whether the call that ended last had been given one.
    fn was_misled(&self) -> bool {
        WAS_MISLED.load(Relaxed)
    }

    /// What the running call has printed since this was last asked.
    fn take_printed(&self) -> String {
        with_state(|state| std::mem::take(&mut state.call.printed))
    }

    /// Standard output's `write` during a call.
    fn write(&self, text: &Bound<'_, PyString>) -> PyResult<usize> {
        let written = text.to_string_lossy();
        let writes = with_state(|state| {
            let room = KEPT_PRINTED.saturating_sub(state.call.printed.len());
            if written.len() <= room {
                state.call.printed.push_str(&written);
            } else {
                state.call.printed.extend(written.chars().take(room));
            }
            state.call.printed_length = state.call.printed_length.saturating_add(written.len());
            if state.limits.is_some() && state.call.printed_length > MOST_PRINTED {
                return Err(state.interrupt("output"));
            }
            state.call.writes = state.call.writes.wrapping_add(1);
            Ok(state.call.writes)
        })?;
        if writes % WRITES_PER_CLOCK_READING == 0 {
            check_time(text.py())?;
        }
        Ok(written.chars().count())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    CLOCK.import(py, "time", "process_time")?;
    module.add("Interrupted", py.get_type::<Interrupted>())?;
    module.add("STEP", step_object(py)?)?;
    module.add_class::<Meter>()?;
    module.add("METER", Meter)
}
