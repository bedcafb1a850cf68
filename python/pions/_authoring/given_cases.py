"""Reads the cases that a teacher gives, as plain data."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from pions._authoring.stated_examples import stated_examples
from pions._student import plain_values
from pions._student.call.cases import Staged, as_data
from pions._student.environment import contained

_MOST_CASES = 20_000
_SMALLEST = 8
NOT_PLAIN = (
    "utilise autre chose que des nombres, chaînes, dates, listes, tuples, ensembles, dictionnaires "
    "et objets de vos classes ; ou plus de 50 000 valeurs, ou un entier de plus de 300 chiffres ; "
    "ou un objet qui se contient lui-même."
)


class Given(NamedTuple):
    cases: list[Staged]
    """The examples first."""
    parameters: tuple[str, ...]
    classes: dict[str, type]
    """Those whose objects are among the arguments."""
    coverage: str
    examples: list[Staged]
    """Those of `exemples`, then the calls that the docstring shows."""
    mentioned: list[Staged]
    """The latter. A docstring may show a call that is refused."""
    conditions: list[Callable[[Any], object]]
    """What the teacher filtered the cases by."""
    is_derived: bool
    """The teacher gave no `cas`."""


def read_cases(reference: Callable[..., object], name: str, cas: Any, exemples: Any) -> Given:
    """Reads the cases without duplicates, in an order that makes any start of them a fair
    sample. `cas` is None if they are to be derived."""
    reader = CaseReader(reference)
    with contained():
        given = cas() if callable(cas) else cas
        cases = [] if cas is None else reader.read(given, "cas")
        examples = reader.read(exemples, "exemples")
    if cas is not None and not cases:
        raise ValueError("cas : il n'y a aucun cas.")
    mentioned: list[Staged] = []
    for example in stated_examples(reference, name):
        # A sentence may show what is no case: another number of arguments, or a function.
        with suppress(ValueError):
            mentioned += reader.staged(example, "")
    if not (reader.required or cases or is_class(reference)):
        mentioned.append(Staged(()))
    counts = {len(case.arguments) for case in cases} or {
        max((len(case.arguments) for case in [*examples, *mentioned]), default=reader.required)
    }
    count = max(counts)
    examples = [reader.with_defaults(case, count) for case in examples]
    if len(counts | {len(case.arguments) for case in examples}) > 1:
        option = "cas" if len(counts) > 1 else "exemples"
        raise ValueError(f"{option} : tous les cas doivent avoir le même nombre d'arguments.")
    mentioned = [reader.with_defaults(case, count) for case in mentioned]
    mentioned = [
        each for each in mentioned if len(each.arguments) == count and each not in examples
    ]
    stated = distinct([*examples, *mentioned])
    coverage = getattr(given, "description", "")
    return Given(
        distinct([*stated, *shuffled([case for case in cases if case not in stated])]),
        reader.names(count),
        reader.classes,
        f"Les cas : {coverage}." if coverage else "",
        stated,
        mentioned,
        getattr(given, "conditions", []),
        cas is None,
    )


class CaseReader:
    def __init__(self, reference: Callable[..., object]) -> None:
        self._reference, self._parameters = reference, parameters_of(reference)
        self._named = [each for each in self._parameters if not each.kind.name.startswith("VAR")]
        self.required = sum(each.default is each.empty for each in self._named)
        self.classes: dict[str, type] = {}

    def read(self, given: Any, option: str) -> list[Staged]:
        if not isinstance(given, Iterable) or (option == "exemples" and isinstance(given, str)):
            raise TypeError(
                f"{option} doit être une liste de cas, ou une fonction qui les donne avec yield."
                if option == "cas"
                else "exemples doit être une liste de cas, comme [(2, 3), (10, 0)]."
            )
        every = (each for case in islice(given, _MOST_CASES) for each in self.staged(case, option))
        return distinct(every)[:_MOST_CASES]

    def staged(self, case: Any, option: str) -> list[Staged]:
        if is_class(self._reference):
            sequence = _sequence(self._reference, case, option)
            arguments = self._as_plain(sequence.arguments, option)
            calls = tuple((name, self._as_plain(given, option)) for name, given in sequence.calls)
            return beginnings(Staged(arguments, calls))
        takes_one = len(self._parameters) == 1 == len(self._named)
        is_spread = isinstance(case, tuple) and (len(case) == 1 or not takes_one)
        return [Staged(self._as_plain(case if is_spread else (case,), option))]

    def _as_plain(self, arguments: tuple[Any, ...], option: str) -> tuple[Any, ...]:
        data = as_data(arguments, self.classes)
        if not plain_values.is_plain(data):
            raise ValueError(f"{option} : l'appel avec {plain_values.shown(data)} {NOT_PLAIN}")
        return tuple(plain_values.decode(plain_values.encode(data, plain_values.LARGEST_ROOM)))

    def with_defaults(self, case: Staged, count: int) -> Staged:
        """One example may give an optional argument that another leaves out."""
        defaults = [each.default for each in self._named[len(case.arguments) : count]]
        if not plain_values.is_plain(defaults):
            return case
        return case._replace(arguments=(*case.arguments, *defaults))

    def names(self, count: int) -> tuple[str, ...]:
        names = [each.name for each in self._named]
        return (*names, *(f"valeur{rank + 1}" for rank in range(len(names), count)))[:count]


def distinct(cases: Iterable[Staged]) -> list[Staged]:
    return list({repr(each): each for each in cases}.values())


def beginnings(case: Staged) -> list[Staged]:
    """Each call is judged as the last of its own case, so a failure comes with no call too many."""
    return [Staged(case.arguments, case.calls[:length]) for length in range(len(case.calls) + 1)]


def is_class(reference: object) -> bool:
    """Whether it is a class of the teacher's. `int` or `str`, as a reference, is a function."""
    return isinstance(reference, type) and reference.__module__ != "builtins"


def parameters_of(reference: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(reference).parameters.values())
    except ValueError:
        return []


def _sequence(kind: Any, sequence: Any, option: str) -> Staged:
    steps: list[Any] = sequence if isinstance(sequence, list) else [None]
    steps = [(step,) if isinstance(step, str) else step for step in steps]
    if not all(isinstance(step, tuple) and step and isinstance(step[0], str) for step in steps):
        raise ValueError(
            f'{option} : pour une classe, un cas est une liste d\'appels, comme [("empiler", 1), '
            f'"depiler"], et non {plain_values.shown(sequence, 60)}. Voyez pions.cas.suites.'
        )
    arguments = steps.pop(0)[1:] if steps and steps[0][0] == "__init__" else ()
    for name, *_ in steps:
        if not callable(getattr(kind, name, None)):
            raise ValueError(f"{option} : la classe {kind.__name__} n'a pas de méthode {name}.")
    return Staged(arguments, tuple((step[0], step[1:]) for step in steps))


def shuffled(cases: list[Staged]) -> list[Staged]:
    """The smallest come early, for a function that is too slow for them all, but not first: the
    first case tells whether a function is worth trying."""
    random.Random(0).shuffle(cases)
    ranks = sorted(range(len(cases)), key=lambda rank: len(repr(cases[rank])))[:_SMALLEST]
    others = [case for rank, case in enumerate(cases) if rank not in ranks]
    return [*others[:_SMALLEST], *(cases[rank] for rank in ranks), *others[_SMALLEST:]]
