"""What a judge needs of the place where a student's code runs, and how that can fail."""

from __future__ import annotations

from typing import Any, Protocol

from pions._student.outcome import Cause, Loss
from pions._student.session import Reply, Request, Session


class SandboxClosed(Exception):
    """Raised in the grading thread when another thread closes its sandbox."""


class SandboxError(OSError):
    """A fault of the grader or of the machine, told in French. Never a student's verdict."""


class ProcessLost(Exception):
    """The student's code ended its process, or went past a limit."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.loss = Loss(cause, detail)


def garbled() -> ProcessLost:
    return ProcessLost(Cause.CRASH, "Le programme a perturbé ses échanges avec le correcteur.")


class Host(Protocol):
    def ask(self, request: Request[Reply]) -> Reply:
        """Answers a request. After raising `ProcessLost`, it starts afresh."""


class Process(Host, Protocol):
    running: bool
    last_progress: Any
    """What it last announced on its way to a reply."""

    def stop(self) -> None: ...


class LocalHost:
    """This very process, as for `verifier`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def ask(self, request: Request[Reply]) -> Reply:
        return request.answer(self._session)
