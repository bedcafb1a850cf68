"""The requests that propose edits, and run edited functions.

A version is a list of texts: one for each piece, in their order.
"""

from __future__ import annotations

import ast
import linecache
import sys
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType

from pions._repair.edits.draft import Blank, Draft, Observations, blanks
from pions._repair.edits.edit import Change, Edit, Piece, applied
from pions._repair.edits.of_main import main_changes
from pions._repair.edits.of_programs import Crash, program_changes, script_changes
from pions._repair.edits.of_reference import Model
from pions._repair.edits.of_syntax import BrokenPiece, broken_pieces
from pions._repair.edits.proposals import proposals
from pions._repair.worker.edited_code import Editable
from pions._repair.worker.line_watcher import LineWatcher, TracedStep, as_text
from pions._source.effects import DEFINITIONS
from pions._source.program import Program
from pions._source.source import Location, Source
from pions._source.statements import Span
from pions._student import references
from pions._student.call.run_cases import Batch, RunCases
from pions._student.guard import outcome_of
from pions._student.session import Session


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
    reference: str = ""
    """Python from which edits may borrow. It is sent only once the verdict is known."""

    def answer(self, session: Session) -> Study:
        editable = _editable(session)
        codes = _codes(editable, self.version, is_wary=True) or {}
        drafts = {rank: Draft(self.version[rank]) for rank in codes}
        firsts = {rank: _first_lines(draft) for rank, draft in drafts.items()}
        watcher, batches, lines = LineWatcher(codes), [], []
        if self.reference:
            watcher.compare_values(dict(enumerate(self.version)))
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
        changes = []
        for rank, draft in drafts.items():
            outside = _outside(editable.functions[rank])
            facts = Observations(watcher.types[rank], outside, attributes, watcher.values[rank])
            models = self._models(editable.pieces[rank], rank, watcher) if self.reference else []
            changes += [Change(rank, edit) for edit in proposals(draft, facts, models)]
        return Study(batches, lines, changes, altered)

    def _models(self, piece: Piece, rank: int, student: LineWatcher) -> list[Model]:
        """Finds this piece's counterpart in the reference, and runs it on the same arguments."""
        try:
            whole = references.defined(self.reference, self.runs[0].exercise)
        except Exception:
            return []
        function = getattr(whole, "__wrapped__", whole)
        is_graded = rank == 0 and isinstance(function, FunctionType)
        name = function.__name__ if is_graded else piece.name.rpartition(".")[2]
        nodes = ast.walk(ast.parse(self.reference))
        found = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]
        if not (found and is_graded):
            return [Model(node, Observations({}, {})) for node in found[:1]]
        watcher = LineWatcher({0: function.__code__})
        watcher.compare_values({0: ast.unparse(found[0])})
        for run, arguments in student.arguments.items():
            arguments = arguments[: function.__code__.co_argcount]
            with watcher.watching():
                watcher.run = run
                outcome_of(partial(function, *arguments), self.runs[0].limits)
        facts = Observations(watcher.types[0], _outside(function), (), watcher.values[0])
        return [Model(found[0], facts)]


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
class ProposeMainChanges:
    """It runs nothing either."""

    sources: list[Source]
    spared: list[str]

    def answer(self, session: Session) -> list[Change]:
        return main_changes(self.sources, self.spared)


@dataclass(frozen=True)
class ProposeScriptChanges:
    """It runs nothing either."""

    script: str

    def answer(self, session: Session) -> list[Edit]:
        return script_changes(self.script)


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
