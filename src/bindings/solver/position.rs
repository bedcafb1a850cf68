//! `Position`: the rows played so far, and what follows from them. `Solveur` is built on it.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::read_strategy;
use super::watched::watched;
use crate::bindings::arguments::{generator, integer, sequence, shown, value_error};
use crate::bindings::regles::Regles;
use crate::bindings::usage::Reference;
use crate::french::count;
use crate::mastermind::solver::{Job, Possible, Row, all_feedbacks, conflict, corrections};
use crate::mastermind::{Code, Feedback};

/// A list of this many codes takes about 130 MB.
const MOST_LISTED: u64 = 1_000_000;
const MOST_ROWS: usize = 1000;

type Answer = (usize, usize);
type Pegs<'py> = Bound<'py, PyList>;
type Rows<'py> = Vec<(Pegs<'py>, Answer)>;

#[pyclass(frozen, module = "pions._core.solver")]
pub struct Position {
    regles: Py<Regles>,
    possible: Possible,
}

fn read_answer(reponse: &Bound<'_, PyAny>, length: usize) -> PyResult<Feedback> {
    let pair = sequence(reponse, "reponse", "un couple (bien placés, mal placés)", 100)?;
    if pair.len() != 2 {
        return Err(value_error(format!(
            "reponse doit contenir deux nombres (bien placés, mal placés), pas {}.",
            shown(reponse)
        )));
    }
    let read = |place| integer(&pair.get_item(place)?, format_args!("reponse[{place}]"));
    let (well_placed, misplaced) = (read(0)?, read(1)?);
    let given =
        |f: &Feedback| (f.well_placed as i64, f.misplaced as i64) == (well_placed, misplaced);
    all_feedbacks(length).find(given).ok_or_else(|| {
        let reason = if well_placed.min(misplaced) < 0 {
            "un nombre de pions ne peut pas être négatif".to_owned()
        } else if well_placed.saturating_add(misplaced) > length as i64 {
            format!("un code n'a que {}", count(length, "pion"))
        } else {
            "quand tous les autres pions sont bien placés, le dernier ne peut pas être mal placé"
                .to_owned()
        };
        value_error(format!("la réponse {} est impossible : {reason}.", shown(reponse)))
    })
}

impl Position {
    fn pegs<'py>(&self, py: Python<'py>, code: &Code) -> PyResult<Pegs<'py>> {
        self.regles.get().code_as_list(py, code)
    }

    /// `Solveur` asks first, and says which rows conflict.
    fn check_solvable(&self) -> PyResult<()> {
        if self.possible.count() == 0 {
            return Err(value_error("aucun code ne donne toutes ces réponses."));
        }
        Ok(())
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new<'py>(
        py: Python<'py>,
        regles: Py<Regles>,
        rows: Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>,
    ) -> PyResult<Self> {
        if rows.len() > MOST_ROWS {
            return Err(value_error(format!("un solveur retient {MOST_ROWS} coups au plus.")));
        }
        let rules = regles.get().rules;
        let read = |(code, reponse): &(_, _)| {
            let guess = regles.get().read_code(code, "code")?;
            Ok(Row { guess, answer: read_answer(reponse, rules.length())? })
        };
        let rows = rows.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        Ok(Self { regles, possible: py.detach(|| Possible::new(rules, &rows)) })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Py<Regles>, Rows<'py>)> {
        Ok((self.regles.clone_ref(py), self.rows(py)?))
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        let rows = self.possible.rows().iter();
        rows.map(|row| Ok((self.pegs(py, &row.guess)?, row.answer.into()))).collect()
    }

    fn count(&self) -> u64 {
        self.possible.count()
    }

    fn codes<'py>(
        &self,
        py: Python<'py>,
        limite: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Pegs<'py>>> {
        let limit = limite.map_or(Ok(i64::MAX), |limite| integer(limite, "limite"))?;
        let limit = u64::try_from(limit)
            .map_err(|_| value_error("limite doit être un entier positif ou nul."))?;
        let wanted = limit.min(self.count());
        if wanted > MOST_LISTED {
            return Err(value_error(
                "il reste trop de codes pour en faire la liste : elle est limitée à un million. \
                 Utilisez nombre_possibles(), ou possibles(limite=100) pour voir les premiers.",
            ));
        }
        let codes = self.possible.codes().take(wanted as usize);
        codes.map(|code| py.check_signals().and_then(|()| self.pegs(py, &code))).collect()
    }

    fn draw<'py>(
        &self,
        py: Python<'py>,
        graine: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Pegs<'py>> {
        self.check_solvable()?;
        let code = self.possible.draw(&mut generator(py, graine)?).expect("a code is possible");
        self.pegs(py, &code)
    }

    /// Refuses rules that are too large for `guess`.
    fn check_size(&self, name: &str) -> PyResult<()> {
        read_strategy(name)?.check(Job::NextGuess, self.possible.rules()).map_err(value_error)
    }

    fn guess<'py>(&self, py: Python<'py>, name: &str, progress: Py<PyAny>) -> PyResult<Pegs<'py>> {
        self.check_size(name)?;
        self.check_solvable()?;
        let strategy = read_strategy(name)?;
        let guess = watched(py, Some(progress), |watch| strategy.guess(&self.possible, watch))?;
        self.pegs(py, &guess)
    }

    fn quick_guess<'py>(&self, py: Python<'py>, name: &str) -> PyResult<(Pegs<'py>, bool)> {
        self.check_solvable()?;
        let strategy = read_strategy(name)?;
        let (guess, exact) = py.detach(|| strategy.quick_guess(&self.possible));
        Ok((self.pegs(py, &guess)?, exact))
    }

    /// The guess, in the palette's own objects, and the size of each of its classes.
    fn split<'py>(&self, code: &Bound<'py, PyAny>) -> PyResult<(Pegs<'py>, Vec<(Answer, u64)>)> {
        // With one code left, this scores a guess against it.
        Reference::Positionnement.note_reached();
        let (py, guess) = (code.py(), self.regles.get().read_code(code, "code")?);
        let classes = watched(py, None, |watch| self.possible.split(guess, watch))?;
        let classes = classes.into_iter().map(|(answer, size)| (answer.into(), size));
        Ok((self.pegs(py, &guess)?, classes.collect()))
    }

    /// The rows that conflict, counted from 0, each with the answers that would mend everything.
    fn conflict(&self, py: Python<'_>) -> PyResult<Vec<(usize, Vec<Answer>)>> {
        Reference::Positionnement.note_reached();
        watched(py, None, |watch| {
            let mended = |row| {
                let answers = corrections(&self.possible, row, watch)?;
                Ok((row, answers.into_iter().map(Answer::from).collect()))
            };
            conflict(&self.possible, watch)?.into_iter().map(mended).collect()
        })
    }
}
