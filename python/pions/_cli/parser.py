"""`argparse` in French."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NoReturn

from pions._text.terminal import inert, say

# The keys are argparse's gettext identifiers, from Python 3.9 on. Python ships no catalogue.
_TRANSLATIONS = {
    "usage: ": "usage : ",
    "positional arguments": "arguments",
    "optional arguments": "options",
    "%(heading)s:": "%(heading)s :",
    "show this help message and exit": "affiche cette aide",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s : %(message)s",
    "the following arguments are required: %s": "il manque %s",
    "one of the arguments %s is required": "il faut l'une des options %s",
    "unrecognized arguments: %s": "argument inconnu : %s",
    "expected one argument": "il manque la valeur",
    "expected at most one argument": "une seule valeur est attendue",
    "expected at least one argument": "il faut au moins une valeur",
    "ignored explicit argument %r": "cette option ne prend pas de valeur (%r)",
    "not allowed with argument %s": "incompatible avec %s",
    "ambiguous option: %(option)s could match %(matches)s": "%(option)s peut désigner %(matches)s",
    "invalid %(type)s value: %(value)r": "la valeur %(value)r ne convient pas",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog} : {inert(message)}\nAide : {self.prog} --help", file=sys.stderr)
        sys.exit(2)

    def print_help(self, file: object = None) -> None:
        # Python 3.11 and older do not translate a heading's colon.
        say(re.sub(r"(?m)^(\w[^:\n]*\S):$", r"\1 :", self.format_help()), end="")

    def _check_value(self, action: argparse.Action, value: object) -> None:
        if action.choices is not None and value not in action.choices:
            raise argparse.ArgumentError(
                action, unknown(str(value), list(map(str, action.choices)))
            )


def unknown(word: str, choices: list[str]) -> str:
    close = get_close_matches(word.lower(), choices, n=1)
    hint = f"Vouliez-vous dire « {close[0]} » ?" if close else f"Au choix : {', '.join(choices)}."
    return f"« {word} » n'existe pas. {hint}"


def integer(text: str) -> int:
    """An option's `type`, in place of `int`."""
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"« {text} » n'est pas un nombre entier") from None


@contextmanager
def in_french() -> Iterator[None]:
    english = vars(argparse)["_"]
    vars(argparse)["_"] = lambda message: _TRANSLATIONS.get(message, message)
    try:
        yield
    finally:
        vars(argparse)["_"] = english


def add_isolation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--isolement",
        metavar="CHOIX",
        default="auto",
        help="ce qui tient les copies à l'écart de vos fichiers : auto, systeme, wasm ou aucun",
    )
