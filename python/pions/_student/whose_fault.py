"""Tells the failures that come from the grader's limits from those of the student."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass
from difflib import get_close_matches
from traceback import walk_tb

from pions._student.environment import was_denied_depth

_MISSING_NAME = re.compile(r"name '(\w+)' is not defined")
_USUAL_MODULES = ("random", "time", "math", "itertools", "collections", "string", "turtle")
_LONGEST_CHAIN = 10
_WITHHELD = re.compile(
    "élément graphique|can't start new thread|unsupported locale|'(?:windll|WinDLL|startfile)'"
)
_WASM_LIMITS = "Stack overflow|too large to convert to C|index-sized integer|module '(?:os|signal)'"
# What an older Python says of what a later one brought.
_NEWER = {
    (3, 10): r"zip\(\) takes no keyword|for \|: 'type'|'(?:pairwise|bit_count|slots|kw_only)'",
    (3, 11): r"'(?:StrEnum|Self|cbrt)'",
    (3, 12): r"'(?:batched|override|sumprod|binomialvariate)'",
}

ANY_NAME = "*"


@dataclass(frozen=True)
class Gap:
    """A name that the program sets, and that the loader could not provide."""

    is_ours: bool
    cause: BaseException | None = None
    """An error that says more than a `NameError`."""


GAPS: dict[str, Gap] = {}
"""Of the copy that this process has loaded. `ANY_NAME` is for an `import *` that failed."""
TYPED: dict[str, object] = {}
"""Its variables that hold what we typed, when that is not simply a number from the rules."""


def true_cause(error: BaseException) -> BaseException:
    gap = _gap_behind(error)
    return gap.cause if gap and gap.cause is not None else error


def is_ours(error: BaseException | None) -> bool:
    """The program may have caught our refusal, and then failed in its handler."""
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            break
        if _comes_from_us(error):
            return True
        error = error.__context__
    return False


def _comes_from_us(error: BaseException) -> bool:
    if gap := _gap_behind(error):
        return gap.is_ours
    if isinstance(error, ModuleNotFoundError):
        return not get_close_matches(str(error.name).lower(), _USUAL_MODULES, cutoff=0.8)
    if isinstance(error, RecursionError) and was_denied_depth():
        return True
    if isinstance(error, OSError):
        # The network, another program, a file that stayed on the student's computer.
        return True
    if isinstance(error, (LookupError, ValueError)) and _uses_typed_text(error):
        return True
    text = _text(error)
    if sys.platform == "wasi" and re.search(_WASM_LIMITS, text):
        return True
    if any(sys.version_info < added and re.search(said, text) for added, said in _NEWER.items()):
        return True
    return bool(_WITHHELD.search(text))


def _uses_typed_text(error: BaseException) -> bool:
    frames = (frame for frame, _ in walk_tb(error.__traceback__ if TYPED else None))
    return any(
        name in frame.f_code.co_names and frame.f_globals.get(name) is value
        for frame in frames
        for name, value in TYPED.items()
    )


def _gap_behind(error: BaseException) -> Gap | None:
    missing = _MISSING_NAME.match(_text(error)) if type(error) is NameError else None
    return GAPS.get(missing[1], GAPS.get(ANY_NAME)) if missing else None


def _text(error: BaseException) -> str:
    """Gives an error's message, without running a `__str__` of the student's."""
    return next((each for each in error.args[:1] if type(each) is str), "")
