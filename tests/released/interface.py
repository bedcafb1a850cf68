"""The public interface as plain data: names, members, parameters and command-line flags."""

import inspect
import re
import subprocess
import sys

import pions
import pions.mastermind
import pions.objectif_somme
from pions.mastermind import Partie, Solveur, evaluer_strategie
from pions.objectif_somme import generer


def _parameters(value):
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
    ]


def _returned():
    """Objects that a program receives without importing their class."""
    solver = Solveur()
    solver.enregistrer(pions.COULEURS[:4], (0, 0))
    game = Partie(graine=1)
    game.proposer(pions.COULEURS[:4])
    puzzle = generer(graine=1)
    return {
        "verifier()": pions.verifier(lambda a, b: 0, "victoire", afficher=False),
        "dessiner()": pions.dessiner(pions.COULEURS),
        "evaluer_strategie()": evaluer_strategie("premier"),
        "Solveur.expliquer()": Solveur().expliquer(),
        "Solveur.conflit()": solver.conflit(),
        "Partie.bilan()": game.bilan(),
        "Partie.bilan().coups[0]": game.bilan().coups[0],
        "generer()": puzzle,
    }


def names():
    """Each public name, with its parameters."""
    modules = (pions, pions.mastermind, pions.objectif_somme)
    values = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    found = {name: _parameters(value) for name, value in values.items()}
    holders = {name: value for name, value in values.items() if inspect.isclass(value)}
    for name, holder in {**holders, **_returned()}.items():
        for member in set(dir(holder)) - set(dir(ValueError)) - set(dir(tuple)):
            if not member.startswith("_"):
                found[f"{name}.{member}"] = _parameters(getattr(holder, member))
    return dict(sorted(found.items()))


def _help(*words):
    command = [sys.executable, "-X", "utf8", "-m", "pions", *words, "--help"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def flags():
    commands = re.findall(r"^  (\w+)  ", _help(), re.MULTILINE)
    return {name: sorted(set(re.findall(r"--[\w-]+", _help(name)))) for name in commands}
