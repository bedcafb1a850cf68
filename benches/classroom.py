"""`pions corriger` on a class of notebooks: beside nbgrader, against bare loops, and at scale.

    python benches/classroom.py [--nbgrader path/to/venv/bin/nbgrader] [peer] [loops] [scale]

nbgrader lives in an environment of its own. Build pions with `--release` first.
"""

from __future__ import annotations

import argparse
import csv
import itertools
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil

import pions

CLASS_SIZE, CORES, PEER_TESTS = 30, 2, 10
PROJECTS = Path(__file__).parents[1] / "tests" / "corpus" / "projects"
CODES = [list(code) for code in itertools.permutations(pions.COULEURS, 4)]
SCORERS = (
    """def positionnement(secret, essai):
    bien = mal = 0
    for i in range(4):
        if essai[i] == secret[i]:
            bien += 1
        elif essai[i] in secret:
            mal += 1
    return bien, mal
""",
    """def positionnement(secret, essai):
    bien = sum(s == e for s, e in zip(secret, essai))
    communs = sum(min(secret.count(c), essai.count(c)) for c in set(secret))
    return bien, communs - bien
""",
    # Wrong: well-placed pegs are counted again.
    """def positionnement(secret, essai):
    bien = len([i for i in range(4) if secret[i] == essai[i]])
    return bien, len([pion for pion in essai if pion in secret])
""",
)
WRONG_SCORER = SCORERS[2]
TWO_PASSES = """def positionnement(secret, essai):
    bien = mal = 0
    reste = []
    for i in range(4):
        if secret[i] == essai[i]:
            bien += 1
        else:
            reste.append(secret[i])
    for i in range(4):
        if secret[i] != essai[i] and essai[i] in reste:
            reste.remove(essai[i])
            mal += 1
    return bien, mal
"""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_megabytes: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.cpu:.2f} s of CPU"


def scorer(rank: int, scorers: Sequence[str] = SCORERS) -> str:
    """No two copies are the same text."""
    return f"# Copie {rank}\n{scorers[rank % len(scorers)]}"


def expected_passes(size: int, scorers: Sequence[str] = SCORERS) -> int:
    return sum(WRONG_SCORER not in scorer(rank, scorers) for rank in range(size))


def cell(name: str, source: str, **grading: object) -> dict[str, object]:
    flags = {"grade": False, "solution": False, "locked": False, "task": False, **grading}
    metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **flags}}
    blank: dict[str, object] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": name, "metadata": metadata, "source": source, **blank}


