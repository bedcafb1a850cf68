"""Plays a copy in a confined process: finds which file starts and how, then plays it out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from pions._assignment.assignment import Task
from pions._exercises.forbidden import verdict_on
from pions._heuristics import identifiers, thresholds
from pions._model.result import Result, Verdict
from pions._model.setting import Setting
from pions._play.checks.defeat import nearer_way
from pions._play.checks.games import play_out
from pions._play.checks.rounds import Finding, Rounds, shown_by
from pions._play.learn.game_table import GameTable, OutOfGames, Script
from pions._play.learn.menus import Discovery, discover
from pions._play.learn.secrets import certainty
from pions._play.program_result import Played, Stuck
from pions._play.worker.game_requests import GameRun, OpenGame
from pions._sandbox.host import Host, ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.game_starts import GameHints, Launch, may_be_a_game
from pions._source.source import MAX_CHARACTERS, Source, is_too_long, with_imports
from pions._student.call.forbidden_uses import FindUsesInText
from pions._student.load.load_requests import Read
from pions._text.french import listed

_GAMES_TO_FIND_THE_WAY, _GAMES_TO_JUDGE = 1_800, 2_000
_GAMES_FOR_A_TRY = 50
_WINDOW = "Ce programme se joue dans une fenêtre, que le correcteur ne voit pas."
_UNSEEN = "Une partie de l'affichage est graphique, et le correcteur ne la voit pas."
# What a window may show, and so what the console alone cannot refute.
_SHOWN = ("reponses", "victoire", "defaite", "dernier_coup", "regles", "points")


def play_file(host: Host, file: str, outline: GameHints, setting: Setting) -> Played:
    """The host has opened the file. Raises `ProcessLost`."""
    if outline.other_python and outline.seems_a_game:
        written = f"Ce programme est écrit pour Python {outline.other_python}"
        return held(file, f"{written}, que le correcteur ne lit pas.")
    results: list[Played] = []
    budget = _GAMES_TO_FIND_THE_WAY
    for launch in dict.fromkeys(outline.launches):
        table = GameTable(host, launch, max(budget, _GAMES_TO_FIND_THE_WAY // 4))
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
        return held(file, "Le correcteur n'a pas trouvé comment lancer la partie.")
    return _crashing_try(host, file, outline, setting) or Played()


def _crashing_try(host: Host, file: str, outline: GameHints, setting: Setting) -> Played | None:
    """Reports a script that fails on its one question.

    A script that only asks for a guess is no game, but one that fails on it is told why.
    """
    if not outline.asks_when_run:
        return None
    table = GameTable(host, Launch(file), _GAMES_FOR_A_TRY)
    found = discover(table, outline, setting)
    return _unplayed(table, found, outline) if found.failure and found.first.sites[0] else None


def held(file: str, explanation: str) -> Played:
    return Played({"demarre": Finding(None, explanation)}, file)


def _played_out(table: GameTable, found: Discovery, outline: GameHints, setting: Setting) -> Played:
    assert found.way
    launch = table.launch
    table.renew(_GAMES_TO_JUDGE)
    try:
        rounds = Rounds(table, found.way, outline, setting)
        if not rounds.secrets:
            script = found.way.script(0, [found.way.chosen_secret(0)])
            (run,) = table.play([script])
            finding = shown_by(None, "Aucune proposition essayée ne fait gagner.", script, run)
            return Played(
                {"demarre": finding}, launch.file, stuck=_stuck(table, found, script, run)
            )
        if rounds.has_no_rows:
            return held(launch.file, "Ici, le code se devine pion après pion.")
        # What fails once the round's end is announced hides nothing that the round showed.
        epilogues = rounds.failures_after_the_end()
        if epilogues:
            table.overlooked = {each.failure.line for each in epilogues if each.failure}
            rounds = Rounds(table, found.way, outline, setting)
        if not setting.is_unlimited and (way := nearer_way(rounds, found)):
            other = Rounds(table, way, outline, setting)
            # A level may also change the colours or the length.
            if (
                other.drawn == rounds.drawn
                and certainty(table, way, other.secrets) >= thresholds.LENIENT_CERTAINTY
            ):
                rounds = other
        games = play_out(rounds, found)
    except OutOfGames:
        explanation = "La partie doit continuer, ou se terminer."
        stuck = [shown_by(None, explanation, *each) for each in table.endless[-1:]]
        finding = (
            stuck[0]
            if stuck
            else Finding(None, "Les parties sont trop longues pour être toutes jouées.")
        )
        return Played({"demarre": Finding(True), "reponses": finding}, launch.file)
    for finding in epilogues:
        if finding.holds is False:
            games.findings.setdefault("fin", finding)
    if table.missing:
        for name, finding in games.findings.items():
            if finding.holds is False:
                games.findings[name] = replace(finding, holds=None, explanation=_lacking(table))
    if table.has_window or outline.has_rich_output:
        for name in _SHOWN:
            if not (finding := games.findings[name]).holds:
                games.findings[name] = replace(finding, holds=None, explanation=_UNSEEN)
    return Played(games.findings, launch.file, launch.call, games, table.played)


def _lacking(table: GameTable) -> str:
    modules = listed(sorted(table.missing))
    return f"Ce programme utilise {modules}, que le correcteur n'a pas."


def _unplayed(table: GameTable, found: Discovery, outline: GameHints) -> Played:
    file = table.launch.file
    if table.has_window or (outline.has_window and not found.failure):
        return held(file, _WINDOW)
    if table.missing:
        return held(file, _lacking(table))
    script, run = found.furthest or ((0, ()), found.first)
    if found.failure:
        finding = shown_by(False, "Aucune proposition ne reçoit de réponse.", *found.failure)
    else:
        finding = shown_by(None, "Aucune proposition n'a reçu de réponse lisible.", script, run)
    return Played({"demarre": finding}, file, stuck=_stuck(table, found, script, run))


def _stuck(table: GameTable, found: Discovery, script: Script, run: GameRun) -> Stuck | None:
    if any(each.ending and each.ending.is_ours for each in (run, *(found.failure or ())[1:])):
        # An edit that gets round a limit of ours shows no mistake.
        return None
    asks_nothing = run.sites == [""] and not run.ending
    has_failed = bool(found.failure or asks_nothing or run.ending)
    asked = run.sites[: min(len(script[1]), len(run.sites) - 1)]
    start = asked.index(asked[-1]) if asked else 0
    prelude, guess = script[1][:start], script[1][start : len(asked)]
    is_answered = found.is_answered or bool(found.way)
    if found.winning:
        guess = found.winning[1][start:]
    stuck = Stuck(table.launch, prelude, guess, has_failed, is_answered, found.winning)
    return stuck if guess or has_failed else None


_MOST_FILES, _MOST_PLAYED = 8, 3


def play(
    sandbox: Sandbox,
    sources: Sequence[Source],
    data_files: dict[str, bytes],
    setting: Setting,
    shared: Sequence[Source] = (),
) -> Played:
    """Plays a copy.

    `sources` are all the copy's files, and `data_files` are named by their path in the copy. The
    teacher's `shared` modules may be imported, and are never started.

    Raises `SandboxError` for a fault that is not the student's, and `SandboxClosed`.
    """
    text = "\n".join(cell for source in sources for cell in source.cells)[:MAX_CHARACTERS]
    results: list[Played] = []
    covered: set[str] = set()
    for files in _programs(sources, shared)[:_MOST_FILES]:
        if files[0].name in covered or (covered and _is_test(files[0])):
            continue
        results.append(played := _play(sandbox, files, data_files, text, setting))
        if played.games:
            covered.update(each.name for each in files)
            if (
                not any(_faults(played))
                or sum(bool(each.games) for each in results) == _MOST_PLAYED
            ):
                break
    best = min((played for played in results if played.has_game), key=_faults, default=Played())
    return replace(best, is_unlimited=setting.is_unlimited)


def unless_forbidden(result: Result, task: Task, sandbox: Sandbox, sources: list[Source]) -> Result:
    """Replaces a result that comes from playing these files, if they use a forbidden name."""
    if not task.forbidden or result.verdict is Verdict.NOT_FOUND:
        return result
    with sandbox.worker() as worker, suppress(ProcessLost):
        worker.ask(Read(sources, ()))
        uses = worker.ask(FindUsesInText(task.forbidden))
        return verdict_on(uses, task.name, task.forbidden) or result
    return result


def _faults(played: Played) -> tuple[bool, int, int]:
    """Ranks a played file.

    Of several versions the best one counts, and a file that fails to start comes last.
    """
    states = [finding.holds for name, finding in played.findings.items() if name != "points"]
    return played.games is None, states.count(False), states.count(None)


def _programs(sources: Sequence[Source], shared: Sequence[Source]) -> list[list[Source]]:
    """Lists each file that may start a game, with those that it imports. The likeliest first."""
    programs = [with_imports(source, [*sources, *shared]) for source in sources]
    imported = {each.name for files in programs for each in files[1:] if not _is_test(files[0])}

    def unlikeliness(files: list[Source]) -> tuple[bool, bool, bool, int]:
        name = files[0].name
        is_named = bool(re.search(identifiers.MAIN_FILE, PurePosixPath(name).name.lower()))
        return _is_test(files[0]), name in imported, not is_named, -_size(files)

    return sorted((files for files in programs if any(map(may_be_a_game, files))), key=unlikeliness)


def _play(
    sandbox: Sandbox, files: list[Source], data_files: dict[str, bytes], text: str, setting: Setting
) -> Played:
    name = files[0].name
    if is_too_long(files):
        return held(name, "Ce programme est trop long pour être joué par le correcteur.")
    folder = name[: name.rfind("/") + 1]
    beside = {path.removeprefix(folder): content for path, content in data_files.items()}
    try:
        with sandbox.worker() as worker:
            return play_file(worker, name, worker.ask(OpenGame(files, beside, text)), setting)
    except ProcessLost as error:
        return held(name, error.loss.detail)


def _is_test(source: Source) -> bool:
    return PurePosixPath(source.name).name.lower().startswith("test")


def _size(files: list[Source]) -> int:
    return sum(len(cell) for source in files for cell in source.cells)
