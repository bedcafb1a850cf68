"""The files of a hand-out, made of a lesson's blocks, and what to warn the teacher of."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from markupsafe import Markup

from pions._assignment.assignment import Assignment
from pions._handout.lesson import Block, BlockKind, Lesson, template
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


def _called(source: str) -> set[str]:
    calls = (node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {getattr(each, "attr", None) or getattr(each, "id", "") for each in calls}


_STUDENTS_HEADER = """\
# Les règles et le barème, pour vérifier votre travail. Ne modifiez pas ce fichier.
"""
_CODE = (BlockKind.CELL, BlockKind.GIVEN, BlockKind.ANSWER, BlockKind.LAUNCH)


def student_files(assignment: Assignment) -> dict[str, bytes]:
    """Makes the students' files, by name.

    None holds a solution. With no task, it is the course's Mastermind.

    Raises `ValueError`, in French.
    """
    return handed_out(Lesson(assignment))


def handed_out(lesson: Lesson) -> dict[str, bytes]:
    texts = {"enonce.html": statement_page(lesson)}
    if lesson.has_functions:
        texts |= {f"{lesson.stem}.py": _starter(lesson), f"{lesson.stem}.ipynb": _notebook(lesson)}
    texts |= {name: f"{step.stub}\n" for name, step in lesson.scripts.items()}
    texts["sujet.toml"] = lesson.for_students.as_short_toml(_STUDENTS_HEADER)
    return {**lesson.data_files, **{name: text.encode() for name, text in texts.items()}}


def model_answers(lesson: Lesson) -> str:
    header = '"""Un corrigé, pour le professeur seul."""'
    blocks = [each for each in lesson.blocks if each.kind in (BlockKind.GIVEN, BlockKind.MODEL)]
    return _script(header, list(dict.fromkeys(each.text for each in blocks)), lesson)


def _starter(lesson: Lesson) -> str:
    advice = (
        "# L'énoncé est dans enonce.html. Pour vérifier votre travail, enregistrez ce fichier,\n"
        "# puis tapez dans la console Python :\n"
        "#     import pions\n"
        f'#     pions.verifier("{lesson.stem}.py", sujet="sujet.toml")'
    )
    return starter_of(lesson, f"\n{advice}")


def starter_of(lesson: Lesson, advice: str = "") -> str:
    header = f"# {_one_line(lesson.title)}{advice}"
    parts, title = [], ""
    for each in lesson.blocks:
        if each.kind is BlockKind.TITLE:
            title = f"# {_one_line(each.text).replace('`', '')}\n"
        elif each.kind in (BlockKind.GIVEN, BlockKind.ANSWER):
            parts.append(title + each.text)
    return _script(header, parts, lesson)


def _script(header: str, parts: list[str], lesson: Lesson) -> str:
    launches = (each.text for each in lesson.blocks if each.kind is BlockKind.LAUNCH)
    ending = [f'if __name__ == "__main__":\n    {text}' for text in launches]
    return f"{header}\n\n\n" + "\n\n\n".join([*parts, *ending]) + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def as_html(blocks: Iterable[Block]) -> Markup:
    """Gives what the printed statement shows of these blocks."""
    leads = {
        BlockKind.TITLE: "## ",
        BlockKind.TEXT: "",
        BlockKind.PAPER: "",
        BlockKind.HINT: "*Coup de pouce.* ",
    }
    text = "\n\n".join(leads[each.kind] + each.text for each in blocks if each.kind in leads)
    return Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


def statement_page(lesson: Lesson) -> str:
    page = Template(template("statement.html"), autoescape=True, keep_trailing_newline=True)
    return str(page.render(title=lesson.title, body=as_html(lesson.blocks)))


def _notebook(lesson: Lesson) -> str:
    cells: list[dict[str, Any]] = []
    for each in lesson.blocks:
        if each.kind in _CODE:
            cells.append(_code_cell(each))
        elif each.kind not in (BlockKind.PAPER, BlockKind.MODEL):
            text = _markdown(each)
            if cells and cells[-1]["cell_type"] == "markdown" and not text.startswith("#"):
                cells[-1]["source"] += f"\n\n{text}"
            else:
                cells.append({"cell_type": "markdown", "metadata": {}, "source": text})
    for rank, cell in enumerate(cells, 1):
        cell.update(id=f"cellule-{rank:02}", source=re.findall(r"[^\n]*\n|[^\n]+", cell["source"]))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _markdown(block: Block) -> str:
    if block.kind is BlockKind.HINT:
        return f"<details><summary>Un coup de pouce</summary>\n\n{block.text}\n\n</details>"
    return f"## {block.text}" if block.kind is BlockKind.TITLE else block.text


def _code_cell(block: Block) -> dict[str, Any]:
    tags = [each for each in block.tags if each != "hidden"]
    if block.kind is BlockKind.ANSWER:
        tags.append("reponse")
    metadata: dict[str, Any] = {"tags": tags} if tags else {}
    if "hidden" in block.tags:
        metadata["jupyter"] = {"source_hidden": True}
    empty: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": block.text, **empty}
