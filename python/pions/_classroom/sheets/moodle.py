"""Fills the grades and comments of Moodle's grading worksheet, and leaves the rest as it is.

Moodle takes a comment as HTML and gives it back without its tags. So our paragraph ends with a
visible seal, a checksum of its words, and is replaced only while the seal holds.
"""

from __future__ import annotations

import csv
import html
import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pions._classroom.gradebook_rows import Row
from pions._classroom.sheets.read_table import Line, Table, read_table
from pions._classroom.sheets.roster import FULL_NAME, GROUP, MOODLE_ID, Student, participant_number
from pions._classroom.summary import feedback
from pions._text.french import listed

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


_GRADE = ("note", "grade")
_MAXIMUM = ("note maximale", "maximum grade")
_MODIFIED = ("derniere modification note", "last modified grade")
_COMMENT = ("commentaires de feedback", "feedback par commentaires", "feedback comments")
_MAIL = ("adresse de courriel", "email address")
_STATUS = ("statut", "status")
_LATE = re.compile(r"retard|\blate\b", re.IGNORECASE)
_DECIMAL = re.compile(r"[0-9]+(?:([.,])[0-9]+)?")


@dataclass(frozen=True)
class Filled:
    content: bytes
    lost: list[Row]
    """Those who have a mark, and no line that is surely theirs."""
    warnings: list[str]

    @property
    def all_warnings(self) -> list[str]:
        advice = (
            f"Formulaire Moodle : pas de ligne sûre pour {listed(row.handle for row in self.lost)}"
            ". Recopiez leur « Identifiant » du formulaire dans une colonne du même nom, dans la "
            "liste de la classe."
        )
        return [advice, *self.warnings] if self.lost else self.warnings


class Worksheet:
    def __init__(self, table: Table, header: Line) -> None:
        self._table, self._header = table, header
        self._identifier, self._name = header.column(MOODLE_ID), header.column(FULL_NAME)
        self._grade, self._maximum = header.column(_GRADE), header.column(_MAXIMUM)
        self._comment, self._group = header.column(_COMMENT), header.column(GROUP)
        self._mail = header.column(_MAIL)
        self._lines = [each for each in table.body if self._participant(each).moodle_id]
        if not self._lines:
            raise table.error(header, "aucun identifiant de la forme « Participant123 » ne suit.")
        for line in self._lines:
            if not _DECIMAL.fullmatch(line.cell(self._maximum)):
                raise table.error(
                    line,
                    "la « Note maximale » manque ou n'est pas un nombre. Dans Moodle, le devoir "
                    "doit être noté en points.",
                )

    @classmethod
    def read(cls, path: Path) -> Worksheet:
        table = read_table(path, _is_header)
        if not table.header or not table.separator:
            raise ValueError(
                f"{path} n'est pas un formulaire d'évaluation de Moodle : il faut le fichier .csv "
                "téléchargé, avec ses colonnes « Identifiant » et « Note »."
            )
        return cls(table, table.header)

    @classmethod
    def recognise(cls, path: Path) -> Worksheet | None:
        """Reads a class list as Moodle's worksheet, if it is one: it is then filled too."""
        table = read_table(path, _is_header)
        if table.header and table.separator and table.header.column(_MAXIMUM) is not None:
            return cls(table, table.header)
        return None

    @cached_property
    def participants(self) -> list[Student]:
        return list(dict.fromkeys(map(self._participant, self._lines)))

    @cached_property
    def late(self) -> dict[str | None, str]:
        """By participant, the part of the status that says so."""
        status = self._header.column(_STATUS)
        return {
            self._participant(line).moodle_id: part.strip()
            for line in self._lines
            for part in line.cell(status).split(" - ")
            if _LATE.search(part)
        }

    def fill(self, rows: Sequence[Row], out_of: float) -> Filled:
        """Fills the worksheet.

        A line takes the mark of the row that has its number, and of no other.
        """
        marked = {row.moodle_id: row for row in rows if row.mark is not None}
        changed, replaced, doubled = {}, [], []
        for line in self._lines:
            row = marked.get(self._participant(line).moodle_id)
            if row is None or row.mark is None:
                continue
            changed[line.number] = cells = self._filled(line, row, row.mark / out_of)
            before, after = line.cell(self._grade), Line(0, cells).cell(self._grade)
            if _DECIMAL.fullmatch(before) and _value(before) != _value(after):
                replaced.append(f"{row.handle} ({before} devient {after})")
            if has_two_accounts(Line(0, cells).cell(self._comment)):
                doubled.append(row.handle)
        known = {each.moodle_id for each in self.participants}
        lost = [row for row in rows if row.mark is not None and row.moodle_id not in known]
        return Filled(self._written(changed), lost, self._warnings(replaced, doubled))

    def _participant(self, line: Line) -> Student:
        moodle_id = participant_number(line.cell(self._identifier))
        name = line.cell(self._name) or f"Participant {moodle_id}"
        return Student(
            name, moodle_id, group=line.cell(self._group), cells=(line.cell(self._mail),)
        )

    def _filled(self, line: Line, row: Row, share: float) -> list[str]:
        assert self._grade is not None
        cells = line.cells + [""] * (len(self._header.cells) - len(line.cells))
        maximum = line.cell(self._maximum)
        grade = f"{share * _value(maximum):.2f}"
        is_french = "," in maximum or ("." not in maximum and self._is_french)
        cells[self._grade] = grade.replace(".", ",") if is_french else grade
        if self._comment is not None:
            cells[self._comment] = updated(cells[self._comment], row)
        return cells

    @property
    def _is_french(self) -> bool:
        return self._header.column(("note",)) is not None

    def _written(self, changed: dict[int, list[str]]) -> bytes:
        table, text = self._table, io.StringIO()
        writer = csv.writer(text, delimiter=table.separator or ",", lineterminator=table.line_end)
        writer.writerows(changed.get(line.number, line.cells) for line in table.lines)
        return text.getvalue().encode("utf-8" if table.plain_utf8 else "utf-8-sig", "replace")

    def _warnings(self, replaced: list[str], doubled: list[str]) -> list[str]:
        warnings = []
        if replaced:
            warnings.append(f"Formulaire Moodle : note remplacée pour {listed(replaced)}.")
        if doubled:
            warnings.append(
                f"Formulaire Moodle : vous aviez retouché le détail de la note de {listed(doubled)}"
                ". Votre texte est gardé, et le nouveau détail le suit."
            )
        if self._table.separator != ",":
            warnings.append(
                "Formulaire Moodle : ses colonnes ne sont plus séparées par des virgules. "
                "Choisissez le bon séparateur en le déposant, ou téléchargez-le de nouveau."
            )
        if self._comment is None:
            warnings.append("Formulaire Moodle : sans colonne de feedback, il n'a que les notes.")
        if self._header.column(_MODIFIED) is None:
            warnings.append(
                "Formulaire Moodle : il manque la colonne « Dernière modification (note) », que "
                "Moodle exige. Téléchargez-le de nouveau."
            )
        return warnings


def is_from_moodle(path: Path) -> bool:
    return read_table(path, _is_header).header is not None


def _is_header(line: Line) -> bool:
    return line.column(MOODLE_ID) is not None and line.column(_GRADE) is not None


def _value(decimal: str) -> float:
    return float(decimal.replace(",", "."))
