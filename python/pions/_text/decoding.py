"""Line endings and file names, as editors and systems leave them. The core decodes bytes."""

from __future__ import annotations

import unicodedata

from pions._core.text import decode


def plain_lines(text: str) -> str:
    """Gives the text with "\\n" endings, and without DOS's end-of-file mark."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def file_name(name: str) -> str:
    """Gives a name one spelling: macOS splits accents off, and Linux passes raw bytes through."""
    return unicodedata.normalize("NFC", decode(name.encode("utf-8", "surrogateescape")))
