//! The extension module `pions._core`: converts arguments, calls the core, raises its errors.

mod arguments;
mod boards;
mod cases;
mod confinement;
mod course;
mod fast_call;
mod games;
mod grading;
mod mistakes;
mod palette;
mod pegs;
mod quick;
mod regles;
mod solver;
mod somme;
mod text;
mod usage;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

const SUBMODULES: [(&str, Register); 8] = [
    ("cases", cases::register),
    ("confinement", confinement::register),
    ("games", games::register),
    ("grading", grading::register),
    ("mistakes", mistakes::register),
    ("solver", solver::register),
    ("somme", somme::register),
    ("text", text::register),
];

// `quick` borrows the items of lists, and the meter counts steps without a lock.
#[pymodule(gil_used = true)]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    course::register(module)?;
    module.add_class::<regles::Regles>()?;
    let loaded = module.py().import("sys")?.getattr("modules")?;
    for (name, register) in SUBMODULES {
        let full_name = format!("pions._core.{name}");
        let submodule = PyModule::new(module.py(), &full_name)?;
        register(&submodule)?;
        module.setattr(name, &submodule)?;
        // An extension is no package: `import` finds its submodules only if they are listed here.
        loaded.set_item(full_name, submodule)?;
    }
    Ok(())
}
