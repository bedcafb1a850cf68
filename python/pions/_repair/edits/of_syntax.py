"""Edits to lines that Python cannot read, with the oracle for which readable means right.

No edit adds or removes a line.
"""

from __future__ import annotations

import keyword
import re
import warnings
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from pions._core.text import IN_STRING, code_only, unmatched_brackets
from pions._repair.edits.edit import CERTAIN, Edit, EditKind, Piece, shortest_repairs
from pions._source.newer_python import parse
from pions._source.program import Program
from pions._source.statements import PARSER_FAILURES, Broken, Span
from pions._source.syntax_errors import CLOSERS, explain

# From a word processor. However many there are, they are one slip.
_PASTED = str.maketrans("\xa0\u202f“”«»‘’–−", '  """"\'\'--')
_FRENCH = {
    "si": "if",
    "sinon": "else",
    "pour": "for",
    "renvoyer": "return",
    "et": "and",
    "ou": "or",
}
_KEYWORDS = [word for word in keyword.kwlist if word.islower()]
# A pattern in the code of a line, and what may stand for it. Likeliest first.
_REWRITES = (
    (r"\belse\s*if\b|\belsif\b", "elif"),
    (r"(?<=[^\s:]);?(?=\s*$)", ":"),
    (r"(?<![=!<>+\-*/%])=(?!=)", "=="),
    (r"===|= =", "=="),
    (r"=<|< =", "<="),
    (r"=>|> =", ">="),
    (r"=!|<>|!==|! =|=/=|≠", "!="),
    (r"\+ =", "+="),
    (r"&&", " and "),
    (r"\|\|", " or "),
    (r"!(?!=)", "not "),
    (r"\+\+", " += 1"),
    (r"--", " -= 1"),
    (r"\belse\b(?=\s*[^\s:])", "elif"),
    (r"\belif(?=\s*:)", "else"),
    (r"\belse\b.+(?=:\s*$)", "else"),
    (r"\bis (not )?in\b", "in"),
    (r"\bin not\b", "not in"),
    (r"\b(?:fonction|function)\b", "def"),
    (r"(?<![^\n\s])(?=\w+\s*\(.*\)\s*:\s*$)", "def "),
    (r"(?<=\w)\s+(?=range\b)", " in "),
    (r"(?<=\w)(?=\s*:\s*$)", "()"),
    (r"[:;,.](?=\s*$)", ""),
    (rf"(?<=[\w)\]{IN_STRING}])(?= +[\w\"])|(?<={IN_STRING})(?=\w)|(?<=\w)(?=\")", ","),
    (r";", ","),
)


def line_fixes(line: str, code: str) -> Iterator[str]:
    """Yields the line after each likely edit.

    `code` is the line with its strings filled and its comment blanked.
    """
    yield line.translate(_PASTED)
    yield from _brackets(line, code)
    yield from _keywords(line, code)
    for pattern, text in _REWRITES:
        for found in list(re.finditer(pattern, code))[:6]:
            yield line[: found.start()] + text + line[found.end() :]
    yield from _quotes(line, code)
    if printed := re.fullmatch(r"(\s*print) +(.*\S)\s*", code):
        yield f"{printed[1]}({line[slice(*printed.span(2))]})"
    if re.match(r"\s*(//|(\w+,? ){3})", code) and not re.search(r"[=(]|\b(return|in)\b", code):
        yield re.sub(r"\S", r"# \g<0>", line, count=1)


def _brackets(line: str, code: str) -> Iterator[str]:
    left_open: list[int] = []
    for opening, closing in unmatched_brackets(line):
        if opening:
            left_open.append(opening[1])
        if closing:
            before, after = line[: closing[1]], line[closing[1] + 1 :]
            if opening:
                yield before + CLOSERS[opening[2]] + closing[2] + after
                yield before + CLOSERS[opening[2]] + after
            yield before + after
    for start in left_open[:3]:
        end = len(code.rstrip().rstrip(":"))
        # At the end, or else before an operator: `len(code == 4` is more often `len(code) == 4`.
        gaps = [
            each.start() for each in re.finditer(rf"(?<=[\w)\]{IN_STRING}])[ ,=!<>+\-)\]]", code)
        ]
        for place in (end, *(gap for gap in gaps if start < gap < end)):
            yield line[:place] + CLOSERS[line[start]] + line[place:]
        yield line[:start] + line[start + 1 :]


