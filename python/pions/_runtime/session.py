"""The student's side of an examination, and the shape of what it is asked.

Nothing here knows a right answer. In class grading it shares a process with the copy.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Protocol, TypeVar

from pions._runtime.guard import guarded
from pions._runtime.loader import Loader
from pions._runtime.reach import snapshot

Function = Callable[..., object]
Reply = TypeVar("Reply", covariant=True)


class Session:
    """A context manager around a student's functions. It leaves their variables as they were."""

    loader: Loader
    """For a copy that is read from its files."""

    def __init__(self, announce: Callable[[int], None] = lambda progress: None) -> None:
        self.announce = announce
        """Tells how far a request has got, in case it costs the process."""
        self.previous_list: object = None
        self._undo = ExitStack()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def take(self, functions: Sequence[Function]) -> None:
        """From now on, requests are about these: one function, or a pair."""
        self.functions = functions
        self.reach = self._undo.enter_context(guarded(functions))
        self.restore = snapshot(self.reach)
        self._undo.callback(self.restore)


class Request(Protocol[Reply]):
    """A record that says what to do. Its reply is a record too, and both may cross a pipe."""

    def answer(self, session: Session) -> Reply:
        """Runs on the student's side. Whatever it raises is a fault of the grader."""
