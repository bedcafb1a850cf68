"""Tells whether a function's syntax keeps to what opaque pegs can watch."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence

from pions._core.text import all_nodes, child_nodes
from pions._student.step_counter import is_step

# Missing on purpose: handlers, which hide what a peg refuses; `global`, `nonlocal` and `yield`,
# which keep state; imports and classes; division, whose sums depend on their order.
_NODES = (
    *(ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return, ast.Expr, ast.Pass),
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete, ast.Assert, ast.Raise),
    *(ast.If, ast.For, ast.While, ast.Break, ast.Continue, ast.comprehension),
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Starred, ast.IfExp),
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, ast.FormattedValue),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Call, ast.keyword),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.boolop, ast.unaryop, ast.cmpop),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.BitAnd, ast.BitOr, ast.BitXor),
)
_ATTRIBUTES = {"Counter", "deepcopy"} | {
    name for kind in (list, set, str, Counter) for name in dir(kind) if not name.startswith("_")
}
# An iterator that is kept is used up by the first turn of a loop. A view can be made into a set.
_LAZY = {"enumerate", "filter", "map", "reversed", "zip", "elements", "items", "keys"}
_CONSUMERS = {"all", "any", "dict", "list", "max", "min", "set", "sorted", "sum", "tuple", *_LAZY}
_RELIED_ON = {"abs", "len", "print", "range", *_CONSUMERS} - {"elements", "items", "keys"}


class Body:
    """The nodes of a function's statements, each with its parent."""

    def __init__(
        self, definitions: Sequence[ast.FunctionDef | ast.Lambda], owner: str = ""
    ) -> None:
        """`owner` is a method's first parameter."""
        self.owner = owner
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes: list[ast.AST] = []
        for definition in definitions:
            parts = definition.body if isinstance(definition.body, list) else [definition.body]
            self.parents.update(dict.fromkeys(parts, definition))
            self.nodes += parts
        for node in self.nodes:
            children = [child for child in child_nodes(node) if not is_step(child)]
            self.parents.update(dict.fromkeys(children, node))
            self.nodes += children
        self.names = [node for node in self.nodes if isinstance(node, ast.Name)]
        parameters = [node for each in definitions for node in all_nodes(each.args)]
        self.bound = Counter(
            name for node in [*parameters, *self.nodes] if (name := _bound_by(node))
        )
        self.members = {
            node.attr
            for node in self.nodes
            if isinstance(node, ast.Attribute) and self.is_own(node)
        }
        """The attributes and methods of its owner that it uses."""
        self.relied_on = _RELIED_ON & {called(node) for node in self.nodes}
        """The built-ins that it calls, which must be Python's own."""

    def is_own(self, attribute: ast.Attribute) -> bool:
        return isinstance(attribute.value, ast.Name) and attribute.value.id == self.owner


def _bound_by(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return "" if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.FunctionDef):
        return node.name
    return node.arg if isinstance(node, ast.arg) else ""


def called(node: ast.AST | None) -> str:
    """Names the function that this node calls. Empty for a method, and for any other node."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def method_called(node: ast.AST | None) -> str:
    return getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""


def is_looped_over(node: ast.AST, parent: ast.AST) -> bool:
    return isinstance(parent, (ast.For, ast.comprehension)) and parent.iter is node


def is_plain(body: Body) -> bool:
    is_shadowed = not body.relied_on.isdisjoint(body.bound)
    # A member called `count` would pass for a list's.
    is_shadowed |= body.bound[body.owner] > 1 or not body.members.isdisjoint(_ATTRIBUTES)
    return not is_shadowed and all(_is_plain(node, body) for node in body.nodes)


def _is_plain(node: ast.AST, body: Body) -> bool:
    parent = body.parents[node]
    is_called = isinstance(parent, ast.Call) and parent.func is node
    if isinstance(node, ast.Name) and node.id == body.owner:
        return isinstance(parent, ast.Attribute)
    if isinstance(node, ast.Name):
        return is_called or node.id in body.bound or node.id not in {"set", *_LAZY}
    if isinstance(node, ast.Attribute):
        is_read = isinstance(node.ctx, ast.Load) and (node.attr in _ATTRIBUTES or body.is_own(node))
        return is_read and (is_called or node.attr not in _LAZY)
    if isinstance(node, ast.Constant):
        return node.value is None or type(node.value) in (bool, int, str)
    if isinstance(node, ast.Compare):
        pairs = zip(node.ops, node.comparators)
        return all(_is_singleton(to) for how, to in pairs if isinstance(how, (ast.Is, ast.IsNot)))
    if isinstance(node, ast.GeneratorExp) or {called(node), method_called(node)} & _LAZY:
        return is_looped_over(node, parent) or called(parent) in _CONSUMERS
    return isinstance(node, _NODES)


def _is_singleton(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and (node.value is None or type(node.value) is bool)


def makes_text(body: Body) -> bool:
    """Whether it has any text of its own, beyond its docstring and its messages."""
    return any(_is_text(node) and not _is_message(node, body) for node in body.nodes)


def _is_text(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str)
    # `dict(rouge=1)` makes a text of its keyword.
    return isinstance(node, (ast.JoinedStr, ast.keyword)) or getattr(node, "id", "") == "str"


def _is_message(node: ast.AST, body: Body) -> bool:
    parent = body.parents[node]
    if isinstance(parent, ast.JoinedStr):
        return _is_message(parent, body)
    is_raised = isinstance(parent, ast.Call) and isinstance(body.parents[parent], ast.Raise)
    is_error = is_raised and called(parent).endswith("Error") and called(parent) not in body.bound
    return isinstance(parent, (ast.Expr, ast.Assert)) or is_error or called(parent) == "print"
