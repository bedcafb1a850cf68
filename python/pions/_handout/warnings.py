"""What a teacher should know of a hand-out before giving it."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pions._handout.lesson import Lesson
from pions._text.french import listed


def warnings_about(lesson: Lesson) -> Iterator[str]:
    for task in lesson.for_students.tasks:
        model = "\n".join(lesson.models.get(task.name, ()))
        if task.custom and not lesson.own[task.name].is_described:
            yield f"{task.name} n'a pas d'énoncé : écrivez-le dans la docstring de sa référence."
        if task.custom and not model:
            yield f"{task.name} manque au corrigé : le texte de sa référence est introuvable."
        forbidden = {*(task.custom.forbidden if task.custom else ()), *task.forbidden}
        if used := sorted(forbidden & _called(model)):
            yield f"Le corrigé de {task.name} utilise {listed(used)}, que le sujet interdit."
        if getattr(task.custom, "is_partial", False):
            yield f"{task.name} a trop de cas : les élèves n'en essaient qu'une partie."


def _called(source: str) -> set[str]:
    calls = (node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {getattr(each, "attr", None) or getattr(each, "id", "") for each in calls}
