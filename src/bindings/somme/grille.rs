//! `Grille`: a puzzle, and everything that can be asked about it.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use super::etape::{Etape, Explication};
use super::places::{read_cells, read_line, read_proposal};
use super::verification::Verification;
use super::{drawn, interruptible, mask_lists};
use crate::bindings::arguments::{Optional, integer, type_error, value_error};
use crate::bindings::boards::{board_as_lists, read_board, read_column_targets, read_row_targets};
use crate::bindings::usage::Reference;
use crate::objectif_somme::{Fault, Game, Level, Mark, Position, Puzzle, Solution, faults, search};

/// About 300 MB of Python lists at 15×15.
const MOST_LISTED: u64 = 100_000;

/// Une grille d'Objectif Somme : un plateau de 2 à 15 cases de côté, et ses cibles.
///
/// >>> grille = Grille([[1, 2, 3], [4, 5, 6]], [4, 5], [1, 5, 3])
/// >>> grille.solutions()
/// [[[1, 0, 3], [0, 5, 0]]]
#[pyclass(frozen, eq, hash, module = "pions.objectif_somme")]
#[derive(PartialEq, Hash)]
pub struct Grille {
    pub puzzle: Puzzle,
}

impl Grille {
    pub fn read(value: &Bound<'_, PyAny>) -> PyResult<Py<Self>> {
        const EXPECTED: &str =
            "un objet Grille, comme generer() ou Grille(plateau, ciblesLignes, ciblesColonnes)";
        Ok(value
            .cast::<Self>()
            .map_err(|_| type_error("grille", EXPECTED, value))?
            .clone()
            .unbind())
    }

    /// Raises if there is no solution.
    pub fn game(&self, py: Python<'_>) -> PyResult<Game> {
        interruptible(py, |poll| Game::new(self.puzzle.clone(), poll))?.map_err(value_error)
    }

    pub fn lists<'py>(&self, py: Python<'py>, board: &[u8]) -> PyResult<Bound<'py, PyList>> {
        board_as_lists(py, board, self.puzzle.columns())
    }

    fn solved<'py>(&self, py: Python<'py>, solution: Solution) -> PyResult<Bound<'py, PyList>> {
        // Comparing a board with its own solutions would do the job of `teste_solution`.
        Reference::TesteSolution.note_reached();
        self.lists(py, &self.puzzle.board(|cell| solution.keeps(cell)))
    }
}

#[pymethods]
#[allow(non_snake_case, reason = "the exam's own names")]
impl Grille {
    #[new]
    fn new(
        plateau: &Bound<'_, PyAny>,
        ciblesLignes: &Bound<'_, PyAny>,
        ciblesColonnes: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let cells = read_board(plateau, "plateau")?;
        let row_targets = read_row_targets(ciblesLignes, &cells)?;
        let column_targets = read_column_targets(ciblesColonnes, &cells)?;
        let puzzle = Puzzle::new(&cells.digits, &row_targets, &column_targets);
        Ok(Self { puzzle: puzzle.map_err(value_error)? })
    }

