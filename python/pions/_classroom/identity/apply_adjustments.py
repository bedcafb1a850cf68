"""Gives each decision to its students.

One on the work follows its copy, and one on a student follows the student. Points that were given
to another version hold the mark back. What applies to nobody waits.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pions._classroom.decision import Adjustment, BadLine, HandIn, Waiting
from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.directory import Directory, exact
from pions._classroom.identity.pairings import Pairings
from pions._classroom.register import Applied, Register
from pions._classroom.sheets.roster import Roster, Student
from pions._copies.model import Copy
from pions._grading.evidence import Choice
from pions._text.french import listed

Choices = dict[str, dict[str, Choice]]
"""By copy, then by exercise. The empty name stands for them all."""


class Decided(NamedTuple):
    rows: list[Row]
    choices: Choices
    waiting: list[Waiting]
    register: Register
    """As it must be saved."""


def decide(
    copies: Sequence[Copy],
    roster: Roster | None,
    participants: Sequence[Student],
    adjustments: Sequence[Adjustment],
    register: Register,
) -> Decided:
    pairings = Pairings(copies, participants, register)
    rows = pairings.rows(roster, [each for each in adjustments if each.copy])
    applier = _Applier(rows, register.with_names_followed(rows))
    unpaired = {each.decision.key for each in pairings.waiting}
    applier.apply([each for each in adjustments if each.key not in unpaired])
    waiting = sorted([*pairings.waiting, *applier.waiting], key=lambda each: each.decision.line)
    register = applier.register.after(rows, copies, applier.applied)
    return Decided(rows, dict(applier.choices), waiting, register)


class _Reach(NamedTuple):
    decision: Adjustment
    """With what it is about."""
    named: list[Row]
    rows: list[Row]

    @property
    def is_shared(self) -> bool:
        """A student's own line beats such a one."""
        return len(self.rows) != 1 or self.rows[0] not in self.named


