"""Reads corpus/conventions.py: work written in other ways than the course asks."""

import re
from dataclasses import dataclass
from pathlib import Path

RULES = {"couleurs": list("ABCD"), "longueur": 3, "doublons": True}


@dataclass(frozen=True)
class Copy:
    name: str
    exercise: str
    expected: str
    departures: str
    functions: str
    source: str

    def __str__(self):
        return f"{self.exercise}-{self.name}"

    @property
    def call(self):
        """How its author calls it, as an expression of `secret` and `guess`."""
        return "".join(re.findall(r"# call: (.+)", self.source))


def _read():
    text = (Path(__file__).parents[1] / "corpus" / "conventions.py").read_text(encoding="utf-8")
    parts = re.split(r"(?m)^# %% (.+)\n", text)[1:]
    return [Copy(*head.split(" | "), source) for head, source in zip(parts[::2], parts[1::2])]


COPIES = _read()
