"""The course's exercises whose cases and answers the core enumerates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from pions._conventions.answer_reader import Example, learn_truth
from pions._conventions.trial import STAGES, Bench, Trial
from pions._core import mistakes
from pions._core.grading import Arguments, Exam
from pions._core.mistakes import Mistake
from pions._exercises.all_outputs import everything, source_text
from pions._exercises.expected_answers import Answers, Tally
from pions._exercises.plan import OtherReadings
from pions._model.result import Counterexample, Family
from pions._student.call.cases import Case, ExamCases, ExamKey, exam_for
from pions._student.outcome import Outcome
from pions._student.plain_values import shown
from pions._text.french import listed

FAILED, OTHER = "failed", "other"


def truth(outcome: Outcome) -> object:
    """Reads a truth as `==` does: 1 and 0 stand for True and False."""
    if not outcome.has_value:
        return FAILED
    if outcome.value is None:
        return None
    return bool(outcome.value) if outcome.value in (True, False) else OTHER


def counts(outcome: Outcome) -> object:
    if not outcome.has_value:
        return FAILED
    value = outcome.value
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        return None if value is None else OTHER
    are_counts = all(isinstance(item, (int, float)) and item in range(-99, 100) for item in value)
    return tuple(map(int, value)) if are_counts else OTHER


def returns_nothing(outcome: Outcome) -> bool:
    """Whether the function, or both of a pair, returned None."""
    return outcome.has_value and outcome.value in (None, (None, None))


_EXAMPLES_AN_ANSWER = 10


class ExamAnswers(Answers):
    """By default the answer is True or False."""

    figure = ""
    game_length = 11
    wrong_shape = mistakes.NOT_A_BOOLEAN
    # In this variant of a plan, a few cases with repeats are run to add a remark.
    is_glance = False
    # In this one, a single pair of each pattern is run, on opaque pegs.
    is_patterns = False

    @cached_property
    def size(self) -> int:
        return len(self.exam)

    @cached_property
    def exam_key(self) -> ExamKey:
        rules = self.rules
        shape = len(self.pegs.colours), rules.longueur, rules.doublons, rules.vides
        which = self.is_glance, self.setting.repeats_in_guesses, self.is_patterns
        return ExamKey(self.exercise.name, *shape, *which)

    @property
    def exam(self) -> Exam:
        return exam_for(self.exam_key)

    def cases(self, start: int, stop: int) -> ExamCases:
        pegs = self.pegs
        return ExamCases(self.exam_key, pegs.colours, pegs.as_string, self.has_identical_values)

    def arguments(self, case: int) -> tuple[Any, ...]:
        return self._arguments(case)

    @cached_property
    def _arguments(self) -> Arguments:
        return Arguments(self.exam, [self.pegs.colours] * 2, self.pegs.as_string)

    def answer(self, outcome: Outcome) -> object:
        return truth(outcome)

    def passes(self, case: int, outcome: Outcome) -> bool:
        return bool(self.answer(outcome) == self.exam.expected(case))

    def failing(self, trial: Trial) -> list[int]:
        return [case for case, (due, given) in enumerate(self._compared(trial)) if due != given]

    def _compared(self, trial: Trial) -> Iterator[tuple[object, object]]:
        """Yields each case's expected answer, with the function's."""
        return zip(map(self.exam.expected, range(len(trial))), trial.answers(self.answer))

    def failures(self, trial: Trial, reading: Callable[[Outcome], object] | None = None) -> int:
        families, _ = self.exam.judge(trial.read_as(reading or self.answer))
        return sum(total - passed for _, passed, total in families)

    def unreadable(self, trial: Trial) -> int:
        shapeless = (None, FAILED, OTHER)
        return sum(map(shapeless.__contains__, trial.answers(self.answer)))

    def is_unread(self, trial: Trial) -> bool:
        return self.unreadable(trial) == len(trial)

    def resembles(self, trial: Trial) -> bool:
        """Whether it says yes to most cases that deserve it, and no to some others."""
        answers = list(self._compared(trial))
        says_yes = [answer is True for expected, answer in answers if expected]
        return 2 * sum(says_yes) > len(says_yes) and (False, False) in answers

    def lesson(self, bench: Bench, is_hinted: bool) -> OtherReadings:
        reading = learn_truth(self.examples(bench), is_hinted)
        return OtherReadings([replace(self.convention, reading=reading)] if reading else [])

    def telling_cases(self) -> dict[int, bool]:
        """Chooses a few cases for each answer, and says whether each is plain."""
        return dict.fromkeys(few_of_each(self.exam, range(STAGES[2]), _EXAMPLES_AN_ANSWER), True)

    def examples(self, bench: Bench) -> list[Example]:
        cases = self.telling_cases()
        shown = everything(self, bench, [Case(self.arguments(case)) for case in cases])
        return [
            Example(self.exam.expected(case), is_plain, outputs)
            for (case, is_plain), outputs in zip(cases.items(), shown)
            if outputs is not None
        ]

    @property
    def is_exhaustive(self) -> bool:
        return self.exam.coverage == "everything"

    def tally(self, trial: Trial) -> Tally:
        counts, simplest = self.exam.judge(trial.read_as(self.answer))
        families = [
            Family(f"réponse attendue {answer}", passed, total) for answer, passed, total in counts
        ]
        return Tally(families, 1 / len(families), simplest)

    def failed_case(self, trial: Trial, case: int) -> Counterexample:
        return self.counterexample(
            self.arguments(case),
            self.exam.expected(case),
            trial[case],
            figure=self.figure,
            case=case,
            obtained=self.obtained(trial, case),
        )

    def obtained(self, trial: Trial, case: int) -> str:
        """Words the answer, with what the function really gave when it had to be read."""
        outcome, outputs = trial[case], dict.fromkeys(self.convention.outputs)
        if not (outputs and outcome.has_value):
            return outcome.obtained
        (given,) = everything(self, trial.bench, [Case(self.arguments(case))])
        sources = (source_text(output, given or {}) for output in outputs)
        return f"{outcome.obtained}, d'après {listed(sources)}"

    def symptoms(self, trial: Trial) -> tuple[list[str], bool]:
        names = [shown(colour, 30) for colour in self.pegs.colours]
        return self.exam.symptoms(trial.read_as(self.answer), names)

    def would_pass(self, trial: Trial, change: Callable[[object], object]) -> bool:
        if all(change(outcome.value) is outcome.value for outcome in trial.distinct()):
            return False
        return not self.failures(
            trial, lambda outcome: self.answer(replace(outcome, value=change(outcome.value)))
        )

    def distinct_answers(self, trial: Trial) -> set[str]:
        if all(map(returns_nothing, trial.distinct())):
            return {"None"}
        answers = {self.answer(outcome) for outcome in trial.distinct()}
        return set() if FAILED in answers else set(map(str, answers))

    def shape_mistake(self, trial: Trial) -> Mistake | None:
        are_shapeless = all(self.answer(outcome) == OTHER for outcome in trial.distinct())
        gives_nothing = all(map(returns_nothing, trial.distinct()))
        return self.wrong_shape if are_shapeless and not gives_nothing else None

    def reasoning_mistake(self, trial: Trial) -> Mistake | None:
        return self.exam.mistake(trial.read_as(self.answer))


def few_of_each(exam: Exam, cases: Iterable[int], most: int) -> list[int]:
    by_answer: dict[object, list[int]] = {}
    for case in takewhile(lambda case: case < len(exam), cases):
        by_answer.setdefault(exam.expected(case), []).append(case)
    return [case for same in by_answer.values() for case in same[:most]]
