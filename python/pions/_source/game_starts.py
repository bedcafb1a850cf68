"""Finds in its text how a copy's game may be started, and hints at how to play it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Union

from pions._heuristics.identifiers import DRAWING, GAME_SCREENS, KEYBOARD, MAIN_FUNCTION
from pions._source.effects import DEFINITIONS, IMPORTS, analyse
from pions._source.game_settings import compared_constants
from pions._source.program import Program, Statement
from pions._source.source import Source
from pions._source.statements import Broken

_PYTHON_2 = re.compile(r"""^[ \t]*print +["'\w]""", re.M)
Part = Union[Statement, Broken]
Definition = Union[ast.FunctionDef, ast.ClassDef]
_MOST_STARTS, _MOST_LITERALS, _LONGEST_LITERAL = 3, 60, 24


@dataclass(frozen=True)
class Launch:
    file: str
    start: int = 0
    """The rank of the game's first statement. Those above only prepare it, and may fail."""
    stop: int | None = None
    call: str = ""
    """The call that the author types once the file has run, such as `main()`."""


@dataclass(frozen=True)
class GameHints:
    """One file and those that it imports. None of their code has run."""

    launches: tuple[Launch, ...] = ()
    seems_a_game: bool = False
    has_window: bool = False
    uses_chance: bool = False
    other_python: str = ""
    """The version that it is written for, if this one cannot read it."""
    has_rich_output: bool = False
    """Such as a notebook's `display`, of which the console shows nothing."""
    words: tuple[str, ...] = ()
    """What values are compared with: among them, the answers that its questions take."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The collections that are written out: among them, its palette."""
    asks_when_run: bool = False
    """A lone script that calls a function that reads the keyboard, be it only to try it."""


def may_be_a_game(source: Source) -> bool:
    """Whether it names a keyboard or a window at all. Safe in the grader's process."""
    words = re.findall(r"\w+", "\n".join(source.cells))
    return not (KEYBOARD | GAME_SCREENS).isdisjoint(words)


def game_hints(program: Program, elsewhere: str) -> GameHints:
    """The first file is the one to start. `elsewhere` is the text of the whole copy."""
    source, parts, games = program.sources[0], program.parts_of(0), _GameFinder(program)
    playing = [rank for rank, part in enumerate(parts) if games.plays(part)]
    launches = list(_starts(source, parts, playing, games))
    uncalled = games.uncalled(parts)
    calls = [call for node in uncalled for call in _calls(node, games, elsewhere)][:_MOST_STARTS]
    launches += [Launch(source.name, len(parts), call=call) for call in calls]
    # The started file's own words and rows come first.
    nodes = [placed.node for placed in sorted(program.nodes, key=lambda n: n.statement.file)]
    words = (_literal(constant) for node in nodes for constant in compared_constants(node))
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    return GameHints(
        tuple(launches),
        bool(playing or uncalled),
        any(file.modules & GAME_SCREENS for file in program.sources),
        games.uses_chance,
        _other_python(program),
        "display" in called - program.definitions.keys(),
        tuple(dict.fromkeys(word for word in words if word is not None))[:_MOST_LITERALS],
        tuple(dict.fromkeys(_written_rows(nodes)))[:_MOST_LITERALS],
        games.asks_when_run and len(program.sources) == 1 and not source.notebook,
    )


class _GameFinder:
    """Tells a game from the rest of a program, by what leads to the keyboard and to chance."""

    def __init__(self, program: Program) -> None:
        self._program, self.reached = program, program.leading_from
        self._returning = {"valeur_utilisateur"}
        for placed in program.nodes:
            if isinstance(placed.node, ast.Return) and placed.node.value:
                self._returning.update(placed.functions, placed.statement.effects.binds)
        run = [each for each in program.statements if not isinstance(each.node, DEFINITIONS)]
        self._called = self.reached(name for each in run for name in _called_by(each))
        self.asks_when_run = bool(self._called & KEYBOARD)
        drawing = [each for each in run if self.reached(_named_by(each)) & DRAWING]
        secrets = (each.effects for each in drawing if isinstance(each.node, ast.Assign))
        self._drawn = DRAWING.union(*(effects.binds | effects.builds for effects in secrets))
        self.uses_chance = bool(drawing or DRAWING & self.reached(program.definitions))

    def reads(self, names: Iterable[str]) -> bool:
        return bool(self.reached(names) & KEYBOARD)

    def asks(self, part: Part) -> bool:
        """Whether running it may read the keyboard."""
        if isinstance(part, Broken) or isinstance(part.node, DEFINITIONS):
            return False
        # To put a function in a list is not to call it, nor is to have it checked.
        calls = (node for node in ast.walk(part.node) if isinstance(node, (ast.Call, ast.For)))
        may_call = any(not _is_a_check(node) for node in calls)
        return may_call and self.reads(part.mentions)

    def plays(self, part: Part) -> bool:
        """Whether running it may be a game, rather than a try of the function that asks."""
        if isinstance(part, Broken):
            words = self._program.words_of(part)
            only_asks = "return" in words and not self.reached(words) & self._drawn
            return self.reads(words) and not only_asks
        if not self.asks(part):
            return False
        has_loop = any(isinstance(node, (ast.For, ast.While)) for node in ast.walk(part.node))
        return has_loop or "input" in part.mentions or self._is_game(part.mentions)

    def uncalled(self, parts: list[Part]) -> list[Definition]:
        """The games that nothing starts, without those that are only a part of another."""
        nodes = [part.node for part in reversed(parts) if isinstance(part, Statement)]
        defined = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        names = {node.name for node in defined} - self._called - {"valeur_utilisateur"}
        games = {name: self.reached({name}) for name in names if self._is_game({name})}
        whole = [
            node
            for node in defined
            if node.name in games
            and self.reads({node.name})
            and not any(games[node.name] < other for other in games.values())
        ]
        return sorted(whole, key=lambda node: (-len(games[node.name]), not _is_main(node.name)))

    def _is_game(self, names: set[str]) -> bool:
        """Whether these names lead to a game.

        A function that only asks for a guess returns it, and knows no secret.
        """
        readers = [name for name in names & self._program.definitions.keys() if self.reads({name})]
        return bool(self.reached(names) & self._drawn) or any(
            _is_main(name) or name not in self._returning for name in readers
        )


