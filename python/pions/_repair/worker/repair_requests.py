"""The requests that run edited functions, and follow calls line by line.

A version is a list of texts: one for each piece, in their order.
"""

from __future__ import annotations

import ast
import linecache
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from pions._repair.edits.draft import Blank, Draft, Observations, blanks
from pions._repair.edits.edit import Change, Piece, applied
from pions._repair.edits.of_programs import Crash, program_changes
from pions._repair.edits.of_syntax import BrokenPiece, broken_pieces
from pions._repair.edits.proposals import proposals
from pions._repair.worker.edited_code import Editable
from pions._source.effects import DEFINITIONS
from pions._source.program import Program
from pions._source.source import Location, Source
from pions._source.statements import Span
from pions._student import plain_values
from pions._student.call.run_cases import Batch, RunCases
from pions._student.session import Session
from pions._student.step_counter import is_traced, nested_codes

_EVENTS_EXAMINED, _MOST_EVENTS = 400, 6_000
_MOST_STEPS = 200
_LONGEST_VALUE = 44
_SCALARS = (bool, int, float, str, type(None))
_CONTAINERS = (list, tuple, set, dict)


class TracedStep(NamedTuple):
    """The variables, as text, once a line has run. Line 1 is the `def`."""

    line: int
    values: dict[str, str]


class LineWatcher:
    def __init__(self, codes: dict[int, CodeType], tabulated: int | None = None) -> None:
        """Watches these functions.

        `codes` are edited ones, by rank. The first call of `tabulated` leaves its steps.
        """
        self._ranks = {
            id(inner): rank for rank, code in codes.items() for inner in nested_codes(code)
        }
        self._tabulated = None if tabulated is None else codes[tabulated]
        self._frame: FrameType | None = None
        self._previous: Any = None
        self._line = 1
        self._events = 0
        self.lines: set[tuple[int, int]] = set()
        """The rank of a function, and a line of it."""
        self.types: dict[int, dict[str, set[str]]] = {rank: defaultdict(set) for rank in codes}
        self.steps: list[TracedStep] = []

    @property
    def has_given_up(self) -> bool:
        """On a long run, which tracing makes ten times longer. `lines` then lacks some."""
        return self._events > _MOST_EVENTS

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Traces the calls that follow. `lines` starts afresh."""
        self._previous, self.lines, self._events = sys.gettrace(), set(), 0
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(self._previous)

    def _on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        rank = self._ranks.get(id(frame.f_code))
        if rank is None:
            # A function without source is kept from looping by the tracer that this one displaced.
            is_held = self._previous and is_traced(frame.f_code)
            return self._previous(frame, event, argument) if is_held else None
        if self.has_given_up:
            frame.f_trace = None
            return None
        line = (frame.f_lineno or 0) - 1
        is_new = (rank, line) not in self.lines
        self.lines.add((rank, line))
        self._events += 1
        if is_new or self._events < _EVENTS_EXAMINED:
            for name, value in frame.f_locals.items():
                self.types[rank][name].add(type(value).__name__)
        if event == "call" and frame.f_code is self._tabulated and not self._frame:
            self._frame = frame
        if frame is self._frame and event != "exception" and len(self.steps) < _MOST_STEPS:
            values = {name: as_text(value) for name, value in frame.f_locals.items()}
            self.steps.append(
                TracedStep(self._line, {name: text for name, text in values.items() if text})
            )
            self._line = line
        return self._on_event


def as_text(value: object, longest: int = _LONGEST_VALUE) -> str:
    """Writes a plain value. An object gives nothing: its `repr` would be the student's code."""
    return plain_values.shown(value, longest) if _is_data(value, 3) else ""


def _is_data(value: Any, depth: int) -> bool:
    if type(value) not in _CONTAINERS:
        return type(value) in _SCALARS and sys.getsizeof(value) < 500
    items = [*value, *value.values()] if type(value) is dict else value
    return depth > 0 and len(items) <= 100 and all(_is_data(item, depth - 1) for item in items)


@dataclass(frozen=True)
class OpenedFunctions:
    pieces: list[Piece]
    sources: list[Source]
    """The files that they come from."""
    blanks: list[dict[int, Blank]]
    """For each piece."""
    cells: dict[str, int]
    """The number that a running notebook shows beside each of its cells, by filename."""


@dataclass(frozen=True)
class OpenFunctions:
    def answer(self, session: Session) -> OpenedFunctions:
        pieces = _editable(session).pieces
        left = [blanks(Draft(piece.text)) for piece in pieces]
        if session.program.sources:
            return OpenedFunctions(pieces, list(session.program.sources), left, {})
        names = dict.fromkeys(piece.filename for piece in pieces)
        sources = [Source(name, ("".join(linecache.getlines(name)),), False) for name in names]
        cells = {name: cell for name in names if (cell := _cell(name))}
        return OpenedFunctions(pieces, sources, left, cells)


@dataclass(frozen=True)
class TryEdits:
    """Runs the version under each change in turn, or as it is if there is none."""

    version: list[str]
    changes: list[Change]
    runs: list[RunCases]
    is_wary: bool = True

    def answer(self, session: Session) -> list[list[Batch]]:
        """Gives the batches of each version, and none for a text that Python refuses."""
        versions = [applied(self.version, change) for change in self.changes] or [self.version]
        return [self._batches(session, version) for version in versions]

    def _batches(self, session: Session, version: list[str]) -> list[Batch]:
        editable = _editable(session)
        codes = _codes(editable, version, self.is_wary)
        if codes is None:
            return []
        with editable.edited(codes):
            return [run.answer(session) for run in self.runs]


