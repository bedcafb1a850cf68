"""How much of the machine one worker may use."""

from __future__ import annotations

from dataclasses import dataclass

MEBIBYTE = 1 << 20
OUT_OF_MEMORY = 113
"""The exit status of a worker that has no memory left to reply with."""


@dataclass(frozen=True)
class ProcessLimits:
    request_cpu_seconds: float = 5
    total_cpu_seconds: int = 300
    blocked_seconds: float = 3
    """Within one request, asleep rather than computing or waiting for a processor."""
    total_blocked_seconds: float = 20
    total_wall_seconds: float = 1200
    """A backstop, far beyond what a busy machine makes of an honest check."""
    memory_bytes: int = 512 * MEBIBYTE
    """On top of what the interpreter uses at the start."""
    file_bytes: int = 16 * MEBIBYTE
    scratch_bytes: int = 32 * MEBIBYTE
    scratch_files: int = 1000
