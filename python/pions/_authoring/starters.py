"""Reads a teacher's `depart` against the reference."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from pions._authoring.options import Options
from pions._core.text import Gaps, code_lines, defined_classes, defined_functions
from pions._exercises.teacher.answer_key import Starter


class GivenCode:
    def __init__(self, source: str, reference: str) -> None:
        """Both are the source of functions. `reference` is empty if it could not be written."""
        self._source, self._reference = source, reference
        self._gaps = Gaps(source, reference)
        self._mistakes = [gap for gap, kind in enumerate(self._gaps.kinds) if kind == "mistake"]
        words = [line[2].split() for line, _ in code_lines(source)]
        has_blanks = any("..." in each or (not reference and each == ["pass"]) for each in words)
        self._is_whole = not has_blanks and len(self._mistakes) == len(self._gaps.kinds)
        self.versions = [self._gaps.with_fills(source, [gap]) for gap in self._mistakes]
        """The reference with each of the starter's mistakes, then the starter if it can run."""
        if self._is_whole:
            self.versions.append(f"{reference}\n{source}")

    @property
    def whole_methods(self) -> set[str]:
        """Those that it gives as they are in the reference."""
        written = {function for (function, _, _), _ in code_lines(self._source)}
        whole = written - set(self._gaps.functions) if self._reference else set()
        return {function.rpartition(".")[2] for function in whole}

    def starter(self, options: Options, fails: Callable[[str], bool]) -> Starter:
        """`fails` says whether the cases catch one of `versions`. Raises `ValueError`."""
        for gap, (kind, function) in enumerate(zip(self._gaps.kinds, self._gaps.functions)):
            if kind == "unwritten" and not fails(self._gaps.with_fills(self._source, [gap])):
                raise ValueError(
                    f"depart : aucun cas ne montre ce qui reste à écrire dans {function}. Ajoutez "
                    "un exemple qui en montre l'effet, ou en_place=True."
                )
        idle = {gap for gap, version in zip(self._mistakes, self.versions) if not fails(version)}
        gaps = tuple(gap for gap in range(len(self._gaps.kinds)) if gap not in idle)
        given = tuple((function, text) for function, _, text in self._gaps.given_lines)
        starter = Starter(self._source, False, False, given, self._reference, gaps)
        if not self._is_whole or fails(self.versions[-1]):
            return replace(starter, has_only_mistakes=self._is_whole)
        if not (options.forbidden or options.required or options.judges_cost):
            raise ValueError(
                "depart : ce code réussit déjà tous les cas. Laissez-y des trous (...), ou ajoutez "
                "un exemple qui montre son erreur."
            )
        return replace(starter, has_right_results=True, gaps=())


def given_function(options: Options, reference: str, own_name: str) -> GivenCode:
    if options.name not in defined_functions([options.starter]) | defined_classes(
        [options.starter]
    ):
        raise ValueError(f"depart doit définir {options.name}, avec def ou class.")
    renamed = re.sub(rf"\b{re.escape(own_name)}\b", options.name, reference)
    return GivenCode(options.starter, renamed if own_name.isidentifier() else reference)
