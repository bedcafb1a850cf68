"""notes.csv, and the adjustments file that the teacher starts from."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from pions._classroom.gradebook import Gradebook, main_file
from pions._classroom.gradebook_rows import Row
from pions._classroom.sheets.adjustments import COLUMNS, WHOLE_COPY
from pions._classroom.sheets.read_table import as_text
from pions._classroom.standing import State
from pions._classroom.summary import inert_lines, remarks
from pions._text.french import number
from pions._text.people_names import sorted_words
from pions._text.terminal import inert

_FOR_THE_TEACHER = (State.TO_CHECK, State.MANUAL, State.AMBIGUOUS, State.UNREADABLE, State.FAULT)


def marks_sheet(book: Gradebook) -> bytes:
    tasks = (f"{task.name} (sur {number(task.points)})" for task in book.assignment.tasks)
    header = ["Élève", "Note", *tasks, "Note sur", "Commentaire", "Remarques", "Fichier"]
    return french_csv([header, *(_marks_line(row, book) for row in book.rows)])


def blank_adjustments(book: Gradebook) -> bytes:
    return french_csv([COLUMNS, *((*line, "", "") for line in pending_lines(book))])


def pending_lines(book: Gradebook) -> list[tuple[str, str]]:
    """The student and the exercise of each adjustment that a mark is waiting for."""
    lines = []
    students = {sorted_words(row.name) for row in book.rows}
    for row in book.rows:
        if not row.copy or row.mark is not None:
            continue
        by_group = row.in_group and sorted_words(row.copy.name) not in students
        student = row.copy.name if by_group else row.handle
        if not row.copy.programs:
            lines.append((student, WHOLE_COPY))
        else:
            waiting = (item for item in row.items if item.points is None)
            names = (item.task.name for item in waiting if item.standing.state in _FOR_THE_TEACHER)
            lines += [(student, name) for name in names]
    return [(as_text(inert(student)), exercise) for student, exercise in dict.fromkeys(lines)]


def _marks_line(row: Row, book: Gradebook) -> list[str]:
    numbers = (row.mark, *(item.points for item in row.items), book.assignment.out_of)
    cells = ["" if value is None else number(value).replace(" ", "") for value in numbers]
    return [
        row.name,
        *cells,
        row.comment_as_read(None),
        " ".join(remarks(row)),
        main_file(row) or "",
    ]


def french_csv(lines: Iterable[Sequence[str]]) -> bytes:
    """Writes a CSV file for a French spreadsheet.

    Excel needs the byte-order mark, and the quotes keep LibreOffice from splitting "14,5".
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL)
    writer.writerows([as_text(inert_lines(cell)) for cell in line] for line in lines)
    return text.getvalue().encode("utf-8-sig")
