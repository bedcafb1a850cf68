//! Partial credit.

/// What a diagnosed slip earns: the reasoning is right, and one detail spoils every answer.
pub const SLIP_SHARE: f64 = 0.5;

/// The most that a function with any failure earns, so that rounding cannot give it full marks.
pub const BEST_WRONG_SHARE: f64 = 0.9;

/// The share of the points, from 0 to 1. Families, given as (passed, total), weigh equally, and
/// the `baseline` that the best constant function reaches counts for nothing.
pub fn share(families: &[(usize, usize)], baseline: f64) -> f64 {
    if families.iter().all(|&(passed, total)| passed == total) {
        return 1.0;
    }
    if baseline >= 1.0 {
        return 0.0;
    }
    let rates = families.iter().map(|&(passed, total)| passed as f64 / total.max(1) as f64);
    let mean = rates.sum::<f64>() / families.len() as f64;
    ((mean - baseline) / (1.0 - baseline)).clamp(0.0, BEST_WRONG_SHARE)
}
