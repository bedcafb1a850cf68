"""`pions.Exercice`: checks what a teacher gives, and makes the answer key."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pions._exercises.teacher import reference_run
from pions._exercises.teacher.answer_key import Accepts, Key
from pions._exercises.teacher.comparing import agree
from pions._exercises.teacher.given_cases import is_class, read_cases
from pions._exercises.teacher.keyed_plan import KeyedExercise, exercise_for
from pions._exercises.teacher.standalone import standalone
from pions._exercises.teacher.teacher_file import TeacherFile
from pions._exercises.teacher.teacher_folder import files_read, home, inside
from pions._student.call.cases import Stage
from pions._student.call.forbidden_uses import can_be_forbidden
from pions._student.plain_values import shown
from pions._text.french import listed

_MOST_DATA = 20_000_000


class Exercice:
    """Un exercice à vous, que `verifier` et `pions corriger` jugent comme ceux du cours.

    reference : une fonction juste, ou une classe. Sa docstring sert d'énoncé à `pions sujet`, et
        ses exemples sont toujours essayés. Si elle ne fait qu'afficher, l'affichage est comparé.
    cas : les arguments à essayer, un tuple par appel (ou la valeur seule, si la fonction n'a qu'un
        paramètre) ; pour une classe, des suites d'appels. `pions.cas` en fournit de tout faits.
        C'est une liste, ou une fonction génératrice ; le module random y donne toujours les mêmes
        tirages. Les 20 000 premiers cas sont retenus.
    nom : le nom de l'exercice ; par défaut, celui de la référence.
    en_place : True pour juger les arguments après l'appel ; pour une classe, ses attributs.
    intacts : True si la fonction ne doit pas modifier ses arguments.
    accepte : s'il y a plusieurs réponses justes, une fonction accepte(arguments, obtenu) qui dit
        si celle-ci en est une. Les résultats tirés au hasard sont aussi comparés aux vôtres.
    leve : les erreurs, comme ValueError, que l'élève doit lever dans les mêmes cas que vous.
    interdits : les fonctions, méthodes, modules et opérateurs interdits, comme ["sorted", "*"].
    fournis : les noms des classes, fonctions et constantes de votre fichier que l'énoncé donne.

    Arguments et résultats sont des nombres, chaînes, booléens, None, listes, tuples, ensembles,
    dictionnaires, ou des objets de vos classes.

    >>> def double(n):
    ...     return 2 * n
    >>> from pions import verifier
    >>> verifier(lambda n: n + n, Exercice(double, range(100)), afficher=False).ok
    True
    """

    def __init__(
        self,
        reference: Callable[..., object],
        cas: Iterable[Any] | Callable[[], Iterable[Any]],
        *,
        nom: str | None = None,
        en_place: bool = False,
        intacts: bool = False,
        accepte: Callable[[tuple[Any, ...], Any], object] | None = None,
        leve: type[Exception] | Iterable[type[Exception]] = (),
        interdits: str | Iterable[str] = (),
        fournis: str | Iterable[str] = (),
    ) -> None:
        _check_options(reference, en_place, intacts, accepte)
        name = getattr(reference, "__name__", "") if nom is None else nom
        if not isinstance(name, str) or not name.isidentifier():
            raise ValueError('nom : donnez un nom de fonction à cet exercice, comme nom="double".')
        self.nom = name
        raises, forbidden = _exceptions(leve), _names(interdits, "interdits", '["sorted", "sort"]')
        named = _names(fournis, "fournis", '["Pile"]')
        given = read_cases(reference, name, cas)
        stage = Stage(
            is_class(reference), en_place or intacts, raises, _source(given.classes, name), name
        )
        key = Key(
            name,
            given.parameters,
            stage,
            [],
            is_in_place=en_place,
            forbidden=forbidden,
            provided=tuple(
                each for each in dict.fromkeys((*given.classes, *named)) if each != name
            ),
            coverage=given.coverage,
            has_several_answers=accepte is not None,
        )
        with files_read() as read_by_reference:
            self._key = reference_run.solved(key, reference, given)
        self._reference, self._accepts = reference, accepte
        with files_read() as read_by_test:
            _check_key(self._key, accepte)
        if accepte and read_by_test:
            accepte = partial(_accepted_inside, home(), accepte)
        self._exercise = replace(
            exercise_for(self._key, accepte, self),
            reference=standalone(reference, name),
            data_files=_data_files(read_by_reference),
        )

    def __repr__(self) -> str:
        return f"<Exercice {self.nom}>"


def exercise_of(exercice: Exercice) -> KeyedExercise:
    return exercice._exercise


def parts_of(exercice: Exercice) -> tuple[Key, Callable[..., object], Accepts | None]:
    return exercice._key, exercice._reference, exercice._accepts


def _accepted_inside(folder: Path, accepts: Accepts, *given: Any) -> object:
    with inside(folder):
        return accepts(*given)


def _data_files(paths: set[Path]) -> dict[str, bytes]:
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


def _check_options(reference: object, en_place: object, intacts: object, accepte: object) -> None:
    if not callable(reference):
        raise TypeError("reference doit être une fonction, donnée sans parenthèses.")
    if not (isinstance(en_place, bool) and isinstance(intacts, bool)):
        raise TypeError("en_place et intacts valent True ou False.")
    if en_place and intacts:
        raise ValueError("en_place et intacts se contredisent : gardez l'un des deux.")
    if accepte is not None and not callable(accepte):
        raise TypeError("accepte doit être une fonction accepte(arguments, obtenu).")
    if is_class(reference) and (intacts or accepte):
        raise ValueError("intacts et accepte ne servent que pour une fonction, pas une classe.")


def _exceptions(leve: Any) -> tuple[str, ...]:
    kinds = list(leve) if isinstance(leve, (list, tuple, set)) else [leve]
    if not all(isinstance(kind, type) and issubclass(kind, Exception) for kind in kinds):
        raise TypeError("leve attend des types d'erreur, sans guillemets : leve=ValueError.")
    return tuple(sorted(kind.__name__ for kind in kinds))


def _names(given: Any, option: str, example: str) -> tuple[str, ...]:
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    names = [each if isinstance(each, str) else getattr(each, "__name__", "") for each in items]
    if not all(map(can_be_forbidden, names)):
        raise ValueError(
            f"{option} attend des noms, sans point ni parenthèses, comme {example}, et non "
            f"{shown(given, 60)}."
        )
    return tuple(unicodedata.normalize("NFKC", name) for name in names)


def _source(classes: dict[str, type], exercise: str) -> str:
    """The class that is asked for never crosses to the student's side."""
    statements: list[str] = []
    for name, kind in classes.items():
        found = [] if name == exercise else TeacherFile.of(kind).definition(kind, name)
        statements += found or [f"class {name}:\n    pass"]
    return "\n\n\n".join(dict.fromkeys(statements))


