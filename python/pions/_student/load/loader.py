"""Loads a program for its functions, in one of the ways in which it can start.

The default load, number 0, runs the selected statements and types only what they cannot do
without. The next ones take a menu's other branches, and the last runs the whole program, as plain
Python would. No two of them leave the functions in the same state.
"""

from __future__ import annotations

import ast
import sys
from collections import deque
from collections.abc import Callable, Iterator
from time import process_time
from typing import Any, NamedTuple

from pions._source.program import Program, Statement
from pions._source.selection import Selection
from pions._student import whose_fault
from pions._student.environment import allow_recursion
from pions._student.load.load_attempt import LoadAttempt, LoadContext, StartChoices
from pions._student.load.namespaces import state_of
from pions._student.load.runner import Runner

MOST_WAYS = 6
_MOST_ATTEMPTS = 80
_ATTEMPTS_PER_RUNAWAY = 20
# Only a program that takes long to start meets it, and would otherwise cost the process.
_SEARCH_SECONDS = 2.0


class _Candidate(NamedTuple):
    way: StartChoices
    lacking: int


class Loader:
    def __init__(self, selection: Selection, announce: Callable[[Statement], None]) -> None:
        self.selection = selection
        self.failures: dict[Statement, BaseException] = {}
        self.answered: dict[Statement, list[str]] = {}
        """What was typed for the statements that could not do without."""
        self.started: dict[str, Statement] = {}
        """The game's variables that were given their first value, and by which statement."""
        self.is_whole = False
        """Whether the statements that were not selected have run too."""
        self._program = selection.program
        self._announce = announce

    def load(self, avoided: set[Statement], answer: Callable[[str], str], way: int = 0) -> bool:
        """Loads the program in this way.

        `avoided` statements have cost an earlier process. `answer` replies to a prompt.

        False if the program has no such way, nor any later one.
        """
        if self._program.mentions("setrecursionlimit"):
            allow_recursion(_depth_asked_by(self._program))
        # Way 0 has shown which statements to avoid: a process lost later is not worth a new try.
        announce = self._announce if way == 0 else lambda statement: None
        script = LoadContext(Runner(self._program), self.selection, avoided, answer, announce)
        attempt = LoadAttempt(script, StartChoices())
        if way or _may_have_missed_a_branch(attempt):
            ways = self._ways(script, attempt, with_whole=way > 0)
            if way >= len(ways):
                return False
            attempt = LoadAttempt(script, ways[way])
        self._adopt(attempt, script)
        return True

    def function(self, name: str) -> Callable[..., object] | None:
        return self._namespaces[0].function(name)

    @property
    def variables(self) -> dict[str, Any]:
        """Those of the graded file."""
        return self._namespaces[0].variables

    def _ways(
        self, script: LoadContext, first: LoadAttempt, with_whole: bool
    ) -> list[StartChoices]:
        """Leaves out those that provide less than another does."""
        by_state: dict[str, _Candidate] = {}
        deadline = process_time() + _SEARCH_SECONDS
        for attempt, state in self._explored(script, first):
            if state not in by_state or len(attempt.lacking) < by_state[state].lacking:
                by_state[state] = _Candidate(attempt.way, len(attempt.lacking))
            # Way 0 is the first of those that lack least.
            if process_time() > deadline or not (with_whole or attempt.lacking):
                break
        fewest = min(each.lacking for each in by_state.values())
        ways = [each.way for each in by_state.values() if each.lacking == fewest]
        if not _may_have_missed_a_branch(first):
            ways = list(dict.fromkeys((first.way, *ways)))
        del ways[MOST_WAYS - 1 :]
        if with_whole and len(self.selection.to_run) < len(self._program.statements):
            whole = LoadAttempt(script, StartChoices(ways[0].choices, is_whole=True))
            if self._state(whole) not in by_state:
                ways.append(whole.way)
        return ways

    def _explored(
        self, script: LoadContext, attempt: LoadAttempt
    ) -> Iterator[tuple[LoadAttempt, str]]:
        """Yields loads with one more choice each, first after the choices that changed
        something."""
        promising: deque[StartChoices] = deque()
        others: deque[StartChoices] = deque()
        seen, states = {attempt.way}, set()
        budget = _MOST_ATTEMPTS
        while True:
            state = self._state(attempt)
            yield attempt, state
            further = [way for way in _one_choice_further(attempt) if way not in seen]
            seen.update(further)
            is_new = (state, len(attempt.forks)) not in states
            (promising if is_new else others).extend(further)
            states.add((state, len(attempt.forks)))
            budget -= _ATTEMPTS_PER_RUNAWAY if attempt.has_run_away else 1
            if budget <= 0 or not (promising or others):
                return
            attempt = LoadAttempt(script, (promising or others).popleft())

    def _state(self, attempt: LoadAttempt) -> str:
        return state_of(attempt.namespaces, self.selection.read, self.selection.written)

    def _adopt(self, attempt: LoadAttempt, script: LoadContext) -> None:
        self._namespaces, self.is_whole = attempt.namespaces, attempt.way.is_whole
        selected = set(self.selection.to_run)
        self.failures = {each: why for each, why in attempt.failures.items() if each in selected}
        self.answered, self.started = attempt.answered, attempt.started
        whose_fault.TYPED = attempt.typed_texts()
        self._explain_gaps(attempt, script.settable)

    def _explain_gaps(self, attempt: LoadAttempt, settable: set[str]) -> None:
        """Says, of each name that the function may find missing, whose fault that is."""
        program, gaps = self._program, whose_fault.GAPS
        gaps.clear()
        gaps.update(dict.fromkeys(settable, whose_fault.Gap(is_ours=True)))
        for broken in program.broken:
            if broken.function:
                where = program.where(broken.span, broken.line)
                error = SyntaxError(f"{broken.function} ({where}) : {broken.explanation}")
                gaps[broken.function] = whose_fault.Gap(bool(broken.needs), error)
            elif broken.needs:
                gaps[whose_fault.ANY_NAME] = whose_fault.Gap(is_ours=True)
        for statement, failure in self.failures.items():
            is_ours, cause = attempt.is_our_failure(statement), whose_fault.true_cause(failure)
            is_telling = isinstance(cause, (ImportError, SyntaxError, OSError))
            for name in statement.effects.binds | self.selection.sets.get(statement, set()):
                if name != whose_fault.ANY_NAME:
                    gaps[name] = whose_fault.Gap(is_ours, cause if is_telling else None)
                elif is_ours:
                    gaps[name] = whose_fault.Gap(is_ours)


def _depth_asked_by(program: Program) -> int:
    """A limit that is not written as a number, such as `10**6`, is taken to be very high."""
    calls = (each.node for each in program.nodes if isinstance(each.node, ast.Call))
    given = [
        getattr(argument, "value", None)
        for call in calls
        if "setrecursionlimit" in (getattr(call.func, "attr", ""), getattr(call.func, "id", ""))
        for argument in call.args
    ]
    return max((each if type(each) is int else sys.maxsize for each in given), default=sys.maxsize)


def _may_have_missed_a_branch(attempt: LoadAttempt) -> bool:
    return attempt.has_typed and bool(attempt.lacking)


def _one_choice_further(attempt: LoadAttempt) -> Iterator[StartChoices]:
    chosen = dict(attempt.way.choices)
    for fork, options in attempt.forks.items():
        for rank in range(0 if fork in chosen else options):
            yield StartChoices(attempt.way.choices | {(fork, rank)})
