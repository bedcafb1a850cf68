"""The student's own lines, numbered, around those that the report points to."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pions._source.location import CodeLine

_LONGEST_SHOWN_WHOLE = 24
_CONTEXT = 4


class Row(NamedTuple):
    number: int | None
    """None for lines that are left out."""
    text: str
    is_marked: bool = False


@dataclass(frozen=True)
class Excerpt:
    caption: str
    rows: list[Row]


def around(listing: Sequence[CodeLine], marked: Sequence[CodeLine]) -> Iterator[Excerpt]:
    """One for each function that has a marked line; failing any, for each function."""
    functions: dict[object, dict[int, CodeLine]] = defaultdict(dict)
    for line in (*listing, *marked):
        functions[line.location.filename, line.function].setdefault(line.location.line, line)
    places = {line.location for line in marked}
    for lines in functions.values():
        numbers = [number for number, line in lines.items() if line.location in places]
        if numbers or not marked:
            caption = ", ".join(place(next(iter(lines.values()))))
            yield Excerpt(caption, list(_rows(lines, numbers)))


def place(line: CodeLine) -> list[str]:
    """As "jeu.ipynb", "cellule de code 3", "dans victoire": what is known, and means something."""
    file, cell = line.location.file, line.location.cell
    is_made_up = file.startswith("<") or "ipykernel" in file
    name = "" if is_made_up else os.path.basename(file) if os.path.isabs(file) else file
    # A running notebook numbers its cells as they are run.
    cell_name = f"cellule de code {cell}" if file else f"cellule [{cell}]"
    is_named = line.function and not line.function.startswith("<")
    parts = (name, cell and cell_name, is_named and f"dans {line.function}")
    return [part for part in parts if part and isinstance(part, str)]


def _rows(lines: dict[int, CodeLine], marked: list[int]) -> Iterator[Row]:
    numbers = sorted(lines)
    if len(numbers) > _LONGEST_SHOWN_WHOLE:
        near = [each for each in numbers if any(abs(each - mark) <= _CONTEXT for mark in marked)]
        numbers = sorted({numbers[0], *near}) if near else numbers[:_LONGEST_SHOWN_WHOLE]
    for previous, number in zip([numbers[0] - 1, *numbers], numbers):
        if number > previous + 1:
            yield Row(None, "…")
        yield Row(number, lines[number].text.expandtabs(4), number in marked)
    if numbers[-1] < max(lines):
        yield Row(None, "…")
