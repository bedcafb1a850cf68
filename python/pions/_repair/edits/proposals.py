"""Every small edit to one function."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from itertools import chain

from pions._repair.edits import additions, of_expressions, of_names, of_reference, of_statements
from pions._repair.edits.draft import Draft, Observations
from pions._repair.edits.edit import Edit, EditKind
from pions._repair.edits.of_reference import Model
from pions._student.call.constructs import called_name

_WORK = (ast.Compare, ast.BinOp, ast.BoolOp, ast.Subscript, ast.AugAssign, ast.For, ast.While)
# An edited call to one of these could touch a file that the student never named.
_OUTSIDE_WORLD = {"open", "os", "shutil", "subprocess", "Path", "pathlib"}


def proposals(draft: Draft, facts: Observations, models: Sequence[Model] = ()) -> list[Edit]:
    """Lists the edits, likeliest first and each result once.

    A stub gets none: there is nothing in it to repair.
    """
    if not any(map(_is_work, draft.nodes)) or any(map(_is_endless, draft.nodes)):
        return []
    every = chain(
        of_names.edits(draft, facts),
        of_expressions.edits(draft, facts),
        of_statements.edits(draft),
        additions.edits(draft, facts),
        *(of_reference.edits(draft, facts, model) for model in models),
    )
    spared = {
        draft.statement_line(node)
        for node in draft.nodes
        if isinstance(node, ast.Name) and node.id in _OUTSIDE_WORLD
    }
    distinct: dict[str, Edit] = {}
    for edit in sorted(every, key=lambda edit: edit.rarity):
        if edit.needs not in spared or edit.kind is EditKind.NO_RETURN:
            distinct.setdefault(edit.applied(draft.text), edit)
    distinct.pop(draft.text, None)
    return list(distinct.values())


def _is_work(node: ast.AST) -> bool:
    return isinstance(node, _WORK) or called_name(node) not in ("", "print", "NotImplementedError")


def _is_endless(node: ast.AST) -> bool:
    """Whether it makes an endless iterator.

    An edit could hand such an iterator to `list` or `in`, where no step is counted.
    """
    if not isinstance(node, ast.Call):
        return False
    name = ast.unparse(node.func).removeprefix("itertools.")
    return name in ("count", "cycle", "repeat") or (name == "iter" and len(node.args) == 2)
