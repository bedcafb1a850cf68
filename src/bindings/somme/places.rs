//! Reading the cells, lines and boards that belong to a given puzzle.

use pyo3::prelude::*;

use crate::bindings::arguments::{integer, sequence, shown, type_error, value_error};
use crate::bindings::boards::read_board;
use crate::french::count;
use crate::objectif_somme::{Cell, Line, Puzzle};

pub fn read_cell(
    puzzle: &Puzzle,
    row: &Bound<'_, PyAny>,
    column: &Bound<'_, PyAny>,
) -> PyResult<Cell> {
    Ok(Cell {
        row: read_number(row, ("ligne", 'L'), puzzle.rows())?,
        column: read_number(column, ("colonne", 'C'), puzzle.columns())?,
    })
}

/// Any collection of pairs (row, column).
pub fn read_cells(puzzle: &Puzzle, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
    const MOST: usize = 10_000;
    const PAIR: &str = "un couple (ligne, colonne)";
    let items = value
        .try_iter()
        .map_err(|_| type_error(name, "une liste de couples (ligne, colonne)", value))?;
    let read = |(rank, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        if rank == MOST {
            return Err(value_error(format!("{name} a trop d'éléments : la limite est {MOST}.")));
        }
        let (item, place) = (item?, format!("{name}[{rank}]"));
        match sequence(&item, &place, PAIR, MOST)? {
            pair if pair.len() == 2 => read_cell(puzzle, &pair.get_item(0)?, &pair.get_item(1)?),
            _ => Err(type_error(place, PAIR, &item)),
        }
    };
    items.enumerate().map(read).collect()
}

/// A line by its name, such as "L0" or "c3".
pub fn read_line(puzzle: &Puzzle, value: &Bound<'_, PyAny>) -> PyResult<Line> {
    let name: String =
        value.extract().map_err(|_| type_error("nom", "un nom comme \"L0\" ou \"C1\"", value))?;
    puzzle.lines().find(|line| line.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        value_error(format!(
            "{} n'est pas dans la grille : ses lignes vont de L0 à L{}, et ses colonnes de C0 à C{}.",
            shown(value),
            puzzle.rows() - 1,
            puzzle.columns() - 1
        ))
    })
}

/// A board of the puzzle's own shape, row after row.
pub fn read_proposal(puzzle: &Puzzle, value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let cells = read_board(value, "plateau")?;
    if (cells.rows, cells.columns) != (puzzle.rows(), puzzle.columns()) {
        let shape =
            |rows, columns| format!("{} et {}", count(rows, "ligne"), count(columns, "colonne"));
        return Err(value_error(format!(
            "plateau a {}, alors que la grille a {}.",
            shape(cells.rows, cells.columns),
            shape(puzzle.rows(), puzzle.columns())
        )));
    }
    Ok(cells.digits)
}

pub fn pairs(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells.iter().map(|cell| (cell.row, cell.column)).collect()
}

fn read_number(
    value: &Bound<'_, PyAny>,
    (noun, letter): (&str, char),
    lines: usize,
) -> PyResult<usize> {
    usize::try_from(integer(value, noun)?).ok().filter(|&number| number < lines).ok_or_else(|| {
        value_error(format!(
            "Il n'y a pas de {noun} {} : les {noun}s vont de {letter}0 à {letter}{}.",
            shown(value),
            lines - 1
        ))
    })
}