def _is_a_check(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) in ("verifier", "pions.verifier")


def _is_main(function: str) -> bool:
    return re.match(MAIN_FUNCTION, function.lower()) is not None


def _named_by(statement: Statement) -> set[str]:
    """Gives the names that a statement uses. Importing `random` does not count as drawing."""
    return set() if isinstance(statement.node, IMPORTS) else statement.mentions


def _called_by(statement: Statement) -> set[str]:
    """Gives what a statement calls, and the objects whose methods it calls."""
    names: set[str] = set()
    for effects in (statement.effects, *(body.outside for body in statement.bodies)):
        names |= effects.calls | effects.methods
        names.update(*effects.attributes)
    return names


def _other_python(program: Program) -> str:
    for broken in sorted(program.broken, key=lambda part: part.span):
        if len(_PYTHON_2.findall("\n".join(program.sources[broken.span.file].cells))) > 2:
            return "2"
        if broken.needs:
            return broken.needs
    return ""


def _starts(
    source: Source, parts: list[Part], playing: list[int], games: _GameFinder
) -> Iterator[Launch]:
    """Yields the places from which the game may start.

    A script runs whole. In a notebook the last game is the one that its author kept.
    """
    if source.notebook:
        cells = dict.fromkeys(parts[rank].span.cell for rank in reversed(playing))
        stop = None
        for cell in list(cells)[:_MOST_STARTS]:
            start = next(rank for rank, part in enumerate(parts) if part.span.cell == cell)
            yield Launch(source.name, start, stop)
            stop = start
    elif playing:
        yield Launch(source.name)
        # Its author may have left a try of some function above the game.
        if any(games.asks(part) for part in parts[: playing[-1]]):
            yield Launch(source.name, playing[-1])


def _calls(node: Definition, games: _GameFinder, elsewhere: str) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        if _required(node) == 0:
            return [f"{node.name}()"]
        # Its author's own call may survive in a comment, or in another file.
        call = rf"(?<!def )\b{node.name}\((?:(?:\d{{1,3}}|True|False|None) *,? *)+\)"
        return [found for found in re.findall(call, elsewhere)[:1] if _is_python(found)]
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    if any(each.name == "__init__" and _required(each) > 1 for each in methods):
        return []
    calls = {each.name: f"{node.name}().{each.name}()" for each in methods if _required(each) == 1}
    # The index knows a constructor by the name of its class.
    constructor = [each for each in methods if each.name == "__init__"]
    if calls.pop("__init__", None) and games.reads(analyse(constructor[0])[1][-1].outside.mentions):
        calls[node.name] = f"{node.name}()"
    names = [name for name in calls if games.reads({name})]
    return [calls[name] for name in sorted(names, key=lambda name: -len(games.reached({name})))]


def _required(function: ast.FunctionDef) -> int:
    arguments = function.args
    return len(arguments.posonlyargs) + len(arguments.args) - len(arguments.defaults)


def _is_python(call: str) -> bool:
    try:
        ast.parse(call)
    except SyntaxError:
        return False
    return True


def _literal(node: ast.AST | None) -> str | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, (str, int)):
        is_short = len(node.value) <= _LONGEST_LITERAL if isinstance(node.value, str) else False
        if is_short or (type(node.value) is int and node.value < 100):
            return str(node.value)
    return None


def _written_rows(parts: list[ast.AST]) -> Iterator[tuple[str, ...]]:
    for part in parts:
        rows: list[Sequence[ast.AST | None]] = []
        if isinstance(part, (ast.List, ast.Tuple, ast.Set)):
            rows = [part.elts]
        elif isinstance(part, ast.Dict):
            rows = [part.keys, part.values]
        elif (text := _literal(part)) and len(text) > 3 and re.fullmatch(r"[A-Z]+|\d+", text):
            yield tuple(text)
        for row in rows:
            texts = tuple(text for item in row if (text := _literal(item)) is not None)
            if len(texts) == len(row) > 1:
                yield texts
