"""Every small edit to a game's main program. `_play/probes.py` sifts them, a few games each."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations
from typing import Any

from pions._repair.edits.draft import LOOPS, Draft, Observations
from pions._repair.edits.edit import CERTAIN, COMMON, EVIDENT, Change, Edit, EditKind
from pions._repair.edits.of_programs import as_a_function, in_the_cell, is_short
from pions._repair.edits.proposals import proposals
from pions._source.source import Source
from pions._source.statements import PARSER_FAILURES
from pions._student.call.constructs import called_name

_MOST_EDITS = 400
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def main_changes(sources: Sequence[Source], spared: Collection[str]) -> list[Change]:
    """Lists edits, likeliest first, outside the `spared` functions. Each cell is one piece."""
    cells = [cell for source in sources for cell in source.cells]
    drafts = {}
    for piece, cell in enumerate(cells if is_short(sources) else ()):
        with suppress(*PARSER_FAILURES):
            drafts[piece] = as_a_function(cell)
    outside = {name: kind for draft in drafts.values() for name, kind in _top_level(draft)}
    calls = _call_graph(drafts.values())
    found = [
        (not leads, edit.rarity, Change(piece, in_the_cell(draft, edit, cells[piece])))
        for piece, draft in drafts.items()
        for leads, edit in _edits_of_a_cell(draft, outside, spared, calls)
    ]
    found.sort(key=lambda each: (each[1] + 2 * each[0], each[0]))
    return [change for *_, change in found[:_MOST_EDITS]]


def _top_level(draft: Draft) -> Iterator[tuple[str, str]]:
    for node in draft.function.body:
        if isinstance(node, _DEFINITIONS):
            yield node.name, "function"
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (((each.asname or each.name), "module") for each in node.names)
    yield from ((name, min(kinds, default="")) for name, kinds in _types(draft.function).items())


def _types(function: Any) -> dict[str, set[str]]:
    """Reads the types of a function's variables from the values written in it."""
    types: dict[str, set[str]] = defaultdict(set)
    for node in _own_nodes(function):
        targets = node.targets if isinstance(node, ast.Assign) else []
        for target in targets:
            names, values = (getattr(each, "elts", [each]) for each in (target, node.value))
            pairs = zip(names, values) if isinstance(target, ast.Tuple) else [(target, node.value)]
            for name, value in pairs:
                if isinstance(name, ast.Name):
                    with suppress(ValueError, TypeError):
                        types[name.id].add(type(ast.literal_eval(value)).__name__)
    return types


def _own_nodes(owner: Any) -> Iterator[Any]:
    for child in ast.iter_child_nodes(owner):
        if not isinstance(child, _DEFINITIONS):
            yield child
            yield from _own_nodes(child)


def _call_graph(drafts: Collection[Draft]) -> dict[str, set[str]]:
    functions = (node for each in drafts for node in each.nodes if isinstance(node, _DEFINITIONS))
    return {each.name: set(map(called_name, ast.walk(each))) for each in functions}


def _asks(node: ast.AST, calls: dict[str, set[str]]) -> bool:
    """Whether it may lead to the keyboard."""
    names = {getattr(each, "id", "") or called_name(each) for each in ast.walk(node)}
    for _ in calls:
        names = names.union(*(calls.get(name, ()) for name in names))
    return "input" in names


def _edits_of_a_cell(
    cell: Draft, outside: dict[str, str], spared: Collection[str], calls: dict[str, set[str]]
) -> Iterator[tuple[bool, Edit]]:
    """Yields each edit, after whether it is in code that leads the game."""
    functions = [node for node in cell.nodes if isinstance(node, ast.FunctionDef)]
    for node in functions:
        if node.name not in spared:
            offset, above = cell.line_start(node), cell.line(node) - 1
            inner = Draft(cell.text[offset : cell.line_end(node)])
            leads = _asks(node, calls)
            for edit in _edits(inner, outside):
                start, end = edit.start + offset, edit.end + offset
                yield leads, edit._replace(start=start, end=end, line=edit.line + above)
    own = [node for node in cell.function.body if not isinstance(node, _DEFINITIONS)]
    if any(_asks(node, calls) for node in own):
        script = _without_definitions(cell)
        for edit in _edits(Draft(script), outside):
            if script[edit.start : edit.end] == cell.text[edit.start : edit.end]:
                yield True, edit


