//! Codes and answers in the forms that are quick to score.

use crate::mastermind::{Code, Feedback, MAX_COLOURS, MAX_LENGTH};

pub const MAX_SYMBOLS: usize = MAX_COLOURS + 1;

/// An answer in one byte: `PLACED` for each well-placed peg, plus one for each peg present.
pub type Answer = u8;
pub const PLACED: Answer = MAX_LENGTH as Answer;

pub fn answer_of(feedback: Feedback) -> Answer {
    (feedback.well_placed * usize::from(PLACED + 1) + feedback.misplaced) as Answer
}

/// Every answer that codes of this length can get, in order. The last one wins.
pub fn all_feedbacks(length: usize) -> impl Iterator<Item = Feedback> {
    (0..=length)
        .flat_map(move |well_placed| {
            (0..=length - well_placed).map(move |misplaced| Feedback { well_placed, misplaced })
        })
        .filter(move |feedback| (feedback.well_placed, feedback.misplaced) != (length - 1, 1))
}

/// A code whose pegs each know how many of their colour come before them. A peg is then present
/// in a guess that has more than so many, whatever the other pegs do: scoring becomes a sum.
#[derive(Clone, Copy)]
pub struct Secret {
    pub code: Code,
    pub ranks: [u8; MAX_LENGTH],
}

impl From<Code> for Secret {
    fn from(code: Code) -> Self {
        let (mut seen, mut ranks) = ([0; MAX_SYMBOLS], [0; MAX_LENGTH]);
        for (rank, &peg) in ranks.iter_mut().zip(code.iter()) {
            *rank = seen[usize::from(peg)];
            seen[usize::from(peg)] += 1;
        }
        Self { code, ranks }
    }
}

/// The colours that appear in at least one of the codes, a bit each.
pub fn colours_in(codes: impl IntoIterator<Item = Code>) -> u16 {
    codes.into_iter().fold(0, |all, code| code.iter().fold(all, |all, peg| all | 1 << peg))
}
