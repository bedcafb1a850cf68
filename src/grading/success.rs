//! How well a function did on its cases, compared with one that always answers the same.

/// The most that a function with any failure reaches, so that rounding cannot make it look right.
pub const BEST_WRONG_SUCCESS: f64 = 0.9;

/// Less than this shows as 0 %, and comes from rounding more often than from work.
const NEGLIGIBLE: f64 = 0.005;

/// From 0 to 1. Families, given as (passed, total), weigh equally, and the `baseline` that the
/// best constant function reaches counts for nothing.
pub fn success(families: &[(usize, usize)], baseline: f64) -> f64 {
    if families.iter().all(|&(passed, total)| passed == total) {
        return 1.0;
    }
    if baseline >= 1.0 {
        return 0.0;
    }
    let rates = families.iter().map(|&(passed, total)| passed as f64 / total.max(1) as f64);
    let mean = rates.sum::<f64>() / families.len() as f64;
    let above_baseline = (mean - baseline) / (1.0 - baseline);
    if above_baseline < NEGLIGIBLE { 0.0 } else { above_baseline.min(BEST_WRONG_SUCCESS) }
}
