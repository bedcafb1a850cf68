"""Describes how a call ended, as plain data."""

from __future__ import annotations

import linecache
from collections.abc import Callable
from typing import Any

from pions._core.grading import METER
from pions._runtime import plain
from pions._runtime.guard import CALL_LIMITS
from pions._runtime.incidents import Interruption
from pions._runtime.instrument import is_guarded
from pions._runtime.outcome import Outcome
from pions._runtime.tracing import is_traced
from pions._source.location import CodeLine, Location


def observed(value: object, error: BaseException | None, reason: str | None) -> Outcome:
    """`reason` is why the guard interrupted the call, if it did."""
    if reason is not None:
        return Outcome(interruption=Interruption(reason), line=last_own_line(error))
    if error is not None:
        message = _safely(lambda: str(error), "")
        kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        return Outcome(error=(kind[:60], message[:200]), line=last_own_line(error))
    return Outcome(as_plain(value))


def as_plain(value: object) -> Any:
    return _safely(lambda: plain.decode(plain.encode(value)), plain.Opaque("<objet illisible>"))


def outcome_of(call: Callable[[], object], limits: tuple[int, float] = CALL_LIMITS) -> Outcome:
    """One call of guarded code, in the environment."""
    value, error = None, None
    METER.start(limits)
    try:
        value = call()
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
    code, line = last.tb_frame.f_code, last.tb_lineno or 0
    text = linecache.getline(code.co_filename, line).strip()[:200]
    return CodeLine(Location.compiled_as(code.co_filename, line), code.co_name[:100], text)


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
