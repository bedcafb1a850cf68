"""Makes up examples from annotations, where the teacher's own say too little."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from pions._authoring.given_cases import is_class, parameters_of
from pions._heuristics.statements import PROMISES
from pions._student.call.cases import Staged
from pions._student.plain_values import is_plain

_MADE_UP = 3
_LENGTHS = (4, 2, 5)
_SCALARS: dict[str, Sequence[Any]] = {
    "int": (7, 2, 12, 2, 5, 3, 9, 1, 4, 15, 8),
    "float": (2.5, 1.0, 12.25, 1.0, 7.5, 3.0, 0.5),
    "str": ("bonjour", "radar", "un petit python", "radar", "ici", "algorithme", "zoo"),
    "bool": (True, False),
}
_ONE_LETTER = re.compile(r"c|car|caractere|char|lettre")
_SEQUENCES: dict[str, Any] = {"list": list, "sequence": list, "tuple": tuple, "set": set}


class _Unknown(Exception):
    """The annotation is missing, or names a class."""


def with_made_up(
    reference: Any, examples: list[Staged], count: int, statement: str, given: Collection[str]
) -> list[Staged]:
    """Gives the examples, and others for what they leave out. `count` is that of the arguments.

    `given` are the methods that students need not write. Raises `ValueError` if there is
    nothing to go by.
    """
    found = examples or [
        Staged(each) for each in _arguments(reference, reference, count, statement)
    ]
    if is_class(reference):
        called = {name for case in found for name, _ in case.calls}
        calls = [
            (name, arguments)
            for name, method in _methods(reference)
            if name not in called and name not in given
            for arguments in _arguments(reference, method, None, statement)
        ]
        return [*found, found[0]._replace(calls=(*found[0].calls, *calls))] if calls else found
    for rank, parameter in enumerate(parameters_of(reference)[:count]):
        values = [case.arguments[rank] for case in found]
        is_hollow = all(each in ([], (), {}, set(), "") for each in values)
        lacks_floats = "float" in _text_of(parameter) and not re.search(r"\d\.\d", repr(values))
        if is_hollow or lacks_floats:
            found += _with_another(found[0], rank, parameter, statement, is_hollow)
    return found


def _with_another(
    case: Staged, rank: int, parameter: inspect.Parameter, statement: str, is_hollow: bool
) -> list[Staged]:
    try:
        made = _Maker(statement, 0).of(parameter) if is_hollow else _as_floats(case.arguments[rank])
    except _Unknown:
        return []
    return [Staged((*case.arguments[:rank], made, *case.arguments[rank + 1 :]))]


def _as_floats(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_as_floats, value))
    return float(value) if type(value) is int else value


def _methods(kind: type) -> list[tuple[str, Callable[..., object]]]:
    """Those that a student must write. `__str__` is among them only if it is documented."""
    return [
        (name, method)
        for name, method in vars(kind).items()
        if inspect.isfunction(method)
        if not name.startswith("_")
        or (name in ("__str__", "__repr__", "__len__") and method.__doc__)
    ]


def _arguments(reference: Any, function: Any, count: int | None, statement: str) -> list[Any]:
    """`count` is None for a method, which gets those that it requires."""
    parameters = parameters_of(function)
    required = [each for each in parameters[1:] if each.default is each.empty]
    parameters = required if count is None else parameters[:count]
    try:
        makers = (_Maker(statement, variant) for variant in range(_MADE_UP if parameters else 1))
        return [tuple(map(maker.of, parameters)) for maker in makers]
    except _Unknown as unknown:
        name = getattr(function, "__name__", "f")
        call = f"{name}({', '.join(each.name for each in parameters)})"
        start = name if function is reference else f"objet.{name}"
        raise ValueError(
            f"{_line_of(function)}rien ne dit quelles valeurs donner à {unknown} dans {call}. "
            f"Ajoutez à la docstring un exemple, comme « >>> {start}(…) », "
            "ou donnez exemples=[…], ou annotez le paramètre, comme dans tab: list[int]."
        ) from None


def _line_of(function: Any) -> str:
    code = getattr(function, "__code__", None) or getattr(function.__init__, "__code__", None)
    return f"ligne {code.co_firstlineno} : " if code else ""


def _text_of(parameter: inspect.Parameter) -> str:
    annotation = parameter.annotation
    if annotation is parameter.empty:
        has_default = parameter.default is not parameter.empty and is_plain(parameter.default)
        return type(parameter.default).__name__ if has_default else ""
    is_a_class = isinstance(annotation, type) and not hasattr(annotation, "__args__")
    return annotation.__name__ if is_a_class else str(annotation).replace("typing.", "")


class _Maker:
    """Its lists are unsorted and have a repeat, unless the statement promises otherwise."""

    def __init__(self, statement: str, variant: int) -> None:
        self._is_sorted, self._is_distinct = (
            bool(re.search(PROMISES[topic], statement)) for topic in ("order", "repeats")
        )
        self._variant, self._made = variant, 3 * variant

    def of(self, parameter: inspect.Parameter) -> Any:
        text = _text_of(parameter)
        if text == "str" and _ONE_LETTER.fullmatch(parameter.name):
            return "oaz"[self._variant]
        try:
            return self._value(ast.parse(text, mode="eval").body)
        except (_Unknown, SyntaxError):
            raise _Unknown(parameter.name) from None

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.BinOp):
            return self._value(node.right if self._variant == 1 else node.left)
        if isinstance(node, ast.Constant) and node.value is None:
            return None
        if isinstance(node, ast.List) and len(node.elts) == 1:
            return self._items(list, node.elts[0])
        inner = node.slice if isinstance(node, ast.Subscript) else None
        name = ast.unparse(getattr(node, "value", node) if inner else node).lower()
        parts = inner.elts if isinstance(inner, ast.Tuple) else [inner] if inner else []
        if name in _SCALARS:
            self._made += 1
            return _SCALARS[name][(self._made - 1) % len(_SCALARS[name])]
        if name in ("optional", "union") and parts:
            options = [*parts, ast.Constant(None)] if name == "optional" else parts
            return self._value(options[self._variant % len(options)])
        if name == "tuple" and parts and ast.unparse(parts[-1]) != "...":
            return tuple(map(self._value, parts))
        if name == "dict" and len(parts) == 2:
            return {key: self._value(parts[1]) for key in self._items(list, parts[0])}
        if name in _SEQUENCES:
            return self._items(_SEQUENCES[name], parts[0] if parts else ast.Name("int"))
        raise _Unknown

    def _items(self, kind: Any, item: ast.expr) -> Any:
        items = [self._value(item) for _ in range(_LENGTHS[self._variant])]
        if self._variant == 0 and not self._is_distinct:
            items[-1] = items[1]
        elif self._is_distinct:
            items = list({repr(each): each for each in items}.values())
        can_be_sorted = self._is_sorted and all(type(each) in (int, float, str) for each in items)
        return kind(sorted(items) if can_be_sorted else items)
