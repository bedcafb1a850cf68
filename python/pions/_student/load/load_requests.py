"""The requests that read a copy's files, then load its functions and methods."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from types import FunctionType
from typing import Any

from pions._heuristics import wording
from pions._source.missing_work import explain_absence, likely_lines
from pions._source.program import Program
from pions._source.selection import Selection, defined_by
from pions._source.source import CodeLine, Source
from pions._student.data_files import lay_out, tidier
from pions._student.environment import contained
from pions._student.functions import REFERENCE_FILE, Function
from pions._student.guard import outcome_of
from pions._student.load import load_notes
from pions._student.load.loader import Loader
from pions._student.session import Session
from pions._student.stand_ins.fake_windows import StandIn
from pions._student.step_counter import is_guarded

UNKNOWN = StandIn()
"""Given to a constructor for what is not one of the rules."""
_MOST_FUNCTIONS = 200
_CONSTRUCTOR_LIMITS = (300_000, 1.0)


def members(values: Iterable[object], settings: Mapping[str, Any]) -> dict[str, Function]:
    """Gives the student's functions and methods, by qualified name.

    A method is bound to an instance among `values`, or else to a new one, whose constructor gets
    the setting whose pattern fits each parameter's name.
    """
    values = list(values)
    found: dict[str, Function] = {}
    for value in values:
        if own_code := _own_function(value):
            found.setdefault(own_code.__qualname__, value)  # type: ignore[arg-type]
        elif isinstance(value, type) and (names := list(_own_methods(value))):
            instance = next((each for each in values if type(each) is value), None)
            owner = _made(value, settings) if instance is None else instance
            if owner is None:
                continue
            for name in names:
                found.setdefault(f"{value.__name__}.{name}", getattr(owner, name))
    return dict(list(found.items())[:_MOST_FUNCTIONS])


def _own_function(value: object) -> FunctionType | None:
    if type(value) in (staticmethod, classmethod) or type(value).__module__ == "functools":
        value = getattr(value, "__func__", None) or getattr(value, "__wrapped__", None)
    if type(value) is not FunctionType or value.__code__.co_filename == REFERENCE_FILE:
        return None
    return value if is_guarded(value.__code__) else None


def _own_methods(kind: type) -> Iterator[str]:
    for name, value in vars(kind).items():
        if _own_function(value) and (name == "__init__" or not name.endswith("__")):
            yield name


def _made(kind: Any, settings: Mapping[str, Any]) -> object | None:
    """Makes an instance, even if its constructor fails.

    A constructor that opens a window or starts the game has usually set its attributes first.
    """
    made: list[Any] = []

    def construct() -> None:
        made.append(kind.__new__(kind))
        parameters = inspect.signature(made[0].__init__).parameters.values()
        required = [each.name for each in parameters if each.default is each.empty]
        named = [each.name for each in parameters if not each.kind.name.startswith("VAR")]
        made[0].__init__(**{name: _setting(name, settings) for name in required if name in named})

    outcome_of(construct, _CONSTRUCTOR_LIMITS)
    return made[0] if made else None


def _setting(parameter: str, settings: Mapping[str, Any]) -> object:
    name = parameter.lower().replace("_", "")
    return next((value for pattern, value in settings.items() if re.search(pattern, name)), UNKNOWN)


# A chain of three hundred `elif` is as many levels of syntax tree.
_RECURSION_WHILE_READING = 3000


@dataclass(frozen=True)
class Survey:
    """None of the student's code has run yet, so this reply can be believed."""

    is_python: bool = True
    statements: int = 0
    changed_below: tuple[str, ...] = ()
    """Constants that have one value above the function and another below."""
    code: str = ""
    notes: tuple[str, ...] = ()
    has_syntax_error: bool = False


@dataclass(frozen=True)
class Read:
    sources: list[Source]
    functions: tuple[str, ...]
    """With none, every function and class of the first file."""
    as_defined: bool = False
    data_files: dict[str, bytes] = field(default_factory=dict)

    def answer(self, session: Session) -> Survey:
        lay_out(self.data_files, self.sources)
        with _deep_recursion():
            program = session.program = Program(self.sources)
            selection = Selection(program, self.functions or _everything(program), self.as_defined)

            rank = {statement: index for index, statement in enumerate(selection.to_run)}
            session.keep(Loader(selection, lambda statement: session.announce(rank[statement])))
            has_python = program.statements or any(each.function for each in program.broken)
            return Survey(
                bool(has_python or not program.broken),
                len(selection.to_run),
                tuple(selection.constants_changed_below()),
                load_notes.graded_code(selection),
                tuple(load_notes.notes_before_running(selection)),
                bool(program.broken),
            )


