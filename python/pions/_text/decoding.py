"""Text out of bytes, whichever editor, spreadsheet or archiver wrote them."""

from __future__ import annotations

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "cp850", "mac_roman")
_FRENCH_LETTER = re.compile("[àâçéèêëîïôùûüœ«»]|(?<![a-z])[ÀÇÉÈËÏ]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STRAY_AS_WINDOWS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))
_UTF8_SEQUENCE = re.compile(b"[\xc2\xc3][\x80-\xbf]")


def decode(data: bytes) -> str:
    """Never fails, and keeps line endings.

    A coding declaration is ignored: editors re-save a file without updating it.
    """
    wide = _wide_encoding(data)
    if wide:
        return data.decode(wide, "replace").lstrip("\ufeff")
    text = data.decode("utf-8", "surrogateescape")
    if not _STRAY_BYTE.search(text):
        return text.lstrip("\ufeff")
    if data.startswith(codecs.BOM_UTF8) or _UTF8_SEQUENCE.search(data):
        # UTF-8 with lines pasted from an older file.
        return text.translate(_STRAY_AS_WINDOWS).lstrip("\ufeff")
    readings = (data.decode(encoding, "replace") for encoding in _LEGACY)
    return max(readings, key=lambda reading: len(_FRENCH_LETTER.findall(reading)))


def plain_lines(text: str) -> str:
    """With "\\n" endings, and without DOS's end-of-file mark."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def file_name(name: str) -> str:
    """One spelling for a name: macOS splits accents off, and Linux passes raw bytes through."""
    if _STRAY_BYTE.search(name):
        name = decode(name.encode("utf-8", "surrogateescape"))
    return unicodedata.normalize("NFC", name)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 3 > len(head) and min(even, odd) * 20 < len(head):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
