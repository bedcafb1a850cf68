"""The request that looks for the built-ins, methods and modules that a statement forbids.

The bytecode shows every branch, and what each name stands for. Watching a few calls shows what
is reached by a computed name, and a built-in method that shares its name with the student's own.
"""

from __future__ import annotations

import builtins
import dis
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from pions._runtime.callee import operations
from pions._runtime.calls import Run
from pions._runtime.instrument import nested_codes
from pions._runtime.reach import Reach, is_own_instance
from pions._runtime.session import Session
from pions._runtime.staging import StagedCases
from pions._source.forbidden import uses_in
from pions._source.location import CodeLine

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
    run: Run

    def answer(self, session: Session) -> list[Use]:
        callees = session.focus([call.function for call in self.run.convention.calls])
        is_class = isinstance(self.run.cases, StagedCases) and self.run.cases.stage.is_class
        functions = [
            function
            for callee in callees
            for function in (callee.reach.functions if is_class else callee.functions)
            if {*function.__qualname__.split(".")}.isdisjoint(self.provided)
        ]
        uses = list(_written_uses(functions, session.reach, self.names))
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
        """Those under which Python knows this value, or the values that it holds."""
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
        elif (step.opname in _ATTRIBUTES and name not in own_attributes) or (
            step.opname == "LOAD_CONST" and type(name) is str and _BY_NAME & {*code.co_names}
        ):
            yield from [name] * name.isidentifier()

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
    """Of a class, or of another of the student's modules: it is reached after a dot."""
    is_method = "." in function.__qualname__.rpartition("<locals>.")[2]
    return is_method or function.__globals__ is not reach.functions[0].__globals__
