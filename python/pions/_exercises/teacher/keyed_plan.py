"""Judges a function or a class against an answer key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from pions._conventions.function_names import closest
from pions._conventions.trial import Bench, Trial
from pions._core import mistakes
from pions._core.grading import BEST_WRONG_SUCCESS, success
from pions._core.mistakes import Mistake
from pions._exercises.expected_answers import Answers, Tally
from pions._exercises.plan import FORM_MISTAKES, Exercise
from pions._exercises.teacher import answer_key
from pions._exercises.teacher.answer_key import Accepts, Answer, Assumed, Key, Solved
from pions._exercises.teacher.broken_rules import JudgedCall, broken_rule, fails_on_nothing
from pions._exercises.teacher.comparing import is_packed_alike
from pions._exercises.teacher.cost import excess_cost
from pions._exercises.teacher.samples import DRAWS, difference
from pions._heuristics import thresholds
from pions._model.result import Counterexample, Departure, Family, Result, Verdict
from pions._student.call.cases import Staged, StagedCases
from pions._student.error_messages import Interruption
from pions._student.guard import CALL_LIMITS
from pions._student.outcome import Outcome
from pions._student.plain_values import shown

_MOST_FAMILIES_SHOWN = 8


class KeyedPlan(Answers):
    is_for_cost = False

    def __init__(self, key: Key, accepts: Accepts | None, exercise: Exercise, *rest: Any) -> None:
        super().__init__(exercise, *rest)
        self.key, self.accepts, self.solved = key, accepts, key.solved
        self.case_roles = tuple(role.name for role in exercise.roles)
        self.listens = bool(key.printing) or key.stage.shows_state
        self.is_judged_as_a_whole = bool(key.samples)
        self.may_be_repaired = not (key.starter and key.starter.has_only_mistakes)

    @property
    def size(self) -> int:
        return len(self.solved)

    @property
    def departures(self) -> tuple[Departure, ...]:
        return () if self.key.stage.is_class else super().departures

    @cached_property
    def _methods(self) -> dict[str, str]:
        """The student's own spelling of each method."""
        wanted = {name for each in self.key.solved for name, _ in each.case.calls}
        own = [name.rpartition(".")[2] for name in self.helpers]
        return {name: closest(own, [name], wanted - {name}) or name for name in wanted}

    def _staged(self, solved: Solved) -> Staged:
        arguments, calls = solved.case
        return Staged(arguments, tuple((self._methods[name], given) for name, given in calls))

    def cases(self, start: int, stop: int) -> Any:
        cases = tuple(map(self._staged, self.solved[start:stop]))
        return StagedCases(self.key.stage, cases, self.has_identical_values, self.is_for_cost)

    def conditions(self) -> str:
        return ""

    def _is_right(self, got: Answer, solved: Solved) -> bool:
        return self.key.is_right(got, solved, self.accepts)

    def passes(self, case: int, outcome: Outcome) -> bool:
        solved = self.solved[case]
        has_ended = outcome.has_value or outcome.error is not None
        return has_ended and self._is_right(self.key.answer_in(outcome, solved.method), solved)

    def failures(self, trial: Trial) -> int:
        return len(self.failing(trial))

    def is_promising(self, first_case: Trial) -> bool:
        return first_case[0].has_value or self.passes(0, first_case[0])

    def unreadable(self, trial: Trial) -> int:
        return sum(not trial[case].has_value for case in self.failing(trial))

    def resembles(self, trial: Trial) -> bool:
        """Whether it behaves like an attempt at the exercise.

        Passing half the cases says nothing when most have the same answer.
        """
        if self.key.stage.is_class:
            return any(each.method and got.has_value for each, got in zip(self.solved, trial))
        failing = self.failing(trial)
        families = [(each.passed, each.total) for each in self._families(trial, failing)]
        is_close = 2 * len(failing) < len(trial)
        earned = success(families, self._floor(trial))
        if not failing or (is_close and earned > thresholds.SUCCESS_OF_AN_ATTEMPT):
            return True
        mistake = self.statement_mistake(trial) or self.truth_mistake(trial)
        return mistake not in (None, mistakes.NEAR_TEXT, mistakes.TRUE_MISSING)

    def _families(self, trial: Trial, failing: Iterable[int]) -> list[Family]:
        answers = list(map(self.key.family, self.solved[: len(trial)]))
        totals, failed = Counter(answers), Counter(answers[case] for case in failing)
        return [
            Family(f"réponse attendue {each[:40]}", totals[each] - failed[each], totals[each])
            for each in sorted(totals, key=lambda answer: (len(answer), answer))
        ]

    def _floor(self, trial: Trial) -> float:
        """The success of a constant, or of an empty function: some lists are already sorted."""
        cases = enumerate(self.solved[: len(trial)])
        failing = [case for case, each in cases if not self._is_right(self.key.idle(each), each)]
        rates = [each.passed / each.total for each in self._families(trial, failing)]
        return max(1, sum(rates)) / len(rates)

    def scope(self) -> str:
        return self.key.coverage or "Ce sont les cas prévus par l'exercice."

    def tally(self, trial: Trial) -> Tally:
        failing = self.failing(trial)
        simplest = min(failing, key=lambda case: self.solved[case].complexity, default=None)
        return Tally(self._families(trial, failing), self._floor(trial), simplest)

    def findings(self, trial: Trial) -> Result:
        result = _with_few_families(super().findings(trial))
        if not result.is_right:
            unseen = range(self.key.examples, len(trial))
            if unseen and self._passes_only_as_a_constant(trial, unseen):
                result = replace(result, success=0.0)
            return result if self.may_be_repaired else self._against_the_start(result, trial)
        return self._other_container(result, trial) or self._other_draws(result, trial) or result

    def _passes_only_as_a_constant(self, trial: Trial, cases: range) -> bool:
        """Copying the statement's examples is no work, however few the other cases are."""
        passed = (self.solved[case] for case in cases if self.passes(case, trial[case]))
        is_varied = len({self.key.family(self.solved[case]) for case in cases}) > 1
        return is_varied and len(set(map(self.key.family, passed))) <= 1

    def judge(self, trial: Trial) -> Result:
        result = super().judge(trial)
        if self.accepts or not self.key.has_several_answers or result.logic is not False:
            return result
        # A hand-out does not hold the teacher's test, and knows only some right answers.
        failed = [call for call in self._calls(trial) if call.has_failed]
        if not (failed and all(map(self._may_be_right, failed))):
            return result
        if self.key.samples:
            drawn = replace(result, verdict=Verdict.RIGHT, mistake=None, counterexample=None)
            if wrong := self._other_draws(drawn, trial):
                return wrong
        return self.held(
            "Cet exercice a plusieurs réponses justes, et les vôtres diffèrent de celles du "
            "corrigé. Elles ont la forme attendue : votre professeur dira si elles conviennent."
        )

    def _against_the_start(self, result: Result, trial: Trial) -> Result:
        """Counts only the cases that the copy has put right, less those that it has spoilt."""
        at_start = sum(each.fails_at_start for each in self.solved[: len(trial)])
        gained = max(0, at_start - result.failures) / max(at_start, 1)
        is_of_form = result.mistake in FORM_MISTAKES
        mistake = result.mistake if is_of_form else None
        return replace(
            result, success=min(gained, BEST_WRONG_SUCCESS), families=(), mistake=mistake
        )

    def beyond_the_cases(self, result: Result, bench: Bench) -> Result:
        if self.key.growth and (
            evidence := excess_cost(self.key.growth, partial(self._steps, bench))
        ):
            return replace(
                result,
                verdict=Verdict.WRONG,
                logic=False,
                mistake=mistakes.TOO_COSTLY,
                symptoms=(evidence,),
            )
        ranks = (rank for rank, each in enumerate(self.key.assumed) if self._fails(each, bench))
        return replace(result, fails_outside=tuple(ranks))

    def _steps(self, bench: Bench, case: Staged, most: int) -> int:
        """Counts one call's steps, looks at items included unless that makes it fail."""
        for is_for_cost in (True, False):
            alone = Bench(bench.host)
            alone.limits = most, CALL_LIMITS[1]
            plan = self.variant(solved=[Solved(case, Answer())], is_for_cost=is_for_cost)
            outcome = alone.run(plan, 1)[0]
            if outcome.interruption is Interruption.STEPS:
                return most + 1
            if not outcome.error:
                break
        return alone.longest_call

    def _fails(self, assumed: Assumed, bench: Bench) -> bool:
        # Outside the statement, right work may well loop for ever.
        wary = Bench(bench.host)
        wary.limits = min(10 * bench.longest_call + 2_000, CALL_LIMITS[0]), CALL_LIMITS[1]
        plan = self.variant(solved=assumed.outside)
        return bool(assumed.outside) and plan.failures(wary.run(plan, plan.size)) > 0

    def _may_be_right(self, call: JudgedCall) -> bool:
        """Whether the answer is of a type that the reference gives, and not known to be wrong."""
        if any(self.key.is_same(call.got, each) for each in self.key.tried_answers):
            return False
        given = type(self.key.judged(call.got, call.solved))
        is_due = call.outcome.has_value and not call.solved.answer.raised
        return is_due and given in self._types_of_answers

    @cached_property
    def _types_of_answers(self) -> set[type]:
        return {type(self.key.judged(each.answer, each)) for each in self.key.solved}

    def _other_container(self, result: Result, trial: Trial) -> Result | None:
        """Reports right values in a tuple, where the reference gives a list, and the like."""
        if self.key.has_several_answers:
            return None
        cases = [
            case
            for case, (solved, _, got, _) in enumerate(self._calls(trial))
            if not is_packed_alike(got.value, solved.answer.value)
        ]
        if not cases:
            return None
        simplest = min(cases, key=lambda case: self.solved[case].complexity)
        return replace(
            result,
            verdict=Verdict.WRONG,
            failures=len(cases),
            mistake=mistakes.OTHER_CONTAINER,
            counterexample=self.failed_case(trial, simplest),
        )

    def _other_draws(self, result: Result, trial: Trial) -> Result | None:
        """Reports a function whose results are allowed, but do not come as the reference's do."""
        for sample in self.key.samples:
            plan = self.variant(solved=[sample.solved] * DRAWS)
            draws = trial.bench.run(plan, DRAWS)
            if self.accepts and plan.failures(draws):
                failed = Answers.findings(plan, draws)
                example = failed.counterexample and replace(failed.counterexample, case=None)
                return replace(failed, counterexample=example, success=BEST_WRONG_SUCCESS)
            results = [self.key.judged(call.got, call.solved) for call in plan._calls(draws)]
            if len(draws) < DRAWS:
                return None
            if found := difference(sample, results):
                is_constant = len(set(map(repr, results))) == 1
                example = plan.failed_case(draws, 0)
                return replace(
                    result,
                    verdict=Verdict.WRONG,
                    cases=DRAWS,
                    failures=DRAWS,
                    families=(),
                    success=0.0 if is_constant else BEST_WRONG_SUCCESS,
                    mistake=mistakes.OTHER_DRAWS,
                    counterexample=replace(
                        example, expected=found[0], obtained=found[1], is_property=True, case=None
                    ),
                )
        return None

    def verdict_on(self, case: int, outcome: Outcome) -> Verdict:
        raises_another = outcome.error and self.solved[case].answer.raised
        return Verdict.WRONG if raises_another else Verdict.of(outcome)

    def spoils_arguments(self, trial: Trial) -> bool:
        return trial.has_changed_arguments and not self.key.is_in_place

    def prints_needlessly(self, trial: Trial) -> bool:
        return trial.has_printed and not self.key.printing

    def statement_mistake(self, trial: Trial) -> Mistake | None:
        return broken_rule(self.key, self._calls(trial), self._is_right)

    def instability(self, trial: Trial) -> Mistake | None:
        alone = self.variant(game_length=1)
        if len(trial) == self.size and not self.key.samples and alone.is_right(trial.bench):
            return mistakes.KEPT_STATE
        return super().instability(trial)

    def reasoning_mistake(self, trial: Trial) -> Mistake | None:
        is_whole = len(trial) == self.size
        return mistakes.LIMIT_CASE if is_whole and fails_on_nothing(self._calls(trial)) else None

    def would_pass(self, trial: Trial, change: Callable[[object], object]) -> bool:
        return all(
            call.outcome.has_value
            # False is equal to 0, but a missing 0 is no missing False.
            and isinstance(call.solved.answer.value, bool)
            and self._is_right(call.got._replace(value=change(call.got.value)), call.solved)
            for call in self._calls(trial)
            if call.has_failed
        )

    def distinct_answers(self, trial: Trial) -> set[str]:
        calls = [call for call in self._calls(trial) if not call.solved.answer.raised]
        judged = [call for call in calls if call.solved.method in self.key.returning]
        answers = {shown(call.got.value, 10**6) for call in judged}
        # Work in place is not constant for always returning the same.
        is_telling = answers == {"None"} or not self.key.is_in_place
        return answers if is_telling and all(call.outcome.has_value for call in calls) else set()

    def _calls(self, trial: Trial) -> list[JudgedCall]:
        return [
            JudgedCall(
                solved,
                outcome,
                self.key.answer_in(outcome, solved.method),
                not self.passes(case, outcome),
            )
            for case, (solved, outcome) in enumerate(zip(self.solved, trial))
        ]

    def failed_case(self, trial: Trial, case: int) -> Counterexample:
        key, solved, outcome = self.key, self.solved[case], trial[case]
        expected, got = solved.answer, key.answer_in(outcome, solved.method)
        example = self.counterexample(solved.case.arguments, expected.value, outcome, case=case)
        if expected.raised:
            example = replace(example, incident="")
        if key.stage.is_class or key.stage.shows_state:
            name = self.functions[0].removesuffix(".__init__")
            lines = answer_key.call_lines(key, self._staged(solved), name)
            example = replace(example, call="; ".join(lines))
        if key.stage.is_class:
            calls = [[name, *given] for name, given in solved.case.calls]
            start = [["__init__", *solved.case.arguments]] if solved.case.arguments else []
            example = replace(example, arguments=(*start, *calls))
        is_a_value = solved.method in key.returning and not key.stage.shows_state
        if is_a_value and not (expected.raised or key.has_several_answers):
            return example
        wanted = answer_key.sentence(key, solved, expected)
        return replace(
            example,
            expected=wanted
            + (" (entre autres réponses justes)" if key.has_several_answers else ""),
            obtained=answer_key.sentence(key, solved, got)
            if outcome.has_value
            else outcome.obtained,
            is_property=True,
        )


def _with_few_families(result: Result) -> Result:
    """Merges the families when there are many.

    Every family has counted in the share. Listing many would also list the answers.
    """
    families = result.families
    if len(families) <= _MOST_FAMILIES_SHOWN:
        return result
    passed, total = sum(f.passed for f in families), sum(f.total for f in families)
    return replace(result, families=(Family("tous les cas", passed, total),))
