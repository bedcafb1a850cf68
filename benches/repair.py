"""The search for a repair, beside an exhaustive check of the same function without its faults.

python benches/repair.py
"""

from __future__ import annotations

import linecache
import statistics
import time
from collections.abc import Iterator
from itertools import combinations
from typing import Any
from unittest import mock

from timing import on_every_pair

import pions
from pions._grading import judge_function
from pions._repair.function_repair import with_repair
from pions._report.rapport import Rapport

ONE_LOOP = """\
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal
"""
TWO_PASSES = """\
def positionnement(secret, proposition):
    reste, autres = [], []
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        else:
            reste.append(secret[i])
            autres.append(proposition[i])
    for pion in autres:
        if pion in reste:
            reste.remove(pion)
            mal += 1
    return bien, mal
"""
VICTORY = """\
def victoire(secret, proposition):
    bien = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
    return bien == len(secret)
"""
# The last one takes away more than a small edit can put back: the search then runs to its end.
FAULTS = (
    ("range(len(secret))", "range(len(secret) - 1)"),
    ("] == secret", "] != secret"),
    ("bien += 1", "bien =+ 1"),
    ("    return", "        return"),
    ("if proposition", "if propositon"),
    ("secret[i]:", "sorted(secret * 2)[2 * i]:"),
)


def versions(source: str) -> Iterator[str]:
    """With each fault, then with each two."""
    for faults in (*combinations(FAULTS, 1), *combinations(FAULTS, 2)):
        faulty = source
        for old, new in faults:
            faulty = faulty.replace(old, new, 1)
        yield faulty


def verify(source: str, name: str) -> Rapport:
    filename = f"<{hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    namespace: dict[str, Any] = {}
    exec(compile(source, filename, "exec"), namespace)
    return pions.verifier(namespace[name], afficher=False)


def search_time(source: str, name: str) -> float:
    times = []

    def timed(*arguments: Any) -> Any:
        start = time.process_time()
        result = with_repair(*arguments)
        times.append(time.process_time() - start)
        return result

    with mock.patch.object(judge_function, "with_repair", timed):
        verify(source, name)
    return sum(times)


@on_every_pair
def check_time(source: str, name: str) -> float:
    start = time.process_time()
    if not verify(source, name).ok:
        raise SystemExit(f"{name} was not proved right")
    return time.process_time() - start


if __name__ == "__main__":
    every = []
    for label, source in (("one loop", ONE_LOOP), ("two passes", TWO_PASSES), ("victory", VICTORY)):
        name = source[len("def ") : source.index("(")]
        check = min(check_time(source, name) for _ in range(5))
        ratios = [search_time(faulty, name) / check for faulty in versions(source)]
        every += ratios
        print(
            f"{label:<12}check {check * 1e3:4.0f} ms   {len(ratios)} searches, in checks: "
            f"median {statistics.median(ratios):.1f}, worst {max(ratios):.1f}"
        )
    print(f"all: median {statistics.median(every):.1f} (target 3), worst {max(every):.1f} (20)")