class _Applier:
    def __init__(self, rows: list[Row], register: Register) -> None:
        self.register, self._rows = register, rows
        self.waiting: list[Waiting] = []
        self.applied: dict[str, Applied] = {}
        self.choices: Choices = defaultdict(dict)
        self._directory, self._by_handle = Directory(rows), {row.handle: row for row in rows}
        self._holders: dict[str, list[Row]] = defaultdict(list)
        for row in (each for each in rows if each.copy):
            self._holders[HandIn.of(row.copy).copy].append(row)
        self._first: dict[object, Adjustment] = {}

    def apply(self, adjustments: Sequence[Adjustment]) -> None:
        reaches = []
        for each in (each for each in adjustments if each.problem or not each.mistake):
            try:
                reaches.append(self._reach(each))
            except BadLine as error:
                self.waiting.append(Waiting(each, each.problem or error.reason))
        for reach in sorted(reaches, key=lambda each: each.is_shared):
            decision = reach.decision
            try:
                for row in reach.rows:
                    self._give(row, decision, reach)
            except BadLine as error:
                self.waiting.append(Waiting(decision, error.reason))
            else:
                handles = tuple(row.handle for row in reach.named or reach.rows)
                self.applied[decision.key] = Applied(handles, decision.about or HandIn())

    def _reach(self, decision: Adjustment) -> _Reach:
        try:
            named, unknown = self._directory.owners(decision), None
        except BadLine as error:
            handles = self.register.students_of(decision)
            named, unknown = [self._by_handle[e] for e in handles if e in self._by_handle], error
        about = self.register.about(decision, next(iter(named), None))
        rows = self._holding(about, named, decision) if decision.is_on_the_work else named
        if unknown and not rows:
            is_gone = decision.about is not None or decision.key in self.register.decisions
            raise decision.error("cet élève n'est plus dans la classe.") if is_gone else unknown
        return _Reach(replace(decision, about=about), named, rows)

    def _holding(self, about: HandIn, named: list[Row], decision: Adjustment) -> list[Row]:
        """Finds whom a decision on this work is for."""
        if decision.copy or not about.work:
            return named
        # Their own copy is set aside, and with it what it was given, while they share another.
        sharing = (row for row in named if len(self._holders[HandIn.of(row.copy).copy]) > 1)
        if any(row.own_copy and row.own_copy.name == about.copy for row in sharing):
            return []
        own = [
            r for r in named if r.copy and (r.copy.name == about.copy or r.copy.work == about.work)
        ]
        if own:
            is_for_all = decision.about is not None and decision.about.copy
            return self._holders[HandIn.of(own[0].copy).copy] if is_for_all else own
        holders = self._holders.get(about.copy, [])
        # Their former copy has no student, so the one that they now have is its new version.
        is_superseded = any(row.copy for row in named) and not any(e.listed for e in holders)
        if holders and not (is_superseded and holders[0].listed is False):
            return holders
        if named and not any(row.copy for row in named):
            raise decision.error("sa copie n'est plus là.")
        return named

    def _give(self, row: Row, decision: Adjustment, reach: _Reach) -> None:
        if decision.problem:
            row.is_blocked |= not decision.is_for_a_lost_exercise
            raise decision.error(decision.problem)
        if decision.copy and row.own_copy and row.copy:
            seen = (decision.about and decision.about.work, row.copy.work)
            row.outdated += [decision] * (row.own_copy.work not in seen)
        if decision.gives_points and not decision.copy and row.has_changed_since(decision):
            row.outdated.append(decision)
            decision = replace(decision, points=None)
        if decision.points is not None:
            topic = (row.handle, decision.exercise, decision.is_penalty, reach.is_shared)
            earlier = self._first.setdefault(topic, decision)
            if earlier.points != decision.points:
                row.is_blocked = True
                raise decision.error(
                    f"ces points de {row.name} contredisent ceux de {earlier.path.name}, "
                    f"ligne {earlier.line}. Gardez une seule des deux lignes."
                )
        row.adjustments.append(decision)
        self._link(row, decision)
        if decision.participant:
            self._enrol(row, decision)
        if decision.choice != Choice():
            self._choose(row, decision)

    def _link(self, row: Row, decision: Adjustment) -> None:
        for name in filter(None, (decision.partner, decision.unlike)):
            other = replace(decision, student=self.register.renamed.get(name, name))
            for each in self._directory.owners(other):
                if each is row:
                    raise decision.error(f"{row.name} ne peut pas être son propre binôme.")
                (row.partners if name == decision.partner else row.unlike).append(each.handle)
                (each.partners if name == decision.partner else each.unlike).append(row.handle)

    def _enrol(self, row: Row, decision: Adjustment) -> None:
        """No two students may share a Moodle number."""
        number = decision.participant
        if self._first.setdefault((row.handle, "number"), decision).participant != number:
            raise decision.error(f"un autre identifiant est déjà donné à {row.name}.")
        others = [
            each.handle for each in self._rows if each.moodle_id == number and each is not row
        ]
        if others:
            both = listed([*others, row.handle])
            raise decision.error(f"{both} auraient le même identifiant dans Moodle.")
        row.moodle_id = number

    def _choose(self, row: Row, decision: Adjustment) -> None:
        """Partners share what one of them is given."""
        if not row.copy:
            raise decision.error(f"{row.name} n'a pas de copie où choisir quoi noter.")
        choice = Choice(_chosen_file(decision, row.copy), decision.choice.function)
        if self.choices[row.copy.name].setdefault(decision.exercise or "", choice) != choice:
            raise decision.error(
                "un autre choix est déjà fait pour cette copie. Gardez-en un seul."
            )


def _chosen_file(adjustment: Adjustment, copy: Copy) -> str | None:
    if not adjustment.choice.path:
        return None
    names = {document.path: copy.short_paths[document.path] for document, _ in copy.programs}
    wanted = exact(adjustment.choice.path.replace("\\", "/"))
    for path, short in names.items():
        if wanted in (exact(path), exact(short)):
            return path
    raise adjustment.error(
        f"la copie « {copy.name} » n'a pas de programme « {adjustment.choice.path} ». "
        f"Elle contient {listed(names.values()) or 'd’autres fichiers'}."
    )
