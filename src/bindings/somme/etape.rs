//! `Etape` and `Explication`: the steps of a reasoning, each with the position that it leads to.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};

use super::grille::Grille;
use super::places::{pairs, read_cells, read_line, read_proposal};
use super::{drawn, interruptible};
use crate::bindings::arguments::value_error;
use crate::bindings::usage::Reference;
use crate::french::count;
use crate::objectif_somme::{Cell, Game, Reason, Step};

/// Une étape de raisonnement, donnée par indice() ou par expliquer().
#[pyclass(frozen, module = "pions.objectif_somme")]
pub struct Etape {
    /// La grille de départ.
    #[pyo3(get)]
    grille: Py<Grille>,
    pub step: Step,
    board: Vec<u8>,
    kept: Vec<Cell>,
}

impl Etape {
    pub fn hint(grille: &Bound<'_, Grille>, mut game: Game) -> PyResult<Option<Self>> {
        // `None` says that the board is solved.
        Reference::TesteSolution.note_reached();
        let step = interruptible(grille.py(), |poll| game.hint(poll))?;
        Ok(step.map(|step| Self::play(grille, &mut game, step)))
    }

    fn play(grille: &Bound<'_, Grille>, game: &mut Game, step: Step) -> Self {
        game.follow(&step);
        Self { grille: grille.clone().unbind(), step, board: game.board(), kept: game.kept() }
    }
}

#[pymethods]
impl Etape {
    /// Le raisonnement, en français.
    #[getter]
    fn texte(&self) -> &str {
        &self.step.text
    }

    /// "trop_grand", "cible_atteinte", "indispensable", "parite" ou "combinaisons" ; si aucune de
    /// ces règles ne suffit, "absurde", "recherche" ou "choix" ; pour un coup à corriger, "erreur".
    #[getter]
    fn regle(&self) -> &'static str {
        self.step.reason.name()
    }

    /// La ligne ou la colonne à regarder, comme "L0" ou "C3" ; None si une seule ne suffit pas.
    #[getter]
    fn ligne(&self) -> Option<String> {
        self.step.line.map(|line| line.to_string())
    }

    /// "vider" ou "garder".
    #[getter]
    fn action(&self) -> &'static str {
        if self.step.keep { "garder" } else { "vider" }
    }

    /// Les cases (ligne, colonne) à vider ou à garder.
    #[getter]
    fn cases(&self) -> Vec<(usize, usize)> {
        pairs(&self.step.cells)
    }

    /// Le plateau après cette étape.
    #[getter]
    fn plateau<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.grille.get().lists(py, &self.board)
    }

    /// Toutes les cases gardées après cette étape.
    #[getter]
    fn gardees(&self) -> Vec<(usize, usize)> {
        pairs(&self.kept)
    }

    fn __repr__(&self) -> String {
        format!("<Etape : {}>", self.step.text)
    }

    fn __str__(&self) -> &str {
        &self.step.text
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("step_html", this)
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (py, etape) = (this.py(), this.get());
        let step = (etape.regle(), etape.ligne(), etape.cases(), etape.step.keep, etape.texte());
        let arguments = (&etape.grille, step, etape.plateau(py)?, etape.gardees());
        Ok((this.get_type().getattr("_rebuild")?, arguments.into_pyobject(py)?))
    }

    /// The other half of `__reduce__`.
    #[classmethod]
    fn _rebuild(
        _class: &Bound<'_, PyType>,
        grille: &Bound<'_, Grille>,
        step: (String, Option<Bound<'_, PyAny>>, Bound<'_, PyAny>, bool, String),
        board: &Bound<'_, PyAny>,
        kept: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (puzzle, (reason, line, cells, keep, text)) = (&grille.get().puzzle, step);
        let reason = Reason::named(&reason).ok_or_else(|| value_error("règle inconnue."))?;
        let line = line.map(|name| read_line(puzzle, &name)).transpose()?;
        Ok(Self {
            grille: grille.clone().unbind(),
            step: Step { reason, line, cells: read_cells(puzzle, &cells, "cases")?, keep, text },
            board: read_proposal(puzzle, board)?,
            kept: read_cells(puzzle, kept, "gardees")?,
        })
    }
}

/// La résolution d'une grille. Elle se parcourt comme une liste d'étapes.
#[pyclass(frozen, sequence, module = "pions.objectif_somme")]
pub struct Explication {
    /// La grille de départ.
    #[pyo3(get)]
    grille: Py<Grille>,
    steps: Py<PyTuple>,
}

impl Explication {
    pub fn new(grille: &Bound<'_, Grille>, mut game: Game, steps: Vec<Step>) -> PyResult<Self> {
        let steps = steps.into_iter().map(|step| Etape::play(grille, &mut game, step));
        Ok(Self {
            grille: grille.clone().unbind(),
            steps: PyTuple::new(grille.py(), steps)?.unbind(),
        })
    }
}

#[pymethods]
impl Explication {
    fn __len__(&self, py: Python<'_>) -> usize {
        self.steps.bind(py).len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        self.steps.bind(py).to_list().as_any().get_item(index).map_err(|error| {
            if !error.is_instance_of::<PyIndexError>(py) {
                return error;
            }
            let steps = count(self.__len__(py), "étape");
            PyIndexError::new_err(format!(
                "Cette explication n'a que {steps}, à partir de l'indice 0."
            ))
        })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.steps.bind(py).try_iter()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("explanation_text", this)
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("explanation_html", this)
    }

    /// A puzzle is always explained in the same way.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        Ok((self.grille.bind(py).getattr("expliquer")?, PyTuple::empty(py)))
    }
}
