"""The requests that read a copy's own lines, and run a version of the reference made with them."""

from __future__ import annotations

import inspect
import linecache
from dataclasses import dataclass
from functools import partial
from types import FunctionType

from pions._source.source import CodeLine, Location
from pions._student import references
from pions._student.call.run_cases import Batch, RunCases
from pions._student.environment import contained
from pions._student.guard import outcome_of
from pions._student.session import Session

_MOST_LINES = 5_000


@dataclass(frozen=True)
class WrittenLines:
    """The lines of the graded file, or else those of the live functions, as one source."""

    def answer(self, session: Session) -> list[CodeLine]:
        if session.program.sources:
            source = session.program.sources[0]
            return [
                CodeLine(source.location(cell, number), "", line)
                for cell, text in enumerate(source.cells)
                for number, line in enumerate(text.split("\n"), 1)
            ][-_MOST_LINES:]
        functions = (each for callee in session.callees.values() for each in callee.functions)
        return [line for function in functions for line in _lines_of(function)]


def _lines_of(function: FunctionType) -> list[CodeLine]:
    """Gives them at the margin, or under the header of their class."""
    code = function.__code__
    block = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
    owner = function.__qualname__.rpartition("<locals>.")[2].rpartition(".")[0]
    margin = len(block[0]) - len(block[0].lstrip()) if block and not owner else 0
    texts = [each.rstrip("\n").removeprefix(block[0][:margin]) for each in block]
    if owner:
        texts.insert(0, f"class {owner}:")
    numbered = enumerate(texts, code.co_firstlineno - bool(owner))
    return [CodeLine(Location(code.co_filename, None, rank), "", text) for rank, text in numbered]


@dataclass(frozen=True)
class RunVersion:
    """Runs what this source defines. The copy's other names are there for it to use."""

    source: str
    run: RunCases

    def answer(self, session: Session) -> Batch:
        name = self.run.convention.calls[0].function
        homes = (each for callee in session.callees.values() for each in callee.functions[:1])
        names = {key: value for each in homes for key, value in each.__globals__.items()}
        with contained():
            defining = outcome_of(partial(references.define, self.source, names))
        if not (defining.has_value and callable(names.get(name))):
            return Batch(bytes(2), [defining], 0, 0, 0.0, False, False, False)
        with Session() as own:
            own.take([names[name]], [name])
            return self.run.answer(own)
