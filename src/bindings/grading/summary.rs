//! A small plain result, or an error, as bytes, so that one met again and again is described only once.

use std::ffi::c_ulong;

use pyo3::exceptions::{PyBaseException, PyOSError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyString, PyTuple};
use pyo3::{ffi, intern};

/// Larger results seldom come twice.
const LONGEST: usize = 400;
const DEEPEST: usize = 4;

/// Two results have equal summaries only if nothing but their identity tells them apart.
#[derive(Default)]
pub struct Summary {
    pub bytes: Vec<u8>,
    pub holds_none: bool,
}

impl Summary {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.holds_none = false;
    }

    /// Nothing for what is large, or of a type that may be the student's own.
    pub fn add_value(&mut self, value: &Bound<'_, PyAny>) -> Option<()> {
        self.add(value, DEEPEST)
    }

    /// One of Python's own errors: its type, its message, and the way by which it came.
    pub fn add_error(&mut self, error: &Bound<'_, PyBaseException>) -> Option<()> {
        let (py, kind) = (error.py(), error.get_type());
        let flags: c_ulong = kind.getattr(intern!(py, "__flags__")).ok()?.extract().ok()?;
        let is_built_in = flags & ffi::Py_TPFLAGS_HEAPTYPE == 0;
        // An `OSError` keeps part of its message elsewhere.
        let is_whole = is_built_in && !error.is_instance_of::<PyOSError>();
        if !is_whole || !error.getattr(intern!(py, "__context__")).ok()?.is_none() {
            return None;
        }
        self.add_identity(&kind);
        self.add_value(&error.getattr(intern!(py, "args")).ok()?)?;
        let mut step = error.getattr(intern!(py, "__traceback__")).ok()?;
        while !step.is_none() {
            let frame = step.getattr(intern!(py, "tb_frame")).ok()?;
            self.add_identity(&frame.getattr(intern!(py, "f_code")).ok()?);
            self.add_value(&step.getattr(intern!(py, "tb_lasti")).ok()?)?;
            step = step.getattr(intern!(py, "tb_next")).ok()?;
        }
        Some(())
    }

    fn add_identity(&mut self, object: &Bound<'_, PyAny>) {
        self.bytes.push(b'@');
        self.bytes.extend(object.as_ptr().addr().to_le_bytes());
    }

    fn add(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> Option<()> {
        if let Ok(truth) = value.cast_exact::<PyBool>() {
            self.bytes.push(if truth.is_true() { b'T' } else { b'F' });
        } else if let Ok(number) = value.cast_exact::<PyInt>() {
            self.bytes.push(b'i');
            self.bytes.extend(number.extract::<i32>().ok()?.to_le_bytes());
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            self.add_items(b'(', tuple.iter(), depth)?;
        } else if let Ok(list) = value.cast_exact::<PyList>() {
            self.add_items(b'[', list.iter(), depth)?;
        } else if let Ok(text) = value.cast_exact::<PyString>() {
            self.add_text(&text.to_cow().ok()?)?;
        } else if value.is_none() {
            self.bytes.push(b'N');
            self.holds_none = true;
        } else {
            return None;
        }
        (self.bytes.len() <= LONGEST).then_some(())
    }

    fn add_items<'py>(
        &mut self,
        opening: u8,
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        self.bytes.push(opening);
        for item in items {
            self.add(&item, depth)?;
        }
        self.bytes.push(b'.');
        Some(())
    }

    pub fn add_text(&mut self, text: &str) -> Option<()> {
        (text.len() <= LONGEST).then(|| {
            self.bytes.push(b'"');
            self.bytes.extend(text.as_bytes());
            // No UTF-8 text holds this byte.
            self.bytes.push(0xff);
        })
    }
}

/// Quicker than `repr`, as a key.
#[pyfunction]
pub fn summary<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyBytes>> {
    let mut summary = Summary { bytes: Vec::with_capacity(LONGEST), holds_none: false };
    summary.add_value(value)?;
    Some(PyBytes::new(value.py(), &summary.bytes))
}
