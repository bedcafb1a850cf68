"""Makes the answer key of a function or a class: its cases, then what its options ask for."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pions._authoring import reference_run
from pions._authoring.account import Strength, account
from pions._authoring.derive import assumptions, faulty_versions
from pions._authoring.derive.annotations import with_made_up
from pions._authoring.derive.explorer import Explorer
from pions._authoring.derive.growth import growth_of
from pions._authoring.derive.hints import hints_of
from pions._authoring.derive.mutants import Mutant, Mutants
from pions._authoring.given_cases import Given, shuffled
from pions._authoring.options import Options
from pions._authoring.starters import GivenCode, given_function
from pions._authoring.teacher_folder import files_read, read_only
from pions._exercises.teacher.answer_key import Assumed, Key, Solved
from pions._student import plain_values
from pions._student.call.constructs import COMPUTATION
from pions._student.session import Session
from pions._student.step_counter import syntax_of

_CASES, _SEQUENCES, _MOST_CASES = 250, 120, 500
_MORE_DRAWS = 3
_SOUGHT_AMONG = 400
# With more, the teacher has chosen their range, and only the reference's constants go beyond it.
_FEW_GIVEN_CASES = 30
# In values, for all the cases and their answers: each copy's process sends them back.
_MOST_VALUES = 100_000
_DERIVED = "Les cas sont tirés de l'énoncé et de ses exemples."


class Made(NamedTuple):
    key: Key
    account: str
    files: Sequence[Path]
    """Those that the reference was seen to read."""
    model: str = ""
    """For tests or a console program: a right answer."""
    starter: str = ""
    listed_examples: int = 0
    """So many of the first cases come from `exemples`."""


class KeyMaker:
    def __init__(
        self, session: Session, reference: Any, source: str, given: Given, options: Options
    ) -> None:
        """`source` defines the reference on its own, or is empty."""
        self._session, self._reference, self._source = session, reference, source
        self._given, self._options = given, options
        self._statement = statement_of(reference)
        self._drawn: list[Solved] | None = None

    def made(
        self, key: Key, files: Sequence[Path], is_derived: bool, check: Callable[[Key], None]
    ) -> Made:
        """`key` has the teacher's own cases, solved. `check` refuses cases that cannot judge."""
        reach = self._session.reach
        trees = [tree for each in reach.functions for tree in syntax_of(each.__code__)]
        hints = hints_of(trees, reach.values, files, self._statement)
        self._explorer = Explorer(self._session, key, self._reference, hints)
        self._mutants = Mutants(self._explorer, self._options.accepts)
        self._examples = key.solved
        with read_only():
            with files_read() as read:
                key = self._derived(key) if is_derived else key
            check(key)
            self._explorer.key = key
            if not is_derived:
                self._explorer.conditions = self._given.conditions
                self._explorer.learn([each.case for each in key.solved])
            key, strength, caught = self._strengthened(key, is_derived)
            key = self._with_options(key)
            model: list[str] = []
            if self._options.asks_for_tests:
                tested, model = faulty_versions.tested(key, self._source, self._mutants, caught)
                key = replace(
                    key, name=self._options.name, tested=tested, assumed=(), parameters=()
                )
        room = max(2 * plain_values.room_for(each.answer) for each in key.solved)
        key = replace(key, stage=replace(key.stage, room=max(plain_values.USUAL_ROOM, room)))
        tests = "\n    ".join([f"def {key.name}():", *model]) if model else ""
        told, files = account(key, strength, is_derived), sorted({*files, *read})
        listed = sum(each.case not in self._given.mentioned for each in key.solved[: key.examples])
        return Made(key, told, files, tests, self._options.starter, listed)

    def _derived(self, key: Key) -> Key:
        explorer, own = self._explorer, [each.case for each in key.solved]
        examples = with_made_up(self._reference, own, len(key.parameters), self._statement)
        assumed = assumptions.settle(
            explorer, examples, self._statement, self._shown_mistakes, not own
        )
        self._examples = self._examples or explorer.solving(explorer.calls(examples))
        wanted = _SEQUENCES if key.stage.is_class else _CASES
        found = {repr(each.case): each for each in explorer.solving(explorer.calls(examples))}
        for seed in range(1 + _MORE_DRAWS):
            if seed == 0 or len(found) < wanted // 2:
                drawn = explorer.solved(explorer.domain.cases(wanted, seed))
                found.update((repr(each.case), each) for each in drawn)
        if unanswered := [each for each in found.values() if not self._is_meant(each)]:
            unanswered.sort(key=lambda each: each.complexity)
            assumed.append(Assumed("le résultat n'est jamais None", unanswered[:8]))
        cases = [e.case for e in found.values() if e.case not in own and self._is_meant(e)]
        kept, room = [], _MOST_VALUES
        for case in shuffled(cases)[:_MOST_CASES]:
            room -= plain_values.room_for(found[repr(case)])
            if room > 0:
                kept.append(case)
        if not (kept or own):
            raise ValueError(
                "La référence refuse tous les cas tirés de ses annotations. Ajoutez à sa docstring "
                f"un exemple, comme « >>> {key.name}(…) », ou donnez exemples=[…]."
            )
        key = reference_run.solved(self._session, key, self._given, kept)
        return replace(key, assumed=tuple(assumed), coverage=_DERIVED)

    def _is_meant(self, solved: Solved) -> bool:
        return not assumptions.is_unanswered(solved, self._examples, self._statement)

    @cached_property
    def _starter(self) -> GivenCode | None:
        if not self._options.starter or self._options.asks_for_tests:
            return None
        return given_function(self._options, self._source, getattr(self._reference, "__name__", ""))

    @cached_property
    def _starter_versions(self) -> list[Mutant]:
        return list(map(self._mutants.of_source, self._starter.versions if self._starter else ()))

    def _shown_mistakes(self, cases: Sequence[Solved]) -> set[int]:
        versions = enumerate(self._starter_versions)
        return {rank for rank, version in versions if self._mutants.witness(version, cases)}

    def _strengthened(
        self, key: Key, is_derived: bool
    ) -> tuple[Key, Strength, list[tuple[Mutant, Solved]]]:
        """Adds a case for each mutant that none catches. Also gives those that are caught."""
        mutants = self._mutants
        simple = [] if key.samples else mutants.of_the_reference(key.solved)
        added: list[Solved] = []
        caught, hidden = [], 0
        outside = [solved for each in key.assumed for solved in each.outside]
        for mutant in [*simple, *self._starter_versions]:
            witness = mutants.witness(mutant, key.solved) or mutants.witness(mutant, added)
            if not witness and (found := mutants.witness(mutant, self._others(key, is_derived))):
                witness = mutants.shrunk(mutant, found, self._is_meant) if is_derived else found
                added.append(witness)
            if mutant.new and witness:
                caught.append((mutant, witness))
            elif mutant.new:
                hidden += mutants.witness(mutant, outside) is not None
        known = {repr(each.case) for each in key.solved}
        added = [each for each in added if repr(each.case) not in known]
        # Early, so that a short trial meets them.
        place = max(key.examples, 1)
        key = replace(key, solved=[*key.solved[:place], *added, *key.solved[place:]])
        return key, Strength(len(simple), len(caught), hidden, len(added)), caught

    def _others(self, key: Key, is_derived: bool) -> list[Solved]:
        """The cases among which one is sought. They are drawn once."""
        if self._drawn is None:
            domain = self._explorer.domain
            drawn = domain.near_constants(_SOUGHT_AMONG // 4)
            if is_derived or len(key.solved) <= _FEW_GIVEN_CASES:
                drawn += domain.cases(_SOUGHT_AMONG, 1 + _MORE_DRAWS)[::-1]
            self._drawn = list(filter(self._is_meant, self._explorer.solved(drawn)))
        return self._drawn

    def _with_options(self, key: Key) -> Key:
        if len(set(map(key.family, key.solved))) < 2 and not key.samples:
            key = replace(key, required=(*key.required, COMPUTATION))
        if self._options.judges_cost:
            key = replace(key, growth=growth_of(self._explorer))
        if not self._starter:
            return key
        cases, mutants = key.solved, self._mutants
        starter = self._starter.starter(
            self._options, lambda source: bool(mutants.witness(mutants.of_source(source), cases))
        )
        if starter.has_only_mistakes:
            outcomes = mutants.outcomes(self._starter_versions[-1], cases)
            cases = [
                e._replace(fails_at_start=not is_right) for e, (_, is_right) in zip(cases, outcomes)
            ]
        return replace(key, solved=cases, starter=starter)


def statement_of(reference: Any) -> str:
    """Gives the docstrings in lower case and on one line, without their examples."""
    members = vars(reference).values() if isinstance(reference, type) else ()
    owners = [reference, *filter(inspect.isfunction, members)]
    return plain_statement("\n\n".join(inspect.cleandoc(each.__doc__ or "") for each in owners))


def plain_statement(text: str) -> str:
    prose = re.sub(r"(?m)^[ \t]*>>>.*(\n.+)*", "", text)
    return " ".join(prose.lower().replace("’", "'").replace("`", "").split())
