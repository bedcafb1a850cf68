"""Runs a program's statements once, each on its own, and survives their failures."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from pions._core.grading import METER, Interrupted
from pions._source.effects import DEFINITIONS, IMPORTS
from pions._source.game_settings import expected_entries, first_values, set_by_playing
from pions._source.program import Statement
from pions._source.selection import Selection, defined_by
from pions._student import whose_fault
from pions._student.environment import contained
from pions._student.error_messages import Interruption
from pions._student.guard import CALL_LIMITS, limited
from pions._student.load.namespaces import Namespace
from pions._student.load.runner import Runner
from pions._student.stand_ins.keyboard import KEYBOARD

_MOST_ANSWERS = 20
_MOST_RETRIES = 5
# For a statement that the function is not known to need, or that has already run away.
_SHORT_LIMITS = (100_000, 0.5)


@dataclass(frozen=True)
class StartChoices:
    """One way in which a program can start."""

    choices: frozenset[tuple[Hashable, int]] = frozenset()
    """Forks, such as a question, each with the rank of the option that is taken."""
    is_whole: bool = False
    """Whether every statement runs, as in plain Python, or only the selected ones."""


@dataclass
class LoadContext:
    """What the attempts at one program share."""

    runner: Runner
    selection: Selection
    avoided: set[Statement]
    answer: Callable[[str], str]
    announce: Callable[[Statement], None]
    runaways: set[Statement] = field(default_factory=set)

    @cached_property
    def entries(self) -> list[str]:
        return expected_entries(self.selection)

    @cached_property
    def first_values(self) -> dict[str, list[tuple[Statement, Statement]]]:
        return first_values(self.selection)

    @cached_property
    def settable(self) -> set[str]:
        return set_by_playing(self.selection)


class LoadAttempt:
    """Loads the program into fresh modules, which replace those of any earlier attempt."""

    def __init__(self, script: LoadContext, way: StartChoices) -> None:
        self.way = way
        self.failures: dict[Statement, BaseException] = {}
        self.answered: dict[Statement, list[str]] = {}
        self.started: dict[str, Statement] = {}
        self.forks: dict[Hashable, int] = {}
        """Those that were met, each with its number of options."""
        self.has_typed = self.has_run_away = False
        self._misled: set[Statement] = set()
        """The statements that went by what we typed, or by what a stand-in made up."""
        self._script, self._selection = script, script.selection
        self._choices = dict(way.choices)
        self._finished: set[Statement] = set()
        self._last_set: dict[tuple[int, str], Statement] = {}
        self._times_asked: Counter[Hashable] = Counter()
        self._asked_for: set[str] = set()
        self._typed_in: set[str] = set()
        self._before_typing: dict[str, Any] = {}
        program = script.selection.program
        modules = script.runner.empty_modules()
        self.namespaces = [Namespace(module, script.selection.called) for module in modules]
        with contained():
            for statement in program.statements if way.is_whole else script.selection.to_run:
                if statement not in script.avoided:
                    self._run(statement)
                    self._assume_length(statement)
            self._retry()
            self.lacking = self._missing()
            """The names that the program sets when it is played, and has not set here."""
            if self.lacking:
                self._start_game_variables()
                self._retry()

    def _missing(self) -> set[str]:
        present = (name for each in self.namespaces for name in each.variables)
        return (self._selection.names & self._script.settable).difference(present)

    def _run(self, statement: Statement) -> None:
        script, namespace = self._script, self.namespaces[statement.file]
        script.announce(statement)
        is_import = isinstance(statement.node, IMPORTS)
        is_late = self._selection.follows_a_definition(statement)
        is_spare = self.way.is_whole and statement not in self._selection.needed
        limits = _SHORT_LIMITS if is_spare or statement in script.runaways else CALL_LIMITS
        KEYBOARD.load(partial(self._entry, statement))
        try:
            keeping = namespace.keeping_functions(defined_by(statement), is_import, is_late)
            with keeping, limited(limits):
                exec(script.runner.code(statement), namespace.variables)
        except MemoryError:
            # Whatever filled the memory may still hold it: start again without this statement.
            raise
        except BaseException as error:
            self.failures[statement] = error
            if isinstance(error, Interrupted) and error.args != (Interruption.INPUT.value,):
                script.runaways.add(statement)
                self.has_run_away = True
        else:
            self.failures.pop(statement, None)
            if not METER.was_misled():
                self._finished.add(statement)
            for name in statement.effects.binds - {"*"}:
                self._last_set[statement.file, name] = statement
        if METER.was_misled() or KEYBOARD.typed:
            self._misled.add(statement)
        if KEYBOARD.typed:
            self.has_typed = True
            self._keep_answers(statement)

    def _entry(self, statement: Statement, shown: str) -> str | None:
        """Types only for a setting that exists nowhere else, so that the game is not played."""
        question = statement.span, shown.rstrip().rpartition("\n")[2]
        entries = list(dict.fromkeys((self._script.answer(shown), *self._script.entries)))
        self.forks[question] = len(entries)
        self._asked_for |= self._wanted_from(statement)
        times = self._times_asked[question]
        is_chosen = question in self._choices and not times
        if KEYBOARD.typed >= _MOST_ANSWERS or not (is_chosen or self._needs_answer(statement)):
            return None
        if not KEYBOARD.typed:
            self._before_typing = dict(self.namespaces[statement.file].variables)
        # A question that comes again has refused the last entry.
        self._times_asked[question] += 1
        return entries[(self._choices.get(question, 0) + times) % len(entries)]

    def _wanted_from(self, statement: Statement) -> set[str]:
        selection, variables = self._selection, self.namespaces[statement.file].variables
        wanted = selection.sets.get(statement, set()) & selection.names
        return wanted - (selection.written & variables.keys())

    def _needs_answer(self, statement: Statement) -> bool:
        wanted, variables = self._wanted_from(statement), self.namespaces[statement.file].variables
        is_menu = isinstance(statement.node, ast.If) and not KEYBOARD.typed
        asks_again = isinstance(statement.node, ast.While) and wanted <= self._typed_in
        return any(is_menu or asks_again or _is_unset(variables.get(name)) for name in wanted)

    def _keep_answers(self, statement: Statement) -> None:
        """Keeps the settings that were missing, and undoes the rest of a game that was cut
        short."""
        variables, before = self.namespaces[statement.file].variables, self._before_typing
        wanted = self._selection.sets.get(statement, set()) & self._selection.names
        if statement in self.failures and not self._choices:
            variables.update({name: old for name, old in before.items() if not _is_unset(old)})
        changed = {name for name in wanted if variables.get(name) is not before.get(name)}
        self._typed_in |= changed
        if changed or statement not in self.failures:
            self.failures.pop(statement, None)
            self.answered[statement] = [typed for _, typed in KEYBOARD.transcript]

    def _assume_length(self, statement: Statement) -> None:
        """Gives `n = len(secret)` the rules' length, when the secret is typed in."""
        node, binds = statement.node, statement.effects.binds
        measured = _measured(node.value) if isinstance(node, ast.Assign) else None
        if measured is None or measured not in self._asked_for or len(binds) != 1:
            return
        (name,), variables = binds, self.namespaces[statement.file].variables
        if measured in self._typed_in or _is_unset(variables.get(name)):
            variables[name] = int(self._script.answer(measured))
            self.failures.pop(statement, None)
            self.answered[statement] = [str(variables[name])]

    def _retry(self) -> None:
        """Runs again the statements that lacked a name.

        A notebook's cells are often run out of order, and two files may import each other.
        """
        for _ in range(_MOST_RETRIES):
            failed = len(self.failures)
            for statement, error in list(self.failures.items()):
                early = isinstance(error, (NameError, AttributeError)) or type(error) is ImportError
                is_wanted = early and statement in self._selection.needed
                if is_wanted and not self._is_overtaken(statement):
                    self._run(statement)
            if len(self.failures) == failed:
                return

    def _is_overtaken(self, statement: Statement) -> bool:
        setters = (self._last_set.get((statement.file, name)) for name in statement.effects.binds)
        return any(setter and setter.span > statement.span for setter in setters)

    def _start_game_variables(self) -> None:
        """Gives the game's variables their first value, since the function may print its turn.

        A block that ran to its end has chosen its branch, and the others stay out.
        """
        tried = {each.span for each in (*self.failures, *self._script.avoided)}
        for name, found in self._script.first_values.items():
            if name not in self.lacking:
                continue
            settings = [
                (outer, setting)
                for outer, setting in found
                if isinstance(outer.node, DEFINITIONS) or outer not in self._finished
                if setting.span not in tried or isinstance(outer.node, ast.For)
            ]
            # Several functions may set it, each behind its own button.
            if len(settings) > 1 and all(isinstance(o.node, DEFINITIONS) for o, _ in settings):
                self.forks[name] = len(settings)
            for outer, setting in settings[self._choices.get(name, 0) :]:
                self._start(name, setting, outer)

    def _start(self, name: str, setting: Statement, outer: Statement) -> None:
        variables = self.namespaces[setting.file].variables
        if name in variables or outer in self._script.avoided:
            return
        KEYBOARD.load(lambda shown: None)
        with suppress(BaseException), limited():
            exec(self._script.runner.code(setting), variables)
        is_variable = not isinstance(setting.node, DEFINITIONS + IMPORTS)
        if name in variables and name in self._selection.read and is_variable:
            self.started[name] = setting

    def typed_texts(self) -> dict[str, object]:
        values = (
            (name, each.variables.get(name)) for each in self.namespaces for name in self._typed_in
        )
        return {name: value for name, value in values if type(value) in (str, list, tuple)}

    def is_our_failure(self, statement: Statement) -> bool:
        error = self.failures[statement]
        is_cut_short = isinstance(error, (Interrupted, SystemExit))
        return is_cut_short or statement in self._misled or whose_fault.is_ours(error)


def _measured(value: ast.expr) -> str | None:
    """The name "secret", for `len(secret)`."""
    if not (isinstance(value, ast.Call) and len(value.args) == 1):
        return None
    function, argument = value.func, value.args[0]
    is_len = isinstance(function, ast.Name) and function.id == "len"
    return argument.id if is_len and isinstance(argument, ast.Name) else None


def _is_unset(value: Any) -> bool:
    return value is None or (type(value) in (int, str) and not value)
