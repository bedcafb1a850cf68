"""The ways in which a copy's game might be started, and what its text tells of how to play it."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Union

from pions._runtime.stand_ins import WINDOWS
from pions._source.source import Source
from pions._source.statements import Broken, Parsed, Piece, split

_READING = {
    *("input", "raw_input", "stdin", "getpass", "getch", "getwch", "readkey", "Prompt"),
    *("textinput", "numinput", "askstring", "askinteger", "enterbox"),
}
_CHANCE = {
    *("random", "randint", "randrange", "choice", "choices", "sample", "shuffle", "randbelow"),
    *("default_rng", "random_combinaison"),
}
_SCREENS = (WINDOWS - {"matplotlib", "pylab", "PIL"}) | {"curses", "streamlit", "flask"}
_GAME_NAME = re.compile(r"main|jeu|jou|partie|manche|game|play|master|programme", re.IGNORECASE)
_PYTHON_2 = re.compile(r"""^[ \t]*print +["'\w]""", re.M)
Definition = Union[ast.FunctionDef, ast.ClassDef]
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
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
class Outline:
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
    return not (_READING | _SCREENS).isdisjoint(words)


def pieces_of(source: Source) -> list[Piece]:
    return [piece for cell, text in enumerate(source.cells) for piece in split(text, 0, cell)]


def asks_directly(node: ast.stmt) -> bool:
    """As `nom = input()`, which a later cell may rely on."""
    return isinstance(node, ast.Assign) and "input" in _names(node)


def outline(files: Sequence[tuple[Source, list[Piece]]], elsewhere: str) -> Outline:
    """The first file is the one to start. `elsewhere` is the text of the whole copy."""
    source, pieces = files[0]
    nodes = [piece.node for _, each in files for piece in each if isinstance(piece, Parsed)]
    parts = [part for node in nodes for part in ast.walk(node)]
    uses = _Uses(nodes, parts, files)
    playing = [rank for rank, piece in enumerate(pieces) if uses.plays(piece, source)]
    launches = list(_starts(source, pieces, playing, uses))
    uncalled = uses.uncalled_games(_definitions(pieces))
    calls = [call for node in uncalled for call in _calls(node, uses, elsewhere)][:_MOST_STARTS]
    launches += [Launch(source.name, len(pieces), call=call) for call in calls]
    return Outline(
        tuple(launches),
        bool(playing or uncalled),
        not _SCREENS.isdisjoint(_imported(parts)),
        uses.has_chance,
        _other_python(files),
        uses.has_display,
        tuple(dict.fromkeys(_compared(parts)))[:_MOST_LITERALS],
        tuple(dict.fromkeys(_written_rows(parts)))[:_MOST_LITERALS],
        uses.asks_when_run and len(files) == 1 and not source.notebook,
    )


class _Uses:
    """Which names lead to the keyboard and to chance."""

    def __init__(
        self,
        nodes: list[ast.stmt],
        parts: list[ast.AST],
        files: Sequence[tuple[Source, list[Piece]]],
    ) -> None:
        self._mentions: dict[str, set[str]] = defaultdict(set)
        self._returning = {"valeur_utilisateur"}
        for part in parts:
            if isinstance(part, _DEFINITIONS):
                self._mentions[part.name] |= _outer_names(part)
                if any(isinstance(each, ast.Return) and each.value for each in ast.walk(part)):
                    self._returning.add(part.name)
        for source, pieces in files:
            for piece in pieces:
                if isinstance(piece, Broken) and piece.function:
                    self._mentions[piece.function] |= _words(piece, source)
        run = [node for node in nodes if not isinstance(node, _DEFINITIONS)]
        calls = [part for node in run for part in ast.walk(node) if isinstance(part, ast.Call)]
        self._called = self.reached(name for call in calls for name in _names(call.func))
        self.asks_when_run = bool(self._called & _READING)
        drawing = [node for node in run if self.reached(_names(node)) & _CHANCE]
        self._drawn = _CHANCE.union(*map(_assigned, drawing))
        named = {getattr(part.func, "id", "") for part in parts if isinstance(part, ast.Call)}
        self.has_display = "display" in named - self._mentions.keys()
        self.has_chance = bool(drawing or _CHANCE & self.reached(self._mentions))

    def reached(self, names: Iterable[str]) -> set[str]:
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self._mentions.get(name, ())
        return found

    def asks(self, piece: Piece) -> bool:
        """Whether running it may read the keyboard."""
        if isinstance(piece, Broken) or isinstance(piece.node, _DEFINITIONS):
            return False
        # To put a function in a list is not to call it.
        may_call = any(isinstance(part, (ast.Call, ast.For)) for part in ast.walk(piece.node))
        return may_call and bool(self.reached(_names(piece.node)) & _READING)

    def plays(self, piece: Piece, source: Source) -> bool:
        """Whether running it may be a game, rather than a try of the function that asks."""
        if isinstance(piece, Broken):
            words = _words(piece, source)
            is_asker = "return" in words and not self.reached(words) & self._drawn
            return bool(self.reached(words) & _READING) and not is_asker
        node = piece.node
        if not self.asks(piece):
            return False
        has_loop = any(isinstance(part, (ast.For, ast.While)) for part in ast.walk(node))
        return has_loop or "input" in _names(node) or self._is_game(_names(node))

    def uncalled_games(self, nodes: list[Definition]) -> list[Definition]:
        """Those that nothing starts, without the ones that are only a part of another."""
        names = {node.name for node in nodes} - self._called - {"valeur_utilisateur"}
        games = {name: self.reached({name}) for name in names if self._is_game({name})}
        whole = [
            node
            for node in nodes
            if node.name in games
            and self.reads(node.name)
            and not any(games[node.name] < other for other in games.values())
        ]
        return sorted(whole, key=lambda n: (-len(games[n.name]), not _GAME_NAME.match(n.name)))

    def reads(self, name: str) -> bool:
        return bool(self.reached({name}) & _READING)

    def _is_game(self, names: set[str]) -> bool:
        """A function that only asks for a guess returns it, and knows no secret."""
        readers = [name for name in names & self._mentions.keys() if self.reads(name)]
        return bool(self.reached(names) & self._drawn) or any(
            _GAME_NAME.match(name) or name not in self._returning for name in readers
        )


