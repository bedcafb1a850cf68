"""Grades a copy's whole program, by playing it in a confined process."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.play.played import Played
from pions._judge.play.player import held, play_file
from pions._judge.setting import Setting
from pions._runtime.launches import may_be_a_game
from pions._runtime.playing import Open
from pions._source.siblings import with_imports
from pions._source.source import Source

__all__ = ["Played", "play"]

_MOST_FILES = 8
_MOST_CHARACTERS = 500_000
_LIKELY_NAME = re.compile(r"main|master|jeu|game|programme|projet", re.IGNORECASE)


def play(
    sandbox: Sandbox, sources: Sequence[Source], data_files: dict[str, bytes], setting: Setting
) -> Played:
    """`sources` are all the copy's files, and `data_files` are named by their path in the copy.

    Raises `SandboxError` for a fault that is not the student's, and `SandboxClosed`.
    """
    results = []
    text = "\n".join(cell for source in sources for cell in source.cells)[:_MOST_CHARACTERS]
    for files in _programs(sources)[:_MOST_FILES]:
        played = _play(sandbox, files, data_files, text, setting)
        if played.games:
            return played
        results.append(played)
    # One file that fails to start proves nothing while another may hold the game.
    with_game = [played for played in results if played.has_game]
    return min(
        with_game, key=lambda each: each.findings["demarre"].holds is False, default=Played()
    )


def _programs(sources: Sequence[Source]) -> list[list[Source]]:
    """Each file that may start a game, with those that it imports. The likeliest first."""
    programs = [with_imports(source, sources) for source in sources]
    imported = {each.name for files in programs for each in files[1:] if not _is_test(files[0])}

    def unlikeliness(files: list[Source]) -> tuple[bool, bool, bool, int]:
        name = files[0].name
        is_named = bool(_LIKELY_NAME.search(PurePosixPath(name).name))
        return _is_test(files[0]), name in imported, not is_named, -_size(files)

    return sorted((files for files in programs if any(map(may_be_a_game, files))), key=unlikeliness)


def _play(
    sandbox: Sandbox, files: list[Source], data_files: dict[str, bytes], text: str, setting: Setting
) -> Played:
    name = files[0].name
    if _size(files) > _MOST_CHARACTERS:
        return held(name, "Ce programme est trop long pour être joué par le correcteur.")
    folder = name[: name.rfind("/") + 1]
    beside = {path.removeprefix(folder): content for path, content in data_files.items()}
    worker = sandbox.fresh_worker()
    try:
        return play_file(worker, name, worker.ask(Open(files, beside, text)), setting)
    except ProcessLost as error:
        return held(name, f"{error.loss.detail} Il faut y jouer pour le noter.")
    finally:
        worker.stop()


def _is_test(source: Source) -> bool:
    return PurePosixPath(source.name).name.lower().startswith("test")


def _size(files: list[Source]) -> int:
    return sum(len(cell) for source in files for cell in source.cells)
