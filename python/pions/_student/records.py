"""Typed values as JSON data and back, led by their annotations.

A record is a dataclass or a named tuple. A field annotated `Any` holds a student's value, and goes
through `plain`.
"""

from __future__ import annotations

import ast
import dataclasses
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from enum import Enum
from functools import cache, partial
from itertools import repeat
from typing import Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin

from pions._student import plain_values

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


class _Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def write(value: Any, kind: Any = None) -> Any:
    """Turns a value into JSON data.

    Raises `TypeError` if the value is not what its annotations say.
    """
    kind = kind or type(value)
    return codec(kind).write(value)


def read(data: Any, kind: type[_Record]) -> _Record:
    """Turns JSON data into a value of this type.

    Raises `Malformed`, whatever is wrong with the data.
    """
    reader = codec(cast(Any, kind)).read
    try:
        record: _Record = reader(data)
    except (
        LookupError,
        OverflowError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
    ) as error:
        raise Malformed(f"not a {kind}") from error
    return record


def prepare(kind: Any, seen: frozenset[Any] = frozenset()) -> None:
    """Works out ahead of need how this type, and those in it, are written."""
    if kind not in seen and kind is not ...:
        codec(kind)
        is_record = dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")
        for part in [each.kind for each in _fields(kind)] if is_record else get_args(kind):
            prepare(part, seen | {kind})


@cache
def codec(kind: Any) -> _Codec:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        # A student's value was cut to its own room when it was observed.
        encode = partial(plain_values.encode, room=plain_values.LARGEST_ROOM)
        return _Codec(encode, plain_values.decode)
    if kind in _SCALARS:
        return _scalar(_SCALARS[kind])
    if kind is bytes:
        return _Codec(lambda value: b64encode(value).decode(), b64decode)
    if _is_of_the_core(kind):
        return _Codec(lambda value: list(value.__getnewargs__()), lambda data: kind(*data))
    if origin is Union:
        return _either(parts)
    if origin is dict:
        pairs = _sequence(list, _fixed_tuple(parts))
        return _Codec(lambda value: pairs.write(value.items()), lambda data: dict(pairs.read(data)))
    if origin is tuple and parts[-1] is not ...:
        return _fixed_tuple(parts)
    if origin is not None and parts[0] in _SCALARS:
        return _scalars(origin, _SCALARS[parts[0]])
    if origin is not None:
        return _sequence(origin, codec(parts[0]))
    return _Codec(lambda value: value.value, kind) if issubclass(kind, Enum) else _record(kind)


def _is_of_the_core(kind: Any) -> bool:
    return getattr(kind, "__module__", "").startswith("pions._core")


def _scalar(kind: Any) -> _Codec:
    def checked(value: object) -> object:
        if not isinstance(value, kind):
            raise TypeError(f"not a {kind}")
        return value

    return _Codec(checked, checked)


def _either(kinds: tuple[Any, ...]) -> _Codec:
    codecs = list(map(codec, kinds))
    classes = [_SCALARS.get(kind) or get_origin(kind) or kind for kind in kinds]

    def write(value: object) -> list[Any]:
        for rank, kind in enumerate(classes):
            if isinstance(value, kind):
                return [rank, codecs[rank].write(value)]
        raise TypeError(f"none of {kinds}")

    return _Codec(write, lambda data: codecs[data[0]].read(data[1]))


def _sequence(container: type, item: _Codec) -> _Codec:
    return _Codec(
        lambda value: list(map(item.write, value)), lambda data: container(map(item.read, data))
    )


def _scalars(container: type, kind: Any) -> _Codec:
    """Most of what crosses is rows of texts, which are checked without a call for each."""

    def checked(values: Any) -> Any:
        if not all(map(isinstance, values, repeat(kind))):
            raise TypeError(f"not all {kind}")
        return values

    return _Codec(lambda value: checked(list(value)), lambda data: checked(container(data)))


def _fixed_tuple(kinds: tuple[Any, ...]) -> _Codec:
    items = list(enumerate(map(codec, kinds)))
    return _Codec(
        lambda value: [item.write(value[rank]) for rank, item in items],
        lambda data: tuple(item.read(data[rank]) for rank, item in items),
    )


def _record(kind: type) -> _Codec:
    """Makes the codec of a record. A field that has its default value is left out."""
    fields = _fields(kind)
    # Made at first use, since a record may hold another of its own kind.
    kinds = {field.name: field.kind for field in fields}
    codec_of = cache(lambda name: codec(kinds[name]))

    def write(value: object) -> dict[str, Any]:
        return {
            name: codec_of(name).write(item)
            for name, _, usual in fields
            if (item := getattr(value, name)) is not usual
        }

    def read(data: dict[str, Any]) -> object:
        return kind(**{name: codec_of(name).read(item) for name, item in data.items()})

    return _Codec(write, read)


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
    """Evaluates an annotation.

    `typing.get_type_hints` cannot read `X | None` before Python 3.10.
    """
    tree = ast.fix_missing_locations(_AsUnion().visit(ast.parse(annotation, mode="eval")))
    names = {**vars(sys.modules[owner.__module__]), "Union": Union}
    return eval(compile(tree, "<annotation>", "eval"), names) or type(None)


class _AsUnion(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        sides = ast.Tuple([self.visit(node.left), self.visit(node.right)], ast.Load())
        return ast.Subscript(ast.Name("Union", ast.Load()), sides, ast.Load())
