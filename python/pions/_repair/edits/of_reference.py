"""Edits that borrow one short expression or statement from the reference.

Its variables are renamed to those of the student's that take the same values, as the Clara and
Refactory papers do. A repair may borrow only so much of it: the rest is the student's own work.
"""

from __future__ import annotations

import ast
import builtins
import copy
from collections.abc import Iterator, Mapping, Set
from itertools import islice, product
from typing import Any, NamedTuple

from pions._repair.edits.draft import Draft, Observations
from pions._repair.edits.edit import COMMON, MOST_BORROWED, RARE, Edit, EditKind

_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Raise)
_COMPUTED = (ast.BinOp, ast.Subscript, ast.Call)
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
_MOST_NAMESAKES, _MOST_RENAMINGS, _MOST_FRAGMENTS = 2, 3, 12


class Model(NamedTuple):
    """One function of the reference, and what was seen when it ran on the student's cases."""

    function: ast.FunctionDef
    facts: Observations


class _Fragment(NamedTuple):
    """A part of the reference, written with the student's variables."""

    node: Any
    text: str
    rarity: int
    share: float
    """Of the reference's size."""

    def priced(self, edit: Edit) -> Edit:
        return edit._replace(rarity=max(edit.rarity, self.rarity), borrowed=self.share)


def edits(draft: Draft, facts: Observations, model: Model) -> Iterator[Edit]:
    if not isinstance(draft.function.body, list):
        return
    lender = _Lender(draft, facts, model)
    nodes = [node for statement in lender.body for node in ast.walk(statement)]
    for test in lender.fragments(_tests(nodes)):
        yield from map(test.priced, _with_test(draft, test.text))
    for statement in lender.fragments([node for node in nodes if _is_short_statement(node)]):
        yield from map(statement.priced, _with_statement(draft, statement))
    loops = [node for node in nodes if isinstance(node, (ast.For, ast.comprehension))]
    for values in lender.fragments([loop.iter for loop in loops]):
        yield from map(values.priced, _with_loop_over(draft, values.text))
    for value in lender.fragments([node for node in nodes if _is_computed(node)]):
        for node in draft.nodes:
            if _is_computed(node) and not isinstance(draft.parent[node], ast.Expr):
                text = value.text if isinstance(node, ast.BinOp) else _operand(value)
                yield value.priced(draft.replace(node, text, EditKind.COMPUTATION, RARE))


def _tests(nodes: list[ast.AST]) -> list[ast.AST]:
    whole = [node.test for node in nodes if isinstance(node, (ast.If, ast.While, ast.IfExp))]
    parts = [each for node in nodes if isinstance(node, ast.BoolOp) for each in node.values]
    return [*whole, *parts, *(node for node in nodes if isinstance(node, ast.Compare))]


def _is_short_statement(node: ast.AST) -> bool:
    if isinstance(node, ast.If):
        return not node.orelse and len(node.body) == 1 and isinstance(node.body[0], _SIMPLE)
    return isinstance(node, _SIMPLE)


def _is_computed(node: ast.AST) -> bool:
    return isinstance(node, _COMPUTED) and not isinstance(getattr(node, "ctx", None), ast.Store)


def _operand(fragment: _Fragment) -> str:
    return f"({fragment.text})" if isinstance(fragment.node, ast.BinOp) else fragment.text


def _statements(draft: Draft) -> Iterator[Any]:
    """Yields the student's statements that start a line, and are no `elif`."""
    for node in draft.nodes:
        is_own_line = isinstance(node, ast.stmt) and draft.starts_its_line(node)
        if is_own_line and not draft.text.startswith("elif", draft.start(node)):
            yield node


def _with_test(draft: Draft, test: str) -> Iterator[Edit]:
    for node in draft.nodes:
        if isinstance(node, (ast.If, ast.While)):
            own = draft.of(node.test)
            own = f"({own})" if isinstance(node.test, ast.BoolOp) else own
            yield draft.replace(node.test, test, EditKind.CONDITION, COMMON)
            yield draft.replace(node.test, f"not ({test})", EditKind.CONDITION, RARE)
            for word in ("and", "or"):
                yield draft.replace(node.test, f"({test}) {word} {own}", EditKind.NO_TEST, RARE)
    for node in _statements(draft):
        indent, span = draft.indent(node), (draft.line_start(node), draft.line_end(node))
        guarded = f"{indent}if {test}:\n{draft.lines_at(node, indent + _step(draft))}"
        yield draft.edit(node, span, guarded, EditKind.NO_GUARD, COMMON)


def _with_statement(draft: Draft, fragment: _Fragment) -> Iterator[Edit]:
    text = fragment.text.replace("\n    ", "\n" + _step(draft))
    for node in _statements(draft):
        if isinstance(node, (*_SIMPLE, ast.Pass)):
            lines = text.replace("\n", "\n" + draft.indent(node))
            is_alike = type(node) is type(fragment.node) or isinstance(node, ast.Pass)
            yield draft.replace(node, lines, EditKind.COMPUTATION, COMMON if is_alike else RARE)
        if not isinstance(fragment.node, _JUMPS):
            yield draft.insert_before(node, text, EditKind.NO_STEP, COMMON)
    for _, block in draft.blocks:
        last: Any = next((node for node in reversed(block) if node in draft.nodes), None)
        if last in _statements(draft) and not isinstance(last, _JUMPS):
            edit = draft.insert_after(last, text, EditKind.NO_STEP, COMMON)
            kind = EditKind.NO_RETURN if isinstance(fragment.node, ast.Return) else edit.kind
            yield edit._replace(kind=kind, line=last.end_lineno - 1)
    for node in _statements(draft):
        if isinstance(node, ast.If) and not node.orelse and not isinstance(fragment.node, ast.If):
            yield draft.insert_after(node, f"else:\n{_step(draft)}{text}", EditKind.NO_TEST, RARE)


