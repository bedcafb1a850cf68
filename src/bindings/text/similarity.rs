//! Similar copies, as plain tuples.

use pyo3::prelude::*;

use super::{Text, strings};
use crate::similarity::{self, Pair, Span, Submission};

type SpanFields = (usize, usize, usize);

/// The ranks of two copies, their share, their rare mistakes, and their passages.
type PairFields = ((usize, usize), f64, Vec<String>, Vec<[SpanFields; 2]>);

/// Each copy is its cells, then its mistakes.
#[pyfunction]
pub fn similar_pairs(
    py: Python<'_>,
    copies: Vec<(Vec<Text>, Vec<Text>)>,
    starter: Vec<Text>,
) -> Vec<PairFields> {
    let submission =
        |(cells, mistakes)| Submission { cells: strings(cells), mistakes: strings(mistakes) };
    let submissions: Vec<_> = copies.into_iter().map(submission).collect();
    let span = |Span { cell, first, last }| (cell, first, last);
    let fields = |pair: Pair| {
        let passages = pair.passages.into_iter().map(|(left, right)| [span(left), span(right)]);
        (pair.copies, pair.share, pair.mistakes, passages.collect())
    };
    let pairs = py.detach(|| similarity::similar_pairs(&submissions, &strings(starter)));
    pairs.into_iter().map(fields).collect()
}
