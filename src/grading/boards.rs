//! The boards on which `teste_solution` is tried: solutions, and near misses aimed at each way of
//! checking by halves. They stay in the exam's domain, 5 by 5 with targets from 1 to 45, but for
//! `of_other_sizes`.

use std::array::from_fn;
use std::collections::BTreeSet;

use crate::objectif_somme::{EXAM_BOARD, EXAM_COLUMN_TARGETS, EXAM_ROW_TARGETS, is_solved};
use crate::random::Random;

pub const SIDE: usize = 5;
pub type Cells = [[u8; SIDE]; SIDE];
pub type Sums = [i64; SIDE];

pub const EXAM_SOLUTION: Cells =
    [[0, 9, 2, 0, 2], [8, 0, 0, 0, 1], [7, 0, 3, 2, 0], [0, 4, 0, 0, 2], [0, 0, 0, 0, 4]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardCase {
    pub cells: Cells,
    pub row_targets: Sums,
    pub column_targets: Sums,
}

impl BoardCase {
    fn solved(cells: Cells) -> Self {
        Self { cells, row_targets: row_sums(&cells), column_targets: column_sums(&cells) }
    }

    pub fn is_solved(&self) -> bool {
        is_solved(self.cells.as_flattened(), &self.row_targets, &self.column_targets)
    }

    pub fn rows_met(&self) -> [bool; SIDE] {
        let sums = row_sums(&self.cells);
        from_fn(|row| sums[row] == self.row_targets[row])
    }

    pub fn columns_met(&self) -> [bool; SIDE] {
        self.transposed().rows_met()
    }

    /// Fewest filled cells first. Among those, the fewest wrong lines show the cause best.
    pub fn complexity(&self) -> (usize, usize, Self) {
        let filled = self.cells.as_flattened().iter().filter(|&&cell| cell != 0).count();
        let lines = self.rows_met().into_iter().chain(self.columns_met());
        (filled, lines.filter(|&met| !met).count(), *self)
    }

    pub fn transposed(&self) -> Self {
        let cells = from_fn(|row| from_fn(|column| self.cells[column][row]));
        Self { cells, row_targets: self.column_targets, column_targets: self.row_targets }
    }

    fn in_domain(&self) -> bool {
        self.row_targets.iter().chain(&self.column_targets).all(|target| (1..=45).contains(target))
    }

    fn edited(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }
}

pub fn row_sums(cells: &Cells) -> Sums {
    cells.map(|row| row.iter().map(|&cell| i64::from(cell)).sum())
}

pub fn column_sums(cells: &Cells) -> Sums {
    from_fn(|column| cells.iter().map(|row| i64::from(row[column])).sum())
}

pub fn running_totals(sums: Sums) -> Sums {
    from_fn(|line| sums[..=line].iter().sum())
}

/// Solutions and near misses take turns for as long as there are solutions.
pub fn cases() -> Vec<BoardCase> {
    let mut random = Random::from_seed(0);
    let mut bases = remarkable_solutions();
    bases.extend([2, 4, 5, 7].map(|tenths| random_solution(tenths, &mut random)));
    let mut all: BTreeSet<BoardCase> =
        bases.iter().flat_map(|&base| near_misses(base, &mut random)).collect();
    all.extend(bases);
    all.extend(telltale_misses());
    all.extend((0..300).map(|turn| random_solution(turn % 11, &mut random)));
    let (mut solutions, mut misses): (Vec<_>, Vec<_>) =
        all.into_iter().filter(BoardCase::in_domain).partition(BoardCase::is_solved);
    random.shuffle(&mut solutions);
    random.shuffle(&mut misses);
    // First of all, so that a function that never ends is shown on a simple board.
    let simplest = (0..solutions.len()).min_by_key(|&rank| solutions[rank].complexity());
    solutions.swap(0, simplest.unwrap_or(0));
    let rest = misses.split_off(solutions.len());
    solutions.into_iter().zip(misses).flat_map(<[_; 2]>::from).chain(rest).collect()
}

/// Rows of cells, the rows' targets and the columns'.
pub type AnyBoard = (Vec<Vec<i64>>, Vec<i64>, Vec<i64>);

/// For a statement that allows any size: each board, and whether it is solved. The first two are
/// the hand-out's examples.
pub fn of_other_sizes() -> Vec<(AnyBoard, bool)> {
    let example = vec![vec![3, 0, 5], vec![1, 4, 0]];
    let mut cases = vec![
        ((example.clone(), vec![8, 5], vec![4, 4, 5]), true),
        ((example, vec![8, 5], vec![4, 5, 4]), false),
    ];
    let mut random = Random::from_seed(0);
    for (height, width) in [(2, 2), (2, 3), (3, 2), (1, 4), (4, 1), (6, 6), (4, 7), (7, 4)] {
        let mut row = |_| (0..width).map(|_| 1 + random.below(9) as i64).collect();
        let cells: Vec<Vec<i64>> = (0..height).map(&mut row).collect();
        let rows: Vec<i64> = cells.iter().map(|row| row.iter().sum()).collect();
        let columns: Vec<i64> =
            (0..width).map(|column| cells.iter().map(|row| row[column]).sum()).collect();
        let missed = |targets: &[i64], line: usize| {
            targets.iter().enumerate().map(|(each, sum)| sum + i64::from(each == line)).collect()
        };
        cases.push(((cells.clone(), rows.clone(), columns.clone()), true));
        for line in 0..height {
            cases.push(((cells.clone(), missed(&rows, line), columns.clone()), false));
        }
        for line in 0..width {
            cases.push(((cells.clone(), rows.clone(), missed(&columns, line)), false));
        }
    }
    cases
}

fn remarkable_solutions() -> Vec<BoardCase> {
    let one_a_row = |columns: [usize; SIDE], digits: [u8; SIDE]| -> Cells {
        from_fn(|row| from_fn(|column| if column == columns[row] { digits[row] } else { 0 }))
    };
    let twin_rows =
        [[1, 2, 0, 0, 3], [0, 0, 4, 5, 0], [1, 2, 0, 0, 3], [6, 0, 0, 0, 0], [0, 0, 4, 5, 0]];
    [
        one_a_row([0, 1, 2, 3, 4], [2, 3, 4, 5, 6]),
        one_a_row([1, 2, 3, 4, 0], [2, 3, 4, 5, 6]),
        one_a_row([0, 1, 2, 3, 4], [3; SIDE]),
        twin_rows,
        [[9; SIDE]; SIDE],
        EXAM_SOLUTION,
        EXAM_BOARD,
    ]
    .map(BoardCase::solved)
    .into()
}

/// A digit in every row and column, and in about `tenths` tenths of the other cells.
fn random_solution(tenths: usize, random: &mut Random) -> BoardCase {
    let mut columns: [usize; SIDE] = from_fn(|column| column);
    random.shuffle(&mut columns);
    let mut cell = |row: usize, column| {
        let kept = column == columns[row] || random.chance(tenths, 10);
        if kept { 1 + random.below(9) as u8 } else { 0 }
    };
    BoardCase::solved(from_fn(|row| from_fn(|column| cell(row, column))))
}

fn near_misses(base: BoardCase, random: &mut Random) -> Vec<BoardCase> {
    let mut misses = wrong_rows(base);
    misses.extend(wrong_rows(base.transposed()).iter().map(BoardCase::transposed));
    misses
        .push(base.edited(|case| std::mem::swap(&mut case.row_targets, &mut case.column_targets)));
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        let others_in_row = row_sums(&base.cells)[row] > i64::from(base.cells[row][column]);
        let emptied = base.cells[row][column] != 0 && others_in_row;
        let digit = if emptied { 0 } else { 1 + random.below(9) as u8 };
        misses.push(base.edited(|case| case.cells[row][column] = digit));
    }
    misses
}

