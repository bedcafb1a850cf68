"""Ways of reading a call's outcome as an answer: as it should be given, or through a slip."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from pions._judge import diagnoses
from pions._judge.result import Diagnosis
from pions._judge.trial import Trial
from pions._runtime.outcome import Outcome

Reading = Callable[[Outcome], object]
_Text = Callable[[Outcome], "str | None"]

FAILED, OTHER = "failed", "other"
_MOST_MESSAGES = 12
_OUT_OF = re.compile(r"\bsur \d+")


def truth(outcome: Outcome) -> object:
    """As `==` sees it: 1 and 0 stand for True and False."""
    if not outcome.has_value:
        return FAILED
    if outcome.value is None:
        return None
    return bool(outcome.value) if outcome.value in (True, False) else OTHER


def counts(outcome: Outcome) -> object:
    if not outcome.has_value:
        return FAILED
    return None if outcome.value is None else _two_counts(outcome.value)


def returns_nothing(outcome: Outcome) -> bool:
    """A pair of functions gives a pair of results."""
    return outcome.has_value and outcome.value in (None, (None, None))


def truth_slips(trial: Trial, pegs: Collection[str]) -> Iterator[tuple[Diagnosis, Reading]]:
    """Slips, each with a way to read the answers that might make them all right."""
    yield diagnoses.FALSE_MISSING, lambda outcome: truth(outcome) or False
    yield diagnoses.TRUE_MISSING, lambda outcome: returns_nothing(outcome) or truth(outcome)
    for diagnosis, text_of in ((diagnoses.PRINTS, _printed), (diagnoses.TRUTH_AS_TEXT, _text)):
        messages = {_message(text_of(outcome), pegs) for outcome in trial.distinct()}
        if None not in messages and len(messages) < _MOST_MESSAGES:
            for yes in sorted(map(str, messages)):
                yield diagnosis, _saying(yes, text_of, pegs)


def count_slips() -> Iterator[tuple[Diagnosis, Reading]]:
    for diagnosis, text_of in ((diagnoses.PRINTS, _printed), (diagnoses.COUNTS_AS_TEXT, _wrapped)):
        for order in (1, -1):
            yield diagnosis, _last_numbers(text_of, order)


def _printed(outcome: Outcome) -> str | None:
    return outcome.printed if returns_nothing(outcome) else None


def _text(outcome: Outcome) -> str | None:
    return outcome.value if isinstance(outcome.value, str) else None


def _wrapped(outcome: Outcome) -> str | None:
    """A sentence, a dict, two strings: anything but two numbers."""
    return str(outcome.value) if counts(outcome) == OTHER else None


def _message(text: str | None, pegs: Collection[str]) -> str | None:
    """A text without the pegs and numbers that change from case to case."""
    if text is None:
        return None
    return " ".join(word for word in re.findall(r"[^\W\d]+", text) if word not in pegs)


def _saying(yes: str, text_of: _Text, pegs: Collection[str]) -> Reading:
    return lambda outcome: _message(text_of(outcome), pegs) == yes


def _last_numbers(text_of: _Text, order: int) -> Reading:
    def reading(outcome: Outcome) -> object:
        numbers = re.findall(r"\d{1,3}", _OUT_OF.sub("", text_of(outcome) or ""))[-2:]
        return _two_counts([int(number) for number in numbers][::order])

    return reading


def _two_counts(value: object) -> object:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        return OTHER
    are_counts = all(isinstance(item, (int, float)) and item in range(-99, 100) for item in value)
    return tuple(map(int, value)) if are_counts else OTHER
