"""Writes the teacher's decisions into the adjustments file, each with the work that it is about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pions._assignment.assignment import Assignment
from pions._classroom.decision import ABOUT, TRUST, Adjustment, HandIn, Place
from pions._classroom.grade_class import adjusted, decisions_in
from pions._classroom.gradebook_rows import Row, joined
from pions._classroom.register import Register
from pions._classroom.sheets import adjustments as columns
from pions._classroom.sheets.adjustments import (
    COPY,
    PARTICIPANT,
    PENALTY,
    WHOLE_COPY,
    read_sheet,
)
from pions._classroom.sheets.read_table import Table
from pions._desk.files.adjustment_sheet import COMMENT, EXERCISE, POINTS, STUDENT, Sheet
from pions._desk.files.assignment_folder import Binder
from pions._text.french import number
from pions._text.people_names import sorted_words

MAX_COMMENT = 10_000
_VALUES: dict[str, Callable[[Adjustment], object]] = {
    POINTS: lambda each: each.points is not None,
    COMMENT: lambda each: each.comment,
    columns.VERSION: lambda each: each.choice.path,
    columns.FUNCTION: lambda each: each.choice.function,
    COPY: lambda each: each.copy,
    PARTICIPANT: lambda each: each.participant,
}


class Decisions:
    """One change. It is saved only if what it writes applies."""

    def __init__(self, binder: Binder, seen: str | None = None) -> None:
        """`seen` is the version of the work that the teacher's page shows."""
        if not binder.copies:
            raise ValueError("Ce devoir n'a plus de copies. Rechargez la page.")
        self._binder, self._sheet, self._seen = binder, Sheet(binder.adjustments), seen
        self._found, decided = binder.read()
        self.rows, self._waiting = decided.rows, decided.waiting

    def row(self, handle: str) -> Row:
        if row := self._find(handle):
            return row
        raise ValueError(f"{handle} n'est plus dans la classe. Rechargez la page.")

    def on_work(self, row: Row, exercise: str, title: str, text: str) -> None:
        """Partners handed in the same work, so they get the same. No exercise means them all."""
        sharers = [
            each for each in self.rows if each is row or (row.copy and each.copy is row.copy)
        ]
        lines = (each for sharer in sharers for each in self._lines_of(sharer))
        own = [each for each in lines if each.exercise == (exercise or None) and not each.place]
        self._write(own, self._key(row, exercise), title, text)

    def on_line(self, row: Row, place: Place, text: str) -> None:
        own = [e for e in row.adjustments if e.place == place and not row.has_changed_since(e)]
        self._write(own, {**self._key(row, ""), columns.PLACE: str(place)}, COMMENT, text)

    def on_student(self, row: Row, is_penalty: bool, title: str, text: str) -> None:
        """Sets their mark, their penalty, or what is said with either."""
        subject = PENALTY if is_penalty else WHOLE_COPY
        lines = [
            e for e in self._lines_of(row) if e.is_penalty == is_penalty and not e.is_on_the_work
        ]
        own = []
        for line in lines:
            others = [e for e in self.rows if e is not row and _has(e, line)]
            if not others:
                own.append(line)
            elif _VALUES[title](line):
                self._take_from_shared(line, title, others, subject)
        self._write([each for each in own if not each.copy], self._key(row, subject), title, text)

    def _take_from_shared(
        self, line: Adjustment, title: str, others: list[Row], subject: str
    ) -> None:
        """Replaces a line for a whole group by one for each of those who keep what it said."""
        for row in others:
            own = (e for e in row.adjustments if e.key != line.key and not e.is_on_the_work)
            if title == COMMENT or not any(
                _VALUES[title](e) for e in own if e.is_penalty == line.is_penalty
            ):
                text = line.comment if title == COMMENT else _cell(line.points or 0)
                self._sheet.add(
                    {STUDENT: row.handle, EXERCISE: subject, title: text, ABOUT: str(line.about)}
                )
        self._sheet.put(self._sheet.line_of(line), title, "")

    def on_mistake(self, exercise: str, mistake: str, comment: str) -> None:
        """Comments on a mistake. Without an exercise, it holds in all of them."""
        lines = [each for each in self._found.adjustments if _topic(each) == (exercise, mistake)]
        self._write(lines, {EXERCISE: exercise, columns.MISTAKE: mistake}, COMMENT, comment)

    def comment_on(self, exercise: str, mistake: str) -> str:
        return mistake_comments(self._found.adjustments).get((exercise, mistake), "")

    def enrol(self, row: Row, moodle_id: str) -> None:
        lines = [each for each in row.adjustments if each.participant]
        self._write(lines, self._key(row, ""), PARTICIPANT, moodle_id and f"Participant{moodle_id}")

    def give(self, row: Row, student: str) -> None:
        """Makes this row's copy the student's, in place of any other."""
        if not row.copy:
            raise ValueError(f"{row.name} n'a pas de copie.")
        if not student.strip() or student.lstrip().startswith("#"):
            raise ValueError("Il manque le nom de l'élève.")
        other = self._find(student)
        lines = [each for each in other.adjustments if each.copy] if other else []
        own = (other.own_copy or (None if lines else other.copy)) if other else None
        waiting = (each.decision for each in self._waiting if each.decision.student == student)
        key = {STUDENT: student, EXERCISE: "", ABOUT: str(HandIn.of(own))}
        self._write([*lines, *waiting], key, COPY, row.copy.name)

    def join(self, row: Row, student: str) -> None:
        """Grades a partner on this row's copy, with the points that it has been given."""
        other = self._find(student)
        if other is row or (not other and sorted_words(student) == sorted_words(row.name)):
            raise ValueError(f"{row.name} ne peut pas être son propre binôme.")
        self.give(row, other.handle if other else student)
        if row.is_unsure:
            self.give(row, row.handle)
        for each in row.adjustments:
            if each.is_on_the_work and each.about and row.copy:
                self._stamp(each, each.about._replace(copy=row.copy.name))

    def separate(self, row: Row) -> None:
        """Undoes what `give` and `join` did. What was said of that copy stays with it."""
        for each in {
            e.key: e for other in self.rows for e in other.adjustments if e.partner
        }.values():
            if _has(row, each) or each.partner in (row.handle, row.name):
                self._sheet.put(self._sheet.line_of(each), columns.PARTNER, "")
        if given := [each for each in row.adjustments if each.copy]:
            self._write(given, {}, COPY, "")
            self.enrol(row, "")

    def dismiss_likeness(self, row: Row, other: Row) -> None:
        self._sheet.add({**self._key(row, ""), columns.UNLIKE: other.handle})

    def trust(self, row: Row) -> None:
        self._sheet.add({**self._key(row, ""), TRUST: "oui"})

    def settle(self, row: Row, keeps: bool) -> None:
        """Keeps or clears what was decided on another version of this student's work."""
        for each in row.outdated:
            if not keeps:
                self._sheet.put(self._sheet.line_of(each), COPY if each.copy else POINTS, "")
            elif each.copy:
                self._stamp(each, HandIn.of(row.own_copy))
        for each in row.adjustments:
            if (
                keeps
                and row.has_changed_since(each)
                and not (each.copy or each.place or each.trusts)
            ):
                # Only a line that names its copy holds for a partner too.
                is_for_all = any(
                    e.key == each.key and e.about and e.about.copy for e in self._found.adjustments
                )
                about = self._about(row)
                self._stamp(each, about if is_for_all else about._replace(copy=""))

    def forget(self, keys: Sequence[str]) -> None:
        for each in self._found.adjustments:
            if each.key in keys:
                self._sheet.set_aside(self._sheet.line_of(each))

    def save(self, label: str, topic: str = "") -> None:
        binder, content = self._binder, self._sheet.content()
        table, assignment = read_sheet(binder.adjustments, content), self._found.assignment
        fresh = [
            e for e in table.lines if e is table.header or tuple(e.cells) not in self._sheet.as_read
        ]
        written = decisions_in([replace(table, lines=fresh, header_index=0)], assignment)
        # Only these can be at odds with others. Points and comments replace what was there.
        if any(e.copy or e.participant or e.unlike or e.choice.path or e.problem for e in written):
            self._refuse_what_would_wait(table)
        binder.change(label, {binder.adjustments: content}, topic)

    def _refuse_what_would_wait(self, table: Table) -> None:
        others = [path for path in self._binder.options.adjustment_files if path != table.path]
        lines = decisions_in([table, *map(read_sheet, others)], self._found.assignment)
        known = {each.key for each in self._found.adjustments}
        for decision, reason in adjusted(replace(self._found, adjustments=lines)).waiting:
            if decision.key not in known:
                raise ValueError(reason[0].upper() + reason[1:])

    def _find(self, handle: str) -> Row | None:
        return next((row for row in self.rows if row.handle == handle), None)

    def _lines_of(self, row: Row) -> list[Adjustment]:
        """With the points that no longer count."""
        outdated = {each.key: each for each in row.outdated}
        return [outdated.get(each.key, each) for each in row.adjustments]

    def _about(self, row: Row) -> HandIn:
        now = HandIn.of(row.copy)
        return now if self._seen is None else now._replace(work=self._seen)

    def _key(self, row: Row, exercise: str) -> dict[str, str]:
        return {STUDENT: row.handle, EXERCISE: exercise, ABOUT: str(self._about(row))}

    def _stamp(self, line: Adjustment, about: HandIn) -> None:
        self._sheet.put(self._sheet.line_of(line), ABOUT, str(about))

    def _write(
        self, lines: Iterable[Adjustment], key: dict[str, str], title: str, text: str
    ) -> None:
        """Each value has its own line, and so its own record of what it is about."""
        if len(text) > MAX_COMMENT:
            raise ValueError(f"Ce texte dépasse {number(MAX_COMMENT)} signes.")
        saying = list({each.key: each for each in lines if _VALUES[title](each)}.values())
        for each in saying:
            self._sheet.put(self._sheet.line_of(each), title, "")
        alone = [e for e in saying if sum(bool(has(e)) for has in _VALUES.values()) == 1]
        for each in saying:
            if each not in alone and each.about and not self._sheet.cell(each.line, ABOUT):
                self._stamp(each, each.about._replace(copy=""))
        if text.strip():
            line = alone[0].line if alone else self._sheet.add(key)
            for name, cell in {**key, title: text.strip()}.items():
                self._sheet.put(line, name, cell)


