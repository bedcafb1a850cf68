"""An exhaustive check, beside a bare loop that calls the function on fresh copies of the pairs.

python benches/verifier.py
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import permutations, product

from timing import best_times

import pions
from pions.mastermind import Regles

Code = list[str]


def one_loop(secret: Code, guess: Code) -> tuple[int, int]:
    well_placed = misplaced = 0
    for place in range(4):
        if secret[place] == guess[place]:
            well_placed += 1
        elif guess[place] in secret:
            misplaced += 1
    return well_placed, misplaced


def nested_loops(secret: Code, guess: Code) -> tuple[int, int]:
    """The worst case for a step counter: many turns that do almost nothing."""
    well_placed = misplaced = 0
    for i in range(4):
        for j in range(4):
            if secret[i] == guess[j]:
                if i == j:
                    well_placed += 1
                else:
                    misplaced += 1
    return well_placed, misplaced


def two_passes(secret: Code, guess: Code) -> tuple[int, int]:
    left = [secret[i] for i in range(4) if secret[i] != guess[i]]
    well_placed, misplaced = 4 - len(left), 0
    for i in range(4):
        if secret[i] != guess[i] and guess[i] in left:
            left.remove(guess[i])
            misplaced += 1
    return well_placed, misplaced


def counters(secret: Code, guess: Code) -> tuple[int, int]:
    well_placed = sum(hidden == guessed for hidden, guessed in zip(secret, guess))
    return well_placed, sum((Counter(secret) & Counter(guess)).values()) - well_placed


def equality(secret: Code, guess: Code) -> bool:
    """The worst case for the harness: the function costs almost nothing."""
    return secret == guess


def compare(function: Callable[[Code, Code], object], exercise: str, repeats: bool = False) -> None:
    words = product(pions.COULEURS, repeat=4) if repeats else permutations(pions.COULEURS, 4)
    secrets = [list(word) for word in words]
    # As in the check, the guess's pegs are equal to the secret's without being the same objects.
    twins = {colour: "".join(colour) for colour in pions.COULEURS}
    guesses = [[twins[peg] for peg in code] for code in secrets]

    def bare_loop() -> None:
        for secret in secrets:
            for guess in guesses:
                function(list(secret), list(guess))

    check = partial(
        pions.verifier, function, exercise, regles=Regles(doublons=repeats), afficher=False
    )
    report = check()
    if not report.ok or report.cas != len(secrets) ** 2:
        sys.exit(f"{function.__name__} was not proved right:\n{report}")
    ours, bare = best_times(
        {"check": check, "bare": bare_loop}, 3 if repeats else 9, time.process_time
    ).values()
    print(
        f"{function.__name__:<14}{report.cas:>9} pairs  {ours * 1e3:6.0f} ms   bare "
        f"{bare * 1e3:6.0f} ms   ratio {ours / bare:.2f}"
    )


if __name__ == "__main__":
    for scorer in (one_loop, nested_loops, two_passes, counters):
        compare(scorer, "positionnement")
    compare(two_passes, "positionnement", repeats=True)
    compare(equality, "victoire")
