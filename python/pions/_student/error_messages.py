"""Explains Python's errors, and the guard's interruptions, in a beginner's French."""

from __future__ import annotations

import re
from enum import Enum

_LOOK_FOR_A_LOOP = "Cherchez une boucle dont la condition ne devient jamais fausse."


class Interruption(Enum):
    """Why the guard stopped a call."""

    STEPS = "steps"
    TIME = "time"
    OUTPUT = "output"
    INPUT = "input"
    EXIT = "exit"
    WINDOW = "window"

    @property
    def is_too_long(self) -> bool:
        return self not in (Interruption.INPUT, Interruption.EXIT)

    @property
    def summary(self) -> str:
        """What the code does, to follow its name."""
        return _INTERRUPTIONS[self][0]

    @property
    def explanation(self) -> str:
        return _INTERRUPTIONS[self][1]


_INTERRUPTIONS = {
    Interruption.STEPS: (
        "ne se termine pas",
        f"L'appel ne se termine pas : il a fallu l'interrompre. {_LOOK_FOR_A_LOOP}",
    ),
    Interruption.TIME: (
        "ne se termine pas",
        f"L'appel dure trop longtemps : il a fallu l'interrompre. {_LOOK_FOR_A_LOOP}",
    ),
    Interruption.OUTPUT: (
        "affiche du texte sans fin",
        f"L'appel affiche du texte sans fin : il a fallu l'interrompre. {_LOOK_FOR_A_LOOP}",
    ),
    Interruption.INPUT: (
        "attend une saisie au clavier",
        "La fonction attend une saisie au clavier (input). Elle ne doit rien demander : "
        "tout ce qu'il lui faut est dans ses paramètres.",
    ),
    Interruption.WINDOW: (
        "attend une action dans sa fenêtre",
        "L'appel dessine sans fin, ou attend un clic dans sa fenêtre : il a fallu l'interrompre. "
        "Aucune fenêtre ne s'ouvre pendant la vérification.",
    ),
    Interruption.EXIT: (
        "arrête le programme",
        "La fonction arrête tout le programme au lieu de renvoyer son résultat avec return.",
    ),
}

