"""Gives each adjustment to its student, and students the copies that adjustments name."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pions._classroom.gradebook_rows import Adjustment, Row
from pions._classroom.identity.lay_out_rows import lay_out
from pions._classroom.identity.match_people import Identity, name_keys, suggestion
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.model import Copy
from pions._grading.evidence import Choice
from pions._text.decoding import file_name
from pions._text.french import listed
from pions._text.people_names import sorted_words


def hand_out(adjustments: Sequence[Adjustment], rows: Sequence[Row]) -> None:
    """Gives each adjustment to its rows.

    One that fits nobody stops the run: it is a mark. A student's own line beats their copy's.
    """
    directory = Directory(rows)
    addressed = [(each, directory.owners(each)) for each in adjustments]
    given: dict[tuple[str, str | None, bool, bool], Adjustment] = {}
    for adjustment, owners in sorted(addressed, key=lambda pair: len(pair[1]) > 1):
        for row in owners:
            row.adjustments.append(adjustment)
            if adjustment.partner:
                for partner in directory.owners(replace(adjustment, student=adjustment.partner)):
                    row.partners.append(partner.handle)
                    partner.partners.append(row.handle)
            if adjustment.points is None:
                continue
            key = (row.handle, adjustment.exercise, adjustment.is_penalty, len(owners) > 1)
            earlier = given.setdefault(key, adjustment)
            if earlier.points != adjustment.points:
                raise _contradiction(
                    adjustment, earlier, f"ces points de {row.name} contredisent ceux"
                )


def enrol(rows: Sequence[Row]) -> None:
    """Gives students the Moodle numbers that their adjustments name. No two may share one."""
    given = [(row, each) for row in rows for each in row.adjustments if each.participant]
    for row, each in given:
        row.moodle_id = each.participant
    for row, each in given:
        if row.moodle_id != each.participant:
            raise each.error(f"une autre ligne donne déjà un identifiant à {row.name}.")
        holders = [other.handle for other in rows if other.moodle_id == row.moodle_id]
        if len(holders) > 1:
            raise each.error(f"{listed(holders)} auraient le même identifiant dans Moodle.")


def choices(rows: Sequence[Row]) -> dict[str, dict[str, Choice]]:
    """Gives what the teacher chose to grade, by copy and then by exercise.

    Partners share what one of them is given.
    """
    found: dict[str, dict[str, Choice]] = defaultdict(dict)
    first: dict[tuple[str, str], Adjustment] = {}
    for row in rows:
        for each in row.adjustments:
            if each.choice == Choice() or not each.exercise:
                continue
            if not row.copy:
                raise each.error(f"{row.name} n'a pas de copie où choisir quoi noter.")
            choice = Choice(_chosen_file(each, row.copy), each.choice.function)
            earlier = first.setdefault((row.copy.name, each.exercise), each)
            if found[row.copy.name].setdefault(each.exercise, choice) != choice:
                raise _contradiction(each, earlier, "ce choix contredit celui")
    return dict(found)


def _chosen_file(adjustment: Adjustment, copy: Copy) -> str | None:
    if not adjustment.choice.path:
        return None
    names = {document.path: copy.short_paths[document.path] for document, _ in copy.programs}
    wanted = _exact(adjustment.choice.path.replace("\\", "/"))
    for path, short in names.items():
        if wanted in (_exact(path), _exact(short)):
            return path
    raise adjustment.error(
        f"la copie « {copy.name} » n'a pas de programme « {adjustment.choice.path} ». "
        f"Elle contient {listed(names.values()) or 'd’autres fichiers'}."
    )


def _contradiction(one: Adjustment, earlier: Adjustment, what: str) -> ValueError:
    return one.error(
        f"{what} de {earlier.path}, ligne {earlier.line}. Gardez une seule des deux lignes."
    )


class Directory:
    """Who a name in an adjustments file stands for."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._students: dict[str, list[Row]] = defaultdict(list)
        self._copies: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            names = {row.name, row.handle}
            if row.moodle_id:
                names |= {f"{row.name} ({row.moodle_id})", f"Participant{row.moodle_id}"}
            for key in {*map(_exact, names), *_keys(row.name)}:
                self._students[key].append(row)
            if row.copy:
                paths = (_exact(each.path) for each in row.copy.documents)
                for key in {*paths, *_keys(row.copy.name)}:
                    self._copies[key].append(row)

    def owners(self, adjustment: Adjustment) -> list[Row]:
        name = file_name(adjustment.student)
        if not name:
            raise adjustment.error("il manque le nom de l'élève.")
        keys = list(_keys(name))
        for key in keys[:2] if name.endswith(")") else keys:
            found = self._students.get(key) or self._holders(key, keys)
            if not found:
                continue
            copies = Counter(row.copy.name for row in found if row.copy)
            is_one_copy = key not in self._students and len(copies) == 1
            if len(found) > 1 and not is_one_copy:
                handles = listed((f"« {row.handle} »" for row in found), "ou")
                raise adjustment.error(
                    f"« {name} » désigne plusieurs élèves. Précisez : {handles}."
                )
            return found
        raise adjustment.error(
            f"aucun élève ne s'appelle « {name} »."
            + (suggestion(name, [row.name for row in self._rows]) or " Avez-vous oublié --eleves ?")
        )

    def _holders(self, key: str, keys: list[str]) -> list[Row]:
        """Finds the rows that this name means.

        When a copy bears the name of one of its holders, that name means the student.
        """
        holders = self._copies.get(key, [])
        if len({row.copy.name for row in holders if row.copy}) > 1:
            return holders
        bearers = [row for row in holders if not set(keys).isdisjoint(_keys(row.name))]
        return bearers if len(bearers) == 1 else holders


