"""The pages, one for each step of the job."""

from __future__ import annotations

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from pions._classroom.decision import HandIn
from pions._classroom.gradebook_rows import Row
from pions._classroom.pages import overview
from pions._classroom.pages.html import Pages, class_figures
from pions._classroom.register import code_of
from pions._classroom.sheets.roster import read_roster
from pions._classroom.summary import change_told
from pions._core.grading import departure_cost
from pions._desk.files.decisions import mistake_comments
from pions._desk.routes import downloads, to_review
from pions._desk.routes.context import PATIENCE, asked_row, correction, in_plain_words, marks, page
from pions._grading.evidence import Choice
from pions._model.result import MISTAKE_IDS, Departure
from pions._play.program_result import CHECK_KINDS
from pions._repair.revision import diff_lines
from pions._sandbox.isolation import NotConfined

routes = Blueprint("screens", __name__)
_GLANCE = 0.1


@routes.get("/")
def start() -> ResponseReturnValue:
    return redirect(url_for(".to_do" if correction().binder.copies else "subject.form"))


@routes.get("/copies")
def copies() -> ResponseReturnValue:
    """Shows what was understood of the files, without waiting for the grading."""
    binder, problem, roster, decided, is_grading = correction().binder, "", None, None, False
    unconfined = ""
    try:
        if path := binder.roster or binder.worksheet:
            roster = read_roster(path)
        if binder.copies:
            _, decided = binder.read()
            g.marks = correction().marks(_GLANCE)
            is_grading = g.marks is None
    except NotConfined as error:
        unconfined = error.explanation
    except (ValueError, OSError) as error:
        # A wrong file may be the cause, and this is where it is taken out.
        problem = in_plain_words(error)
    rows = [row for row in decided.rows if row.copy] if decided else []
    return page(
        "copies.html",
        binder=binder,
        problem=problem,
        roster=roster,
        rows=rows,
        versions=decided.register.versions if decided else {},
        is_grading=is_grading,
        unconfined=unconfined,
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
        changed=[
            (row, " ".join(change_told(row, each, book.register) for each in row.outdated))
            for row in to_review.changed(book)
        ],
        lost=to_review.lost_to_moodle(marks()),
    )


@routes.get("/changement")
def change() -> ResponseReturnValue:
    """Shows the work that was decided on beside the work as it is now."""
    book, results = marks().book, correction().binder.results
    row = asked_row(book)
    if not row.outdated:
        return redirect(url_for(".to_do"))
    is_a_pair = bool(row.outdated[0].copy)
    hand_ins = [row.outdated[0].about or HandIn(), HandIn.of(row.copy)]
    if is_a_pair:
        hand_ins = [HandIn.of(row.copy), HandIn.of(row.own_copy)]
    sides = to_review.compared(*(code_of(results, each.work) for each in hand_ins))
    return page(
        "change.html",
        row=row,
        is_a_pair=is_a_pair,
        told=[change_told(row, each, book.register) for each in row.outdated],
        sides=list(zip(map(book.register.date_of, hand_ins), sides)),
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
        choice=_chosen(row, item.task.name if item else None),
        preferred=_chosen(row, None).path,
        shown=downloads.shown_in_the_page(row),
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
        checks=CHECK_KINDS,
        weights=next((task.weights for task in found.book.assignment.tasks if task.is_program), {}),
        changed_shares=found.book.assignment.shares,
    )


@routes.get("/notes")
def marks_table() -> ResponseReturnValue:
    book = marks().book
    return page("marks.html", sharers=to_review.sharers(book), **class_figures(book))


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


def _chosen(row: Row, exercise: str | None) -> Choice:
    _, decided = correction().binder.read()
    return decided.choices.get(row.copy.name if row.copy else "", {}).get(exercise or "", Choice())
