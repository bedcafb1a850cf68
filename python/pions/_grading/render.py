"""A result in French, as text and as HTML. Both come from one outline, and so say the same."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from pions._core.grading import BEST_WRONG_SHARE
from pions._grading import figures
from pions._judge.result import Counterexample, Family, Result, Verdict
from pions._runtime.plain import shown
from pions._text.french import count, listed, number
from pions._text.terminal import inert

VERDICT_LABELS = {
    Verdict.RIGHT: "juste",
    Verdict.WRONG: "faux",
    Verdict.ERROR: "erreur",
    Verdict.TOO_LONG: "trop long",
    Verdict.MEMORY: "trop de mémoire",
    Verdict.NOT_FOUND: "introuvable",
    Verdict.UNREADABLE: "illisible",
    Verdict.CALLS_REFERENCE: "appelle pions",
    Verdict.TO_CHECK: "à vérifier",
}
_WIDTH = 88
_GLUE = re.compile(r"(?<=\d) (?=\d)|(?<=«) | (?=[»:;?!%])")


@dataclass(frozen=True)
class _Code:
    text: str


@dataclass(frozen=True)
class _Facts:
    """Labels, each with a value and whether that value is Python."""

    rows: list[tuple[str, str, bool]]


@dataclass(frozen=True)
class _Section:
    title: str
    # Sentences, and what is laid out otherwise.
    parts: list[str | _Code | _Facts | Counterexample | tuple[Family, ...]]
    is_detail: bool = False


def text(result: Result, points: float | None = None) -> str:
    """`points` is what the exercise is worth, when an assignment says."""
    lines = [_headline(result, points), *_wrapped(_summary(result), "")]
    for section in _sections(result):
        lines += ["", inert(section.title)]
        for part in section.parts:
            if isinstance(part, str):
                lines += _wrapped(part, "  ")
            elif isinstance(part, _Code):
                lines.append(f"    {inert(part.text)}")
            elif isinstance(part, _Facts):
                lines += [f"  {label} : {inert(value)}" for label, value, _ in part.rows]
            elif isinstance(part, Counterexample):
                lines += ["", *(f"    {line}" for line in figures.as_text(part))]
            else:
                width = max(len(inert(family.label)) for family in part)
                lines += [
                    f"    {inert(family.label):<{width}}   {_success(family)}" for family in part
                ]
    return "\n".join(lines)


def html(result: Result, points: float | None = None) -> str:
    """A fragment with its styles inline, in the page's own text colour."""
    sign, colour = ("✓", "#2e9e4f") if result.is_right else ("✗", "#d9480f")
    body = "".join(map(_section_html, _sections(result)))
    return (
        '<div class="pions-rapport" lang="fr" style="border-left:4px solid '
        f"{colour};padding:.2em 1em;margin:.5em "
        '0;max-width:52em;line-height:1.45;overflow-wrap:anywhere"><div '
        f'style="font-size:1.15em;font-weight:bold"><span style="color:{colour}">{sign}</span> '
        f"{_safe(_headline(result, points))}</div>{_paragraph(_summary(result))}{body}</div>"
    )


def _headline(result: Result, points: float | None) -> str:
    mark = (
        "" if points is None else f" ({number(result.points(points))} sur {count(points, 'point')})"
    )
    names = listed(result.functions) or result.exercise
    return inert(f"{names} : {VERDICT_LABELS[result.verdict]}{mark}")


def _summary(result: Result) -> str:
    is_renamed = result.functions not in ((), (result.exercise,))
    return f"Exercice {result.exercise}. " * is_renamed + _findings(result)


def _findings(result: Result) -> str:
    if not result.cases:
        return result.message
    is_draw = result.exercise == "random_combinaison"
    cases = count(result.cases, "tirage") if is_draw else count(result.cases, "cas", "cas")
    if result.is_right:
        proof = " C'est donc une preuve, pour ces règles." * result.is_exhaustive
        return f"Aucune erreur sur {cases}. {result.scope}{proof}"
    if is_draw and result.failures == result.cases:
        return f"La fonction a été essayée sur {cases}."
    return f"La fonction échoue dans {number(result.failures)} cas sur {number(result.cases)}."


def _sections(result: Result) -> Iterator[_Section]:
    if result.counterexample:
        yield from _example_sections(result.counterexample)
    if result.diagnosis:
        yield _Section(
            f"L'erreur : {_uncapitalised(result.diagnosis.title)}", [result.diagnosis.hint]
        )
    if result.symptoms:
        yield _Section("Une piste", [*result.symptoms])
    if result.remarks:
        yield _Section("À savoir (sans effet sur la note)", [*_with_code(result.remarks)])
    if not result.is_right and result.families:
        yield _Section(
            f"Barème : {_percent(result.share)} des points",
            [result.families, _marking(result)],
            True,
        )
    tried = [result.conditions, "" if result.is_right else result.scope]
    if any(tried):
        yield _Section("Ce qui a été essayé", [*filter(None, tried)], True)
    if result.notes:
        yield _Section(
            "À la lecture de la copie",
            [*result.notes],
            result.verdict in (Verdict.RIGHT, Verdict.WRONG),
        )


