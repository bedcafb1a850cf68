"""Finds each student's copy. Several students may have the same one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from pions._classroom.matching import Identity, match
from pions._classroom.sheets.roster import Student
from pions._copies.model import Copy
from pions._text.decoding import file_name
from pions._text.names import sorted_words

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
    """One link for each student: by the list's "Copie" column, else by group, else by name."""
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
    """A student called "Alpha Un Bis" may well name the copy of a partner, "Alpha Un"."""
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
