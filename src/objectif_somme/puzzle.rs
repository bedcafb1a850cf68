//! The vocabulary: a puzzle is digits and targets; a line is a row or a column.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 2..=15;
/// Room for one side, rounded up so that a set of lines is a `u32`.
pub(super) const SLOTS: usize = 16;
pub(super) const LINES: usize = 2 * SLOTS;
/// Far above any sum, so that a mistyped target is reported rather than refused.
const LARGEST_TARGET: u64 = 1_000_000_000;

/// Some places along one line, a bit for each.
pub type Places = u16;

/// The ranks of the bits that are set, lowest first.
#[inline]
pub(super) fn each(bits: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "L{} C{}", self.row, self.column)
    }
}

/// Rows are numbered from 0, and columns from `SLOTS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub(super) usize);

impl Line {
    pub fn row(row: usize) -> Self {
        Self(row)
    }

    pub fn column(column: usize) -> Self {
        Self(SLOTS + column)
    }

    pub fn is_row(self) -> bool {
        self.0 < SLOTS
    }

    /// The 2 of L2 or C2, which is also this line's place along any line that crosses it.
    pub fn number(self) -> usize {
        self.0 % SLOTS
    }

    pub fn crossing(self, place: usize) -> Self {
        Self(((self.0 & SLOTS) ^ SLOTS) | (place % SLOTS))
    }

    pub fn cell(self, place: usize) -> Cell {
        let (row, column) = if self.is_row() { (self.0, place) } else { (place, self.number()) };
        Cell { row, column }
    }

    /// The remainder spares every table look-up its bounds check.
    pub(super) fn index(self) -> usize {
        self.0 % LINES
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.is_row() { 'L' } else { 'C' }, self.number())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    Side(&'static str),
    HugeTarget(Line),
}

impl Display for Malformed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(noun) => {
                write!(out, "Une grille doit avoir de {} à {} {noun}.", SIDES.start(), SIDES.end())
            }
            Self::HugeTarget(line) => {
                write!(out, "La cible de {line} est démesurée : aucune somme ne dépasse 135.")
            }
        }
    }
}

fn check_size(rows: usize, columns: usize) -> Result<(), Malformed> {
    match (SIDES.contains(&rows), SIDES.contains(&columns)) {
        (false, _) => Err(Malformed::Side("lignes")),
        (_, false) => Err(Malformed::Side("colonnes")),
        _ => Ok(()),
    }
}

/// Well formed, but it may have any number of solutions. A 0 is a cell empty from the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    rows: usize,
    columns: usize,
    /// Each digit stands twice, in its row and in its column, so that both read alike.
    digits: [[u8; SLOTS]; LINES],
    targets: [i32; LINES],
}

impl Puzzle {
    /// `cells` holds the board row after row, one row and one column for each target.
    pub fn new(
        cells: &[u8],
        row_targets: &[i64],
        column_targets: &[i64],
    ) -> Result<Self, Malformed> {
        let mut puzzle = Self::blank(row_targets.len(), column_targets.len())?;
        for (row, digits) in cells.chunks(puzzle.columns).enumerate() {
            for (column, &digit) in digits.iter().enumerate() {
                puzzle.set_digit(Cell { row, column }, digit);
            }
        }
        for (line, &target) in puzzle.lines().zip(row_targets.iter().chain(column_targets)) {
            if target.unsigned_abs() > LARGEST_TARGET {
                return Err(Malformed::HugeTarget(line));
            }
            puzzle.targets[line.index()] = target as i32;
        }
        Ok(puzzle)
    }

    pub(super) fn blank(rows: usize, columns: usize) -> Result<Self, Malformed> {
        check_size(rows, columns)?;
        Ok(Self { rows, columns, digits: [[0; SLOTS]; LINES], targets: [0; LINES] })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The rows, then the columns.
    pub fn lines(&self) -> impl Iterator<Item = Line> + Clone + use<> {
        each(self.line_set()).map(Line)
    }

    pub(super) fn line_set(&self) -> u32 {
        ((1 << self.rows) - 1) | (((1 << self.columns) - 1) << SLOTS)
    }

    /// Row after row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    pub fn digit(&self, cell: Cell) -> u8 {
        self.digit_at(Line::row(cell.row), cell.column)
    }

    pub fn digit_at(&self, line: Line, place: usize) -> u8 {
        self.digits[line.index()][place % SLOTS]
    }

    pub fn digits(&self, line: Line) -> &[u8] {
        &self.digits[line.index()][..if line.is_row() { self.columns } else { self.rows }]
    }

    pub fn target(&self, line: Line) -> i32 {
        self.targets[line.index()]
    }

    pub fn row_targets(&self) -> &[i32] {
        &self.targets[..self.rows]
    }

    pub fn column_targets(&self) -> &[i32] {
        &self.targets[SLOTS..][..self.columns]
    }

    /// Both are the sum of the kept digits, so a puzzle where they differ has no solution.
    pub(super) fn target_totals(&self) -> [i64; 2] {
        [self.row_targets(), self.column_targets()]
            .map(|targets| targets.iter().copied().map(i64::from).sum())
    }

    /// The digits row after row, with 0 wherever `stays` is false.
    pub fn board(&self, stays: impl Fn(Cell) -> bool) -> Vec<u8> {
        let mut board = Vec::with_capacity(self.rows * self.columns);
        // Unlike `collect`, `for_each` compiles the cells to two plain loops.
        self.cells().for_each(|cell| board.push(self.digit(cell) * u8::from(stays(cell))));
        board
    }

    pub(super) fn set_digit(&mut self, cell: Cell, digit: u8) {
        self.digits[cell.row][cell.column] = digit;
        self.digits[SLOTS + cell.column][cell.row] = digit;
    }

    /// Changes the targets of the cell's row and column.
    pub(super) fn add_to_targets(&mut self, cell: Cell, amount: i32) {
        self.targets[cell.row] += amount;
        self.targets[SLOTS + cell.column] += amount;
    }
}

/// The cells that are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution(pub(super) [Places; SLOTS]);

impl Solution {
    pub fn keeps(&self, cell: Cell) -> bool {
        self.0[cell.row] >> cell.column & 1 == 1
    }

    pub(super) fn set(&mut self, cell: Cell, kept: bool) {
        let others = self.0[cell.row] & !(1 << cell.column);
        self.0[cell.row] = others | Places::from(kept) << cell.column;
    }
}
