//! Objectif Somme: empty cells until every row and column adds up to its target.

mod check;
mod explain;
mod game;
mod generate;
mod position;
mod puzzle;
mod reasoning;
mod review;
pub mod search;
mod transport;
mod wording;

pub use check::{EXAM_BOARD, EXAM_COLUMN_TARGETS, EXAM_ROW_TARGETS, is_solved};
pub use explain::{Reason, Step};
pub use game::{Game, Mark};
pub use generate::generate;
pub use position::Position;
pub use puzzle::{Cell, Line, Puzzle, SIDES, Solution};
pub use reasoning::Level;
pub use review::{Fault, faults};
