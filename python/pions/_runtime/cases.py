"""The cases of a request, and the fresh arguments that each one gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pions._core import Regles
from pions._core.grading import Arguments, Exam
from pions._runtime import plain
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.session import Session

ArgumentMaker = Callable[[int], tuple[Any, ...]]


class ExamKey(NamedTuple):
    """Both sides build the same cases from these few numbers, so cases never cross the pipe."""

    exercise: str
    colours: int
    length: int
    repeats: bool
    holes: bool
    is_glance: bool
    has_distinct_secrets: bool = False


@lru_cache(maxsize=8)
def exam_for(key: ExamKey) -> Exam:
    rules = Regles(key.colours, key.length, doublons=key.repeats, vides=key.holes)
    return Exam(key.exercise, rules, key.is_glance, key.has_distinct_secrets)


@dataclass(frozen=True)
class ExamCases:
    """Those that the core enumerates."""

    key: ExamKey
    colours: tuple[Any, ...]
    as_string: bool
    has_identical_pegs: bool

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        colours = session.real(list(self.colours))
        pegs = [colours if self.has_identical_pegs else list(map(twin, colours)) for _ in range(2)]
        return Arguments(exam_for(self.key), pegs, self.as_string)


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    typed: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListedCases:
    """From the request's first case on. A single one stands for them all."""

    cases: tuple[Case, ...]

    @property
    def is_typed(self) -> bool:
        return any(case.typed for case in self.cases)

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        cases = [(plain.copier(session.real(given)), typed) for given, typed in self.cases]
        is_typed = self.is_typed

        def make(case: int) -> tuple[Any, ...]:
            fresh_arguments, typed = cases[(case - start) % len(cases)]
            if is_typed:
                KEYBOARD.load(script(typed))
            return tuple(fresh_arguments())

        return make


def twin(peg: Any) -> Any:
    """An equal value in a new object, as after `input`, wherever Python allows one."""
    if type(peg) is str:
        return "".join(list(peg))
    if type(peg) in (int, float):
        return type(peg)(repr(peg))
    if type(peg) in (tuple, list):
        return type(peg)([*peg])
    return peg