def _has(row: Row, line: Adjustment) -> bool:
    return any(each.key == line.key for each in row.adjustments)


def mistake_comments(adjustments: Sequence[Adjustment]) -> dict[tuple[str, str], str]:
    """Gives the comments on mistakes, by exercise (empty for all of them) and mistake."""
    comments: dict[tuple[str, str], str] = {}
    for each in (each for each in adjustments if each.mistake):
        comments[_topic(each)] = joined([comments.get(_topic(each), ""), each.comment])
    return comments


def _topic(line: Adjustment) -> tuple[str, str]:
    return line.exercise or "", line.mistake


def under_a_new_scale(binder: Binder, before: Assignment, after: Assignment) -> dict[Path, bytes]:
    """Keeps the teacher's points true: they become shares, which mean the same under both."""
    old, new = _maxima(before), _maxima(after)
    changed = {name for name, points in old.items() if points and new.get(name, points) != points}
    if not changed:
        return {}
    lines = decisions_in(map(read_sheet, binder.options.adjustment_files), before)
    scaled = [each for each in lines if each.points is not None and each.exercise in changed]
    sheet, applied = Sheet(binder.adjustments), Register.read(binder.results).decisions
    for each in scaled:
        share = 100 * (each.points or 0) / old[each.exercise]
        sheet.put(sheet.line_of(each), POINTS, f"{_cell(share)}%")
        if each.about is None and each.key in applied:
            sheet.put(each.line, ABOUT, str(applied[each.key].about._replace(copy="")))
    return {binder.adjustments: sheet.content()} if scaled else {}


def _cell(value: float) -> str:
    return number(value, 4).replace(" ", "")


def _maxima(assignment: Assignment) -> dict[str | None, float]:
    return {None: assignment.out_of, **{task.name: task.points for task in assignment.tasks}}
