"""The grader on real students' programs, which are kept outside the repository.

    python benches/public.py masterminds FOLDER
    python benches/public.py refactory FOLDER [--every N] [--first N] [--labels wrong] [--derived]

`--marks FILE` saves each program's marks there or, if the file exists, lists those that moved
and fails if a right program is no longer right.

For Masterminds, FOLDER holds one folder a program, and `labels.json`, which gives for each:

    {"regles": {...}, "window": false, "positionnement": "juste", "programme": "faux"}

`regles` is the table of an assignment file, and a label is null where it is not known. A program
that also has a `note`, out of 20 by `POINTS`, is graded with a free structure and compared with it.
For Refactory, FOLDER is its `data`, of which questions 1 to 3 are read. With `--derived`, the
grader gets only the reference and three of the course's tests: the first, the last, and the
shortest of the others.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections import Counter
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import pions

Marks = dict[str, dict[str, Any]]
"""By "program/exercise": the logic, the points out of 100, and the edits of the repair."""

EXERCISES = ("random_combinaison", "victoire", "valeur_utilisateur", "positionnement", "programme")
POINTS = dict(zip(EXERCISES, (3, 3, 4, 5, 5)))
QUESTIONS = {
    "question_1": ("search",),
    "question_2": ("unique_day", "unique_month", "contains_unique_day"),
    "question_3": ("remove_extras",),
}
# The teacher's file for a question: each function has its course's tests, then drawn cases.
TEACHERS_FILE = """
import random
import pions

def drawn(name):
    numbers = [random.randint(-5, 12) for _ in range(random.randint(0, 8))]
    if name == "search":
        return random.randint(-7, 14), random.choice((list, tuple))(sorted(numbers))
    if name == "remove_extras":
        return (numbers,)
    months, days = ["May", "June", "July", "August"], ["1", "2", "14", "15", "16"]
    dates = random.sample([(month, day) for month in months for day in days], len(numbers))
    return random.choice(days if name == "unique_day" else months), tuple(dates)

random.seed(DRAWN)
for name in NAMES:
    tests = [eval(call, {**globals(), name: lambda *arguments: arguments})
             for call in CALLS if call.startswith(name + "(")]
    cases = tests + [drawn(name) for _ in range(DRAWN)]
    three = [tests[0], min(tests[1:-1], key=lambda test: len(repr(test))), tests[-1]]
    given = {"cas": cases} if DRAWN else {"exemples": three}
    globals()["exercise_" + name] = pions.Exercice(globals()[name], **given)
"""


def marks_of(program: str, row: dict[str, Any]) -> Marks:
    return {
        f"{program}/{name}": {
            "logic": exercise["logique"],
            "points": exercise["points"],
            "edits": exercise["reparation"] and exercise["reparation"]["modifications"],
        }
        for name, exercise in row["exercices"].items()
    }


def grade_mastermind(folder: Path, label: dict[str, Any]) -> Marks:
    subject = {
        "regles": label["regles"],
        "exercices": {name: {"points": 100} for name in EXERCISES},
    }
    if "note" in label:
        subject["structure"] = "libre"
    with tempfile.TemporaryDirectory() as scratch:
        # A class of two folders, so that the program's files are read as one copy.
        for path in (path for path in folder.rglob("*") if path.is_file()):
            target = Path(scratch, "eleve-1", path.relative_to(folder))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(path.read_bytes())
        Path(scratch, "eleve-2").mkdir()
        Path(scratch, "eleve-2", "vide.py").write_text("x = 1\n")
        return marks_of(folder.name, pions.corriger(scratch, subject, processus=1)["copies"][0])


def masterminds(folder: Path) -> Marks:
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    jobs = [(folder / program, label) for program, label in labels.items()]
    marks: Marks = {}
    with ThreadPool(2) as pool:
        for found in pool.starmap(grade_mastermind, jobs, chunksize=1):
            marks.update(found)
    for exercise in ("positionnement", "programme"):
        outcomes: Counter[str] = Counter()
        for program, label in labels.items():
            if label[exercise] and not label["window"]:
                logic = marks[f"{program}/{exercise}"]["logic"]
                agrees = "as labelled" if logic == label[exercise] else "against the label"
                outcomes[agrees if logic else "held"] += 1
        print(f"{exercise}, in {sum(outcomes.values())} console programs: {dict(outcomes)}")
    compare_with_notes({name: label for name, label in labels.items() if "note" in label}, marks)
    return marks


def compare_with_notes(labels: dict[str, Any], marks: Marks) -> None:
    """Sets each program's mark beside the one that it was given beforehand, by reading."""
    marked = close = accused = 0
    for program, label in labels.items():
        own = {name: marks[f"{program}/{name}"] for name in EXERCISES}
        wronged = [
            name
            for name, mark in own.items()
            if label[name] == "juste" and mark["points"] not in (None, 100)
        ]
        points = [
            None if mark["points"] is None else round(mark["points"] * POINTS[name] / 100, 1)
            for name, mark in own.items()
        ]
        note = None if None in points else round(sum(filter(None, points)), 1)
        marked += note is not None
        close += note is not None and abs(note - label["note"]) <= 2
        accused += bool(wronged)
        print(f"{program}: {note} for {label['note']}, {points}", *wronged)
    if labels:
        print(f"of {len(labels)}: {marked} marked, {close} within 2 points, {accused} to reread")


