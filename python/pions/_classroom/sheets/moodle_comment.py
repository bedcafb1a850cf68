"""Our paragraph in a Moodle comment, among whatever the teacher wrote there.

Moodle takes the cell as HTML and gives it back without its tags. So the paragraph ends with a
visible seal, a checksum of its words, and is replaced only while the seal holds.
"""

from __future__ import annotations

import html
import re
import zlib

from pions._classroom.marks import Row
from pions._classroom.summary import feedback

_OPENING = "Détail de la note : "
_START = r"Détail de la note\s:\s"
_SEALED = re.compile(rf"{_START}((?:(?!{_START}).)*?)\s?\[pions\s([0-9a-f]{{4}})\]", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")


def updated(cell: str, row: Row) -> str:
    theirs = _SEALED.sub(lambda found: "" if _is_intact(*found.groups()) else found[0], cell)
    text = feedback(row)
    shown = html.escape(text, quote=False).replace("\n", " <br>")
    return f"{theirs.replace('<p></p>', '')}<p>{_OPENING}{shown} [pions {_seal(text)}]</p>"


def has_two_accounts(cell: str) -> bool:
    return len(re.findall(_START, cell)) > 1


def _is_intact(words: str, seal: str) -> bool:
    return seal in (_seal(words), _seal(html.unescape(_TAG.sub("", words))))


def _seal(text: str) -> str:
    return f"{zlib.crc32(''.join(text.split()).encode('utf-8', 'replace')) & 0xFFFF:04x}"
