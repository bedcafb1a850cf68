"""Shares the exercises out between sandboxes, one thread each."""

from __future__ import annotations

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from pions._classroom.standing import Standing, State, grade_exercise
from pions._copies.model import Copy
from pions._grading.assignment import Assignment
from pions._hosts.errors import SandboxClosed
from pions._hosts.sandbox.protections import Protections
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.task import Task

MAX_PROCESSES = 64
_DEFAULT_MAX_PROCESSES = 8
# On Windows, Ctrl-C does not cut a wait short.
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class _Job:
    copy: Copy
    task: Task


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
    tasks = [task for task in assignment.tasks if not task.manual]
    waiting = deque(_Job(copy, task) for copy in copies if copy.programs for task in tasks)
    total, run = len(waiting), Graded()
    done: queue.SimpleQueue[tuple[_Job, Standing]] = queue.SimpleQueue()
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
            while len(run.standings) < total:
                progress(len(run.standings) // len(tasks), total // len(tasks))
                with suppress(queue.Empty):
                    job, standing = done.get(timeout=_POLL_SECONDS)
                    run.standings[job.copy.name, job.task.name] = standing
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
    waiting: deque[_Job],
    done: queue.SimpleQueue[tuple[_Job, Standing]],
) -> None:
    with suppress(IndexError, SandboxClosed):
        while job := waiting.popleft():
            done.put((job, _standing(sandbox, job, assignment)))


def _standing(sandbox: Sandbox, job: _Job, assignment: Assignment) -> Standing:
    try:
        return grade_exercise(sandbox, job.copy, job.task, assignment)
    except SandboxClosed:
        raise
    except BaseException as fault:  # A Rust panic or a teacher's `exit()` is no `Exception`.
        cause = str(fault) or type(fault).__name__
        return Standing(State.FAULT, reason=f"le correcteur a échoué, pas l'élève ({cause[:300]})")
