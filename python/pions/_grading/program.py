"""Grades a copy's whole program, by playing it in a confined process."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from pions._grading.file import MAX_CHARACTERS
from pions._heuristics import identifiers
from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.forbidden import verdict_on
from pions._judge.play.played import Played
from pions._judge.play.player import held, play_file
from pions._judge.result import Result, Verdict
from pions._judge.setting import Setting
from pions._judge.task import Task
from pions._runtime.forbidden import FindForbiddenInText
from pions._runtime.launches import may_be_a_game
from pions._runtime.loading import Read
from pions._runtime.playing import Open
from pions._source.siblings import with_imports
from pions._source.source import Source

_MOST_FILES, _MOST_PLAYED = 8, 3


def play(
    sandbox: Sandbox,
    sources: Sequence[Source],
    data_files: dict[str, bytes],
    setting: Setting,
    shared: Sequence[Source] = (),
) -> Played:
    """`sources` are all the copy's files, and `data_files` are named by their path in the copy.
    The teacher's `shared` modules may be imported, and are never started.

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
    return min((played for played in results if played.has_game), key=_faults, default=Played())


def unless_forbidden(result: Result, task: Task, sandbox: Sandbox, sources: list[Source]) -> Result:
    """For a result that comes from playing these files."""
    if not task.forbidden or result.verdict is Verdict.NOT_FOUND:
        return result
    with sandbox.worker() as worker, suppress(ProcessLost):
        worker.ask(Read(sources, ()))
        uses = worker.ask(FindForbiddenInText(task.forbidden))
        return verdict_on(uses, task.name, task.forbidden) or result
    return result


def _faults(played: Played) -> tuple[bool, int, int]:
    """Of several versions the best one counts, and a file that fails to start comes last."""
    states = [finding.holds for name, finding in played.findings.items() if name != "points"]
    return played.games is None, states.count(False), states.count(None)


def _programs(sources: Sequence[Source], shared: Sequence[Source]) -> list[list[Source]]:
    """Each file that may start a game, with those that it imports. The likeliest first."""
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
    if _size(files) > MAX_CHARACTERS:
        return held(name, "Ce programme est trop long pour être joué par le correcteur.")
    folder = name[: name.rfind("/") + 1]
    beside = {path.removeprefix(folder): content for path, content in data_files.items()}
    try:
        with sandbox.worker() as worker:
            return play_file(worker, name, worker.ask(Open(files, beside, text)), setting)
    except ProcessLost as error:
        return held(name, f"{error.loss.detail} Il faut y jouer pour le noter.")


def _is_test(source: Source) -> bool:
    return PurePosixPath(source.name).name.lower().startswith("test")


def _size(files: list[Source]) -> int:
    return sum(len(cell) for source in files for cell in source.cells)
