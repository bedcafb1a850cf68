"""The file name of each student's page."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Sequence

from pions._classroom.marks import Row
from pions._text.names import slug

FOLDER = "eleves"
_MAX_STEM, _MAX_STEM_BYTES = 60, 180
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def name_pages(rows: Sequence[Row]) -> None:
    """A name depends on the student alone, never on a rank: a late copy takes nobody's page."""
    with_page = [row for row in rows if row.copy or row.adjustments]
    stems = [_stem(row.handle) for row in with_page]
    bearers = Counter(stems)
    for row, stem in zip(with_page, stems):
        if bearers[stem] > 1 or not stem or _WINDOWS_DEVICE.fullmatch(stem):
            stem = f"{stem or 'eleve'}--{zlib.crc32(row.handle.encode('utf-8', 'replace')):08x}"
        row.page = f"{FOLDER}/{stem}.html"


def _stem(name: str) -> str:
    return slug(name)[:_MAX_STEM].encode()[:_MAX_STEM_BYTES].decode("utf-8", "ignore").strip("-")
