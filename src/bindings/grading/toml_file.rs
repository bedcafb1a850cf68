//! TOML for assignment files. Python has no reader before 3.11, and `verifier` needs nothing but
//! the wheel.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use toml::de::{DeTable, DeValue};

/// Raises `ValueError(reason in English, offset in bytes)`, for the caller to put into French.
#[pyfunction]
pub fn parse_toml<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let table = DeTable::parse(text).map_err(|error| {
        PyValueError::new_err((
            error.message().to_owned(),
            error.span().map_or(0, |span| span.start),
        ))
    })?;
    converted(py, &DeValue::Table(table.into_inner()))
}

/// The parser itself bounds the nesting.
fn converted<'py>(py: Python<'py>, value: &DeValue<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        DeValue::String(text) => text.as_ref().into_bound_py_any(py),
        DeValue::Boolean(flag) => flag.into_bound_py_any(py),
        DeValue::Datetime(date) => date.to_string().into_bound_py_any(py),
        DeValue::Float(number) => number.as_str().parse().unwrap_or(f64::NAN).into_bound_py_any(py),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .unwrap_or(i64::MAX)
            .into_bound_py_any(py),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| converted(py, item.get_ref()));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        DeValue::Table(table) => {
            let dict = PyDict::new(py);
            for (key, item) in table {
                dict.set_item(key.get_ref().as_ref(), converted(py, item.get_ref())?)?;
            }
            Ok(dict.into_any())
        }
    }
}
