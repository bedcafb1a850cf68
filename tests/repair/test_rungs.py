"""Marks by rungs, the table [bareme], and what each reader is shown."""

import html
import re
from itertools import permutations, product

import pytest
from classroom_kit import folder, notebook
from mastermind_oracle import score
from repair_kit import COLOURS, RULES, SCORER, changed, graded, loaded, words

import pions

ONE_EDIT = changed(SCORER, "==", "!=")
PRINTED = changed(SCORER, "return bien, mal", "print(bien, mal)")
UNORDERED = "def victoire(s, p):\n    return sorted(s) == sorted(p)\n"
REPEATS = "import random\ndef random_combinaison():\n    return random.choices('RVBJ', k=3)\n"


def report_on(source, **scale):
    name = re.findall(r"(?m)^def (\w+)", source)[-1]
    subject = {"regles": RULES, "exercices": {name: {"points": 100}}, "bareme": scale}
    return pions.verifier(loaded(source)[name], sujet=subject, afficher=False)


def points(report):
    return float(re.search(r"\(([\d,]+) sur 100 points\)", str(report))[1].replace(",", "."))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def victoire(s, p):\n    pass\n", 0),
        ("def victoire(s, p):\n    return False\n", 0),
        ("def random_combinaison():\n    return ['R'] * 3\n", 0),
        (SCORER, 100),
        (PRINTED, 90),
        (UNORDERED, 25),
        (
            "def victoire(s, p):\n for a, b in zip(s, p):\n  return a == b\n",
            25,
        ),
        (REPEATS, 50),
        (ONE_EDIT, 75),
        (changed(SCORER, "    return", "        return"), 75),
        (changed(ONE_EDIT, "mal += 1", "mall += 1"), 60),
        (changed(ONE_EDIT, "mal += 1", "mall += 1", "len(", "lenght("), 45),
    ],
)
def test_the_first_rung_that_applies_gives_the_share(source, expected):
    assert points(report_on(source)) == expected


def test_other_faults_go_by_families_up_to_two_fifths():
    """It is right on the answers with no misplaced peg. A constant is right on one answer."""
    source = "def positionnement(s, p):\n    return sum(map(str.__eq__, s, p)), 0\n"
    answers = {score(*pair) for pair in product(permutations(COLOURS, 3), repeat=2)}
    right = [answer for answer in answers if answer[1] == 0]
    success = (len(right) - 1) / (len(answers) - 1)
    assert points(report_on(source)) == pytest.approx(20 + 20 * success, abs=0.3)


def test_a_file_that_asks_for_the_scale_by_families_opens_and_says_that_it_is_gone(tmp_path):
    copies = folder(tmp_path, {"anne.py": PRINTED})
    subject = {"regles": RULES, "exercices": {"positionnement": {"points": 100}}}
    results = pions.corriger(copies, subject | {"bareme": {"regle": "familles"}}, processus=1)
    assert results["copies"][0]["exercices"]["positionnement"]["points"] == 90
    assert 'regle = "familles" du sujet est sans effet' in results["avertissements"][0]
    assert "est sans effet" in words(report_on(PRINTED, regle="familles"))


@pytest.mark.parametrize(
    ("source", "scale", "expected"),
    [
        (ONE_EDIT, {"une_modification": 0.8}, 80),
        (UNORDERED, {"idee_fausse": "10 %"}, 10),
        (UNORDERED, {"idee_fausse": 0.1, "ordre_ignore": "33,5%"}, 33.5),
        (PRINTED, {"ecart": 0.25}, 75),
        (PRINTED, {"ecart": 0.25, "affichage": 0}, 100),
        (UNORDERED, {"ordre_ignore": 0}, 0),
    ],
)
def test_the_assignment_changes_any_share(source, scale, expected):
    assert points(report_on(source, **scale)) == expected


