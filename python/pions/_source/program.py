"""The index of a program: its statements, and who defines and uses each name."""

from __future__ import annotations

import ast
import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq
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

    def __init__(self, sources: Sequence[Source], original: Program | None = None) -> None:
        """The edited versions of one `original` share the statements that they have in common."""
        self.sources = sources
        self._blocks: dict[tuple[str, int, int], list[Statement | Broken]] = {}
        parts: list[Statement | Broken] = []
        for file in reversed(range(len(sources))):
            for cell, text in enumerate(sources[file].cells):
                parts += (
                    original._edited(text, file, cell) if original else _parts(text, file, cell)
                )
        self.statements = [part for part in parts if isinstance(part, Statement)]
        """In the order in which they run."""
        self.broken = [part for part in parts if isinstance(part, Broken)]

    def _edited(self, text: str, file: int, cell: int) -> list[Statement | Broken]:
        """Reads a cell's new text block by block, and each unchanged block once."""
        if self.broken or len(self.sources) <= file:
            return _parts(text, file, cell)
        old, new = self.sources[file].cells[cell].split("\n"), text.split("\n")
        above = _lines_in_common(old, new)
        below = len(old) - _lines_in_common(old[above:][::-1], new[above:][::-1])
        # Only an unchanged line that starts a statement, in the margin, is sure to end another.
        starts = [
            each.span.first - 1
            for each in self.statements
            if each.span[:2] == (file, cell) and each.node.col_offset == 0
        ]
        moved = [start + len(new) - len(old) for start in starts if start >= below]
        cuts = sorted({0, *(start for start in starts if start < above), *moved, len(new)})
        parts = []
        for start, stop in zip(cuts, cuts[1:]):
            block = "\n" * start + "\n".join(new[start:stop]), file, cell
            read = self._blocks.get(block) or _parts(*block)
            # The edited block will not come again, and hundreds of them would fill the memory.
            if stop <= above or start in moved:
                self._blocks[block] = read
            parts += read
        return parts

    @cached_property
    def _bodies(self) -> dict[str, Body]:
        """All the functions of one name count as one."""
        found: dict[str, Body] = {}
        for body in (body for statement in self.statements for body in statement.bodies):
            found.setdefault(body.name, Body(body.name, Effects(), False, set())).add(body)
        return found

    @cached_property
    def _aliases(self) -> dict[str, set[str]]:
        return linked(pair for each in self.statements for pair in each.effects.aliases)

    @cached_property
    def _uses(self) -> dict[str, set[str]]:
        return {name: _uses(body.outside) for name, body in self._bodies.items() if name}

    @cached_property
    def _builders(self) -> set[str]:
        """The functions that change their arguments."""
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


def _lines_in_common(old: list[str], new: list[str]) -> int:
    """Counts those that both start with."""
    return [*map(eq, old, new), False].index(False)


def _parts(text: str, file: int, cell: int) -> list[Statement | Broken]:
    return [
        each if isinstance(each, Broken) else _analysed(each) for each in split(text, file, cell)
    ]


def _analysed(piece: Parsed) -> Statement | Broken:
    try:
        return Statement(piece.span, piece.node, *analyse(piece.node))
    except RecursionError as error:
        line, explanation = explain(error, [], piece.span.first, piece.span.last)
        name = piece.node.name if isinstance(piece.node, DEFINITIONS) else None
        return Broken(piece.span, line, explanation, name)


def _uses(effects: Effects) -> set[str]:
    return effects.reads | effects.methods
