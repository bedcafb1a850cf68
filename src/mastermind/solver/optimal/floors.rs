//! Floors: costs that no strategy can beat, found without a search.

use super::table::Table;
use super::{Bound, Cost, GuessId, SecretId};
use crate::mastermind::solver::kernel::{LANES, fold, sums_of_squares};
use crate::mastermind::solver::packed::colours_in;
use crate::mastermind::solver::symmetry::Symmetry;

/// Up to this size, a set is often settled by one of its own codes.
const TINY: usize = 8;
/// Up to this size, few classes are large enough for their sizes to say more than their number.
const SMALL: usize = 50;

/// In a perfect game one code is found by the first guess, `branches` by the second, their square
/// by the third, and the rest by the fourth at best.
#[inline(always)]
pub fn of_size(size: Cost, branches: Cost) -> Cost {
    let found_before = [0, 1, 1 + branches, 1 + branches + branches * branches];
    found_before.iter().map(|&found| size.saturating_sub(found)).fold(0, Cost::wrapping_add)
}

/// After a guess, each class has one code found by the next guess, and the rest later.
fn of_merit(set: &[SecretId], merit: impl Into<Cost>) -> Cost {
    3 * set.len() as Cost - merit.into()
}

#[inline(always)]
fn of_classes(set: &[SecretId], sizes: &[[Cost; LANES]], branches: Cost) -> [Cost; LANES] {
    fold(sizes, |sum: Cost, size| sum.wrapping_add(of_size(size, branches)))
        .map(|sum| sum + set.len() as Cost)
}

/// The exact cost, when one of the set's codes leaves at most one pair. No other guess beats that.
pub fn settle_tiny(table: &Table, set: &[SecretId]) -> Option<Bound> {
    if set.len() > TINY {
        return None;
    }
    let guesses = set.iter().map(|&secret| table.guess_of(secret));
    let (cost, guess) =
        guesses.map(|guess| (of_merit(set, table.merit(set, guess)), guess)).min()?;
    (cost <= 2 * set.len() as Cost).then_some(Bound { cost, guess: Some(guess) })
}

/// The lowest floor of any guess, on a set that `settle_tiny` left open.
pub fn lowest(table: &Table, set: &[SecretId], branches: Cost) -> Cost {
    let highest_merit = if set.len() <= TINY { set.len() as Cost } else { Cost::MAX };
    let merit = table.best_merit(set, highest_merit.min(branches + 2));
    if set.len() <= SMALL {
        return of_merit(set, merit);
    }
    let (branches, mut lowest) = (branches.min(merit), Cost::MAX);
    table.class_sizes(
        set,
        #[inline(always)]
        |sizes| {
            // Lanes past the last guess hold real guesses too.
            lowest = of_classes(set, sizes, branches).into_iter().fold(lowest, Cost::min);
        },
    );
    lowest
}

pub struct Candidate {
    pub guess: GuessId,
    pub may_win: bool,
    pub floor: Cost,
    /// Low for a guess that is likely to be good.
    estimate: u32,
}

/// The guesses whose floor is under a ceiling, the most promising first.
pub struct Shortlist {
    pub candidates: Vec<Candidate>,
    /// The most classes that a guess makes of this set, and so of any part of it, the win aside.
    pub branches: Cost,
}

impl Shortlist {
    pub fn new(table: &Table, set: &[SecretId], symmetry: &Symmetry, ceiling: Cost) -> Self {
        let merits = table.merits(set);
        let insiders: Vec<_> = set.iter().map(|&secret| table.guess_of(secret)).collect();
        let branches = most_branches(&merits, &insiders);
        let alive = colours_in(&table.codes(set));
        let mut candidates = Vec::new();
        let mut offer = |guess: GuessId, floor, estimate| {
            let splits = merits.get(usize::from(guess)).is_some_and(|&merit| merit > 1);
            if floor < ceiling && splits && symmetry.is_first(table.code(guess), alive) {
                let may_win = insiders.binary_search(&guess).is_ok();
                candidates.push(Candidate { guess, may_win, floor, estimate });
            }
        };
        if set.len() <= SMALL {
            let floors = (0..).zip(merits.iter().map(|&merit| of_merit(set, merit)));
            floors.for_each(|(guess, floor)| offer(guess, floor, floor.into()));
        } else {
            let mut guesses = 0..;
            table.class_sizes(
                set,
                #[inline(always)]
                |sizes| {
                    let rated =
                        of_classes(set, sizes, branches).into_iter().zip(sums_of_squares(sizes));
                    for ((floor, squares), guess) in rated.zip(&mut guesses) {
                        offer(guess, floor, squares);
                    }
                },
            );
        }
        candidates.sort_unstable_by_key(|c| (c.estimate, !c.may_win, c.guess));
        Self { candidates, branches }
    }
}

fn most_branches(merits: &[u8], insiders: &[GuessId]) -> Cost {
    let mut branches = merits.to_vec();
    insiders.iter().for_each(|&guess| branches[usize::from(guess)] -= 2);
    branches.into_iter().fold(0, u8::max).into()
}
