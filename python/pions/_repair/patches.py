"""Patches a copy for a second grading, and gives that grading's result back in the copy's lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from pions._model.result import EditedFile, Pointer, Repair, Result, Walk
from pions._repair.revision import cells_of, repair_of
from pions._source.source import CodeLine, Source


class Patch(NamedTuple):
    """Puts these lines in place of those from `start` to `stop`, which count from 0."""

    filename: str
    start: int
    stop: int
    lines: tuple[str, ...]

    def overlaps(self, other: Patch) -> bool:
        is_across = self.start < other.stop and other.start < self.stop
        return self == other or (self.filename == other.filename and is_across)


def patches_of(files: Iterable[EditedFile]) -> Iterator[Patch]:
    for file in files:
        before, after = file.before.split("\n"), file.after.split("\n")
        for change, start, stop, first, last in SequenceMatcher(
            None, before, after, False
        ).get_opcodes():
            if change != "equal":
                yield Patch(file.filename, start, stop, tuple(after[first:last]))


class _PatchedLine(NamedTuple):
    text: str
    origin: int
    """The rank of the student's line that it is, or that it stands for."""
    is_ours: bool


def _patched(text: str, patches: Iterable[Patch]) -> list[_PatchedLine]:
    lines = [_PatchedLine(line, rank, False) for rank, line in enumerate(text.split("\n"))]
    for patch in sorted(patches, reverse=True):
        lines[patch.start : patch.stop] = [
            _PatchedLine(line, patch.start, True) for line in patch.lines
        ]
    return lines


class PatchedProgram:
    def __init__(self, sources: Sequence[Source], patches: Iterable[Patch]) -> None:
        """Of two patches that overlap, the first is kept."""
        self._originals, self._cells = list(sources), cells_of(sources)
        kept: list[Patch] = []
        for patch in patches:
            if patch.filename in self._cells and not any(map(patch.overlaps, kept)):
                kept.append(patch)
        self.patches = frozenset(kept)
        self._lines = {
            name: _patched(text, (each for each in kept if each.filename == name))
            for name, text in self._cells.items()
        }

    def version_of(self, source: Source) -> Source:
        if source not in self._originals:
            return source
        texts = ("\n".join(line.text for line in self._lines[name]) for name in cells_of([source]))
        return replace(source, cells=tuple(texts))

    def as_written(self, result: Result) -> Result:
        """Rewrites a result on the patched program so that it shows only the student's lines."""
        example = result.counterexample
        if example and example.line:
            example = replace(example, line=next(iter(self._own([example.line])), None))
        return replace(
            result,
            counterexample=example,
            listing=self._own(result.listing),
            likely_lines=self._own(result.likely_lines),
            suspects=self._pointers(result.suspects),
            repair=result.repair and self._repair(result.repair),
            edited_files=self._edits(result.edited_files, []).files,
            walk=result.walk and self._walk(result.walk, result.listing[0].location.filename),
        )

    def _line(self, filename: str, number: int) -> _PatchedLine:
        lines = self._lines.get(filename, [])
        return (
            lines[number - 1] if 0 < number <= len(lines) else _PatchedLine("", number - 1, False)
        )

    def _own(self, lines: Iterable[CodeLine]) -> tuple[CodeLine, ...]:
        found = ((line, self._line(line.location.filename, line.location.line)) for line in lines)
        return tuple(
            replace(line, location=replace(line.location, line=patched.origin + 1))
            for line, patched in found
            if not patched.is_ours
        )

    def _pointers(self, pointers: Iterable[Pointer]) -> tuple[Pointer, ...]:
        return tuple(
            replace(each, line=own, gap=next(iter(self._own(each.lines[:-1])), None))
            for each in pointers
            for own in self._own([each.line])
        )

    def _repair(self, repair: Repair) -> Repair | None:
        edits = self._pointers(repair.edits)
        if len(edits) < len(repair.edits):
            return None
        return self._edits(repair.files, edits)

    def _edits(self, files: Iterable[EditedFile], pointers: Iterable[Pointer]) -> Repair:
        """Makes on the student's own files the edits that were made on the patched ones."""
        patches = [
            patch._replace(start=start, stop=start + patch.stop - patch.start)
            for patch in patches_of(files)
            for start in [self._line(patch.filename, patch.start + 1).origin]
        ]
        repaired = PatchedProgram(self._originals, patches)
        after = cells_of([repaired.version_of(source) for source in self._originals])
        return repair_of(list(pointers), self._originals, after)

    def _walk(self, walk: Walk, filename: str) -> Walk:
        rows = ((self._line(filename, line).origin + 1, values) for line, values in walk.rows)
        return replace(walk, rows=tuple(rows))
