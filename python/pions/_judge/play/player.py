"""Plays one file of a copy: finds how it starts and how it is played, then plays it out."""

from __future__ import annotations

from dataclasses import replace

from pions._heuristics import thresholds
from pions._hosts.host import Host
from pions._judge.play.defeat import nearer_way
from pions._judge.play.discovery import Discovery, discover
from pions._judge.play.findings import Finding, shown_by
from pions._judge.play.games import play_out
from pions._judge.play.played import Played
from pions._judge.play.rounds import Rounds
from pions._judge.play.secrets import evidence
from pions._judge.play.table import OutOfGames, Table
from pions._judge.setting import Setting
from pions._runtime.launches import Launch, Outline

_GAMES_TO_FIND_THE_WAY, _GAMES_TO_JUDGE = 1_800, 2_000
_GAMES_FOR_A_TRY = 50
_PLAY_IT = "Il faut y jouer pour le noter."
_WINDOW = f"Ce programme se joue dans une fenêtre, que le correcteur ne voit pas. {_PLAY_IT}"
_UNSEEN = "Une partie de l'affichage est graphique, et le correcteur ne la voit pas."
# What a window may show, and so what the console alone cannot refute.
_SHOWN = ("reponses", "victoire", "defaite", "dernier_coup", "regles", "points")


def play_file(host: Host, file: str, outline: Outline, setting: Setting) -> Played:
    """The host has opened the file. Raises `ProcessLost`."""
    if outline.other_python and outline.seems_a_game:
        written = f"Ce programme est écrit pour Python {outline.other_python}"
        return held(file, f"{written}, que le correcteur ne lit pas. {_PLAY_IT}")
    results: list[Played] = []
    budget = _GAMES_TO_FIND_THE_WAY
    for launch in dict.fromkeys(outline.launches):
        table = Table(host, launch, max(budget, _GAMES_TO_FIND_THE_WAY // 4))
        found = discover(table, outline, setting)
        budget = table.budget
        if found.way:
            return _played_out(table, found, outline, setting)
        results.append(_unplayed(table, found, outline))
        # A script that fails as it stands does not work, whatever a part of it might do.
        if launch == Launch(file) and found.failure:
            break
    if results:
        return min(results, key=lambda played: played.findings["demarre"].holds is False)
    if outline.has_window:
        return held(file, _WINDOW)
    if outline.seems_a_game:
        return held(file, f"Le correcteur n'a pas trouvé comment lancer la partie. {_PLAY_IT}")
    return _crashing_try(host, file, outline, setting) or Played()


def _crashing_try(host: Host, file: str, outline: Outline, setting: Setting) -> Played | None:
    """A script that only asks for a guess is no game, but one that fails on it is told why."""
    if not outline.asks_when_run:
        return None
    table = Table(host, Launch(file), _GAMES_FOR_A_TRY)
    found = discover(table, outline, setting)
    return _unplayed(table, found, outline) if found.failure and found.first.sites[0] else None


def held(file: str, explanation: str) -> Played:
    return Played({"demarre": Finding(None, explanation)}, file)


def _played_out(table: Table, found: Discovery, outline: Outline, setting: Setting) -> Played:
    assert found.way
    launch = table.launch
    table.renew(_GAMES_TO_JUDGE)
    try:
        rounds = Rounds(table, found.way, outline, setting)
        if not rounds.secrets:
            return held(launch.file, f"Le correcteur n'a pas su trouver le secret. {_PLAY_IT}")
        if way := nearer_way(rounds, found):
            other = Rounds(table, way, outline, setting)
            # A level may also change the colours or the length.
            if (
                other.drawn == rounds.drawn
                and evidence(table, way, other.secrets) >= thresholds.LENIENT_EVIDENCE
            ):
                rounds = other
        games = play_out(rounds, found)
    except OutOfGames:
        explanation = "La partie doit continuer, ou se terminer."
        stuck = [shown_by(None, explanation, *each) for each in table.endless[-1:]]
        finding = stuck[0] if stuck else Finding(None, _PLAY_IT)
        return Played({"demarre": Finding(True), "reponses": finding}, launch.file)
    if table.has_window or outline.has_rich_output:
        for name in _SHOWN:
            if not (finding := games.findings[name]).holds:
                games.findings[name] = replace(finding, holds=None, explanation=_UNSEEN)
    return Played(games.findings, launch.file, launch.call, games, table.played)


def _unplayed(table: Table, found: Discovery, outline: Outline) -> Played:
    file = table.launch.file
    if table.has_window or (outline.has_window and not found.failure):
        return held(file, _WINDOW)
    if found.failure:
        finding = shown_by(False, "Aucune proposition ne peut être jouée.", *found.failure)
    else:
        script, run = found.furthest or ((0, ()), found.first)
        explanation = f"Le correcteur n'a pas su comment jouer une proposition ici. {_PLAY_IT}"
        finding = shown_by(None, explanation, script, run)
    return Played({"demarre": finding}, file)
