"""A convention: what is called, where its inputs go, and where and how its result is read.

A result is read through cues: the numbers that can be found in it, whatever its shape or wording.
Which of them is the answer is learnt by the judge, from cases whose answer it knows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pions._core import note_reached, positionnement, take_reached
from pions._core.text import SCREEN_KINDS, screen_numbers

_Path = tuple[Any, ...]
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
    """Finds every number that can be read in this plain value. The plainest cues come first."""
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


def _parts(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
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


@lru_cache(maxsize=1024)
def _screen_numbers(kind: str, text: str) -> Mapping[Any, int]:
    """Each reading that is tried goes over the same screens."""
    return screen_numbers(text, kind)


_COLLECTIONS = (list, tuple, dict, set, frozenset)
_KINDS: dict[str, tuple[Any, Callable[[Any], Mapping[Any, int]]]] = {
    "number": ((int, float), _number),
    "items": (_COLLECTIONS, _items),
    "size": ((str, *_COLLECTIONS), lambda values: {None: len(values)}),
    **{kind: (str, partial(_screen_numbers, kind)) for kind in SCREEN_KINDS},
}


_ROWS = 13


class Channel(Enum):
    """The way by which a value goes in or comes out."""

    ARGUMENT = "argument"
    KEYWORD = "keyword"
    VARIABLE = "variable"
    KEYBOARD = "keyboard"
    CONSTRUCTOR = "constructor"
    RETURNED = "returned"
    PRINTED = "printed"

    # Every output is looked up by it, and `Enum` hashes in Python.
    __hash__ = object.__hash__


class Form(Enum):
    """How a value is written. All but the first are for codes."""

    AS_IS = "as is"
    TEXTS = "texts"
    NUMBERS = "numbers"
    JOINED = "joined"
    SPACED = "spaced"
    WITH_COMMAS = "with commas"
    ONE_NUMBER = "one number"
    EVERY_ROW = "every row"
    """A board of guesses, whichever row of it is read."""
    # What the scorer would have said of the case, for a function that comes after it.
    WELL_PLACED = "well placed"
    BOTH_COUNTS = "both counts"

    def of(self, value: Any, case: tuple[Any, ...]) -> Any:
        if self is Form.AS_IS:
            return value
        if self is Form.WELL_PLACED:
            return _scored(*case)[0]
        if self is Form.BOTH_COUNTS:
            return _scored(*case)
        if self is Form.EVERY_ROW:
            return [list(value) for _ in range(_ROWS)]
        texts = list(map(str, value))
        if self is Form.NUMBERS:
            return list(map(int, texts))
        if self is Form.ONE_NUMBER:
            return int("".join(texts))
        return texts if self is Form.TEXTS else SEPARATORS[self].join(texts)


def _scored(secret: Any, guess: Any) -> tuple[int, int]:
    """Scores a case with the reference, without counting that as the student's use of it."""
    was_reached = take_reached("positionnement")
    counts = positionnement(secret, guess)
    if take_reached("positionnement") and was_reached:
        note_reached("positionnement")
    return counts


SEPARATORS = {Form.JOINED: "", Form.SPACED: " ", Form.WITH_COMMAS: ","}


SEEN = "seen"
"""The role of a parameter that gets what its own program gave it."""


class Input(NamedTuple):
    channel: Channel
    name: str
    """The parameter's or the variable's."""
    role: str
    """One of the case's, or else `constant` is given."""
    form: Form = Form.AS_IS
    constant: Any = None


class Call(NamedTuple):
    function: str
    inputs: tuple[Input, ...]


class Output(NamedTuple):
    call: int
    channel: Channel
    name: str = ""
    """The variable's, or the parameter's when the function fills a list that it is given."""

    @property
    def key(self) -> tuple[int, str, str]:
        """As plain data."""
        return self.call, self.channel.value, self.name


class Term(NamedTuple):
    output: Output
    measure: Measure | None = None
    """None takes the output as it is."""


@dataclass(frozen=True)
class Reading:
    terms: tuple[Term, ...]
    """One for a code or a truth, two for counts. With none, every output is given, by its key."""
    is_total: bool = False
    """The second count includes the first, and the program subtracts."""
    skips_wins: bool = False
    """No count is given for the winning guess."""

    def answer(self, outputs: Mapping[Output, Any]) -> Any:
        """Reads a truth, or two counts, in these plain values."""
        numbers = [measure.read(outputs[output]) for output, measure in self.terms if measure]
        if len(numbers) == 1:
            return numbers[0] > 0
        well_placed, other = numbers
        return well_placed, other - well_placed if self.is_total else other


EVERYTHING = Reading(())


@dataclass(frozen=True)
class Convention:
    calls: tuple[Call, ...]
    """One, or a pair whose results are joined."""
    reading: Reading | None = None
    """None takes what is returned, as the course does."""
    is_fresh: bool = False
    """Its program puts the function's variables back before each call."""
    is_chained: bool = False
    """The second of a pair gets the very lists in which the first has marked its pegs."""

    @property
    def inputs(self) -> list[Input]:
        return [each for call in self.calls for each in call.inputs]

    @property
    def outputs(self) -> list[Output]:
        return [term.output for term in self.reading.terms] if self.reading else []

    def gives(self, role: str) -> bool:
        return any(each.role == role for each in self.inputs)
