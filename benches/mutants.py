"""How often the report on a mutant of a right function shows the line that was changed.

python benches/mutants.py [mutants a function]
"""

from __future__ import annotations

import ast
import random
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
CORPUS, MUTANTS = import_module("corpus_copies"), import_module("corpus_mutants")

CHANGED, BLANKED = "an expression changed", "a statement replaced by pass"
REMOVED = "the same, removed outright: a neighbouring line"
MOST = int(sys.argv[1]) if sys.argv[1:] else 12


def variants(copy: Any) -> Iterator[tuple[str, Any, set[int]]]:
    """Each with its kind, and the lines that count as found."""
    right = ast.unparse(ast.parse(copy.source)).split("\n")
    mutants = MUTANTS.mutants(copy)
    random.Random(copy.name).shuffle(mutants)
    for mutant in mutants[:MOST]:
        lines = mutant.source.split("\n")
        line = next(rank for rank, pair in enumerate(zip(right, lines), 1) if len(set(pair)) > 1)
        is_blank = lines[line - 1].strip() == "pass"
        yield BLANKED if is_blank else CHANGED, mutant, {line}
        shorter = "\n".join([*lines[: line - 1], *lines[line:]])
        if is_blank and MUTANTS.compiles(shorter):
            yield REMOVED, replace(mutant, source=shorter), {line - 1, line}


def outcomes(copy: Any) -> list[tuple[str, str]]:
    warnings.simplefilter("ignore")
    game, found = MUTANTS.game_for(copy), []
    for kind, mutant, lines in variants(copy):
        report = MUTANTS.verify(mutant, game)
        if not report.ok and report.logique != "juste":
            shown = set(report.lignes)
            found.append((kind, "shown" if shown & lines else "another" if shown else "none"))
    return found


if __name__ == "__main__":
    copies = [c for c in CORPUS.copies("right") if c.can_be_mutated and "mirrored" not in c.name]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with Pool() as pool:
        for found in pool.imap_unordered(outcomes, copies):
            for kind, outcome in found:
                counts[kind][outcome] += 1
    counts["all single mutants (target 90%)"] = counts[CHANGED] + counts[BLANKED]
    for kind, count in sorted(counts.items()):
        total = sum(count.values())
        print(f"{kind}: {count['shown'] / total:.1%} of {total}; another line {count['another']}")
