//! Which cases a student's function is tried on, and what its answers are worth.
//!
//! Nothing here runs a function: answers arrive as plain data.

mod answer;
pub mod boards;
pub mod dialogues;
pub mod draws;
mod judge;
pub mod marks;
pub mod mistakes;
pub mod pairs;
mod patterns;
pub mod scale;
pub mod success;
mod symptoms;

pub use answer::Answer;
pub use judge::{Exam, Family, Judgement};
pub use symptoms::Symptom;
