"""Writes a reference as Python that runs anywhere, with the values that its names have now."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from pions._authoring.teacher_file import TeacherFile
from pions._student.functions import is_library

_LONGEST_VALUE = 100_000


class _Unwritable(Exception):
    """A value that is neither plain data, nor code with a source, nor a library's."""


def standalone(reference: object, name: str) -> str:
    """Gives Python that defines the reference under this name, or "" if that cannot be written."""
    writer = _Writer()
    try:
        writer.bind(name, reference, "")
    except _Unwritable:
        return ""
    return "\n".join(writer.statements)


def without_own_imports(statements: list[str], names: Iterable[str], user: object) -> list[str]:
    """Gives these statements, unless they import a module of the teacher's, which students lack.

    The `names` that they define are then written from the values that `user` sees.
    """
    nodes = [node for each in statements for node in ast.walk(ast.parse(each))]
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    if all(name in sys.modules and _is_a_library(sys.modules[name]) for name in modules):
        return statements
    writer, variables = _Writer(), _variables_seen_by(user) or {}
    for name in filter(variables.__contains__, names):
        try:
            writer.bind(name, variables[name], "")
        except _Unwritable:
            raise ValueError(
                f"fournis : {name} dépend d'un de vos modules, que les élèves n'auront pas. "
                "Définissez-le dans le fichier des exercices."
            ) from None
    return writer.statements


def _is_a_library(module: ModuleType) -> bool:
    return is_library(getattr(module, "__file__", None) or "<frozen")


class _Writer:
    def __init__(self) -> None:
        self.statements: list[str] = []
        """Each after those that it needs."""
        self._bound: set[str] = set()

    def bind(self, name: str, value: Any, used_in: str) -> None:
        """Adds the statement that gives this name its value. `used_in` is code that reads it."""
        if name in self._bound:
            return
        self._bound.add(name)
        if isinstance(value, ModuleType):
            statement = self._module(name, value, used_in)
        elif (variables := _variables_seen_by(value)) is not None:
            statement = self._definition(name, value, variables)
        elif callable(value) and hasattr(value, "__name__"):
            # `random.randint` and its like are methods of a hidden object.
            module = value.__module__ or type(getattr(value, "__self__", None)).__module__
            statement = f"from {module} import {value.__name__} as {name}"
        else:
            statement = f"{name} = {_literal(value)}"
        self.statements.append(statement)

    def _module(self, name: str, module: ModuleType, used_in: str) -> str:
        if _is_a_library(module):
            return f"import {module.__name__} as {name}"
        members = sorted(set(re.findall(rf"\b{name}\.(\w+)", used_in)) & vars(module).keys())
        for member in members:
            self.bind(member, getattr(module, member), used_in)
        given = ", ".join(f"{member}={member}" for member in members)
        return f"{name} = __import__('types').SimpleNamespace({given})"

    def _definition(self, name: str, value: Any, variables: dict[str, Any]) -> str:
        source = TeacherFile.of(value).own_definition(value, name)
        if not source:
            raise _Unwritable
        nodes = list(ast.walk(ast.parse(source)))
        stored = {each.arg for each in nodes if isinstance(each, ast.arg)}
        names = [each for each in nodes if isinstance(each, ast.Name)]
        stored |= {each.id for each in names if isinstance(each.ctx, ast.Store)}
        stored -= {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
        for used in dict.fromkeys(each.id for each in names):
            if used in variables and used not in stored and variables[used] is not value:
                self.bind(used, variables[used], source)
        return source


def _variables_seen_by(value: Any) -> dict[str, Any] | None:
    """Gives the names that a teacher's function or class can read, and None for anything else."""
    members = vars(value).values() if isinstance(value, type) else [value]
    for member in filter(inspect.isfunction, (getattr(m, "__wrapped__", m) for m in members)):
        if not is_library(member.__code__.co_filename):
            return {**member.__globals__, **inspect.getclosurevars(member).nonlocals}
    return None


def _literal(value: object) -> str:
    text = repr(value)
    try:
        if len(text) <= _LONGEST_VALUE and ast.literal_eval(text) == value:
            return text
    except (ValueError, SyntaxError):
        pass
    raise _Unwritable
