"""Des cas tout faits pour `pions.Exercice`, du plus petit au plus grand.

Les petites tailles sont essayées en entier, cas vide compris. Les grandes sont tirées au hasard,
toujours de la même façon.

>>> listes([0, 1])[:5]
[[], [0], [1], [0, 0], [0, 1]]
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, islice, product
from math import prod
from typing import Any

from pions._student.plain_values import shown
from pions._text.french import count, listed, number

__all__ = [
    "arbres",
    "chaines",
    "croiser",
    "entiers",
    "grilles",
    "listes",
    "listes_triees",
    "suites",
]

_IN_FULL, _DRAWN = 400, 100
_CROSSED_IN_FULL, _CROSSED_DRAWN = 1_500, 500
_LARGEST = 1_000
_SMALL_VALUES = (0, 1, 2, -1)
# Python shares the integers up to 256, which would hide an `is`.
_LARGER_VALUES = (*range(-9, 21), 300, 300, 1000, 1000)


class _Cases(list[Any]):
    """A list that can say what it covers."""

    def __init__(self, cases: Iterable[Any], description: str) -> None:
        super().__init__(cases)
        self.description = description
        self.conditions: list[Callable[[Any], object]] = []
        """Those of `si`, which a case that is added to these must meet too."""

    def __add__(self, other: Any) -> _Cases:
        more = getattr(other, "description", "") or count(len(other), "cas choisi", "cas choisis")
        joined = _Cases([*self, *other], f"{self.description} ; {more}")
        joined.conditions = [*self.conditions, *getattr(other, "conditions", ())]
        return joined

    def si(self, condition: Callable[[Any], object]) -> _Cases:
        """Les cas pour lesquels condition(cas) est vraie."""
        kept = _Cases(
            filter(condition, self), f"parmi {self.description}, ceux que l'énoncé permet"
        )
        kept.conditions = [*self.conditions, condition]
        return kept


def entiers(mini: int = 0, maxi: int = 300) -> _Cases:
    """Les entiers de mini à maxi, en partant de zéro. S'il y en a trop, les grands sont tirés.

    >>> entiers(-2, 2)
    [0, 1, -1, 2, -2]
    """
    _check_bounds(mini, maxi, is_size=False)
    centre = min(max(0, mini), maxi)
    near = range(max(mini, centre - _IN_FULL), min(maxi, centre + _IN_FULL) + 1)
    small = sorted(near, key=lambda each: (abs(each), -each))[:_IN_FULL]
    description = f"tous les entiers de {number(min(small))} à {number(max(small))}"
    dice = random.Random(0)
    drawn = {mini, maxi, *(dice.randint(mini, maxi) for _ in range(_DRAWN))} - {*small}
    if drawn:
        description += f", et {count(len(drawn), 'autre')} entre {mini} et {maxi}"
    return _Cases([*small, *sorted(drawn, key=lambda each: (abs(each), -each))], description)


def listes(valeurs: Iterable[Any] | None = None, *, mini: int = 0, maxi: int = 12) -> _Cases:
    """Des listes de mini à maxi éléments pris dans valeurs ; par défaut, des entiers.

    >>> listes("ab", mini=1)[:3]
    [['a'], ['b'], ['a', 'a']]
    """
    few, many = _values(valeurs)
    return _by_size(
        lambda size: map(list, product(few, repeat=size)),
        lambda size, dice: dice.choices(many, k=size),
        (mini, maxi),
        f"toutes les listes de {{}} éléments pris dans {shown(few, 60)}",
    )


def listes_triees(valeurs: Iterable[Any] | None = None, *, mini: int = 0, maxi: int = 12) -> _Cases:
    """Comme `listes`, mais en ordre croissant. Une valeur peut s'y répéter."""
    few, many = _values(valeurs)
    return _by_size(
        lambda size: map(list, combinations_with_replacement(sorted(few), size)),
        lambda size, dice: sorted(dice.choices(many, k=size)),
        (mini, maxi),
        f"toutes les listes triées de {{}} éléments pris dans {shown(sorted(few), 60)}",
    )