@pytest.mark.parametrize(
    ("scale", "message"),
    [
        ({"ecart": 10}, 'de 0 à 1, comme 0.25 ou "25 %", pas 10'),
        ({"ecart": "150 %"}, "bareme.ecart doit être une part"),
        ({"ecart": True}, "bareme.ecart doit être une part"),
        ({"ordre_ignoree": 0}, "Vouliez-vous dire ordre_ignore"),
        ({"regle": "cas"}, "il n'y a qu'un barème"),
    ],
)
def test_a_wrong_scale_is_explained(scale, message):
    with pytest.raises(ValueError, match=message):
        report_on(SCORER, **scale)


def test_the_scale_is_written_out_and_read_back(tmp_path):
    """The file that a first grading writes lists the shares, for the teacher to uncomment."""
    copies = folder(tmp_path, {"anne.py": ONE_EDIT})
    assert pions.corriger(copies, sortie=tmp_path / "out", processus=1)["copies"][0]["note"] == 15
    subject = tmp_path / "out" / "sujet.toml"
    edits = "# [bareme]", "[bareme]", "# une_modification = 0.75", "une_modification = 0.5"
    subject.write_text(changed(subject.read_text(encoding="utf-8"), *edits), encoding="utf-8")
    assert pions.corriger(copies, subject, processus=1)["copies"][0]["note"] == 10


def test_right_logic_leads_the_report_and_the_sum_is_shown():
    said = words(report_on(PRINTED))
    assert said.startswith("positionnement : logique juste")
    assert "juste : 100 %. Avec les écarts : 100 % - 10 % (résultat affiché) = 90 %." in said
    assert "réponse attendue" not in said + words(report_on(ONE_EDIT))


def test_a_faulty_helper_is_charged_once(tmp_path):
    caller = "def victoire(s, p):\n    return positionnement(s, p)[0] == 3\n"
    beyond_repair = "def positionnement(s, p):\n    return len(set(s) & set(p)), 0\n"
    shared = "def egal(a, b):\n    return a != b\n"
    shared += changed(SCORER, "proposition[i] == secret[i]", "egal(proposition[i], secret[i])")
    copies = {
        "edit": ONE_EDIT + caller,
        "syntax": changed(SCORER, "==", "=") + caller,
        "far": beyond_repair + caller,
        "both": ONE_EDIT + changed(caller, "== 3", ">= 0"),
        "shared": shared + "def victoire(s, p):\n    return all(map(egal, s, p))\n",
    }
    results = graded(tmp_path, copies, ("positionnement", "victoire"))
    marks = {name: [each["points"] for each in copy.values()] for name, copy in results.items()}
    assert marks["edit"] == marks["syntax"] == marks["shared"] == [75, 100]
    assert marks["far"][0] <= 40 and marks["far"][1] == 100
    assert marks["both"] == [75, 75]


def test_the_student_sees_their_line_and_only_the_teacher_sees_the_fix(tmp_path):
    caller = "from outils import egal\n"
    caller += changed(SCORER, "proposition[i] == secret[i]", "egal(proposition[i], secret[i])")
    copies = {
        "anne/jeu.py": caller,
        "anne/outils.py": "\n\ndef egal(a, b):\n    return a != b  # <i>\n",
        "basile/tp.ipynb": notebook("x = 1", changed(SCORER, "mal = 0", "mal = 1")),
    }
    graded(tmp_path, copies, output=tmp_path / "out")
    anne, basile, index = (
        (tmp_path / "out" / name).read_text(encoding="utf-8")
        for name in ("eleves/anne.html", "eleves/basile.html", "index.html")
    )
    assert "outils.py, dans egal" in anne and "<i>" not in anne
    assert "tp.ipynb, dans positionnement" in basile
    (marked,) = re.findall(r"<mark.*?</mark>", anne)
    assert html.unescape(re.sub("<.*?>", "", marked)).split() == [
        "4",
        "return",
        "a",
        "!=",
        "b",
        "#",
        "<i>",
    ]
    assert "a == b" in index and "a == b" not in anne
    assert "mal = 0" in index and "mal = 0" not in basile