def _keywords(line: str, code: str) -> Iterator[str]:
    for word in list(re.finditer(r"[^\W\d]\w*", code))[:20]:
        lower, is_first = word[0].lower(), not code[: word.start()].strip()
        if word[0] in keyword.kwlist:
            continue
        close = get_close_matches(lower, _KEYWORDS, 1, 0.66 if is_first else 1.0)
        for meant in [_FRENCH[lower]] if lower in _FRENCH else close:
            yield line[: word.start()] + meant + line[word.end() :]


def _quotes(line: str, code: str) -> Iterator[str]:
    """Repairs a string left open, or cut by an apostrophe."""
    if IN_STRING not in code and '"' not in code:
        return
    for quote in "\"'":
        places = [place for place, char in enumerate(line) if char == quote]
        if len(places) % 2:
            if quote == "'":
                yield from (f"{line[:place]}\\{line[place:]}" for place in places[1:-1])
            ends = [each.start() for each in re.finditer(r"\)*:?\s*$|[,\]]", line)]
            for place in reversed([end for end in ends if end > places[0]][-8:]):
                yield line[:place] + quote + line[place:]


def depth_fixes(lines: list[str], code: list[str], rank: int) -> Iterator[list[str]]:
    """The line at each other depth: alone, with its block, or with all that follows."""
    yield [re.sub(r"^\s+", lambda found: found[0].expandtabs(4), line) for line in lines]
    yield [re.sub(r"^\s+", lambda found: found[0].expandtabs(8), line) for line in lines]
    depths = [_depth(line) for line in code[:rank] if line.strip()]
    if not depths:
        return
    own, step = _depth(code[rank]), min(filter(None, depths), default=4)
    after = [place for place in range(rank + 1, len(code)) if code[place].strip()]
    block = next((place for place in after if _depth(code[place]) <= own), len(code))
    siblings = next((place for place in after if _depth(code[place]) < own), len(code))
    for depth in sorted(
        {*depths, depths[-1] + step} - {own}, key=lambda each: (abs(each - own), each)
    ):
        for end in dict.fromkeys((rank + 1, block, siblings)):
            moved = [
                " " * (_depth(line) + depth - own) + line.lstrip() if line.strip() else line
                for line in lines[rank:end]
            ]
            yield [*lines[:rank], *moved, *lines[end:]]


