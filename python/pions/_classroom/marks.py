"""The rows of the gradebook: a student, what each exercise came to, and the mark."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from pions._classroom.standing import Standing, State
from pions._copies.model import Copy
from pions._judge.task import Task

_QUARTER = 0.25


@dataclass(frozen=True)
class Adjustment:
    origin: str
    """The file and the line, for messages."""
    student: str
    exercise: str | None
    """None for the whole copy."""
    points: float | None
    comment: str


@dataclass(frozen=True)
class Item:
    """One exercise of one row."""

    task: Task
    standing: Standing
    adjusted: float | None = None
    comment: str = ""

    @property
    def automatic(self) -> float | None:
        result = self.standing.result
        return result.points(self.task.points) if result else None

    @property
    def points(self) -> float | None:
        return self.automatic if self.adjusted is None else self.adjusted

    @property
    def is_held(self) -> bool:
        """The grader met its own limit, and the teacher has not looked yet."""
        return self.standing.state is State.TO_CHECK and self.adjusted is None

    @property
    def is_full(self) -> bool:
        if self.adjusted is not None or not self.task.points:
            return (self.adjusted or 0) >= self.task.points
        return self.standing.result is not None and self.standing.result.has_full_marks


@dataclass(frozen=True)
class Total:
    earned: float
    possible: float

    def scaled(self, out_of: float) -> float:
        return out_of * self.earned / self.possible

    def rounded(self, out_of: float) -> float:
        """Halves go up, to the student, however the floats fell."""
        return math.floor(self.scaled(out_of) / _QUARTER + 0.5 + 1e-9) * _QUARTER


@dataclass
class Row:
    """One student. Partners have a row each, and the same copy."""

    name: str
    copy: Copy | None
    moodle_id: str | None = None
    """The student's own number, which no other row has."""
    listed: bool | None = None
    """Whether the class list has this student; None without a list."""
    in_doubt: bool = False
    """No copy is attached because several could be."""
    remarks: list[str] = field(default_factory=list)
    """For the teacher alone: they may name other students."""
    adjustments: list[Adjustment] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    mark: float | None = None
    page: str | None = None
    handle: str = ""
    """What designates this row and no other: the name, unless a namesake has it too."""
    in_group: bool = False
    """The copy bears the name of the student's group."""

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.GRADED
        pending = {item.standing.state for item in self.items if item.points is None}
        return next(state for state in State if state in pending)

    @property
    def held(self) -> list[Item]:
        return [item for item in self.items if item.is_held and self.mark is None]

    @property
    def imposed_mark(self) -> float | None:
        return self.points_for(None)

    @property
    def total(self) -> Total | None:
        """None while an exercise has no points."""
        earned = [points for item in self.items if (points := item.points) is not None]
        if len(earned) < len(self.items):
            return None
        return Total(sum(earned), sum(item.task.points for item in self.items))

    def points_for(self, exercise: str | None) -> float | None:
        """The first that were given: the student's own lines come before their copy's."""
        given = (each.points for each in self.adjustments if each.exercise == exercise)
        return next((points for points in given if points is not None), None)

    def comment_on(self, exercise: str | None) -> str:
        comments = (each.comment for each in self.adjustments if each.exercise == exercise)
        return "\n".join(dict.fromkeys(filter(None, comments)))

    def complete(self, standings: list[tuple[Task, Standing]], out_of: float) -> None:
        self.items = [
            Item(task, standing, self.points_for(task.name), self.comment_on(task.name))
            for task, standing in standings
        ]
        self.mark = self._earned_mark(out_of) if self.imposed_mark is None else self.imposed_mark

    def _earned_mark(self, out_of: float) -> float | None:
        """Only all the points give the top mark."""
        if self.total is None:
            return None
        if all(item.is_full for item in self.items):
            return out_of
        return min(self.total.rounded(out_of), (math.ceil(out_of / _QUARTER) - 1) * _QUARTER)
