"""Text out of bytes, whichever editor, spreadsheet or archiver wrote them."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "cp850", "mac_roman")
# Windows zips names in the console's code page.
_LEGACY_IN_A_ZIP = ("cp850", "cp1252", "mac_roman")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_MAX_WEIGHED = 5_000
_COMMONEST, _PUNCTUATION = "éèêëçïàÉ", "«»’…°–€\xa0"
_LETTERS = "àâäáãåæçéèêëîïíìñôöóòõøœùûüúÿý"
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
    return max((data.decode(encoding, "replace") for encoding in _LEGACY), key=_plausibility)


def encoding_of_names(names: Iterable[bytes]) -> str:
    """The one code page of the names in a zip that are not UTF-8. A name alone says too little."""
    data = b" ".join(name for name in names if not is_utf8(name))
    return max(_LEGACY_IN_A_ZIP, key=lambda page: _plausibility(data.decode(page, "replace")))


def is_utf8(data: bytes) -> bool:
    return not _STRAY_BYTE.search(data.decode("utf-8", "surrogateescape"))


def plain_lines(text: str) -> str:
    """With "\\n" endings, and without DOS's end-of-file mark."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def file_name(name: str) -> str:
    """One spelling for a name: macOS splits accents off, and Linux passes raw bytes through."""
    if _STRAY_BYTE.search(name):
        name = decode(name.encode("utf-8", "surrogateescape"))
    return unicodedata.normalize("NFC", name)


def _plausibility(text: str) -> int:
    """A wrong code page gives symbols, rare letters, and capitals in the middle of words."""
    text = f"  {text} "
    places = (found.start() for found in islice(_NOT_ASCII.finditer(text), _MAX_WEIGHED))
    return sum(_weight(text[at - 2 : at], text[at], text[at + 1]) for at in places)


def _weight(before: str, char: str, after: str) -> int:
    if char.lower() not in _LETTERS:
        is_in_a_word = before[1].isalpha() and after.isalpha() and char != "’"
        return 1 if char in _PUNCTUATION and not is_in_a_word else -2
    if char.isupper():
        breaks_case = before[1].islower() or (before[1].isupper() and after.islower())
    else:
        breaks_case = after.isupper() or (before.isalpha() and before.isupper())
    return -1 if breaks_case else 3 if char in _COMMONEST else 2


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 3 > len(head) and min(even, odd) * 20 < len(head):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
