//! What makes one split better than another, compared exactly.

use super::kernel::{Count, fold, sums_of_squares};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    LargestClass,
    MostClasses,
    SumOfSquares,
    Entropy,
}

/// Rates the splits of one set of codes. The lower the rating, the better the split.
pub struct Rater {
    criterion: Criterion,
    /// For entropy, which is highest where the sum of n ln n is lowest: that term, in fixed point.
    disorder: Vec<u64>,
}

impl Rater {
    pub fn new(criterion: Criterion, codes: usize) -> Self {
        let term = |n: f64| (n * n.max(1.0).ln() * f64::from(1 << 20)).round() as u64;
        let largest = if criterion == Criterion::Entropy { codes } else { 0 };
        Self { criterion, disorder: (0..=largest).map(|n| term(n as f64)).collect() }
    }

    /// `sizes` holds, for each answer, the size of its class under each of `N` guesses.
    #[inline(always)]
    pub fn rate<C: Count, const N: usize>(&self, sizes: &[[C; N]]) -> [u64; N] {
        let last = self.disorder.len() - 1;
        match self.criterion {
            Criterion::LargestClass => fold(sizes, C::max).map(|size| size.into().into()),
            Criterion::MostClasses => {
                fold(sizes, |empty: u8, size| empty.plus((size == C::default()).into()))
                    .map(u64::from)
            }
            Criterion::SumOfSquares => sums_of_squares(sizes).map(Into::into),
            Criterion::Entropy => {
                fold(sizes, |sum: u64, size| sum + self.disorder[last.min(size.into() as usize)])
            }
        }
    }

    /// Ratings less far apart than this may be in the wrong order, through rounding.
    pub fn doubt(&self) -> u64 {
        if self.criterion == Criterion::Entropy { 128 } else { 0 }
    }

    /// Exact: in case of doubt, entropies are compared through the products of n^n.
    pub fn is_better(&self, split: &Split, other: &Split) -> bool {
        if split.rating.abs_diff(other.rating) >= self.doubt() {
            return split.rating < other.rating;
        }
        let (left, right) = (&split.sizes, &other.sizes);
        let (left, right) =
            (self_powers(&without(left, right)), self_powers(&without(right, left)));
        left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev())).is_lt()
    }
}

pub struct Split {
    pub rating: u64,
    pub sizes: Vec<u32>,
}

fn without(sizes: &[u32], shared: &[u32]) -> Vec<u32> {
    let mut left = sizes.to_vec();
    for size in shared {
        if let Some(place) = left.iter().position(|other| other == size) {
            left.swap_remove(place);
        }
    }
    left
}

/// The product of n^n over the sizes, in base 2^32, lowest digit first.
fn self_powers(sizes: &[u32]) -> Vec<u32> {
    let mut digits = vec![1];
    for factor in sizes.iter().flat_map(|&n| std::iter::repeat_n(u64::from(n), n as usize)) {
        let mut carry = 0;
        for digit in &mut digits {
            carry += u64::from(*digit) * factor;
            *digit = carry as u32;
            carry >>= 32;
        }
        digits.extend((carry > 0).then_some(carry as u32));
    }
    digits
}
