"""Edits to lines that Python cannot read. None adds or removes a line."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from difflib import get_close_matches

from pions._core.text import IN_STRING, unmatched_brackets
from pions._source.syntax import CLOSERS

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
    """`code` is the line with its strings filled and its comment blanked."""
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
    """A string left open, or cut by an apostrophe."""
    if IN_STRING not in code and '"' not in code:
        return
    for quote in "\"'":
        places = [place for place, char in enumerate(line) if char == quote]
        if len(places) % 2:
            for place in places[1:-1] if quote == "'" else ():
                yield f"{line[:place]}\\{line[place:]}"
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
