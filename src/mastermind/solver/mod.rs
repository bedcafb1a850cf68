//! Finding the secret.
//!
//! A *row* is a guess and its answer. The codes that agree with every row are *possible*. A guess
//! splits them into *classes*, one for each answer it could get. A *strategy* picks the next guess;
//! its ties go to a possible code, then to the first in palette order.

mod advice;
mod criterion;
mod heuristic;
mod kernel;
mod packed;
mod possible;
mod strategy;
mod symmetry;
mod threads;
mod watch;

pub use possible::{Possible, Row};
pub use strategy::{Strategy, TooLarge};
pub use watch::{Stopped, Watch};
