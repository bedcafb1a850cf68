"""Checks a console program and its cases, and makes their answer key."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pions._authoring.account import Strength
from pions._authoring.console.entries import EntryExplorer
from pions._authoring.console.teacher_program import (
    LONGEST_SCREEN,
    STEPS,
    STEPS_OF_A_GIVEN_RUN,
    Played,
    TeacherProgram,
    typing_of,
)
from pions._authoring.derive.mutants import spread
from pions._authoring.options import Options
from pions._authoring.recent import Made, made_once
from pions._authoring.starters import GivenCode
from pions._authoring.teacher_folder import files_read, read_only
from pions._core.text import decode
from pions._exercises.teacher.answer_key import Key, Script
from pions._exercises.teacher.console import failing_runs
from pions._exercises.teacher.starter import as_a_function, as_a_script
from pions._repair.edits.of_programs import script_changes
from pions._student.call.cases import Stage
from pions._student.environment import contained
from pions._student.guard import memory_limited

_MOST_GIVEN, _MOST_MUTANTS = 1_000, 60
_RUNS_A_STAGE = (12, 120)


def made_from_script(path: Path, cas: Any, exemples: Any, options: Options) -> Made:
    source = _source_of(path)
    program = TeacherProgram(source, path)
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
        files = sorted(filter(Path.is_file, read))
        make = partial(_made, program, given, len(examples), cas is None, options, files)
        with read_only():
            return made_once((source, given, len(examples), cas is None, options), files, make)


def _made(
    program: TeacherProgram,
    given: list[Played],
    examples: int,
    is_derived: bool,
    options: Options,
    files: list[Path],
) -> Made:
    explorer = EntryExplorer(program, given, is_derived)
    every = [*(each.run for each in given), *explorer.runs()]
    runs = {(run.chance_used and run.seed + 1, run.typed): run for run in every}
    script = Script(_literals(program.tree), tuple(runs.values()))
    if _fails(program.source, program.path, script):
        raise ValueError(
            f"reference : le correcteur ne sait pas lire ce qu'affiche {program.path.name}. "
            "Affichez chaque résultat sur sa propre ligne."
        )
    key = Key(options.name, (), Stage(), [], forbidden=options.forbidden, script=script)
    key = replace(key, required=options.required, examples=examples, assumed=explorer.assumed)
    if options.starter:
        code = GivenCode(as_a_function(options.starter), as_a_function(program.source))
        starter = code.starter(options, lambda e: _fails(as_a_script(e), program.path, script))
        key = replace(key, starter=starter)
    mutants = [edit.text for edit in spread(script_changes(program.source), _MOST_MUTANTS)]
    strength = Strength(len(mutants), sum(_fails(each, program.path, script) for each in mutants))
    return Made(key, is_derived, strength, files, program.source.rstrip())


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


def _checked(program: TeacherProgram, seed: int, entries: list[str]) -> Played:
    played = program.play(seed, typing_of(entries), STEPS_OF_A_GIVEN_RUN)
    run, ending = played.run, played.ending
    if ending:
        place = f", ligne {ending.line.location.line}" if ending.line else ""
        problem = ending.interruption.summary if ending.interruption else f"lève {ending.obtained}"
        problem += f"{place}. Corrigez le programme, ou ce cas."
    elif max(map(len, run.screens)) > LONGEST_SCREEN:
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


def _fails(source: str, path: Path, script: Script) -> bool:
    try:
        program = TeacherProgram(source, path)
    except SyntaxError:
        return True
    for stop in _RUNS_A_STAGE:
        runs = []
        for run in script.runs[:stop]:
            runs.append(program.play(run.seed, typing_of(run.typed), 4 * STEPS).as_a_copy)
            if runs[-1].ending:
                return True
        if failing_runs(script._replace(runs=script.runs[:stop]), runs):
            return True
    return False
