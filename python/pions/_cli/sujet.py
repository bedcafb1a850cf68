"""`pions sujet`: a statement, a starter file and a notebook, from one assignment."""

from __future__ import annotations

import argparse
from pathlib import Path

from pions._handout import folder as handout
from pions._handout.atelier import page
from pions._text.french import ascii_only, listed
from pions._text.terminal import inert, say

_OTHER_NAMES = {"objectif_somme": "somme", "objectif-somme": "somme"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="MODELE|FICHIER|DOSSIER",
        help="pour commencer : mastermind, ingenieur (Mastermind avec points et variantes), somme, "
        "exercices (un exemple à modifier), ou votre fichier d'exercices .py ; pour mettre à "
        "jour : le dossier ou son sujet.toml",
    )
    parser.add_argument(
        "--sortie", metavar="DOSSIER", help="dossier à remplir (par défaut : sujet_MODELE)"
    )


def run(arguments: argparse.Namespace) -> int:
    subject, folder = _prepared(arguments.source, arguments.sortie)
    outcome = handout.refresh(subject, folder)
    students = [name for name in outcome.written if name.startswith(handout.STUDENTS)]
    lines = [
        *(line for each in outcome.accounts for line in (*each.split("\n"), "")),
        f"Le sujet est prêt dans {folder}",
        "",
        f"À donner aux élèves : le dossier {handout.STUDENTS}, et lui seul.",
        *(f"  {name}" for name in students),
        f"À garder pour vous : tout le reste, dont {subject.name} et corrige.py.",
    ]
    if outcome.kept:
        lines += [
            "",
            f"Modifié par vous, donc laissé tel quel : {listed(outcome.kept)}.",
            f"La version qui suit le sujet actuel est dans {handout.ASIDE}.",
        ]
    lines += [line for each in filter(None, [page.why_none()]) for line in ("", each)]
    lines += [line for each in outcome.warnings for line in ("", f"Attention. {each}")]
    lines += [
        "",
        f"Pour changer les règles ou les points, modifiez {subject}, puis relancez :",
        f"  pions sujet {_quoted(subject)}"
        + (f" --sortie {_quoted(folder)}" if subject.parent != folder else ""),
        "Pour noter les copies :",
        f"  pions corriger copies.zip --sujet {_quoted(subject)} --sortie resultats",
    ]
    say("\n".join(map(inert, lines)))
    return 0


def _prepared(source: str, output: str | None) -> tuple[Path, Path]:
    """The assignment file, which is written if it is missing, and the folder to fill."""
    path, word = Path(source), ascii_only(source).lower()
    model = _OTHER_NAMES.get(word, word)
    subject = path / "sujet.toml" if path.is_dir() else path
    if subject.is_file() and subject.suffix.lower() != ".py":
        return subject, Path(output or subject.parent)
    if not (model in handout.MODELS or path.is_file()):
        what = "ce dossier n'a pas de sujet.toml" if path.is_dir() else "ce fichier n'existe pas"
        raise ValueError(f"{source} : {what}. Les modèles sont {listed(handout.MODELS)}.")
    folder = Path(output or f"sujet_{path.stem if path.is_file() else model}")
    subject = folder / "sujet.toml"
    if subject.exists():
        say(inert(f"{subject} existe déjà : il est gardé, et c'est lui qui est suivi."))
    elif path.is_file():
        handout.start_from_exercises(path, folder)
    else:
        handout.start_from_model(model, folder)
    return subject, folder


def _quoted(path: Path) -> str:
    is_simple = all(each.isalnum() or each in "/\\._-:" for each in str(path))
    return str(path) if is_simple else f'"{path}"'
