"""Gives each adjustment to its student, or to all who share the copy that it names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pions._classroom.attaching import suggestion
from pions._classroom.marks import Adjustment, Row
from pions._classroom.matching import Identity, name_keys
from pions._text.decoding import file_name
from pions._text.french import listed
from pions._text.names import sorted_words


def hand_out(adjustments: Sequence[Adjustment], rows: Sequence[Row]) -> None:
    """One that fits nobody stops the run: it is a mark. A student's own line beats their copy's."""
    directory = _Directory(rows)
    addressed = [(each, directory.owners(each)) for each in adjustments]
    given: dict[tuple[str, str | None, bool], Adjustment] = {}
    for adjustment, owners in sorted(addressed, key=lambda pair: len(pair[1]) > 1):
        for row in owners:
            row.adjustments.append(adjustment)
            if adjustment.points is None:
                continue
            key = (row.handle, adjustment.exercise, len(owners) > 1)
            earlier = given.setdefault(key, adjustment)
            if earlier.points != adjustment.points:
                raise ValueError(
                    f"{adjustment.origin} : ces points de {row.name} contredisent ceux de "
                    f"{earlier.origin}. Gardez une seule des deux lignes."
                )


class _Directory:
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
            raise ValueError(f"{adjustment.origin} : il manque le nom de l'élève.")
        keys = list(_keys(name))
        for key in keys[:2] if name.endswith(")") else keys:
            found = self._students.get(key) or self._holders(key, keys)
            if not found:
                continue
            copies = Counter(row.copy.name for row in found if row.copy)
            is_one_copy = key not in self._students and len(copies) == 1
            if len(found) > 1 and not is_one_copy:
                choices = listed((f"« {row.handle} »" for row in found), "ou")
                raise ValueError(
                    f"{adjustment.origin} : « {name} » désigne plusieurs élèves. "
                    f"Précisez : {choices}."
                )
            return found
        raise ValueError(
            f"{adjustment.origin} : aucun élève ne s'appelle « {name} »."
            + (suggestion(name, [row.name for row in self._rows]) or " Avez-vous oublié --eleves ?")
        )

    def _holders(self, key: str, keys: list[str]) -> list[Row]:
        """When a copy bears the name of one of its holders, that name means the student."""
        holders = self._copies.get(key, [])
        if len({row.copy.name for row in holders if row.copy}) > 1:
            return holders
        bearers = [row for row in holders if not set(keys).isdisjoint(_keys(row.name))]
        return bearers if len(bearers) == 1 else holders


def _keys(name: str) -> Iterator[str]:
    """From the strictest spelling to the loosest."""
    yield _exact(name)
    yield f"words:{sorted_words(name)}"
    yield from sorted(f"~{key}" for key in name_keys(Identity((name,))))


def _exact(name: str) -> str:
    return f"name:{' '.join(file_name(name).split())}"
