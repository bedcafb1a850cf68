"""Turns edits into the student's own terms: their lines, a question, and the teacher's diff."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from pions._model.result import EditedFile, Pointer, Repair
from pions._repair.edits.edit import Change, EditKind, Piece, applied
from pions._repair.questions import question_about
from pions._source.source import CodeLine, Location, Source


@dataclass(frozen=True)
class Revision:
    """A program, the pieces of it that may be edited, and the changes made to them so far."""

    sources: list[Source]
    pieces: list[Piece]
    changes: tuple[Change, ...] = ()
    notebook_cells: Mapping[str, int] = field(default_factory=dict)
    """The number that a running notebook shows beside each of its cells, by filename."""

    @classmethod
    def of_cells(cls, sources: list[Source]) -> Revision:
        """Makes each script or cell one piece."""
        pieces = [Piece("", name, 1, f"{text}\n") for name, text in cells_of(sources).items()]
        return cls(sources, pieces)

    def with_changes(self, changes: Iterable[Change]) -> Revision:
        return replace(self, changes=(*self.changes, *changes))

    def line(self, rank: int, line: int) -> CodeLine:
        """Gives a line of a piece, as the student wrote it."""
        piece = self.pieces[rank]
        lines = piece.text.split("\n")
        line = min(max(line, 1), len(lines))
        location = Location.compiled_as(piece.filename, piece.first_line + line - 1)
        if piece.filename in self.notebook_cells:
            location = replace(location, file="", cell=self.notebook_cells[piece.filename])
        return CodeLine(location, piece.name, lines[line - 1].rstrip())

    @property
    def listing(self) -> tuple[CodeLine, ...]:
        return tuple(
            self.line(rank, line)
            for rank, piece in enumerate(self.pieces)
            for line in range(1, piece.text.count("\n") + 1)
        )

    @property
    def pointers(self) -> list[Pointer]:
        """One for each change. Pasted signs are one slip, however many pieces have them."""
        original = texts = [piece.text for piece in self.pieces]
        pointers: list[Pointer] = []
        for rank, edit in self.changes:
            line = self.line(rank, _line_before(original[rank], texts[rank], edit.line))
            line = replace(line, function=edit.function or line.function)
            question = question_about(edit, texts[rank])
            is_repeated = any(each.question == question for each in pointers)
            if not (edit.kind is EditKind.PASTED and is_repeated):
                pointers.append(Pointer(line, question))
            texts = applied(texts, Change(rank, edit))
        return pointers

    @property
    def edited_cells(self) -> dict[str, str]:
        texts, cells = [piece.text for piece in self.pieces], cells_of(self.sources)
        for change in self.changes:
            texts = applied(texts, change)
        # From the last piece up, so that the lines of the others stay where they were.
        for piece, text in sorted(zip(self.pieces, texts), key=lambda pair: -pair[0].first_line):
            lines, start = cells.get(piece.filename, "").split("\n"), piece.first_line - 1
            lines[start : start + piece.text.count("\n")] = text.split("\n")[:-1]
            cells[piece.filename] = "\n".join(lines)
        return cells

    @property
    def edited_sources(self) -> list[Source]:
        cells = self.edited_cells
        return [
            replace(source, cells=tuple(cells[name] for name in cells_of([source])))
            for source in self.sources
        ]

    @property
    def repair(self) -> Repair:
        return repair_of(self.pointers, self.sources, self.edited_cells)


def cells_of(sources: Sequence[Source]) -> dict[str, str]:
    """Gives each script or cell, by the name under which it is compiled."""
    return {
        source.location(rank, 1).filename: cell
        for source in sources
        for rank, cell in enumerate(source.cells)
    }


def repair_of(edits: list[Pointer], sources: list[Source], after: dict[str, str]) -> Repair:
    before = cells_of(sources)
    files = [
        EditedFile(name, text, after[name]) for name, text in before.items() if after[name] != text
    ]
    changed = {file.filename for file in files}
    names = next((names for each in sources if changed & (names := cells_of([each])).keys()), {})
    return Repair(tuple(edits), tuple(files), "\n\n".join(after[name] for name in names))


def _line_before(original: str, edited: str, line: int) -> int:
    """Finds where a line of the edited text was before earlier edits moved it."""
    old, new = ([each.strip() for each in text.split("\n")] for text in (original, edited))
    if 0 < line <= len(new) and old.count(new[line - 1]) == 1:
        return old.index(new[line - 1]) + 1
    for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if first < line <= last:
            return max(1, min(start + line - first, max(stop, start + 1)))
    return line


_CONTEXT = 2


class DiffLine(NamedTuple):
    sign: str
    """ "-" for a line removed, "+" for one added, " " for context, "@" for the name of a file."""
    number: int | None
    """In the student's own file or cell."""
    text: str


def diff_lines(repair: Repair) -> list[DiffLine]:
    return [line for file in repair.files for line in _file_lines(file)]


def _file_lines(file: EditedFile) -> Iterator[DiffLine]:
    before, after = file.before.split("\n"), file.after.split("\n")
    for group in SequenceMatcher(None, before, after, False).get_grouped_opcodes(_CONTEXT):
        yield DiffLine("@", None, file.filename)
        for change, start, stop, new_start, new_stop in group:
            sign = " " if change == "equal" else "-"
            yield from (DiffLine(sign, rank + 1, before[rank]) for rank in range(start, stop))
            if change != "equal":
                yield from (DiffLine("+", None, text) for text in after[new_start:new_stop])
