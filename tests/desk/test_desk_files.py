"""The files stay the truth: what the desk writes, and what it leaves of the teacher's."""

import errno
import io
import os
import re
import zipfile

import pytest
from classroom_kit import ANY_ORDER, RIGHT, cells, marks, write, zipped
from desk_kit import Client

import pions
from pions._classroom import pool
from pions._desk.files.assignment_list import MODELS, Shelf
from pions._desk.server import Server

ANNOTATED = """\
# Mon sujet
Note_Sur = 20  # sur vingt

[règles]
couleurs = ["R", "V", "B", "J", "#"]  # sans orange
longueur = 2  # court

[exercices.victoire]  # la base
points = 4
# avant la boucle

[exercices.boucle]
points = 6  # à revoir l'an prochain
manuel = true
"""


def moodle(**copies):
    return zipped(
        {
            f"{name}_{len(name)}_assignsubmission_file_/jeu.py": source
            for name, source in copies.items()
        }
    )


def give(desk, student, points, exercise="boucle"):
    return desk.post("exercice", points, eleve=student, exercice=exercise, champ="points")


def test_the_form_keeps_the_teachers_comments(desk):
    path = write(desk.folder / "sujet.toml", ANNOTATED.replace("\n", "\r\n").encode("cp1252"))
    desk.do("sujet/cle", "10", cle=["note_sur"])
    desk.do("sujet/cle", "2,5", cle=["exercices", "victoire", "points"])
    desk.do("sujet/cle", "", cle=["regles", "longueur"])
    desk.do("sujet/cle", "30", cle=["bareme", "ordre_ignore"])
    desk.do("sujet/exercice", "", exercice="boucle")
    desk.do("sujet/partie", form={"nom": "clarté du code", "points": "1"})
    text = path.read_text(encoding="utf-8")
    comments = ("Mon sujet", "sur vingt", "sans orange", "court", "la base", "avant la", "à revoir")
    assert [text.count(f"# {each}") for each in comments] == [1] * len(comments)
    subject = pions.corriger(write(desk.folder / "x/un.pdf", ""), path)["sujet"]
    assert (subject["note_sur"], subject["regles"]["longueur"]) == (10, 4)
    assert subject["bareme"] == {"ordre_ignore": 0.3}
    assert {name: each["points"] for name, each in subject["exercices"].items()} == {
        "victoire": 2.5,
        "clarté du code": 1,
    }


def test_a_free_structure_and_unlimited_guesses_are_ticked_and_unticked(desk):
    path = write(desk.folder / "sujet.toml", "[exercices.programme]\npoints = 6\n")
    desk.do("sujet/cle", "libre", cle=["structure"])
    desk.do("sujet/cle", "illimite", cle=["regles", "coups"])
    text = path.read_text(encoding="utf-8")
    assert 'structure = "libre"' in text and 'coups = "illimite"' in text
    desk.do("sujet/cle", "", cle=["structure"])
    desk.do("sujet/cle", "", cle=["regles", "coups"])
    text = path.read_text(encoding="utf-8")
    assert "structure" not in text and "coups" not in text


def test_an_exercise_is_added_among_dotted_keys(desk):
    dotted = "exercices.victoire.points = 4\nexercices.programme.points = 6\nnote_sur = 10\n"
    path = write(desk.folder / "sujet.toml", dotted)
    desk.do("sujet/exercice", "on", exercice="positionnement")
    desk.do("sujet/partie", form={"nom": "clarté", "points": "1"})
    subject = pions.corriger(write(desk.folder / "x/un.pdf", ""), path)["sujet"]
    points = {name: each["points"] for name, each in subject["exercices"].items()}
    assert points == {"victoire": 4, "programme": 6, "positionnement": 2, "clarté": 1}
    assert subject["note_sur"] == 10


@pytest.mark.parametrize("model", MODELS)
def test_each_model_has_a_form_and_a_hand_out(desk, model):
    name = Shelf(desk.folder.parent, "auto").create("TP: 1/2", model, "")
    desk.base = f"{desk.root}devoir/{name.replace(' ', '%20')}/"
    desk.do("sujet/cle", "10", cle=["note_sur"])
    assert "Ce qui est noté" in desk.text("sujet")
    assert "enonce.html" in zipfile.ZipFile(io.BytesIO(desk.get("sujet.zip").body)).namelist()


