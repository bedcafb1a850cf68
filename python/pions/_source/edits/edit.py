"""One small edit."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

# How often beginners need an edit. The search tries the likeliest first.
EVIDENT, COMMON, RARE, FAR_FETCHED = range(4)
CERTAIN = -1
"""For what is a mistake wherever it stands, as a name that does not exist."""


class Fault(Enum):
    """What an edit undoes."""

    UNKNOWN_NAME = "unknown name"
    VARIABLE = "variable"
    COMPARISON = "comparison"
    CONDITION = "condition"
    BARE_ALTERNATIVE = "bare alternative"
    OPERATOR = "operator"
    ASSIGNMENT = "assignment"
    VALUE = "value"
    BOUND = "bound"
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
    EXTRA = "extra"
    LOST_RESULT = "lost result"
    NO_RETURN = "no return"
    NO_START = "no start"
    NO_STEP = "no step"
    NO_TEST = "no test"
    EDGE_CASE = "edge case"


class Edit(NamedTuple):
    """Puts `text` in place of the characters from `start` to `end`. Lines count from 1."""

    start: int
    end: int
    text: str
    fault: Fault
    rarity: int
    line: int
    """The one to show."""
    needs: int
    """The line that a call must reach for the edit to change anything."""

    def applied(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]
