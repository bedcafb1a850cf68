"""The HTML pages, their file names, and the zip in which Moodle takes them.

Each page is self-contained, and Jinja escapes all that it shows.
"""

from __future__ import annotations

import base64
import hashlib
import io
import re
import statistics
import threading
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pions._assignment.assignment import Assignment
from pions._classroom import summary
from pions._classroom.decision import Adjustment
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.pages import overview
from pions._classroom.sheets.roster import Student
from pions._classroom.sheets.write_tables import pending_lines
from pions._copies.model import Copy
from pions._core import __version__
from pions._model.result import Result
from pions._report import render
from pions._text.french import ascii_only, count, moment, number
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


_MOST_COMPARED, _MAX_NAME = 50, 60


class Pages:
    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._students: dict[Row, str] = {}

    def student(self, row: Row, is_a_group: bool = False) -> str:
        """The template is given this row and nothing else of the class."""
        if row not in self._students:
            self._students[row] = self._render(
                "student.html", row=row, is_brief=False, is_a_group=is_a_group
            )
        return self._students[row]

    def feedback_zip(self, participants: Sequence[Student]) -> bytes:
        """Moodle splits a folder's name at underscores, and reads the number in its second part."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, moodle_id, page in self._for_moodle(participants):
                name = ascii_only(slug(name)).replace("_", "-")[:_MAX_NAME].strip("-")
                folder = f"{name or 'participant'}_{moodle_id}_assignsubmission_file_"
                # With no date, so that equal inputs give equal bytes.
                member = zipfile.ZipInfo(f"{folder}/correction.html")
                archive.writestr(member, page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def _for_moodle(self, participants: Sequence[Student]) -> Iterator[tuple[str, str, str]]:
        """When work is by groups, Moodle takes every number for a group's."""
        rows, numbers = self._book.rows, {each.moodle_id for each in participants}
        if not any(each.group for each in participants):
            own = (row for row in rows if row.page and row.moodle_id in numbers)
            yield from ((row.name, str(row.moodle_id), self.student(row)) for row in own)
            return
        for copy in {row.copy.name: row.copy for row in rows if row.copy and row.in_group}.values():
            members = [row for row in rows if row.copy is copy]
            group = _for_the_group(copy, members, self._book.assignment)
            if copy.moodle_id:
                yield group.name, copy.moodle_id, self.student(group, is_a_group=True)

    def to_print(self) -> str:
        """Joins every page, without the files handed in or the right answers, to spare paper."""
        rows = [row for row in self._book.rows if row.page]
        return self._render("to_print.html", rows=rows, is_brief=True, is_a_group=False)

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
        assignment = self._book.assignment
        heading = " – ".join(filter(None, (assignment.title, assignment.group)))
        scale = {
            "out_of": assignment.out_of,
            "provisional": self._book.provisional,
            "heading": heading,
        }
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
        moment=moment,
        report=_report,
    )
    return jinja


def compile_templates_meanwhile() -> None:
    """Uses the time during which the grader waits for its first process."""
    jinja = templates()
    names = jinja.list_templates()
    threading.Thread(target=lambda: list(map(jinja.get_template, names)), daemon=True).start()


def _report(result: Result, item: Item) -> Markup:
    """The grader's share means nothing once the teacher has given the points."""
    is_adjusted = item.adjusted is not None or item.is_outdated
    shown = replace(result, mark=None) if is_adjusted else result
    return Markup(render.html(shown, asked=item.task.label))


def _tone(item: Item) -> str:
    if item.points is None:
        return "wait"
    if item.is_full:
        return "right"
    if item.adjusted is not None:
        return ""
    result = item.standing.result
    return "right" if result and result.logic else "wrong"


def _for_the_group(copy: Copy, members: list[Row], assignment: Assignment) -> Row:
    """Makes the row that all its members may read: what holds for each, and nothing personal."""
    first = members[0]
    shared = [
        decision
        for decision in first.adjustments
        if decision.is_on_the_work and all(_has_the_like(row, decision) for row in members)
    ]
    row = Row(copy.moodle_name or copy.name, copy, adjustments=shared, outdated=first.outdated)
    row.complete([(item.task, item.standing) for item in first.items], assignment)
    for rank, item in enumerate(row.items):
        comments = {member.items[rank].comment for member in members}
        row.items[rank] = replace(
            item, comment=comments.pop() if len(comments) == 1 else item.comment
        )
    return row


def _has_the_like(row: Row, decision: Adjustment) -> bool:
    said = ((each.exercise, each.points, each.comment) for each in row.adjustments)
    return (decision.exercise, decision.points, decision.comment) in said
