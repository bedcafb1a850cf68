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

/// Scores two codes known only through `same(place in the secret, place in the guess)`, since
/// students' pegs need be neither hashable nor ordered. `used` is scratch space, one cell a peg.
#[inline]
pub fn score_with(used: &mut [bool], mut same: impl FnMut(usize, usize) -> bool) -> Feedback {
    let length = used.len();
    let well_placed = (0..length).filter(|&place| same(place, place)).count();
    used.fill(false);
    let mut present = 0;
    for guessed in 0..length {
        if let Some(hidden) = (0..length).find(|&hidden| !used[hidden] && same(hidden, guessed)) {
            used[hidden] = true;
            present += 1;
        }
    }
    // Only a `==` that is not transitive could find fewer pegs present than well placed.
    Feedback { well_placed, misplaced: usize::saturating_sub(present, well_placed) }
}
