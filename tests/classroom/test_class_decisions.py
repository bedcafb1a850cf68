"""What the adjustments file can say besides points, and the copies that look alike."""

import re

import pytest
from classroom_kit import ANY_ORDER, CONSTANT, RIGHT, WIDER, cells, grade, marks, row, write
from whole_games import GAMES

TITLES = "élève;exercice;points;commentaire"
BY_HAND = "[exercices.tout]\npoints = 20\nmanuel = true\n"


def decided(root, copies, column, *lines, subject=WIDER, **options):
    write(root / "out/ajustements.csv", "\n".join([f"{TITLES};{column}", *lines]))
    return grade(root, copies, subject, sortie=root / "out", **options)


def page(root, name):
    return (root / "out/eleves" / f"{name}.html").read_text(encoding="utf-8").replace("\xa0", " ")


def test_a_penalty_comes_off_the_mark_and_stops_at_zero(tmp_path):
    copies = {"un.py": RIGHT, "deux.py": ANY_ORDER, "trois.pdf": "", "quatre.pdf": ""}
    lines = ("un;pénalité;-2;En retard", "deux;Penalite;6", "trois;pénalité;1", "trois;note;12")
    results = decided(tmp_path, copies, "", *lines, "quatre;pénalité;1")
    assert marks(results) == {"un": 18, "deux": 0, "trois": 11, "quatre": None}
    assert (row(results, "un")["penalite"], row(results, "un")["commentaire"]) == (2, None)
    assert "Pénalité de 2 points : En retard" in page(tmp_path, "un")
    assert "Arrondi" not in page(tmp_path, "un")


def test_a_version_or_a_function_is_chosen(tmp_path):
    copies = {
        "un/a.py": CONSTANT,
        "un/b.py": RIGHT,
        "deux/jeu.py": CONSTANT + RIGHT.replace("victoire", "gagne"),
    }
    lines = ("un;victoire;;;b.py;", "deux;victoire;;;;gagne")
    results = decided(tmp_path, copies, "version choisie;fonction à noter", *lines)
    assert marks(results) == {"un": 20, "deux": 18}


def test_a_copy_is_given_to_a_student_or_to_a_partner(tmp_path):
    roster = write(tmp_path / "classe.csv", "Élève\nAlpha Un\nBeta Deux\nGamma Trois\n")
    copies = {"alpha un.py": RIGHT, "sans_nom.py": ANY_ORDER}
    lines = ("Beta Deux;;;;sans_nom", "Gamma Trois;;;;alpha un", "Gamma Trois;pénalité;1")
    results = decided(tmp_path, copies, "copie attribuée", *lines, eleves=roster)
    assert marks(results) == {"Alpha Un": 20, "Beta Deux": 5, "Gamma Trois": 19}
    without_list = decided(tmp_path, copies, "copie attribuée", *lines[1:])
    assert marks(without_list) == {"alpha un": 20, "sans_nom": 5, "Gamma Trois": 19}


def test_one_comment_reaches_all_who_made_the_mistake(tmp_path):
    copies = {"un.py": RIGHT, "deux.py": ANY_ORDER, "trois.py": ANY_ORDER, "quatre.py": CONSTANT}
    lines = (";victoire;;Tous les pions.;ordre_ignore", "trois;victoire;;Vu en cours.")
    results = decided(tmp_path, copies, "erreur commentée", *lines)
    assert {e["eleve"]: e["exercices"]["victoire"]["commentaire"] for e in results["copies"]} == {
        "un": None,
        "deux": "Tous les pions.",
        "trois": "Tous les pions.\nVu en cours.",
        "quatre": None,
    }


@pytest.mark.parametrize(
    ("column", "line", "message"),
    [
        ("", "un;pénalité;21", "sort du barème"),
        ("", "un;pénalité;-", "Écrivez les points"),
        ("version choisie", "un;victoire;;;autre.py", "n'a pas de programme « autre.py »"),
        ("fonction à noter", "un;;;;victoire", "il manque l'exercice"),
        ("fonction à noter", "un;victoire;;;2 + 2", "n'est pas un nom de fonction"),
        ("copie attribuée", "deux;;;;uns", "Vouliez-vous dire « un »"),
        ("a travaillé avec", "un;;;;personne", "aucun élève"),
        ("erreur commentée", ";victoire;;Non.;ordre_ignoré", "« ordre_ignore »"),
        ("erreur commentée", ";victoire;2;Non.;ordre_ignore", "[bareme]"),
    ],
)
def test_a_line_that_cannot_be_applied_is_named(tmp_path, column, line, message):
    with pytest.raises(ValueError, match=f"ligne 2 : .*{re.escape(message)}"):
        decided(tmp_path, {"un.py": RIGHT}, column, line)


def test_moodle_says_who_was_late(tmp_path):
    sheet = write(
        tmp_path / "formulaire.csv",
        "Identifiant,Nom complet,Statut,Note,Note maximale\n"
        "Participant1,un,Remis pour évaluation - 2 jours en retard,,20\n"
        "Participant2,deux,Remis pour évaluation,,20\n"
        "Participant3,trois,Pas de travail remis - Le devoir est en retard de 3 jours,,20\n",
    )
    results = decided(tmp_path, {"un.pdf": "", "deux.pdf": ""}, "", eleves=sheet)
    assert [each["retard"] for each in results["copies"]] == ["2 jours en retard", None, None]
    assert "2 jours en retard" in cells(tmp_path / "out/notes.csv")[1][-2]


def test_alike_copies_are_shown_to_the_teacher_alone_unless_they_are_partners(tmp_path):
    sources = [game.sources()[0].cells[0] for game in GAMES.values()]
    copies = {f"eleve{rank}.py": source for rank, source in enumerate(sources)}
    copies["jumeau.py"] = "# <b>à moi</b>\n" + sources[0].replace("secret", "cache")
    results = decided(tmp_path, copies, "", subject=BY_HAND)
    assert [each["eleves"] for each in results["ressemblances"]] == [["eleve0", "jumeau"]]
    index = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "cache = random" in index and "secret = random" in index
    assert "jumeau" not in page(tmp_path, "eleve0") and "essembl" not in page(tmp_path, "eleve0")
    results = decided(tmp_path, copies, "a travaillé avec", "jumeau;;;;eleve0", subject=BY_HAND)
    assert results["ressemblances"] == []
