"""The checks `secret_cache` and `regles`."""

from __future__ import annotations

from pions._core.text import unstyled
from pions._heuristics import thresholds
from pions._play.checks.aimed_guesses import GuessSample
from pions._play.checks.rounds import HOLDS, Finding, Game, Rounds, shown_by
from pions._play.learn.menus import Discovery
from pions._play.learn.way import prompt_of

_GAMES_LOOKED_AT = 10


def secrecy(rounds: Rounds, sample: GuessSample) -> Finding:
    game = rounds.lost[0]
    if rounds.way.is_secret_typed:
        return game.shows(None, "Il est tapé par un joueur, et non tiré par le programme.", 0)
    if rounds.has_one_secret:
        return game.shows(False, "C'est le même à chaque partie : il doit être tiré au hasard.", 0)
    if rounds.is_redrawn:
        return redrawn(rounds, "il doit rester le même pendant toute la partie.")
    going_on = [row.game for row in sample.answered if rounds.goes_on(row.game, 1)]
    games = list({each.secret: each for each in going_on or rounds.lost}.values())
    games = games[:_GAMES_LOOKED_AT]
    for row in (0, 1) if going_on else (0,):
        # An example in the rules may be one game's secret, but not that of nearly all.
        showing = [each for each in games if _shows_secret(each, row)]
        if len(showing) > max(thresholds.SECRET_SHOWN * len(games), 1):
            return showing[0].shows(False, "Il ne doit pas être affiché avant la fin.", row)
    return HOLDS


def redrawn(rounds: Rounds, consequence: str) -> Finding:
    """Shows a secret that is drawn anew, by one guess played three times."""
    model = rounds.lost[0]
    (game,) = rounds.play([(model.script[0], [model.guesses[0]] * 3)])
    told = f"Le programme tire un nouveau secret à chaque essai : {consequence}"
    return shown_by(False, told, game.script, game.run)


def explanation(rounds: Rounds, found: Discovery) -> Finding:
    """Checks that the game is explained. Rules that a menu offers count too."""
    game = rounds.lost[0]
    *questions, last = game.run.texts[: game.rank(0) + 1]
    before = [*map(_without_question, questions), last]
    again = game.words(1) if rounds.goes_on(game, 1) else frozenset()
    lines = [_long(rounds.way.words(line)) for line in "\n".join(before).split("\n")]
    recurring = [_long(rounds.way.words(line)) for line in game.screen(1).split("\n") if again]
    once = frozenset().union(*(line for line in lines if line not in recurring))
    if (
        len(once) >= thresholds.FEWEST_WORDS_OF_RULES
        or len(frozenset().union(*lines)) >= thresholds.FEWEST_WORDS_IN_A_REMINDER
    ):
        return HOLDS
    known = again | rounds.way.words("\n".join([*questions, last]))
    if any(
        len(_long(rounds.way.words(text) - known)) >= thresholds.FEWEST_WORDS_IN_A_MENU
        for text in found.screens
    ):
        return HOLDS
    told = "Le but du jeu et ses règles doivent être rappelés avant la première proposition."
    return shown_by(False, told, game.script, game.run, game.rank(0))


def _without_question(text: str) -> str:
    """Asking for a name explains nothing, but a whole sentence before "Entrée" does."""
    prompt = prompt_of(text)
    return unstyled(text).replace(prompt, "") if prompt.count(" ") < 10 else text


def _long(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word for word in words if len(word) > 1)


def _shows_secret(game: Game, row: int) -> bool:
    text = "\n".join(game.run.texts[: game.rank(row) + 1])
    return any(game.way.find(game.secret, each) for each in (text, unstyled(text)))
