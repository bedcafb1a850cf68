"""Finds a function in a student's program, and runs it in a confined process."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pions._program.source import Source
from pions._sandbox import Sandbox


def grade(
    sandbox: Sandbox, source: Source, siblings: Sequence[Source], task: Any, setting: Any
) -> Any:
    """Grades one exercise of one file, in a fresh confined process."""
    raise NotImplementedError("waits for the grading engine")
