"""The class as a whole: how marks spread, which exercises hold, what to teach again."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Row
from pions._repair.revision import DiffLine, diff_lines

_BANDS = 10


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
    key: str
    title: str
    rows: list[Row] = field(default_factory=list)

    @property
    def shares(self) -> list[int]:
        """The grader's, in percent: the lowest, and the highest if it differs."""
        items = (item for row in self.rows for item in row.items if item.task.name == self.exercise)
        shares = [round(100 * item.standing.result.share) for item in items if item.standing.result]
        return sorted({min(shares), max(shares)})


@dataclass(frozen=True)
class Mending:
    row: Row
    exercise: str
    edits: int
    lines: list[DiffLine]


def distribution(book: Gradebook) -> list[Band]:
    """Counts the marks by band.

    Each band holds its lower bound, and the last one holds full marks too.
    """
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
            for kind in item.mistakes:
                name = item.task.name
                found.setdefault((name, kind.key), Mistake(name, *kind)).rows.append(row)
    return sorted(found.values(), key=lambda mistake: -len(mistake.rows))


def repairs(book: Gradebook) -> list[Mending]:
    """Lists the repairs. For the teacher's eyes only: each one holds the answer."""
    return [
        Mending(row, item.task.name, len(result.repair.edits), diff_lines(result.repair))
        for row in book.rows
        for item in row.items
        if (result := item.standing.result) and result.repair
    ]
