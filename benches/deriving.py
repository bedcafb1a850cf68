"""Deriving an exercise's cases: its time, and what they catch that three examples do not.

    python benches/deriving.py [ANSWER_FILE ...]

Without files, it times the subjects of `examples/sujets`. Each file given, which is kept outside
the repository, holds right functions and calls them when it is run. The first three calls of each
function are its examples. Its mutants come from mutmut 2.5.1, which must be installed.
"""

from __future__ import annotations

import copy
import inspect
import io
import linecache
import runpy
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any
from unittest import mock

import pions
from pions._assignment.exercise_files import exercises_in

EXAMPLES, MOST_LINES = 3, 100_000
Function = Callable[..., Any]
Arguments = tuple[Any, ...]


def time_shipped_subjects() -> list[float]:
    times: list[float] = []
    make = pions.Exercice.__init__

    def timed(*given: Any, **named: Any) -> None:
        start = time.process_time()
        make(*given, **named)
        times.append(time.process_time() - start)

    with mock.patch.object(pions.Exercice, "__init__", timed):
        for path in sorted(Path(__file__).parents[1].glob("examples/sujets/*/corrige.py")):
            exercises_in(path)
    return times


def examples_in(path: Path) -> dict[str, list[Arguments]]:
    """Runs the file, and notes the calls of its functions that no other of them makes."""
    found: dict[str, list[Arguments]] = {}
    running: list[Any] = []

    def note(frame: Any, event: str, _: object) -> None:
        code = frame.f_code
        if event == "return" and running and running[-1] is frame:
            running.pop()
        is_own = getattr(frame.f_globals.get(code.co_name), "__code__", None) is code
        if event == "call" and is_own and code.co_filename == str(path) and not running:
            running.append(frame)
            given = tuple(frame.f_locals[name] for name in code.co_varnames[: code.co_argcount])
            found.setdefault(code.co_name, []).append(copy.deepcopy(given))

    alone = mock.patch.object(sys, "argv", [str(path)])
    with alone, redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        sys.setprofile(note)
        with suppress(SystemExit, EOFError):
            runpy.run_path(str(path), run_name="__main__")
        sys.setprofile(None)
    return {name: calls[:EXAMPLES] for name, calls in found.items()}


def loaded(source: str, name: str) -> Function:
    filename = f"<{hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    names: dict[str, Any] = {"__name__": "answers"}
    exec(compile(source, filename, "exec"), names)
    function: Function = names[name]
    return function


def mutants(source: str, name: str) -> Iterator[tuple[Function, str]]:
    """Yields each with its changed line."""
    from mutmut import Context, list_mutations, mutate  # type: ignore

    own = inspect.getsource(loaded(source, name))
    for mutation in list_mutations(Context(source=own)):
        changed, _ = mutate(Context(source=own, mutation_id=mutation))
        with suppress(Exception):
            line = changed.split("\n")[mutation.line_number].strip()
            yield loaded(source.replace(own, changed), name), line


def outcome(function: Function, example: Arguments) -> tuple[object, Arguments] | None:
    """Gives the result and the arguments afterwards, or None after an error or too many lines."""
    lines = iter(range(MOST_LINES))

    def count(*_: object) -> Any:
        next(lines)
        return count

    given = copy.deepcopy(example)
    sys.settrace(count)
    try:
        return function(*given), given
    except Exception:
        return None
    finally:
        sys.settrace(None)


def measure(path: Path, times: list[float], caught: list[bool]) -> None:
    source = path.read_text(encoding="utf-8")
    for name, examples in examples_in(path).items():
        reference = loaded(source, name)
        examples = [each for each in examples if outcome(reference, each)]
        expected = [outcome(reference, each) for each in examples]
        is_in_place = all(each and each[0] is None for each in expected)
        start = time.process_time()
        try:
            exercice = pions.Exercice(reference, exemples=examples, en_place=is_in_place)
        except ValueError as error:
            print(f"{path.name}, {name}: refused. {error}")
            continue
        times.append(time.process_time() - start)
        for mutant, line in mutants(source, name):
            if [outcome(mutant, each) for each in examples] == expected:
                caught.append(not pions.verifier(mutant, exercice, afficher=False).ok)
                if not caught[-1]:
                    print(f"{path.name}, {name}: missed, or of no effect: {line}")


if __name__ == "__main__":
    seconds: list[float] = [] if sys.argv[1:] else time_shipped_subjects()
    results: list[bool] = []
    for file in sys.argv[1:]:
        measure(Path(file), seconds, results)
    median = statistics.median(seconds)
    print(f"{len(seconds)} exercises: median {median:.2f} s (target 5), worst {max(seconds):.2f} s")
    if results:
        print(f"of {len(results)} mutants that the examples let through, {sum(results)} are caught")
