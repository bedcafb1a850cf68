"""Measures cases by the simple mistakes that they catch, and seeks a case for each other one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pions._authoring.account import Strength
from pions._authoring.derive.explorer import Explorer
from pions._authoring.derive.mutants import Mutant, Mutants
from pions._exercises.teacher.answer_key import Key, Solved

_SOUGHT_AMONG, _NEAR_CONSTANTS = 400, 100
_SEED = 100
# With more, the teacher has chosen their range, and only the reference's constants go beyond it.
_FEW_GIVEN_CASES = 30
_MOST_SHRINKS = 10


class CaseSearch:
    def __init__(self, explorer: Explorer, mutants: Mutants, is_derived: bool) -> None:
        self._explorer, self._mutants = explorer, mutants
        self._is_free = is_derived or len(explorer.key.solved) <= _FEW_GIVEN_CASES
        self.caught: list[tuple[Mutant, Solved]] = []
        """Each with a case that catches it."""

    @cached_property
    def others(self) -> list[Solved]:
        """The cases among which one is sought."""
        domain = self._explorer.domain
        drawn = domain.near_constants(_NEAR_CONSTANTS)
        if self._is_free:
            drawn += domain.cases(_SOUGHT_AMONG, _SEED)[::-1]
        known = {repr(each.case) for each in self._explorer.key.solved}
        solved = filter(self._explorer.is_meant, self._explorer.solved(drawn))
        return [each for each in solved if repr(each.case) not in known]

    def strengthened(self, key: Key, starters: Sequence[Mutant], only: str) -> tuple[Key, Strength]:
        """The cases must also catch `starters`. See `of_the_reference` for `only`."""
        witness = self._mutants.witness
        simple = [] if key.samples else self._mutants.of_the_reference(key.solved, only)
        outside = [solved for each in key.assumed for solved in each.outside]
        added: list[Solved] = []
        hidden = 0
        for mutant in [*simple, *starters]:
            found = witness(mutant, key.solved) or witness(mutant, tuple(added))
            if not found and (found := witness(mutant, self.others)):
                found = self._shrunk(mutant, found) if self._is_free else found
                added.append(found)
            if mutant in simple and found:
                self.caught.append((mutant, found))
            elif mutant in simple:
                hidden += witness(mutant, outside) is not None
        known = {repr(each.case) for each in key.solved}
        added = [each for each in added if repr(each.case) not in known]
        # Early, so that a short trial meets them.
        place = max(key.examples, 1)
        key = replace(key, solved=[*key.solved[:place], *added, *key.solved[place:]])
        return key, Strength(len(simple), len(self.caught), hidden, len(added))

    def _shrunk(self, mutant: Mutant, case: Solved) -> Solved:
        for _ in range(_MOST_SHRINKS):
            steps = filter(self._explorer.is_meant, self._explorer.simpler(case.case))
            simpler = self._mutants.witness(
                mutant, [e for e in steps if e.complexity < case.complexity]
            )
            if simpler is None:
                break
            case = simpler
        return case
