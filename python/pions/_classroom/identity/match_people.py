"""Pairs the people of a list with copies. A doubt gives no pair, and a copy may be shared."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import TypeVar

from pions._classroom.sheets.roster import Student
from pions._copies.model import Copy
from pions._text.decoding import file_name
from pions._text.people_names import sorted_words, words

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


@lru_cache(maxsize=4096)
def name_keys(identity: Identity) -> set[str]:
    """Gives keys that are equal for "DE LA TOUR Anne" and "anne_delatour", whatever the word
    order."""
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
    """Finds, for each person, the copies that share a key with them and fit."""
    if not copies:
        return {}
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
    """Whether this copy may be this person's.

    A group's folder carries the group's number, which may be some student's as well.
    """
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


# What Moodle's `clean_filename` takes out of a group's name, once escaped as HTML.
_NOT_IN_A_FILE_NAME = re.compile(r"""&?amp;|[&<>"`|':\\/]""")


@dataclass
class Link:
    """What ties one student to a copy, if anything does."""

    student: Student
    copy: Copy | None = None
    is_author: bool = False
    """The copy bears this student's own name or number."""
    is_partial: bool = False
    """It bears only a part of the name."""
    in_group: bool = False
    doubts: list[Copy] = field(default_factory=list)


def attach(students: Sequence[Student], copies: Sequence[Copy]) -> list[Link]:
    """Links each student to a copy: by the list's "Copie" column, else by group, else by name."""
    links = [Link(student) for student in students]
    _by_column(links, copies)
    _by_group(links, copies)
    # A copy that only a partner has named is still its author's.
    taken = {each.copy.name for each in links if each.copy and (each.is_author or each.in_group)}
    _by_name(
        [each for each in links if not each.copy and not each.doubts],
        [copy for copy in copies if copy.name not in taken],
    )
    paired = {each.copy.name for each in links if each.copy and each.student.is_paired}
    return [
        Link(each.student) if each.copy and each.is_partial and each.copy.name in paired else each
        for each in links
    ]


def identity(student: Student) -> Identity:
    in_group = bool(student.group and student.moodle_id)
    return Identity((student.name,), student.moodle_id, in_group)


def suggestion(name: str, names: Sequence[str]) -> str:
    spellings = {sorted_words(each): each for each in names}
    close = get_close_matches(sorted_words(name), spellings, 1)
    return f" Vouliez-vous dire « {spellings[close[0]]} » ?" if close else ""


def _label(copy: Copy) -> Identity:
    return Identity((copy.name,), copy.moodle_id)


def _by_column(links: list[Link], copies: Sequence[Copy]) -> None:
    known = {each.path: copy for copy in copies for each in copy.documents}
    known.update((copy.name, copy) for copy in copies)
    for link in (each for each in links if each.student.copy):
        student = link.student
        link.copy = known.get(file_name(student.copy))
        if not link.copy:
            raise ValueError(
                f"La liste donne à {student.name} la copie « {student.copy} », qui n'existe pas."
                + suggestion(student.copy, [copy.name for copy in copies])
            )
        found = match([identity(student)], [_label(link.copy)])
        link.is_author, link.is_partial = bool(found.pairs), bool(found.partial)
    _yield_to_full_names(links)


def _yield_to_full_names(links: list[Link]) -> None:
    """Lets full names win over partial ones.

    A student called "Alpha Un Bis" may well name the copy of a partner, "Alpha Un".
    """
    unattached = {sorted_words(each.student.name) for each in links if not each.copy}
    for link in links:
        if link.copy and link.is_partial:
            link.is_author = sorted_words(link.copy.name) not in unattached
            link.is_partial = False


def _by_group(links: list[Link], copies: Sequence[Copy]) -> None:
    named, spellings = defaultdict(list), defaultdict(set)
    for copy in copies:
        named[_group_key(copy.moodle_name or copy.name)].append(copy)
    for link in links:
        spellings[_group_key(link.student.group)].add(link.student.group)
    for link in (each for each in links if each.student.group and not each.copy):
        key = _group_key(link.student.group)
        # Outside Moodle, a group is as likely to be half a class, with a folder of copies.
        found = [copy for copy in named[key] if copy.moodle_name or link.student.moodle_id]
        if len(found) == len(spellings[key]) == 1:
            link.copy, link.in_group = found[0], True
        else:
            link.doubts = found


def _group_key(name: str) -> str:
    return " ".join(_NOT_IN_A_FILE_NAME.sub("", file_name(name)).replace("_", " ").split())


def _by_name(links: list[Link], copies: list[Copy]) -> None:
    matches = match([identity(each.student) for each in links], [_label(each) for each in copies])
    for person, rank in matches.pairs.items():
        link = links[person]
        link.copy, link.is_author, link.is_partial = copies[rank], True, person in matches.partial
    for person, ranks in matches.doubts.items():
        links[person].doubts = [copies[rank] for rank in ranks]
