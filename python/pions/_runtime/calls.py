"""The request that calls the session's functions on case after case."""

from __future__ import annotations

from dataclasses import dataclass, replace
from time import process_time

from pions._core import take_reached
from pions._core.grading import call_on_cases
from pions._runtime.callee import Callee
from pions._runtime.caller import callables
from pions._runtime.cases import ExamCases, ListedCases
from pions._runtime.chance import reseed
from pions._runtime.convention import Convention
from pions._runtime.guard import CALL_LIMITS
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.observing import observed
from pions._runtime.outcome import Outcome
from pions._runtime.session import Session
from pions._runtime.staging import StagedCases

_NO_RESULT = (None, (None, None))
_LONGEST_PRINTED_RESULT = 300


@dataclass(frozen=True)
class Batch:
    numbers: bytes
    """For each case run, two bytes: the place of its outcome in `outcomes`. Few outcomes differ."""
    outcomes: list[Outcome]
    steps: int
    longest: int
    seconds: float
    has_printed: bool
    has_changed_arguments: bool
    has_reached_reference: bool


@dataclass(frozen=True)
class Run:
    """Calls the functions on the cases from `start` to `stop`, or on fewer if they are slow."""

    exercise: str
    convention: Convention
    roles: tuple[str, ...]
    """What each value of a case is."""
    cases: ExamCases | ListedCases | StagedCases
    start: int
    stop: int
    listens: bool = False
    game_length: int = 0
    """After this many calls, the function's state is put back. 0 lets it pile up."""
    resets: bool = True
    limits: tuple[int, float] = CALL_LIMITS
    budget: int = 10 * CALL_LIMITS[0]
    """The steps after which the batch ends."""

    def answer(self, session: Session) -> Batch:
        callees = session.focus([call.function for call in self.convention.calls])
        self._prepare(session, callees)
        outcomes: list[Outcome] = []
        numbers: dict[str, int] = {}

        def number(
            value: object,
            error: BaseException | None,
            reason: str | None,
            printed: str,
            is_reused: bool,
        ) -> int:
            outcome = self._detailed(observed(value, error, reason), printed, is_reused)
            rank = numbers.setdefault(repr(outcome), len(outcomes))
            if rank == len(outcomes):
                outcomes.append(outcome)
            return rank

        functions = callables(self.convention, callees, self.roles, self.game_length)
        if isinstance(self.cases, StagedCases):
            functions = [self.cases.around(functions[0], callees[0])]
        KEYBOARD.load(script([]))
        take_reached(self.exercise)
        maker = self.cases.maker(self.start, session)
        is_dialogue = isinstance(self.cases, ListedCases) and self.cases.is_typed
        began = process_time()
        ran = call_on_cases(
            functions,
            maker,
            (self.start, self.stop),
            self.limits,
            self.budget,
            number,
            sees_every_call=self.listens or is_dialogue,
            last_list=session.previous_list,
        )
        session.previous_list = ran["last_list"]
        for callee in callees:
            callee.is_stateful = callee.is_stateful or callee.state.has_changed()
        return Batch(
            ran["outcomes"],
            outcomes,
            ran["steps"],
            ran["longest"],
            process_time() - began,
            ran["printed"],
            ran["changed"],
            take_reached(self.exercise),
        )

    def _prepare(self, session: Session, callees: list[Callee]) -> None:
        session.tidy_files()
        if self.resets:
            session.previous_list = None
            reseed()
        for callee in callees:
            if self.resets:
                callee.reset()
            elif self.start == 0:
                # The first cases are run again to see what earlier ones left behind.
                callee.calls_since_reset = 0

    def _detailed(self, outcome: Outcome, printed: str, is_reused: bool) -> Outcome:
        """What is printed in place of a result may be the answer."""
        if not self.listens:
            has_no_result = outcome.has_value and outcome.value in _NO_RESULT
            printed = printed[-_LONGEST_PRINTED_RESULT:] if has_no_result else ""
        if printed or KEYBOARD.typed or is_reused:
            return replace(outcome, printed=printed, typed=KEYBOARD.typed, is_reused=is_reused)
        return outcome
