"""Makes the answer key of a console program, by typing at it."""

from __future__ import annotations

import ast
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, Optional, cast

from pions._authoring.account import Strength, account
from pions._authoring.derive.hints import hints_of
from pions._authoring.derive.mutants import spread
from pions._authoring.key_maker import Made, plain_statement
from pions._authoring.options import Options
from pions._authoring.starters import GivenCode
from pions._authoring.teacher_folder import files_read, read_only
from pions._core.cases import Domain
from pions._core.grading import METER
from pions._core.text import decode
from pions._exercises.teacher.answer_key import Assumed, Key, Script, ScriptRun
from pions._exercises.teacher.console import CopyRun, failing_runs
from pions._exercises.teacher.starter import as_a_function, as_a_script
from pions._heuristics import statements
from pions._repair.edits.of_programs import script_changes
from pions._student import plain_values
from pions._student.call.cases import Stage
from pions._student.environment import contained
from pions._student.error_messages import Interruption
from pions._student.guard import memory_limited, outcome_of
from pions._student.outcome import Outcome
from pions._student.stand_ins import chance
from pions._student.stand_ins.keyboard import KEYBOARD, flush_screen
from pions._student.step_counter import compile_program

_RUNS, _TRIES, _MOST_GIVEN = 120, 500, 1_000
_MOST_ENTRIES, _LONGEST_SCREEN = 25, 3_500
_STEPS_OF_A_GIVEN_RUN, _STEPS = 200_000, 10_000
_VALUES_A_QUESTION, _SEEDS_STUDIED = 80, 60
_MOST_MUTANTS, _RUNS_A_STAGE = 60, (12, _RUNS)

Variables = dict[str, Any]
Typist = Callable[[int, Variables], Optional[str]]
"""Is given the line that asks, and the program's variables. None means no more entries."""


class _Played(NamedTuple):
    run: ScriptRun
    lines: list[int]
    """The one that asked each question."""
    ending: Outcome | None

    @property
    def as_a_copy(self) -> CopyRun:
        sites = [*map(str, self.lines), ""][: len(self.run.screens)]
        return CopyRun(self.run.screens, sites, self.ending, self.run.chance_used)


