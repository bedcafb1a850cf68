"""The zip from which Moodle gives each participant their page, in one upload."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Sequence

from pions._classroom.gradebook import Gradebook
from pions._classroom.pages.html import Pages
from pions._classroom.sheets.roster import Student
from pions._text.french import ascii_only
from pions._text.names import slug

_MAX_NAME = 60


def feedback_zip(book: Gradebook, participants: Sequence[Student]) -> bytes:
    """Moodle splits a folder's name at underscores, and reads the number in its second part."""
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
