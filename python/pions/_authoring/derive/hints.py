"""What the reference, its files and its statement tell of its arguments, beside the examples."""

from __future__ import annotations

import ast
import csv
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pions._core.text import decode
from pions._heuristics import statements
from pions._heuristics.wording import NUMBER_WORDS
from pions._student.call.constructs import called_name
from pions._student.step_counter import is_step

_MOST_CONSTANTS, _LARGEST_GROUP, _LONGEST_TEXT = 60, 200, 60


class Hints(NamedTuple):
    """See `Hints` in `src/cases`."""

    parameters: Sequence[str]
    has_calls: bool
    constants: list[Any]
    groups: list[list[str]]
    ranges: list[tuple[str, float, float]]
    fewest: int
    stated: list[int]


def hints_of(
    trees: Iterable[ast.AST], values: Iterable[object], files: Iterable[Path], statement: str
) -> Hints:
    """`trees` are the reference's code, and `values` the data that it reaches."""
    nodes = [node for tree in trees for node in _computing(tree)]
    tables: list[Any] = [
        each for each in values if type(each) in (list, tuple, set, frozenset, dict)
    ]
    constants = [
        *map(_constant, nodes),
        *(each for each in values if type(each) in (int, float, str)),
    ]
    for table in tables:
        numbers = sorted(each for each in table if type(each) is int)
        constants += numbers[:1] + numbers[-1:]
    groups = [*_written_groups(nodes), *(group for table in tables for group in _groups_in(table))]
    for path in sorted(files):
        groups += [[path.name], *_columns(path)]
    words = map("".join, re.findall(statements.A_LENGTH, statement))
    counts = [int(each) for word in words if (each := NUMBER_WORDS.get(word, word)).isdecimal()]
    fewest = (
        NUMBER_WORDS.get(each, each) for each in re.findall(statements.FEWEST_ITEMS, statement)
    )
    return Hints(
        (),
        False,
        list(dict.fromkeys(filter(_is_useful, constants)))[:_MOST_CONSTANTS],
        [texts for group in groups if (texts := _texts(group))],
        list(_ranges(statement)),
        max((int(each) for each in fewest if each.isdecimal() and len(each) < 3), default=0),
        [each for each in counts if 1 < each < 100],
    )


def _computing(node: ast.AST) -> Iterator[ast.AST]:
    """Walks the code, without its messages and the texts that it returns as they are."""
    is_message = isinstance(node, (ast.Raise, ast.JoinedStr)) or called_name(node) in (
        "print",
        "input",
    )
    is_bare = isinstance(node, (ast.Return, ast.Expr)) and isinstance(node.value, ast.Constant)
    if not (is_message or is_bare or is_step(node)):
        yield node
        children = [node.test] if isinstance(node, ast.Assert) else ast.iter_child_nodes(node)
        for child in children:
            yield from _computing(child)


def _constant(node: ast.AST | None) -> object:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = _constant(node.operand)
        return -value if isinstance(value, (int, float)) else None
    return node.value if isinstance(node, ast.Constant) else None


def _is_useful(constant: Any) -> bool:
    if type(constant) is str:
        return 0 < len(constant) <= _LONGEST_TEXT and constant != "__main__"
    return type(constant) in (int, float) and abs(constant) < 10**12


def _texts(values: Iterable[object]) -> list[str]:
    texts = {each for each in values if isinstance(each, str) and _is_useful(each)}
    return sorted(texts)[:_LARGEST_GROUP]


def _written_groups(nodes: list[ast.AST]) -> Iterator[Iterable[object]]:
    """Yields the texts of each table, and those that one same expression is compared with."""
    compared: dict[str, list[object]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, (ast.List, ast.Tuple, ast.Set, ast.Dict)):
            yield map(_constant, node.keys if isinstance(node, ast.Dict) else node.elts)
            with suppress(ValueError, TypeError):
                yield from _groups_in(ast.literal_eval(node))
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
            compared[ast.dump(node.left)] += map(_constant, node.comparators)
    yield from compared.values()


def _groups_in(table: Any) -> Iterator[Iterable[object]]:
    """Yields its keys or its items, then what they hold: together, or field by field."""
    yield table
    items = list(table.values() if isinstance(table, dict) else table)
    yield items
    by_field: dict[object, list[object]] = defaultdict(list)
    for item in items:
        if isinstance(item, (dict, tuple)):
            for field, value in item.items() if isinstance(item, dict) else enumerate(item):
                by_field[field].append(value)
        elif isinstance(item, list):
            by_field[list] += item
    yield from by_field.values()


def _columns(path: Path) -> list[Iterable[object]]:
    """Gives a data file's columns, or none if it is no table."""
    with suppress(Exception):
        content = path.read_bytes()
        if content.startswith(b"SQLite format"):
            return _sql_columns(path)
        text = decode(content)
        if path.suffix.lower() == ".json":
            return list(_groups_in(json.loads(text)))
        lines = text.splitlines()
        separator = max(",;\t", key=lines[0].count)
        return list(_groups_in(list(map(tuple, csv.reader(lines[1:], delimiter=separator)))))
    return []


def _sql_columns(path: Path) -> list[Iterable[object]]:
    import sqlite3

    with closing(sqlite3.connect(path)) as base:
        tables = [
            name for (name,) in base.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        quoted = (name.replace('"', '""') for name in tables)
        return [
            column for name in quoted for column in zip(*base.execute(f'SELECT * FROM "{name}"'))
        ]


def _ranges(statement: str) -> Iterator[tuple[str, float, float]]:
    for least, most in re.findall(statements.RANGE, statement):
        yield "", float(least), float(most)
    yield from (("", 0, float(most)) for most in re.findall(statements.OUT_OF, statement))
    leasts = map(float, re.findall(statements.LEAST, statement))
    yield from (("", least, math.inf) for least in leasts if least > 1)
    for name, (least, most) in statements.QUANTITIES.items():
        yield name.rstrip("s"), least, most
