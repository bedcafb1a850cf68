//! The usual arguments of the course's functions, read as cheaply as the stable ABI allows: short
//! exact lists of exact `str`, `int` or `None`. Anything else gives `None`, and is then read, or
//! refused, by the general code.
//!
//! No Python code runs here, so a list keeps its items alive and they need no reference of ours.
//! That holds under the GIL only, which the module therefore declares that it needs.
//! In the stable ABI an item costs a call and a reference two, which would triple the time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::fast_call::Object;
use crate::mastermind::{Feedback, MAX_LENGTH, score};
use crate::objectif_somme::is_solved;

const MAX_SIDE: usize = 15;
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
const SMALL_INTS: usize = 256;

// `feedback_of` has one bit of a `u64` for each couple of pegs.
const _: () = assert!(MAX_LENGTH * MAX_LENGTH <= u64::BITS as usize);

#[derive(Clone, Copy)]
struct List<'a, 'py> {
    list: Object<'a, 'py>,
    length: usize,
}

/// A list as CPython has always laid it out. The stable ABI does not promise it, so `check_lists`
/// makes sure, and otherwise every list goes to the general code.
#[repr(C)]
struct ListObject {
    head: ffi::PyVarObject,
    items: *const *mut ffi::PyObject,
    capacity: ffi::Py_ssize_t,
}

static ARE_LISTS_KNOWN: AtomicBool = AtomicBool::new(false);

pub fn check_lists(py: Python<'_>) -> PyResult<()> {
    let sample = PyList::new(py, [10, 20, 30])?;
    if sample.get_type().getattr("__basicsize__")?.eq(size_of::<ListObject>())? {
        // SAFETY: the object has that size.
        let ListObject { items, capacity, .. } = unsafe { &*sample.as_ptr().cast() };
        // SAFETY: of its two fields, the one that is not the capacity leads to its three items.
        let is_in_place = |(place, item): (usize, Bound<'_, PyAny>)| unsafe {
            *items.add(place) == item.as_ptr()
        };
        ARE_LISTS_KNOWN
            .store(*capacity == 3 && sample.iter().enumerate().all(is_in_place), Relaxed);
    }
    Ok(())
}

impl<'a, 'py> List<'a, 'py> {
    #[inline]
    fn of(list: Object<'a, 'py>, longest: usize) -> Option<Self> {
        // SAFETY: a list is a variable-size object, whose size is part of the stable ABI.
        let length = (list.is_exact_instance_of::<PyList>() && ARE_LISTS_KNOWN.load(Relaxed))
            .then(|| unsafe { ffi::Py_SIZE(list.as_ptr()) })? as usize;
        (1..=longest).contains(&length).then_some(Self { list, length })
    }

    #[inline]
    fn starts_with_a_text(self) -> bool {
        self.items().next().is_some_and(|item| item.is_exact_instance_of::<PyString>())
    }

    #[inline]
    fn items(self) -> impl Iterator<Item = Object<'a, 'py>> {
        // SAFETY: the layout was checked, and the list holds `length` live objects.
        unsafe {
            let items = (*self.list.as_ptr().cast::<ListObject>()).items;
            let items = std::slice::from_raw_parts(items, self.length).iter();
            items.map(move |&item| Borrowed::from_ptr(self.list.py(), item))
        }
    }
}

/// Scores by the pegs' hashes, once equal hashes are known to mean equal pegs.
#[inline]
pub fn feedback(secret: Object<'_, '_>, guess: Object<'_, '_>) -> Option<Feedback> {
    let (secret, guess) = (List::of(secret, MAX_LENGTH)?, List::of(guess, MAX_LENGTH)?);
    // One code may hold the other's numbers as text, which deserves a warning.
    if secret.starts_with_a_text() != guess.starts_with_a_text() {
        return None;
    }
    match (secret.length, guess.length) {
        (4, 4) => feedback_of::<4>(secret, guess, 4),
        (length, other) if length == other => feedback_of::<MAX_LENGTH>(secret, guess, length),
        _ => None,
    }
}

#[inline(always)]
fn feedback_of<const ROOM: usize>(
    secret: List<'_, '_>,
    guess: List<'_, '_>,
    length: usize,
) -> Option<Feedback> {
    let ((hidden, hidden_hashes), (guessed, guessed_hashes)) =
        (hashed::<ROOM>(secret)?, hashed::<ROOM>(guess)?);
    // Collected without a branch, which the processor could not predict.
    let mut doubts = 0_u64;
    for s in 0..length {
        for g in 0..length {
            let is_doubtful = (hidden_hashes[s] == guessed_hashes[g]) & (hidden[s] != guessed[g]);
            doubts |= u64::from(is_doubtful) << (s * ROOM + g);
        }
    }
    while doubts != 0 {
        let pair = doubts.trailing_zeros() as usize;
        // SAFETY: both objects are alive, and comparing these types cannot fail.
        if unsafe {
            ffi::PyObject_RichCompareBool(hidden[pair / ROOM], guessed[pair % ROOM], ffi::Py_EQ)
        } != 1
        {
            return None;
        }
        doubts &= doubts - 1;
    }
    Some(score(&hidden_hashes[..length], &guessed_hashes[..length]))
}

