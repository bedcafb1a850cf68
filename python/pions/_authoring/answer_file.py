"""Makes the exercises of a plain answer file: one for each documented function or class."""

from __future__ import annotations

import builtins
import inspect
import re
from collections.abc import Iterator
from typing import Any

from pions._authoring.exercice import Exercice
from pions._authoring.key_checks import SameAnswers
from pions._authoring.stated_examples import recorder
from pions._student.environment import contained
from pions._student.guard import outcome_of


def exercises_of(variables: dict[str, Any]) -> Iterator[Exercice]:
    """Raises `ValueError`, which starts with the line of the definition at fault."""
    documented = {
        name: each for name, each in variables.items() if _is_documented(name, each, variables)
    }
    texts = {name: _docstrings(each) for name, each in documented.items()}
    for name, defined in documented.items():
        if _only_holds_data(defined) and any(
            name in texts[other] for other in texts if other != name
        ):
            continue
        words = dict.fromkeys(re.findall(r"\w+", texts[name]))
        options: dict[str, Any] = {
            "fournis": [
                each for each in words if _may_be_given(each, variables, documented, defined)
            ],
            "leve": [each for word in words if _is_an_error(each := getattr(builtins, word, None))],
        }
        tested = variables.get(name.removeprefix("test_")) if name.startswith("test_") else None
        try:
            if callable(tested):
                given = [] if tested.__name__ in documented else [tested.__name__]
                yield Exercice(
                    tested,
                    nom=name,
                    tests=True,
                    fournis=given,
                    exemples=_called_by(defined, tested),
                )
            else:
                yield _exercise(defined, options)
        except (TypeError, ValueError) as error:
            place = "" if str(error).startswith("ligne ") else f"ligne {_line_of(defined)} : "
            raise ValueError(
                f"{place}{error} Si {name} n'est pas un exercice, enlevez sa docstring."
            ) from None


def _exercise(defined: Any, options: dict[str, Any]) -> Exercice:
    """What returns and prints nothing is judged by what it changes."""
    try:
        return Exercice(defined, **options)
    except SameAnswers as error:
        try:
            return Exercice(defined, en_place=True, **options)
        except ValueError:
            raise error from None


def _called_by(test: Any, tested: Any) -> list[Any]:
    """Gives the calls that the teacher's own test makes, as examples."""
    found: list[Any] = []
    test.__globals__[tested.__name__] = recorder(tested, found)
    try:
        with contained():
            outcome_of(test)
    finally:
        test.__globals__[tested.__name__] = tested
    return found


def _is_documented(name: str, value: Any, variables: dict[str, Any]) -> bool:
    is_defined = inspect.isfunction(getattr(value, "__wrapped__", value)) or inspect.isclass(value)
    is_own = is_defined and value.__module__ == variables["__name__"] and value.__name__ == name
    # A dataclass writes itself a docstring.
    docstring = (value.__doc__ or "") if is_own else ""
    return (
        not name.startswith("_")
        and bool(docstring.strip())
        and not docstring.startswith(f"{name}(")
    )


def _methods(defined: Any) -> list[Any]:
    return (
        list(filter(inspect.isfunction, vars(defined).values())) if inspect.isclass(defined) else []
    )


def _docstrings(defined: Any) -> str:
    return "\n".join(each.__doc__ or "" for each in (defined, *_methods(defined)))


def _only_holds_data(defined: Any) -> bool:
    """Such a class is given, if another exercise speaks of it."""
    return inspect.isclass(defined) and all(e.__name__.startswith("_") for e in _methods(defined))


def _may_be_given(
    word: str, variables: dict[str, Any], documented: dict[str, Any], defined: Any
) -> bool:
    """Whether this word of a statement names a table, a constant or a helper of the file.

    A word of the prose may happen to be a helper's name, so that one must be written as code.
    """
    value, text = variables.get(word), _docstrings(defined)
    if word not in variables or word.startswith("_") or word == "REGLES" or inspect.ismodule(value):
        return False
    is_code = re.search(rf"`{word}\b|\b{word}\(|>>>.*\b{word}\b", text) is not None
    if callable(value):
        return is_code and (word not in documented or _only_holds_data(value))
    is_a_parameter = word in inspect.signature(defined).parameters
    return bool(re.search(rf">>>.*\b{word}\b(?! *=)", text)) or (
        not is_a_parameter and (is_code or word.isupper())
    )


def _is_an_error(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


def _line_of(defined: Any) -> int:
    function = getattr(defined, "__wrapped__", None) or next(iter(_methods(defined)), defined)
    return int(getattr(getattr(function, "__code__", None), "co_firstlineno", 1))
