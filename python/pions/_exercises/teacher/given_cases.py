"""Reads the cases that a teacher gives, as plain data."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from pions._exercises.teacher.stated_examples import stated_examples
from pions._student import plain_values
from pions._student.call.cases import Staged, as_data
from pions._student.environment import contained

_MOST_CASES = 20_000
_SMALLEST = 8
NOT_PLAIN = (
    "utilise autre chose que des nombres, chaînes, listes, tuples, ensembles, dictionnaires et "
    "objets de vos classes ; ou plus de 2 000 valeurs, ou un entier de plus de 300 chiffres ; ou "
    "un objet qui se contient lui-même."
)


class Given(NamedTuple):
    cases: list[Staged]
    parameters: tuple[str, ...]
    classes: dict[str, type]
    """Those whose objects are among the arguments."""
    coverage: str
    examples: list[Staged]
    """The calls that the docstring shows. `cases` start with them."""


def read_cases(reference: Callable[..., object], name: str, cas: Any) -> Given:
    """Reads the cases without duplicates, in an order that makes any start of them a fair
    sample."""
    parameters = _parameters(reference)
    takes_one = len(parameters) == 1 and parameters[0].kind != parameters[0].VAR_POSITIONAL
    classes: dict[str, type] = {}

    def as_plain(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        data = as_data(arguments, classes)
        if not plain_values.is_plain(data):
            raise ValueError(f"cas : l'appel avec {plain_values.shown(data)} {NOT_PLAIN}")
        return tuple(plain_values.decode(plain_values.encode(data)))

    def staged(case: Any) -> Iterable[Staged]:
        if is_class(reference):
            return _beginnings(reference, case, as_plain)
        is_spread = isinstance(case, tuple) and (len(case) == 1 or not takes_one)
        return [Staged(as_plain(case if is_spread else (case,)))]

    with contained():
        given = cas() if callable(cas) else cas
        if not isinstance(given, Iterable):
            raise TypeError(
                "cas doit être une liste de cas, ou une fonction qui les donne avec yield."
            )
        every = (each for case in islice(given, _MOST_CASES) for each in staged(case))
        distinct = {repr(each): each for each in every}
    cases = list(distinct.values())[:_MOST_CASES]
    counts = {len(case.arguments) for case in cases}
    if len(counts) != 1:
        raise ValueError(
            "cas : tous les cas doivent avoir le même nombre d'arguments."
            if counts
            else "cas : il n'y a aucun cas."
        )
    names = [each.name for each in parameters if not each.kind.name.startswith("VAR")]
    padded = [*names, *(f"valeur{rank + 1}" for rank in range(len(names), max(counts)))]
    coverage = getattr(given, "description", "")
    coverage = f"Les cas : {coverage}." if coverage else ""
    examples: dict[str, Staged] = {}
    for example in stated_examples(reference, name, is_class(reference)):
        # A sentence may show what is no case: another number of arguments, or a function.
        with suppress(ValueError):
            fitting = (each for each in staged(example) if len(each.arguments) in counts)
            examples.update((repr(each), each) for each in fitting)
    others = _shuffled([case for case in cases if repr(case) not in examples])
    stated = list(examples.values())
    return Given([*stated, *others], tuple(padded[: max(counts)]), classes, coverage, stated)


def is_class(reference: object) -> bool:
    """Whether it is a class of the teacher's. `int` or `str`, as a reference, is a function."""
    return isinstance(reference, type) and reference.__module__ != "builtins"


def _parameters(reference: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(reference).parameters.values())
    except ValueError:
        return []


def _beginnings(
    kind: Any, sequence: Any, as_plain: Callable[[tuple[Any, ...]], tuple[Any, ...]]
) -> Iterator[Staged]:
    """Yields every beginning of a sequence of calls.

    Each call is judged as the last of its own case, so a failure comes with no call too many.
    """
    steps: list[Any] = sequence if isinstance(sequence, list) else [None]
    steps = [(step,) if isinstance(step, str) else step for step in steps]
    if not all(isinstance(step, tuple) and step and isinstance(step[0], str) for step in steps):
        raise ValueError(
            'cas : pour une classe, un cas est une liste d\'appels, comme [("empiler", 1), '
            f'"depiler"], et non {plain_values.shown(sequence, 60)}. Voyez pions.cas.suites.'
        )
    arguments = as_plain(steps.pop(0)[1:]) if steps and steps[0][0] == "__init__" else ()
    for name, *_ in steps:
        if not callable(getattr(kind, name, None)):
            raise ValueError(f"cas : la classe {kind.__name__} n'a pas de méthode {name}.")
    calls = tuple((step[0], as_plain(step[1:])) for step in steps)
    return (Staged(arguments, calls[:length]) for length in range(len(calls) + 1))


def _shuffled(cases: list[Staged]) -> list[Staged]:
    """The smallest come early, for a function that is too slow for them all, but not first: the
    first case tells whether a function is worth trying."""
    random.Random(0).shuffle(cases)
    ranks = sorted(range(len(cases)), key=lambda rank: len(repr(cases[rank])))[:_SMALLEST]
    others = [case for rank, case in enumerate(cases) if rank not in ranks]
    return [*others[:_SMALLEST], *(cases[rank] for rank in ranks), *others[_SMALLEST:]]
