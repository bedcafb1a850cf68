"""A teacher's own exercise: a reference function and a generator of cases."""

from __future__ import annotations

import copy
import inspect
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from pions._judge import diagnoses
from pions._judge.palettes import only_the_first
from pions._judge.plan import Exercise, Plan
from pions._judge.result import Diagnosis, Family, Result, Verdict
from pions._judge.signatures import Role
from pions._judge.trial import PROBE, Trial
from pions._runtime import plain
from pions._runtime.cases import Case, ListedCases
from pions._runtime.environment import contained
from pions._runtime.outcome import Outcome
from pions._text.french import number

_MOST_CASES = 20_000
_MOST_FAMILIES_SHOWN = 8

Solved = tuple[tuple[Any, ...], Any]


class Exercice:
    """Un exercice à vous, que `verifier` et `pions corriger` jugent comme ceux du cours.

    reference : une fonction juste.
    cas : les arguments à essayer, un tuple par appel (ou la valeur seule, si la fonction n'a qu'un
        paramètre). C'est une liste, ou une fonction génératrice ; le module random y donne toujours
        les mêmes tirages. Les 20 000 premiers cas sont retenus.
    nom : le nom de l'exercice ; par défaut, celui de la référence.

    Arguments et résultats sont des nombres, chaînes, booléens, None, listes, tuples, ensembles ou
    dictionnaires.

    >>> def double(n):
    ...     return 2 * n
    >>> from pions import verifier
    >>> verifier(lambda n: n + n, Exercice(double, range(100)), afficher=False).ok
    True
    """

    def __init__(
        self,
        reference: Callable[..., object],
        cas: Iterable[Any] | Callable[[], Iterable[Any]],
        *,
        nom: str | None = None,
    ) -> None:
        if not callable(reference):
            raise TypeError("reference doit être une fonction, donnée sans parenthèses.")
        name = getattr(reference, "__name__", "") if nom is None else nom
        if not isinstance(name, str) or not name.isidentifier():
            raise ValueError('nom : donnez un nom de fonction à cet exercice, comme nom="double".')
        self.nom = name
        parameters = list(inspect.signature(reference).parameters.values())
        takes_one = len(parameters) == 1 and parameters[0].kind != parameters[0].VAR_POSITIONAL
        cases = _solved_cases(reference, cas, takes_one)
        roles = tuple(Role(f"argument {rank}", is_needed=True) for rank in range(len(cases[0][0])))
        usage = ", ".join(parameter.name for parameter in parameters[: len(roles)])
        self._exercise = Exercise(name, usage, roles, partial(_Custom, cases), only_the_first)

    def __repr__(self) -> str:
        return f"<Exercice {self.nom}>"


def exercise_of(exercice: Exercice) -> Exercise:
    return exercice._exercise


def _solved_cases(reference: Callable[..., object], cas: Any, takes_one: bool) -> list[Solved]:
    """Without duplicates, in an order that makes any start of them a fair sample."""
    cases: dict[str, Solved] = {}
    with contained():
        given = cas() if callable(cas) else cas
        if not isinstance(given, Iterable):
            raise TypeError(
                "cas doit être une liste de cas, ou une fonction qui les donne avec yield."
            )
        for case in islice(given, _MOST_CASES):
            is_spread = isinstance(case, tuple) and (len(case) == 1 or not takes_one)
            arguments = copy.deepcopy(case if is_spread else (case,))
            cases[plain.shown(arguments, 10**6)] = arguments, _solve(reference, arguments)
    if len({len(arguments) for arguments, _ in cases.values()}) > 1:
        raise ValueError("cas : tous les cas doivent avoir le même nombre d'arguments.")
    if len({_family(expected) for _, expected in cases.values()}) < 2:
        raise ValueError(
            "cas : il faut des cas dont les résultats diffèrent, sans quoi une fonction "
            "constante serait juste."
        )
    ordered = list(cases.values())
    random.Random(0).shuffle(ordered)
    return ordered


