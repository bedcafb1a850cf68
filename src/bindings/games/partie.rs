//! `Partie`: one round, on its own or within a match.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::contest::Match;
use super::{DISPLAY, in_python};
use crate::bindings::arguments::{generator, value_error};
use crate::bindings::regles::Regles;
use crate::bindings::usage::Reference;
use crate::mastermind::Peg;
use crate::mastermind::game::{Round, Status};

const LEARNING: &str = "pions.mastermind._learning";

type Answer = (usize, usize);

/// Une partie de Mastermind : un code secret, et des propositions pour le trouver.
///
/// Elle ne lit et n'affiche rien : c'est votre programme qui joue.
///
/// regles : les règles du jeu ; par défaut, celles du cours.
/// secret : le code à trouver ; par défaut, il est tiré au hasard.
/// graine : un entier ; la même graine donne toujours le même secret.
///
/// >>> partie = Partie(secret=["rouge", "vert", "bleu", "noir"])
/// >>> partie.proposer(["rouge", "bleu", "vert", "jaune"])
/// (1, 2)
/// >>> partie.coups_restants
/// 9
#[pyclass(module = "pions.mastermind")]
pub struct Partie {
    regles: Py<Regles>,
    home: Home,
}

/// A match keeps its own rounds, so that playing one of them changes the totals.
enum Home {
    Solo(Round),
    Match(Py<Match>, usize),
}

impl Partie {
    pub fn in_match(owner: &Bound<'_, Match>, index: usize) -> Self {
        let regles = owner.borrow().regles.clone_ref(owner.py());
        Self { regles, home: Home::Match(owner.clone().unbind(), index) }
    }

    /// A copy, so that nothing stays borrowed while Python code runs.
    pub(super) fn round(&self, py: Python<'_>) -> Round {
        match &self.home {
            Home::Solo(round) => round.clone(),
            Home::Match(owner, index) => owner.borrow(py).state.rounds()[*index].clone(),
        }
    }

    fn change<T>(&mut self, py: Python<'_>, change: impl FnOnce(&mut Round) -> T) -> T {
        match &mut self.home {
            Home::Solo(round) => change(round),
            Home::Match(owner, index) => change(owner.borrow_mut(py).state.round_mut(*index)),
        }
    }
}

#[pymethods]
impl Partie {
    #[new]
    #[pyo3(signature = (regles=None, *, secret=None, graine=None))]
    fn new(
        py: Python<'_>,
        regles: Option<&Bound<'_, PyAny>>,
        secret: Option<&Bound<'_, PyAny>>,
        graine: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let regles = Regles::read(py, regles)?;
        let rules = regles.get().rules;
        let secret = match (secret, graine) {
            (Some(_), Some(_)) => {
                return Err(value_error(
                    "donnez secret ou graine, pas les deux : la graine sert à tirer le secret.",
                ));
            }
            (Some(secret), None) => regles.get().read_code(secret, "secret")?,
            (None, _) => {
                Reference::RandomCombinaison.note_reached();
                rules.draw(&mut generator(py, graine)?)
            }
        };
        Ok(Self { regles, home: Home::Solo(Round::new(rules, secret)) })
    }

    /// Joue un coup, et renvoie le couple (pions bien placés, pions mal placés).
    ///
    /// Un code que les règles interdisent lève une ValueError, et ne coûte pas de coup.
    fn proposer(this: &Bound<'_, Self>, code: &Bound<'_, PyAny>) -> PyResult<Answer> {
        Reference::Positionnement.note_reached();
        let regles = this.borrow().regles(this.py());
        let guess = regles.get().read_code(code, "code")?;
        let played = this.borrow_mut().change(this.py(), |round| round.play(guess));
        Ok(played.map_err(value_error)?.into())
    }

    /// Termine la partie. Elle compte comme si le code n'avait pas été trouvé.
    fn abandonner(&mut self, py: Python<'_>) -> PyResult<()> {
        self.change(py, Round::give_up).map_err(value_error)
    }

