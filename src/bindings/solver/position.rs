//! `Position`: the rows played so far, and what follows from them. `Solveur` is built on it.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::read_strategy;
use super::watched::watched;
use crate::bindings::arguments::{generator, integer, sequence, size, value_error};
use crate::bindings::regles::Regles;
use crate::mastermind::Feedback;
use crate::mastermind::solver::{Possible, Row};

/// A list of this many codes takes about 130 MB.
const MOST_LISTED: u64 = 1_000_000;

#[pyclass(frozen, module = "pions._core.solver")]
pub struct Position {
    #[pyo3(get)]
    regles: Py<Regles>,
    possible: Possible,
}

impl Position {
    fn check_solvable(&self) -> PyResult<()> {
        if self.possible.count() == 0 {
            return Err(value_error("aucun code ne donne toutes ces réponses."));
        }
        Ok(())
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(py: Python<'_>, regles: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let regles = Regles::read(py, regles)?;
        let rules = regles.get().rules;
        Ok(Self { regles, possible: py.detach(|| Possible::new(rules, &[])) })
    }

    fn after(&self, code: &Bound<'_, PyAny>, reponse: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, rules) = (code.py(), self.possible.rules());
        let guess = self.regles.get().read_code(code, "code")?;
        let pair = sequence(reponse, "reponse", "un couple (bien placés, mal placés)", 2)?;
        let read = |place| size(&pair.get_item(place)?, "reponse");
        let answer = Feedback { well_placed: read(0)?, misplaced: read(1)? };
        let rows = [self.possible.rows(), &[Row { guess, answer }]].concat();
        let possible = py.detach(|| Possible::new(rules, &rows));
        Ok(Self { regles: self.regles.clone_ref(py), possible })
    }

    #[getter]
    fn count(&self) -> u64 {
        self.possible.count()
    }

    fn codes<'py>(
        &self,
        py: Python<'py>,
        limite: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let limit = limite.map_or(Ok(i64::MAX), |limite| integer(limite, "limite"))?;
        let limit = u64::try_from(limit)
            .map_err(|_| value_error("limite doit être un entier positif ou nul."))?;
        let wanted = limit.min(self.count());
        if wanted > MOST_LISTED {
            return Err(value_error("il y a trop de codes possibles pour en faire la liste."));
        }
        let codes = self.possible.codes().take(wanted as usize);
        codes.map(|code| self.regles.get().code_as_list(py, &code)).collect()
    }

    fn draw<'py>(
        &self,
        py: Python<'py>,
        graine: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        self.check_solvable()?;
        let code = self.possible.draw(&mut generator(py, graine)?).expect("a code is possible");
        self.regles.get().code_as_list(py, &code)
    }

    fn guess<'py>(&self, name: &str, progress: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        self.check_solvable()?;
        let strategy = read_strategy(name)?;
        strategy
            .check_advice(self.possible.rules())
            .map_err(|_| value_error("ces règles ont trop de codes pour cette stratégie."))?;
        let guess = watched(progress, |watch| strategy.guess(&self.possible, watch))?;
        self.regles.get().code_as_list(progress.py(), &guess)
    }

    fn quick_guess<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> PyResult<(Bound<'py, PyList>, bool)> {
        self.check_solvable()?;
        let strategy = read_strategy(name)?;
        let (guess, exact) = py.detach(|| strategy.quick_guess(&self.possible));
        Ok((self.regles.get().code_as_list(py, &guess)?, exact))
    }
}
