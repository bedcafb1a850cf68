"""The scale used when the teacher gives no assignment file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache

from pions._assignment.assignment import PROGRAM, Assignment, Task
from pions._classroom.standing import work_of
from pions._conventions.function_names import is_named
from pions._copies.model import Copy
from pions._exercises.course import COURSE
from pions._grading.copy_grader import CopyGrader
from pions._sandbox.sandbox import Sandbox
from pions._source.game_starts import may_be_a_game
from pions._text.french import listed

CANDIDATES = [name for name in COURSE if name != "informations"]
"""`informations` is optional in the course."""
_MOST_COPIES_RUN = 40
_NAMES_SHOWN = 6


def common_exercises(
    copies: Sequence[Copy], rules: Assignment, new_sandbox: Callable[[], Sandbox]
) -> list[str]:
    """Names the exercises that at least half the readable copies do.

    With none readable, the course's functions.

    A large class is judged on copies taken at regular intervals.
    """
    readable = [copy for copy in copies if copy.programs]
    if not readable:
        return CANDIDATES
    sample = readable[:: -(-len(readable) // _MOST_COPIES_RUN)]
    assignment = rules.with_equal_tasks([*CANDIDATES, PROGRAM])
    with ExitStack() as stack:
        sandbox = cache(lambda: stack.enter_context(new_sandbox()))

        @cache
        def grader(rank: int) -> CopyGrader:
            return CopyGrader(sandbox(), work_of(sample[rank], assignment), assignment, {})

        return [task.name for task in assignment.tasks if _is_common(task, sample, grader)]


def _is_common(task: Task, copies: list[Copy], grader: Callable[[int], CopyGrader]) -> bool:
    """Runs as few copies as it can: a name settles most of them."""
    doing, doubtful = 0, []
    for rank, copy in enumerate(copies):
        names = _names(copy)
        others = [name for name in names if not any(is_named(name, each) for each in COURSE)]
        if any(is_named(name, task.name) for name in names) and not task.is_program:
            doing += 1
        elif any(may_be_a_game(each) for _, each in copy.programs) if task.is_program else others:
            doubtful.append(rank)
    while 2 * doing < len(copies) <= 2 * (doing + len(doubtful)):
        doing += grader(doubtful.pop()).has(task)
    return 2 * doing >= len(copies)


def why_none(copies: Sequence[Copy]) -> str:
    authors = Counter(name for copy in copies for name in _names(copy))
    commonest = sorted(authors, key=lambda name: (-authors[name], name))[:_NAMES_SHOWN]
    seen = (
        f"on y trouve surtout {listed(commonest)}" if commonest else "elles n'ont aucune fonction"
    )
    return (
        f"Aucun exercice du cours ({', '.join(CANDIDATES)}) n'est fait dans au moins la moitié "
        f"des copies : {seen}.\nDites quoi noter dans un fichier donné à --sujet, par exemple :\n"
        '  [exercices.positionnement]\n  points = 8\n  fonction = "le_nom_dans_votre_classe"'
    )


def _names(copy: Copy) -> set[str]:
    return {name for _, source in copy.programs for name in source.functions}
