"""What runs in the sandbox's own processes: the fork server, and a worker's first steps."""

from __future__ import annotations

import gc
import json
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from pions._core import confinement
from pions._play.worker.game_requests import OpenGame, Play
from pions._play.worker.observed_calls import Rehearse
from pions._repair.worker.repair_requests import ProposeEdits, TryEdits
from pions._sandbox import audit
from pions._sandbox.launchers import NUMBER
from pions._sandbox.limits import OUT_OF_MEMORY, remove
from pions._sandbox.messages import Message, Pipe, answered, as_line, prepare, serve
from pions._sandbox.protections import Decoys, refusals
from pions._student.call.cases import ExamKey, exam_for
from pions._student.call.describe import Describe
from pions._student.call.forbidden_uses import FindUses
from pions._student.call.run_cases import RunCases
from pions._student.call.versions import RunVersion, WrittenLines
from pions._student.environment import contained
from pions._student.load.load_requests import Load, Read
from pions._student.session import Session

_FOR_THE_SYSTEM = (
    *("readable", "is_restricted", "scratch"),
    *("address_space_bytes", "file_bytes", "cpu_seconds"),
)


def spawned_worker() -> NoReturn:
    """Runs a worker started from nothing, which talks over its standard input and output."""
    _work(Pipe(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")))


def warm_up() -> None:
    """Does once what nearly every worker would do. An exam lists its cases only when asked."""
    prepare(FindUses, RunVersion, WrittenLines)
    prepare(Read, Load, Describe, RunCases, OpenGame, Play, Rehearse, ProposeEdits, TryEdits)
    for exercise in ("victoire", "positionnement"):
        usual = ExamKey(exercise, 6, 4, repeats=False, holes=False, is_glance=False)
        exam_for(usual)
        for short in (usual._replace(is_glance=True), usual._replace(is_patterns=True)):
            len(exam_for(short))
    with contained():
        pass


def instance(announce: Callable[[int], None]) -> Callable[[str], str]:
    """Makes a WebAssembly worker, which answers line by line. With no memory left, it says ""."""
    session, leave = Session(announce), os._exit

    def answer(line: str) -> str:
        try:
            message = json.loads(line)
            is_the_policy = "mechanisms" in message
            return as_line(_ready(message, []) if is_the_policy else answered(message, session))
        except MemoryError:
            return ""
        except KeyboardInterrupt:
            leave(0)

    return answer


if sys.platform != "win32":

    def fork_server() -> None:
        """Forks one worker at a time. It never sees a copy, so no worker inherits another's."""
        control = socket.socket(fileno=os.dup(0))
        folder = os.getcwd()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        warm_up()
        # Spares each worker the copying of pages that a collection would touch.
        gc.freeze()
        try:
            with suppress(ConnectionError):
                while descriptors := socket.recv_fds(control, 1, 1)[1]:
                    _run_worker(control, descriptors[0])
        finally:
            # The grader may have been killed, leaving nobody else to do it.
            remove(folder)
        os._exit(0)

    def _run_worker(control: socket.socket, descriptor: int) -> None:
        pid = os.fork()
        if pid == 0:
            control.close()
            os.setsid()
            _work(Pipe(os.fdopen(descriptor, "rb"), os.fdopen(os.dup(descriptor), "wb")))
        try:
            os.close(descriptor)
            control.sendall(NUMBER.pack(pid))
            # Returns when the grader asks, or is gone. Until then the pid cannot be reused.
            control.recv(1)
        finally:
            for kill in (os.kill, os.killpg):
                with suppress(OSError):
                    kill(pid, signal.SIGKILL)
            _, status = os.waitpid(pid, 0)
        control.sendall(NUMBER.pack(os.waitstatus_to_exitcode(status)))


def _work(channel: Pipe) -> NoReturn:
    # Bound now, since the copy may replace it.
    leave = os._exit
    try:
        try:
            channel.send(_confine(channel.receive()))
        except Exception:
            traceback.print_exc()
            raise
        serve(channel)
    except MemoryError:
        leave(OUT_OF_MEMORY)
    finally:
        leave(1)


def _confine(policy: Message) -> Message:
    scratch: str = policy["scratch"]
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch))
    sys.dont_write_bytecode = True
    nowhere = os.open(os.devnull, os.O_RDWR)
    mechanisms = confinement.confine(**{name: policy[name] for name in _FOR_THE_SYSTEM})
    for standard_stream in range(2):
        os.dup2(nowhere, standard_stream)
    # Before the hook, whose refusals would prove nothing.
    ready = _ready(policy, mechanisms)
    if not {"landlock", "seccomp"} <= set(mechanisms):
        audit.install(policy["readable"], scratch)
    os.dup2(nowhere, 2)
    return ready


def _ready(policy: Message, own: list[str]) -> Message:
    mechanisms, decoys = {*policy["mechanisms"], *own}, policy["decoys"]
    refused = refusals(Decoys(*decoys), mechanisms) if decoys else []
    return {"mechanisms": sorted(mechanisms), "refused": refused}
