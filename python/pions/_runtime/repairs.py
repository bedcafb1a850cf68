"""Requests that serve the search for a repair. They try edits, and judge none.

A version is a list of texts: one for each piece, in their order.
"""

from __future__ import annotations

import ast
import linecache
import sys
from dataclasses import dataclass
from types import CodeType, FunctionType
from weakref import WeakKeyDictionary

from pions._runtime.calls import Batch, Run
from pions._runtime.editing import Editable
from pions._runtime.session import Session
from pions._runtime.watching import Step, Watcher, as_text
from pions._source.edits.blanks import Blank, blanks
from pions._source.edits.draft import Draft, Facts
from pions._source.edits.edit import Change, Piece, applied
from pions._source.edits.proposals import proposals
from pions._source.edits.readable import BrokenPiece, broken_pieces
from pions._source.edits.whole import Crash, program_changes
from pions._source.location import Location
from pions._source.program import Program
from pions._source.source import Source

_editables: WeakKeyDictionary[Session, tuple[object, Editable]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Opened:
    pieces: list[Piece]
    sources: list[Source]
    """The files that they come from."""
    blanks: list[dict[int, Blank]]
    """For each piece."""
    cells: dict[str, int]
    """The number that a running notebook shows beside each of its cells, by filename."""


@dataclass(frozen=True)
class Open:
    def answer(self, session: Session) -> Opened:
        pieces = _editable(session).pieces
        left = [blanks(Draft(piece.text)) for piece in pieces]
        if hasattr(session, "loader"):
            return Opened(pieces, list(session.program.sources), left, {})
        names = dict.fromkeys(piece.filename for piece in pieces)
        sources = [Source(name, ("".join(linecache.getlines(name)),), False) for name in names]
        cells = {name: cell for name in names if (cell := _cell(name))}
        return Opened(pieces, sources, left, cells)


@dataclass(frozen=True)
class Try:
    """Runs the version under each change in turn, or as it is if there is none."""

    version: list[str]
    changes: list[Change]
    runs: list[Run]
    is_wary: bool = True

    def answer(self, session: Session) -> list[list[Batch]]:
        """No batch for a text that Python refuses."""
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
class Propose:
    """Watches these runs, and lists the edits that suit the values seen."""

    version: list[str]
    runs: list[Run]

    def answer(self, session: Session) -> Study:
        editable = _editable(session)
        codes = _codes(editable, self.version, is_wary=True) or {}
        drafts = {rank: Draft(self.version[rank]) for rank in codes}
        firsts = {rank: _first_lines(draft) for rank, draft in drafts.items()}
        watcher, batches, lines = Watcher(codes), [], []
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
                draft, Facts(watcher.types[rank], _outside(editable.functions[rank]), attributes)
            )
        ]
        return Study(batches, lines, changes, altered)


@dataclass(frozen=True)
class Follow:
    """The steps of one piece's first call, as the student wrote it."""

    piece: int
    run: Run

    def answer(self, session: Session) -> list[Step]:
        editable = _editable(session)
        codes = _codes(editable, [piece.text for piece in editable.pieces], is_wary=True)
        if not codes:
            return []
        watcher = Watcher(codes, self.piece)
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


def _editable(session: Session) -> Editable:
    """Kept while the session holds the same functions, with what it has compiled."""
    reach, editable = _editables.get(session, (None, None))
    if editable is None or reach is not session.reach:
        callees = session.callees.values()
        graded = [each for each in callees if any(each.function is f for f in session.functions)]
        editable = Editable(session.reach, graded)
        _editables[session] = session.reach, editable
    return editable


def _codes(editable: Editable, version: list[str], is_wary: bool) -> dict[int, CodeType] | None:
    codes = [editable.compiled(rank, text, is_wary) for rank, text in enumerate(version)]
    sound = {rank: code for rank, code in enumerate(codes) if code}
    return sound if len(sound) == len(codes) else None


def _first_lines(draft: Draft) -> dict[int, int]:
    """For each line, the one on which its statement starts. Python may report only a later one."""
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
    """IPython compiles each cell under the name of a temporary file."""
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    numbers = getattr(getattr(get_shell(), "compile", None), "_filename_map", {})
    return int(numbers[filename]) if filename in numbers else None
