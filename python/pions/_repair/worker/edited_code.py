"""Gives the session's functions other code for a while, compiled from edited text."""

from __future__ import annotations
import __future__

import ast
import inspect
import linecache
import sys
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import CodeType, FunctionType
from typing import Any

from pions._core.grading import METER, STEP
from pions._repair.edits.draft import parse_block
from pions._repair.edits.edit import Piece
from pions._source.statements import PARSER_FAILURES
from pions._student.functions import CACHED, Callee, Reach, Snapshot
from pions._student.guard import guarded
from pions._student.step_counter import compile_guarded, is_guarded, nested_codes

FILENAME = "<essai>"
"""Of edited code. Its lines count from 2."""

_MOST_FUNCTIONS = 12
_MOST_LINES = 150
_LARGEST_VALUE = 1_000_000
# Annotations are not evaluated, and so cannot fail.
_FLAGS = __future__.annotations.compiler_flag
_STEP, _SIZE = "\0step", "\0size"


class Editable:
    """The functions that can be edited, the graded ones first."""

    def __init__(self, reach: Reach, graded: Sequence[Callee]) -> None:
        self.reach = reach
        self.pieces: list[Piece] = []
        self.functions: list[FunctionType] = []
        self._reached = {name for _, name in reach.variables}
        self._caches: list[Any] = [each for each in reach.values if type(each) is CACHED]
        self._compiled: dict[tuple[int, str, bool], CodeType | None] = {}
        roots = [function for each in graded for function in each.functions[:1]]
        used = [*roots, *(function for each in graded for function in each.functions)]
        for function in list(dict.fromkeys(used))[:_MOST_FUNCTIONS]:
            # The others' source could not be found.
            if is_guarded(function.__code__):
                self._add(function, function in roots)

    def _add(self, function: FunctionType, is_graded: bool) -> None:
        code = function.__code__
        lines = linecache.getlines(code.co_filename, function.__globals__)
        try:
            block = inspect.getblock(lines[code.co_firstlineno - 1 :][: _MOST_LINES + 1])
        except (tokenize.TokenError, SyntaxError):
            return
        text = "".join(block).rstrip("\n") + "\n"
        name = function.__qualname__.rpartition("<locals>.")[2]
        piece = Piece(name, code.co_filename, code.co_firstlineno, text, is_graded)
        same = _function_code(text, code, is_wary=True) if 0 < len(block) <= _MOST_LINES else None
        is_faithful = same and (same.co_name, same.co_names) == (code.co_name, code.co_names)
        if is_faithful and not any(_overlap(piece, other) for other in self.pieces):
            self.pieces.append(piece)
            self.functions.append(function)

    def compiled(self, rank: int, text: str, is_wary: bool) -> CodeType | None:
        key = rank, text, is_wary
        if key not in self._compiled:
            self._compiled[key] = _function_code(text, self.functions[rank].__code__, is_wary)
        return self._compiled[key]

    @contextmanager
    def edited(self, codes: dict[int, CodeType]) -> Iterator[None]:
        with ExitStack() as undo:
            for cached in self._caches:
                cached.cache_clear()
                undo.callback(cached.cache_clear)
            for rank, code in codes.items():
                function = self.functions[rank]
                undo.callback(setattr, function, "__code__", function.__code__)
                function.__code__ = code
                # A name that was misspelt now leads to something that nothing guards yet.
                names = {name for inner in nested_codes(code) for name in inner.co_names}
                if (names - self._reached) & function.__globals__.keys():
                    undo.callback(Snapshot(undo.enter_context(guarded([function]))).restore)
            yield


def _overlap(one: Piece, other: Piece) -> bool:
    first, second = sorted((one, other), key=lambda piece: piece.first_line)
    reaches = first.first_line + first.text.count("\n") > second.first_line
    return one.filename == other.filename and reaches


