"""Workers that live in this very process, for a browser's Python, which can start no other.

They confine nothing, and serve only a student who checks their own work.
"""

from __future__ import annotations

import builtins
import io
import linecache
import os
import sys
import tempfile
import warnings
from contextlib import ExitStack, suppress
from typing import Any

from pions._sandbox import messages
from pions._sandbox.host import ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._student import data_files, environment, whose_fault
from pions._student.outcome import Cause
from pions._student.session import Reply, Request, Session


class InProcessWorker:
    """Puts back, when it stops, what a process would have taken away with it."""

    def __init__(self) -> None:
        self.running = True
        self.last_progress: Any = None
        undo = self._undo = ExitStack()
        scratch = undo.enter_context(tempfile.TemporaryDirectory(prefix="pions-"))
        undo.callback(os.chdir, os.getcwd())
        os.chdir(scratch)
        undo.callback(_forget_the_copy, dict(sys.modules))
        for names in (vars(builtins), vars(io), linecache.cache):
            undo.callback(_restore, names, dict(names))
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        for name in ("argv", "path"):
            undo.callback(setattr, sys, name, list(getattr(sys, name)))
        undo.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        self._session = undo.enter_context(Session())

    def ask(self, request: Request[Reply]) -> Reply:
        """Goes through the same messages as between processes, and so gives the same verdicts."""
        try:
            reply = messages.answered(messages.message_for(request), self._session)
        except (MemoryError, RecursionError):
            self.stop()
            raise ProcessLost(Cause.MEMORY, "Le programme remplit toute la mémoire.") from None
        return messages.reply_in(reply, request)

    def stop(self) -> None:
        self.running = False
        self._undo.close()


def _restore(names: dict[str, Any], before: dict[str, Any]) -> None:
    for name in names.keys() - before.keys():
        del names[name]
    names.update(before)


def _forget_the_copy(modules: dict[str, Any]) -> None:
    """A library stays imported. A copy's own module, or a stand-in, has no `__spec__`."""
    for name in sys.modules.keys() - modules.keys():
        with suppress(Exception):
            if vars(sys.modules[name]).get("__spec__") is None and "." not in name:
                del sys.modules[name]
    sys.modules.update(modules)
    whose_fault.GAPS.clear()
    whose_fault.TYPED = {}
    environment.allow_recursion(0)
    data_files.forget_encodings()


class InProcess(Sandbox):
    def __init__(self) -> None:
        self._latest: InProcessWorker | None = None

    def fresh_worker(self) -> InProcessWorker:
        self.close()
        self._latest = InProcessWorker()
        return self._latest

    def close(self) -> None:
        if self._latest:
            self._latest.stop()


def for_own_work() -> Sandbox:
    return InProcess() if sys.platform in ("emscripten", "wasi") else Sandbox()
