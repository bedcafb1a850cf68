"""Runs a student's code in this process, comes back from it, and describes how it ended.

    with guarded([function]), limited():    # may raise Interrupted
        function(...)

Code that was compiled by `compile_guarded` needs only `contained()` and `limited()`.
"""

from __future__ import annotations

import os
import re
import sys
from _thread import RLock
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import CodeType
from typing import Any

from pions._core.grading import METER, Interrupted, summary
from pions._source.source import CodeLine
from pions._student import plain_values, whose_fault
from pions._student.environment import contained
from pions._student.error_messages import Interruption
from pions._student.functions import REFERENCE_FILE, Reach
from pions._student.outcome import Outcome
from pions._student.plain_values import USUAL_ROOM
from pions._student.stand_ins.keyboard import flush_screen
from pions._student.step_counter import guarded_version, is_guarded, is_traced, nested_codes, traced

# Steps and CPU seconds for one call. A right function takes a few dozen steps.
CALL_LIMITS = (5_000_000, 2.0)

_MEMORY_ROOM, _ROOM_PER_CORE = 2**29, 2**26

# The meter and the stand-ins belong to the whole process.
_one_at_a_time = RLock()


@contextmanager
def guarded(functions: Sequence[object], *, is_seeded: bool = True) -> Iterator[Reach]:
    """Contains these functions, and makes them and their helpers count their steps."""
    with _one_at_a_time, ExitStack() as undo:
        reach = Reach(functions)
        without_source: list[CodeType] = []
        for function in reach.functions:
            code = function.__code__
            if is_guarded(code):
                continue
            counting = guarded_version(function)
            if counting is None:
                without_source += nested_codes(code)
            else:
                undo.callback(setattr, function, "__code__", code)
                function.__code__ = counting
        undo.callback(METER.stop)
        with contained(reach.variables, is_seeded=is_seeded), traced(without_source):
            yield reach


@contextmanager
def limited(limits: tuple[int, float] = CALL_LIMITS) -> Iterator[None]:
    """Applies one call's limits.

    Raises `Interrupted(reason)` even if the code caught it.

    The reason is the value of an `Interruption`.
    """
    METER.start(limits)
    try:
        yield
    finally:
        interruption = METER.stop()
    if interruption is not None:
        raise Interrupted(interruption)


@contextmanager
def memory_limited() -> Iterator[None]:
    """Limits memory on Linux, so that a list that grows for ever cannot take the kernel down."""
    if sys.platform != "linux" or not os.path.exists("/proc/self/statm"):
        yield
    else:
        import resource

        with open("/proc/self/statm", encoding="ascii") as sizes:
            limit = int(sizes.read().split()[5]) * resource.getpagesize() + _MEMORY_ROOM
        # A first `import numpy` inside the function sets a buffer aside for each core.
        limit += _ROOM_PER_CORE * (os.cpu_count() or 1)
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(
            resource.RLIMIT_DATA, (limit if soft == resource.RLIM_INFINITY else soft, hard)
        )
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


# As in "_TkVariable.set() missing 1 required positional argument".
_OUR_CLASS = re.compile(r"^(?:StandIn|_TkVariable|_Stream|_Bytes|Keyboard)\.(?=\w+\(\))")


def observed(
    value: object, error: BaseException | None, reason: str | None, room: int = USUAL_ROOM
) -> Outcome:
    """Describes how a call ended. `reason` is why the guard interrupted the call, if it did."""
    is_ours = METER.was_misled() or whose_fault.is_ours(error)
    if reason is not None:
        interruption = Interruption(reason)
        is_ours |= interruption is Interruption.WINDOW
        return Outcome(interruption=interruption, line=last_own_line(error), is_ours=is_ours)
    if error is not None:
        cause = whose_fault.true_cause(error)
        message = _OUR_CLASS.sub("", _safely(lambda: str(cause), ""))
        kind = "MemoryError" if isinstance(cause, MemoryError) else type(cause).__name__
        return Outcome(error=(kind[:60], message[:200]), line=last_own_line(error), is_ours=is_ours)
    # Describing a stand-in that the value holds counts as asking it a question.
    return Outcome(as_plain(value, room), is_ours=is_ours or METER.was_misled())


def as_plain(value: object, room: int = USUAL_ROOM) -> Any:
    if summary(value):
        # It is small, and made of Python's own types.
        return plain_values.copied(value)
    return _safely(
        lambda: plain_values.decode(plain_values.encode(value, room)),
        plain_values.Opaque("<objet illisible>"),
    )


def outcome_of(call: Callable[[], object], limits: tuple[int, float] = CALL_LIMITS) -> Outcome:
    """Makes one call of guarded code, in the environment."""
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
    return next(iter(own_lines(error, 1)), None)


def own_lines(error: BaseException | None, most: int) -> list[CodeLine]:
    """The last of the student's own lines in the traceback."""
    steps, step = [], error.__traceback__ if error is not None else None
    is_own: dict[int, bool] = {}
    while step is not None:
        code = step.tb_frame.f_code
        if id(code) not in is_own:
            is_watched = is_guarded(code) or is_traced(code)
            is_own[id(code)] = is_watched and code.co_filename != REFERENCE_FILE
        if is_own[id(code)]:
            steps.append(step)
        step = step.tb_next
    return [CodeLine.of_code(each.tb_frame.f_code, each.tb_lineno or 0) for each in steps[-most:]]


def _safely(read: Callable[[], Any], otherwise: Any) -> Any:
    """Reads a value under the guard: a student's `__repr__` or `__str__` is their code too."""
    METER.start(CALL_LIMITS)
    try:
        return read()
    except KeyboardInterrupt:
        raise
    except BaseException:
        return otherwise
    finally:
        METER.stop()