def _without_definitions(cell: Draft) -> str:
    """Blanks them, so that every other statement keeps its place."""
    text = cell.text
    for node in (each for each in cell.function.body if isinstance(each, _DEFINITIONS)):
        start, end = cell.line_start([*node.decorator_list, node][0]), cell.line_end(node)
        text = text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
    return text


def _edits(draft: Draft, outside: dict[str, str]) -> Iterator[Edit]:
    facts = Observations(_types(draft.function), outside)
    yield from _of_a_game(draft, facts)
    useless = (EditKind.NO_RETURN, EditKind.EDGE_CASE, EditKind.SHARED_LIST, EditKind.REVERSED)
    for edit in proposals(draft, facts):
        is_a_step = edit.kind is EditKind.STUCK_LOOP
        if edit.kind not in useless:
            yield edit._replace(rarity=COMMON) if is_a_step else edit


def _of_a_game(draft: Draft, facts: Observations) -> Iterator[Edit]:
    for node in draft.nodes:
        parent = draft.parent[node]
        is_a_function = isinstance(node, ast.Name) and facts.outside.get(node.id) == "function"
        is_a_value = is_a_function and isinstance(node.ctx, ast.Load)
        if is_a_value and isinstance(parent, (ast.Assign, ast.Expr, ast.Tuple)):
            yield draft.replace(node, f"{draft.of(node)}()", EditKind.NOT_CALLED, CERTAIN)
        is_bare_call = isinstance(parent, ast.Call) and parent.func is node and not parent.args
        if is_a_value and (is_bare_call or getattr(parent, "test", None) is node):
            yield from _given_results(draft, parent if is_bare_call else node, node.id, facts)
        if isinstance(node, ast.Call):
            shown = [e for e in ast.walk(node) if getattr(e, "id", "") in draft.variables]
            for pair in combinations(sorted(shown, key=draft.start), 2):
                yield draft.swap(*pair, EditKind.SWAP, COMMON)
        if called_name(node) == "print" and isinstance(parent, ast.Expr):
            yield draft.replace(node, "pass", EditKind.EXTRA, COMMON)
        if isinstance(node, LOOPS) and draft.starts_its_line(node.body[0]):
            yield from _asked_once_a_turn(draft, node, facts)


def _is_a_plain_call(node: Any, facts: Observations) -> bool:
    return facts.outside.get(called_name(node)) == "function" and not node.args


def _kept_calls(draft: Draft, facts: Observations) -> list[ast.Assign]:
    return [
        e for e in draft.nodes if isinstance(e, ast.Assign) and _is_a_plain_call(e.value, facts)
    ]


def _given_results(draft: Draft, node: Any, function: str, facts: Observations) -> Iterator[Edit]:
    """Calls a function with two earlier results, such as the secret and the guess."""
    above = [draft.of(e.targets[0]) for e in _kept_calls(draft, facts) if e.lineno < node.lineno]
    for first, second in permutations(above[-3:], 2):
        yield draft.replace(node, f"{function}({first}, {second})", EditKind.ARGUMENTS, CERTAIN)


def _asked_once_a_turn(draft: Draft, loop: Any, facts: Observations) -> Iterator[Edit]:
    kept = _kept_calls(draft, facts)
    inside = set(ast.walk(loop))
    for node in (
        each for each in kept if each.lineno < loop.lineno and draft.starts_its_line(each)
    ):
        span = draft.line_start(node), draft.line_start(loop.body[0])
        between = draft.text[draft.line_end(node) : span[1]]
        moved = between + draft.lines_at(node, draft.indent(loop.body[0]))
        yield draft.edit(node, span, moved, EditKind.NOT_REPEATED, COMMON)
    calls = [node for node in draft.nodes if node in inside and _is_a_plain_call(node, facts)]
    for first, second in combinations(calls, 2):
        if called_name(first) == called_name(second):
            holder = draft.parent[first]
            name = draft.of(holder.targets[0]) if holder in kept else "deja_obtenu"
            span = draft.start(first), draft.end(second)
            start = draft.of(first) if holder in kept else f"({name} := {draft.of(first)})"
            text = start + draft.text[draft.end(first) : draft.start(second)] + name
            yield draft.edit(second, span, text, EditKind.CALLED_TWICE, EVIDENT)
