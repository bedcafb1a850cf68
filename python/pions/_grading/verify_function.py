"""`pions.verifier` on a function: examines it in the caller's own process."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, Union

from pions._assignment.assignment import PROGRAM, Assignment, Task
from pions._assignment.assignment_file import read_assignment
from pions._authoring.exercice import Exercice, exercise_of
from pions._core import Regles
from pions._exercises.course import COURSE
from pions._grading.judge_function import (
    grade_function,
    with_name_checked,
    with_reminder_checked,
    without_form,
)
from pions._grading.marking import marked
from pions._model.result import Result
from pions._model.setting import Setting
from pions._report.rapport import Rapport, show
from pions._sandbox.host import LocalHost
from pions._student.functions import Function
from pions._student.guard import memory_limited
from pions._student.plain_values import shown
from pions._student.session import Session
from pions._text.french import listed

Sujet = Union[str, "os.PathLike[str]", Mapping[str, Any]]


def check_function(
    fonction: object,
    exercice: str | Exercice | None,
    regles: Regles | None,
    sujet: Sujet | None,
    afficher: bool,
) -> Rapport:
    functions = _functions(fonction)
    assignment = assignment_for(regles, sujet)
    names = tuple(getattr(function, "__name__", "") for function in functions)
    task = _task(exercice, names, assignment)
    if task.is_script:
        raise ValueError(
            f"{task.name} est un programme : il se vérifie à partir de son fichier enregistré, "
            f'comme dans verifier("{task.functions[0]}.py", sujet="sujet.toml").'
        )
    if len(functions) == 2 and task.name != "positionnement":
        raise ValueError(
            f"Une paire de fonctions ne convient que pour positionnement, pas pour {task.name}."
        )
    points = task.points if any(task is line for line in assignment.tasks) else None
    if any(_is_ours(function, name) for function, name in zip(functions, names)):
        result = Result.not_found(
            task.name,
            f"{names[0]} est ici la fonction de référence, importée de pions : la vôtre est "
            "introuvable. Écrivez-la avec def, puis exécutez-la après l'import, qui sinon la "
            "remplace.",
        )
    elif emptied := _emptied_palette(functions[0], task, assignment.setting):
        result = Result.held(task.name, emptied)
    else:
        with memory_limited(), Session() as session:
            called = _callable_names(names, task)
            session.take(functions, called)
            result = grade_function(
                LocalHost(session),
                replace(task, functions=called),
                assignment.setting,
            )
        if points is not None:
            result = with_name_checked(result, task)
        used = " ".join(getattr(getattr(functions[0], "__code__", None), "co_names", ()))
        result = with_reminder_checked(result, assignment, used)
    if assignment.setting.is_free:
        result = without_form(result)
    result = replace(result, remarks=(*result.remarks, *assignment.warnings))
    report = Rapport(marked({task.name: result}, assignment)[task.name], points)
    if afficher:
        show(report)
    return report


def _emptied_palette(function: Function, task: Task, setting: Setting) -> str:
    """Says so if an earlier try has taken colours out of the notebook's list."""
    code, palette = getattr(function, "__code__", None), setting.regles.couleurs
    for name in code.co_names if code and not task.custom else ():
        value: Any = getattr(function, "__globals__", {}).get(name)
        fewest = len(palette) if setting.has_palette else setting.regles.longueur
        is_ours = type(value) is list and all(each in palette for each in value)
        if is_ours and name.lower() in ("couleurs", "liste_couleurs") and len(value) < fewest:
            return (
                f"La liste {name} a perdu des couleurs : un essai précédent les en a retirées. "
                "Exécutez de nouveau la cellule qui la définit, puis cette vérification."
            )
    return ""


def _functions(fonction: Any) -> list[Function]:
    functions = list(fonction) if isinstance(fonction, (tuple, list)) else [fonction]
    if len(functions) in (1, 2) and all(map(callable, functions)):
        return functions
    raise TypeError(
        f"verifier attend une fonction, et a reçu {shown(fonction, 60)}. Donnez son nom seul, "
        "sans guillemets ni parenthèses : verifier(victoire). Vérifiez aussi qu'aucune variable "
        "n'a pris ce nom."
    )


def assignment_for(regles: object, sujet: Sujet | None) -> Assignment:
    if regles is None:
        return Assignment() if sujet is None else read_assignment(sujet)
    if sujet is not None:
        raise ValueError(
            "Donnez regles ou sujet, mais pas les deux : le sujet contient déjà les règles."
        )
    if not isinstance(regles, Regles):
        raise TypeError(
            "regles doit être un objet Regles, comme pions.mastermind.Regles(doublons=True), "
            f"pas {shown(regles, 60)}."
        )
    return Assignment(setting=Setting.of(regles))


def _task(exercice: object, names: tuple[str, ...], assignment: Assignment) -> Task:
    if isinstance(exercice, Exercice):
        return Task(exercice.nom, 1, (exercice.nom,), custom=exercise_of(exercice))
    if exercice is not None and not isinstance(exercice, str):
        raise TypeError(
            'exercice doit être un nom entre guillemets, comme "positionnement", pas '
            f"{shown(exercice, 60)}. Une paire de fonctions s'écrit entre parenthèses : "
            "verifier((bien_places, mal_places))."
        )
    if exercice == PROGRAM and any(task.is_program for task in assignment.tasks):
        raise ValueError(
            "Le programme se vérifie en entier, à partir de son fichier enregistré : "
            'verifier("mon_jeu.py", "programme").'
        )
    tasks = [task for task in assignment.tasks if not (task.manual or task.is_program)]
    for task in tasks:
        if exercice is None and task.functions == names:
            return task
        if exercice is None and len(names) == 1 and names[0] in task.functions:
            raise ValueError(
                f"{names[0]} se vérifie avec sa jumelle : "
                f"verifier(({', '.join(task.functions)}), sujet=...)."
            )
    known = {
        **{name: Task(name, 1, (name,)) for name in COURSE},
        **{task.name: task for task in tasks},
    }
    name = exercice if exercice is not None else names[0] if len(names) == 1 else "positionnement"
    if name in known:
        return known[name]
    function = names[0] if names[0].isidentifier() else "ma_fonction"
    if close := get_close_matches(name.lower(), list(known), n=1):
        advice = f'Vouliez-vous dire verifier({function}, "{close[0]}") ?'
    else:
        advice = (
            f"Dites en second argument ce que {function} doit faire : l'exercice que fournit votre "
            f"énoncé, ou un nom entre guillemets parmi {listed(known)}."
        )
    raise ValueError(f"Aucun exercice ne s'appelle « {name} ». {advice}")


def _callable_names(names: tuple[str, ...], task: Task) -> tuple[str, ...]:
    """The names under which the report writes its call."""
    if all(name.isidentifier() for name in names) and len(set(names)) == len(names):
        return names
    return (task.name,) if len(names) == 1 else ("bien_places", "mal_places")


def _is_ours(function: Function, name: str) -> bool:
    return name in COURSE and function is getattr(sys.modules["pions"], name)
