"""The grader's handle on one confined process."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pions._hosts.errors import ProcessLost, SandboxError, garbled
from pions._hosts.sandbox import wire
from pions._hosts.sandbox.channel import Flooded, Garbled, Message
from pions._hosts.sandbox.launchers import Launcher
from pions._hosts.sandbox.limits import OUT_OF_MEMORY, ProcessLimits
from pions._hosts.sandbox.scratch import remove
from pions._hosts.sandbox.watchdog import Watchdog, out_of_memory
from pions._runtime.outcome import Cause
from pions._runtime.records import Malformed
from pions._runtime.session import Reply, Request

_WINDOWS_CRASH = 0xC0000000
_FLOODED = "Le programme renvoie des résultats beaucoup trop volumineux."


class Worker:
    """Confined before it is told anything about a copy."""

    def __init__(
        self,
        launcher: Launcher,
        folder: Path,
        readable: list[str],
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
        """What the worker last announced on its way to a reply."""
        pid, self._channel = launcher.start()
        try:
            process = psutil.Process(pid)
            self._channel.send(self._policy(readable, process.memory_info().vms))
            self.mechanisms = {*self._channel.receive()["mechanisms"], *launcher.mechanisms}
            self._watchdog = Watchdog(process, self._scratch, limits, launcher.interrupt)
        except BaseException as error:
            self._release()
            if isinstance(error, (psutil.Error, Garbled)):
                raise EOFError from error
            raise

    def _policy(self, readable: list[str], address_space: int) -> Message:
        return {
            "readable": readable,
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
            self._channel.send(wire.message_for(request))
        try:
            while wire.PROGRESS in (message := self._channel.receive()):
                self.last_progress = message[wire.PROGRESS]
            return wire.reply_in(message, request)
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
            raise self._watchdog.breach or self._cause_of_death() from None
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
        if status is not None and 0 <= status < _WINDOWS_CRASH:
            return ProcessLost(
                Cause.CRASH, "Le programme a quitté Python sans renvoyer de résultat."
            )
        return ProcessLost(Cause.CRASH, "Le programme a provoqué l'arrêt brutal de Python.")
