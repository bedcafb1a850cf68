//! `Verification`: the verdict on a proposed board.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::drawn;
use super::grille::Grille;
use crate::objectif_somme::{Fault, faults};

/// Le résultat de Grille.verifier(plateau). Dans un `if`, il vaut True si le plateau est une solution.
#[pyclass(frozen, module = "pions.objectif_somme")]
pub struct Verification {
    /// La grille de départ.
    #[pyo3(get)]
    grille: Py<Grille>,
    board: Vec<u8>,
    faults: Vec<Fault>,
}

impl Verification {
    pub fn new(grille: Py<Grille>, board: Vec<u8>) -> Self {
        Self { faults: faults(&grille.get().puzzle, &board), grille, board }
    }

    fn gaps(&self, of_rows: bool) -> BTreeMap<usize, i32> {
        let gaps = self.faults.iter().filter_map(|&fault| match fault {
            Fault::Sum { line, sum, target } if line.is_row() == of_rows => {
                Some((line.number(), sum - target))
            }
            _ => None,
        });
        gaps.collect()
    }
}

#[pymethods]
impl Verification {
    /// True si le plateau est une solution.
    #[getter]
    fn ok(&self) -> bool {
        self.faults.is_empty()
    }

    /// Le plateau vérifié.
    #[getter]
    fn plateau<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.grille.get().lists(py, &self.board)
    }

    /// Les lignes fausses et leur écart (somme moins cible) : {1: 3} si L1 fait 3 de trop.
    #[getter]
    fn lignes(&self) -> BTreeMap<usize, i32> {
        self.gaps(true)
    }

    /// Les colonnes fausses et leur écart (somme moins cible) : {0: -2} s'il manque 2 à C0.
    #[getter]
    fn colonnes(&self) -> BTreeMap<usize, i32> {
        self.gaps(false)
    }

    /// Les cases (ligne, colonne) dont le chiffre a été changé.
    #[getter]
    fn cases(&self) -> Vec<(usize, usize)> {
        let altered = self.faults.iter().filter_map(|&fault| match fault {
            Fault::Altered { cell, .. } => Some((cell.row, cell.column)),
            Fault::Sum { .. } => None,
        });
        altered.collect()
    }

    /// Une phrase pour chaque erreur.
    #[getter]
    fn erreurs(&self) -> Vec<String> {
        self.faults.iter().map(Fault::to_string).collect()
    }

    fn __bool__(&self) -> bool {
        self.ok()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("check_text", this)
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("check_html", this)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyList>,))> {
        Ok((self.grille.bind(py).getattr("verifier")?, (self.plateau(py)?,)))
    }
}
