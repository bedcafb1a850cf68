//! Calls a function without packing its arguments into a tuple, which takes as long as scoring.
//!
//! `METH_FASTCALL` is the same since Python 3.7, but entered the stable ABI only in 3.10. So pyo3
//! does not use it for a wheel that also serves 3.9.

use std::ffi::{CString, c_int};
use std::mem::transmute;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyCFunction, PyDict, PyTuple};

const METH_FASTCALL: c_int = 0x80;

type Entry = unsafe extern "C" fn(
    *mut ffi::PyObject,
    *const *mut ffi::PyObject,
    ffi::Py_ssize_t,
    *mut ffi::PyObject,
) -> *mut ffi::PyObject;

pub type Object<'a, 'py> = Borrowed<'a, 'py, PyAny>;

/// A function that has a short way for its usual `N` arguments, given by position.
pub trait Shortcut<const N: usize> {
    /// `None` leaves them to the general function. It must not panic.
    fn call<'py>(arguments: [Object<'_, 'py>; N]) -> Option<Bound<'py, PyAny>>;

    fn general() -> &'static PyOnceLock<Py<PyCFunction>>;
}

/// Makes a function with the name and the help of `general`, that tries the shortcut first.
pub fn with_shortcut<'py, S: Shortcut<N>, const N: usize>(
    module: &Bound<'py, PyModule>,
    general: Bound<'py, PyCFunction>,
) -> PyResult<Bound<'py, PyCFunction>> {
    let text = |attribute| general.getattr(attribute)?.extract::<String>();
    let name = text("__name__")?;
    let help = format!("{name}{}\n--\n\n{}", text("__text_signature__")?, text("__doc__")?);
    let py = module.py();
    S::general().get_or_init(py, || general.unbind());
    // SAFETY: the interpreter casts it back, as the flags tell it to.
    let function = unsafe { transmute::<Entry, ffi::PyCFunction>(entry::<S, N>) };
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: CString::new(name)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunction: function },
        ml_flags: METH_FASTCALL | ffi::METH_KEYWORDS,
        ml_doc: CString::new(help)?.into_raw(),
    }));
    // SAFETY: the definition is never freed, and its flags describe `entry`.
    let made = unsafe { ffi::PyCFunction_NewEx(definition, module.as_ptr(), std::ptr::null_mut()) };
    // SAFETY: it is a new reference, or null with an error.
    Ok(unsafe { Bound::from_owned_ptr_or_err(py, made) }?.cast_into()?)
}

/// # Safety
///
/// Only the interpreter may call it: `values` holds `count` objects, then one for each of `names`.
unsafe extern "C" fn entry<S: Shortcut<N>, const N: usize>(
    _module: *mut ffi::PyObject,
    values: *const *mut ffi::PyObject,
    count: ffi::Py_ssize_t,
    names: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: the thread is attached, and the caller keeps the arguments alive.
    let py = unsafe { Python::assume_attached() };
    let value = |place: usize| unsafe { Borrowed::from_ptr(py, *values.add(place)) };
    let count = count as usize;
    if count == N
        && names.is_null()
        && let Some(result) = S::call(std::array::from_fn(value))
    {
        return result.into_ptr();
    }
    let in_general = |_: Python<'_>| {
        let keywords = PyDict::new(py);
        // SAFETY: it is null, or a tuple that the caller keeps alive.
        if let Some(names) = unsafe { Borrowed::from_ptr_or_opt(py, names) } {
            for (rank, name) in names.cast::<PyTuple>()?.iter().enumerate() {
                keywords.set_item(name, value(count + rank))?;
            }
        }
        let general = S::general().get(py).map(|function| function.bind(py)).into_pyobject(py)?;
        general.call(PyTuple::new(py, (0..count).map(value))?, Some(&keywords))
    };
    let result =
        |py: Python<'_>| in_general(py).map_err(|error| error.restore(py)).map(Bound::into_ptr);
    // SAFETY: as above. pyo3 must know it, to drop what an error holds.
    unsafe { Python::attach_unchecked(result) }.unwrap_or(std::ptr::null_mut())
}
