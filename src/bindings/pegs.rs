//! Comparing two codes whose pegs are any Python objects.

use pyo3::exceptions::{PyException, PyTypeError, PyUserWarning};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::arguments::{sequence, shown, string_hint, value_error};
use crate::french::count;
use crate::mastermind::{Feedback, score};

/// Scoring with `==` alone is quadratic; this many pegs still take a few milliseconds.
pub const MAX_PEGS: usize = 1000;

pub fn read_code<'py>(value: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyList>> {
    sequence(value, name, "une liste de pions", MAX_PEGS)
}

/// `==` as a list applies it to its items: an object equals itself.
fn equal<'py>(left: &Bound<'py, PyAny>, right: &Bound<'py, PyAny>) -> PyResult<bool> {
    // SAFETY: both objects are alive, and the error that -1 announces is fetched below.
    match unsafe { ffi::PyObject_RichCompareBool(left.as_ptr(), right.as_ptr(), ffi::Py_EQ) } {
        -1 => equal_as_arrays(left, right, PyErr::fetch(left.py())),
        answer => Ok(answer == 1),
    }
}

/// A peg may be a numpy array, an RGB triple say, whose `==` has no truth value.
#[cold]
fn equal_as_arrays<'py>(
    left: &Bound<'py, PyAny>,
    right: &Bound<'py, PyAny>,
    error: PyErr,
) -> PyResult<bool> {
    let py = left.py();
    if !error.is_instance_of::<PyException>(py) {
        return Err(error);
    }
    let items = |peg: &Bound<'py, PyAny>| py.get_type::<PyTuple>().call1((peg,));
    items(left).and_then(|left| left.eq(items(right)?)).map_err(|_| {
        let refusal = PyTypeError::new_err(format!(
            "les pions {} et {} ne peuvent pas être comparés avec ==.",
            shown(left),
            shown(right)
        ));
        refusal.set_cause(py, Some(error));
        refusal
    })
}

/// A secret and a guess of one length. Copied, because a peg's `__eq__` could change the lists.
pub struct Pair<'py> {
    secret: Bound<'py, PyTuple>,
    guess: Bound<'py, PyTuple>,
}

impl<'py> Pair<'py> {
    pub fn read(secret: &Bound<'py, PyAny>, proposition: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (hidden, guess) =
            (read_code(secret, "secret")?, read_code(proposition, "proposition")?);
        let length = hidden.len();
        if length != guess.len() || length == 0 {
            let hint = string_hint(secret).max(string_hint(proposition));
            return Err(length_error(length, guess.len(), hint));
        }
        let pair = Self { secret: hidden.to_tuple(), guess: guess.to_tuple() };
        pair.warn_of_typed_numbers()?;
        Ok(pair)
    }

    fn warn_of_typed_numbers(&self) -> PyResult<()> {
        let are_numbers =
            |code: &Bound<'_, PyTuple>| code.iter().all(|e| e.is_instance_of::<PyInt>());
        let are_texts =
            |code: &Bound<'_, PyTuple>| code.iter().all(|e| e.is_instance_of::<PyString>());
        let (one, other) = (&self.secret, &self.guess);
        if !(are_numbers(one) && are_texts(other) || are_texts(one) && are_numbers(other)) {
            return Ok(());
        }
        let message =
            c"Un code contient des nombres, et l'autre des textes : pour Python, 1 et \"1\" \
            sont différents. input() donne toujours un texte, que int() change en nombre.";
        let py = one.py();
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), message, 1)
    }

    pub fn is_win(&self) -> PyResult<bool> {
        for (hidden, guessed) in self.secret.iter().zip(self.guess.iter()) {
            if !equal(&hidden, &guessed)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A peg is known by the first place of the secret that holds its equal.
    pub fn score(&self) -> PyResult<Feedback> {
        let known = |peg| position(&self.secret, &peg);
        let secret = self.secret.iter().map(known).collect::<PyResult<Vec<_>>>()?;
        Ok(score(&secret, &self.guess.iter().map(known).collect::<PyResult<Vec<_>>>()?))
    }
}

pub fn position<'py>(
    pegs: &Bound<'py, PyTuple>,
    peg: &Bound<'py, PyAny>,
) -> PyResult<Option<usize>> {
    for (place, other) in pegs.iter().enumerate() {
        if equal(&other, peg)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

#[cold]
fn length_error(secret: usize, guess: usize, hint: &str) -> PyErr {
    if secret == guess {
        return value_error("secret et proposition sont vides : un code a au moins un pion.");
    }
    value_error(format!(
        "secret a {} et proposition en a {guess} : les deux codes doivent avoir la même \
         longueur.{hint}",
        count(secret, "pion"),
    ))
}
