"""What a statement's words say of a function's arguments. They are searched in lower case.

They only settle what the examples leave open. The keys are the core's topics.
"""

from __future__ import annotations

ALLOWS = {
    "empty": r"\b(est|sont|éventuellement|même|peu(ven)?t être|pour (une?|la|le) \w+) vides?",
    "negative": r"(?<!non )(?<!pas )(?<!ni )(?<!jamais )(?<!pas de )négati|relatif|absolue",
    "zero": r"ou nul|naturel|\b(est|vaut) (nul|zéro|0\b)|(>=|≥) ?0\b|\b(entre|de) 0 (et|à) ",
    "order": r"\b(non|pas)( forcément)? triée?s?\b|ordre quelconque",
    "repeats": r"(?<!sans )(?<!pas de )(?<!aucun )doublon|plusieurs fois|égalité|ex [aæ]|"
    r"(première|dernière) occurrence",
    "characters": r"\bcasse\b|(min|maj)uscules? (ou|et|comme) (les |en )?(min|maj)uscule",
    "lengths": r"(longueur|taille)s? (différente|quelconque)|pas (forcément )?(de |la )?même",
    "absence": r"absent|n'(y )?(est|sont|apparaît|figure|existe) pas",
}
"""The statement speaks of what the examples lack, so students must handle it."""
PROMISES = {
    "empty": r"non[ -]vides?|(pas|jamais)( être)? vides?|au moins une?\b",
    "negative": r"(liste|tableau|\bun) (d'|de )?(entier|nombre)s? (strictement )?positi|naturel|"
    r"(non|pas|jamais|ni) négati",
    "zero": r"strictement positi|non[ -]nul|(pas|jamais) nul",
    "order": r"trié|ordonné|rangés? (par|dans)",
    "repeats": r"distinct|sans (doublon|répétition)|tous différents",
    "lengths": r"même (longueur|taille|nombre)",
}
"""The statement excludes the other inputs."""
NAMES_A_RESULT = r"(renvoie|retourne|renvoyer|sinon|\bou|vaut|affiche)\W+(alors |la valeur )?\W*"
"""Before a result, as in "ou -1 s'il est absent": the inputs that give it are part of the job."""
MEANS_NONE = r"\bnone\b|ne renvoie rien"
FREES_THE_ORDER = (
    r"(renvoie|retourne)[^.]*dans (l'ordre (que vous vou|de votre choix)|n'importe quel ordre)|"
    r"l'ordre [^.]{0,30}(n'a (pas d'|aucune )importance|importe peu|ne compte pas|"
    r"est (libre|indifférent))|peu importe l'ordre"
)
"""Of the result. "Dans un ordre quelconque" is as often said of the arguments."""

RANGE = r"\b(?:entre|de) (-?\d+) (?:et|à) (-?\d+)\b"
OUT_OF = r"\bsur (10|20|100)\b"
LEAST = r"(?:>=|≥|supérieure?s? ou égale?s? à|au moins égale?s? à) ?(\d+)"
FEWEST_ITEMS = r"au moins (\w+) (?:élément|valeur|nombre|entier|note|caractère|lettre|mesure)"
A_LENGTH = r"(?:longueur|taille) (\w+)|\b(\w+?)(?= ?[x×] ?\d| \w+s\b)"
"""As in "8 bits" or "3 × 3": lists of that length are then no coincidence."""
QUANTITIES = {
    "note": (0, 20),
    "chiffre": (0, 9),
    "bit": (0, 1),
    "heure": (0, 23),
    "minute": (0, 59),
    "jour": (1, 31),
    "mois": (1, 12),
    "age": (0, 120),
    "pixel": (0, 255),
    "pourcentage": (0, 100),
}
"""The range of a parameter or a field of that name, if its examples are in it."""
