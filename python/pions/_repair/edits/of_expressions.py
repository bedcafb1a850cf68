"""Edits inside one expression: an operator, a constant, a bound, an index, a conversion."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any

from pions._repair.edits.draft import Draft, Observations
from pions._repair.edits.edit import CERTAIN, COMMON, EVIDENT, FAR_FETCHED, RARE, Edit, EditKind
from pions._student.call.constructs import called_name

# For each operator: those that it is often taken for, then the others.
_COMPARISONS = {
    ast.Eq: ("!=", "<=,>=,<,>,in"),
    ast.NotEq: ("==", "<,>,<=,>=,not in"),
    ast.Lt: ("<=,>", ">=,==,!="),
    ast.LtE: ("<,>=,==", ">,!="),
    ast.Gt: (">=,<,!=", "<=,=="),
    ast.GtE: (">,<=,==", "<,!="),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
    ast.Is: ("==,is not", "in"),
    ast.IsNot: ("!=,is", "not in"),
}
OPERATORS = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("+", "//"),
    ast.Div: ("//", "*", "%"),
    ast.FloorDiv: ("/", "%"),
    ast.Mod: ("//",),
    ast.Pow: ("*",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
    ast.BitXor: ("**",),
}
_TRUTHS = {"true": "True", "vrai": "True", "false": "False", "faux": "False"}
_TAKE_BOUNDS = ("range", "randint", "randrange", "pop", "insert", "sample")
_VALUES = (ast.Constant, ast.List, ast.Tuple)
_CONVERSIONS = ("list", "set", "sorted", "str", "int", "eval", "print")
_SEQUENCES = {"list", "tuple", "str"}


def edits(draft: Draft, facts: Observations) -> Iterator[Edit]:
    for node in draft.nodes:
        if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            yield from _by_role(draft, node, facts)
        if edits_of := _BY_KIND.get(type(node)):
            yield from edits_of(draft, node)


def _comparison(draft: Draft, node: ast.Compare) -> Iterator[Edit]:
    sides = [node.left, *node.comparators]
    for left, operator, right in zip(sides, node.ops, sides[1:]):
        often, seldom = _COMPARISONS[type(operator)]
        # Truths are not ranked.
        seldom = "" if isinstance(left, ast.Compare) else seldom
        for rarity, signs in ((EVIDENT, often), (RARE, seldom)):
            for sign in filter(None, signs.split(",")):
                yield draft.replace_sign(left, right, sign, EditKind.COMPARISON, rarity)
        limit = getattr(right, "value", None)
        if type(limit) is int and isinstance(operator, (ast.Lt, ast.GtE)):
            # `n < 2` is `n <= 1`, whose operator may be the wrong one.
            sign = "==" if isinstance(operator, ast.Lt) else "!="
            text = f"{draft.of(left)} {sign} {limit - 1}"
            yield draft.edit(
                right, (draft.start(left), draft.end(right)), text, EditKind.COMPARISON, RARE
            )
        if draft.of(right) in ("[]", "()") and isinstance(operator, (ast.Eq, ast.NotEq)):
            # An empty list is not equal to an empty tuple.
            text = f"len({draft.of(left)}) {'==' if isinstance(operator, ast.Eq) else '!='} 0"
            yield draft.replace(node, text, EditKind.TYPE, COMMON)
        if isinstance(operator, (ast.In, ast.NotIn)):
            yield draft.swap(left, right, EditKind.SWAP, RARE)
        options = right.values if isinstance(right, ast.BoolOp) else []
        if options and all(isinstance(each, _VALUES) for each in options):
            # `colour == ("rouge" or "vert")`
            text = _among(draft, left, operator, options)
            yield draft.replace(node, text, EditKind.CONDITION, CERTAIN)
    if len(sides) > 2:
        # `x in seen == True` chains two comparisons.
        for first, last in ((sides[0], sides[-2]), (sides[1], sides[-1])):
            kept = draft.text[draft.start(first) : draft.end(last)]
            yield draft.replace(node, kept, EditKind.CONDITION, COMMON)
            yield draft.replace(node, f"not {kept}", EditKind.CONDITION, RARE)


def _and_or(draft: Draft, node: ast.BoolOp) -> Iterator[Edit]:
    word, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    first, *rest = node.values
    if len(rest) > 1:
        text = f" {other} ".join(map(draft.of, node.values))
        yield draft.replace(node, text, EditKind.CONDITION, COMMON)
    for left, right in zip(node.values, rest):
        yield draft.replace_sign(left, right, other, EditKind.CONDITION, EVIDENT)
        yield draft.swap(left, right, EditKind.ORDER, COMMON)
    if isinstance(draft.parent[node], ast.Return) and len(rest) == 1:
        yield draft.replace_sign(first, rest[0], ",", EditKind.ONE_RESULT, RARE)
    for dropped in node.values:
        kept = (
            draft.operand(each) if isinstance(each, ast.BoolOp) else draft.of(each)
            for each in node.values
            if each is not dropped
        )
        yield draft.replace(node, f" {word} ".join(kept), EditKind.CONDITION, RARE)
    if isinstance(first, ast.Compare) and all(isinstance(each, _VALUES) for each in rest):
        # `colour == "rouge" or "vert"`
        text = _among(draft, first.left, first.ops[0], [first.comparators[-1], *rest])
        yield draft.replace(node, text, EditKind.BARE_ALTERNATIVE, CERTAIN)


def _among(draft: Draft, value: ast.expr, operator: ast.cmpop, options: list[ast.expr]) -> str:
    sign = "not in" if isinstance(operator, (ast.NotEq, ast.NotIn)) else "in"
    return f"{draft.of(value)} {sign} ({', '.join(map(draft.of, options))})"


def _arithmetic(draft: Draft, node: ast.BinOp) -> Iterator[Edit]:
    for rarity, sign in enumerate(OPERATORS.get(type(node.op), ()), EVIDENT):
        yield draft.replace_sign(node.left, node.right, sign, EditKind.OPERATOR, rarity)
    is_offset = isinstance(node.right, ast.Constant) and node.right.value == 1
    kind, rarity = (EditKind.BOUND, EVIDENT) if is_offset else (EditKind.OPERATOR, RARE)
    yield draft.replace(node, draft.of(node.left), kind, rarity)
    if not is_offset:
        yield draft.replace(node, draft.of(node.right), EditKind.OPERATOR, RARE)
        yield draft.swap(node.left, node.right, EditKind.SWAP, RARE)
    if isinstance(draft.parent[node], ast.Return) and isinstance(node.op, ast.Add):
        yield draft.replace_sign(node.left, node.right, ",", EditKind.ONE_RESULT, RARE)


def _unary(draft: Draft, node: ast.UnaryOp) -> Iterator[Edit]:
    kind = EditKind.CONDITION if isinstance(node.op, ast.Not) else EditKind.OPERATOR
    yield draft.replace(node, draft.of(node.operand), kind, COMMON)
    if draft.of(node) == "-1":
        yield draft.replace(node, "0", EditKind.VALUE, EVIDENT)


def _constant(draft: Draft, node: ast.Constant) -> Iterator[Edit]:
    value, parent = node.value, draft.parent[node]
    if isinstance(value, bool):
        yield draft.replace(node, str(not value), EditKind.VALUE, EVIDENT)
    elif isinstance(value, int):
        is_bound = called_name(parent) in _TAKE_BOUNDS or isinstance(parent, ast.Slice)
        kind = EditKind.BOUND if is_bound else EditKind.VALUE
        kind = EditKind.INDEX if isinstance(parent, ast.Subscript) else kind
        for other in (value - 1, value + 1):
            if other or not isinstance(parent, ast.UnaryOp):
                yield draft.replace(node, str(other), kind, EVIDENT if other >= 0 else COMMON)
        if isinstance(parent, (ast.Subscript, ast.Compare)):
            for name in draft.visible(node):
                yield draft.replace(node, name, EditKind.VARIABLE, FAR_FETCHED)
    elif isinstance(value, str) and value.lower() in _TRUTHS:
        yield draft.replace(node, _TRUTHS[value.lower()], EditKind.TYPE, EVIDENT)
    elif isinstance(value, str) and (value.isdecimal() or value in draft.variables):
        yield draft.replace(node, value, EditKind.TYPE, COMMON)
    elif value == "" and isinstance(parent, ast.Assign):
        yield draft.replace(node, "[]", EditKind.TYPE, RARE)


def _display(draft: Draft, node: ast.List | ast.Tuple) -> Iterator[Edit]:
    items = ", ".join(map(draft.of, node.elts))
    if isinstance(node.ctx, ast.Load):
        is_list, is_single = isinstance(node, ast.List), len(node.elts) == 1
        other = f"({items}{',' * is_single})" if is_list else f"[{items}]"
        yield draft.replace(node, other, EditKind.TYPE, COMMON if len(node.elts) < 2 else RARE)
        if is_single:
            yield draft.replace(node, items, EditKind.TYPE, COMMON)
            yield draft.replace(node, "[]" if is_list else "()", EditKind.VALUE, COMMON)
    if len(node.elts) == 2:
        yield draft.swap(node.elts[0], node.elts[1], EditKind.SWAP, COMMON)


def _dictionary(draft: Draft, node: ast.Dict) -> Iterator[Edit]:
    if not node.keys:
        yield from (draft.replace(node, other, EditKind.TYPE, RARE) for other in ("[]", "set()"))


def _subscript(draft: Draft, node: ast.Subscript) -> Iterator[Edit]:
    if isinstance(node.value, ast.Subscript):
        yield draft.swap(node.value.slice, node.slice, EditKind.SWAP, COMMON)
    if isinstance(node.ctx, ast.Load):
        whole, index = draft.of(node.value), draft.of(node.slice)
        yield draft.replace(node, index, EditKind.INDEX_OR_ITEM, RARE)
        yield draft.replace(node, whole, EditKind.INDEX_OR_ITEM, RARE)
        yield draft.replace(node, f"{whole}({index})", EditKind.CALL, FAR_FETCHED)


def _call(draft: Draft, node: ast.Call) -> Iterator[Edit]:
    name, arguments = called_name(node), node.args
    if name == "input" or (name == "print" and isinstance(draft.parent[node], ast.Expr)):
        return
    if isinstance(node.func, ast.Attribute) and not arguments:
        yield draft.replace(node, draft.of(node.func.value), EditKind.CALL, RARE)
    if len(arguments) == 1:
        is_whole = isinstance(draft.parent[node], ast.stmt)
        inner = draft.of(arguments[0]) if is_whole else draft.operand(arguments[0])
        yield draft.replace(node, inner, EditKind.CALL, COMMON if name in _CONVERSIONS else RARE)
        if name in draft.variables:
            yield draft.replace(node, f"{name}[{draft.of(arguments[0])}]", EditKind.CALL, EVIDENT)
    for first, second in zip(arguments, arguments[1:]):
        yield draft.swap(first, second, EditKind.SWAP, RARE)
    if name == "range" and arguments:
        for parameter in draft.parameters:
            yield draft.replace(arguments[-1], f"len({parameter})", EditKind.BOUND, RARE)
    if name == "range" and len(arguments) == 1:
        yield draft.replace(arguments[0], f"1, {draft.of(arguments[0])}", EditKind.BOUND, RARE)
    if name == "range" and len(arguments) == 2:
        yield draft.replace(node, f"range({draft.of(arguments[1])})", EditKind.BOUND, RARE)
        yield draft.replace(arguments[1], f"{draft.of(arguments[1])}, -1", EditKind.BOUND, RARE)


def _attribute(draft: Draft, node: ast.Attribute) -> Iterator[Edit]:
    is_method = any(hasattr(kind, node.attr) for kind in (list, str, dict))
    if is_method and getattr(draft.parent[node], "func", None) is not node:
        is_idle = isinstance(draft.parent[node], ast.Expr)
        yield draft.replace(
            node, f"{draft.of(node)}()", EditKind.CALL, CERTAIN if is_idle else COMMON
        )


_BY_KIND: dict[type, Callable[[Draft, Any], Iterator[Edit]]] = {
    ast.Compare: _comparison,
    ast.BoolOp: _and_or,
    ast.BinOp: _arithmetic,
    ast.UnaryOp: _unary,
    ast.Constant: _constant,
    ast.List: _display,
    ast.Tuple: _display,
    ast.Dict: _dictionary,
    ast.Subscript: _subscript,
    ast.Call: _call,
    ast.Attribute: _attribute,
}


def _by_role(draft: Draft, node: ast.expr, facts: Observations) -> Iterator[Edit]:
    """Edits that depend on what the expression is used for."""
    parent, text = draft.parent[node], draft.of(node)
    types = _types(node, facts)
    may_be_number = not isinstance(node, ast.Constant) and (not types or "int" in types)
    is_argument = node in getattr(parent, "args", ()) if isinstance(parent, ast.Call) else False
    is_index = getattr(parent, "slice", None) is node and not isinstance(node, ast.Slice)
    is_bound = isinstance(parent, ast.Slice) or (
        is_argument and called_name(parent) in _TAKE_BOUNDS
    )
    is_compared = isinstance(parent, ast.Compare)
    is_count = "int" in types and isinstance(parent, (ast.Compare, ast.Return, ast.Assign))
    if may_be_number and (is_bound or is_index or is_count):
        for offset in (" + 1", " - 1"):
            yield draft.replace(node, text + offset, EditKind.BOUND, COMMON if is_bound else RARE)
    is_returned = isinstance(
        draft.parent[parent] if type(parent) is ast.Tuple else parent, ast.Return
    )
    if "int" in types and is_returned:
        # Some things were counted twice, and another variable already says how many.
        for name in draft.visible(node):
            if name != text and "int" in facts.types.get(name, ()) and draft.is_kept(name):
                yield draft.replace(node, f"{text} - {name}", EditKind.COUNTED_TWICE, RARE)
    is_tested = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_tested and not isinstance(node, ast.UnaryOp):
        is_simple = isinstance(node, ast.Compare) and len(node.ops) == 1
        if not is_simple:
            yield draft.replace(node, f"not {draft.operand(node)}", EditKind.CONDITION, COMMON)
    if isinstance(parent, ast.If) and isinstance(node, ast.Compare):
        flags = (name for name in draft.visible(node) if "bool" in facts.types.get(name, ()))
        yield from (draft.replace(node, name, EditKind.VARIABLE, RARE) for name in flags)
    if isinstance(parent, ast.Return) and isinstance(node, (ast.Name, ast.Call, ast.ListComp)):
        yield draft.replace(node, f"not {text}", EditKind.CONDITION, RARE)
        yield draft.replace(node, f"list({text})", EditKind.TYPE, RARE)
    if isinstance(parent, ast.Return) and types & _SEQUENCES:
        yield draft.replace(node, f"{draft.operand(node)}[::-1]", EditKind.REVERSED, COMMON)
    if getattr(parent, "iter", None) is node:
        yield from _iterated(draft, node)
    if types & _SEQUENCES and (is_bound or is_compared or isinstance(parent, ast.Return)):
        yield draft.replace(node, f"len({text})", EditKind.TYPE, COMMON if is_bound else RARE)
    if isinstance(node, ast.Name) and (is_compared or is_argument):
        yield from _item_for_index(draft, node, facts)
    if isinstance(node, ast.Compare):
        yield from _items_compared(draft, node, facts)
    yield from _converted(draft, node, types)


def _types(node: ast.expr, facts: Observations) -> set[str]:
    if isinstance(node, ast.Name):
        return facts.types_of(node.id)
    if isinstance(node, ast.BinOp):
        return _types(node.left, facts)
    return {"int"} if called_name(node) in ("len", "index", "count", "sum", "randint") else set()


def _iterated(draft: Draft, node: ast.expr) -> Iterator[Edit]:
    text = draft.of(node)
    if isinstance(node, ast.Call) and called_name(node) == "range":
        if node.args and called_name(node.args[-1]) == "len":
            measured: Any = node.args[-1]
            for each in measured.args:
                yield draft.replace(node, draft.of(each), EditKind.INDEX_OR_ITEM, RARE)
    else:
        for wrapped in (f"range(len({text}))", f"range({text})", f"enumerate({text})"):
            yield draft.replace(node, wrapped, EditKind.INDEX_OR_ITEM, RARE)
        yield draft.replace(node, f"list({text})", EditKind.SHARED_LIST, COMMON)
    yield draft.replace(node, f"reversed({text})", EditKind.ORDER, FAR_FETCHED)


def _item_for_index(draft: Draft, node: ast.Name, facts: Observations) -> Iterator[Edit]:
    types = _types(node, facts)
    outer = (each.id for each in draft.nodes if isinstance(each, ast.Name))
    for other in dict.fromkeys([*draft.visible(node), *filter(facts.outside.get, outer)]):
        theirs = facts.types_of(other)
        if "int" in types and theirs & _SEQUENCES:
            yield draft.replace(node, f"{other}[{node.id}]", EditKind.INDEX_OR_ITEM, RARE)
        if "int" in theirs and types & _SEQUENCES:
            yield draft.replace(node, f"{node.id}[{other}]", EditKind.INDEX_OR_ITEM, RARE)


def _items_compared(draft: Draft, node: ast.Compare, facts: Observations) -> Iterator[Edit]:
    """Compares two lists item by item, in a loop that compares them whole."""
    left, right = node.left, node.comparators[-1]
    loop = draft.loop_around(node)
    if isinstance(loop, ast.For) and all(_types(e, facts) & _SEQUENCES for e in (left, right)):
        index = f"[{draft.of(loop.target)}]"
        text = index.join([draft.of(left), draft.text[draft.end(left) : draft.end(right)], ""])
        yield draft.replace(node, text, EditKind.INDEX_OR_ITEM, COMMON)


def _converted(draft: Draft, node: ast.expr, types: set[str]) -> Iterator[Edit]:
    parent, text = draft.parent[node], draft.of(node)
    if called_name(node) == "input":
        yield draft.replace(node, f"int({text})", EditKind.TYPE, COMMON)
    if isinstance(node, ast.Name) and "list" in types and isinstance(parent, ast.Assign):
        yield draft.replace(node, f"list({text})", EditKind.SHARED_LIST, COMMON)
    is_added = isinstance(getattr(parent, "op", None), ast.Add)
    if is_added and isinstance(node, (ast.Name, ast.Subscript, ast.Call)):
        for wrapped in (f"[{text}]", f"({text},)", f"str({text})"):
            yield draft.replace(node, wrapped, EditKind.TYPE, FAR_FETCHED)
