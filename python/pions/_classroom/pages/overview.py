"""The class as a whole: how marks spread, which exercises hold, what to teach again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pions._classroom.gradebook import Gradebook
from pions._classroom.marks import Row
from pions._classroom.summary import departure_label
from pions._grading.diff import DiffLine, diff_lines
from pions._judge.result import Result, Verdict

_BANDS = 10
_OTHER_CONVENTION = "La logique est juste, mais pas sous la forme demandée"
_UNNAMED_MISTAKES = {
    Verdict.WRONG: "Le résultat est faux, sans erreur type reconnue",
    Verdict.ERROR: "La fonction s'arrête sur une erreur",
    Verdict.TOO_LONG: "La fonction ne se termine pas, ou pas à temps",
    Verdict.MEMORY: "La fonction remplit la mémoire",
    Verdict.NOT_FOUND: "La fonction manque",
    Verdict.CALLS_REFERENCE: "La fonction fait faire le travail par pions",
}


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Success:
    exercise: str
    maximum: float
    right: int
    graded: int
    mean: float | None


@dataclass
class Mistake:
    exercise: str
    title: str
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class Mending:
    row: Row
    exercise: str
    edits: int
    lines: list[DiffLine]


def distribution(book: Gradebook) -> list[Band]:
    """Each band holds its lower bound, and the last one holds full marks too."""
    out_of = book.assignment.out_of
    counts = Counter(min(int(mark * _BANDS / out_of), _BANDS - 1) for mark in book.marks)
    width = out_of / _BANDS
    return [Band(rank * width, (rank + 1) * width, counts[rank]) for rank in range(_BANDS)]


def successes(book: Gradebook) -> list[Success]:
    found = []
    for rank, task in enumerate(book.assignment.tasks):
        items = [row.items[rank] for row in book.rows if row.items[rank].points is not None]
        mean = sum(item.points or 0 for item in items) / len(items) if items else None
        right = sum(item.is_full for item in items)
        found.append(Success(task.name, task.points, right, len(items), mean))
    return found


def mistakes(book: Gradebook) -> list[Mistake]:
    """The commonest first."""
    found: dict[tuple[str, str], Mistake] = {}
    for row in book.rows:
        for item in row.items:
            result = item.standing.result
            for title in _kinds(result) if result and not item.is_full else ():
                name = item.task.name
                found.setdefault((name, title), Mistake(name, title)).rows.append(row)
    return sorted(found.values(), key=lambda mistake: -len(mistake.rows))


def repairs(book: Gradebook) -> list[Mending]:
    """For the teacher's eyes only: each one holds the answer."""
    return [
        Mending(row, item.task.name, len(result.repair.edits), diff_lines(result.repair))
        for row in book.rows
        for item in row.items
        if (result := item.standing.result) and result.repair
    ]


def _kinds(result: Result) -> Iterator[str]:
    """What cost points: failed checks or one mistake, then the departures."""
    if failed := [check.title for check in result.checks if check.holds is False]:
        yield from (f"Contrôle non réussi : {title}" for title in failed)
    elif result.logic or result.is_right:
        if not result.departures and not result.is_right:
            yield result.diagnosis.title if result.diagnosis else _OTHER_CONVENTION
    elif result.diagnosis:
        yield result.diagnosis.title
    else:
        yield _UNNAMED_MISTAKES.get(result.verdict, _UNNAMED_MISTAKES[Verdict.WRONG])
    yield from (f"Écart à l'énoncé : {departure_label(each)}" for each in result.departures)
