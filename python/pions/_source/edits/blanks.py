"""Where a function says `pass`, which may stand for work that is not done yet."""

from __future__ import annotations

import ast
from enum import Enum

from pions._source.edits.draft import LOOPS, Draft


class Blank(Enum):
    # A starter's `pass` is often left above or below the student's own lines.
    FIRST = "first"
    LAST = "last"
    GAP = "gap"
    """Among other statements, or alone in a block that then serves no purpose."""


def blanks(draft: Draft) -> dict[int, Blank]:
    """By line. One that only says "in that case, do nothing" is left out."""
    found = {}
    for owner, block in draft.blocks:
        statements = [node for node in block if node in draft.nodes]
        for node in statements:
            if isinstance(node, ast.Pass) and (kind := _kind(draft, owner, statements, node)):
                found[draft.line(node)] = kind
    return found


def _kind(draft: Draft, owner: ast.AST, block: list[ast.stmt], node: ast.stmt) -> Blank | None:
    if owner is draft.function and node in (block[0], block[-1]):
        return Blank.LAST if node is block[-1] else Blank.FIRST
    if isinstance(owner, ast.If):
        is_idle = not owner.orelse and not draft.of(owner).startswith("elif")
    else:
        is_idle = isinstance(owner, (*LOOPS, ast.Try)) and node is owner.body[0]
    return Blank.GAP if is_idle or len(block) > 1 else None