class _Program:
    def __init__(self, source: str, path: Path) -> None:
        self.tree, self._file = ast.parse(source), str(path)
        self._code = compile_program(ast.parse(source).body, self._file, 0)

    def play(self, seed: int, typist: Typist, steps: int = _STEPS) -> _Played:
        """Call it inside `contained()`."""
        screens: list[str] = []
        typed: list[str] = []
        lines: list[int] = []

        def answer(shown: str) -> str | None:
            frames = list(self._frames())
            screens.append(shown)
            lines.append(frames[0].f_lineno if frames else 0)
            variables = {name: value for e in frames[::-1] for name, value in e.f_locals.items()}
            entry = typist(lines[-1], variables)
            if entry is not None:
                typed.append(entry)
            return entry

        def execute() -> None:
            try:
                with suppress(SystemExit):
                    exec(self._code, {"__name__": "__main__", "__file__": self._file})
            finally:
                flush_screen()
                if len(screens) == len(typed):
                    screens.append(METER.take_printed())

        chance.reseed(seed)
        KEYBOARD.load(answer)
        with chance.even_draws():
            ending = outcome_of(execute, (steps, 2.0))
        is_waiting = ending.interruption is Interruption.INPUT
        run = ScriptRun(seed, tuple(typed), tuple(screens), is_waiting, chance.draws_made())
        return _Played(run, lines, None if is_waiting or ending.has_value else ending)

    def replay(self, run: ScriptRun) -> _Played:
        return self.play(run.seed, _typing(run.typed), _STEPS_OF_A_GIVEN_RUN)

    def _frames(self) -> Iterator[FrameType]:
        """Its own, the innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self._file:
                yield frame
            frame = frame.f_back


def _typing(entries: Iterable[str]) -> Typist:
    waiting = iter(entries)
    return lambda line, variables: next(waiting, None)


def made_from_script(path: Path, cas: Any, exemples: Any, options: Options) -> Made:
    source = _source_of(path)
    program = _Program(source, path)
    examples = _entries(exemples, "exemples")
    cases = [] if cas is None else _entries(cas() if callable(cas) else cas, "cas")
    with memory_limited(), contained():
        with files_read() as read:
            given = [
                _checked(program, seed, e) for seed, e in enumerate([*examples, *cases] or [[]])
            ]
        if not (examples or cases) and given[0].run.is_waiting:
            raise ValueError(
                f"rien ne dit quoi taper dans {path.name}. Donnez quelques exemples, chacun avec "
                'ses lignes : exemples=[["12", "7"], ["3", "40"]].'
            )
        with read_only():
            typist = _Explorer(program, given, keeps_to_the_cases=cas is not None)
            runs = {repr(e.run[:2] if e.run.chance_used else e.run.typed): e.run for e in given}
            for run in typist.runs():
                runs.setdefault(repr(run[:2] if run.chance_used else run.typed), run)
            script = Script(_literals(program.tree), tuple(runs.values()))
            strength = _strength(source, path, script)
            key = Key(options.name, (), Stage(), [], forbidden=options.forbidden, script=script)
            key = replace(
                key, required=options.required, examples=len(examples), assumed=typist.assumed
            )
            if options.starter:
                code = GivenCode(as_a_function(options.starter), as_a_function(source))
                starter = code.starter(options, lambda e: _fails(as_a_script(e), path, script))
                key = replace(key, starter=starter)
    return Made(key, account(key, strength, cas is None), sorted(read), source.rstrip())


def _source_of(path: Path) -> str:
    if not path.is_file():
        raise ValueError(
            f"reference : {path} n'existe pas. Le chemin part du dossier de votre fichier."
        )
    source = decode(path.read_bytes()).replace("\r\n", "\n")
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise ValueError(
            f"reference : {path.name}, ligne {error.lineno}, erreur de syntaxe."
        ) from None
    return source


def _entries(cases: Any, option: str) -> list[list[str]]:
    is_a_list = isinstance(cases, Iterable) and not isinstance(cases, str)
    found = (
        [case if isinstance(case, (list, tuple)) else [case] for case in cases]
        if is_a_list
        else [[None]]
    )
    if not all(isinstance(entry, (str, int, float)) for case in found for entry in case):
        raise TypeError(f'{option} : un cas est la liste des lignes tapées, comme ["12", "7"].')
    return [list(map(str, case)) for case in found[:_MOST_GIVEN]]


def _checked(program: _Program, seed: int, entries: list[str]) -> _Played:
    played = program.play(seed, _typing(entries), _STEPS_OF_A_GIVEN_RUN)
    run, ending = played.run, played.ending
    if ending:
        place = f", ligne {ending.line.location.line}" if ending.line else ""
        problem = ending.interruption.summary if ending.interruption else f"lève {ending.obtained}"
        problem += f"{place}. Corrigez le programme, ou ce cas."
    elif max(map(len, run.screens)) > _LONGEST_SCREEN:
        problem = "affiche plus de 3 500 caractères d'un coup. Donnez un cas plus petit."
    elif program.replay(run).run != run:
        problem = "n'affiche pas toujours la même chose. Son hasard doit venir du module random."
    elif entries and not run.chance_used and (run.is_waiting or len(run.typed) < len(entries)):
        problem = f"attend {'plus' if run.is_waiting else 'moins'} de lignes. Corrigez ce cas."
    else:
        return played
    raise ValueError(f"reference : si l'on tape {entries}, le programme {problem}")


def _literals(tree: ast.AST) -> tuple[str, ...]:
    """Gives the words of its messages, sorted so that a hand-out tells nothing of its code."""
    docstring = ast.get_docstring(tree, clean=False) if isinstance(tree, ast.Module) else None
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = (each for each in values if isinstance(each, str) and each != docstring)
    return tuple(sorted({word for text in texts for word in text.split()}))


class _Explorer:
    """Types at each question what is like the examples' entries there, or near a secret."""

    def __init__(self, program: _Program, given: list[_Played], keeps_to_the_cases: bool) -> None:
        self._program, self._given, self._keeps_to_the_cases = program, given, keeps_to_the_cases
        self._statement = plain_statement(ast.get_docstring(program.tree) or "")
        self._hints = hints_of([program.tree], (), (), self._statement)
        self._seen: dict[int, list[str]] = defaultdict(list)
        self._last: dict[int, list[str]] = defaultdict(list)
        for played in given:
            for line, entry in zip(played.lines, played.run.typed):
                self._seen[line].append(entry)
            if played.lines and not played.run.is_waiting:
                self._last[played.lines[-1]].append(played.run.typed[-1])
        self.assumed: tuple[Assumed, ...] = ()
        self._entries = {line: self._like_those_of(line) for line in self._seen}
        self._secrets = self._secrets_drawn()

    def _like_those_of(self, line: int) -> list[str]:
        seen, last = self._seen[line], self._last[line]
        is_a_stop = len(set(last)) == 1 and len(seen) > len(last) == seen.count(last[0])
        own = [entry for entry in seen if not (is_a_stop and entry == last[0])]
        labels = {text for group in self._hints.groups for text in group}
        values = [(entry if entry in labels else _value_of(entry),) for entry in own]
        hints = self._hints._replace(parameters=[f"ce qu'on tape à la ligne {line}"])
        examples = [plain_values.encode(each) for each in values]
        domain = Domain(examples, hints)
        for rank, (topic, *_) in enumerate(domain.assumptions):
            if re.search(statements.ALLOWS.get(topic, "$^"), self._statement):
                examples += domain.outside(rank, 4)
        domain = Domain(examples, hints)
        if not self._keeps_to_the_cases:
            told = (wording for _, wording, _ in domain.assumptions)
            self.assumed += tuple(Assumed(wording, []) for wording in told)
        drawn = [*examples, *domain.cases(_VALUES_A_QUESTION, line)]
        entries = [str(plain_values.decode(each)[0]) for each in drawn]
        return entries + last[:1] * (len(entries) // 3 if is_a_stop else 0)

    def _secrets_drawn(self) -> dict[str, range]:
        """Finds the whole numbers that change with the seed, each with the values that it takes."""
        seen: dict[tuple[int, str], set[int]] = defaultdict(set)
        entries = self._given[0].run.typed[:3]
        for seed in range(_SEEDS_STUDIED if any(e.run.chance_used for e in self._given) else 0):
            waiting = iter(enumerate([*entries, None]))

            def note(line: int, variables: Variables, waiting: Any = waiting) -> str | None:
                rank, entry = next(waiting)
                for name, value in variables.items():
                    if type(value) is int:
                        seen[rank, name].add(value)
                return cast(Optional[str], entry)

            self._program.play(seed, note)
        varied = ((name, values) for (_, name), values in seen.items() if len(values) > 2)
        return {name: range(min(values), max(values) + 1) for name, values in varied}

    def runs(self) -> Iterator[ScriptRun]:
        given = [each.run for each in self._given]
        has_chance = any(run.chance_used for run in given)
        if self._keeps_to_the_cases and not has_chance:
            return
        found = set()
        always_answers = all(run.screens[-1].strip() for run in given)
        for seed in range(len(given), len(given) + _TRIES):
            played = self._program.play(seed, self._typist(random.Random(seed)))
            run = played.run
            is_short = max(map(len, run.screens)) <= _LONGEST_SCREEN
            has_answer = run.screens[-1].strip() or not always_answers
            if is_short and has_answer and not (played.ending or run.is_waiting):
                found.add(seed if run.chance_used else run.typed)
                yield run
            if len(found) == _RUNS or not (run.typed or has_chance):
                return

    def _typist(self, dice: random.Random) -> Typist:
        aim = dice.choice((0.0, 0.15, 0.3, 0.6))
        typed: list[str] = []

        def answer(line: int, variables: Variables) -> str | None:
            if len(typed) == _MOST_ENTRIES or not self._entries:
                return None
            entries = self._entries.get(line) or self._entries[dice.choice(sorted(self._entries))]
            entry = dice.choice(entries)
            secrets = [
                (v, each) for n, each in self._secrets.items() if type(v := variables.get(n)) is int
            ]
            if secrets and type(_value_of(entry)) is int:
                secret, possible = secrets[0]
                near = [each for each in (secret - 1, secret + 1) if each in possible]
                miss = dice.choice(near) if near and dice.random() < 0.3 else dice.choice(possible)
                entry = str(secret if dice.random() < aim else miss)
            elif typed and dice.random() < 0.15 and typed[-1] in entries:
                entry = typed[-1]
            typed.append(entry)
            return entry

        return answer


def _value_of(entry: str) -> object:
    if re.fullmatch(r"-?(0|[1-9]\d{0,14})", entry):
        return int(entry)
    return float(entry) if re.fullmatch(r"-?\d+\.\d+", entry) else entry


def _fails(source: str, path: Path, script: Script) -> bool:
    try:
        program = _Program(source, path)
    except SyntaxError:
        return True
    for stop in _RUNS_A_STAGE:
        runs = []
        for run in script.runs[:stop]:
            runs.append(program.play(run.seed, _typing(run.typed), 4 * _STEPS).as_a_copy)
            if runs[-1].ending:
                return True
        if failing_runs(script._replace(runs=script.runs[:stop]), runs):
            return True
    return False


def _strength(source: str, path: Path, script: Script) -> Strength:
    mutants = [edit.text for edit in spread(script_changes(source), _MOST_MUTANTS)]
    return Strength(len(mutants), sum(_fails(each, path, script) for each in mutants))
