//! Compares what two console programs show for the same entries, whatever their wording.
//!
//! A *screen* is what comes before an entry, or after the last. The reference's screens hold
//! *values*, which a copy must show too, and *choices* between messages, which a copy must make
//! too, in its own words. As for a game, where a copy shows a value is learnt over many runs, then
//! held fixed.

mod choices;
mod screens;
mod values;

use std::collections::BTreeSet;

use screens::{Screen, pieces};

#[derive(Debug)]
pub struct Run {
    pub typed: Vec<String>,
    /// The reference's, without its questions.
    pub expected: Vec<String>,
    /// The copy's. There are fewer if it stopped early.
    pub obtained: Vec<String>,
}

/// A screen on which the copy is wrong, or cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    pub run: usize,
    pub rank: usize,
    pub is_wrong: bool,
}

/// One moment of one run, in both programs.
struct Moment<'a> {
    run: usize,
    rank: usize,
    source: &'a Run,
    expected: Screen,
    obtained: Screen,
}

impl Moment<'_> {
    fn doubt(&self, is_wrong: bool) -> Doubt {
        Doubt { run: self.run, rank: self.rank, is_wrong }
    }

    fn typed(&self) -> &[String] {
        &self.source.typed[..self.rank.min(self.source.typed.len())]
    }
}

/// `literals` are the texts that the reference's source holds.
pub fn compare(runs: &[Run], literals: &[String]) -> Vec<Doubt> {
    let written: BTreeSet<&str> = literals.iter().flat_map(|text| pieces(text)).collect();
    // As "FizzBuzz" is.
    let is_joined = |word: &str| {
        let mut halves = word.char_indices().skip(2).map(|(place, _)| word.split_at(place));
        halves.any(|(one, two)| two.len() > 1 && written.contains(one) && written.contains(two))
    };
    let is_computed = |word: &str| {
        !(written.contains(word) || is_joined(word) || ["True", "False"].contains(&word))
    };
    let mut moments = Vec::new();
    for (run, source) in runs.iter().enumerate() {
        for (rank, (expected, obtained)) in source.expected.iter().zip(&source.obtained).enumerate()
        {
            // A copy's words are known for values only by being the reference's, or typed.
            let known = source.typed.iter().chain([expected]).flat_map(|text| pieces(text));
            let known: BTreeSet<&str> = known.filter(|word| is_computed(word)).collect();
            let obtained = Screen::read(obtained, &|word| known.contains(word));
            let expected = Screen::read(expected, &is_computed);
            moments.push(Moment { run, rank, source, expected, obtained });
        }
    }
    let (mut doubts, with_values) = values::compare(&moments, &written);
    doubts.extend(choices::compare(&moments, &with_values));
    doubts.sort();
    doubts.dedup();
    doubts
}

fn grouped<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups = std::collections::BTreeMap::<K, Vec<T>>::new();
    items.for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().collect()
}
