//! Checks the arguments of `dessiner`.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::bindings::boards::{board_as_lists, read_board, read_column_targets, read_row_targets};
use crate::bindings::pegs::read_code;

type Targets = Option<Vec<i64>>;

#[pyfunction]
pub fn read_drawn_list<'py>(value: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyList>> {
    read_code(value, name)
}

#[pyfunction]
pub fn read_drawn_board<'py>(
    plateau: &Bound<'py, PyAny>,
    rows: Option<&Bound<'py, PyAny>>,
    columns: Option<&Bound<'py, PyAny>>,
) -> PyResult<(Bound<'py, PyList>, Targets, Targets)> {
    let cells = read_board(plateau, "plateau")?;
    let rows = rows.map(|targets| read_row_targets(targets, &cells)).transpose()?;
    let columns = columns.map(|targets| read_column_targets(targets, &cells)).transpose()?;
    let board = board_as_lists(plateau.py(), &cells.digits, cells.columns)?;
    Ok((board, rows.map(|targets| targets.to_vec()), columns.map(|targets| targets.to_vec())))
}
