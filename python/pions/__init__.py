"""Mastermind et Objectif Somme : les fonctions du cours, et de quoi vérifier les vôtres.

>>> from pions import positionnement
>>> positionnement(["rouge", "vert", "bleu", "noir"], ["rouge", "bleu", "vert", "jaune"])
(1, 2)

random_combinaison()                   tire un code secret
victoire(secret, proposition)          dit si la proposition gagne
positionnement(secret, proposition)    compte les pions bien placés, puis les mal placés
valeur_utilisateur()                   demande une proposition au clavier
informations(saisis)                   rappelle au joueur les pions qu'il a saisis
teste_solution(plateau, ciblesLignes, ciblesColonnes)    dit si Objectif Somme est résolu
verifier(ma_fonction)                  dit si votre fonction est juste et, sinon, pourquoi

Pour en savoir plus sur l'une d'elles : help(pions.positionnement).
Les jeux sont dans pions.mastermind et pions.objectif_somme.
Pour le professeur : pions.bureau(), pions.corriger et pions.Exercice.
"""

try:
    from pions._core import (
        COULEURS,
        ciblesColonnes_ex,
        ciblesLignes_ex,
        plateau_ex,
        positionnement,
        random_combinaison,
        teste_solution,
        victoire,
    )
except ImportError as error:
    if "DLL" not in str(error):
        raise
    raise ImportError(
        f"Windows refuse de charger pions ({error}). C'est souvent le « Contrôle intelligent des "
        "applications », ou une règle de l'établissement, qui bloque les fichiers non signés. "
        "Demandez à qui gère cet ordinateur de l'autoriser, ou prenez-en un autre."
    ) from None
from pions._core import __version__ as __version__

__all__ = [
    "COULEURS",
    "Exercice",
    "bureau",
    "ciblesColonnes_ex",
    "ciblesLignes_ex",
    "corriger",
    "dessiner",
    "informations",
    "plateau_ex",
    "positionnement",
    "random_combinaison",
    "teste_solution",
    "valeur_utilisateur",
    "verifier",
    "victoire",
]

# Imported at first use, which keeps `import pions` quicker than the interpreter's own start.
_HOMES = {
    "Exercice": "pions._authoring.exercice",
    "bureau": "pions._desk.bureau",
    "corriger": "pions._classroom.corriger",
    "dessiner": "pions._ui.drawing",
    "informations": "pions._ui.dialogue",
    "valeur_utilisateur": "pions._ui.dialogue",
    "verifier": "pions._verifier",
}
_SUBMODULES = ("cas", "mastermind", "objectif_somme")

# Not taken from `typing`, whose import costs more than the rest of this file.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pions._authoring.exercice import Exercice
    from pions._classroom.corriger import corriger
    from pions._desk.bureau import bureau
    from pions._ui.dialogue import informations, valeur_utilisateur
    from pions._ui.drawing import dessiner
    from pions._verifier import verifier
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _SUBMODULES:
            return import_module(f"pions.{name}")
        if name not in _HOMES:
            from difflib import get_close_matches

            close = get_close_matches(name.lower(), __dir__(), n=1)
            hint = f" Vouliez-vous dire « {close[0]} » ?" if close else ""
            raise AttributeError(f"pions ne contient pas « {name} ».{hint}")
        value = globals()[name] = getattr(import_module(_HOMES[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*__all__, *_HOMES, *_SUBMODULES, "__version__"})
