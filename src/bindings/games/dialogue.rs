//! Checks the arguments of the two course functions that are written in Python.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::bindings::arguments::{Optional, flag, sequence, size, value_error};
use crate::bindings::palette;
use crate::bindings::pegs::{MAX_PEGS, read_code};
use crate::french::count;
use crate::mastermind::RulesError;

fn read_length(longueur: &Bound<'_, PyAny>) -> PyResult<usize> {
    Some(size(longueur, "longueur")?)
        .filter(|length| (1..=MAX_PEGS).contains(length))
        .ok_or_else(|| value_error(format!("longueur : un code compte de 1 à {MAX_PEGS} pions.")))
}

/// The arguments of `valeur_utilisateur`, which are not bound by the sizes of `Regles`.
#[pyfunction]
pub fn read_entry_rules<'py>(
    couleurs: Bound<'py, PyAny>,
    longueur: &Bound<'py, PyAny>,
    doublons: &Bound<'py, PyAny>,
    vides: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyTuple>, usize, bool, bool)> {
    let colours = palette::read(couleurs.py(), &Optional(Some(couleurs)))?;
    let length = read_length(longueur)?;
    let (repeats, holes) = (flag(doublons, "doublons")?, flag(vides, "vides")?);
    if colours.len() < length && !repeats && !holes {
        return Err(value_error(RulesError::TooFewColours { colours: colours.len(), length }));
    }
    Ok((colours, length, repeats, holes))
}

/// The arguments of `informations`. Its colours are those left to choose from, holes included.
#[pyfunction]
pub fn read_reminder<'py>(
    saisis: &Bound<'py, PyAny>,
    couleurs: Bound<'py, PyAny>,
    longueur: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyList>, Bound<'py, PyList>, usize)> {
    let pegs = read_code(saisis, "saisis")?;
    let colours = if size(&couleurs, "couleurs").is_ok() {
        palette::read(saisis.py(), &Optional(Some(couleurs)))?.to_list()
    } else {
        sequence(&couleurs, "couleurs", "une liste de couleurs", MAX_PEGS + 1)?
    };
    let length = read_length(longueur)?;
    if pegs.len() > length {
        let entered = count(pegs.len(), "pion");
        let mut reason = format!("saisis a {entered}, et un code n'en a que {length}.");
        if saisis.is_instance_of::<PyString>() {
            reason += " Dans une chaîne, chaque caractère compte pour un pion : donnez une liste.";
        }
        return Err(value_error(reason));
    }
    Ok((pegs, colours, length))
}
