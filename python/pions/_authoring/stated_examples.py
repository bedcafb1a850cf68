"""Finds the calls that a reference's docstring shows, after `>>>` or between backquotes."""

from __future__ import annotations

import ast
import copy
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import accumulate
from textwrap import dedent
from typing import Any, NamedTuple

from pions._core.grading import METER
from pions._exercises.teacher.comparing import agree, noise_of
from pions._student.guard import guarded, outcome_of
from pions._student.outcome import Outcome

_TYPED = re.compile(r"(?m)^[ \t]*>>> ?(.*(?:\n[ \t]*\.\.\. .*)*)((?:\n(?![ \t]*(?:>>>|```|$)).*)*)")


class _Example(NamedTuple):
    code: str
    shown: str
    """What the docstring says that it gives."""
    owner: Any


def stated_examples(reference: Any, name: str) -> list[Any]:
    """Gives them in the form of `cas`: a tuple of arguments, or a list of calls.

    Each example is run, with the function's name leading to a recorder, so that it may build its
    arguments in any way. What fails, such as `f(x)` in a sentence, records nothing.
    """
    found: list[Any] = []
    variables = _variables(reference, name, recorder(reference, found))
    with guarded([reference]):
        for example in _examples(reference, name):
            outcome_of(partial(exec, example.code, variables))
    return found


def recorder(reference: Any, found: list[Any]) -> Callable[..., object]:
    """Stands for the reference, and adds each call to `found`."""
    return partial(_Recorded if inspect.isclass(reference) else _recorded_call, reference, found)


def check_stated_results(reference: Any, name: str) -> None:
    """Refuses a docstring that shows another result than the reference gives."""
    variables = _variables(reference, name, reference)
    with guarded([reference]):
        for example in _examples(reference, name):
            printed: list[str] = []
            outcome = outcome_of(partial(_shown_by, example.code, variables, printed))
            called = re.match(r"(\w+)\(", example.code)
            if (
                called
                and called[1] not in variables
                and get_close_matches(called[1], [name], 1, 0.8)
            ):
                raise ValueError(f"{_place(example)}l'exemple appelle {called[1]}, et non {name}.")
            if outcome.lacks_a_name or not example.shown:
                continue
            if _is_as_shown(example.shown, outcome, printed):
                continue
            if outcome.error and outcome.error[0] == "FileNotFoundError":
                file = outcome.error[1].rpartition(": ")[2]
                raise ValueError(
                    f"{_place(example)}il manque le fichier {file}, à côté de celui-ci."
                )
            given = "".join(printed).strip() if outcome.has_value else outcome.obtained
            raise ValueError(
                f"{_place(example)}l'exemple {example.code} annonce "
                f"{example.shown.splitlines()[0][:80]}, mais votre code donne "
                f"{given[:80] or 'None'}. Corrigez l'exemple, ou la référence."
            )


def _shown_by(code: str, variables: dict[str, Any], printed: list[str]) -> object:
    """Runs it as Python's console would, and gives its value."""
    is_expression = isinstance(ast.parse(code).body[-1], ast.Expr) and ";" not in code
    value = eval(compile(code, "<exemple>", "eval" if is_expression else "exec"), variables)
    printed += [METER.take_printed(), "" if value is None else repr(value)]
    return value


def _is_as_shown(shown: str, outcome: Outcome, printed: list[str]) -> bool:
    if outcome.error:
        return outcome.error[0] == "SyntaxError" or bool(re.search("Traceback|Error|rreur", shown))
    for text in (shown, shown.splitlines()[0]):
        with suppress(ValueError, SyntaxError, TypeError):
            if agree(outcome.value, ast.literal_eval(text), noise_of([outcome.value])):
                return True
    # A sentence may follow with no blank line, and dots may stand for the rest.
    stated, given = ("".join(text.split()) for text in (shown, "".join(printed)))
    lines = accumulate(
        "".join(line.split()) for line in shown.replace("<BLANKLINE>", "").splitlines()
    )
    if not given:
        return not re.fullmatch(r"[-\d.]+|True|False|[\[({'\"].*", stated)
    is_cut = "..." in stated and given.startswith(stated.partition("...")[0])
    return is_cut or "at0x" in given or given in lines or given.strip("'\"") == stated


def _place(example: _Example) -> str:
    with suppress(OSError, TypeError):
        lines, first = inspect.getsourcelines(example.owner)
        start = example.code.partition("\n")[0]
        return f"ligne {first + next((n for n, each in enumerate(lines) if start in each), 0)} : "
    return ""


def _documented(reference: Any) -> list[Any]:
    members = vars(reference).values() if isinstance(reference, type) else ()
    return [reference, *filter(inspect.isfunction, members)]


def globals_of(reference: Any) -> dict[str, Any]:
    homes = (getattr(each, "__wrapped__", each) for each in _documented(reference))
    return next((each.__globals__ for each in homes if inspect.isfunction(each)), {})


def _variables(reference: Any, name: str, called: object) -> dict[str, Any]:
    """An example may change the teacher's data, so it gets its own copy."""
    variables = dict(globals_of(reference))
    named = {word for each in _examples(reference, name) for word in re.findall(r"\w+", each.code)}
    for word in named & variables.keys():
        with suppress(Exception):
            variables[word] = copy.deepcopy(variables[word])
    return {**variables, name: called, getattr(reference, "__name__", name): called}


def _examples(reference: Any, name: str) -> Iterator[_Example]:
    for owner in _documented(reference) if globals_of(reference) else ():
        docstring = inspect.cleandoc(owner.__doc__ or "")
        for code, shown in _TYPED.findall(docstring):
            yield _Example(re.sub(r"\n[ \t]*\.\.\. ", "\n", code), dedent(shown).strip(), owner)
        for code in re.findall(rf"`({re.escape(name)}\([^`\n]*\))`", docstring):
            yield _Example(code, "", owner)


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

    def __len__(self) -> int:
        return int(self.__call("__len__", self.__real.__len__))

    def __str__(self) -> str:
        is_own = inspect.isfunction(type(self.__real).__str__)
        name = "__str__" if is_own else "__repr__"
        return str(self.__call(name, getattr(self.__real, name)))

    def __call(self, name: str, method: Callable[..., object], *given: Any, **named: Any) -> Any:
        self.__calls.append((name, *_arguments(method, given, named)))
        return method(*given, **named)
