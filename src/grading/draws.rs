//! Whether legal codes were drawn uniformly, and whether two functions draw alike.
//!
//! Every test uses a proven bound on its tail, not an approximation, and `RISK` is split between
//! them all. So a fair draw is accused with probability under `RISK`, whatever the rules.

use std::collections::BTreeMap;

use crate::mastermind::{Code, Peg, Rules};

const RISK: f64 = 1e-7;
/// The tests in `flaw`, each of which gets an equal part of the risk.
const TESTS: f64 = 6.0;

/// Enough draws to miss no code where there are few, and still quick where there are many.
pub fn draws_needed(rules: Rules) -> usize {
    rules.code_count().saturating_mul(30).clamp(10_000, 50_400) as usize
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// These pegs, at these places, came `seen` times where about `expected` were due.
    Frequency { pegs: Vec<(usize, Peg)>, seen: usize, expected: f64 },
    /// Only `seen` different codes came, where about `expected` were due.
    Variety { seen: usize, expected: f64 },
    /// No single count stands out, but together they are too uneven.
    Uneven,
    /// A draw depends on the one before it.
    Serial,
}

/// The plainest evidence against uniform, independent draws, if there is any.
pub fn flaw(rules: Rules, codes: &[Code]) -> Option<Flaw> {
    let places = 0..rules.length();
    let singles: Vec<Vec<usize>> = places.clone().map(|place| vec![place]).collect();
    let couples: Vec<Vec<usize>> =
        places.clone().flat_map(|j| (0..j).map(move |i| vec![i, j])).collect();
    let counts = tally(codes.iter().copied());
    odd_frequency(rules, codes, &singles)
        .or_else(|| too_few_codes(rules, codes.len(), counts.len()))
        .or_else(|| odd_frequency(rules, codes, &couples))
        .or_else(|| odd_code(rules, codes.len(), &counts))
        .or_else(|| uneven(rules, codes.len(), &counts))
        .or_else(|| serial(rules, codes))
}

/// Compares two samples of one size. Each event is given as its counts in both, and the rank of
/// the one that differs most is returned, unless chance accounts for them all.
///
/// With equal laws, the occurrences of an event fall into either sample as fair coins do, only
/// more evenly (Hoeffding, 1963), so the binomial bound holds.
pub fn most_different(counts: &[(usize, usize)]) -> Option<usize> {
    let surprises = counts.iter().map(|&(one, other)| surprise(one, one + other, 0.5));
    let (rank, worst) = surprises.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (worst > threshold(counts.len() as f64)).then_some(rank)
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}

/// The surprise past which one of `events` two-sided counts is held against the function.
fn threshold(events: f64) -> f64 {
    (2.0 * events * TESTS / RISK).ln()
}

/// Chernoff's exponent: a binomial count is this far out on one side with probability at most
/// `exp(-surprise)`.
fn surprise(seen: usize, draws: usize, chance: f64) -> f64 {
    weighted_log(seen, draws as f64 * chance)
        + weighted_log(draws - seen, draws as f64 * (1.0 - chance))
}

fn weighted_log(seen: usize, expected: f64) -> f64 {
    if seen == 0 { 0.0 } else { seen as f64 * (seen as f64 / expected).ln() }
}

fn chance(rules: Rules, pegs: &[Peg]) -> f64 {
    rules.completions(pegs) as f64 / rules.code_count() as f64
}

/// The most surprising count of pegs at one of these sets of places.
fn odd_frequency(rules: Rules, codes: &[Code], place_sets: &[Vec<usize>]) -> Option<Flaw> {
    let symbols = rules.symbols();
    let choices = symbols.pow(place_sets[0].len() as u32);
    let mut worst = (threshold((choices * place_sets.len()) as f64), None);
    for places in place_sets {
        let mut counts = vec![0; choices];
        for code in codes {
            counts[places
                .iter()
                .rev()
                .fold(0, |choice, &place| choice * symbols + usize::from(code[place]))] += 1;
        }
        for (choice, &seen) in counts.iter().enumerate() {
            let pegs: Vec<Peg> = (0..places.len())
                .map(|digit| (choice / symbols.pow(digit as u32) % symbols) as Peg)
                .collect();
            let chance = chance(rules, &pegs);
            let surprise = surprise(seen, codes.len(), chance);
            if surprise > worst.0 {
                let pegs = places.iter().copied().zip(pegs).collect();
                worst = (
                    surprise,
                    Some(Flaw::Frequency { pegs, seen, expected: codes.len() as f64 * chance }),
                );
            }
        }
    }
    worst.1
}