def _function_code(text: str, original: CodeType, is_wary: bool) -> CodeType | None:
    """Compiles a function, or gives None if the text is not Python.

    `is_wary` is for text that no case has tried yet.
    """
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = _compile(text, original.co_freevars, is_wary)
    except (*PARSER_FAILURES, IndexError):
        return None
    fitting = (each for each in nested_codes(code) if each.co_name == original.co_name)
    found = next(fitting, None)
    if found is None or found.co_freevars != original.co_freevars:
        return None
    return _with_guards(found) if is_wary else found


def _compile(text: str, outer_variables: tuple[str, ...], is_wary: bool) -> CodeType:
    statement = parse_block(text)
    if is_wary:
        _guard(statement, text, is_repeated=False)
    if outer_variables:
        outer: Any = ast.parse(f"def _({', '.join(outer_variables)}): pass").body[0]
        outer.body, statement = [statement], outer
    module = ast.Module([statement], [])
    if is_wary:
        code: CodeType = compile(module, FILENAME, "exec", _FLAGS, dont_inherit=True)
        return code
    return compile_guarded(module, FILENAME, _FLAGS)


class _SizeCheck:
    """An edit may double a list at each turn, and fill the memory within thirty steps."""

    def __contains__(self, value: object) -> bool:
        if type(value) in (list, tuple, str, int) and sys.getsizeof(value) > _LARGEST_VALUE:
            METER.interrupt("steps")
        return True


_GUARDS: dict[object, object] = {_STEP: STEP, _SIZE: _SizeCheck()}


def _guard(node: Any, text: str, is_repeated: bool) -> None:
    """Counts steps and checks sizes in this statement.

    The usual counter visits every node, which takes longer than compiling and running the edit.
    """
    repeats = isinstance(node, (ast.For, ast.While, ast.FunctionDef))
    is_recursive = isinstance(node, ast.FunctionDef) and text.count(f"{node.name}(") > 1
    is_repeated |= is_recursive or isinstance(node, (ast.For, ast.While))
    for field in ("value", "test", "iter"):
        if (part := getattr(node, field, None)) and _may_loop(part, text):
            _guard_expression(part)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = []
        for inner in getattr(node, field, ()):
            _guard(inner, text, is_repeated)
            block.append(inner)
            if is_repeated and (grown := _grown_by(inner)):
                block.append(_test(grown, _SIZE, inner))
        if block:
            setattr(node, field, block)
    if repeats:
        given = [each.arg for each in node.args.args] if is_recursive else []
        node.body[:0] = [_test("", _STEP, node), *(_test(name, _SIZE, node) for name in given)]


def _may_loop(expression: Any, text: str) -> bool:
    line = text.split("\n")[expression.lineno - 2].lstrip()
    return expression.end_lineno > expression.lineno or "for" in line[1:] or "lambda" in line


def _guard_expression(expression: ast.expr) -> None:
    for node in list(ast.walk(expression)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _test("", _STEP, node.iter).value)
        elif isinstance(node, ast.Lambda):
            step = _test("", _STEP, node).value
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [step, node.body]), node)


def _grown_by(node: ast.AST) -> str:
    """The variable that this statement may make much larger."""
    value = getattr(node, "value", None)
    if isinstance(node, ast.AugAssign):
        is_count = isinstance(value, ast.Constant) and isinstance(node.op, (ast.Add, ast.Sub))
        return "" if is_count else getattr(node.target, "id", "")
    if isinstance(node, ast.Assign) and isinstance(value, (ast.BinOp, ast.Call, ast.JoinedStr)):
        return getattr(node.targets[0], "id", "")
    method = getattr(value, "func", None)
    if isinstance(method, ast.Attribute) and method.attr == "extend":
        return getattr(method.value, "id", "")
    return ""


def _test(variable: str, guard: str, at: Any) -> ast.Expr:
    place: dict[str, Any] = {"lineno": at.lineno, "col_offset": 0}
    tested = ast.Name(variable, ast.Load(), **place) if variable else ast.Constant(0, **place)
    return ast.Expr(
        ast.Compare(tested, [ast.In()], [ast.Constant(guard, **place)], **place), **place
    )


def _with_guards(code: CodeType) -> CodeType:
    def replaced(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _with_guards(constant)
        return _GUARDS.get(constant, constant) if type(constant) is str else constant

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))