def given_with(question: Path) -> str:
    paths = (question / "code").glob("global.py")
    return "".join(path.read_text(encoding="utf-8") + "\n" for path in paths)


def graded_rows(question: Path, programs: list[str], drawn: int) -> list[dict[str, Any]]:
    """Grades these texts on the course's tests and so many drawn cases, which is also the seed."""
    names = QUESTIONS[question.name]
    calls = [path.read_text().strip() for path in sorted(question.glob("ans/input_*"))]
    reference = (question / "code" / "reference" / "reference.py").read_text(encoding="utf-8")
    settings = f"NAMES = {names}\nCALLS = {calls}\nDRAWN = {drawn}"
    with tempfile.TemporaryDirectory() as scratch:
        teachers, copies = Path(scratch, "exercices.py"), Path(scratch, "copies")
        teachers.write_text(f"{given_with(question)}{reference}\n{settings}{TEACHERS_FILE}")
        copies.mkdir()
        for rank, text in enumerate(programs):
            (copies / f"eleve-{rank}.py").write_text(text, encoding="utf-8")
        tasks = {name: {"points": 100, "fichier": str(teachers)} for name in names}
        rows = {row["eleve"]: row for row in pions.corriger(copies, {"exercices": tasks})["copies"]}
    return [rows[f"eleve-{rank}"] for rank in range(len(programs))]


def grade_question(question: Path, label: str, chosen: slice, is_derived: bool) -> Marks:
    paths = sorted((question / "code" / label).glob("*.py"))[chosen]
    programs = [given_with(question) + path.read_text(encoding="utf-8") for path in paths]
    rows = graded_rows(question, programs, 0 if is_derived else 200)
    if not is_derived:
        check_repairs(question, rows)
    return {
        key: mark
        for path, row in zip(paths, rows)
        for key, mark in marks_of(path.stem, row).items()
    }


def check_repairs(question: Path, rows: list[dict[str, Any]]) -> None:
    """Grades each repaired function again, on cases that its search never saw."""
    repairs = [
        (name, exercise["reparation"]["code"])
        for row in rows
        for name, exercise in row["exercices"].items()
        if exercise["reparation"]
    ]
    if repairs:
        again = graded_rows(question, [code for _, code in repairs], 1_000)
        logics = [row["exercices"][name]["logique"] for (name, _), row in zip(repairs, again)]
        print(
            f"{question.name}: {logics.count('juste')} of {len(repairs)} repairs pass fresh cases"
        )


def refactory(folder: Path, labels: list[str], chosen: slice, is_derived: bool) -> Marks:
    marks: Marks = {}
    for question in QUESTIONS:
        for label in labels:
            marks.update(grade_question(folder / question, label, chosen, is_derived))
    programs: dict[str, list[dict[str, Any]]] = {}
    for key, mark in marks.items():
        programs.setdefault(key.partition("/")[0], []).append(mark)
    outcomes: Counter[tuple[str, str]] = Counter()
    for program, functions in programs.items():
        faulty = [mark for mark in functions if mark["logic"] != "juste"]
        repaired = "repaired" if all(mark["edits"] for mark in faulty) else "not repaired"
        outcomes[program.partition("_")[0], repaired if faulty else "right"] += 1
    for (label, outcome), count in sorted(outcomes.items()):
        print(f"labelled {label}, {outcome}: {count}")
    return marks


def compare(before: Marks, after: Marks) -> bool:
    """Prints the marks that moved, and says whether every right one is still right."""
    moved = [key for key in before if before[key] != after[key]]
    for key in moved:
        print(f"{key}: {before[key]} -> {after[key]}")
    print(f"{len(moved)} of {len(before)} marks moved")
    return not any(before[key]["logic"] == "juste" != after[key]["logic"] for key in moved)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=("masterminds", "refactory"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="grade one program in so many")
    parser.add_argument("--first", type=int, default=0, help="the rank of the first one")
    parser.add_argument("--labels", nargs="+", default=["wrong", "correct"])
    parser.add_argument("--derived", action="store_true")
    parser.add_argument("--marks", type=Path)
    options = parser.parse_args()
    if options.kind == "masterminds":
        marks = masterminds(options.folder)
    else:
        chosen = slice(options.first, None, options.every)
        marks = refactory(options.folder, options.labels, chosen, options.derived)
    if options.marks and options.marks.exists():
        return int(not compare(json.loads(options.marks.read_text()), marks))
    if options.marks:
        options.marks.write_text(json.dumps(marks, indent=1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
