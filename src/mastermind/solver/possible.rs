//! The codes that agree with every answer so far, counted and found without being listed.
//!
//! A code is cut in two halves. Its well-placed pegs are the sum of its halves', and its pegs
//! present depend only on its *bag*, its colours without their order. So halves that complete each
//! other are matched by groups: 11^4 halves and 1001 bags stand for 11^8 codes.

use std::collections::HashMap;
use std::hash::Hash;

use super::packed::{Bag, bag_of};
use crate::mastermind::{Code, Feedback, MAX_LENGTH, Peg, Rules};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub guess: Code,
    pub answer: Feedback,
}

#[derive(Clone, Copy)]
struct Half {
    pegs: Code,
    bag: usize,
}

/// A first half that begins at least one possible code.
struct Start {
    half: Half,
    /// Which group of second halves brings the well-placed pegs that it lacks.
    group: usize,
    codes_before: u64,
}

pub struct Possible {
    rules: Rules,
    rows: Vec<Row>,
    starts: Vec<Start>,
    groups: Vec<Vec<Half>>,
    /// By first bag, then second bag: whether together they have the right pegs present.
    bags_fit: Vec<Vec<bool>>,
    count: u64,
}

impl Possible {
    pub fn new(rules: Rules, rows: &[Row]) -> Self {
        let cut = rules.length() / 2;
        let (firsts, first_bags) = halves(rules, cut);
        let (seconds, second_bags) = halves(rules, rules.length() - cut);
        let bags_fit = fitting_bags(rules, rows, &first_bags, &second_bags);

        let mut group_of = HashMap::new();
        let mut groups: Vec<Vec<Half>> = Vec::new();
        for half in seconds {
            let brought: Vec<_> = rows.iter().map(|row| well_placed(&half, row, cut)).collect();
            let group = number(&mut group_of, brought);
            groups.resize(group_of.len(), Vec::new());
            groups[group].push(half);
        }
        let tallies: Vec<_> = groups.iter().map(|group| tally_bags(group)).collect();

        let (mut starts, mut count) = (Vec::new(), 0);
        for half in firsts {
            let lacks = |row: &Row| row.answer.well_placed.checked_sub(well_placed(&half, row, 0));
            let lacking: Option<Vec<_>> = rows.iter().map(lacks).collect();
            let Some(&group) = lacking.and_then(|lacking| group_of.get(&lacking)) else { continue };
            let fits = &bags_fit[half.bag];
            let codes: u64 = tallies[group].iter().map(|&(bag, n)| u64::from(fits[bag]) * n).sum();
            if codes > 0 {
                starts.push(Start { half, group, codes_before: count });
                count += codes;
            }
        }
        Self { rules, rows: rows.to_vec(), starts, groups, bags_fit, count }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// In palette order.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.starts.iter().flat_map(|start| self.completions(start))
    }

    pub fn draw(&self, random: &mut Random) -> Option<Code> {
        let rank = (self.count > 0).then(|| random.below(self.count as usize))? as u64;
        let start = &self.starts[self.starts.partition_point(|s| s.codes_before <= rank) - 1];
        let second = self.seconds(start).nth((rank - start.codes_before) as usize)?;
        Some(joined(&start.half.pegs, &second.pegs))
    }

    fn seconds(&self, start: &Start) -> impl Iterator<Item = &Half> {
        let fits = &self.bags_fit[start.half.bag];
        self.groups[start.group].iter().filter(|second| fits[second.bag])
    }

    fn completions(&self, start: &Start) -> impl Iterator<Item = Code> {
        self.seconds(start).map(|second| joined(&start.half.pegs, &second.pegs))
    }
}

/// Every legal run of `length` pegs in palette order, and the bags that they refer to.
fn halves(rules: Rules, length: usize) -> (Vec<Half>, Vec<Bag>) {
    let mut runs = vec![Code::new(&[])];
    for _ in 0..length {
        let longer = |run: Code| {
            let pegs = (0..rules.symbols() as Peg).filter(move |&peg| rules.allows_next(&run, peg));
            pegs.map(move |peg| joined(&run, &[peg]))
        };
        runs = runs.into_iter().flat_map(longer).collect();
    }
    let (mut numbers, mut bags) = (HashMap::new(), Vec::new());
    let half = |pegs: Code| {
        let bag = number(&mut numbers, bag_of(&pegs));
        bags.resize(numbers.len(), bag_of(&pegs));
        Half { pegs, bag }
    };
    (runs.into_iter().map(half).collect(), bags)
}

fn fitting_bags(rules: Rules, rows: &[Row], firsts: &[Bag], seconds: &[Bag]) -> Vec<Vec<bool>> {
    let may_repeat = |peg: usize| rules.allows_next(&[peg as Peg], peg as Peg);
    let most: Bag = std::array::from_fn(|peg| if may_repeat(peg) { u8::MAX } else { 1 });
    let present = |row: &Row| row.answer.well_placed + row.answer.misplaced;
    // A legal bag is one that loses no peg when capped by `most`.
    let mut tests = vec![(most, rules.length())];
    tests.extend(rows.iter().map(|row| (bag_of(&row.guess), present(row))));
    tests[1..].sort_unstable();
    tests.dedup();
    let fit = |first: &Bag, second: &Bag| {
        let whole: Bag = std::array::from_fn(|peg| first[peg] + second[peg]);
        tests.iter().all(|(bag, expected)| in_common(&whole, bag) == *expected)
    };
    firsts.iter().map(|first| seconds.iter().map(|second| fit(first, second)).collect()).collect()
}

fn in_common(left: &Bag, right: &Bag) -> usize {
    let common: Bag = std::array::from_fn(|peg| left[peg].min(right[peg]));
    usize::from(common.iter().fold(0, |sum: u8, &pegs| sum.wrapping_add(pegs)))
}

/// Each bag of the group, and how many of its halves have it.
fn tally_bags(group: &[Half]) -> Vec<(usize, u64)> {
    let mut bags: Vec<_> = group.iter().map(|half| half.bag).collect();
    bags.sort_unstable();
    bags.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u64)).collect()
}

fn well_placed(half: &Half, row: &Row, offset: usize) -> usize {
    half.pegs.iter().zip(&row.guess[offset..]).filter(|(peg, guessed)| peg == guessed).count()
}

/// Numbers keys in the order in which they first come.
fn number<K: Hash + Eq>(numbers: &mut HashMap<K, usize>, key: K) -> usize {
    let next = numbers.len();
    *numbers.entry(key).or_insert(next)
}

fn joined(first: &[Peg], second: &[Peg]) -> Code {
    let mut pegs = [0; MAX_LENGTH];
    pegs.iter_mut().zip(first.iter().chain(second)).for_each(|(slot, &peg)| *slot = peg);
    Code::new(&pegs[..first.len() + second.len()])
}
