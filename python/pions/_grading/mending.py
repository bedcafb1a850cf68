"""What becomes of work that Python cannot read."""

from __future__ import annotations

from collections.abc import Callable

from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.result import Diagnosis, Result
from pions._source.source import Source

SYNTAX = Diagnosis(
    "syntaxe",
    "La fonction contient une erreur de syntaxe",
    "Exécutez votre programme avant de le rendre : Python vous montre la ligne à corriger.",
)


def mended(
    result: Result, sandbox: Sandbox, sources: list[Source], grade: Callable[[list[Source]], Result]
) -> Result:
    """`result` is not right, and `sources` have a syntax error. `grade` takes other sources."""
    return result
