"""Chooses the statements that a function may need. The rest of the program is never run."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pions._source.effects import DEFINITIONS, IMPORTS, Body, reached
from pions._source.program import Program, Statement
from pions._source.source import module_parts

_READ_NAMES_FROM_TEXT = {"eval", "exec", "globals"}
_LONGEST_PALETTE = 100
_MOST_SPARE = 100


class Selection:
    """With `as_defined`, constants keep the value that they had when the function was defined."""

    def __init__(self, program: Program, graded: Sequence[str], as_defined: bool) -> None:
        self.as_defined = as_defined
        self.program = program
        self.graded = graded
        self._rank = {statement: rank for rank, statement in enumerate(program.statements)}
        self._defined = {name for each in program.statements for name in defined_by(each)}
        self._modules = self._module_names()
        bodies = program.bodies_reached(graded)
        self.called = {*graded, *(name for body in bodies for name in body.outside.calls)}
        """Names that must go on meaning a function."""
        self.read = {*graded, *(name for body in bodies for name in _read_by_body(body))}
        """What the functions themselves read, without what serves to compute it."""
        self.tested = self._tested()
        """The graded functions, but for those that set the program up for the others."""
        self.written = _written_by(program.bodies_reached(self.tested))
        """The function's own working variables, such as a counter."""
        last = {name: rank for each, rank in self._rank.items() for name in defined_by(each)}
        definitions = [last[name] for name in graded if name in last]
        self._first_definition = min(definitions, default=-1)
        self.last_definition = max(definitions, default=-1)
        self.sets = self._names_set_by_each()
        self.names: set[str] = set()
        self.needed: set[Statement] = set()
        self._gather()
        stars = (each for each in program.statements if "*" in each.effects.binds)
        run = self.needed.union(stars, islice(self._spare(), _MOST_SPARE))
        self.to_run = [each for each in program.statements if each in run]

    def follows_definition(self, statement: Statement) -> bool:
        return self._rank[statement] > self.last_definition

    def follows_a_definition(self, statement: Statement) -> bool:
        return self._rank[statement] > self._first_definition

    def _tested(self) -> set[str]:
        used = [self.program.bodies_reached([name]) for name in self.graded]
        written = list(map(_written_by, used))
        expected: set[str] = set()
        for bodies, own in zip(used, written):
            expected |= {name for body in bodies for name in body.outside.reads} - own
        return {name for name, own in zip(self.graded, written) if own.isdisjoint(expected)}

    def constants_changed_below(self) -> list[str]:
        """Names the constants that are set above the function, and again before its first use."""
        above: set[str] = set()
        below: set[str] = set()
        for statement in self.needed:
            if not (defined_by(statement) or _is_placeholder(statement.node)):
                (below if self.follows_definition(statement) else above).update(
                    self.sets[statement]
                )
        return sorted(above & below & self.names)

    def _names_set_by_each(self) -> dict[Statement, set[str]]:
        """Gives the names that each statement counts as setting.

        Once the program has started to use the function, its constants keep their value: what comes
        next is a game, a test or another exercise.
        """
        statements = self.program.statements
        uses = (rank for rank, each in enumerate(statements) if self._uses_graded(each))
        first_use = next(uses, len(statements))
        frozen_from = self.last_definition + 1 if self.as_defined else first_use
        sets = {}
        settled: set[str] = set()
        counters: set[str] = set()
        for rank, statement in enumerate(statements):
            bound, built = self._bound_by(statement), self.program.changed_in_place_by(statement)
            set_up, built_up = self.program.set_up_by(statement, avoiding=self.tested)
            direct, indirect = bound | built, set_up | built_up
            if rank < frozen_from:
                sets[statement] = direct | indirect
                if not _is_placeholder(statement.node):
                    settled |= direct
                elif isinstance(getattr(statement.node, "value", None), ast.Constant):
                    counters |= direct
                continue
            # A `main()` may set things up before it plays. A score that it adds to is no set-up.
            names = (direct - settled) | (indirect if rank == first_use else indirect - settled)
            scores = names & counters & (built | built_up | self.written)
            attributes = built & self._defined if isinstance(statement.node, ast.Assign) else set()
            sets[statement] = (names - scores) | defined_by(statement) | attributes
        return sets

    def _bound_by(self, statement: Statement) -> set[str]:
        """Leaves out `victoire = victoire(a, b)` and a game's `sum = 0`."""
        if isinstance(statement.node, IMPORTS) or _may_wrap_function(statement.node):
            return set(statement.effects.binds)
        built_in = vars(builtins) if self.follows_a_definition(statement) else ()
        rebound = statement.effects.binds & self.called - defined_by(statement)
        spoilt = {name for name in rebound if name in self._defined or name in built_in}
        return statement.effects.binds - spoilt

    def _uses_graded(self, statement: Statement) -> bool:
        if statement.file or not self.follows_definition(statement):
            return False
        if isinstance(statement.node, DEFINITIONS):
            return False
        called = {body.name for body in self.program.bodies_run_by(statement)}
        mentioned = statement.effects.reads - statement.effects.builds
        return not (called | mentioned).isdisjoint(self.tested)

    def _gather(self) -> None:
        setters = defaultdict(list)
        for statement, names in self.sets.items():
            for name in names:
                setters[name].append(statement)
        links = {
            name: set().union(*map(self._read_by, statements))
            for name, statements in setters.items()
        }
        links.update(dict.fromkeys(_READ_NAMES_FROM_TEXT, self._defined))
        self.names = reached(self.graded, links)
        self.needed = {statement for name in self.names for statement in setters.get(name, ())}

    def _read_by(self, statement: Statement) -> set[str]:
        effects = statement.effects
        names = effects.reads | {name for root, name in effects.attributes if root in self._modules}
        if isinstance(statement.node, ast.ImportFrom):
            # In the file that it comes from, a renamed function has its first name.
            names.add(statement.node.names[0].name)
        return names

    def _module_names(self) -> set[str]:
        """Gives the names that may stand for one of the student's other files."""
        names = {part for source in self.program.sources for part in module_parts(source.name)}
        for statement in self.program.statements:
            if isinstance(statement.node, IMPORTS):
                aliases = statement.node.names
                names |= {a.asname for a in aliases if a.asname and a.name.split(".")[-1] in names}
        return names

    def _spare(self) -> Iterator[Statement]:
        """Yields what is harmless, and that the engine looks for among the function's globals.

        That is the copy's own palette, then the helpers that a repair may have to call.
        """
        unused = [e for e in self.program.statements if e.effects.binds.isdisjoint(self.names)]
        yield from (each for each in unused if is_written_out(each.node))
        yield from (each for each in unused if _is_plain_function(each.node))