@dataclass(frozen=True)
class Study:
    batches: list[Batch]
    lines: list[list[tuple[int, int]]]
    """For each run: the piece and the first line of each statement that it reached."""
    changes: list[Change]
    altered: list[str]
    """The outer variables that the last run left changed."""


@dataclass(frozen=True)
class ProposeEdits:
    """Watches these runs, and lists the edits that suit the values seen."""

    version: list[str]
    runs: list[RunCases]

    def answer(self, session: Session) -> Study:
        editable = _editable(session)
        codes = _codes(editable, self.version, is_wary=True) or {}
        drafts = {rank: Draft(self.version[rank]) for rank in codes}
        firsts = {rank: _first_lines(draft) for rank, draft in drafts.items()}
        watcher, batches, lines = LineWatcher(codes), [], []
        with editable.edited(codes):
            for run in self.runs:
                with watcher.watching():
                    batches.append(run.answer(session))
                every = {(rank, line) for rank in firsts for line in firsts[rank]}
                seen = every if watcher.has_given_up else watcher.lines
                reached = {(rank, firsts[rank].get(line, line)) for rank, line in seen}
                lines.append(sorted(reached))
            left = _outer_values(session)
            session.restore()
        altered = [
            name for name, value in _outer_values(session).items() if left.get(name) != value
        ]
        nodes = (node for draft in drafts.values() for node in draft.nodes)
        attributes = list(dict.fromkeys(n.attr for n in nodes if isinstance(n, ast.Attribute)))
        changes = [
            Change(rank, edit)
            for rank, draft in drafts.items()
            for edit in proposals(
                draft,
                Observations(watcher.types[rank], _outside(editable.functions[rank]), attributes),
            )
        ]
        return Study(batches, lines, changes, altered)


@dataclass(frozen=True)
class Follow:
    """The steps of one piece's first call, as the student wrote it."""

    piece: int
    run: RunCases

    def answer(self, session: Session) -> list[TracedStep]:
        editable = _editable(session)
        codes = _codes(editable, [piece.text for piece in editable.pieces], is_wary=True)
        if not codes:
            return []
        watcher = LineWatcher(codes, self.piece)
        with editable.edited(codes), watcher.watching():
            self.run.answer(session)
        return watcher.steps


@dataclass(frozen=True)
class ProposeSyntaxRepairs:
    """It needs no function, and runs nothing."""

    sources: list[Source]

    def answer(self, session: Session) -> list[BrokenPiece]:
        return broken_pieces(Program(self.sources))


@dataclass(frozen=True)
class ProposeProgramChanges:
    """It runs nothing either."""

    sources: list[Source]
    unknown_at: list[Location]
    crash: Crash | None
    rows: int | None

    def answer(self, session: Session) -> list[Change]:
        return program_changes(self.sources, self.unknown_at, self.crash, self.rows)


@dataclass(frozen=True)
class FindDefinitions:
    """Finds the names that these functions lead to, or the whole program if none is given.

    It runs nothing either.
    """

    sources: list[Source]
    functions: tuple[str, ...]

    def answer(self, session: Session) -> list[tuple[str, list[Span]]]:
        """Gives each name, with the places where it is defined at the top of a file."""
        program = Program(self.sources)
        everywhere = {name for each in program.statements for name in each.mentions}
        names = program.leading_from(self.functions or {*everywhere, *program.definitions})
        places: dict[str, list[Span]] = {name: [] for name in sorted(names)}
        for statement in program.statements:
            if isinstance(statement.node, DEFINITIONS) and statement.node.name in places:
                places[statement.node.name].append(statement.span)
        for broken in program.broken:
            if broken.function and broken.function in places:
                places[broken.function].append(broken.span)
        return list(places.items())


def _editable(session: Session) -> Editable:
    """Gives the graded functions as pieces to edit. It is kept, with what it has compiled."""
    editable = session.kept(Editable)
    if editable and editable.reach is session.reach:
        return editable
    callees = session.callees.values()
    graded = [callee for callee in callees if any(callee.function is f for f in session.functions)]
    return session.keep(Editable(session.reach, graded))


def _codes(editable: Editable, version: list[str], is_wary: bool) -> dict[int, CodeType] | None:
    codes = [editable.compiled(rank, text, is_wary) for rank, text in enumerate(version)]
    sound = {rank: code for rank, code in enumerate(codes) if code}
    return sound if len(sound) == len(codes) else None


def _first_lines(draft: Draft) -> dict[int, int]:
    """Maps each line to the one on which its statement starts.

    Python may report only a later one.
    """
    return {
        line - 1: draft.line(node)
        for node in (draft.function, *draft.nodes)
        if isinstance(node, ast.stmt) or node is draft.function
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }


def _outside(function: FunctionType) -> dict[str, str]:
    types = {
        name: type(value).__name__
        for name, value in function.__globals__.items()
        if type(name) is str and not name.startswith("__")
    }
    return {**types, **dict.fromkeys(function.__code__.co_freevars, "")}


def _outer_values(session: Session) -> dict[str, str]:
    variables = session.reach.variables
    return {name: as_text(space[name], 1000) for space, name in variables if name in space}


def _cell(filename: str) -> int | None:
    """Gives a cell's number in a running notebook.

    IPython compiles each cell under the name of a temporary file.
    """
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    numbers = getattr(getattr(get_shell(), "compile", None), "_filename_map", {})
    return int(numbers[filename]) if filename in numbers else None
