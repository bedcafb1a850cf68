"""Everything that the games of one program show."""

from __future__ import annotations

from dataclasses import dataclass

from pions._judge.play import opening
from pions._judge.play.answers import Answers
from pions._judge.play.defeat import defeat
from pions._judge.play.discovery import Discovery
from pions._judge.play.endings import Endings
from pions._judge.play.entries import InvalidEntries, Tried
from pions._judge.play.findings import HOLDS, Finding
from pions._judge.play.rounds import Rounds
from pions._judge.play.sample import Sample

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
    sample: Sample
    answers: Answers
    endings: Endings
    entries: list[Tried]
    repeat: Tried | None


def play_out(rounds: Rounds, found: Discovery) -> Games:
    sample = Sample(rounds)
    answers, endings = Answers(rounds, sample), Endings(rounds, sample)
    entries = InvalidEntries(rounds)
    findings = {
        "demarre": HOLDS,
        "reponses": answers.finding,
        "victoire": endings.victory,
        "defaite": defeat(rounds, endings, found),
        "dernier_coup": endings.last_row,
        "saisie_invalide": entries.survival,
        "saisie_redemandee": entries.asking_again,
        "secret_cache": opening.secrecy(rounds, sample),
        "regles": opening.explanation(rounds, found),
        "points": endings.points,
    }
    if rounds.is_redrawn:
        # A fault that the first guess already shows has another cause, and keeps its own game.
        apart = {
            "reponses": answers.finding.holds is False,
            "victoire": not endings.is_right_at_first,
        }
        for name, consequence in _SPOILT_BY_REDRAWING.items():
            if not apart.get(name):
                findings[name] = opening.redrawn(rounds, consequence)
    setting = rounds.setting
    repeat = None if setting.regles.doublons or setting.repeats_in_guesses else entries.repeat()
    return Games(findings, found, rounds, sample, answers, endings, entries.tried, repeat)