def test_what_is_refused_changes_nothing_and_says_why(desk):
    desk.drop({"un.py": RIGHT})
    desk.marks()

    def teachers_files():
        """Not the whole folder: the results are still being written."""
        names = ("sujet.toml", "copies.zip", "resultats/ajustements.csv", "eleves.csv")
        return {name: path.read_bytes() for name in names if (path := desk.folder / name).exists()}

    before = teachers_files()
    refusals = {
        "n'est pas un nombre": desk.post("sujet/cle", "beaucoup", cle=["note_sur"]),
        "Le nombre de pions": desk.post("sujet/cle", "9", cle=["regles", "longueur"]),
        "déjà pris": desk.post("sujet/partie", form={"nom": "Note", "points": "1"}),
        "de 0 à 6": give(desk, "un", "7"),
        "plus dans la classe": give(desk, "deux", "1"),
        "a.zip : archive abîmée": desk.drop({"a.zip": moodle(un=RIGHT)[:40]}),
        "liste.csv : aucun élève": desk.drop({"liste.csv": "1;2\n3;4"}),
    }
    for reason, answer in refusals.items():
        assert reason in answer["problem"]
    assert teachers_files() == before


def test_a_failed_save_is_said_and_loses_nothing(desk, monkeypatch):
    desk.drop({"un.py": RIGHT})
    give(desk, "un", "6")

    def on_a_full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", on_a_full_disk)
    assert "le disque est plein" in give(desk, "un", "1")["problem"]
    assert desk.marks() == {"un": "20"}


def test_lines_typed_by_hand_stay_and_are_followed(desk):
    desk.drop({"a.zip": moodle(un=RIGHT, deux=RIGHT)})
    typed = "Mon barème\nNom;Exercice;Note;Remarque\n# à finir\n"
    typed += "UN;Boucle;3/6;Bien; mais lent\ndeux;boucle;;\n"
    path = write(desk.folder / "resultats/ajustements.csv", typed.encode("cp1252"))
    assert desk.marks() == {"un": "14", "deux": ""}
    give(desk, "un", "6")
    give(desk, "deux", "1")
    assert [line[:4] for line in cells(path)] == [
        ["Mon barème"],
        ["Nom", "Exercice", "Note", "Remarque"],
        ["# à finir"],
        ["UN", "Boucle", "", "Bien; mais lent"],
        ["deux", "boucle", "1", ""],
        ["un", "boucle", "6", ""],
    ]
    write(path, path.read_bytes() + b"personne;boucle;2\n")
    assert "personne, 2 points pour boucle : aucun élève" in desk.text("a-voir")
    assert desk.marks() == {"un": "20", "deux": "10"}
    desk.do("oublier", re.search(r'oublier.*?value="(\w+)"', desk.get("a-voir").body.decode())[1])
    assert cells(path)[-1][0] == "# personne"


def test_given_points_follow_the_scale_and_no_copy_runs(desk, monkeypatch):
    desk.drop({"un.py": RIGHT})
    give(desk, "un", "2")
    assert desk.marks() == {"un": "12"}
    monkeypatch.delattr(pool, "Sandbox")
    desk.do("sujet/cle", "12", cle=["exercices", "boucle", "points"])
    assert desk.marks() == {"un": "10"}
    desk.do("sujet/exercice", "", exercice="boucle")
    assert desk.marks() == {"un": "20"}


