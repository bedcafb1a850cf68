"""Gives students the copies that the adjustments name: a misspelt one, or a partner's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pions._classroom.adjusting import Directory
from pions._classroom.attaching import suggestion
from pions._classroom.marks import Adjustment, Row
from pions._classroom.rows import lay_out
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.model import Copy
from pions._text.names import sorted_words


def paired_rows(
    copies: Sequence[Copy],
    roster: Roster | None,
    participants: Sequence[Student],
    pairings: Sequence[Adjustment],
) -> list[Row]:
    """As if the class list's "Copie" column said it. Without a list, a partner gains a row."""
    rows = lay_out(copies, roster, participants)
    if not pairings:
        return rows
    if not roster:
        return _with_partners(rows, copies, participants, pairings)
    students = list(roster.students)
    listed = rows[: len(students)]
    directory, ranks = Directory(listed), {row.handle: rank for rank, row in enumerate(listed)}
    given: dict[str, str] = {}
    for pairing in pairings:
        name = _copy(pairing, copies).name
        for row in directory.owners(pairing):
            if given.setdefault(row.handle, name) != name:
                raise pairing.error(f"une autre ligne donne déjà une copie à {row.name}.")
            students[ranks[row.handle]] = replace(
                students[ranks[row.handle]], copy=name, is_paired=True
            )
    paired = lay_out(copies, replace(roster, students=students), participants)
    for before, row in zip(listed, paired):
        # A namesake's handle may come from their copy, and other lines already use it.
        if before.handle != before.name:
            row.handle = before.handle
    return paired


def _with_partners(
    rows: list[Row],
    copies: Sequence[Copy],
    participants: Sequence[Student],
    pairings: Sequence[Adjustment],
) -> list[Row]:
    for pairing in pairings:
        copy, key = _copy(pairing, copies), sorted_words(pairing.student)
        if not key:
            raise pairing.error("il manque le nom de l'élève.")
        known = next((row for row in rows if sorted_words(row.name) == key), None)
        if known and known.copy is not copy:
            raise pairing.error(
                f"{known.name} a déjà sa copie. Pour la remplacer, il faut la liste de la classe."
            )
        if not known:
            numbers = [each.moodle_id for each in participants if sorted_words(each.name) == key]
            is_sure = len(numbers) == 1 and all(row.moodle_id != numbers[0] for row in rows)
            number = numbers[0] if is_sure else None
            rows.append(Row(pairing.student, copy, number, handle=pairing.student))
    return rows


def _copy(pairing: Adjustment, copies: Sequence[Copy]) -> Copy:
    for copy in copies:
        names = (copy.name, *(each.path for each in copy.documents))
        if pairing.copy in (" ".join(name.split()) for name in names):
            return copy
    hint = suggestion(pairing.copy, [copy.name for copy in copies])
    raise pairing.error(f"la copie « {pairing.copy} » n'existe pas.{hint}")
