//! `Match`: the rounds of two named players.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::partie::Partie;
use super::{DISPLAY, in_python};
use crate::bindings::arguments::{Optional, generator, sequence, size, type_error, value_error};
use crate::bindings::regles::Regles;
use crate::bindings::usage::Reference;
use crate::french::count;
use crate::mastermind::Code;
use crate::mastermind::game::{self, Outcome, Player};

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
    /// Drawn in advance, the next one last, so that a copy of the match draws the same secrets.
    unused_secrets: Vec<Code>,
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
        let (rules, mut random) = (regles.get().rules, generator(py, graine)?);
        let mut unused_secrets: Vec<_> = (0..planned).map(|_| rules.draw(&mut random)).collect();
        unused_secrets.reverse();
        Ok(Self { regles, state, names, unused_secrets })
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
                let drawn = this.borrow_mut().unused_secrets.pop();
                drawn.ok_or_else(|| value_error("ce match n'a plus de secret à tirer."))?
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

    /// With the two methods below, serves `copy` and `pickle`.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Py<Regles>,), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("joueurs", self.joueurs())?;
        keywords.set_item("manches", self.manches())?;
        // Any seed: without one, loading would use up some of the program's own randomness.
        keywords.set_item("graine", 0)?;
        Ok(((self.regles(py),), keywords))
    }

    fn __getstate__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Vec<Partie>, Vec<Bound<'py, PyList>>)> {
        let (py, contest) = (this.py(), this.borrow());
        let secrets =
            contest.unused_secrets.iter().map(|code| contest.regles.get().code_as_list(py, code));
        Ok((Self::parties(this), secrets.collect::<PyResult<_>>()?))
    }

    fn __setstate__(
        this: &Bound<'_, Self>,
        state: (Vec<Bound<'_, Partie>>, Vec<Bound<'_, PyAny>>),
    ) -> PyResult<()> {
        let (py, (parties, secrets)) = (this.py(), state);
        let regles = this.borrow().regles(py);
        let secrets = secrets.iter().map(|code| regles.get().read_code(code, "secret"));
        let secrets = secrets.collect::<PyResult<_>>()?;
        let rounds: Vec<_> = parties.iter().map(|partie| partie.borrow().round(py)).collect();
        let mut contest = this.borrow_mut();
        contest.unused_secrets = secrets;
        for round in rounds {
            let index = contest.state.begin(round.secret()).map_err(value_error)?;
            *contest.state.round_mut(index) = round;
        }
        Ok(())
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
