"""Edits the adjustments file cell by cell, and keeps the rest as the teacher typed it."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from pions._classroom.decision import Adjustment
from pions._classroom.sheets.adjustments import COLUMNS, columns_of, read_sheet
from pions._classroom.sheets.read_table import Line, as_text

STUDENT, EXERCISE, POINTS, COMMENT = COLUMNS


class Sheet:
    """The file's cells, by line number. Hold the binder's lock from reading to saving."""

    def __init__(self, path: Path) -> None:
        self._path = path
        table = read_sheet(path) if path.exists() else None
        self.as_read = {tuple(line.cells) for line in table.lines} if table else set()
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
        if adjustment.path != self._path:
            raise ValueError(
                f"Cela est écrit dans {adjustment.path.name}, que le bureau ne sait pas modifier. "
                "Faites-le dans votre tableur."
            )
        return adjustment.line

    def add(self, cells: Mapping[str, str]) -> int:
        """Takes the line that the command left to be filled in, if there is one."""
        named = (each for each in cells.items() if each[0] in (STUDENT, EXERCISE))
        wanted = {self._column(title): as_text(text) for title, text in named if text}
        blank = (n for n, line in self._lines.items() if wanted and _filled(line) == wanted)
        number = next(blank, max(self._lines) + 1)
        self._lines[number] = []
        for title, text in cells.items():
            self.put(number, title, text)
        return number

    def put(self, number: int, title: str, text: str) -> None:
        if text or self._columns[title] is not None:
            # A name that starts with # would set its own line aside.
            self._put(number, title, text.lstrip("# ") if title == STUDENT else text)

    def _put(self, number: int, title: str, text: str) -> None:
        column, cells = self._column(title), self._lines[number]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = as_text(text)

    def cell(self, number: int, title: str) -> str:
        return Line(0, self._lines[number]).cell(self._columns[title])

    def set_aside(self, number: int) -> None:
        """Starts a line with #, which keeps it without applying it."""
        self._put(number, STUDENT, f"# {self.cell(number, STUDENT)}")

    def content(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        writer.writerows(self._lines.values())
        return text.getvalue().encode("utf-8-sig", "replace")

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
