"""All that the games of one program show, and which failed checks a faulty function explains."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pions._play.checks import secrecy_and_rules
from pions._play.checks.aimed_guesses import GuessSample
from pions._play.checks.answers import AnswerCheck
from pions._play.checks.bad_entries import InvalidEntries, Tried
from pions._play.checks.defeat import defeat
from pions._play.checks.endings import Endings
from pions._play.checks.rounds import HOLDS, Finding, Rounds, shown_by
from pions._play.learn.menus import Discovery

_SPOILT_BY_REDRAWING = {
    "reponses": "les réponses d'une partie ne portent donc pas sur le même code.",
    "victoire": "dès le deuxième, le code du début ne fait plus gagner.",
    "dernier_coup": "au dernier, le code du début ne fait plus gagner.",
}


@dataclass(frozen=True)
class Games:
    """No more is played once this is made."""

    findings: dict[str, Finding]
    """By check."""
    found: Discovery
    rounds: Rounds
    sample: GuessSample
    answers: AnswerCheck
    endings: Endings
    entries: list[Tried]
    repeat: Tried | None


def play_out(rounds: Rounds, found: Discovery) -> Games:
    sample = GuessSample(rounds)
    answers, endings = AnswerCheck(rounds, sample), Endings(rounds, sample)
    entries, is_unlimited = InvalidEntries(rounds), rounds.setting.is_unlimited
    findings = {
        "demarre": HOLDS,
        "reponses": answers.finding,
        "victoire": endings.victory,
        "defaite": HOLDS if is_unlimited else defeat(rounds, endings, found),
        "dernier_coup": HOLDS if is_unlimited else endings.last_row,
        "saisie_invalide": entries.survival,
        "saisie_redemandee": entries.asking_again,
        "secret_cache": secrecy_and_rules.secrecy(rounds, sample),
        "regles": secrecy_and_rules.explanation(rounds, found),
        "points": endings.points,
    }
    if rounds.unplayable and endings.victory.holds:
        script, run, pegs = rounds.unplayable
        told = f"Le secret est {' '.join(pegs)} : il n'a pas {rounds.way.length} pions."
        findings["victoire"] = shown_by(False, f"{told} On ne peut pas gagner.", script, run)
    if rounds.is_redrawn:
        # A fault that the first guess already shows has another cause, and keeps its own game.
        apart = {
            "reponses": answers.finding.holds is False,
            "victoire": not endings.is_right_at_first,
        }
        for name, consequence in _SPOILT_BY_REDRAWING.items():
            if not apart.get(name):
                findings[name] = secrecy_and_rules.redrawn(rounds, consequence)
    setting = rounds.setting
    repeat = None if setting.regles.doublons or setting.repeats_in_guesses else entries.repeat()
    return Games(findings, found, rounds, sample, answers, endings, entries.tried, repeat)


def excuses(games: Games, charged: Collection[str]) -> dict[str, str]:
    """Maps each check that one of these exercises explains to that exercise."""
    return {
        check: exercise
        for exercise, explained in _EXPLAINED.items()
        if exercise in charged
        for check in explained(games)
    }


def _by_scoring(games: Games) -> Iterator[str]:
    answers = games.answers
    if answers.finding.holds is not False:
        return
    yield "reponses"
    # The test of victory may rely on the count of pegs well placed.
    is_unread = not answers.read and not answers.failed
    if is_unread or any(answer[0] != row.right_answer[0] for row, answer in answers.wrong):
        yield from _by_victory(games)
    crashes = [row.game.run.ending.line for row in answers.failed if row.game.run.ending]
    for check, finding in games.findings.items():
        if finding.failure and finding.failure.line in crashes:
            yield check


def _by_victory(games: Games) -> Iterator[str]:
    endings = games.endings
    if endings.victory.holds is not False or (
        games.rounds.is_redrawn and endings.is_right_at_first
    ):
        return
    yield "victoire"
    if endings.missed_wins or endings.is_loss_a_false_win:
        yield "dernier_coup"
    if endings.is_loss_a_false_win:
        yield "defaite"


def _by_asking(games: Games) -> Iterator[str]:
    yield from ("saisie_invalide", "saisie_redemandee")


def _by_drawing(games: Games) -> Iterator[str]:
    if games.rounds.has_one_secret:
        yield "secret_cache"
    if games.rounds.unplayable and games.endings.victory.holds:
        yield "victoire"


# Of two that explain a check, the later is named.
_EXPLAINED = {
    "positionnement": _by_scoring,
    "victoire": _by_victory,
    "valeur_utilisateur": _by_asking,
    "random_combinaison": _by_drawing,
}
