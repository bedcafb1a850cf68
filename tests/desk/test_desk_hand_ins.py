"""After the first pass: new versions, pairs, wrong files, undoing, and several writers."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from classroom_kit import ANY_ORDER, CONSTANT, RIGHT, command, snapshot, write, zipped
from desk_kit import Client

from pions._desk.server import Server

NAMES = ("Alpha Un", "Beta Deux", "Gamma Trois")
LIST = "Élève\n" + "\n".join(NAMES)


def export(sources, first=1):
    numbered = enumerate(sources.items(), first)
    return zipped(
        {f"{name}_{n}_assignsubmission_file_/tp.py": text for n, (name, text) in numbered}
    )


def worksheet(names, first=1, titles="Note,Note maximale"):
    lines = (f"Participant{n},{name},,20" for n, name in enumerate(names, first))
    return "\n".join([f"Identifiant,Nom complet,{titles}", *lines])


def give(desk, student, points, field="points"):
    return desk.do("exercice", points, eleve=student, exercice="boucle", champ=field)


@pytest.fixture
def marked(desk):
    desk.drop({"a.zip": export(dict.fromkeys(NAMES, CONSTANT)), "liste.csv": LIST})
    for name, points in zip(NAMES, "123"):
        give(desk, name, points)
    assert desk.marks() == dict(zip(NAMES, "246"))
    return desk


def teachers_files(desk):
    return {k: v for k, v in snapshot(desk.folder).items() if "/" not in k or "ajustements" in k}


SECOND = {
    "zip": ({"b.zip": export({"Alpha Un": RIGHT, "Beta Deux": CONSTANT})}, {}),
    "named file": ({"un_alpha (1).py": RIGHT}, {}),
    "first name": ({"alpha.py": RIGHT}, {"reponse": "version"}),
    "on their page": ({"main.py": RIGHT}, {"eleve": "Alpha Un"}),
}


@pytest.mark.parametrize("has_a_list", [True, False])
@pytest.mark.parametrize("way", SECOND)
def test_a_corrected_copy_has_no_mark_until_its_points_are_kept_or_cleared(marked, way, has_a_list):
    if not has_a_list:
        marked.do("retirer", quoi="liste")
    marked.drop(SECOND[way][0], **SECOND[way][1])
    assert marked.marks() == dict(zip(NAMES, ["", "4", "6"]))
    assert "Vous aviez donné 1 point pour boucle, sur la copie du" in marked.text("a-voir")
    shown = marked.text("changement", eleve="Alpha Un")
    assert re.search(r"Avant \d\d/.*return False.*Maintenant \d\d/.*return secret ==", shown)
    marked.do("trancher", "garder", eleve="Alpha Un")
    assert marked.marks()["Alpha Un"] == "10"
    marked.undo()
    marked.do("trancher", "effacer", eleve="Alpha Un")
    assert "À noter à la main" in marked.text("a-voir")


def test_points_typed_on_a_page_that_shows_the_old_work_are_for_the_old_work(marked):
    page = marked.get("copie", eleve="Alpha Un", exercice="boucle").body.decode()
    marked.drop({"alpha un.py": RIGHT})
    seen = re.search(r"rendu=(\w+)", page)[1]
    marked.do("exercice", "5", eleve="Alpha Un", exercice="boucle", champ="points", rendu=seen)
    assert marked.marks()["Alpha Un"] == ""


def test_a_pair_has_one_copy_and_is_asked_about_when_the_partner_hands_in_again(marked):
    marked.do("binome", "Beta Deux", eleve="Alpha Un")
    assert marked.marks() == dict(zip(NAMES, "226"))
    assert "Alpha Un avec Beta Deux" in marked.text("notes")
    marked.drop({"beta deux.py": RIGHT})
    assert marked.marks() == dict(zip(NAMES, ["2", "", "6"]))
    marked.do("trancher", "garder", eleve="Beta Deux")
    assert marked.marks() == dict(zip(NAMES, "226"))
    marked.do("separer", eleve="Beta Deux")
    marked.do("trancher", "garder", eleve="Beta Deux")
    assert marked.marks() == dict(zip(NAMES, ["2", "12", "6"]))
    assert "son propre binôme" in marked.post("binome", "Alpha Un", eleve="Alpha Un")["problem"]


def test_another_class_blocks_nothing_and_the_marks_come_back(marked):
    before, others = marked.marks(), export(dict.fromkeys(("Ex", "Igrec", "Zed"), RIGHT), 7)
    assert "autre classe" in marked.drop({"b.zip": others})["question"]
    marked.do("retirer", quoi="liste")
    marked.drop({"b.zip": others}, reponse="remplacer")
    shown = marked.text("a-voir")
    assert "Alpha Un, 1 point pour boucle : cet élève n'est plus" in shown and "ligne" not in shown
    assert marked.marks() == dict.fromkeys(("Ex", "Igrec", "Zed"), "")
    marked.undo()
    assert marked.marks() == before


def test_what_is_unticked_or_detached_comes_back_whole(marked):
    give(marked, "Alpha Un", "À revoir.", "commentaire")
    marked.do("sujet/partie", form={"nom": "oral", "points": "0"})
    before = (marked.folder / "sujet.toml").read_text(encoding="utf-8")
    marked.do("sujet/exercice", "", exercice="boucle")
    assert "boucle" not in marked.text("notes")
    marked.do("sujet/exercice", "oui", exercice="boucle")
    assert (marked.folder / "sujet.toml").read_text(encoding="utf-8") == before
    marked.do("sujet/exercice", "", exercice="oral")
    marked.drop({"liste.csv": LIST.replace("Alpha Un", "Premier Autre")})
    for _ in range(2):
        marked.do("attribuer", "Premier Autre", eleve="Alpha Un")
        assert marked.marks()["Premier Autre"] == "2"
        assert "À revoir." in marked.text("page", eleve="Premier Autre")
        marked.do("separer", eleve="Premier Autre")
        assert marked.marks()["Premier Autre"] == ""


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"stock.csv": "nom;prix\npomme;2\npoire;3"}, "ne ressemble pas à une liste"),
        ({"autre.csv": "Élève\nEx Dix\nIgrec Onze\nZed Douze"}, "une autre classe"),
        ({"m.csv": worksheet(NAMES, titles="Note,Barème")}, "pas noté en points"),
        ({"m.csv": worksheet(NAMES, 50)}, "deux devoirs différents"),
        ({"b.zip": export(dict.fromkeys(NAMES, RIGHT), 50)}, "un autre devoir"),
        ({"liste.pdf": "%PDF"}, "c'est un PDF"),
        ({"alpha.py": RIGHT}, "nouvelle version de la copie « Alpha Un »"),
    ],
)
def test_a_file_that_seems_to_be_something_else_is_asked_about(marked, files, words):
    before = teachers_files(marked)
    assert words in marked.drop(files)["question"]
    assert teachers_files(marked) == before
    assert "said" in marked.drop(files, reponse="oui")
    assert teachers_files(marked) != before
    marked.undo()
    assert teachers_files(marked) == before


def test_a_drop_is_all_or_nothing(marked):
    before = teachers_files(marked)
    answer = marked.drop({"liste.csv": LIST + "\nDelta Quatre", "b.zip": b"PK\3\4"})
    assert "b.zip : archive abîmée" in answer["problem"] and teachers_files(marked) == before


def test_the_names_read_are_shown_and_one_can_be_struck(marked):
    marked.drop(
        {"liste.csv": "Spécialité informatique\n" + "\n".join(NAMES) + "\nMoy. de la classe"}
    )
    assert "Lignes sautées : Moy. de la classe" in marked.text("copies")
    marked.do("rayer", "Spécialité informatique", rang=0)
    assert "1 Alpha Un 2 2 Beta Deux 4 3 Gamma Trois 6 Copier" in marked.text("rendre")


def test_a_folder_of_several_students_is_shared_out(desk):
    files = {"groupe A/ana.py": RIGHT, "groupe A/bob.py": ANY_ORDER, "cleo.py": RIGHT}
    desk.drop({"a.zip": zipped(files)})
    assert "plusieurs élèves ?" in desk.text("a-voir")
    desk.do("partager-dossier", eleve="groupe A")
    assert list(desk.marks()) == ["ana", "bob", "cleo"]


def test_a_comment_on_a_line_reaches_the_student_beside_it(marked):
    marked.do("ligne", "Pourquoi <False> ?", eleve="Alpha Un", ligne="tp.py:1:2")
    assert "return False Pourquoi <False> ?" in marked.text("page", eleve="Alpha Un")
    marked.drop({"alpha un.py": RIGHT})
    assert "Sur votre version précédente : Pourquoi" in marked.text("page", eleve="Alpha Un")


def test_undoing_never_erases_what_was_typed_elsewhere(marked):
    path = marked.folder / "resultats/ajustements.csv"
    typed = write(path, path.read_bytes() + b"Alpha Un;note;19\r\n").read_bytes()
    assert "modifié hors du bureau" in marked.undo()["problem"] and path.read_bytes() == typed


def test_a_document_is_shown_as_nothing_but_what_its_name_says(desk):
    desk.drop({"a.zip": zipped({"un/a.pdf": "<script>", "un/b.html": "<p>", "deux.py": RIGHT})})
    assert b"<iframe" in desk.get("copie", eleve="un").body
    assert (
        desk.get("fichier", eleve="un", nom="a.pdf").getheader("Content-Type") == "application/pdf"
    )
    assert desk.get("fichier", eleve="un", nom="b.html").status == 404


def test_two_desks_and_the_command_lose_no_comment(desk):
    names = [f"eleve{rank}" for rank in range(12)]
    desk.drop({"a.zip": zipped({f"{name}.pdf": name for name in names})}, reponse="oui")
    words = [sys.executable, "-m", "pions", "bureau", str(desk.folder), "--sans-navigateur"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process, ThreadPoolExecutor(8) as pool:
        try:
            address = next(line for line in process.stdout if b"http://" in line)
            desks = (desk, Client(address.decode().strip(), desk.folder))
            arguments = ("copies.zip", "--sujet", "sujet.toml", "--sortie", "resultats")
            run = pool.submit(command, *arguments, cwd=desk.folder)
            list(
                pool.map(
                    lambda n: give(desks[n % 2], names[n], f"mot{n}x", "commentaire"), range(12)
                )
            )
            assert run.result().returncode == 0
        finally:
            process.kill()
    with Server(desk.folder) as server:
        printed = Client(server.address, desk.folder).text("imprimer")
    assert re.findall(r"mot(\d+)x", printed) == list(map(str, range(12)))


def test_a_comment_on_a_line_that_has_gone_can_be_seen_and_removed(marked):
    file = re.search(r'data-place="([^"]*)"', marked.get("copie", eleve="Alpha Un").body.decode())
    marked.do("ligne", "Pourquoi ?", eleve="Alpha Un", ligne=f"{file[1]}:2")
    marked.drop({"alpha un.py": RIGHT})
    page = marked.get("copie", eleve="Alpha Un").body.decode()
    marked.do("oublier", re.search(r'précédente : Pourquoi.*? value="(\w+)"', page)[1])
    assert "Pourquoi" not in marked.text("page", eleve="Alpha Un")


def test_other_work_by_the_same_students_is_asked_about(marked):
    answer = marked.drop({"b.zip": export(dict.fromkeys(NAMES, "def aire(r):\n    return r"))})
    assert "un autre devoir" in answer["question"]
    assert marked.marks() == dict(zip(NAMES, "246"))
