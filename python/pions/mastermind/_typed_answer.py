"""The answer to a guess, as a player types it."""

from __future__ import annotations

import re

from pions._ui.console import Commands, ask, fold, nearest, quoted, say_wrapped

HOW_TO_ANSWER = "Tapez les bien placés puis les mal placés, par exemple « 1 2 »."
_NOTHING = ("rien", "aucun")
_WON = ("gagne", "trouve", "bravo")
_NUMBERS = ("zero", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf")
_DIGITS = {word: str(value) for value, word in enumerate(_NUMBERS)} | {"une": "1"}
# A count and the word that says what it counts, in the program's own wording or the board's.
_LABELLED = re.compile(r"([0-9]) ?(bien|rouge|mal|blanc)s?(?: places?)?")


def ask_answer(length: int, commands: Commands) -> tuple[int, int]:
    """Two numbers, which may still be impossible for a code of this length."""
    while True:
        line = ask("Bien placés, puis mal placés : ", commands)
        text = _normalised(line)
        if _is_digit(text):
            # With one peg left at most, none can be misplaced.
            return int(text), 0 if int(text) >= length - 1 else _ask_misplaced(commands)
        answer = _read(text, length)
        if answer is not None:
            return answer
        close = nearest(line, filter(str.isalpha, commands))
        hint = f"Vouliez-vous dire {quoted(close)} ?" if close else HOW_TO_ANSWER
        say_wrapped(f"Je ne comprends pas {quoted(line)}. {hint}" if line else hint)


def _ask_misplaced(commands: Commands) -> int:
    while not _is_digit(text := _normalised(ask("Mal placés : ", commands))):
        say_wrapped("Tapez un seul chiffre.")
    return int(text)


def _is_digit(line: str) -> bool:
    return bool(re.fullmatch("[0-9]", line))


def _normalised(line: str) -> str:
    """Without punctuation, and with numbers in figures."""
    words = re.sub(r"[,;/()\[\]!]|\bet\b", " ", fold(line)).split()
    return " ".join(_DIGITS.get(word, word) for word in words)


def _read(text: str, length: int) -> tuple[int, int] | None:
    if text in _NOTHING:
        return 0, 0
    if text in _WON:
        return length, 0
    if re.fullmatch("[0-9] ?[0-9]", text):
        return int(text[0]), int(text[-1])
    if re.fullmatch("[xo ]+", text):
        return text.count("x"), text.count("o")
    labelled = _LABELLED.findall(text)
    counts = {word in ("bien", "rouge"): int(digit) for digit, word in labelled}
    if counts and len(counts) == len(labelled) and not _LABELLED.sub("", text).strip():
        return counts.get(True, 0), counts.get(False, 0)
    return None
