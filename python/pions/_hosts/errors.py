"""The ways in which a host's work can be cut short."""

from __future__ import annotations

from pions._runtime.outcome import Cause, Loss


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
