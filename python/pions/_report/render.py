"""Lays a report out as text and as HTML. Both come from the same sections, and so say the same."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from pions._core.text import unstyled
from pions._model.result import Check, Counterexample, Result, Verdict, Walk
from pions._report import sections
from pions._report.sections import VERDICT_LABELS, Code, Excerpt, FactRows, Part, Section, TallyRows
from pions._text.terminal import inert
from pions._ui.board import board_html, board_text
from pions._ui.pegs import code_html, code_text

_PegRow = tuple[str, Sequence[Any], "Sequence[str] | None"]


def _figure_text(example: Counterexample) -> list[str]:
    if example.figure == "board":
        return board_text(*example.arguments, sums=True).split("\n")
    table = []
    for label, pegs, marks in _peg_rows(example):
        table.append([label, *(code_text([peg], example.palette) for peg in pegs)])
        if marks:
            table.append(["", *marks])
    widths = [max(map(len, column)) for column in zip(*table)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _figure_html(example: Counterexample) -> str:
    if example.figure == "board":
        return board_html(*example.arguments, sums=True)
    rows = _peg_rows(example)
    # Blank captions as long as the real ones keep the two rows of pegs in line.
    blank = " " * max((len(mark) for _, _, marks in rows for mark in marks or ()), default=0)
    return "".join(
        f'<div><span style="display:inline-block;width:6.5em">{escape(label)}</span>'
        f"{code_html(pegs, marks=marks or [blank] * len(pegs), palette=example.palette)}</div>"
        for label, pegs, marks in rows
    )


def _peg_rows(example: Counterexample) -> list[_PegRow]:
    if example.figure not in ("score", "match"):
        return []
    secret, guess = map(list, example.arguments)
    if example.figure == "match":
        marks = [
            "pareil" if hidden == guessed else "différent" for hidden, guessed in zip(secret, guess)
        ]
    else:
        marks = _scoring_marks(secret, guess)
    return [("secret", secret, None), ("proposition", guess, marks)]


def _scoring_marks(secret: list[Any], guess: list[Any]) -> list[str]:
    left = [hidden for hidden, guessed in zip(secret, guess) if hidden != guessed]
    marks = []
    for hidden, guessed in zip(secret, guess):
        if hidden == guessed:
            marks.append("bien placé")
        elif guessed in left:
            left.remove(guessed)
            marks.append("mal placé")
        else:
            marks.append("en trop" if guessed in secret else "absent")
    return marks


__all__ = ["VERDICT_LABELS", "html", "state_of", "text"]

_WIDTH = 88
_GLUE = re.compile(r"(?<=\d) (?=\d)|(?<=«) | (?=[»:;?!%])")
_MOST_TRANSCRIPT_LINES, _LONGEST_LINE = 12, 200
_DEEPEST_WRAP = 16
_BLOCK = (
    "white-space:pre-wrap;word-break:normal;overflow-wrap:break-word;background:#8882;"
    "color:inherit;padding:.4em .6em;margin:.3em 0;border-radius:4px"
)
_LOOKS = {
    "right": ("✓", "#2e9e4f"),
    "form": ("✓", "#b8860b"),
    "held": ("?", "#b8860b"),
    "todo": ("…", "#888888"),
    "wrong": ("✗", "#d9480f"),
}
_HIGHLIGHT = "background:#f5a62355;color:inherit;font-weight:bold"


def text(
    result: Result, points: float | None = None, asked: str = "", is_brief: bool = False
) -> str:
    """Writes a report as text. An assignment gives the exercise's `points`, and its name.

    A brief one leaves out what a page folds.
    """
    summary = sections.summary(result, asked)
    lines = [inert(sections.headline(result, points)), *_wrapped(summary, "")]
    for section in (e for e in sections.sections(result) if not (is_brief and e.is_detail)):
        lines += ["", inert(section.title)]
        lines += [line for part in section.parts for line in _part_text(part)]
    return "\n".join(lines)


def state_of(result: Result) -> str:
    if result.is_right:
        return "right"
    if result.is_charged_elsewhere or result.has_right_logic:
        return "form"
    if result.verdict is Verdict.TO_CHECK:
        return "held"
    return "todo" if sections.is_unwritten(result) else "wrong"


def html(result: Result, points: float | None = None, asked: str = "") -> str:
    """Writes a report as a fragment with its styles inline, in the page's own text colour."""
    sign, colour = _LOOKS[state_of(result)]
    body = "".join(map(_section_html, sorted(sections.sections(result), key=lambda e: e.is_detail)))
    return (
        '<div class="pions-rapport" lang="fr" style="border-left:4px solid '
        f"{colour};padding:.2em 1em;margin:.5em "
        '0;max-width:52em;line-height:1.45;overflow-wrap:break-word"><div '
        f'style="font-size:1.15em;font-weight:bold"><span style="color:{colour}">{sign}</span> '
        f"{_safe(sections.headline(result, points))}</div>"
        f"{_paragraph(sections.summary(result, asked))}{body}</div>"
    )


