"""The class as a whole: how marks spread, which exercises hold, what to teach again."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pions._classroom.gradebook import Gradebook
from pions._classroom.marks import Row
from pions._judge.result import Result, Verdict

_BANDS = 10
_UNNAMED_MISTAKES = {
    Verdict.WRONG: "Le résultat est faux, sans erreur type reconnue",
    Verdict.ERROR: "La fonction s'arrête sur une erreur",
    Verdict.TOO_LONG: "La fonction ne se termine pas, ou pas à temps",
    Verdict.MEMORY: "La fonction remplit la mémoire",
    Verdict.NOT_FOUND: "La fonction manque, ou porte un autre nom",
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
            if result and not result.is_right and not item.is_full:
                key, title = _kind(result)
                mistake = found.setdefault((item.task.name, key), Mistake(item.task.name, title))
                mistake.rows.append(row)
    return sorted(found.values(), key=lambda mistake: -len(mistake.rows))


def _kind(result: Result) -> tuple[str, str]:
    if result.diagnosis:
        return result.diagnosis.id, result.diagnosis.title
    return result.verdict.value, _UNNAMED_MISTAKES[result.verdict]