def _keys(name: str) -> Iterator[str]:
    """Gives a name's keys, from the strictest spelling to the loosest."""
    yield _exact(name)
    yield f"words:{sorted_words(name)}"
    yield from sorted(f"~{key}" for key in name_keys(Identity((name,))))


def _exact(name: str) -> str:
    return f"name:{' '.join(file_name(name).split())}"


def paired_rows(
    copies: Sequence[Copy],
    roster: Roster | None,
    participants: Sequence[Student],
    pairings: Sequence[Adjustment],
) -> list[Row]:
    """Lays out the rows, with the adjustments' pairings as if the list's "Copie" column said them.

    Without a list, a partner gains a row.
    """
    rows = lay_out(copies, roster, participants)
    if not pairings:
        return rows
    if not roster:
        return _with_partners(rows, copies, participants, pairings)
    students = list(roster.students)
    listed = rows[: len(students)]
    directory, ranks = Directory(listed), {row.handle: rank for rank, row in enumerate(listed)}
    given: dict[str, str] = {}
    for pairing in pairings:
        name = _copy(pairing, copies).name
        for row in directory.owners(pairing):
            if given.setdefault(row.handle, name) != name:
                raise pairing.error(f"une autre ligne donne déjà une copie à {row.name}.")
            students[ranks[row.handle]] = replace(
                students[ranks[row.handle]], copy=name, is_paired=True
            )
    paired = lay_out(copies, replace(roster, students=students), participants)
    for before, row in zip(listed, paired):
        # A namesake's handle may come from their copy, and other lines already use it.
        if before.handle != before.name:
            row.handle = before.handle
    return paired


def _with_partners(
    rows: list[Row],
    copies: Sequence[Copy],
    participants: Sequence[Student],
    pairings: Sequence[Adjustment],
) -> list[Row]:
    for pairing in pairings:
        copy, key = _copy(pairing, copies), sorted_words(pairing.student)
        if not key:
            raise pairing.error("il manque le nom de l'élève.")
        known = next((row for row in rows if sorted_words(row.name) == key), None)
        if known and known.copy is not copy:
            raise pairing.error(
                f"{known.name} a déjà sa copie. Pour la remplacer, il faut la liste de la classe."
            )
        if not known:
            numbers = [each.moodle_id for each in participants if sorted_words(each.name) == key]
            is_sure = len(numbers) == 1 and all(row.moodle_id != numbers[0] for row in rows)
            number = numbers[0] if is_sure else None
            rows.append(Row(pairing.student, copy, number, handle=pairing.student))
    return rows


def _copy(pairing: Adjustment, copies: Sequence[Copy]) -> Copy:
    for copy in copies:
        names = (copy.name, *(each.path for each in copy.documents))
        if pairing.copy in (" ".join(name.split()) for name in names):
            return copy
    hint = suggestion(pairing.copy, [copy.name for copy in copies])
    raise pairing.error(f"la copie « {pairing.copy} » n'existe pas.{hint}")
