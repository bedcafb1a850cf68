//! Derives a function's cases from a few examples.
//!
//! The examples give the shape of the arguments (`places`) and what they all have in common
//! (`assumptions`). A case is drawn to that shape, made to meet the assumptions, then checked
//! against them. As in Hypothesis, draws favour small values, the code's own constants, and values
//! that the case already holds; and a case shrinks by small steps towards the shortest to write.

mod assumptions;
mod draw;
mod graphs;
mod mend;
mod numbers;
mod places;
mod rules;
mod shrink;
mod texts;
mod value;

use std::collections::BTreeSet;

pub use assumptions::Assumption;
pub use value::{Kind, Value};

use crate::random::Random;
use draw::Drawing;
use places::Places;
use texts::Texts;

/// Few draws may meet the assumptions, and some arguments have few values.
const TRIES_A_CASE: usize = 6;
const LARGEST_SIZE: usize = 8;

/// What the reference and its statement tell, beside the examples.
#[derive(Debug, Default)]
pub struct Hints {
    pub parameters: Vec<String>,
    /// The last parameter is a list of calls on an object, each written as an object.
    pub has_calls: bool,
    /// The numbers and texts that the reference computes with.
    pub constants: Vec<Value>,
    /// Texts that go together, as the keys of a table do.
    pub groups: Vec<Vec<String>>,
    /// The least and the most for a number whose name has this word. An empty word is in any name.
    pub ranges: Vec<(String, f64, f64)>,
    /// The fewest items that the statement promises.
    pub fewest: usize,
    /// The lengths that the statement mentions.
    pub stated: Vec<usize>,
}

/// The cases that are like some examples.
#[derive(Debug)]
pub struct Domain {
    examples: Vec<Value>,
    hints: Hints,
    places: Places,
    /// For each place.
    texts: Vec<Texts>,
    /// For each place, those that have a text in common with it.
    kin: Vec<Vec<usize>>,
    pub assumptions: Vec<Assumption>,
}

impl Domain {
    /// Gives nothing unless there are examples, each a tuple with a value for each parameter.
    pub fn new(examples: Vec<Value>, hints: Hints) -> Option<Self> {
        let is_case = |example: &Value| example.length() == Some(hints.parameters.len());
        if examples.is_empty() || !examples.iter().all(is_case) {
            return None;
        }
        let places = Places::learn(&examples, &hints);
        let texts = texts::learn(&places, &examples, &hints);
        let kin = texts::kin(&places);
        let mut domain = Self { examples, hints, places, texts, kin, assumptions: Vec::new() };
        domain.assumptions = assumptions::shared(&domain);
        Some(domain)
    }

    /// Different cases that meet every assumption, from small to large.
    pub fn cases(&self, count: usize, seed: u64) -> Vec<Value> {
        self.gathered(count, seed, None, |drawing, found| {
            drawing.size = 1 + LARGEST_SIZE * found / count;
            drawing.case()
        })
    }

    /// Small cases that break this assumption, and meet all the others.
    pub fn outside(&self, rank: usize, count: usize) -> Vec<Value> {
        if self.assumptions.get(rank).is_none_or(|each| each.is_minor(self)) {
            return Vec::new();
        }
        self.gathered(count, rank as u64, Some(rank), |drawing, found| {
            drawing.size = 2 + 3 * found / count;
            drawing.case()
        })
    }

    /// Examples in which one value is replaced by a constant of the reference that none has there.
    pub fn near_constants(&self, count: usize) -> Vec<Value> {
        self.gathered(count, 0, None, |drawing, _| drawing.example_with_a_constant())
    }

    /// Cases whose lists, or else whose numbers, have about this size.
    pub fn grown(&self, size: usize, count: usize) -> Vec<Value> {
        self.gathered(count, size as u64, None, |drawing, _| drawing.grown_case(size))
    }

    /// The cases that one small step makes of this one, simplest first.
    pub fn simpler(&self, case: &Value) -> Vec<Value> {
        let mut found = shrink::steps(self, case);
        found.retain(|each| self.is_met_by(each, None));
        found
    }

    fn gathered(
        &self,
        count: usize,
        seed: u64,
        broken: Option<usize>,
        mut draw: impl FnMut(&mut Drawing<'_>, usize) -> Value,
    ) -> Vec<Value> {
        let mut drawing = Drawing::new(self, Random::from_seed(seed), broken);
        // As written, since `[]` and `()` are two cases.
        let written = |case: &Value| format!("{case:?}");
        let mut known: BTreeSet<String> = self.examples.iter().map(written).collect();
        let mut found = Vec::new();
        for tried in 0..count * TRIES_A_CASE {
            // Small sizes may run out of cases.
            let mut case = draw(&mut drawing, found.len().max(tried / TRIES_A_CASE).min(count - 1));
            mend::mend(&mut drawing, &mut case);
            if self.is_met_by(&case, broken) && known.insert(written(&case)) {
                found.push(case);
            }
            if found.len() == count {
                break;
            }
        }
        found
    }

    fn is_met_by(&self, case: &Value, broken: Option<usize>) -> bool {
        let layout = self.places.layout(case);
        let mut assumptions = self.assumptions.iter().enumerate();
        assumptions.all(|(rank, each)| each.holds(self, &layout) != (broken == Some(rank)))
    }
}
