//! The next guess in a game under way.

use super::heuristic::best_among;
use super::packed::{Secret, colours_in};
use super::symmetry::Symmetry;
use super::{Possible, Stopped, Strategy, Watch};
use crate::mastermind::Code;
use crate::random::Random;

const QUICK_WORK: u64 = 30_000_000;
const QUICK_CODES: u64 = 120_000;
const SAMPLE: usize = 1000;

impl Strategy {
    /// The strategy's own guess. At least one code must be possible.
    pub fn guess(self, possible: &Possible, watch: &Watch) -> Result<Code, Stopped> {
        let (Self::Heuristic(criterion), 3..) = (self, possible.count()) else {
            return Ok(possible.codes().next().expect("a code is possible"));
        };
        let rules = possible.rules();
        let symmetry = possible.rows().iter().fold(Symmetry::new(rules), |s, r| s.after(&r.guess));
        let alive = colours_in(possible.codes());
        let guesses = possible.codes().chain(rules.codes());
        let guesses: Vec<_> = guesses.filter(|guess| symmetry.is_first(guess, alive)).collect();
        let secrets: Vec<_> = possible.codes().map(Secret::from).collect();
        let best = best_among(criterion, &guesses, &secrets, watch)?;
        watch.advance(1.0);
        Ok(best.guess)
    }

    /// A guess found with little work, and whether it is the strategy's own.
    pub fn quick_guess(self, possible: &Possible) -> (Code, bool) {
        let (Self::Heuristic(criterion), 3..) = (self, possible.count()) else {
            return (possible.codes().next().expect("a code is possible"), true);
        };
        if possible.rules().code_count() <= QUICK_CODES
            && let Ok(guess) = self.guess(possible, &Watch::with_budget(QUICK_WORK))
        {
            return (guess, true);
        }
        let mut random = Random::from_seed(0);
        let mut guesses: Vec<_> = if possible.count() <= SAMPLE as u64 {
            possible.codes().collect()
        } else {
            (0..SAMPLE).filter_map(|_| possible.draw(&mut random)).collect()
        };
        let secrets: Vec<_> = guesses.iter().copied().map(Secret::from).collect();
        guesses.extend((0..SAMPLE).map(|_| possible.rules().draw(&mut random)));
        let best = best_among(criterion, &guesses, &secrets, &Watch::default());
        (best.expect("nothing stops this search").guess, false)
    }
}
