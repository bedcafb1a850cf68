"""Tells whom a name in an adjustments file stands for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from pions._classroom.decision import Adjustment
from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.match_people import Identity, name_keys, suggestion
from pions._text.decoding import file_name
from pions._text.french import listed
from pions._text.people_names import sorted_words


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
            for key in {*map(exact, names), *_keys(row.name)}:
                self._students[key].append(row)
            if row.copy:
                paths = (exact(each.path) for each in row.copy.documents)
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
            copies = {row.copy.name for row in found if row.copy}
            is_one_copy = key not in self._students and len(copies) == 1
            if len(found) > 1 and not is_one_copy:
                handles = listed((f"« {row.handle} »" for row in found), "ou")
                raise adjustment.error(
                    f"« {name} » désigne plusieurs élèves. Précisez : {handles}."
                )
            return found
        raise adjustment.error(
            f"aucun élève ne s'appelle « {name} »."
            + suggestion(name, [row.name for row in self._rows])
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


@lru_cache(maxsize=4_096)
def _keys(name: str) -> tuple[str, ...]:
    """Gives a name's keys, from the strictest spelling to the loosest."""
    loose = sorted(f"~{key}" for key in name_keys(Identity((name,))))
    return exact(name), f"words:{sorted_words(name)}", *loose


def exact(name: str) -> str:
    return f"name:{' '.join(file_name(name).split())}"
