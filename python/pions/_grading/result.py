"""What is known of one function once it has been examined. Plain data, ready to render."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pions._grading.plain import as_json


@dataclass(frozen=True)
class Diagnosis:
    id: str
    title: str
    hint: str
    # The reasoning is right and one detail spoils the answers: it earns a fixed share.
    is_slip: bool = False


@dataclass(frozen=True)
class Place:
    """One of the student's own lines."""

    function: str
    line: int
    text: str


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
    place: Place | None = None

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
class Result:
    exercise: str
    verdict: str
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

    @classmethod
    def not_found(cls, exercise: str, message: str) -> Result:
        return cls(exercise, "introuvable", message=message)

    @classmethod
    def unreadable(cls, exercise: str, message: str) -> Result:
        return cls(exercise, "illisible", message=message)

    def points(self, out_of: float) -> float:
        return out_of if self.verdict == "juste" else round(out_of * self.share, 2)

    def as_json(self, out_of: float) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "points": self.points(out_of),
            "sur": out_of,
            "cas": self.cases,
            "echecs": self.failures,
            "diagnostic": self.diagnosis and self.diagnosis.id,
            "contre_exemple": self.counterexample and self.counterexample.as_json(),
        }
