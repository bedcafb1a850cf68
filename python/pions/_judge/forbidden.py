"""Exercises that forbid some names, and the verdict on work that uses one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pions._judge.plan import Exercise, Plan
from pions._judge.result import Diagnosis, Result, Verdict
from pions._judge.trial import PROBE, Trial
from pions._runtime.forbidden import FindForbidden, Use
from pions._text.french import listed

_MOST_LINES = 4


@dataclass(frozen=True)
class Restricted(Exercise):
    forbidden: tuple[str, ...] = ()
    provided: tuple[str, ...] = ()
    """The classes and functions that the statement gives. They may use anything."""


def forbidding(exercise: Exercise, names: Sequence[str]) -> Exercise:
    if not names:
        return exercise
    if not isinstance(exercise, Restricted):
        exercise = Restricted(**vars(exercise))
    return replace(exercise, forbidden=tuple(dict.fromkeys((*exercise.forbidden, *names))))


def breach(plan: Plan, exercise: Restricted, probe: Trial) -> Result | None:
    """None when no forbidden name is used. It runs some cases again, from a fresh state."""
    watched = 0 if probe.has_run_away else min(len(probe), PROBE)
    run = replace(plan.request(0, watched), limits=probe.bench.limits)
    found = probe.bench.host.ask(FindForbidden(exercise.forbidden, exercise.provided, run))
    result = verdict_on(found, exercise.name, exercise.forbidden)
    return result and replace(result, functions=plan.functions)


def without_forbidden_repair(result: Result, forbidden: Sequence[str]) -> Result:
    """`a + b` is not one edit from a product that may not use `*`."""
    patches = result.repair.patches if result.repair else ()
    is_added = any(
        each.after.count(name) > each.before.count(name) for each in patches for name in forbidden
    )
    return replace(result, repair=None) if is_added else result


def verdict_on(found: Sequence[Use], exercise: str, forbidden: Sequence[str]) -> Result | None:
    uses = [use for use in found if use.name in forbidden]
    if not uses:
        return None
    names = listed(dict.fromkeys(use.name for use in uses))
    diagnosis = Diagnosis(
        "interdit",
        f"L'énoncé interdit d'utiliser {names}",
        "C'est justement ce travail que l'exercice vous demande de programmer. L'interdiction vaut "
        "aussi pour vos autres fonctions, quand celle-ci les appelle.",
    )
    return Result(
        exercise,
        Verdict.WRONG,
        message=f"Votre code utilise {names} : ses résultats ne comptent pas.",
        diagnosis=diagnosis,
        logic=False,
        likely_lines=tuple(dict.fromkeys(use.line for use in uses))[:_MOST_LINES],
    )