def _solve(reference: Callable[..., object], arguments: tuple[Any, ...]) -> Any:
    call = f"l'appel avec {plain.shown(arguments)}"
    try:
        expected = reference(*copy.deepcopy(arguments))
    except Exception as error:
        raise ValueError(f"reference : {call} lève {type(error).__name__}: {error}") from error
    if not (plain.is_plain(arguments) and plain.is_plain(expected)):
        raise ValueError(
            f"cas : {call} utilise autre chose que des nombres, chaînes, listes, tuples, ensembles "
            "et dictionnaires, ou plus de 2 000 valeurs."
        )
    return plain.decode(plain.encode(expected))


def _family(expected: object) -> str:
    return plain.shown(expected, 10**6)


def _agree(got: Any, expected: Any) -> bool:
    """`==`, except that a list may stand for a tuple and that floats may differ by rounding."""
    if isinstance(expected, (list, tuple)):
        return (
            isinstance(got, (list, tuple))
            and len(got) == len(expected)
            and all(map(_agree, got, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(_agree(got[key], expected[key]) for key in got)
        )
    if isinstance(expected, float) and isinstance(got, (int, float)):
        return math.isclose(got, expected, abs_tol=1e-12) or (
            math.isnan(got) and math.isnan(expected)
        )
    return bool(got == expected)


class _Custom(Plan):
    def __init__(self, solved: list[Solved], exercise: Exercise, *rest: Any) -> None:
        super().__init__(exercise, *rest)
        self.solved = solved
        self.case_roles = tuple(role.name for role in exercise.roles)

    @property
    def size(self) -> int:
        return len(self.solved)

    def cases(self, start: int, stop: int) -> ListedCases:
        return ListedCases(tuple(Case(arguments) for arguments, _ in self.solved[start:stop]))

    def conditions(self) -> str:
        return ""

    def passes(self, case: int, outcome: Outcome) -> bool:
        return outcome.has_value and _agree(outcome.value, self.solved[case][1])

    def failures(self, trial: Trial) -> int:
        return len(self.failing(trial))

    def findings(self, trial: Trial) -> Result:
        failing = self.failing(trial)
        totals = Counter(_family(expected) for _, expected in self.solved[: len(trial)])
        failed = Counter(_family(self.solved[case][1]) for case in failing)
        answers = sorted(totals, key=lambda answer: (len(answer), answer))
        families = [
            Family(
                f"réponse attendue {answer[:40]}", totals[answer] - failed[answer], totals[answer]
            )
            for answer in answers
        ]
        scope = "Ce sont les cas prévus par l'exercice."
        if not failing:
            result = self.result(
                trial, families, 1 / len(families), scope=scope, remarks=tuple(self.habits(trial))
            )
        else:
            simplest = min(
                failing, key=lambda case: (len(text := repr(self.solved[case][0])), text)
            )
            result = self.result(
                trial,
                families,
                1 / len(families),
                self.diagnose(trial),
                verdict=Verdict.of(trial[simplest]),
                failures=len(failing),
                counterexample=self.counterexample(
                    *self.solved[simplest], trial[simplest], case=simplest
                ),
                scope=scope,
            )
        return _with_few_families(result)

    def diagnose(self, trial: Trial) -> Diagnosis | None:
        if not all(outcome.has_value for outcome in trial.distinct()):
            return None
        values = {_family(outcome.value) for outcome in trial.distinct()}
        if values != {"None"}:
            return (
                diagnoses.constant(values.pop()[:40])
                if len(values) == 1 and len(trial) >= PROBE
                else None
            )
        printed = (
            outcome.printed.strip().endswith(str(expected).strip())
            for outcome, (_, expected) in zip(trial, self.solved)
        )
        return diagnoses.PRINTS if all(printed) else diagnoses.NO_RETURN


def _with_few_families(result: Result) -> Result:
    """Every family has counted in the share. Listing many would also list the answers."""
    families = result.families
    if len(families) <= _MOST_FAMILIES_SHOWN:
        return result
    passed, total = sum(f.passed for f in families), sum(f.total for f in families)
    label = f"{number(len(families))} familles, une par réponse attendue"
    return replace(result, families=(Family(label, passed, total),))
