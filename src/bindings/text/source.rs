//! What the tokenizer tells of a source. Lines and columns count from 0.

use std::collections::HashSet;

use pyo3::prelude::*;

use super::{Text, strings};
use crate::source::{brackets, names, tokens};

/// A bracket's line, its column and its sign.
type Bracket = (usize, usize, String);

#[pyfunction]
fn code_only(source: Text) -> String {
    tokens::code_only(&source.0)
}

#[pyfunction]
fn logical_lines(source: Text) -> Vec<(usize, usize)> {
    brackets::logical_lines(&tokens::tokens(&source.0).collect::<Vec<_>>())
}

/// Opening and closing brackets that lack a partner, or have one of another shape.
#[pyfunction]
fn unmatched_brackets(source: Text) -> Vec<(Option<Bracket>, Option<Bracket>)> {
    let all: Vec<_> = tokens::tokens(&source.0).collect();
    let bracket = |rank: usize| (all[rank].line, all[rank].column, all[rank].text.to_owned());
    let unsound = brackets::brackets(&all).into_iter().filter(|pair| !pair.is_sound(&all));
    unsound.map(|pair| (pair.opening.map(bracket), pair.closing.map(bracket))).collect()
}

#[pyfunction]
fn defined_functions(cells: Vec<Text>) -> HashSet<String> {
    names::defined_functions(&strings(cells))
}

#[pyfunction]
fn defined_classes(cells: Vec<Text>) -> HashSet<String> {
    names::defined_classes(&strings(cells))
}

#[pyfunction]
fn imports(cells: Vec<Text>) -> Vec<(String, Vec<String>)> {
    let all = cells.iter().flat_map(|cell| names::imports(&cell.0));
    all.map(|import| (import.module, import.names)).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("IN_STRING", tokens::IN_STRING)?;
    module.add_function(wrap_pyfunction!(code_only, module)?)?;
    module.add_function(wrap_pyfunction!(logical_lines, module)?)?;
    module.add_function(wrap_pyfunction!(unmatched_brackets, module)?)?;
    module.add_function(wrap_pyfunction!(defined_functions, module)?)?;
    module.add_function(wrap_pyfunction!(defined_classes, module)?)?;
    module.add_function(wrap_pyfunction!(imports, module)?)
}
