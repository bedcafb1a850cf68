"""Edits to names: a misspelling, a forgotten import, one variable or function for another."""

from __future__ import annotations

import ast
import builtins
import math
import random
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import combinations

from pions._repair.edits.draft import Draft, Observations
from pions._repair.edits.edit import CERTAIN, COMMON, EVIDENT, FAR_FETCHED, RARE, Edit, EditKind

_CONSTANTS = {"true": "True", "vrai": "True", "false": "False", "faux": "False", "none": "None"}
_BUILT_IN = (
    *("True", "False", "None", "len", "range", "print", "input", "int", "str", "list", "tuple"),
    *("set", "sum", "min", "max", "abs", "all", "any", "zip", "sorted", "enumerate", "reversed"),
)
_DATA = ("list", "tuple", "str", "int", "dict", "set")
_CONVERSIONS = ("list", "tuple", "set", "sorted", "int", "str", "float")
_MOST_ATTRIBUTES = 8
_MODULES = {"random": random.__all__, "math": dir(math)}
_METHODS = sorted({*dir(list), *dir(str), *dir(dict), *dir(set), *random.__all__, *dir(math)})
# Each is easily taken for the others.
_KIN = (
    ("min", "max"),
    ("any", "all"),
    ("len", "sum"),
    _CONVERSIONS[:4],
    _CONVERSIONS[4:],
    ("append", "extend", "add"),
    ("remove", "pop"),
    ("index", "count"),
    ("lower", "upper"),
    ("keys", "values", "items"),
    ("randint", "randrange"),
    ("choice", "choices", "sample"),
)


def edits(draft: Draft, facts: Observations) -> Iterator[Edit]:
    names = [node for node in draft.nodes if isinstance(node, ast.Name)]
    yield from corrections(draft, facts)
    used = list(dict.fromkeys(node.id for node in names if node.id not in draft.variables))
    for node in names:
        if getattr(draft.parent[node], "func", None) is node:
            if node.id == "set":
                # It also drops the repeats, and keeps the order.
                yield draft.replace(node, "dict.fromkeys", EditKind.CALL, RARE)
            for other in _kin_of(node.id):
                yield draft.replace(
                    node, other, EditKind.CALL, RARE if other in _CONVERSIONS else COMMON
                )
            if facts.outside.get(node.id) == "function":
                helpers = (name for name in used if facts.outside.get(name) == "function")
                yield from (draft.replace(node, name, EditKind.CALL, RARE) for name in helpers)
        elif facts.outside.get(node.id) != "module":
            yield from _other_variables(draft, node, facts, used)
    yield from _everywhere(draft, names, facts)
    yield from _functions_and_variables(draft, names, facts)
    for node in draft.nodes:
        if isinstance(node, ast.Attribute):
            yield from _other_attributes(draft, node, facts)


def corrections(draft: Draft, facts: Observations) -> Iterator[Edit]:
    """Yields corrections of the names that do not exist."""
    unknown = unknown_names(draft, facts)
    for name in dict.fromkeys(node.id for node in unknown):
        yield from _known_instead(draft, [node for node in unknown if node.id == name], facts)
    if len({node.id for node in unknown} & {*_CONSTANTS, "Vrai", "Faux"}) > 1:
        # `true` and `false` are one slip.
        slips = [node for node in unknown if node.id.lower() in _CONSTANTS]
        yield _renamed(draft, slips, [_CONSTANTS[node.id.lower()] for node in slips], CERTAIN)


def unknown_names(draft: Draft, facts: Observations) -> list[ast.Name]:
    defined = {*facts.outside, *vars(builtins), *draft.variables}
    for node in draft.nodes:
        if isinstance(node, ast.alias):
            defined.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)):
            defined.add(node.name or "")
    return [
        node
        for node in draft.nodes
        if isinstance(node, ast.Name)
        and node.id not in defined
        and node.id not in draft.visible(node)
    ]


def _known_instead(draft: Draft, uses: list[ast.Name], facts: Observations) -> Iterator[Edit]:
    name, visible = uses[0].id, draft.visible(uses[0])
    close = _close_to(name, [*visible, *sorted(facts.outside), *_BUILT_IN])
    for rank, other in enumerate(
        [_CONSTANTS[name.lower()]] if name.lower() in _CONSTANTS else close
    ):
        yield _renamed(draft, uses, [other] * len(uses), EVIDENT if rank else CERTAIN)
    for module, members in _MODULES.items():
        if (name == module or name in members) and isinstance(draft.function.body, list):
            line = f"import {name}" if name == module else f"from {module} import {name}"
            edit = draft.insert_before(draft.function.body[0], line, EditKind.UNKNOWN_NAME, CERTAIN)
            yield edit._replace(line=draft.line(uses[0]), needs=draft.statement_line(uses[0]))
    for other in visible:
        yield _renamed(draft, uses, [other] * len(uses), COMMON)
    yield _renamed(draft, uses, [f'"{name}"'] * len(uses), RARE)


