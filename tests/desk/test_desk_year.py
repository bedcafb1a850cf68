"""Writing an exercise in the desk, and following a class from one assignment to the next."""

import io
import zipfile

import pytest
from classroom_kit import ANY_ORDER, RIGHT, WIDER, write, zipped

TOTAL = '''def total(t):
    """Renvoie la somme de t.

    >>> total([3, 1, 3])
    7
    """
    s = 0
    for x in t:
        s = s + x
    return s
'''
DOUBLE = '''def double(n):
    """Renvoie le double.

    >>> double(4)
    8
    """
    return 2 * n
'''


@pytest.fixture
def own(desk):
    desk.at_home("nouveau", {"nom": "Listes", "modele": "exercices", "classe": "1G2"})
    desk.open("Listes")
    desk.do("sujet/code", TOTAL + DOUBLE)
    return desk


def setting(desk, key, value):
    return desk.post("sujet/cle", value, cle=["exercices", "total", key])


def tried(desk, code):
    return desk.do("sujet/essai", code, exercice="total")["report"]


def test_the_files_exercises_are_the_list(own):
    shown = own.text("sujet")
    assert "total" in shown and "double" in shown
    assert "occurrences" not in shown and "victoire" not in shown
    assert "t n'est jamais vide" in own.text("sujet/code")
    setting(own, "points", "7")
    own.do("sujet/code", DOUBLE)
    assert "total" not in own.text("sujet").lower().replace("total :", "")
    own.do("sujet/code", DOUBLE + TOTAL)
    own.do("sujet/ordre", "monter", exercice="double")
    statement = own.get("sujet/enonce").body.decode()
    assert "Étape 2. La fonction <code>total</code> (7 points)" in statement


def test_a_starter_a_ban_and_a_requirement_are_set_by_form_and_tried(own):
    with_sum = "def total(t):\n    return sum(t)"
    assert "5 sur 5 points" in tried(own, with_sum)
    setting(own, "exige", "for")
    assert "2,5 sur 5 points" in tried(own, with_sum)
    setting(own, "interdits", "sum")
    assert "0 sur 5 points" in tried(own, with_sum)
    starter = "def total(t):\n    s = ...\n    for x in t:\n        s = ...\n    return s"
    setting(own, "depart", starter)
    assert "2,5 sur 5 points" in tried(own, starter.replace("...", "0", 1))
    files = zipfile.ZipFile(io.BytesIO(own.get("sujet.zip").body))
    assert starter in files.read("exercices.py").decode()
    assert b"depart" not in files.read("sujet.toml")
    assert "Code de départ" in own.text("sujet/exercice", exercice="total")
    problem = setting(own, "depart", "x = 1")["problem"]
    assert "Le code de départ doit définir total" in problem and "exercices." not in problem


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (TOTAL.replace("    7", "    8"), "corrige.py, ligne 4 : l'exemple"),
        (TOTAL + "def f(:", "corrige.py, ligne 11 : erreur de syntaxe"),
        (TOTAL + "input()", "ligne 11 : ce fichier attend une saisie"),
        ("x = 1", "aucun exercice"),
    ],
)
def test_what_makes_no_subject_stays_a_draft(own, code, words):
    assert words in own.post("sujet/code", code)["problem"]
    assert "double" in own.text("sujet")
    assert code.split("\n")[-1] in own.text("sujet/code") and "Brouillon" in own.text("sujet/code")


def test_an_answer_file_is_dropped_with_its_data(own):
    code = 'def lignes(nom):\n    """Compte.\n\n    >>> lignes("eleves.csv")\n    2\n    """\n'
    code += "    return len(open(nom).readlines())\n"
    own.drop({"mon_tp.py": code, "eleves.csv": "a\nb\n"}, "sujet/fichiers")
    assert "eleves.csv" in zipfile.ZipFile(io.BytesIO(own.get("sujet.zip").body)).namelist()
    assert "Liste de la classe" not in own.text("copies")


@pytest.mark.parametrize(
    "typed", ["rouge, vert, bleu et noir", "['rouge', 'vert', 'bleu', 'noir']"]
)
def test_a_palette_and_a_share_are_shown_back_as_understood(desk, typed):
    desk.do("sujet/cle", typed, cle=["regles", "couleurs"])
    assert "4 couleurs : rouge vert bleu noir" in desk.text("sujet")
    assert desk.do("sujet/cle", "0,5", cle=["bareme", "idee_fausse"])["shown"] == "50"


def test_a_function_takes_the_teachers_name_unless_the_notebook_needs_it(desk):
    key = ["exercices", "victoire", "fonction"]
    assert "déjà pris" in desk.post("sujet/cle", "verifier", cle=key)["problem"]
    desk.do("sujet/cle", "comparer", cle=key)
    desk.drop({"un.py": RIGHT.replace("victoire", "comparer")})
    assert "victoire" not in desk.text("page", eleve="un")


def test_the_statement_leaves_open_what_the_rules_do(desk):
    subject = "[exercices.valeur_utilisateur]\npoints = 4\n"
    write(desk.folder / "sujet.toml", subject)
    statement = desk.get("sujet/enonce").body.decode()
    assert all(e in statement for e in ("de votre choix", "un autre nombre", "tous sur une ligne"))
    write(desk.folder / "sujet.toml", '[regles]\ncoups = 8\nsaisie = "pion"\n' + subject)
    statement = desk.get("sujet/enonce").body.decode()
    assert "un autre nombre" not in statement and "tous sur une ligne" not in statement


def test_a_class_is_followed_over_its_assignments(desk):
    write(desk.folder / "sujet.toml", 'classe = "1G2"\ndate = 2026-09-10\n' + WIDER)
    copies = {"a.zip": zipped({"alpha un.py": ANY_ORDER, "beta deux.py": RIGHT})}
    desk.drop({**copies, "liste.csv": "Élève\nUN Alpha\nDEUX Beta\nTROIS Gamma"})
    desk.marks()
    first = desk.folder.name
    desk.at_home("dupliquer", {"nom": "Autre classe", "classe": "1G3"}, source=first)
    desk.at_home("dupliquer", {"nom": "Second", "classe": "1g2"}, source=first)
    desk.open("Autre classe")
    assert "UN Alpha" not in desk.text("copies")
    desk.do("sujet/cle", "oui", cle=["archive"])
    desk.open("Second")
    desk.drop(copies)
    assert desk.marks() == {"UN Alpha": "5", "DEUX Beta": "20", "TROIS Gamma": ""}
    assert "Second – 1g2" in desk.text("page", eleve="UN Alpha")
    desk.at_home("renommer", {"nom": "Bis"}, source="Second")
    home = desk.at_home("")
    assert "1G2 10/09/2026 noté, moyenne 12,5/20" in home and "1 devoir dans les archives" in home
    shown = desk.at_home("classe", nom="1G2")
    assert "Bis /20" in shown and "TROIS Gamma non rendu non rendu" in shown
    assert "UN Alpha 5 5 5 L'ordre des pions" in shown and "(2 devoirs)" in shown
