//! Finding the secret.
//!
//! A *row* is a guess and its answer. The codes that agree with every row are *possible*. A guess
//! splits them into *classes*, one for each answer it could get. A *strategy* picks the next guess;
//! its ties go to a possible code, then to the first in palette order.

mod advice;
mod conflict;
mod criterion;
mod heuristic;
mod kernel;
mod limits;
mod optimal;
mod packed;
mod possible;
mod strategy;
mod symmetry;
mod threads;
mod tree;
mod vectors;
mod watch;

pub use conflict::{conflict, corrections};
pub use limits::{Job, TooLarge};
pub use packed::all_feedbacks;
pub use possible::{Possible, Row};
pub use strategy::Strategy;
pub use tree::Tree;
pub use watch::{Stopped, Watch};
