"""Edits that add one short statement. None of them computes: they cannot write an answer."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from pions._repair.edits.draft import LOOPS, Draft, Observations
from pions._repair.edits.edit import COMMON, EVIDENT, FAR_FETCHED, RARE, Edit, EditKind
from pions._repair.edits.of_names import unknown_names
from pions._student.call.constructs import called_name

_FIRST_VALUES = ("0", "[]", "True", "False", '""', "()", "1")
_SIZED = {"list", "tuple", "str", "dict", "set"}
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)


def edits(draft: Draft, facts: Observations) -> Iterator[Edit]:
    body = draft.function.body
    if not isinstance(body, list) or not draft.starts_its_line(body[0]):
        return
    first = next(node for node in draft.nodes if isinstance(node, ast.stmt))
    yield from _first_values(draft, first, facts)
    yield from _edge_cases(draft, first, facts)
    yield from _returns(draft, facts)
    yield from _handing_on(draft, facts)
    for node in draft.nodes:
        if isinstance(node, (ast.If, ast.While)):
            yield from _forgotten_tests(draft, node, facts)
    for owner, block in draft.blocks:
        for node in block:
            if isinstance(node, ast.Pass):
                for code, _ in _steps(draft, node, facts):
                    yield draft.replace(node, code, EditKind.NO_STEP, COMMON)
        last = block[-1]
        goes_on = draft.loop_around(last) and not isinstance(last, (*_JUMPS, ast.Pass))
        if goes_on and draft.starts_its_line(last) and not draft.of(last).startswith("elif"):
            yield from _at_the_end(draft, owner, last, facts)


def _first_values(draft: Draft, first: ast.stmt, facts: Observations) -> Iterator[Edit]:
    """Yields first values for a variable that is used before it has one, or outlives the call."""
    unknown = {node.id for node in unknown_names(draft, facts)}
    shared = {name for node in draft.nodes if isinstance(node, ast.Global) for name in node.names}
    uses: dict[str, ast.Name] = {}
    for node in draft.nodes:
        if isinstance(node, ast.Name) and getattr(draft.parent[node], "func", None) is not node:
            uses.setdefault(node.id, node)
    defaults = draft.parameters[len(draft.parameters) - len(draft.function.args.defaults) :]
    blanks = [node for node in draft.nodes if isinstance(node, ast.Pass)]
    for name, use in uses.items():
        start = _outermost(draft, use)
        is_set = name in draft.variables
        is_set_late = is_set and name not in draft.parameters and not _is_set_by(start, use)
        outlives = name in defaults or (not is_set and facts.outside.get(name) in ("int", "list"))
        if name in unknown or is_set_late or outlives:
            place = start if name in shared or name in unknown else first
            above = [each for each in blanks if each.lineno < use.lineno]
            for rarity, value in zip((COMMON, COMMON, *[RARE] * 5), _FIRST_VALUES):
                code = f"{name} = {value}"
                yield from (draft.replace(each, code, EditKind.NO_STEP, rarity) for each in above)
                # A `pass` in the right place is where it was meant to go.
                if not any(draft.parent[each] is draft.function for each in above):
                    edit = draft.insert_before(place, code, EditKind.NO_START, rarity)
                    yield edit._replace(line=draft.line(use))
        if name in unknown:
            yield from _kept_results(draft, name, use)
        if name in facts.outside and name not in shared and isinstance(use.ctx, ast.Store):
            edit = draft.insert_before(first, f"global {name}", EditKind.NO_START, RARE)
            yield edit._replace(line=draft.line(use))
    if len(lacking := [name for name in uses if name in unknown]) == 2:
        yield from _kept_results(draft, ", ".join(lacking), uses[lacking[0]])
    for loop in (node for node in draft.nodes if isinstance(node, LOOPS)):
        if draft.loop_around(loop):
            for name in _accumulated(loop):
                for value in _FIRST_VALUES[:2]:
                    yield draft.insert_before(loop, f"{name} = {value}", EditKind.NO_START, RARE)


def _kept_results(draft: Draft, names: str, use: ast.Name) -> Iterator[Edit]:
    """Gives names that do not exist the result of a call above them, which nothing receives."""
    for node in draft.nodes:
        is_lost = isinstance(node, ast.Expr) and called_name(node.value) not in ("", "print")
        if is_lost and node.lineno < use.lineno:
            yield draft.replace(node, f"{names} = {draft.of(node)}", EditKind.LOST_RESULT, EVIDENT)


def _outermost(draft: Draft, node: ast.AST) -> Any:
    """The statement of the function's body that holds `node`."""
    return [node, *draft.above(node)][-2]


