//! The submodule `pions._core.somme`, which `pions.objectif_somme` exports.

mod etape;
mod grille;
mod partie;
mod places;
mod verification;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::arguments::{self, Optional, integer, sequence, shown, size, type_error, value_error};
use crate::objectif_somme::search::{self, Interrupted, Poll};
use crate::objectif_somme::{Level, SIDES, generate};
use grille::Grille;

/// Tire une grille qui a une seule solution et se résout sans rien deviner.
///
/// lignes, colonnes : de 2 à 15.
/// niveau : "facile" (comparer les chiffres à la cible suffit), "moyen" (il faut aussi raisonner
///     sur la parité) ou "difficile" (il faut lister des combinaisons). Par défaut, il est tiré au sort.
/// graine : un entier, pour retrouver la même grille.
///
/// >>> generer(4, 6, niveau="moyen", graine=1).niveau
/// 'moyen'
#[pyfunction]
#[pyo3(
    signature = (lignes=Optional::ABSENT, colonnes=Optional::ABSENT, *, niveau=None, graine=None),
    text_signature = "(lignes=5, colonnes=5, *, niveau=None, graine=None)"
)]
fn generer<'py>(
    py: Python<'py>,
    lignes: Optional<'py>,
    colonnes: Optional<'py>,
    niveau: Option<&Bound<'py, PyAny>>,
    graine: Option<&Bound<'py, PyAny>>,
) -> PyResult<Grille> {
    let rows = lignes.read(5, |value| size(value, "lignes"))?;
    let columns = colonnes.read(5, |value| size(value, "colonnes"))?;
    let level = niveau.map(read_level).transpose()?;
    let mut random = arguments::generator(py, graine)?;
    let puzzle = py.detach(|| generate(rows, columns, level, &mut random));
    Ok(Grille { puzzle: puzzle.map_err(value_error)? })
}

/// Les façons de faire `cible` avec une liste de chiffres : 1 pour garder, 0 pour vider.
///
/// Les masques sont rangés comme les nombres binaires qu'ils écrivent, du plus petit au plus grand.
///
/// >>> masques([7, 9, 2, 3, 2], 9)
/// [[0, 1, 0, 0, 0], [1, 0, 0, 0, 1], [1, 0, 1, 0, 0]]
#[pyfunction]
fn masques<'py>(
    chiffres: &Bound<'py, PyAny>,
    cible: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let given = sequence(chiffres, "chiffres", "une liste de chiffres", *SIDES.end())?.to_tuple();
    let digits = given.iter().enumerate().map(|(place, digit)| {
        match integer(&digit, format_args!("chiffres[{place}]"))? {
            digit @ 0..=9 => Ok(digit as u8),
            _ => Err(value_error(format!(
                "chiffres[{place}] vaut {} ; il faut un chiffre de 1 à 9, ou 0 pour une case vide.",
                shown(&digit)
            ))),
        }
    });
    mask_lists(chiffres.py(), &digits.collect::<PyResult<Vec<_>>>()?, integer(cible, "cible")?)
}

fn mask_lists<'py>(py: Python<'py>, digits: &[u8], target: i64) -> PyResult<Bound<'py, PyList>> {
    let bits = |mask: u16| (0..digits.len()).rev().map(|bit| mask >> bit & 1).collect::<Vec<_>>();
    PyList::new(py, search::masks(digits, target).into_iter().map(bits))
}

fn read_level(value: &Bound<'_, PyAny>) -> PyResult<Level> {
    const EXPECTED: &str = "\"facile\", \"moyen\" ou \"difficile\"";
    let name: String = value.extract().map_err(|_| type_error("niveau", EXPECTED, value))?;
    let level = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()));
    level.ok_or_else(|| value_error(format!("niveau doit être {EXPECTED}, pas {}.", shown(value))))
}

/// Runs `work` without the GIL, and raises what a signal handler raises meanwhile.
fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Poll) -> Result<T, Interrupted> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        work(&mut || {
            raised = Python::attach(|py| py.check_signals().err());
            if raised.is_some() { Err(Interrupted) } else { Ok(()) }
        })
    });
    result.map_err(|Interrupted| raised.unwrap_or_else(|| value_error("Calcul interrompu.")))
}

/// Calls a function of `pions.objectif_somme._views`, which is only imported when something is shown.
fn drawn<T>(function: &str, object: &Bound<'_, T>) -> PyResult<String> {
    let py = object.py();
    py.import(intern!(py, "pions.objectif_somme._views"))?
        .call_method1(function, (object.as_any(),))?
        .extract()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    for function in [wrap_pyfunction!(generer, module)?, wrap_pyfunction!(masques, module)?] {
        function.setattr("__module__", "pions.objectif_somme")?;
        module.add_function(function)?;
    }
    module.add_class::<Grille>()?;
    module.add_class::<partie::Partie>()?;
    module.add_class::<etape::Etape>()?;
    module.add_class::<etape::Explication>()?;
    module.add_class::<verification::Verification>()
}
