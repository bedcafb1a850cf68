"""How often the report on a whole program shows the line that a mutation changed.

    python benches/main_loops.py [--held-out] [--every N]

The mutations are written here, and owe nothing to the repair catalogue. Every third is held out.
"""

from __future__ import annotations

import argparse
import ast
import re
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pions
from pions._handout.folder import refresh, start_from_model

ROOT = Path(__file__).parents[1]
REWRITES = (
    *((r"<(?!=)", "<="), (r"<=", "<"), (r">=", ">"), ("==", "!="), ("!=", "==")),
    *(
        (r"\band\b", "or"),
        (r"\bor\b", "and"),
        (r"\bnot ", ""),
        ("True", "False"),
        ("False", "True"),
    ),
    *((r"\+= 1", "+= 2"), (r"\+= 1", "= 1"), (r"-= 1", "+= 1"), (r"= 0\b", "= 1"), (r"\+ 1\b", "")),
    *((r"= (\w+)\(\)", r"= \1"), (r"\((\w+), (\w+)\)", r"(\1, \1)"), (r"\bbreak\b", "continue")),
    *((r"(\w+), (\w+) = (\w+\()", r"\2, \1 = \3"), (r"^(\s*)\w+ [-+]= 1$", r"\1pass")),
    *((r"^(\s*)(break|return)$", r"\1pass"), (r"^(\s*)\w+ = (\w+\(.+\))$", r"\1\2")),
    *((r"\bsecret\b(?! =)", "secert"), (r"^(\s*)while (?!True)", r"\1if ")),
)


def programs(scratch: Path) -> Iterator[tuple[str, str, Any]]:
    for model in ("mastermind", "ingenieur"):
        start_from_model(model, scratch / model)
        refresh(scratch / model / "sujet.toml", scratch / model)
        answer = (scratch / model / "corrige.py").read_text(encoding="utf-8")
        yield model, answer, scratch / model / "sujet.toml"
    sys.path.append(str(ROOT / "tests/helpers"))
    for name, game in __import__("whole_games").GAMES.items():
        rules = {"doublons": game.setting.regles.doublons, "coups": game.setting.regles.coups}
        text = textwrap.dedent(game.sources()[0].cells[0])
        yield name, text, {"regles": rules, "exercices": {"programme": {"points": 1}}}


def main_lines(text: str) -> range:
    """Those of the last function that has a loop, or else those around the script's last loop."""
    body = ast.parse(text).body
    looping = [e for e in body if any(isinstance(n, (ast.While, ast.For)) for n in ast.walk(e))]
    last = (looping or [e for e in body if isinstance(e, ast.FunctionDef)])[-1]
    if isinstance(last, (ast.FunctionDef, ast.ClassDef)):
        return range(last.lineno + 1, (last.end_lineno or 0) + 1)
    return range(body[body.index(last) - 1].end_lineno or 0, (body[-1].end_lineno or 0) + 1)


def mutants(text: str) -> Iterator[tuple[int, str]]:
    lines = text.split("\n")
    for number in main_lines(text):
        code = re.sub(r'"[^"]*"', lambda found: "\0" * len(found[0]), lines[number - 1])
        for pattern, other in REWRITES:
            if found := re.search(pattern, code):
                line = lines[number - 1]
                changed = line[: found.start()] + found.expand(other) + line[found.end() :]
                if "\0" not in changed:
                    yield number, "\n".join([*lines[: number - 1], changed, *lines[number:]])


def report_on(text: str, subject: Any, scratch: Path) -> Any:
    (scratch / "jeu.py").write_text(text, encoding="utf-8")
    return pions.verifier(scratch / "jeu.py", "programme", sujet=subject, afficher=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    located = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        right = [each for each in programs(scratch) if report_on(*each[1:], scratch).ok]
        every = [(name, *each, subject) for name, text, subject in right for each in mutants(text)]
        chosen = [each for rank, each in enumerate(every) if (rank % 3 == 2) == options.held_out]
        for name, number, text, subject in chosen[:: options.every]:
            if not (report := report_on(text, subject, scratch)).ok:
                located.append(number in report.lignes and len(report.lignes) <= 3)
                if not located[-1]:
                    line = text.split("\n")[number - 1].strip()
                    print(
                        f"{name}:{number} {line}  ->  {report.verdict} {report.lignes}", flush=True
                    )
    print(f"{sum(located)} of {len(located)} located (target 85%), among {len(every)} mutants")


if __name__ == "__main__":
    main()