def _example_sections(example: Counterexample) -> Iterator[_Section]:
    expected = example.expected if example.is_property else shown(example.expected)
    facts = [
        ("attendu", expected, not example.is_property),
        ("obtenu ", example.obtained, not example.is_property),
    ]
    if example.figure == "dialogue":
        typed = (f"« {entry} »" if entry else "rien (Entrée)" for entry in example.arguments)
        facts.insert(0, ("on tape", ", ".join(typed), False))
    title = "Ce qui ne va pas" if example.is_property else "Le cas le plus simple où elle échoue"
    picture = [example] if example.figure in ("score", "match", "board") else []
    yield _Section(title, [_Code(example.call), _Facts(facts), *picture])
    if example.incident:
        section = _Section("Ce qui s'est passé", [example.incident])
        if line := example.line:
            inside = "" if line.function.startswith("<") else f", dans {line.function}"
            where = f"Arrêt à la ligne {line.location.line}{inside}"
            section.parts.extend([f"{where} :", _Code(line.text)] if line.text else [f"{where}."])
        yield section


def _with_code(remarks: tuple[str, ...]) -> Iterator[str | _Code]:
    """In a remark, an indented line is Python."""
    lines = (line for remark in remarks for line in remark.split("\n"))
    return (_Code(line.strip()) if line.startswith(" ") else line for line in lines)


def _uncapitalised(title: str) -> str:
    return title if title.startswith("True") else title[0].lower() + title[1:]


def _marking(result: Result) -> str:
    if result.ruling:
        return result.ruling
    cap = f" Une fonction fausse ne dépasse pas {_percent(BEST_WRONG_SHARE)}." * (
        result.share == BEST_WRONG_SHARE
    )
    return (
        "Chaque famille de cas pèse autant. Une fonction qui répond toujours pareil aurait déjà "
        f"{_percent(result.baseline)} de réussite en moyenne : seul ce qui dépasse rapporte des "
        f"points.{cap}"
    )


def _percent(share: float) -> str:
    return f"{round(100 * share)} %"


def _success(family: Family) -> str:
    if family.total == 1:
        return "réussi" if family.passed else "non réussi"
    return f"{count(family.passed, 'réussi')} sur {number(family.total)}"


def _wrapped(sentence: str, indent: str) -> list[str]:
    """Never breaks inside a number, or beside French punctuation."""
    lines = []
    for paragraph in sentence.split("\n"):
        glued = _GLUE.sub("\0", inert(paragraph))
        wrapped = textwrap.wrap(
            glued, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
        lines += [line.replace("\0", " ") for line in wrapped]
    return lines


def _section_html(section: _Section) -> str:
    parts = "".join(map(_part_html, section.parts))
    if section.is_detail:
        return (
            '<details style="margin:.4em 0"><summary '
            f'style="cursor:pointer">{_safe(section.title)}</summary>{parts}</details>'
        )
    return f'<div style="font-weight:bold;margin-top:.8em">{_safe(section.title)}</div>{parts}'


def _part_html(part: str | _Code | _Facts | Counterexample | tuple[Family, ...]) -> str:
    if isinstance(part, str):
        return _paragraph(part)
    if isinstance(part, _Code):
        style = (
            "white-space:pre-wrap;background:#8882;color:inherit;padding:.4em .6em;margin:.3em "
            "0;border-radius:4px"
        )
        return f'<pre style="{style}">{_safe(part.text)}</pre>'
    if isinstance(part, _Facts):
        return "".join(
            _labelled(
                label,
                "6.5em",
                f'<span style="font-family:monospace">{_safe(value)}</span>'
                if is_python
                else _safe(value),
            )
            for label, value, is_python in part.rows
        )
    if isinstance(part, Counterexample):
        return f'<div style="margin:.5em 0">{figures.as_html(part)}</div>'
    return "".join(_labelled(family.label, "19em", _success(family)) for family in part)


def _labelled(label: str, width: str, value_html: str) -> str:
    return (
        "<div><span "
        f'style="display:inline-block;min-width:{width}">{_safe(label)}</span>{value_html}</div>'
    )


def _paragraph(sentence: str) -> str:
    lines = "<br>".join(_GLUE.sub("&#160;", _safe(line)) for line in sentence.split("\n"))
    return f'<div style="margin:.2em 0">{lines}</div>'


def _safe(words: str) -> str:
    """A notebook would typeset what lies between two dollar signs."""
    return escape(inert(words)).replace("$", "<span>$</span>")
