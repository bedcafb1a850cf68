"""Hands a copy's facts to the core, which marks them. See `src/grading/marks.rs`."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from pions._assignment.assignment import Assignment
from pions._core.grading import mark_copy
from pions._core.mistakes import Mistake
from pions._model.result import Mark, Parts, Result, Verdict

_ABSENT = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.CALLS_REFERENCE)


class _MarkedFacts(NamedTuple):
    """The part of a result that its mark depends on."""

    is_program: bool
    is_absent: bool
    has_right_logic: bool
    mistake: Mistake | None
    fails_only_with_repeats: bool
    success: float
    has_excused_check: bool
    parts: Parts | None
    lacks_the_method: bool
    departures: list[str]
    functions: tuple[str, ...]
    edited: list[str]
    is_repaired: bool
    once_edited: _MarkedFacts | None


def marked(results: dict[str, Result], assignment: Assignment) -> dict[str, Result]:
    """Gives each of one copy's results its mark. Work that is held gets none."""
    programs = {task.name for task in assignment.tasks if task.is_program}
    judged = [name for name, result in results.items() if result.verdict is not Verdict.TO_CHECK]
    facts = [_facts(results[name], name in programs) for name in judged]
    marks = dict(zip(judged, map(Mark._make, mark_copy(facts, assignment.shares))))
    return {name: replace(result, mark=marks.get(name)) for name, result in results.items()}


def _facts(result: Result, is_program: bool) -> _MarkedFacts:
    return _MarkedFacts(
        is_program,
        result.verdict in _ABSENT,
        result.has_right_logic,
        result.mistake,
        result.fails_only_with_repeats,
        result.success,
        any(check.is_excused for check in result.checks),
        result.parts,
        result.lacks_the_method,
        [departure.value for departure in dict.fromkeys(result.departures)],
        result.functions,
        [pointer.line.function for pointer in result.pointers],
        result.repair is not None,
        _facts(result.once_edited, is_program) if result.once_edited else None,
    )
