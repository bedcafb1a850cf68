//! What is wrong with a board proposed as the solution of a puzzle.

use std::fmt::{self, Display};

use super::puzzle::{Cell, Line, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Cells may only be emptied.
    Altered {
        cell: Cell,
        original: u8,
        proposed: u8,
    },
    Sum {
        line: Line,
        sum: i32,
        target: i32,
    },
}

/// Altered cells, then rows, then columns. `proposed` has the puzzle's shape, row after row.
pub fn faults(puzzle: &Puzzle, proposed: &[u8]) -> Vec<Fault> {
    let at = |cell: Cell| proposed[cell.row * puzzle.columns() + cell.column];
    let altered = puzzle.cells().filter_map(|cell| {
        let (original, proposed) = (puzzle.digit(cell), at(cell));
        (proposed != 0 && proposed != original).then_some(Fault::Altered {
            cell,
            original,
            proposed,
        })
    });
    let sums = puzzle.lines().filter_map(|line| {
        let places = 0..puzzle.digits(line).len();
        let (sum, target) =
            (places.map(|place| i32::from(at(line.cell(place)))).sum(), puzzle.target(line));
        (sum != target || line.is_row() && sum == 0).then_some(Fault::Sum { line, sum, target })
    });
    altered.chain(sums).collect()
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Altered { cell, original: 0, proposed } => {
                write!(
                    out,
                    "La case {cell} contient {proposed}, alors qu'elle était vide au départ."
                )
            }
            Self::Altered { cell, original, proposed } => write!(
                out,
                "La case {cell} contient {proposed} au lieu de {original} : on peut vider une case, \
                 mais pas changer son chiffre."
            ),
            Self::Sum { line, sum, target } if sum == target => {
                write!(out, "{line} est vide : chaque ligne doit garder au moins un chiffre.")
            }
            Self::Sum { line, sum, target } if sum > target => {
                write!(out, "{line} fait {sum} au lieu de {target} : {} de trop.", sum - target)
            }
            Self::Sum { line, sum, target } => {
                write!(out, "{line} fait {sum} au lieu de {target} : il manque {}.", target - sum)
            }
        }
    }
}
