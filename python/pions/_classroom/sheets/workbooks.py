"""The cells of an .xlsx or .ods file, as the teacher sees them. Both are zips of XML.

calamine is not used: it tells neither the active sheet, nor hidden rows, nor 75% from 0.75.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pions._copies import walk
from pions._copies.documents import Unreadable

Sheet = list[tuple[int, list[str], bool]]
"""Each row's number, its cells, and whether it is hidden."""

_MAX_XML_BYTES = 20_000_000
_MAX_COLUMNS = 256
_MAX_REPEATS = 100
_YES = ("1", "true")
# The formats that .xlsx numbers without spelling them out, by what they have in common.
_BUILT_IN_FORMATS = {9: "%", 10: "%", **dict.fromkeys([*range(12, 23), 45, 46, 47], "/")}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general', re.IGNORECASE)
_ESCAPE = re.compile(r"_x00([0-9A-Fa-f]{2})_")


def sheets(data: bytes, path: Path) -> list[Sheet]:
    """The visible sheets, the active one first."""
    try:
        with walk.open_zip(io.BytesIO(data)) as archive:
            parts = _Parts(archive)
            found = list(_ods(parts) if "content.xml" in parts.members else _xlsx(parts))
        if not found:
            raise Unreadable("ce fichier n'est pas un classeur, ou n'a pas de feuille visible")
    except Unreadable as problem:
        raise ValueError(f"{path} : {problem}. Enregistrez le tableau en .csv.") from None
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError):
        raise ValueError(f"{path} : classeur abîmé. Enregistrez le tableau en .csv.") from None
    return found


class _Parts:
    """The XML files of a workbook, whatever the case and the slashes of their names."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._bytes_read = archive, 0
        self.members = {"/".join(walk.parts(m.filename)).lower(): m for m in archive.infolist()}

    def xml(self, name: str) -> Element:
        """Parses one part. It is empty if the file is missing."""
        member = self.members.get(name.lower())
        if member is None:
            return Element("missing")
        self._bytes_read += member.file_size
        if self._bytes_read > _MAX_XML_BYTES:
            raise Unreadable("ce classeur est trop gros")
        return ElementTree.fromstring(b"".join(walk.chunks(self._archive, member)))


def _attribute(element: Element, name: str, default: str = "") -> str:
    """Reads an attribute in any namespace: each format has several."""
    return next((v for key, v in element.items() if key.rpartition("}")[2] == name), default)


def _decimal(value: float) -> str:
    return f"{value:.15g}"


def _xlsx(parts: _Parts) -> Iterator[Sheet]:
    strings = list(map(_xlsx_string, parts.xml("xl/sharedStrings.xml").iterfind("{*}si")))
    formats = _xlsx_formats(parts.xml("xl/styles.xml"))
    for name in _xlsx_sheet_names(parts):
        sheet, number = [], 0
        for row in parts.xml(name).iterfind(".//{*}row"):
            number = int(row.get("r", number + 1))
            sheet.append((number, _xlsx_row(row, strings, formats), row.get("hidden") in _YES))
        yield sheet


def _xlsx_sheet_names(parts: _Parts) -> list[str]:
    book = parts.xml("xl/workbook.xml")
    targets = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:]
        for link in parts.xml("xl/_rels/workbook.xml.rels")
    }
    if not targets:
        return sorted(name for name in parts.members if re.match(r"xl/worksheets/\w+\.xml", name))
    view = book.find(".//{*}workbookView")
    active = 0 if view is None else int(view.get("activeTab", 0))
    tabs = sorted(enumerate(book.iterfind(".//{*}sheet")), key=lambda tab: tab[0] != active)
    visible = (tab for _, tab in tabs if tab.get("state", "visible") == "visible")
    return [targets.get(_attribute(tab, "id"), "") for tab in visible]


def _xlsx_formats(styles: Element) -> dict[str, str]:
    """Gives each style's number format, without its literal text."""
    codes = dict(_BUILT_IN_FORMATS)
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(each.get("numFmtId", 0))] = _LITERAL.sub("", each.get("formatCode", ""))
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(rank): codes.get(int(style.get("numFmtId", 0)), "") for rank, style in used}


