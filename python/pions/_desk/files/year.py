"""What each assignment has come to, and a class over all of them. Nothing is graded or run here."""

from __future__ import annotations

import json
import statistics
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pions._classroom import results_folder
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import UNRECOGNISED
from pions._desk.files.assignment_folder import Binder
from pions._desk.files.assignment_form import keys_of
from pions._text.people_names import natural_order, sorted_words

OUT_OF = 20


class Outcome(NamedTuple):
    student: str
    mark: float | None
    is_waiting: bool
    is_listed: bool
    mistakes: frozenset[str]


@dataclass(frozen=True)
class Summary:
    name: str
    group: str
    date: str
    is_archived: bool
    has_copies: bool
    out_of: float
    outcomes: Sequence[Outcome]

    @property
    def waiting(self) -> int:
        return sum(each.is_waiting or not each.is_listed for each in self.outcomes)

    @property
    def mean(self) -> float | None:
        marks = [each.mark for each in self.outcomes if each.mark is not None and each.is_listed]
        return statistics.fmean(marks) if marks else None


def summary_of(binder: Binder, book: Gradebook | None) -> Summary:
    """`book` is newer than the results folder, if there is one."""
    keys, path = {}, binder.results / results_folder.RESULTS
    with suppress(ValueError, OSError):
        keys = keys_of(binder.assignment_file)
    out_of, outcomes = float(OUT_OF), list[Outcome]()
    if book:
        out_of, outcomes = book.assignment.out_of, _outcomes_in(book)
    elif binder.copies:
        with suppress(OSError, ValueError, LookupError, TypeError):
            out_of, outcomes = _stored(path, path.stat().st_mtime_ns)
    day = keys.get("date") or date.fromtimestamp(binder.assignment_file.stat().st_mtime)
    group, is_archived = str(keys.get("classe", "")), bool(keys.get("archive"))
    has_copies = binder.copies is not None
    return Summary(
        binder.name, group, str(day), is_archived, has_copies, out_of, outcomes * has_copies
    )


def _outcomes_in(book: Gradebook) -> list[Outcome]:
    return [
        Outcome(
            row.name,
            row.mark,
            row.is_unsure or (row.mark is None and row.copy is not None),
            row.listed is not False,
            frozenset(kind.title for item in row.items for kind in item.mistakes),
        )
        for row in book.rows
    ]


@lru_cache(maxsize=256)
def _stored(path: Path, modified: int) -> tuple[float, list[Outcome]]:
    results = json.loads(path.read_bytes())
    return results["note_sur"], [
        Outcome(
            row["eleve"],
            row["note"],
            row["note"] is None and row["fichier"] is not None,
            row["dans_la_liste"] is not False,
            frozenset(e for each in row["exercices"].values() for e in each.get("erreurs", ())),
        )
        for row in results["copies"]
    ]


@dataclass
class Pupil:
    name: str
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By assignment."""
    shares: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float | None:
        return OUT_OF * statistics.fmean(self.shares) if self.shares else None

    @property
    def recurring(self) -> list[tuple[str, int]]:
        """The mistakes of several assignments, the commonest first."""
        times = Counter(title for each in self.outcomes.values() for title in sorted(each.mistakes))
        return [each for each in times.most_common() if each[1] > 1 and each[0] != UNRECOGNISED]


def pupils_of(assignments: Sequence[Summary]) -> list[Pupil]:
    """Namesakes are told apart by their order in the list."""
    pupils: dict[tuple[str, int], Pupil] = {}
    for assignment in assignments:
        ranks: Counter[str] = Counter()
        for outcome in (each for each in assignment.outcomes if each.is_listed):
            name = sorted_words(outcome.student)
            ranks[name] += 1
            pupil = pupils.setdefault((name, ranks[name]), Pupil(outcome.student))
            pupil.name, pupil.outcomes[assignment.name] = outcome.student, outcome
            if outcome.mark is not None:
                pupil.shares.append(outcome.mark / assignment.out_of)
    return sorted(pupils.values(), key=lambda each: natural_order(each.name))
