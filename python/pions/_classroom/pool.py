"""Shares the copies that must be run between sandboxes, one thread each."""

from __future__ import annotations

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pions._assignment.assignment import Assignment
from pions._classroom.cache import Cache, copy_key, digest
from pions._classroom.standing import Standing, State, grade_copy, with_marks
from pions._copies.model import Copy
from pions._grading.evidence import Choice
from pions._sandbox import isolation
from pions._sandbox.host import SandboxClosed
from pions._sandbox.protections import Protections
from pions._sandbox.sandbox import Sandbox

MAX_PROCESSES = 64
_DEFAULT_MAX_PROCESSES = 8
# On Windows, Ctrl-C does not cut a wait short.
_POLL_SECONDS = 0.2

Progress = Callable[[int, int], None]
"""Is told how many copies are done, out of how many. It may raise `StopGrading`."""
PREPARING = 0, -1
"""What it is told while the confinement is being made ready."""


class Means(NamedTuple):
    processes: int | None = None
    isolation: str = isolation.AUTO


class StopGrading(Exception):
    """Ends a grading as Ctrl-C does."""


@dataclass
class Graded:
    protections: Protections = field(default_factory=lambda: Protections((), ()))
    standings: dict[tuple[str, str], Standing] = field(default_factory=dict)
    """By the copy's name and the exercise's."""
    interrupted: bool = False
    in_wasm: set[str] = field(default_factory=set)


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
    is_trusted: bool


def default_processes() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _DEFAULT_MAX_PROCESSES)


def grade_all(
    copies: Sequence[Copy],
    choices: Mapping[str, Mapping[str, Choice]],
    trusted: Collection[str],
    assignment: Assignment,
    cache: Cache,
    means: Means,
    progress: Progress,
) -> Graded:
    """Returns what was graded, even after Ctrl-C.

    `choices` are by copy, then by exercise. The `trusted` copies run outside WebAssembly.
    """
    if all(task.manual for task in assignment.tasks):
        return Graded()
    questions, graded = cache.questions(assignment), Graded()
    runs: dict[str, CopyRun] = {}
    jobs = []
    for copy in (each for each in copies if each.programs):
        own, is_trusted = choices.get(copy.name, {}), copy.name in trusted
        job = _Job(copy, own, copy_key(questions, copy, own, is_trusted), is_trusted)
        if kept := cache.read(digest(job.key, means.isolation), CopyRun):
            runs[copy.name] = kept
        else:
            jobs.append(job)

    def keep(job: _Job, run: CopyRun) -> None:
        runs[job.copy.name] = run
        is_sound = all(each.state is not State.FAULT for each in run.standings.values())
        cache.write(digest(job.key, means.isolation), run, is_lasting=is_sound)

    known = len(runs)

    def counted(done: int, total: int) -> None:
        progress(*(PREPARING if total < 0 else (known + done, known + total)))

    # What is kept must hold under any shares, so none is known while a copy runs.
    unshared = replace(assignment, shares={})
    held = []
    try:
        if jobs or not runs:
            held.append(_run_all(jobs, unshared, means, counted, keep))
    except isolation.NotConfined:
        # Nothing need run if the teacher has already had these copies run unconfined.
        for job in jobs:
            if not (kept := cache.read(digest(job.key, isolation.NONE), CopyRun)):
                raise
            runs[job.copy.name] = kept
    except (KeyboardInterrupt, StopGrading):
        # Whatever ends from now on may have been cut short, and is not a student's result.
        graded.interrupted = True
    held += [run.protections for run in runs.values()]
    graded.protections = min(held, key=lambda each: len(each.active), default=graded.protections)
    graded.in_wasm = {name for name, run in runs.items() if run.protections.is_by_wasm}
    for name, run in runs.items():
        for exercise, standing in run.under(assignment).items():
            graded.standings[name, exercise] = standing
    return graded


def _run_all(
    jobs: list[_Job],
    assignment: Assignment,
    means: Means,
    progress: Progress,
    keep: Callable[[_Job, CopyRun], None],
) -> Protections:
    waiting, finished = deque(jobs), 0
    done: queue.SimpleQueue[tuple[_Job, CopyRun]] = queue.SimpleQueue()
    progress(finished, len(jobs))
    with ExitStack() as stack:
        first = stack.enter_context(
            isolation.sandbox_for(means.isolation, lambda: progress(*PREPARING))
        )
        # Raises now if this machine cannot run copies at all.
        protections = first.protections
        for rank in range(min(means.processes or default_processes(), len(jobs))):
            sandbox = stack.enter_context(first.another()) if rank else first
            outside = stack.enter_context(Sandbox()) if protections.is_by_wasm else sandbox
            arguments = ((sandbox, outside), assignment, waiting, done)
            threading.Thread(target=_work, args=arguments, daemon=True).start()
        while finished < len(jobs):
            progress(finished, len(jobs))
            with suppress(queue.Empty):
                keep(*done.get(timeout=_POLL_SECONDS))
                finished += 1
    return protections


def _work(
    sandboxes: tuple[Sandbox, Sandbox],
    assignment: Assignment,
    waiting: deque[_Job],
    done: queue.SimpleQueue[tuple[_Job, CopyRun]],
) -> None:
    with suppress(IndexError, SandboxClosed):
        while job := waiting.popleft():
            sandbox = sandboxes[job.is_trusted]
            standings = grade_copy(sandbox, job.copy, assignment, job.choices)
            done.put((job, CopyRun(standings, _protections(sandbox))))


def _protections(sandbox: Sandbox) -> Protections:
    try:
        return sandbox.protections
    except OSError:  # No worker ever started, which the copy's standings say.
        return Protections((), ())
