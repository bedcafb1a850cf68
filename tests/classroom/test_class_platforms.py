"""Files as Moodle, Capytale, Windows and LibreOffice make them, and projects graded alone."""

from pathlib import Path

import pytest
from classroom_kit import CONSTANT, RIGHT, cells, grade, marks, row, write, zipped

from pions._assignment.assignment import Assignment
from pions._classroom.standing import work_of
from pions._copies import walk
from pions._copies.grouping import group

WORKBOOKS = [Path(__file__).with_name("workbooks") / f"classe.{kind}" for kind in ("xlsx", "ods")]
HEADER = "élève;exercice;points;commentaire\n"


@pytest.mark.parametrize(
    "path",
    [
        "un_1_assignsubmission_onlinetext/texteenligne.html",
        "un_1_assignsubmission_onlinetext_texteenligne.html",
        "un_1_assignsubmission_onlinetext_/textoenlinea.html",
    ],
)
def test_online_text_in_any_language(tmp_path, path):
    page = "<p>def victoire(a, b):<br>&nbsp; &nbsp; return a == b</p>"
    assert marks(grade(tmp_path, zipped({path: page}))) == {"un": 20}


def test_capytales_attachments_are_not_students(tmp_path):
    report = (
        "Archive créée le 01/02/2025\r\n\r\n1/4 Un Élève (TP) : en cours\r\n"
        "2/4 Deux Du Cours (TP) : corrigé (15/20)\r\n3/4 Trois Cœur (TP) : rendu\r\n"
        "4/4 Quatre D'Oc (TP) : rendu"
    )
    students = ["eleve_un", "du-cours_deux", "cur_trois", "doc_quatre"]
    attachments = ["mastermind_du_cours", "tp_corrige", "modele_eleve", "a_rendre"]
    files = {f"{name}.py": RIGHT for name in students + attachments}
    results = grade(tmp_path, zipped({**files, "rapport.txt": report}))
    assert marks(results) == dict.fromkeys(students, 20)


@pytest.mark.parametrize(
    "name",
    [
        *("MÜLLER", "JÉRÔME", "Sánchez", "Hélène", "FRANÇOIS Anaïs", "Núñez"),
        *("Ünal", "Ôscar", "Émile", "Ángel", "Noël"),
    ],
)
def test_a_name_as_windows_writes_it_in_a_zip_and_in_a_list(tmp_path, name):
    raw = name.encode("cp850")
    data = zipped({"x" * len(raw) + ".pdf": ""}).replace(b"x" * len(raw), raw)
    roster = write(tmp_path / "liste.csv", f"Nom\r\n{name}\r\n".encode("cp1252"))
    assert list(marks(grade(tmp_path, data))) == [name]
    assert list(marks(grade(tmp_path, data, eleves=roster))) == [name]


@pytest.mark.parametrize("workbook", WORKBOOKS)
def test_a_list_is_what_the_workbook_shows(tmp_path, workbook):
    results = grade(tmp_path, {"eleve_un.pdf": ""}, eleves=workbook)
    assert list(marks(results)) == ["Élève Un", "Élève Deux"]
    assert "masquées de la liste ne sont pas reprises : Élève Parti" in results["avertissements"][0]


@pytest.mark.parametrize("workbook", WORKBOOKS)
def test_adjustments_count_in_full_even_behind_a_filter(tmp_path, workbook):
    files = {f"Élève {name}.pdf": "" for name in ("Un", "Deux", "Parti")}
    results = grade(tmp_path, files, ajustements=workbook)
    assert marks(results) == {"Élève Un": 15, "Élève Deux": 11.25, "Élève Parti": 5}
    assert row(results, "Élève Un")["exercices"]["victoire"]["commentaire"] == "Bien.\nÀ finir."


@pytest.mark.parametrize("number_format", [12, 16, 20])
def test_points_that_excel_turned_into_a_fraction_or_a_date_are_refused(tmp_path, number_format):
    def line(*texts):
        return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)

    rows = f"<row>{line('nom', 'exercice', 'points')}</row><row>{line('un', 'victoire')}"
    book = {
        "xl/worksheets/sheet1.xml": f'<w>{rows}<c s="0"><v>0.75</v></c></row></w>',
        "xl/styles.xml": f'<s><cellXfs><xf numFmtId="{number_format}"/></cellXfs></s>',
    }
    with pytest.raises(ValueError, match=r"ligne 2 .*date ou fraction"):
        grade(tmp_path, {"un.pdf": ""}, ajustements=write(tmp_path / "a.xlsx", zipped(book)))