def chaines(lettres: str = "abc", *, mini: int = 0, maxi: int = 12) -> _Cases:
    """Des chaînes de mini à maxi caractères pris dans lettres.

    >>> chaines("()")[:4]
    ['', '(', ')', '((']
    """
    if not isinstance(lettres, str) or not lettres:
        raise ValueError('lettres doit être une chaîne non vide, comme "abc".')
    return _by_size(
        lambda size: map("".join, product(lettres, repeat=size)),
        lambda size, dice: "".join(dice.choices(lettres, k=size)),
        (mini, maxi),
        f"toutes les chaînes de {{}} caractères pris dans {shown(lettres, 60)}",
    )


def grilles(valeurs: Iterable[Any] | None = None, *, mini: int = 0, maxi: int = 5) -> _Cases:
    """Des listes de listes, carrées ou non, de mini à maxi lignes et colonnes.

    >>> grilles([0, 1])[:4]
    [[], [[0]], [[1]], [[0, 0]]]
    """
    few, many = _values(valeurs)

    def shapes(side: int) -> list[tuple[int, int]]:
        others = range(max(mini, 1), side)
        return [*((n, side) for n in others), *((side, n) for n in others), (side, side)]

    def every(side: int) -> Iterator[Any]:
        for rows, columns in shapes(side):
            for cells in product(few, repeat=rows * columns):
                yield [list(cells[row * columns : (row + 1) * columns]) for row in range(rows)]

    def drawn(side: int, dice: random.Random) -> Any:
        rows, columns = dice.choice(shapes(side))
        return [dice.choices(many, k=columns) for _ in range(rows)]

    described = f"toutes les grilles de {{}} lignes et colonnes, remplies avec {shown(few, 60)}"
    return _by_size(every, drawn, (mini, maxi), described)


def arbres(
    noeud: Callable[[Any, Any, Any], Any],
    valeurs: Iterable[Any] | None = None,
    *,
    mini: int = 0,
    maxi: int = 10,
) -> _Cases:
    """Des arbres binaires de mini à maxi nœuds, faits par noeud(valeur, gauche, droite).

    L'arbre vide est None.

    >>> arbres(lambda valeur, gauche, droite: (gauche, valeur, droite), [7])[:2]
    [None, (None, 7, None)]
    """
    few, many = _values(valeurs)

    def every(size: int) -> Iterator[Any]:
        if size == 0:
            yield None
        for left in range(size):
            for value, one in product(few, every(left)):
                yield from (noeud(value, one, other) for other in every(size - 1 - left))

    def drawn(size: int, dice: random.Random) -> Any:
        if size == 0:
            return None
        left = dice.randrange(size)
        return noeud(dice.choice(many), drawn(left, dice), drawn(size - 1 - left, dice))

    described = f"tous les arbres de {{}} nœuds étiquetés par {shown(few, 60)}"
    return _by_size(every, drawn, (mini, maxi), described)


def suites(*methodes: str, maxi: int = 12, **avec_arguments: Iterable[Any]) -> _Cases:
    """Pour une classe, des suites d'au plus maxi appels de ses méthodes.

    Donnez le nom de celles qui n'ont pas de paramètre, puis nom=valeurs pour les autres (un tuple
    par appel s'il y a plusieurs paramètres). __init__=valeurs sert au constructeur.

    >>> suites("depiler", empiler=[1])[:4]
    [[], [('depiler',)], [('empiler', 1)], [('depiler',), ('depiler',)]]
    """
    calls: dict[str, list[tuple[Any, ...]]] = {name: [(name,)] for name in methodes}
    for name, values in avec_arguments.items():
        given = _values(values)[1]
        calls[name] = [(name, *each) if type(each) is tuple else (name, each) for each in given]
    starts = [[each] for each in calls.pop("__init__", ())] or [[]]
    steps = [step for each in calls.values() for step in each]
    if not steps:
        raise ValueError('Donnez au moins une méthode, comme suites("depiler", empiler=[1, 2]).')

    def every(size: int) -> Iterator[Any]:
        return ([*start, *rest] for start in starts for rest in product(steps, repeat=size))

    def drawn(size: int, dice: random.Random) -> Any:
        return [*dice.choice(starts), *dice.choices(steps, k=size)]

    described = f"toutes les suites de {{}} appels de {listed(calls, 'ou')}"
    return _by_size(every, drawn, (0, maxi), described, _CROSSED_IN_FULL)


