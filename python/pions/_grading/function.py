"""Grades the functions that a host holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from pions._core import mistakes
from pions._hosts.errors import ProcessLost
from pions._hosts.host import Host
from pions._judge.examine import examine
from pions._judge.exercises.course import COURSE
from pions._judge.finding import Attempt, find_named
from pions._judge.forbidden import (
    breach,
    forbidding,
    without_forbidden_repair,
)
from pions._judge.naming import is_named
from pions._judge.plan import Exercise, Plan
from pions._judge.result import Departure, Result, Verdict
from pions._judge.setting import Setting
from pions._judge.task import Task
from pions._judge.trial import PROBE, Bench, ReferenceReached, Trial
from pions._runtime.describing import Describe, Signature
from pions._text.french import count, listed


def exercise_of(task: Task) -> Exercise:
    return forbidding(task.custom or COURSE[task.name], task.forbidden)


def grade_function(host: Host, task: Task, setting: Setting) -> Result:
    """For one function or a pair, which is known to be meant for the task."""

    def grade() -> Result:
        signatures = host.ask(Describe())
        attempt = find_named(Bench(host), exercise_of(task), signatures, setting)
        return judged(attempt) if attempt else unbound(task, signatures)

    return replace(surviving(task, grade), functions=task.functions)


def surviving(task: Task, grade: Callable[[], Result]) -> Result:
    """Its result, or the one that the student's code brought about by cutting it short."""
    try:
        return grade()
    except ProcessLost as error:
        return replace(Result.lost(task.name, error.loss), logic=False)
    except ReferenceReached:
        message = "La fonction fait faire son travail par pions. C'est à vous d'écrire le calcul."
        return Result(task.name, Verdict.CALLS_REFERENCE, message=message)


def judged(attempt: Attempt) -> Result:
    return examined(attempt.plan, attempt.continuable())


def examined(plan: Plan, probe: Trial) -> Result:
    """Unless it uses what the statement forbids."""
    if not plan.exercise.forbidden or probe.fatal:
        return examine(plan, probe)
    result = breach(plan, probe) or examine(plan, probe.bench.run(plan, PROBE))
    return without_forbidden_repair(result, plan.exercise.forbidden)


def with_name_checked(result: Result, task: Task) -> Result:
    wanted = (*task.functions, *task.other_names)
    is_as_asked = len(result.functions) in (1, len(task.functions)) and all(
        any(is_named(function.removesuffix(".__init__"), name) for name in wanted)
        for function in result.functions
    )
    if is_as_asked or not result.functions:
        return result
    return replace(result, departures=(Departure.NAME, *result.departures))


def unbound(task: Task, signatures: Sequence[Signature]) -> Result:
    """No way was found to give the function what it asks for."""
    signature = max(signatures, key=lambda each: len(each.parameters))
    names = [parameter.name for parameter in signature.parameters]
    has = (
        f"a {count(len(names), 'paramètre')} ({listed(names)})" if names else "n'a aucun paramètre"
    )
    mistake = mistakes.SIGNATURE.about(f"{signature.name}({exercise_of(task).usage})")
    message = f"La fonction {signature.name} {has} : impossible de savoir comment l'appeler."
    lines = (signature.line,) if signature.line else ()
    return Result(task.name, Verdict.ERROR, message=message, mistake=mistake, likely_lines=lines)
