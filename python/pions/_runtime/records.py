"""Typed values as JSON data and back, led by their annotations.

A record is a dataclass or a named tuple. A field annotated `Any` holds a student's value, and goes
through `plain`.
"""

from __future__ import annotations

import ast
import dataclasses
import sys
from base64 import b64decode, b64encode
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin

from pions._runtime import plain

_Record = TypeVar("_Record")
_SCALARS: dict[type, Any] = {
    bool: bool,
    int: int,
    float: (int, float),
    str: str,
    type(None): type(None),
}


class Malformed(Exception):
    """The data is not a value of the type that was expected."""


class _Field(NamedTuple):
    name: str
    kind: Any
    default: object


def write(value: Any, kind: Any = None) -> Any:
    """Raises `TypeError` if the value is not what its annotations say."""
    kind = kind or type(value)
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return plain.encode(value)
    if origin is Union:
        rank = next(rank for rank, part in enumerate(parts) if _is_a(value, part))
        return [rank, write(value, parts[rank])]
    if not _is_a(value, kind):
        raise TypeError(f"{value!r} is not {kind}")
    if kind in _SCALARS:
        return value
    if kind is bytes:
        return b64encode(value).decode()
    if origin is dict:
        return [[write(key, parts[0]), write(item, parts[1])] for key, item in value.items()]
    if origin is not None:
        return list(map(write, value, _item_kinds(kind, len(value))))
    if issubclass(kind, Enum):
        return value.value
    given = ((field, getattr(value, field.name)) for field in _fields(kind))
    return {
        field.name: write(item, field.kind) for field, item in given if item is not field.default
    }


def read(data: Any, kind: type[_Record]) -> _Record:
    """Raises `Malformed`, whatever is wrong with the data."""
    try:
        record: _Record = _read(data, kind)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Malformed(f"not a {kind}") from error
    return record


def _read(data: Any, kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return plain.decode(data)
    if kind in _SCALARS:
        if not _is_a(data, kind):
            raise TypeError(kind)
        return data
    if kind is bytes:
        return b64decode(data)
    if origin is Union:
        rank, content = data
        return _read(content, parts[rank])
    if origin is dict:
        return {_read(key, parts[0]): _read(item, parts[1]) for key, item in data}
    if origin is not None:
        return origin(map(_read, data, _item_kinds(kind, len(data))))
    if issubclass(kind, Enum):
        return kind(data)
    kinds = {field.name: field.kind for field in _fields(kind)}
    return kind(**{name: _read(item, kinds[name]) for name, item in data.items()})


def _is_a(value: object, kind: Any) -> bool:
    return isinstance(value, _SCALARS.get(kind) or get_origin(kind) or kind)


def _item_kinds(kind: Any, length: int) -> tuple[Any, ...]:
    parts = get_args(kind)
    if get_origin(kind) is not tuple or parts[-1] is ...:
        return parts[:1] * length
    if len(parts) != length:
        raise TypeError(kind)
    return parts


@cache
def _fields(record: Any) -> list[_Field]:
    found: list[tuple[str, Any, object]]
    if dataclasses.is_dataclass(record):
        found = [(each.name, each.type, each.default) for each in dataclasses.fields(record)]
    else:
        defaults, hints = record._field_defaults, record.__annotations__
        found = [
            (name, hint.__forward_arg__, defaults.get(name, dataclasses.MISSING))
            for name, hint in hints.items()
        ]
    return [_Field(name, evaluated(hint, record), default) for name, hint, default in found]


@cache
def evaluated(annotation: str, owner: Any) -> Any:
    """`typing.get_type_hints` cannot read `X | None` before Python 3.10."""
    tree = ast.fix_missing_locations(_AsUnion().visit(ast.parse(annotation, mode="eval")))
    names = {**vars(sys.modules[owner.__module__]), "Union": Union}
    return eval(compile(tree, "<annotation>", "eval"), names) or type(None)


class _AsUnion(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        sides = ast.Tuple([self.visit(node.left), self.visit(node.right)], ast.Load())
        return ast.Subscript(ast.Name("Union", ast.Load()), sides, ast.Load())
