//! The strategy with the least total, by branch and bound.
//!
//! The *cost* of a set of secrets is the least total of guesses that finds them all: the size of
//! the set, plus the costs of the classes of its best guess. A search is given a *ceiling*, and
//! either finds a cost under it or proves that there is none.

mod floors;
mod memo;
mod table;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::floors::{Candidate, Shortlist};
use self::memo::Memo;
use self::table::Table;
use super::symmetry::Symmetry;
use super::watch::Task;
use super::{Stopped, threads};
use crate::mastermind::{Code, MAX_LENGTH, Rules};

/// Wide enough for every game that `Strategy::check` lets through.
type Cost = u16;
type SecretId = u16;
type GuessId = u16;

const MOST_CLASSES: usize = (MAX_LENGTH + 1) * (MAX_LENGTH + 2) / 2;

/// The cost of a set and its best guess; or, without a guess, only a floor.
#[derive(Clone, Copy)]
struct Bound {
    cost: Cost,
    guess: Option<GuessId>,
}

/// The secrets that give one answer, and what is known of their cost.
struct Class<'a> {
    set: &'a [SecretId],
    bound: Bound,
}

pub struct Optimal {
    table: Table,
    memo: Memo,
}

impl Optimal {
    pub fn new(rules: Rules, possible: &[Code], task: &Task) -> Result<Self, Stopped> {
        Ok(Self { table: Table::new(rules, possible, task)?, memo: Memo::new(possible.len()) })
    }

    pub fn choose(
        &self,
        possible: &[Code],
        symmetry: &Symmetry,
        task: &Task,
    ) -> Result<Code, Stopped> {
        let set: Vec<_> = possible.iter().map(|code| self.table.secret_of(code)).collect();
        let best = self.solve(&set, symmetry, Cost::MAX, task)?;
        Ok(*self.table.code(best.guess.expect("no cost reaches this ceiling")))
    }

    /// The set's cost if it is under `ceiling`, or else a bound that is not.
    fn solve(
        &self,
        set: &[SecretId],
        symmetry: &Symmetry,
        ceiling: Cost,
        task: &Task,
    ) -> Result<Bound, Stopped> {
        let known = self.glance(set, self.table.winning_class() as Cost, task)?;
        if known.guess.is_some() || known.cost >= ceiling {
            return Ok(known);
        }
        task.spend(set.len() * self.table.guess_count())?;
        let Shortlist { candidates, branches } =
            Shortlist::new(&self.table, set, symmetry, ceiling);
        let leader = Leader::under(ceiling);
        let attempt = |candidate: &Candidate| {
            let (ceiling, task) = (leader.ceiling_for(candidate), task.part(1, candidates.len()));
            if candidate.floor < ceiling {
                let cost =
                    self.cost_with(set, candidate.guess, branches, symmetry, ceiling, &task)?;
                if cost < ceiling {
                    leader.offer(candidate, cost);
                }
            }
            Ok(())
        };
        let (first, others) = candidates.split_at(tried_alone(set).min(candidates.len()));
        first.iter().try_for_each(attempt)?;
        threads::try_in_order(others, attempt)?;
        Ok(self.memo.put(self.memo.key(set), leader.bound()))
    }

    /// What is known of a set, or can be learnt by looking one guess ahead.
    fn glance(&self, set: &[SecretId], branches: Cost, task: &Task) -> Result<Bound, Stopped> {
        if let Some(settled) = floors::settle_tiny(&self.table, set) {
            return Ok(settled);
        }
        let key = self.memo.key(set);
        if let Some(known) = self.memo.get(key) {
            return Ok(known);
        }
        task.spend(set.len() * self.table.guess_count() / 4)?;
        let cost = floors::lowest(&self.table, set, branches);
        Ok(self.memo.put(key, Bound { cost, guess: None }))
    }

    /// The cost of starting with `guess` if it is under `ceiling`, or else a bound that is not.
    /// The classes' floors are raised by ever dearer means, and most guesses fall at the first.
    fn cost_with(
        &self,
        set: &[SecretId],
        guess: GuessId,
        branches: Cost,
        symmetry: &Symmetry,
        ceiling: Cost,
        task: &Task,
    ) -> Result<Cost, Stopped> {
        task.spend(16 * set.len())?;
        let (sorted, sizes) = self.sort_by_class(set, guess);
        let (mut total, mut open, mut rest) = (set.len() as Cost, Vec::new(), &sorted[..]);
        for size in sizes.into_iter().take(self.table.winning_class()) {
            let set = rest.split_off(..usize::from(size)).expect("the classes make up the set");
            let cost = floors::of_size(size, branches);
            total += cost;
            // One or two codes cost exactly their floor.
            open.extend((size > 2).then_some(Class { set, bound: Bound { cost, guess: None } }));
        }
        open.sort_by_key(|class| class.set.len());
        for class in open.iter_mut().rev() {
            if total >= ceiling {
                return Ok(total);
            }
            total += class.raise(self.glance(class.set, branches, task)?);
        }
        self.deepen(open, total, &symmetry.after(self.table.code(guess)), ceiling, task)
    }

