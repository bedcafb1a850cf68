"""Reads a table as a spreadsheet saves it or a person types it: CSV, .xlsx or .ods."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pions._classroom.sheets import workbooks
from pions._core.text import decode
from pions._text.people_names import words

MAX_BYTES = 10_000_000
_SEPARATORS = (";", "\t", ",", "|")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[;,\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_HEADER_SEARCH_LINES = 30
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a\0"))
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Line:
    number: int
    cells: list[str]
    hidden: bool = False

    def cell(self, column: int | None) -> str:
        """The text on one line, or "" for a column that the line lacks."""
        is_empty = column is None or column >= len(self.cells) or not self.cells[column]
        return "" if is_empty else " ".join(self.paragraphs(column).split())

    def paragraphs(self, column: int | None) -> str:
        """The text with its line breaks, and without stray spaces."""
        if column is None or column >= len(self.cells):
            return ""
        lines = self.cells[column].translate(_INVISIBLE).strip().splitlines()
        text = "\n".join(" ".join(line.split()) for line in lines)
        return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_START) else text

    @property
    def is_blank(self) -> bool:
        return not any(self.cell(column) for column in range(len(self.cells)))

    def column(self, titles: Collection[str]) -> int | None:
        """The column with the first of these titles, compared as `title` spells them."""
        found = [title(cell) for cell in self.cells]
        return next((found.index(each) for each in titles if each in found), None)


@dataclass(frozen=True)
class Table:
    path: Path
    lines: list[Line]
    header_index: int | None
    separator: str | None = None
    """None for a workbook."""
    line_end: str = "\r\n"
    plain_utf8: bool = False

    @property
    def header(self) -> Line | None:
        return None if self.header_index is None else self.lines[self.header_index]

    @property
    def body(self) -> list[Line]:
        """The lines under the header, without blank ones or the header repeated."""
        start = 0 if self.header_index is None else self.header_index + 1
        repeated = self.header.cells if self.header else None
        return [line for line in self.lines[start:] if not line.is_blank and line.cells != repeated]

    def error(self, line: Line, message: str) -> ValueError:
        return ValueError(f"{self.path}, ligne {line.number} : {message}")


def title(text: str) -> str:
    """A column's title in one spelling: "Prénom(s)" gives "prenom s"."""
    return " ".join(words(text))


def as_text(cell: str) -> str:
    """Writes a cell that no spreadsheet takes for a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_START) else cell


def read_table(path: Path, is_header: Callable[[Line], bool], data: bytes | None = None) -> Table:
    """`data` stands for the file's content."""
    if data is None:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path} : ce tableau dépasse {MAX_BYTES // 1_000_000} Mo.")
    if data.startswith(b"PK\x03\x04"):
        sheets = [[Line(*row) for row in sheet] for sheet in workbooks.sheets(data, path)]
        tables = [Table(path, lines, _header_index(lines, is_header)) for lines in sheets]
        return next((table for table in tables if table.header), tables[0])
    text = decode(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) or "\0" in text.rstrip("\0"):
        raise ValueError(f"{path} : format inconnu. Enregistrez ce tableau en .csv, .xlsx ou .ods.")
    plain_utf8 = text.encode("utf-8", "replace") == data and not data.startswith(codecs.BOM_UTF8)
    separator = _separator(text, is_header)
    lines = _split(text.rstrip("\0\x1a"), separator, path)
    line_end = next(iter(_LINE_END.findall(text[:10_000])), "\r\n")
    return Table(path, lines, _header_index(lines, is_header), separator, line_end, plain_utf8)


def _header_index(lines: list[Line], is_header: Callable[[Line], bool]) -> int | None:
    head = enumerate(lines[:_HEADER_SEARCH_LINES])
    return next((index for index, line in head if is_header(line)), None)


def _separator(text: str, is_header: Callable[[Line], bool]) -> str:
    """The one under which a header appears, or else the one that splits most lines."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    head = _LINE_END.split(text[:20_000].replace("\0", ""))[:_HEADER_SEARCH_LINES]

    def merit(separator: str) -> tuple[int, int]:
        rows = [cells for line in head for _, cells in _records(line, separator)]
        header = next((row for row in rows if is_header(Line(0, row))), [])
        return len(header), 0 if header else sum(len(row) > 1 for row in rows)

    return max(_SEPARATORS, key=merit)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each record with the number of its first line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    start = 1
    for cells in reader:
        yield start, cells
        start = reader.line_num + 1


def _split(text: str, separator: str, path: Path) -> list[Line]:
    try:
        # The last line shows whether a quote left open has swallowed the end of the file.
        lines = [Line(*record) for record in _records(f"{text}\nend", separator)]
    except csv.Error:
        raise ValueError(f"{path} : une case est démesurée. Manque-t-il un guillemet ?") from None
    last = lines.pop()
    if last.cells != ["end"]:
        raise ValueError(f"{path}, ligne {last.number} : un guillemet n'est pas refermé.")
    if lines and not lines[-1].cells:
        lines.pop()
    return lines[1:] if _SEPARATOR_LINE.match(text) else lines
