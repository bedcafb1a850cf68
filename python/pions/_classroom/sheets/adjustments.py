"""The teacher's last word: a table of student, exercise, points and comment."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from pions._classroom import gradebook_rows
from pions._classroom.decision import ABOUT, NOTHING_HANDED_IN, TRUST, Adjustment, HandIn, Place
from pions._classroom.sheets.read_table import Line, Table, read_table, title
from pions._classroom.sheets.roster import FULL_NAME, participant_number
from pions._grading.evidence import Choice
from pions._text.french import listed, number

FILE_NAMES = ("ajustements.csv", "ajustements.xlsx", "ajustements.ods")
COLUMNS = ("élève", "exercice", "points", "commentaire")
WHOLE_COPY = "note"
"""In the exercise's column: the line sets the final mark."""
PENALTY = "pénalité"
"""In the exercise's column: the points are taken off the mark."""
VERSION, FUNCTION = "version choisie", "fonction à noter"
COPY, PARTNER, MISTAKE = "copie attribuée", "a travaillé avec", "erreur commentée"
PARTICIPANT, UNLIKE = "identifiant dans Moodle", "ressemblance vue avec"
PLACE = "ligne commentée"
"""Further columns. Their titles are long, so that none is a column of the teacher's own."""

_FURTHER = (VERSION, FUNCTION, COPY, PARTNER, PARTICIPANT, UNLIKE, MISTAKE, PLACE, ABOUT, TRUST)
_STUDENT = (*FULL_NAME, "nom", "name")
_EXERCISE = ("exercice", "exercices", "exercise", "fonction")
_POINTS = ("points", "point", "note")
_COMMENT = ("commentaire", "commentaires", "comment", "comments", "remarque", "appreciation")
_TITLES = {
    **dict(zip(COLUMNS, (_STUDENT, _EXERCISE, _POINTS, _COMMENT))),
    **{name: (title(name),) for name in _FURTHER},
}
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]*)?|[.,][0-9]+"
_MARK = re.compile(rf"({_NUMBER})(?: ?(?:/|sur) ?({_NUMBER}))?(?: ?(?:pts?|points?))?")
_PERCENTAGE = re.compile(rf"({_NUMBER}) ?%")


_SAID_APART = ("points", "commentaire")


class _LostExercise(ValueError):
    pass


def read_adjustments(
    table: Table, scale: Mapping[str, float], out_of: float, dormant: Collection[str]
) -> list[Adjustment]:
    """`scale` gives each exercise's points. A line that cannot be read comes with its `problem`.

    Lines that decide nothing are idle, and so are those on the `dormant` exercises.
    """
    columns, found = columns_of(table.header), []
    idle, present = set(map(title, dormant)), {k: v for k, v in columns.items() if v is not None}
    for line in table.body:
        cells = dict.fromkeys(columns, "") | {name: line.cell(at) for name, at in present.items()}
        if cells["élève"].startswith("#") or title(cells["exercice"]) in idle:
            continue
        bare = Adjustment(table.path, line.number, _key(cells), cells["élève"])
        try:
            bare = replace(bare, about=_about(cells[ABOUT]))
            comment = _whole_comment(table, line, columns["commentaire"], cells["points"])
            found.append(_adjustment(replace(bare, comment=comment), cells, table, scale, out_of))
        except ValueError as error:
            is_lost = isinstance(error, _LostExercise)
            found.append(replace(bare, problem=str(error), is_for_a_lost_exercise=is_lost))
    return [each for each in found if each]


def _key(cells: Mapping[str, str]) -> str:
    """A comment may be reworded without making its points a new decision."""
    points = re.sub(_NUMBER, lambda found: str(float(found[0].replace(",", "."))), cells["points"])
    said = [text and title(text) for name, text in cells.items() if name not in _SAID_APART]
    said.append(points.replace(" ", "") or title(cells["commentaire"]))
    return hashlib.sha256(ascii(said).encode()).hexdigest()[:12]


def read_sheet(path: Path, content: bytes | None = None) -> Table:
    table = read_table(path, _is_header, content)
    if table.body and not table.header:
        raise table.error(table.body[0], f"il manque la ligne des titres : {';'.join(COLUMNS)}")
    return table


def columns_of(header: Line | None) -> dict[str, int | None]:
    """Finds the columns by their usual titles."""
    return {name: header.column(titles) if header else None for name, titles in _TITLES.items()}


def _adjustment(
    bare: Adjustment,
    cells: Mapping[str, str],
    table: Table,
    scale: Mapping[str, float],
    out_of: float,
) -> Adjustment | None:
    student, exercise, points, _, version, function, copy, partner, participant, unlike, *_ = (
        cells.values()
    )
    if title(cells[TRUST]) not in ("", "oui", "non"):
        raise ValueError(f"la colonne « {TRUST} » prend oui ou non.")
    trusts = title(cells[TRUST]) == "oui"
    is_about_a_student = any(
        (points, version, function, copy, partner, participant, unlike, trusts)
    )
    if not (bare.comment or is_about_a_student):
        if _hides_points(student, exercise, scale):
            fix = f" : séparez les colonnes par « {table.separator} »" if table.separator else ""
            raise ValueError(f"les points ne sont pas dans leur colonne{fix}.")
        return None
    is_penalty = title(exercise) == title(PENALTY) and title(PENALTY) not in map(title, scale)
    name = None if is_penalty else _exercise(exercise, points, list(scale))
    if function and name is None:
        raise ValueError("il manque l'exercice pour lequel vaut ce choix.")
    if cells[MISTAKE] and (student or is_about_a_student or is_penalty):
        raise ValueError(
            "une erreur commentée ne prend qu'un exercice et un commentaire. Sa part des points "
            "se fixe dans le sujet, sous [bareme]."
        )
    written = points.lstrip("-−– ") or points if is_penalty else points
    return replace(
        bare,
        exercise=name,
        points=_points(written, out_of if name is None else scale[name]),
        is_penalty=is_penalty,
        choice=Choice(version or None, _function(function)),
        copy=copy,
        partner=partner,
        unlike=unlike,
        trusts=trusts,
        participant=_participant(participant),
        mistake=_mistake(cells[MISTAKE]),
        place=place_of(cells[PLACE]),
    )


