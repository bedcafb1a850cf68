"""Which failed checks a faulty function explains, so that one mistake is charged once."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pions._judge.play.games import Games


def excuses(games: Games, charged: Collection[str]) -> dict[str, str]:
    """For each check that one of these exercises explains, that exercise."""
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


# Of two that explain a check, the later is named.
_EXPLAINED = {
    "positionnement": _by_scoring,
    "victoire": _by_victory,
    "valeur_utilisateur": _by_asking,
    "random_combinaison": _by_drawing,
}
