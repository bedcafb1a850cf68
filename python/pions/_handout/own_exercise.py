"""The step that a teacher's own exercise makes: its text, its examples and its starter."""

from __future__ import annotations

import ast
import inspect
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pions._exercises.teacher import answer_key
from pions._exercises.teacher.answer_key import Key, Solved
from pions._exercises.teacher.exercice import Exercice, parts_of
from pions._exercises.teacher.packed_key import shareable
from pions._exercises.teacher.standalone import without_own_imports
from pions._exercises.teacher.teacher_file import TeacherFile
from pions._text.french import listed

_WIDTH = 100


def escaped(text: object) -> str:
    """Notebooks also read $ as the start of a formula."""
    signs = re.sub(r"([\\`*_\[\]|#])", r"\\\1", " ".join(str(text).split()))
    return signs.replace("&", "&amp;").replace("<", "&lt;").replace("$", "\\$")


def code(text: object) -> str:
    line = str(text).replace("\n", " ")
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def block(text: str, language: str = "python") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    cells = [list(headings), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join([lines[0], "|---" * len(cells[0]) + "|", *lines[1:]])


def literal(value: object) -> str:
    """Writes a value as `repr` does, with the double quotes that the statement uses."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(k)}: {literal(v)}' for k, v in value.items())}}}"
    return f"[{', '.join(map(literal, value))}]" if isinstance(value, list) else repr(value)


def spread(value: object, margin: str = "") -> str:
    """Writes a dict over several lines, when it is long."""
    if not isinstance(value, dict) or len(margin + literal(value)) < _WIDTH - 30:
        return literal(value)
    inner = margin + "    "
    lines = (f"{inner}{literal(key)}: {spread(item, inner)},\n" for key, item in value.items())
    return f"{{\n{''.join(lines)}{margin}}}"


_TO_DO = "# À compléter"
_HINT = re.compile(r"(?im)^coup de pouce\s*:\s*")
_LONGEST_EXAMPLE = 110
# How far up the cases, from the simplest, each example is taken.
_EXAMPLE_RANKS = (0.0, 0.1, 0.5)


@dataclass(frozen=True)
class OwnStep:
    title: str
    text: str
    rules: str
    examples: str
    hint: str
    given: list[str]
    stub: str
    model: list[str]
    is_described: bool


def own_step(exercice: Exercice, name: str) -> OwnStep:
    """Makes the step of a teacher's exercise.

    `name` is the one that students must give their function.
    """
    key, reference, accepts = parts_of(exercice)
    script = TeacherFile.of(reference)
    title, text, hint = _parts(_docstring(reference))
    given = without_own_imports(script.needed(key.provided), key.provided, reference)
    model = script.definition(reference, name)
    if script.is_among(reference, given):
        raise ValueError(f"{key.name} : ce que l'énoncé fournit ne doit pas appeler la référence.")
    if key.stage.is_class:
        lead, stub = _class(key, reference, name, text)
    else:
        header = f"{name}({_parameters(reference, key)})"
        is_continued = re.match(r"(Renvoie|Retourne|Affiche|Modifie|Range|Trie|Calcule)\b", text)
        lead = f"Écrivez {code(header)}. " + (
            f"Elle {text[0].lower()}{text[1:]}" if is_continued else text
        )
        stub = _stub(header, text.partition("\n\n")[0], "")
    has_examples = bool(re.search(r"(?m)^(\|---|>>>)", text))
    return OwnStep(
        title or f"La {'classe' if key.stage.is_class else 'fonction'} {code(name)}",
        re.sub(r"(?m)(^>>>.*(\n.+)*)", lambda found: block(found[1], "text"), lead),
        " ".join(_rules(key, accepts is not None)),
        "" if has_examples else _examples(key, name),
        hint[:1].upper() + hint[1:],
        given,
        stub,
        model,
        bool(text),
    )


def _docstring(defined: Any) -> str:
    is_own = hasattr(defined, "__code__") or getattr(defined, "__module__", "") != "builtins"
    return inspect.cleandoc(defined.__doc__ or "") if is_own else ""


def _parts(docstring: str) -> tuple[str, str, str]:
    text, *hints = _HINT.split(docstring)
    title = re.match(r"# +(.*)\s*", text)
    return title[1] if title else "", text[title.end() if title else 0 :].strip(), "".join(hints)


def _parameters(function: Any, key: Key) -> str:
    """Writes the parameters without annotations, which may name what the student's file lacks."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ", ".join(key.parameters)
    bare = [each.replace(annotation=each.empty) for each in parameters]
    written = str(inspect.Signature(bare))[1:-1]
    try:
        ast.parse(f"def f({written}): pass")
    except SyntaxError:
        return ", ".join(key.parameters)
    return written


def _stub(header: str, summary: str, margin: str) -> str:
    """Writes an empty function. A docstring is also what makes the empty body valid Python."""
    text = summary.replace("`", "").replace("\\", "\\\\").replace('"', '\\"') or "Voir l'énoncé."
    lines = [f"def {header}:", *(f"    {e}" for e in f'"""{text}"""\n{_TO_DO}'.split("\n"))]
    return "\n".join(margin + line for line in lines)


def _class(key: Key, reference: Any, name: str, text: str) -> tuple[str, str]:
    called = {"__init__", *(method for each in key.solved for method, _ in each.case.calls)}
    names = [each for each in dict.fromkeys([*vars(reference), *dir(reference)]) if each in called]
    methods = {
        f"{each}({_parameters(method, key)})": _docstring(method)
        for each in names
        if inspect.isfunction(method := getattr(reference, each))
    }
    items = (
        f"- {code(header)}" + (f" : {doc[0].lower()}{' '.join(doc[1:].split())}" if doc else "")
        for header, doc in methods.items()
    )
    stubs = (_stub(header, doc, "    ") for header, doc in methods.items())
    lead = f"Écrivez la classe {code(name)}. {text}\n\nSes méthodes :\n\n" + "\n".join(items)
    return lead, f"class {name}:\n" + "\n\n".join(stubs)


def _rules(key: Key, has_several_answers: bool) -> list[str]:
    raised = listed(map(code, key.stage.raises), "ou")
    said = {
        "Elle travaille **en place** : elle modifie ce qu'elle reçoit.": (
            key.is_in_place and not key.stage.is_class
        ),
        "Les attributs comptent : ils doivent être ceux des exemples.": (
            key.is_in_place and key.stage.is_class
        ),
        "Elle ne doit **pas modifier** ce qu'elle reçoit.": (
            key.stage.shows_state and not key.is_in_place
        ),
        "L'affichage doit être exactement celui qui est demandé.": key.printing,
        "S'il y a plusieurs réponses justes, chacune est acceptée.": has_several_answers,
        f"Un cas refusé lève l'erreur {raised}.": raised,
    }
    return [sentence for sentence, applies in said.items() if applies]


def _examples(key: Key, name: str) -> str:
    def written(solved: Solved) -> tuple[str, list[tuple[str, str]]]:
        call = "; ".join(answer_key.call_lines(key, solved.case, name))
        effects = answer_key.effects(key, solved, solved.answer)
        is_only_intact = key.stage.shows_state and not key.is_in_place
        return call, effects[:1] if is_only_intact else effects

    ordered = sorted(shareable(key), key=lambda each: each.complexity)
    telling = [each for each in ordered if written(each)[1]]
    short = [each for each in telling if len(written(each)[0]) <= _LONGEST_EXAMPLE] or telling[:1]
    chosen = {key.family(each): each for each in short[::-1] if each.answer.raised}
    for rank in _EXAMPLE_RANKS:
        later = short[int(rank * len(short)) :]
        fresh = (each for each in later if key.family(each) not in chosen)
        if each := next((e for e in fresh if not rank or e.answer != key.idle(e)), None):
            chosen[key.family(each)] = each
    examples = list(map(written, sorted(chosen.values(), key=lambda each: each.complexity)))
    if key.printing:
        return "\n\n".join(_printed(call, effects) for call, effects in examples)
    rows = (
        (code(call), " ; ".join(f"{words} {code(what)}" for words, what in effects))
        for call, effects in examples
    )
    return table(("Appel", "Effet"), rows)


def _printed(call: str, effects: list[tuple[str, str]]) -> str:
    words, what = effects[0]
    if words != "affiche":
        return f"{code(call)} {words} {code(what)}."
    return f"{code(call)} " + (f"affiche :\n\n{block(what, 'text')}" if what else "n'affiche rien.")
