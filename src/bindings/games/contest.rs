//! `Match`: the rounds of two named players.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::partie::Partie;
use super::{DISPLAY, in_python};
use crate::bindings::arguments::{Optional, generator, sequence, size, type_error, value_error};
use crate::bindings::regles::Regles;
use crate::bindings::usage::Reference;
use crate::french::count;
use crate::mastermind::game::{self, Outcome, Player};
use crate::random::Random;

const LONGEST_NAME: usize = 40;

/// Un match de Mastermind : deux joueurs cachent un code à tour de rôle.
///
/// Chaque manche rapporte des points au joueur qui a caché le code. Le plus grand total gagne.
///
/// regles : les règles du jeu ; par défaut, celles du cours.
/// joueurs : les deux noms. Le premier joueur cache le premier code.
/// manches : un nombre pair, de 2 à 100.
/// graine : un entier, pour que les secrets tirés au hasard soient toujours les mêmes.
///
/// >>> match = Match(Regles("RVBJON"), joueurs=["Nord", "Sud"])
/// >>> manche = match.nouvelle_manche("RVBN")
/// >>> manche.proposer("RVBJ"), manche.proposer("RVBN")
/// ((3, 0), (4, 0))
/// >>> match.scores, match.codeur
/// ((2, 0), 'Sud')
#[pyclass(module = "pions.mastermind")]
pub struct Match {
    pub(super) regles: Py<Regles>,
    pub(super) state: game::Match,
    names: [String; 2],
    random: Random,
}

impl Match {
    fn name(&self, player: Player) -> &str {
        &self.names[player as usize]
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(
        signature = (regles=None, *, joueurs=Optional::ABSENT, manches=Optional::ABSENT, graine=None),
        text_signature = "(regles=None, *, joueurs=('Joueur 1', 'Joueur 2'), manches=2, graine=None)"
    )]
    fn new<'py>(
        py: Python<'py>,
        regles: Option<&Bound<'py, PyAny>>,
        joueurs: Optional<'py>,
        manches: Optional<'py>,
        graine: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let regles = Regles::read(py, regles)?;
        let names = joueurs.read(["Joueur 1", "Joueur 2"].map(str::to_owned), read_names)?;
        let planned = manches.read(2, |value| size(value, "manches"))?;
        let state = game::Match::new(regles.get().rules, planned).map_err(value_error)?;
        Ok(Self { regles, state, names, random: generator(py, graine)? })
    }

    /// Commence la manche suivante, et renvoie sa Partie, où le décodeur fait ses propositions.
    ///
    /// secret : le code que cache le codeur ; par défaut, il est tiré au hasard.
    #[pyo3(signature = (secret=None))]
    fn nouvelle_manche(
        this: &Bound<'_, Self>,
        secret: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Partie> {
        // Checked before drawing, so that a refusal does not change a seed's later secrets.
        this.borrow().state.check_can_begin().map_err(value_error)?;
        let regles = this.borrow().regles(this.py());
        let secret = match secret {
            Some(secret) => regles.get().read_code(secret, "secret")?,
            None => {
                Reference::RandomCombinaison.note_reached();
                regles.get().rules.draw(&mut this.borrow_mut().random)
            }
        };
        let index = this.borrow_mut().state.begin(secret).map_err(value_error)?;
        Ok(Partie::in_match(this, index))
    }

    /// Les règles de chaque manche.
    #[getter]
    fn regles(&self, py: Python<'_>) -> Py<Regles> {
        self.regles.clone_ref(py)
    }

    /// Les noms des deux joueurs.
    #[getter]
    fn joueurs(&self) -> (&str, &str) {
        (self.name(Player::First), self.name(Player::Second))
    }

    /// Le nombre de manches prévues.
    #[getter]
    fn manches(&self) -> usize {
        self.state.planned()
    }

    /// La liste des manches déjà commencées ; chacune est une Partie.
    #[getter]
    fn parties(this: &Bound<'_, Self>) -> Vec<Partie> {
        let begun = this.borrow().state.rounds().len();
        (0..begun).map(|index| Partie::in_match(this, index)).collect()
    }

    /// Le joueur qui cache le code de la manche en cours ou à venir ; None après le match.
    #[getter]
    fn codeur(&self) -> Option<&str> {
        self.state.roles().map(|roles| self.name(roles.maker))
    }

    /// Le joueur qui cherche le code de la manche en cours ou à venir ; None après le match.
    #[getter]
    fn decodeur(&self) -> Option<&str> {
        self.state.roles().map(|roles| self.name(roles.breaker))
    }

    /// Les totaux des deux joueurs, dans l'ordre de leurs noms.
    #[getter]
    fn scores(&self) -> (usize, usize) {
        (self.state.total(Player::First), self.state.total(Player::Second))
    }

    /// True si toutes les manches ont été jouées.
    #[getter]
    fn termine(&self) -> bool {
        self.state.outcome().is_some()
    }

    /// Le nom du gagnant ; None en cas d'égalité, et tant que le match n'est pas terminé.
    #[getter]
    fn gagnant(&self) -> Option<&str> {
        match self.state.outcome()? {
            Outcome::Winner(player) => Some(self.name(player)),
            Outcome::Tie => None,
        }
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "match_repr", this)
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "match_text", this)
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "match_html", this)
    }
}

fn read_names(joueurs: &Bound<'_, PyAny>) -> PyResult<[String; 2]> {
    const EXPECTED: &str = "une liste de deux noms";
    if joueurs.is_instance_of::<PyString>() {
        return Err(type_error("joueurs", EXPECTED, joueurs));
    }
    let given = sequence(joueurs, "joueurs", EXPECTED, 2)?;
    let names = given.iter().enumerate().map(|(place, name)| read_name(&name, place));
    let names = names.collect::<PyResult<Vec<_>>>()?;
    match <[String; 2]>::try_from(names) {
        Ok([first, second]) if first == second => {
            Err(value_error("joueurs : les deux joueurs doivent avoir des noms différents."))
        }
        Ok(names) => Ok(names),
        Err(names) => {
            Err(value_error(format!("joueurs a {}, et il en faut 2.", count(names.len(), "nom"))))
        }
    }
}

fn read_name(name: &Bound<'_, PyAny>, place: usize) -> PyResult<String> {
    let Ok(text) = name.cast::<PyString>() else {
        return Err(type_error(format!("joueurs[{place}]"), "une chaîne", name));
    };
    let text = text.to_string_lossy();
    if text.trim().is_empty() || text.chars().count() > LONGEST_NAME {
        return Err(value_error(format!(
            "joueurs : un nom compte de 1 à {LONGEST_NAME} caractères."
        )));
    }
    Ok(text.into_owned())
}
