"""Exercises that forbid some names, and the verdict on work that uses one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pions._conventions.trial import PROBE, Trial
from pions._core import mistakes
from pions._exercises.plan import Exercise, Plan
from pions._model.result import Result, Verdict
from pions._student.call.forbidden_uses import FindForbidden, Use
from pions._text.french import listed

_MOST_LINES = 4


def forbidding(exercise: Exercise, names: Sequence[str]) -> Exercise:
    return replace(exercise, forbidden=tuple(dict.fromkeys((*exercise.forbidden, *names))))


def forbidden_result(plan: Plan, probe: Trial) -> Result | None:
    """Gives the result of work that uses a forbidden name, or None. It runs some cases again."""
    exercise = plan.exercise
    watched = 0 if probe.has_run_away else min(len(probe), PROBE)
    run = replace(plan.request(0, watched), limits=probe.bench.limits)
    found = probe.bench.host.ask(FindForbidden(exercise.forbidden, exercise.provided, run))
    result = verdict_on(found, exercise.name, exercise.forbidden)
    return result and replace(result, functions=plan.functions)


def without_forbidden_repair(result: Result, forbidden: Sequence[str]) -> Result:
    """Drops a repair that adds a forbidden name.

    `a + b` is not one edit from a product that may not use `*`.
    """
    files = result.repair.files if result.repair else ()
    is_added = any(
        each.after.count(name) > each.before.count(name) for each in files for name in forbidden
    )
    return replace(result, repair=None) if is_added else result


def verdict_on(found: Sequence[Use], exercise: str, forbidden: Sequence[str]) -> Result | None:
    uses = [use for use in found if use.name in forbidden]
    if not uses:
        return None
    names = listed(dict.fromkeys(use.name for use in uses))
    return Result(
        exercise,
        Verdict.WRONG,
        message=f"Votre code utilise {names} : ses résultats ne comptent pas.",
        mistake=mistakes.FORBIDDEN.about(names),
        logic=False,
        likely_lines=tuple(dict.fromkeys(use.line for use in uses))[:_MOST_LINES],
    )
