"""Functions with one fault or a few, for the tests of repairs. All were written for the project."""

import linecache
from itertools import permutations

import pions
from pions.mastermind import Regles

COLOURS = ["R", "V", "B", "J"]
RULES = {"couleurs": COLOURS, "longueur": 3}
SCORER = """\
def positionnement(secret, proposition):
    bien = 0
    mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal
"""


def changed(source, *replacements):
    """`replacements` are an old text and a new one, then another pair, and so on."""
    for old, new in zip(replacements[::2], replacements[1::2]):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def loaded(source):
    """The variables of a program whose source can be found, as that of a notebook's cell can."""
    filename = f"<cellule {hash(source):x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    namespace = {"__name__": "copie"}
    exec(compile(source, filename, "exec"), namespace)
    return namespace


def verified(source, name="positionnement", exercise=None):
    regles = None if exercise else Regles(COLOURS, 3)
    return pions.verifier(loaded(source)[name], exercise, regles=regles, afficher=False)


def scores_rightly(source):
    """By the rules themselves, without the grader."""
    scorer = loaded(source)["positionnement"]
    codes = list(permutations(COLOURS, 3))
    return all(
        tuple(scorer(list(secret), list(guess))) == (well, len({*secret} & {*guess}) - well)
        for secret in codes
        for guess in codes
        for well in [sum(a == b for a, b in zip(secret, guess))]
    )


def graded(folder, sources, exercises=("positionnement",), output=None, **more):
    """Each copy's exercises, as resultats.json has them. Each is worth 100 points."""
    (folder / "copies").mkdir(exist_ok=True)
    for name, source in sources.items():
        path = folder / "copies" / (name if "." in name else f"{name}.py")
        path.parent.mkdir(exist_ok=True)
        path.write_text(source, encoding="utf-8")
    subject = {"regles": RULES, "exercices": {name: {"points": 100} for name in exercises}, **more}
    rows = pions.corriger(folder / "copies", subject, sortie=output, processus=1)["copies"]
    return {row["eleve"]: row["exercices"] for row in rows}


def words(report):
    return " ".join(str(report).split())
