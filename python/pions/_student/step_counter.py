"""Makes students' code count its steps, so that an endless loop can be stopped.

The counter is compiled into every loop and function. Code whose source cannot be found is traced
instead, which is several times slower.
"""

from __future__ import annotations
import __future__

import ast
import copy
import dis
import linecache
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from types import CodeType, FrameType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from pions._core.grading import STEP, Interrupted
from pions._core.text import all_nodes

# The counter goes among the code's constants, where it needs no name in the student's namespace.
_PLACEHOLDER = "\0pions-step"
_MOST_UNCOUNTED_TURNS = 10
_REPEATING = (
    ast.For,
    ast.AsyncFor,
    ast.While,
    ast.comprehension,
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.Lambda,
)
_trees: WeakKeyDictionary[CodeType, ast.Module] = WeakKeyDictionary()


def compile_guarded(tree: ast.Module, filename: str, flags: int = 0) -> CodeType:
    """Compiles `tree`, which it changes. Raises what `compile` raises."""
    _count_steps(tree)
    code = _with_step(_compile(tree, filename, flags))
    _trees.update(dict.fromkeys(islice(nested_codes(code), 1, None), tree))
    return code


def syntax_of(code: CodeType) -> list[ast.FunctionDef | ast.Lambda]:
    """Finds the definition that guarded code was compiled from. Lambdas may share their line."""
    return [
        node
        for node in (all_nodes(_trees[code]) if code in _trees else ())
        if isinstance(node, (ast.FunctionDef, ast.Lambda))
        if min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        == code.co_firstlineno
    ]


def is_step(node: ast.AST) -> bool:
    parts = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    return [getattr(part, "value", None) for part in parts] == [0, _PLACEHOLDER]


def compile_program(body: list[ast.stmt], filename: str, flags: int) -> CodeType:
    """Compiles statements with a guard even where they have no loop, so that any error is
    located."""
    return compile_guarded(
        ast.Module([*body, *map(_step_statement, body[-1:])], []), filename, flags
    )


def is_guarded(code: CodeType) -> bool:
    return any(constant is STEP for constant in code.co_consts)


def guarded_version(function: FunctionType) -> CodeType | None:
    """The function's code with a step counter, if its true source can be found."""
    code = function.__code__
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        source = "".join(linecache.getlines(code.co_filename, function.__globals__))
        module = _compile(source, code.co_filename, ast.PyCF_ONLY_AST)
        # Notebooks compile one statement at a time, which does not give quite the same bytecode.
        around = [node for node in module.body if (node.end_lineno or 0) >= code.co_firstlineno][:1]
        for tree in (ast.Module(around, []), module):
            plain = list(nested_codes(_compile(tree, code.co_filename, flags)))
            matches = [rank for rank, other in enumerate(plain) if _is_same(other, code)]
            if matches:
                guarded = list(
                    nested_codes(compile_guarded(copy.deepcopy(tree), code.co_filename, flags))
                )
                return guarded[matches[0]] if len(guarded) == len(plain) else None
    except (SyntaxError, ValueError, RecursionError):
        pass
    return None


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


def _compile(source: str | ast.Module, filename: str, flags: int) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, filename, "exec", flags, dont_inherit=True)


def _is_same(left: CodeType, right: CodeType) -> bool:
    """The file may have been edited since the function was defined."""
    return left.co_firstlineno == right.co_firstlineno and _behaviour(left) == _behaviour(right)


def _behaviour(code: CodeType) -> object:
    constants = [_behaviour(c) if isinstance(c, CodeType) else (type(c), c) for c in code.co_consts]
    return code.co_name, code.co_code, code.co_names, code.co_varnames, code.co_freevars, constants


def _with_step(code: CodeType) -> CodeType:
    def replaced(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _with_step(constant)
        return STEP if type(constant) is str and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))


