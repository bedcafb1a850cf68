"""Compares a student's result, or printed text, with the reference's."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from statistics import median
from typing import Any

from pions._student.plain_values import Instance, unrolled

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)")
# Rounding leaves about this much of the numbers that a sum cancels.
_ROUNDING = 1e-12
# Nobody chooses to show so many digits: a float that has them carries its rounding error.
_DIGITS_OF_NOISE = 13


def tidied(printed: str) -> str:
    """Strips what cannot be seen: spaces at the end of a line, and blank lines at either end."""
    return "\n".join(line.rstrip() for line in printed.splitlines()).strip("\n")


def noise_of(answers: Iterable[Any]) -> float:
    """Gives the gap that counts for nothing beside 0, where a relative tolerance allows none."""
    sizes = [
        abs(each) for answer in answers for each in _floats(answer) if 0 < abs(each) < math.inf
    ]
    return _ROUNDING * min(median(sizes or [1.0]), 1.0)


def _floats(value: Any) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, str):
        yield from map(float, _NUMBER.findall(value))
    for item in _parts(value):
        yield from _floats(item)


def _parts(value: Any) -> Iterable[Any]:
    value = value.attributes if isinstance(value, Instance) else value
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, (list, tuple)) else ()


def agree(got: Any, expected: Any, noise: float = 0.0) -> bool:
    """Compares as `==`, except that lists, tuples and generators stand for each other, numbers may
    differ by rounding, and an object may have more attributes.
    """
    got, expected = unrolled(got), unrolled(expected)
    if isinstance(expected, (list, tuple)):
        return (
            isinstance(got, (list, tuple))
            and len(got) == len(expected)
            and all(agree(one, other, noise) for one, other in zip(got, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(agree(got[key], expected[key], noise) for key in got)
        )
    if isinstance(expected, Instance):
        return isinstance(got, Instance) and all(
            name in got.attributes and agree(got.attributes[name], value, noise)
            for name, value in expected.attributes.items()
        )
    if isinstance(expected, float) and isinstance(got, (int, float)):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, abs_tol=noise)
    if type(expected) is int and isinstance(got, float) and not got.is_integer():
        return math.isclose(got, expected, rel_tol=_ROUNDING, abs_tol=noise)
    return bool(got == expected)


def is_packed_alike(got: Any, expected: Any) -> bool:
    """Whether two values that agree also hold their items in the same kinds of container."""
    if unrolled(expected) is not expected:
        return unrolled(got) is not got
    if isinstance(expected, (list, tuple)):
        return type(got) is type(expected) and all(map(is_packed_alike, got, expected))
    if isinstance(expected, dict):
        return all(is_packed_alike(got[key], item) for key, item in expected.items())
    return True


def read_alike(got: str, expected: str, noise: float) -> bool:
    """Compares two texts, in which a float may differ by its rounding error.

    "1.5" is not "1.50": how a number is written may be the exercise.
    """
    if got == expected:
        return True
    ours, theirs = _NUMBER.split(got), _NUMBER.split(expected)
    if ours[::2] != theirs[::2]:
        return False
    return all(_is_same_number(*pair, noise) for pair in zip(ours[1::2], theirs[1::2]))


def _is_same_number(one: str, other: str, noise: float) -> bool:
    if one == other or {one, other} == {"0.0", "-0.0"}:
        return True
    is_noisy = any("." in each and len(each) > _DIGITS_OF_NOISE for each in (one, other))
    return is_noisy and math.isclose(float(one), float(other), abs_tol=noise)
