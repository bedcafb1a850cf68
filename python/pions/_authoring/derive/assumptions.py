"""Decides which of the things that all the examples share are promised to students.

An assumption stands unless the exercise makes no sense with it, or its statement says otherwise.
It is lifted as a teacher would lift it: by adding examples that do not meet it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pions._authoring.derive.explorer import Explorer
from pions._authoring.reference_run import with_what_is_judged
from pions._exercises.teacher.answer_key import Assumed, Solved
from pions._exercises.teacher.comparing import agree
from pions._heuristics import statements
from pions._student.call.cases import Staged

_FIRST_LOOK, _OUTSIDE, _KEPT_OUTSIDE = 60, 14, 8
_MOST_ASSUMPTIONS = 60
# Lifting one may be what it takes to try another.
_ROUNDS = 2
# The reference may refuse so many more cases by chance.
_REFUSALS_BY_CHANCE = 0.15

Catches = Callable[[Sequence[Solved]], set[int]]
"""Gives the ranks of the starter's mistakes that these cases show."""


class _Assumption(NamedTuple):
    topic: str
    wording: str
    is_firm: bool
    outside: list[Solved]
    answered: float
    """The part of the cases outside it that the reference answers."""


def settle(
    explorer: Explorer, examples: list[Staged], catches: Catches, is_made_up: bool
) -> list[Assumed]:
    """Leaves the explorer with the assumptions that stand, and gives them."""
    explorer.learn(examples)
    drawn = [*examples, *explorer.cases_in(explorer.domain.cases(_FIRST_LOOK, 0))]
    calls = explorer.calls(drawn)
    explorer.key = with_what_is_judged(explorer.key, calls)
    inside, found = explorer.solving(calls), _assumptions(explorer)
    judge = _Judge(explorer, inside, len(inside) / len(drawn), catches, is_made_up)
    for _ in range(_ROUNDS):
        lifted = [each for each in found if each.outside and judge.lifts(each)]
        if not lifted:
            break
        added = [solved for each in lifted for solved in each.outside]
        explorer.learn([*explorer.models, *(solved.case for solved in added)])
        found, judge = _assumptions(explorer), judge._replace(inside=[*judge.inside, *added])
    return [assumed(each.wording, each.outside) for each in found]


def assumed(wording: str, outside: Sequence[Solved]) -> Assumed:
    return Assumed(wording, sorted(outside, key=lambda each: each.complexity)[:_KEPT_OUTSIDE])


def _assumptions(explorer: Explorer) -> list[_Assumption]:
    """Leaves out those that follow from the others."""
    found = []
    for rank, described in enumerate(explorer.domain.assumptions[:_MOST_ASSUMPTIONS]):
        cases = [explorer.cases_in([each]) for each in explorer.domain.outside(rank, _OUTSIDE)]
        wholes = {repr(each[-1]) for each in cases if each}
        calls = explorer.calls([case for each in cases for case in each])
        outside = explorer.solving(call for call in calls if repr(call[0]) in wholes)
        if wholes:
            found.append(_Assumption(*described, outside, len(outside) / len(wholes)))
    return found


class _Judge(NamedTuple):
    explorer: Explorer
    inside: list[Solved]
    answered: float
    catches: Catches
    is_made_up: bool

    def lifts(self, assumption: _Assumption) -> bool:
        outside = assumption.outside
        if self._is_trivial(self.inside):
            return not self._is_trivial([*self.inside, *outside])
        if self.catches(outside) - self.catches(self.inside):
            return True
        if any(each.answer.raised for each in outside):
            return not any(each.answer.raised for each in self.inside)
        if self._says(statements.ALLOWS, assumption.topic):
            return True
        if self._says(statements.PROMISES, assumption.topic):
            return False
        if assumption.topic == "zero" and self._says(statements.ALLOWS, "negative"):
            return True
        if self._has_a_stated_answer(outside):
            return True
        if assumption.is_firm and not self.is_made_up:
            return False
        if assumption.topic == "absence" and self._answers_naturally(outside):
            return True
        # The reference needs it if, outside it, it fails or has nothing to say.
        may_be_idle = assumption.is_firm or assumption.topic in ("bounds", "absence")
        has_answers = len(self._answers(outside)) > 1 or not may_be_idle
        return has_answers and assumption.answered > self.answered - _REFUSALS_BY_CHANCE

    def _says(self, patterns: dict[str, str], topic: str) -> bool:
        return topic in patterns and re.search(patterns[topic], self.explorer.statement) is not None

    def _answers(self, cases: Sequence[Solved]) -> set[str]:
        return set(map(self.explorer.key.family, cases))

    def _is_trivial(self, cases: Sequence[Solved]) -> bool:
        """Whether a constant would pass them all, or a function that returns what it is given."""
        key = self.explorer.key
        returns_one = (
            all(agree(key.judged(each.answer, each), each.case.arguments[rank]) for each in cases)
            for rank in range(len(key.parameters))
        )
        return len(self._answers(cases)) < 2 or any(returns_one)

    def _answers_naturally(self, absent: Sequence[Solved]) -> bool:
        """Whether what is absent gives False, or a count of none. -1 or None is a convention."""
        answers = self._answers(absent)
        return answers <= {"True", "False", *({"0", "[]"} - self._answers(self.inside))}

    def _has_a_stated_answer(self, outside: Sequence[Solved]) -> bool:
        """Whether the statement names a result that only these cases give."""
        new = self._answers(outside) - self._answers(self.inside)
        named = (re.escape(answer.strip("'").lower()) for answer in new if answer.strip("'"))
        pattern = statements.NAMES_A_RESULT + r"{}(?![\w.]\d|\w)"
        return any(
            re.search(pattern.replace("{}", each), self.explorer.statement) for each in named
        )
