//! The answer to a guess.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback {
    pub well_placed: usize,
    pub misplaced: usize,
}

impl From<Feedback> for (usize, usize) {
    fn from(feedback: Feedback) -> Self {
        (feedback.well_placed, feedback.misplaced)
    }
}

/// Scores two codes of one length.
#[inline]
pub fn score<T: Eq>(secret: &[T], guess: &[T]) -> Feedback {
    // The same rule, but with the usual length known the compiler unrolls it without a branch.
    match (<&[T; 4]>::try_from(secret), <&[T; 4]>::try_from(guess)) {
        (Ok(secret), Ok(guess)) => by_counting(secret, guess),
        _ => by_counting(secret, guess),
    }
}

/// The third red of a guess is present if the secret has at least three.
#[inline(always)]
fn by_counting<T: Eq>(secret: &[T], guess: &[T]) -> Feedback {
    let times = |pegs: &[T], peg: &T| pegs.iter().filter(|&other| other == peg).count();
    let is_present = |&(place, peg): &(usize, &T)| times(&guess[..place], peg) < times(secret, peg);
    let present = guess.iter().enumerate().filter(is_present).count();
    let well_placed =
        secret.iter().zip(guess).filter(|(hidden, guessed)| hidden == guessed).count();
    Feedback { well_placed, misplaced: present - well_placed }
}
