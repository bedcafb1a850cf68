"""One student's file, graded as their teacher will grade it."""

from __future__ import annotations

import os
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import islice
from pathlib import Path
from typing import Optional

from pions._assignment.assignment import PROGRAM, Assignment, Task
from pions._authoring.exercice import Exercice, exercise_of
from pions._classroom.default_scale import common_exercises
from pions._classroom.standing import Standing, State, grade_copy, with_marks
from pions._copies import live_notebook
from pions._copies.documents import Unreadable, read
from pions._copies.model import Copy, Document
from pions._exercises.course import COURSE
from pions._model.result import Result
from pions._report import render
from pions._report.rapport import Rapport, show
from pions._sandbox.in_process import for_own_work
from pions._source.source import with_imports
from pions._text.french import count, listed, number
from pions._text.terminal import inert

Checked = tuple[Result, Optional[float], str]
"""With the exercise's points, and the name that the statement gives it."""

_MOST_NEIGHBOURS, _LARGEST_DATA = 500, 20_000_000


class RapportFichier(Rapport):
    """Le résultat de `verifier` pour un fichier : un rapport par exercice.

    Ses attributs sont ceux du premier exercice qui n'est pas juste.
    """

    def __init__(self, name: str, results: list[Checked]) -> None:
        first = next((each for each in results if not each[0].is_right), results[-1])
        super().__init__(*first[:2])
        self._name, self._results = name, results

    @property
    def exercices(self) -> dict[str, Rapport]:
        """Le rapport de chaque exercice, par son nom."""
        return {result.exercise: Rapport(result, points) for result, points, _ in self._results}

    def _text(self, is_brief: bool) -> str:
        texts = (render.text(*each, is_brief=is_brief) for each in self._results)
        return "\n\n\n".join([*texts, self._summary()])

    def __repr__(self) -> str:
        return f"<Rapport {self._name} : {self.verdict}>"

    def _repr_html_(self) -> str:
        reports = "".join(render.html(*each) for each in self._results)
        return f'{reports}<p class="mathjax_ignore"><b>{escape(self._summary())}</b></p>'

    def _summary(self) -> str:
        right = sum(result.is_right for result, *_ in self._results)
        others = [
            asked
            for result, _, asked in self._results
            if not (result.is_right or result.is_charged_elsewhere)
        ]
        done = (
            f"{count(right, 'exercice juste', 'exercices justes')} sur {number(len(self._results))}"
        )
        return inert(
            f"{self._name} : {done}." + (f" À revoir : {listed(others)}." if others else "")
        )


def check_file(
    file: str | os.PathLike[str], exercise: object, assignment: Assignment, shows: bool
) -> Rapport:
    path = Path(file)
    results = results_of_file(path, exercise, assignment)
    # What is checked is what was saved, which a beginner forgets to do.
    saved = time.strftime("enregistré le %d/%m à %H h %M", time.localtime(path.stat().st_mtime))
    return _reported(RapportFichier(f"{path.name}, {saved}", results), shows)


def check_notebook(history: Sequence[str], assignment: Assignment, shows: bool) -> Rapport:
    """Plays the game of the running notebook, whose cells were run in this order."""
    copy = Copy("notebook", [live_notebook.document_of(history)])
    return _reported(RapportFichier("Ce notebook", _results(copy, PROGRAM, assignment)), shows)


def _reported(report: Rapport, shows: bool) -> Rapport:
    if shows:
        show(report)
    return report


def results_of_file(path: Path, exercise: object, assignment: Assignment) -> list[Checked]:
    scripts = {f"{task.functions[0]}.py": task.name for task in assignment.tasks if task.is_script}
    copy = Copy(path.stem, _documents(path, scripts))
    has_functions = any(not (task.is_script or task.manual) for task in assignment.tasks)
    return _results(
        copy, exercise or (has_functions and scripts.get(path.name)) or None, assignment
    )


