"""What the words on a screen suggest, in French and in English.

Answers are read without them. They order what is typed, and tell what comparing games cannot.
"""

from __future__ import annotations

import re

# Colours.

COLOUR_NAME = re.compile(
    r"\b(?:rouge|vert|bleu|jaune|orange|noir|marron|gris|cyan|prune|blanc|violet|rose|mauve|brun"
    r"|magenta|turquoise|beige|fuchsia|red|green|blue|yellow|black|white|purple|pink|brown|gr[ae]y)"
    r"\b",
    re.IGNORECASE,
)
"""Finds the palette of a function that holds it in no list."""
USUAL_INITIALS = "RVBJONMGCP"
HOLES = ("vide", "trou", "", "-", "_", ".", "0", "x", "none", "aucun", "rien", "empty")
"""The course does not say how a hole is written, so any of these will do. The likeliest first."""

# Questions before the game. The patterns are searched in a prompt without accents or capitals.

YES, NO = ("o", "oui", "y", "yes"), ("n", "non", "no")
ROWS = r"essai|tentative|coups?\b|chance|tours?\b|guesses|tries|attempt|turns?\b|vies?\b|lives"
# Each only puts a likely reply first: a name, yes or no, or the number that the rules give.
ASKS_A_NAME = r"\b(nom|prenom|pseudo|name|username)\b"
ASKS_FOR_REPEATS = r"doublon|repet|duplicate|repeat"
ASKS_FOR_ROWS = rf"(combien|nombre|many|number|max).*({ROWS})"
ASKS_FOR_ROUNDS = r"manche|parties|rounds|games|joueurs|players"
ASKS_FOR_LENGTH = r"longueur|taille|length|long|pion|peg|case|position"
ASKS_FOR_COLOURS = r"(combien|nombre|many|number).*(couleur|colou?r)"
ASKS_HOW_MANY = r"combien|many"
# "Combien de couleurs ?" asks for the palette's size, "… de couleurs à deviner ?" for the code's.
OF_COLOURS = "couleur|colou?r"
OF_THE_CODE = "pion|code|combi(?!en)|secr|devin|trouver|longueur"
OF_THE_PALETTE = "possible|disponible|palette"

# What a game announces.

ANNOUNCED_ROWS = re.compile(
    rf"(\d{{1,3}}) +(?:{ROWS}|propositions|lignes|rang)|\b[01] *(?:/|sur) *(\d{{1,3}})\b",
    re.IGNORECASE,
)
"""The number of guesses, to which a program is held when the assignment sets none."""
STATES_THE_AIM = re.compile(
    r"trouv|devin|decouvr|secre|cache|\bbut\b|guess|find|crack|break|hidden"
)
EXPLAINS_ANSWERS = re.compile(r"plac|position|indice|signifi|\bcorrect|clue|hint|mean|spot")
"""Both are searched in the opening, without accents or capitals, for the check `regles`."""
WINNING = re.compile(r"gagn[ée]e?r?|bravo|f[ée]licitation|victoire|w[io]n|congrat\w*")
LOSING = re.compile(r"perdue?|dommage|d[ée]faite|[ée]chec|lose|lost|loose")
"""Both serve only when comparing cannot tell: one ending says all that the other does."""
TALLY_OF_GAMES = re.compile(
    r"(victoire|faite|gagn|perdu|win|won|los)\w*(\(s\))? *[:=] *\d", re.IGNORECASE
)
"""Such a line follows wins and losses alike, and announces neither."""
POINTS_LABEL = "poin"
"""The core keeps four letters of the word beside a number."""

# Answers.

MEANS_NO = re.compile(r"false|faux|non?|perdu|perdez|lose|lost|wrong|dommage|rate")
"""A word that comes with every win is no way of saying yes if it is one of these."""
WELL_PLACED_LABEL, MISPLACED_LABEL = "bien", "mal"
"""The order of two counts is free, but calling each by the other's name is a mistake."""
SAYS_MISPLACED = re.compile(
    r"(?<!ou )(?<!or )(mal[ _-]?(plac|posit)|misplaced|mauvais\w* (plac|posit|endroit))"
)
"""A game may show the total of pegs present, unless it calls them this."""

# Reminders, which may give the count in words, through the pegs left, or through the next rank.

_CARDINALS = ("un", "deux", "trois", "quatre", "cinq", "six", "sept")
_RANKS = ("premier", "deuxième", "troisième", "quatrième", "cinquième", "sixième", "septième")
NUMBER_WORDS = {
    "une": "1",
    **dict(zip(("four", "five", "dix", "ten", "douze"), ("4", "5", "10", "10", "12"))),
    **{word: f"{value}" for value, word in enumerate(_CARDINALS, 1)},
    **{word: f"{value}e" for value, word in enumerate(_RANKS, 1)},
}
PEGS_LEFT = "rest|manqu|encore|plus qu|à saisir|à choisir|à placer|à entrer|à donner"
GIVES_A_RANK = re.compile(r"n°|num[ée]ro|\d ?(?:e|er|i?[èe]me)\b|prochain|suivant|pion #?\d")
