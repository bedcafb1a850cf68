"""The checks `secret_cache` and `regles`."""

from __future__ import annotations

import re

from pions._core.text import unstyled
from pions._heuristics import thresholds, wording
from pions._play.checks.aimed_guesses import GuessSample
from pions._play.checks.rounds import HOLDS, Finding, Game, Rounds, shown_by
from pions._play.learn.menus import Discovery
from pions._play.learn.way import prompt_of
from pions._text.french import unaccented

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
    """Checks that the game is explained, by the facts that are stated. A menu's pages count too.

    The aim or the meaning of the answers will do, or else two other facts. A prompt gives two by
    itself, so what every guess repeats needs one more.
    """
    game = rounds.lost[0]
    *questions, last = game.run.texts[: game.rank(0) + 1]
    before = unstyled("\n".join([*map(_without_question, questions), last])).split("\n")
    again = game.screen(1).split("\n") if rounds.goes_on(game, 1) else []
    recurring = set(map(rounds.way.words, again))
    once = [line for line in before if rounds.way.words(line) not in recurring]
    pages = [
        [line for line in unstyled(text).split("\n") if rounds.way.words(line) not in recurring]
        for text in found.screens
    ]
    if _facts(before, rounds) > thresholds.FEWEST_FACTS_OF_RULES or any(
        _facts([*once, *page[:-1]], rounds, weight_of_words=2) >= thresholds.FEWEST_FACTS_OF_RULES
        for page in ([], *pages)
    ):
        return HOLDS
    told = (
        "Avant la première proposition, rappelez le but du jeu et ses règles : nombre de pions, "
        "couleurs, nombre d'essais, sens des réponses."
    )
    return shown_by(False, told, game.script, game.run, game.rank(0))


def _facts(lines: list[str], rounds: Rounds, weight_of_words: int = 1) -> int:
    """Counts what these lines state, among the aim, the length, the colours, the number of guesses
    and the meaning of the answers."""
    text = unaccented("\n".join(lines)).casefold()
    words = {wording.NUMBER_WORDS.get(word, word) for word in re.findall(r"\w+", text)}
    labels = [unaccented(label).casefold() for label in rounds.way.labels]
    has_ends = {labels[0], labels[-1]} <= words or "".join(labels) in words
    in_words = wording.STATES_THE_AIM.search(text), wording.EXPLAINS_ANSWERS.search(text)
    stated = (
        str(rounds.way.length) in words,
        has_ends or len(set(wording.COLOUR_NAME.findall(text))) > 2,
        wording.ANNOUNCED_ROWS.search(text) or str(rounds.limit) in words,
    )
    return weight_of_words * sum(map(bool, in_words)) + sum(map(bool, stated))


def _without_question(text: str) -> str:
    """Asking for a name explains nothing, but a whole sentence before "Entrée" does."""
    prompt = prompt_of(text)
    return unstyled(text).replace(prompt, "") if prompt.count(" ") < 10 else text


def _shows_secret(game: Game, row: int) -> bool:
    text = "\n".join(game.run.texts[: game.rank(row) + 1])
    return any(game.way.find(game.secret, each) for each in (text, unstyled(text)))
