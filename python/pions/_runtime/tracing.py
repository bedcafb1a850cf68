"""Counting steps with `sys.settrace`, for functions whose source cannot be found.

It is several times slower than the counter that `instrument` compiles in.
"""

from __future__ import annotations

import dis
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from pions._core.grading import STEP, Interrupted

# For each traced code object's id: whether it must be followed instruction by instruction.
_traced: dict[int, bool] = {}


def is_traced(code: CodeType) -> bool:
    return id(code) in _traced


@contextmanager
def traced(codes: Sequence[CodeType]) -> Iterator[None]:
    if not codes:
        yield
        return
    previous, outer = sys.gettrace(), dict(_traced)
    _traced.update((id(code), _jumps_to_itself(code)) for code in codes)
    sys.settrace(_on_call)
    try:
        yield
    finally:
        _traced.clear()
        _traced.update(outer)
        sys.settrace(previous)


def _jumps_to_itself(code: CodeType) -> bool:
    """A one-line `while True: pass` starts no new line, and so gives no line event."""
    jumps = (step for step in dis.get_instructions(code) if step.opname.startswith("JUMP"))
    return any(jump.argval == jump.offset for jump in jumps)


def _on_call(frame: FrameType, event: str, argument: object) -> Any:
    by_instruction = _traced.get(id(frame.f_code))
    if by_instruction is None:
        return None
    if _is_too_deep():
        frame.f_trace = _Rearm(frame)
        raise RecursionError("maximum recursion depth exceeded")
    frame.f_trace = _on_step
    if by_instruction:
        # Never both: Python 3.9 loses an exception raised by the first of two events.
        frame.f_trace_opcodes, frame.f_trace_lines = True, False
    return _on_step


def _is_too_deep() -> bool:
    """At the real limit the trace function could not be called, and tracing would end for good."""
    try:
        sys._getframe(sys.getrecursionlimit() // 3)
    except ValueError:
        return False
    return True


def _on_step(frame: FrameType, event: str, argument: object) -> None:
    if event == "line" or event == "opcode":
        try:
            0 in STEP  # noqa: B015
        except Interrupted:
            frame.f_trace = _Rearm(frame)
            raise


class _Rearm:
    """Python stops tracing when a trace function raises, then drops the frame's tracer.

    Dropping this one starts tracing again, so that a bare `except:` is interrupted in its turn.
    """

    def __init__(self, frame: FrameType) -> None:
        self._frame = frame

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        pass

    def __del__(self) -> None:
        if _traced:
            sys.settrace(_on_call)
            self._frame.f_trace = _on_step
