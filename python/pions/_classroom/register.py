"""What lasts from one grading to the next: who is who, each copy's versions, and decisions.

Names come and go with the class list, and files with each hand-in. The register links today's to
yesterday's, so that a line which a teacher typed keeps its student and the work that it was about.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pions._classroom.decision import Adjustment, HandIn
from pions._classroom.gradebook_rows import Row
from pions._copies.model import Copy
from pions._student import records

_FILE, _VERSIONS = ".pions-registre.json", ".pions-rendus"


class Known(NamedTuple):
    """A student, as the last grading saw them."""

    number: str | None
    hand_in: HandIn


class Dated(NamedTuple):
    work: str
    date: str


class Applied(NamedTuple):
    students: tuple[str, ...]
    about: HandIn


@dataclass(frozen=True)
class Register:
    students: dict[str, Known] = field(default_factory=dict)
    """By handle."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The handle that took the place of each former one."""
    versions: dict[str, list[Dated]] = field(default_factory=dict)
    """By copy, in the order in which they first came."""
    decisions: dict[str, Applied] = field(default_factory=dict)
    """By key, those that have applied."""

    @classmethod
    def read(cls, results: Path | None) -> Register:
        with suppress(OSError, ValueError, RecursionError, records.Malformed):
            if results:
                return records.read(json.loads((results / _FILE).read_bytes()), cls)
        return cls()

    def files(self, results: Path, copies: Iterable[Copy]) -> dict[str, bytes]:
        """Gives what to write in the results folder: itself, and the code of each new version."""
        files = {_FILE: json.dumps(records.write(self), sort_keys=True).encode()}
        for copy in copies:
            if not (results / (name := f"{_VERSIONS}/{copy.work}.json")).exists():
                code = {copy.short_paths[each.path]: each.written for each in copy.documents}
                files[name] = json.dumps(code).encode()
        return files

    def date_of(self, hand_in: HandIn) -> str:
        known = self.versions.get(hand_in.copy) or [
            each for versions in self.versions.values() for each in versions
        ]
        return next((each.date for each in known if each.work == hand_in.work), "")

    def rank_of(self, copy: str, work: str) -> int | None:
        works = [each.work for each in self.versions.get(copy, ())]
        return works.index(work) if work in works else None

    def was_alone_with(self, student: str, copy: str) -> bool:
        return [name for name, each in self.students.items() if each.hand_in.copy == copy] == [
            student
        ]

    def with_names_followed(self, rows: Sequence[Row]) -> Register:
        """One who leaves as another comes, alone with the same number or copy, is that one."""
        now = _students(rows)
        signs: list[Callable[[Known], object]] = [
            lambda each: each.number,
            lambda each: each.hand_in.copy,
            lambda each: each.hand_in.work,
        ]
        found: dict[str, str] = {}
        for sign in signs:
            before, after = _alone_by(sign, self.students), _alone_by(sign, now)
            for old, new in ((before[each], after[each]) for each in before.keys() & after.keys()):
                numbers = {self.students[old].number, now[new].number} - {None}
                is_free = old not in now and new not in self.students and new not in found.values()
                if is_free and len(numbers) < 2:
                    found.setdefault(old, new)
        renamed = {old: found.get(new, new) for old, new in self.renamed.items()} | found
        students = {found.get(name, name): each for name, each in self.students.items()}
        return replace(
            self, students=students, renamed={o: n for o, n in renamed.items() if o not in now}
        )

    def students_of(self, decision: Adjustment) -> list[str]:
        """Gives today's handles of those whom it named."""
        applied = self.decisions.get(decision.key)
        named = applied.students if applied else [decision.student]
        return [self.renamed.get(name, name) for name in named]

    def about(self, decision: Adjustment, row: Row | None) -> HandIn:
        """A line that does not say is about what the last grading showed, when it first comes."""
        if decision.about is not None:
            return decision.about
        if decision.key in self.decisions:
            return self.decisions[decision.key].about
        copy = (row.own_copy if decision.copy else row.copy) if row else None
        shown = (each.hand_in for each in self.students.values())
        if same := next((each for each in shown if copy and each.copy == copy.name), None):
            return same
        before = self.students.get(row.handle) if row and not decision.copy else None
        if before and (before.hand_in.work or not decision.is_on_the_work):
            return before.hand_in
        return HandIn.of(copy)

    def after(
        self, rows: Sequence[Row], copies: Iterable[Copy], applied: dict[str, Applied]
    ) -> Register:
        versions = dict(self.versions)
        for copy in (each for each in copies if self.rank_of(each.name, each.work) is None):
            versions[copy.name] = [*versions.get(copy.name, ()), Dated(copy.work, copy.date)]
        return Register(_students(rows), self.renamed, versions, self.decisions | applied)

    def keeping(self, decisions: Iterable[Adjustment]) -> Register:
        """Forgets the others: a line that is erased, and later typed again, is a new decision."""
        keys = {each.key for each in decisions}
        return replace(self, decisions={k: each for k, each in self.decisions.items() if k in keys})


def code_of(results: Path, work: str) -> dict[str, list[str]]:
    """Gives the cells of each file of a version, or nothing if it was never seen here."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((results / _VERSIONS / f"{work}.json").read_bytes()))
    return {}


def _students(rows: Sequence[Row]) -> dict[str, Known]:
    return {row.handle: Known(row.moodle_id, HandIn.of(row.copy)) for row in rows}


def _alone_by(sign: Callable[[Known], object], students: dict[str, Known]) -> dict[object, str]:
    bearers = defaultdict(list)
    for handle, known in students.items():
        bearers[sign(known)].append(handle)
    return {each: handles[0] for each, handles in bearers.items() if each and len(handles) == 1}
