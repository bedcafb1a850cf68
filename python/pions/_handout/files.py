"""The files of a hand-out, each made of some of a lesson's blocks."""

from __future__ import annotations

import json
import re
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from markupsafe import Markup

from pions._grading.assignment import Assignment
from pions._handout.lesson import Block, Kind, Lesson, template

_STUDENTS_HEADER = """\
# Les règles et le barème, pour vérifier votre travail. Ne modifiez pas ce fichier.
"""
_CODE = (Kind.CELL, Kind.GIVEN, Kind.ANSWER, Kind.LAUNCH)


def student_files(assignment: Assignment) -> dict[str, bytes]:
    """By name. None holds a solution. With no task, it is the course's Mastermind.

    Raises `ValueError`, in French.
    """
    return handed_out(Lesson(assignment))


def handed_out(lesson: Lesson) -> dict[str, bytes]:
    texts = {
        "enonce.html": _statement(lesson),
        f"{lesson.stem}.py": _starter(lesson),
        f"{lesson.stem}.ipynb": _notebook(lesson),
        "sujet.toml": lesson.for_students.as_short_toml(_STUDENTS_HEADER),
    }
    return {name: text.encode() for name, text in texts.items()}


def model_answers(lesson: Lesson) -> str:
    header = '"""Un corrigé, pour le professeur seul."""'
    blocks = [each for each in lesson.blocks if each.kind in (Kind.GIVEN, Kind.MODEL)]
    return _script(header, list(dict.fromkeys(each.text for each in blocks)), lesson)


def _starter(lesson: Lesson) -> str:
    header = (
        f"# {_one_line(lesson.title)}\n"
        "# L'énoncé est dans enonce.html. Pour vérifier votre travail, enregistrez ce fichier,\n"
        "# puis tapez dans la console Python :\n"
        "#     import pions\n"
        f'#     pions.verifier("{lesson.stem}.py", sujet="sujet.toml")'
    )
    parts, title = [], ""
    for each in lesson.blocks:
        if each.kind is Kind.TITLE:
            title = f"# {_one_line(each.text).replace('`', '')}\n"
        elif each.kind in (Kind.GIVEN, Kind.ANSWER):
            parts.append(title + each.text)
    return _script(header, parts, lesson)


def _script(header: str, parts: list[str], lesson: Lesson) -> str:
    launches = (each.text for each in lesson.blocks if each.kind is Kind.LAUNCH)
    ending = [f'if __name__ == "__main__":\n    {text}' for text in launches]
    return f"{header}\n\n\n" + "\n\n\n".join([*parts, *ending]) + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _statement(lesson: Lesson) -> str:
    leads = {Kind.TITLE: "## ", Kind.TEXT: "", Kind.PAPER: "", Kind.HINT: "*Coup de pouce.* "}
    text = "\n\n".join(leads[each.kind] + each.text for each in lesson.blocks if each.kind in leads)
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    page = Template(template("statement.html"), autoescape=True, keep_trailing_newline=True)
    return str(page.render(title=lesson.title, body=Markup(body)))


def _notebook(lesson: Lesson) -> str:
    cells: list[dict[str, Any]] = []
    for each in lesson.blocks:
        if each.kind in _CODE:
            cells.append(_code_cell(each))
        elif each.kind not in (Kind.PAPER, Kind.MODEL):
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
    if block.kind is Kind.HINT:
        return f"<details><summary>Un coup de pouce</summary>\n\n{block.text}\n\n</details>"
    return f"## {block.text}" if block.kind is Kind.TITLE else block.text


def _code_cell(block: Block) -> dict[str, Any]:
    tags = [each for each in block.tags if each != "hidden"]
    tags += ["reponse"] * (block.kind is Kind.ANSWER)
    metadata: dict[str, Any] = {"tags": tags} if tags else {}
    if "hidden" in block.tags:
        metadata["jupyter"] = {"source_hidden": True}
    empty: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": block.text, **empty}
