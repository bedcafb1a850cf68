"""What the students' page asks of Python. Each function takes and gives JSON."""

from __future__ import annotations

import json
from pathlib import Path

from pions._assignment.assignment_file import read_assignment
from pions._classroom.verify_file import results_of_file
from pions._copies.documents import Unreadable, read
from pions._play.checks.rounds import told
from pions._play.worker.game_requests import OpenGame, Play
from pions._report import render
from pions._sandbox.host import ProcessLost
from pions._sandbox.in_process import InProcess
from pions._source.game_starts import Launch
from pions._source.source import Source, with_imports

_NO_WINDOW = "Ce programme dessine dans une fenêtre, que cette page ne montre pas."


def check(request: str) -> str:
    """Gives each exercise's state and report."""
    texts = json.loads(request)["texts"]
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    try:
        results = results_of_file(Path(next(iter(texts))), None, read_assignment("sujet.toml"))
    except ValueError as error:
        return json.dumps({"problem": str(error)})
    steps = {
        result.exercise: {
            "verdict": result.verdict.value,
            "state": render.state_of(result),
            "report": render.html(result, points, asked),
            "lines": [pointer.line.location.line for pointer in result.pointers],
        }
        for result, points, asked in results
    }
    return json.dumps({"steps": steps})


def run(request: str) -> str:
    """Runs a file from its start, with what has been typed so far.

    A page cannot make Python wait for the keyboard, so each new entry plays the program again. With
    the same seed, it does the same.
    """
    asked = json.loads(request)
    sources = {name: _source(name, text) for name, text in asked["texts"].items()}
    files = with_imports(sources[asked["file"]], list(sources.values()))
    data = {each.as_posix(): each.read_bytes() for each in Path().rglob("*") if _is_data(each)}
    script = asked["seed"], tuple(asked["typed"])
    try:
        with InProcess() as sandbox, sandbox.worker() as worker:
            worker.ask(OpenGame(files, data, ""))
            play = Play(Launch(asked["file"]), [script], persons_seconds=asked["seconds"])
            played = worker.ask(play)
    except ProcessLost as error:
        return json.dumps({"screens": [""], "waits": False, "ending": str(error), "lines": []})
    game = played.runs[0]
    ending, line = game.ending, game.ending and game.ending.line
    reply = {
        "screens": game.texts,
        "wasCut": bool(ending and ending.is_too_long),
        "waits": bool(game.sites[-1]),
        "ending": told(ending) if ending else _NO_WINDOW * played.has_window,
        "lines": [line.location.line] if line and line.location.file == asked["file"] else [],
    }
    return json.dumps(reply)


def _source(name: str, text: str) -> Source:
    """Reads it as a copy is read."""
    try:
        return read((name,), lambda limit: text.encode()).source or Source(name, ("",), False)
    except Unreadable:
        return Source(name, ("",), False)


def _is_data(path: Path) -> bool:
    return path.is_file() and path.suffix != ".py"
