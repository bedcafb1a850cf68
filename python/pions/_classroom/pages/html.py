"""The HTML pages. Each is self-contained, and Jinja escapes all that students wrote."""

from __future__ import annotations

import base64
import hashlib
import statistics
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pions._classroom import summary
from pions._classroom.gradebook import Gradebook
from pions._classroom.marks import Item, Row
from pions._classroom.pages import overview
from pions._classroom.sheets.writing import pending_lines
from pions._core import __version__
from pions._grading import render
from pions._text.french import count, number
from pions._text.terminal import inert

_MOST_COMPARED = 50


class Pages:
    def __init__(self, book: Gradebook) -> None:
        self._book = book

    def student(self, row: Row) -> str:
        """The template is given this row and nothing else of the class."""
        return self._render("student.html", row=row, is_brief=False)

    def to_print(self) -> str:
        """Every page, without the files handed in or the right answers, to spare paper."""
        rows = [row for row in self._book.rows if row.page]
        return self._render("to_print.html", rows=rows, is_brief=True)

    def index(self) -> str:
        book = self._book
        script = self._render("sort.js")
        return self._render(
            "index.html",
            **class_figures(book),
            most_compared=_MOST_COMPARED,
            mistakes=overview.mistakes(book),
            repairs=overview.repairs(book),
            pending=pending_lines(book),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _render(self, name: str, **values: object) -> str:
        scale = {"out_of": self._book.assignment.out_of, "provisional": self._book.provisional}
        return templates().get_template(name).render(version=__version__, **scale, **values)


def class_figures(book: Gradebook) -> dict[str, object]:
    """What figures.html and charts.html show."""
    marks = book.marks
    return {
        "book": book,
        "marks": marks,
        "mean": statistics.fmean(marks) if marks else None,
        "median": statistics.median(marks) if marks else None,
        "bands": overview.distribution(book),
        "successes": overview.successes(book),
    }


@cache
def templates() -> Environment:
    jinja = Environment(
        loader=PackageLoader("pions._classroom.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(
        number=lambda value: number(value).replace(" ", "\xa0"),
        count=lambda value, noun: count(value, noun).replace(" ", "\xa0"),
        inert=inert,
        code=lambda line: inert(line.expandtabs(4)),
        label=summary.label,
        mark_label=summary.mark_label,
        departures=summary.departures,
        tone=_tone,
        remarks=summary.remarks,
        unsure_passes=summary.unsure_passes,
        report=lambda result: Markup(render.html(result)),
    )
    return jinja


def _tone(item: Item) -> str:
    if item.points is None:
        return "wait"
    if item.is_full:
        return "right"
    if item.adjusted is not None:
        return ""
    result = item.standing.result
    return "right" if result and result.logic else "wrong"
