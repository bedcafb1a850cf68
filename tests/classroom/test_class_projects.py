"""Whole projects get about the marks that a reader gave them without the grader."""

import csv
from pathlib import Path

import pions

PROJECTS = Path(__file__).parents[1] / "corpus" / "projects"


def test_few_marks_are_a_quarter_away_from_a_readers():
    with (PROJECTS / "marks.csv").open(encoding="utf-8") as file:
        read = {line.pop("eleve"): line for line in csv.DictReader(file)}
    apart = []
    for copy in pions.corriger(PROJECTS, PROJECTS / "sujet.toml")["copies"]:
        for name, exercise in copy["exercices"].items():
            theirs, points = float(read[copy["eleve"]][name]), exercise["points"]
            assert points != 0 or theirs < 25, (copy["eleve"], name)
            if points is None or abs(100 * points / exercise["sur"] - theirs) >= 25:
                apart.append((copy["eleve"], name, theirs, points))
    assert len(apart) <= 10, apart
