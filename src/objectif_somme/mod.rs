//! Objectif Somme: empty cells until every row and column adds up to its target.

mod check;

pub use check::{EXAM_BOARD, EXAM_COLUMN_TARGETS, EXAM_ROW_TARGETS, is_solved};
