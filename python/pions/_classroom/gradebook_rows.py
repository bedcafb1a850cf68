"""The rows of the gradebook: a student, what each exercise came to, and the mark."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pions._assignment.assignment import CHECKS, PROGRAM, Assignment, Task
from pions._classroom.decision import Adjustment, HandIn, Place
from pions._classroom.standing import Standing, State
from pions._copies.model import Copy
from pions._model.result import MISTAKE_IDS, Departure, Result, Verdict

UNRECOGNISED = "Le résultat est faux, sans erreur type reconnue"
_UNNAMED = {
    Verdict.WRONG: UNRECOGNISED,
    Verdict.ERROR: "La fonction s'arrête sur une erreur",
    Verdict.TOO_LONG: "La fonction ne se termine pas, ou pas à temps",
    Verdict.MEMORY: "La fonction remplit la mémoire",
    Verdict.NOT_FOUND: "La fonction manque",
    Verdict.CALLS_REFERENCE: "La fonction fait faire le travail par pions",
}


class MistakeKind(NamedTuple):
    key: str
    """A mistake, a departure, a verdict, or "controle_" and a check."""
    title: str


_OTHER_CONVENTION = MistakeKind(
    "autre_convention", "La logique est juste, mais pas sous la forme demandée"
)
KEYS = (
    *MISTAKE_IDS,
    *(each.value for each in (*Departure, *_UNNAMED)),
    *(f"controle_{name}" for name in CHECKS),
    _OTHER_CONVENTION.key,
)


def kinds(result: Result) -> Iterator[MistakeKind]:
    """Lists failed checks or one mistake, then the departures."""
    named = MistakeKind(result.mistake.id, result.mistake.title) if result.mistake else None
    if failed := [check for check in result.checks if check.holds is False]:
        for check in (each for each in failed if not each.is_excused):
            yield MistakeKind(f"controle_{check.name}", check.fault)
    elif result.logic or result.is_right:
        if not result.departures and not result.is_right:
            yield named or _OTHER_CONVENTION
    else:
        verdict = result.verdict if result.verdict in _UNNAMED else Verdict.WRONG
        title = _UNNAMED[verdict]
        if result.exercise == PROGRAM:
            title = title.replace("La fonction", "Le programme")
        yield named or MistakeKind(verdict.value, title)
    for each in dict.fromkeys(result.departures):
        yield MistakeKind(each.value, f"Écart à l'énoncé : {each.label}")


_LACKED_BY_WASM = re.compile(r"[Mm]odule|bibliothèque|WebAssembly|Stack overflow|OverflowError")
_QUARTER = 0.25
_EARLIER = "Sur votre version précédente : "


@dataclass(frozen=True)
class Item:
    """One exercise of one row."""

    task: Task
    standing: Standing
    adjusted: float | None = None
    comment: str = ""
    repriced: Collection[str] = ()
    """The mistakes whose share the teacher has set."""
    is_outdated: bool = False
    """The teacher's points were for another version of the work."""

    @property
    def automatic(self) -> float | None:
        result = self.standing.result
        return result.points(self.task.points) if result else None

    @property
    def points(self) -> float | None:
        if self.is_outdated:
            return None
        return self.automatic if self.adjusted is None else self.adjusted

    @property
    def is_held(self) -> bool:
        """The grader met its own limit, and the teacher has not looked yet."""
        return self.standing.state is State.TO_CHECK and self.adjusted is None

    @property
    def is_full(self) -> bool:
        if self.is_outdated:
            return False
        if self.adjusted is not None or not self.task.points:
            return (self.adjusted or 0) >= self.task.points
        return self.standing.result is not None and self.standing.result.has_full_marks

    @property
    def mistakes(self) -> list[MistakeKind]:
        """One that the teacher chose to forgive was still made, and still gets its comment."""
        made = list(kinds(self.standing.result)) if self.standing.result else []
        if not self.is_full:
            return made
        return [kind for kind in made if kind.key in self.repriced and self.adjusted is None]


@dataclass(frozen=True)
class Total:
    earned: float
    possible: float

    def scaled(self, out_of: float) -> float:
        return out_of * self.earned / self.possible

    def rounded(self, out_of: float) -> float:
        """Rounds the mark to a quarter of a point.

        Halves go up, to the student, however the floats fell.
        """
        return math.floor(self.scaled(out_of) / _QUARTER + 0.5 + 1e-9) * _QUARTER


