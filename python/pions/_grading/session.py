"""The student's side of an examination: runs requests, and answers with plain data.

Nothing here knows a right answer. In class grading it shares a process with the copy.
"""

from __future__ import annotations

import inspect
import linecache
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from time import process_time
from typing import Any

from pions._core import Regles, take_reached
from pions._core.grading import METER, Arguments, Exam, call_on_cases
from pions._grading import plain
from pions._grading.guard import CALL_LIMITS, guarded
from pions._grading.instrument import is_guarded
from pions._grading.palettes import own_palettes
from pions._grading.reach import snapshot
from pions._grading.surroundings import KEYBOARD, reseed
from pions._grading.tracing import is_traced

Function = Callable[..., object]


class Session:
    """A context manager around one function, or a pair. It leaves their variables as they were."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self._functions = functions
        self._undo = ExitStack()
        self._previous_list: object = None
        self._native: tuple[object, Arguments] | None = None

    def __enter__(self) -> Session:
        self._reach = self._undo.enter_context(guarded(self._functions))
        self._restore = snapshot(self._reach)
        self._undo.callback(self._restore)
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def handle(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["do"] == "describe":
            signatures = [_parameters(function) for function in self._functions]
            return {"signatures": signatures, "palettes": plain.encode(own_palettes(self._reach))}
        return self._run(request)

    def _run(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["reset"]:
            self._restore()
            self._previous_list = None
            reseed()
        functions = list(map(_bound, self._functions, request["slots"]))
        outcomes: list[dict[str, Any]] = []
        numbers: dict[str, int] = {}

        def observe(
            value: object, error: BaseException | None, reason: str | None, printed: str
        ) -> int:
            outcome = self._outcome(value, error, reason)
            if printed and (request["listen"] or outcome.get("value", 0) in _NO_RESULT):
                outcome["printed"] = printed if request["listen"] else printed[-300:]
            number = numbers.setdefault(repr(outcome), len(outcomes))
            if number == len(outcomes):
                outcomes.append(outcome)
            return number

        KEYBOARD.load([])
        take_reached(request["exercise"])
        make_arguments = self._argument_maker(request)
        began = process_time()
        batch = call_on_cases(
            functions,
            make_arguments,
            (request["start"], request["stop"]),
            tuple(request["limits"]),
            request["budget"],
            observe,
        )
        batch["seconds"] = process_time() - began
        batch["numbers"] = b64encode(batch.pop("outcomes")).decode()
        return {**batch, "outcomes": outcomes, "reached": take_reached(request["exercise"])}

    def _argument_maker(self, request: dict[str, Any]) -> Callable[[int], tuple[Any, ...]]:
        cases = request["cases"]
        if "listed" in cases:
            return _listed_arguments(cases["listed"], request["start"])
        if request["reset"] or self._native is None or self._native[0] != cases:
            self._native = cases, _native_arguments(request["exercise"], cases)
        return self._native[1]

    def _outcome(
        self, value: object, error: BaseException | None, reason: str | None
    ) -> dict[str, Any]:
        outcome: dict[str, Any] = {"typed": KEYBOARD.typed} if KEYBOARD.typed else {}
        if reason is not None:
            return {**outcome, "interruption": reason, "place": _place(error)}
        if error is not None:
            message = _safely(lambda: str(error), "")
            kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
            return {**outcome, "error": [kind[:60], message[:200]], "place": _place(error)}
        if type(value) is list:
            if value is self._previous_list:
                outcome["reused"] = True
            self._previous_list = value
        outcome["value"] = _safely(lambda: plain.encode(value), {"object": "<objet illisible>"})
        return outcome


_NO_RESULT = (None, {"tuple": [None, None]})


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


def _place(error: BaseException | None) -> list[Any] | None:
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
    return [code.co_name[:100], line, linecache.getline(code.co_filename, line).strip()[:200]]


def _parameters(function: Function) -> list[list[Any]]:
    """Each parameter's name, its kind, and whether it must be given."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return [["arguments", "VAR_POSITIONAL", False]]
    return [
        [p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR")]
        for p in parameters
    ]


def _bound(function: Function, slots: list[list[Any]] | None) -> Function:
    """Adapts a signature. A slot is a keyword or None, then a place in the case or a constant."""
    if slots is None:
        return function

    def call(*case: object) -> object:
        positional, keywords = [], {}
        for keyword, source in slots:
            value = case[source] if isinstance(source, int) else plain.decode(source[0])
            if keyword is None:
                positional.append(value)
            else:
                keywords[keyword] = value
        return function(*positional, **keywords)

    return call


def _native_arguments(exercise: str, cases: dict[str, Any]) -> Arguments:
    colours = plain.decode(cases["colours"])
    pegs = [colours if cases["identical"] else list(map(_twin, colours)) for _ in range(2)]
    return Arguments(exam_for(exercise, *cases["rules"]), pegs, cases["as_string"])


def _listed_arguments(listed: list[Any], start: int) -> Callable[[int], tuple[Any, ...]]:
    """The cases are listed from `start` on. A single one stands for them all."""

    def make(case: int) -> tuple[Any, ...]:
        arguments, typed = listed[(case - start) % len(listed)]
        KEYBOARD.load(typed)
        return tuple(plain.decode(arguments))

    return make


@lru_cache(maxsize=6)
def exam_for(
    exercise: str, colours: int, length: int, repeats: bool, holes: bool, glance: bool
) -> Exam:
    """Both sides build the same cases from these few numbers, so cases never cross the pipe."""
    return Exam(exercise, Regles(colours, length, doublons=repeats, vides=holes), glance)


def _twin(peg: Any) -> Any:
    """An equal value in a new object, wherever Python allows one."""
    if type(peg) is str:
        return "".join(list(peg))
    if type(peg) in (int, float):
        return type(peg)(repr(peg))
    if type(peg) in (tuple, list):
        return type(peg)([*peg])
    return peg