def test_a_percentage_is_a_share_of_the_points(tmp_path):
    lines = write(tmp_path / "a.csv", HEADER + "un;victoire;75 %\ndeux;note;62,5%")
    files = {"un.pdf": "", "deux.pdf": ""}
    assert marks(grade(tmp_path, files, ajustements=lines)) == {"un": 15, "deux": 12.5}
    with pytest.raises(ValueError, match="sort du barème"):
        grade(tmp_path, files, ajustements=write(lines, HEADER + "un;victoire;101%"))


def test_a_worksheet_saved_with_semicolons_is_pointed_out(tmp_path):
    sheet = write(
        tmp_path / "m.csv", "Identifiant;Nom complet;Note;Note maximale\nParticipant1;un;;20"
    )
    results = grade(tmp_path, {"un.py": RIGHT}, sortie=tmp_path / "out", moodle=sheet)
    assert cells(tmp_path / "out" / "moodle.csv")[1][2] == "20,00"
    assert "virgules" in results["avertissements"][0]


@pytest.mark.parametrize(
    "project",
    [
        {"jeu.py": "from regles.arbitre import *", "regles/arbitre.py": RIGHT, "images/f.png": ""},
        {"partie_finale.py": "x = 1", "regles/arbitre.py": RIGHT, "regles/__init__.py": ""},
        {"mon_programme.py": "from moteur import arbitre", "moteur/arbitre.py": RIGHT},
        {"src/jeu.py": RIGHT, "tests/test_jeu.py": "import jeu", "README.md": ""},
        {"src/jeu.py": RIGHT, "src/__init__.py": "\n"},
        {"jeu.py": f"{RIGHT}open('couleurs.txt')", "couleurs.txt": "R V B"},
    ],
)
def test_one_project_graded_alone_is_one_student(tmp_path, project):
    assert marks(grade(tmp_path, write(tmp_path / "un.zip", zipped(project)))) == {"un": 20}


def test_a_starter_file_beside_the_students_folders_does_not_merge_them(tmp_path):
    files = {"jeu.py": CONSTANT, "un/jeu.py": RIGHT, "deux/jeu.py": CONSTANT}
    assert marks(grade(tmp_path, files)) == {"jeu": 0, "un": 20, "deux": 0}


def test_an_empty_init_holds_no_mark_back(tmp_path):
    files = {"un/a.py": "x = 1", "un/__init__.py": "", "deux/a.py": RIGHT, "__init__.py": ""}
    assert marks(grade(tmp_path, files)) == {"un": 0, "deux": 20}


MARIMO = """import marimo

app = marimo.App(
    width="medium",
)

with app.setup:
    VRAI = True


@app.cell(hide_code=True)
def _(
    PAREIL,
    mo,
):
    mo.md("Mon jeu")

    def victoire(a, b):
        return compare(PAREIL, a, b) == VRAI
    return (
        victoire,
    )


@app.function
def compare(test, a, b):
    return test(a, b)


@app.cell
def _(operator):
    PAREIL = operator.eq
    return (PAREIL,)


@app.cell
def _():
    import marimo as mo
    import operator
    return mo, operator


if __name__ == "__main__":
    app.run()
"""


def test_scripts_from_a_console_nbconvert_or_marimo(tmp_path):
    files = {
        "console.py": ">>> def victoire(a, b):\n...     return a == b\n",
        "nbconvert.py": f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {RIGHT!r})\n",
        "cahier.py": MARIMO,
    }
    assert marks(grade(tmp_path, files)) == {"console": 20, "nbconvert": 20, "cahier": 20}


def data_files(root, files):
    intake = group(walk.walk(write(root / "a.zip", zipped(files))), "a", ["victoire"])
    return {
        copy.name: work_of(copy, Assignment()).data_files_for(f"{copy.name}/a.py")
        for copy in intake.copies
    }


def test_a_copy_has_its_own_data_and_what_the_whole_class_opens(tmp_path):
    opens = "open('couleurs.txt')\n"
    files = {"un/a.py": opens, "un/vide.txt": "", "deux/a.py": opens, "couleurs.txt": "R"}
    files |= {"trois/a.py": "open('liste.csv')", "liste.csv": "un;deux"}
    shared = {"couleurs.txt": b"R"}
    assert data_files(tmp_path, files) == {
        "un": {**shared, "vide.txt": b""},
        "deux": shared,
        "trois": shared,
    }


def test_one_copys_data_cannot_fill_the_memory_or_crowd_out_anothers(tmp_path):
    files = {f"deux/{rank}.csv": "x" * 900_000 for rank in range(30)}
    files |= {"un/a.py": RIGHT, "deux/a.py": RIGHT}
    found = data_files(tmp_path, files | {"deux/petit.csv": "R", "un/a.csv": "x" * 900_000})
    assert sum(map(len, found["deux"].values())) <= 10_000_000
    assert "petit.csv" in found["deux"] and "a.csv" in found["un"]
