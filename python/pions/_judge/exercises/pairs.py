"""`victoire` and `positionnement`: both are tried on pairs of codes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pions._judge import diagnoses
from pions._judge.exercises import readings
from pions._judge.exercises.answers import Answers, differ
from pions._judge.palettes import Pegs
from pions._judge.plan import Exercise, Plan
from pions._judge.result import Diagnosis
from pions._judge.signatures import COLOUR_COUNT, LENGTH, PALETTE, Role
from pions._judge.trial import PROBE, STAGES, Trial
from pions._runtime.outcome import Outcome

_SCOPES = {
    "everything": "Ce sont toutes les paires de codes possibles.",
    "patterns": "Il y a trop de paires de codes pour les essayer toutes. Celles-ci couvrent toutes "
    "les façons dont les pions peuvent être égaux ou différents, plus un échantillon. Ce n'est pas "
    "tout à fait une preuve.",
    "sample": "Il y a trop de paires de codes pour les essayer toutes : c'est un échantillon, et "
    "non une preuve.",
}


class _Pairs(Answers):
    case_roles = ("secret", "guess")

    def scope(self) -> str:
        return _SCOPES[self.exam.coverage]

    def is_settled(self, probe: Trial) -> bool:
        """Small ints and letters are always identical when equal, and would hide an `is`."""
        return self.identity_mistake(probe) is not None or self.fails_on_its_names_alone(probe)

    def fails_on_its_names_alone(self, probe: Trial) -> bool:
        """Right on made-up words, it would pass with any pegs but those that it mistreats."""
        words = tuple(f"pion {letter}" for letter in "abcdefghij"[: len(self.pegs.colours)])
        plan = self.variant(pegs=Pegs(words))
        return not self.pegs.as_string and plan.failures(probe.bench.run(plan, PROBE)) == 0

    def identity_mistake(self, trial: Trial) -> Diagnosis | None:
        if not any(outcome.has_value for outcome in trial.distinct()):
            return None
        plan = self.variant(has_identical_pegs=True)
        identical = trial.bench.run(plan, min(len(trial), STAGES[3]))
        if not differ(trial, identical):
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
            outcome, mistake = glance[simplest], plan.reasoning_mistake(glance)
            effect = (
                f"renvoie {outcome.obtained}" if outcome.has_value else "ne renvoie pas de résultat"
            )
            yield (
                "Ces règles interdisent les doublons. S'ils étaient permis, la fonction se "
                f"tromperait :\n    {self.call_text(plan.arguments(simplest))}\n{effect} au lieu "
                f"de {plan.exam.expected(simplest)}." + (f" {mistake.title}." if mistake else "")
            )


class _Victory(_Pairs):
    figure = "match"


class _Scoring(_Pairs):
    figure = "score"
    wrong_shape = diagnoses.NOT_TWO_NUMBERS

    def answer(self, outcome: Outcome) -> object:
        return readings.counts(outcome)

    def slips(self, trial: Trial) -> Iterator[tuple[Diagnosis, readings.Reading]]:
        return readings.count_slips()


def _cutting_palettes(plan: type[Answers]) -> Callable[..., Plan]:
    """A larger palette of the student's own is cut to the rules' size, keeping its last colour."""

    def make_plan(exercise: Exercise, setting: Any, pegs: Pegs, *rest: Any) -> Plan:
        size = len(setting.regles.couleurs)
        if len(pegs.colours) > size:
            pegs = replace(pegs, colours=(*pegs.colours[: size - 1], pegs.colours[-1]))
        return plan(exercise, setting, pegs, *rest)

    return make_plan


_ROLES = (
    Role("secret", is_needed=True),
    Role("guess", is_needed=True),
    Role("length", LENGTH),
    Role("number of colours", COLOUR_COUNT),
    Role("colours", PALETTE),
)

VICTORY = Exercise("victoire", "secret, proposition", _ROLES, _cutting_palettes(_Victory))
SCORING = Exercise("positionnement", "secret, proposition", _ROLES, _cutting_palettes(_Scoring))
