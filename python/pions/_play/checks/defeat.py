"""The check `defaite`: the round is lost after the number of guesses that is due."""

from __future__ import annotations

import re
from dataclasses import replace

from pions._core.text import unstyled
from pions._heuristics import wording
from pions._play.checks.endings import Endings
from pions._play.checks.rounds import HOLDS, Finding, Game, Rounds
from pions._play.learn.menus import Discovery
from pions._play.learn.way import Way
from pions._text.french import count

_OTHER_REPLIES = 6


def defeat(rounds: Rounds, endings: Endings, found: Discovery) -> Finding:
    limit, game = rounds.limit, rounds.lost[0]
    due = _due(rounds)
    for lost in rounds.lost:
        if (last := rounds.last_row(lost)) and lost.has_failed(last):
            return lost.shows(False, _rule(due or rounds.setting.regles.coups), last)
    if due is None:
        explanation = (
            f"La partie continue après {rounds.longest} propositions fausses. Le sujet ne fixe "
            "pas leur nombre (clé « coups ») : faut-il une limite ?"
        )
        return game.shows(None, explanation, rounds.setting.regles.coups)
    if limit != due:
        others = _other_limits(rounds, found, due)
        if due not in others.values():
            typed = str(due) in rounds.way.prelude
            is_off_by_one = limit is not None and abs(limit - due) == 1
            if set(others.values()) - {limit} and not (typed or is_off_by_one):
                explanation = f"Le nombre d'essais dépend d'un choix, et aucun ne donne {due}."
                return game.shows(None, explanation, 0)
            what = f"elle s'arrête après {count(limit, 'essai')}" if limit else "elle continue"
            return game.shows(False, f"{_rule(due)} Ici, {what}.", min(limit or due, due))
    if early := [row for row in endings.early if row not in endings.false_wins]:
        row = min(early, key=lambda each: each.number)
        return row.game.shows(False, f"{_rule(due)} Ici, elle s'arrête plus tôt.", row.number)
    if endings.losses and not endings.announced_loss.holds:
        return endings.announced_loss
    if due != rounds.setting.regles.coups:
        return Finding(True, f"Le programme donne {due} essais ; le sujet n'en fixe pas le nombre.")
    return HOLDS


def nearer_way(rounds: Rounds, found: Discovery) -> Way | None:
    """The replies that give a number of guesses nearer to the rules', if there is a choice."""
    coups = rounds.setting.regles.coups
    if rounds.limit == coups:
        return None
    limits = {rounds.way: rounds.limit, **_other_limits(rounds, found, coups)}
    way = min(limits, key=lambda each: abs((limits[each] or rounds.longest + 1) - coups))
    return None if way == rounds.way else way


def _rule(due: int) -> str:
    guesses = count(due, "proposition fausse", "propositions fausses")
    return f"La partie doit être perdue après {guesses}."


def _due(rounds: Rounds) -> int | None:
    """Gives the number of guesses that is due.

    When the assignment does not say, a program may keep a limit of its own.
    """
    limit, coups = rounds.limit, rounds.setting.regles.coups
    if rounds.setting.has_row_count or limit == coups:
        return coups
    game = rounds.lost[0]
    opening = unstyled("\n".join(game.run.texts[: game.rank(0) + 1]))
    opening = re.sub(r"\bdouze\b", "12", re.sub(r"\bdix\b", "10", opening.casefold()))
    announced = [int(one or other) for one, other in wording.ANNOUNCED_ROWS.findall(opening)]
    announced = [number for number in announced if number > 1]
    if announced:
        return limit if limit in announced else announced[0]
    # Nobody chooses 9 or 11 guesses without saying so, nor a single one.
    return coups if limit in (1, coups - 1, coups + 1) else limit


def _other_limits(rounds: Rounds, found: Discovery, due: int) -> dict[Way, int | None]:
    """Finds the limits with one other reply before the game: a level, or the number of guesses."""
    way, model = rounds.way, rounds.lost[0]
    ways = [
        replace(way, prelude=(*way.prelude[:rank], reply, *way.prelude[rank + 1 :]))
        for rank in range(len(way.prelude))
        for reply in (str(due), *found.choices.get(way.prelude[:rank], [])[:_OTHER_REPLIES])
    ]
    scripts = [other.script(model.script[0], model.guesses) for other in ways]
    limits = {}
    for other, script, run in zip(ways, scripts, rounds.table.play(scripts, way.start)):
        game = Game(other, model.secret, model.guesses, script, run)
        is_same_game = not way.variable or len(run.memory.get(way.variable, ())) == way.length
        if is_same_game and rounds.goes_on(game, 1) and not run.ending:
            limits[other] = rounds.last_row(game)
    return limits
