//! What a call gave, reduced to what judging needs.

use crate::mastermind::{Feedback, MAX_LENGTH};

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

impl Answer {
    pub const RANKS: usize = (MAX_LENGTH + 1) * (MAX_LENGTH + 1);

    /// Numbers the right answers of one exercise, in their order.
    pub fn rank(self) -> usize {
        match self {
            Self::Counts(well_placed, misplaced) => {
                well_placed as usize * (MAX_LENGTH + 1) + misplaced as usize
            }
            other => usize::from(other == Self::Truth(true)),
        }
    }
}

impl From<Feedback> for Answer {
    fn from(feedback: Feedback) -> Self {
        Self::Counts(feedback.well_placed as i8, feedback.misplaced as i8)
    }
}
