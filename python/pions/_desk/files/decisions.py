"""Writes the teacher's decisions into the adjustments file, and keeps the rest as it is."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pions._assignment.assignment import Assignment
from pions._classroom.grade_class import adjusted_rows, read_adjustments
from pions._classroom.gradebook_rows import Adjustment, BadLine, Row, joined
from pions._classroom.identity.apply_adjustments import Directory, choices
from pions._classroom.sheets.adjustments import (
    COLUMNS,
    COPY,
    FUNCTION,
    MISTAKE,
    PARTICIPANT,
    PARTNER,
    PENALTY,
    VERSION,
    WHOLE_COPY,
    columns_of,
    read_sheet,
)
from pions._classroom.sheets.read_table import Line, as_text
from pions._desk.files.assignment_folder import Binder
from pions._text.french import number
from pions._text.saving import draft_in, writing

STUDENT, EXERCISE, POINTS, COMMENT = COLUMNS


class Sheet:
    """The file's cells, by line number. Hold the binder's lock from reading to saving."""

    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        table = read_sheet(binder.adjustments) if binder.adjustments.exists() else None
        if table and table.header:
            self._lines = {line.number: list(line.cells) for line in table.lines}
            self._header = self._lines[table.header.number]
            self._separator = table.separator or ";"
            self._first = table.header.number
        else:
            self._header, self._separator, self._first = list(COLUMNS), ";", 1
            self._lines = {1: self._header}
        while not self._header[-1].strip():
            self._header.pop()
        self._columns = columns_of(Line(0, self._header))
        self._join_comments()

    def line_of(self, adjustment: Adjustment) -> int:
        if adjustment.path != self._binder.adjustments:
            raise ValueError(
                f"Cela est écrit dans {adjustment.path.name}, ligne {adjustment.line}, que le "
                "bureau ne sait pas modifier. Faites-le dans votre tableur."
            )
        return adjustment.line

    def add(self, cells: Mapping[str, str]) -> int:
        """Takes the line that the command left to be filled in, if there is one."""
        # A name that starts with # would set its own line aside.
        cells = {
            title: text.lstrip("# ") if title == STUDENT else text for title, text in cells.items()
        }
        wanted = {self._column(title): as_text(text) for title, text in cells.items() if text}
        blank = (n for n, line in self._lines.items() if _filled(line) == wanted)
        number = next(blank, max(self._lines) + 1)
        self._lines[number] = []
        for title, text in cells.items():
            self.put(number, title, text)
        return number

    def put(self, number: int, title: str, text: str) -> None:
        column, cells = self._column(title), self._lines[number]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = as_text(text)

    def set_aside(self, number: int) -> None:
        """Starts a line with #, which keeps it without applying it."""
        if number <= self._first or number not in self._lines:
            raise ValueError("Le fichier des ajustements a changé. Rechargez la page.")
        student = Line(0, self._lines[number]).cell(self._columns[STUDENT])
        self.put(number, STUDENT, f"# {student}")

    def content(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        writer.writerows(self._lines.values())
        return text.getvalue().encode("utf-8-sig", "replace")

    def save(self) -> None:
        self._binder.write(self._binder.adjustments, self.content())

    def _column(self, title: str) -> int:
        column = self._columns[title]
        if column is None:
            # Past every cell, so that none of the teacher's takes on a meaning.
            column = self._columns[title] = max(map(len, self._lines.values()))
            self._header += [*[""] * (column - len(self._header)), title]
        return column

    def _join_comments(self) -> None:
        """Joins a comment that was typed with the separator in it, and so ran over."""
        width = len(self._header)
        start = {None: width, width - 1: width - 1}.get(self._columns[COMMENT])
        for line, cells in self._lines.items():
            if line > self._first and len(cells) > width and start is not None:
                parts = filter(None, map(str.strip, cells[start:]))
                cells[start:] = [f"{self._separator} ".join(parts)]
        if start == width:
            self._columns[COMMENT] = width
            self._header.append(COMMENT)


def _filled(cells: Sequence[str]) -> dict[int, str]:
    return {column: cell for column, cell in enumerate(cells) if cell.strip()}


MAX_COMMENT = 10_000
_VALUES: dict[str, Callable[[Adjustment], object]] = {
    POINTS: lambda each: each.points is not None,
    COMMENT: lambda each: each.comment,
    VERSION: lambda each: each.choice.path,
    FUNCTION: lambda each: each.choice.function,
    COPY: lambda each: each.copy,
    PARTNER: lambda each: each.partner,
    PARTICIPANT: lambda each: each.participant,
}


class Decisions:
    """One change. It is saved only if `pions corriger` would accept the file that it gives."""

    def __init__(self, binder: Binder) -> None:
        self._binder, self._found, self._sheet = binder, binder.read(), Sheet(binder)
        self.rows = adjusted_rows(self._found)
        self._directory = Directory(self.rows)

    def row(self, handle: str) -> Row:
        if row := self._find(handle):
            return row
        raise ValueError(f"{handle} n'est plus dans la classe. Rechargez la page.")

    def on_exercise(self, row: Row, exercise: str, title: str, text: str) -> None:
        """Partners handed in the same work, so they get the same."""
        sharers = [
            each for each in self.rows if each is row or (row.copy and each.copy is row.copy)
        ]
        self._set(sharers, exercise, title, text, lambda each: each.exercise == exercise)

    def on_copy(self, row: Row, title: str, text: str) -> None:
        self._set([row], WHOLE_COPY, title, text, lambda e: not (e.exercise or e.is_penalty))

    def penalise(self, row: Row, title: str, text: str) -> None:
        self._set([row], PENALTY, title, text, lambda each: each.is_penalty)

    def enrol(self, row: Row, moodle_id: str) -> None:
        lines = [each for each in row.adjustments if each.participant]
        identifier = moodle_id and f"Participant{moodle_id}"
        self._write(lines, {STUDENT: row.handle, EXERCISE: ""}, PARTICIPANT, identifier)

    def give(self, row: Row, student: str) -> None:
        """Makes this row's copy the student's, in place of any other."""
        if not row.copy:
            raise ValueError(f"{row.name} n'a pas de copie.")
        if not student.strip() or student.lstrip().startswith("#"):
            raise ValueError("Il manque le nom de l'élève.")
        other = self._find(student)
        lines = [each for each in other.adjustments if each.copy] if other else []
        self._write(lines, {STUDENT: student, EXERCISE: ""}, COPY, row.copy.name)

    def join(self, row: Row, student: str) -> None:
        """Adds a partner to this row. A partner who handed in a copy keeps it."""
        other = self._find(student)
        if other and other.copy:
            self._sheet.put(self._sheet.add({STUDENT: student}), PARTNER, row.handle)
        else:
            self.give(row, student)
            self._repeat(row, student, other)
            if row.is_unsure:
                self.give(row, row.handle)

    def separate(self, row: Row) -> None:
        """Undoes what `give` and `join` did for this student."""
        for each in (each for each in self._found.adjustments if each.partner):
            named = (each, replace(each, student=each.partner))
            if any(owner is row for line in named for owner in self._directory.owners(line)):
                self._sheet.put(self._sheet.line_of(each), PARTNER, "")
        if any(each.copy for each in row.adjustments):
            # What was said of that copy, or of its sender, is no longer about this student.
            self.enrol(row, "")
            for each in row.adjustments:
                if len(self._directory.owners(each)) == 1 and (
                    each.exercise or not self._found.roster
                ):
                    self._sheet.set_aside(self._sheet.line_of(each))
                elif each.copy:
                    self._sheet.put(self._sheet.line_of(each), COPY, "")

    def on_mistake(self, exercise: str, mistake: str, comment: str) -> None:
        """Comments on a mistake. Without an exercise, it holds in all of them."""
        lines = [each for each in self._found.adjustments if _topic(each) == (exercise, mistake)]
        self._write(lines, {EXERCISE: exercise, MISTAKE: mistake}, COMMENT, comment)

    def comment_on(self, exercise: str, mistake: str) -> str:
        return mistake_comments(self._found.adjustments).get((exercise, mistake), "")

    def save(self) -> None:
        binder, assignment = self._binder, self._found.assignment
        others = [path for path in binder.options.adjustment_files if path != binder.adjustments]
        with draft_in(binder.folder, ".csv") as draft:
            with writing(binder.adjustments):
                draft.write_bytes(self._sheet.content())
            try:
                lines = read_adjustments([draft, *others], assignment)
                choices(adjusted_rows(replace(self._found, adjustments=lines)))
            except BadLine as error:
                reason = error.reason.replace(str(draft), binder.adjustments.name)
                raise ValueError(reason[0].upper() + reason[1:]) from None
        self._sheet.save()

    def _repeat(self, row: Row, student: str, other: Row | None) -> None:
        """Gives a new partner what the copy's exercises were already given."""
        for name in (task.name for task in self._found.assignment.tasks):
            if other and any(each.exercise == name for each in other.adjustments):
                continue
            points, comment = row.points_for(name), row.comment_on(name)
            if points is not None or comment:
                line = self._sheet.add({STUDENT: student, EXERCISE: name})
                self._sheet.put(line, POINTS, "" if points is None else _cell(points))
                self._sheet.put(line, COMMENT, comment)

    def _find(self, handle: str) -> Row | None:
        return next((row for row in self.rows if row.handle == handle), None)

    def _set(
        self,
        rows: Sequence[Row],
        exercise: str,
        title: str,
        text: str,
        is_about: Callable[[Adjustment], bool],
    ) -> None:
        handles = {row.handle for row in rows}
        for row in rows:
            own = []
            for each in filter(is_about, row.adjustments):
                owners = {owner.handle for owner in self._directory.owners(each)}
                if len(owners) == 1:
                    own.append(each)
                elif _VALUES[title](each):
                    self._take_from_shared(each, title, owners - handles, exercise)
            self._write(own, {STUDENT: row.handle, EXERCISE: exercise}, title, text)

    def _take_from_shared(
        self, line: Adjustment, title: str, left: set[str], exercise: str
    ) -> None:
        """Replaces a line for a whole group by one for each of those who keep what it said."""
        for handle in sorted(left):
            others = (
                e
                for e in self.row(handle).adjustments
                if e is not line and e.exercise == line.exercise and e.is_penalty == line.is_penalty
            )
            if title == COMMENT or not any(map(_VALUES[title], others)):
                text = line.comment if title == COMMENT else _cell(line.points or 0)
                self._sheet.put(self._sheet.add({STUDENT: handle, EXERCISE: exercise}), title, text)
        self._sheet.put(self._sheet.line_of(line), title, "")

    def _write(self, lines: list[Adjustment], key: dict[str, str], title: str, text: str) -> None:
        if len(text) > MAX_COMMENT:
            raise ValueError(f"Ce texte dépasse {number(MAX_COMMENT)} signes.")
        saying = [self._sheet.line_of(each) for each in lines if _VALUES[title](each)]
        for each in saying:
            self._sheet.put(each, title, "")
        if text.strip():
            reusable = [*saying, *(e.line for e in lines if e.path == self._binder.adjustments)]
            line = reusable[0] if reusable else self._sheet.add(key)
            if title == POINTS:  # A general comment may have gone without.
                self._sheet.put(line, EXERCISE, key[EXERCISE])
            self._sheet.put(line, title, text.strip())


def mistake_comments(adjustments: Sequence[Adjustment]) -> dict[tuple[str, str], str]:
    """Gives the comments on mistakes, by exercise (empty for all of them) and mistake."""
    comments: dict[tuple[str, str], str] = {}
    for each in (each for each in adjustments if each.mistake):
        comments[_topic(each)] = joined([comments.get(_topic(each), ""), each.comment])
    return comments


def _topic(line: Adjustment) -> tuple[str, str]:
    return line.exercise or "", line.mistake


def follow(binder: Binder, before: Assignment, after: Assignment) -> list[str]:
    """Keeps the teacher's points true when the scale changes, and says what that took.

    Points become shares of their exercise, which mean the same under both scales.
    """
    old, new = _maxima(before), _maxima(after)
    if all(new.get(name) == points for name, points in old.items()):
        return []
    sheet, said = Sheet(binder), []
    for each in read_adjustments(binder.options.adjustment_files, before):
        maximum = old[each.exercise]
        if each.exercise not in new:
            sheet.set_aside(sheet.line_of(each))
            said.append(f"Ce que vous aviez écrit pour {each.exercise} est mis de côté.")
        elif each.points is not None and maximum and new[each.exercise] != maximum:
            sheet.put(sheet.line_of(each), POINTS, f"{_cell(100 * each.points / maximum)}%")
            said.append("Les points que vous aviez donnés suivent le nouveau barème.")
    if said:
        sheet.save()
    return list(dict.fromkeys(said))


def _cell(value: float) -> str:
    return number(value, 4).replace(" ", "")


def _maxima(assignment: Assignment) -> dict[str | None, float]:
    return {None: assignment.out_of, **{task.name: task.points for task in assignment.tasks}}
