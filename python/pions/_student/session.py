"""The student's side of an examination, and the shape of what it is asked.

Nothing here knows a right answer. In class grading it shares a process with the copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from enum import EnumMeta
from typing import Any, Protocol, TypeVar, cast

from pions._source.program import Program
from pions._student import plain_values
from pions._student.functions import Callee, Function, Reach
from pions._student.guard import guarded

_State = TypeVar("_State")
Reply = TypeVar("Reply", covariant=True)


class Session:
    """A context manager around a student's functions. It leaves their variables as they were."""

    def __init__(self, announce: Callable[[int], None] = lambda progress: None) -> None:
        self.announce = announce
        """Tells how far a request has got, in case it costs the process."""
        self.program = Program(())
        """Empty for functions that are not read from a file."""
        self.callees: dict[str, Callee] = {}
        self.previous_list: object = None
        self.tidy_files: Callable[[], None] = lambda: None
        self._graded: Sequence[str] = ()
        self._kept: dict[type, Any] = {}
        self._undo = ExitStack()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def keep(self, state: _State) -> _State:
        """Keeps one object of each class for later requests, such as a copy's loader."""
        self._kept[type(state)] = state
        return state

    def kept(self, kind: type[_State]) -> _State | None:
        return self._kept.get(kind)

    def take(
        self,
        functions: Sequence[Function],
        names: Sequence[str] = ("",),
        seen: Iterable[Callee] = (),
    ) -> None:
        """Makes these functions the subject of later requests.

        `seen` ones have the state of a real call.
        """
        self._undo.enter_context(guarded(functions))
        self.callees = {name: Callee(name, function) for name, function in zip(names, functions)}
        self.callees.update((callee.name, callee) for callee in seen)
        for callee in self.callees.values():
            self._undo.callback(callee.reset)
        self.focus(list(self.callees))

    def focus(self, names: Sequence[str]) -> list[Callee]:
        """Chooses the functions that are being graded, and sets `functions` and `reach` to
        theirs."""
        callees = [self.callees[name] for name in names]
        if names != self._graded:
            self._graded = names
            self.functions = [callee.function for callee in callees]
            self.reach = callees[0].reach if len(callees) == 1 else Reach(self.functions)
        return callees

    def restore(self) -> None:
        """Puts back the variables of the functions that are being graded."""
        for name in self._graded:
            self.callees[name].reset()

    def real(self, value: Any) -> Any:
        """Gives back the member of an enum that crossed the pipe as its description.

        This gives the member back.
        """
        if type(value) in (list, tuple):
            return type(value)(map(self.real, value))
        if type(value) is not plain_values.Opaque:
            return value
        enums = (each for each in self.reach.values if issubclass(type(each), EnumMeta))
        members = (member for enum in enums for member in cast(Any, enum))
        return next(
            (each for each in members if plain_values.encode(each) == plain_values.encode(value)),
            value,
        )


class Request(Protocol[Reply]):
    """A record that says what to do. Its reply is a record too, and both may cross a pipe."""

    def answer(self, session: Session) -> Reply:
        """Runs on the student's side. Whatever it raises is a fault of the grader."""
