//! `Regles`: the rules of a game, with the Python objects that stand for its colours.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use super::arguments::{Optional, flag, shown, size, string_hint, type_error, value_error};
use super::{palette, pegs};
use crate::french::count;
use crate::mastermind::{Code, IllegalCode, Peg, Rules};

/// Les règles d'une partie de Mastermind. Par défaut, ce sont celles du cours.
///
/// couleurs : de 2 à 10 couleurs, données par une liste ou par leur nombre.
/// longueur : le nombre de pions d'un code, de 2 à 8.
/// doublons : True si une couleur peut servir plusieurs fois dans un code.
/// vides : True si un code peut avoir des trous, notés None.
/// coups : le nombre de propositions permises, de 1 à 100.
///
/// >>> Regles(8, 5, doublons=True).nombre_codes
/// 32768
#[pyclass(frozen, module = "pions.mastermind")]
pub struct Regles {
    pub rules: Rules,
    colours: Py<PyTuple>,
}

impl Regles {
    /// Reads an argument `regles`; left out or `None`, it is the course's rules.
    pub fn read(py: Python<'_>, regles: Option<&Bound<'_, PyAny>>) -> PyResult<Py<Self>> {
        let Some(regles) = regles else {
            let colours = palette::first_names(py, Rules::COURSE.colours())?.unbind();
            return Py::new(py, Self { rules: Rules::COURSE, colours });
        };
        match regles.cast::<Self>() {
            Ok(regles) => Ok(regles.clone().unbind()),
            Err(_) => {
                Err(type_error("regles", "un objet Regles, comme Regles(doublons=True)", regles))
            }
        }
    }

    /// Reads the argument `name` as a code that these rules allow.
    pub fn read_code(&self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Code> {
        let given = pegs::read_code(value, name)?.to_tuple();
        let pegs = given.iter().map(|peg| self.peg(&peg)).collect::<PyResult<Vec<_>>>()?;
        self.rules.code(&pegs).or_else(|illegal| {
            let is_miscounted = matches!(illegal, IllegalCode::Length { .. });
            let hint = if is_miscounted { string_hint(value) } else { "" };
            Err(value_error(self.refusal(illegal, &given, name)? + hint))
        })
    }

    /// A fresh list of the palette's objects, with `None` for a hole.
    pub fn code_as_list<'py>(&self, py: Python<'py>, code: &[Peg]) -> PyResult<Bound<'py, PyList>> {
        palette::pegs_at(self.colours.bind(py), code.iter().map(|&peg| usize::from(peg)))
    }

    /// An unknown colour gives a peg that no rules allow.
    fn peg(&self, value: &Bound<'_, PyAny>) -> PyResult<Peg> {
        if value.is_none() {
            return Ok(self.rules.hole().unwrap_or(Peg::MAX));
        }
        let place = pegs::position(self.colours.bind(value.py()), value)?;
        Ok(place.map_or(Peg::MAX, |place| place as Peg))
    }

    fn refusal(
        &self,
        illegal: IllegalCode,
        given: &Bound<'_, PyTuple>,
        name: &str,
    ) -> PyResult<String> {
        Ok(match illegal {
            IllegalCode::Length { given, expected } => {
                format!("{name} a {}, et il en faut {expected}.", count(given, "pion"))
            }
            IllegalCode::UnknownColour { place } if given.get_item(place)?.is_none() => {
                format!("{name}[{place}] est un trou (None), et ces règles n'en autorisent pas.")
            }
            IllegalCode::UnknownColour { place } => {
                let colours: Vec<_> =
                    self.colours.bind(given.py()).iter().map(|c| shown(&c)).collect();
                format!(
                    "{name}[{place}] vaut {}, qui n'est pas une couleur du jeu : {}.",
                    shown(&given.get_item(place)?),
                    colours.join(", ")
                )
            }
            IllegalCode::RepeatedColour { place } => format!(
                "{name}[{place}] répète la couleur {}, et ces règles interdisent les doublons.",
                shown(&given.get_item(place)?)
            ),
        })
    }
}

#[pymethods]
impl Regles {
    #[new]
    #[pyo3(
        signature = (couleurs=Optional::ABSENT, longueur=Optional::ABSENT, *, doublons=Optional::ABSENT, vides=Optional::ABSENT, coups=Optional::ABSENT),
        text_signature = "(couleurs=['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir'], longueur=4, *, doublons=False, vides=False, coups=10)"
    )]
    fn new<'py>(
        py: Python<'py>,
        couleurs: Optional<'py>,
        longueur: Optional<'py>,
        doublons: Optional<'py>,
        vides: Optional<'py>,
        coups: Optional<'py>,
    ) -> PyResult<Self> {
        let colours = palette::read(py, &couleurs)?;
        let rules = Rules::new(
            colours.len(),
            longueur.read(Rules::COURSE.length(), |value| size(value, "longueur"))?,
            doublons.read(false, |value| flag(value, "doublons"))?,
            vides.read(false, |value| flag(value, "vides"))?,
            coups.read(Rules::COURSE.rows(), |value| size(value, "coups"))?,
        );
        Ok(Self { rules: rules.map_err(value_error)?, colours: colours.unbind() })
    }

    /// La liste des couleurs, dans l'ordre.
    #[getter]
    fn couleurs<'py>(&self, py: Python<'py>) -> Bound<'py, PyList> {
        self.colours.bind(py).to_list()
    }

    /// Le nombre de pions d'un code.
    #[getter]
    fn longueur(&self) -> usize {
        self.rules.length()
    }

    /// True si une couleur peut servir plusieurs fois dans un code.
    #[getter]
    fn doublons(&self) -> bool {
        self.rules.repeats()
    }

    /// True si un code peut avoir des trous.
    #[getter]
    fn vides(&self) -> bool {
        self.rules.hole().is_some()
    }

    /// Le nombre de propositions permises dans une manche.
    #[getter]
    fn coups(&self) -> usize {
        self.rules.rows()
    }

    /// Le nombre de codes que ces règles autorisent.
    #[getter]
    fn nombre_codes(&self) -> u64 {
        self.rules.code_count()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let python = |flag| if flag { "True" } else { "False" };
        Ok(format!(
            "Regles({}, {}, doublons={}, vides={}, coups={})",
            self.couleurs(py).repr()?,
            self.longueur(),
            python(self.doublons()),
            python(self.vides()),
            self.coups()
        ))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.rules == other.rules && self.colours.bind(py).eq(&other.colours)?)
    }

    /// Leaves the colours out, since they need not be hashable.
    fn __hash__(&self) -> u64 {
        self.rules.code_count()
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (py, regles) = (this.py(), this.get());
        let class: Bound<'py, PyType> = this.get_type();
        let keywords = pyo3::types::PyDict::new(py);
        for name in ["doublons", "vides", "coups"] {
            keywords.set_item(name, this.getattr(name)?)?;
        }
        let positional = (regles.couleurs(py), regles.longueur());
        Ok((
            py.import("copyreg")?.getattr("__newobj_ex__")?,
            (class, positional, keywords).into_pyobject(py)?,
        ))
    }
}
