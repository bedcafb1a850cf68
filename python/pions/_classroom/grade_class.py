"""One grading of a class. All that the teacher wrote is checked before any copy is run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pions._assignment.assignment import Assignment, Task
from pions._assignment.assignment_file import read_assignment
from pions._authoring.account import assumption_told
from pions._classroom import default_scale, pool, results_folder
from pions._classroom.cache import Cache, digest
from pions._classroom.console import progress_bar
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Adjustment, Row
from pions._classroom.identity.apply_adjustments import choices, enrol, hand_out, paired_rows
from pions._classroom.pages.html import name_pages
from pions._classroom.sheets import adjustments
from pions._classroom.sheets.moodle import Worksheet
from pions._classroom.sheets.roster import Roster, read_roster
from pions._classroom.similarity import likenesses
from pions._classroom.standing import Standing, State
from pions._copies.documents import stem
from pions._copies.grouping import group
from pions._copies.model import Intake
from pions._copies.walk import walk
from pions._exercises.teacher.keyed_exercise import key_of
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


@dataclass(frozen=True)
class Class:
    """All that is known before any copy runs."""

    assignment: Assignment
    provisional: bool
    intake: Intake
    roster: Roster | None
    worksheet: Worksheet | None
    cache: Cache
    adjustments: list[Adjustment]


@dataclass(frozen=True)
class _Common:
    exercises: list[str]


def grade_class(options: Options) -> tuple[Gradebook, Path | None]:
    """The gradebook, and the folder that it was written to. Each step can be called alone."""
    found = read_class(options)
    with progress_bar() as progress:
        book = grade(found, options.processes, progress)
    if not options.output:
        return book, None
    folder = results_folder.save(options.output, book, found.worksheet, not options.adjustments)
    if not book.interrupted:
        found.cache.forget_unused()
    return book, folder


def grade(found: Class, processes: int | None, progress: pool.Progress) -> Gradebook:
    """Runs only the copies that have not yet been run as they are now."""
    rows, processes = adjusted_rows(found), processes or pool.default_processes()
    copies, assignment = found.intake.copies, found.assignment
    run = pool.grade_all(copies, choices(rows), assignment, found.cache, processes, progress)
    return mark(found, rows, run)


def read_class(options: Options) -> Class:
    given = read_assignment(options.assignment) if options.assignment is not None else Assignment()
    roster = read_roster(options.roster) if options.roster else None
    worksheet = _worksheet(options)
    intake = _find_copies(options, given)
    if options.output:
        results_folder.prepare(options.output, options.copies, options.inputs)
    cache = Cache(options.output)
    assignment = given if given.tasks else _default_scale(given, intake, options, cache)
    lines = read_adjustments(options.adjustment_files, assignment)
    return Class(assignment, not given.tasks, intake, roster, worksheet, cache, lines)


def read_adjustments(paths: Sequence[Path], assignment: Assignment) -> list[Adjustment]:
    points = {task.name: task.points for task in assignment.tasks}
    read = partial(adjustments.read_adjustments, scale=points, out_of=assignment.out_of)
    return [each for path in paths for each in read(path)]


def adjusted_rows(found: Class) -> list[Row]:
    """Gives each student with their copy and their adjustments, and no mark yet."""
    participants = found.worksheet.participants if found.worksheet else []
    pairings = [each for each in found.adjustments if each.copy]
    rows = paired_rows(found.intake.copies, found.roster, participants, pairings)
    hand_out([each for each in found.adjustments if not each.mistake], rows)
    enrol(rows)
    late = found.worksheet.late if found.worksheet else {}
    for row in rows:
        row.late = late.get(row.moodle_id, "") if row.copy else ""
    return rows


def mark(found: Class, rows: list[Row], run: pool.Graded) -> Gradebook:
    """Runs no copy and writes no file."""
    assignment = found.assignment
    by_mistake = [each for each in found.adjustments if each.mistake]
    for row in rows:
        standings = [(task, _standing(row, task, run)) for task in assignment.tasks]
        row.complete(standings, assignment, by_mistake)
    name_pages(rows)
    return Gradebook(
        assignment,
        found.provisional,
        rows,
        found.intake.set_aside,
        run.protections,
        [
            *assignment.warnings,
            *found.intake.warnings,
            *_roster_warnings(rows, found.roster),
            *_outside_the_assumptions(rows, assignment),
        ],
        run.interrupted,
        likenesses(rows, assignment, found.cache),
    )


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
        functions or default_scale.CANDIDATES,
    )
    if not intake.copies:
        raise ValueError(f"{options.copies} ne contient aucune copie (.py ou .ipynb).")
    return intake


def _default_scale(rules: Assignment, intake: Intake, options: Options, cache: Cache) -> Assignment:
    folder = options.output if options.assignment is None else None
    key = digest(cache.questions(rules), intake.copies)
    if not (common := cache.read(key, _Common)):
        common = _Common(default_scale.common_exercises(intake.copies, rules))
        cache.write(key, common)
    names = common.exercises
    assignment = rules.with_equal_tasks(names or default_scale.CANDIDATES)
    if folder and not results_folder.offer_assignment(folder, assignment.as_toml()):
        path = folder / results_folder.ASSIGNMENT
        intake.warnings.append(
            f"{path} diffère du barème appliqué, et n'a pas servi. Pour l'appliquer, ajoutez "
            f"--sujet {path}"
        )
    if not names:
        model = f"\nUn modèle à modifier : {folder / results_folder.ASSIGNMENT}" if folder else ""
        raise ValueError(default_scale.why_none(intake.copies) + model)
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


def _outside_the_assumptions(rows: list[Row], assignment: Assignment) -> Iterator[str]:
    """Tells, once an exercise, of right work that fails on inputs that no example suggested."""
    for rank, task in enumerate(assignment.tasks):
        results = (row.items[rank].standing.result for row in rows)
        failures = [each.fails_outside for each in results if each and each.fails_outside]
        if failures and (key := key_of(task.custom)):
            ranks = sorted({outside for each in failures for outside in each})
            assumed = " ; ".join(assumption_told(key, key.assumed[each]) for each in ranks)
            fail = count(len(failures), "copie ne se trompe", "copies ne se trompent")
            yield f"{task.name} : {fail} que hors des hypothèses, ce qui ne coûte rien : {assumed}"


def _roster_warnings(rows: list[Row], roster: Roster | None) -> Iterator[str]:
    if strays := [row.name for row in rows if row.listed is False]:
        yield (
            f"{count(len(strays), 'copie')} sans élève dans la liste, en fin de tableau : "
            f"{listed(strays, most=_NAMES_SHOWN)}."
        )
    if roster and roster.hidden:
        hidden = listed(roster.hidden, most=_NAMES_SHOWN)
        yield f"Les lignes masquées de la liste ne sont pas reprises : {hidden}."
