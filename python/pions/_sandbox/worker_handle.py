"""The grader's handle on one confined process, which it watches from outside."""

from __future__ import annotations

import errno
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pions._sandbox import messages
from pions._sandbox.host import ProcessLost, SandboxError, garbled
from pions._sandbox.launchers import Launcher
from pions._sandbox.limits import (
    MEBIBYTE,
    OUT_OF_MEMORY,
    WASM_SLOWNESS,
    ProcessLimits,
    remove,
    sizes,
)
from pions._sandbox.messages import Flooded, Garbled, Message
from pions._sandbox.protections import WASM, Decoys
from pions._student.outcome import Cause
from pions._student.records import Malformed
from pions._student.session import Reply, Request
from pions._text.french import count

if TYPE_CHECKING:
    from psutil import Process

_TOO_SLOW = "Le programme est trop lent pour que la correction aboutisse."
_TOO_MUCH_DATA = "Le programme écrit trop de données sur le disque."
TICK_SECONDS = 0.05
# Where a sleeping worker cannot be told from one that waits for a processor, a longer stall is
# required: Windows gives a turn to any thread that has waited four seconds.
_PATIENCE = 4


@dataclass
class _WatchedRequest:
    blocked_ticks: int = 0
    first_cpu: float | None = None
    last_cpu: float | None = None


def out_of_memory(limits: ProcessLimits) -> ProcessLost:
    size = limits.memory_bytes // MEBIBYTE
    return ProcessLost(Cause.MEMORY, f"Le programme demande plus de {size} Mo de mémoire.")


class Watchdog:
    """Counts time in its own ticks, so a laptop that is put to sleep costs a student nothing."""

    def __init__(
        self, process: Process, scratch: Path, limits: ProcessLimits, launcher: Launcher
    ) -> None:
        self.excess: ProcessLost | None = None
        self._process = process
        self._scratch = scratch
        self._limits = limits
        self._interrupt = launcher.interrupt
        is_wasm = WASM in launcher.mechanisms
        self._tells_sleep = sys.platform == "linux" and not is_wasm
        self._slowness = WASM_SLOWNESS if is_wasm else 1
        self._cpu_at_start = sum(process.cpu_times()[:2])
        self._resident_at_start = process.memory_info().rss
        self._request: _WatchedRequest | None = None
        self._ticks = self._asleep_ticks = 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="pions-watchdog", daemon=True)
        self._thread.start()

    def begin_request(self) -> None:
        self._request = _WatchedRequest()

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
            except ProcessLost as excess:
                self.excess = excess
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
        cpu = (sum(self._process.cpu_times()[:2]) - self._cpu_at_start) / self._slowness
        self._check_cpu(request, cpu)
        self._check_blocked(request, has_moved=cpu != request.last_cpu)
        request.last_cpu = cpu

    def _check_cpu(self, request: _WatchedRequest, cpu: float) -> None:
        if request.first_cpu is None:
            request.first_cpu = cpu
        if cpu - request.first_cpu > self._limits.request_cpu_seconds:
            spent = count(self._limits.request_cpu_seconds, "seconde")
            raise ProcessLost(Cause.TIME, f"Le calcul n'est pas terminé au bout de {spent}.")
        if cpu > self._limits.total_cpu_seconds:
            raise ProcessLost(Cause.TIME, _TOO_SLOW)

    def _check_blocked(self, request: _WatchedRequest, has_moved: bool) -> None:
        if not has_moved and self._may_be_asleep():
            request.blocked_ticks += 1
            self._asleep_ticks += self._tells_sleep
        elif not self._tells_sleep:
            request.blocked_ticks = 0
        patience = 1 if self._tells_sleep else _PATIENCE
        if request.blocked_ticks * TICK_SECONDS > self._limits.blocked_seconds * patience:
            raise ProcessLost(Cause.TIME, "Le programme attend quelque chose qui n'arrive jamais.")
        if self._asleep_ticks * TICK_SECONDS > self._limits.total_blocked_seconds:
            raise ProcessLost(Cause.TIME, "Le programme passe son temps à attendre.")

    def _may_be_asleep(self) -> bool:
        return not self._tells_sleep or self._process.status() in ("sleeping", "stopped")

    def _check_memory(self) -> None:
        """Stops a worker that uses too much memory.

        macOS accepts a limit on address space without always enforcing it.
        """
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


