"""Runs the chosen statements of a program, each on its own, and survives their failures."""

from __future__ import annotations
import __future__

import ast
import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any

from pions._core.grading import METER, Interrupted
from pions._runtime import blame, stand_ins
from pions._runtime.environment import contained
from pions._runtime.guard import limited
from pions._runtime.instrument import compile_guarded
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.namespaces import Namespace, register_modules
from pions._source.effects import DEFINITIONS, IMPORTS, analyse
from pions._source.game_variables import first_values, set_by_playing
from pions._source.program import Statement
from pions._source.selection import Selection, defined_by, is_written_out
from pions._source.statements import inner_statements, span_of

_MOST_ANSWERS = 20
_MOST_RETRIES = 5


class Loader:
    def __init__(self, selection: Selection, announce: Callable[[Statement], None]) -> None:
        self.selection = selection
        self.failures: dict[Statement, BaseException] = {}
        self.answered: dict[Statement, list[str]] = {}
        """What was typed for the statements that could not do without."""
        self.started: dict[str, Statement] = {}
        """The game's variables that were given their first value, and by which statement."""
        self._program = selection.program
        self._announce = announce
        self._namespaces: list[Namespace] = []
        self._compiled: dict[Statement, CodeType] = {}
        self._succeeded: set[Statement] = set()
        self._misled: set[Statement] = set()

    def load(self, avoided: set[Statement], answer: Callable[[str], str]) -> None:
        """`avoided` statements have cost an earlier process. `answer` replies to a prompt."""
        sys.argv = [self._program.sources[0].name]
        modules = register_modules(self._program.sources)
        self._namespaces = [Namespace(module, self.selection.called) for module in modules]
        stand_ins.expect(self._program)
        with contained():
            for statement in self.selection.to_run:
                if statement not in avoided:
                    self._run(statement)
            self._retry()
            for statement in list(self.failures):
                self._finish_block(statement)
            for statement in self.selection.to_run:
                self._assume_length(statement, answer)
            for statement in list(self.failures):
                self._answer(statement, answer)
            self._start_game_variables(avoided)
            self._retry()
        self._explain_gaps()

    def function(self, name: str) -> Callable[..., object] | None:
        return self._namespaces[0].function(name)

    def _run(self, statement: Statement, announced: Statement | None = None) -> None:
        self._announce(announced or statement)
        namespace = self._namespaces[statement.file]
        is_import = isinstance(statement.node, IMPORTS)
        is_late = announced is None and self.selection.follows_definition(statement)
        try:
            with namespace.keeping_functions(defined_by(statement), is_import, is_late), limited():
                exec(self._code(statement), namespace.variables)
        except MemoryError:
            # Whatever filled the memory may still hold it: start again without this statement.
            raise
        except BaseException as error:
            self.failures[statement] = error
            if METER.was_misled() or KEYBOARD.typed:
                self._misled.add(statement)
        else:
            self.failures.pop(statement, None)
            self._succeeded.add(statement)

    def _code(self, statement: Statement) -> CodeType:
        if statement not in self._compiled:
            file, cell = statement.file, statement.span.cell
            source = self._program.sources[file]
            name = source.location(cell, 1).filename
            if name not in linecache.cache:
                lines = [f"{line}\n" for line in source.cells[cell].split("\n")]
                linecache.cache[name] = (0, None, lines, name)
            # Annotations are left unevaluated, as by Python 3.14: `a: liste` is no fault.
            flags = __future__.annotations.compiler_flag
            tree = ast.Module([statement.node], [])
            self._compiled[statement] = compile_guarded(tree, name, flags)
        return self._compiled[statement]

    def _retry(self) -> None:
        """A notebook's cells are often run out of order, and two files may import each other."""
        for _ in range(_MOST_RETRIES):
            failed = len(self.failures)
            for statement, error in list(self.failures.items()):
                early = isinstance(error, (NameError, AttributeError)) or type(error) is ImportError
                if early and statement in self.selection.sets and not self._is_overtaken(statement):
                    self._run(statement)
            if len(self.failures) == failed:
                return

    def _is_overtaken(self, statement: Statement) -> bool:
        later = (each for each in self._succeeded if each.span > statement.span)
        return any(
            each.file == statement.file and each.effects.binds & statement.effects.binds - {"*"}
            for each in later
        )

    def _finish_block(self, block: Statement) -> None:
        """Runs the definitions and constants that an interrupted `if` or loop did not reach."""
        variables = self._namespaces[block.file].variables
        for node in inner_statements(block.node):
            if isinstance(node, DEFINITIONS + IMPORTS) or is_written_out(node):
                inner = Statement(span_of(node, *block.span[:2]), node, *analyse(node))
                if inner.effects.binds & self.selection.names - set(variables):
                    self._run(inner, announced=block)

    def _assume_length(self, statement: Statement, answer: Callable[[str], str]) -> None:
        """In `n = len(secret)`, a secret that is typed in has as many pegs as the rules say."""
        node, effects = statement.node, statement.effects
        if not (isinstance(node, ast.Assign) and len(effects.binds) == 1):
            return
        (name,), variables = effects.binds, self._namespaces[statement.file].variables
        measured = _measured(node.value)
        if not measured or not _is_unset(variables.get(name)):
            return
        asking = (each for each, error in self.failures.items() if _wants_input(error))
        if any(measured in self.selection.sets.get(each, ()) for each in asking):
            variables[name] = int(answer(measured))
            self.failures.pop(statement, None)
            self.answered[statement] = [str(variables[name])]

    def _answer(self, statement: Statement, answer: Callable[[str], str]) -> None:
        """Types in a setting, such as the number of pegs, that exists nowhere else."""
        if not _wants_input(self.failures[statement]):
            return
        variables = self._namespaces[statement.file].variables
        wanted = self.selection.sets.get(statement, set()) & self.selection.names
        wanted -= self.selection.written & set(variables)
        unset = {name for name in wanted if _is_unset(variables.get(name))}
        if not unset:
            return
        before = dict(variables)
        KEYBOARD.load(lambda shown: answer(shown) if KEYBOARD.typed < _MOST_ANSWERS else None)
        self._run(statement)
        typed = [exchange.typed for exchange in KEYBOARD.transcript]
        KEYBOARD.load(script([]))
        variables.update({name: value for name, value in before.items() if name not in unset})
        if not all(_is_unset(variables.get(name)) for name in unset):
            self.failures.pop(statement, None)
            self.answered[statement] = typed

    def _start_game_variables(self, avoided: set[Statement]) -> None:
        """As a last resort: the game is not played, but the function may print its turn."""
        tried = {each.span for each in (*self.failures, *avoided)}
        for name, setting in first_values(self.selection):
            variables = self._namespaces[setting.file].variables
            if name not in variables and setting.span not in tried:
                with suppress(BaseException), limited():
                    exec(self._code(setting), variables)
                if name in variables:
                    self.started[name] = setting

    def _explain_gaps(self) -> None:
        """Says, of each name that the function may find missing, whose fault that is."""
        program, gaps = self._program, blame.GAPS
        gaps.clear()
        gaps.update(dict.fromkeys(set_by_playing(self.selection), blame.Gap(is_ours=True)))
        for broken in program.broken:
            if broken.function:
                where = program.where(broken.span, broken.line)
                error = SyntaxError(f"{broken.function} ({where}) : {broken.explanation}")
                gaps[broken.function] = blame.Gap(False, error)
        for statement, failure in self.failures.items():
            is_ours = statement in self._misled or blame.is_ours(failure) or _wants_input(failure)
            cause = blame.true_cause(failure)
            is_telling = isinstance(cause, (ImportError, SyntaxError, OSError))
            for name in statement.effects.binds | self.selection.sets.get(statement, set()):
                if name != blame.ANY_NAME:
                    gaps[name] = blame.Gap(is_ours, cause if is_telling else None)
                elif is_ours:
                    gaps[name] = blame.Gap(is_ours)


def _wants_input(error: BaseException) -> bool:
    return isinstance(error, Interrupted) and error.args == ("input",)


def _measured(value: ast.expr) -> str | None:
    """The name "secret", for `len(secret)`."""
    if not (isinstance(value, ast.Call) and len(value.args) == 1):
        return None
    function, argument = value.func, value.args[0]
    is_len = isinstance(function, ast.Name) and function.id == "len"
    return argument.id if is_len and isinstance(argument, ast.Name) else None


def _is_unset(value: Any) -> bool:
    return value is None or (type(value) is int and value == 0)
