"""What a report says, in French, as sections that can be laid out as text or as HTML."""

from __future__ import annotations

import ast
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Union

from pions._core import mistakes
from pions._model.result import (
    Check,
    Counterexample,
    Departure,
    Family,
    Mark,
    Pointer,
    Result,
    Verdict,
    Walk,
)
from pions._repair.edits.edit import EditKind
from pions._repair.questions import QUESTIONS
from pions._source.source import CodeLine
from pions._student.plain_values import shown
from pions._text.french import count, listed, number, ordinal, percent

_LONGEST_SHOWN_WHOLE = 14
_CONTEXT = 3


class ListingRow(NamedTuple):
    number: int | None
    """None for lines that are left out."""
    text: str
    is_marked: bool = False


@dataclass(frozen=True)
class Excerpt:
    caption: str
    rows: list[ListingRow]


def around(listing: Sequence[CodeLine], marked: Sequence[CodeLine]) -> Iterator[Excerpt]:
    """Makes an excerpt of each function that has a marked line; failing any, of each function."""
    functions: dict[object, dict[int, CodeLine]] = defaultdict(dict)
    for line in (*listing, *marked):
        functions[line.location.filename, line.function].setdefault(line.location.line, line)
    places = {line.location for line in marked}
    for lines in functions.values():
        numbers = [number for number, line in lines.items() if line.location in places]
        if numbers or not marked:
            caption = ", ".join(place(next(iter(lines.values()))))
            yield Excerpt(caption, list(_rows(lines, numbers)))


def place(line: CodeLine) -> list[str]:
    """Words a line's place, as "jeu.ipynb", "3e cellule de code" or "dans victoire"."""
    file, cell = line.location.file, line.location.cell
    is_made_up = file.startswith("<") or "ipykernel" in file
    name = "" if is_made_up else os.path.basename(file) if os.path.isabs(file) else file
    # A running notebook numbers its cells as they are run.
    cell_name = f"{ordinal(cell or 0)} cellule de code" if file else f"cellule [{cell}]"
    is_named = line.function and not line.function.startswith("<")
    # No notebook shows a saved cell's rank, so a function's name says more.
    parts = (
        name,
        cell and not (file and is_named) and cell_name,
        is_named and f"dans {line.function}",
    )
    return [part for part in parts if part and isinstance(part, str)]


def _rows(lines: dict[int, CodeLine], marked: list[int]) -> Iterator[ListingRow]:
    numbers = sorted(lines)
    if len(numbers) > _LONGEST_SHOWN_WHOLE * (1 if marked else 2):
        near = [each for each in numbers if any(abs(each - mark) <= _CONTEXT for mark in marked)]
        numbers = sorted({numbers[0], *near}) if near else numbers[: 2 * _LONGEST_SHOWN_WHOLE]
    for previous, line in zip([numbers[0] - 1, *numbers], numbers):
        if line > previous + 1:
            yield ListingRow(None, "…")
        yield ListingRow(line, lines[line].text.expandtabs(4), line in marked)
    if numbers[-1] < max(lines):
        yield ListingRow(None, "…")


VERDICT_LABELS = {
    Verdict.RIGHT: "juste",
    Verdict.WRONG: "faux",
    Verdict.ERROR: "erreur",
    Verdict.TOO_LONG: "ne s'arrête pas",
    Verdict.MEMORY: "trop de mémoire",
    Verdict.NOT_FOUND: "introuvable",
    Verdict.UNREADABLE: "illisible",
    Verdict.CALLS_REFERENCE: "appelle pions",
    Verdict.TO_CHECK: "à vérifier",
}
_CHECK_WORDS = {True: "réussi", False: "à revoir", None: "à vérifier"}


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class FactRows:
    """Labels, each with a value and whether that value is Python."""

    rows: list[tuple[str, str, bool]]


@dataclass(frozen=True)
class TallyRows:
    """Labels, each with how it went."""

    rows: list[tuple[str, str]]


Part = Union[str, Code, FactRows, TallyRows, Excerpt, Walk, Counterexample, Check]
"""A counterexample stands for its picture, and a check for its transcript."""


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[Part]
    is_detail: bool = False


def is_unwritten(result: Result) -> bool:
    """Whether the work is still the hand-out's empty function, or its starter."""
    if result.mistake and result.mistake.id == mistakes.UNCHANGED.id:
        return not result.counterexample
    if result.exercise == "programme" and not result.checks:
        return result.verdict is Verdict.NOT_FOUND
    code = result.code or "\n".join(line.text for line in result.listing)
    with suppress(SyntaxError, ValueError, RecursionError):
        own = [
            node
            for node in ast.parse(code).body
            if isinstance(node, ast.FunctionDef) and node.name in result.functions
        ]
        return bool(own) and all(map(_does_nothing, own[-1].body))
    return False


