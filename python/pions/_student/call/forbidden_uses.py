"""The requests that look for the built-ins, methods and modules that a statement forbids.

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
from pions._student.call.run_cases import RunCases
from pions._student.functions import Callee, Reach, is_own_instance, operations
from pions._student.session import Session
from pions._student.step_counter import nested_codes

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
    return []


_MOST_USES = 20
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


class Use(NamedTuple):
    name: str
    line: CodeLine


@dataclass(frozen=True)
class FindForbidden:
    names: tuple[str, ...]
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
        uses = [*_aliases(callees, session.program, self.names)]
        uses += _written_uses(functions, session.reach, self.names)
        return list(dict.fromkeys(uses or self._watched(functions, session)))

    def _watched(self, functions: list[FunctionType], session: Session) -> list[Use]:
        codes = {id(code) for each in functions for code in nested_codes(each.__code__)}
        own = {id(code) for each in session.reach.functions for code in nested_codes(each.__code__)}
        uses: dict[Use, None] = {}

        def watch(frame: FrameType, event: str, called: Any) -> None:
            caller: FrameType | None = frame
            if event == "c_call":
                name = called.__name__
            elif event == "call" and id(frame.f_code) not in own:
                name, caller = frame.f_code.co_name, frame.f_back
            else:
                return
            if name in self.names and caller:
                # The text given to `eval` has a frame of its own.
                while caller.f_code.co_filename == "<string>" and caller.f_back:
                    if id(caller.f_code) in codes:
                        break
                    caller = caller.f_back
                if id(caller.f_code) in codes:
                    uses[Use(name, CodeLine.of_code(caller.f_code, caller.f_lineno))] = None

        previous = sys.getprofile()
        sys.setprofile(watch)
        try:
            self.run.answer(session)
        finally:
            sys.setprofile(previous if callable(previous) else None)
        return list(uses)


@dataclass(frozen=True)
class FindForbiddenInText:
    """After `Read`."""

    names: tuple[str, ...]

    def answer(self, session: Session) -> list[Use]:
        uses = uses_in(session.program, self.names)
        return [Use(*each) for each in islice(uses, _MOST_USES)]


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
