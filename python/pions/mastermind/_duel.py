"""A match at the console, either player being a person or the computer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from pions._core import Regles
from pions._core.games import Match
from pions._text.french import count, listed
from pions._text.terminal import inert, paint, say
from pions._ui.console import ask, fold, quoted, say_wrapped
from pions.mastermind._learning import Adviser
from pions.mastermind._player import (
    NO_MATCH,
    break_code,
    hide_code,
    say_how_to_type,
    say_review,
    say_rules,
    say_title,
)
from pions.mastermind._solver.assistant import Solveur
from pions.mastermind._views import rows_text, scores_text, secret_text, totals_text

# Gives a guess, and False when the size of the game forced a cheaper strategy.
Breaker = Callable[[Adviser, Random], tuple[list[Any], bool]]

# Enough to miss a repeated guess nearly always, and still a bound when few codes are left.
_DRAWS = 8


def _forgetful(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    """Heeds only the last two answers, as a beginner does."""
    solver, rows = Solveur(adviser.partie.regles), adviser.partie.historique
    for row in rows[-2:]:
        solver.enregistrer(*row)
    played = [guess for guess, _ in rows]
    for _ in range(_DRAWS):
        guess = solver.au_hasard(chance.getrandbits(64))
        if guess not in played:
            break
    return guess, True


def _consistent(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    return adviser.catch_up().au_hasard(chance.getrandbits(64)), True


def _knuth(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    advice = adviser.hint()
    return advice.code, advice.is_exact


LEVELS: dict[str, Breaker] = {"facile": _forgetful, "moyen": _consistent, "difficile": _knuth}


_COMPUTER_WORDS = ("ordinateur", "ordi")
_DEFAULT_LEVEL = "moyen"
_DEFAULT_ROUNDS = 2


def play_match(
    regles: Regles, typed: Sequence[str], rounds: int | None, level: str | None, seed: int | None
) -> None:
    """Asks for whatever was not given. A single name plays against the computer."""
    if rounds is not None:
        Match(regles, manches=rounds)  # Refused before any question is asked.
    typed = [*typed, _COMPUTER_WORDS[0]][:2] if typed else _ask_players()
    names = _names(typed)
    rounds = _ask_rounds() if rounds is None else rounds
    match = Match(regles, joueurs=names, manches=rounds, graine=seed)
    computers = [name for name, word in zip(names, typed) if _is_computer(word)]
    breakers = dict.fromkeys(computers, LEVELS[level or _ask_level()]) if computers else {}
    _say_introduction(match, has_person=len(computers) < 2)
    chance = Random(seed)
    while not match.termine:
        _play_round(match, breakers, chance)
    say(f"\n{scores_text(match)}")
    winner = match.gagnant
    say_title(f"{inert(winner)} gagne le match !" if winner else "Égalité : match nul !")


def _is_computer(word: str) -> bool:
    return fold(word) in _COMPUTER_WORDS


def _names(typed: Sequence[str]) -> list[str]:
    if all(map(_is_computer, typed)):
        return ["Ordinateur 1", "Ordinateur 2"]
    names = ["Ordinateur" if _is_computer(word) else word.strip() for word in typed]
    Match(joueurs=names)  # Refuses names that are empty, too long or the same.
    return names


def _ask_players() -> list[str]:
    say("Qui joue ? Tapez un nom ou « ordinateur ». Entrée garde le choix proposé.")
    while True:
        typed = [
            ask("Premier joueur [Joueur 1] : ") or "Joueur 1",
            ask("Second joueur [ordinateur] : ") or _COMPUTER_WORDS[0],
        ]
        try:
            _names(typed)
        except ValueError as refusal:
            _say_refusal(refusal)
        else:
            return typed


def _ask_rounds() -> int:
    while True:
        line = ask(f"Nombre de manches, pair [{_DEFAULT_ROUNDS}] : ")
        try:
            rounds = int(line or _DEFAULT_ROUNDS)
        except ValueError:
            say(f"{quoted(line)} n'est pas un nombre entier.")
            continue
        try:
            return Match(manches=rounds).manches
        except ValueError as refusal:
            _say_refusal(refusal)


def _ask_level() -> str:
    choices = listed(LEVELS, "ou")
    while True:
        line = ask(f"Niveau de l'ordinateur, {choices} [{_DEFAULT_LEVEL}] : ")
        for level in LEVELS:
            if level.startswith(fold(line) or _DEFAULT_LEVEL):
                return level
        say(f"{quoted(line)} n'est pas un niveau : tapez {choices}.")


def _say_refusal(refusal: ValueError) -> None:
    """Without the argument's name that begins it, which means nothing at a prompt."""
    reason = str(refusal).partition(" : ")[2]
    say_wrapped(reason[:1].upper() + reason[1:])


def _say_introduction(match: Match, has_person: bool) -> None:
    rows = match.regles.coups
    say_title(f"Mastermind : match en {match.manches} manches")
    say_wrapped(
        f"À tour de rôle, un joueur cache un code, et l'autre a {count(rows, 'coup')} pour le "
        "trouver. Celui qui a caché le code marque un point par coup joué, ou "
        f"{rows + 1} points si son code n'est pas trouvé. Le plus grand total gagne."
    )
    say_rules(match.regles)
    if has_person:
        say_how_to_type()


def _play_round(match: Match, computers: Mapping[str, Breaker], chance: Random) -> None:
    computer = computers.get(match.decodeur or "")
    maker, breaker = inert(match.codeur or ""), inert(match.decodeur or "")
    say()
    say_title(f"Manche {len(match.parties) + 1} sur {match.manches}")
    say(f"{maker} cache un code, et {breaker} le cherche.")
    if match.codeur in computers:
        partie = match.nouvelle_manche()
    else:
        say_wrapped(f"{maker}, tapez votre code : rien ne s'affichera à l'écran.")
        partie = match.nouvelle_manche(hide_code(match.regles))
    adviser = Adviser(partie)
    if computer:
        _computer_breaks(adviser, computer, chance)
    else:
        break_code(adviser, breaker)
    found = f"a trouvé le code en {count(len(partie.historique), 'coup')}"
    result = found if partie.gagnee else "n'a pas trouvé le code"
    say(f"\n{breaker} {result}.\n{secret_text(partie, paint)}")
    say(f"{maker} marque {count(partie.points or 0, 'point')}.")
    if not computer:
        say_review(adviser)
    say()
    say_title(f"Totaux : {totals_text(match)}.")


def _computer_breaks(adviser: Adviser, breaker: Breaker, chance: Random) -> None:
    partie, was_exact = adviser.partie, True
    while not partie.terminee:
        guess, is_exact = breaker(adviser, chance)
        if was_exact and not is_exact:
            was_exact = False
            say_wrapped(
                "Il y a trop de codes pour appliquer la règle de Knuth en moins d'une seconde : "
                "l'ordinateur emploie une stratégie plus simple."
            )
        nothing = f"  ({NO_MATCH})" if partie.proposer(guess) == (0, 0) else ""
        heading, *earlier, row = rows_text(partie, paint).split("\n")
        say(f"{row}{nothing}" if earlier else f"\n{heading}\n{row}{nothing}")