def _is_set_by(statement: Any, use: ast.Name) -> bool:
    return isinstance(statement, ast.Assign) and isinstance(use.ctx, ast.Store)


def _accumulated(loop: ast.AST) -> list[str]:
    targets = (
        node.targets[0] if isinstance(node, ast.Assign) else node.target
        for node in ast.walk(loop)
        if isinstance(node, (ast.Assign, ast.AugAssign))
    )
    return list(dict.fromkeys(each.id for each in targets if isinstance(each, ast.Name)))


def _handing_on(draft: Draft, facts: Observations) -> Iterator[Edit]:
    """Ends a turn by keeping a value that it builds and that nothing reads."""
    names = [node for node in draft.nodes if isinstance(node, ast.Name)]
    read = {
        node.id
        for node in names
        if isinstance(node.ctx, ast.Load) and getattr(draft.parent[node], "attr", "") != "append"
    }
    for name, first in draft.variables.items():
        statement = draft.parent.get(first)
        loop = draft.parent.get(statement) if isinstance(statement, ast.Assign) else None
        if name in read or not isinstance(loop, LOOPS) or not draft.starts_its_line(loop.body[-1]):
            continue
        for other in draft.visible(loop):
            if other in read and facts.types.get(other, set()) & facts.types.get(name, set()):
                edit = draft.insert_after(
                    loop.body[-1], f"{other} = {name}", EditKind.NO_STEP, RARE
                )
                yield edit._replace(line=draft.line(first), needs=draft.line(first))


def _edge_cases(draft: Draft, first: ast.stmt, facts: Observations) -> Iterator[Edit]:
    for name in draft.parameters:
        types = facts.types.get(name, set())
        test = f"len({name}) == 0" if types & _SIZED else f"{name} == 0"
        if types & {*_SIZED, "int"}:
            for value in ("0", name, "[]", "False", "True", "None", "1"):
                code = f"if {test}:\n{draft.indent(first)[len(draft.indent(draft.function)) :]}"
                rarity = RARE if types & _SIZED else FAR_FETCHED
                yield draft.insert_before(
                    first, f"{code}return {value}", EditKind.EDGE_CASE, rarity
                )


def _forgotten_tests(draft: Draft, node: ast.If | ast.While, facts: Observations) -> Iterator[Edit]:
    """Adds one more test, of a value that the condition already looks at, or of two loops'
    indices."""
    visible = draft.visible(node)
    outer = [name for name, kind in facts.outside.items() if kind == "list" and name.isupper()]
    lists = [name for name in visible if "list" in facts.types.get(name, ())] + outer[:2]
    items = [
        item for item in dict.fromkeys(map(draft.of, _compared(node.test))) if item not in lists
    ]
    tests = [
        f"{item} {sign} {name}" for item in items[:2] for name in lists for sign in ("in", "not in")
    ]
    loops = [each.target for each in draft.above(node) if isinstance(each, ast.For)]
    if len(loops) == 2:
        tests += [f"{draft.of(loops[1])} {sign} {draft.of(loops[0])}" for sign in ("==", "!=")]
    end = draft.end(node.test)
    for test in tests:
        for word in ("and", "or"):
            yield draft.edit(node, (end, end), f" {word} {test}", EditKind.NO_TEST, FAR_FETCHED)


def _compared(test: ast.expr) -> list[ast.expr]:
    return [
        side
        for node in ast.walk(test)
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
        if isinstance(side, (ast.Name, ast.Subscript))
    ]


