"""Lays out the gradebook's rows before grading.

A student, a copy and a Moodle participant are three things. A row is one student: it may share
its copy with other rows, and never its participant.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import zip_longest

from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.match_people import (
    Identity,
    Link,
    attach,
    identity,
    match,
    name_keys,
)
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.model import Copy
from pions._text.french import listed
from pions._text.people_names import sorted_words, words

_MAX_SUGGESTED = 100
"""Comparing spellings is quadratic, and past this the list is the wrong one anyway."""
_MAX_DETAILS = 2


def lay_out(
    copies: Sequence[Copy], roster: Roster | None, participants: Sequence[Student] = ()
) -> list[Row]:
    """The list's students in its order, then whoever else handed in a copy."""
    students = _enrolled(roster.students, participants) if roster else []
    senders = _senders(copies, participants)
    links = [_unless_anothers(link, senders) for link in attach(students, copies)]
    rows = [_listed_row(link) for link in links]
    holders = _by_copy(zip(links, rows))
    taken = {row.moodle_id for row in rows}
    others: list[Row] = []
    for copy in copies:
        unclaimed = [each for each in senders[copy.name] if each.student.moodle_id not in taken]
        others += _account_for(copy, holders[copy.name], unclaimed)
    if roster:
        _flag(others, rows)
        _flag_namesakes(students, rows, participants)
        if not roster.has_header and not rows[0].copy:
            advice = "Si cette première ligne est un titre, remplacez-la par « Élève »."
            rows[0].remarks.append(advice)
    _give_handles(rows + others)
    _give_details(zip(students, rows))
    by_number = {each.moodle_id: each for each in participants}
    _give_details((by_number[row.moodle_id], row) for row in others if row.moodle_id in by_number)
    return rows + others


def _enrolled(students: list[Student], participants: Sequence[Student]) -> list[Student]:
    """The students, each with the number and group of the participant who has their name."""
    numbers = [each.moodle_id for each in students if each.moodle_id]
    if twice := [number for number, count in Counter(numbers).items() if count > 1]:
        raise ValueError(f"La liste donne l'identifiant Participant{twice[0]} à plusieurs lignes.")
    by_number = {each.moodle_id: each for each in participants}
    matches = match(list(map(identity, students)), list(map(identity, participants)))
    enrolled = []
    for rank, student in enumerate(students):
        found = by_number.get(student.moodle_id)
        if not student.moodle_id and rank in matches.pairs and rank not in matches.partial:
            found = participants[matches.pairs[rank]]
        if found:
            student = replace(student, moodle_id=found.moodle_id, group=found.group)
        enrolled.append(student)
    return enrolled


def _unless_anothers(link: Link, senders: dict[str, list[Link]]) -> Link:
    """Drops a link to a copy that is another participant's.

    A part of a name is no claim on a copy that bears another participant's in full.
    """
    if not (link.copy and link.is_partial and link.student.moodle_id):
        return link
    numbers = {each.student.moodle_id for each in senders[link.copy.name]}
    return Link(link.student) if numbers and link.student.moodle_id not in numbers else link


def _listed_row(link: Link) -> Row:
    row = Row(link.student.name, link.copy, link.student.moodle_id, True, in_group=link.in_group)
    if link.copy and link.is_partial:
        row.is_unsure = True
        row.remarks.append(f"Copie « {link.copy.name} » : nom à vérifier.")
    if link.doubts:
        names = listed((f"« {copy.name} »" for copy in link.doubts[:5]), "ou")
        row.in_doubt = True
        row.remarks.append(
            f"Sa copie est peut-être {names} : précisez-le dans une colonne « Copie » de la liste."
        )
    return row


def _by_copy(pairs: Iterable[tuple[Link, Row]]) -> dict[str, list[tuple[Link, Row]]]:
    holders = defaultdict(list)
    for link, row in pairs:
        if link.copy:
            holders[link.copy.name].append((link, row))
    return holders


def _senders(copies: Sequence[Copy], participants: Sequence[Student]) -> dict[str, list[Link]]:
    """Finds who handed in each copy on Moodle. Without a worksheet, only its name says."""
    senders = defaultdict(list)
    if participants:
        for link in attach(participants, copies):
            if link.copy and not link.is_partial:
                senders[link.copy.name].append(link)
    else:
        for copy in (each for each in copies if each.moodle_id):
            senders[copy.name].append(Link(Student(copy.name, copy.moodle_id), copy))
    return senders