/// Every column is right. One row is above or below its target, or two are and the total holds.
fn wrong_rows(base: BoardCase) -> Vec<BoardCase> {
    let mut misses = Vec::new();
    for row in 0..SIDE {
        misses.extend([-1, 1].map(|gap| base.edited(|case| case.row_targets[row] += gap)));
        for other in 0..row {
            misses.push(base.edited(|case| case.row_targets.swap(row, other)));
            misses.push(base.edited(|case| {
                case.row_targets[row] += 1;
                case.row_targets[other] -= 1;
            }));
        }
    }
    misses
}

/// Wrong boards that only a particular mistake accepts. Without them, several mistakes would all
/// look like "always False". They are full enough never to be the simplest counterexample.
fn telltale_misses() -> Vec<BoardCase> {
    let small = BoardCase::solved([
        [1, 1, 0, 0, 0],
        [0, 1, 2, 0, 0],
        [0, 0, 1, 0, 3],
        [0, 0, 0, 1, 0],
        [2, 0, 0, 0, 1],
    ]);
    let (rows, columns) = (running_totals(small.row_targets), running_totals(small.column_targets));
    let sums_equal_indices =
        [[0; SIDE], [0, 0, 0, 0, 1], [0, 0, 0, 1, 1], [0, 0, 1, 1, 1], [0, 1, 1, 1, 1]];
    let exam = BoardCase {
        cells: EXAM_BOARD,
        row_targets: EXAM_ROW_TARGETS,
        column_targets: EXAM_COLUMN_TARGETS,
    };
    let mut misses = vec![
        exam,
        BoardCase { row_targets: rows, ..small },
        BoardCase { column_targets: columns, ..small },
        BoardCase { row_targets: rows, column_targets: columns, ..small },
        BoardCase {
            row_targets: rows,
            column_targets: columns.map(|sum| sum + rows[SIDE - 1]),
            ..small
        },
        BoardCase { cells: sums_equal_indices, ..small },
        small.edited(|case| case.row_targets[0] = rows[SIDE - 1]),
    ];
    for line in 0..SIDE {
        let empty_row = small.edited(|case| case.cells[line] = [0; SIDE]);
        misses.extend([empty_row, empty_row.transposed()]);
    }
    misses
}
