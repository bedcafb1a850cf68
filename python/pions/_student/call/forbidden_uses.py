"""The requests that look for the names and constructs that a statement forbids or imposes.

The bytecode shows every branch, and what each name stands for. Watching a few calls shows what
is reached by a computed name, and a built-in method that shares its name with the student's own.
"""

from __future__ import annotations

import ast
import builtins
import dis
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from pions._source.program import Program
from pions._source.source import CodeLine, Location
from pions._student.call.constructs import (
    COMPUTATION,
    CONSTRUCTS,
    DOCSTRING,
    RECURSION,
    called_name,
    constructs_of,
)
from pions._student.call.run_cases import RunCases
from pions._student.functions import Callee, Reach, is_own_instance, operations
from pions._student.session import Session
from pions._student.step_counter import nested_codes, syntax_of

_FORBIDDABLE_OPERATORS = {
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
}
"""Those that a statement may forbid."""


def can_be_forbidden(name: object) -> bool:
    return isinstance(name, str) and (
        name.isidentifier() or name in _FORBIDDABLE_OPERATORS.values()
    )


def uses_in(program: Program, names: Collection[str]) -> Iterator[tuple[str, CodeLine]]:
    """Yields each use of these names in the program's text.

    A name that the program binds anywhere is taken for its own. Its tests do not count.
    """
    nodes = [placed.node for placed in program.nodes]
    defined = {each.name for each in nodes if isinstance(each, (ast.FunctionDef, ast.ClassDef))}
    stored = [each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store)]
    variables = {each.id for each in stored if isinstance(each, ast.Name)} | defined
    variables |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    attributes = {each.attr for each in stored if isinstance(each, ast.Attribute)} | defined
    for placed in program.nodes:
        if not isinstance(placed.statement.node, ast.Assert):
            used = (name for name in _named(placed.node, variables, attributes) if name in names)
            yield from ((name, program.line_of(placed)) for name in used)


def _named(node: ast.AST, variables: set[str], attributes: set[str]) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if node.id in variables else [node.id]
    if isinstance(node, ast.Attribute):
        return [] if node.attr in attributes else [node.attr]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        imported = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
        return [name for name in imported if name != "*"]
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        return [sign for kind, sign in _FORBIDDABLE_OPERATORS.items() if isinstance(node.op, kind)]
    return list(constructs_of(node))


_MOST_USES = 200
# Before Python 3.11, each operator has its own instruction.
_OPERATORS = {
    "MULTIPLY": "*",
    "TRUE_DIVIDE": "/",
    "FLOOR_DIVIDE": "//",
    "MODULO": "%",
    "POWER": "**",
}
_BY_NAME = {"getattr", "methodcaller", "attrgetter", "vars", "__dict__", "__builtins__"}
_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM")


NO_SOURCE = "(texte absent)"
"""Stands for the constructs of a function whose text cannot be found."""


class Use(NamedTuple):
    name: str
    line: CodeLine
    is_sure: bool = True
    """Otherwise a call of that name is written, and was not seen to run."""


@dataclass(frozen=True)
class FindUses:
    names: tuple[str, ...]
    own_names: tuple[str, ...]
    """Those of `names` that count even when the function is the student's own."""
    provided: tuple[str, ...]
    """The statement's own classes and functions, which may use them."""
    run: RunCases

    def answer(self, session: Session) -> list[Use]:
        callees = session.focus([call.function for call in self.run.convention.calls])
        functions = [
            function
            for callee in callees
            for function in callee.functions
            if {*function.__qualname__.split(".")}.isdisjoint(self.provided)
        ]
        words = [name for name in self.names if name not in CONSTRUCTS]
        uses = [*_aliases(callees, session.program, words)]
        uses += _written_uses(functions, session.reach, words)
        uses += _constructs(functions, self.names)
        return list(dict.fromkeys([*uses, *self._watched(functions, session)]))[:_MOST_USES]

    def _watched(self, functions: list[FunctionType], session: Session) -> list[Use]:
        codes = {id(code) for each in functions for code in nested_codes(each.__code__)}
        own = {id(code) for each in session.reach.functions for code in nested_codes(each.__code__)}
        uses: dict[tuple[str, CodeType, int], None] = {}

        def note(name: str, caller: FrameType | None) -> None:
            # The text given to `eval` has a frame of its own.
            while caller and caller.f_code.co_filename == "<string>":
                if id(caller.f_code) in codes:
                    break
                caller = caller.f_back
            if caller and id(caller.f_code) in codes:
                uses[name, caller.f_code, caller.f_lineno] = None

        def watch(frame: FrameType, event: str, called: Any) -> None:
            code = frame.f_code
            if event == "c_call" and called.__name__ in self.names:
                note(called.__name__, frame)
            elif event == "call":
                if code.co_name in (self.own_names if id(code) in own else self.names):
                    note(code.co_name, frame.f_back)
                if RECURSION in self.names and id(code) in codes and _is_reentered(frame):
                    note(RECURSION, frame.f_back)

        previous = sys.getprofile()
        sys.setprofile(watch)
        try:
            self.run.answer(session)
        finally:
            sys.setprofile(previous if callable(previous) else None)
        return [Use(name, CodeLine.of_code(code, line)) for name, code, line in uses]


