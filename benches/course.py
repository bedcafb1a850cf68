"""The course's functions per call, beside the quickest plain Python; and the cost of the import.

python benches/course.py
"""

from __future__ import annotations

import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from timing import best_times

import pions

Board = list[list[int]]
Cases = Sequence[tuple[Any, ...]]


def score_by_removal(secret: list[str], guess: list[str]) -> tuple[int, int]:
    well_placed, left, wanted = 0, [], []
    for hidden, guessed in zip(secret, guess):
        if hidden == guessed:
            well_placed += 1
        else:
            left.append(hidden)
            wanted.append(guessed)
    misplaced = 0
    for guessed in wanted:
        if guessed in left:
            left.remove(guessed)
            misplaced += 1
    return well_placed, misplaced


def score_in_one_loop(secret: list[str], guess: list[str]) -> tuple[int, int]:
    left, well_placed, place = secret[:], 0, 0
    for guessed in guess:
        if guessed in left:
            left.remove(guessed)
        if guessed == secret[place]:
            well_placed += 1
        place += 1
    return well_placed, place - len(left) - well_placed


def check_by_map(board: Board, rows: list[int], columns: list[int]) -> bool:
    return [*map(sum, board)] == rows and [*map(sum, zip(*board))] == columns and all(rows)


def check_line_by_line(board: Board, rows: list[int], columns: list[int]) -> bool:
    for row, target in zip(board, rows):
        if sum(row) != target or not target:
            return False
    return [*map(sum, zip(*board))] == columns


def pairs(typed: bool) -> Cases:
    """A typed guess holds strings that are equal to the palette's, but not the same objects."""
    codes = [pions.random_combinaison(doublons=True, graine=seed) for seed in range(4000)]
    guesses = [["".join(peg) for peg in code] if typed else code for code in codes[1::2]]
    return list(zip(codes[::2], guesses))


def boards(wrong_cells: int) -> Cases:
    chance, cases = random.Random(1), []
    for _ in range(2000):
        board = [
            [chance.randint(1, 9) * (r == c or chance.random() < 0.4) for c in range(5)]
            for r in range(5)
        ]
        cases.append((board, [*map(sum, board)], [*map(sum, zip(*board))]))
        for _ in range(wrong_cells):
            row, column = chance.randrange(5), chance.randrange(5)
            board[row][column] = (board[row][column] + 1) % 10
    return cases


def call_on_all(function: Callable[..., object], cases: Cases) -> None:
    if len(cases[0]) == 2:
        for secret, guess in cases:
            function(secret, guess)
    else:
        for board, rows, columns in cases:
            function(board, rows, columns)


def compare(
    title: str, cases: Cases, ours: Callable[..., object], *rivals: Callable[..., object]
) -> None:
    functions = (ours, *rivals)
    if any(len({function(*case) for function in functions}) > 1 for case in cases):
        sys.exit(f"{title}: the functions disagree")
    times = best_times(
        {function.__name__: partial(call_on_all, function, cases) for function in functions}, 200
    )
    mine, *others = (seconds / len(cases) * 1e9 for seconds in times.values())
    print(
        f"{title:<44}{mine:5.0f} ns   Python {min(others):5.0f} ns   {min(others) / mine:.1f} "
        "times faster"
    )


def compare_import() -> None:
    def start(program: str) -> Callable[[], object]:
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    bare, loaded = best_times({"bare": start("pass"), "loaded": start("import pions")}, 60).values()
    print(
        f"import pions: {(loaded - bare) * 1e3:.1f} ms, {(loaded - bare) / bare:.2f} times the "
        f"interpreter's start ({bare * 1e3:.1f} ms)"
    )


if __name__ == "__main__":
    scorers, checkers = (score_by_removal, score_in_one_loop), (check_by_map, check_line_by_line)
    compare(
        "positionnement, the palette's own strings",
        pairs(typed=False),
        pions.positionnement,
        *scorers,
    )
    compare("positionnement, typed strings", pairs(typed=True), pions.positionnement, *scorers)
    compare("teste_solution, solutions", boards(0), pions.teste_solution, *checkers)
    compare("teste_solution, one wrong cell", boards(1), pions.teste_solution, *checkers)
    compare_import()
