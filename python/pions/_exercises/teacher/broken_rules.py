"""Names the rule of a teacher's statement that accounts for every failure."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pions._core import mistakes
from pions._core.mistakes import Mistake
from pions._exercises.teacher.answer_key import Answer, Key, Solved
from pions._exercises.teacher.comparing import agree, tidied
from pions._student.outcome import Outcome
from pions._text.french import unaccented

_FEWEST_PASSED = 20


class JudgedCall(NamedTuple):
    solved: Solved
    outcome: Outcome
    got: Answer
    has_failed: bool


def broken_rule(
    key: Key, calls: Sequence[JudgedCall], is_right: Callable[[Answer, Solved], bool]
) -> Mistake | None:
    """Names the rule that accounts for every failure, if one does."""
    failed = [call for call in calls if call.has_failed]
    ordinary = [call for call in calls if not call.solved.answer.raised]
    idles = all(agree(call.got, key.idle(call.solved)) for call in ordinary)

    def would_pass(changed: Callable[[JudgedCall], Answer]) -> bool:
        return all(
            each.outcome.has_value and is_right(changed(each), each.solved) for each in failed
        )

    def returned(call: JudgedCall) -> object:
        value = call.outcome.value
        return value[0] if key.stage.shows_state and type(value) is tuple and value else value

    if all(call.solved.answer.raised for call in failed) and len(ordinary) > 1 and not idles:
        return mistakes.NOT_RAISED
    if key.printing and would_pass(lambda c: c.got._replace(printed=tidied(str(returned(c))))):
        return mistakes.RETURNS_TEXT
    if key.printing and would_pass(_as_spelt):
        return mistakes.NEAR_TEXT
    if key.is_in_place and not key.stage.is_class:
        gives_one = all(returned(call) is not None for call in failed)
        if gives_one and would_pass(lambda c: c.got._replace(state=_as_state(returned(c), c))):
            return mistakes.NOT_IN_PLACE
    elif would_pass(lambda c: c.got._replace(state=c.solved.answer.state)):
        return None if key.is_in_place else mistakes.ARGUMENT_CHANGED
    if would_pass(_unwrapped):
        return mistakes.OTHER_CONTAINER
    return mistakes.PRINTS if would_pass(_as_printed) else None


def fails_on_nothing(calls: Sequence[JudgedCall]) -> bool:
    """Whether it fails only where one same argument is zero or empty, and passes many others."""
    failed = [call.solved.case.arguments for call in calls if call.has_failed]
    is_mostly_right = len(calls) - len(failed) >= max(_FEWEST_PASSED, 3 * len(failed))
    columns = zip(*failed)
    return is_mostly_right and any(all(each in (0, "", []) for each in same) for same in columns)


def _unwrapped(call: JudgedCall) -> Answer:
    """Takes each item out of its own tuple, where SQL's `fetchall` leaves it."""
    rows = call.got.value
    is_wrapped = type(rows) is list and all(type(row) is tuple and len(row) == 1 for row in rows)
    return call.got._replace(value=[item for (item,) in rows]) if is_wrapped else call.got


def _as_state(returned: object, call: JudgedCall) -> object:
    """The result in the place of the argument that should have changed."""
    before, after = call.solved.case.arguments, call.solved.answer.state or ()
    return [old if agree(old, new) else returned for old, new in zip(before, after)]


def _as_printed(call: JudgedCall) -> Answer:
    """The right value, if that is what ends the text shown in place of a result."""
    expected = call.solved.answer.value
    parts = expected if type(expected) is tuple else ()
    texts = filter(None, (str(expected).strip(), " ".join(map(str, parts))))
    printed = call.outcome.printed.strip()
    is_shown = any(re.search(rf"(?:^|[\s:=]){re.escape(text)}\Z", printed) for text in texts)
    is_shown |= expected == "" and call.outcome.printed == "\n"
    return call.got._replace(value=expected) if is_shown and call.got.value is None else call.got


def _as_spelt(call: JudgedCall) -> Answer:
    """Gives the expected text, if only accents, case and spaces differ.

    In a drawing, which has no word or number, spaces are the exercise.
    """
    texts = expected, _ = call.solved.answer.printed, call.got.printed
    is_near = len({unaccented(each).lower().replace(" ", "") for each in texts}) == 1
    has_words = len({each for each in expected if each.isalnum()}) > 1
    return call.got._replace(printed=expected) if is_near and has_words else call.got
