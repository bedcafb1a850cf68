"""Draws cases like the examples, and keeps those that the reference answers with ease."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pions._authoring.derive.hints import Hints
from pions._authoring.given_cases import beginnings, distinct, parameters_of
from pions._authoring.reference_run import outcomes_of, request_for, well_used
from pions._core.cases import Domain
from pions._exercises.teacher.answer_key import Key, Solved
from pions._heuristics.statements import MEANS_NONE
from pions._sandbox.host import LocalHost
from pions._student import plain_values
from pions._student.call.cases import Staged
from pions._student.outcome import Outcome
from pions._student.plain_values import LARGEST_ROOM, USUAL_ROOM, Instance
from pions._student.session import Session

_MOST_EXAMPLES = 300
_FEWEST_STEPS = 5_000
# A naive recursion costs about as much as its result: the 22nd number of Fibonacci is 17,711.
_LARGEST_RESULT = 20_000
_ALWAYS_TRIED = 12

Call = tuple[Staged, Outcome]


class Explorer:
    def __init__(
        self, session: Session, key: Key, reference: Any, hints: Hints, statement: str
    ) -> None:
        """`key` has the teacher's own cases, solved."""
        self.key, self.session, self._reference = key, session, reference
        self.statement, self.examples = statement, key.solved
        self._ask = LocalHost(session).ask
        calls = ("appels",) if key.stage.is_class else ()
        self._hints = hints._replace(parameters=(*key.parameters, *calls), has_calls=bool(calls))
        known = key.solved[:_MOST_EXAMPLES]
        longest = self._ask(request_for(key, [each.case for each in known])).longest if known else 0
        self.steps = max(_FEWEST_STEPS, 2 * longest)
        """No derived case may take the reference more."""
        self._room = max([USUAL_ROOM // 2, *(plain_values.room_for(each.answer) for each in known)])
        self._largest = max([_LARGEST_RESULT, *(_magnitude(each.answer.value) for each in known)])
        self._counts = max([_ALWAYS_TRIED, *(_magnitude(each.case.arguments) for each in known)])
        self.conditions: Sequence[Callable[[Any], object]] = ()

    def learn(self, examples: Sequence[Staged]) -> None:
        """Takes these examples as the model of later cases."""
        starts = {repr(Staged(case.arguments, case.calls[:-1])) for case in examples if case.calls}
        whole = [case for case in examples if repr(case) not in starts][:_MOST_EXAMPLES]
        self.models = list(examples)
        self.domain = Domain(list(map(self._written, whole)), self._hints)

    def _written(self, case: Staged) -> Any:
        """Writes a case for the core. A call is an object, whose attributes are its arguments."""
        calls = []
        for method, given in case.calls:
            names = [each.name for each in parameters_of(getattr(self._reference, method))][1:]
            names += [f"valeur{rank + 1}" for rank in range(len(names), len(given))]
            calls.append(Instance(method, dict(zip(names, given))))
        whole = (*case.arguments, calls) if self.key.stage.is_class else case.arguments
        return plain_values.encode(tuple(whole), LARGEST_ROOM)

    def cases_in(self, written: Iterable[Any]) -> list[Staged]:
        """Reads the core's cases. A sequence of calls gives each of its beginnings."""
        found = []
        for values in map(plain_values.decode, written):
            if self.key.stage.is_class:
                calls = tuple((each.kind, tuple(each.attributes.values())) for each in values[-1])
                found += beginnings(Staged(values[:-1], calls))
            elif self._meets_the_conditions(values):
                found.append(Staged(values))
        return distinct(found)

    def _meets_the_conditions(self, arguments: tuple[Any, ...]) -> bool:
        try:
            case = arguments[0] if len(arguments) == 1 else arguments
            return all(condition(plain_values.copied(case)) for condition in self.conditions)
        except Exception:
            return False

    def calls(self, cases: Sequence[Staged]) -> list[Call]:
        """Runs the reference, and leaves out what it refuses or finds heavy."""
        calls = list(zip(cases, outcomes_of(self._ask, self.key, cases, self.steps)))
        failed = {repr(case) for case, outcome in calls if not self._is_sound(case, outcome)}
        return [
            (case, outcome)
            for case, outcome in well_used(self.key, calls)
            if failed.isdisjoint(map(repr, beginnings(case)))
        ]

    def _is_sound(self, case: Staged, outcome: Outcome) -> bool:
        if outcome.error:
            return outcome.error[0] in self.key.stage.raises
        value = outcome.value
        if not outcome.has_value or re.search(r"\b(inf|nan)\b", repr(value)):
            return False
        is_light = _magnitude(value) <= self._largest or _magnitude(case.arguments) <= self._counts
        has_room = plain_values.room_for([value, outcome.printed]) <= self._room
        return is_light and has_room and plain_values.is_plain(value)

    def solved(self, written: Iterable[Any]) -> list[Solved]:
        return self.solving(self.calls(self.cases_in(written)))

    def solving(self, calls: Iterable[Call]) -> list[Solved]:
        return [Solved(case, self.key.answer_in(outcome, case.method)) for case, outcome in calls]

    def is_meant(self, solved: Solved) -> bool:
        """Not if the reference gives None, which no example does and the statement never mentions.

        That is how a reference says that it was not written for this input.
        """
        if solved.answer.value is not None or solved.answer.raised:
            return True
        alike = [each.answer.value for each in self.examples if each.method == solved.method]
        return not alike or None in alike or bool(re.search(MEANS_NONE, self.statement))

    def simpler(self, case: Staged) -> list[Solved]:
        return self.solved(self.domain.simpler(self._written(case)))


def _magnitude(value: Any) -> float:
    """Gives the size of a whole number, or of the largest one in a tuple."""
    numbers = value if type(value) is tuple else [value]
    return max((abs(each) for each in numbers if type(each) is int), default=-math.inf)