def _part_text(part: Part) -> list[str]:
    if isinstance(part, str):
        return _wrapped(part, "  ")
    if isinstance(part, Code):
        return [f"    {inert(part.text)}"]
    if isinstance(part, FactRows):
        width = max(len(label) for label, _, _ in part.rows)
        return [f"  {label:<{width}} : {inert(value)}" for label, value, _ in part.rows]
    if isinstance(part, Counterexample):
        return ["", *(f"    {line}" for line in _figure_text(part))]
    if isinstance(part, Excerpt):
        numbered = (
            f"  {'>' if is_marked else ' '}{number or '':>4} | {inert(line)}".rstrip()
            for number, line, is_marked in part.rows
        )
        return [f"  ({inert(part.caption)})", *numbered] if part.caption else list(numbered)
    if isinstance(part, Check):
        lines = [
            f"    | {inert(shown)}{'' if typed is None else f'«{inert(typed)}»'}".rstrip()
            for shown, typed in _transcript(part)
        ]
        return [*lines, "    (ce qui a été tapé est entre « »)"] if part.transcript else lines
    return _aligned(part.rows if isinstance(part, TallyRows) else _walk_rows(part))


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [list(map(inert, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return [f"    {'   '.join(map(str.ljust, row, widths))}".rstrip() for row in cells]


def _walk_rows(walk: Walk) -> list[list[str]]:
    rows = [["ligne", *walk.variables], *([str(line), *values] for line, values in walk.rows)]
    if walk.is_cut:
        rows.append(["…", *[""] * len(walk.variables)])
    return rows


def _transcript(check: Check) -> list[tuple[str, str | None]]:
    """The end of the game, line by line, each with what was typed on it."""
    lines: list[tuple[str, str | None]] = []
    for shown, typed in (*check.transcript, (check.ending.rstrip(), None)):
        *whole, prompt = (line[:_LONGEST_LINE] for line in unstyled(shown).expandtabs().split("\n"))
        lines += [(line, None) for line in whole if line.strip()]
        if prompt or typed is not None:
            lines.append((prompt, typed and typed[:_LONGEST_LINE]))
    is_cut = len(lines) > _MOST_TRANSCRIPT_LINES
    return [("…", None), *lines[-_MOST_TRANSCRIPT_LINES:]] if is_cut else lines


def _wrapped(sentence: str, indent: str) -> list[str]:
    """Wraps a sentence, never inside a number or beside French punctuation."""
    lines = []
    for paragraph in sentence.split("\n"):
        glued = _GLUE.sub("\0", inert(paragraph))
        wrapped = textwrap.wrap(
            glued, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
        lines += [line.replace("\0", " ") for line in wrapped]
    return lines


def _section_html(section: Section) -> str:
    parts = "".join(map(_part_html, section.parts))
    if section.is_detail:
        return (
            '<details style="margin:.4em 0"><summary '
            f'style="cursor:pointer">{_safe(section.title)}</summary>{parts}</details>'
        )
    return f'<div style="font-weight:bold;margin-top:.8em">{_safe(section.title)}</div>{parts}'


def _part_html(part: Part) -> str:
    if isinstance(part, str):
        return _paragraph(part)
    if isinstance(part, Code):
        return f'<pre style="{_BLOCK}">{_safe(part.text)}</pre>'
    if isinstance(part, FactRows):
        return "".join(
            _labelled(label, "6.5em", _monospaced(value) if is_python else _safe(value))
            for label, value, is_python in part.rows
        )
    if isinstance(part, Counterexample):
        return f'<div style="margin:.5em 0">{_figure_html(part)}</div>'
    if isinstance(part, Excerpt):
        caption = f'<div style="opacity:.75;font-size:.9em">{_safe(part.caption)}</div>'
        return f'{caption}<pre style="{_BLOCK}">{"".join(_numbered(part))}</pre>'
    if isinstance(part, Check):
        lines = (_safe(shown) + _typed(typed) for shown, typed in _transcript(part))
        return f'<pre style="{_BLOCK}">{"<br>".join(lines)}</pre>'
    if isinstance(part, Walk):
        return _table(_walk_rows(part))
    return "".join(_labelled(label, "19em", _glued(value)) for label, value in part.rows)


def _numbered(excerpt: Excerpt) -> Iterator[str]:
    """Numbers the lines.

    A line that wraps goes on under its own start, so that its depth still shows.
    """
    for number, line, is_marked in excerpt.rows:
        tag, style = ("mark", _HIGHLIGHT) if is_marked else ("span", "")
        start = 5 + min(len(line) - len(line.lstrip()), _DEEPEST_WRAP)
        yield (
            f'<{tag} style="display:block;padding-left:{start}ch;text-indent:-{start}ch;{style}">'
            f'<span style="opacity:.6">{number or "":>3}  </span>{_safe(line)}</{tag}>'
        )


def _typed(entry: str | None) -> str:
    if entry is None:
        return ""
    return f'<mark style="{_HIGHLIGHT}" title="tapé par le correcteur">{_safe(entry)} ↵</mark>'


def _table(rows: list[list[str]]) -> str:
    def row_html(tag: str, cells: list[str]) -> str:
        style = "text-align:left;padding:.1em .7em;border-bottom:1px solid #8884"
        row = "".join(f'<{tag} style="{style}">{_monospaced(each)}</{tag}>' for each in cells)
        return f"<tr>{row}</tr>"

    body = row_html("th", rows[0]) + "".join(row_html("td", cells) for cells in rows[1:])
    table = f'<table style="border-collapse:collapse;margin:.3em 0;width:auto">{body}</table>'
    return f'<div style="overflow-x:auto">{table}</div>'


def _labelled(label: str, width: str, value_html: str) -> str:
    style = f"display:inline-block;width:{width};max-width:75%"
    return f'<div><span style="{style}">{_safe(label)}</span>{value_html}</div>'


def _monospaced(words: str) -> str:
    return f'<span style="font-family:monospace">{_safe(words)}</span>'


def _paragraph(sentence: str) -> str:
    lines = "<br>".join(map(_glued, sentence.split("\n")))
    return f'<div style="margin:.2em 0">{lines}</div>'


def _glued(words: str) -> str:
    return _GLUE.sub("&#160;", _safe(words))


def _safe(words: str) -> str:
    """Escapes text for HTML. A notebook would typeset what lies between two dollar signs."""
    return escape(inert(words)).replace("$", "<span>$</span>")
