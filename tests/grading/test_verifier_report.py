"""Verdicts, counterexamples, marks and what the report says."""

import json
import re
from collections import defaultdict
from itertools import permutations, product

import nbformat
import pytest
from nbclient import NotebookClient

import pions
from pions import COULEURS, verifier
from pions.mastermind import Regles


def naive(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return bien, sum(p in secret for p in proposition) - bien


def right(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return [bien, sum(min(secret.count(c), proposition.count(c)) for c in set(secret)) - bien]


def check(function, exercise="positionnement", **options):
    return verifier(function, exercise, afficher=False, **options)


def words(report):
    return " ".join(str(report).split())


def test_right_under_the_rules_keeps_its_marks_and_gets_a_remark():
    report = check(naive)
    assert (report.ok, report.cas, report.echecs, report.diagnostic, report.contre_exemple) == (
        True,
        129_600,
        0,
        None,
        None,
    )
    assert "une preuve" in words(report)
    assert (
        "naive(['rouge', 'rouge', 'rouge', 'vert'], ['rouge', 'rouge', 'rouge', 'rouge'])"
        in words(report)
    )
    assert "permis" not in words(check(right, regles=Regles(4, 3)))
    assert report.exiger() is None


def blind_to_black(secret, proposition):
    bien, mal = naive(secret, proposition)
    return bien, mal - ("noir" in secret and "noir" in proposition[1:] and mal > 1)


def test_the_counterexample_and_the_mark_match_a_plain_enumeration():
    families, failing = defaultdict(list), []
    for places in product(permutations(range(6), 4), repeat=2):
        secret, guess = ([COULEURS[place] for place in code] for code in places)
        passed = blind_to_black(secret, guess) == naive(secret, guess)
        families[naive(secret, guess)].append(passed)
        if not passed:
            failing.append((len({*secret, *guess}), places, [secret, guess]))
    simplest = min(failing)[2]
    mean = sum(sum(family) / len(family) for family in families.values()) / len(families)
    share = (mean - 1 / len(families)) / (1 - 1 / len(families))

    subject = {"exercices": {"positionnement": {"points": 100}}}
    report = check(blind_to_black, sujet=subject)
    assert (report.verdict, report.echecs, report.diagnostic) == ("faux", len(failing), None)
    assert report.contre_exemple == json.loads(json.dumps(report.contre_exemple))
    assert report.contre_exemple == {
        "arguments": simplest,
        "attendu": list(naive(*simplest)),
        "obtenu": repr(blind_to_black(*simplest)),
    }
    assert report._result.success == pytest.approx(share)
    assert "la couleur 'noir' est dans un code" in words(report)


@pytest.mark.parametrize(
    ("function", "exercise", "points"),
    [
        (lambda s, p: False, "victoire", "0"),
        (lambda s, p: (0, 3), "positionnement", "0"),
        (lambda p, lignes, colonnes: False, "teste_solution", "0"),
        (lambda: COULEURS[:4], "random_combinaison", "0"),
        (lambda: COULEURS[:4], "valeur_utilisateur", "0"),
        (lambda saisis: print(COULEURS), "informations", "0"),
        (lambda s, p: naive(s, p)[::-1], "positionnement", "9"),
        (lambda s, p: print(s == p), "victoire", "9"),
        (lambda s, p: s == p and s != COULEURS[2:], "victoire", "7,5"),
    ],
)
def test_constants_earn_nothing_and_near_misses_earn_a_part(function, exercise, points):
    subject = {"exercices": {exercise: {"points": 10}}}
    report = check(function, exercise, sujet=subject)
    assert report.verdict == "faux"
    assert f"({points} sur 10 points)" in str(report)


@pytest.mark.parametrize(
    ("regles", "cases", "scope"),
    [
        (Regles(doublons=True), 1_679_616, "une preuve"),
        (Regles([(255, 0, 0), (0, 0, 255), (0, 9, 0)], 4, vides=True), 73**2, "une preuve"),
        (Regles("RVBJONMG", 4), None, "toutes les façons"),
    ],
)
def test_the_report_says_proof_or_sample(regles, cases, scope):
    report = check(lambda s, p: s == p, "victoire", regles=regles)
    assert report.ok
    assert report.cas == cases or (cases is None and 30_000 < report.cas < regles.nombre_codes**2)
    assert scope in words(report)


def test_an_exception_shows_the_students_line_alone():
    def aide(code):
        return code[len(code)]

    def victoire(secret, proposition):
        return aide(secret) == aide(proposition)

    report = check(victoire, None, regles=Regles(3, 2))
    assert report.verdict == "erreur"
    assert re.search(r"dans aide\).*> \d+ \| return code\[len\(code\)\]", words(report))
    assert "Un indice sort de la liste" in words(report)
    assert "pions" not in str(report).replace("2 pions", "")
    with pytest.raises(AssertionError) as raised:
        report.exiger()
    assert str(raised.value) == str(report)
    assert not report


def test_the_simplest_failure_decides_the_verdict():
    def victoire(secret, proposition):
        return secret != proposition if "noir" not in secret else 1 / 0

    assert check(victoire, None).verdict == "faux"


def test_habits_are_remarks():
    def victoire(secret, proposition):
        print(secret)
        return [secret.pop() for _ in proposition] == proposition[::-1]

    report = check(victoire, None, regles=Regles(4, 3))
    assert report.ok
    assert "modifie une liste" in words(report)
    assert "affiche du texte" in words(report)


def test_handing_the_work_to_pions():
    small = Regles(4, 3)

    def through_a_game(secret, proposition):
        return pions.mastermind.Partie(small, secret=secret).proposer(proposition)

    assert (
        check(lambda s, p: pions.positionnement(s, p), regles=small).verdict == "appelle_reference"
    )
    assert check(through_a_game, regles=small).verdict == "appelle_reference"
    assert check(lambda s, p: pions.positionnement(s, p)[0] == 3, "victoire", regles=small).ok
    for name in ("positionnement", "valeur_utilisateur"):
        report = check(getattr(pions, name), None)
        assert report.verdict == "introuvable"
        assert "la fonction de référence" in words(report)


def test_a_students_text_stays_text():
    def victoire(secret, proposition):
        raise ValueError("<img src=x>\x1b[2J $x$")

    report = check(victoire, None, regles=Regles(["<b>", "\x1b[1m"], 2))
    assert "\x1b" not in str(report) + report._repr_html_()
    assert "&lt;img src=x&gt;" in report._repr_html_()
    assert "<b>" not in report._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        ((True,), {}, TypeError, "ni parenthèses"),
        (("victoire",), {}, TypeError, "sans guillemets"),
        ((naive,), {}, ValueError, "Aucun exercice ne s'appelle « naive »"),
        ((naive, "positionement"), {}, ValueError, 'naive, "positionnement"'),
        ((naive, right), {}, TypeError, "Une paire de fonctions s'écrit entre parenthèses"),
        (((naive, right), "victoire"), {}, ValueError, "que pour positionnement"),
        ((naive, "victoire"), {"regles": {"doublons": True}}, TypeError, "objet Regles"),
        ((naive, "victoire"), {"regles": Regles(), "sujet": "s.toml"}, ValueError, "pas les deux"),
    ],
)
def test_misuse_is_explained(arguments, options, error, message):
    with pytest.raises(error, match=message):
        verifier(*arguments, **options)


