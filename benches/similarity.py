"""How the search for similar copies grows with the class: the time a copy takes should not.

python benches/similarity.py
"""

from __future__ import annotations

import random
import time
from functools import partial

from timing import best_times

from pions._classroom.similarity import Submission, similar_pairs
from pions._source.source import Source

SIZES = (125, 250, 500, 1000)
FUNCTIONS = 12
MOST_GROWTH = 2
"""Comparing every pair would give 8."""

NAMES = ("secret", "essai", "bien", "mal", "i", "tour")
VALUES = ("{}", "{} + 1", "len({})", "{}[{}]", "{}.count({})", "min({}, {})", "{} - {}", "0", "[]")
TESTS = ("{} == {}", "{} in {}", "{} not in {}", "{} < {}", "{} != {}")


def function(seed: int) -> str:
    chance = random.Random(seed)

    def value() -> str:
        return chance.choice(VALUES).format(*chance.sample(NAMES, 2))

    lines = ["def f(secret, essai):"]
    for _ in range(4):
        lines.append(f"    {chance.choice(NAMES)} = {value()}")
        lines.append(f"    if {chance.choice(TESTS).format(value(), value())}:")
        lines.append(f"        {chance.choice(NAMES)} = {value()}")
    return "\n".join([*lines, f"    return {value()}\n"])


def classroom(size: int) -> list[Submission]:
    """Half of the functions are passed around, some widely. Every tenth student copies."""
    chance = random.Random(size)
    submissions: list[Submission] = []
    for rank in range(size):
        seeds = [int(size ** chance.random()) for _ in range(FUNCTIONS // 2)]
        seeds += [chance.getrandbits(64) for _ in range(FUNCTIONS // 2)]
        source = Source("jeu.py", ("\n".join(map(function, seeds)),), False)
        sources = submissions[-1].sources if rank % 10 == 9 else [source]
        submissions.append(Submission(f"eleve-{rank}", sources))
    return submissions


def main() -> None:
    searches = {str(size): partial(similar_pairs, classroom(size)) for size in SIZES}
    times = best_times(searches, rounds=3, clock=time.process_time)
    each = [times[str(size)] / size for size in SIZES]
    for size, seconds in zip(SIZES, each):
        pairs = len(searches[str(size)]())
        print(f"{size:>5} copies  {pairs:>4} pairs  {seconds * 1000:.1f} ms a copy")
    growth = each[-1] / each[0]
    print(f"Growth of the time a copy takes: {growth:.2f} (target: under {MOST_GROWTH})")
    raise SystemExit(growth >= MOST_GROWTH)


if __name__ == "__main__":
    main()
