//! `Partie`: a game in play, for the console, the clickable board and students' own interfaces.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::drawn;
use super::etape::Etape;
use super::grille::Grille;
use super::places::{pairs, read_cell, read_cells};
use crate::bindings::arguments::value_error;
use crate::bindings::usage::Reference;
use crate::objectif_somme::{Cell, Game, Mark};

/// A row, a column, and whether that cell is kept.
type Decision<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, bool);

/// Une partie d'Objectif Somme, sans saisie ni affichage. Chaque coup renvoie True s'il a changé
/// quelque chose.
///
/// >>> partie = Partie(Grille([[1, 2], [3, 4]], [3, 4], [1, 6]))
/// >>> partie.vider(1, 0)
/// True
/// >>> partie.gagnee
/// True
#[pyclass(module = "pions.objectif_somme")]
pub struct Partie {
    /// La grille de départ.
    #[pyo3(get)]
    grille: Py<Grille>,
    game: Game,
}

impl Partie {
    fn mark(
        &mut self,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
        mark: Mark,
    ) -> PyResult<bool> {
        let cell = read_cell(self.game.puzzle(), row, column)?;
        Ok(self.game.play([(cell, mark)]))
    }
}

#[pymethods]
impl Partie {
    #[new]
    fn new(grille: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, grille) = (grille.py(), Grille::read(grille)?);
        Ok(Self { game: grille.get().game(py)?, grille })
    }

    /// Une copie du plateau actuel, avec 0 dans les cases vidées.
    #[getter]
    fn plateau<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.grille.get().lists(py, &self.game.board())
    }

    /// Les cases (ligne, colonne) marquées avec garder().
    #[getter]
    fn gardees(&self) -> Vec<(usize, usize)> {
        pairs(&self.game.kept())
    }

    /// True si toutes les cibles sont atteintes.
    #[getter]
    fn gagnee(&self) -> bool {
        Reference::TesteSolution.note_reached();
        self.game.is_won()
    }

    /// Vide une case.
    fn vider(&mut self, ligne: &Bound<'_, PyAny>, colonne: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.mark(ligne, colonne, Mark::Emptied)
    }

    /// Marque une case comme gardée. C'est un aide-mémoire : on peut gagner sans s'en servir.
    fn garder(&mut self, ligne: &Bound<'_, PyAny>, colonne: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.mark(ligne, colonne, Mark::Kept)
    }

    /// Remet une case comme au départ : ni vidée, ni gardée.
    fn remettre(&mut self, ligne: &Bound<'_, PyAny>, colonne: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.mark(ligne, colonne, Mark::Open)
    }

    /// Annule le dernier coup.
    fn annuler(&mut self) -> bool {
        self.game.undo()
    }

    /// Remet toutes les cases comme au départ. Ce coup aussi peut être annulé.
    fn recommencer(&mut self) -> bool {
        self.game.play(self.game.puzzle().cells().map(|cell| (cell, Mark::Open)))
    }

    /// La première erreur s'il y en a une, sinon la prochaine étape ; None si la partie est gagnée.
    fn indice(this: &Bound<'_, Self>) -> PyResult<Option<Etape>> {
        // Copied, so that the game is not borrowed while other threads run.
        let (grille, game) = {
            let partie = this.try_borrow()?;
            (partie.grille.bind(this.py()).clone(), partie.game.clone())
        };
        Etape::hint(&grille, game)
    }

    /// Joue ce que dit indice(), et renvoie cette étape.
    fn suivre_indice(this: &Bound<'_, Self>) -> PyResult<Option<Etape>> {
        let hint = Self::indice(this)?;
        if let Some(hint) = &hint {
            this.try_borrow_mut()?.game.follow(&hint.step);
        }
        Ok(hint)
    }

    /// Several cells as one move, so that one undo takes back one typed line.
    fn _play(&mut self, action: &str, cells: &Bound<'_, PyAny>) -> PyResult<bool> {
        let mark = match action {
            "vider" => Mark::Emptied,
            "garder" => Mark::Kept,
            "remettre" => Mark::Open,
            _ => return Err(value_error("action doit être vider, garder ou remettre.")),
        };
        let cells = read_cells(self.game.puzzle(), cells, "cases")?;
        Ok(self.game.play(cells.into_iter().map(|cell| (cell, mark))))
    }

    /// With the two methods below, serves `pickle`. Moves can still be undone after.
    fn __getnewargs__(&self, py: Python<'_>) -> (Py<Grille>,) {
        (self.grille.clone_ref(py),)
    }

    fn __getstate__(&self) -> Vec<Vec<(usize, usize, bool)>> {
        let plain = |&(cell, keep): &(Cell, bool)| (cell.row, cell.column, keep);
        self.game.timeline().map(|decisions| decisions.iter().map(plain).collect()).collect()
    }

    fn __setstate__(&mut self, state: Vec<Vec<Decision<'_>>>) -> PyResult<()> {
        let puzzle = self.game.puzzle();
        let read = |(row, column, keep): &Decision| Ok((read_cell(puzzle, row, column)?, *keep));
        let timeline = state.iter().map(|decisions| decisions.iter().map(read).collect());
        let timeline = timeline.collect::<PyResult<_>>()?;
        self.game.resume(timeline);
        Ok(())
    }

    /// Spares a copy the search for a solution. The puzzle never changes, so it may be shared.
    fn __copy__(&self, py: Python<'_>) -> Self {
        Self { grille: self.grille.clone_ref(py), game: self.game.clone() }
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__(memo.py())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("game_text", this)
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> PyResult<String> {
        drawn("game_html", this)
    }
}
