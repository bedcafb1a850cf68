//! When no code gives all the answers: which rows are at fault, and how one could be mended.

use super::{Possible, Row, Stopped, Watch};
use crate::mastermind::{Feedback, Rules};

/// Rows that no code satisfies together, though it takes every one of them. Counted from 0.
pub fn conflict(possible: &Possible, watch: &Watch) -> Result<Vec<usize>, Stopped> {
    if possible.count() > 0 {
        return Ok(Vec::new());
    }
    let mut kept: Vec<_> = (0..possible.rows().len()).collect();
    // From the last, so that the conflict shown is the one that arose first.
    for row in (0..kept.len()).rev() {
        let others: Vec<_> = kept.iter().copied().filter(|&other| other != row).collect();
        let rows: Vec<_> = others.iter().map(|&other| possible.rows()[other]).collect();
        if agreeing(possible.rules(), &rows, watch)?.count() == 0 {
            kept = others;
        }
    }
    Ok(kept)
}

/// The answers to `row` that would agree with all the other rows.
pub fn corrections(
    possible: &Possible,
    row: usize,
    watch: &Watch,
) -> Result<Vec<Feedback>, Stopped> {
    let mut others = possible.rows().to_vec();
    let guess = others.remove(row).guess;
    let split = agreeing(possible.rules(), &others, watch)?.split(guess, watch)?;
    Ok(split.into_iter().map(|(answer, _)| answer).collect())
}

/// `Possible::new`, as one step of a job that may be stopped.
pub(super) fn agreeing(rules: Rules, rows: &[Row], watch: &Watch) -> Result<Possible, Stopped> {
    watch.task().part(0, 1).spend(rules.code_count() as usize)?;
    Ok(Possible::new(rules, rows))
}
