"""Writes `atelier.html`. Pyodide, the editor and the core come from the `pions-wasm` wheel."""

from __future__ import annotations

import base64
import io
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from pions._handout.files import as_html, handed_out, starter_of
from pions._handout.lesson import BlockKind, Lesson
from pions._sandbox import wasm_files
from pions._sandbox.host import SandboxError
from pions._sandbox.interpreter import PACKAGE

NAME = "atelier.html"
_FOR_THE_TEACHER = ("_desk", "_cli", "_handout", "pages", "sheets", "identity")
_PYODIDE = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "lock.json")


def why_none() -> str:
    """Says how to get the page, or "" if it can be written."""
    try:
        wasm_files.package()
    except SandboxError as error:
        return f"Il n'y a pas de page {NAME} : {error} Installez-le avec le kit de la classe."
    return ""


def with_page(lesson: Lesson) -> dict[str, bytes]:
    """Gives the hand-out's files, and the page if it can be written."""
    others = handed_out(lesson)
    return others if why_none() else {NAME: _page(lesson, others), **others}


def _page(lesson: Lesson, others: Mapping[str, bytes]) -> bytes:
    """`others` are the rest of the hand-out, of which it takes the subject and the data."""
    home = wasm_files.package() / "atelier"
    texts = {f"{lesson.stem}.py": starter_of(lesson)} if lesson.has_functions else {}
    texts |= {name: others[name].decode() for name in lesson.scripts}
    given = {name: _encoded(others[name]) for name in ("sujet.toml", *lesson.data_files)}
    steps = [
        {
            "name": task.name,
            "function": task.functions[0] if task.functions else "partie",
            "file": f"{task.functions[0]}.py" if task.is_script else next(iter(texts), ""),
            "title": as_html(lesson.steps[task.name][:1]),
            "text": as_html(e for e in lesson.steps[task.name][1:] if e.kind is not BlockKind.HINT),
            "hint": as_html(e for e in lesson.steps[task.name] if e.kind is BlockKind.HINT),
        }
        for task in lesson.for_students.tasks
    ]
    # Two subjects must not share their pupils' work. New points or cases leave it the same one.
    key = zlib.crc32(ascii((lesson.title, sorted(texts))).encode())
    jinja = Environment(autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
    html = jinja.from_string(_own("page.html")).render(
        title=lesson.title,
        opening=as_html(lesson.opening),
        steps=steps,
        subject={"key": key, "texts": texts, "given": given, "worker": _own("worker.js")},
        style=_own("page.css"),
        script=_own("page.js"),
        editor=(home / "editor.js").read_text(encoding="utf-8"),
        parts=_parts(home),
    )
    return html.encode()


def _own(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _encoded(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


@cache
def _parts(home: Path) -> dict[str, str]:
    """The wheel's are already compressed."""
    parts = {
        name: base64.b64encode((home / f"{name}.z").read_bytes()).decode() for name in _PYODIDE
    }
    return {**parts, "pions.zip": _encoded(_package(home / "core.wasm"))}


def _package(core: Path) -> bytes:
    """This very `pions`, which gives the teacher's verdicts, without the model answers."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(PACKAGE.rglob("*.py")):
            name = path.relative_to(PACKAGE.parent)
            if not set(name.parts) & set(_FOR_THE_TEACHER):
                archive.writestr(zipfile.ZipInfo(name.as_posix()), path.read_bytes())
        archive.writestr(zipfile.ZipInfo("pions/_core.abi3.so"), core.read_bytes())
    return buffer.getvalue()
