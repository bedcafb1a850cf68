"""`victoire`, `positionnement` and `teste_solution`: each case has one right answer."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from pions._core.grading import Arguments, Exam
from pions._grading import diagnoses
from pions._grading.exercises.plan import Exercise, Plan, sendable
from pions._grading.outcomes import Outcome
from pions._grading.palettes import Pegs
from pions._grading.plain import shown
from pions._grading.result import Diagnosis, Family, Result
from pions._grading.session import exam_for
from pions._grading.signatures import COLOUR_COUNT, LENGTH, PALETTE, Role
from pions._grading.trial import PROBE, STAGES, Trial

Reading = Callable[[Outcome], object]


class _Answers(Plan):
    """By default the answer is True or False."""

    figure = ""
    wrong_shape = diagnoses.NOT_A_BOOLEAN
    # Variants of a plan, run to explain a failure or to add a remark.
    has_identical_pegs = is_glance = False

    @cached_property
    def size(self) -> int:
        return len(self.exam)

    @property
    def exam_key(self) -> tuple[int, int, bool, bool, bool]:
        rules = self.rules
        return len(self.pegs.colours), rules.longueur, rules.doublons, rules.vides, self.is_glance

    @property
    def exam(self) -> Exam:
        return exam_for(self.exercise.name, *self.exam_key)

    def cases(self, start: int, stop: int) -> dict[str, Any]:
        return {
            "rules": self.exam_key,
            "colours": sendable(list(self.pegs.colours)),
            "as_string": self.pegs.as_string,
            "identical": self.has_identical_pegs,
        }

    def arguments(self, case: int) -> tuple[Any, ...]:
        return Arguments(self.exam, [self.pegs.colours] * 2, self.pegs.as_string)(case)

    def answer(self, outcome: Outcome) -> object:
        """As `==` sees it: 1 and 0 stand for True and False."""
        if not outcome.has_value:
            return "failed"
        if outcome.value is None:
            return None
        return bool(outcome.value) if outcome.value in (True, False) else "other"

    def failures(self, trial: Trial, reading: Reading | None = None) -> int:
        families, _ = self.exam.judge(trial.read_as(reading or self.answer))
        return sum(total - passed for _, passed, total in families)

    def judge(self, trial: Trial) -> Result:
        counts, simplest = self.exam.judge(trial.read_as(self.answer))
        families = [
            Family(f"réponse attendue {answer}", passed, total) for answer, passed, total in counts
        ]
        common: dict[str, Any] = {
            "scope": self.scope(),
            "is_exhaustive": self.exam.coverage == "everything",
        }
        baseline = 1 / len(families)
        if simplest is None:
            return self.result(
                trial, families, baseline, remarks=tuple(self.remarks(trial)), **common
            )
        outcome = trial[simplest]
        diagnosis = None if trial.fatal else self.diagnose(trial)
        names = [shown(colour, 30) for colour in self.pegs.colours]
        result = self.result(
            trial,
            families,
            baseline,
            diagnosis,
            verdict=outcome.verdict,
            failures=sum(family.total - family.passed for family in families),
            counterexample=self.counterexample(
                self.arguments(simplest), self.exam.expected(simplest), outcome, figure=self.figure
            ),
            symptoms=()
            if diagnosis
            else tuple(self.exam.symptoms(trial.read_as(self.answer), names)),
            **common,
        )
        if diagnosis is diagnoses.UNSTABLE or (diagnosis and diagnosis.id == "parametre_ignore"):
            ruling = "Un résultat qui ne dépend pas des arguments ne rapporte rien."
            return replace(result, share=0.0, ruling=ruling)
        return result

    def scope(self) -> str:
        return (
            "Ces plateaux sont des solutions, et des presque-solutions qui visent chaque ligne et "
            "chaque colonne. C'est un échantillon, et non une preuve."
        )

    def remarks(self, trial: Trial) -> list[str]:
        return self.habits(trial)

    def variant(self, **changes: bool) -> _Answers:
        other = copy.copy(self)
        vars(other).pop("size", None)
        vars(other).update(changes)
        return other

    def diagnose(self, trial: Trial) -> Diagnosis | None:
        """Our own ways of failing come first: they would be mistaken for a fault of reasoning."""
        if self.is_unstable(trial):
            return diagnoses.UNSTABLE
        if found := self.identity_mistake(trial):
            return found
        for diagnosis, reading in self.other_readings(trial):
            if self.failures(trial, reading) == 0:
                return diagnosis
        answers = {self.answer(outcome) for outcome in trial.distinct()}
        if answers == {None} or all(outcome.value == (None, None) for outcome in trial.distinct()):
            return diagnoses.NO_RETURN
        if answers == {"other"}:
            return self.wrong_shape
        if len(answers) == 1 and answers != {"failed"} and len(trial) >= PROBE:
            return diagnoses.constant(answers.pop())
        mistake = self.exam.mistake(trial.read_as(self.answer))
        return Diagnosis(*mistake) if mistake else None

    def is_unstable(self, trial: Trial) -> bool:
        """Runs the first cases again, without putting the function's variables back."""
        again = trial.bench.run(self, STAGES[0], from_fresh_state=False)
        return self.differ(trial, again)

    def differ(self, trial: Trial, other: Trial) -> bool:
        both = zip(trial, other)
        return any(
            one.has_value and two.has_value and repr(one.value) != repr(two.value)
            for one, two in both
        )

    def identity_mistake(self, trial: Trial) -> Diagnosis | None:
        return None

    def other_readings(self, trial: Trial) -> Iterator[tuple[Diagnosis, Reading]]:
        """Slips, each with the way to read the answers that would make them all right."""
        yield diagnoses.FALSE_MISSING, lambda outcome: self.answer(outcome) or False
        for diagnosis, text_of in (
            (diagnoses.PRINTS, _printed),
            (diagnoses.TRUTH_AS_TEXT, _returned_text),
        ):
            texts = {self.words(text_of(outcome)) for outcome in trial.distinct()}
            if None not in texts and len(texts) < 12:
                for yes in sorted(map(str, texts)):
                    yield diagnosis, self.saying(yes, text_of)

    def saying(self, yes: str, text_of: Callable[[Outcome], str | None]) -> Reading:
        return lambda outcome: self.words(text_of(outcome)) == yes

    def words(self, text: str | None) -> str | None:
        """A message without the pegs and numbers that change from case to case."""
        if text is None:
            return None
        pegs = {str(colour) for colour in self.pegs.colours}
        return " ".join(word for word in re.findall(r"[^\W\d]+", text) if word not in pegs)


