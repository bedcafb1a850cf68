"""Pegs that the player types and reads under other names than the program holds them by."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pions._judge.palettes import Pegs, candidates
from pions._judge.setting import Setting


def relabelled(setting: Setting, own: Sequence[Sequence[Any]]) -> list[Pegs]:
    """By a number in a menu, an initial, a full name, or another list of the program's."""
    palettes = candidates(setting, own)
    return _plausible(
        replace(pegs, labels=tuple(map(str, spelling)))
        for pegs in palettes
        for spelling in (
            *own,
            palettes[0].colours,
            range(1, len(pegs.colours) + 1),
            *(_short_forms(pegs.texts) if pegs.is_own or pegs is palettes[0] else ()),
        )
    )


def recased(setting: Setting, own: Sequence[Sequence[Any]]) -> list[Pegs]:
    """Typed as the palette has them, and kept in another case."""
    first, *others = candidates(setting, own)
    named = [] if setting.has_palette else [first, *(pegs for pegs in others if pegs.is_own)]
    return _plausible(
        replace(pegs, colours=tuple(map(recase, pegs.texts)), labels=pegs.texts)
        for pegs in named
        for recase in (str.upper, str.lower, str.capitalize)
    )


def _short_forms(names: Sequence[str]) -> list[Sequence[object]]:
    initials = "".join(name[:1] for name in names)
    return [range(len(names)), initials, initials.upper(), [name[:3] for name in names]]


def _plausible(options: Iterable[Pegs]) -> list[Pegs]:
    fitting = (pegs for pegs in options if _can_stand_for(pegs.labels, pegs.colours))
    return list({repr(pegs): pegs for pegs in fitting}.values())


def _can_stand_for(labels: Sequence[str], colours: Sequence[object]) -> bool:
    """One label a colour, and none is another colour's name, unless it counts from 1 for 0."""
    names = tuple(map(str, colours))
    if labels == names or not len(set(labels)) == len(set(names)) == len(labels) == len(names):
        return False
    numbers = tuple(map(str, range(len(names) + 1)))
    is_shifted = (labels, names) == (numbers[1:], numbers[:-1])
    return is_shifted or all(
        label == name or label not in names for label, name in zip(labels, names)
    )
