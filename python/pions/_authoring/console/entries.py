"""Finds more runs of a console program, like those that the teacher gave."""

from __future__ import annotations

import ast
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Optional, cast

from pions._authoring.console.teacher_program import (
    LONGEST_SCREEN,
    Played,
    TeacherProgram,
    Typist,
    Variables,
)
from pions._authoring.derive.hints import hints_of
from pions._authoring.key_maker import plain_statement
from pions._core.cases import Domain
from pions._exercises.teacher.answer_key import Assumed, ScriptRun
from pions._heuristics import statements
from pions._student import plain_values

_RUNS, _TRIES, _MOST_ENTRIES = 120, 500, 25
_VALUES_A_QUESTION, _SEEDS_STUDIED = 80, 60


class EntryExplorer:
    """Types at each question what is like the examples' entries there, or near a secret."""

    def __init__(self, program: TeacherProgram, given: list[Played], is_derived: bool) -> None:
        self._program, self._given, self._is_derived = program, given, is_derived
        self._statement = plain_statement(ast.get_docstring(program.tree) or "")
        self._hints = hints_of([program.tree], (), (), self._statement)
        self._names: dict[int, str] = {}
        self._seen: dict[int, list[str]] = defaultdict(list)
        self._last: dict[int, list[str]] = defaultdict(list)
        for played in given:
            for line, entry, screen in zip(played.lines, played.run.typed, played.run.screens):
                question = screen.rpartition("\n")[2].strip()
                asked = (
                    f"la réponse à « {question} »" if question else f"la saisie de la ligne {line}"
                )
                self._names.setdefault(line, asked)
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
        hints = self._hints._replace(parameters=[self._names[line]])
        examples = [plain_values.encode(each) for each in values]
        domain = Domain(examples, hints)
        for rank, (topic, *_) in enumerate(domain.assumptions):
            if re.search(statements.ALLOWS.get(topic, "$^"), self._statement):
                examples += domain.outside(rank, 4)
        domain = Domain(examples, hints)
        if self._is_derived:
            told = (wording for _, wording, _ in domain.assumptions)
            assumed = (Assumed(wording, []) for wording in told)
            self.assumed += tuple(each for each in assumed if each not in self.assumed)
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
        if not (self._is_derived or has_chance):
            return
        found = set()
        always_answers = all(run.screens[-1].strip() for run in given)
        for seed in range(len(given), len(given) + _TRIES):
            played = self._program.play(seed, self._typist(random.Random(seed)))
            run = played.run
            is_short = max(map(len, run.screens)) <= LONGEST_SCREEN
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
