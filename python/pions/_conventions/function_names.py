"""Whether a function bears the name that was asked for."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from pions._heuristics import thresholds
from pions._heuristics.identifiers import bare


@lru_cache(maxsize=1024)
def is_named(function: str, wanted: str) -> bool:
    """Whether the function bears that name.

    Case, accents, underscores and a typo or two do not make another name.
    """
    one, other = bare(function.rpartition(".")[2]), bare(wanted)
    if one == other or not one:
        return one == other != "" or function == wanted
    if one.rstrip("0123456789") == other.rstrip("0123456789"):
        return False
    same = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return max(len(one), len(other)) - same <= min(len(other) // thresholds.LETTERS_A_TYPO, 2)


def closest(functions: Iterable[str], wanted: Iterable[str], taken: Iterable[str]) -> str | None:
    """The function that is meant by one of these names, and is not exactly another exercise's."""
    wanted, free = list(wanted), sorted(set(functions) - set(taken))
    exact = (name for name in wanted if name in free)
    near = (function for name in wanted for function in free if is_named(function, name))
    return next(exact, None) or next(near, None)
