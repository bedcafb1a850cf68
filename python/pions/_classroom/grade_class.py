"""One grading of a class. All that the teacher wrote is checked before any copy is run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from copy import copy as shallow_copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from pions._assignment.assignment import Assignment, Task
from pions._assignment.assignment_file import read_assignment
from pions._authoring.account import assumption_told
from pions._classroom import default_scale, pool, results_folder
from pions._classroom.cache import Cache, digest
from pions._classroom.console import progress_bar
from pions._classroom.decision import Adjustment
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.apply_adjustments import Decided, decide
from pions._classroom.pages.html import compile_templates_meanwhile, name_pages
from pions._classroom.register import Register
from pions._classroom.sheets import adjustments
from pions._classroom.sheets.moodle import Worksheet
from pions._classroom.sheets.read_table import Table
from pions._classroom.sheets.roster import Roster, read_roster
from pions._classroom.similarity import likenesses
from pions._classroom.standing import Standing, State
from pions._classroom.summary import changes_told
from pions._copies.documents import stem
from pions._copies.grouping import group
from pions._copies.model import Intake
from pions._copies.walk import walk
from pions._exercises.teacher.keyed_exercise import key_of
from pions._sandbox.isolation import AUTO, chosen, sandbox_for
from pions._sandbox.sandbox import Sandbox
from pions._text.decoding import file_name
from pions._text.french import count, listed
from pions._text.saving import locked

_NAMES_SHOWN = 10
_A_GROUP = (
    "ce dossier contient-il les copies de plusieurs élèves ? Si oui, donnez la liste de la "
    "classe ; sinon, choisissez le fichier à noter"
)


@dataclass(frozen=True)
class Options:
    copies: Path
    assignment: Path | Mapping[str, Any] | None = None
    output: Path | None = None
    roster: Path | None = None
    worksheet: Path | None = None
    adjustments: Path | None = None
    processes: int | None = None
    isolation: str = AUTO

    def __post_init__(self) -> None:
        chosen(self.isolation)
        if self.processes is not None and not 1 <= self.processes <= pool.MAX_PROCESSES:
            raise ValueError(f"Le nombre de processus va de 1 à {pool.MAX_PROCESSES}.")
        if self.worksheet and not self.output:
            raise ValueError("Ajoutez --sortie : le formulaire Moodle rempli y sera enregistré.")

    @property
    def means(self) -> pool.Means:
        return pool.Means(self.processes, chosen(self.isolation))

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
    adjustments: Sequence[Adjustment] = ()
    register: Register = field(default_factory=Register)


@dataclass(frozen=True)
class _Common:
    exercises: list[str]


def grade_class(options: Options) -> tuple[Gradebook, Path | None]:
    """The gradebook, and the folder that it was written to. Each step can be called alone."""
    output = options.output and options.output.absolute()
    with locked(output) if output and output.is_dir() else nullcontext():
        found = with_decisions(read_class(options), options)
    _refuse_new_mistakes(found)
    if output:
        compile_templates_meanwhile()
    with progress_bar() as progress:
        book = grade(found, adjusted(found), options.means, progress)
    if not (output and options.output):
        return book, None
    with locked(output):
        # A desk may have been used meanwhile.
        latest = with_decisions(found, options)
        if not book.interrupted and latest != found:
            found, book = (
                latest,
                grade(latest, adjusted(latest), options.means, lambda *_: None),
            )
        register = book.register.keeping(found.adjustments).files(output, found.intake.copies)
        files = results_folder.Results(book, found.worksheet, {} if book.interrupted else register)
        folder = files.save(options.output, offers_adjustments=not options.adjustments)
        if not book.interrupted:
            found.cache.forget_unused()
    return book, folder


def grade(found: Class, decided: Decided, means: pool.Means, progress: pool.Progress) -> Gradebook:
    """Runs only the copies that have not yet been run as they are now."""
    held = {row.copy.name: row.copy for row in decided.rows if row.copy}
    trusted = {row.copy.name for row in decided.rows if row.copy and row.is_trusted}
    copies, assignment = list(held.values()), found.assignment
    run = pool.grade_all(copies, decided.choices, trusted, assignment, found.cache, means, progress)
    return mark(found, decided, run)


def read_class(options: Options, given: Assignment | None = None) -> Class:
    """Reads all but the decisions. `given` spares reading the assignment again."""
    if not given:
        given = Assignment() if options.assignment is None else read_assignment(options.assignment)
    roster = read_roster(options.roster) if options.roster else None
    worksheet = _worksheet(options)
    intake = _find_copies(options, given, roster)
    if options.output:
        results_folder.prepare(options.output, options.copies, options.inputs)
    cache = Cache(options.output)
    assignment = given if given.tasks else _default_scale(given, intake, options, cache)
    return Class(assignment, not given.tasks, intake, roster, worksheet, cache)


def with_decisions(found: Class, options: Options) -> Class:
    tables = map(adjustments.read_sheet, options.adjustment_files)
    lines = decisions_in(tables, found.assignment)
    return replace(found, adjustments=lines, register=Register.read(options.output))


def decisions_in(tables: Iterable[Table], assignment: Assignment) -> list[Adjustment]:
    scale = (
        {task.name: task.points for task in assignment.tasks},
        assignment.out_of,
        assignment.dormant,
    )
    return [each for table in tables for each in adjustments.read_adjustments(table, *scale)]


def adjusted(found: Class) -> Decided:
    """Gives each student with their copy and their adjustments, and no mark yet."""
    participants = found.worksheet.participants if found.worksheet else []
    copies = found.intake.copies
    decided = decide(copies, found.roster, participants, found.adjustments, found.register)
    late = found.worksheet.late if found.worksheet else {}
    for row in decided.rows:
        row.late = late.get(row.moodle_id, "") if row.copy else ""
    return decided


def _refuse_new_mistakes(found: Class) -> None:
    """A line that has never applied is a slip of the pen, and stops the run: it is a mark."""
    known = {*found.register.decisions, *(each.key for each in found.adjustments if each.about)}
    for decision, reason in adjusted(found).waiting:
        if decision.key not in known or (decision.problem and not decision.is_for_a_lost_exercise):
            may_lack_a_list = (
                not found.roster and reason.startswith("aucun élève") and reason.endswith(".")
            )
            raise decision.error(reason + " Avez-vous oublié --eleves ?" * may_lack_a_list)


def mark(found: Class, decided: Decided, run: pool.Graded) -> Gradebook:
    """Runs no copy and writes no file."""
    assignment, rows = found.assignment, [shallow_copy(row) for row in decided.rows]
    by_mistake = [each for each in found.adjustments if each.mistake]
    for row in rows:
        standings = [(task, _standing(row, task, run, decided)) for task in assignment.tasks]
        row.complete(standings, assignment, by_mistake)
        row.is_in_wasm = row.copy is not None and row.copy.name in run.in_wasm
        row.changes = list(changes_told(row, decided.register))
    name_pages(rows)
    replaced = [(row, each) for row in rows if row.own_copy for each in row.own_copy.documents]
    return Gradebook(
        assignment,
        found.provisional,
        rows,
        [
            *found.intake.set_aside,
            *((each, f"{row.name} est noté sur une autre copie") for row, each in replaced),
        ],
        run.protections,
        [
            *assignment.warnings,
            *found.intake.warnings,
            *_roster_warnings(rows, found.roster),
            *_outside_the_assumptions(rows, assignment),
        ],
        run.interrupted,
        likenesses(rows, assignment, found.cache),
        decided.waiting,
        decided.register,
    )


def _worksheet(options: Options) -> Worksheet | None:
    if options.worksheet:
        return Worksheet.read(options.worksheet)
    return Worksheet.recognise(options.roster) if options.roster and options.output else None


def _find_copies(options: Options, given: Assignment, roster: Roster | None) -> Intake:
    own = [*options.inputs, *([options.output] if options.output else [])]
    if isinstance(options.assignment, Path):
        own += [options.assignment.parent / task.file for task in given.tasks if task.file]
    name = file_name(options.copies.resolve().name)
    functions = [each for task in given.tasks for each in task.functions]
    intake = group(
        walk(options.copies, own),
        name if options.copies.is_dir() else stem(name),
        functions or default_scale.CANDIDATES,
        [each.name for each in roster.students] if roster else (),
    )
    if not intake.copies:
        raise ValueError(f"{options.copies} ne contient aucune copie (.py ou .ipynb).")
    return intake


def _default_scale(rules: Assignment, intake: Intake, options: Options, cache: Cache) -> Assignment:
    folder = options.output if options.assignment is None else None
    key = digest(cache.questions(rules), intake.copies)
    if not (common := cache.read(key, _Common)):
        new_sandbox = partial(_sandbox, options.means.isolation)
        common = _Common(default_scale.common_exercises(intake.copies, rules, new_sandbox))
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


def _sandbox(isolation: str) -> Sandbox:
    with progress_bar() as progress:
        return sandbox_for(isolation, lambda: progress(*pool.PREPARING))


def _standing(row: Row, task: Task, run: pool.Graded, decided: Decided) -> Standing:
    if not row.copy:
        return Standing(State.AMBIGUOUS if row.in_doubt else State.ABSENT)
    if task.manual:
        return Standing(State.MANUAL, reason="à noter à la main")
    if not row.copy.programs:
        return Standing(State.UNREADABLE)
    if row.copy.may_be_a_group and row.copy.name not in decided.choices:
        return Standing(State.AMBIGUOUS, reason=_A_GROUP)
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