def _printed(outcome: Outcome) -> str | None:
    return outcome.printed if outcome.has_value and outcome.value in (None, (None, None)) else None


def _returned_text(outcome: Outcome) -> str | None:
    return outcome.value if isinstance(outcome.value, str) else None


class _BoardCheck(_Answers):
    case_roles = ("board", "row targets", "column targets")
    figure = "board"
    exam_key = (6, 4, False, False, False)

    def constants(self) -> dict[str, Any]:
        return {"length": 5}

    def conditions(self) -> str:
        return ""


class _Victory(_Answers):
    case_roles = ("secret", "guess")
    figure = "match"

    def scope(self) -> str:
        return {
            "everything": "Ce sont toutes les paires de codes possibles.",
            "patterns": (
                "Il y a trop de paires de codes pour les essayer toutes. Celles-ci couvrent "
                "toutes les façons dont les pions peuvent être égaux ou différents, plus un "
                "échantillon. Ce n'est pas tout à fait une preuve."
            ),
            "sample": "Il y a trop de paires de codes pour les essayer toutes : c'est un "
            "échantillon, et non une preuve.",
        }[self.exam.coverage]

    def is_settled(self, probe: Trial) -> bool:
        """Small ints and letters are always identical when equal, and would hide an `is`."""
        return self.identity_mistake(probe) is not None

    def identity_mistake(self, trial: Trial) -> Diagnosis | None:
        plan = self.variant(has_identical_pegs=True)
        identical = trial.bench.run(plan, min(len(trial), STAGES[3]))
        if not self.differ(trial, identical):
            return None
        return replace(diagnoses.IS_FOR_EQUALS, is_slip=plan.failures(identical) == 0)

    def remarks(self, trial: Trial) -> list[str]:
        return [*self.habits(trial), *self.with_repeats(trial)]

    def with_repeats(self, trial: Trial) -> Iterator[str]:
        if self.rules.doublons:
            return
        plan = self.variant(is_glance=True)
        glance = trial.bench.run(plan, len(trial))
        answers = glance.read_as(plan.answer)
        _, simplest = plan.exam.judge(answers)
        if simplest is not None:
            outcome, mistake = glance[simplest], plan.exam.mistake(answers)
            effect = (
                f"renvoie {outcome.obtained}" if outcome.has_value else "ne renvoie pas de résultat"
            )
            yield (
                "Ces règles interdisent les doublons. S'ils étaient permis, la fonction se "
                f"tromperait :\n    {self.call_text(plan.arguments(simplest))}\n{effect} au lieu "
                f"de {plan.exam.expected(simplest)}." + (f" {mistake[1]}." if mistake else "")
            )


