"""A game is started as its author would, and a copy without one is told apart."""

from textwrap import dedent, indent

import pytest
from whole_games import COURSE, GAMES, REPEATS, SCORER

from pions._assignment.assignment import Task
from pions._core import Regles
from pions._model.result import Verdict
from pions._model.setting import Setting
from pions._play.player import play
from pions._source.source import Source

TASK = Task("programme", 4, ())
FUNCTIONS, _, _REST = GAMES["course"].sources()[0].cells[0].partition('print("Trouvez')
LOOP = f'print("Trouvez{_REST}'


def script(text, name="jeu.py"):
    return Source(name, (text,), False)


def notebook(*cells):
    return Source("jeu.ipynb", cells, True)


def function(header):
    return f"def {header}:\n{indent(LOOP, '    ')}\n"


RIGHT = {
    "main never called": [script(FUNCTIONS + function("main()"))],
    "main named, not called": [script(FUNCTIONS + function("main()") + "main\n")],
    "call in a comment": [script(FUNCTIONS + function("partie(n)") + "# partie(10)\n")],
    "method never called": [script(f"{FUNCTIONS}class Jeu:\n{indent(function('va(self)'), '  ')}")],
    "a try above the game": [script(f"{FUNCTIONS}print(valeur_utilisateur())\n{LOOP}")],
    "several files": [
        script(FUNCTIONS, "projet/outils.py"),
        script("from outils import *\n" + LOOP, "projet/principal.py"),
        script("import principal\ninput()", "projet/test_jeu.py"),
    ],
    "beside an earlier version": [
        script(FUNCTIONS + LOOP.replace("coups < 10", "coups < 3") + "# brouillon", "jeu_v1.py"),
        script(FUNCTIONS + LOOP, "jeu_v2.py"),
    ],
    "a package": [script(FUNCTIONS, "lib/outils.py"), script("from lib.outils import *\n" + LOOP)],
    "beside a window": [
        script("import tkinter\ntkinter.Tk()", "main.py"),
        script(FUNCTIONS + LOOP),
    ],
    "an unused window": [script("from turtle import *\n" + FUNCTIONS + LOOP)],
    "notebook with tries": [
        notebook(
            FUNCTIONS,
            "from pions import verifier\nverifier(comparer)\nassert comparer([], []) == 3",
            "essai = valeur_utilisateur()",
            "ceci n'est pas du Python",
            "nom = input('Nom ? ')",
            LOOP + "print(nom)",
            "valeur_utilisateur()",
        )
    ],
    "notebook out of order": [notebook("COULEURS = list('RVBJON')", LOOP, FUNCTIONS)],
    "notebook that ends in the next cell": [
        notebook(FUNCTIONS, *LOOP.replace("\nif gagne", "\n\0if gagne").split("\0"))
    ],
    "asks to confirm": [
        script(
            FUNCTIONS
            + LOOP.replace(
                "    coups += 1",
                "    if input('Valider (o/n) ? ') != 'o': continue\n    coups += 1",
            )
        )
    ],
    "shuffles its marks": [
        script(
            FUNCTIONS
            + LOOP.replace(
                'print(bien, "bien placé(s) et", mal, "mal placé(s)")',
                "pions = ['noir'] * bien + ['blanc'] * mal; random.shuffle(pions); print(pions)",
            )
        )
    ],
    "asks in each branch": [
        script(
            FUNCTIONS
            + "bien = 0\ndef encore():\n    return valeur_utilisateur()\n"
            + LOOP.replace(
                "    essai = valeur_utilisateur()",
                "    if bien == 2:\n        essai = encore()\n"
                "    else:\n        essai = valeur_utilisateur()",
            )
        )
    ],
    "one prompt for every question": [
        script(
            FUNCTIONS.replace("Couleur : ", "Votre choix : ")
            + function("partie()")
            + "while input('1. Jouer\\n2. Quitter\\nVotre choix : ') == '1':\n    partie()"
        )
    ],
    "asks who plays after its draw": [
        script(
            FUNCTIONS
            + LOOP.replace(
                "coups, gagne =",
                "robot = input('Robot (o/n) ? ')\n"
                "while robot not in ('o', 'n'): robot = input('Robot (o/n) ? ')\n"
                "if robot == 'o': exit(print(secret))\ncoups, gagne =",
            )
        )
    ],
    "takes its time": [script(FUNCTIONS + "[n for n in range(50_000)]\n" + LOOP)],
    "offers a hint": [
        script(
            FUNCTIONS
            + LOOP.replace("    essai =", "    coups == 5 and input('Aide ?')\n    essai =")
        )
    ],
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_game_is_found_and_started(sandbox, name):
    result = play(sandbox, RIGHT[name], {}, COURSE).programme(TASK)
    assert [(check.name, check.explanation) for check in result.checks if not check.holds] == []
    assert result.verdict is Verdict.RIGHT


def test_its_data_files_are_beside_it(sandbox):
    text = FUNCTIONS + "COULEURS = open('couleurs.txt').read().split()\n" + LOOP
    data = {"td/couleurs.txt": b"or fer zinc plomb argent cuivre"}
    played = play(sandbox, [script(text, "td/jeu.py")], data, COURSE)
    assert played.programme(TASK).is_right
    assert "zinc" in played.opening.labels
    assert play(sandbox, [script(text)], {}, COURSE).programme(TASK).verdict is Verdict.TO_CHECK


@pytest.mark.parametrize(
    "text",
    [
        "",
        SCORER,
        FUNCTIONS,
        FUNCTIONS + "saisis = random.sample(COULEURS, 4)\nprint(valeur_utilisateur())",
        FUNCTIONS.replace("valeur_utilisateur", "demander") + "saisis = random.sample(COULEURS, 4)",
        "while True:\n    pass",
    ],
)
def test_a_copy_without_a_game_gets_zero(sandbox, text):
    played = play(sandbox, [script(text)], {}, COURSE)
    assert (played.has_game, played.games_played, played.opening) == (False, 0, None)
    assert played.programme(TASK).verdict is Verdict.NOT_FOUND
    assert played.in_loop("positionnement") is None


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (FUNCTIONS + "print(inconnue)\n" + LOOP, "NameError"),
        (FUNCTIONS + LOOP.replace("if gagne:", "if gagne"), "il manque « : »"),
        (FUNCTIONS.replace("saisis.append", "liste.append") + LOOP, "NameError"),
        (FUNCTIONS.replace("if couleur in", "if couleure in") + "valeur_utilisateur()", "couleure"),
        (FUNCTIONS + "while True: pass\n" + LOOP, "sans fin"),
        (FUNCTIONS + "while True: print('a')\n" + LOOP, "sans fin"),
    ],
)
def test_a_program_that_cannot_take_a_guess_fails_to_start(sandbox, text, told):
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert (result.verdict, result.success, result.checks[0].holds) == (Verdict.ERROR, 0, False)
    assert told in result.message


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("import tkinter\ntkinter.Tk().mainloop()", "fenêtre"),
        ("import pygame\nwhile True:\n    pygame.event.get()", "fenêtre"),
        ("import absente\n" + FUNCTIONS + "absente.jouer()[0][99]\n" + LOOP, "absente"),
        ("print 'a'\nprint 'b'\nwhile 1:\n    print raw_input()", "Python 2"),
        (FUNCTIONS + function("partie(joueur)"), "lancer"),
        (FUNCTIONS + "for _ in range(2_000_000): pass\n" + LOOP, "trop longtemps"),
        ("import random\nwhile input('Mot de passe ? ') != 'x' * 9:\n    pass", "proposition"),
        (
            "while True:\n    try:\n        input()\n    except BaseException:\n        pass",
            "propos",
        ),
        (FUNCTIONS + "x = [0] * 10**12\n" + LOOP.replace("print", "x.sort(); print", 1), ""),
    ],
)
def test_what_the_grader_cannot_play_is_held(sandbox, text, told):
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert result.verdict in (Verdict.TO_CHECK, *([] if told else [Verdict.ERROR]))
    assert told in result.message


