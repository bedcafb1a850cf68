"""What the names in a program suggest.

A name orders the tries, and behaviour decides. Patterns are searched in a `bare` name.
"""

from __future__ import annotations

from pions._text.french import ascii_only


def bare(name: str) -> str:
    """Drops letter case, accents and underscores."""
    return ascii_only(name).lower().replace("_", "")


# Libraries.

DIALOGS = {
    **dict.fromkeys(("textinput", "askstring", "enterbox"), str),
    **dict.fromkeys(("numinput", "askfloat"), float),
    **dict.fromkeys(("askinteger", "integerbox"), int),
}
"""Boxes that ask one question, with the type that they return. The keyboard answers them."""
KEYBOARD = frozenset(
    {"input", "raw_input", "stdin", "getpass", "getch", "getwch", "readkey", "Prompt", *DIALOGS}
)
"""Whatever reads what a player types."""
ASKING = KEYBOARD | {"valeur_utilisateur"}
"""The same, with the course's function that does it."""
WINDOW_CONTROLS = frozenset({"Entry", "Button", "bind", "onclick"})
"""How a window takes a guess. The grader cannot use them, and shows them to the teacher."""
WINDOW_OPENERS = frozenset({"Tk", "mainloop", "set_mode"})
CHANCE = frozenset(
    {
        *("random", "randint", "randrange", "choice", "choices", "sample", "shuffle"),
        *("randbelow", "default_rng", "integers", "permutation"),
    }
)
"""What draws at random in `random`, `secrets` and numpy."""
DRAWING = CHANCE | {"random_combinaison"}
"""The same, with the course's function that does it."""
COMPARING = frozenset({"count", "Counter", "set", "index", "array_equal", "eq"})
"""What compares pegs without an operator."""
WINDOWS = frozenset(
    {
        *("tkinter", "customtkinter", "ttkbootstrap", "guizero", "easygui", "wx", "kivy"),
        *("PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "FreeSimpleGUI"),
        *("pygame", "pygame_gui", "pygame_menu", "pgzrun", "pgzero", "pyxel", "pyglet", "arcade"),
        *("turtle", "p5", "fltk", "upemtk", "kandinsky", "ion", "PIL", "cv2", "matplotlib"),
        *("pylab", "ipywidgets", "ipycanvas", "ipythonblocks", "ipyturtle"),
    }
)
"""Modules that draw."""
GAME_SCREENS = (WINDOWS - {"matplotlib", "pylab", "PIL"}) | {"curses", "streamlit", "flask"}
"""Those in which a game may be played. A chart or a picture takes no guess."""

# Files and main functions.

MAIN_FILE = "main|master|jeu|game|programme|projet"
"""Of a copy's files, these are played first."""
MAIN_FUNCTION = "^(main|jeu|jou|partie|manche|game|play|master|programme)"
"""Such a function is a game even though it returns a value, as one that only asks would."""

# Other names for each exercise's function. They earn it more tries, and break ties.

FUNCTIONS = {
    "random_combinaison": "secr|combi|code|tir|gener|alea|hasard|random",
    "victoire": "victo|gagn|win|won|trouve|reussi",
    "positionnement": "posit|place|compar|evalu|score|indic|feedback|hint",
    "valeur_utilisateur": "saisi|demand|lire|propo|utilisateur|joueur|input|guess|ask",
    "informations": "info|rappel",
    "teste_solution": "solution",
}

# Parameters and variables that hold a rule of the game.

_NUMBER_OF = "(nb|nbr|nbre|nombre|n)(de)?"
LENGTH = (
    r"^(longueur|taille|len|size|dim|lg|long)"
    rf"|^({_NUMBER_OF}(pions?|cases|trous|positions)?|k|l)$"
    r"|^(nb|nombre)(?!.*(coul|colo|essai|tour|coup|saisi|entre))"
)
COLOUR_COUNT = rf"^{_NUMBER_OF}(couleurs?|coul|colou?rs)?$"
PALETTE = (
    r"^(liste?|les|tab|l|ens)?(de|des)?(couleurs?|coul|colou?rs?)"
    r"(dispo.*|possibles|valides|autorisees|jeu|list)?$|palette|alphabet"
)
GUESS_COUNT = "essai|tour|coup|tentative|turn|attempt|guess|tries"
REPEATS = r"^(avec|autoriser?)?(doublons?|repetitions?)"
HOLES = r"^(avec|autoriser?)?(vides?|trous)$"
VAGUE = rf"^(.|{_NUMBER_OF}|(liste?)?(de)?couleurs?)$"
"""`l` is a length or a list, `n` counts anything, and `couleurs` may be those already entered."""

# Parameters and variables that change from case to case.

SECRET = "secr|cach|solu|^sol|myst|ordi|comput|answer|target|^s$"
GUESS = "^(?!nb|nombre|num).*(prop|essai$|tentative$|joueu|guess|user|util|saisi|choix)|^p$"
"""`essai` is a guess, but `essais` and `nb_essai` count them."""
WELL_PLACED = "^(nb|nombre)?(bien|exact|bon|noir|rouge|black|correct|place)"
BOTH_COUNTS = "^res|^rep"
TURN = r"tour|coup|turn|round|^num|essais|tentatives|^i$|^mal"
"""Any small number will do for these, as for a count of misplaced pegs that is only shown."""
SECRET_TO_FILL = "^(code|combi|secret|liste$)"
GUESS_TO_FILL = "^(propo|saisi|essai|combi|choix|resultat)"
"""An empty list that the function is given, in place of making its own."""
ENTERED = r"^(?!n[bo]).*(saisi|propo|essai|entre|choisi|combi|pions)"
ENTERED_COUNT = r"^(n|i|k|nb|nbr|nombre|compteur|cpt)$|^(nb|nombre).*(saisi|pion|entre)"
REMAINING = "restant"
BOARD, ROW_TARGETS, COLUMN_TARGETS = "plateau|grille|board", "lign|row", "col"