def croiser(*parametres: Iterable[Any]) -> _Cases:
    """Pour une fonction à plusieurs paramètres : des tuples, avec une valeur de chaque sorte.

    >>> croiser([0, 1], "ab")
    [(0, 'a'), (0, 'b'), (1, 'a'), (1, 'b')]
    """
    pools = [_values(each)[1] for each in parametres]
    sizes = list(map(len, pools))
    kept = max(sizes, default=1)
    while kept > 1 and prod(min(size, kept) for size in sizes) > _CROSSED_IN_FULL:
        kept -= 1
    ranks = sorted(product(*(range(min(size, kept)) for size in sizes)), key=sum)
    cases = [tuple(pool[rank] for pool, rank in zip(pools, each)) for each in ranks]
    parts = (getattr(each, "description", shown(p, 60)) for each, p in zip(parametres, pools))
    description = f"toutes les combinaisons de {listed(f'({part})' for part in parts)}"
    if len(cases) < prod(sizes):
        dice = random.Random(0)
        cases += [tuple(map(dice.choice, pools)) for _ in range(_CROSSED_DRAWN)]
        description = (
            f"toutes les combinaisons des plus petites valeurs (jusqu'à {kept} par paramètre), "
            f"puis {_CROSSED_DRAWN} tirages"
        )
    return _Cases(cases, description)


def _values(given: Iterable[Any] | None) -> tuple[Sequence[Any], Sequence[Any]]:
    """Those of the small cases, and those of the drawn ones."""
    if given is None:
        return list(_SMALL_VALUES), _LARGER_VALUES
    values = list(islice(given, 20_000)) if isinstance(given, Iterable) else []
    if not values:
        raise ValueError(f"Il faut une liste de valeurs non vide, et non {shown(given, 60)}.")
    if isinstance(given, (set, frozenset)):
        values.sort(key=repr)
    return values[: len(_SMALL_VALUES)], values


def _check_bounds(mini: object, maxi: object, *, is_size: bool) -> None:
    if not (type(mini) is int and type(maxi) is int and mini <= maxi):
        raise ValueError("mini et maxi doivent être des entiers, avec mini <= maxi.")
    if is_size and not 0 <= mini <= maxi <= _LARGEST:
        raise ValueError(f"mini et maxi sont des tailles, de 0 à {number(_LARGEST)}.")


def _by_size(
    every: Callable[[int], Iterable[Any]],
    drawn: Callable[[int, random.Random], Any],
    bounds: tuple[int, int],
    described: str,
    room: int = _IN_FULL,
) -> _Cases:
    """Whole sizes while they fit, then draws of every size. `described` has a {} for the sizes."""
    mini, maxi = bounds
    _check_bounds(mini, maxi, is_size=True)
    cases: list[Any] = []
    size = mini
    # Past a dozen, even the first case of a size may take long to list.
    while size <= min(maxi, 12):
        whole = list(islice(every(size), room + 1))
        if len(cases) + len(whole) > room:
            break
        cases += whole
        size += 1
    dice, least = random.Random(0), min(max(mini, 1), maxi)
    sizes = sorted([maxi, *(dice.randint(least, maxi) for _ in range(_DRAWN - 1))])
    cases += [drawn(each, dice) for each in sizes]
    others = f"{_DRAWN} tirages de taille {least} à {maxi}"
    if size == mini:
        return _Cases(cases, others)
    span = f"{mini} à {size - 1}" if size - 1 > mini else str(mini)
    return _Cases(cases, f"{described.replace('{}', span, 1)}, puis {others}")