def _renamed(draft: Draft, uses: list[ast.Name], names: list[str], rarity: int) -> Edit:
    """Renames these uses in one edit. A name that is wrong wherever it stands is one mistake."""
    places = sorted((draft.start(node), draft.end(node), name) for node, name in zip(uses, names))
    start = position = places[0][0]
    text = ""
    for first, last, name in places:
        text += draft.text[position:first] + name
        position = last
    edit = draft.edit(uses[0], (start, position), text, EditKind.UNKNOWN_NAME, rarity)
    return edit._replace(needs=draft.line(draft.function)) if len(uses) > 1 else edit


def _everywhere(draft: Draft, names: list[ast.Name], facts: Observations) -> Iterator[Edit]:
    """Undoes an outer variable read in place of a parameter, or two parameters taken for each
    other.
    """
    read = {node.id for node in names}
    outer = [name for name in sorted(read - {*draft.variables}) if facts.outside.get(name) in _DATA]
    unread = [name for name in draft.parameters if name not in read]
    mappings = [{name: parameter} for name in outer for parameter in unread]
    mappings += [{one: other, other: one} for one, other in combinations(draft.parameters[:4], 2)]
    for mapping in mappings:
        if uses := [node for node in names if node.id in mapping]:
            edit = _renamed(draft, uses, [mapping[node.id] for node in uses], RARE)
            yield edit._replace(kind=EditKind.VARIABLE)


def _functions_and_variables(
    draft: Draft, names: list[ast.Name], facts: Observations
) -> Iterator[Edit]:
    """Undoes a variable that hides a function, or a function that stands for a variable."""
    called = [node for node in names if getattr(draft.parent[node], "func", None) is node]
    for name in dict.fromkeys(node.id for node in called if node.id in draft.variables):
        uses = [node for node in names if node.id == name and node not in called]
        if uses and name not in draft.parameters:
            edit = _renamed(draft, uses, [f"{name}_obtenu"] * len(uses), CERTAIN)
            yield edit._replace(kind=EditKind.SHADOWING)
    for node in names:
        is_computed = isinstance(draft.parent[node], (ast.BinOp, ast.Compare))
        if is_computed and facts.outside.get(node.id) == "function":
            for other in draft.visible(node):
                yield draft.replace(node, other, EditKind.NOT_CALLED, COMMON)


def _close_to(name: str, known: Iterable[str]) -> list[str]:
    by_lower = {other.lower(): other for other in known if other != name}
    return [by_lower[each] for each in get_close_matches(name.lower(), list(by_lower), 3, 0.6)]


def _kin_of(name: str) -> list[str]:
    return [other for kin in _KIN if name in kin for other in kin if other != name]


def _other_variables(
    draft: Draft, node: ast.Name, facts: Observations, used: list[str]
) -> Iterator[Edit]:
    types = facts.types_of
    data = [name for name in used if facts.outside.get(name) in _DATA]
    is_set = isinstance(node.ctx, ast.Store)
    for other in draft.visible(node) if is_set else [*draft.visible(node), *data]:
        if other != node.id:
            is_unseen = not (types(node.id) and types(other))
            rarity = COMMON if types(node.id) & types(other) else RARE if is_unseen else FAR_FETCHED
            rarity = min(rarity, RARE) if isinstance(draft.parent[node], ast.Return) else rarity
            is_first_value = is_set and not isinstance(draft.parent[node], ast.AugAssign)
            if rarity + is_first_value <= FAR_FETCHED:
                yield draft.replace(node, other, EditKind.VARIABLE, rarity + is_first_value)


def _other_attributes(draft: Draft, node: ast.Attribute, facts: Observations) -> Iterator[Edit]:
    span = draft.end(node) - len(node.attr), draft.end(node)
    for other in _kin_of(node.attr):
        yield draft.edit(node, span, other, EditKind.CALL, COMMON)
    if node.attr not in _METHODS:
        own = [name for name in facts.attributes if name != node.attr and name not in _METHODS]
        for other in _close_to(node.attr, [*own, *_METHODS]):
            yield draft.edit(node, span, other, EditKind.UNKNOWN_NAME, EVIDENT)
        for other in own[:_MOST_ATTRIBUTES]:
            yield draft.edit(node, span, other, EditKind.VARIABLE, COMMON)