def _results(copy: Copy, exercise: object, assignment: Assignment) -> list[Checked]:
    has_points = bool(assignment.tasks)
    if isinstance(exercise, Exercice):
        task = Task(exercise.nom, 1, (exercise.nom,), custom=exercise_of(exercise))
        assignment, exercise, has_points = replace(assignment, tasks=(task,)), task.name, False
    assignment = _with_tasks(assignment, exercise, copy)
    with for_own_work() as sandbox:
        standings = with_marks(grade_copy(sandbox, copy, assignment), assignment)
    results = [
        (
            _brief(_result(task.name, standings[task.name])),
            task.points if has_points else None,
            task.label,
        )
        for task in assignment.tasks
        if exercise in (None, task.name) and not task.manual
    ]
    last, points, asked = results[-1]
    return [
        *results[:-1],
        (replace(last, remarks=(*last.remarks, *assignment.warnings)), points, asked),
    ]


def _with_tasks(assignment: Assignment, exercise: object, copy: Copy) -> Assignment:
    """Chooses the exercises to check. With no scale, the exercises are those that the file does."""
    names = [task.name for task in assignment.tasks if not task.manual]
    if exercise is not None and exercise not in (*names, *COURSE, PROGRAM):
        known = listed(names or [*COURSE, PROGRAM], "ou")
        raise ValueError(f"Pour un fichier, exercice doit être {known}, entre guillemets.")
    if names and exercise in (None, *names):
        return assignment
    done = [] if exercise else common_exercises([copy], assignment, for_own_work)
    return replace(assignment, tasks=()).with_equal_tasks(done or [str(exercise or PROGRAM)])


def _result(exercise: str, standing: Standing) -> Result:
    if standing.state is State.AMBIGUOUS or not standing.versions:
        return Result.held(exercise, f"Pas de résultat : {standing.reason}.")
    return standing.versions[0].result


def _brief(result: Result) -> Result:
    """Shortens a right result.

    How a right function was tried would bury the exercises that need work.
    """
    return replace(result, notes=(), conditions="") if result.is_right else result


def _documents(path: Path, asked: Collection[str]) -> list[Document]:
    """The file, those `asked` beside it, the modules that they import, and the files they name."""
    if not path.is_file():
        raise ValueError(
            f"{path} : ce fichier n'existe pas dans {Path.cwd()}. Donnez le nom de votre "
            'programme, enregistré, comme "mon_jeu.py".'
        )
    main = _document(path, path.parent)
    if main.source is None:
        raise ValueError(f"{path} : {main.reason}.")
    neighbours = [each for each in islice(_near(path.parent), _MOST_NEIGHBOURS) if each != path]
    scripts = [_document(each, path.parent) for each in neighbours if each.suffix == ".py"]
    sources = [each.source for each in scripts if each.source]
    programs = [main.source, *(each for each in sources if each.name in asked)]
    imported = [source for each in programs for source in with_imports(each, sources)]
    text = "\n".join(cell for source in imported for cell in source.cells)
    named = [each for each in neighbours if each.name in text and each.suffix != ".py"]
    data = [_data(each, path.parent) for each in named]
    modules = [each for each in scripts if each.source in imported[1:]]
    return [main, *modules, *(each for each in data if each.data is not None)]


def _data(path: Path, folder: Path) -> Document:
    with suppress(OSError):
        if path.stat().st_size <= _LARGEST_DATA:
            return Document(path.relative_to(folder).parts, data=path.read_bytes())
    return Document(path.relative_to(folder).parts)


def _near(folder: Path) -> Iterator[Path]:
    for pattern in ("*", "[!.]*/*"):
        yield from filter(Path.is_file, folder.glob(pattern))


def _document(path: Path, folder: Path) -> Document:
    def load(limit: int) -> bytes:
        try:
            with path.open("rb") as file:
                content = file.read(limit + 1)
        except OSError:
            raise Unreadable("ce fichier ne peut pas être ouvert") from None
        if len(content) > limit:
            raise Unreadable("ce fichier est trop gros")
        return content

    return read(path.relative_to(folder).parts, load)