def _is_reentered(frame: FrameType) -> bool:
    outer = frame.f_back
    while outer and outer.f_code is not frame.f_code:
        outer = outer.f_back
    return outer is not None


def _constructs(functions: list[FunctionType], names: Collection[str]) -> Iterator[Use]:
    """A docstring counts on the graded function, or on a method of the graded class."""
    for function in functions:
        code, trees = function.__code__, syntax_of(function.__code__)
        if not trees and CONSTRUCTS.intersection(names) - {RECURSION}:
            yield Use(NO_SOURCE, CodeLine.of_code(code, code.co_firstlineno))
        is_method = "." in function.__qualname__.rpartition("<locals>.")[2]
        found: dict[tuple[str, int], None] = {}
        for node in (node for tree in trees for node in ast.walk(tree)):
            for name in (*constructs_of(node), called_name(node)):
                is_a_helpers = name == DOCSTRING and not (function is functions[0] or is_method)
                if name in names and not is_a_helpers:
                    found[name, 0 if name == COMPUTATION else getattr(node, "lineno", 0)] = None
        for name, line in found:
            is_sure = name in CONSTRUCTS and name != RECURSION
            yield Use(name, CodeLine.of_code(code, line or code.co_firstlineno), is_sure)


@dataclass(frozen=True)
class FindUsesInText:
    """After `Read`."""

    names: tuple[str, ...]
    own_names: tuple[str, ...] = ()

    def answer(self, session: Session) -> list[Use]:
        program = session.program
        uses = [Use(*each) for each in islice(uses_in(program, self.names), _MOST_USES)]
        calls = (each for each in program.nodes if called_name(each.node) in self.own_names)
        own = (Use(called_name(each.node), program.line_of(each)) for each in calls)
        return [*uses, *islice(own, _MOST_USES)]


def _aliases(callees: list[Callee], program: Program, names: Collection[str]) -> Iterator[Use]:
    """Finds a graded function that is a forbidden one under a new name, as in `total = sum`."""
    for callee in callees:
        if not callee.functions:
            function = getattr(callee.function, "func", callee.function)
            home = str(getattr(function, "__module__", "")).lstrip("_")
            for name in sorted({getattr(function, "__name__", ""), home}.intersection(names)):
                written = next((line for _, line in uses_in(program, [name])), None)
                yield Use(name, written or CodeLine(Location("", None, 1), "", callee.name))


def _written_uses(
    functions: list[FunctionType], reach: Reach, names: Collection[str]
) -> Iterator[Use]:
    own_functions = {id(each) for each in reach.functions}
    steps = [step for each in reach.functions for step in operations(each)]
    own_globals = {name for _, operation, name in steps if operation == "STORE_GLOBAL"}
    own_attributes = {name for _, operation, name in steps if operation == "STORE_ATTR"}
    own_attributes |= {each.__name__ for each in reach.functions if _is_member(each, reach)}
    own_attributes |= {name for each in reach.instances for name in vars(each)}

    def true_names(value: object) -> Iterator[str]:
        """Yields the names under which Python knows this value, or the values that it holds."""
        for each in Reach([value]).values if type(value) in (list, tuple, dict) else [value]:
            each = getattr(each, "func", each) if type(each).__name__ == "partial" else each
            parts = (
                vars(each).values() if type(each) is type else [getattr(each, "__wrapped__", each)]
            )
            is_own = is_own_instance(each) or any(id(part) in own_functions for part in parts)
            if (callable(each) or type(each) is ModuleType) and not is_own:
                yield from str(getattr(each, "__name__", "")).split(".")
                yield str(getattr(each, "__module__", "")).lstrip("_")

    def named_by(step: dis.Instruction, code: CodeType, home: dict[str, Any]) -> Iterator[str]:
        name = step.argval
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and name not in own_globals:
            if name in home:
                yield from true_names(home[name])
            elif name in vars(builtins):
                yield name
        elif step.opname.startswith(("BINARY_", "INPLACE_")):
            yield _OPERATORS.get(step.opname.partition("_")[2], step.argrepr.removesuffix("="))
        elif step.opname == "IMPORT_NAME":
            yield from name.split(".")
        elif step.opname in _ATTRIBUTES and name not in own_attributes:
            yield name
        elif step.opname == "LOAD_CONST" and _BY_NAME & {*code.co_names}:
            # As in `getattr(liste, "sort")`.
            yield from filter(str.isidentifier, [str(name)])

    for function in functions:
        first = function.__code__
        for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            found = (name for name in true_names(default) if name in names)
            yield from (Use(name, CodeLine.of_code(first, first.co_firstlineno)) for name in found)
        for code in nested_codes(first):
            starts, line = dict(dis.findlinestarts(code)), code.co_firstlineno
            for step in dis.get_instructions(code):
                line = starts.get(step.offset) or line
                named = named_by(step, code, function.__globals__)
                yield from (
                    Use(name, CodeLine.of_code(code, line)) for name in named if name in names
                )


def _is_member(function: FunctionType, reach: Reach) -> bool:
    """Whether it is reached after a dot: a method, or a function of another of the student's
    modules.
    """
    is_method = "." in function.__qualname__.rpartition("<locals>.")[2]
    return is_method or function.__globals__ is not reach.functions[0].__globals__
