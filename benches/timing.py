"""Side-by-side timing, shared by the benchmarks."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from unittest import mock

on_every_pair = mock.patch("pions._exercises.course.pairs._Pairs.patterns", lambda plan: None)
"""Decorates a check so that it takes no proof by patterns: it is then a unit of cost."""


def best_times(
    contenders: Mapping[str, Callable[[], object]],
    rounds: int = 7,
    clock: Callable[[], float] = time.perf_counter,
) -> dict[str, float]:
    """Each contender's best time in seconds. They take turns, so that drift hits all alike."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, work in contenders.items():
            start = clock()
            work()
            best[name] = min(best[name], clock() - start)
    return best
