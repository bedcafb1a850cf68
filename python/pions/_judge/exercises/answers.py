"""Judging an exercise in which each case has one right answer."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from pions._core.grading import Arguments, Exam
from pions._judge import diagnoses
from pions._judge.exercises import readings
from pions._judge.exercises.readings import Example
from pions._judge.outputs import everything, source_text
from pions._judge.plan import Lesson, Plan
from pions._judge.result import Diagnosis, Family, Result, Verdict
from pions._judge.trial import PROBE, STAGES, Bench, Trial
from pions._runtime.cases import Case, ExamCases, ExamKey, exam_for
from pions._runtime.convention import Channel
from pions._runtime.outcome import Outcome
from pions._runtime.plain import shown
from pions._text.french import listed

_EXAMPLES_AN_ANSWER = 10

_WORTHLESS = (diagnoses.UNSTABLE.id, "parametre_ignore")
_CHANGES_ARGUMENTS = (
    "Elle modifie une liste qu'elle reçoit. Si elle la relit ensuite, elle n'y trouve plus les "
    "valeurs de départ."
)


class Answers(Plan):
    """By default the answer is True or False."""

    figure = ""
    game_length = 11
    wrong_shape = diagnoses.NOT_A_BOOLEAN
    # Variants of a plan, run to explain a failure or to add a remark.
    has_identical_pegs = is_glance = False

    @abstractmethod
    def scope(self) -> str:
        """In French, how far the cases go."""

    @cached_property
    def size(self) -> int:
        return len(self.exam)

    @property
    def exam_key(self) -> ExamKey:
        rules = self.rules
        shape = len(self.pegs.colours), rules.longueur, rules.doublons, rules.vides
        return ExamKey(self.exercise.name, *shape, self.is_glance, self.setting.repeats_in_guesses)

    @property
    def exam(self) -> Exam:
        return exam_for(self.exam_key)

    def cases(self, start: int, stop: int) -> ExamCases:
        pegs = self.pegs
        return ExamCases(self.exam_key, pegs.colours, pegs.as_string, self.has_identical_pegs)

    def arguments(self, case: int) -> tuple[Any, ...]:
        return self._arguments(case)

    @cached_property
    def _arguments(self) -> Arguments:
        return Arguments(self.exam, [self.pegs.colours] * 2, self.pegs.as_string)

    def answer(self, outcome: Outcome) -> object:
        return readings.truth(outcome)

    def passes(self, case: int, outcome: Outcome) -> bool:
        return bool(self.answer(outcome) == self.exam.expected(case))

    def failures(self, trial: Trial, reading: Callable[[Outcome], object] | None = None) -> int:
        families, _ = self.exam.judge(trial.read_as(reading or self.answer))
        return sum(total - passed for _, passed, total in families)

    def unreadable(self, trial: Trial) -> int:
        shapeless = (None, readings.FAILED, readings.OTHER)
        return sum(self.answer(outcome) in shapeless for outcome in trial)

    def is_unread(self, trial: Trial) -> bool:
        return self.unreadable(trial) == len(trial)

    def resembles(self, trial: Trial) -> bool:
        """It says yes to every case that deserves it, and no to some others."""
        answers = [(self.exam.expected(case), self.answer(each)) for case, each in enumerate(trial)]
        says_yes = [answer is True for expected, answer in answers if expected]
        return 2 * sum(says_yes) > len(says_yes) and (False, False) in answers

    def lesson(self, bench: Bench, is_hinted: bool) -> Lesson:
        reading = readings.truth_reading(self.examples(bench), is_hinted)
        return Lesson([replace(self.convention, reading=reading)] if reading else [])

    def telling_cases(self) -> dict[int, bool]:
        """A few for each answer, and whether each is plain."""
        return dict.fromkeys(few_of_each(self.exam, range(STAGES[2]), _EXAMPLES_AN_ANSWER), True)

    def examples(self, bench: Bench) -> list[Example]:
        cases = self.telling_cases()
        shown = everything(self, bench, [Case(self.arguments(case)) for case in cases])
        return [
            Example(self.exam.expected(case), is_plain, outputs)
            for (case, is_plain), outputs in zip(cases.items(), shown)
            if outputs is not None
        ]

    def findings(self, trial: Trial) -> Result:
        counts, simplest = self.exam.judge(trial.read_as(self.answer))
        families = [
            Family(f"réponse attendue {answer}", passed, total) for answer, passed, total in counts
        ]
        diagnosis = None if simplest is None or trial.fatal else self.diagnose(trial)
        result = self.result(
            trial,
            families,
            1 / len(families),
            diagnosis,
            scope=self.scope(),
            is_exhaustive=self.exam.coverage == "everything",
        )
        if simplest is None:
            return replace(result, remarks=tuple(self.remarks(trial)))
        if diagnosis and diagnosis.id in _WORTHLESS:
            ruling = "Un résultat qui ne dépend pas des arguments ne rapporte rien."
            result = replace(result, share=0.0, ruling=ruling)
        return replace(
            result,
            verdict=Verdict.of(trial[simplest]),
            failures=sum(family.total - family.passed for family in families),
            counterexample=self.counterexample(
                self.arguments(simplest),
                self.exam.expected(simplest),
                trial[simplest],
                figure=self.figure,
                case=simplest,
                obtained=self.obtained(trial, simplest),
            ),
            symptoms=tuple(self.symptoms(trial, diagnosis)),
        )

    def obtained(self, trial: Trial, case: int) -> str:
        """With what the function really gave, when the answer had to be read in it."""
        outcome, outputs = trial[case], dict.fromkeys(self.convention.outputs)
        if not (outputs and outcome.has_value):
            return outcome.obtained
        (given,) = everything(self, trial.bench, [Case(self.arguments(case))])
        sources = (source_text(output, given or {}) for output in outputs)
        return f"{outcome.obtained}, d'après {listed(sources)}"

    def remarks(self, trial: Trial) -> list[str]:
        return self.habits(trial)

    def symptoms(self, trial: Trial, diagnosis: Diagnosis | None) -> list[str]:
        changes = [_CHANGES_ARGUMENTS] * trial.has_changed_arguments
        if diagnosis is not None:
            return changes if diagnosis.id == "resultat_constant" else []
        names = [shown(colour, 30) for colour in self.pegs.colours]
        return [*self.exam.symptoms(trial.read_as(self.answer), names), *changes]

    def diagnose(self, trial: Trial) -> Diagnosis | None:
        """Faults of Python come first: they would be mistaken for faults of reasoning."""
        if self.is_unstable(trial):
            return diagnoses.UNSTABLE
        return (
            self.identity_mistake(trial)
            or self.missing_true(trial)
            or self.same_answer(trial)
            or self.reasoning_mistake(trial)
        )

    def identity_mistake(self, trial: Trial) -> Diagnosis | None:
        return None

    def missing_true(self, trial: Trial) -> Diagnosis | None:
        """Its None is no convention: `if` takes it for False."""
        fits = self.exam.expected(0) in (True, False) and not self.failures(
            trial, lambda outcome: readings.returns_nothing(outcome) or readings.truth(outcome)
        )
        return diagnoses.TRUE_MISSING if fits else None

    def same_answer(self, trial: Trial) -> Diagnosis | None:
        if all(map(readings.returns_nothing, trial.distinct())):
            return diagnoses.NO_RETURN
        answers = {self.answer(outcome) for outcome in trial.distinct()}
        if answers == {readings.OTHER}:
            return self.wrong_shape
        is_constant = len(answers) == 1 and answers != {readings.FAILED} and len(trial) >= PROBE
        return diagnoses.constant(answers.pop()) if is_constant else None

    def reasoning_mistake(self, trial: Trial) -> Diagnosis | None:
        mistake = self.exam.mistake(trial.read_as(self.answer))
        return Diagnosis(*mistake) if mistake else None

    def is_unstable(self, trial: Trial) -> bool:
        """Runs the first cases again, without putting the function's variables back."""
        is_returned = all(each.channel is Channel.RETURNED for each in self.convention.outputs)
        return is_returned and differ(
            trial, trial.bench.run(self, STAGES[0], from_fresh_state=False)
        )


def few_of_each(exam: Exam, cases: Iterable[int], most: int) -> list[int]:
    by_answer: dict[object, list[int]] = {}
    for case in takewhile(lambda case: case < len(exam), cases):
        by_answer.setdefault(exam.expected(case), []).append(case)
    return [case for same in by_answer.values() for case in same[:most]]


def differ(trial: Trial, other: Trial) -> bool:
    return any(
        one.has_value and two.has_value and repr(one.value) != repr(two.value)
        for one, two in zip(trial, other)
    )
