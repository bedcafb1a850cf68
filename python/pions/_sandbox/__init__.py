"""Confined processes in which students' code runs."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Protections:
    """What guards this run and what does not, as short French phrases."""

    active: tuple[str, ...]
    missing: tuple[str, ...]


class Sandbox:
    """Starts confined workers, one at a time. Use one per grading thread."""

    @property
    def protections(self) -> Protections:
        return Protections((), ())

    def close(self) -> None:
        """Kills this sandbox's processes at once. Any thread may call it."""

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class SandboxClosed(Exception):
    """Raised in the grading thread when `close` cuts its work short."""


class SandboxError(OSError):
    """A fault of the grader or the machine, told in French. Never a student's verdict."""
