//! Reads, edits and writes TOML. Python has no reader before 3.11, and no writer at all.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::Text;
use crate::bindings::arguments::value_error;

/// Raises `ValueError(reason in English, offset in bytes)`, for the caller to put into French.
#[pyfunction]
pub fn parse_toml<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    to_python(py, &Value::InlineTable(document(text)?.into_table().into_inline_table()))
}

/// Sets each path to its value, or takes it out for `None`. The rest keeps its layout.
#[pyfunction]
pub fn edit_toml(text: &str, changes: Vec<(Vec<String>, Bound<'_, PyAny>)>) -> PyResult<String> {
    let mut document = document(text)?;
    for (path, value) in changes {
        let value = if value.is_none() { None } else { Some(from_python(&value)?) };
        put(document.as_table_mut(), &path, value)?;
    }
    Ok(document.to_string())
}

/// Puts the entries of a block in this order. Each takes its comments along.
#[pyfunction]
pub fn order_toml(text: &str, block: &str, names: Vec<String>) -> PyResult<String> {
    let mut document = document(text)?;
    let rank = |key: &Key| names.iter().position(|name| name == key.get());
    match document.get_mut(block) {
        Some(Item::Table(table)) => {
            let inner = table.iter().filter_map(|(_, item)| item.as_table()?.position());
            let mut positions: Vec<_> = inner.collect();
            positions.sort_unstable();
            table.sort_values_by(|one, _, other, _| rank(one).cmp(&rank(other)));
            let blocks = table.iter_mut().filter_map(|(_, item)| item.as_table_mut());
            let last = positions.last().copied();
            for (rank, inner) in blocks.enumerate() {
                place(inner, positions.get(rank).copied().or(last));
            }
        }
        Some(Item::Value(Value::InlineTable(table))) => {
            table.sort_values_by(|one, _, other, _| rank(one).cmp(&rank(other)));
        }
        _ => {}
    }
    Ok(document.to_string())
}

fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    table
        .iter_mut()
        .filter_map(|(_, item)| item.as_table_mut())
        .for_each(|inner| place(inner, position));
}

fn document(text: &str) -> PyResult<DocumentMut> {
    text.parse().map_err(|error: toml_edit::TomlError| {
        let offset = error.span().map_or(0, |span| span.start);
        PyValueError::new_err((error.message().to_owned(), offset))
    })
}

fn put(table: &mut dyn TableLike, path: &[String], value: Option<Value>) -> PyResult<()> {
    let [key, rest @ ..] = path else { return Ok(()) };
    if !rest.is_empty() {
        if !table.contains_key(key) && value.is_some() {
            let mut block = Table::new();
            block.set_implicit(true);
            table.insert(key, Item::Table(block));
        }
        let Some(item) = table.get_mut(key) else { return Ok(()) };
        let inner = item.as_table_like_mut();
        return put(
            inner.ok_or_else(|| value_error(format!("{key} n'est pas un bloc.")))?,
            rest,
            value,
        );
    }
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            // The comment at the end of its line stays.
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => _ = table.insert(key, Item::Value(new)),
        (_, None) => _ = table.remove(key),
    }
    Ok(())
}

/// The parser itself bounds the nesting.
fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::String(text) => text.value().into_bound_py_any(py),
        Value::Boolean(flag) => flag.value().into_bound_py_any(py),
        Value::Datetime(date) => date.value().to_string().into_bound_py_any(py),
        Value::Float(number) => number.value().into_bound_py_any(py),
        Value::Integer(number) => number.value().into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::InlineTable(table) => {
            let dict = PyDict::new(py);
            for (key, item) in table {
                dict.set_item(key, to_python(py, item)?)?;
            }
            Ok(dict.into_any())
        }
    }
}

fn from_python(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(flag) = value.extract::<bool>() {
        Ok(flag.into())
    } else if let Ok(number) = value.extract::<i64>() {
        Ok(number.into())
    } else if let Ok(number) = value.extract::<f64>() {
        Ok(number.into())
    } else if let Ok(Text(text)) = value.extract() {
        Ok(text.into())
    } else if let Ok(dict) = value.cast::<PyDict>() {
        let pairs = dict.iter().map(|(key, item)| Ok((key.to_string(), from_python(&item)?)));
        pairs.collect::<PyResult<InlineTable>>().map(Value::InlineTable)
    } else {
        value.try_iter()?.map(|item| from_python(&item?)).collect()
    }
}
