"""Running a student's code in this process, and coming back from it.

    with guarded([function]), limited():    # may raise Interrupted
        function(...)

Code that was compiled by `compile_guarded` needs only `contained()` and `limited()`.
"""

from __future__ import annotations

import os
import sys
from _thread import RLock
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import CodeType

from pions._core.grading import METER, Interrupted
from pions._runtime.environment import contained
from pions._runtime.instrument import guarded_version, is_guarded, nested_codes
from pions._runtime.reach import Reach
from pions._runtime.tracing import traced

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
    """One call's limits. Raises `Interrupted(reason)` even if the code caught it.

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
    """On Linux, a list that grows for ever raises `MemoryError` before it takes the kernel down."""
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