def test_partners_share_points_and_not_penalties(desk):
    roster = "Élève\nAlpha Un\nBeta Deux\nGamma Trois\n"
    desk.drop({"liste.csv": roster, "a.zip": zipped({"alpha un.py": RIGHT, "gamma.py": RIGHT})})
    give(desk, "Alpha Un", "1")
    desk.do("binome", "Beta Deux", eleve="Alpha Un")
    assert desk.marks() == {"Alpha Un": "10", "Beta Deux": "10", "Gamma Trois": ""}
    give(desk, "Alpha Un", "6")
    desk.do("penalite", "2", eleve="Beta Deux", champ="points")
    assert desk.marks() == {"Alpha Un": "20", "Beta Deux": "18", "Gamma Trois": ""}
    desk.do("separer", eleve="Beta Deux")
    assert desk.marks() == {"Alpha Un": "20", "Beta Deux": "", "Gamma Trois": ""}
    assert "La copie « gamma » est-elle celle de Gamma Trois" in desk.text("a-voir")
    desk.do("attribuer", "Beta Deux", eleve="Gamma Trois")
    give(desk, "Beta Deux", "1")
    assert desk.marks() == {"Alpha Un": "20", "Beta Deux": "8", "Gamma Trois": ""}


def test_one_partner_can_leave_a_line_written_for_both(desk):
    desk.drop(
        {"liste.csv": "Élève;Copie\nAlpha Un;tp\nBeta Deux;tp\n", "tp.pdf": ""}, reponse="oui"
    )
    lines = "élève;exercice;points\ntp;note;12,5\ntp;pénalité;1\n"
    write(desk.folder / "resultats/ajustements.csv", lines)
    desk.do("penalite", "", eleve="Beta Deux", champ="points")
    desk.do("copie", "15", eleve="Alpha Un", champ="points")
    assert desk.marks() == {"Alpha Un": "14", "Beta Deux": "12,5"}


def test_a_folder_made_for_the_command_is_opened_as_it_is(tmp_path):
    write(tmp_path / "resultats/sujet.toml", "[exercices.tout]\npoints = 20\nmanuel = true\n")
    write(tmp_path / "copies/un.pdf", "")
    write(tmp_path / "copies/deux.py", RIGHT)
    with Server(tmp_path) as server:
        desk = Client(server.address, tmp_path)
        give(desk, "deux", "13", "tout")
        write(tmp_path / "copies/trois.pdf", "")
        assert desk.marks() == {"un": "", "deux": "13", "trois": ""}
        assert "sont dans le dossier" in desk.drop({"quatre.py": RIGHT})["problem"]


CAPYTALE = "Archive créée le 1er mai\n1/2 Un Alpha (1G2) : rendu\n2/2 Deux Beta (1G2) : rendu\n"
CLASSES = {
    "moodle": moodle(un=RIGHT, deux=RIGHT),
    "wrapped": zipped({"1G2/tp/un.py": RIGHT, "1G2/tp/deux.py": RIGHT, "__MACOSX/._a": ""}),
    "folders": zipped({"un/jeu.py": RIGHT, "deux/jeu.py": RIGHT}),
    "zip in a zip": zipped({"envoi.zip": zipped({"un.py": RIGHT, "deux.py": RIGHT})}),
    "capytale": zipped({"rapport.txt": CAPYTALE, "alpha_un.py": RIGHT, "beta_deux.py": RIGHT}),
}


@pytest.mark.parametrize("layout", CLASSES)
def test_late_copies_join_any_class_and_replace_nobody(desk, layout):
    write(desk.folder / "sujet.toml", "[exercices.tout]\npoints = 20\nmanuel = true\n")
    desk.drop({"classe.zip": CLASSES[layout]})
    before = set(desk.marks())
    assert len(before) == 2
    assert "déjà là" in desk.drop({"classe.zip": CLASSES[layout]})["said"]
    desk.drop({"main.py": RIGHT})
    desk.drop({"main.py": ANY_ORDER})
    assert "déjà là" in desk.drop({"main.py": ANY_ORDER})["said"]
    desk.drop({"cinq.zip": zipped({"main.py": "import outils", "outils.py": RIGHT})})
    assert set(desk.marks()) == before | {"main", "main (2)", "cinq"}
    desk.do("ecarter", eleve="main")
    assert set(desk.marks()) == before | {"main (2)", "cinq"}
    files = zipfile.ZipFile(io.BytesIO(desk.get("copie.zip", eleve="main (2)").body))
    assert files.read("main.py").decode() == ANY_ORDER


