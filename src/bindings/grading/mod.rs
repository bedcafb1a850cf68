//! The submodule `pions._core.grading`: calling a student's function, and judging plain answers.

mod calls;
mod exam;
mod fresh;
mod meter;
mod properties;
mod relay;
mod summary;
mod toml_file;

use pyo3::prelude::*;

use crate::grading::marks;
use crate::grading::mistakes::Mistake;

/// The identifier, the title, the hint, and whether it is a slip.
type MistakeFields = (&'static str, &'static str, &'static str, bool);

fn fields(mistake: &Mistake) -> MistakeFields {
    (mistake.id, mistake.title, mistake.hint, mistake.is_slip)
}

#[pyfunction]
fn share(families: Vec<(usize, usize)>, baseline: f64) -> f64 {
    marks::share(&families, baseline)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("SLIP_SHARE", marks::SLIP_SHARE)?;
    module.add("BEST_WRONG_SHARE", marks::BEST_WRONG_SHARE)?;
    module.add_function(wrap_pyfunction!(share, module)?)?;
    module.add_function(wrap_pyfunction!(calls::call_on_cases, module)?)?;
    module.add_function(wrap_pyfunction!(calls::highest_number, module)?)?;
    module.add_function(wrap_pyfunction!(summary::summary, module)?)?;
    module.add_function(wrap_pyfunction!(toml_file::parse_toml, module)?)?;
    module.add_class::<fresh::Arguments>()?;
    module.add_class::<relay::Relay>()?;
    module.add_class::<exam::Exam>()?;
    properties::register(module)?;
    meter::register(module)
}
