//! The patterns of equal and different pegs. For a function that is blind to colours, one pair of
//! each pattern decides all the others.

use rustc_hash::FxHashMap;

use super::pairs::Pair;
use crate::mastermind::{Code, Peg, Rules};

/// Each pattern as its first pair in palette order, with as many colours as `most` pairs allow.
/// Also says whether that is all of them.
pub fn patterns(rules: Rules, most: usize) -> (Vec<Pair>, bool) {
    let mut kept = Vec::new();
    for colours in 1..=rules.colours() {
        let mut search = PatternSearch { rules, colours: colours as Peg, most, found: Vec::new() };
        if !search.extend(&mut Vec::new(), 0) {
            return (kept, false);
        }
        kept = search.found;
    }
    (kept, true)
}

/// For each pair, the place of its pattern among `patterns`. `None` if one is not there.
pub fn places(pairs: &[Pair], patterns: &[Pair], rules: Rules) -> Option<Vec<u32>> {
    let known: FxHashMap<u64, u32> =
        patterns.iter().map(|pattern| key(pattern, rules)).zip(0..).collect();
    pairs.iter().map(|pair| known.get(&key(pair, rules)).copied()).collect()
}

/// Four bits a peg: colours are numbered from 1 as they first appear, and a hole is 0.
fn key(pair: &Pair, rules: Rules) -> u64 {
    let (mut numbers, mut met) = ([0; 16], 0);
    pair.pegs().fold(0, |key, peg| {
        let number = &mut numbers[usize::from(peg)];
        if *number == 0 && Some(peg) != rules.hole() {
            met += 1;
            *number = met;
        }
        key << 4 | *number
    })
}

struct PatternSearch {
    rules: Rules,
    colours: Peg,
    most: usize,
    found: Vec<Pair>,
}

impl PatternSearch {
    /// Continues `pegs`, the secret then the guess, which use the first `used` colours.
    /// Gives false once there are too many patterns.
    fn extend(&mut self, pegs: &mut Vec<Peg>, used: Peg) -> bool {
        let length = self.rules.length();
        if pegs.len() == 2 * length {
            self.found.push(Pair {
                secret: Code::new(&pegs[..length]),
                guess: Code::new(&pegs[length..]),
            });
            return self.found.len() <= self.most;
        }
        let code_start = pegs.len() / length * length;
        for peg in (0..self.colours.min(used + 1)).chain(self.rules.hole()) {
            if self.rules.allows_next(&pegs[code_start..], peg) {
                let is_new_colour = peg == used && Some(peg) != self.rules.hole();
                pegs.push(peg);
                let has_room = self.extend(pegs, used + Peg::from(is_new_colour));
                pegs.pop();
                if !has_room {
                    return false;
                }
            }
        }
        true
    }
}
