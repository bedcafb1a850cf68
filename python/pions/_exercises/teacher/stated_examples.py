"""Finds the calls that a reference's docstring shows, after `>>>` or between backquotes."""

from __future__ import annotations

import copy
import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pions._student.environment import contained
from pions._student.guard import outcome_of


def stated_examples(reference: Any, name: str, is_class: bool) -> list[Any]:
    """Gives them in the form of `cas`: a tuple of arguments, or a list of calls.

    Each example is run, with the function's name leading to a recorder, so that it may build its
    arguments in any way. What fails, such as `f(x)` in a sentence, records nothing.
    """
    methods = list(filter(inspect.isfunction, vars(reference).values())) if is_class else []
    homes = [getattr(each, "__wrapped__", each) for each in (reference, *methods)]
    variables = next((each.__globals__ for each in homes if inspect.isfunction(each)), None)
    if variables is None:
        return []
    found: list[Any] = []
    recorder = partial(_Recorded if is_class else _recorded_call, reference, found)
    variables = {**variables, name: recorder, reference.__name__: recorder}
    with contained():
        for each in (reference, *methods):
            for example in _examples(inspect.cleandoc(each.__doc__ or ""), name):
                outcome_of(partial(exec, example, variables))
    return found


def _examples(docstring: str, name: str) -> list[str]:
    typed = re.findall(r"(?m)^[ \t]*>>> ?(.*(?:\n[ \t]*\.\.\. .*)*)", docstring)
    quoted = re.findall(rf"`({re.escape(name)}\([^`\n]*\))`", docstring)
    return [*(re.sub(r"\n[ \t]*\.\.\. ", "\n", each) for each in typed), *quoted]


def _recorded_call(function: Any, found: list[Any], *given: Any, **named: Any) -> Any:
    found.append(_arguments(function, given, named))
    return function(*given, **named)


def _arguments(function: Any, given: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """Gives the arguments by position, as they are before the call."""
    return copy.deepcopy(inspect.signature(function).bind(*given, **named).args)


class _Recorded:
    """An object of the teacher's class, whose calls make one case."""

    def __init__(self, kind: Any, found: list[Any], *given: Any, **named: Any) -> None:
        self.__calls = [("__init__", *_arguments(kind, given, named))]
        self.__real = kind(*given, **named)
        found.append(self.__calls)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.__real, name)
        return partial(self.__call, name, member) if callable(member) else member

    def __call(self, name: str, method: Callable[..., object], *given: Any, **named: Any) -> Any:
        self.__calls.append((name, *_arguments(method, given, named)))
        return method(*given, **named)
