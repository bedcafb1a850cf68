//! What a call gave, reduced to what judging needs.

use crate::mastermind::Feedback;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Truth(bool),
    /// Well placed, then misplaced. Signed, because students' counts go below zero.
    Counts(i8, i8),
    /// Python's `None`.
    Nothing,
    /// A value of any other shape.
    Other,
    /// The call raised, or was interrupted.
    Failed,
}

impl From<Feedback> for Answer {
    fn from(feedback: Feedback) -> Self {
        Self::Counts(feedback.well_placed as i8, feedback.misplaced as i8)
    }
}
