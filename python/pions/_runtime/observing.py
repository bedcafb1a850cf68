"""Describes how a call ended, as plain data."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from pions._core.grading import METER
from pions._runtime import blame, plain
from pions._runtime.guard import CALL_LIMITS
from pions._runtime.incidents import Interruption
from pions._runtime.instrument import is_guarded
from pions._runtime.keyboard import flush_screen
from pions._runtime.outcome import Outcome
from pions._runtime.tracing import is_traced
from pions._source.location import CodeLine

# As in "_Variable.set() missing 1 required positional argument".
_OUR_CLASS = re.compile(r"^(?:Inert|_Variable|_Stream|_Bytes|Keyboard)\.(?=\w+\(\))")


def observed(value: object, error: BaseException | None, reason: str | None) -> Outcome:
    """`reason` is why the guard interrupted the call, if it did."""
    is_ours = METER.was_misled() or blame.is_ours(error)
    if reason is not None:
        interruption = Interruption(reason)
        is_ours |= interruption is Interruption.WINDOW
        return Outcome(interruption=interruption, line=last_own_line(error), is_ours=is_ours)
    if error is not None:
        cause = blame.true_cause(error)
        message = _OUR_CLASS.sub("", _safely(lambda: str(cause), ""))
        kind = "MemoryError" if isinstance(cause, MemoryError) else type(cause).__name__
        return Outcome(error=(kind[:60], message[:200]), line=last_own_line(error), is_ours=is_ours)
    # Describing a stand-in that the value holds counts as asking it a question.
    return Outcome(as_plain(value), is_ours=is_ours or METER.was_misled())


def as_plain(value: object) -> Any:
    return _safely(lambda: plain.decode(plain.encode(value)), plain.Opaque("<objet illisible>"))


def outcome_of(call: Callable[[], object], limits: tuple[int, float] = CALL_LIMITS) -> Outcome:
    """One call of guarded code, in the environment."""
    value, error = None, None
    METER.start(limits)
    try:
        try:
            value = call()
        finally:
            flush_screen()
    except KeyboardInterrupt:
        raise
    except BaseException as raised:
        error = raised
    finally:
        reason = METER.stop()
    return observed(value, error, reason)


def last_own_line(error: BaseException | None) -> CodeLine | None:
    """The last of the student's own lines in the traceback."""
    last, step = None, error.__traceback__ if error is not None else None
    is_own: dict[int, bool] = {}
    while step is not None:
        code = step.tb_frame.f_code
        if id(code) not in is_own:
            is_own[id(code)] = is_guarded(code) or is_traced(code)
        if is_own[id(code)]:
            last = step
        step = step.tb_next
    if last is None:
        return None
    return CodeLine.of_code(last.tb_frame.f_code, last.tb_lineno or 0)


def _safely(read: Callable[[], Any], otherwise: Any) -> Any:
    """A student's `__repr__` or `__str__` is their code too."""
    METER.start(CALL_LIMITS)
    try:
        return read()
    except KeyboardInterrupt:
        raise
    except BaseException:
        return otherwise
    finally:
        METER.stop()
