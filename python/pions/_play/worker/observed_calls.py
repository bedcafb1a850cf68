"""Loads a copy by playing its first guess, and notes how it really calls its functions."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType, FunctionType, MethodType
from typing import Any

from pions._play.worker.game_requests import Opening, program_of, run_opening
from pions._source.source import Source
from pions._student import plain_values
from pions._student.data_files import tidier
from pions._student.environment import contained
from pions._student.functions import Callee
from pions._student.load.load_requests import Loading, members
from pions._student.session import Session
from pions._student.step_counter import is_guarded


@dataclass(frozen=True)
class Rehearse:
    """In place of `Load`."""

    sources: list[Source]
    opening: Opening
    settings: dict[str, Any] = field(default_factory=dict)

    def answer(self, session: Session) -> Loading:
        watcher, whole = _CallRecorder(), program_of(self.sources, self.opening)
        with contained():
            sys.setprofile(watcher.note)
            try:
                modules = run_opening(whole, self.opening)
            finally:
                sys.setprofile(None)
            values = [value for module in modules for value in vars(module).values()]
            seen = [each for each in watcher.callees.values() if _is_from(each, modules)]
            owners = [getattr(each.function, "__self__", None) for each in seen]
            functions = members([*owners, *values], self.settings)
        functions.update((each.name, each.function) for each in seen)
        session.take(list(functions.values()), list(functions), seen)
        session.tidy_files = tidier()
        return Loading(())


def _is_from(callee: Callee, modules: list[Any]) -> bool:
    """The program may have been started more than once."""
    return any(getattr(callee.function, "__globals__", None) is vars(each) for each in modules)


class _CallRecorder:
    def __init__(self) -> None:
        self.callees: dict[str, Callee] = {}
        """Each as it was at its first call."""
        self._met: dict[tuple[int, int], object] = {}

    def note(self, frame: FrameType, event: str, argument: object) -> None:
        if event != "call" or (key := (id(frame.f_code), id(frame.f_globals))) in self._met:
            return
        # Kept, so that their addresses are not used again.
        self._met[key] = frame.f_code, frame.f_globals
        if is_guarded(frame.f_code):
            for name, function in _functions_running_in(frame):
                given = {key: plain_values.copied(value) for key, value in frame.f_locals.items()}
                self.callees[name] = Callee(name, function, given)


def _functions_running_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    code = frame.f_code
    for value in list(frame.f_globals.values()):
        if type(value) is FunctionType and value.__code__ is code:
            yield value.__qualname__, value
        elif issubclass(type(value), type):
            method = vars(value).get(code.co_name)
            function = getattr(method, "__func__", method)
            if getattr(function, "__code__", None) is code:
                is_bound = code.co_argcount and type(method) is not staticmethod
                owner = frame.f_locals[code.co_varnames[0]] if is_bound else None
                yield function.__qualname__, MethodType(function, owner) if is_bound else function
