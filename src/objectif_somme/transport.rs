//! Whether the targets could be met if any fraction of a digit might be kept: a maximum flow from
//! rows to columns. It refutes at once puzzles where some rows want more than the columns can
//! take, on which a search that sees one line at a time takes exponential time.

use super::position::Position;
use super::puzzle::{LINES, Line, SLOTS, each};

pub fn is_feasible(position: &Position) -> bool {
    let mut network = Network { missing: [0; LINES], room: [[0; SLOTS]; LINES] };
    let rows = (0..position.puzzle.rows()).map(Line::row);
    for line in position.puzzle.lines() {
        network.missing[line.index()] = position.missing(line);
    }
    for row in rows.clone() {
        for place in each(position.open(row)) {
            network.room[row.index()][place] = position.puzzle.digit_at(row, place);
        }
    }
    rows.into_iter().all(|row| (0..position.missing(row)).all(|_| network.send_one(row, &mut 0)))
}

struct Network {
    missing: [i32; LINES],
    /// From a row, what a cell can still carry; from a column, what it could give back.
    room: [[u8; SLOTS]; LINES],
}

impl Network {
    /// Carries one unit from `line` to a column that still wants it.
    fn send_one(&mut self, line: Line, visited: &mut u32) -> bool {
        *visited |= 1 << line.index();
        if !line.is_row() && self.missing[line.index()] > 0 {
            self.missing[line.index()] -= 1;
            return true;
        }
        for place in 0..SLOTS {
            let next = line.crossing(place);
            let passable = self.room[line.index()][place] > 0 && *visited >> next.index() & 1 == 0;
            if passable && self.send_one(next, visited) {
                self.room[line.index()][place] -= 1;
                self.room[next.index()][line.number()] += 1;
                return true;
            }
        }
        false
    }
}
