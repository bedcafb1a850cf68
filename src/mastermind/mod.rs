//! Mastermind: codes, rules, scoring and drawing.

mod code;
mod draw;
mod rules;
mod score;

pub use code::{Code, MAX_LENGTH, Peg};
pub use draw::draw;
pub use rules::{IllegalCode, MAX_COLOURS, Rules, RulesError};
pub use score::{Feedback, score};

pub mod game;
pub mod solver;