class Problem(Enum):
    SYNTAX = "syntax"
    DEFINITION = "definition"
    ABSENCE = "absence"
    NEWER_PYTHON = "newer Python"
    NO_SUCH_WAY = "no such way"


@dataclass(frozen=True)
class Loading:
    notes: tuple[str, ...]
    problem: Problem | None = None
    """None when the functions are ready."""
    message: str = ""
    is_whole: bool = False
    """No statement was left out."""


@dataclass(frozen=True)
class Load:
    length: int
    colours: int
    """What is typed for a program that asks for its rules."""
    lost: dict[int, str] = field(default_factory=dict)
    """The ranks of the statements that cost an earlier process, and how."""
    way: int = 0
    """Which of the program's ways of starting to take: a menu may have several branches."""
    takes_all: bool = False
    """Whatever could be loaded, methods included."""
    settings: dict[str, Any] = field(default_factory=dict)
    """For constructors, by a pattern for the parameter's name."""

    def answer(self, session: Session) -> Loading:
        loader = session.kept(Loader)
        assert loader, "Read comes first"
        selection, program = loader.selection, loader.selection.program
        lost = {selection.to_run[rank]: detail for rank, detail in self.lost.items()}
        with _deep_recursion():
            if not loader.load(set(lost), self._entry_for, self.way):
                return Loading((), Problem.NO_SUCH_WAY)
        notes = (
            *(load_notes.loss_note(program, *each) for each in lost.items()),
            *(load_notes.failure_note(program, *each) for each in loader.failures.items()),
            *(load_notes.answer_note(program, *each) for each in loader.answered.items()),
            *(load_notes.start_note(program, *each) for each in loader.started.items()),
        )
        functions = [function for name in selection.graded if (function := loader.function(name))]
        if self.takes_all or len(functions) == len(selection.graded):
            self._give(session, functions, selection.graded)
            return Loading(notes, is_whole=loader.is_whole)
        missing = next(name for name in selection.graded if loader.function(name) is None)
        problem, message = _why_missing(loader, missing)
        return Loading(tuple(note for note in notes if note not in message), problem, message)

    def _give(self, session: Session, functions: list[Function], names: Sequence[str]) -> None:
        if self.takes_all:
            with contained():
                found = members(functions, self.settings)
            functions, names = list(found.values()), list(found)
        session.take(functions, names)
        session.tidy_files = tidier()

    def _entry_for(self, shown: str) -> str:
        prompt = shown.rstrip().rpartition("\n")[2].casefold()
        in_code = re.search(wording.OF_THE_CODE, prompt) and not re.search(
            wording.OF_THE_PALETTE, prompt
        )
        counts_colours = re.search(wording.OF_COLOURS, prompt) and not in_code
        return str(self.colours if counts_colours else self.length)


@dataclass(frozen=True)
class FindLikelyLines:
    """After `Read`."""

    exercise: str
    besides: tuple[str, ...]

    def answer(self, session: Session) -> list[CodeLine]:
        return likely_lines(session.program, self.exercise, self.besides)


def _everything(program: Program) -> list[str]:
    own = (statement for statement in program.statements if statement.file == 0)
    return list(dict.fromkeys(name for each in own for name in sorted(defined_by(each))))


@contextmanager
def _deep_recursion() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_WHILE_READING)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def _why_missing(loader: Loader, name: str) -> tuple[Problem, str]:
    program = loader.selection.program
    broken = [each for each in program.broken if each.function == name]
    for statement, error in loader.failures.items():
        if name not in defined_by(statement):
            continue
        if late := load_notes.as_broken(program, statement, error):
            broken.append(late)
        else:
            note = load_notes.failure_note(program, statement, error)
            return Problem.DEFINITION, f"Python n'arrive pas à définir « {name} ». {note}"
    if broken:
        note = load_notes.syntax_error(program, broken[-1])
        if broken[-1].needs:
            return Problem.NEWER_PYTHON, note
        return Problem.SYNTAX, f"Python ne peut pas lire la fonction « {name} ». {note}"
    return Problem.ABSENCE, explain_absence(loader.selection, name)
