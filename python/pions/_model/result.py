"""What is known of one function once it has been examined. Plain data, ready to render."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from pions._core.grading import MOST_EDITS
from pions._core.mistakes import CATALOGUE, UNCHANGED, Mistake
from pions._source.source import CodeLine
from pions._student.outcome import Cause, Loss, Outcome
from pions._student.plain_values import as_json
from pions._student.stand_ins.keyboard import Exchange

MISTAKE_IDS = tuple(dict.fromkeys(mistake.id for mistake in CATALOGUE))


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
        """Gives the verdict of work whose simplest failing case ended so."""
        if failure.loss:
            return _BY_CAUSE[failure.loss.cause]
        if failure.is_out_of_memory:
            return cls.MEMORY
        if failure.is_too_long:
            return cls.TOO_LONG
        return cls.WRONG if failure.has_value else cls.ERROR


_WORDS = {True: "juste", False: "faux", None: None}
_BY_CAUSE = {
    Cause.HOST: Verdict.TO_CHECK,
    Cause.CRASH: Verdict.ERROR,
    Cause.TIME: Verdict.TOO_LONG,
    Cause.MEMORY: Verdict.MEMORY,
}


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

    @property
    def label(self) -> str:
        return _DEPARTURES[self][0]

    @property
    def explanation(self) -> str:
        """What the student is told."""
        return _DEPARTURES[self][1]


_DEPARTURES = {
    Departure.NAME: ("autre nom", "La fonction ne porte pas le nom que donne l'énoncé."),
    Departure.METHOD: (
        "méthode d'une classe",
        "Le travail est fait par une méthode d'une classe. L'énoncé demande une fonction.",
    ),
    Departure.GLOBAL: (
        "variable globale",
        "La fonction lit ou range ses valeurs dans des variables globales. L'énoncé demande "
        "qu'elle les reçoive en paramètres, et qu'elle renvoie son résultat.",
    ),
    Departure.PRINTED: (
        "résultat affiché",
        "Le résultat n'est pas transmis comme le demande l'énoncé : print montre une valeur au "
        "joueur, return la donne au reste du programme.",
    ),
    Departure.FORM: (
        "autre forme de résultat",
        "Les valeurs reçues ou renvoyées n'ont pas la forme que demande l'énoncé.",
    ),
    Departure.PALETTE: ("autres couleurs", "Les couleurs utilisées ne sont pas celles du sujet."),
    Departure.ENTRY: (
        "autre saisie",
        "Le clavier n'est pas lu comme le demande l'énoncé : il ne sert qu'à demander la "
        "proposition, un pion à la fois, dans la fonction prévue pour cela.",
    ),
    Departure.NO_FUNCTION: (
        "sans fonction",
        "Le travail est fait dans le programme principal. L'énoncé demande une fonction à part.",
    ),
}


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
    fault: str = ""
    """The title of its failure."""


@dataclass(frozen=True)
class Pointer:
    """A line to look at again."""

    line: CodeLine
    question: str = ""
    """In French. It leads to the fix without giving it."""
    gap: CodeLine | None = None
    """When the line lacks a variable: the one beside which its first value is missing."""
    others: tuple[CodeLine, ...] = ()
    """Those that set its variables, where the mistake may as well be."""

    @property
    def lines(self) -> tuple[CodeLine, ...]:
        return (*filter(None, [self.gap]), self.line, *self.others)


@dataclass(frozen=True)
class EditedFile:
    """One file or cell, before and after a repair."""

    filename: str
    before: str
    after: str


@dataclass(frozen=True)
class Repair:
    """The fewest small edits found that make the work pass every case."""

    edits: tuple[Pointer, ...]
    # For the teacher alone.
    files: tuple[EditedFile, ...]
    code: str
    """The whole repaired file."""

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


class Parts(NamedTuple):
    """For work made of equal parts: blanks to fill, or faulty functions for tests to catch."""

    right: int
    total: int
    name: str
    """In French, as in "Trous bien complétés"."""
    are_all_that_counts: bool = True
    """Otherwise the work earns its rung, if that is more."""


class Mark(NamedTuple):
    """A share of the exercise's points, from 0 to 1, and how it was reached."""

    share: float
    reason: str
    """In French: what the work is, in the terms of the scale."""
    base: float
    """The share before departures."""
    deductions: list[tuple[str, float]]
    """What each departure takes off, as a part of `base`."""
    is_by_success: bool
    """Whether `base` follows from the cases or the checks passed, for want of a rung."""