def _account_for(copy: Copy, holders: list[tuple[Link, Row]], senders: list[Link]) -> Iterator[Row]:
    """Finds among a copy's holders those who sent it, and gives a row to whoever has none."""
    unknown = [(link, row) for link, row in holders if not row.moodle_id]
    if senders and senders[0].in_group:
        # A holder without a number is probably one of these members, under another name.
        for member in () if unknown else senders:
            yield Row(member.student.name, copy, member.student.moodle_id, in_group=True)
    elif not holders:
        yield Row(copy.name, copy, senders[0].student.moodle_id if senders else None)
    elif senders and unknown:
        authors = [row for link, row in unknown if link.is_author]
        if len(authors) == 1:
            authors[0].moodle_id = senders[0].student.moodle_id
        elif len(holders) == 1:
            _adopt(*holders[0], senders[0].student)


def _adopt(link: Link, row: Row, sender: Student) -> None:
    """This student alone has a copy that bears another name: a misspelling, or a partner's.

    The teacher who says whose a copy is has also said who sent it.
    """
    is_theirs = link.student.is_paired or identity(sender).is_anonymous
    if not link.in_group and (is_theirs or _resembles(row.name, sender.name)):
        row.moodle_id = sender.moodle_id
        row.remarks.append(f"Dans Moodle, c'est « {sender.name} ».")


def _resembles(name: str, other: str) -> bool:
    """Whether two names may be one person's.

    Numbered students, or a brother and a sister, have close names and are two people.
    """
    differing = sorted(set(words(name)) ^ set(words(other)))
    return len(differing) == 2 and bool(get_close_matches(differing[0], differing[1:], 1, 0.75))


def _flag(strays: list[Row], rows: list[Row]) -> None:
    by_spelling = {key: row for row in rows for key in sorted(name_keys(Identity((row.name,))))}
    for stray in strays:
        stray.listed = False
        stray.remarks.append("Ce nom n'est pas reconnu dans la liste.")
        if len(strays) > _MAX_SUGGESTED:
            continue
        for spelling in get_close_matches("".join(words(stray.name)), by_spelling, 1, 0.8):
            row = by_spelling[spelling]
            stray.remarks.append(f"Il ressemble à {row.name}.")
            if not row.in_doubt:
                row.remarks.append(f"La copie « {stray.name} » porte un nom voisin.")


def _flag_namesakes(
    students: list[Student], rows: list[Row], participants: Sequence[Student]
) -> None:
    """The list may be one class out of several, and the copy that of a namesake in another."""
    bearers = Counter(sorted_words(each.name) for each in participants)
    for student, row in zip(students, rows):
        by_name_alone = row.copy and not (student.moodle_id or student.copy)
        if by_name_alone and bearers[sorted_words(row.name)] > 1:
            row.remarks.append("Moodle a plusieurs élèves de ce nom : vérifiez que c'est sa copie.")


def _give_details(people: Iterable[tuple[Student, Row]]) -> None:
    """The first cells in which namesakes differ."""
    by_name = defaultdict(list)
    for student, row in people:
        by_name[sorted_words(student.name)].append((student, row))
    for namesakes in by_name.values():
        columns = zip_longest(*(student.cells for student, _ in namesakes), fillvalue="")
        telling = [cells for cells in columns if len(set(cells)) > 1][:_MAX_DETAILS]
        for rank, (_, row) in enumerate(namesakes):
            row.detail = ", ".join(cells[rank] for cells in telling if cells[rank])


def _give_handles(rows: list[Row]) -> None:
    """Namesakes go by what a late copy cannot change: their number, their copy, their rank."""
    bearers = Counter(row.name for row in rows)
    sharers = Counter(row.copy.name for row in rows if row.copy)
    ranks: Counter[str] = Counter()
    for row in rows:
        ranks[row.name] += 1
        if bearers[row.name] == 1:
            row.handle = row.name
        elif row.moodle_id:
            row.handle = f"{row.name} ({row.moodle_id})"
        elif row.copy and sharers[row.copy.name] == 1 and row.copy.name not in bearers:
            row.handle = row.copy.name
        else:
            row.handle = f"{row.name} n°{ranks[row.name]}"
