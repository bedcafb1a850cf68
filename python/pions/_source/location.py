"""Where a line is in a student's work."""

from __future__ import annotations

import linecache
import re
from dataclasses import dataclass
from types import CodeType

_LONGEST_NAME, _LONGEST_QUOTE = 100, 200
_IN_A_CELL = re.compile(r"(.*) \[(\d{1,9})\]")


@dataclass(frozen=True)
class Location:
    file: str
    cell: int | None
    """Counts a notebook's code cells from 1. None in a script."""
    line: int

    @classmethod
    def compiled_as(cls, filename: str, line: int) -> Location:
        """The reverse of `filename`."""
        found = _IN_A_CELL.fullmatch(filename)
        return cls(found[1], int(found[2]), line) if found else cls(filename, None, line)

    @property
    def filename(self) -> str:
        """The name under which this file or cell is compiled."""
        return self.file if self.cell is None else f"{self.file} [{self.cell}]"


@dataclass(frozen=True)
class CodeLine:
    """One of the student's own lines."""

    location: Location
    function: str
    text: str

    @classmethod
    def quoting(cls, location: Location, function: str, text: str) -> CodeLine:
        """Cuts the line to what a sentence can quote."""
        return cls(location, function[:_LONGEST_NAME], text.strip()[:_LONGEST_QUOTE])

    @classmethod
    def of_code(cls, code: CodeType, line: int) -> CodeLine:
        location = Location.compiled_as(code.co_filename, line)
        return cls.quoting(location, code.co_name, linecache.getline(code.co_filename, line))
