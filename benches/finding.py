"""Finding a copy's functions by their behaviour, beside an exhaustive check of a scorer.

    python benches/finding.py

The copies are the whole projects of the tests, with the course's names taken away.
"""

from __future__ import annotations

import statistics
from functools import partial
from pathlib import Path

from timing import best_times, on_every_pair
from verifier import two_passes

import pions
from pions._assignment.assignment_file import read_assignment
from pions._grading.evidence import Work
from pions._grading.search_copy import CopySearch
from pions._play.player import play
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source

PROJECTS = Path(__file__).parents[1] / "tests" / "corpus" / "projects"
ASSIGNMENT = read_assignment(PROJECTS / "sujet.toml")
TASKS = [task for task in ASSIGNMENT.tasks if not task.is_program]


def renamed(path: Path) -> Source:
    text = path.read_text(encoding="utf-8")
    for rank, task in enumerate(TASKS):
        text = text.replace(task.name, f"partie_{rank}")
    return Source(path.name, (text,), False)


def find_all(search: CopySearch) -> None:
    for task in TASKS:
        search.find(task, ())


def main() -> None:
    check = on_every_pair(lambda: pions.verifier(two_passes, "positionnement", afficher=False))
    finding, with_playing = [], []
    with Sandbox() as sandbox:
        for source in map(renamed, sorted(PROJECTS.glob("*.py"))):
            playing = partial(play, sandbox, [source], {}, ASSIGNMENT.setting)
            work = Work({source.name: source})
            search = CopySearch(sandbox, work, ASSIGNMENT.setting, playing().opening)
            find = partial(find_all, search)
            times = best_times({"check": check, "play": playing, "find": find}, rounds=2)
            finding.append(times["find"] / times["check"])
            with_playing.append((times["find"] + times["play"]) / times["check"])
    for name, ratios in (("finding four functions", finding), ("with the games", with_playing)):
        median, worst = statistics.median(ratios), max(ratios)
        print(f"{name}: {median:.1f} checks at the median (at most 3), {worst:.1f} at worst")


if __name__ == "__main__":
    main()
