"""The three ways in which work in a sandbox can be cut short."""

from __future__ import annotations


class SandboxClosed(Exception):
    """Raised in the grading thread when another thread closes its sandbox."""


class SandboxError(OSError):
    """A fault of the grader or of the machine, told in French. Never a student's verdict."""


class WorkerLost(Exception):
    """The student's code ended its process, or went past a limit."""

    def __init__(self, verdict: str, detail: str) -> None:
        super().__init__(detail)
        self.verdict = verdict
        """One of "erreur", "trop_long" and "memoire"."""
        self.detail = detail
        """A French sentence."""
