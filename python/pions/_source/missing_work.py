"""Says why a function is not in a program, and finds lines that look like its work.

They never give a verdict: they only tell work that could not be called from work that is absent.
"""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Callable, Collection
from difflib import get_close_matches

from pions._heuristics import identifiers
from pions._source.effects import DEFINITIONS
from pions._source.program import Program, Statement
from pions._source.selection import Selection, defined_by
from pions._source.source import CodeLine
from pions._text.french import listed

_COURSE_FUNCTIONS = {
    *("random_combinaison", "victoire", "positionnement"),
    *("valeur_utilisateur", "informations", "teste_solution"),
}
_LIKENESS = 0.75
_MOST_NAMES_LISTED = 8


def explain_absence(selection: Selection, name: str) -> str:
    program = selection.program
    own = [statement for statement in program.statements if statement.file == 0]
    return (
        _nested(program, own, name)
        or _misspelt(selection, own, name)
        or _imported(program, own, name)
        or _commented_out(program, name)
        or _variable(program, own, name)
        or _nowhere(own, name)
    )


def _nested(program: Program, statements: list[Statement], name: str) -> str | None:
    for statement in statements:
        outer = statement.node
        for inner in ast.walk(outer):
            if inner is outer or not (isinstance(inner, ast.FunctionDef) and inner.name == name):
                continue
            if isinstance(outer, ast.ClassDef):
                home = f"est une méthode de la classe « {outer.name} »"
            elif isinstance(outer, DEFINITIONS):
                home = f"est définie à l'intérieur de la fonction « {outer.name} »"
            else:
                home = "est définie dans un bloc qui ne s'exécute pas"
            return (
                f"« {name} » ({program.where(statement.span, inner.lineno)}) {home} : on ne peut "
                "pas l'appeler directement. Son « def » doit commencer tout à gauche de la ligne."
            )
    return None


def _misspelt(selection: Selection, statements: list[Statement], name: str) -> str | None:
    program = selection.program
    spans = {other: each.span for each in statements for other in sorted(defined_by(each))}
    spans |= {each.function: each.span for each in program.broken if each.function}
    taken = {*_COURSE_FUNCTIONS, *selection.graded, f"test_{name}", f"tests_{name}"}
    others = {_simplified(other): other for other in spans if other not in taken}
    wanted = _simplified(name)
    close = get_close_matches(wanted, others, 1, _LIKENESS) or [o for o in others if wanted in o]
    if not close:
        return None
    other = others[close[0]]
    return (
        f"Aucune fonction ne s'appelle « {name} ». S'il s'agit de « {other} » "
        f"({program.where(spans[other], spans[other].first)}), il faut la renommer."
    )


def _simplified(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def _imported(program: Program, statements: list[Statement], name: str) -> str | None:
    for statement in statements:
        node, binds = statement.node, statement.effects.binds
        if not isinstance(node, ast.ImportFrom):
            continue
        where = program.where(statement.span)
        if (node.module or "").partition(".")[0] == "pions":
            if name in binds or ("*" in binds and name in _COURSE_FUNCTIONS):
                return (
                    f"« {name} » est seulement importée de pions ({where}) : c'est la fonction "
                    "de référence. Il faut écrire la vôtre."
                )
        elif name in binds:
            return (
                f"« {name} » est importée de « {node.module} » ({where}), "
                "mais son code ne figure pas dans la copie."
            )
    return None


def _commented_out(program: Program, name: str) -> str | None:
    header = re.compile(rf"\bdef +{re.escape(name)} *\(")
    if any(map(header.search, program.sources[0].cells)):
        return f"« def {name} » n'apparaît que dans un commentaire ou entre guillemets."
    return None


def _variable(program: Program, statements: list[Statement], name: str) -> str | None:
    for statement in statements:
        if name in statement.effects.binds:
            return (
                f"« {name} » ({program.where(statement.span)}) est une variable, "
                "et non une fonction définie avec « def »."
            )
    return None


def _nowhere(statements: list[Statement], name: str) -> str:
    names = list(dict.fromkeys(other for each in statements for other in sorted(defined_by(each))))
    if not names:
        return f"Aucune fonction ne s'appelle « {name} » : ce fichier n'en définit aucune."
    shown = listed((f"« {other} »" for other in names), most=_MOST_NAMES_LISTED)
    return f"Aucune fonction ne s'appelle « {name} ». Ce fichier définit {shown}."


_SHORTEST_UNREAD_WORK = 3
_MOST_LINES = 4


def likely_lines(program: Program, exercise: str, besides: Collection[str]) -> list[CodeLine]:
    """Finds the lines that look like this exercise's work.

    `besides` are functions known to do something else. Lines that Python cannot read come last, as
    they may hold anything.
    """
    is_trace = _TRACES.get(exercise, lambda node: False)
    lines = [
        program.line_of(placed)
        for placed in program.nodes
        if not isinstance(placed.statement.node, ast.Assert)
        and set(placed.functions).isdisjoint(besides)
        and (is_trace(placed.node) or _is_imported(placed.node, exercise))
    ]
    for broken in program.broken:
        file, cell, first, last = broken.span
        may_be_work = broken.function or last - first >= _SHORTEST_UNREAD_WORK
        if may_be_work and broken.function not in besides:
            lines.append(
                program.sources[file].line(cell, broken.line, broken.function or "<module>")
            )
    return list(dict.fromkeys(lines))[:_MOST_LINES]


def _is_imported(node: ast.AST, function: str) -> bool:
    """Whether it takes the function from a file that did not come with the copy."""
    if not isinstance(node, ast.ImportFrom) or (node.module or "").partition(".")[0] == "pions":
        return False
    return any(function == (each.asname or each.name) for each in node.names)


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _sides_of_equality(node: ast.AST) -> list[ast.expr]:
    """The two sides of `==` or `!=`."""
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
        return [node.left, node.comparators[0]]
    return []


def _compares_pegs(node: ast.AST) -> bool:
    sides = _sides_of_equality(node)
    is_varying = sides and not any(isinstance(side, ast.Constant) for side in sides)
    is_indexed = any(isinstance(part, ast.Subscript) for side in sides for part in ast.walk(side))
    return bool(is_varying and is_indexed) or _called(node) == "zip"


def _tests_a_win(node: ast.AST) -> bool:
    """Whether it compares two codes, or a count with a code's length."""
    sides = _sides_of_equality(node)
    constants = [side.value for side in sides if isinstance(side, ast.Constant)]
    return bool(sides) and all(type(value) is int and value > 2 for value in constants)


def _reads_a_cell(node: ast.AST) -> bool:
    is_cell = isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
    return is_cell or _called(node) == "sum"


_TRACES: dict[str, Callable[[ast.AST], bool]] = {
    "random_combinaison": lambda node: _called(node) in identifiers.CHANCE,
    "victoire": _tests_a_win,
    "positionnement": _compares_pegs,
    "valeur_utilisateur": lambda node: (
        _called(node) in identifiers.KEYBOARD | identifiers.WINDOW_CONTROLS
    ),
    "teste_solution": _reads_a_cell,
}
