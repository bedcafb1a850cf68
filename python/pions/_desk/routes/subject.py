"""The first step: what is graded, and the teacher's own exercises."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from pions._assignment.assignment import PROGRAM, Task
from pions._classroom.standing import grade_copy, with_marks
from pions._copies.documents import read
from pions._copies.model import Copy
from pions._core.grading import SHARES
from pions._desk.files import assignment_form
from pions._desk.files.answer_file import AnswerFile
from pions._desk.files.uploads import Upload
from pions._desk.routes.context import correction, in_plain_words, page, saved, shelf
from pions._exercises.course import COURSE
from pions._handout.atelier.page import why_none
from pions._handout.files import as_html, statement_page
from pions._report import render
from pions._sandbox.sandbox import Sandbox
from pions._student.call.constructs import COMPUTATION, FORBIDDABLE, REQUIRABLE
from pions._text.french import number

routes = Blueprint("subject", __name__)
_DOCSTRING = re.compile(r"""(?ms)^ *r?("{3}|'{3}).*?\1 *\n""")
_MASTERMIND = [name for name in (*COURSE, PROGRAM) if name != "teste_solution"]


@routes.get("/sujet")
def form() -> ResponseReturnValue:
    binder = correction().binder
    answers, blocks = AnswerFile(binder), assignment_form.exercise_keys(binder)
    try:
        assignment, defined = binder.assignment(), answers.exercises()
    except ValueError:
        if answers.path.is_file():
            return redirect(url_for(".code"))
        raise
    tasks = {task.name: task for task in assignment.tasks}
    gone = {
        e
        for e, keys in blocks.items()
        if keys.get("fichier") == answers.written and e not in defined
    }
    dormant = [name for name in assignment.dormant if name not in gone]
    # The file may spell a name of the course with a capital.
    own = [
        name if name in (*tasks, *dormant) else name.lower() for name in blocks if name not in gone
    ]
    has_mastermind = any(
        name in _MASTERMIND and not getattr(tasks.get(name), "custom", None) for name in own
    )
    return page(
        "subject.html",
        no_page=why_none(),
        assignment=assignment,
        date=assignment_form.keys_of(binder.assignment_file).get("date", ""),
        rules=assignment.setting.as_json(),
        tasks=tasks,
        listed=own,
        names=list(dict.fromkeys([*own, *defined, *(_MASTERMIND if has_mastermind else ())])),
        defined=defined,
        shares=SHARES,
        has_mastermind=has_mastermind,
        changed_shares=assignment.shares,
    )


@routes.get("/sujet/enonce")
def statement() -> ResponseReturnValue:
    return statement_page(correction().binder.lesson())


@routes.get("/sujet/code")
def code() -> ResponseReturnValue:
    answers, problem, exercises = AnswerFile(correction().binder), "", []
    try:
        exercises = [
            _described(task) for task in correction().binder.assignment().tasks if task.custom
        ]
    except ValueError as error:
        problem = in_plain_words(error)
    path = answers.program(request.args.get("fichier"))
    text, is_draft = answers.text(path)
    return page(
        "code.html",
        answers=answers,
        path=path,
        text=text,
        is_draft=is_draft,
        problem=problem,
        exercises=exercises,
    )


@routes.get("/sujet/exercice")
def exercise() -> ResponseReturnValue:
    task = _asked_task()
    step = correction().binder.lesson().own[task.name]
    return page(
        "own_exercise.html",
        **_described(task),
        stub=step.stub,
        starter=step.stub if step.has_starter else "",
        model=_DOCSTRING.sub("", "".join(step.model[-1:])),
        required=[each for each in getattr(task.custom, "required", ()) if each != COMPUTATION],
        forbiddable=FORBIDDABLE,
        requirable=REQUIRABLE,
    )


def _described(task: Task) -> dict[str, object]:
    steps = correction().binder.lesson().steps
    account = str(getattr(task.custom, "origin", "")).split("\n")
    return {"task": task, "statement": as_html(steps[task.name]), "account": account}


def _asked_task() -> Task:
    tasks = correction().binder.assignment().tasks
    task = next(
        (each for each in tasks if each.custom and each.name == request.args["exercice"]), None
    )
    return task or abort(redirect(url_for(".form")))


@routes.post("/sujet/cle")
def set_key() -> ResponseReturnValue:
    binder, path = correction().binder, request.args.getlist("cle") or abort(400)
    text = ", ".join(filter(None, request.form.getlist("valeur")))
    said, shown = assignment_form.set_key(binder, path, text), None
    if path == ["classe"] and not binder.roster:
        lists = shelf().list_of(text, binder.folder)
        binder.change(
            "la reprise de la liste", {binder.folder / name: each for name, each in lists.items()}
        )
        said += ["La liste de cette classe est reprise."] * bool(lists)
    if path[0] == "bareme" and text.strip():
        shown = number(100 * binder.assignment().shares[path[-1]])
    return saved(said, shown=shown)


@routes.post("/sujet/exercice")
def set_exercise() -> ResponseReturnValue:
    binder, name = correction().binder, request.args["exercice"]
    answers, file = AnswerFile(binder), None
    with suppress(ValueError):
        file = answers.written if name in answers.exercises() else None
    return saved(assignment_form.set_exercise(binder, name, bool(request.form["valeur"]), file))


@routes.post("/sujet/ordre")
def move_exercise() -> ResponseReturnValue:
    step = -1 if request.form["valeur"] == "monter" else 1
    return saved(assignment_form.move_exercise(correction().binder, request.args["exercice"], step))


@routes.post("/sujet/partie")
def add_manual_item() -> ResponseReturnValue:
    name, points = request.form["nom"], request.form["points"]
    return saved(assignment_form.add_manual_item(correction().binder, name, points))


@routes.post("/sujet/code")
def save_code() -> ResponseReturnValue:
    binder, said = correction().binder, []
    with binder.lock:
        answers = AnswerFile(binder)
        path = answers.program(request.args.get("fichier"))
        if "brouillon" in request.args:
            answers.keep_draft(path, request.form["valeur"])
        elif "abandon" in request.args:
            answers.drop_draft(path)
        else:
            said = answers.save(path, request.form["valeur"])
    return saved(said)


@routes.post("/sujet/fichiers")
def add_files() -> ResponseReturnValue:
    binder, files = correction().binder, request.files.getlist("fichier") or abort(400)
    with binder.lock:
        try:
            return saved(
                AnswerFile(binder).receive([Upload(e.filename or "", e.stream) for e in files])
            )
        except ValueError as error:
            # The editor must show what was dropped, for it to be corrected there.
            return saved(warning=in_plain_words(error))


@routes.post("/sujet/retirer")
def remove_file() -> ResponseReturnValue:
    AnswerFile(correction().binder).remove(request.form["valeur"])
    return saved()


@routes.post("/sujet/essai")
def try_an_answer() -> ResponseReturnValue:
    """Grades it as a student's copy, and keeps nothing."""
    task, content = _asked_task(), request.form["valeur"].encode("utf-8", "replace")
    assignment = replace(correction().binder.assignment(), tasks=(task,))
    document = read((f"{task.functions[0]}.py",), lambda limit: content)
    if not document.source:
        raise ValueError("Écrivez d'abord une réponse.")
    with Sandbox() as sandbox:
        standings = grade_copy(sandbox, Copy("essai", [document]), assignment)
    standing = with_marks(standings, assignment)[task.name]
    if not standing.versions:
        raise ValueError(f"Pas de résultat : {standing.reason}.")
    return {"report": render.html(standing.versions[0].result, task.points, task.label)}
