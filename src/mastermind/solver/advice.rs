//! The next guess in a game under way.

use super::conflict::agreeing;
use super::criterion::Criterion;
use super::heuristic::Contest;
use super::packed::{ANSWER_RANGE, all_feedbacks, feedback_of, scorer};
use super::strategy::Player;
use super::symmetry::Symmetry;
use super::{Job, Possible, Row, Stopped, Strategy, Watch};
use crate::mastermind::{Code, Feedback};
use crate::random::Random;

/// A quick guess scores at most so many pairs, and lists at most so many codes: a few hundredths
/// of a second with vectors, and under a second without.
const QUICK_WORK: u64 = 50_000_000;
const QUICK_CODES: u64 = 300_000;
const SAMPLE: usize = 1000;
/// Listing more would keep Ctrl-C waiting.
const MOST_LISTED_FOR_A_SPLIT: u64 = 5_000_000;

impl Strategy {
    /// The strategy's own guess. At least one code must be possible.
    pub fn guess(self, possible: &Possible, watch: &Watch) -> Result<Code, Stopped> {
        if let Some(guess) = self.obvious_guess(possible) {
            return Ok(guess);
        }
        let (rules, codes) = (possible.rules(), possible.codes().collect::<Vec<_>>());
        let symmetry = possible.rows().iter().fold(Symmetry::new(rules), |s, r| s.after(&r.guess));
        let task = watch.task();
        Player::new(self, rules, &codes, &task)?.choose(&codes, &symmetry, &task)
    }

    /// A guess found with little work, and whether it is the strategy's own.
    pub fn quick_guess(self, possible: &Possible) -> (Code, bool) {
        if let Some(guess) = self.obvious_guess(possible) {
            return (guess, true);
        }
        let rules = possible.rules();
        if rules.code_count() <= QUICK_CODES
            && self.check(Job::NextGuess, rules).is_ok()
            && let Ok(guess) = self.guess(possible, &Watch::with_budget(QUICK_WORK))
        {
            return (guess, true);
        }
        match self {
            Self::Heuristic(criterion) => (best_on_a_sample(criterion, possible), false),
            _ => (Self::Heuristic(Criterion::Entropy).quick_guess(possible).0, false),
        }
    }

    /// Every strategy plays the first possible code that tells all the others apart.
    fn obvious_guess(self, possible: &Possible) -> Option<Code> {
        if self == Self::FirstPossible {
            return possible.codes().next();
        }
        if possible.count() > ANSWER_RANGE as u64 {
            return None;
        }
        let codes: Vec<_> = possible.codes().collect();
        let tells_apart =
            |&guess: &Code| listed_split(codes.iter().copied(), guess).len() == codes.len();
        codes.iter().copied().find(tells_apart)
    }
}

/// Tries some possible codes and some others, against some possible codes.
fn best_on_a_sample(criterion: Criterion, possible: &Possible) -> Code {
    let mut random = Random::from_seed(0);
    let secrets: Vec<_> = if possible.count() <= SAMPLE as u64 {
        possible.codes().collect()
    } else {
        (0..SAMPLE).filter_map(|_| possible.draw(&mut random)).collect()
    };
    let others = (0..4 * SAMPLE).map(|_| possible.rules().draw(&mut random));
    let guesses = secrets.iter().copied().chain(others).collect();
    let best = Contest::new(criterion, &secrets).best_of(&guesses, &Watch::default().task());
    best.expect("nothing stops this search").guess
}

impl Possible {
    /// The answers that `guess` may get, in order, each with the number of codes that give it.
    pub fn split(&self, guess: Code, watch: &Watch) -> Result<Vec<(Feedback, u64)>, Stopped> {
        if self.count() <= MOST_LISTED_FOR_A_SPLIT {
            return Ok(listed_split(self.codes(), guess));
        }
        let mut classes = Vec::new();
        for answer in all_feedbacks(guess.len()) {
            let rows = [self.rows(), &[Row { guess, answer }]].concat();
            let size = agreeing(self.rules(), &rows, watch)?.count();
            classes.extend((size > 0).then_some((answer, size)));
        }
        Ok(classes)
    }
}

fn listed_split(codes: impl Iterator<Item = Code>, guess: Code) -> Vec<(Feedback, u64)> {
    let (answer_from, mut sizes) = (scorer(guess), [0; ANSWER_RANGE]);
    codes.for_each(|code| sizes[usize::from(answer_from(&code))] += 1);
    let classes = (0..).zip(sizes).filter(|&(_, size)| size > 0);
    classes.map(|(answer, size)| (feedback_of(answer), size)).collect()
}