def test_a_board_drawn_in_a_window_is_not_called_missing(sandbox):
    text = "import turtle\n" + FUNCTIONS + LOOP.replace("print(bien,", "turtle.write(bien,")
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert result.verdict is Verdict.TO_CHECK
    assert [(each.name, each.holds) for each in result.checks if not each.holds] == [
        ("reponses", None)
    ]


def test_a_secret_typed_by_a_first_player_is_played_and_held(sandbox):
    text = FUNCTIONS.replace("import random", "") + LOOP.replace(
        "random.sample(COULEURS, 4)", "valeur_utilisateur()"
    )
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert {each.name: each.holds for each in result.checks if not each.holds} == {
        "secret_cache": None
    }


def test_a_secret_written_in_the_program_fails_one_check(sandbox):
    text = FUNCTIONS + LOOP.replace("random.sample(COULEURS, 4)", "COULEURS[1:5]")
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert {each.name: each.holds for each in result.checks if not each.holds} == {
        "secret_cache": False
    }


@pytest.mark.parametrize(
    ("colours", "length", "rows"), [(3, 2, 4), (8, 5, 12), (10, 6, 30), (4, 4, 1)]
)
def test_any_rules(sandbox, colours, length, rows):
    text = SCORER + dedent(
        f"""
        import random
        print("Retrouvez la suite de lettres que l'ordinateur a choisie.")
        lettres = "ABCDEFGHIJ"[:{colours}]
        secret = random.choices(lettres, k={length})
        for _ in range({rows}):
            essai = ""
            while len(essai) != {length} or essai.strip(lettres) or set(essai) - set(lettres):
                essai = input()
            print(comparer(secret, essai))
            if list(essai) == secret:
                exit(print("Oui"))
        print("Fini")
        """
    )
    regles = Regles(colours, length, doublons=True, coups=rows)
    result = play(sandbox, [script(text)], {}, Setting(regles, has_row_count=True)).programme(TASK)
    assert [(check.name, check.explanation) for check in result.checks if not check.holds] == []
    other = play(sandbox, [script(text)], {}, REPEATS).programme(TASK)
    assert [check.name for check in other.checks if not check.holds][:1] == ["defaite"]


