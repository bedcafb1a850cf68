"""Writes the teacher's decisions into the adjustments file, and leaves its other lines alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from pions._classroom.adjusting import Directory, choices
from pions._classroom.grading import adjusted_rows, read_adjustments
from pions._classroom.marks import Adjustment, BadLine, Row, joined
from pions._classroom.sheets.adjustments import (
    COPY,
    FUNCTION,
    MISTAKE,
    PARTICIPANT,
    PARTNER,
    PENALTY,
    VERSION,
    WHOLE_COPY,
)
from pions._desk.binder import Binder
from pions._desk.sheet import COMMENT, EXERCISE, POINTS, STUDENT, Sheet
from pions._grading.assignment import Assignment
from pions._text.french import number
from pions._text.saving import draft_in, writing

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
        """This row's copy becomes the student's, in place of any other."""
        if not row.copy:
            raise ValueError(f"{row.name} n'a pas de copie.")
        if not student.strip() or student.lstrip().startswith("#"):
            raise ValueError("Il manque le nom de l'élève.")
        other = self._find(student)
        lines = [each for each in other.adjustments if each.copy] if other else []
        self._write(lines, {STUDENT: student, EXERCISE: ""}, COPY, row.copy.name)

    def join(self, row: Row, student: str) -> None:
        """A partner who handed in a copy keeps it."""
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
        """Without an exercise, it holds in all of them."""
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
        """A new partner gets what the copy's exercises were already given."""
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
        """A line for a whole group gives way to one for each of those who keep what it said."""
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
    """By exercise, empty for all of them, and mistake."""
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