@dataclass(frozen=True)
class Result:
    """The facts that the judges found about one exercise. Only `mark` depends on the scale."""

    exercise: str
    verdict: Verdict
    # Whether the work is right in the copy's own convention. None when unknown or absent.
    logic: bool | None = None
    departures: tuple[Departure, ...] = ()
    # In French, why there is nothing to judge.
    message: str = ""

    # What was graded: the student's names for the function or the pair, and for what they use.
    functions: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()
    is_script: bool = False
    # For a file: their source, and what was skipped while loading it.
    code: str = ""
    notes: tuple[str, ...] = ()

    # What was tried. In French: how far the check went, then the rules and pegs.
    cases: int = 0
    scope: str = ""
    conditions: str = ""
    is_exhaustive: bool = False

    # How it went.
    failures: int = 0
    families: tuple[Family, ...] = ()
    # The mean success rate of the best constant function.
    baseline: float = 0.0
    # From 0, for no better than that constant, to 1. For a program, the weight of its checks.
    success: float = 0.0
    checks: tuple[Check, ...] = ()
    parts: Parts | None = None
    # It is wrong, and also lacks the method that the statement imposes.
    lacks_the_method: bool = False
    # For the teacher: the ranks of the assumptions outside which this right work fails.
    fails_outside: tuple[int, ...] = ()

    # Why it is wrong.
    counterexample: Counterexample | None = None
    mistake: Mistake | None = None
    # In French, what the failures have in common when no mistake is named.
    symptoms: tuple[str, ...] = ()
    fails_only_with_repeats: bool = False
    # Advice that costs no point.
    remarks: tuple[str, ...] = ()

    # Where it is wrong. The listing holds the lines of the function and of its helpers.
    listing: tuple[CodeLine, ...] = ()
    repair: Repair | None = None
    # When there is no repair.
    suspects: tuple[Pointer, ...] = ()
    walk: Walk | None = None
    # For work that is held: where it seems to be.
    likely_lines: tuple[CodeLine, ...] = ()
    # What the work comes to once its syntax errors, or a program's faults, are edited.
    once_edited: Result | None = None
    # For a program: its files after those edits.
    edited_files: tuple[EditedFile, ...] = ()

    mark: Mark | None = None

    @classmethod
    def not_found(cls, exercise: str, message: str) -> Result:
        return cls(exercise, Verdict.NOT_FOUND, message=message)

    @classmethod
    def unreadable(cls, exercise: str, message: str) -> Result:
        return cls(exercise, Verdict.UNREADABLE, message=message)

    @classmethod
    def held(cls, exercise: str, message: str) -> Result:
        """Holds the work for a person. `message` tells the teacher what to look at."""
        return cls(exercise, Verdict.TO_CHECK, message=message)

    @classmethod
    def lost(cls, exercise: str, loss: Loss) -> Result:
        if loss.cause is Cause.HOST:
            return cls.held(exercise, loss.detail)
        return cls(exercise, _BY_CAUSE[loss.cause], message=loss.detail, logic=False)

    @property
    def is_right(self) -> bool:
        return self.verdict is Verdict.RIGHT

    @property
    def has_right_logic(self) -> bool:
        return self.is_right if self.logic is None else self.logic

    @property
    def distance_from_right(self) -> tuple[int, float]:
        """A sort key: right logic first, then the shortest repair, then the most success."""
        if self.has_right_logic:
            return 0, 0.0
        edits = len(self.repair.edits) if self.repair else MOST_EDITS + 1
        return edits, -(self.once_edited or self).success

    @property
    def owes_nothing_to_edits(self) -> bool:
        """Whether it is a starter left as it was, or marked by its blanks alone."""
        is_unchanged = self.mistake is not None and self.mistake.id == UNCHANGED.id
        return is_unchanged or (self.parts is not None and self.parts.are_all_that_counts)

    @property
    def pointers(self) -> tuple[Pointer, ...]:
        pointers = self.repair.edits if self.repair else self.suspects
        return tuple(sorted(pointers, key=lambda pointer: pointer.line.location.line))

    @property
    def share(self) -> float:
        return self.mark.share if self.mark else 0.0

    @property
    def has_full_marks(self) -> bool:
        """A right function may lose a share for its name, and a wrong one be excused."""
        return self.share == 1

    @property
    def is_charged_elsewhere(self) -> bool:
        """Whether it is a game that fails only by what its functions have already paid for."""
        return bool(self.checks) and not self.is_right and self.has_full_marks

    def hiding(self, files: Collection[str]) -> Result:
        """Leaves out the lines of these files, which are the teacher's, and any repair made in
        them.
        """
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
            "diagnostic": self.mistake and self.mistake.id,
            "contre_exemple": self.counterexample and self.counterexample.as_json(),
            "logique": _WORDS[self.logic],
            "fonctions": list(self.functions),
            "ecarts": [departure.value for departure in self.departures],
            "reparation": self.repair and self.repair.as_json(),
            **({"controles": checks} if checks else {}),
        }
