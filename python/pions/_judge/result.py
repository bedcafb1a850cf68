"""What is known of one function once it has been examined. Plain data, ready to render."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from pions._runtime.keyboard import Exchange
from pions._runtime.outcome import Cause, Loss, Outcome
from pions._runtime.plain import as_json
from pions._source.location import CodeLine


class Verdict(str, Enum):
    """Whether the function, called as the course calls it, does what the statement asks."""

    RIGHT = "juste"
    WRONG = "faux"
    ERROR = "erreur"
    TOO_LONG = "trop_long"
    MEMORY = "memoire"
    NOT_FOUND = "introuvable"
    UNREADABLE = "illisible"
    CALLS_REFERENCE = "appelle_reference"
    TO_CHECK = "a_verifier"
    """No verdict: the limit is the grader's, and a person must look."""

    @classmethod
    def of(cls, failure: Outcome) -> Verdict:
        """When this is the simplest failing case."""
        if failure.loss:
            return _BY_CAUSE[failure.loss.cause]
        if failure.is_out_of_memory:
            return cls.MEMORY
        if failure.is_too_long:
            return cls.TOO_LONG
        return cls.WRONG if failure.has_value else cls.ERROR


_WORDS = {True: "juste", False: "faux", None: None}
_BY_CAUSE = {Cause.CRASH: Verdict.ERROR, Cause.TIME: Verdict.TOO_LONG, Cause.MEMORY: Verdict.MEMORY}


class Departure(str, Enum):
    """How work differs from the statement, whether its logic is right or not."""

    NAME = "nom"
    METHOD = "methode"
    GLOBAL = "globale"
    PRINTED = "affichage"
    FORM = "forme"
    PALETTE = "palette"
    ENTRY = "saisie"
    NO_FUNCTION = "sans_fonction"


@dataclass(frozen=True)
class Diagnosis:
    id: str
    title: str
    hint: str
    # The reasoning is right and one detail spoils the answers, so it is one edit from right.
    is_slip: bool = False


@dataclass(frozen=True)
class Counterexample:
    # For a dialogue, what was typed. For a draw, nothing.
    arguments: tuple[Any, ...]
    # A value, or a property stated in French.
    expected: Any
    obtained: str
    # Python, ready to paste.
    call: str
    is_property: bool = False
    # What `arguments` can be drawn as: "score", "match", "board", "dialogue", or "".
    figure: str = ""
    palette: tuple[Any, ...] = ()
    # In French, why the call gave no result, and where it was.
    incident: str = ""
    line: CodeLine | None = None
    # Its rank among the plan's cases.
    case: int | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "arguments": as_json(self.arguments),
            "attendu": as_json(self.expected),
            "obtenu": self.obtained,
        }


@dataclass(frozen=True)
class Family:
    label: str
    passed: int
    total: int


@dataclass(frozen=True)
class Check:
    """One thing that a whole program must do."""

    name: str
    title: str
    holds: bool | None
    """None when it could not be established."""
    weight: float = 1
    explanation: str = ""
    """In French: what should have happened, or why it is unknown."""
    transcript: tuple[Exchange, ...] = ()
    """The shortest game that shows it."""
    ending: str = ""
    """What was shown after the last entry."""
    is_excused: bool = False
    """It fails by a mistake that another exercise has already charged for."""
    failure: Outcome | None = None
    """The error, or the interruption, with which that game ends."""


@dataclass(frozen=True)
class Pointer:
    """A line to look at again."""

    line: CodeLine
    question: str = ""
    """In French. It leads to the fix without giving it."""


@dataclass(frozen=True)
class Patch:
    """One file or cell, before and after a repair."""

    filename: str
    before: str
    after: str


@dataclass(frozen=True)
class Repair:
    """The fewest small edits found that make the work pass every case."""

    edits: tuple[Pointer, ...]
    # For the teacher alone.
    patches: tuple[Patch, ...]
    code: str
    """The whole repaired file."""

    def is_within(self, functions: Collection[str]) -> bool:
        return all(edit.line.function in functions for edit in self.edits)

    def as_json(self) -> dict[str, Any]:
        lines = sorted({edit.line.location.line for edit in self.edits})
        return {"modifications": len(self.edits), "lignes": lines, "code": self.code}


@dataclass(frozen=True)
class Walk:
    """A function's variables, step by step, on the counterexample."""

    function: str
    variables: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    """A line's number, and the new value of each variable that it changes."""
    is_cut: bool


@dataclass(frozen=True)
class Underneath:
    """What work that has a syntax error comes to, once Python can read it."""

    has_right_logic: bool
    diagnosis: Diagnosis | None
    share: float
    symptoms: tuple[str, ...]


