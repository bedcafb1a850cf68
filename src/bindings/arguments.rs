//! Reading plain arguments, with French errors that name the argument and what was expected.

use std::fmt::Display;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyMapping, PyString, PyTuple};
use pyo3::{ffi, intern};

use crate::random::Random;

/// An argument that may be left out. Unlike `Option`, it does not take `None` for "left out":
/// a `None` there is usually a student's function that forgot its `return`.
pub struct Optional<'py>(pub Option<Bound<'py, PyAny>>);

impl<'py> Optional<'py> {
    pub const ABSENT: Self = Self(None);

    pub fn read<T>(
        &self,
        default: T,
        read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<T> {
        self.0.as_ref().map_or(Ok(default), read)
    }
}

impl<'py> FromPyObject<'_, 'py> for Optional<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// How every error of the core becomes an exception.
#[cold]
pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

#[cold]
pub fn type_error(name: impl Display, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let hint = if value.is_none() {
        " Une fonction sans return renvoie None."
    } else if value.is_callable() {
        " Pour appeler une fonction, il faut des parenthèses."
    } else {
        ""
    };
    PyTypeError::new_err(format!("{name} doit être {expected}, pas {}.{hint}", described(value)))
}

/// What to add to a message about pegs that were given as one string.
pub fn string_hint(value: &Bound<'_, PyAny>) -> &'static str {
    if value.is_instance_of::<PyString>() {
        " Dans une chaîne, chaque caractère compte pour un pion : pour des noms, il faut une liste."
    } else {
        ""
    }
}

/// A value's `repr`, cut short enough for a message.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 60;
    let Ok(repr) = value.repr() else { return "cette valeur".to_owned() };
    let repr = repr.to_string_lossy();
    let mut text: String = repr.chars().take(LONGEST).filter(|c| !c.is_control()).collect();
    if repr.chars().nth(LONGEST).is_some() {
        text.push_str("...");
    }
    text
}

fn described(value: &Bound<'_, PyAny>) -> String {
    let type_name = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let kind = match type_name.as_str() {
        "NoneType" => return "None".to_owned(),
        "function" | "builtin_function_or_method" => return "une fonction".to_owned(),
        "type" => return "une classe".to_owned(),
        "bool" => "le booléen",
        "int" => "l'entier",
        "float" => "le flottant",
        "str" => "la chaîne",
        "list" => "la liste",
        "tuple" => "le tuple",
        "set" | "frozenset" => "l'ensemble (sans ordre)",
        "dict" => "le dictionnaire",
        other => return format!("un objet de type {other}"),
    };
    format!("{kind} {}", shown(value))
}

/// The items of a list, tuple, string, range or array. Sets and iterators have no places.
#[inline]
pub fn sequence<'py>(
    value: &Bound<'py, PyAny>,
    name: impl Display,
    expected: &str,
    longest: usize,
) -> PyResult<Bound<'py, PyList>> {
    match value.cast_exact::<PyList>() {
        Ok(list) if list.len() <= longest => Ok(list.clone()),
        _ => copied_sequence(value, &name, expected, longest),
    }
}

fn copied_sequence<'py>(
    value: &Bound<'py, PyAny>,
    name: &dyn Display,
    expected: &str,
    longest: usize,
) -> PyResult<Bound<'py, PyList>> {
    let py = value.py();
    let builtin = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyString>();
    // SAFETY: `value` is a live object, and this check cannot fail.
    let indexable = unsafe { ffi::PySequence_Check(value.as_ptr()) } != 0;
    if !builtin && (!indexable || value.cast::<PyMapping>().is_ok()) {
        return Err(type_error(name, expected, value));
    }
    let length = match value.len() {
        Ok(length) => length,
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => usize::MAX,
        Err(_) => return Err(type_error(name, expected, value)),
    };
    if length > longest {
        return Err(value_error(format!("{name} a trop d'éléments : la limite est {longest}.")));
    }
    // Plain values read better in a result or a message than numpy's scalars.
    let is_flat_array =
        value.getattr_opt(intern!(py, "ndim"))?.is_some_and(|rank| rank.eq(1).unwrap_or(false));
    let plain = if is_flat_array && value.hasattr(intern!(py, "tolist"))? {
        value.call_method0(intern!(py, "tolist"))?
    } else {
        value.clone()
    };
    PyList::new(py, plain.try_iter()?.take(length).collect::<PyResult<Vec<_>>>()?)
}

/// An `int` or a numpy integer, but not a bool. One too large for `i64` gives the nearest `i64`.
pub fn integer(value: &Bound<'_, PyAny>, name: impl Display) -> PyResult<i64> {
    if !value.is_instance_of::<PyBool>() {
        match value.extract::<i64>() {
            Ok(number) => return Ok(number),
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                return Ok(if value.lt(0)? { i64::MIN } else { i64::MAX });
            }
            Err(_) => {}
        }
    }
    Err(type_error(name, "un entier", value))
}

/// An integer that counts something. A negative one reads as 0, for the caller's range check.
pub fn size(value: &Bound<'_, PyAny>, name: &str) -> PyResult<usize> {
    Ok(usize::try_from(integer(value, name)?.max(0)).unwrap_or(usize::MAX))
}

/// A bool, or 0 or 1. Truthiness would read `"non"` as yes.
pub fn flag(value: &Bound<'_, PyAny>, name: &str) -> PyResult<bool> {
    value.extract::<bool>().or_else(|_| match value.extract::<u8>() {
        Ok(bit @ (0 | 1)) => Ok(bit == 1),
        _ => Err(type_error(name, "True ou False", value)),
    })
}

/// The generator for `graine`. Without one, Python's `random` gives the key, so that
/// `random.seed(n)` makes the draws repeat.
pub fn generator(py: Python<'_>, graine: Option<&Bound<'_, PyAny>>) -> PyResult<Random> {
    let seed = match graine {
        Some(graine) => {
            integer(graine, "graine")?;
            graine.call_method0(intern!(py, "__index__"))?
        }
        None => {
            py.import(intern!(py, "random"))?.call_method1(intern!(py, "getrandbits"), (256,))?
        }
    };
    let key_count = 1_u8.into_pyobject(py)?.lshift(256)?;
    let key = seed.rem(key_count)?.call_method1(intern!(py, "to_bytes"), (32, "little"))?;
    Ok(Random::from_key(key.extract()?))
}
