"""A supply of confined workers, and the protections that hold for them."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from pions._sandbox import interpreter
from pions._sandbox.host import Process, SandboxClosed, SandboxError
from pions._sandbox.launchers import LOG, Launcher, best_launcher
from pions._sandbox.limits import ProcessLimits, remove
from pions._sandbox.protections import Protections, decoys_in, given_by
from pions._sandbox.worker_handle import Grant, Worker


class Sandbox:
    """Starts confined workers, one at a time. Use one per grading thread."""

    def __init__(
        self,
        limits: ProcessLimits | None = None,
        launcher: Callable[[Path, ProcessLimits], Launcher] = best_launcher,
        is_restricted: bool = True,
    ) -> None:
        """Without `is_restricted`, the system only limits time and memory."""
        self.limits, self._is_restricted = limits or ProcessLimits(), is_restricted
        self._new_launcher = launcher
        self._readable = interpreter.readable_paths()
        self._lock = threading.Lock()
        self._closed = False
        self._launched: tuple[Launcher, Path] | None = None
        self._worker: Worker | None = None
        self._first: Worker | None = None

    def another(self) -> Sandbox:
        return Sandbox(self.limits, self._new_launcher, self._is_restricted)

    @property
    def protections(self) -> Protections:
        """What the first worker was refused. If there was none, one is started to find out."""
        if self._first is None:
            self.fresh_worker().stop()
        assert self._first
        return given_by(self._first.refused, self._first.mechanisms)

    def fresh_worker(self) -> Process:
        """Stops the previous one. Raises `SandboxError` or `SandboxClosed`."""
        if self._worker:
            self._worker.stop()
            if self._worker.launcher_lost:
                self._shut_down()
        try:
            launcher, folder = self._launch()
            with nullcontext() if self._first else decoys_in(folder) as decoys:
                grant = Grant(self._readable, self._is_restricted, decoys)
                worker = Worker(launcher, folder, grant, self.limits, self._check_open)
        except (OSError, EOFError) as error:
            self._check_open()
            raise self._failure_to_start(error) from error
        finally:
            self._worker = None
        self._worker, self._first = worker, self._first or worker
        if not self._first.mechanisms <= worker.mechanisms:
            worker.stop()
            raise SandboxError("Le système a cessé d'isoler les copies pendant la correction.")
        if self._closed:
            worker.stop()
            raise SandboxClosed
        return worker

    @contextmanager
    def worker(self) -> Iterator[Process]:
        """Gives a fresh worker, which is stopped afterwards."""
        worker = self.fresh_worker()
        try:
            yield worker
        finally:
            worker.stop()

    def close(self) -> None:
        """Kills this sandbox's processes at once. Any thread may call it."""
        self._closed = True
        self._shut_down()

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._closed:
            raise SandboxClosed

    def _launch(self) -> tuple[Launcher, Path]:
        with self._lock:
            self._check_open()
            if self._launched is None:
                folder = Path(tempfile.mkdtemp(prefix="pions-")).resolve()
                try:
                    self._launched = self._new_launcher(folder, self.limits), folder
                except OSError:
                    remove(folder)
                    raise
            return self._launched

    def _shut_down(self) -> None:
        with self._lock:
            if self._launched:
                launcher, folder = self._launched
                self._launched = None
                launcher.close()
                remove(folder)

    def _failure_to_start(self, error: Exception) -> SandboxError:
        cause = str(error)
        if self._launched and (log := self._launched[1] / LOG).exists():
            lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            cause = lines[-1] if lines else cause
        self._shut_down()
        return SandboxError(
            "Impossible de démarrer le processus Python qui exécute les copies"
            + (f" ({cause})." if cause else ".")
        )
