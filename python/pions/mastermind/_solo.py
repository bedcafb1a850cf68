"""The course's game: the computer hides a code, and a person looks for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pions._core import Regles
from pions._core.games import Partie
from pions._text.french import count
from pions._text.terminal import paint, say
from pions._ui.console import INTERRUPTED, run_game, say_wrapped
from pions.mastermind._learning import Adviser
from pions.mastermind._player import break_code, say_how_to_type, say_review, say_rules, say_title
from pions.mastermind._views import secret_text


def jouer(
    regles: Regles | None = None, *, secret: Sequence[Any] | None = None, graine: int | None = None
) -> Partie:
    """Joue une partie au clavier contre l'ordinateur, et renvoie cette Partie, terminée.

    regles : les règles du jeu, comme Regles(doublons=True) ; par défaut, celles du cours.
    secret : le code à trouver ; par défaut, il est tiré au hasard.
    graine : un entier ; la même graine donne toujours le même secret.
    """
    partie = Partie(regles, secret=secret, graine=graine)
    play_solo(partie, run_game)
    return partie


def play_solo(partie: Partie, run: Callable[[Callable[[], None]], int]) -> int:
    """Gives the exit status. A game that is left shows its secret like any other."""
    adviser = Adviser(partie)
    status = run(lambda: _play(adviser))
    if not partie.terminee:
        partie.abandonner()
        say(secret_text(partie, paint))
        if status != INTERRUPTED:
            say_review(adviser)
    return status


def _play(adviser: Adviser) -> None:
    partie = adviser.partie
    allowed = count(partie.regles.coups, "coup")
    say_title("Mastermind")
    say_wrapped(f"But du jeu : trouver le code secret de l'ordinateur en {allowed} au plus.")
    say_rules(partie.regles)
    say_how_to_type()
    break_code(adviser)
    say()
    found = f"Gagné ! Vous avez trouvé le code en {count(len(partie.historique), 'coup')}."
    say_title(found if partie.gagnee else "Perdu : vous n'avez pas trouvé le code.")
    say(secret_text(partie, paint))
    say_review(adviser)
