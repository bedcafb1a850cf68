"""`pions.Exercice`: checks what a teacher gives, and makes the answer key."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pions._authoring.account import Strength, account
from pions._authoring.console.script_key import made_from_script
from pions._authoring.given_cases import read_cases
from pions._authoring.key_maker import Reference, made_from
from pions._authoring.options import checked_options
from pions._authoring.recent import Made
from pions._authoring.standalone import standalone
from pions._authoring.stated_examples import globals_of
from pions._authoring.teacher_file import TeacherFile
from pions._authoring.teacher_folder import files_read, home, inside, read_only
from pions._exercises.teacher.answer_key import Accepts, Key
from pions._exercises.teacher.keyed_exercise import KeyedExercise, exercise_for
from pions._student.environment import contained
from pions._student.guard import outcome_of
from pions._text.french import listed

SetOptions = Mapping[str, Mapping[str, Any]]
"""By exercise, the options that an assignment file sets."""

_MOST_DATA = 20_000_000
_gathering: ContextVar[tuple[list[Exercice], SetOptions] | None] = ContextVar(
    "gathering", default=None
)


class Exercice:
    """Un exercice à vous, que `verifier` et `pions corriger` jugent comme ceux du cours.

    reference : une fonction juste, une classe, ou le nom d'un programme, comme "jeu.py". Sa
        docstring sert d'énoncé à `pions sujet`. Si elle ne fait qu'afficher, l'affichage est
        comparé.
    cas : les arguments à essayer, un tuple par appel (ou la valeur seule, si la fonction n'a qu'un
        paramètre) ; pour une classe, des suites d'appels ; pour un programme, les lignes tapées.
        Sans cas, ils sont tirés des exemples, des annotations et de la référence. `pions.cas` en
        fournit de tout faits. Les 20 000 premiers sont retenus.
    exemples : quelques cas, montrés dans l'énoncé et toujours essayés, comme les lignes >>> de la
        docstring.
    nom : le nom de l'exercice ; par défaut, celui de la référence.
    depart : le code que reçoivent les élèves, avec des trous (...) ou une erreur à corriger.
    interdits : des fonctions, méthodes, modules et opérateurs, comme ["sorted", "*"], ou "for",
        "while", "in", "comprehension", "tranche", "recursion".
    exige : "recursion", "for", "while", "docstring", "assert", ou une fonction à appeler.
    efficace : True si le coût ne doit pas grandir plus vite que celui de la référence.
    tests : True pour faire écrire la fonction `nom`, dont les assert testent la référence.
    en_place : True pour juger les arguments après l'appel ; pour une classe, ses attributs.
    intacts : True si la fonction ne doit pas modifier ses arguments.
    accepte : s'il y a plusieurs réponses justes, une fonction accepte(arguments, obtenu) qui dit
        si celle-ci en est une. Les résultats tirés au hasard sont aussi comparés aux vôtres.
    leve : les erreurs, comme ValueError, que l'élève doit lever dans les mêmes cas que vous.
    fournis : les noms des classes, fonctions et constantes de votre fichier que l'énoncé donne.

    `print(exercice)` dit ce que les cas supposent, et combien d'erreurs simples ils repèrent.

    >>> def double(n):
    ...     return 2 * n
    >>> from pions import verifier
    >>> verifier(lambda n: n + n, Exercice(double, exemples=[3, -1]), afficher=False).ok
    True
    """

    def __init__(
        self,
        reference: Callable[..., object] | str | os.PathLike[str],
        cas: Iterable[Any] | Callable[[], Iterable[Any]] | None = None,
        *,
        exemples: Iterable[Any] = (),
        nom: str | None = None,
        depart: str | None = None,
        interdits: str | Iterable[str] = (),
        exige: str | Iterable[str] = (),
        efficace: bool = False,
        tests: bool = False,
        en_place: bool = False,
        intacts: bool = False,
        accepte: Callable[[tuple[Any, ...], Any], object] | None = None,
        leve: type[Exception] | Iterable[type[Exception]] = (),
        fournis: str | Iterable[str] = (),
    ) -> None:
        given_options, (made_here, set_options) = dict(locals()), _gathering.get() or ([], {})
        options = checked_options(reference, given_options)
        if options.name in set_options:
            options = checked_options(reference, {**given_options, **set_options[options.name]})
        self.nom = options.name
        self._reference, self._accepts, source = reference, accepte, ""
        set_up: set[Path] = set()
        if callable(reference):
            name = reference.__name__ if tests else options.name
            source, given = standalone(reference, name), read_cases(reference, name, cas, exemples)
            described = Reference(reference, name, source, given, options)
            self._made = made_from(described)
            set_up = _read_at_set_up(reference, self._made.key.provided)
            self._measured = partial(_inside, home(), made_from, described, True)
        else:
            self._made = made_from_script(home() / reference, cas, exemples, options)
        if accepte and _reads_files(self._made.key, accepte):
            accepte = partial(_inside, home(), accepte)
        self._exercise = replace(
            exercise_for(self._made.key, accepte, self),
            reference="" if tests else source,
            data_files=_data_files({*self._made.files, *set_up}),
        )
        made_here.append(self)

    def __repr__(self) -> str:
        return f"<Exercice {self.nom}>"

    def __str__(self) -> str:
        made = self._made if self._made.strength else self._measured()
        return account(made.key, made.strength or Strength(), made.is_derived, bool(made.files))


@contextmanager
def gathered(options: SetOptions) -> Iterator[list[Exercice]]:
    """Gives these options to the exercises made meanwhile, and lists them."""
    made: list[Exercice] = []
    token = _gathering.set((made, options))
    try:
        yield made
    finally:
        _gathering.reset(token)


def exercise_of(exercice: Exercice) -> KeyedExercise:
    return exercice._exercise


def parts_of(exercice: Exercice) -> tuple[Key, Any, Accepts | None]:
    return exercice._made.key, exercice._reference, exercice._accepts


def made_of(exercice: Exercice) -> Made:
    return exercice._made


def _read_at_set_up(reference: object, provided: Iterable[str]) -> set[Path]:
    """Runs again the statements that the reference and the given code rely on, such as
    `DONNEES = charger("a.csv")`, to see the files that they read."""
    script = TeacherFile.of(reference)
    statements = dict.fromkeys([*script.definition(reference, "_"), *script.needed(provided)])
    names = {"__name__": "exercice", "__file__": globals_of(reference).get("__file__")}
    with contained(), read_only(), files_read() as read:
        for statement in statements:
            outcome_of(partial(exec, statement, names))
    return read


def _reads_files(key: Key, accepts: Accepts) -> bool:
    with files_read() as read:
        for each in key.solved:
            key.is_right(each.answer, each, accepts)
    return bool(read)


def _inside(folder: Path, function: Callable[..., Any], *given: Any) -> Any:
    with inside(folder):
        return function(*given)


def _data_files(paths: Iterable[Path]) -> dict[str, bytes]:
    """Reads the files that students need too. None leaves from outside the teacher's folder."""
    folder = home()
    found = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(paths)
        if folder in path.parents and path.is_file()
        if path.suffix not in (".py", ".pyc", ".ipynb")
    }
    if sum(path.stat().st_size for path in found.values()) > _MOST_DATA:
        raise ValueError(
            f"reference : elle lit {listed(found)}, soit plus de {_MOST_DATA // 10**6} Mo. "
            "Donnez-lui des fichiers plus petits."
        )
    return {name: path.read_bytes() for name, path in found.items()}
