//! A row of pegs.

use std::ops::Deref;

use super::{Feedback, score};

/// A colour's place in the palette. An empty hole comes just after the last colour.
pub type Peg = u8;

pub const MAX_LENGTH: usize = 8;

/// Codes of one length compare in palette order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    pegs: [Peg; MAX_LENGTH],
    length: u8,
}

impl Code {
    /// Takes at most `MAX_LENGTH` pegs. Users' pegs go through `Rules::code` instead.
    pub fn new(pegs: &[Peg]) -> Self {
        let mut padded = [0; MAX_LENGTH];
        padded[..pegs.len()].copy_from_slice(pegs);
        Self { pegs: padded, length: pegs.len() as u8 }
    }

    pub fn score(&self, guess: &Code) -> Feedback {
        score(self, guess)
    }
}

impl Deref for Code {
    type Target = [Peg];

    fn deref(&self) -> &[Peg] {
        &self.pegs[..usize::from(self.length)]
    }
}
