"""The class list, as a spreadsheet saves it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from pions._classroom.sheets.read_table import Line, Table, read_table, title

MAX_STUDENTS = 10_000
FULL_NAME = (
    *("nom complet", "full name", "nom prenom", "prenom nom", "nom et prenom", "noms et prenoms"),
    *("noms prenoms", "nom prenoms", "eleve", "eleves", "etudiant", "etudiants", "etudiant e"),
    *("apprenant", "apprenants", "student", "students", "student name", "identite"),
)
MOODLE_ID = ("identifiant", "identifier")
_LAST_NAME = (
    *("nom", "noms", "nom de famille", "nom d usage", "nom de l eleve", "nom eleve", "nom usuel"),
    *("nom de l etudiant", "last name", "lastname", "surname", "family name", "name"),
)
_FIRST_NAME = (
    *("prenom", "prenoms", "prenom s", "prenom 1", "prenom de l eleve", "prenom eleve"),
    *("prenom usuel", "prenom de l etudiant", "first name", "firstname", "given name"),
)
GROUP = ("groupe", "group")
_COPY = ("copie",)
_PARTICIPANT = re.compile(r"participant\D{0,5}(\d+)", re.IGNORECASE)
# What stands above or below the names, as `title` spells it. Moy and Page are surnames too.
_NO_STUDENT = re.compile(
    r"(?:total|totaux|moyennes?|effectif|mediane|ecart type|liste|classe|groupe|professeure?s?|"
    r"seconde|premiere|terminale|annee|trimestre|semestre|lycee|devoir|notes?|pronote|"
    r"moy (?:de|du|des|generale|classe)|(?:edite|imprime|exporte|genere|cree)e? (?:le|par)|"
    r"page \d+|index education|\d+ (?:eleves?|etudiants?|lignes?|rows?))(?: .*)?"
)
_NAME = re.compile(r"[^\W\d_]{2}[^\d@/:]*|[^\W\d_]['’][^\d@/:]+")
_MAYBE_A_NAME = re.compile(r"[^\d@/:©]+(?:\d+\)?)?")


@dataclass(frozen=True)
class Student:
    name: str
    moodle_id: str | None = None
    copy: str = ""
    """The copy's name, where the teacher wrote it in the list."""
    group: str = ""
    is_paired: bool = False
    """The adjustments give them that copy, so a part of a name is no claim on it."""
    cells: tuple[str, ...] = ()
    """The rest of their line, which may tell them from a namesake."""
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    has_header: bool
    hidden: list[str]
    """The names on a workbook's hidden rows, which are left out."""
    skipped: list[str] = field(default_factory=list)
    """The lines that were taken for a title or a total."""


def read_roster(path: Path) -> Roster:
    table = read_table(path, _is_header)
    lines = _of_students(table)
    if len(lines) > MAX_STUDENTS:
        raise ValueError(f"{path} : cette liste compte plus de 10 000 élèves.")
    header = table.header or Line(0, [])
    columns = _name_columns(header) or _guessed_name_columns(lines)
    identifier, copy, group = map(header.column, (MOODLE_ID, _COPY, GROUP))
    students, hidden = [], []
    for line in lines:
        moodle_id = participant_number(line.cell(identifier))
        name = " ".join(filter(None, map(line.cell, columns)))
        if not (title(name) or moodle_id):
            continue
        name = name or f"Participant {moodle_id}"
        if line.hidden:
            hidden.append(name)
        else:
            rest = tuple(line.cell(n) for n in range(len(line.cells)) if n not in columns)
            students.append(
                Student(
                    name, moodle_id, line.cell(copy), line.cell(group), cells=rest, line=line.number
                )
            )
    if not students:
        raise ValueError(
            f"{path} : aucun élève dans cette liste. Il faut une colonne « Élève », ou deux "
            "colonnes « Nom » et « Prénom »."
        )
    numbers = {line.number for line in lines}
    skipped = [_first_cell(line) for line in table.body if line.number not in numbers]
    return Roster(students, table.header is not None, hidden, skipped)


def without_line(path: Path, number: int) -> list[list[str]]:
    """Gives the cells of a list from which one student is struck."""
    table = read_table(path, _is_header)
    lines = [*filter(None, [table.header]), *_of_students(table)]
    return [line.cells for line in lines if line.number != number and not line.hidden]


def participant_number(identifier: str) -> str | None:
    found = _PARTICIPANT.fullmatch(identifier)
    return found[1] if found else None


def _is_header(line: Line) -> bool:
    is_worksheet = line.column(MOODLE_ID) is not None and line.column(("note", "grade")) is not None
    return is_worksheet or bool(_name_columns(line))


def _name_columns(header: Line) -> list[int]:
    full, last, first = map(header.column, (FULL_NAME, _LAST_NAME, _FIRST_NAME))
    if first is not None and (last is not None or full is None):
        return [first] if last is None else [last, first]
    return [column for column in (full, last) if column is not None][:1]


def _guessed_name_columns(lines: list[Line]) -> list[int]:
    """Guesses the names' columns: the first of text, and the next if it holds first names."""
    for column in range(max((len(line.cells) for line in lines), default=0)):
        if sum(any(map(str.isalpha, line.cell(column))) for line in lines) * 2 > len(lines):
            following = [line.cell(column + 1) for line in lines]
            varied = len(set(following)) * 2 > len(lines)
            named = sum(bool(_NAME.fullmatch(cell)) for cell in following) * 2 > len(lines)
            return [column, column + 1] if varied and named else [column]
    return []


def _of_students(table: Table) -> list[Line]:
    """Leaves out comments and totals, and at either end what is not shaped like the other lines."""
    lines = [line for line in table.body if not _first_cell(line).startswith("#")]
    columns = _name_columns(table.header or Line(0, []))
    named = [each for each in lines if not _NO_STUDENT.fullmatch(title(_label(each, columns)))]
    # Groups may well be the students of a list.
    lines = named if 2 * len(named) >= len(lines) else lines
    is_spaced = len(table.lines) > 3 and table.lines[3].is_blank
    if not table.header and len(table.lines) > 2 and table.lines[1].is_blank and not is_spaced:
        lines = [line for line in lines if line is not table.lines[0]]
    columns = columns or _guessed_name_columns(lines)
    are_names = [bool(_MAYBE_A_NAME.fullmatch(_label(line, columns))) for line in lines]
    if 2 * sum(are_names) <= len(lines):
        return lines
    first = 0 if table.header else are_names.index(True)
    return lines[first : len(lines) - are_names[::-1].index(True)]


def _label(line: Line, columns: list[int]) -> str:
    return " ".join(filter(None, map(line.cell, columns))) or _first_cell(line)


def _first_cell(line: Line) -> str:
    return next(filter(None, map(line.cell, range(len(line.cells)))))
