"""What a statement forbids or imposes, and the verdict on work that does otherwise."""

from __future__ import annotations

import builtins
import keyword
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from pions._conventions.trial import PROBE, Trial
from pions._core import mistakes
from pions._exercises.plan import Exercise, Plan
from pions._model.result import Result, Verdict
from pions._student.call.constructs import COMPUTATION, CONSTRUCTS, FORBIDDABLE, REQUIRABLE
from pions._student.call.forbidden_uses import NO_SOURCE, FindUses, Use
from pions._text.french import listed

_MOST_LINES = 4
_USUAL_MODULES = (
    *("builtins", "math", "random", "statistics", "itertools", "functools", "operator", "re"),
    *("collections", "heapq", "bisect", "string", "copy", "csv", "json", "datetime", "fractions"),
)
_SIGNS = {"in": " in ", "tranche": ":", "comprehension": " for "}
_OTHER_LIBRARIES = ("numpy", "pandas", "scipy", "sympy")


def forbidding(exercise: Exercise, names: Sequence[str]) -> Exercise:
    return replace(exercise, forbidden=tuple(dict.fromkeys((*exercise.forbidden, *names))))


def can_match(name: str) -> bool:
    """Whether it is a construct, an operator, or a name that Python or a library has."""
    if name in FORBIDDABLE or not name.isidentifier() or name in _library_names():
        return True
    if keyword.iskeyword(name):
        return False
    installed = (import_module(each) for each in _OTHER_LIBRARIES if find_spec(each))
    with suppress(ImportError, ValueError):
        return bool(find_spec(name)) or any(hasattr(module, name) for module in installed)
    return False


def why_no_match(name: str) -> str:
    close = get_close_matches(name.lower(), [*FORBIDDABLE, *dir(builtins)], n=1, cutoff=0.7)
    return (
        f"« {name} » ne peut se trouver dans aucune copie. Donnez le nom d'une fonction, d'une "
        f"méthode ou d'un module de Python, ou {listed(FORBIDDABLE, 'ou')}."
    ) + (f" Vouliez-vous dire {close[0]} ?" if close else "")


@cache
def _library_names() -> set[str]:
    modules = list(map(import_module, _USUAL_MODULES))
    classes = [each for module in modules for each in vars(module).values() if type(each) is type]
    return {*_OTHER_LIBRARIES, *(name for each in (*modules, *classes) for name in dir(each))}


def sought(exercise: Exercise) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Gives the names to look for, then those that count even for the student's own function.

    A `max` of their own is not the forbidden one. A function of the statement's is.
    """
    stated = (name for name in exercise.forbidden if name not in _library_names())
    names = (*exercise.forbidden, *exercise.required)
    return names, tuple(name for name in (*stated, *exercise.required) if name not in CONSTRUCTS)


def uses_of(plan: Plan, probe: Trial) -> list[Use]:
    """Finds where the work uses what is forbidden or imposed. It runs some cases again."""
    exercise = plan.exercise
    watched = 0 if probe.has_run_away else min(len(probe), PROBE)
    run = replace(plan.request(0, watched), limits=probe.bench.limits)
    return probe.bench.host.ask(FindUses(*sought(exercise), exercise.provided, run))


def forbidden_result(exercise: Exercise, uses: Sequence[Use]) -> Result | None:
    own = [use for use in uses if not exercise.is_given(use.line.function, use.line.text)]
    return verdict_on(own, exercise.name, exercise.forbidden)


def with_method_checked(result: Result, required: Sequence[str], uses: Sequence[Use]) -> Result:
    """In work that fails, a call that is written counts: it may never have had its turn."""
    if result.verdict is Verdict.TO_CHECK:
        return result
    if result.has_right_logic and any(use.name == NO_SOURCE for use in uses):
        message = (
            "Les résultats sont justes, mais le texte de la fonction est introuvable, et l'énoncé "
            "porte aussi sur la méthode. Écrivez-la dans un fichier ou un notebook."
        )
        return replace(Result.held(result.exercise, message), functions=result.functions)
    used = {use.name for use in uses if use.is_sure or not result.has_right_logic}
    missing = [name for name in required if name not in used]
    if not missing:
        return result
    wrong = replace(result, verdict=Verdict.WRONG, logic=False)
    if COMPUTATION in missing:
        constant = mistakes.CONSTANT.about("une valeur écrite en toutes lettres")
        return replace(wrong, mistake=constant, success=0.0, repair=None)
    asked = listed(map(required_wording, missing))
    if result.has_right_logic:
        return replace(wrong, mistake=mistakes.OTHER_METHOD.about(asked), counterexample=None)
    symptom = f"L'énoncé demande aussi {asked}."
    return replace(result, lacks_the_method=True, symptoms=(*result.symptoms, symptom))


def required_wording(name: str) -> str:
    return REQUIRABLE.get(name, f"un appel à {name}")


def without_forbidden_repair(result: Result, forbidden: Sequence[str]) -> Result:
    """Drops a repair that adds a forbidden name.

    `a + b` is not one edit from a product that may not use `*`.
    """
    files = result.repair.files if result.repair else ()
    is_added = any(
        each.after.count(name) > each.before.count(name)
        for each in files
        for name in (_SIGNS.get(name, name) for name in forbidden)
    )
    return replace(result, repair=None) if is_added else result


def verdict_on(found: Sequence[Use], exercise: str, forbidden: Sequence[str]) -> Result | None:
    uses = [use for use in found if use.name in forbidden and use.is_sure]
    if not uses:
        return None
    names = listed(dict.fromkeys(FORBIDDABLE.get(use.name, use.name) for use in uses))
    return Result(
        exercise,
        Verdict.WRONG,
        message=f"Votre code utilise {names} : ses résultats ne comptent pas.",
        mistake=mistakes.FORBIDDEN.about(names),
        logic=False,
        likely_lines=tuple(dict.fromkeys(use.line for use in uses))[:_MOST_LINES],
    )