def _other_python(files: Sequence[tuple[Source, list[Piece]]]) -> str:
    for source, pieces in files:
        broken = [piece for piece in pieces if isinstance(piece, Broken)]
        if broken and len(_PYTHON_2.findall("\n".join(source.cells))) > 2:
            return "2"
        if needed := next((piece.needs for piece in broken if piece.needs), None):
            return needed
    return ""


def _starts(
    source: Source, pieces: list[Piece], playing: list[int], uses: _Uses
) -> Iterator[Launch]:
    """A script runs whole. In a notebook the last game is the one that its author kept."""
    if source.notebook:
        cells = dict.fromkeys(pieces[rank].span.cell for rank in reversed(playing))
        stop = None
        for cell in list(cells)[:_MOST_STARTS]:
            start = next(rank for rank, piece in enumerate(pieces) if piece.span.cell == cell)
            yield Launch(source.name, start, stop)
            stop = start
    elif playing:
        yield Launch(source.name)
        # Its author may have left a try of some function above the game.
        if any(uses.asks(piece) for piece in pieces[: playing[-1]]):
            yield Launch(source.name, playing[-1])


def _definitions(pieces: list[Piece]) -> list[Definition]:
    """The last one first."""
    nodes = [piece.node for piece in pieces if isinstance(piece, Parsed)]
    return [node for node in nodes[::-1] if isinstance(node, (ast.FunctionDef, ast.ClassDef))]


def _calls(node: Definition, uses: _Uses, elsewhere: str) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        if _required(node) == 0:
            return [f"{node.name}()"]
        # Its author's own call may survive in a comment, or in another file.
        call = rf"(?<!def )\b{node.name}\((?:(?:\d{{1,3}}|True|False|None) *,? *)+\)"
        return [found for found in re.findall(call, elsewhere)[:1] if _is_python(found)]
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    if any(each.name == "__init__" and _required(each) > 1 for each in methods):
        return []
    names = [each.name for each in methods if _required(each) == 1 and uses.reads(each.name)]
    names.sort(key=lambda name: -len(uses.reached({name})))
    return [f"{node.name}()" + ("" if name == "__init__" else f".{name}()") for name in names]


def _required(function: ast.FunctionDef) -> int:
    arguments = function.args
    return len(arguments.posonlyargs) + len(arguments.args) - len(arguments.defaults)


def _names(node: ast.AST) -> set[str]:
    return {
        part.id if isinstance(part, ast.Name) else part.attr
        for part in ast.walk(node)
        if isinstance(part, (ast.Name, ast.Attribute))
    }


def _outer_names(node: ast.AST) -> set[str]:
    """Without a function's own variables."""
    parts = list(ast.walk(node))
    own = {part.arg for part in parts if isinstance(part, ast.arg)}
    own |= {each.id for each in parts if isinstance(each, ast.Name) and type(each.ctx) is ast.Store}
    own -= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return _names(node) - (own - {part.attr for part in parts if isinstance(part, ast.Attribute)})


def _words(piece: Broken, source: Source) -> set[str]:
    lines = source.cells[piece.span.cell].split("\n")[piece.span.first - 1 : piece.span.last]
    return set(re.findall(r"\w+", " ".join(lines)))


def _is_python(call: str) -> bool:
    try:
        ast.parse(call)
    except SyntaxError:
        return False
    return True


def _assigned(node: ast.stmt) -> set[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    return {name for target in targets for name in _names(target)}


def _imported(parts: list[ast.AST]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            yield (part.module or "").partition(".")[0]


def _literal(node: ast.AST | None) -> str | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, (str, int)):
        is_short = len(node.value) <= _LONGEST_LITERAL if isinstance(node.value, str) else False
        if is_short or (type(node.value) is int and node.value < 100):
            return str(node.value)
    return None


def _compared(parts: list[ast.AST]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, ast.Compare) or type(part).__name__ == "MatchValue":
            for inner in ast.walk(part):
                if (text := _literal(inner)) is not None:
                    yield text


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
