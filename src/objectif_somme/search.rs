//! The complete solver: propagation, then a depth-first search that restarts when it bogs down.

use super::position::Position;
use super::puzzle::{LINES, Line, Places, Solution, each};
use super::transport;
use crate::random::Random;

/// The user asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// Called every few milliseconds of work.
pub type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Interrupted>;

const NODES_BETWEEN_POLLS: u64 = 1 << 14;
/// Dead ends allowed for each solution found, in the first attempt. Each restart adds half.
const FIRST_BUDGET: u64 = 200;

/// Up to `limit` solutions that extend `position`, sorted.
pub fn solutions(
    position: &Position,
    limit: usize,
    poll: Poll,
) -> Result<Vec<Solution>, Interrupted> {
    let mut found = Vec::new();
    let mut record = |rank, solution| {
        found.truncate(rank as usize);
        found.push(solution);
    };
    let count = run(position, limit as u64, &mut record, poll)?;
    found.truncate(count as usize);
    found.sort_unstable();
    Ok(found)
}

pub fn solution(position: &Position, poll: Poll) -> Result<Option<Solution>, Interrupted> {
    Ok(solutions(position, 1, poll)?.pop())
}

/// How many solutions extend `position`, up to `limit`, in constant memory.
pub fn count(position: &Position, limit: u64, poll: Poll) -> Result<u64, Interrupted> {
    run(position, limit, &mut |_, _| {}, poll)
}

/// The ways to reach `target` with `digits`, in the order of the binary numbers that they spell.
/// The first digit is the most significant bit, and an empty cell is never chosen.
pub fn masks(digits: &[u8], target: i64) -> Vec<Places> {
    let Some((&first, rest)) = digits.split_first() else {
        return if target == 0 { vec![0] } else { vec![] };
    };
    if target < 0 {
        return vec![];
    }
    let mut found = masks(rest, target);
    if first != 0 {
        found.extend(
            masks(rest, target - i64::from(first)).iter().map(|mask| mask | 1 << rest.len()),
        );
    }
    found
}

/// `record` gets each solution with its rank. Ranks start again from 0 at each restart.
fn run(
    position: &Position,
    limit: u64,
    record: &mut dyn FnMut(u64, Solution),
    poll: Poll,
) -> Result<u64, Interrupted> {
    let mut root = *position;
    let [rows_total, columns_total] = root.puzzle.target_totals();
    if limit == 0 || rows_total != columns_total || root.propagate(root.puzzle.line_set()).is_err()
    {
        return Ok(0);
    }
    let (budget, urgency) = (FIRST_BUDGET, [1.0; LINES]);
    let mut search =
        Search { limit, budget, urgency, found: 0, dead_ends: 0, nodes: 0, record, poll };
    loop {
        match search.explore(&root) {
            Ok(()) | Err(Stop::Enough) => return Ok(search.found),
            Err(Stop::Interrupted) => return Err(Interrupted),
            Err(Stop::BoggedDown) if !transport::is_feasible(&root) => return Ok(0),
            Err(Stop::BoggedDown) => search.restart(),
        }
    }
}

enum Stop {
    Enough,
    BoggedDown,
    Interrupted,
}

struct Search<'a> {
    limit: u64,
    budget: u64,
    /// Grows for a line each time it causes a dead end, so that it is decided sooner.
    urgency: [f32; LINES],
    found: u64,
    dead_ends: u64,
    nodes: u64,
    record: &'a mut dyn FnMut(u64, Solution),
    poll: Poll<'a>,
}

impl Search<'_> {
    fn explore(&mut self, position: &Position) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            (self.poll)().map_err(|Interrupted| Stop::Interrupted)?;
        }
        let Some((row, column, likelier)) = self.choose(position) else {
            (self.record)(self.found, position.kept());
            self.found += 1;
            return if self.found == self.limit { Err(Stop::Enough) } else { Ok(()) };
        };
        for keep in [likelier, !likelier] {
            let mut next = *position;
            match next.assume(row, column, keep) {
                Ok(()) => self.explore(&next)?,
                Err(line) => self.note_dead_end(line)?,
            }
        }
        Ok(())
    }

    /// The cell to try next, and whether it is likelier kept. Large digits go first, where lines
    /// are tight and lean the same way: that leaves the small digits, which have many ways to add
    /// up, for the end. At 15×15 this is several times faster than taking the tightest line.
    /// Only exactly rounded operations are used, so every platform makes the same choices.
    fn choose(&self, position: &Position) -> Option<(Line, usize, bool)> {
        let puzzle = position.puzzle;
        let (mut tightness, mut lean) = ([0.0; LINES], [0.0; LINES]);
        for line in puzzle.lines().filter(|&line| position.open(line) != 0) {
            let share = position.missing(line) as f32 / position.available(line) as f32;
            let freedom = position.open(line).count_ones() as f32 * (share * (1.0 - share)).sqrt();
            tightness[line.index()] = self.urgency[line.index()] / freedom;
            lean[line.index()] = share - 0.5;
        }
        let (mut best, mut best_score) = (None, -1.0);
        for row in (0..puzzle.rows()).map(Line::row) {
            for place in each(position.open(row)) {
                let (across, down) = (row.index(), row.crossing(place).index());
                let (digit, lean) =
                    (f32::from(puzzle.digit_at(row, place)), lean[across] + lean[down]);
                let score =
                    digit * digit * (0.1 + f32::abs(lean)) * tightness[across] * tightness[down];
                if score > best_score {
                    (best, best_score) = (Some((row, place, lean > 0.0)), score);
                }
            }
        }
        best
    }

    fn note_dead_end(&mut self, line: Line) -> Result<(), Stop> {
        self.urgency[line.index()] += 0.02;
        self.dead_ends += 1;
        if self.dead_ends > self.budget.saturating_mul(self.found + 1) {
            return Err(Stop::BoggedDown);
        }
        Ok(())
    }

    /// The budget grows geometrically, so the abandoned attempts cost about twice the last one.
    fn restart(&mut self) {
        let mut random = Random::from_seed(self.budget);
        self.urgency = std::array::from_fn(|_| 1.0 + random.below(100) as f32 * 0.003);
        self.budget = self.budget.saturating_add(self.budget / 2);
        (self.found, self.dead_ends) = (0, 0);
    }
}
