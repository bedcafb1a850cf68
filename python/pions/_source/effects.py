"""Which top-level names a statement reads and changes, told from its syntax alone."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Union

from pions._core.text import all_nodes, child_nodes

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

_BUILDING_METHODS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault"),
    *("sort", "reverse", "fill"),
}
_REMOVING_METHODS = {"remove", "pop", "popleft", "popitem", "discard", "clear"}
_VIEWING_FUNCTIONS = {"enumerate", "zip", "reversed"}
_VIEWING_METHODS = {"values", "items", "get", "setdefault"}


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    builds: set[str] = field(default_factory=set)
    """Changed in place, other than by removal."""
    empties: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    """Called by their bare name."""
    methods: set[str] = field(default_factory=set)
    attributes: set[tuple[str, str]] = field(default_factory=set)
    """Pairs such as ("outils", "compte"), which may name something in another file."""
    hands: set[tuple[str, str]] = field(default_factory=set)
    """The name of a function or method, and a name whose value it is given."""
    aliases: set[tuple[str, str]] = field(default_factory=set)
    """A name, and one whose value, or part of it, the first may stand for."""
    loop_names: set[str] = field(default_factory=set)
    """Kept apart from `binds`: nobody sets a constant with the variable of a `for`."""

    @property
    def mentions(self) -> set[str]:
        """Every name that it uses or sets, after a dot too."""
        return self.reads | self.binds | self.methods | {name for _, name in self.attributes}


@dataclass
class Body:
    """What a function does when it is called."""

    name: str
    outside: Effects
    changes_arguments: bool
    lends_arguments_to: set[str]

    def add(self, other: Body) -> None:
        for kind, names in vars(self.outside).items():
            names |= getattr(other.outside, kind)
        self.changes_arguments |= other.changes_arguments
        self.lends_arguments_to |= other.lends_arguments_to


def analyse(node: ast.stmt) -> tuple[Effects, list[Body]]:
    """Finds what running the statement does, and the functions in it, whose reads count as
    its own."""
    scope = _Scope([])
    scope.visit(node)
    scope.effects.reads -= scope.effects.loop_names
    return scope.effects, scope.bodies


def reached(names: Iterable[str], links: Mapping[str, Iterable[str]]) -> set[str]:
    """Gives the names, those that they link to, and so on."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += links.get(name, ())
    return found


def linked(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    links: dict[str, set[str]] = {}
    for name, other in pairs:
        links.setdefault(name, set()).add(other)
    return links


class _Scope(ast.NodeVisitor):
    def __init__(self, bodies: list[Body]) -> None:
        self.effects = Effects()
        self.bodies = bodies
        self.globals: set[str] = set()

    def generic_visit(self, node: ast.AST) -> None:
        for child in child_nodes(node):
            self.visit(child)

    visit_Constant = generic_visit

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self.effects.reads.add(node.id)
        else:
            self.effects.binds.add(node.id)

    def visit_Global(self, node: ast.Global) -> None:
        self.globals.update(node.names)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            self.effects.binds.add(alias.asname or alias.name.partition(".")[0])

    visit_ImportFrom = visit_Import

    def visit_Assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            if isinstance(target, ast.Name):
                self.effects.aliases.update((target.id, root) for root in _roots(node.value))
        self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.visit_Assign(ast.Assign([node.target], node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            self.effects.reads.add(node.target.id)
            self.effects.builds.add(node.target.id)
        else:
            self.visit(node.target)
        self.visit(node.value)

    def visit_For(self, node: ast.For | ast.comprehension) -> None:
        names = {part.id for part in all_nodes(node.target) if isinstance(part, ast.Name)}
        self.effects.loop_names |= names
        self.effects.aliases.update((name, root) for name in names for root in _roots(node.iter))
        for child in child_nodes(node):
            if child is not node.target:
                self.visit(child)

    visit_comprehension = visit_For

    def visit_ListComp(self, node: ast.expr) -> None:
        """Visits a comprehension. Its variables hide the same names outside only while it lasts."""
        outer_reads, outer_loop_names = self.effects.reads, self.effects.loop_names
        self.effects.reads, self.effects.loop_names = set(), set()
        self.generic_visit(node)
        iterated = _roots(node.generators[0].iter)  # type: ignore[attr-defined]
        outer_reads |= self.effects.reads - (self.effects.loop_names - iterated)
        self.effects.reads, self.effects.loop_names = outer_reads, outer_loop_names

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Store):
            self.effects.builds |= _roots(node)
        elif isinstance(node.ctx, ast.Del):
            self.effects.empties |= _roots(node)
        self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.effects.attributes.update((root, node.attr) for root in _roots(node.value))
        self.visit_Subscript(node)

    def visit_Call(self, node: ast.Call) -> None:
        given = [*node.args, *(keyword.value for keyword in node.keywords)]
        callee = ""
        if isinstance(node.func, ast.Name):
            callee = node.func.id
            self.effects.calls.add(callee)
        elif isinstance(node.func, ast.Attribute):
            callee = node.func.attr
            self.effects.methods.add(callee)
            given.append(node.func.value)
            if callee in _BUILDING_METHODS:
                self.effects.builds |= _roots(node.func.value)
            elif callee in _REMOVING_METHODS:
                self.effects.empties |= _roots(node.func.value)
        self.effects.hands.update((callee, root) for value in given for root in _roots(value))
        self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        outer_binds = set(self.effects.binds)
        first_body = len(self.bodies)
        self.generic_visit(node)
        self.effects.binds = outer_binds | {node.name}
        for body in self.bodies[first_body:]:
            if body.name == "__init__":
                body.name = node.name

    def visit_FunctionDef(self, node: Function) -> None:
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        for evaluated_now in (*getattr(node, "decorator_list", ()), *defaults):
            self.visit(evaluated_now)
        if not isinstance(node, ast.Lambda):
            self.effects.binds.add(node.name)
        body = self._body(node)
        self.bodies.append(body)
        self.effects.reads |= body.outside.reads
        self.effects.attributes |= body.outside.attributes

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def _body(self, node: Function) -> Body:
        scope = _Scope(self.bodies)
        parts: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        for part in parts:
            scope.visit(part)
        inside = scope.effects
        parameters = {part.arg for part in all_nodes(node.args) if isinstance(part, ast.arg)}
        local = (parameters | inside.binds | scope.effects.loop_names) - scope.globals
        built = reached(inside.builds, linked(inside.aliases))
        outside = Effects(
            # A variable may hide the very function that it calls, which its repair will need.
            reads=(inside.reads - local) | (inside.calls & inside.binds - parameters),
            binds=inside.binds - local,
            builds=built - local,
            calls=inside.calls - local,
            methods=inside.methods,
            attributes=inside.attributes,
            hands={(callee, name) for callee, name in inside.hands if name not in local},
        )
        lent = {callee for callee, name in inside.hands if name in parameters}
        return Body(getattr(node, "name", ""), outside, bool(built & parameters), lent)


def _roots(value: ast.expr) -> set[str]:
    """The names whose value, or part of it, an expression may be: "grille" for `grille[0]`."""
    if isinstance(value, ast.Name):
        return {value.id}
    if isinstance(value, (ast.Subscript, ast.Attribute, ast.Starred)):
        return _roots(value.value)
    if isinstance(value, ast.Call):
        if isinstance(value.func, ast.Name) and value.func.id in _VIEWING_FUNCTIONS:
            return {root for argument in value.args for root in _roots(argument)}
        if isinstance(value.func, ast.Attribute) and value.func.attr in _VIEWING_METHODS:
            return _roots(value.func.value)
    return set()
