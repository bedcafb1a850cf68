//! The exam's test of a finished board, and its example.

pub const EXAM_BOARD: [[u8; 5]; 5] =
    [[7, 9, 2, 3, 2], [8, 6, 3, 5, 1], [7, 7, 3, 2, 7], [6, 4, 5, 8, 2], [8, 6, 8, 8, 4]];
pub const EXAM_ROW_TARGETS: [i64; 5] = [13, 9, 12, 6, 4];
pub const EXAM_COLUMN_TARGETS: [i64; 5] = [15, 13, 5, 2, 9];

/// Whether every row and column meets its target and every row keeps a digit.
/// `cells` holds the board row after row, one row and one column for each target.
#[inline]
pub fn is_solved(cells: &[u8], row_targets: &[i64], column_targets: &[i64]) -> bool {
    let width = column_targets.len();
    let row_sum =
        |row: usize| cells[row * width..][..width].iter().map(|&cell| i64::from(cell)).sum::<i64>();
    let column_sum = |column: usize| {
        (0..row_targets.len()).map(|row| i64::from(cells[row * width + column])).sum::<i64>()
    };
    row_targets.iter().enumerate().all(|(row, &target)| target > 0 && row_sum(row) == target)
        && column_targets.iter().enumerate().all(|(column, &target)| column_sum(column) == target)
}
