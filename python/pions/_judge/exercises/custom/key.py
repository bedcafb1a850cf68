"""An answer key: the cases of an exercise, what each must give, and how that is compared."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pions._runtime.outcome import Outcome
from pions._runtime.plain import Instance, shown
from pions._runtime.staging import Stage, Staged

Accepts = Callable[[tuple[Any, ...], Any], object]

_WHOLE = 10**6


class Answer(NamedTuple):
    """What a call did, as far as the exercise looks."""

    value: Any = None
    state: Any = None
    """The arguments, or the object, after the call."""
    printed: str = ""
    raised: str = ""


class Solved(NamedTuple):
    case: Staged
    answer: Answer

    @property
    def method(self) -> str:
        return self.case.method

    @property
    def complexity(self) -> tuple[int, int, str]:
        """The simplest case has the fewest calls, then is the shortest to write."""
        text = repr([self.case.arguments, *(given for _, given in self.case.calls)])
        return len(self.case.calls), len(text), text


@dataclass(frozen=True)
class Key:
    name: str
    parameters: tuple[str, ...]
    stage: Stage
    solved: list[Solved]
    returning: tuple[str, ...] = ("",)
    """The methods whose result is judged. The empty name is the function's."""
    printing: tuple[str, ...] = ()
    """Those that are judged by what they print."""
    is_in_place: bool = False
    forbidden: tuple[str, ...] = ()
    provided: tuple[str, ...] = ()
    coverage: str = ""
    is_partial: bool = False
    """Some of the teacher's cases were left out of the students' copy."""

    def answer_in(self, outcome: Outcome, method: str) -> Answer:
        if outcome.error:
            return Answer(raised=outcome.error[0])
        value, state = outcome.value, None
        if self.stage.shows_state and type(value) is tuple and len(value) == 2:
            value, state = value
        return Answer(
            value if method in self.returning else None,
            state,
            tidied(outcome.printed) if method in self.printing else "",
        )

    def is_right(self, got: Answer, solved: Solved, accepts: Accepts | None) -> bool:
        expected = solved.answer
        if got.raised or expected.raised:
            return got.raised == expected.raised
        if not (self.is_in_place or agree(got.state, expected.state)):
            return False
        if accepts:
            return self._is_accepted(got, solved, accepts)
        return all(map(agree, got, expected))

    def _is_accepted(self, got: Answer, solved: Solved, accepts: Accepts) -> bool:
        """The teacher's test need not foresee every wrong shape: an error is a refusal."""
        try:
            given = copy.deepcopy((solved.case.arguments, self.judged(got, solved)))
            return bool(accepts(*map(_with_attributes, given)))
        except Exception:
            return False

    def judged(self, answer: Answer, solved: Solved) -> Any:
        """What stands for the answer in a report, and is given to the teacher's test."""
        if solved.method in self.printing:
            return answer.printed
        if not self.is_in_place:
            return answer.value
        is_one = type(answer.state) is list and len(answer.state) == 1
        if self.stage.is_class or is_one:
            return answer.state[0] if is_one else answer.state
        return tuple(answer.state) if type(answer.state) is list else answer.state

    def family(self, solved: Solved) -> str:
        answer = solved.answer
        if answer.raised:
            return f"erreur {answer.raised}"
        parts = [answer.value] if self.is_in_place and solved.method in self.returning else []
        return ", ".join(shown(each, _WHOLE) for each in [*parts, self.judged(answer, solved)])

    def idle(self, solved: Solved) -> Answer:
        """What a function with an empty body gives."""
        return Answer(state=list(solved.case.arguments) if self.stage.shows_state else None)


def tidied(printed: str) -> str:
    """Spaces at the end of a line, and blank lines at either end, cannot be seen."""
    return "\n".join(line.rstrip() for line in printed.splitlines()).strip("\n")


def agree(got: Any, expected: Any) -> bool:
    """`==`, except that lists and tuples stand for each other, floats may differ by rounding, and
    an object may have more attributes."""
    if isinstance(expected, (list, tuple)):
        return (
            isinstance(got, (list, tuple))
            and len(got) == len(expected)
            and all(map(agree, got, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(agree(got[key], expected[key]) for key in got)
        )
    if isinstance(expected, Instance):
        return isinstance(got, Instance) and all(
            name in got.attributes and agree(got.attributes[name], value)
            for name, value in expected.attributes.items()
        )
    if isinstance(expected, float) and isinstance(got, (int, float)):
        return math.isclose(got, expected, abs_tol=1e-12) or (
            math.isnan(got) and math.isnan(expected)
        )
    return bool(got == expected)


class _Attributes:
    """An object as the teacher's test sees it: the student's methods do not cross."""

    def __init__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)


def _with_attributes(value: Any) -> Any:
    if isinstance(value, Instance):
        return _Attributes(_with_attributes(value.attributes))
    if isinstance(value, dict):
        return {key: _with_attributes(item) for key, item in value.items()}
    return type(value)(map(_with_attributes, value)) if type(value) in (list, tuple) else value
