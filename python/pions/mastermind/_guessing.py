"""The console game in which the computer guesses, and the player types the answers."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pions._core import Regles, positionnement
from pions._core.solver import Position
from pions._text.french import count, number
from pions._text.terminal import paint, say
from pions._ui.console import QUIT_COMMANDS, Commands, ask, fold, nearest, quoted, say_wrapped
from pions._ui.dialogue import ask_code
from pions._ui.entry import Entry
from pions._ui.pegs import code_labels, code_text, feedback_text
from pions._ui.tables import table_text
from pions.mastermind._player import say_rules, say_title
from pions.mastermind._solver.assistant import Solveur
from pions.mastermind._solver.displays import Answer, board_text
from pions.mastermind._solver.findings import Conflit, conflict_remedies, conflict_title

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


_COMMANDS = [
    ("  pourquoi", "explique ma proposition"),
    ("  possibles", "montre les codes encore possibles"),
    ("  jouer", "remplace ma proposition par la vôtre"),
    ("  retour", "annule le coup précédent"),
    ("  corriger", "change la réponse d'un coup"),
    ("  aide", "rappelle les règles"),
    ("  quitter", "arrête le jeu"),
]
_CODES_SHOWN = 12


class _Changed(Exception):
    """A command changed the rows, so the question being asked is out of date."""


class Guessing:
    """Without a strategy, Knuth's is followed as far as a quick answer allows."""

    def __init__(self, regles: Regles, strategy: str | None) -> None:
        self._rules = regles
        self._solver = Solveur(regles, "knuth" if strategy is None else strategy)
        self._is_hurried = strategy is None
        if not self._is_hurried:
            Position(regles, []).check_size(self._solver.strategie)
        self._guess: list[Any] = []
        self._follows_strategy = True

    def play(self) -> None:
        say_title("Je devine votre code")
        allowed = count(self._rules.coups, "coup")
        say_wrapped(f"Pensez à un code, et notez-le. J'ai {allowed} pour le trouver.")
        self._say_help()
        while not self._is_over():
            say()
            conflit = self._solver.conflit()
            with suppress(_Changed):
                if conflit is None:
                    self._play_row()
                else:
                    self._settle(conflit)
        self._conclude()

    def _is_won(self) -> bool:
        return any(answer[0] == self._rules.longueur for _, answer in self._solver.historique)

    def _is_over(self) -> bool:
        is_out_of_rows = len(self._solver.historique) >= self._rules.coups
        return self._is_won() or (is_out_of_rows and self._solver.nombre_possibles() > 0)

    def _play_row(self) -> None:
        solver = self._solver
        if solver.historique:
            say(board_text(self._rules, solver.historique, paint) + "\n")
        left = count(solver.nombre_possibles(), "code possible", "codes possibles")
        say_title(f"Coup {len(solver.historique) + 1} sur {self._rules.coups} ({left})")
        advice = solver.conseil_rapide() if self._is_hurried else (solver.conseil(), True)
        self._guess, self._follows_strategy = advice
        say(f"Je propose : {self._shown(self._guess)}")
        if not self._follows_strategy:
            say("Il y a trop de codes pour tous les comparer : ce choix est approché.")
        commands = {
            "pourquoi": self._explain,
            "possibles": self._say_possible,
            "jouer": self._replace_guess,
            **self._mending_commands(),
        }
        self._take_answer(lambda answer: solver.enregistrer(self._guess, answer), commands)

    def _settle(self, conflit: Conflit) -> None:
        say_wrapped(conflict_title(conflit))
        say(board_text(self._rules, conflit.historique, paint, conflit.coups))
        for remedy in conflict_remedies(conflit):
            say_wrapped(remedy)
        say("Vous ne voyez pas l'erreur ? Tapez « secret » : je vérifierai tout.")
        self._correct({"secret": self._check_against_secret, **self._mending_commands()})

    def _conclude(self) -> None:
        rows = self._solver.historique
        say(f"\n{board_text(self._rules, rows, paint)}")
        if not self._is_won():
            left = count(self._solver.nombre_possibles(), "code possible", "codes possibles")
            say_title(f"Je n'ai pas trouvé votre code en {count(len(rows), 'coup')}.")
            say(f"Il restait {left}. Vous marquez {count(len(rows) + 1, 'point')}.")
            return
        won = next(row for row, (_, got) in enumerate(rows, 1) if got[0] == self._rules.longueur)
        say_title(f"J'ai trouvé votre code en {count(won, 'coup')} !")
        say(f"Code secret : {self._shown(rows[won - 1][0])}")
        self._point_out_errors(rows[won - 1][0])
        say(f"Vous marquez {count(won, 'point')}.")

    def _take_answer(self, record: Callable[[Answer], None], commands: Commands) -> None:
        while True:
            answer = ask_answer(self._rules.longueur, commands)
            try:
                return record(answer)
            except ValueError as refusal:
                say_wrapped(str(refusal)[0].upper() + str(refusal)[1:])

    def _mending_commands(self) -> Commands:
        rows = range(1, len(self._solver.historique) + 1)
        return {
            **dict.fromkeys(("retour", "annuler"), self._take_back),
            **dict.fromkeys(("aide", "?"), self._say_help),
            "corriger": lambda: self._correct({}),
            **{f"corriger {row}": partial(self._correct_row, row) for row in rows},
        }

    def _correct(self, commands: Commands) -> None:
        rows = [str(row) for row in range(1, len(self._solver.historique) + 1)]
        if not rows:
            return say("Il n'y a pas encore de réponse à corriger.")
        commands = {"retour": _go_back, **commands}
        while (typed := fold(ask("Numéro du coup à corriger : ", commands))) not in rows:
            say(f"Tapez un numéro de 1 à {rows[-1]}, ou « retour ».")
        self._correct_row(int(typed))

    def _correct_row(self, row: int) -> None:
        guess, answer = self._solver.historique[row - 1]
        say(f"Coup {row} : {self._shown(guess)}\nVous aviez répondu : {feedback_text(answer)}.")
        self._take_answer(partial(self._solver.corriger, row), {"retour": _go_back})
        raise _Changed

    def _take_back(self) -> None:
        if not self._solver.historique:
            return say("Il n'y a pas encore de coup à annuler.")
        say(f"J'oublie le coup {len(self._solver.historique)}.")
        self._solver.annuler()
        raise _Changed

    def _check_against_secret(self) -> None:
        say("Tapez votre code secret. Je ne m'en servirai que pour corriger vos réponses.")
        for row, answer in self._point_out_errors(self._ask_code()).items():
            self._solver.corriger(row, answer)
        raise _Changed

    def _point_out_errors(self, secret: list[Any]) -> dict[int, Answer]:
        errors = {}
        for row, (guess, given) in enumerate(self._solver.historique, 1):
            right = positionnement(secret, guess)
            if right != given:
                errors[row] = right
                say(f"Au coup {row}, vous aviez répondu : {feedback_text(given)}.")
                say(f"  La bonne réponse était : {feedback_text(right)}.")
        return errors

    def _replace_guess(self) -> None:
        self._guess, self._follows_strategy = self._ask_code(), False
        say(f"Vous jouez : {self._shown(self._guess)}")

    def _explain(self) -> None:
        adviser = self._solver.strategie if self._follows_strategy else None
        say(str(replace(self._solver.expliquer(self._guess), strategie=adviser)))

    def _say_possible(self) -> None:
        for code in self._solver.possibles(_CODES_SHOWN):
            say(f"  {self._shown(code)}")
        others = self._solver.nombre_possibles() - _CODES_SHOWN
        if others > 0:
            say(f"  et {number(others)} de plus.")

    def _say_help(self) -> None:
        say_rules(self._rules)
        say_wrapped(f"{HOW_TO_ANSWER} Vous pouvez aussi taper :")
        say(table_text(_COMMANDS))

    def _ask_code(self) -> list[Any]:
        rules = self._rules
        entry = Entry(rules.couleurs, rules.longueur, rules.doublons, rules.vides)
        return ask_code(entry, QUIT_COMMANDS)

    def _shown(self, code: list[Any]) -> str:
        palette = self._rules.couleurs
        return f"{code_labels(code, palette, paint)}  ({code_text(code, palette)})"


def _go_back() -> None:
    raise _Changed