def _check_key(key: Key, accepts: Accepts | None) -> None:
    answered = [each for each in key.solved if not each.answer.raised]
    changing = (each for each in answered if not agree(each.answer.state, key.idle(each).state))
    if key.stage.shows_state and not key.stage.is_class:
        changed = next(changing, None)
        if key.is_in_place and changed is None:
            raise ValueError("en_place : la référence ne modifie jamais ses arguments.")
        if changed and not key.is_in_place:
            call = reference_run.written(key, changed.case)
            raise ValueError(f"intacts : dans {call}, la référence modifie ses arguments.")
    if len(set(map(key.family, key.solved))) < 2 and not key.samples:
        raise ValueError(
            "cas : il faut des cas dont les résultats diffèrent, sans quoi une fonction constante "
            "serait juste. Si la référence modifie ce qu'elle reçoit, ajoutez en_place=True."
        )
    if not accepts:
        return
    for each in answered:
        if not key.is_right(each.answer, each, accepts):
            call = reference_run.written(key, each.case)
            raise ValueError(
                f"accepte : pour {call}, elle refuse le résultat de la "
                f"référence, {shown(key.judged(each.answer, each), 80)}, ou provoque une erreur. "
                "Elle reçoit le tuple des arguments, puis le résultat."
            )
    if all(key.is_right(key.idle(each), each, accepts) for each in answered):
        raise ValueError("accepte : elle accepte même une fonction qui ne fait rien.")
