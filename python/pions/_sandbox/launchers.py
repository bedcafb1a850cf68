"""Three ways to get a fresh worker: fork it, spawn it, or make it in WebAssembly."""

from __future__ import annotations

import socket
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from pions._core import confinement
from pions._sandbox import interpreter, wasm_files
from pions._sandbox.limits import ProcessLimits
from pions._sandbox.messages import END, PROGRESS, Message, Pipe, WaryPipe
from pions._sandbox.protections import WASM

NUMBER = struct.Struct("i")
"""A pid or an exit status, from the fork server."""
LOG = "demarrage.log"
"""Where a process that fails to start says why."""
_GRACE_SECONDS = 10


class Launcher(Protocol):
    """Runs one process at a time."""

    mechanisms: tuple[str, ...]
    """Those that it applies from outside."""

    def start(self) -> tuple[int, Pipe]:
        """The new process's pid, and the channel to it."""

    def interrupt(self) -> None:
        """Frees whoever waits on the pipe. Any thread may call it."""

    def stop(self) -> int | None:
        """Kills the process if need be. Its exit status, or None when that was lost."""

    def close(self) -> None:
        """Ends every process, for good. Any thread may call it."""


def _start_python(
    role: str, folder: Path, *arguments: str, **streams: Any
) -> subprocess.Popen[bytes]:
    command, environment = interpreter.command(role, *arguments), interpreter.environment()
    with (folder / LOG).open("wb") as log:
        streams |= {"stderr": log, **interpreter.DETACHED}
        return subprocess.Popen(command, cwd=folder, env=environment, **streams)


class Spawner:
    def __init__(self, folder: Path, limits: ProcessLimits) -> None:
        self.mechanisms: tuple[str, ...] = ()
        self._folder = folder
        self._limits = limits
        self._process: subprocess.Popen[bytes] | None = None
        self._job: object = None

    def start(self) -> tuple[int, Pipe]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = self._process = _start_python("_worker:spawned_worker", self._folder, **pipes)
        assert process.stdin and process.stdout
        if sys.platform == "win32":
            self.mechanisms = ()
            with suppress(OSError):
                self._job = confinement.Job(process.pid, self._limits.memory_bytes)
                self.mechanisms = ("job",)
        return process.pid, WaryPipe(process.stdout, process.stdin)

    def interrupt(self) -> None:
        if self._process:
            self._process.kill()

    def stop(self) -> int | None:
        self.interrupt()
        status = self._process.wait() if self._process else None
        self._job = None
        return status

    def close(self) -> None:
        self.stop()


class _SharedPipe(WaryPipe):
    """One worker's use of a pipe that outlives it."""

    is_idle = False

    def send(self, message: Message) -> None:
        self.is_idle = False
        super().send(message)

    def receive(self) -> Message:
        message = super().receive()
        self.is_idle = PROGRESS not in message
        return message

    def close(self) -> None:
        pass


class WasmLauncher:
    """Keeps one process for worker after worker, until one of them has to be killed."""

    mechanisms: tuple[str, ...] = (WASM,)

    def __init__(self, compiled: Path, folder: Path, limits: ProcessLimits) -> None:
        self._folder = folder
        self._arguments = str(compiled), str(wasm_files.package() / "python")
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe: _SharedPipe | None = None

    def start(self) -> tuple[int, Pipe]:
        if not self._process or self._process.poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            role = "_sandbox.wasm_host:serve"
            self._process = _start_python(role, self._folder, *self._arguments, **pipes)
        assert self._process.stdin and self._process.stdout
        self._pipe = _SharedPipe(self._process.stdout, self._process.stdin)
        return self._process.pid, self._pipe

    def interrupt(self) -> None:
        if self._process:
            self._process.kill()

    def stop(self) -> int | None:
        process = self._process
        if not (process and process.stdin and process.stdout):
            return 0
        with suppress(OSError, ValueError):
            if self._pipe and self._pipe.is_idle:
                process.stdin.write(f"{END}\n".encode())
                process.stdin.flush()
                if process.stdout.readline(len(END) + 1).strip() == END.encode():
                    return 0
        process.kill()
        status = process.wait()
        # Only now: at the end of its input, it would remove the folder.
        Pipe(process.stdout, process.stdin).close()
        return status

    def close(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()


if sys.platform != "win32":

    class Forker:
        mechanisms: tuple[str, ...] = ()

        def __init__(self, folder: Path) -> None:
            self._control, theirs = socket.socketpair()
            # The program that embeds the grader may have set a default time-out.
            self._control.setblocking(True)
            with theirs:
                theirs.setblocking(True)
                self._server = _start_python(
                    "_worker:fork_server", folder, stdin=theirs, stdout=subprocess.DEVNULL
                )
            self._link: socket.socket | None = None

        def start(self) -> tuple[int, Pipe]:
            link, theirs = socket.socketpair()
            self._link = link
            link.setblocking(True)
            with theirs:
                theirs.setblocking(True)
                socket.send_fds(self._control, [b"+"], [theirs.fileno()])
                pid = self._number()
            return pid, WaryPipe(link.makefile("rb"), link.makefile("wb"))

        def interrupt(self) -> None:
            if link := self._link:
                with suppress(OSError):
                    link.shutdown(socket.SHUT_RDWR)

        def stop(self) -> int | None:
            try:
                self._control.sendall(b"-")
                return self._number()
            except (OSError, EOFError):
                return None
            finally:
                if self._link:
                    self._link.close()

        def close(self) -> None:
            # The server answers the end of its input by killing its worker.
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_RDWR)
            try:
                self._server.wait(_GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                self._server.kill()
                self._server.wait()
            self.interrupt()
            self._control.close()

        def _number(self) -> int:
            data = self._control.recv(NUMBER.size, socket.MSG_WAITALL)
            if len(data) < NUMBER.size:
                raise EOFError
            return int(NUMBER.unpack(data)[0])


def best_launcher(folder: Path, limits: ProcessLimits) -> Launcher:
    if sys.platform == "win32":
        return Spawner(folder, limits)
    else:
        return Forker(folder)
