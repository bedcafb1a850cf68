"""Whole projects get about the marks that a reader gave them without the grader.

`test_recorded_marks.py` holds the grader to each recorded mark, so the record stands for it here.
"""

import csv
from pathlib import Path

from recorded_marks import recorded

from pions._assignment.assignment_file import read_assignment

PROJECTS = Path(__file__).parents[1] / "corpus" / "projects"


def test_few_marks_are_a_quarter_away_from_a_readers():
    with (PROJECTS / "marks.csv").open(encoding="utf-8") as file:
        read = {line.pop("eleve"): line for line in csv.DictReader(file)}
    out_of = {task.name: task.points for task in read_assignment(PROJECTS / "sujet.toml").tasks}
    apart = []
    for key, facts in recorded()["projects"].items():
        student, exercise = key.split("/")
        theirs, points = float(read[student][exercise]), facts["points"]
        assert points != 0 or theirs < 25, key
        if points is None or abs(100 * points / out_of[exercise] - theirs) >= 25:
            apart.append((key, theirs, points))
    assert len(apart) <= 10, apart
