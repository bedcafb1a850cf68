"""Edits to the statements that are there: another keyword, another depth, another order, none."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from pions._repair.edits.draft import LOOPS, Draft
from pions._repair.edits.edit import CERTAIN, COMMON, EVIDENT, FAR_FETCHED, RARE, Edit, EditKind
from pions._repair.edits.of_expressions import OPERATORS
from pions._student.call.constructs import called_name

_CHANGE_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "add")
_JUMPS = (ast.Return, ast.Break, ast.Continue)


def edits(draft: Draft) -> Iterator[Edit]:
    for owner, block in draft.blocks:
        for rank, node in enumerate(block):
            yield from _reworded(draft, node)
            if draft.starts_its_line(node) and not _is_elif(draft, node):
                yield from _removed(draft, node, is_alone=len(block) == 1)
                if rank:
                    yield from _after(draft, block[rank - 1], node)
        if owner is not draft.function and draft.starts_its_line(block[0]):
            yield from _moved_out(draft, owner, block)


def _is_elif(draft: Draft, node: ast.stmt) -> bool:
    return draft.text.startswith("elif", draft.start(node))


def _keyword(draft: Draft, node: ast.stmt, old: str, new: str, kind: EditKind, rarity: int) -> Edit:
    start = draft.start(node)
    edit = draft.edit(node, (start, start + len(old)), new, kind, rarity)
    return edit._replace(needs=draft.statement_line(draft.parent[node]))


def _reworded(draft: Draft, node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, ast.If) and _is_elif(draft, node):
        yield _keyword(draft, node, "elif", "if", EditKind.BRANCH, COMMON)
    elif isinstance(node, ast.If) and not node.orelse:
        has_body_to_repeat = not isinstance(node.body[-1], _JUMPS)
        if has_body_to_repeat:
            yield _keyword(draft, node, "if", "while", EditKind.REPETITION, COMMON)
    elif isinstance(node, ast.While):
        yield _keyword(draft, node, "while", "if", EditKind.REPETITION, RARE)
    elif isinstance(node, ast.For):
        yield from _until_full(draft, node)
    elif isinstance(node, (ast.Break, ast.Continue)):
        other = "continue" if isinstance(node, ast.Break) else "break"
        yield draft.replace(node, other, EditKind.REPETITION, COMMON)
    elif isinstance(node, ast.Expr) and node.value in draft.parent:
        yield from _lost_result(draft, node, node.value)
    elif isinstance(node, ast.Assign) and len(node.targets) == 1:
        yield from _assignment(draft, node.targets[0], node)
    elif isinstance(node, ast.AugAssign):
        for rarity, sign in enumerate(OPERATORS.get(type(node.op), ()), EVIDENT):
            yield draft.replace_sign(node.target, node.value, f"{sign}=", EditKind.OPERATOR, rarity)
        yield draft.replace_sign(node.target, node.value, "=", EditKind.ASSIGNMENT, RARE)
    elif isinstance(node, ast.Return) and node.value:
        yield draft.replace(
            node, f"print({draft.of(node.value)})", EditKind.LOST_RESULT, FAR_FETCHED
        )
        if draft.loop_around(node):
            yield draft.replace(node, "break", EditKind.REPETITION, RARE)


def _until_full(draft: Draft, loop: ast.For) -> Iterator[Edit]:
    """Turns a loop of so many turns into one that goes on until there are so many items."""
    bounds = getattr(loop.iter, "args", []) if called_name(loop.iter) == "range" else []
    calls: list[Any] = [node for node in ast.walk(loop) if called_name(node) == "append"]
    if not bounds:
        return
    for call in calls:
        header = f"while len({draft.of(call.func).rpartition('.')[0]}) < {draft.of(bounds[-1])}"
        span = draft.start(loop), draft.end(loop.iter)
        yield draft.edit(loop, span, header, EditKind.TURNS, RARE)


def _lost_result(draft: Draft, node: ast.stmt, value: Any) -> Iterator[Edit]:
    name, text = called_name(value), draft.of(value)
    if name == "print":
        values = [each for each in value.args if not isinstance(getattr(each, "value", 0), str)]
        if values:
            returned = ", ".join(map(draft.of, values))
            yield draft.replace(node, f"return {returned}", EditKind.LOST_RESULT, COMMON)
        elif isinstance(draft.parent[node], ast.If):
            for truth in (True, False):
                yield draft.replace(node, f"return {truth}", EditKind.LOST_RESULT, RARE)
        return
    if name in _CHANGE_IN_PLACE:
        return
    yield draft.replace(node, f"return {text}", EditKind.LOST_RESULT, EVIDENT)
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        yield draft.replace_sign(
            value.left, value.comparators[0], "=", EditKind.ASSIGNMENT, EVIDENT
        )
    inside = {each.id for each in ast.walk(value) if isinstance(each, ast.Name)}
    for variable in draft.visible(node):
        rarity = COMMON if variable in inside else RARE
        yield draft.replace(node, f"{variable} = {text}", EditKind.LOST_RESULT, rarity)


def _assignment(draft: Draft, target: ast.expr, node: ast.Assign) -> Iterator[Edit]:
    value = node.value
    if called_name(value) in _CHANGE_IN_PLACE:
        yield draft.replace(node, draft.of(value), EditKind.ASSIGNMENT, CERTAIN)
    if called_name(value) == "print":
        yield draft.replace(
            value, f"input{draft.of(value)[len('print') :]}", EditKind.CALL, EVIDENT
        )
    start = draft.parent.get(draft.variables.get(draft.of(target), node))
    if draft.loop_around(node) and isinstance(getattr(start, "value", None), ast.List):
        added = f"{draft.of(target)}.append({draft.of(value)})"
        yield draft.replace(node, added, EditKind.ASSIGNMENT, COMMON)
    if isinstance(value, ast.UnaryOp) and isinstance(value.op, (ast.UAdd, ast.USub)):
        sign = "+=" if isinstance(value.op, ast.UAdd) else "-="
        text = f"{draft.of(target)} {sign} {draft.of(value.operand)}"
        yield draft.replace(node, text, EditKind.ASSIGNMENT, CERTAIN if sign == "+=" else COMMON)
    elif draft.loop_around(node):
        yield draft.replace_sign(target, value, "+=", EditKind.ASSIGNMENT, COMMON)


def _removed(draft: Draft, node: ast.stmt, is_alone: bool) -> Iterator[Edit]:
    span = draft.line_start(node), draft.line_end(node)
    left = f"{draft.indent(node)}pass\n" if is_alone else ""
    if not (hasattr(node, "body") or isinstance(node, ast.Pass)):
        is_shown = isinstance(node, ast.Expr) and called_name(node.value) == "print"
        kind = EditKind.EXTRA_EXIT if isinstance(node, _JUMPS) else EditKind.EXTRA
        yield draft.edit(node, span, left, kind, FAR_FETCHED if is_shown else COMMON)
    elif isinstance(node, ast.If) and not node.orelse and len(node.body) == 1:
        yield draft.edit(node, span, left, EditKind.EXTRA_TEST, RARE)


def _after(draft: Draft, previous: Any, node: ast.stmt) -> Iterator[Edit]:
    """Edits to a statement and the one before it."""
    if not draft.starts_its_line(previous):
        return
    if isinstance(previous, ast.Return) and isinstance(node, ast.Return):
        if previous.value and node.value:
            joint = draft.end(previous), draft.start(node.value)
            yield draft.edit(previous, joint, ", ", EditKind.TWO_RETURNS, CERTAIN)
    elif isinstance(previous, ast.If) and isinstance(node, ast.If):
        yield _keyword(draft, node, "if", "elif", EditKind.BRANCH, EVIDENT)
    span = draft.line_start(node), draft.line_end(node)
    for block in _open_blocks(previous):
        if draft.starts_its_line(block[0]) and not isinstance(block[-1], _JUMPS):
            moved = draft.lines_at(node, draft.indent(block[0]))
            edit = draft.edit(node, span, moved, EditKind.DEPTH, COMMON)
            yield edit._replace(needs=draft.line(previous))
    both = draft.line_start(previous), span[1]
    first, second = (draft.lines_at(each, draft.indent(node)) for each in (previous, node))
    yield draft.edit(previous, both, second + first, EditKind.ORDER, RARE)
    if isinstance(node, LOOPS) and isinstance(previous, ast.Assign):
        header = draft.text[span[0] : draft.line_start(node.body[0])]
        sunk = header + draft.lines_at(previous, draft.indent(node.body[0]))
        yield draft.edit(previous, (both[0], span[0] + len(header)), sunk, EditKind.DEPTH, COMMON)
    if isinstance(previous, ast.If) and not isinstance(previous.body[-1], _JUMPS):
        indent = draft.indent(previous.body[0])
        otherwise = f"{draft.indent(node)}else:\n{draft.lines_at(node, indent)}"
        yield draft.edit(node, span, otherwise, EditKind.BRANCH, RARE)


def _open_blocks(node: Any) -> Iterator[list[Any]]:
    """Yields the blocks that the next line would join, were it indented further."""
    while isinstance(node, (ast.If, *LOOPS)):
        block = node.orelse or node.body
        yield block
        node = block[-1]


def _moved_out(draft: Draft, owner: Any, block: list[ast.stmt]) -> Iterator[Edit]:
    first, last = block[0], block[-1]
    if _is_elif(draft, first):
        return
    outer = [
        each
        for each in (owner, *draft.above(owner))
        if isinstance(each, (ast.If, *LOOPS)) and not _is_elif(draft, each)
    ]
    for around in outer[:3]:
        if len(block) > 1 and draft.starts_its_line(last):
            yield _after_its_block(draft, last, around, draft.line_start(last))
        elif block is getattr(owner, "orelse", None):
            # The `else` goes too.
            head = draft.text[: draft.line_start(first)]
            for found in list(re.finditer(r"(?m)^[ \t]*else\b", head))[-1:]:
                yield _after_its_block(draft, last, around, found.start())
        if len(block) > 1 and isinstance(around, LOOPS):
            for node in block[:-1]:
                if isinstance(node, ast.Assign) and (node is first or owner is around):
                    yield _before_its_loop(draft, node, around)


def _after_its_block(draft: Draft, node: ast.stmt, around: ast.stmt, start: int) -> Edit:
    end = draft.line_end(around)
    text = draft.text[draft.line_end(node) : end] + draft.lines_at(node, draft.indent(around))
    rarity = EVIDENT if isinstance(node, ast.Return) and isinstance(around, LOOPS) else COMMON
    if rarity == EVIDENT and draft.loop_around(node) is around and _never_repeats(around):
        rarity = CERTAIN
    edit = draft.edit(node, (start, end), text, EditKind.DEPTH, rarity)
    return edit._replace(needs=draft.line(around))


def _never_repeats(loop: Any) -> bool:
    def always_returns(block: list[Any]) -> bool:
        last = block[-1] if block else None
        if isinstance(last, ast.If):
            return always_returns(last.body) and always_returns(last.orelse)
        return isinstance(last, ast.Return)

    skips = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    return always_returns(loop.body) and not skips


def _before_its_loop(draft: Draft, node: ast.stmt, loop: ast.stmt) -> Edit:
    start = draft.line_start(loop)
    text = draft.lines_at(node, draft.indent(loop)) + draft.text[start : draft.line_start(node)]
    edit = draft.edit(node, (start, draft.line_end(node)), text, EditKind.DEPTH, COMMON)
    return edit._replace(needs=draft.line(loop))
