"""Pairs the people of a list with copies. A doubt gives no pair: a swapped mark is worse."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from pions._text.names import words

_NAMESAKE_SUFFIX = re.compile(r"\s*\(\d+\)$")
_ANONYMOUS = re.compile(r"participant\w? ?\d+", re.IGNORECASE)
_LONGEST_NAME = 12
"""In words."""
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Identity:
    names: tuple[str, ...]
    moodle_id: str | None = None
    in_group: bool = False
    """Hands in with a group, so the number on a copy is not theirs."""

    @property
    def is_anonymous(self) -> bool:
        return all(_ANONYMOUS.fullmatch(name) for name in self.names)

    @cached_property
    def spellings(self) -> set[tuple[str, ...]]:
        found = {words(_NAMESAKE_SUFFIX.sub("", name)) for name in self.names}
        return found - {()}


@dataclass
class Matches:
    """All keyed by the person's rank, with the ranks of copies as values."""

    pairs: dict[int, int] = field(default_factory=dict)
    partial: set[int] = field(default_factory=set)
    """Paired on a part of the name."""
    doubts: dict[int, list[int]] = field(default_factory=dict)


def match(people: Sequence[Identity], copies: Sequence[Identity]) -> Matches:
    matches = Matches()
    left = dict(enumerate(people))
    free = dict(enumerate(copies))

    def settle(candidates: dict[int, set[int]]) -> set[int]:
        claimants = _inverted(candidates.items())
        paired = set()
        for person in candidates.keys() & left.keys():
            found = sorted(candidates[person])
            if len(found) == 1 and len(claimants[found[0]]) == 1 and found[0] in free:
                matches.pairs[person] = found[0]
                paired.add(person)
            elif doubts := [copy for copy in found if copy in free]:
                matches.doubts[person] = doubts
            else:
                continue
            del left[person]
        for copy in claimants:
            free.pop(copy, None)
        return paired

    settle(_sharing(_moodle_id, left, free, _is_plausible))
    settle(_sharing(_numbered_name, left, free, _has_no_other_id))
    settle(_sharing(name_keys, left, free, _has_no_other_id))
    # Those already paired still compete: "martin.py" may be a second file of the other Martin.
    matches.partial = settle(_sharing(_words, dict(enumerate(people)), free, _is_part))
    return matches


def name_keys(identity: Identity) -> set[str]:
    """Equal for "DE LA TOUR Anne" and "anne_delatour": words in any order, run together or not."""
    keys = set()
    for spelling in identity.spellings:
        keys.add(" ".join(sorted(spelling)))
        if len(spelling) <= _LONGEST_NAME and not any(word.isdigit() for word in spelling):
            keys |= {"".join(spelling[cut:] + spelling[:cut]) for cut in range(len(spelling))}
    return keys


def _sharing(
    keys: Callable[[Identity], Iterable[Hashable]],
    people: dict[int, Identity],
    copies: dict[int, Identity],
    fits: Callable[[Identity, Identity], bool],
) -> dict[int, set[int]]:
    """For each person, the copies that share a key with them and fit."""
    holders = _inverted((rank, keys(copy)) for rank, copy in copies.items())
    return {
        rank: {
            copy
            for copy in {copy for key in keys(person) for copy in holders.get(key, ())}
            if fits(person, copies[copy])
        }
        for rank, person in people.items()
    }


def _inverted(pairs: Iterable[tuple[int, Iterable[Key]]]) -> dict[Key, list[int]]:
    holders = defaultdict(list)
    for rank, keys in pairs:
        for key in keys:
            holders[key].append(rank)
    return holders


def _moodle_id(identity: Identity) -> list[str]:
    return [identity.moodle_id] if identity.moodle_id else []


def _numbered_name(identity: Identity) -> set[tuple[str, ...]]:
    """A teacher tells namesakes apart by writing "Nom Prénom (2)" as the copy is named."""
    numbered = (name for name in identity.names if _NAMESAKE_SUFFIX.search(name))
    return {tuple(sorted(words(name))) for name in numbered}


def _words(identity: Identity) -> set[str]:
    return {word for spelling in identity.spellings for word in spelling}


def _is_plausible(person: Identity, copy: Identity) -> bool:
    """A group's folder carries the group's number, which may be some student's as well."""
    if person.in_group:
        return not name_keys(person).isdisjoint(name_keys(copy))
    shared = _words(person) & _words(copy)
    return copy.is_anonymous or not (person.is_anonymous or all(map(str.isdigit, shared)))


def _has_no_other_id(person: Identity, copy: Identity) -> bool:
    return not (person.moodle_id and copy.moodle_id and person.moodle_id != copy.moodle_id)


def _is_part(person: Identity, copy: Identity) -> bool:
    if person.is_anonymous or copy.is_anonymous:
        return False
    pairs = ((set(one), set(other)) for one in person.spellings for other in copy.spellings)
    parts = (min(one, other, key=len) for one, other in pairs if one <= other or other <= one)
    names_someone = any(len(word) > 1 and word.isalpha() for part in parts for word in part)
    return names_someone and _has_no_other_id(person, copy)