def test_holes_are_played(sandbox):
    text = FUNCTIONS.replace(
        "if couleur in",
        "if couleur == '-':\n            saisis.append(None)\n        elif couleur in",
    ) + LOOP.replace("sample(COULEURS,", "sample(COULEURS + [None] * 4,")
    setting = Setting(Regles(vides=True), has_row_count=True)
    played = play(sandbox, [script(text)], {}, setting)
    assert played.programme(TASK).is_right
    assert played.in_loop("random_combinaison").logic
    blind = text.replace("a == b for", "a == b != None for")
    assert play(sandbox, [script(blind)], {}, setting).programme(TASK).checks[1].holds is False


@pytest.mark.parametrize("limit", ["coups < 10 and ", ""])
def test_a_second_bad_peg_must_be_refused_too(sandbox, limit):
    once = "if couleur not in COULEURS: couleur = input('Encore : ')\n        if True:"
    text = FUNCTIONS.replace("if couleur in COULEURS and couleur not in saisis:", once)
    sources = [script(text + LOOP.replace("coups < 10 and ", limit))]
    checks = {
        each.name: each.holds for each in play(sandbox, sources, {}, COURSE).programme(TASK).checks
    }
    assert (checks["saisie_invalide"], checks["saisie_redemandee"]) == (True, False)


def test_a_game_that_hangs_on_a_bad_entry_is_still_judged_on_the_good_ones(sandbox):
    hangs = FUNCTIONS.replace(
        "if couleur in", "while couleur not in COULEURS: pass\n        if couleur in"
    )
    text = hangs + LOOP
    result = play(sandbox, [script(text)], {}, COURSE).programme(TASK)
    assert {each.name: each.holds for each in result.checks if not each.holds} == {
        "saisie_invalide": False,
        "saisie_redemandee": False,
    }