    /// Une copie du plateau de départ : la modifier ne change pas la grille.
    #[getter]
    fn plateau<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.lists(py, &self.puzzle.board(|_| true))
    }

    /// La cible de chaque ligne.
    #[getter(ciblesLignes)]
    fn row_targets(&self) -> &[i32] {
        self.puzzle.row_targets()
    }

    /// La cible de chaque colonne.
    #[getter(ciblesColonnes)]
    fn column_targets(&self) -> &[i32] {
        self.puzzle.column_targets()
    }

    /// "facile", "moyen" ou "difficile" ; None s'il faut faire des essais, ou si la grille n'a pas
    /// exactement une solution.
    #[getter]
    fn niveau(&self) -> Option<&'static str> {
        Level::of(&self.puzzle).map(Level::name)
    }

    /// Dit si `plateau` est une solution et, sinon, quelles lignes, colonnes ou cases sont fausses.
    fn verifier(this: &Bound<'_, Self>, plateau: &Bound<'_, PyAny>) -> PyResult<Verification> {
        Reference::TesteSolution.note_reached();
        Ok(Verification::new(this.clone().unbind(), read_proposal(&this.get().puzzle, plateau)?))
    }

    /// Une solution, ou None s'il n'y en a pas.
    fn solution<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let found =
            interruptible(py, |poll| search::solution(&Position::start(&self.puzzle), poll))?;
        found.map(|solution| self.solved(py, solution)).transpose()
    }

    /// La liste des solutions : toutes, ou au plus `limite`. En lister plus de 100 000 est refusé.
    #[pyo3(signature = (limite=None))]
    fn solutions<'py>(
        &self,
        py: Python<'py>,
        limite: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let limit = read_limit(limite)?.min(MOST_LISTED + 1) as usize;
        let found = interruptible(py, |poll| {
            search::solutions(&Position::start(&self.puzzle), limit, poll)
        })?;
        if found.len() as u64 > MOST_LISTED {
            return Err(value_error(
                "Cette grille a plus de 100 000 solutions : c'est trop pour une liste. Demandez-en \
                 moins, par exemple avec solutions(limite=10).",
            ));
        }
        let boards = PyList::empty(py);
        for solution in found {
            py.check_signals()?;
            boards.append(self.solved(py, solution)?)?;
        }
        Ok(boards)
    }

    /// Le nombre de solutions. Avec `limite`, le compte s'arrête à ce nombre :
    /// nombre_solutions(2) == 1 dit vite si la solution est unique.
    ///
    /// Une grande grille prise au hasard en a des milliards : Ctrl-C arrête le compte.
    #[pyo3(signature = (limite=None))]
    fn nombre_solutions(&self, py: Python<'_>, limite: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
        let limit = read_limit(limite)?;
        interruptible(py, |poll| search::count(&Position::start(&self.puzzle), limit, poll))
    }

    /// Les masques d'une ligne ou d'une colonne, par exemple masques("L0") ou masques("C3").
    fn masques<'py>(&self, nom: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let line = read_line(&self.puzzle, nom)?;
        mask_lists(nom.py(), self.puzzle.digits(line), self.puzzle.target(line).into())
    }

    /// Résout la grille comme le ferait une personne, et explique chaque étape.
    fn expliquer(this: &Bound<'_, Self>) -> PyResult<Explication> {
        Reference::TesteSolution.note_reached();
        let game = this.get().game(this.py())?;
        let steps = interruptible(this.py(), |poll| game.explanation(poll))?;
        Explication::new(this, game, steps)
    }

    /// La prochaine étape à partir de `plateau`, ou None s'il est déjà résolu. Une erreur est
    /// signalée en premier.
    ///
    /// gardees : les cases (ligne, colonne) que vous avez décidé de garder.
    #[pyo3(signature = (plateau=None, gardees=Optional::ABSENT), text_signature = "($self, plateau=None, gardees=())")]
    fn indice<'py>(
        this: &Bound<'py, Self>,
        plateau: Option<&Bound<'py, PyAny>>,
        gardees: Optional<'py>,
    ) -> PyResult<Option<Etape>> {
        let puzzle = &this.get().puzzle;
        let board = plateau
            .map_or_else(|| Ok(puzzle.board(|_| true)), |board| read_proposal(puzzle, board))?;
        if let Some(altered @ Fault::Altered { .. }) = faults(puzzle, &board).first() {
            return Err(value_error(altered));
        }
        let kept = gardees.read(vec![], |cells| read_cells(puzzle, cells, "gardees"))?;
        let emptied: Vec<_> = puzzle
            .cells()
            .zip(board)
            .filter_map(|(cell, digit)| (digit == 0).then_some(cell))
            .collect();
        if let Some(cell) = kept.iter().find(|cell| emptied.contains(cell)) {
            return Err(value_error(format!(
                "La case {cell} est dans gardees, mais elle est vide."
            )));
        }
        let mut game = this.get().game(this.py())?;
        game.play(emptied.into_iter().map(|cell| (cell, Mark::Emptied)));
        game.play(kept.into_iter().map(|cell| (cell, Mark::Kept)));
        Etape::hint(this, game)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Grille({}, {:?}, {:?})",
            self.plateau(py)?,
            self.row_targets(),
            self.column_targets()
        ))
    }

    fn __str__(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("puzzle_text", this)
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("puzzle_html", this)
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (py, grille) = (this.py(), this.get());
        let arguments = (grille.plateau(py)?, grille.row_targets(), grille.column_targets());
        Ok((this.get_type(), arguments.into_pyobject(py)?))
    }
}

fn read_limit(value: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    let Some(value) = value else { return Ok(u64::MAX) };
    u64::try_from(integer(value, "limite")?)
        .map_err(|_| value_error("limite ne peut pas être négative."))
}
