//! The Python objects that stand for the colours.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arguments::{Optional, sequence, shown, string_hint, value_error};
use super::pegs::{MAX_PEGS, position};
use crate::mastermind::{MAX_COLOURS, Rules};

pub const COLOUR_NAMES: [&str; MAX_COLOURS] =
    ["rouge", "vert", "bleu", "jaune", "orange", "noir", "marron", "gris", "cyan", "prune"];

pub fn first_names(py: Python<'_>, count: usize) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, COLOUR_NAMES.iter().take(count))
}

/// Reads the argument `couleurs`: a sequence of different colours, or how many names to take.
pub fn read<'py>(py: Python<'py>, couleurs: &Optional<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let Some(couleurs) = &couleurs.0 else { return first_names(py, Rules::COURSE.colours()) };
    if let Ok(count) = super::arguments::size(couleurs, "couleurs") {
        if !(2..=MAX_COLOURS).contains(&count) {
            return Err(value_error(format!(
                "couleurs : il faut de 2 à {MAX_COLOURS} couleurs, pas {}.",
                shown(couleurs)
            )));
        }
        return first_names(py, count);
    }
    let colours = sequence(couleurs, "couleurs", "une liste de couleurs", MAX_PEGS)?.to_tuple();
    check(&colours, string_hint(couleurs))?;
    Ok(colours)
}

fn check(colours: &Bound<'_, PyTuple>, hint: &str) -> PyResult<()> {
    if colours.is_empty() {
        return Err(value_error("couleurs est vide : il faut au moins une couleur."));
    }
    for (place, colour) in colours.iter().enumerate() {
        if colour.is_none() {
            return Err(value_error(
                "couleurs contient None, qui désigne un trou : pour autoriser les trous, \
                 écrivez vides=True.",
            ));
        }
        if position(colours, &colour)?.is_some_and(|first| first < place) {
            return Err(value_error(format!(
                "couleurs contient deux fois {} : chaque couleur doit y figurer une seule fois.{hint}",
                shown(&colour)
            )));
        }
    }
    Ok(())
}

/// A fresh list of the colours at these places. A place past the last colour is a hole.
pub fn pegs_at<'py>(
    colours: &Bound<'py, PyTuple>,
    places: impl ExactSizeIterator<Item = usize>,
) -> PyResult<Bound<'py, PyList>> {
    let peg = |place| (place < colours.len()).then(|| colours.get_item(place).ok()).flatten();
    PyList::new(colours.py(), places.map(peg))
}
