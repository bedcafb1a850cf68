"""The pages, one for each step of the job."""

from __future__ import annotations

import sys

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from pions._assignment.assignment import PROGRAM
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.identity.apply_adjustments import choices
from pions._classroom.pages import overview
from pions._classroom.pages.html import Pages, class_figures
from pions._core.grading import SHARES, departure_cost
from pions._desk.files.assignment_list import LONGEST_NAME, MODELS, Shelf
from pions._desk.files.decisions import mistake_comments
from pions._desk.routes import to_review
from pions._desk.routes.context import PATIENCE, asked_row, correction, in_plain_words, marks, page
from pions._exercises.course import COURSE
from pions._grading.evidence import Choice
from pions._model.result import MISTAKE_IDS, Departure
from pions._repair.revision import diff_lines

routes = Blueprint("screens", __name__)


def home(shelf: Shelf) -> ResponseReturnValue:
    if shelf.is_single:
        return redirect(url_for("screens.start", devoir=shelf.folder.name))
    return page("home.html", shelf=shelf, models=MODELS, longest_name=LONGEST_NAME)


@routes.get("/")
def start() -> ResponseReturnValue:
    return redirect(url_for(".to_do" if correction().binder.copies else ".subject"))


@routes.get("/sujet")
def subject() -> ResponseReturnValue:
    assignment = correction().binder.assignment()
    tasks = {task.name: task for task in assignment.tasks}
    return page(
        "subject.html",
        assignment=assignment,
        rules=assignment.setting.as_json(),
        tasks=tasks,
        names=list(dict.fromkeys([*tasks, *COURSE, PROGRAM])),
        shares=SHARES,
        has_mastermind=not tasks.keys().isdisjoint({*COURSE, PROGRAM} - {"teste_solution"}),
        changed_shares=assignment.shares,
    )


@routes.get("/copies")
def copies() -> ResponseReturnValue:
    binder, problem, received = correction().binder, "", 0
    try:
        if binder.copies:
            received = len(marks().found.intake.copies)
    except (ValueError, OSError) as error:
        # A wrong file may be the cause, and this is where it is taken out.
        problem = in_plain_words(error)
    return page(
        "copies.html",
        binder=binder,
        problem=problem,
        received=received,
        can_confine=sys.platform == "linux",
    )


@routes.get("/avancement")
def progress() -> ResponseReturnValue:
    try:
        is_over = correction().marks(PATIENCE / 4) is not None
    except Exception:  # The page that is waiting will show it.
        is_over = True
    done, total = correction().progress
    return {"over": is_over, "done": done, "total": total}


@routes.get("/version")
def version() -> ResponseReturnValue:
    """Lets a page see that another tab, or a spreadsheet, has changed the files."""
    return {"version": correction().version}


@routes.get("/a-voir")
def to_do() -> ResponseReturnValue:
    book = marks().book
    return page(
        "to_do.html",
        waiting=to_review.waiting(book),
        groups=to_review.GROUPS,
        strays=[(row, to_review.likeliest(row, book)) for row in to_review.strays(book)],
        unsure=to_review.unsure(book),
        paired=to_review.paired_by_hand(book),
    )


@routes.get("/copie")
def copy() -> ResponseReturnValue:
    book = marks().book
    row = asked_row(book)
    item = next(
        (each for each in row.items if each.task.name == request.args.get("exercice")), None
    )
    if "exercice" not in request.args and row.copy and row.copy.programs:
        item = min(row.items, key=lambda each: (each.points is not None, each.is_full))
    result = item.standing.result if item else None
    programs = row.copy.programs if row.copy else []
    return page(
        "copy.html",
        row=row,
        item=item,
        group=request.args.get("groupe", type=int),
        sharers=[
            each for each in book.rows if row.copy and each.copy is row.copy and each is not row
        ],
        programs=[(document, to_review.marked_lines(document, item)) for document, _ in programs],
        repair=diff_lines(result.repair) if result and result.repair else None,
        functions=to_review.functions(row),
        choice=_choice(book, row, item),
    )


@routes.get("/voisine")
def neighbour() -> ResponseReturnValue:
    """Finds the next copy at the click, since the points just typed change what is left."""
    book, step = marks().book, -1 if "arriere" in request.args else 1
    row, exercise = asked_row(book), request.args.get("exercice", "")
    rank = next(rank for rank, each in enumerate(book.rows) if each is row)
    group = request.args.get("groupe", type=int)
    if group is None:
        if not 0 <= rank + step < len(book.rows):
            return redirect(url_for(".marks_table"))
        return redirect(url_for(".copy", eleve=book.rows[rank + step].handle, exercice=exercise))
    names = [item.task.name for item in row.items]
    here = (group, rank, names.index(exercise) if exercise in names else -1)
    if step > 0:
        ahead = [stop for stop in to_review.waiting(book) if stop.place > here]
    else:
        ahead = [stop for stop in reversed(to_review.stops(book)) if stop.place < here]
    if not ahead:
        return redirect(url_for(".to_do"))
    stop = ahead[0]
    return redirect(
        url_for(".copy", eleve=stop.row.handle, exercice=stop.exercise, groupe=stop.group)
    )


@routes.get("/page")
def students_page() -> ResponseReturnValue:
    book = marks().book
    return Pages(book).student(asked_row(book)).encode("utf-8", "replace")


@routes.get("/ressemblance")
def likeness() -> ResponseReturnValue:
    handles = [request.args["eleve"], request.args["autre"]]
    for each in marks().book.likenesses:
        if [row.handle for row in each.rows] == handles:
            return page("likeness.html", likeness=each)
    return redirect(url_for(".to_do"))


@routes.get("/erreurs")
def mistakes() -> ResponseReturnValue:
    found = marks()
    every, departures = overview.mistakes(found.book), {each.value: each for each in Departure}
    return page(
        "mistakes.html",
        mistakes=[each for each in every if each.key not in departures],
        departures={
            departure: by_exercise
            for key, departure in departures.items()
            if (by_exercise := [each for each in every if each.key == key])
        },
        comments=mistake_comments(found.found.adjustments),
        mistake_ids=MISTAKE_IDS,
        departure_cost=departure_cost,
        changed_shares=found.book.assignment.shares,
    )


@routes.get("/notes")
def marks_table() -> ResponseReturnValue:
    return page("marks.html", **class_figures(marks().book))


@routes.get("/rendre")
def hand_back() -> ResponseReturnValue:
    found = marks()
    book, worksheet = found.book, found.found.worksheet
    participants = {each.moodle_id: each for each in worksheet.participants} if worksheet else {}
    taken = {row.moodle_id for row in book.rows}
    return page(
        "hand_back.html",
        participants=participants,
        free=[each for number, each in participants.items() if number not in taken],
        enrolled=[row for row in book.rows if any(e.participant for e in row.adjustments)],
        listed=[row for row in book.rows if row.listed is not False],
        moodle=worksheet and worksheet.fill(book.rows, book.assignment.out_of),
    )


def _choice(book: Gradebook, row: Row, item: Item | None) -> Choice:
    chosen = choices(book.rows).get(row.copy.name, {}) if row.copy else {}
    return chosen.get(item.task.name, Choice()) if item else Choice()
