"""One small edit, and the one search for the fewest of them. An oracle says what is right."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, Protocol, TypeVar

from pions._core.grading import MOST_EDITS

# How often beginners need an edit. The search tries the likeliest first.
EVIDENT, COMMON, RARE, FAR_FETCHED = range(4)
CERTAIN = -1
"""For what is a mistake wherever it stands, as a name that does not exist."""


MOST_BORROWED = 0.55
"""Of the reference, by all the edits of a repair. With more, the answer would be ours."""


class EditKind(Enum):
    """What an edit undoes."""

    SYNTAX = "syntax"
    PASTED = "pasted"
    UNKNOWN_NAME = "unknown name"
    VARIABLE = "variable"
    COMPARISON = "comparison"
    CONDITION = "condition"
    BARE_ALTERNATIVE = "bare alternative"
    OPERATOR = "operator"
    ASSIGNMENT = "assignment"
    VALUE = "value"
    BOUND = "bound"
    INDEX = "index"
    ARGUMENTS = "arguments"
    ONE_RESULT = "one result"
    ROWS = "rows"
    INDEX_OR_ITEM = "index or item"
    CALL = "call"
    TYPE = "type"
    SHARED_LIST = "shared list"
    SWAP = "swap"
    BRANCH = "branch"
    REPETITION = "repetition"
    TURNS = "turns"
    DEPTH = "depth"
    ORDER = "order"
    REVERSED = "reversed"
    EXTRA = "extra"
    EXTRA_EXIT = "extra exit"
    EXTRA_TEST = "extra test"
    TWO_RETURNS = "two returns"
    SHADOWING = "shadowing"
    LOST_RESULT = "lost result"
    NO_RETURN = "no return"
    NO_START = "no start"
    NO_STEP = "no step"
    NO_TEST = "no test"
    EDGE_CASE = "edge case"
    NO_GUARD = "no guard"
    COUNTED_TWICE = "counted twice"
    COMPUTATION = "computation"
    LOOP = "loop"
    STUCK_LOOP = "stuck loop"
    NOT_CALLED = "not called"
    CALLED_TWICE = "called twice"
    NOT_REPEATED = "not repeated"


class Edit(NamedTuple):
    """Puts `text` in place of the characters from `start` to `end`. Lines count from 1."""

    start: int
    end: int
    text: str
    kind: EditKind
    rarity: int
    line: int
    """The one to show."""
    needs: int
    """The line that a call must reach for the edit to change anything."""
    function: str = ""
    """The one that it is in, when its piece holds several."""
    borrowed: float = 0.0
    """The part of the reference that it copies."""
    summary: str = ""
    """What `summarised` gave, before the edit was widened to its whole cell."""

    def summarised(self, source: str) -> str:
        return self.summary or f"{source[self.start : self.end]} -> {self.text}"

    def applied(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


class Piece(NamedTuple):
    """Whole lines of a student's file: a function, a part that Python cannot read, or a cell."""

    name: str
    filename: str
    first_line: int
    text: str
    """It ends with a line end."""
    is_graded: bool = True


class Change(NamedTuple):
    """An edit, with the rank of its piece."""

    piece: int
    edit: Edit


def applied(version: list[str], change: Change) -> list[str]:
    return [
        change.edit.applied(text) if rank == change.piece else text
        for rank, text in enumerate(version)
    ]


_Version = TypeVar("_Version")


class Oracle(Protocol[_Version]):
    def next_versions(self, versions: list[_Version], edits: int) -> Iterator[_Version]:
        """Edits these versions once more, to `edits` in all, and yields those that improve."""

    def is_right(self, version: _Version) -> bool: ...

    def most_promising(self, versions: list[_Version], edits: int) -> list[_Version]:
        """Chooses the few that are worth another edit."""


def shortest_repairs(
    oracle: Oracle[_Version], start: _Version, edits_made: int = 0, most: int = MOST_EDITS
) -> Iterator[_Version]:
    """Yields the right versions that take the fewest edits, as soon as each is found."""
    versions = [start]
    for edits in range(edits_made + 1, most + 1):
        improved, is_repaired = [], False
        for version in oracle.next_versions(versions, edits):
            if oracle.is_right(version):
                is_repaired = True
                yield version
            else:
                improved.append(version)
        if is_repaired:
            return
        versions = oracle.most_promising(improved, edits)
