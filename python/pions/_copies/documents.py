"""Reads one file into a `Document`. Its contents decide what it is, more than its extension."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pions._copies import notebook_cells
from pions._copies.model import Document, Parts
from pions._copies.notebook_cells import as_python, script_as_python
from pions._core.text import decode
from pions._source.source import MAX_CHARACTERS, Source
from pions._text.decoding import plain_lines

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 30 * MEGABYTE
"""A notebook carries its pictures."""
MAX_DATA_BYTES = MEGABYTE

MAX_CELLS = 5_000
PLATFORM_REPORT = "rapport.txt"

# Once parsed, a small value takes some thirty times its size.
_MAX_JSON_VALUES = 2_000_000
_DATA = (
    "csv",
    "tsv",
    "json",
    "ini",
    "cfg",
    "toml",
    "yaml",
    "yml",
    "xml",
    "dat",
    "db",
    "sqlite",
    "sqlite3",
)
_PROSE = ("markdown", "raw", "heading")
_PROGRAM = re.compile(r"\.(?:pyw?|ipynb)(?: ?\(\d+\))?(?:\.(?:txt|json))?$", re.IGNORECASE)
# The page's own name is translated: "onlinetext.html", "texteenligne.html"...
_ONLINE_TEXT = re.compile(
    r"(?:_assignsubmission_onlinetext_?/?[^/]*|onlinetext|texteenligne)\.html$"
)
_LINE_BREAK = re.compile(r"<(?:br|/p|/div|/pre|/li)\b[^<>]*>\n?", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_NOTEBOOK = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat\w*|worksheets)"\s*:')
_DISGUISES = {
    "%PDF": "un PDF",
    "PK\x03\x04": "une archive ou un document de traitement de texte",
    "{\\rtf": "un document de traitement de texte (RTF)",
    "<!doctype": "une page web",
    "<html": "une page web",
}
_OTHER_ARCHIVES = {"rar", "7z", "tar", "gz", "tgz", "bz2", "xz"}
_KINDS = {
    "un PDF": {"pdf"},
    "un document de traitement de texte": {"doc", "docx", "odt", "rtf", "pages"},
    "une image": {"png", "jpg", "jpeg", "gif", "bmp", "heic", "svg", "webp"},
    "une page web": {"html", "htm"},
    "un raccourci, sans le fichier lui-même": {"lnk", "url", "webloc"},
}


class Unreadable(Exception):
    """Carries the reason, in French."""


def read(place: Parts, load: Callable[[int], bytes]) -> Document:
    """Reads one file.

    `load(limit)` gives the file's bytes, and is called only if they may be code.
    """
    name = place[-1]
    announced = bool(_PROGRAM.search(name))
    is_online_text = bool(_ONLINE_TEXT.search("/".join(place[-2:])))
    if extension(name) in _DATA and not announced:
        with suppress(Unreadable):
            return replace(_unsupported(place), data=load(MAX_DATA_BYTES))
    if not (announced or is_online_text or extension(name) in ("", "txt")):
        return _unsupported(place)
    data = None
    try:
        data = load(MAX_FILE_BYTES)
        if announced:
            _refuse_disguise(decode(data[:1000]))
        text = plain_lines(decode(data))
        if name.endswith("__init__.py") and not text.strip():
            return Document(place, reason="fichier vide, qui signale un paquet", clutter=True)
        if name.lower() == PLATFORM_REPORT:
            return Document(place, reason="compte rendu, sans code", text=text[:MEGABYTE])
        document = _program(place, _visible_text(text) if is_online_text else text)
        if announced or (document.source and document.source.functions):
            return document
    except Unreadable as problem:
        if announced:
            return Document(place, reason=str(problem), may_hold_code=True)
    if is_online_text or len(data or b"") > MAX_DATA_BYTES:
        data = None
    return Document(place, reason="ce fichier ne contient pas de fonction Python", data=data)


def extension(name: str) -> str:
    return name.rpartition(".")[2].lower() if "." in name else ""


def stem(name: str) -> str:
    """The name without its extension, which may be double: "tp.py.txt" gives "tp"."""
    bare = _PROGRAM.sub("", name)
    if bare == name:
        bare = re.sub(r"(?:\.tar)?\.[A-Za-z0-9]{1,5}$", "", name)
    return re.sub(r"\.(?:py|ipynb)$", "", bare).strip() or name


def _unsupported(place: Parts) -> Document:
    suffix = extension(place[-1])
    if suffix in _OTHER_ARCHIVES:
        reason = f"archive .{suffix} : seules les archives .zip sont ouvertes"
        return Document(place, reason=reason, may_hold_code=True)
    kind = next((kind for kind, suffixes in _KINDS.items() if suffix in suffixes), None)
    what = kind or f"un fichier .{suffix}"
    return Document(place, reason=f"c'est {what} ; seuls les fichiers .py et .ipynb sont corrigés")


def _program(place: Parts, text: str) -> Document:
    is_json = text.lstrip().startswith("{") or '"cell_type"' in text
    notebook = (is_json and ".ipynb" in place[-1].lower()) or bool(_NOTEBOOK.match(text))
    written = _code_cells(text) if notebook else (text,)
    if not any(cell.strip() for cell in written):
        raise Unreadable("ce notebook ne contient pas de code" if notebook else "fichier vide")
    if sum(map(len, written)) > MAX_CHARACTERS or len(written) > MAX_CELLS:
        raise Unreadable("code trop long (plus de 500 000 caractères ou de 5 000 cellules)")
    cells = tuple(map(as_python, written)) if notebook else (_script(text),)
    # Shown to the student with the line numbers of the reports, and not held twice if the same.
    if cells == written or (not notebook and cells[0].count("\n") != text.count("\n")):
        written = cells
    return Document(place, Source(place[-1], cells, notebook), written)


def _script(text: str) -> str:
    return script_as_python(notebook_cells.unwrapped(text))


def _refuse_disguise(head: str) -> None:
    for signature, kind in _DISGUISES.items():
        if head.lstrip().lower().startswith(signature.lower()):
            raise Unreadable(f"malgré son nom, ce fichier est {kind}, pas un programme Python")
    if "\0" in head.rstrip("\0"):
        raise Unreadable("malgré son nom, ce fichier ne contient pas de texte")


def _code_cells(text: str) -> tuple[str, ...]:
    if text.count(",") > _MAX_JSON_VALUES:
        raise Unreadable("notebook trop gros : il faut en effacer les sorties")
    try:
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        raise Unreadable(f"notebook abîmé ou incomplet (ligne {error.lineno} du fichier)") from None
    except (RecursionError, ValueError):
        raise Unreadable("notebook abîmé") from None
    # Before version 4 of the format, cells sat in worksheets and their code was named "input".
    sheets = [notebook, *_members(notebook, "worksheets")]
    cells = [cell for sheet in sheets for cell in _members(sheet, "cells")]
    return tuple(_cell_text(cell) for cell in cells if cell.get("cell_type") not in _PROSE)


def _members(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    members = parent.get(key)
    return [each for each in members if isinstance(each, dict)] if isinstance(members, list) else []


def _cell_text(cell: dict[str, Any]) -> str:
    source = cell.get("source", cell.get("input"))
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    # JSON can spell half of a surrogate pair, which no file or pipe accepts.
    return plain_lines(text.encode("utf-8", "replace").decode("utf-8"))


def _visible_text(page: str) -> str:
    """Gives the code pasted in Moodle's editor, which indents with no-break spaces."""
    text = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", page)))
    return text.replace("\xa0", " ")
