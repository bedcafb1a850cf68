"""A student's files as a list of statements, each with what it reads and changes."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pions._source.effects import DEFINITIONS, Body, Effects, analyse, behind
from pions._source.source import Source
from pions._source.statements import Broken, Parsed, Span, split
from pions._source.syntax import explain

_BUILDING_FUNCTIONS = {"shuffle", "heappush", "heapify", "insort", "setattr"}


@dataclass(eq=False)
class Statement:
    span: Span
    node: ast.stmt
    effects: Effects
    bodies: list[Body]

    @property
    def file(self) -> int:
        return self.span.file


class Program:
    """File 0 is the graded one. The others are the modules that it imports, each before its own.

    Names are not told apart by file: at worst a statement is run that was not needed.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.statements: list[Statement] = []
        """In the order in which they run."""
        self.broken: list[Broken] = []
        for file in reversed(range(len(sources))):
            for cell, text in enumerate(sources[file].cells):
                for piece in split(text, file, cell):
                    self._add(piece)
        self._bodies: dict[str, Body] = {}
        """All the functions of one name count as one."""
        for body in (body for statement in self.statements for body in statement.bodies):
            self._bodies.setdefault(body.name, Body(body.name, Effects(), False, set())).add(body)
        self._aliases = {pair for each in self.statements for pair in each.effects.aliases}
        self._builders = self._functions_that_change_arguments()

    def _add(self, piece: Parsed | Broken) -> None:
        if isinstance(piece, Broken):
            self.broken.append(piece)
            return
        try:
            self.statements.append(Statement(piece.span, piece.node, *analyse(piece.node)))
        except RecursionError as error:
            line, explanation = explain(error, [], piece.span.first, piece.span.last)
            name = piece.node.name if isinstance(piece.node, DEFINITIONS) else None
            self.broken.append(Broken(piece.span, line, explanation, name))

    def _functions_that_change_arguments(self) -> set[str]:
        bodies = self._bodies.values()
        direct = {body.name for body in bodies if body.changes_arguments} | _BUILDING_FUNCTIONS
        return behind(
            direct, [(to, body.name) for body in bodies for to in body.lends_arguments_to]
        )

    def bodies_reached(self, names: Iterable[str], avoiding: Iterable[str] = ()) -> Iterator[Body]:
        """The functions of these names, those that they mention, and so on."""
        seen = {*avoiding, ""}
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in seen:
                seen.add(name)
                if body := self._bodies.get(name):
                    yield body
                    waiting += _mentions(body.outside)

    def mentions(self, name: str) -> bool:
        return any(name in _mentions(each.effects) for each in self.statements)

    def bodies_run_by(self, statement: Statement, avoiding: Iterable[str] = ()) -> list[Body]:
        effects = statement.effects
        return list(self.bodies_reached(effects.calls | effects.methods, avoiding))

    def changed_in_place_by(self, statement: Statement) -> set[str]:
        """Removals count only when they stand alone: a game that draws from the palette and
        empties it must not spoil another function."""
        names = self._built(statement.effects)
        if isinstance(statement.node, (ast.Expr, ast.Delete)):
            names |= statement.effects.empties
        return behind(names, self._aliases) if names else names

    def set_up_by(self, statement: Statement, avoiding: Iterable[str]) -> tuple[set[str], set[str]]:
        """The names bound, and those built, by the functions that the statement calls."""
        effects = [body.outside for body in self.bodies_run_by(statement, avoiding)]
        bound = {name for each in effects for name in each.binds}
        return bound, {name for each in effects for name in self._built(each)}

    def _built(self, effects: Effects) -> set[str]:
        return effects.builds | {name for to, name in effects.hands if to in self._builders}

    def where(self, span: Span, line: int | None = None) -> str:
        """As in "outils.py, ligne 3" or "cellule de code 2, lignes 4 à 9"."""
        lines = f"lignes {span.first} à {span.last}"
        if line or span.first == span.last:
            lines = f"ligne {line or span.first}"
        source = self.sources[span.file]
        if source.notebook:
            return f"cellule de code {span.cell + 1}, {lines}"
        return f"{source.name}, {lines}" if span.file else lines


def _mentions(effects: Effects) -> set[str]:
    return effects.reads | effects.methods
