"""The solver against dedicated programs, on one thread and on two. For Linux and macOS.

Every run is a process of its own, start-up included, and its total is checked.
"""

from __future__ import annotations

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from timing import best_times


class Search(NamedTuple):
    title: str
    strategy: str
    pegs: int
    colours: int
    repeats: bool
    total: int


KNUTH_5X8 = Search("Knuth, 5x8", "knuth", 5, 8, True, 183966)
# mikemag/Mastermind presets the opening 11223, which Knuth's rule does not pick.
KNUTH_5X8_FROM_11223 = "5.6084"
OPTIMAL_4_OF_8 = Search("Optimal, 4 of 8", "optimale", 4, 8, False, 7817)
OPTIMAL_4X7 = Search("Optimal, 4x7", "optimale", 4, 7, True, 11228)
BULLS_AND_COWS = Search("Optimal, Bulls and Cows", "optimale", 4, 10, False, 26274)
KNUTH_5X10 = Search("Knuth, 5x10", "knuth", 5, 10, True, 627917)

PROGRAM = """
from resource import RUSAGE_SELF, getrusage
from pions.mastermind import Regles, evaluer_strategie
regles = Regles({0.colours}, {0.pegs}, doublons={0.repeats})
total = evaluer_strategie({0.strategy!r}, regles, progression=False).total
print(total, getrusage(RUSAGE_SELF).ru_maxrss)
"""
peak_megabytes: dict[Search, float] = {}


def run_ours(search: Search, threads: int = 1) -> None:
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM.format(search)], env=environment
    )
    total, peak = map(int, output.split())
    if total != search.total:
        sys.exit(f"{search.title}: the total is {total}, not {search.total}")
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    peak_megabytes[search] = max(megabytes, peak_megabytes.get(search, 0))


def run_peer(command: str, expected: str) -> None:
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    output = subprocess.check_output(command, shell=True, env=environment, encoding="utf-8")
    if expected not in re.findall(r"[\d.]+", output):
        sys.exit(f"{command} did not print {expected}:\n{output}")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def against_peer(
    search: Search, command: str | None, expected: str, target: int, rounds: int
) -> None:
    sides: dict[str, Callable[[], object]] = {"pions": partial(run_ours, search)}
    if command is not None:
        repeats = "r" if search.repeats else "n"
        command = command.format(pegs=search.pegs, colours=search.colours, repeats=repeats)
        sides["peer"] = partial(run_peer, command, expected)
    times = best_times(sides, rounds, children_cpu)
    line = f"{search.title:<24} pions {times['pions']:6.2f} s"
    if command is not None:
        ratio = times["peer"] / times["pions"]
        line += f"   peer {times['peer']:6.2f} s   {ratio:5.1f} times faster (target {target})"
    print(line, flush=True)


def on_two_threads(search: Search, rounds: int) -> None:
    sides = {str(threads): partial(run_ours, search, threads) for threads in (1, 2)}
    one, two = best_times(sides, rounds, time.perf_counter).values()
    print(
        f"{search.title:<24} one {one:6.2f} s   two {two:6.2f} s   {one / two:4.2f} times "
        f"(target 1.7)   peak {peak_megabytes[search]:.0f} MB (target 500)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--knuth-peer", metavar="COMMAND", help="runs mikemag/Mastermind, built for Knuth on 5x8"
    )
    parser.add_argument(
        "--optimal-peer",
        metavar="COMMAND",
        help="runs widmaN/mastermind-strategy, given {pegs}, {colours} and {repeats} (r or n)",
    )
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    print(f"One thread, CPU time, best of {options.rounds}")
    against_peer(KNUTH_5X8, options.knuth_peer, KNUTH_5X8_FROM_11223, 4, options.rounds)
    for search in (OPTIMAL_4_OF_8, OPTIMAL_4X7):
        against_peer(search, options.optimal_peer, str(search.total), 2, options.rounds)
    print(f"One thread against two, elapsed time, best of {options.rounds}")
    for search in (BULLS_AND_COWS, KNUTH_5X10):
        on_two_threads(search, options.rounds)


if __name__ == "__main__":
    main()
