"""Lays out the rows with the copies that the teacher has given to students."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pions._classroom.decision import Adjustment, BadLine, Waiting
from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.directory import Directory
from pions._classroom.identity.lay_out_rows import lay_out
from pions._classroom.identity.match_people import suggestion
from pions._classroom.register import Register
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.grouping import names_nobody
from pions._copies.model import Copy
from pions._text.people_names import sorted_words, words


class Pairings:
    """A student who is given a partner's copy keeps their own aside, as `own_copy`."""

    def __init__(
        self, copies: Sequence[Copy], participants: Sequence[Student], register: Register
    ) -> None:
        self._copies, self._participants, self._register = copies, participants, register
        self.waiting: list[Waiting] = []

    def rows(self, roster: Roster | None, pairings: Sequence[Adjustment]) -> list[Row]:
        rows = lay_out(self._copies, roster, self._participants)
        if not pairings:
            return rows
        if roster:
            return self._with_a_list(rows, roster, pairings)
        given: dict[str, Copy] = {}
        for pairing in pairings:
            try:
                self._without_a_list(rows, pairing, given)
            except BadLine as error:
                self.waiting.append(Waiting(pairing, error.reason))
        return rows

    def _with_a_list(
        self, rows: list[Row], roster: Roster, pairings: Sequence[Adjustment]
    ) -> list[Row]:
        """Does as if the list's "Copie" column said so."""
        students = list(roster.students)
        listed = rows[: len(students)]
        directory, given = Directory(listed), dict[str, Copy]()
        for pairing in pairings:
            try:
                copy = self._copy(pairing)
                for row in directory.owners(pairing):
                    _give(given, row.handle, copy, pairing)
            except BadLine as error:
                self.waiting.append(Waiting(pairing, error.reason))
        for rank, row in enumerate(listed):
            if row.handle in given:
                students[rank] = replace(
                    students[rank], copy=given[row.handle].name, is_paired=True
                )
        paired = lay_out(self._copies, replace(roster, students=students), self._participants)
        for before, row in zip(listed, paired):
            # A handle may come from a copy, and other lines already use it.
            row.handle = before.handle
            is_replaced = before.handle in given and before.copy is not row.copy
            if is_replaced and not (before.is_unsure or before.in_group):
                row.own_copy, row.moodle_id = before.copy, before.moodle_id or row.moodle_id
        aside = {row.own_copy.name for row in paired if row.own_copy}
        return [row for row in paired if row.listed or not (row.copy and row.copy.name in aside)]

    def _without_a_list(self, rows: list[Row], pairing: Adjustment, given: dict[str, Copy]) -> None:
        """A partner gains a row. A copy that is only given its student's name keeps one."""
        copy, key = self._copy(pairing), sorted_words(pairing.student)
        if not key:
            raise pairing.error("il manque le nom de l'élève.")
        known = next((row for row in rows if sorted_words(row.name) == key), None)
        _give(given, known.handle if known else pairing.student, copy, pairing)
        if known:
            if known.copy is not copy:
                known.own_copy, known.copy = known.copy, copy
            return
        numbers = [each.moodle_id for each in self._participants if sorted_words(each.name) == key]
        is_sure = len(numbers) == 1 and all(row.moodle_id != numbers[0] for row in rows)
        row = Row(pairing.student, copy, numbers[0] if is_sure else None, handle=pairing.student)
        bearer = next((e for e in rows if e.copy is copy and e.name == copy.name), None)
        is_renamed = self._register.was_alone_with(pairing.student, copy.name)
        if bearer and (is_renamed or names_nobody(words(copy.name))):
            rows[rows.index(bearer)] = replace(row, moodle_id=row.moodle_id or bearer.moodle_id)
        else:
            rows.append(row)

    def _copy(self, pairing: Adjustment) -> Copy:
        for copy in self._copies:
            names = (copy.name, *(each.path for each in copy.documents))
            if pairing.copy in (" ".join(name.split()) for name in names):
                return copy
        hint = suggestion(pairing.copy, [copy.name for copy in self._copies])
        raise pairing.error(f"la copie « {pairing.copy} » n'existe pas.{hint}")


def _give(given: dict[str, Copy], student: str, copy: Copy, pairing: Adjustment) -> None:
    if given.setdefault(student, copy) is not copy:
        raise pairing.error(f"une autre copie est déjà attribuée à {student}.")
