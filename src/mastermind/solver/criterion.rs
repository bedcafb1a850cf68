//! What makes one split better than another, compared exactly.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    LargestClass,
    MostClasses,
    SumOfSquares,
    Entropy,
}

impl Criterion {
    /// `Less` when the class sizes `left` are the better split of the same codes.
    pub fn compare(self, left: &[u32], right: &[u32]) -> Ordering {
        let classes = |sizes: &[u32]| sizes.iter().filter(|&&size| size > 0).count();
        let squares = |sizes: &[u32]| sizes.iter().map(|&size| u64::from(size).pow(2)).sum::<u64>();
        match self {
            Self::LargestClass => left.iter().max().cmp(&right.iter().max()),
            Self::MostClasses => classes(right).cmp(&classes(left)),
            Self::SumOfSquares => squares(left).cmp(&squares(right)),
            Self::Entropy => compare_disorder(left, right),
        }
    }
}

/// Entropy is highest where the sum of n ln n is lowest. Floats settle all but the near ties.
fn compare_disorder(left: &[u32], right: &[u32]) -> Ordering {
    let disorder = |sizes: &[u32]| -> f64 {
        sizes.iter().filter(|&&n| n > 1).map(|&n| f64::from(n) * f64::from(n).ln()).sum()
    };
    let (rough_left, rough_right) = (disorder(left), disorder(right));
    if (rough_left - rough_right).abs() > 1e-12 * rough_left.max(rough_right) {
        return rough_left.total_cmp(&rough_right);
    }
    let (left, right) = (self_powers(&without(left, right)), self_powers(&without(right, left)));
    left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev()))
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
