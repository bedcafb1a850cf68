"""An answer key: an exercise's cases, what each must give, how that is compared and written."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pions._exercises.teacher.comparing import agree, noise_of, read_alike, tidied
from pions._student.call.cases import Stage, Staged
from pions._student.outcome import Outcome
from pions._student.plain_values import Instance, shown, unrolled
from pions._text.french import ascii_only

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
    also_right: tuple[int, ...] = ()
    """The ranks, among its key's `tried_answers`, of those that the teacher's test accepts."""
    fails_at_start: bool = False
    """Whether the starter, which has a mistake to find, gets it wrong."""

    @property
    def method(self) -> str:
        return self.case.method

    @property
    def complexity(self) -> tuple[int, int, str]:
        """The simplest case has the fewest calls, then is the shortest to write."""
        text = repr([self.case.arguments, *(given for _, given in self.case.calls)])
        return len(self.case.calls), len(text), text


class Sample(NamedTuple):
    """Many results of one call of the reference."""

    solved: Solved
    cuts: tuple[float, ...]
    """Where its numbers are too varied to count one by one: the bounds to compare them with."""
    counts: dict[str, int]
    """How many of the results have each trait, which is worded in French."""


class Assumed(NamedTuple):
    """What every case meets, with a few cases that do not. Those cost nothing."""

    wording: str
    outside: list[Solved]


class Sized(NamedTuple):
    """Cases of one size, and the most steps that the reference takes on them."""

    size: int
    cases: list[Staged]
    steps: int


@dataclass(frozen=True)
class Starter:
    source: str
    has_only_mistakes: bool = False
    """It runs, and the exercise is to correct it."""
    has_right_results: bool = False
    """The exercise is then to change its method."""
    given_lines: tuple[tuple[str, str], ...] = ()
    reference: str = ""
    """What fills its gaps. A hand-out has none."""
    gaps: tuple[int, ...] = ()
    """The ranks of those that change the results."""


class Tested(NamedTuple):
    """What a student's tests are about."""

    name: str
    sources: tuple[str, ...]
    """The right version, then the faulty ones. None in a hand-out that does not give it."""


class ScriptRun(NamedTuple):
    seed: int
    typed: tuple[str, ...]
    screens: tuple[str, ...]
    """What comes before each entry, question included, and after the last."""
    is_waiting: bool
    chance_used: int


class Script(NamedTuple):
    """A console program, as what it does."""

    literals: tuple[str, ...]
    """The words of its messages."""
    runs: tuple[ScriptRun, ...]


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
    examples: int = 0
    """So many of the first cases are shown by the statement."""
    has_several_answers: bool = False
    tried_answers: tuple[Answer, ...] = ()
    """In a hand-out, which lacks the teacher's test: the answers that it was asked about."""
    samples: tuple[Sample, ...] = ()
    """What the reference draws, if its results depend on chance."""
    required: tuple[str, ...] = ()
    assumed: tuple[Assumed, ...] = ()
    growth: tuple[Sized, ...] = ()
    """A small size and a large one, if the cost is judged."""
    starter: Starter | None = None
    tested: Tested | None = None
    script: Script | None = None
    """With either of these two, there is nothing in `solved`."""
    has_free_order: bool = False
    """The statement lets the items of a list come in any order."""

    @cached_property
    def noise(self) -> float:
        return noise_of(each.answer for each in self.solved)

    def answer_in(self, outcome: Outcome, method: str) -> Answer:
        if outcome.error:
            return Answer(raised=outcome.error[0])
        value, state = outcome.value, None
        if self.stage.shows_state and type(value) is tuple and len(value) == 2:
            value, state = value
        if self.has_free_order and type(value) is list:
            value = sorted(value, key=repr)
        return Answer(
            value if method in self.returning else None,
            state,
            tidied(outcome.printed) if method in self.printing else "",
        )

    def is_right(self, got: Answer, solved: Solved, accepts: Accepts | None) -> bool:
        expected = solved.answer
        if got.raised or expected.raised:
            return got.raised == expected.raised
        if not (self.is_in_place or agree(got.state, expected.state, self.noise)):
            return False
        if accepts:
            return self._is_accepted(got, solved, accepts)
        others = (self.tried_answers[rank] for rank in solved.also_right)
        return any(self.is_same(got, each) for each in (expected, *others))

    def is_same(self, got: Answer, expected: Answer) -> bool:
        values = (got.value, got.state), (expected.value, expected.state)
        return agree(*values, self.noise) and read_alike(got.printed, expected.printed, self.noise)

    def _is_accepted(self, got: Answer, solved: Solved, accepts: Accepts) -> bool:
        """The teacher's test need not foresee every wrong shape: an error is a refusal."""
        try:
            given = copy.deepcopy((solved.case.arguments, self.judged(got, solved)))
            return bool(accepts(*map(_with_attributes, given)))
        except Exception:
            return False

    def judged(self, answer: Answer, solved: Solved) -> Any:
        """Gives what stands for the answer in a report, and is given to the teacher's test."""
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
        """Gives what a function with an empty body gives."""
        return Answer(state=list(solved.case.arguments) if self.stage.shows_state else None)


