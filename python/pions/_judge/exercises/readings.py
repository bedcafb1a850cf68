"""Reduces what a call returned to the kind of answer that the core judges."""

from __future__ import annotations

from pions._runtime.outcome import Outcome

FAILED, OTHER = "failed", "other"


def truth(outcome: Outcome) -> object:
    """As `==` sees it: 1 and 0 stand for True and False."""
    if not outcome.has_value:
        return FAILED
    if outcome.value is None:
        return None
    return bool(outcome.value) if outcome.value in (True, False) else OTHER


def counts(outcome: Outcome) -> object:
    if not outcome.has_value:
        return FAILED
    value = outcome.value
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        return None if value is None else OTHER
    are_counts = all(isinstance(item, (int, float)) and item in range(-99, 100) for item in value)
    return tuple(map(int, value)) if are_counts else OTHER


def returns_nothing(outcome: Outcome) -> bool:
    """A pair of functions gives a pair of results."""
    return outcome.has_value and outcome.value in (None, (None, None))
