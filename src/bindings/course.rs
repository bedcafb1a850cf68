//! The course's functions, under the course's names.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyCFunction, PyList, PyTuple};

use super::arguments::{Optional, flag, generator, size, value_error};
use super::boards::{board_as_lists, read_board, read_column_targets, read_row_targets};
use super::fast_call::{Object, Shortcut, with_shortcut};
use super::pegs::{MAX_PEGS, Pair};
use super::usage::Reference;
use super::{palette, quick};
use crate::mastermind::{Rules, draw};
use crate::objectif_somme::{EXAM_BOARD, EXAM_COLUMN_TARGETS, EXAM_ROW_TARGETS, is_solved};

/// Tire un code secret au hasard, et le renvoie dans une nouvelle liste.
///
/// Tous les codes permis ont la même chance de sortir.
///
/// couleurs : la liste des couleurs possibles.
/// longueur : le nombre de pions du code.
/// doublons : True si une couleur peut servir plusieurs fois.
/// vides : True si le code peut avoir des trous, notés None.
/// graine : un entier ; la même graine donne toujours le même code.
///
/// >>> random_combinaison(graine=1)
/// ['jaune', 'vert', 'orange', 'bleu']
#[pyfunction]
#[pyo3(
    signature = (couleurs=Optional::ABSENT, longueur=Optional::ABSENT, *, doublons=Optional::ABSENT, vides=Optional::ABSENT, graine=None),
    text_signature = "(couleurs=['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir'], longueur=4, *, doublons=False, vides=False, graine=None)"
)]
fn random_combinaison<'py>(
    py: Python<'py>,
    couleurs: Optional<'py>,
    longueur: Optional<'py>,
    doublons: Optional<'py>,
    vides: Optional<'py>,
    graine: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    Reference::RandomCombinaison.note_reached();
    let colours = palette::read(py, &couleurs)?;
    let length = longueur.read(Rules::COURSE.length(), |value| size(value, "longueur"))?;
    if !(1..=MAX_PEGS).contains(&length) {
        return Err(value_error(format!("longueur : un code compte de 1 à {MAX_PEGS} pions.")));
    }
    let repeats = doublons.read(false, |value| flag(value, "doublons"))?;
    let holes = vides.read(false, |value| flag(value, "vides"))?;
    let places = draw(colours.len(), length, repeats, holes, &mut generator(py, graine)?);
    palette::pegs_at(&colours, places.map_err(value_error)?.into_iter())
}

/// Renvoie True si la proposition est le code secret, et False sinon.
///
/// >>> victoire(["rouge", "vert", "bleu", "noir"], ["rouge", "vert", "bleu", "noir"])
/// True
/// >>> victoire(["rouge", "vert", "bleu", "noir"], ["vert", "rouge", "bleu", "noir"])
/// False
#[pyfunction]
fn victoire<'py>(secret: &Bound<'py, PyAny>, proposition: &Bound<'py, PyAny>) -> PyResult<bool> {
    Reference::Victoire.note_reached();
    Pair::read(secret, proposition)?.is_win()
}

/// Renvoie le couple (nombre de pions bien placés, nombre de pions mal placés).
///
/// Un pion est mal placé quand sa couleur est dans le secret, mais à une autre place.
/// Chaque pion du secret ne compte qu'une fois, même si une couleur se répète.
///
/// >>> positionnement(["rouge", "vert", "bleu", "noir"], ["rouge", "bleu", "vert", "jaune"])
/// (1, 2)
/// >>> positionnement("RVBN", "RRRV")
/// (1, 1)
#[pyfunction]
fn positionnement<'py>(
    secret: &Bound<'py, PyAny>,
    proposition: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyTuple>> {
    Reference::Positionnement.note_reached();
    <(usize, usize)>::from(Pair::read(secret, proposition)?.score()?).into_pyobject(secret.py())
}

struct Scoring;

impl Shortcut<2> for Scoring {
    #[inline]
    fn call<'py>([secret, guess]: [Object<'_, 'py>; 2]) -> Option<Bound<'py, PyAny>> {
        Reference::Positionnement.note_reached();
        quick::as_tuple(secret.py(), quick::feedback(secret, guess)?).ok().map(Bound::into_any)
    }

    fn general() -> &'static PyOnceLock<Py<PyCFunction>> {
        static GENERAL: PyOnceLock<Py<PyCFunction>> = PyOnceLock::new();
        &GENERAL
    }
}

/// Renvoie True si le plateau est une solution d'Objectif Somme, et False sinon.
///
/// C'est une solution quand la somme de chaque ligne et de chaque colonne est égale
/// à sa cible, et que chaque ligne garde au moins un chiffre. Une case vide vaut 0.
///
/// >>> teste_solution([[0, 9, 2], [8, 0, 0]], [11, 8], [8, 9, 2])
/// True
/// >>> teste_solution(plateau_ex, ciblesLignes_ex, ciblesColonnes_ex)
/// False
#[pyfunction]
#[allow(non_snake_case, reason = "the exam's own names")]
fn teste_solution(
    plateau: &Bound<'_, PyAny>,
    ciblesLignes: &Bound<'_, PyAny>,
    ciblesColonnes: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    Reference::TesteSolution.note_reached();
    let cells = read_board(plateau, "plateau")?;
    let row_targets = read_row_targets(ciblesLignes, &cells)?;
    let column_targets = read_column_targets(ciblesColonnes, &cells)?;
    Ok(is_solved(&cells.digits, &row_targets, &column_targets))
}

struct Checking;

impl Shortcut<3> for Checking {
    #[inline]
    fn call<'py>([board, rows, columns]: [Object<'_, 'py>; 3]) -> Option<Bound<'py, PyAny>> {
        Reference::TesteSolution.note_reached();
        Some(PyBool::new(board.py(), quick::solved(board, rows, columns)?).to_owned().into_any())
    }

    fn general() -> &'static PyOnceLock<Py<PyCFunction>> {
        static GENERAL: PyOnceLock<Py<PyCFunction>> = PyOnceLock::new();
        &GENERAL
    }
}

/// Lets the two references written in Python say that they were reached.
#[pyfunction]
fn note_reached(name: &str) {
    if let Some(reference) = Reference::named(name) {
        reference.note_reached();
    }
}

/// Whether the reference `name` was reached since the last time this was asked.
#[pyfunction]
fn take_reached(name: &str) -> bool {
    Reference::named(name).is_some_and(Reference::take_reached)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    quick::check_lists(py)?;
    let functions = [
        wrap_pyfunction!(random_combinaison, module)?,
        wrap_pyfunction!(victoire, module)?,
        with_shortcut::<Scoring, 2>(module, wrap_pyfunction!(positionnement, module)?)?,
        with_shortcut::<Checking, 3>(module, wrap_pyfunction!(teste_solution, module)?)?,
    ];
    for function in functions {
        // `help()` and pickle then name the public module.
        function.setattr("__module__", "pions")?;
        module.add_function(function)?;
    }
    module.add_function(wrap_pyfunction!(note_reached, module)?)?;
    module.add_function(wrap_pyfunction!(take_reached, module)?)?;
    module.add("COULEURS", palette::first_names(py, Rules::COURSE.colours())?.to_list())?;
    module.add(
        "plateau_ex",
        board_as_lists(py, EXAM_BOARD.as_flattened(), EXAM_COLUMN_TARGETS.len())?,
    )?;
    module.add("ciblesLignes_ex", EXAM_ROW_TARGETS)?;
    module.add("ciblesColonnes_ex", EXAM_COLUMN_TARGETS)
}
