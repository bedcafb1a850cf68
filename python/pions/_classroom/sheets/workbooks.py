"""The text of the cells of an .xlsx or .ods file. Both are zips of XML."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pions._copies import archives
from pions._copies.reading import Unreadable
from pions._text.names import natural_order

Sheet = list[tuple[int, list[str]]]
"""Each row's number, and its cells."""

_MAX_XML_BYTES = 20_000_000
_MAX_COLUMNS = 256
_MAX_REPEATED_ROWS = 100
_XLSX_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheets(data: bytes, path: Path) -> list[Sheet]:
    try:
        with archives.open_zip(io.BytesIO(data)) as archive:
            xml = (each for each in archive.infolist() if each.filename.endswith(".xml"))
            if sum(member.file_size for member in xml) > _MAX_XML_BYTES:
                raise Unreadable("ce classeur est trop gros")
            found = list(_ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive))
        if not found:
            raise Unreadable("ce fichier n'est pas un classeur")
    except Unreadable as problem:
        raise ValueError(f"{path} : {problem}. Enregistrez le tableau en .csv.") from None
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError):
        raise ValueError(f"{path} : classeur abîmé. Enregistrez le tableau en .csv.") from None
    return found


def _xml(archive: zipfile.ZipFile, name: str) -> Element:
    return ElementTree.fromstring(b"".join(archives.chunks(archive, archive.getinfo(name))))


def _xlsx(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    names = archive.namelist()
    strings = []
    if "xl/sharedStrings.xml" in names:
        strings = [_xlsx_string(item) for item in _xml(archive, "xl/sharedStrings.xml")]
    for name in sorted(filter(_XLSX_SHEET.fullmatch, names), key=natural_order):
        rows = enumerate(_xml(archive, name).iterfind(".//{*}row"), 1)
        yield [(int(row.get("r", rank)), _xlsx_row(row, strings)) for rank, row in rows]


def _xlsx_row(row: Element, strings: list[str]) -> list[str]:
    cells: list[str] = []
    for cell in row.iterfind("{*}c"):
        column = 0
        for letter in cell.get("r", "").rstrip("0123456789"):
            column = column * 26 + ord(letter) - ord("A") + 1
        if column > _MAX_COLUMNS:
            break
        cells += [""] * (column - 1 - len(cells))
        value = cell.findtext("{*}v") or _xlsx_string(cell)
        cells.append(strings[int(value)] if cell.get("t") == "s" else value)
    return cells


def _xlsx_string(item: Element) -> str:
    return "".join(run.text or "" for run in item.iterfind(".//{*}t"))


def _ods(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    for table in _xml(archive, "content.xml").iterfind(".//{*}spreadsheet/{*}table"):
        sheet, number = [], 1
        for row in table.iter(f"{_ODS_TABLE}table-row"):
            repeats = int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
            cells = _ods_row(row)
            kept = min(repeats, _MAX_REPEATED_ROWS) if any(cells) else 1
            sheet += [(number + offset, cells) for offset in range(kept)]
            number += repeats
        yield sheet


def _ods_row(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row:
        repeats = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        text = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind("{*}p"))
        cells += [text] * min(repeats, _MAX_COLUMNS - len(cells))
    return cells
