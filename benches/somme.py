"""Objectif Somme: settling uniqueness against two peers, and the time to generate.

    python benches/somme.py [--puzzles N]

Needs `ortools` beside a release build of `pions`. Each side starts from the same plain lists,
builds what it needs, and counts solutions up to two. Times are CPU time, the sides taking turns.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median

from timing import best_times

from pions.objectif_somme import Grille, generer

Lists = tuple[list[list[int]], list[int], list[int]]
Solver = Callable[[list[list[int]], list[int], list[int]], int]

SIDES = (5, 9, 12, 15)
TARGETS = {"CP-SAT": 50, "Python": 20}


def random_puzzle(side: int, seed: int) -> Lists:
    """Digits from 1 to 9, each kept with probability one half, and no empty row."""
    draw = random.Random(f"{side} {seed}")
    while True:
        board = [[draw.randint(1, 9) for _ in range(side)] for _ in range(side)]
        kept = [[digit * draw.randint(0, 1) for digit in row] for row in board]
        if all(map(any, kept)):
            return board, list(map(sum, kept)), list(map(sum, zip(*kept)))


def with_pions(board: list[list[int]], rows: list[int], columns: list[int]) -> int:
    return Grille(board, rows, columns).nombre_solutions(2)


def with_cp_sat(board: list[list[int]], rows: list[int], columns: list[int]) -> int:
    cp_model = import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    kept = [[model.new_bool_var("") for _ in row] for row in board]
    for flags, digits, target in zip([*kept, *zip(*kept)], [*board, *zip(*board)], rows + columns):
        model.add(cp_model.LinearExpr.weighted_sum(flags, digits) == target)
    found = []

    def note_solution(callback: object) -> None:
        found.append(callback)
        if len(found) == 2:
            solver.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Its linear relaxation, on by default, makes it about ten times slower here.
    solver.parameters.linearization_level = 0
    solver.parameters.enumerate_all_solutions = True
    methods = {"on_solution_callback": note_solution}
    solver.solve(model, type("Counter", (cp_model.CpSolverSolutionCallback,), methods)())
    return len(found)


def with_python(board: list[list[int]], rows: list[int], columns: list[int]) -> int:
    """Lists each line's masks, propagates, and branches on the line that has fewest."""
    height = len(rows)
    lines = [
        _masks(list(line), target) for line, target in zip([*board, *zip(*board)], rows + columns)
    ]

    def search(lines: list[list[int]], decided: list[int], pending: set[int], wanted: int) -> int:
        while pending:
            line = pending.pop()
            always, ever = -1, 0
            for mask in lines[line]:
                always &= mask
                ever |= mask
            crossing, own = (
                (range(height, len(lines)), line)
                if line < height
                else (range(height), line - height)
            )
            fresh = (always | ~ever) & ~decided[line]
            decided[line] |= fresh
            for place, other in enumerate(crossing):
                if fresh >> place & 1:
                    bit = 1 << own
                    value = bit if always >> place & 1 else 0
                    lines[other] = [mask for mask in lines[other] if mask & bit == value]
                    if not lines[other]:
                        return 0
                    decided[other] |= bit
                    pending.add(other)
        undecided = [(len(masks), line) for line, masks in enumerate(lines) if len(masks) > 1]
        if not undecided:
            return 1
        found, line = 0, min(undecided)[1]
        for mask in lines[line]:
            found += search(
                [*lines[:line], [mask], *lines[line + 1 :]], decided[:], {line}, wanted - found
            )
            if found == wanted:
                break
        return found

    return search(lines, [0] * len(lines), set(range(len(lines))), 2) if all(lines) else 0


def _masks(digits: list[int], target: int) -> list[int]:
    """Meets in the middle, so that a line of 15 does not cost 32,768 sums."""
    half = len(digits) // 2
    low: dict[int, list[int]] = {}
    for mask, total in enumerate(_subset_sums(digits[:half])):
        low.setdefault(total, []).append(mask)
    high = enumerate(_subset_sums(digits[half:]))
    return [top << half | mask for top, total in high for mask in low.get(target - total, ())]


def _subset_sums(digits: list[int]) -> list[int]:
    sums = [0]
    for digit in digits:
        sums += [total + digit for total in sums]
    return sums


def time_solvers(puzzles: list[Lists]) -> dict[str, list[float]]:
    """Each solver's time on each puzzle, in ms. A solver goes through all the puzzles before the
    next one does: repeating one call would let the processor learn its branches."""
    solvers: dict[str, Solver] = {"pions": with_pions, "CP-SAT": with_cp_sat, "Python": with_python}
    for puzzle in puzzles:
        if len({solve(*puzzle) for solve in solvers.values()}) != 1:
            raise SystemExit(f"The solvers disagree on {puzzle}")
    calls = {
        f"{name} {rank}": partial(solve, *puzzle)
        for name, solve in solvers.items()
        for rank, puzzle in enumerate(puzzles)
    }
    best = best_times(calls, rounds=3, clock=time.process_time)
    return {name: [1000 * best[f"{name} {n}"] for n in range(len(puzzles))] for name in solvers}


def compare_solvers(puzzles: int) -> None:
    print(f"Settling uniqueness, {puzzles} puzzles a size, in ms")
    print("size   solver      median      worst  ratio of medians  lowest ratio")
    for side in SIDES:
        times = time_solvers([random_puzzle(side, seed) for seed in range(puzzles)])
        for name, own in times.items():
            line = f"{f'{side}x{side}':<7}{name:<8}{median(own):>10.4f}{max(own):>11.4f}"
            if name in TARGETS:
                ratio = median(own) / median(times["pions"])
                lowest = min(theirs / ours for theirs, ours in zip(own, times["pions"]))
                verdict = "met" if ratio >= TARGETS[name] else "MISSED"
                line += f"{ratio:>18.0f}{lowest:>14.1f}  target {TARGETS[name]}: {verdict}"
            print(line, flush=True)


def time_generator(puzzles: int) -> None:
    levels = ("facile", "moyen", "difficile")
    print(f"\nGenerating, median / worst of {puzzles} seeds, in ms")
    print(f"{'size':<7}" + "".join(f"{level:>18}" for level in levels))
    for side in range(3, 16):
        figures = []
        for level in levels:
            draws = {
                str(seed): partial(generer, side, side, niveau=level, graine=seed)
                for seed in range(puzzles)
            }
            times = best_times(draws, rounds=1, clock=time.process_time).values()
            figures.append(f"{1000 * median(times):.3f} / {1000 * max(times):.3f}")
        print(f"{f'{side}x{side}':<7}" + "".join(f"{figure:>18}" for figure in figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=51)
    puzzles = parser.parse_args().puzzles
    compare_solvers(puzzles)
    time_generator(puzzles)
