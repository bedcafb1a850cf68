"""One thing that the teacher decided, and the work that it was about."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pions._copies.model import Copy
from pions._grading.evidence import Choice
from pions._text.french import count, listed, number

ABOUT, NOTHING_HANDED_IN = "rendu noté", "aucun"
"""The column that says which work a line is about, and what it holds if there was none."""
TRUST = "exécuter sans isolement"


class HandIn(NamedTuple):
    """One version of one copy. Both are empty if nothing was handed in."""

    copy: str = ""
    work: str = ""

    @classmethod
    def of(cls, copy: Copy | None) -> HandIn:
        return cls(copy.name, copy.work) if copy else cls()

    def __str__(self) -> str:
        return f"{self.copy} #{self.work}".lstrip() if self.work else NOTHING_HANDED_IN


class Place(NamedTuple):
    """A line of a copy. Cells are counted from 1, and a script has one."""

    file: str
    cell: int
    line: int

    def __str__(self) -> str:
        return ":".join(map(str, self if self.cell > 1 else (self.file, self.line)))


class BadLine(ValueError):
    """A line of an adjustments file that cannot be applied."""

    def __init__(self, path: Path, line: int, reason: str) -> None:
        super().__init__(f"{path}, ligne {line} : {reason}")
        self.path, self.line, self.reason = path, line, reason

    def __reduce__(self) -> tuple[object, ...]:
        return BadLine, (self.path, self.line, self.reason)


@dataclass(frozen=True)
class Adjustment:
    """One line of an adjustments file."""

    path: Path
    line: int
    key: str
    """Stands for what it says, wherever the line moves and however its numbers are written."""
    student: str
    exercise: str | None = None
    """None for the whole copy."""
    points: float | None = None
    comment: str = ""
    is_penalty: bool = False
    """The points are taken off the mark, and the comment says why."""
    choice: Choice = field(default_factory=Choice)
    copy: str = ""
    """The copy that is this student's."""
    partner: str = ""
    """Someone with whom this student worked, and who has a copy too."""
    unlike: str = ""
    """Someone whose copy looks like this student's, which the teacher has seen."""
    participant: str = ""
    """This student's number in Moodle."""
    trusts: bool = False
    """This work may run outside WebAssembly."""
    mistake: str = ""
    """In place of a student: the comment is for all who made it."""
    place: Place | None = None
    """The line of code that the comment is on."""
    about: HandIn | None = None
    """What the teacher had in view. For a copy that is given, it is the student's own."""
    problem: str = ""
    """Why the line cannot be read, if it cannot."""
    is_for_a_lost_exercise: bool = False

    def error(self, reason: str) -> BadLine:
        return BadLine(self.path, self.line, reason)

    @property
    def is_on_the_work(self) -> bool:
        """Otherwise it is on the student: a mark, a penalty, a word for them, who they are."""
        return bool(self.exercise or self.place or self.choice.path or self.trusts)

    @property
    def gives_points(self) -> bool:
        return self.points is not None and not self.is_penalty

    @property
    def told(self) -> str:
        """What it says, in the teacher's words."""
        kind = "une pénalité de" if self.is_penalty else "la note" * (not self.exercise)
        points = count(self.points or 0, "point") if kind != "la note" else number(self.points or 0)
        said = {
            f"{kind} {points}".lstrip(): self.points is not None,
            f"le commentaire « {self.comment} »": self.comment,
            f"le choix de {self.choice.path or self.choice.function}": self.choice != Choice(),
            f"la copie « {self.copy} »": self.copy,
            f"le binôme avec {self.partner}": self.partner,
            f"la ressemblance avec {self.unlike}": self.unlike,
            "l'exécution sans isolement": self.trusts,
            "sa ligne dans Moodle": self.participant,
        }
        what = listed(words for words, applies in said.items() if applies) or "votre décision"
        return what + (f" pour {self.exercise}" if self.exercise else "")


class Waiting(NamedTuple):
    """A decision that applies to nobody as things stand. It comes back if they do."""

    decision: Adjustment
    reason: str

    @property
    def told(self) -> str:
        student = self.decision.student or "La classe"
        return f"{student}, {self.decision.told} : {self.reason}"
