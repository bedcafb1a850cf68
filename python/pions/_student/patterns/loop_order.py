"""Tells whether a function can see in what order a set, or the palette, holds its pegs.

That order depends on the colours. It goes unseen when the collection is only measured, searched,
gone through by a loop that adds up whole numbers, or made into a table that is only indexed.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence

from pions._student.patterns.plain_syntax import Body, called, is_looped_over, method_called
from pions._student.step_counter import is_step

_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
_MAKING_SETS = {"copy", "difference", "intersection", "symmetric_difference", "union"}
_SET_METHODS = {"add", "discard", "isdisjoint", "issubset", "issuperset", "remove", *_MAKING_SETS}
_WITHOUT_EFFECT = {"abs", "all", "any", "len", "max", "min", "range", "set", "sum", "zip"}


def has_set(body: Body) -> bool:
    return any(_is_set(node, ()) for node in body.nodes)


def is_order_unseen(body: Body, palette: str = "") -> bool:
    """Checks every set of the function, or else every use of the variable `palette`."""
    if palette:
        uses = [name for name in body.names if name.id == palette]
        return palette not in body.bound and all(_is_only_gone_through(n, body) for n in uses)
    variables: set[str] = set()
    while more := _set_variables(body, variables) - variables:
        variables |= more
    sets = [node for node in body.nodes if _is_set(node, variables)]
    return all(_is_used_as_a_set(node, body, variables) for node in sets)


def _set_variables(body: Body, known: Collection[str]) -> set[str]:
    assignments = [node for node in body.nodes if isinstance(node, ast.Assign)]
    targets = [each for node in assignments if _is_set(node.value, known) for each in node.targets]
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _is_set(node: ast.AST, variables: Collection[str]) -> bool:
    if isinstance(node, ast.Name):
        return node.id in variables and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.BinOp):
        return _is_set(node.left, variables) or _is_set(node.right, variables)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in _MAKING_SETS and _is_set(node.func.value, variables)
    return isinstance(node, (ast.Set, ast.SetComp)) or called(node) == "set"


def _is_used_as_a_set(node: ast.AST, body: Body, variables: Collection[str]) -> bool:
    parent = body.parents[node]
    if isinstance(parent, ast.Assign):
        return all(isinstance(target, ast.Name) for target in parent.targets)
    if isinstance(parent, ast.BinOp):
        return isinstance(parent.op, _SET_OPERATORS)
    if isinstance(parent, ast.Attribute):
        return method_called(body.parents[parent]) == parent.attr and parent.attr in _SET_METHODS
    if method_called(parent) in _MAKING_SETS:
        return _is_set(parent, variables)
    return isinstance(parent, ast.Compare) or _is_only_gone_through(node, body)


def _is_only_gone_through(node: ast.AST, body: Body) -> bool:
    parent = body.parents[node]
    if isinstance(parent, ast.Compare):
        return parent.comparators == [node] and isinstance(parent.ops[0], (ast.In, ast.NotIn))
    if not is_looped_over(node, parent):
        return called(parent) in ("len", "set")
    if isinstance(parent, ast.For):
        return _only_adds_up(parent, body)
    whole = body.parents[parent]
    if isinstance(whole, ast.DictComp):
        return _is_a_table(whole, body) and _has_no_effect(whole)
    user = body.parents[whole]
    is_summed = called(user) in ("len", "sum") and list(ast.iter_child_nodes(user))[1:] == [whole]
    return is_summed and _has_no_effect(whole)


def _is_a_table(table: ast.DictComp, body: Body) -> bool:
    """Whether it has one entry for each peg, and is kept in a variable that is only indexed."""
    (loop, *others), assignment = table.generators, body.parents[table]
    if (
        others
        or not isinstance(table.key, ast.Name)
        or table.key.id != getattr(loop.target, "id", "")
    ):
        return False
    if not (isinstance(assignment, ast.Assign) and len(assignment.targets) == 1):
        return False
    (variable,) = assignment.targets
    if not isinstance(variable, ast.Name):
        return False
    uses = [name for name in body.names if name.id == variable.id and name is not variable]
    return all(
        isinstance(user := body.parents[use], ast.Subscript) and user.value is use for use in uses
    )


def _has_no_effect(expression: ast.AST) -> bool:
    calls = (node for node in ast.walk(expression) if isinstance(node, ast.Call))
    return all(
        not call.keywords and (called(call) in _WITHOUT_EFFECT or method_called(call) == "count")
        for call in calls
    )


def _only_adds_up(loop: ast.For, body: Body) -> bool:
    """Whether each turn only adds whole numbers to totals, which no turn reads."""
    if not isinstance(loop.target, ast.Name) or loop.orelse:
        return False
    turn = _Turn(loop.target.id)
    if not turn.adds_up(loop.body, is_top=True):
        return False
    inside = set(ast.walk(loop))
    read_outside = {n.id for n in body.names if n not in inside and isinstance(n.ctx, ast.Load)}
    read_outside |= {
        getattr(node.target, "id", "")
        for node in body.nodes
        if isinstance(node, ast.AugAssign) and node not in inside
    }
    return turn.totals.isdisjoint(turn.read | turn.own) and turn.own.isdisjoint(read_outside)


class _Turn:
    """What one turn of a loop reads and sets."""

    def __init__(self, variable: str) -> None:
        self.own = {variable}
        """The variables that it sets before it reads them."""
        self.read: set[str] = set()
        self.totals: set[str] = set()
        self._numbers: set[str] = set()

    def adds_up(self, statements: Sequence[ast.stmt], is_top: bool) -> bool:
        return all(self._adds_up(statement, is_top) for statement in statements)

    def _adds_up(self, statement: ast.stmt, is_top: bool) -> bool:
        if isinstance(statement, ast.If):
            branches = [*statement.body, *statement.orelse]
            return self._reads(statement.test) and self.adds_up(branches, is_top=False)
        if isinstance(statement, ast.AugAssign):
            return self._adds(statement.target, statement.op, statement.value)
        if not isinstance(statement, ast.Assign):
            return isinstance(statement, ast.Expr) and is_step(statement.value)
        (target, *others), value = statement.targets, statement.value
        if others or not isinstance(target, ast.Name):
            return False
        if isinstance(value, ast.BinOp) and getattr(value.left, "id", "") == target.id:
            return self._adds(target, value.op, value.right)
        if not (is_top and self._reads(value) and self._is_number(value)):
            return False
        is_new = target.id not in self.read | self.own
        self.own.add(target.id)
        self._numbers.add(target.id)
        return is_new

    def _adds(self, total: ast.expr, operator: ast.operator, amount: ast.expr) -> bool:
        if not isinstance(total, ast.Name) or not isinstance(operator, (ast.Add, ast.Sub)):
            return False
        self.totals.add(total.id)
        return self._reads(amount) and self._is_number(amount)

    def _reads(self, expression: ast.expr) -> bool:
        self.read |= {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}
        return _has_no_effect(expression)

    def _is_number(self, node: ast.AST) -> bool:
        """Adding to a list or a text would keep the order of the turns."""
        if isinstance(node, ast.BinOp):
            return self._is_number(node.left) and self._is_number(node.right)
        if isinstance(node, ast.Call) and called(node) in ("max", "min"):
            return all(map(self._is_number, node.args))
        if isinstance(node, ast.Name):
            return node.id in self._numbers
        is_literal = isinstance(node, ast.Constant) and isinstance(node.value, int)
        return is_literal or called(node) == "len" or method_called(node) == "count"