def _with_loop_over(draft: Draft, values: str) -> Iterator[Edit]:
    for node in draft.nodes:
        if isinstance(node, ast.For):
            yield draft.replace(node.iter, values, EditKind.LOOP, COMMON)
            span = draft.start(node.target), draft.end(node.iter)
            for target in getattr(node.target, "elts", ()):
                yield draft.edit(node, span, f"{draft.of(target)} in {values}", EditKind.LOOP, RARE)
        elif isinstance(node, ast.While):
            span = draft.start(node), draft.text.index(":", draft.end(node.test))
            yield draft.edit(node, span, f"for _ in {values}", EditKind.LOOP, COMMON)


def _step(draft: Draft) -> str:
    """One level of the student's indentation."""
    return draft.indent(draft.function.body[0])[len(draft.indent(draft.function)) :] or "    "


class _Lender:
    def __init__(self, draft: Draft, facts: Observations, model: Model) -> None:
        self._draft, self._facts, self._seen = draft, facts, model.facts
        self.body = [
            node
            for node in model.function.body
            if not isinstance(node, ast.Assert)
            and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ]
        self._size = sum(map(_size, self.body))
        self._parameters = dict(
            zip((each.arg for each in model.function.args.args), draft.parameters)
        )
        self._own = {name for node in self.body for name in _names(node, ast.Store)}
        self._own |= {each.arg for each in model.function.args.args}

    def fragments(self, nodes: list[Any]) -> Iterator[_Fragment]:
        distinct = {ast.dump(node): node for node in nodes}.values()
        short = [node for node in distinct if _size(node) <= MOST_BORROWED * self._size]
        for node in short[:_MOST_FRAGMENTS]:
            for rank, renamed in enumerate(islice(self._renamings(node), _MOST_RENAMINGS)):
                rarity = RARE if rank else COMMON
                yield _Fragment(node, ast.unparse(renamed), rarity, _size(node) / self._size)

    def _renamings(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yields the node in the student's terms, the likeliest first.

        The reference's `tab[i]` may be a variable of the student's, and the other way round.
        """
        items = {}
        for text in (ast.unparse(each) for each in ast.walk(node) if _is_computed(each)):
            best = self._namesakes(text)[:1] if text in self._seen.values else []
            if best and self._likeness(text, best[0]) > 1:
                items[text] = best[0]
        scopes = [each.target for each in ast.walk(node) if isinstance(each, ast.comprehension)]
        inner = {name for target in scopes for name in _names(target)}
        for whole in (items, {}) if items else ({},):
            rest = _Renamer(dict.fromkeys(whole, "")).visit(copy.deepcopy(node))
            names = [name for name in _names(rest) if name and name not in inner]
            for chosen in product(*map(self._options, names)):
                yield _Renamer({**whole, **dict(zip(names, chosen))}).visit(copy.deepcopy(node))

    def _options(self, name: str) -> list[str]:
        if name in self._parameters:
            return [self._parameters[name]]
        if name in self._own:
            return self._namesakes(name)[:_MOST_NAMESAKES]
        if name in self._facts.outside or name in vars(builtins):
            return [name]
        # A constant of the reference's may have another name in the copy.
        kind = self._seen.outside.get(name)
        alike = [each for each, other in self._facts.outside.items() if other == kind]
        return alike[:_MOST_NAMESAKES] if kind in ("list", "int", "str") else []

    def _namesakes(self, name: str) -> list[str]:
        """Ranks the student's variables that may stand for this one of the reference's."""
        theirs = dict.fromkeys([*self._draft.variables, *self._facts.values])
        able = [each for each in theirs if self._likeness(name, each) > 0]
        return sorted(able, key=lambda each: -self._likeness(name, each))

    def _likeness(self, name: str, other: str) -> float:
        """Scores two variables: over 1 if they share values, and 0 if their types differ."""
        types, their_types = self._seen.types.get(name), self._facts.types.get(other)
        if types and their_types and not _alike(types) & _alike(their_types):
            return 0.0
        ours, theirs = self._seen.values.get(name, set()), self._facts.values.get(other, set())
        shared = len(ours & theirs) / max(len(ours | theirs), 1)
        is_parameter = other in self._draft.parameters
        return (1 + shared if shared else 0.5) + (name == other) / 4 - is_parameter / 3


def _alike(types: Set[str]) -> set[str]:
    return {"list" if each == "tuple" else each for each in types}


def _size(node: ast.AST) -> int:
    return sum(isinstance(each, (ast.stmt, ast.expr)) for each in ast.walk(node))


def _names(node: ast.AST, context: type = ast.expr_context) -> list[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return list(dict.fromkeys(each.id for each in found if isinstance(each.ctx, context)))


class _Renamer(ast.NodeTransformer):
    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if (text := ast.unparse(node)) in self._names:
            return ast.Name(self._names[text], node.ctx)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self._names.get(node.id, node.id), node.ctx)
