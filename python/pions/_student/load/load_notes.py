"""Tells, in French, what was graded, what was skipped and why."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from itertools import groupby

from pions._core.grading import Interrupted
from pions._heuristics import identifiers
from pions._source.effects import DEFINITIONS, IMPORTS
from pions._source.program import Program, Statement
from pions._source.selection import Selection, defined_by
from pions._source.source import module_parts
from pions._source.statements import Broken, Span
from pions._source.syntax_errors import explain
from pions._student.error_messages import Interruption
from pions._student.stand_ins import fake_windows
from pions._text.french import listed

_MOST_SPANS = 6
_MOST_SYNTAX_ERRORS = 5
_LONGEST_CODE = 20_000


def graded_code(selection: Selection) -> str:
    """The function and what it relies on, as the student wrote them."""
    program = selection.program
    stars = (each for each in selection.to_run if "*" in each.effects.binds)
    spans = {each.span for each in selection.needed.union(stars) - _superseded(selection)}
    spans |= {each.span for each in program.broken if each.function in selection.names}
    pieces = []
    for (file, cell), group in groupby(sorted(spans), key=lambda span: span[:2]):
        source = program.sources[file]
        pieces.append(
            (f"# {source.name}\n" if file else "") + _excerpt(source.cells[cell], list(group))
        )
    code = "\n\n".join(pieces)
    return code if len(code) <= _LONGEST_CODE else code[:_LONGEST_CODE] + "\n# …"


def _superseded(selection: Selection) -> set[Statement]:
    """Definitions that a later one replaces before anything has used them."""
    superseded = set()
    unused: dict[tuple[int, str], Statement] = {}
    for statement in selection.to_run:
        if not isinstance(statement.node, DEFINITIONS):
            for name in statement.effects.reads:
                unused.pop((statement.file, name), None)
            continue
        key = statement.file, statement.node.name
        if key in unused:
            superseded.add(unused[key])
        unused[key] = statement
    return superseded


def _excerpt(text: str, spans: list[Span]) -> str:
    lines = text.split("\n")
    numbers = sorted({number for span in spans for number in range(span.first, span.last + 1)})
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return "\n\n".join("\n".join(lines[number - 1] for _, number in run) for _, run in runs)


def notes_before_running(selection: Selection) -> list[str]:
    if not selection.needed:
        return list(_syntax_errors(selection))
    return [*_syntax_errors(selection), *_modules(selection), *_not_run(selection)]


def _syntax_errors(selection: Selection) -> Iterator[str]:
    program = selection.program
    defined = {name for each in selection.needed for name in defined_by(each)}
    # A graded function's own error is the verdict, unless a sound version takes its place.
    others = [
        b for b in program.broken if b.function not in selection.graded or b.function in defined
    ]
    others.sort(key=lambda broken: (broken.function not in selection.names, broken.span))
    for broken in others[:_MOST_SYNTAX_ERRORS]:
        if broken.function in defined:
            outcome = f"C'est l'autre version de « {broken.function} » qui a été prise."
        elif broken.function:
            outcome = f"La fonction « {broken.function} » a été laissée de côté."
        else:
            outcome = "Ce passage a été laissé de côté."
        yield f"{syntax_error(program, broken)} {outcome}"
    if len(others) > _MOST_SYNTAX_ERRORS:
        yield f"Le programme contient {len(others)} passages que Python ne peut pas lire."


def syntax_error(program: Program, broken: Broken) -> str:
    kind = "Version de Python trop ancienne" if broken.needs else "Erreur de syntaxe"
    return f"{kind} ({program.where(broken.span, broken.line)}) : {broken.explanation}."


def _modules(selection: Selection) -> Iterator[str]:
    program = selection.program
    seen = {part for source in program.sources for part in module_parts(source.name)}
    for statement in program.statements:
        module = _imported_module(statement.node)
        if module is None or module in seen:
            continue
        seen.add(module)
        named = f"Le module « {module} » ({program.where(statement.span)})"
        if module in identifiers.WINDOWS:
            yield f"{named} a été désactivé : aucune fenêtre ne s'ouvre pendant la correction."
        elif statement not in selection.to_run and not _exists(module):
            yield f"{named} est introuvable, mais la fonction notée n'en a pas besoin."


def _imported_module(node: ast.stmt) -> str | None:
    if isinstance(node, ast.Import):
        return node.names[0].name.partition(".")[0]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return node.module.partition(".")[0]
    return None


def _exists(module: str) -> bool:
    known = module in sys.modules or module in sys.builtin_module_names
    return known or module in fake_windows.REPLACED or PathFinder.find_spec(module) is not None


def _not_run(selection: Selection) -> Iterator[str]:
    program, run = selection.program, set(selection.to_run)
    passages = []
    own = (each for each in program.statements if each.file == 0)
    for (_, is_skipped), group in groupby(
        own, lambda each: (each.span.cell, each not in run and not defined_by(each))
    ):
        if is_skipped and (active := list(filter(_does_something, group))):
            span = active[0].span._replace(last=active[-1].span.last)
            passages.append(program.where(span) + _nature(program, active))
    if passages:
        shown = [*passages[:_MOST_SPANS], "etc"] if len(passages) > _MOST_SPANS else passages
        yield f"Non exécuté, car la fonction notée n'en a pas besoin : {' ; '.join(shown)}."


def _does_something(statement: Statement) -> bool:
    effects = statement.effects
    is_block = hasattr(statement.node, "body") or isinstance(
        statement.node, (ast.Assert, ast.Raise)
    )
    return bool(is_block or effects.calls or effects.methods)


def _nature(program: Program, statements: list[Statement]) -> str:
    calls = {name for each in statements for name in each.effects.calls | each.effects.methods}
    calls |= {name for body in program.bodies_reached(calls) for name in body.outside.calls}
    asserts = any(isinstance(each.node, ast.Assert) for each in statements)
    found = {
        "saisie au clavier": not calls.isdisjoint(identifiers.ASKING | {"jouer"}),
        "fenêtre": not calls.isdisjoint(identifiers.WINDOW_OPENERS),
        "tests": asserts or not calls.isdisjoint(("verifier", "testmod")),
    }
    natures = [nature for nature, is_found in found.items() if is_found]
    return f" ({listed(natures)})" if natures else ""


def failure_note(program: Program, statement: Statement, error: BaseException) -> str:
    where = program.where(statement.span)
    if isinstance(error, ModuleNotFoundError) and isinstance(statement.node, IMPORTS):
        absent = "n'est ni dans la copie, ni installé sur l'ordinateur qui corrige"
        return f"Le module « {error.name} » ({where}) {absent}."
    if broken := as_broken(program, statement, error):
        return syntax_error(program, broken)
    return f"Une instruction a été interrompue ({where}) : {_reason(error)}."


def as_broken(program: Program, statement: Statement, error: BaseException) -> Broken | None:
    """Describes a syntax error that shows only when compiling, such as a misplaced `break`."""
    span = statement.span
    source = program.sources[span.file]
    if not (isinstance(error, SyntaxError) and str(error.filename).startswith(source.name)):
        return None
    lines = source.cells[span.cell].split("\n")
    return Broken(span, *explain(error, lines, span.first, span.last), function=None)


def _reason(error: BaseException) -> str:
    if isinstance(error, Interrupted):
        return f"elle {Interruption(str(error)).summary}"
    if isinstance(error, SystemExit):
        return f"elle {Interruption.EXIT.summary}"
    if isinstance(error, AssertionError):
        return "un assert échoue"
    if isinstance(error, OSError):
        return "elle a besoin d'un fichier, du réseau ou d'un autre programme"
    # The text of a student's own exception is their code, and would run outside any guard.
    is_plain = type(error).__module__ == "builtins" and all(type(a) is str for a in error.args)
    text = f"{type(error).__name__}: {error}" if is_plain and error.args else type(error).__name__
    return f"elle provoque l'erreur {text[:150]}"


def loss_note(program: Program, statement: Statement, detail: str) -> str:
    return f"Une instruction a été laissée de côté ({program.where(statement.span)}). {detail}"


def answer_note(program: Program, statement: Statement, typed: list[str]) -> str:
    answers = listed(f"« {entry} »" for entry in dict.fromkeys(typed))
    return (
        f"La fonction dépend d'une valeur demandée au clavier ({program.where(statement.span)}) : "
        f"le correcteur a répondu {answers}."
    )


def start_note(program: Program, name: str, statement: Statement) -> str:
    where = program.where(statement.span, statement.span.first)
    return (
        f"La fonction utilise « {name} », qui n'existe qu'en cours de partie ({where}) : "
        "le correcteur lui a donné sa première valeur."
    )
