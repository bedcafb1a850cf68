"""Shares the copies out between sandboxes, one thread each."""

from __future__ import annotations

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from pions._classroom.standing import Standing, grade_copy, with_marks
from pions._copies.model import Copy
from pions._grading.assignment import Assignment
from pions._hosts.errors import SandboxClosed
from pions._hosts.sandbox.protections import Protections
from pions._hosts.sandbox.sandbox import Sandbox

MAX_PROCESSES = 64
_DEFAULT_MAX_PROCESSES = 8
# On Windows, Ctrl-C does not cut a wait short.
_POLL_SECONDS = 0.2


@dataclass
class Graded:
    protections: Protections = field(default_factory=lambda: Protections((), ()))
    standings: dict[tuple[str, str], Standing] = field(default_factory=dict)
    """By the copy's name and the exercise's."""
    interrupted: bool = False


def default_processes() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _DEFAULT_MAX_PROCESSES)


def grade_all(
    copies: Sequence[Copy],
    assignment: Assignment,
    processes: int,
    progress: Callable[[int, int], None],
) -> Graded:
    """Returns what was graded, even after Ctrl-C."""
    waiting = deque(copy for copy in copies if copy.programs)
    total, finished, run = len(waiting), 0, Graded()
    done: queue.SimpleQueue[tuple[Copy, dict[str, Standing]]] = queue.SimpleQueue()
    sandboxes = [Sandbox() for _ in range(max(1, min(processes, total)))]
    try:
        with ExitStack() as stack:
            for sandbox in sandboxes:
                stack.enter_context(sandbox)
                if sandbox is sandboxes[-1]:
                    # Raises now if this machine cannot run copies at all.
                    run.protections = sandbox.protections
                arguments = (sandbox, assignment, waiting, done)
                threading.Thread(target=_work, args=arguments, daemon=True).start()
            while finished < total:
                progress(finished, total)
                with suppress(queue.Empty):
                    copy, standings = done.get(timeout=_POLL_SECONDS)
                    finished += 1
                    for name, standing in with_marks(standings, assignment).items():
                        run.standings[copy.name, name] = standing
    except KeyboardInterrupt:
        # Whatever ends from now on may have been cut short, and is not a student's result.
        run.interrupted = True
    run.protections = _weakest(sandboxes) or run.protections
    return run


def _weakest(sandboxes: list[Sandbox]) -> Protections | None:
    held = []
    for sandbox in sandboxes:
        with suppress(SandboxClosed):  # This one never ran a copy.
            held.append(sandbox.protections)
    return min(held, key=lambda protections: len(protections.active), default=None)


def _work(
    sandbox: Sandbox,
    assignment: Assignment,
    waiting: deque[Copy],
    done: queue.SimpleQueue[tuple[Copy, dict[str, Standing]]],
) -> None:
    with suppress(IndexError, SandboxClosed):
        while copy := waiting.popleft():
            done.put((copy, grade_copy(sandbox, copy, assignment)))