def _step(at: ast.AST) -> ast.expr:
    """Makes an expression that takes one step, and is true."""
    place = _place(at)
    left, right = ast.Constant(0, **place), ast.Constant(_PLACEHOLDER, **place)
    return ast.Compare(left, [ast.In()], [right], **place)


def _step_statement(at: ast.AST) -> ast.stmt:
    return ast.Expr(_step(at), **_place(at))


def _place(node: ast.AST) -> dict[str, Any]:
    return {name: value for name, value in vars(node).items() if name in node._attributes}


def _is_short(iterated: ast.expr) -> bool:
    """Whether it is as short as `range(4)`.

    Counting its turns would slow a scorer by a tenth, and stop nothing.
    """
    if not (isinstance(iterated, ast.Call) and getattr(iterated.func, "id", "") == "range"):
        return False
    bounds = [each.value if isinstance(each, ast.Constant) else None for each in iterated.args]
    return all(type(bound) is int and bound <= _MOST_UNCOUNTED_TURNS for bound in bounds)


def _has_loop(body: list[ast.stmt]) -> bool:
    return any(isinstance(node, ast.For) for part in body for node in all_nodes(part))


def _count_steps(tree: ast.Module) -> None:
    """Handlers need no step: whatever repeats them is a loop or a call, outside their reach."""
    for node in all_nodes(tree):
        if not isinstance(node, _REPEATING):
            continue
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [_step(node), node.body], **_place(node))
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            after_docstring = int(ast.get_docstring(node, clean=False) is not None)
            node.body.insert(after_docstring, _step_statement(node))
        elif not isinstance(node, ast.For) or not _is_short(node.iter) or _has_loop(node.body):
            node.body.insert(0, _step_statement(node))


# For each traced code object's id: whether it must be followed instruction by instruction.
_traced: dict[int, bool] = {}


def is_traced(code: CodeType) -> bool:
    return id(code) in _traced


@contextmanager
def traced(codes: Sequence[CodeType]) -> Iterator[None]:
    if not codes:
        yield
        return
    previous, outer = sys.gettrace(), dict(_traced)
    _traced.update((id(code), _jumps_to_itself(code)) for code in codes)
    sys.settrace(_on_call)
    try:
        yield
    finally:
        _traced.clear()
        _traced.update(outer)
        sys.settrace(previous)


def _jumps_to_itself(code: CodeType) -> bool:
    """Whether it has a jump to itself.

    A one-line `while True: pass` starts no new line, and so gives no line event.
    """
    jumps = (step for step in dis.get_instructions(code) if step.opname.startswith("JUMP"))
    return any(jump.argval == jump.offset for jump in jumps)


def _on_call(frame: FrameType, event: str, argument: object) -> Any:
    by_instruction = _traced.get(id(frame.f_code))
    if by_instruction is None:
        return None
    if _is_too_deep():
        frame.f_trace = _Rearm(frame)
        raise RecursionError("maximum recursion depth exceeded")
    frame.f_trace = _on_step
    if by_instruction:
        # Never both: Python 3.9 loses an exception raised by the first of two events.
        frame.f_trace_opcodes, frame.f_trace_lines = True, False
    return _on_step


def _is_too_deep() -> bool:
    """Whether the stack nears its limit.

    At the real limit the trace function could not be called, and tracing would end for good.
    """
    try:
        sys._getframe(sys.getrecursionlimit() // 3)
    except ValueError:
        return False
    return True


def _on_step(frame: FrameType, event: str, argument: object) -> None:
    if event == "line" or event == "opcode":
        try:
            0 in STEP  # noqa: B015
        except Interrupted:
            frame.f_trace = _Rearm(frame)
            raise


class _Rearm:
    """Python stops tracing when a trace function raises, then drops the frame's tracer.

    Dropping this one starts tracing again, so that a bare `except:` is interrupted in its turn.
    """

    def __init__(self, frame: FrameType) -> None:
        self._frame = frame

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        pass

    def __del__(self) -> None:
        if _traced:
            sys.settrace(_on_call)
            self._frame.f_trace = _on_step