def _does_nothing(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def headline(result: Result, points: float | None) -> str:
    names = listed(result.functions) or result.exercise
    label = VERDICT_LABELS[result.verdict]
    if result.has_right_logic and not result.is_right:
        label = "logique juste, forme à revoir"
    elif result.is_charged_elsewhere:
        label = "erreur comptée ailleurs"
    if points is None or result.verdict is Verdict.TO_CHECK:
        return f"{names} : {label}"
    return f"{names} : {label} ({number(result.points(points))} sur {count(points, 'point')})"


def summary(result: Result, asked: str) -> str:
    asked = asked or result.exercise
    is_renamed = listed(result.functions) not in ("", asked)
    return f"Exercice {asked}. {_findings(result)}" if is_renamed else _findings(result)


def _findings(result: Result) -> str:
    if is_unwritten(result) and result.functions:
        return "Ce travail n'est pas encore écrit."
    if result.checks:
        return _of_a_program(result)
    if not result.cases or result.verdict is Verdict.TO_CHECK:
        return result.message
    is_draw = result.exercise == "random_combinaison"
    cases = count(result.cases, "tirage") if is_draw else count(result.cases, "cas", "cas")
    if result.is_right:
        proof = " C'est donc une preuve, pour ces règles." if result.is_exhaustive else ""
        return f"Aucune erreur sur {cases}. {result.scope}{proof}"
    if result.has_right_logic:
        return "Votre raisonnement est bon. Seule la forme s'écarte de ce que demande l'énoncé."
    if not result.failures:
        return f"Les résultats sont justes sur {cases}, mais l'énoncé demande davantage."
    is_as_a_whole = is_draw or (result.mistake and result.mistake.id == mistakes.OTHER_DRAWS.id)
    if is_as_a_whole and result.failures == result.cases and result.verdict is Verdict.WRONG:
        return "Les tirages de cette fonction ne sont pas ceux que demande l'énoncé."
    work = "Le programme" if result.is_script else "La fonction"
    if result.failures == result.cases:
        return f"{work} ne réussit aucun cas."
    return f"{work} échoue dans {number(result.failures)} cas sur {number(result.cases)}."


def _of_a_program(result: Result) -> str:
    failed = _failed_checks(result)
    if result.verdict is Verdict.TO_CHECK or not failed:
        return result.message or "Le programme a été joué : tous les contrôles sont réussis."
    if _has_a_syntax_error(result):
        return "Python ne peut pas lire ce programme."
    if result.once_edited and not result.checks[0].holds:
        return "La partie ne se déroule pas comme prévu."
    return f"{failed[0].fault}."


def _has_a_syntax_error(result: Result) -> bool:
    return any(each.question == QUESTIONS[EditKind.SYNTAX] for each in result.pointers)


def _failed_checks(result: Result) -> list[Check]:
    """The one to tell first comes first."""
    return sorted((e for e in result.checks if e.holds is False), key=lambda e: e.is_excused)


def sections(result: Result) -> Iterator[Section]:
    """The mistake, its line and one example come first, and the rest is folded."""
    if is_unwritten(result) and result.functions:
        return
    if result.has_right_logic:
        yield from _departures(result)
    if result.mistake:
        lead = "À changer" if result.has_right_logic else "L'erreur"
        yield Section(f"{lead} : {_uncapitalised(result.mistake.title)}", [result.mistake.hint])
    yield from _lines(result)
    if result.counterexample:
        yield from _example(result.counterexample, result.has_right_logic, result.pointers)
    if result.walk:
        title = f"Les variables de {result.walk.function}, pas à pas, sur ce cas"
        yield Section(title, [result.walk], True)
    if result.symptoms:
        yield Section("Une piste", [*result.symptoms])
    yield from _checks(result)
    if not result.has_right_logic:
        yield from _departures(result)
    if result.remarks:
        title = "À savoir (sans effet sur la note)"
        yield Section(title, [*_with_code(result.remarks)], not result.is_right)
    yield from _marking(result)
    tried = [result.conditions, "" if result.is_right and not result.checks else result.scope]
    if any(tried):
        yield Section("Ce qui a été essayé", [*filter(None, tried)], True)
    if result.notes:
        is_detail = bool(result.repair) or result.verdict in (Verdict.RIGHT, Verdict.WRONG)
        yield Section("À la lecture de la copie", [*result.notes], is_detail)


def _departures(result: Result) -> Iterator[Section]:
    if sentences := [each.explanation for each in dict.fromkeys(result.departures)]:
        yield Section("Ce qui s'écarte de l'énoncé", [*sentences])


def _lines(result: Result) -> Iterator[Section]:
    pointers = result.pointers
    if pointers:
        lines = [line for pointer in pointers for line in pointer.lines]
        questions = [
            f"Ligne {each.line.location.line} : {_uncapitalised(each.question)}"
            + (f" Ne manque-t-il rien vers la ligne {each.gap.location.line} ?" if each.gap else "")
            + _see_also(each.others)
            for each in pointers
        ]
        is_one = len(set(lines)) == 1
        title = "La ligne à revoir" if is_one else "Les lignes à revoir"
        if not (result.repair or result.once_edited):
            title = "Une ligne suspecte" if is_one else "Des lignes suspectes"
        yield Section(title, [*around(result.listing, lines), *dict.fromkeys(questions)])
    elif result.walk:
        own = [line for line in result.listing if line.function == result.walk.function]
        yield Section("Votre code", [*around(own, [])])
    if result.likely_lines:
        yield Section("Où regarder", [*around(result.likely_lines, [])])


def _see_also(lines: Sequence[CodeLine]) -> str:
    numbers = listed((str(n) for n in sorted(each.location.line for each in lines)), "ou")
    return f" Regardez aussi ce que reçoit la variable, ligne {numbers}." * bool(lines)


def _example(
    example: Counterexample, is_of_form: bool, pointers: Sequence[Pointer]
) -> Iterator[Section]:
    expected = example.expected if example.is_property else shown(example.expected)
    facts = [
        ("attendu", expected, not example.is_property),
        ("obtenu", example.obtained, not example.is_property),
    ]
    if example.figure == "dialogue":
        typed = (f"« {entry} »" if entry else "rien (Entrée)" for entry in example.arguments)
        facts.insert(0, ("on tape", ", ".join(typed), False))
    title = "Ce qui ne va pas" if example.is_property else "Le cas le plus simple où elle échoue"
    is_drawn = example.figure in ("score", "match", "board") and not is_of_form
    parts: list[Part] = [Code(example.call), FactRows(facts)]
    if is_drawn:
        parts.append(example)
    yield Section("Appelée comme dans l'énoncé" if is_of_form else title, parts)
    if example.incident:
        section = Section("Ce qui s'est passé", [example.incident])
        if (line := example.line) and all(line.location != e.line.location for e in pointers):
            where = ", ".join([f"Arrêt à la ligne {line.location.line}", *place(line)])
            section.parts.extend([f"{where} :", Code(line.text)] if line.text else [f"{where}."])
        yield section


def _checks(result: Result) -> Iterator[Section]:
    """One game is shown. A syntax error needs none: its line says more than its effects."""
    failed = _failed_checks(result)
    unknown = [each for each in result.checks if each.holds is None]
    is_explained = _has_a_syntax_error(result)
    shown: set[object] = {((), "")}  # One game may show several faults.
    told = (each for each in (*failed, *unknown) if each.explanation or each.transcript)
    for rank, check in enumerate(told):
        title = "Dans une partie d'essai" if check in failed[:1] else check.fault
        if check.holds is None:
            title = f"À vérifier : {_uncapitalised(check.title)}"
        game = [] if (check.transcript, check.ending) in shown else [check]
        shown.add((check.transcript, check.ending))
        is_new = check.explanation != result.message or check in failed
        parts: list[Part] = [*filter(None, [check.explanation * is_new]), *game]
        if parts:
            yield Section(title, parts, rank > 0 or is_explained)
    if result.checks:
        rows = [
            (_CHECK_WORDS[each.holds], each.fault if each.holds is False else each.title, False)
            for each in result.checks
        ]
        held = sum(bool(each.holds) for each in result.checks)
        yield Section(f"Les contrôles : {held} sur {len(rows)}", [FactRows(rows)], True)


def _marking(result: Result) -> Iterator[Section]:
    mark = result.mark
    if mark is None or (result.is_right and result.has_full_marks):
        return
    if result.checks and mark.is_by_success:
        if result.verdict is Verdict.WRONG:
            title = f"Barème : {percent(round(mark.share, 2))} des points"
            yield Section(title, [f"{mark.reason}."], True)
    elif result.cases or mark.share or result.parts:
        yield Section(f"Barème : {percent(mark.share)} des points", [_sum(mark)], True)
        if mark.is_by_success and result.families and not result.once_edited:
            families = TallyRows([(family.label, _success(family)) for family in result.families])
            yield Section("Les cas réussis", [families, _by_families(result)], True)


def _sum(mark: Mark) -> str:
    rung = f"{mark.reason} : {percent(mark.base)}."
    if not mark.deductions:
        return rung
    costs = [
        f"{percent(mark.base * part)} ({Departure(departure).label})"
        for departure, part in mark.deductions
    ]
    terms = " - ".join([percent(mark.base), *costs])
    return f"{rung}\nAvec les écarts : {terms} = {percent(mark.share)}."


def _by_families(result: Result) -> str:
    return (
        "Chaque réponse attendue pèse autant. Une fonction qui répond toujours pareil aurait déjà "
        f"{percent(round(result.baseline, 2))} de réussite en moyenne : seul ce qui dépasse "
        "rapporte des points."
    )


def _success(family: Family) -> str:
    if family.total == 1:
        return "réussi" if family.passed else "non réussi"
    return f"{count(family.passed, 'réussi')} sur {number(family.total)}"


def _with_code(remarks: tuple[str, ...]) -> Iterator[str | Code]:
    """Splits remarks into sentences and Python, which is indented."""
    lines = (line for remark in remarks for line in remark.split("\n"))
    return (Code(line.strip()) if line.startswith(" ") else line for line in lines)


def _uncapitalised(title: str) -> str:
    return title if title.startswith(("True", "Python")) else title[:1].lower() + title[1:]
