//! The pairs of codes on which `victoire` and `positionnement` are tried.

use std::collections::{BTreeMap, BTreeSet};

use super::patterns::patterns;
use crate::mastermind::{Code, Peg, Rules};
use crate::random::Random;

/// Every pair of 4 pegs and 6 colours with repeats.
const MOST_CASES: usize = 1_679_616;
/// Seeded pairs added to the patterns where there are too many pairs to try them all.
const SEEDED_PAIRS: usize = 50_000;
/// The opening holds this many seeded pairs, and as many of the simplest patterns.
const OPENING_HALF: usize = 1_200;
/// The opening starts with seeded pairs alone: they use every colour, which patterns do not.
const SEEDED_START: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub secret: Code,
    pub guess: Code,
}

impl Pair {
    /// Fewest distinct colours first, then palette order.
    pub fn complexity(&self) -> (u32, Self) {
        (self.pegs().fold(0_u16, |seen, peg| seen | 1 << peg).count_ones(), *self)
    }

    pub fn pegs(&self) -> impl Iterator<Item = Peg> {
        self.secret.iter().chain(self.guess.iter()).copied()
    }

    /// Whether either code holds the same peg twice.
    pub fn has_repeat(&self) -> bool {
        repeats(&self.secret) || repeats(&self.guess)
    }

    /// The one place at which the codes differ, if there is just one.
    fn only_difference(&self) -> Option<usize> {
        let mut places = (0..self.secret.len()).filter(|&at| self.secret[at] != self.guess[at]);
        places.next().filter(|_| places.next().is_none())
    }
}

fn repeats(code: &Code) -> bool {
    (1..code.len()).any(|place| code[..place].contains(&code[place]))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every legal pair: passing is a proof.
    Everything,
    /// Every pattern of equal and different pegs, and a seeded sample.
    Patterns,
    Sample,
}

/// Each pair comes once. The opening meets every answer early, so that a slow function can be
/// judged on it alone.
pub struct PairCases {
    pub rules: Rules,
    pub pairs: Vec<Pair>,
    pub coverage: Coverage,
}

impl PairCases {
    pub fn new(rules: Rules) -> Self {
        let mut random = Random::from_seed(0);
        let opening = opening(rules, &mut random);
        if rules.code_count().pow(2) <= MOST_CASES as u64 {
            let codes: Vec<Code> = rules.codes().collect();
            let all = codes
                .iter()
                .flat_map(|&secret| codes.iter().map(move |&guess| Pair { secret, guess }));
            return Self {
                rules,
                pairs: followed_by(opening, all),
                coverage: Coverage::Everything,
            };
        }
        let (mut rest, complete) = patterns(rules, MOST_CASES - SEEDED_PAIRS);
        rest.extend((0..SEEDED_PAIRS).map(|_| related_pair(rules, &mut random)));
        rest.sort_unstable();
        rest.dedup();
        let coverage = if complete { Coverage::Patterns } else { Coverage::Sample };
        Self { rules, pairs: followed_by(opening, rest.into_iter()), coverage }
    }

    /// One pair of each pattern, where `new` has them all.
    pub fn patterns_only(rules: Rules) -> Self {
        let (pairs, complete) = patterns(rules, MOST_CASES - SEEDED_PAIRS);
        Self {
            rules,
            pairs,
            coverage: if complete { Coverage::Patterns } else { Coverage::Sample },
        }
    }

    /// For rules under which only the guess may repeat a colour.
    pub fn with_distinct_secrets(mut self) -> Self {
        self.pairs.retain(|pair| !repeats(&pair.secret));
        self
    }

    /// Brings forward a near miss at each place, so that the smallest sample has them all.
    pub fn with_near_misses_first(mut self) -> Self {
        for place in 0..self.rules.length() {
            let is_near_miss = |pair: &Pair| pair.only_difference() == Some(place);
            if let Some(found) = self.pairs.iter().skip(1).position(is_near_miss) {
                self.pairs[1..=found + 1].rotate_right(1);
            }
        }
        self
    }

    /// A quick look under other rules than the assignment's, for a remark.
    pub fn opening_only(rules: Rules) -> Self {
        Self { rules, pairs: opening(rules, &mut Random::from_seed(0)), coverage: Coverage::Sample }
    }
}

/// Whether, past the first pair, there is a near miss at each place.
pub fn has_every_near_miss(pairs: &[Pair]) -> bool {
    let places: BTreeSet<usize> = pairs.iter().skip(1).filter_map(Pair::only_difference).collect();
    pairs.first().is_some_and(|first| places.len() == first.secret.len())
}

/// The opening, then those of the `sorted` pairs that are not in it.
fn followed_by(mut opening: Vec<Pair>, sorted: impl Iterator<Item = Pair>) -> Vec<Pair> {
    let mut done = opening.clone();
    done.sort_unstable();
    let mut done = done.into_iter().peekable();
    opening.extend(sorted.filter(|pair| {
        while done.next_if(|earlier| earlier < pair).is_some() {}
        done.peek() != Some(pair)
    }));
    opening
}

fn opening(rules: Rules, random: &mut Random) -> Vec<Pair> {
    let mut seeded = every_answer_in_turn(rules, random);
    let (mut mixed, _) = patterns(rules, OPENING_HALF);
    // First of all, so that a function that never ends is shown on the simplest case.
    let simplest = mixed.iter().copied().min_by_key(Pair::complexity);
    mixed.extend(seeded.split_off(SEEDED_START.min(seeded.len())));
    random.shuffle(&mut mixed);
    let mut seen = BTreeSet::new();
    simplest.into_iter().chain(seeded).chain(mixed).filter(|&pair| seen.insert(pair)).collect()
}

/// Seeded pairs that go round the possible answers, from the win down.
fn every_answer_in_turn(rules: Rules, random: &mut Random) -> Vec<Pair> {
    let mut met = BTreeMap::new();
    let mut turns: Vec<_> = (0..OPENING_HALF)
        .map(|_| {
            let pair = related_pair(rules, random);
            let answer = pair.secret.score(&pair.guess);
            let turn = met.entry(answer).and_modify(|turn| *turn += 1).or_insert(0_u32);
            (*turn, std::cmp::Reverse(answer), pair)
        })
        .collect();
    turns.sort_unstable();
    turns.into_iter().map(|(_, _, pair)| pair).collect()
}

/// A secret, and a guess a few edits away: two independent codes are almost never close.
fn related_pair(rules: Rules, random: &mut Random) -> Pair {
    let secret = rules.draw(random);
    let mut guess = secret.to_vec();
    for _ in 0..random.below(3 * rules.length()) {
        let (place, other) = (random.below(guess.len()), random.below(guess.len()));
        let peg = random.below(rules.symbols()) as Peg;
        if random.chance(3, 4) && rules.allows_next(&guess, peg) {
            guess[place] = peg;
        } else {
            guess.swap(place, other);
        }
    }
    Pair { secret, guess: Code::new(&guess) }
}
