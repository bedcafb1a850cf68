"""Watches a worker from the grader's side, where the student's code cannot reach."""

from __future__ import annotations

import errno
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.limits import MEBIBYTE, ProcessLimits
from pions._hosts.sandbox.scratch import sizes
from pions._runtime.outcome import Cause
from pions._text.french import count

if TYPE_CHECKING:
    from psutil import Process

_TOO_SLOW = "Le programme est trop lent pour que la correction aboutisse."
_TOO_MUCH_DATA = "Le programme écrit trop de données sur le disque."
TICK_SECONDS = 0.05
# Only Linux tells a sleeping process from one that waits for a processor. Elsewhere a longer
# stall is required: Windows gives a turn to any thread that has waited four seconds.
_TELLS_SLEEP = sys.platform == "linux"
_PATIENCE = 1 if _TELLS_SLEEP else 4


@dataclass
class _Request:
    blocked_ticks: int = 0
    first_cpu: float | None = None
    last_cpu: float | None = None


def out_of_memory(limits: ProcessLimits) -> ProcessLost:
    size = limits.memory_bytes // MEBIBYTE
    return ProcessLost(Cause.MEMORY, f"Le programme demande plus de {size} Mo de mémoire.")


class Watchdog:
    """Counts time in its own ticks, so a laptop that is put to sleep costs a student nothing."""

    def __init__(
        self, process: Process, scratch: Path, limits: ProcessLimits, interrupt: Callable[[], None]
    ) -> None:
        self.breach: ProcessLost | None = None
        self._process = process
        self._scratch = scratch
        self._limits = limits
        self._interrupt = interrupt
        self._resident_at_start = process.memory_info().rss
        self._request: _Request | None = None
        self._ticks = self._asleep_ticks = 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="pions-watchdog", daemon=True)
        self._thread.start()

    def begin_request(self) -> None:
        self._request = _Request()

    def end_request(self) -> None:
        self._request = None

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        import psutil

        while not self._stopped.wait(TICK_SECONDS):
            try:
                # A process that has just ended cannot be measured, and need not be.
                with suppress(psutil.Error):
                    self._check_time()
                    self._check_memory()
                self._check_scratch()
            except ProcessLost as breach:
                self.breach = breach
                with suppress(psutil.Error):
                    self._process.kill()
                self._interrupt()
                return

    def _check_time(self) -> None:
        request = self._request
        if request is None:
            return
        self._ticks += 1
        if self._ticks * TICK_SECONDS > self._limits.total_wall_seconds:
            raise ProcessLost(Cause.TIME, _TOO_SLOW)
        cpu = sum(self._process.cpu_times()[:2])
        self._check_cpu(request, cpu)
        self._check_blocked(request, has_moved=cpu != request.last_cpu)
        request.last_cpu = cpu

    def _check_cpu(self, request: _Request, cpu: float) -> None:
        if request.first_cpu is None:
            request.first_cpu = cpu
        if cpu - request.first_cpu > self._limits.request_cpu_seconds:
            spent = count(self._limits.request_cpu_seconds, "seconde")
            raise ProcessLost(Cause.TIME, f"Le calcul n'est pas terminé au bout de {spent}.")
        if cpu > self._limits.total_cpu_seconds:
            raise ProcessLost(Cause.TIME, _TOO_SLOW)

    def _check_blocked(self, request: _Request, has_moved: bool) -> None:
        if not has_moved and self._may_be_asleep():
            request.blocked_ticks += 1
            self._asleep_ticks += _TELLS_SLEEP
        elif not _TELLS_SLEEP:
            request.blocked_ticks = 0
        if request.blocked_ticks * TICK_SECONDS > self._limits.blocked_seconds * _PATIENCE:
            raise ProcessLost(Cause.TIME, "Le programme attend quelque chose qui n'arrive jamais.")
        if self._asleep_ticks * TICK_SECONDS > self._limits.total_blocked_seconds:
            raise ProcessLost(Cause.TIME, "Le programme passe son temps à attendre.")

    def _may_be_asleep(self) -> bool:
        return not _TELLS_SLEEP or self._process.status() in ("sleeping", "stopped")

    def _check_memory(self) -> None:
        """macOS accepts a limit on address space without always enforcing it."""
        if self._process.memory_info().rss - self._resident_at_start > self._limits.memory_bytes:
            raise out_of_memory(self._limits)

    def _check_scratch(self) -> None:
        limits = self._limits
        try:
            found = list(islice(sizes(self._scratch), limits.scratch_files + 1))
        except OSError as error:
            # Anything else is a passing state, such as a folder that Windows is deleting.
            if error.errno == errno.ENAMETOOLONG:
                raise ProcessLost(Cause.MEMORY, _TOO_MUCH_DATA) from None
            return
        if len(found) > limits.scratch_files or sum(found) > limits.scratch_bytes:
            raise ProcessLost(Cause.MEMORY, _TOO_MUCH_DATA)