def _xlsx_row(row: Element, strings: list[str], formats: dict[str, str]) -> list[str]:
    cells: list[str] = []
    for cell in row.iterfind("{*}c"):
        column = 0
        for letter in cell.get("r", "").rstrip("0123456789").upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        if column > _MAX_COLUMNS:
            break
        cells += [""] * (column - 1 - len(cells))
        value, kind = cell.findtext("{*}v"), cell.get("t", "n")
        if not value:
            cells.append(_xlsx_string(cell.find("{*}is")))
        elif kind == "s":
            cells.append(strings[int(value)])
        elif kind == "b":
            cells.append("VRAI" if value in _YES else "FAUX")
        else:
            cells.append(
                _xlsx_number(value, formats.get(cell.get("s", "0"), "")) if kind == "n" else value
            )
    return cells


def _xlsx_number(written: str, number_format: str) -> str:
    """Reads a number as it was typed.

    A spreadsheet turns "75%" into 0.75, and "3/4" into 0.75 or a date: none is 0.75 point.
    """
    try:
        value = float(written)
    except ValueError:
        return written
    if "%" in number_format:
        return f"{_decimal(100 * value)}%"
    if re.search(r"[/dmyhs]", number_format, re.IGNORECASE):
        return f"{_decimal(value)} (au format date ou fraction)"
    return _decimal(value)


def _xlsx_string(item: Element | None) -> str:
    runs = [] if item is None else [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(run.text or "" for run in runs))


def _ods(parts: _Parts) -> Iterator[Sheet]:
    content = parts.xml("content.xml")
    settings = parts.xml("settings.xml").iterfind(".//{*}config-item")
    active = next((each.text for each in settings if _attribute(each, "name") == "ActiveTable"), "")
    hidden = {
        _attribute(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_attribute(each, "display") == "false" for each in style)
    }
    tables = content.iterfind(".//{*}spreadsheet/{*}table")
    for table in sorted(tables, key=lambda each: _attribute(each, "name") != active):
        if _attribute(table, "style-name") not in hidden:
            yield _ods_sheet(table)


def _ods_sheet(table: Element) -> Sheet:
    sheet, number = [], 1
    for row in table.iterfind(".//{*}table-row"):
        repeats = int(_attribute(row, "number-rows-repeated", "1"))
        cells, is_hidden = _ods_row(row), _attribute(row, "visibility", "visible") != "visible"
        kept = min(repeats, _MAX_REPEATS) if any(cells) else 1
        sheet += [(number + offset, cells, is_hidden) for offset in range(kept)]
        number += repeats
    return sheet


def _ods_row(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row:
        repeats = int(_attribute(cell, "number-columns-repeated", "1"))
        cells += [_ods_cell(cell)] * min(repeats, _MAX_COLUMNS - len(cells))
    return cells


def _ods_cell(cell: Element) -> str:
    """Reads a cell. A number is read whole, since what is shown may be rounded."""
    shown = "\n".join(map(_ods_text, cell.iterfind("{*}p")))
    kind, value = _attribute(cell, "value-type"), _attribute(cell, "value")
    if kind == "percentage" and value:
        return f"{_decimal(100 * float(value))}%"
    if kind == "float" and value and "/" not in shown:
        return _decimal(float(value))
    return shown or _attribute(cell, "string-value")


def _ods_text(element: Element) -> str:
    blank = {"s": " ", "tab": " ", "line-break": "\n"}.get(element.tag.rpartition("}")[2])
    inner = (_ods_text(child) + (child.tail or "") for child in element)
    return blank or (element.text or "") + "".join(inner)
