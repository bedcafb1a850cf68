"""The HTML pages, their file names, and the zip in which Moodle takes them.

Each page is self-contained, and Jinja escapes all that it shows.
"""

from __future__ import annotations

import base64
import hashlib
import io
import re
import statistics
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pions._classroom import summary
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.pages import overview
from pions._classroom.sheets.roster import Student
from pions._classroom.sheets.write_tables import pending_lines
from pions._core import __version__
from pions._report import render
from pions._text.french import ascii_only, count, number
from pions._text.people_names import slug
from pions._text.terminal import inert

FOLDER = "eleves"
_MAX_STEM, _MAX_STEM_BYTES = 60, 180
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def name_pages(rows: Sequence[Row]) -> None:
    """Names each student's page.

    A name depends on the student alone, never on a rank: a late copy takes nobody's page.
    """
    with_page = [row for row in rows if row.copy or row.adjustments]
    stems = [_stem(row.handle) for row in with_page]
    bearers = Counter(stems)
    for row, stem in zip(with_page, stems):
        if bearers[stem] > 1 or not stem or _WINDOWS_DEVICE.fullmatch(stem):
            stem = f"{stem or 'eleve'}--{zlib.crc32(row.handle.encode('utf-8', 'replace')):08x}"
        row.page = f"{FOLDER}/{stem}.html"


def _stem(name: str) -> str:
    return slug(name)[:_MAX_STEM].encode()[:_MAX_STEM_BYTES].decode("utf-8", "ignore").strip("-")


_MOST_COMPARED = 50


class Pages:
    def __init__(self, book: Gradebook) -> None:
        self._book = book

    def student(self, row: Row) -> str:
        """The template is given this row and nothing else of the class."""
        return self._render("student.html", row=row, is_brief=False)

    def to_print(self) -> str:
        """Joins every page, without the files handed in or the right answers, to spare paper."""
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
    """Gives what figures.html and charts.html show."""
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


_MAX_NAME = 60


def feedback_zip(book: Gradebook, participants: Sequence[Student]) -> bytes:
    """Makes the zip of students' pages.

    Moodle splits a folder's name at underscores, and reads the number in its second part.
    """
    numbers = {each.moodle_id for each in participants}
    pages, buffer = Pages(book), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for row in book.rows:
            if row.page and row.moodle_id in numbers:
                name = ascii_only(slug(row.name)).replace("_", "-")[:_MAX_NAME].strip("-")
                folder = f"{name or 'participant'}_{row.moodle_id}_assignsubmission_file_"
                # With no date, so that equal inputs give equal bytes.
                member = zipfile.ZipInfo(f"{folder}/correction.html")
                page = pages.student(row).encode("utf-8", "replace")
                archive.writestr(member, page, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