def _read_by_body(body: Body) -> set[str]:
    """Gives the names that a function reads, and its attributes, which may be another file's
    variables.
    """
    return body.outside.reads | {name for _, name in body.outside.attributes}


def _written_by(bodies: Iterable[Body]) -> set[str]:
    return {name for body in bodies for name in body.outside.binds | body.outside.builds}


def defined_by(statement: Statement) -> set[str]:
    """The functions and classes that a statement defines, under an `if` or a `try` too."""
    node = statement.node
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return statement.effects.binds
    return {body.name for body in statement.bodies} & statement.effects.binds


def _may_wrap_function(node: ast.stmt) -> bool:
    """Whether it may bind a function, as `positionnement = version_2` or `compte = cache(compte)`
    do.
    """
    if not (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)):
        return False
    given = node.value.args if isinstance(node.value, ast.Call) else []
    name = node.targets[0].id
    wraps = any(isinstance(each, ast.Name) and each.id == name for each in given)
    return wraps or isinstance(node.value, ast.Name)


def _is_placeholder(node: ast.stmt) -> bool:
    """Whether it sets an empty value, as `longueur = None` or `couleurs = []` do."""
    value = node.value if isinstance(node, (ast.Assign, ast.AnnAssign)) else None
    if isinstance(value, ast.Constant):
        return not value.value
    return isinstance(value, (ast.List, ast.Dict)) and not any(
        isinstance(part, ast.expr) for part in ast.iter_child_nodes(value)
    )


def is_written_out(node: ast.stmt) -> bool:
    """Whether it gives a name to a constant, such as a palette, that is quick and safe to build."""
    if isinstance(node, ast.Assign):
        return all(isinstance(each, ast.Name) for each in node.targets) and _is_plain(node.value)
    return isinstance(node, ast.AnnAssign) and _is_plain(node.value)


def _is_plain_function(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    return all(map(_is_plain, filter(None, (*node.args.defaults, *node.args.kw_defaults))))


def _is_plain(value: ast.expr | None) -> bool:
    if isinstance(value, (ast.List, ast.Tuple, ast.Set)):
        return all(map(_is_plain, value.elts))
    if isinstance(value, ast.Dict):
        return all(map(_is_plain, (*value.keys, *value.values)))
    if isinstance(value, ast.Call) and not value.keywords:
        if isinstance(value.func, ast.Attribute):
            splits = value.func.attr == "split" and isinstance(value.func.value, ast.Constant)
            return splits and all(map(_is_plain, value.args))
        name = value.func.id if isinstance(value.func, ast.Name) else None
        if name == "range":
            return all(map(_is_small_number, value.args))
        return name in ("list", "tuple") and all(map(_is_plain, value.args))
    return isinstance(value, ast.Constant)


def _is_small_number(value: ast.expr) -> bool:
    number = value.value if isinstance(value, ast.Constant) else None
    return isinstance(number, int) and number <= _LONGEST_PALETTE
