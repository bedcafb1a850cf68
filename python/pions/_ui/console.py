"""What every console game shares: prompts, typed commands and the ways to leave.

A game is a function that calls `ask` and `say`. A library function runs it with `run_game`, and a
subcommand with `run_command`; either turns "quitter", end of input and Ctrl-C into a goodbye.
"""

from __future__ import annotations

import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

from pions._text.french import unaccented
from pions._text.terminal import encodable, inert, say

Commands = Mapping[str, Callable[[], object]]

INTERRUPTED = 130
_LONGEST_QUOTE = 40
_WIDTH = 79
# Two letters swapped in a word of four give 0.75; "deux" and "aide" give 0.5.
_LEAST_LIKENESS = 0.7
_echo_answers = False


class Quit(Exception):
    """The player asked to leave."""


def leave() -> NoReturn:
    raise Quit


QUIT_COMMANDS: Commands = dict.fromkeys(("quitter", "q", "quit", "exit", "stop"), leave)


def fold(text: str) -> str:
    """Typed text without what never matters: case, accents and extra spaces."""
    return " ".join(unaccented(text.casefold()).split())


def quoted(typed: str) -> str:
    """What was typed, fit for a message."""
    return f"« {inert(typed[:_LONGEST_QUOTE])}{'...' * (len(typed) > _LONGEST_QUOTE)} »"


def nearest(typed: str, words: Iterable[str]) -> str | None:
    by_fold = {fold(word): word for word in words}
    close = get_close_matches(fold(typed[:_LONGEST_QUOTE]), by_fold, n=1, cutoff=_LEAST_LIKENESS)
    return by_fold[close[0]] if close else None


def read_line(prompt: str) -> str:
    """`input`, stripped, with a prompt that any console can show. Raises `EOFError` as it does."""
    line = _cleaned(input(encodable(prompt)))
    if _echo_answers:
        say(inert(line))
    return line


def read_hidden_line(prompt: str) -> str:
    """`read_line`, with nothing shown of what is typed."""
    if not sys.stdin.isatty():
        # `getpass` would go around the pipe and wait on the terminal.
        line = input(encodable(prompt))
        say()
        return _cleaned(line)
    from getpass import getpass

    try:
        return _cleaned(getpass(encodable(prompt)))
    except UnicodeDecodeError:
        say()
        return "\N{REPLACEMENT CHARACTER}"


def say_wrapped(paragraph: str) -> None:
    """Fits 80 columns, without parting French punctuation from its word."""
    glued = re.sub(r"(?<=«) | (?=[»:;?!])", "\0", paragraph)
    say(textwrap.fill(glued, _WIDTH, break_on_hyphens=False).replace("\0", " "))


def ask(prompt: str, commands: Commands | None = None) -> str:
    """The next line that is not a command. The keys of `commands` are folded words."""
    known = {**QUIT_COMMANDS, **(commands or {})}
    while True:
        line = read_line(prompt)
        command = known.get(fold(line))
        if command is None:
            return line
        command()


def run_game(game: Callable[[], object]) -> int:
    """Plays `game` until it ends or the player leaves, and gives the exit status."""
    _enable_line_editing()
    try:
        game()
    except Quit:
        say("Vous quittez la partie.")
    except EOFError:
        say("\nFin de la saisie : la partie s'arrête.")
    except KeyboardInterrupt:
        say("\nPartie interrompue.")
        return INTERRUPTED
    return 0


def run_command(game: Callable[[], object]) -> int:
    """`run_game` for a subcommand, whose input may be a pipe: its lines are then shown as if
    they had been typed, and a byte in the wrong encoding only spoils its own line."""
    global _echo_answers
    if sys.stdin is None:
        raise ValueError("l'entrée standard est fermée : il en faut une pour jouer.")
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    _echo_answers = not sys.stdin.isatty()
    try:
        return run_game(game)
    finally:
        _echo_answers = False


def _enable_line_editing() -> None:
    """Without `readline`, an arrow key types "^[[A". Windows edits lines by itself.

    `getpass` does not go through it, so a hidden code never enters the history.
    """
    if os.isatty(0) and os.isatty(1):
        with suppress(ImportError):
            import_module("readline")


def _cleaned(line: object) -> str:
    # PowerShell and Notepad start what they write with a byte order mark.
    return str(line).replace("\ufeff", "").strip()