    /// Renvoie une bonne proposition pour le prochain coup, sans regarder le secret.
    fn conseil<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.borrow().round(this.py()).check_running().map_err(value_error)?;
        in_python(LEARNING, "hint", this)
    }

    /// Renvoie le nombre de codes qui s'accordent avec toutes les réponses reçues.
    fn nombre_possibles<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(LEARNING, "count_possible", this)
    }

    /// Renvoie le bilan : ce que chaque coup a appris, et ceux qui contredisaient une réponse.
    fn bilan<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(LEARNING, "review", this)
    }

    /// Les règles de la partie.
    #[getter]
    fn regles(&self, py: Python<'_>) -> Py<Regles> {
        self.regles.clone_ref(py)
    }

    /// Les coups joués, dans l'ordre : une liste de couples (proposition, réponse).
    #[getter]
    fn historique<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyList>, Answer)>> {
        let round = self.round(py);
        let rows = round.rows().iter();
        rows.map(|row| Ok((self.regles.get().code_as_list(py, &row.guess)?, row.feedback.into())))
            .collect()
    }

    /// Le nombre de propositions que l'on peut encore faire.
    #[getter]
    fn coups_restants(&self, py: Python<'_>) -> usize {
        self.round(py).rows_left()
    }

    /// True si la partie est gagnée, perdue ou abandonnée.
    #[getter]
    fn terminee(&self, py: Python<'_>) -> bool {
        self.round(py).is_over()
    }

    /// True si le code a été trouvé.
    #[getter]
    fn gagnee(&self, py: Python<'_>) -> bool {
        self.round(py).status() == Status::Found
    }

    /// Le code secret, ou None tant que la partie n'est pas terminée.
    #[getter]
    fn secret<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        self.round(py).revealed().map(|code| self.regles.get().code_as_list(py, &code)).transpose()
    }

    /// Les points du joueur qui a caché le code, ou None tant que la partie n'est pas terminée.
    ///
    /// Un code trouvé au coup k vaut k points ; sinon, le nombre de coups permis plus un.
    #[getter]
    fn points(&self, py: Python<'_>) -> Option<usize> {
        self.round(py).points()
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "round_repr", this)
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "round_text", this)
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        in_python(DISPLAY, "round_html", this)
    }

    /// With the two methods below, lets `copy` and `pickle` replay the round.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Py<Regles>,), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        let secret = self.regles.get().code_as_list(py, &self.round(py).secret())?;
        keywords.set_item("secret", secret)?;
        Ok(((self.regles(py),), keywords))
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Bound<'py, PyList>>, bool)> {
        let guesses = self.historique(py)?.into_iter().map(|(guess, _)| guess).collect();
        Ok((guesses, self.round(py).status() == Status::GivenUp))
    }

    fn __setstate__(this: &Bound<'_, Self>, state: (Vec<Bound<'_, PyAny>>, bool)) -> PyResult<()> {
        let (guesses, given_up) = state;
        for guess in &guesses {
            Self::proposer(this, guess)?;
        }
        if given_up { this.borrow_mut().abandonner(this.py()) } else { Ok(()) }
    }
}

/// The rows which show that `code` is not the secret, each with the answer it would have had.
#[pyfunction]
pub fn contradictions(
    partie: &Bound<'_, Partie>,
    code: &Bound<'_, PyAny>,
) -> PyResult<Vec<(usize, Answer)>> {
    Reference::Positionnement.note_reached();
    let py = partie.py();
    let (regles, round) = (partie.borrow().regles(py), partie.borrow().round(py));
    let code = regles.get().read_code(code, "code")?;
    Ok(round.contradictions(code).map(|(index, answer)| (index, answer.into())).collect())
}

/// The secret even of a running round, for the board that calls a student's `positionnement`.
#[pyfunction]
pub fn hidden_code<'py>(partie: &Bound<'py, Partie>) -> PyResult<Bound<'py, PyList>> {
    let (py, partie) = (partie.py(), partie.borrow());
    partie.regles.get().code_as_list(py, &partie.round(py).secret())
}

/// Whether a guess under way may take one more peg. Pegs are places in the palette.
#[pyfunction]
pub fn allows_peg(regles: &Regles, others: Vec<Peg>, peg: Peg) -> bool {
    regles.rules.allows_next(&others, peg)
}
