"""The step that a teacher's own exercise makes: its text, its examples and its starter."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pions._authoring.exercice import Exercice, made_of, parts_of
from pions._authoring.packed_key import shareable
from pions._authoring.standalone import without_own_imports
from pions._authoring.teacher_file import TeacherFile
from pions._exercises.forbidden import required_wording
from pions._exercises.teacher import answer_key
from pions._exercises.teacher.answer_key import Key, ScriptRun, Solved
from pions._exercises.teacher.starter import as_a_script
from pions._handout.markdown import block, code, table
from pions._student.call.constructs import COMPUTATION, DOCSTRING
from pions._text.french import listed

_TO_DO = "# À compléter"
_HINT = re.compile(r"(?im)^coup de pouce\s*:\s*")
_DEFINED = re.compile(r"(?m)^(?:def|class) (\w+)")
_BY_CHANCE = "Avec le hasard, vos valeurs ne seront pas celles-ci."
_LONGEST_EXAMPLE, _MOST_TRANSCRIPTS = 110, 5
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
    has_starter: bool


def own_step(exercice: Exercice, name: str, asked: Collection[str]) -> OwnStep:
    """Makes the step of a teacher's exercise.

    `name` is the one that students must give their function, and `asked` are those of all the
    references that they must write.
    """
    key, reference, accepts = parts_of(exercice)
    if key.script:
        return _script_step(key, name, made_of(exercice).model)
    script = TeacherFile.of(reference)
    title, text, hint = _parts(_docstring(reference))
    given = without_own_imports(script.needed(key.provided), key.provided, reference)
    model = script.definition(reference, key.tested.name if key.tested else name)
    if not key.tested and script.is_among(reference, given):
        raise ValueError(f"{key.name} : ce que l'énoncé fournit ne doit pas appeler la référence.")
    given = [each for each in given if set(_DEFINED.findall(each)).isdisjoint(asked)]
    if key.tested:
        lead, stub = _tests(key.tested.name, name, text, key.tested.name in asked)
        model, title, hint = [*model, made_of(exercice).model.replace(key.name, name, 1)], "", ""
    elif key.stage.is_class:
        lead, stub = _class(key, reference, name, text)
    else:
        header = f"{name}({_parameters(reference, key)})"
        is_continued = re.match(r"(Renvoie|Retourne|Affiche|Modifie|Range|Trie|Calcule)\b", text)
        lead = f"{_verb(key)} {code(header)}. " + (
            f"Elle {text[0].lower()}{text[1:]}" if is_continued else text
        )
        stub = _stub(key, header, text.partition("\n\n")[0], "")
    starter = made_of(exercice).starter
    kind = "Les tests" if key.tested else "La classe" if key.stage.is_class else "La fonction"
    return OwnStep(
        title or f"{kind} {code(name)}",
        re.sub(r"(?m)(^>>>.*(\n.+)*)", lambda found: block(found[1], "text"), lead),
        " ".join(_rules(key, accepts is not None)),
        "" if key.tested else _examples(key, name, text, made_of(exercice).listed_examples),
        hint[:1].upper() + hint[1:],
        given,
        re.sub(rf"\b{key.name}\b", name, starter) or stub,
        model,
        bool(text),
        has_starter=bool(starter),
    )


def _verb(key: Key) -> str:
    if not key.starter:
        return "Écrivez"
    if key.starter.has_right_results:
        return "Récrivez"
    return "Corrigez" if key.starter.has_only_mistakes else "Complétez"


def _tests(tested: str, name: str, text: str, is_asked: bool) -> tuple[str, str]:
    lead = (
        f"Écrivez {code(name + '()')}, dont les `assert` testent {code(tested)}. Vos tests doivent "
        "accepter une version juste, et repérer le plus possible de versions fausses."
    )
    described = "" if is_asked else f"\n\nVoici ce que doit faire {code(tested)}. {text}"
    return lead + described, f'def {name}():\n    """Teste {tested}."""\n    {_TO_DO}'


def _script_step(key: Key, name: str, source: str) -> OwnStep:
    assert key.script
    title, text, hint = _parts(ast.get_docstring(ast.parse(source)) or "")
    runs = key.script.runs[: max(key.examples, 1)]
    sessions = (block(_transcript(run), "text") for run in runs[:_MOST_TRANSCRIPTS])
    free = "Demandez les saisies dans le même ordre que ci-dessous. Les messages sont libres."
    return OwnStep(
        title or f"Le programme {code(name + '.py')}",
        f"{_verb(key)} le programme {code(name + '.py')}, dans le fichier de ce nom. {text}",
        " ".join([*_rules(key, False), free, *[_BY_CHANCE] * any(e.chance_used for e in runs)]),
        "\n\n".join(sessions),
        hint[:1].upper() + hint[1:],
        [],
        as_a_script(key.starter.source) if key.starter else _TO_DO,
        [source],
        bool(text),
        has_starter=bool(key.starter),
    )


def _transcript(run: ScriptRun) -> str:
    entries = [f"{entry}\n" for entry in run.typed]
    ending = "…" if run.is_waiting else ""
    return "".join(map("".join, zip(run.screens, [*entries, ending]))).rstrip()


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


def _stub(key: Key, header: str, summary: str, margin: str) -> str:
    """Writes an empty function. A docstring is also what makes the empty body valid Python."""
    text = summary.replace("`", "").replace("\\", "\\\\").replace('"', '\\"') or "Voir l'énoncé."
    body = f"pass  {_TO_DO}" if DOCSTRING in key.required else f'"""{text}"""\n{_TO_DO}'
    lines = [f"def {header}:", *(f"    {each}" for each in body.split("\n"))]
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
    stubs = (_stub(key, header, doc, "    ") for header, doc in methods.items())
    opening = "" if text.startswith(_verb(key)) else f"{_verb(key)} la classe {code(name)}. "
    lead = f"{opening}{text}\n\nSes méthodes :\n\n" + "\n".join(items)
    return lead, f"class {name}:\n" + "\n\n".join(stubs)


def _rules(key: Key, has_several_answers: bool) -> list[str]:
    raised = listed(map(code, key.stage.raises), "ou")
    required = listed(required_wording(name) for name in key.required if name != COMPUTATION)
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
        f"**Il faut** {required}.": required,
        "Elle doit être **efficace** : elle sera aussi essayée sur de grandes données.": key.growth,
    }
    if key.tested:
        return []
    return [sentence for sentence, applies in said.items() if applies]


def _examples(key: Key, name: str, text: str, listed_examples: int) -> str:
    """Shows those of `exemples`, or else a few small cases unless the text has its own."""

    def written(solved: Solved) -> tuple[str, list[tuple[str, str]]]:
        call = "; ".join(answer_key.call_lines(key, solved.case, name))
        effects = answer_key.effects(key, solved, solved.answer)
        is_only_intact = key.stage.shows_state and not key.is_in_place
        return call, effects[:1] if is_only_intact else effects

    if listed_examples:
        shown = [each for each in map(written, key.solved[:listed_examples]) if each[1]]
        return _laid_out(key, shown) if shown else ""
    if re.search(r"(?m)^(\|---|>>>)", text):
        return ""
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
    return _laid_out(key, examples)


def _laid_out(key: Key, examples: list[tuple[str, list[tuple[str, str]]]]) -> str:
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
