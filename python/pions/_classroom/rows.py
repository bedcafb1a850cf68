"""Lays out the gradebook's rows before grading: their order, and whose each adjustment is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from pions._classroom.marks import Adjustment, Row
from pions._classroom.matching import Identity, match, name_keys
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.model import Copy
from pions._text.french import listed
from pions._text.names import words

_MAX_SUGGESTED = 100
"""Comparing spellings is quadratic, and past this the list is the wrong one anyway."""


def lay_out(copies: Sequence[Copy], roster: Roster | None) -> list[Row]:
    """The list's students in its order, then the copies that it does not account for."""
    if roster is None:
        return [Row(copy.name, copy, copy.moodle_id) for copy in copies]
    rows = [Row(each.name, None, each.moodle_id, listed=True) for each in roster.students]
    free = _attach_named(rows, roster.students, copies)
    _attach_matched([row for row in rows if not row.copy], free)
    attached = {row.copy.name for row in rows if row.copy}
    strays = [
        Row(each.name, each, each.moodle_id, False) for each in free if each.name not in attached
    ]
    _flag(strays, rows)
    if not roster.has_header and not rows[0].copy:
        rows[0].remarks.append("Si cette première ligne est un titre, remplacez-la par « Élève ».")
    return rows + strays


def _attach_named(rows: list[Row], students: list[Student], copies: Sequence[Copy]) -> list[Copy]:
    """Obeys the list's "Copie" column, in which two partners may name one copy."""
    known = {each.path: copy for copy in copies for each in copy.documents}
    known.update((copy.name, copy) for copy in copies)
    for row, student in zip(rows, students):
        if not student.copy:
            continue
        if student.copy not in known:
            raise ValueError(
                f"La liste donne à {student.name} la copie « {student.copy} », qui n'existe pas."
                + _suggestion(student.copy, [copy.name for copy in copies])
            )
        _attach(row, known[student.copy])
    taken = {row.copy.name for row in rows if row.copy}
    return [copy for copy in copies if copy.name not in taken]


def _attach_matched(rows: list[Row], copies: list[Copy]) -> None:
    identities = [Identity((copy.name,), copy.moodle_id) for copy in copies]
    matches = match([row.identity for row in rows], identities)
    for person, rank in matches.pairs.items():
        _attach(rows[person], copies[rank])
        if person in matches.partial:
            rows[person].remarks.append(f"Copie « {copies[rank].name} » : nom à vérifier.")
    for person, ranks in matches.doubts.items():
        names = listed((f"« {copies[rank].name} »" for rank in ranks[:5]), "ou")
        rows[person].in_doubt = True
        rows[person].remarks.append(
            f"Sa copie est peut-être {names} : précisez-le dans une colonne « Copie » de la liste."
        )


def _attach(row: Row, copy: Copy) -> None:
    row.copy, row.moodle_id = copy, row.moodle_id or copy.moodle_id


def _flag(strays: list[Row], rows: list[Row]) -> None:
    by_spelling = {key: row for row in rows for key in sorted(name_keys(row.identity))}
    for stray in strays:
        stray.remarks.append("Ce nom n'est pas reconnu dans la liste.")
        if len(strays) > _MAX_SUGGESTED:
            continue
        for spelling in get_close_matches("".join(words(stray.name)), by_spelling, 1, 0.8):
            row = by_spelling[spelling]
            stray.remarks.append(f"Il ressemble à {row.name}.")
            if not row.in_doubt:
                row.remarks.append(f"La copie « {stray.name} » porte un nom voisin.")


def _sorted_words(name: str) -> str:
    return " ".join(sorted(words(name)))


def hand_out(adjustments: Sequence[Adjustment], rows: Sequence[Row]) -> None:
    """Gives each adjustment to its row. One that fits nobody stops the run: it is a mark."""
    index: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        aliases = {*_exact_keys(row), *(f"~{key}" for key in name_keys(row.identity))}
        for key in aliases:
            index[key].append(row)
    for adjustment in adjustments:
        row = _owner(adjustment, index, rows)
        _refuse_conflict(adjustment, row)
        row.adjustments.append(adjustment)


def _exact_keys(row: Row) -> list[str]:
    keys = [f"name:{' '.join(name.split())}" for name in row.identity.names]
    keys += [f"words:{_sorted_words(name)}" for name in row.identity.names]
    return keys + [f"file:{each.path}" for each in row.copy.documents] if row.copy else keys


def _owner(adjustment: Adjustment, index: dict[str, list[Row]], rows: Sequence[Row]) -> Row:
    name = adjustment.student
    if not name:
        raise ValueError(f"{adjustment.origin} : il manque le nom de l'élève.")
    keys = [f"name:{name}", f"file:{name}", f"words:{_sorted_words(name)}"]
    if not name.endswith(")"):
        keys += sorted(f"~{key}" for key in name_keys(Identity((name,))))
    found = next((index[key] for key in keys if key in index), [])
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed((row.copy.name if row.copy else row.name for row in found), "ou")
        raise ValueError(
            f"{adjustment.origin} : « {name} » désigne plusieurs élèves. Précisez : {choices}."
        )
    raise ValueError(
        f"{adjustment.origin} : aucun élève ne s'appelle « {name} »."
        + (_suggestion(name, [row.name for row in rows]) or " Avez-vous oublié --eleves ?")
    )


def _refuse_conflict(adjustment: Adjustment, row: Row) -> None:
    for earlier in row.adjustments:
        both = {earlier.points, adjustment.points}
        if earlier.exercise == adjustment.exercise and len(both - {None}) == 2:
            raise ValueError(
                f"{adjustment.origin} : ces points de {row.name} contredisent ceux de "
                f"{earlier.origin}. Gardez une seule des deux lignes."
            )


def _suggestion(name: str, names: list[str]) -> str:
    spellings = {_sorted_words(each): each for each in names}
    close = get_close_matches(_sorted_words(name), spellings, 1)
    return f" Vouliez-vous dire « {spellings[close[0]]} » ?" if close else ""
