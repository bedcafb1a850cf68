"""The colours that a student's code holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, EnumMeta
from typing import Any

from pions._heuristics import wording
from pions._runtime import plain
from pions._runtime.instrument import nested_codes
from pions._runtime.reach import Reach

_MOST_OWN = 6
_LARGEST = 10
# Fewer names than the course has colours, scattered in a function, are more likely an oversight.
_FEWEST_SCATTERED = 6
_ENUM_MEMBER = re.compile(r"<\w+\.\w+: .{1,30}>")


def own_palettes(reach: Reach) -> list[list[Any]]:
    """The collections that the function can reach and that could be its colours."""
    literals = [
        constant
        for function in reach.functions
        for code in nested_codes(function.__code__)
        for constant in code.co_consts
        if constant is not function.__doc__
    ]
    constants = [c for c in literals if type(c) is not str or c.isupper() or c.isdigit()]
    named = [namespace.get(name) for namespace, name in reach.variables]
    containers = [each for value in reach.values for each in _unfolded(value)]
    found: list[list[Any]] = []
    for value in (*named, *containers, *constants):
        if type(value) in (list, tuple, str, range, set, frozenset, dict):
            for pegs in _orderings(value):
                if is_palette(pegs) and pegs not in found:
                    found.append(pegs)
    scattered = _scattered_names([c for c in (*named, *literals) if type(c) is str])
    is_new = not any(set(scattered) <= set(pegs) for pegs in found)
    if is_new and len(scattered) >= _FEWEST_SCATTERED and is_palette(scattered):
        found.append(scattered)
    return found[:_MOST_OWN]


def _unfolded(value: Any) -> list[object]:
    """An enum may be used through its names, its values or its members."""
    if issubclass(type(value), EnumMeta):
        return [{member.name: member.value for member in value}, list(value)]
    return [] if type(value) is str else [value]


def _scattered_names(texts: Sequence[str]) -> list[str]:
    """Colours that no collection holds: listed in a sentence, or compared one by one."""
    letters = [text for text in texts if len(text) == 1 and text.isalpha()]
    if len(set(letters)) >= _FEWEST_SCATTERED:
        return list(dict.fromkeys(letters))
    # A name that stands alone is spelled as the program compares it, so it comes first.
    ordered = sorted(texts, key=lambda text: not text.isalpha())
    names: dict[str, str] = {}
    for name in wording.COLOUR_NAME.findall(" ".join(text[:1000] for text in ordered)):
        names.setdefault(name.lower(), name)
    return list(names.values())


def _orderings(value: Any) -> list[list[Any]]:
    if len(value[: _LARGEST + 1] if type(value) is range else value) > _LARGEST:
        return []
    if type(value) is dict:
        return [list(value), list(value.values())]
    if type(value) in (set, frozenset):
        return [sorted(value, key=str)] if all(type(peg) in (str, int) for peg in value) else []
    return [list(value)]


def is_palette(pegs: Sequence[Any]) -> bool:
    """Two to ten different pegs of one kind: words, small numbers, RGB triples, enum members."""

    def is_peg(peg: Any) -> bool:
        if isinstance(peg, Enum):
            return True
        if type(peg) is plain.Opaque:
            return bool(_ENUM_MEMBER.fullmatch(peg.description))
        if type(peg) is tuple:
            return len(peg) == 3 and all(type(part) is int and 0 <= part < 256 for part in peg)
        return (type(peg) is str and 0 < len(peg.strip()) < 25) or (
            type(peg) is int and abs(peg) < 1000
        )

    alike = all(map(is_peg, pegs)) and len({type(peg) for peg in pegs}) == 1
    return alike and 2 <= len(set(pegs)) == len(pegs) <= _LARGEST
