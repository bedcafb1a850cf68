"""The numbers that can be read in a result or a text, whatever its shape or wording.

Which of them is the answer is learnt by the judge, from cases whose answer it knows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from pions._core.text import SCREEN_KINDS, screen_numbers

Path = tuple[Any, ...]
"""The keys and indices that lead into a result."""

_DEEPEST, _WIDEST = 4, 12


class Cue(NamedTuple):
    path: tuple[Any, ...]
    kind: str
    key: Any


class Measure(NamedTuple):
    """A cue that stands for a count. One that is missing counts as none."""

    cue: Cue
    offset: int = 0
    """How many of its marks a legend always shows."""
    out_of: int | None = None
    """A code's length, when what is shown is the other pegs: a dash for each one not found."""

    def read(self, result: Any) -> int:
        path, kind, key = self.cue
        try:
            for step in path:
                result = result[step]
        except (LookupError, TypeError):
            return self.count_for(0)
        fits, extract = _KINDS[kind]
        return self.count_for(extract(result).get(key, 0) if isinstance(result, fits) else 0)

    def count_for(self, shown: int) -> int:
        return shown - self.offset if self.out_of is None else self.out_of - shown + self.offset


def cues(result: Any) -> dict[Cue, int]:
    """`result` is plain data. The plainest cues come first."""
    return {
        Cue(path, kind, key): number
        for kind, (fits, extract) in _KINDS.items()
        for path, part in _parts(result, ())
        if isinstance(part, fits)
        for key, number in extract(part).items()
    }


def is_tally(cue: Cue) -> bool:
    """Whether it counts marks in a text, which may also hold a legend."""
    return SCREEN_KINDS.get(cue.kind, False)


def _parts(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    yield path, value
    if len(path) < _DEEPEST and isinstance(value, (list, tuple, dict)) and value:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        # The last row of a history is the latest answer.
        is_history = isinstance(value, list) and isinstance(value[-1], (list, tuple, dict))
        for key in [-1, *keys[:_WIDEST]] if is_history else keys[:_WIDEST]:
            yield from _parts(value[key], (*path, key))


def _number(value: float) -> dict[Any, int]:
    return {None: int(value)} if value in range(-99, 100) else {}


def _items(values: Any) -> Mapping[Any, int]:
    return Counter(map(repr, values.values() if isinstance(values, dict) else values))


_COLLECTIONS = (list, tuple, dict, set, frozenset)
_KINDS: dict[str, tuple[Any, Callable[[Any], Mapping[Any, int]]]] = {
    "number": ((int, float), _number),
    "items": (_COLLECTIONS, _items),
    "size": ((str, *_COLLECTIONS), lambda values: {None: len(values)}),
    **{kind: (str, partial(screen_numbers, kind=kind)) for kind in SCREEN_KINDS},
}