class _Attributes:
    """An object as the teacher's test sees it: the student's methods do not cross."""

    def __init__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)


def _with_attributes(value: Any) -> Any:
    value = unrolled(value)
    if isinstance(value, Instance):
        return _Attributes(_with_attributes(value.attributes))
    if isinstance(value, dict):
        return {key: _with_attributes(item) for key, item in value.items()}
    return type(value)(map(_with_attributes, value)) if type(value) in (list, tuple) else value


_LONGEST = 2_000


def call_lines(key: Key, case: Staged, name: str) -> list[str]:
    """Writes the call as Python, ready to paste.

    Arguments that may change are first given a name.
    """
    if key.stage.is_class:
        variable = _variable(key)
        calls = (f"{variable}.{method}({_listed(given)})" for method, given in case.calls)
        return [f"{variable} = {name}({_listed(case.arguments)})", *calls]
    named = _watched(key, case)
    lines = [f"{each} = {shown(case.arguments[rank], _LONGEST)}" for rank, each in named.items()]
    given = (named.get(rank) or shown(each, _LONGEST) for rank, each in enumerate(case.arguments))
    return [*lines, f"{name}({', '.join(given)})"]


def effects(key: Key, solved: Solved, answer: Answer) -> list[tuple[str, str]]:
    """Says what the call does: French words, each followed by Python."""
    if answer.raised:
        return [("lève", answer.raised)]
    found = []
    if solved.method in key.returning:
        found.append(("renvoie", shown(answer.value)))
    if solved.method in key.printing:
        found.append(("affiche", answer.printed[:_LONGEST]))
    if key.stage.is_class and key.is_in_place:
        found.append((f"{_variable(key)} vaut ensuite", shown(answer.state)))
    elif type(answer.state) is list:
        names = _watched(key, solved.case)
        states = (each for each in enumerate(answer.state) if each[0] in names)
        found += [(f"{names[rank]} vaut ensuite", shown(value)) for rank, value in states]
    return found


def sentence(key: Key, solved: Solved, answer: Answer) -> str:
    parts = (
        (f"affiche {code!r}" if code else "n'affiche rien")
        if words == "affiche"
        else f"{words} {code}"
        for words, code in effects(key, solved, answer)
    )
    return " ; ".join(parts) or "se termine sans erreur"


def _watched(key: Key, case: Staged) -> dict[int, str]:
    if not key.stage.shows_state:
        return {}
    fixed = (int, float, str, type(None))
    return {
        rank: name
        for rank, (name, value) in enumerate(zip(key.parameters, case.arguments))
        if not isinstance(value, fixed)
    }


def _variable(key: Key) -> str:
    return ascii_only(key.name)[:1].lower().replace("_", "") or "objet"


def _listed(arguments: Iterable[Any]) -> str:
    return ", ".join(shown(each, _LONGEST) for each in arguments)
