"""Shares the copies that must be run between sandboxes, one thread each."""

from __future__ import annotations

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

from pions._assignment.assignment import Assignment
from pions._classroom.cache import Cache, copy_key
from pions._classroom.standing import Standing, State, grade_copy, with_marks
from pions._copies.model import Copy
from pions._grading.evidence import Choice
from pions._sandbox.host import SandboxClosed
from pions._sandbox.sandbox import Protections, Sandbox

MAX_PROCESSES = 64
_DEFAULT_MAX_PROCESSES = 8
# On Windows, Ctrl-C does not cut a wait short.
_POLL_SECONDS = 0.2

Progress = Callable[[int, int], None]
"""Is told how many copies are done, out of how many. It may raise `StopGrading`."""


class StopGrading(Exception):
    """Ends a grading as Ctrl-C does."""


@dataclass
class Graded:
    protections: Protections = field(default_factory=lambda: Protections((), ()))
    standings: dict[tuple[str, str], Standing] = field(default_factory=dict)
    """By the copy's name and the exercise's."""
    interrupted: bool = False


@dataclass(frozen=True)
class CopyRun:
    """What one copy gave, unmarked, and what confined it."""

    standings: dict[str, Standing]
    protections: Protections

    def under(self, assignment: Assignment) -> dict[str, Standing]:
        """Marks it. The desk asks again after each word typed, so the last answer is kept."""
        last = vars(self).get("_last")
        if not last or last[0] is not assignment:
            last = vars(self)["_last"] = assignment, with_marks(self.standings, assignment)
        return dict(last[1])


@dataclass(frozen=True)
class _Job:
    copy: Copy
    choices: Mapping[str, Choice]
    key: str


def default_processes() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _DEFAULT_MAX_PROCESSES)


def grade_all(
    copies: Sequence[Copy],
    choices: Mapping[str, Mapping[str, Choice]],
    assignment: Assignment,
    cache: Cache,
    processes: int,
    progress: Progress,
) -> Graded:
    """Returns what was graded, even after Ctrl-C. `choices` are by copy, then by exercise."""
    if all(task.manual for task in assignment.tasks):
        return Graded()
    questions, graded = cache.questions(assignment), Graded()
    runs: dict[str, CopyRun] = {}
    jobs = []
    for copy in (each for each in copies if each.programs):
        own = choices.get(copy.name, {})
        job = _Job(copy, own, copy_key(questions, copy, own))
        if kept := cache.read(job.key, CopyRun):
            runs[copy.name] = kept
        else:
            jobs.append(job)

    def keep(job: _Job, run: CopyRun) -> None:
        runs[job.copy.name] = run
        is_sound = all(each.state is not State.FAULT for each in run.standings.values())
        cache.write(job.key, run, is_lasting=is_sound)

    known = len(runs)

    def counted(done: int, total: int) -> None:
        progress(known + done, known + total)

    # What is kept must hold under any shares, so none is known while a copy runs.
    unshared = replace(assignment, shares={})
    held = []
    try:
        if jobs or not runs:
            held.append(_run_all(jobs, unshared, processes, counted, keep))
    except (KeyboardInterrupt, StopGrading):
        # Whatever ends from now on may have been cut short, and is not a student's result.
        graded.interrupted = True
    held += [run.protections for run in runs.values()]
    graded.protections = min(held, key=lambda each: len(each.active), default=graded.protections)
    for name, run in runs.items():
        for exercise, standing in run.under(assignment).items():
            graded.standings[name, exercise] = standing
    return graded


def _run_all(
    jobs: list[_Job],
    assignment: Assignment,
    processes: int,
    progress: Progress,
    keep: Callable[[_Job, CopyRun], None],
) -> Protections:
    waiting, finished = deque(jobs), 0
    done: queue.SimpleQueue[tuple[_Job, CopyRun]] = queue.SimpleQueue()
    progress(finished, len(jobs))
    sandboxes = [Sandbox() for _ in range(max(1, min(processes, len(jobs))))]
    with ExitStack() as stack:
        for sandbox in sandboxes:
            stack.enter_context(sandbox)
            if sandbox is sandboxes[-1]:
                # Raises now if this machine cannot run copies at all.
                protections = sandbox.protections
            arguments = (sandbox, assignment, waiting, done)
            threading.Thread(target=_work, args=arguments, daemon=True).start()
        while finished < len(jobs):
            progress(finished, len(jobs))
            with suppress(queue.Empty):
                keep(*done.get(timeout=_POLL_SECONDS))
                finished += 1
    return protections


def _work(
    sandbox: Sandbox,
    assignment: Assignment,
    waiting: deque[_Job],
    done: queue.SimpleQueue[tuple[_Job, CopyRun]],
) -> None:
    with suppress(IndexError, SandboxClosed):
        while job := waiting.popleft():
            standings = grade_copy(sandbox, job.copy, assignment, job.choices)
            done.put((job, CopyRun(standings, _protections(sandbox))))


def _protections(sandbox: Sandbox) -> Protections:
    try:
        return sandbox.protections
    except OSError:  # No worker ever started, which the copy's standings say.
        return Protections((), ())
