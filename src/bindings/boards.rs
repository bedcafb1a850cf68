//! Reading a board of Objectif Somme and its targets, and writing a board back.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::arguments::{integer, sequence, shown, type_error, value_error};
use super::quick;
use crate::french::count;

const MAX_SIDE: usize = 1000;

/// A rectangle of digits, row after row.
pub struct Cells {
    pub digits: Vec<u8>,
    pub rows: usize,
    pub columns: usize,
}

pub fn read_board(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Cells> {
    let mut digits = [0; quick::MAX_CELLS];
    if let Some((rows, columns)) = quick::read_board(value.as_borrowed(), &mut digits) {
        return Ok(Cells { digits: digits[..rows * columns].to_vec(), rows, columns });
    }
    let rows = numbers(value, name, "une liste de lignes (une liste de listes)")?;
    let mut cells = Cells { digits: Vec::new(), rows: rows.len(), columns: 0 };
    if cells.rows == 0 {
        return Err(value_error(format!("{name} est vide : il faut au moins une ligne.")));
    }
    for row in 0..cells.rows {
        let line = numbers(
            &rows.get_item(row)?,
            format_args!("{name} : la ligne L{row}"),
            "une liste de chiffres",
        )?;
        let length = line.len();
        if row == 0 {
            cells.columns = length;
        }
        if length != cells.columns || length == 0 {
            return Err(ragged(name, row, length, cells.columns));
        }
        for (column, cell) in line.iter().enumerate() {
            cells.digits.push(digit(&cell, name, row, column)?);
        }
    }
    Ok(cells)
}

pub fn read_row_targets(value: &Bound<'_, PyAny>, cells: &Cells) -> PyResult<Vec<i64>> {
    read_targets(value, "ciblesLignes", ("ligne", 'L'), cells.rows)
}

pub fn read_column_targets(value: &Bound<'_, PyAny>, cells: &Cells) -> PyResult<Vec<i64>> {
    read_targets(value, "ciblesColonnes", ("colonne", 'C'), cells.columns)
}

/// Fresh lists of ints. pyo3 would turn a slice of `u8` into `bytes`.
pub fn board_as_lists<'py>(
    py: Python<'py>,
    digits: &[u8],
    columns: usize,
) -> PyResult<Bound<'py, PyList>> {
    let rows = digits.chunks(columns).map(|row| PyList::new(py, row));
    PyList::new(py, rows.collect::<PyResult<Vec<_>>>()?)
}

fn read_targets(
    value: &Bound<'_, PyAny>,
    name: &str,
    (noun, letter): (&str, char),
    lines: usize,
) -> PyResult<Vec<i64>> {
    let mut targets = vec![0; lines];
    if quick::read_targets(value.as_borrowed(), &mut targets).is_some() {
        return Ok(targets);
    }
    let given = numbers(value, name, "une liste d'entiers")?;
    if given.len() != lines {
        return Err(miscounted(name, (noun, letter), given.len(), lines));
    }
    let target =
        |(line, target)| integer(&target, format_args!("{name} : la cible de {letter}{line}"));
    given.iter().enumerate().map(target).collect()
}

/// A sequence that is not a string: `"79232"` is refused whole, not character by character.
/// It is copied, because an item's `__index__` could change a list's length.
fn numbers<'py>(
    value: &Bound<'py, PyAny>,
    name: impl Display,
    expected: &str,
) -> PyResult<Bound<'py, PyTuple>> {
    if value.is_exact_instance_of::<PyString>() {
        return Err(type_error(name, expected, value));
    }
    Ok(sequence(value, name, expected, MAX_SIDE)?.to_tuple())
}

fn digit(cell: &Bound<'_, PyAny>, name: &str, row: usize, column: usize) -> PyResult<u8> {
    let place = format_args!("{name} : la case L{row} C{column}");
    match integer(cell, place) {
        Ok(digit @ 0..=9) => Ok(digit as u8),
        Ok(_) => Err(value_error(format!(
            "{place} vaut {} ; il faut un chiffre de 1 à 9, ou 0 pour une case vide.",
            shown(cell)
        ))),
        Err(_) => Err(type_error(place, "un entier de 0 (case vide) à 9", cell)),
    }
}

fn ragged(name: &str, row: usize, length: usize, columns: usize) -> PyErr {
    if columns == 0 {
        return value_error(format!("{name} : la ligne L0 est vide ; il faut au moins une case."));
    }
    value_error(format!(
        "{name} : la ligne L{row} a {}, alors que L0 en a {columns}. Toutes les lignes doivent \
         avoir la même longueur.",
        count(length, "case")
    ))
}

fn miscounted(name: &str, (noun, letter): (&str, char), given: usize, lines: usize) -> PyErr {
    let cause = if given < lines {
        format!("il manque la cible de {letter}{given}")
    } else {
        format!("il n'y a pas de {noun} {letter}{lines}")
    };
    value_error(format!(
        "{name} a {} pour un plateau de {} : {cause}.",
        count(given, "cible"),
        count(lines, noun)
    ))
}