#[inline(always)]
fn hashed<const ROOM: usize>(
    code: List<'_, '_>,
) -> Option<([*mut ffi::PyObject; ROOM], [ffi::Py_hash_t; ROOM])> {
    let (mut pegs, mut hashes) = ([std::ptr::null_mut(); ROOM], [0; ROOM]);
    for (place, peg) in code.items().enumerate().take(ROOM) {
        if !(peg.is_exact_instance_of::<PyString>()
            || peg.is_exact_instance_of::<PyInt>()
            || peg.is_none())
        {
            return None;
        }
        // SAFETY: hashing these types cannot fail.
        (pegs[place], hashes[place]) = (peg.as_ptr(), unsafe { ffi::PyObject_Hash(peg.as_ptr()) });
    }
    Some((pegs, hashes))
}

/// Tuples cannot change, so the usual answers are made once.
#[inline]
pub fn as_tuple(py: Python<'_>, feedback: Feedback) -> PyResult<Bound<'_, PyTuple>> {
    const COUNTS: usize = MAX_LENGTH + 1;
    static ANSWERS: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();
    let (well_placed, misplaced) = feedback.into();
    if well_placed + misplaced > MAX_LENGTH {
        return (well_placed, misplaced).into_pyobject(py);
    }
    let answer = |rank| (rank / COUNTS, rank % COUNTS).into_pyobject(py).map(Bound::unbind);
    let answers = ANSWERS.get_or_try_init(py, || (0..COUNTS * COUNTS).map(answer).collect())?;
    Ok(answers[well_placed * COUNTS + misplaced].bind(py).clone())
}

#[inline]
pub fn solved(
    board: Object<'_, '_>,
    row_targets: Object<'_, '_>,
    column_targets: Object<'_, '_>,
) -> Option<bool> {
    let (mut cells, mut rows, mut columns) = ([0; MAX_CELLS], [0; MAX_SIDE], [0; MAX_SIDE]);
    let (height, width) = read_board(board, &mut cells)?;
    read_targets(row_targets, &mut rows[..height])?;
    read_targets(column_targets, &mut columns[..width])?;
    Some(is_solved(&cells[..height * width], &rows[..height], &columns[..width]))
}

/// Fills `cells` row after row, and gives the height and the width.
#[inline(always)]
pub fn read_board(board: Object<'_, '_>, cells: &mut [u8; MAX_CELLS]) -> Option<(usize, usize)> {
    let ints = SmallInts::get(board.py());
    let (board, mut width) = (List::of(board, MAX_SIDE)?, 0);
    for (rank, row) in board.items().enumerate() {
        let row = List::of(row, MAX_SIDE).filter(|row| rank == 0 || row.length == width)?;
        width = row.length;
        for (cell, item) in cells[rank * width..].iter_mut().zip(row.items()) {
            *cell = ints.read(item).filter(|&digit| digit <= 9)?;
        }
    }
    Some((board.length, width))
}

/// Fills `targets`, if exactly that many are given.
#[inline(always)]
pub fn read_targets(given: Object<'_, '_>, targets: &mut [i64]) -> Option<()> {
    let ints = SmallInts::get(given.py());
    let given = List::of(given, MAX_SIDE).filter(|given| given.length == targets.len())?;
    for (target, item) in targets.iter_mut().zip(given.items()) {
        *target = ints.read(item)?.into();
    }
    Some(())
}

/// Python keeps one object for each small int, and lays them out at equal steps. An address thus
/// suggests a value, which identity confirms, with no call to the interpreter.
struct SmallInts {
    objects: [Py<PyInt>; SMALL_INTS],
    step_bits: u32,
}

impl SmallInts {
    #[inline]
    fn get(py: Python<'_>) -> &'static Self {
        static INTS: PyOnceLock<SmallInts> = PyOnceLock::new();
        INTS.get_or_init(py, || {
            let objects: [_; SMALL_INTS] = std::array::from_fn(|n| PyInt::new(py, n).unbind());
            let step = objects[1].as_ptr().addr().wrapping_sub(objects[0].as_ptr().addr());
            Self { objects, step_bits: step.trailing_zeros() }
        })
    }

    #[inline(always)]
    fn read(&self, item: Object<'_, '_>) -> Option<u8> {
        let offset = item.as_ptr().addr().wrapping_sub(self.objects[0].as_ptr().addr());
        let value = (offset >> self.step_bits) % SMALL_INTS;
        if self.objects[value].is(item) { Some(value as u8) } else { small_int(item) }
    }
}

#[cold]
fn small_int(item: Object<'_, '_>) -> Option<u8> {
    let mut overflow = 0;
    // SAFETY: the object is alive, and reading an exact int cannot fail: a huge one gives -1.
    let read = || unsafe { ffi::PyLong_AsLongAndOverflow(item.as_ptr(), &mut overflow) };
    item.is_exact_instance_of::<PyInt>().then(read)?.try_into().ok()
}
