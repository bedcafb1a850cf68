//! `Tree`: a strategy played against every secret. `Evaluation` is built on it.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::read_strategy;
use super::watched::watched;
use crate::bindings::arguments::value_error;
use crate::bindings::regles::Regles;
use crate::mastermind::solver::{self, Job, Strategy};

#[pyclass(frozen, module = "pions._core.solver")]
pub struct Tree {
    regles: Py<Regles>,
    strategy: Strategy,
    root: solver::Tree,
}

impl Tree {
    fn node<'py>(&self, py: Python<'py>, tree: &solver::Tree) -> PyResult<Bound<'py, PyDict>> {
        py.check_signals()?;
        let branches = PyDict::new(py);
        for (answer, branch) in tree.branches() {
            let key = format!("{},{}", answer.well_placed, answer.misplaced);
            branches.set_item(key, self.node(py, branch)?)?;
        }
        let (node, guess) = (PyDict::new(py), self.regles.get().code_as_list(py, &tree.guess)?);
        node.set_item(intern!(py, "proposition"), guess)?;
        node.set_item(intern!(py, "possibles"), tree.possible)?;
        node.set_item(intern!(py, "peut_gagner"), tree.may_win)?;
        node.set_item(intern!(py, "suite"), branches)?;
        Ok(node)
    }
}

#[pymethods]
impl Tree {
    #[new]
    #[pyo3(signature = (regles, name, progress=None))]
    fn new(
        py: Python<'_>,
        regles: Py<Regles>,
        name: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (strategy, rules) = (read_strategy(name)?, regles.get().rules);
        strategy.check(Job::WholeTree, rules).map_err(value_error)?;
        let root = watched(py, progress, |watch| solver::Tree::of(strategy, rules, watch))?;
        Ok(Self { regles, strategy, root })
    }

    fn distribution(&self) -> Vec<u64> {
        self.root.distribution()
    }

    fn as_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.node(py, &self.root)
    }

    /// A copy grows the same tree again.
    fn __getnewargs__(&self, py: Python<'_>) -> (Py<Regles>, &'static str) {
        (self.regles.clone_ref(py), self.strategy.name())
    }
}