def test_a_script_shows_the_report_once(capsys):
    report = verifier(naive, "positionnement", regles=Regles(3, 2))
    assert capsys.readouterr().out == str(report).partition("\nCe qui a été essayé")[0]


@pytest.mark.long
def test_a_notebook_shows_the_report_once_and_survives():
    cells = [
        "import time\nfrom pions import verifier\nN = 0",
        "%precision 2\ndef victoire(s, p):\n    time.sleep(1)\n    return s == "
        "p\nverifier(victoire)",
        "def victoire(s, p):\n    while True:\n        try: input()\n        except: "
        "print(s)\nrapport = verifier(victoire)",
        "rapport",
        "def victoire(s, p):\n    exit()\nprint(verifier(victoire, afficher=False).verdict)",
        "import sys\ndef victoire(s, p):\n    return sys.gettrace() is None and s == "
        "p\nverifier(victoire, afficher=False).ok",
        "verifier(victoire, afficher=False)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120).execute()
    outputs = [cell.outputs for cell in notebook.cells]
    assert list(map(len, outputs)) == [0, 1, 1, 1, 1, 1, 1]
    assert "victoire : juste" in outputs[1][0].data["text/html"]
    assert outputs[2][0].data == outputs[3][0].data
    assert outputs[2][0].data["text/plain"].startswith("victoire : erreur")
    assert outputs[4][0].text == "erreur\n"
    # No trace function was needed: the cell's source was found.
    assert outputs[5][0].data["text/plain"] == "True"
    assert outputs[6][0].data["text/plain"].startswith("victoire : juste")