_WINDOWS_CRASH = 0xC0000000
_FLOODED = "Le programme renvoie des résultats beaucoup trop volumineux."


class Grant(NamedTuple):
    readable: list[str]
    is_restricted: bool
    decoys: Decoys | None
    """For a worker that must first try its protections."""


class Worker:
    """Confined before it is told anything about a copy."""

    def __init__(
        self,
        launcher: Launcher,
        folder: Path,
        grant: Grant,
        limits: ProcessLimits,
        check_open: Callable[[], None],
    ) -> None:
        import psutil

        self._launcher = launcher
        self._limits = limits
        self._check_open = check_open
        self._scratch = Path(tempfile.mkdtemp(dir=folder))
        self._status: int | None = None
        self.running = True
        self.last_progress: Any = None
        pid, self._channel = launcher.start()
        try:
            process = psutil.Process(pid)
            self._channel.send(self._policy(grant, process.memory_info().vms))
            ready = self._channel.receive()
            self.mechanisms, self.refused = set(ready["mechanisms"]), set(ready["refused"])
            self._watchdog = Watchdog(process, self._scratch, limits, launcher)
        except BaseException as error:
            self._release()
            if isinstance(error, (psutil.Error, Garbled)):
                raise EOFError from error
            raise

    def _policy(self, grant: Grant, address_space: int) -> Message:
        return {
            **grant._asdict(),
            "mechanisms": self._launcher.mechanisms,
            "memory_bytes": self._limits.memory_bytes,
            "scratch": str(self._scratch),
            "address_space_bytes": address_space + self._limits.memory_bytes,
            "file_bytes": self._limits.file_bytes,
            # The watchdog, which can say why, comes first.
            "cpu_seconds": 2 * self._limits.total_cpu_seconds,
        }

    def ask(self, request: Request[Reply]) -> Reply:
        """The reply, which the student's code may have forged. Raises `ProcessLost`."""
        self._watchdog.begin_request()
        # If the process is gone, listening finds out why.
        with suppress(OSError):
            self._channel.send(messages.message_for(request))
        try:
            while messages.PROGRESS in (message := self._channel.receive()):
                self.last_progress = message[messages.PROGRESS]
            return messages.reply_in(message, request)
        except Flooded:
            self.stop()
            raise ProcessLost(Cause.CRASH, _FLOODED) from None
        except (Garbled, Malformed):
            self.stop()
            raise garbled() from None
        except SandboxError:
            self.stop()
            raise
        except (EOFError, OSError):
            self.stop()
            self._check_open()
            raise self._watchdog.excess or self._cause_of_death() from None
        finally:
            self._watchdog.end_request()

    def stop(self) -> None:
        if self.running:
            self._watchdog.stop()
            self._release()

    @property
    def launcher_lost(self) -> bool:
        return not self.running and self._status is None

    def _release(self) -> None:
        self.running = False
        self._status = self._launcher.stop()
        self._channel.close()
        remove(self._scratch)

    def _cause_of_death(self) -> Exception:
        status = self._status
        if status is None and "seccomp" in self.mechanisms:
            # No copy could have done it.
            return SandboxError("Un processus du correcteur a été arrêté de l'extérieur.")
        if status == OUT_OF_MEMORY:
            return out_of_memory(self._limits)
        if WASM in self.mechanisms and status != 0:
            return ProcessLost(Cause.HOST, "WebAssembly n'a pas pu aller au bout de ce programme.")
        if status is not None and 0 <= status < _WINDOWS_CRASH:
            return ProcessLost(
                Cause.CRASH, "Le programme a quitté Python sans renvoyer de résultat."
            )
        return ProcessLost(Cause.CRASH, "Le programme a provoqué l'arrêt brutal de Python.")