def _depth(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


_MOST_REPAIRS, _WIDTH = 5, 4
_MOST_PARTS, _MOST_LINES, _LONGEST_LINE = 30, 150, 300


class BrokenPiece(NamedTuple):
    piece: Piece
    repairs: list[tuple[Edit, ...]]
    """Likeliest first. Only running them can tell which depth a line was meant to have."""


class _Refusal(NamedTuple):
    """Where Python stops reading."""

    line: int
    column: int
    suspects: tuple[int, ...]
    """The ranks of the lines that may be the cause."""


class _SyntaxVersion(NamedTuple):
    lines: list[str]
    edits: tuple[Edit, ...]
    refusal: _Refusal | None


def broken_pieces(program: Program) -> list[BrokenPiece]:
    """Gives the parts that Python cannot read, and that a few edits make readable."""
    found: dict[object, BrokenPiece] = {}
    for broken in [part for part in program.broken if not part.needs][:_MOST_PARTS]:
        file, cell, first, last = _with_its_function(program, broken)
        source = program.sources[file]
        lines = source.cells[cell].split("\n")[first - 1 : last]
        if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
            continue
        repairs = shortest_repairs(_SyntaxOracle(), _SyntaxVersion(lines, (), _refusal(lines)))
        if edits := [version.edits for version in islice(repairs, _MOST_REPAIRS)]:
            filename = source.location(cell, first).filename
            piece = Piece(broken.function or "", filename, first, _text(lines))
            found[file, cell, first] = BrokenPiece(piece, edits)
    return list(found.values())


def _with_its_function(program: Program, broken: Broken) -> Span:
    """Extends a part that has a `return` in the margin up to the `def` above it."""
    span = broken.span
    lines = program.sources[span.file].cells[span.cell].split("\n")
    own = lines[span.first - 1 : span.last]
    if broken.function or not any(line.lstrip().startswith("return") for line in own):
        return span
    above = [rank for rank, line in enumerate(lines[: span.first], 1) if line.startswith("def ")]
    return span._replace(first=above[-1]) if above else span


class _SyntaxOracle:
    def __init__(self) -> None:
        self._seen: set[str] = set()

    def next_versions(self, versions: list[_SyntaxVersion], edits: int) -> Iterator[_SyntaxVersion]:
        for lines, made, before in versions:
            if before is None:
                continue
            old = _text(lines)
            self._seen.add(old)
            for rank, edited in _edited(lines, before.suspects):
                if (new := _text(edited)) in self._seen:
                    continue
                self._seen.add(new)
                after = _refusal(edited)
                if not after or after[:2] > before[:2] or after.suspects[0] > before.suspects[0]:
                    is_pasted = new.translate(_PASTED) == old.translate(_PASTED)
                    kind = EditKind.PASTED if is_pasted else EditKind.SYNTAX
                    edit = Edit(0, len(old), new, kind, CERTAIN, rank + 1, rank + 1)
                    yield _SyntaxVersion(edited, (*made, edit), after)

    def is_right(self, version: _SyntaxVersion) -> bool:
        return version.refusal is None

    def most_promising(self, versions: list[_SyntaxVersion], edits: int) -> list[_SyntaxVersion]:
        """Keeps those that Python reads furthest."""
        return sorted(versions, key=lambda v: -v.refusal.suspects[0] if v.refusal else 0)[:_WIDTH]


def _edited(lines: list[str], suspects: tuple[int, ...]) -> Iterator[tuple[int, list[str]]]:
    """Yields the rank of a suspect line, and the lines after one edit of it."""
    code = code_only("\n".join(lines)).split("\n")
    yield suspects[0], list(map(_retyped, lines, code))
    for rank in suspects:
        for fixed in line_fixes(lines[rank], code[rank]):
            yield rank, [*lines[:rank], fixed, *lines[rank + 1 :]]
    for rank in suspects:
        yield from ((rank, moved) for moved in depth_fixes(lines, code, rank))


def _retyped(line: str, code: str) -> str:
    """Replaces a word processor's signs, except in the line's strings and comment."""
    signs = zip(line, code.ljust(len(line)))
    return "".join(sign.translate(_PASTED) if sign == seen else sign for sign, seen in signs)


def _text(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _refusal(lines: list[str]) -> _Refusal | None:
    text = "\n".join(lines)
    opening = "if 1:" if text[:1].isspace() else ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(parse(f"{opening}\n{text}\n"), "", "exec", dont_inherit=True)
    except PARSER_FAILURES as error:
        line = min(max((getattr(error, "lineno", None) or 2) - 1, 1), len(lines))
        code = code_only(text).split("\n")
        told = SyntaxError(str(getattr(error, "msg", "")), ("", line, 1, ""))
        explained, _ = explain(told, lines, 1, len(lines))
        previous = [rank for rank in range(line - 1) if code[rank].strip()][-1:]
        suspects = tuple(dict.fromkeys((explained - 1, line - 1, *previous)))
        return _Refusal(line, getattr(error, "offset", None) or 0, suspects)
    return None
