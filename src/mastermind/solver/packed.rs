//! Codes and answers in the forms that are quick to score.

use crate::mastermind::{Code, Feedback, MAX_COLOURS, MAX_LENGTH, Peg};

pub const MAX_SYMBOLS: usize = MAX_COLOURS + 1;

/// An answer in one byte: `PLACED` for each well-placed peg, plus one for each peg present.
pub type Answer = u8;
pub const PLACED: Answer = MAX_LENGTH as Answer;
/// One more than the highest `Answer`.
pub const ANSWER_RANGE: usize = MAX_LENGTH * (MAX_LENGTH + 1) + 1;

pub fn answer_of(feedback: Feedback) -> Answer {
    (feedback.well_placed * usize::from(PLACED + 1) + feedback.misplaced) as Answer
}

pub fn feedback_of(answer: Answer) -> Feedback {
    let (well_placed, misplaced) = (answer / (PLACED + 1), answer % (PLACED + 1));
    Feedback { well_placed: well_placed.into(), misplaced: misplaced.into() }
}

/// Every answer that codes of this length can get, in order. The last one wins.
pub fn all_feedbacks(length: usize) -> impl Iterator<Item = Feedback> {
    (0..=length)
        .flat_map(move |well_placed| {
            (0..=length - well_placed).map(move |misplaced| Feedback { well_placed, misplaced })
        })
        .filter(move |feedback| (feedback.well_placed, feedback.misplaced) != (length - 1, 1))
}

/// A peg that knows how many of its colour come before it. It is then present in a guess that has
/// more than so many, whatever the other pegs do: an answer becomes a sum over the secret's pegs.
#[derive(Clone, Copy)]
pub struct RankedPeg {
    pub place: u8,
    pub colour: Peg,
    pub rank: u8,
}

pub fn ranked(secret: &Code) -> impl Iterator<Item = RankedPeg> {
    // Four bits a colour.
    let mut seen = 0_u64;
    (0..).zip(secret.iter()).map(move |(place, &colour)| {
        let rank = (seen >> (4 * colour) & 0xf) as u8;
        seen += 1 << (4 * colour);
        RankedPeg { place, colour, rank }
    })
}

/// The answer that `guess` gets from any secret.
pub fn scorer(guess: Code) -> impl Fn(&Code) -> Answer {
    let bag = bag_of(&guess);
    let earned = move |peg: RankedPeg| {
        PLACED * u8::from(guess[usize::from(peg.place)] == peg.colour)
            + u8::from(bag[usize::from(peg.colour)] > peg.rank)
    };
    move |secret| ranked(secret).map(earned).sum()
}

/// How many pegs there are of each colour, padded to the width of a vector register.
pub type Bag = [u8; 16];

pub fn bag_of(pegs: &[Peg]) -> Bag {
    let mut bag = Bag::default();
    pegs.iter().for_each(|&peg| bag[usize::from(peg)] += 1);
    bag
}

/// The colours that appear in at least one of the codes, a bit each.
pub fn colours_in(codes: &[Code]) -> u16 {
    codes.iter().flat_map(|code| code.iter()).fold(0, |all, peg| all | 1 << peg)
}