/// One draw changes the number of different codes by one at most: McDiarmid's bound applies.
fn too_few_codes(rules: Rules, draws: usize, seen: usize) -> Option<Flaw> {
    let (codes, draws) = (rules.code_count() as f64, draws as f64);
    let expected = -codes * (draws * (-1.0 / codes).ln_1p()).exp_m1();
    let missing = (expected - seen as f64).max(0.0);
    (2.0 * missing * missing / draws > threshold(1.0)).then_some(Flaw::Variety { seen, expected })
}

/// A whole code that comes too often, too seldom or never.
fn odd_code(rules: Rules, draws: usize, counts: &BTreeMap<Code, usize>) -> Option<Flaw> {
    let codes = rules.code_count() as f64;
    let missing = rules.codes().find(|code| !counts.contains_key(code)).map(|code| (code, 0));
    let mut candidates =
        missing.into_iter().chain(counts.iter().map(|(&code, &seen)| (code, seen)));
    let (code, seen) =
        candidates.find(|&(_, seen)| surprise(seen, draws, 1.0 / codes) > threshold(codes))?;
    let pegs = code.iter().copied().enumerate().collect();
    Some(Flaw::Frequency { pegs, seen, expected: draws as f64 / codes })
}

/// The likelihood ratio over whole codes, with Agrawal's finite-sample bound (2020): with
/// `d` codes but one, `P(ratio > t) <= exp(-t) * (e * t / d)^d` for `t > d`.
fn uneven(rules: Rules, draws: usize, counts: &BTreeMap<Code, usize>) -> Option<Flaw> {
    let codes = rules.code_count() as f64;
    let ratio: f64 = counts.values().map(|&seen| weighted_log(seen, draws as f64 / codes)).sum();
    let freedom = codes - 1.0;
    let exponent = ratio - freedom - freedom * (ratio / freedom).ln();
    (ratio > freedom && exponent > threshold(1.0)).then_some(Flaw::Uneven)
}

/// How often two draws in a row agree at a place. The couples do not overlap, so that they are
/// independent.
fn serial(rules: Rules, codes: &[Code]) -> Option<Flaw> {
    let agreement: f64 = (0..rules.symbols() as Peg).map(|peg| chance(rules, &[peg]).powi(2)).sum();
    let is_odd = |place: usize| {
        let agreeing = codes.chunks_exact(2).filter(|two| two[0][place] == two[1][place]).count();
        surprise(agreeing, codes.len() / 2, agreement) > threshold(rules.length() as f64)
    };
    (0..rules.length()).any(is_odd).then_some(Flaw::Serial)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn variants() -> Vec<Rules> {
        [
            (6, 4, false, false),
            (6, 4, true, true),
            (3, 5, false, true),
            (2, 2, false, false),
            (10, 8, true, true),
        ]
        .map(|(colours, length, repeats, holes)| {
            Rules::new(colours, length, repeats, holes, 10).unwrap()
        })
        .into()
    }

    #[test]
    fn fair_draws_are_not_accused() {
        for rules in variants() {
            for (seed, draws) in
                (0..40).zip([0, 1, 16, 400, draws_needed(rules)].into_iter().cycle())
            {
                let mut random = Random::from_seed(seed);
                let codes: Vec<Code> = (0..draws).map(|_| rules.draw(&mut random)).collect();
                assert_eq!(flaw(rules, &codes), None, "{rules:?}, seed {seed}");
            }
        }
    }

    #[test]
    fn one_missing_code_is_found() {
        let (rules, missing) = (Rules::COURSE, Code::new(&[5, 0, 3, 1]));
        let mut random = Random::from_seed(1);
        let drawn = std::iter::repeat_with(|| rules.draw(&mut random));
        let codes: Vec<Code> =
            drawn.filter(|&code| code != missing).take(draws_needed(rules)).collect();
        let pegs = vec![(0, 5), (1, 0), (2, 3), (3, 1)];
        assert_eq!(flaw(rules, &codes), Some(Flaw::Frequency { pegs, seen: 0, expected: 30.0 }));
    }

    #[test]
    fn going_through_the_codes_in_order_is_not_drawing() {
        let codes: Vec<Code> = (0..30).flat_map(|_| Rules::COURSE.codes()).collect();
        assert_eq!(flaw(Rules::COURSE, &codes), Some(Flaw::Serial));
    }
}
