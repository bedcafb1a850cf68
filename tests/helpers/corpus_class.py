"""Grades copies of the corpus as a class, one for each exercise and set of rules."""

from collections import defaultdict

from corpus_copies import NAMES, PAIR

import pions


def classes(copies):
    grouped = defaultdict(list)
    for copy in copies:
        rules = repr(copy.regles), "string" in copy.words
        grouped[copy.exercise, rules, _is_pair(copy)].append(copy)
    return list(grouped.values())


def _is_pair(copy):
    return f"def {PAIR[0]}" in copy.source and f"def {copy.exercise}" not in copy.source


def graded_as_a_class(copies, folder, sortie=None, isolement="auto", **more):
    """Each copy's exercise, as resultats.json has it."""
    for rank, copy in enumerate(copies):
        (folder / f"eleve-{rank}.py").write_text(copy.source, encoding="utf-8")
    first = copies[0]
    is_open = first.colours == NAMES[: len(first.colours)]
    rules = {
        "couleurs": len(first.colours) if is_open else first.colours,
        "longueur": first.length,
        "doublons": first.regles.doublons,
        "vides": first.regles.vides,
        **({"forme": "chaine"} if "string" in first.words else {}),
    }
    task = {"points": 100, "fonction": list(PAIR) if _is_pair(first) else first.exercise}
    subject = {"regles": rules, "exercices": {first.exercise: task}, **more}
    rows = pions.corriger(folder, subject, sortie=sortie, processus=1, isolement=isolement)[
        "copies"
    ]
    exercises = {row["eleve"]: row["exercices"][first.exercise] for row in rows}
    return {str(copy): exercises[f"eleve-{rank}"] for rank, copy in enumerate(copies)}
