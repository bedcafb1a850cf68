//! Comparing two codes whose pegs are any Python objects.

use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};
use pyo3::{ffi, intern};

use super::arguments::{sequence, shown, value_error};
use crate::french::count;
use crate::mastermind::{Feedback, MAX_LENGTH, score_with};

/// Scoring with `==` alone is quadratic; this many pegs still take a few milliseconds.
pub const MAX_PEGS: usize = 1000;

pub fn read_code<'py>(value: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyList>> {
    sequence(value, name, "une liste de pions", MAX_PEGS)
}

/// `==` as a list applies it to its items: an object equals itself.
#[inline]
pub fn equal(left: &Bound<'_, PyAny>, right: &Bound<'_, PyAny>) -> PyResult<bool> {
    // SAFETY: both objects are alive, and the error that -1 announces is fetched below.
    match unsafe { ffi::PyObject_RichCompareBool(left.as_ptr(), right.as_ptr(), ffi::Py_EQ) } {
        -1 => equal_as_arrays(left, right, PyErr::fetch(left.py())),
        answer => Ok(answer == 1),
    }
}

/// A peg may be a numpy array, an RGB triple say, whose `==` has no truth value.
#[cold]
fn equal_as_arrays(
    left: &Bound<'_, PyAny>,
    right: &Bound<'_, PyAny>,
    error: PyErr,
) -> PyResult<bool> {
    let py = left.py();
    if !error.is_instance_of::<PyException>(py) {
        return Err(error);
    }
    let to_list = intern!(py, "tolist");
    let compared =
        left.call_method0(to_list).and_then(|list| list.eq(right.call_method0(to_list)?));
    compared.map_err(|_| {
        let refusal = PyTypeError::new_err(format!(
            "les pions {} et {} ne peuvent pas être comparés avec ==.",
            shown(left),
            shown(right)
        ));
        refusal.set_cause(py, Some(error));
        refusal
    })
}

/// A secret and a guess of one length.
pub struct Pair<'py> {
    secret: Bound<'py, PyList>,
    guess: Bound<'py, PyList>,
    length: usize,
}

impl<'py> Pair<'py> {
    #[inline]
    pub fn read(secret: &Bound<'py, PyAny>, proposition: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (hidden, guess) =
            (read_code(secret, "secret")?, read_code(proposition, "proposition")?);
        let length = hidden.len();
        if length != guess.len() || length == 0 {
            let text =
                secret.is_instance_of::<PyString>() || proposition.is_instance_of::<PyString>();
            return Err(length_error(length, guess.len(), text));
        }
        Ok(Self { secret: hidden, guess, length })
    }

    pub fn is_win(&self) -> PyResult<bool> {
        for (hidden, guessed) in self.secret.iter().zip(self.guess.iter()) {
            if !equal(&hidden, &guessed)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub fn score(&self) -> PyResult<Feedback> {
        self.score_plain_pegs().map_or_else(|| self.score_any_pegs(), Ok)
    }

    /// The usual case: few pegs, all `str`, `int` or `None`. Their hashes rule out most
    /// comparisons, and no Python code can run, so the lists' items need no reference of ours.
    #[inline]
    fn score_plain_pegs(&self) -> Option<Feedback> {
        if self.length > MAX_LENGTH {
            return None;
        }
        let (secret, guess) =
            (plain_pegs(&self.secret, self.length)?, plain_pegs(&self.guess, self.length)?);
        let same = |hidden: usize, guessed: usize| {
            let ((left, left_hash), (right, right_hash)) = (secret[hidden], guess[guessed]);
            // SAFETY: the lists keep both objects alive, and comparing these types cannot fail.
            left_hash == right_hash
                && (left == right
                    || unsafe { ffi::PyObject_RichCompareBool(left, right, ffi::Py_EQ) } == 1)
        };
        Some(score_with(&mut [false; MAX_LENGTH][..self.length], same))
    }

    fn score_any_pegs(&self) -> PyResult<Feedback> {
        // Copied first, because a peg's `__eq__` could change the lists.
        let (secret, guess): (Vec<_>, Vec<_>) = self.secret.iter().zip(self.guess.iter()).unzip();
        let mut failure = None;
        let feedback = score_with(&mut vec![false; secret.len()], |hidden, guessed| {
            failure.is_none()
                && equal(&secret[hidden], &guess[guessed]).unwrap_or_else(|error| {
                    failure = Some(error);
                    false
                })
        });
        failure.map_or(Ok(feedback), Err)
    }
}

type HashedPeg = (*mut ffi::PyObject, ffi::Py_hash_t);

/// `length` is the list's own, and at most `MAX_LENGTH`.
#[inline]
fn plain_pegs(code: &Bound<'_, PyList>, length: usize) -> Option<[HashedPeg; MAX_LENGTH]> {
    let mut pegs = [(std::ptr::null_mut(), 0); MAX_LENGTH];
    for (place, slot) in pegs[..length].iter_mut().enumerate() {
        // SAFETY: the place is inside the list, so its item is a live object.
        let peg = unsafe {
            Borrowed::from_ptr(
                code.py(),
                ffi::PyList_GetItem(code.as_ptr(), place as ffi::Py_ssize_t),
            )
        };
        if !(peg.is_exact_instance_of::<PyString>()
            || peg.is_exact_instance_of::<PyInt>()
            || peg.is_none())
        {
            return None;
        }
        // SAFETY: hashing these types cannot fail.
        *slot = (peg.as_ptr(), unsafe { ffi::PyObject_Hash(peg.as_ptr()) });
    }
    Some(pegs)
}

#[cold]
fn length_error(secret: usize, guess: usize, given_as_text: bool) -> PyErr {
    if secret == guess {
        return value_error("secret et proposition sont vides : un code a au moins un pion.");
    }
    let hint = if given_as_text {
        " Dans une chaîne, chaque caractère compte pour un pion."
    } else {
        ""
    };
    value_error(format!(
        "secret a {} et proposition en a {guess} : les deux codes doivent avoir la même \
         longueur.{hint}",
        count(secret, "pion"),
    ))
}
