"""The index of a program: its statements, and who defines and uses each name."""

from __future__ import annotations

import ast
import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pions._core.text import child_nodes
from pions._source.effects import DEFINITIONS, Body, Effects, analyse, linked, reached
from pions._source.source import CodeLine, Source
from pions._source.statements import Broken, Parsed, Span, split
from pions._source.syntax_errors import explain
from pions._text.french import ordinal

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

    @property
    def mentions(self) -> set[str]:
        """Every name in it, but for its functions' own variables."""
        return self.effects.mentions.union(*(body.outside.mentions for body in self.bodies))


class PlacedNode(NamedTuple):
    node: ast.AST
    statement: Statement
    functions: tuple[str, ...]
    """Those that it is in, the outermost first."""
    is_repeated: bool
    """In a loop, or in a function other than a constructor."""

    @property
    def function(self) -> str:
        return self.functions[-1] if self.functions else ""


class Program:
    """File 0 is the graded one. The others are the modules that it imports, each before its own.

    Names are not told apart by file: at worst a statement is run that was not needed.
    """

    def __init__(self, sources: Sequence[Source], before: Program | None = None) -> None:
        """For an edited version, the statements above the edit are those of the one `before`."""
        self.sources = sources
        self.statements: list[Statement] = []
        """In the order in which they run."""
        self.broken: list[Broken] = []
        for file in reversed(range(len(sources))):
            for cell, text in enumerate(sources[file].cells):
                kept, rest = before._unchanged(file, cell, text) if before else ([], text)
                self.statements += kept
                for piece in split(rest, file, cell):
                    self._add(piece)
        self._bodies: dict[str, Body] = {}
        """All the functions of one name count as one."""
        for body in (body for statement in self.statements for body in statement.bodies):
            self._bodies.setdefault(body.name, Body(body.name, Effects(), False, set())).add(body)
        self._aliases = linked(pair for each in self.statements for pair in each.effects.aliases)
        self._builders = self._functions_that_change_arguments()
        self._uses = {name: _uses(body.outside) for name, body in self._bodies.items() if name}

    def _unchanged(self, file: int, cell: int, text: str) -> tuple[list[Statement], str]:
        """Gives the statements that a cell's new text starts with, and that text without them."""
        if self.broken or len(self.sources) <= file or len(self.sources[file].cells) <= cell:
            return [], text
        old, lines = self.sources[file].cells[cell].split("\n"), text.split("\n")
        own = [each for each in self.statements if each.span[:2] == (file, cell)]
        same = next((rank for rank, (a, b) in enumerate(zip(old, lines)) if a != b), len(lines))
        # Only an unchanged line that starts a statement, in the margin, is sure to end another.
        starts = [each.span.first for each in own if each.node.col_offset == 0]
        start = max((first for first in starts if first <= same), default=1)
        rest = "\n" * (start - 1) + "\n".join(lines[start - 1 :])
        return [each for each in own if each.span.last < start], rest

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
        lenders = linked((to, body.name) for body in bodies for to in body.lends_arguments_to)
        return reached(direct, lenders)

    def bodies_reached(self, names: Iterable[str], avoiding: Iterable[str] = ()) -> list[Body]:
        """The functions of these names, those that they use, and so on."""
        stops: dict[str, set[str]] = {name: set() for name in avoiding}
        links = ChainMap(stops, self._uses)
        found = reached(names, links) - stops.keys()
        return [self._bodies[name] for name in sorted(found & self._uses.keys())]

    def leading_from(self, names: Iterable[str]) -> set[str]:
        """Gives these names and all that their definitions mention, however indirectly.

        Unlike `bodies_reached`, a class leads to all its methods, and a broken function counts.
        """
        return reached(names, self.definitions)

    @cached_property
    def definitions(self) -> dict[str, set[str]]:
        """What each function, method and class mentions."""
        found = {name: body.outside.mentions for name, body in self._bodies.items() if name}
        for statement in self.statements:
            if isinstance(statement.node, DEFINITIONS):
                found.setdefault(statement.node.name, set()).update(statement.mentions)
        for broken in self.broken:
            if broken.function:
                found.setdefault(broken.function, set()).update(self.words_of(broken))
        return found

    def words_of(self, broken: Broken) -> set[str]:
        file, cell, first, last = broken.span
        lines = self.sources[file].cells[cell].split("\n")[first - 1 : last]
        return set(re.findall(r"\w+", " ".join(lines)))

    def parts_of(self, file: int) -> list[Statement | Broken]:
        """Gives one file's statements and broken parts, in the order of its text."""
        parts: list[Statement | Broken] = [*self.statements, *self.broken]
        return sorted((part for part in parts if part.span.file == file), key=lambda p: p.span[:3])

    @cached_property
    def nodes(self) -> list[PlacedNode]:
        """Every node of every statement, in the order of the text."""
        found = []
        waiting = [PlacedNode(each.node, each, (), False) for each in reversed(self.statements)]
        while waiting:
            found.append(placed := waiting.pop())
            if not (children := child_nodes(placed.node)):
                continue
            node, statement, functions, is_repeated = placed
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                functions, is_repeated = (*functions, node.name), node.name != "__init__"
            is_repeated = is_repeated or isinstance(node, (ast.For, ast.While))
            for child in reversed(children):
                waiting.append(PlacedNode(child, statement, functions, is_repeated))
        return found

    def line_of(self, placed: PlacedNode) -> CodeLine:
        file, cell, first, _ = placed.statement.span
        line = getattr(placed.node, "lineno", first)
        return self.sources[file].line(cell, line, placed.function or "<module>")

    def mentions(self, name: str) -> bool:
        return any(name in _uses(each.effects) for each in self.statements)

    def bodies_run_by(self, statement: Statement, avoiding: Iterable[str] = ()) -> list[Body]:
        effects = statement.effects
        return self.bodies_reached(effects.calls | effects.methods, avoiding)

    def changed_in_place_by(self, statement: Statement) -> set[str]:
        """Removals count only when they stand alone: a game that draws from the palette and
        empties it must not spoil another function."""
        names = self._built(statement.effects)
        if isinstance(statement.node, (ast.Expr, ast.Delete)):
            names |= statement.effects.empties
        return reached(names, self._aliases)

    def set_up_by(self, statement: Statement, avoiding: Iterable[str]) -> tuple[set[str], set[str]]:
        """The names bound, and those built, by the functions that the statement calls."""
        effects = [body.outside for body in self.bodies_run_by(statement, avoiding)]
        bound = {name for each in effects for name in each.binds}
        return bound, {name for each in effects for name in self._built(each)}

    def _built(self, effects: Effects) -> set[str]:
        return effects.builds | {name for to, name in effects.hands if to in self._builders}

    def where(self, span: Span, line: int | None = None) -> str:
        """Words a place, as in "outils.py, ligne 3" or "2e cellule de code, lignes 4 à 9"."""
        lines = f"lignes {span.first} à {span.last}"
        if line or span.first == span.last:
            lines = f"ligne {line or span.first}"
        source = self.sources[span.file]
        if source.notebook:
            return f"{ordinal(span.cell + 1)} cellule de code, {lines}"
        return f"{source.name}, {lines}" if span.file else lines


def _uses(effects: Effects) -> set[str]:
    return effects.reads | effects.methods