@dataclass(frozen=True)
class Mark:
    """How a share was reached."""

    rung: str
    """In French: what the work is, in the terms of the scale."""
    base: float
    """The rung's share."""
    deductions: tuple[tuple[Departure, float], ...] = ()
    """What each departure takes off, as a part of `base`."""
    is_by_families: bool = False

    @property
    def share(self) -> float:
        return round(self.base * max(0.0, 1 - sum(part for _, part in self.deductions)), 6)


@dataclass(frozen=True)
class Result:
    exercise: str
    verdict: Verdict
    # Of the exercise's points, from 0 to 1.
    share: float = 0.0
    cases: int = 0
    failures: int = 0
    # The names that the student gave the function, or the pair.
    functions: tuple[str, ...] = ()
    # French sentences: why there is nothing to judge; how far the check went; the rules and pegs.
    message: str = ""
    scope: str = ""
    conditions: str = ""
    # Whether every possible case was tried.
    is_exhaustive: bool = False
    # The function was so slow that too few were tried to trust a pass.
    is_barely_tried: bool = False
    counterexample: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    # What the failures have in common, when no mistake is named.
    symptoms: tuple[str, ...] = ()
    families: tuple[Family, ...] = ()
    # The mean success rate of the best constant function, which earns nothing.
    baseline: float = 0.0
    # In French, why the families do not decide the share, when they do not.
    ruling: str = ""
    # Advice that costs no point.
    remarks: tuple[str, ...] = ()
    # Class grading only: what was skipped while loading the copy, and the source that was graded.
    notes: tuple[str, ...] = ()
    code: str = ""
    # Whether the work is right in the copy's own convention. None when unknown or absent.
    logic: bool | None = None
    departures: tuple[Departure, ...] = ()
    # The student's other functions that the graded ones use.
    helpers: tuple[str, ...] = ()
    # For work that is held: where it seems to be.
    likely_lines: tuple[CodeLine, ...] = ()
    # For the exercise `programme`.
    checks: tuple[Check, ...] = ()
    # The lines of the wrong function and of its helpers.
    listing: tuple[CodeLine, ...] = ()
    repair: Repair | None = None
    # When there is no repair.
    suspects: tuple[Pointer, ...] = ()
    walk: Walk | None = None
    # Pairs of a helper and an exercise. Were that helper right for it, this work would be too.
    right_with: tuple[tuple[str, str], ...] = ()
    once_readable: Underneath | None = None
    # Set, with the final `share`, by `_grading.marking`.
    mark: Mark | None = None

    @classmethod
    def not_found(cls, exercise: str, message: str) -> Result:
        return cls(exercise, Verdict.NOT_FOUND, message=message)

    @classmethod
    def unreadable(cls, exercise: str, message: str) -> Result:
        return cls(exercise, Verdict.UNREADABLE, message=message)

    @classmethod
    def held(cls, exercise: str, message: str) -> Result:
        """`message` tells the teacher what to look at."""
        return cls(exercise, Verdict.TO_CHECK, message=message)

    @classmethod
    def lost(cls, exercise: str, loss: Loss) -> Result:
        return cls(exercise, _BY_CAUSE[loss.cause], message=loss.detail)

    @property
    def is_right(self) -> bool:
        return self.verdict is Verdict.RIGHT

    @property
    def has_right_logic(self) -> bool:
        return self.is_right if self.logic is None else self.logic

    @property
    def pointers(self) -> tuple[Pointer, ...]:
        pointers = self.repair.edits if self.repair else self.suspects
        return tuple(sorted(pointers, key=lambda pointer: pointer.line.location.line))

    @property
    def has_full_marks(self) -> bool:
        """A right function may lose a share for its name, and a wrong one be excused."""
        return self.share == 1 if self.mark or self.checks else self.is_right

    def hiding(self, files: Collection[str]) -> Result:
        """Without the lines of these files, which are the teacher's, nor a repair made in them."""
        own = tuple(line for line in self.listing if line.location.file not in files)
        if any(pointer.line.location.file in files for pointer in self.pointers):
            return replace(self, listing=own, repair=None, suspects=())
        return replace(self, listing=own)

    def points(self, out_of: float) -> float:
        return out_of if self.has_full_marks else round(out_of * self.share, 2)

    def as_json(self, out_of: float) -> dict[str, Any]:
        is_held = self.verdict is Verdict.TO_CHECK
        checks = {check.name: _WORDS[check.holds] for check in self.checks}
        return {
            "verdict": None if is_held else self.verdict.value,
            "points": None if is_held else self.points(out_of),
            "sur": out_of,
            "cas": self.cases,
            "echecs": self.failures,
            "diagnostic": self.diagnosis and self.diagnosis.id,
            "contre_exemple": self.counterexample and self.counterexample.as_json(),
            "logique": _WORDS[self.logic],
            "fonctions": list(self.functions),
            "ecarts": [departure.value for departure in self.departures],
            "reparation": self.repair and self.repair.as_json(),
            **({"controles": checks} if checks else {}),
        }
