//! Marking a copy from the facts that Python's judges give.

use std::collections::HashMap;

use pyo3::prelude::*;

use crate::bindings::mistakes::Mistake;
use crate::grading::marks::{self, Facts, Parts, Work};
use crate::grading::scale::{self, Scale};
use crate::grading::success::{self as successes, BEST_WRONG_SUCCESS};

/// Python's `Facts`, read by attribute.
#[derive(FromPyObject)]
struct GivenFacts<'py> {
    is_program: bool,
    is_absent: bool,
    has_right_logic: bool,
    mistake: Option<Bound<'py, Mistake>>,
    fails_only_with_repeats: bool,
    success: f64,
    has_excused_check: bool,
    parts: Option<(usize, usize, String, bool)>,
    lacks_the_method: bool,
    departures: Vec<String>,
    functions: Vec<String>,
    edited: Vec<String>,
    is_repaired: bool,
    once_edited: Option<Bound<'py, PyAny>>,
}

fn facts(given: &Bound<'_, PyAny>) -> PyResult<Facts> {
    let given: GivenFacts<'_> = given.extract()?;
    let work = match (given.is_absent, given.has_right_logic) {
        (true, _) => Work::Absent,
        (_, true) => Work::Right,
        _ => Work::Wrong,
    };
    Ok(Facts {
        is_program: given.is_program,
        work,
        mistake: given.mistake.map(|mistake| (mistake.get().id.clone(), mistake.get().rung)),
        fails_only_with_repeats: given.fails_only_with_repeats,
        success: given.success,
        has_excused_check: given.has_excused_check,
        parts: given.parts.map(|(right, total, name, are_all_that_counts)| Parts {
            right,
            total,
            name,
            are_all_that_counts,
        }),
        lacks_the_method: given.lacks_the_method,
        departures: given.departures,
        functions: given.functions,
        edited: given.edited,
        is_repaired: given.is_repaired,
        once_edited: given.once_edited.as_ref().map(facts).transpose()?.map(Box::new),
    })
}

/// The share, the reason, the base, the deductions, and whether it is by success.
type MarkFields = (f64, String, f64, Vec<(String, f64)>, bool);

#[pyfunction]
fn mark_copy(
    copy: Vec<Bound<'_, PyAny>>,
    shares: HashMap<String, f64>,
) -> PyResult<Vec<MarkFields>> {
    let copy = copy.iter().map(facts).collect::<PyResult<Vec<_>>>()?;
    let marks = marks::mark_copy(&copy, &Scale(shares)).into_iter();
    Ok(marks
        .map(|mark| (mark.share(), mark.reason, mark.base, mark.deductions, mark.is_by_success))
        .collect())
}

#[pyfunction]
fn departure_cost(departure: &str, shares: HashMap<String, f64>) -> f64 {
    Scale(shares).cost(departure)
}

#[pyfunction]
fn success(families: Vec<(usize, usize)>, baseline: f64) -> f64 {
    successes::success(&families, baseline)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let shares = scale::SHARES.map(|share| (share.key, (share.usual, share.meaning)));
    module.add("SHARES", pyo3::types::IntoPyDict::into_py_dict(shares, module.py())?)?;
    module.add("MOST_EDITS", scale::BY_EDITS.len())?;
    module.add("BEST_WRONG_SUCCESS", BEST_WRONG_SUCCESS)?;
    module.add_function(wrap_pyfunction!(mark_copy, module)?)?;
    module.add_function(wrap_pyfunction!(departure_cost, module)?)?;
    module.add_function(wrap_pyfunction!(success, module)?)
}
