"""One grading of a class. All that the teacher wrote is checked before any copy is run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pions._classroom import output, pool, scale
from pions._classroom.console import progress_bar
from pions._classroom.gradebook import Gradebook
from pions._classroom.marks import Row
from pions._classroom.pages import html as pages
from pions._classroom.rows import hand_out, lay_out
from pions._classroom.sheets import adjustments
from pions._classroom.sheets.moodle import Worksheet
from pions._classroom.sheets.roster import read_roster
from pions._classroom.standing import Standing, State
from pions._copies.grouping import group
from pions._copies.model import Intake
from pions._copies.reading import stem
from pions._copies.walk import walk
from pions._grading.assignment import Assignment
from pions._grading.assignment_file import read_assignment
from pions._judge.task import Task
from pions._text.decoding import file_name
from pions._text.french import count, listed

_NAMES_SHOWN = 10


@dataclass(frozen=True)
class Options:
    copies: Path
    assignment: Path | Mapping[str, Any] | None = None
    output: Path | None = None
    roster: Path | None = None
    worksheet: Path | None = None
    adjustments: Path | None = None
    processes: int | None = None

    def __post_init__(self) -> None:
        if self.processes is not None and not 1 <= self.processes <= pool.MAX_PROCESSES:
            raise ValueError(f"Le nombre de processus va de 1 à {pool.MAX_PROCESSES}.")
        if self.worksheet and not self.output:
            raise ValueError("Ajoutez --sortie : le formulaire Moodle rempli y sera enregistré.")

    @property
    def inputs(self) -> list[Path]:
        given = (self.assignment, self.roster, self.worksheet, self.adjustments)
        return [path for path in given if isinstance(path, Path)]

    @property
    def adjustment_files(self) -> list[Path]:
        """A spreadsheet may have saved the file again in its own format."""
        usual = [self.output / name for name in adjustments.FILE_NAMES] if self.output else []
        given = [self.adjustments] if self.adjustments else []
        paths = [*given, *(path for path in usual if path.exists())]
        return list({path.resolve(): path for path in paths}.values())


def grade_class(options: Options) -> tuple[Gradebook, Path | None]:
    """The gradebook, and the folder that it was written to."""
    given = read_assignment(options.assignment) if options.assignment is not None else Assignment()
    roster = read_roster(options.roster) if options.roster else None
    worksheet = _worksheet(options)
    intake = _find_copies(options, given)
    if options.output:
        output.prepare(options.output, options.copies, options.inputs)
    assignment = given if given.tasks else _default_scale(given, intake, options)
    rows = lay_out(intake.copies, roster)
    points = {task.name: task.points for task in assignment.tasks}
    for path in options.adjustment_files:
        hand_out(adjustments.read_adjustments(path, points, assignment.out_of), rows)

    with progress_bar() as progress:
        processes = options.processes or pool.default_processes()
        run = pool.grade_all(intake.copies, assignment, processes, progress)
    for row in rows:
        row.complete(
            [(task, _standing(row, task, run)) for task in assignment.tasks], assignment.out_of
        )
    pages.name_pages(rows)
    warnings = intake.warnings + _roster_warnings(rows)
    book = Gradebook(
        assignment,
        not given.tasks,
        rows,
        intake.set_aside,
        run.protections,
        warnings,
        run.interrupted,
    )
    return book, _save(book, options, worksheet)


def _worksheet(options: Options) -> Worksheet | None:
    if options.worksheet:
        return Worksheet.read(options.worksheet)
    return Worksheet.recognise(options.roster) if options.roster and options.output else None


def _find_copies(options: Options, given: Assignment) -> Intake:
    own = [*options.inputs, *([options.output] if options.output else [])]
    if isinstance(options.assignment, Path):
        own += [options.assignment.parent / task.file for task in given.tasks if task.file]
    name = file_name(options.copies.resolve().name)
    functions = [each for task in given.tasks for each in task.functions]
    intake = group(
        walk(options.copies, own),
        name if options.copies.is_dir() else stem(name),
        functions or scale.CANDIDATES,
    )
    if not intake.copies:
        raise ValueError(f"{options.copies} ne contient aucune copie (.py ou .ipynb).")
    return intake


def _default_scale(rules: Assignment, intake: Intake, options: Options) -> Assignment:
    folder = options.output if options.assignment is None else None
    names = scale.common_exercises(intake.copies)
    assignment = rules.with_equal_tasks(names or scale.CANDIDATES)
    if folder and not output.offer_assignment(folder, assignment.as_toml()):
        path = folder / output.ASSIGNMENT
        intake.warnings.append(
            f"{path} diffère du barème appliqué, et n'a pas servi. Pour l'appliquer, ajoutez "
            f"--sujet {path}"
        )
    if not names:
        model = f"\nUn modèle à modifier : {folder / output.ASSIGNMENT}" if folder else ""
        raise ValueError(scale.why_none(intake.copies) + model)
    return assignment


def _standing(row: Row, task: Task, run: pool.Graded) -> Standing:
    if not row.copy:
        return Standing(State.AMBIGUOUS if row.in_doubt else State.ABSENT)
    if task.manual:
        return Standing(State.MANUAL, reason="à noter à la main")
    if not row.copy.programs:
        return Standing(State.UNREADABLE)
    unfinished = Standing(State.INTERRUPTED, reason="la correction a été interrompue")
    return run.standings.get((row.copy.name, task.name), unfinished)


def _roster_warnings(rows: list[Row]) -> list[str]:
    strays = [row.name for row in rows if row.listed is False]
    if not strays:
        return []
    shown = strays if len(strays) <= _NAMES_SHOWN else [*strays[:_NAMES_SHOWN], "d'autres"]
    return [
        f"{count(len(strays), 'copie')} sans élève dans la liste, en fin de tableau : "
        f"{listed(shown)}."
    ]


def _save(book: Gradebook, options: Options, worksheet: Worksheet | None) -> Path | None:
    if not options.output:
        return None
    folder = output.destination(options.output, book)
    filled = worksheet.fill(book.rows, book.assignment.out_of) if worksheet else None
    if filled:
        book.warnings += filled.warnings
    elif (folder / output.WORKSHEET).exists():
        book.warnings.append(
            f"{folder / output.WORKSHEET} date d'une correction précédente. Pour le mettre à jour, "
            "ajoutez --moodle."
        )
    output.write(folder, book, filled.content if filled else None)
    if not book.interrupted and not options.adjustments:
        output.offer_adjustments(folder, book)
    return folder
