"""Reads the copies in corpus/, whose README describes the layout."""

import ast
import linecache
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pions
from pions.mastermind import Regles

FOLDER = Path(__file__).parents[1] / "corpus"
NAMES = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
PAIR = ("bien_places", "mal_places")

_HEADER = re.compile(r"^# %% (\w+) \| (\w+) \| (\S+) \| (.+)\n", re.MULTILINE)
_RULE_WORDS = re.compile(
    r"course|repeats|holes|ints|letters|string|\d(pegs|colours)|mirrored|remembers|unmutated|unreplayed"
)


@dataclass(frozen=True)
class Copy:
    exercise: str
    name: str
    verdict: str
    diagnostic: "str | None"
    words: tuple
    source: str

    def __str__(self):
        return f"{self.exercise}-{self.name}"

    def _number_of(self, unit, usual):
        return next((int(word[0]) for word in self.words if word[1:] == unit), usual)

    @property
    def length(self):
        return self._number_of("pegs", 4)

    @property
    def colours(self):
        ints, letters = "ints" in self.words, "letters" in self.words
        palette = [1, 2, 3, 4, 5, 6] if ints else list("RVBJON") if letters else NAMES
        return palette[: self._number_of("colours", 6)]

    @property
    def regles(self):
        """The course's colour names leave the palette open; any others impose it."""
        repeats, holes = "repeats" in self.words, "holes" in self.words
        return Regles(self.colours, self.length, doublons=repeats, vides=holes)

    @property
    def remembers(self):
        return "remembers" in self.words

    @property
    def can_be_mutated(self):
        return "unmutated" not in self.words

    def load(self):
        """The function, or the pair, fresh and in a namespace of its own, as in a notebook cell."""
        filename = f"<copie {self} {hash(self.source):x}>"
        lines = self.source.splitlines(keepends=True)
        linecache.cache[filename] = (len(self.source), None, lines, filename)
        namespace = {"__name__": "copie"}
        exec(compile(self.source, filename, "exec"), namespace)
        if PAIR[0] in namespace and self.exercise not in namespace:
            return tuple(namespace[name] for name in PAIR)
        return namespace[self.exercise]

    def verify(self):
        return pions.verifier(self.load(), self.exercise, regles=self.regles, afficher=False)

    def mirrored(self):
        """The same body, taking the guess first."""
        tree = ast.parse(self.source)
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name == self.exercise:
                node.args.args.reverse()
        return replace(self, name=f"{self.name}-mirrored", source=ast.unparse(tree) + "\n")


def _read(path):
    exercise = path.stem.rpartition("_")[0]
    text = path.read_text(encoding="utf-8")
    parts = _HEADER.split(text)[1:]
    assert len(parts) == 5 * text.count("# %%"), f"a malformed header in {path.name}"
    for name, verdict, diagnostic, words, source in zip(*[iter(parts)] * 5):
        words = tuple(words.split())
        assert all(map(_RULE_WORDS.fullmatch, words)), f"unknown rules for {name}"
        copy = Copy(exercise, name, verdict, diagnostic.strip("-") or None, words, source)
        yield copy
        if "mirrored" in words:
            yield copy.mirrored()


@cache
def copies(kind):
    """The "right" copies or the "wrong" ones."""
    return [copy for path in sorted(FOLDER.glob(f"*_{kind}.py")) for copy in _read(path)]