# The exception's type, a pattern for its message, and the explanation. The first match wins.
_ERRORS = (
    (
        "IndexError",
        "pop from empty|empty sequence",
        "Un élément est cherché dans une liste qui est vide.",
    ),
    (
        "IndexError",
        "assignment",
        "Le code écrit dans une case qui n'existe pas. Pour allonger une liste, il faut append.",
    ),
    (
        "IndexError",
        "",
        "Un indice sort de la liste. Dans une liste de n éléments, les indices vont de 0 à n-1.",
    ),
    ("KeyError", "(.+)", "La clé {0} n'est pas dans le dictionnaire ou l'ensemble."),
    (
        "UnboundLocalError",
        "'(.+?)'",
        "La variable {0} est utilisée avant d'avoir reçu une valeur dans la fonction.",
    ),
    (
        "NameError",
        "'(true|false|none|vrai|faux|Vrai|Faux)'",
        "Python ne connaît pas {0} : il écrit True, False et None, avec une majuscule.",
    ),
    (
        "NameError",
        "'(.+?)'",
        "Le nom {0} n'existe pas encore quand Python arrive à cette ligne. Si c'est un texte, il "
        "lui faut des guillemets.",
    ),
    ("(ModuleNotFound|Import)Error", "'(.+?)'", "Python n'arrive pas à importer {0}."),
    (
        "TypeError|AttributeError",
        "NoneType",
        "Une valeur vaut None. C'est ce que donne une fonction sans return, ou un appel qui "
        "modifie une liste sans la renvoyer.",
    ),
    (
        "TypeError",
        "'function'",
        "Le nom d'une fonction sert ici de valeur. Pour obtenir son résultat, il faut l'appeler, "
        "avec des parenthèses.",
    ),
    (
        "TypeError",
        "indices must be integers",
        "Un indice doit être un entier. Avec « for x in liste », x est un élément, et non un "
        "indice.",
    ),
    (
        "TypeError",
        "cannot be interpreted as an integer",
        "Il faut un entier ici. Par exemple, range attend la longueur d'une liste, et non la "
        "liste.",
    ),
    (
        "TypeError",
        "not callable",
        "Ce qui précède des parenthèses n'est pas une fonction. Un indice s'écrit entre crochets ; "
        "ou bien une variable a pris le nom d'une fonction, comme sum ou len.",
    ),
    (
        "TypeError",
        "method' object is not subscriptable",
        "Une fonction ou une méthode s'appelle avec des parenthèses, et non des crochets.",
    ),
    ("TypeError", "not subscriptable", "Ce qui précède des crochets n'est pas une liste."),
    (
        "TypeError",
        "not iterable|has no len",
        "Il faut ici une suite de valeurs à parcourir, et le code y met une valeur seule.",
    ),
    ("TypeError", "item assignment", "On ne peut modifier ni une chaîne ni un tuple."),
    (
        "TypeError",
        "unhashable",
        "Une liste ne peut pas être une clé de dictionnaire, ni aller dans un ensemble.",
    ),
    (
        "TypeError",
        r"(\w+)\(\) missing ([2-9]) ",
        "Dans l'appel de {0}, il manque {1} valeurs entre les parenthèses.",
    ),
    ("TypeError", "only concatenate list", "Le signe + ne colle à une liste qu'une autre liste."),
    (
        "TypeError",
        r"(\w+)\(\) missing \d+ .*?: '(\w+)'",
        "Dans l'appel de {0}, il manque une valeur entre les parenthèses, pour {1}.",
    ),
    (
        "TypeError",
        r"(\w+)\(\) takes (\d+) positional arguments? but (\d+)",
        "L'appel de {0} a {2} valeur(s) entre ses parenthèses, alors que sa ligne def en "
        "prévoit {1}.",
    ),
    (
        "TypeError",
        "only concatenate str|for \\+: '\\w+' and 'str'",
        "Le signe + ne colle pas un texte à un nombre ou à une liste. Utilisez str(), ou "
        "séparez les valeurs par des virgules dans print.",
    ),
    (
        "TypeError",
        "argument",
        "Une fonction est appelée avec des arguments qui ne lui conviennent pas.",
    ),
    (
        "TypeError",
        "",
        "Une opération mélange des valeurs qui ne vont pas ensemble, comme un nombre et un texte.",
    ),
    (
        "AttributeError",
        "attribute '(.+?)'",
        "Cette valeur n'a ni méthode ni attribut du nom de {0}.",
    ),
    (
        "ValueError",
        "not in list|substring not found",
        "La valeur cherchée par index ou remove n'est pas, ou n'est plus, dans la liste.",
    ),
    ("ValueError", "invalid literal", "int() a reçu un texte qui n'est pas un nombre."),
    (
        "ValueError",
        "[Ss]ample larger|empty range",
        "Il ne reste pas assez d'éléments pour faire ce tirage.",
    ),
    (
        "ValueError",
        "to unpack",
        "Il n'y a pas autant de valeurs que de variables à gauche du signe =.",
    ),
    ("ZeroDivisionError", "", "Le code divise par zéro."),
    (
        "RecursionError",
        "",
        "Une fonction s'appelle elle-même sans fin : son cas d'arrêt manque, ou n'est jamais "
        "atteint.",
    ),
    (
        "RuntimeError",
        "changed size",
        "Un dictionnaire ou un ensemble est modifié pendant qu'une boucle le parcourt.",
    ),
    ("AssertionError", "", "Un de vos assert refuse ce cas, qui est pourtant permis."),
    ("NotImplementedError", "", "La fonction n'est pas encore écrite."),
    (
        "MemoryError",
        "",
        "Le code remplit toute la mémoire. Cherchez une liste ou une chaîne qui grandit sans fin.",
    ),
    ("SystemExit", "", Interruption.EXIT.explanation),
    (
        "PermissionError|FileNotFoundError|OSError",
        "",
        "Le code essaie d'ouvrir un fichier, le réseau ou un autre programme, et n'y arrive pas.",
    ),
)


def explain_error(kind: str, message: str) -> str:
    """Explains an error in French, or gives "" if it has no usual cause."""
    for kinds, pattern, explanation in _ERRORS:
        if re.fullmatch(kinds, kind) and (found := re.search(pattern, message)):
            return explanation.format(*found.groups())
    return ""
