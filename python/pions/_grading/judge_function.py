"""Judges a function whose convention is known: tries every case, then looks for a repair."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from pions._assignment.assignment import Assignment, Task
from pions._conventions.function_names import is_named
from pions._conventions.pegs import only_the_first
from pions._conventions.trial import PROBE, Bench, ReferenceReached, Trial
from pions._core import mistakes
from pions._core.grading import MOST_EDITS
from pions._exercises.course import COURSE
from pions._exercises.forbidden import (
    forbidden_result,
    forbidding,
    uses_of,
    with_method_checked,
    without_forbidden_repair,
)
from pions._exercises.plan import Exercise, Plan
from pions._exercises.teacher.keyed_exercise import KeyedExercise, as_stated
from pions._exercises.teacher.starter import against_starter
from pions._grading.find_function import Attempt, find_named
from pions._model.result import Departure, Result, Verdict
from pions._model.setting import Setting
from pions._repair.function_repair import with_repair
from pions._sandbox.host import Host, ProcessLost
from pions._student.call.convention import Channel, Convention
from pions._student.call.describe import Describe, Signature
from pions._student.call.run_cases import RunCases
from pions._student.call.versions import RunVersion, WrittenLines
from pions._student.session import Reply, Request
from pions._text.french import count, listed

_AS_WELL = 0.95
_LIMITS_OF_A_VERSION = (1_000_000, 1.0)


def examine(plan: Plan, trial: Trial) -> Result:
    """Carries on from a short trial of the plan."""
    result = _judged(plan, trial)
    if trial.fatal or result.has_right_logic or result.verdict is Verdict.TO_CHECK:
        return result
    if not plan.may_be_repaired:
        return result
    # If an edit of ours costs the process, what was known before it stands.
    with suppress(ProcessLost):
        result = with_repair(result, plan, trial)
        result = _as_stated(plan, trial.bench, result) or result
    return result


def _judged(plan: Plan, trial: Trial) -> Result:
    # Each call that never ends is costly, and the probe is enough to mark such a function.
    if not any(outcome.is_too_long for outcome in trial.distinct()):
        trial.advance()
    return plan.judge(trial)


def _as_stated(plan: Plan, bench: Bench, read: Result) -> Result | None:
    """Grades again on the raw return value, and the assignment's pegs if others were a guess.

    Doing about as well without that reading, or those pegs, shows that they were never meant. So
    does a repair that is as short.
    """
    outputs, strict = plan.convention.outputs, plan
    if outputs and all(output.channel is Channel.RETURNED for output in outputs):
        strict = plan.read_as(Convention(plan.convention.calls))
    if plan.pegs.is_foreign and Departure.PALETTE in plan.departures:
        strict = strict.variant(pegs=only_the_first(plan.setting, [])[0])
    if strict is plan:
        return None
    trial = bench.run(strict, PROBE)
    result = _judged(strict, trial)
    if trial.fatal or result.logic is not False:
        return None
    result = with_repair(result, strict, trial)
    most = len(read.repair.edits) if read.repair else MOST_EDITS
    if result.repair:
        return result if len(result.repair.edits) <= most else None
    return result if not read.repair and result.success > _AS_WELL * read.success > 0 else None


def exercise_of(task: Task) -> Exercise:
    return forbidding(task.custom or COURSE[task.name], task.forbidden)


def grade_function(host: Host, task: Task, setting: Setting) -> Result:
    """Grades for one function or a pair, which is known to be meant for the task."""

    def grade() -> Result:
        signatures = host.ask(Describe())
        attempt = find_named(Bench(host), exercise_of(task), signatures, setting)
        return judged(attempt) if attempt else unbound(task, signatures)

    return with_starter(replace(surviving(task, grade), functions=task.functions), task, host)


def with_starter(result: Result, task: Task, host: Host) -> Result:
    """Judges again, against the starter, work that has one. It need not have loaded."""
    exercise = task.custom
    if not (isinstance(exercise, KeyedExercise) and exercise.key and exercise.key.starter):
        return result
    (plan, *_) = exercise.plans(Setting(), as_stated(exercise.key), [])

    def passes(source: str) -> bool:
        bench = Bench(_OnVersion(host, source))
        bench.limits = _LIMITS_OF_A_VERSION
        return plan.is_right(bench)

    with suppress(ProcessLost, ReferenceReached):
        return against_starter(result, exercise.key.starter, host.ask(WrittenLines()), passes)
    return result


class _OnVersion:
    """A host that runs a version of the reference in place of the copy's function."""

    def __init__(self, host: Host, source: str) -> None:
        self._host, self._source = host, source

    def ask(self, request: Request[Reply]) -> Reply:
        assert isinstance(request, RunCases)
        return cast(Reply, self._host.ask(RunVersion(self._source, request)))


