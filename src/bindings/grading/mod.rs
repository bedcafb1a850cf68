//! The submodule `pions._core.grading`: calling a student's function, and judging plain answers.

mod blindfold;
mod calls;
mod dice;
mod exam;
mod fresh;
mod marks;
mod meter;
mod properties;
mod relay;
mod summary;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(calls::call_on_cases, module)?)?;
    module.add_function(wrap_pyfunction!(calls::highest_number, module)?)?;
    module.add_function(wrap_pyfunction!(summary::summary, module)?)?;

    module.add_class::<blindfold::Blindfold>()?;
    module.add_class::<dice::Dice>()?;
    module.add_class::<fresh::Arguments>()?;
    module.add_class::<relay::Relay>()?;
    module.add_class::<exam::Exam>()?;
    marks::register(module)?;
    properties::register(module)?;
    meter::register(module)
}
