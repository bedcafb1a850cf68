"""The numbers that can be read in a result or a text, whatever its shape or wording.

Which of them is the answer is learnt by the judge, from cases whose answer it knows.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pions._text.french import unaccented

Path = tuple[Any, ...]
"""The keys and indices that lead into a result."""

_DEEPEST, _WIDEST = 4, 12
_LAST_CHARACTERS, _LAST_LINES, _STEM = 3_000, 12, 4
_STYLE = re.compile(r"\x1b\[[\d;]*m")
_STYLED_RUN = re.compile(r"((?:\x1b\[[\d;]*m)+)([^\x1b]*)")
_PLAIN = ("\x1b[0m", "\x1b[m")
_WORD = re.compile(r"-?\d{1,4}(?!\d)|[^\W\d_]+")
_SPELLED = {
    word: str(value)
    for value, words in enumerate(
        (
            "zero aucun aucune",
            "un une one",
            "deux two",
            "trois three",
            "quatre four",
            "cinq five",
            "six",
        )
    )
    for word in words.split()
}


class Cue(NamedTuple):
    path: tuple[Any, ...]
    kind: str
    key: Any


class Measure(NamedTuple):
    """A cue that stands for a count. One that is missing counts as none."""

    cue: Cue
    offset: int = 0
    """How many of its marks a legend always shows."""

    def read(self, result: Any) -> int:
        path, kind, key = self.cue
        try:
            for step in path:
                result = result[step]
        except (LookupError, TypeError):
            return -self.offset
        fits, extract = _KINDS[kind]
        return (extract(result).get(key, 0) if isinstance(result, fits) else 0) - self.offset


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
    return cue.kind in ("styled signs", "lines", "words", "signs", "signs of a line")


def unstyled(text: str) -> str:
    return _STYLE.sub("", text)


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


def _lines(text: str) -> list[str]:
    return [line for line in unstyled(text[-_LAST_CHARACTERS:]).split("\n") if line.strip()]


@lru_cache(maxsize=2048)
def _words(line: str) -> tuple[str, ...]:
    """Cached, as the same few lines come back on every screen."""
    return tuple(_WORD.findall(unaccented(line.casefold())))


def _is_number(word: str) -> bool:
    return word[-1].isdecimal()


def labelled_numbers(text: str, is_mixed: bool = False) -> dict[Any, int]:
    """Each number under the words beside it, cut short so that a plural is the same word."""
    found: dict[Any, int] = {}
    for line in _lines(text):
        found.update(_labelled_in(line, is_mixed))
    return found


@lru_cache(maxsize=2048)
def _labelled_in(line: str, is_mixed: bool) -> Mapping[Any, int]:
    """Beside digits, "un" is more often an article: it is a number only if `is_mixed`."""
    found, words = {}, _words(line)
    if is_mixed or not any(map(_is_number, words)):
        words = tuple(_SPELLED.get(word, word) for word in words)
    for side, ordered in (("before", words), ("after", words[::-1])):
        number = None
        for word in ordered:
            if _is_number(word):
                number = int(word)
            elif number is not None:
                found[side, word[:_STEM].rstrip("s")] = number
    return found


@lru_cache(maxsize=2048)
def _numbers_in(line: str) -> tuple[int, ...]:
    return tuple(int(word) for word in _words(line) if _is_number(word))


def _ranked_numbers(text: str) -> dict[Any, int]:
    numbers = [number for line in _lines(text) for number in _numbers_in(line)]
    return {
        **dict(enumerate(numbers[:_WIDEST])),
        **{-rank: number for rank, number in enumerate(numbers[: -_WIDEST - 1 : -1], 1)},
    }


def _styled_signs(text: str) -> Mapping[Any, int]:
    """Marks that differ only by their colour."""
    found: Counter[tuple[str, str]] = Counter()
    for styles, run in _STYLED_RUN.findall(text[-_LAST_CHARACTERS:]):
        if (style := _STYLE.findall(styles)[-1]) not in _PLAIN:
            # A mark may be nothing but blanks on a coloured ground.
            found.update((style, sign) for sign in "".join(run.split()) or run[:1].strip("\n"))
    return found


def _line_forms(text: str) -> Mapping[Any, int]:
    """One sentence a peg, told by its last two words."""
    words = ([word for word in _words(line) if not _is_number(word)] for line in _lines(text))
    return Counter(" ".join(line[-2:]) for line in words)


def _signs(text: str) -> Mapping[Any, int]:
    return Counter("".join(unstyled(text[-_LAST_CHARACTERS:]).split()))


def _signs_by_line(text: str) -> Mapping[Any, int]:
    """The same letter may be a mark on one line, and a peg on another."""
    lines = _lines(text)
    ranks = [*range(min(len(lines), _LAST_LINES)), *range(-min(len(lines), _LAST_LINES), 0)]
    return Counter((rank, sign) for rank in ranks for sign in lines[rank] if not sign.isspace())


_COLLECTIONS = (list, tuple, dict, set, frozenset)
_KINDS: dict[str, tuple[Any, Callable[[Any], Mapping[Any, int]]]] = {
    "number": ((int, float), _number),
    "items": (_COLLECTIONS, _items),
    "size": ((str, *_COLLECTIONS), lambda values: {None: len(values)}),
    "ranked numbers": (str, _ranked_numbers),
    "labelled numbers": (str, labelled_numbers),
    "spelled numbers": (str, lambda text: labelled_numbers(text, is_mixed=True)),
    "styled signs": (str, _styled_signs),
    "lines": (str, _line_forms),
    "words": (str, lambda text: Counter(word for line in _lines(text) for word in _words(line))),
    "signs": (str, _signs),
    "signs of a line": (str, _signs_by_line),
}