def test_a_later_export_replaces_a_copy_and_keeps_the_former(desk):
    desk.drop({"a.zip": moodle(un=ANY_ORDER, deux=RIGHT)})
    said = desk.drop({"b.zip": moodle(un=RIGHT, deux=RIGHT, trois=RIGHT)})["said"]
    assert said == "1 copie reçue. Nouvelle version pour un."
    (former,) = desk.folder.glob("anciens/*/copies.zip")
    assert marks(pions.corriger(former, desk.folder / "sujet.toml")) == {"un": None}
    give(desk, "un", "6")
    assert desk.marks() == {"un": "20", "deux": "", "trois": ""}
    said = desk.drop({"a.zip": moodle(un=ANY_ORDER, deux=RIGHT)})["said"]
    assert said == "Pour un, la version plus récente est gardée."
    assert desk.marks()["un"] == "20"


def test_a_name_that_moodle_spells_otherwise_is_given_its_line(desk):
    def grades():
        return [
            line.split(",")[2] for line in desk.get("moodle.csv").body.decode().split("\n")[1:3]
        ]

    sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant2,un,,20\nParticipant4,deux,,20\n"
    roster = "Élève\nPremier\ndeux\n"
    desk.drop(
        {"a.zip": moodle(un=RIGHT, deux=RIGHT), "m.csv": sheet, "liste.csv": roster}, reponse="oui"
    )
    desk.do("attribuer", "Premier", eleve="un")
    give(desk, "Premier", "3")
    assert "même identifiant" in desk.post("participant", "4", eleve="Premier")["problem"]
    assert grades() == ["14.00", ""]
    pages = zipfile.ZipFile(io.BytesIO(desk.get("moodle-feedback.zip").body))
    assert "premier_2_assignsubmission_file_/correction.html" in pages.namelist()
    assert "attribué la copie « un » à Premier" in desk.text("a-voir")
    desk.do("separer", eleve="Premier")
    assert "À qui est la copie un" in desk.text("a-voir")
    desk.do("copie", "12", eleve="Premier", champ="points")
    assert "Moodle ne connaît pas Premier" not in desk.text("a-voir")
    desk.do("ecarter", eleve="un")
    assert "Moodle ne connaît pas Premier" in desk.text("a-voir")
    desk.do("participant", "2", eleve="Premier")
    assert grades() == ["12.00", ""]


def test_namesakes_are_told_apart_and_neither_is_offered(desk):
    roster = "Élève;Classe;Né le\nAlpha Un;1G2;01/02/2010\nAlpha Un;1G2;03/04/2010\n"
    desk.drop({"liste.csv": roster, "alpha un.pdf": ""}, reponse="oui")
    shown = desk.text("a-voir")
    assert "Alpha Un n°1 – 01/02/2010 Alpha Un n°2 – 03/04/2010" in shown
    assert "À Alpha Un" not in shown and "0 élève sur 2" in shown


def test_a_forgiven_mistake_keeps_its_row_and_its_comment(desk):
    renamed = RIGHT.replace("victoire", "gagne")
    desk.drop({"a.zip": moodle(un=ANY_ORDER, deux=renamed)})
    desk.do("erreur", "L'ordre compte.", exercice="victoire", erreur="ordre_ignore")
    desk.do("erreur", "Gardez le nom.", exercice="", erreur="nom")
    desk.do("sujet/cle", "100", cle=["bareme", "ordre_ignore"])
    desk.do("sujet/cle", "0", cle=["bareme", "nom"])
    for student, comment in {"un": "L'ordre compte.", "deux": "Gardez le nom."}.items():
        give(desk, student, "6")
        assert comment in desk.text("erreurs") and comment in desk.text("page", eleve=student)
    assert desk.marks() == {"un": "20", "deux": "20"}


def test_a_grading_can_be_stopped_and_resumed(desk):
    desk.drop({"un.py": RIGHT})
    give(desk, "un", "6")
    desk.marks()
    desk.do("arreter")
    desk.do("sujet/cle", "2", cle=["regles", "longueur"])
    assert "La correction est arrêtée" in desk.text("notes")
    assert desk.marks() == {"un": ""}
    desk.do("reprendre")
    assert desk.marks() == {"un": "20"}