class _Scoring(_Victory):
    figure = "score"
    wrong_shape = diagnoses.NOT_TWO_NUMBERS

    def answer(self, outcome: Outcome) -> object:
        if not outcome.has_value:
            return "failed"
        return None if outcome.value is None else _two_counts(outcome.value)

    def other_readings(self, trial: Trial) -> Iterator[tuple[Diagnosis, Reading]]:
        for diagnosis, text_of in (
            (diagnoses.PRINTS, _printed),
            (diagnoses.COUNTS_AS_TEXT, _text_of_value),
        ):
            for order in (1, -1):
                yield diagnosis, _numbers_in(text_of, order)


def _two_counts(value: object) -> object:
    if isinstance(value, (tuple, list)) and len(value) == 2:
        counts = [
            int(item)
            for item in value
            if isinstance(item, (int, float)) and item in range(-99, 100)
        ]
        if len(counts) == 2:
            return tuple(counts)
    return "other"


def _text_of_value(outcome: Outcome) -> str | None:
    """A sentence, or a dict of the two counts."""
    return str(outcome.value) if isinstance(outcome.value, (str, dict)) else None


def _numbers_in(text_of: Callable[[Outcome], str | None], order: int) -> Reading:
    def reading(outcome: Outcome) -> object:
        numbers = re.findall(r"\d{1,3}", text_of(outcome) or "")[-2:]
        return _two_counts([int(number) for number in numbers][::order])

    return reading


def _for_pairs(plan: type[_Answers]) -> Callable[..., Plan]:
    """A larger palette of the student's own is cut to the rules' size, keeping its last colour."""

    def make_plan(exercise: Exercise, setting: Any, pegs: Pegs, *rest: Any) -> Plan:
        size = len(setting.regles.couleurs)
        if len(pegs.colours) > size:
            pegs = replace(pegs, colours=(*pegs.colours[: size - 1], pegs.colours[-1]))
        return plan(exercise, setting, pegs, *rest)

    return make_plan


_PAIR_ROLES = (
    Role("secret", is_needed=True),
    Role("guess", is_needed=True),
    Role("number of colours", COLOUR_COUNT),
    Role("length", LENGTH),
    Role("colours", PALETTE),
)
_BOARD_ROLES = (
    *(Role(name, is_needed=True) for name in _BoardCheck.case_roles),
    Role("length", LENGTH),
)

VICTORY = Exercise("victoire", "secret, proposition", _PAIR_ROLES, _for_pairs(_Victory))
SCORING = Exercise("positionnement", "secret, proposition", _PAIR_ROLES, _for_pairs(_Scoring))
BOARD_CHECK = Exercise(
    "teste_solution",
    "plateau, ciblesLignes, ciblesColonnes",
    _BOARD_ROLES,
    _BoardCheck,
    tries_palettes=False,
)
