"""A repair as the teacher reads it. Nothing here may reach a student's page."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from pions._judge.result import Patch, Repair

_CONTEXT = 2


class DiffLine(NamedTuple):
    sign: str
    """ "-" for a line removed, "+" for one added, " " for context, "@" for the name of a file."""
    number: int | None
    """In the student's own file or cell."""
    text: str


def diff_lines(repair: Repair) -> list[DiffLine]:
    return [line for patch in repair.patches for line in _patch_lines(patch)]


def _patch_lines(patch: Patch) -> Iterator[DiffLine]:
    before, after = patch.before.split("\n"), patch.after.split("\n")
    for group in SequenceMatcher(None, before, after, False).get_grouped_opcodes(_CONTEXT):
        yield DiffLine("@", None, patch.filename)
        for change, start, stop, new_start, new_stop in group:
            sign = " " if change == "equal" else "-"
            yield from (DiffLine(sign, rank + 1, before[rank]) for rank in range(start, stop))
            if change != "equal":
                yield from (DiffLine("+", None, text) for text in after[new_start:new_stop])
