"""Playing a whole program, beside an exhaustive check of its scorer in the same sandbox.

python benches/playing.py
"""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median

from timing import best_times, on_every_pair

from pions._assignment.assignment import Task
from pions._grading.named_function import grade_named
from pions._model.setting import Setting
from pions._play.player import play
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source
from pions._student.load.load_requests import Read

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
whole_games = import_module("whole_games")

TARGET = 2.0
SCORER = """
def positionnement(secret, essai):
    bien = mal = 0
    for i in range(4):
        if secret[i] == essai[i]:
            bien += 1
        elif essai[i] in secret:
            mal += 1
    return bien, mal
"""


def main() -> int:
    scorer = Source("copie.py", (SCORER,), False)
    task = Task("positionnement", 4, ("positionnement",))
    with Sandbox() as sandbox:
        games = {
            style: partial(play, sandbox, game.sources(), {}, game.setting)
            for style, game in whole_games.GAMES.items()
        }
        read = Read([scorer], task.functions)
        exhaustive = on_every_pair(lambda: grade_named(sandbox, read, task, Setting()))
        times = best_times({"check": exhaustive, **games})
    check = times.pop("check")
    print(f"{'one exhaustive check':32}{check:6.3f} s")
    for style, seconds in times.items():
        print(f"{style:32}{seconds:6.3f} s {seconds / check:5.1f} checks")
    ratio = median(times.values()) / check
    print(f"median: {ratio:.1f} checks, for a target of {TARGET}")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