    /// Searches the classes until all are solved, or their total reaches the ceiling.
    ///
    /// A proof grows exponentially dearer with the floor asked for, so each class is asked only for
    /// its share of what the total lacks. One that is solved for less leaves more to the others.
    fn deepen(
        &self,
        mut open: Vec<Class>,
        mut total: Cost,
        symmetry: &Symmetry,
        ceiling: Cost,
        task: &Task,
    ) -> Result<Cost, Stopped> {
        loop {
            open.retain(|class| class.bound.guess.is_none());
            if open.is_empty() {
                return Ok(total);
            }
            let all: usize = open.iter().map(Class::weight).sum();
            let mut left = all;
            for class in &mut open {
                if total >= ceiling {
                    return Ok(total);
                }
                let share =
                    (u64::from(ceiling - total) * class.weight() as u64).div_ceil(left as u64);
                left -= class.weight();
                let (asked, task) =
                    (class.bound.cost + share as Cost, task.part(class.weight(), all));
                total += class.raise(self.solve(class.set, symmetry, asked, &task)?);
            }
        }
    }

    /// The set, class after class, and the size of each class.
    fn sort_by_class(
        &self,
        set: &[SecretId],
        guess: GuessId,
    ) -> (Vec<SecretId>, [Cost; MOST_CLASSES]) {
        let mut sizes = [0; MOST_CLASSES];
        set.iter().for_each(|&secret| sizes[self.table.class(secret, guess)] += 1);
        let mut end = 0;
        let mut places = sizes.map(|size| {
            end += size;
            end - size
        });
        let mut sorted = vec![0; set.len()];
        for &secret in set {
            let place = &mut places[self.table.class(secret, guess)];
            sorted[usize::from(*place)] = secret;
            *place += 1;
        }
        (sorted, sizes)
    }
}

/// How many guesses are tried one by one before the threads share the rest.
///
/// A small set is not worth sharing. On a large one, a guess started before its rival has lowered
/// the ceiling wastes much work, so the favourites go alone, and the threads share their classes.
fn tried_alone(set: &[SecretId]) -> usize {
    if set.len() < 60 { usize::MAX } else { (1 + set.len() / 200).min(4) }
}

impl Class<'_> {
    /// Keeps the better of two bounds, and gives what was gained.
    fn raise(&mut self, bound: Bound) -> Cost {
        let Some(gain) = bound.cost.checked_sub(self.bound.cost) else { return 0 };
        self.bound = bound;
        gain
    }

    /// Costs grow as n log n, and so does the room for error in a floor.
    fn weight(&self) -> usize {
        self.set.len() * self.set.len().ilog2() as usize
    }
}

/// The best guess so far: its cost, then its rank in ties. Whatever the order in which threads
/// offer guesses, the same one ends up leading.
struct Leader(AtomicU64);

impl Leader {
    fn under(ceiling: Cost) -> Self {
        Self(AtomicU64::new(u64::from(ceiling) << 32))
    }

    /// Never 0, which stands for no guess.
    fn rank(candidate: &Candidate) -> u32 {
        (2 - u32::from(candidate.may_win)) << GuessId::BITS | u32::from(candidate.guess)
    }

    /// A guess that would win the tie need only equal the leader.
    fn ceiling_for(&self, candidate: &Candidate) -> Cost {
        let leader = self.0.load(Relaxed);
        (leader >> 32) as Cost + Cost::from(Self::rank(candidate) < leader as u32)
    }

    fn offer(&self, candidate: &Candidate, cost: Cost) {
        self.0.fetch_min(u64::from(cost) << 32 | u64::from(Self::rank(candidate)), Relaxed);
    }

    fn bound(self) -> Bound {
        let leader = self.0.into_inner();
        Bound {
            cost: (leader >> 32) as Cost,
            guess: (leader as u32 != 0).then_some(leader as GuessId),
        }
    }
}