def _about(written: str) -> HandIn | None:
    if found := re.fullmatch(r"(?:(.*) )?#?([0-9a-fA-F]{8})", written):
        return HandIn(found[1] or "", found[2].lower())
    if written and title(written) != NOTHING_HANDED_IN:
        raise ValueError(
            f"« {written} » ne désigne pas un rendu. Recopiez le repère qui commence par #, dans "
            "les remarques sur cet élève."
        )
    return HandIn() if written else None


def place_of(written: str) -> Place | None:
    if found := re.fullmatch(r"(.+?)(?: ?: ?([0-9]{1,6}))? ?: ?([0-9]{1,6})", written):
        return Place(found[1], int(found[2] or 1), int(found[3]))
    if written:
        raise ValueError(f"« {written} » ne désigne pas une ligne. Écrivez par exemple jeu.py:12.")
    return None


def _function(written: str) -> str | None:
    names = [name.strip().removesuffix("()") for name in written.split(",")]
    is_valid = all(part.isidentifier() for name in names for part in name.split("."))
    if written and not (is_valid and len(names) <= 2):
        raise ValueError(f"« {written} » n'est pas un nom de fonction.")
    return ",".join(names) or None


def _participant(written: str) -> str:
    found = written if re.fullmatch("[0-9]*", written) else participant_number(written)
    if found is None:
        raise ValueError(
            f"« {written} » n'est pas un identifiant. Recopiez celui du formulaire Moodle, qui "
            "commence par « Participant »."
        )
    return found


def _mistake(written: str) -> str:
    if written and written not in gradebook_rows.KEYS:
        close = get_close_matches(written.lower(), gradebook_rows.KEYS, n=1)
        hint = f" Vouliez-vous dire « {close[0]} » ?" if close else ""
        raise ValueError(f"« {written} » n'est pas une erreur connue.{hint}")
    return written


def _is_header(line: Line) -> bool:
    return all(line.column(titles) is not None for titles in (_STUDENT, _EXERCISE, _POINTS))


def _hides_points(student: str, exercise: str, scale: Mapping[str, float]) -> bool:
    """Whether a line only looks idle, with its points in the wrong cell."""
    if exercise:
        return exercise not in scale and bool(re.search(r"(?:^|[;, ])[0-9]", exercise))
    return any(re.search(rf"{re.escape(name)}\W+[0-9]", student) for name in (*scale, WHOLE_COPY))


def _whole_comment(table: Table, line: Line, column: int | None, points: str) -> str:
    """Gives a line's comment.

    A comment typed with the separator in it runs over into further cells.
    """
    assert table.header
    width = max(index for index, cell in enumerate(table.header.cells) if cell.strip()) + 1
    overflow = [cell for cell in map(line.cell, range(width, len(line.cells))) if cell]
    following = line.cell(column) if column is not None else "".join(overflow[:1])
    if table.separator == "," and points.isdigit() and following.isdigit():
        raise ValueError(
            f"la virgule de « {points},{following} » sépare aussi les colonnes. "
            f"Écrivez {points}.{following}."
        )
    if overflow and column not in (width - 1, None):
        raise ValueError("cette ligne a plus de colonnes que la ligne des titres.")
    return f"{table.separator or ''} ".join(filter(None, [line.paragraphs(column), *overflow]))


def _exercise(written: str, points: str, names: Sequence[str]) -> str | None:
    known = {title(name): name for name in names}
    if written in names:
        return written
    if title(written) in known:
        return known[title(written)]
    if title(written) in (WHOLE_COPY, "note finale") or not (written or points):
        return None
    if not written:
        raise ValueError(
            f"il manque l'exercice. Pour fixer la note de la copie, écrivez « {WHOLE_COPY} »."
        )
    close = get_close_matches(written.lower(), names, n=1)
    hint = f"Vouliez-vous dire « {close[0]} » ?" if close else "Il s'ajoute dans le sujet."
    raise _LostExercise(
        f"l'exercice « {written} » n'est pas au barème, qui compte {listed(names)}. {hint}"
    )


def _points(written: str, maximum: float) -> float | None:
    if not written:
        return None
    wanted = f"Écrivez les points obtenus, de 0 à {number(maximum)}."
    if percentage := _PERCENTAGE.fullmatch(written):
        share = float(percentage[1].replace(",", ".")) / 100
        if share > 1:
            raise ValueError(f"« {written} » sort du barème. {wanted}")
        return maximum if share == 1 else round(share * maximum, 2)
    found = _MARK.fullmatch(written.lower())
    if not found:
        signed = written.startswith(("+", "-", "−"))
        cause = "les points remplacent ceux du correcteur" if signed else "ce n'est pas un nombre"
        if written.startswith(("-", "−")):
            wanted += " Pour en retirer à la note, donnez une pénalité."
        raise ValueError(f"« {written} » : {cause}. {wanted}")
    value, out_of = (float(part.replace(",", ".")) if part else maximum for part in found.groups())
    # The scale is shown with two decimals, so 6,67 means all of 20/3.
    if round(out_of, 2) != round(maximum, 2) or round(value, 2) > round(maximum, 2):
        raise ValueError(f"« {written} » sort du barème. {wanted}")
    return min(value, maximum)