@dataclass(eq=False)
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
    detail: str = ""
    """What tells this student from a namesake, such as a date of birth. For the teacher alone."""
    in_group: bool = False
    """The copy bears the name of the student's group."""
    is_unsure: bool = False
    """The copy bears only a part of the name."""
    partners: list[str] = field(default_factory=list)
    """The handles of those declared to have worked with this student."""
    unlike: list[str] = field(default_factory=list)
    """Those of the students whose likeness with this one the teacher has dismissed."""
    late: str = ""
    """What Moodle says of a copy that came late."""
    own_copy: Copy | None = None
    """What they handed in, when they are graded on a partner's copy."""
    outdated: list[Adjustment] = field(default_factory=list)
    """Decisions on work that has changed since. There is no mark until they are kept or cleared."""
    changes: list[str] = field(default_factory=list)
    """What to do about them in the adjustments file, in French."""
    is_blocked: bool = False
    """A line that gives them points cannot be applied."""
    is_in_wasm: bool = False

    @property
    def is_trusted(self) -> bool:
        """The teacher lets this very version run outside WebAssembly."""
        return any(each.trusts and not self.has_changed_since(each) for each in self.adjustments)

    @property
    def may_need_trust(self) -> bool:
        """It is held for what WebAssembly lacks."""
        reasons = (item.standing.reason for item in self.held)
        return self.is_in_wasm and any(map(_LACKED_BY_WASM.search, reasons))

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.GRADED
        if self.outdated or self.is_blocked:
            return State.CHANGED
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

    @property
    def penalty(self) -> float:
        given = (each.points for each in self.adjustments if each.is_penalty)
        return next((points for points in given if points is not None), 0)

    @property
    def penalty_reason(self) -> str:
        return joined(each.comment for each in self.adjustments if each.is_penalty)

    def points_for(self, exercise: str | None) -> float | None:
        """The first that were given: the student's own lines come before their copy's."""
        given = (each.points for each in self._lines_on(exercise))
        return next((points for points in given if points is not None), None)

    def comment_on(self, exercise: str | None) -> str:
        return joined(each.comment for each in self._lines_on(exercise))

    def comment_as_read(self, exercise: str | None) -> str:
        """A comment on an earlier version says so. One on a line of it joins the general one."""
        lost = [] if exercise else self.comments_on_lost_lines
        return joined(
            _EARLIER * self.has_changed_since(each) + each.comment
            for each in (*self._lines_on(exercise), *lost)
            if each.comment
        )

    @property
    def comments_on_lost_lines(self) -> list[Adjustment]:
        return [each for each in self.adjustments if each.place and self.has_changed_since(each)]

    @property
    def line_comments(self) -> dict[Place, str]:
        found: dict[Place, str] = {}
        for each in self.adjustments:
            if each.place and not self.has_changed_since(each):
                found[each.place] = joined([found.get(each.place, ""), each.comment])
        return found

    def has_changed_since(self, decision: Adjustment) -> bool:
        return decision.about is not None and decision.about.work != HandIn.of(self.copy).work

    def _lines_on(self, exercise: str | None) -> list[Adjustment]:
        lines = (each for each in self.adjustments if not (each.is_penalty or each.place))
        return [each for each in lines if each.exercise == exercise]

    def complete(
        self,
        standings: list[tuple[Task, Standing]],
        assignment: Assignment,
        by_mistake: Sequence[Adjustment] = (),
    ) -> None:
        outdated = {each.exercise for each in self.outdated}
        items = (
            Item(
                task,
                standing,
                self.points_for(task.name),
                "",
                assignment.shares,
                task.name in outdated,
            )
            for task, standing in standings
        )
        self.items = [
            replace(item, comment=said) if (said := self._comments(item, by_mistake)) else item
            for item in items
        ]
        mark = None if self.outdated or self.is_blocked else self.before_penalty(assignment.out_of)
        self.mark = max(0, round(mark - self.penalty, 2)) if mark and self.penalty else mark

    def before_penalty(self, out_of: float) -> float | None:
        return self._earned_mark(out_of) if self.imposed_mark is None else self.imposed_mark

    def _comments(self, item: Item, by_mistake: Sequence[Adjustment]) -> str:
        name, made = item.task.name, {kind.key for kind in item.mistakes} if by_mistake else ()
        shared = (e.comment for e in by_mistake if e.mistake in made and e.exercise in (name, None))
        return joined([*shared, self.comment_as_read(name)])

    def _earned_mark(self, out_of: float) -> float | None:
        """Gives the rounded mark. Only all the points give the top mark."""
        if self.total is None:
            return None
        if all(item.is_full for item in self.items):
            return out_of
        return min(self.total.rounded(out_of), (math.ceil(out_of / _QUARTER) - 1) * _QUARTER)


def joined(comments: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, comments)))
