//! Guesses that are the same but for the names of colours and places.
//!
//! Only the first of such a family is worth trying: the others split the possible codes alike, and
//! lose the tie. Missing a symmetry costs time, never correctness.

use super::packed::MAX_SYMBOLS;
use crate::mastermind::{Code, MAX_LENGTH, Peg, Rules};

/// Past this length only swaps of two places are tried, since 7! orders cost more than they save.
const LONGEST_FULLY_PERMUTED: usize = 6;

/// Moves the peg at `sources[place]` to `place`, and renames the colours already guessed.
#[derive(Clone, Copy)]
struct Renaming {
    sources: [u8; MAX_LENGTH],
    colours: [Option<Peg>; MAX_SYMBOLS],
}

/// The renamings that leave every guess so far unchanged.
#[derive(Clone)]
pub struct Symmetry {
    renamings: Vec<Renaming>,
    repeats: bool,
    /// The pegs that the rules treat alike, a bit each. A hole that alone may repeat is not one.
    colours: u16,
    unguessed: u16,
}

impl Symmetry {
    pub fn new(rules: Rules) -> Self {
        let alike = if rules.repeats() { rules.symbols() } else { rules.colours() };
        let names = std::array::from_fn(|peg| (peg >= alike).then_some(peg as Peg));
        let orders = orders(rules.length()).into_iter();
        let renamings = orders.map(|sources| Renaming { sources, colours: names }).collect();
        let colours = (1 << alike) - 1;
        Self { renamings, repeats: rules.repeats(), colours, unguessed: colours }
    }

    pub fn after(&self, guess: &Code) -> Self {
        let renamings = self.renamings.iter().filter_map(|r| r.fixing(guess)).collect();
        let unguessed = guess.iter().fold(self.unguessed, |left, peg| left & !(1 << peg));
        Self { renamings, unguessed, ..*self }
    }

    /// Whether no symmetry turns `guess` into an earlier code. `alive` has a bit for each colour
    /// of the possible codes: the others are as good as one another.
    pub fn is_first(&self, guess: &Code, alive: u16) -> bool {
        let dead = self.colours & !alive;
        !self.renamings.iter().any(|renaming| self.lowers(renaming, guess, dead))
    }

    fn lowers(&self, renaming: &Renaming, guess: &Code, dead: u16) -> bool {
        let mut names = renaming.colours;
        let (mut spare_dead, mut spare_unguessed) = (dead, self.unguessed & !dead);
        for (&source, &original) in renaming.sources.iter().zip(guess.iter()) {
            let peg = guess[usize::from(source)];
            let renamed = if dead >> peg & 1 == 0 {
                *names[usize::from(peg)].get_or_insert_with(|| take_lowest(&mut spare_unguessed))
            } else if self.repeats {
                dead.trailing_zeros() as Peg
            } else {
                take_lowest(&mut spare_dead)
            };
            if renamed != original {
                return renamed < original;
            }
        }
        false
    }
}

impl Renaming {
    /// This renaming, extended to the new colours of `guess` so as to leave it unchanged.
    fn fixing(mut self, guess: &Code) -> Option<Self> {
        for (&source, &wanted) in self.sources.iter().zip(guess.iter()) {
            let peg = usize::from(guess[usize::from(source)]);
            if self.colours[peg].is_none() && !self.colours.contains(&Some(wanted)) {
                self.colours[peg] = Some(wanted);
            }
            if self.colours[peg] != Some(wanted) {
                return None;
            }
        }
        Some(self)
    }
}

fn take_lowest(colours: &mut u16) -> Peg {
    let lowest = colours.trailing_zeros() as Peg;
    *colours &= *colours - 1;
    lowest
}

/// Orders of the places, the identity first.
fn orders(length: usize) -> Vec<[u8; MAX_LENGTH]> {
    let mut orders = vec![std::array::from_fn(|place| place as u8)];
    for last in 1..length {
        let known = if length <= LONGEST_FULLY_PERMUTED { orders.len() } else { 1 };
        for (index, other) in (0..known).flat_map(|i| (0..last).map(move |other| (i, other))) {
            let mut order: [u8; MAX_LENGTH] = orders[index];
            order.swap(other, last);
            orders.push(order);
        }
    }
    orders
}
