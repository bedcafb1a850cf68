"""Assignment files, and teachers' own exercises."""

import random
import re
import runpy
from pathlib import Path

import pytest

import pions
from pions import Exercice, verifier

EXAMPLE = Path(__file__).parents[2] / "examples" / "exercice_perso"
SUJET = """\
# Évaluation de décembre
note_sur = 20

[regles]
couleurs = ["R", "V", "B"]
longueur = 3
doublons = true
forme = "chaine"

[exercices.positionnement]
points = 8
fonction = ["bien_places", "mal_places"]

[exercices.boucle_principale]
points = 2.5
manuel = true
"""


def bien_places(secret, proposition):
    assert secret.isupper()
    return sum(s == p for s, p in zip(secret, proposition))


def mal_places(secret, proposition):
    return sum(min(secret.count(c), proposition.count(c)) for c in "RVB") - bien_places(
        secret, proposition
    )


def report_under(content, tmp_path):
    (tmp_path / "sujet.toml").write_bytes(content)
    return verifier((bien_places, mal_places), sujet=tmp_path / "sujet.toml", afficher=False)


@pytest.mark.parametrize(
    "content",
    [
        *(SUJET.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        SUJET.replace("\n", "\r\n").encode(),
        SUJET.replace("\n", "\r").encode(),
        SUJET.replace(" = ", "\xa0= ").encode(),
        SUJET.replace("[regles]", "[Règles]")
        .replace("points", "Points")
        .replace("chaine", "Chaîne")
        .encode(),
        ("format = 1\n" + SUJET.replace('["R", "V", "B"]', '"RVB"')).encode(),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it(content, tmp_path):
    report = report_under(content, tmp_path)
    assert (report.verdict, report.cas) == ("juste", 27**2)
    assert "(8 sur 8 points)" in str(report)


@pytest.mark.parametrize(
    ("written", "instead", "message"),
    [
        ("doublons = true", "doublons = True", "ligne 7, « doublons = True » .* en minuscules"),
        ("doublons = true", 'doublons = "oui"', "regles.doublons doit être true ou false"),
        ("doublons", "doublon", "regles.doublon est inconnue. Vouliez-vous dire doublons"),
        ("2.5", "2,5", "avec un point"),
        ('"chaine"', "chaine", "entre guillemets"),
        ('"chaine"', "“chaine”", "guillemets droits"),
        ('"chaine"', '"texte"', "regles.forme doit être"),
        ("longueur = 3", "longueur : 3", "signe ="),
        ("longueur = 3", "longueur = 30", "regles.longueur : un code compte de 2 à 8 pions"),
        ("longueur = 3", "longueur = 3\nlongueur = 4", "deux fois"),
        (
            "longueur = 3",
            "note_sur = 10",
            "regles.note_sur est inconnue. Elle se place tout en haut",
        ),
        ("longueur = 3", "vides = true", "regles.forme : une chaîne ne peut pas contenir de trou"),
        ('"R", ', '"rouge", ', "regles.couleurs : .* un seul caractère"),
        ('"R", ', '"V", ', "regles.couleurs contient deux fois 'V'"),
        ('"R", ', "1.5, ", "regles.couleurs : 1.5"),
        ("exercices.positionnement", "exercices.positionement", "Vouliez-vous dire positionnement"),
        ("exercices.positionnement", "positionnement", r"Écrivez \[exercices.positionnement\]"),
        ("exercices.positionnement", "exercices.victoire", "Seul positionnement accepte une paire"),
        ("manuel = true", "", "boucle_principale n'est pas un exercice connu.*manuel = true"),
        (
            "manuel = true",
            'fichier = "absent.py"',
            "boucle_principale.fichier : .*absent.py n'existe pas",
        ),
        ("points = 8", "", "exercices.positionnement n'a pas de points"),
        ("points = 8", "points = -8", "exercices.positionnement.points doit être un nombre"),
        ("points = 8", "points = nan", "exercices.positionnement.points doit être un nombre"),
        ('"mal_places"', '"mal_places()"', "sans parenthèses"),
        ("note_sur = 20", "note_sur = 0", "note_sur doit valoir au moins 1"),
        ("note_sur = 20", "format = 2", "Mettez pions à jour"),
        ("note_sur = 20", "a = " + "[" * 50_000, "ligne 2"),
        ("note_sur = 20", "#" * 300_000, "200 ko au plus"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_names_its_key_and_the_fix(written, instead, message, tmp_path):
    with pytest.raises(ValueError, match=re.escape("sujet.toml : ") + ".*" + message):
        report_under(SUJET.replace(written, instead).encode(), tmp_path)


def test_the_example_exercise_gives_students_the_teachers_verdict():
    results = pions.corriger(EXAMPLE / "copies", EXAMPLE / "sujet.toml")
    graded = [copy["exercices"]["chiffres_gardes"] for copy in results["copies"]]
    assert [exercise["verdict"] for exercise in graded] == ["juste", "faux"]
    ligne, masque = graded[1]["contre_exemple"]["arguments"]
    assert len(ligne) == 2
    assert ligne[0] == ligne[1]
    assert masque[0] != masque[1]
    for copy, exercise in zip(sorted((EXAMPLE / "copies").glob("*.py")), graded):
        function = runpy.run_path(str(copy))["chiffres_gardes"]
        report = verifier(function, sujet=EXAMPLE / "sujet.toml", afficher=False)
        seen = report.verdict, report.cas, report.echecs, report.contre_exemple
        assert seen == tuple(
            exercise[key] for key in ("verdict", "cas", "echecs", "contre_exemple")
        )


def moyenne(notes):
    return sum(notes) / len(notes)


def endless_cases():
    while True:
        yield [random.randint(0, 20) / 10 for _ in range(random.randint(1, 3))]


@pytest.mark.parametrize(
    ("function", "verdict", "diagnostic"),
    [
        (lambda notes: sum(note / len(notes) for note in notes), "juste", None),
        (lambda notes: sum(notes) // len(notes), "faux", None),
        (lambda notes: print(moyenne(notes)), "faux", "print_au_lieu_de_return"),
        (lambda notes: 1.0, "faux", "resultat_constant"),
        (lambda notes: notes[1], "erreur", None),
        (lambda: 0, "erreur", "signature"),
    ],
)
def test_a_teachers_exercise(function, verdict, diagnostic):
    report = verifier(function, Exercice(moyenne, endless_cases), afficher=False)
    assert (report.verdict, report.diagnostic) == (verdict, diagnostic)


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([[1], []], r"l'appel avec \(\[\],\) lève ZeroDivisionError"),
        ([[1], [1, 1]], "résultats diffèrent"),
        ([range(2), [5]], "autre chose"),
    ],
)
def test_a_faulty_exercise_is_the_teachers_to_fix(cases, message):
    with pytest.raises(ValueError, match=message):
        Exercice(moyenne, cases)


def test_a_tuple_is_spread_unless_the_reference_takes_one_argument():
    cases = [(1, 2), (4, 3)]
    spread = Exercice(lambda *numbers: max(numbers), cases, nom="plus_grand")
    whole = Exercice(lambda couple: max(couple), cases, nom="plus_grand")
    assert verifier(lambda a, b: max(a, b), spread, afficher=False).ok
    assert verifier(lambda couple: sorted(couple)[1], whole, afficher=False).ok