def write_notebook(path: Path, answer: str) -> None:
    draw = random.Random(0)
    cells = [cell("answer", answer, solution=True)]
    for rank in range(PEER_TESTS):
        secret, guess = draw.sample(CODES, 2)
        test = f"assert positionnement({secret}, {guess}) == {pions.positionnement(secret, guess)}"
        cells.append(cell(f"test{rank}", test, grade=True, locked=True, points=1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def write_class(folder: Path, ranks: Sequence[int], scorers: Sequence[str] = SCORERS) -> None:
    for rank in ranks:
        write_notebook(folder / f"eleve-{rank}" / "tp" / "tp.ipynb", scorer(rank, scorers))


def run(commands: Sequence[tuple[Sequence[str], Path]]) -> Cost:
    """Runs them at once. The peak is that of the first command's own process."""
    before, start, peak = os.times(), time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    children = [psutil.Popen(words, cwd=cwd, stdout=quiet, stderr=quiet) for words, cwd in commands]
    while any(child.poll() is None for child in children):
        with suppress(psutil.Error):
            peak = max(peak, children[0].memory_info().rss)
        time.sleep(0.01)
    assert all(child.returncode == 0 for child in children), commands
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Cost(time.perf_counter() - start, cpu, peak / 1e6)


def run_pions(work: Path, size: int, processes: int, scorers: Sequence[str] = SCORERS) -> Cost:
    copies, results = work / f"class-{size}", work / "results"
    write_class(copies, range(size), scorers)
    shutil.rmtree(results, ignore_errors=True)
    words = [sys.executable, "-m", "pions", "corriger", str(copies), "--sortie", str(results)]
    cost = run([([*words, "--processus", str(processes)], work)])
    rows = json.loads((results / "resultats.json").read_bytes())["copies"]
    assert [row["exercices"]["positionnement"]["cas"] for row in rows] == [len(CODES) ** 2] * size
    assert sum(row["note"] == 20 for row in rows) == expected_passes(size, scorers)
    return cost


def run_nbgrader(work: Path, program: str, shares: int) -> Cost:
    """`autograde` takes one copy at a time: to use more cores, the class is cut into courses."""
    courses = [Path(tempfile.mkdtemp(dir=work)) for _ in range(shares)]
    options = ["tp", "--CourseDirectory.course_id=bench"]
    for share, course in enumerate(courses):
        write_notebook(course / "source" / "tp" / "tp.ipynb", scorer(0))
        write_class(course / "submitted", range(share, CLASS_SIZE, shares))
    run([([program, "generate_assignment", *options], course) for course in courses])
    cost = run([([program, "autograde", *options], course) for course in courses])
    assert sum(map(full_marks, courses)) == expected_passes(CLASS_SIZE)
    return cost


def full_marks(course: Path) -> int:
    with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
        totals = gradebook.execute("select sum(auto_score) from grade group by notebook_id")
        return sum(total == PEER_TESTS for (total,) in totals)


def run_bare_loops(scorers: Sequence[str]) -> Cost:
    start, cpu = time.perf_counter(), time.process_time()
    for rank in range(CLASS_SIZE):
        namespace: dict[str, Any] = {}
        exec(scorer(rank, scorers), namespace)
        call_on_every_pair(namespace["positionnement"])
    return Cost(time.perf_counter() - start, time.process_time() - cpu)


def call_on_every_pair(function: Callable[[list[str], list[str]], object]) -> None:
    for secret in CODES:
        for guess in CODES:
            function(secret[:], guess[:])


def best_costs(contenders: Mapping[str, Callable[[], Cost]], rounds: int) -> list[Cost]:
    """They take turns, so that drift hits all alike."""
    turns = [[work() for work in contenders.values()] for _ in range(rounds)]
    best = [Cost(min(c.wall for c in side), min(c.cpu for c in side)) for side in zip(*turns)]
    for name, cost in zip(contenders, best):
        print(f"{name}: {cost}")
    return best


def show_ratio(name: str, one: Cost, other: Cost) -> None:
    print(f"  {name}: {one.wall / other.wall:.2f}, in CPU {one.cpu / other.cpu:.2f}")


def peer(work: Path, program: str, rounds: int) -> None:
    # nbgrader looks for `alembic` and its kernel's `python` there.
    os.environ["PATH"] = os.path.dirname(program) + os.pathsep + os.environ["PATH"]
    contenders = {
        f"nbgrader autograde, {PEER_TESTS} tests": lambda: run_nbgrader(work, program, 1),
        "the same, one half of the class on each core": lambda: run_nbgrader(work, program, CORES),
        "pions, every pair": lambda: run_pions(work, CLASS_SIZE, CORES),
        "pions, whole projects": lambda: run_projects(work),
    }
    whole, halves, ours, projects = best_costs(contenders, rounds)
    show_ratio("nbgrader / pions (at least 15)", whole, ours)
    show_ratio("nbgrader in halves / pions", halves, ours)
    show_ratio("nbgrader / pions on whole projects (at least 10)", whole, projects)


def write_projects(folder: Path) -> None:
    """A third are faulty, by their reader's marks. The right ones are used several times over."""
    _, *rows = csv.reader((PROJECTS / "marks.csv").read_text(encoding="utf-8").splitlines())
    right = [name for name, *marks in rows if set(marks) == {"100"}]
    faulty = [name for name, *_ in rows if name not in right]
    chosen = random.Random(0).sample(faulty, CLASS_SIZE // 3)
    chosen += itertools.islice(itertools.cycle(right), CLASS_SIZE - len(chosen))
    folder.mkdir(exist_ok=True)
    for rank, name in enumerate(chosen):
        shutil.copy(PROJECTS / f"{name}.py", folder / f"copie-{rank}.py")


def run_projects(work: Path) -> Cost:
    copies, results = work / "projects", work / "results"
    write_projects(copies)
    shutil.rmtree(results, ignore_errors=True)
    words = [sys.executable, "-m", "pions", "corriger", str(copies), "--sortie", str(results)]
    return run([([*words, "--sujet", str(PROJECTS / "sujet.toml")], work)])


def loops(work: Path, rounds: int) -> None:
    classes = (("mixed scorers", SCORERS), ("right ones (at most 0.5)", [TWO_PASSES]))
    for name, scorers in classes:
        contenders = {
            f"pions, one process, {name}": partial(run_pions, work, CLASS_SIZE, 1, scorers),
            "bare loops": partial(run_bare_loops, scorers),
        }
        show_ratio("pions / bare loops", *best_costs(contenders, rounds))


def scale(work: Path) -> None:
    small, large = (run_pions(work, size, CORES) for size in (30, 300))
    for size, cost in ((30, small), (300, large)):
        print(f"{size} copies: {cost}, grader's peak {cost.peak_megabytes:.0f} MB (under 100)")
    show_ratio("300 copies / 30 (about 10)", large, small)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["peer", "loops", "scale"])
    parser.add_argument("--nbgrader", default=shutil.which("nbgrader"))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    # Installed packages have their bytecode, so neither side should compile at each start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if "peer" in arguments.parts and not arguments.nbgrader:
            print("nbgrader: not measured; give --nbgrader")
        elif "peer" in arguments.parts:
            peer(work, os.path.abspath(arguments.nbgrader), arguments.rounds)
        if "loops" in arguments.parts:
            loops(work, arguments.rounds)
        if "scale" in arguments.parts:
            scale(work)


if __name__ == "__main__":
    main()