def _returns(draft: Draft, facts: Observations) -> Iterator[Edit]:
    last = [node for node in draft.function.body if node in draft.nodes][-1]
    returns = [node for node in draft.nodes if isinstance(node, ast.Return)]
    values = _results(draft, facts, has_other_results=not all(map(_returns_constant, returns)))
    if not isinstance(last, ast.Return):
        for value, rarity in values:
            edit = draft.insert_after(last, f"return {value}", EditKind.NO_RETURN, rarity)
            yield edit._replace(line=last.end_lineno - 1)
    for node in filter(_returns_constant, returns):
        for value, rarity in values:
            yield draft.replace(node, f"return {value}", EditKind.VALUE, max(rarity, RARE))


def _returns_constant(node: ast.Return) -> bool:
    return not any(isinstance(each, ast.Name) for each in ast.walk(node))


def _results(draft: Draft, facts: Observations, has_other_results: bool) -> list[tuple[str, int]]:
    """Lists what a function may have forgotten to return."""
    own = [name for name in draft.variables if name not in draft.parameters]
    counts = [name for name in own if "int" in facts.types.get(name, ()) and draft.is_kept(name)]
    values = [(value, COMMON) for value in ("True", "False", *own)]
    values += [(value, RARE) for value in (*draft.parameters, "0", "1", "-1", "[]", "None")]
    outer = (node.id for node in draft.nodes if isinstance(node, ast.Name))
    values += [(name, RARE) for name in outer if facts.outside.get(name) == "list"]
    values += [(f"{first}, {second}", RARE) for first, second in permutations(counts[:4], 2)]
    sized = [name for name in draft.variables if facts.types.get(name, set()) & _SIZED]
    if has_other_results:
        values += [(f"len({name})", RARE) for name in sized]
    else:
        values += [(f"len({name}) > 0", RARE) for name in sized if name in own]
    return values


def _at_the_end(draft: Draft, owner: Any, last: ast.stmt, facts: Observations) -> Iterator[Edit]:
    """Yields statements to add at the end of a block, in a loop."""
    if isinstance(owner, ast.While):
        tested = {node.id for node in ast.walk(owner.test) if isinstance(node, ast.Name)}
        for code, name in _steps(draft, last, facts):
            if name in tested:
                edit = draft.insert_after(last, code, EditKind.STUCK_LOOP, RARE)
                yield edit._replace(line=draft.line(owner), needs=draft.line(owner))
    elif isinstance(owner, ast.If):
        yield draft.insert_after(last, "break", EditKind.NO_STEP, COMMON)
        yield draft.insert_after(last, "continue", EditKind.NO_STEP, RARE)
        for code, _ in _steps(draft, last, facts):
            yield draft.insert_after(last, code, EditKind.NO_STEP, FAR_FETCHED)


def _steps(draft: Draft, at: ast.stmt, facts: Observations) -> Iterator[tuple[str, str]]:
    """The short statements that may be missing here, each with the variable that it changes."""
    yield from ((code, "") for code in ("break", "continue", "return True", "return False"))
    visible = draft.visible(at)
    tests = [each.test for each in draft.above(at) if isinstance(each, (ast.If, ast.While))]
    compared = _compared(tests[0]) if tests else []
    for name in visible:
        types = facts.types.get(name, set())
        is_own = name in draft.variables and (name in draft.parameters or draft.is_kept(name))
        if is_own and "int" in types:
            yield f"{name} = 0", ""
            yield from ((f"{name} {sign} 1", name) for sign in ("+=", "-="))
        if is_own and "bool" in types:
            yield from ((f"{name} = {value}", name) for value in (True, False))
        for item in dict.fromkeys(map(draft.of, compared)):
            if "list" in types and item != name:
                yield from ((f"{name}.{verb}({item})", name) for verb in ("append", "remove"))
    for side in compared:
        if isinstance(side, ast.Subscript):
            yield f"{draft.of(side)} = None", ""
    for node in draft.nodes:
        # Asking or drawing again.
        is_above = isinstance(node, ast.Assign) and node.end_lineno == node.lineno < at.lineno
        if is_above and any(map(called_name, ast.walk(node.value))):
            yield draft.of(node), draft.of(node.targets[0])
