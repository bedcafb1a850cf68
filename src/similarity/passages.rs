//! Which lines of two copies to show side by side.

use super::shapes::{Span, Statement};

pub type Passage = (Span, Span);

/// Grows each anchor, the ranks of two like statements, as far as the copies agree.
///
/// No statement is in two passages, and no passage leaves its cell.
pub fn grown(
    left: &[Statement],
    right: &[Statement],
    anchors: impl Iterator<Item = (usize, usize)>,
) -> Vec<Passage> {
    let (mut free_left, mut free_right) = (vec![true; left.len()], vec![true; right.len()]);
    let mut found = Vec::new();
    for (i, j) in anchors {
        let agree = |&(a, b): &(usize, usize)| {
            free_left[a]
                && free_right[b]
                && left[a].shape == right[b].shape
                && (left[a].span.cell, right[b].span.cell)
                    == (left[i].span.cell, right[j].span.cell)
        };
        let forwards = (i..left.len()).zip(j..right.len());
        let Some((last_i, last_j)) = forwards.take_while(agree).last() else { continue };
        let before = (0..i).rev().zip((0..j).rev()).take_while(agree).count();
        let (first_i, first_j) = (i - before, j - before);
        free_left[first_i..=last_i].fill(false);
        free_right[first_j..=last_j].fill(false);
        found.push((
            Span { last: left[last_i].span.last, ..left[first_i].span },
            Span { last: right[last_j].span.last, ..right[first_j].span },
        ));
    }
    found.sort();
    found
}