def surviving(task: Task, grade: Callable[[], Result]) -> Result:
    """Gives what `grade` gives, or the result of a student's code that cut it short."""
    try:
        return grade()
    except ProcessLost as error:
        return Result.lost(task.name, error.loss)
    except ReferenceReached:
        message = "La fonction fait faire son travail par pions. C'est à vous d'écrire le calcul."
        return Result(task.name, Verdict.CALLS_REFERENCE, message=message)


def judged(attempt: Attempt) -> Result:
    return examined(attempt.plan, attempt.continuable())


def examined(plan: Plan, probe: Trial) -> Result:
    """Judges a function: its results, then the way in which it gets them."""
    exercise, bench = plan.exercise, probe.bench
    if not (exercise.forbidden or exercise.required) or probe.fatal:
        result = examine(plan, probe)
    else:
        uses = uses_of(plan, probe)
        if forbidden := forbidden_result(exercise, uses):
            return replace(forbidden, functions=plan.functions)
        result = without_forbidden_repair(examine(plan, bench.run(plan, PROBE)), exercise.forbidden)
        result = with_method_checked(result, exercise.required, uses)
    return plan.beyond_the_cases(result, bench) if result.has_right_logic else result


def with_name_checked(result: Result, task: Task) -> Result:
    wanted = (*task.functions, *task.other_names)
    is_as_asked = len(result.functions) in (1, len(task.functions)) and all(
        any(is_named(function.removesuffix(".__init__"), name) for name in wanted)
        for function in result.functions
    )
    if is_as_asked or not result.functions:
        return result
    return replace(result, departures=(Departure.NAME, *result.departures))


def without_form(result: Result) -> Result:
    """Drops the departures of form, for a statement that imposed none."""
    departures = tuple(each for each in result.departures if each is Departure.PALETTE)
    result = replace(result, departures=departures)
    if departures or not result.logic:
        return result
    return replace(
        result, verdict=Verdict.RIGHT, failures=0, message="", mistake=None, counterexample=None
    )


def unbound(task: Task, signatures: Sequence[Signature]) -> Result:
    """Reports that no way was found to give the function what it asks for."""
    signature = max(signatures, key=lambda each: len(each.parameters))
    names = [parameter.name for parameter in signature.parameters]
    has = (
        f"a {count(len(names), 'paramètre')} ({listed(names)})" if names else "n'a aucun paramètre"
    )
    mistake = mistakes.SIGNATURE.about(f"{signature.name}({exercise_of(task).usage})")
    message = f"La fonction {signature.name} {has} : impossible de savoir comment l'appeler."
    lines = (signature.line,) if signature.line else ()
    return Result(task.name, Verdict.ERROR, message=message, mistake=mistake, likely_lines=lines)


def with_reminder_checked(result: Result, assignment: Assignment, code: str) -> Result:
    """Remarks on a `valeur_utilisateur` that does not call `informations`, when both are asked."""
    asked = [task.functions[0] for task in assignment.tasks if task.name == "informations"]
    is_due = result.exercise == "valeur_utilisateur" and result.has_right_logic and result.functions
    if not (asked and is_due) or assignment.setting.is_free:
        return result
    if asked[0].lower()[:4] in " ".join((code, *result.helpers)).lower():
        return result
    remark = f"Cette fonction n'appelle pas {asked[0]} : le joueur ne voit pas où il en est."
    return replace(result, remarks=(*result.remarks, remark))
