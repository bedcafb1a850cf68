"""The HTML pages. Each is self-contained, and Jinja escapes all that students wrote."""

from __future__ import annotations

import base64
import hashlib
import statistics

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


class Pages:
    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._jinja = Environment(
            loader=PackageLoader("pions._classroom.pages"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(
            number=lambda value: number(value).replace(" ", "\xa0"),
            count=lambda value, noun: count(value, noun).replace(" ", "\xa0"),
            code=lambda line: inert(line.expandtabs(4)),
            departures=summary.departures,
            mark_label=summary.mark_label,
            inert=inert,
            label=summary.label,
            tone=_tone,
            remarks=summary.remarks,
            report=lambda result: Markup(render.html(result)),
        )
        self._jinja.globals.update(
            version=__version__, out_of=book.assignment.out_of, provisional=book.provisional
        )

    def student(self, row: Row) -> str:
        """The template is given this row and nothing else of the class."""
        return self._jinja.get_template("student.html").render(row=row)

    def index(self) -> str:
        book, marks = self._book, self._book.marks
        script = self._jinja.get_template("sort.js").render()
        return self._jinja.get_template("index.html").render(
            book=book,
            marks=marks,
            mean=statistics.fmean(marks) if marks else None,
            median=statistics.median(marks) if marks else None,
            bands=overview.distribution(book),
            successes=overview.successes(book),
            mistakes=overview.mistakes(book),
            repairs=overview.repairs(book),
            pending=pending_lines(book),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )


def _tone(item: Item) -> str:
    if item.points is None:
        return "wait"
    if item.is_full:
        return "right"
    if item.adjusted is not None:
        return ""
    result = item.standing.result
    return "right" if result and result.logic else "wrong"
