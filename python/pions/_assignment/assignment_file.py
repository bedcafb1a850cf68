"""Reads an assignment file. Each mistake is reported with its key and the likely fix."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pions._assignment.assignment import CHECKS, FORMAT, PROGRAM, Assignment, Task
from pions._assignment.exercise_files import ExerciseFiles
from pions._authoring.packed_key import unpacked
from pions._core import Regles
from pions._core.grading import SHARES
from pions._exercises.course import COURSE
from pions._exercises.forbidden import can_match, why_no_match
from pions._exercises.plan import Exercise
from pions._model.result import MISTAKE_IDS, Departure
from pions._model.setting import UNLIMITED, Setting
from pions._student.call.forbidden_uses import can_be_forbidden
from pions._student.plain_values import shown
from pions._text.french import listed
from pions._text.toml_file import folded, parsed

_MOST_TASKS = 100
_MOST_POINTS = 10_000
_TOP_KEYS = (
    *("format", "titre", "classe", "date", "archive", "note_sur", "structure"),
    *("regles", "exercices", "bareme"),
)
_OPTIONS = ("depart", "exige", "efficace")
_RULE_KEYS = (
    "couleurs",
    "longueur",
    "doublons",
    "vides",
    "coups",
    "forme",
    "doublons_proposition",
    "saisie",
    "plateaux",
)
_TASK_KEYS = (
    "points",
    "fonction",
    "manuel",
    "fichier",
    "noms",
    "interdits",
    "controles",
    "attendus",
    "actif",
    *_OPTIONS,
)
_SCALE_KEYS = tuple(
    dict.fromkeys(("regle", *SHARES, *(each.value for each in Departure), *MISTAKE_IDS))
)
_MOST_KEYS_LISTED = 12


def read_assignment(sujet: str | os.PathLike[str] | Mapping[str, Any]) -> Assignment:
    """Reads an assignment file, or its content as a dict. Raises `ValueError`, in French."""
    if isinstance(sujet, Mapping):
        label, path = "sujet", None
    elif isinstance(sujet, (str, os.PathLike)):
        label, path = os.fspath(sujet), Path(sujet)
    else:
        raise TypeError(
            f'sujet doit être le chemin d\'un fichier, comme "sujet.toml", pas {shown(sujet, 60)}.'
        )
    try:
        return _assignment(parsed(path), path.parent) if path else _assignment(sujet, Path())
    except ValueError as error:
        raise ValueError(f"{label} : {error}") from None


def _assignment(content: object, folder: Path) -> Assignment:
    keys = _table(content, "", _TOP_KEYS)
    if keys.get("format", FORMAT) != FORMAT:
        raise ValueError(
            f"format : cette version de pions lit le format {FORMAT}. Mettez pions à jour."
        )
    listed_tasks = _table(keys.get("exercices", {}), "exercices")
    if len(listed_tasks) > _MOST_TASKS:
        raise ValueError(f"exercices : la limite est de {_MOST_TASKS} exercices.")
    setting = _setting(_table(keys.get("regles", {}), "regles", _RULE_KEYS))
    setting = replace(setting, is_free=_is_chosen(keys, "", "structure", "libre", "imposee"))
    tables = {name: _table(e, f"exercices.{name}", _TASK_KEYS) for name, e in listed_tasks.items()}
    dormant = tuple(name for name, table in tables.items() if not _is_active(name, table))
    active = {name: table for name, table in tables.items() if name not in dormant}
    files = ExerciseFiles(
        folder, setting.regles, {name: options_in(each) for name, each in active.items()}
    )
    tasks = tuple(_task(name, table, files) for name, table in active.items())
    if len({task.name for task in tasks}) < len(tasks):
        raise ValueError("exercices : un exercice figure deux fois. Gardez-en un seul.")
    if tasks and not any(task.points for task in tasks):
        raise ValueError("exercices : aucun ne rapporte de point.")
    out_of = _points(keys.get("note_sur", 20), "note_sur")
    if out_of < 1:
        raise ValueError("note_sur doit valoir au moins 1, comme note_sur = 20.")
    title, group = (keys.get(key, "") for key in ("titre", "classe"))
    if not (isinstance(title, str) and isinstance(group, str)):
        raise ValueError('titre et classe s\'écrivent entre guillemets : titre = "Mon sujet".')
    scale = _table(keys.get("bareme", {}), "bareme", _SCALE_KEYS)
    warnings = _about_rule(scale.pop("regle", "paliers"))
    warnings += tuple(_idle_bans(tasks))
    shares = {key: _share(value, f"bareme.{key}") for key, value in scale.items()}
    read = tuple(sorted(files.read))
    return Assignment(out_of, setting, tasks, shares, title, warnings, read, group, dormant)


def _is_active(name: str, keys: dict[str, Any]) -> bool:
    if not isinstance(keys.get("actif", True), bool):
        raise ValueError(f"exercices.{name}.actif doit être true ou false, sans guillemets.")
    return bool(keys.get("actif", True))


def options_in(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: keys[key] for key in _OPTIONS if key in keys}


def _about_rule(written: object) -> tuple[str, ...]:
    """Warns of `regle`, which stored files may hold, and which no longer chooses a scale."""
    rule = folded(str(written))
    if rule not in ("paliers", "familles"):
        raise ValueError("bareme.regle : il n'y a qu'un barème. Enlevez cette ligne.")
    if rule == "paliers":
        return ()
    return (
        'La ligne regle = "familles" du sujet est sans effet : les notes suivent le barème par '
        "paliers, et peuvent avoir changé. Enlevez-la pour ne plus voir ce message.",
    )


def _idle_bans(tasks: tuple[Task, ...]) -> Iterator[str]:
    """A file that an earlier release took must still open, so these are not refused."""
    asked = {name for task in tasks for name in task.functions}
    for task in tasks:
        idle = (name for name in task.forbidden if not (name in asked or can_match(name)))
        yield from (f"exercices.{task.name}.interdits : {why_no_match(name)}" for name in idle)


def _share(value: object, key: str) -> float:
    percent = isinstance(value, str) and re.fullmatch(r"\s*(\d{1,3}([.,]\d+)?)\s*%\s*", value)
    share = float(percent[1].replace(",", ".")) / 100 if percent else value
    if isinstance(share, bool) or not isinstance(share, (int, float)) or not 0 <= share <= 1:
        raise ValueError(
            f'{key} doit être une part des points, de 0 à 1, comme 0.25 ou "25 %", pas '
            f"{shown(value, 40)}."
        )
    return share


def _table(value: object, where: str, known: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(
            f"{where} doit être un bloc : écrivez [{where}] seul sur sa ligne, puis ses clés "
            "dessous."
        )
    if known is None:
        return {str(key): item for key, item in value.items()}
    table: dict[str, Any] = {}
    for key, item in value.items():
        name, path = folded(str(key)), f"{where}.{key}".lstrip(".")
        if name not in known:
            raise ValueError(f"la clé {path} est inconnue. {_likely_key(name, known)}")
        if name in table:
            raise ValueError(f"la clé {path} figure deux fois. Gardez-en une seule.")
        table[name] = item
    return table


def _likely_key(key: str, known: Collection[str]) -> str:
    if close := get_close_matches(key, list(known), n=1):
        return f"Vouliez-vous dire {close[0]} ?"
    if key in COURSE:
        return f"Écrivez [exercices.{key}]."
    homes = (
        (_TOP_KEYS, "tout en haut du fichier"),
        (_RULE_KEYS, "sous [regles]"),
        (_TASK_KEYS, "sous [exercices.NOM]"),
        (_SCALE_KEYS, "sous [bareme]"),
    )
    elsewhere = (f"Elle se place {home}." for keys, home in homes if key in keys)
    return next(elsewhere, f"Les clés possibles ici sont {listed(known, most=_MOST_KEYS_LISTED)}.")


def _setting(keys: dict[str, Any]) -> Setting:
    form = folded(str(keys.pop("forme"))) if "forme" in keys else None
    if form not in (None, "liste", "chaine"):
        raise ValueError(f'regles.forme doit être "liste" ou "chaine", pas "{form}".')
    for key in ("doublons", "vides", "doublons_proposition"):
        if not isinstance(keys.get(key, False), bool):
            raise ValueError(f"regles.{key} doit être true ou false, sans guillemets.")
    repeats_in_guesses = keys.pop("doublons_proposition", False) and not keys.get("doublons")
    entry = folded(str(keys.pop("saisie", "libre")))
    if entry not in ("libre", "pion"):
        raise ValueError(
            f'regles.saisie doit être "pion" (un pion à la fois) ou "libre", pas "{entry}".'
        )
    has_any_boards = _is_chosen(keys, "regles.", "plateaux", "libres", "5x5")
    is_unlimited = isinstance(keys.get("coups"), str)
    if is_unlimited and folded(keys.pop("coups")).rstrip("s") != UNLIMITED:
        raise ValueError(
            f'regles.coups doit être un nombre sans guillemets, comme 10, ou "{UNLIMITED}".'
        )
    has_palette = isinstance(keys.get("couleurs"), (list, tuple, str))
    if has_palette:
        keys["couleurs"] = _palette(keys["couleurs"])
    try:
        regles = Regles(**keys)
    except (TypeError, ValueError) as error:
        raise ValueError(f"regles.{error}") from None
    if form == "chaine" and regles.vides:
        raise ValueError(
            "regles.forme : une chaîne ne peut pas contenir de trou (None). Enlevez vides, et "
            'ajoutez aux couleurs un caractère qui en tient lieu, comme "_".'
        )
    if (
        form == "chaine"
        and has_palette
        and any(len(str(colour)) != 1 for colour in regles.couleurs)
    ):
        raise ValueError(
            'regles.couleurs : avec forme = "chaine", chaque couleur est un seul caractère, '
            'comme "R".'
        )
    as_string = form == "chaine" if form or has_palette else None
    return Setting(
        regles,
        has_palette,
        as_string,
        repeats_in_guesses,
        is_peg_by_peg=entry == "pion",
        has_row_count="coups" in keys,
        is_unlimited=is_unlimited,
        has_any_boards=has_any_boards,
    )


def _is_chosen(keys: dict[str, Any], where: str, key: str, chosen: str, usual: str) -> bool:
    """Takes out of `keys` one that has two possible words."""
    given = keys.pop(key, usual)
    if folded(str(given)) not in (chosen, usual):
        raise ValueError(f'{where}{key} doit être "{chosen}" ou "{usual}", pas {shown(given, 40)}.')
    return folded(str(given)) == chosen


def _palette(colours: Any) -> list[Any]:
    if isinstance(colours, str) and not (
        colours.isalnum() and colours == colours.upper() and len(colours) > 1
    ):
        raise ValueError(
            'regles.couleurs doit être une liste, comme ["rouge", "vert", "bleu", "jaune"].'
        )
    pegs = [tuple(colour) if isinstance(colour, list) else colour for colour in colours]
    for peg in pegs:
        parts = peg if isinstance(peg, tuple) else (peg,)
        if peg == "" or not all(type(part) in (str, int) for part in parts):
            raise ValueError(
                f"regles.couleurs : {shown(peg, 40)} n'est ni un nom, ni une lettre, ni un entier."
            )
    return pegs


def _points(value: object, key: str) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, (int, float))
        or not 0 <= value <= _MOST_POINTS
    ):
        raise ValueError(
            f"{key} doit être un nombre de 0 à {_MOST_POINTS}, sans guillemets, pas "
            f"{shown(value, 40)}."
        )
    return value


def _task(name: str, keys: dict[str, Any], files: ExerciseFiles) -> Task:
    where = f"exercices.{name}"
    if "fichier" not in keys and (options := options_in(keys)):
        raise ValueError(f"{where}.{min(options)} ne sert que pour un exercice de votre fichier.")
    if "points" not in keys:
        raise ValueError(f"{where} n'a pas de points. Ajoutez dessous une ligne comme points = 5.")
    points = _points(keys["points"], f"{where}.points")
    if not isinstance(keys.get("manuel", False), bool):
        raise ValueError(f"{where}.manuel doit être true ou false, sans guillemets.")
    if keys.get("manuel"):
        return Task(name, points, (), manual=True)
    file = str(keys["fichier"]) if "fichier" in keys else None
    is_own = file is not None or "attendus" in keys
    if not is_own and folded(name) == PROGRAM:
        return _program(keys, points, where)
    if "controles" in keys:
        raise ValueError(f"{where}.controles ne sert que sous [exercices.{PROGRAM}].")
    name = name if is_own else _course_exercise(name, where)
    return Task(
        name,
        points,
        _functions(keys.get("fonction", name), name),
        custom=_own_exercise(name, keys, files) if is_own else None,
        file=file,
        other_names=_names(keys.get("noms", ()), f"{where}.noms"),
        forbidden=_names(keys.get("interdits", ()), f"{where}.interdits", can_be_forbidden),
        options=options_in(keys),
    )


def _program(keys: dict[str, Any], points: float, where: str) -> Task:
    for key in keys.keys() & {"fonction", "noms"}:
        raise ValueError(f"{where}.{key} ne sert pas ici : le programme est joué en entier.")
    checks = _table(keys.get("controles", {}), f"{where}.controles", CHECKS)
    weights = {name: _points(value, f"{where}.controles.{name}") for name, value in checks.items()}
    if not any(weights.get(name, name not in ("points", "fin")) for name in CHECKS):
        raise ValueError(f"{where}.controles : il faut garder au moins un contrôle.")
    forbidden = _names(keys.get("interdits", ()), f"{where}.interdits", can_be_forbidden)
    return Task(PROGRAM, points, (), forbidden=forbidden, weights=weights)


def _course_exercise(name: str, where: str) -> str:
    name = folded(name)
    if name not in COURSE:
        close = get_close_matches(name, [*COURSE, PROGRAM], n=1)
        fix = (
            f"Vouliez-vous dire {close[0]} ?" if close else f"Ceux du cours sont {listed(COURSE)}."
        )
        raise ValueError(
            f"{where} n'est pas un exercice connu. {fix} Pour une fonction du cours qui porte un "
            'autre nom, écrivez fonction = "ce_nom" sous son exercice ; pour un point que vous '
            "notez vous-même, manuel = true ; pour un exercice à vous, fichier = "
            '"mon_exercice.py".'
        )
    return name


def _functions(value: object, exercise: str) -> tuple[str, ...]:
    names = tuple(value) if isinstance(value, (list, tuple)) else (value,)
    where = f"exercices.{exercise}.fonction"
    if len(names) != 1 and (
        len(names) != 2 or exercise != "positionnement" or names[0] == names[1]
    ):
        raise ValueError(
            f"{where} doit être un seul nom. Seul positionnement accepte une paire de noms "
            "différents. Pour plusieurs noms possibles, écrivez noms = [...]."
        )
    return _names(names, where)


def _names(
    value: object, where: str, is_name: Callable[[str], bool] = str.isidentifier
) -> tuple[str, ...]:
    names = tuple(value) if isinstance(value, (list, tuple)) else (value,)
    for name in names:
        if not isinstance(name, str) or not is_name(name):
            raise ValueError(
                f"{where} : {shown(name, 40)} n'est pas un nom de fonction. Écrivez le nom seul, "
                "sans parenthèses."
            )
    # Python itself normalises identifiers so.
    return tuple(unicodedata.normalize("NFKC", name) for name in names)


def _own_exercise(name: str, keys: dict[str, Any], files: ExerciseFiles) -> Exercise:
    key = "fichier" if "fichier" in keys else "attendus"
    try:
        if key == "fichier":
            return files.exercise(str(keys[key]), name)
        return unpacked(str(keys[key]))
    except ValueError as error:
        raise ValueError(f"exercices.{name}.{key} : {error}") from None
