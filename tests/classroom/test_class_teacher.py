"""The teacher's own files: the class list, the adjustments, Moodle's worksheet."""

import pytest
from classroom_kit import (
    CONSTANT,
    RIGHT,
    WITH_MANUAL_ITEM,
    cells,
    grade,
    marks,
    ordered_marks,
    row,
    write,
    zipped,
)

CLASS = {"alpha_eleve.py": RIGHT, "Élève De-Gamma.py": CONSTANT}
# No copy to run, for tests that are about names alone.
UNREAD_CLASS = {"alpha_eleve.pdf": "", "Élève De-Gamma.pdf": ""}
PLAIN_LIST = "Nom;Prénom\nDE GAMMA;Élève\nBÊTA;Élève\nALPHA;Élève\n"
NAMES = ["DE GAMMA Élève", "BÊTA Élève", "ALPHA Élève"]


def xlsx(rows):
    strings = [cell for line in rows for cell in line]
    lines = "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{letter}{number}" t="s"><v>{strings.index(cell)}</v></c>'
            for letter, cell in zip("BCDE", line)
            if cell
        )
        + "</row>"
        for number, line in enumerate(rows, 1)
    )
    shared = "".join(f"<si><t>{cell}</t></si>" for cell in strings)
    return zipped(
        {
            "xl/sharedStrings.xml": f'<sst xmlns="urn:x">{shared}</sst>',
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="urn:x">{lines}</worksheet>',
        }
    )


def ods(rows):
    padding = '<t:table-cell t:number-columns-repeated="16000"/>'
    lines = "".join(
        "<t:table-row>"
        + "".join(f"<t:table-cell><p>{cell}</p></t:table-cell>" for cell in line)
        + f"{padding}</t:table-row>"
        for line in rows
    )
    blank = f'<t:table-row t:number-rows-repeated="1000000">{padding}</t:table-row>'
    namespace = 'xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"'
    body = f"<d {namespace}><spreadsheet><t:table>{lines}{blank}</t:table></spreadsheet></d>"
    return zipped({"content.xml": body})


LIST_ROWS = [line.split(";") for line in PLAIN_LIST.splitlines()]
LISTS = {
    "excel": PLAIN_LIST.replace("\n", "\r\n").encode("cp1252"),
    "bom and commas": PLAIN_LIST.replace(";", ",").encode("utf-8-sig"),
    "unicode text": PLAIN_LIST.replace(";", "\t").encode("utf-16"),
    "declared separator": "sep=;\n" + PLAIN_LIST,
    "title and footer": "Classe de 1re, groupe A;\n;\n" + PLAIN_LIST + ";\nTotal;3\n",
    "numbered, no header": "".join(f"{rank};{name};1G\n" for rank, name in enumerate(NAMES)),
    "one column": "Élèves\n" + "\n\n".join(f" {name}\xa0" for name in NAMES),
    "bare names": "\n".join(NAMES),
    "bare names under a title": "Liste de la 1re G\n\n" + "\n".join(NAMES),
    "a title and no header": "1G2 NSI;\n" + "".join(f"{name};\n" for name in NAMES),
    "a title in words": "Terminale NSI\n" + "\n".join(NAMES),
    "pronote's footer": PLAIN_LIST
    + "Moy. de la classe;\nÉdité le 12/01/2026;\n© Index Éducation;\n",
    "other order": "".join(f"x;{first};{last}\n" for last, first in LIST_ROWS),
    "xlsx": xlsx(LIST_ROWS),
    "ods": ods(LIST_ROWS),
}


def with_list(root, copies, content, **options):
    return grade(root, copies, eleves=write(root / "liste.csv", content), **options)


def files(results):
    return [(copy["eleve"], copy["fichier"]) for copy in results["copies"]]


@pytest.mark.parametrize("saved", LISTS)
def test_the_list_as_spreadsheets_save_it(tmp_path, saved):
    expected = zip(NAMES, ["Élève De-Gamma.pdf", None, "alpha_eleve.pdf"])
    assert files(with_list(tmp_path, UNREAD_CLASS, LISTS[saved])) == list(expected)


def test_last_and_first_names_without_a_header(tmp_path):
    results = with_list(tmp_path, {"deux_alpha.pdf": ""}, "ALPHA;Un;1G\nALPHA;Deux;1G\n")
    assert files(results) == [("ALPHA Un", None), ("ALPHA Deux", "deux_alpha.pdf")]


def test_the_column_of_marks_lines_up_with_the_list(tmp_path):
    results = with_list(
        tmp_path, {**CLASS, "betta_eleve.py": RIGHT}, PLAIN_LIST, sortie=tmp_path / "out"
    )
    assert [line[:2] for line in cells(tmp_path / "out" / "notes.csv")[1:]] == [
        *(["DE GAMMA Élève", "0"], ["BÊTA Élève", ""], ["ALPHA Élève", "20"]),
        ["betta_eleve", "20"],
    ]
    assert row(results, "BÊTA Élève")["etat"] == "absent"
    assert "BÊTA Élève" in row(results, "betta_eleve")["remarques"][1]
    assert "betta_eleve" in results["avertissements"][0]


@pytest.mark.parametrize(
    ("names", "copy", "owner"),
    [
        (["DE GAMMA Un", "BETA Un"], "un_degamma", "DE GAMMA Un"),
        (["ALPHA Un", "BETA Un"], "TP2 - Un Alpha", "ALPHA Un"),
        (["ALPHA Un", "BETA Un"], "beta", "BETA Un"),
        (["eleve-7", "eleve-17"], "Eleve 07", "eleve-7"),
        (["ALPHA Un", "ALPHA Un Bis"], "un_alpha", "ALPHA Un"),
        (["ALPHA Un", "BETA Un"], "un", None),
        (["ALPHA Un", "UN Alpha"], "alpha_un", None),
        (["ALPHA Un", "ALPHA Un"], "alpha_un", None),
        (["eleve-01", "eleve-02"], "eleve-03", None),
    ],
)
def test_a_copy_goes_to_one_student_or_to_none(tmp_path, names, copy, owner):
    results = with_list(tmp_path, {f"{copy}.pdf": ""}, "\n".join(["Élève", *names]))
    assert [name for name, file in files(results) if file] == [owner or copy]
    assert [name for name, _ in files(results)][:2] == names


def test_a_misspelt_name_is_suggested_and_not_paired(tmp_path):
    results = with_list(tmp_path, {"Élève Sinq.pdf": ""}, "Nom;Prénom\nCINQ;Élève\nUN;Élève")
    assert row(results, "CINQ Élève")["fichier"] is None
    assert "Il ressemble à CINQ Élève." in row(results, "Élève Sinq")["remarques"]


def test_namesakes_wait_for_the_copy_column(tmp_path):
    copies = {"alpha_un.py": RIGHT, "alpha_un(1).py": CONSTANT}
    unsure = with_list(tmp_path, copies, "Élève\nALPHA Un\nALPHA Un\n")
    assert [copy["etat"] for copy in unsure["copies"]] == ["ambigu"] * 2 + ["corrige"] * 2
    settled = with_list(tmp_path, copies, "Élève;Copie\nALPHA Un;alpha_un(1)\nALPHA Un;alpha_un.py")
    assert ordered_marks(settled) == [("ALPHA Un", 0), ("ALPHA Un", 20)]
    changed = adjusted(tmp_path, HEADER + "alpha_un;note;9", copies, eleves=tmp_path / "liste.csv")
    assert ordered_marks(changed) == [("ALPHA Un", 0), ("ALPHA Un", 9)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "aucun élève"),
        ('Nom\n"ALPHA\nBETA\n', "ligne 2 : un guillemet"),
        (b"\xd0\xcf\x11\xe0", "Enregistrez"),
        (b"PK\3\4", "Enregistrez"),
        ("Nom;Copie\nALPHA;alfa_eleve", "Vouliez-vous dire « alpha_eleve »"),
    ],
)
def test_a_bad_list_is_explained(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        with_list(tmp_path, UNREAD_CLASS, content)


HEADER = "élève;exercice;points;commentaire\n"


def adjusted(root, lines, copies=CLASS, name="ajustements.csv", **options):
    write(root / "out" / name, lines)
    return grade(root, copies, sortie=root / "out", **options)


def test_an_adjustment_settles_a_mark_and_is_never_overwritten(tmp_path):
    lines = HEADER + "de gamma eleve;Victoire;2,5;Bonne idée; à finir\n"
    results = adjusted(tmp_path, lines)
    exercise = row(results, "Élève De-Gamma")["exercices"]["victoire"]
    assert marks(results) == {"alpha_eleve": 20, "Élève De-Gamma": 12.5}
    assert (exercise["verdict"], exercise["points"], exercise["points_automatiques"]) == (
        "faux",
        2.5,
        0,
    )
    assert exercise["commentaire"] == "Bonne idée; à finir"
    assert (tmp_path / "out" / "ajustements.csv").read_bytes() == lines.encode()


def test_a_mark_waits_for_the_items_left_to_the_teacher(tmp_path):
    first = grade(tmp_path, CLASS, WITH_MANUAL_ITEM, sortie=tmp_path / "out")
    assert [(copy["note"], copy["etat"]) for copy in first["copies"]] == [(None, "a_noter")] * 2
    offered = cells(tmp_path / "out" / "ajustements.csv")
    assert offered[1:] == [[name, "boucle", "", ""] for name in marks(first)]
    offered[1][2] = "3"
    second = adjusted(tmp_path, xlsx(offered), name="ajustements.xlsx", subject=WITH_MANUAL_ITEM)
    assert marks(second) == {"alpha_eleve": 14, "Élève De-Gamma": None}


@pytest.mark.parametrize(
    ("points", "mark"), [("1,02", 5), ("1.025", 5.25), ("3/4", 15), ("3,99", 19.75), ("4 pts", 20)]
)
def test_marks_go_by_quarters_and_only_all_the_points_give_the_top(tmp_path, points, mark):
    results = adjusted(tmp_path, f"{HEADER}un;victoire;{points}", {"un.pdf": ""})
    assert marks(results) == {"un": mark}


def test_disagreeing_files_have_no_mark_until_adjusted(tmp_path):
    copies = {"un/v1.py": CONSTANT, "un/v2.py": RIGHT, "deux/a.py": RIGHT, "deux/b.py": RIGHT + "#"}
    results = grade(tmp_path, copies)
    assert marks(results) == {"un": None, "deux": 20}
    assert row(results, "un")["remarques"] == [
        "victoire : v1.py et v2.py ne donnent pas le même résultat."
    ]
    versions = row(results, "un")["exercices"]["victoire"]["versions"]
    assert [(each["fichier"], each["points"]) for each in versions] == [
        ("un/v1.py", 0),
        ("un/v2.py", 4),
    ]
    assert marks(adjusted(tmp_path, HEADER + "un;victoire;4", copies))["un"] == 20


def test_a_whole_mark_can_be_given_even_without_a_copy(tmp_path):
    extra = write(tmp_path / "a.csv", HEADER + "Bêta Élève;note;13,1;Rendu sur papier")
    results = with_list(tmp_path, UNREAD_CLASS, PLAIN_LIST, ajustements=extra)
    assert ordered_marks(results)[1] == ("BÊTA Élève", 13.1)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (HEADER + "alfa_eleve;victoire;1", "ligne 2 : aucun élève .* « alpha_eleve »"),
        (HEADER + ";victoire;1", "il manque le nom"),
        (HEADER + "alpha_eleve;victoir;1", "Vouliez-vous dire « victoire »"),
        (HEADER + "alpha_eleve;;1", "il manque l'exercice"),
        (HEADER + "alpha_eleve;victoire;5", "de 0 à 4"),
        (HEADER + "alpha_eleve;victoire;3/20", "de 0 à 4"),
        (HEADER + "alpha_eleve;victoire;+1", "remplacent"),
        (HEADER + "alpha_eleve;victoire;03-avr", "pas un nombre"),
        (HEADER + "alpha_eleve;victoire;nan", "pas un nombre"),
        (HEADER + "alpha_eleve,victoire,1", "séparez les colonnes"),
        (HEADER + "alpha_eleve\tvictoire\t1", "séparez les colonnes"),
        (HEADER + "alpha_eleve;12", "pas dans leur colonne"),
        (HEADER + "alpha_eleve;victoire;1\nalpha_eleve;victoire;2", "ligne 3 .* ligne 2"),
        (HEADER.replace(";", ",") + "alpha_eleve,victoire,2,5,bien", "Écrivez 2.5"),
        ("alpha_eleve;victoire;1", "ligne des titres"),
    ],
)
def test_a_doubtful_adjustment_stops_the_run(tmp_path, lines, message):
    with pytest.raises(ValueError, match=message):
        adjusted(tmp_path, lines)
    assert not (tmp_path / "out" / "notes.csv").exists()


MOODLE = {
    "Élève Un_11_assignsubmission_file/tp.py": RIGHT,
    "Élève Un_12_assignsubmission_file/tp.py": CONSTANT,
    "Élève Deux_13_assignsubmission_file/tp.pdf": "",
}
FRENCH = (
    '\ufeffIdentifiant,"Nom complet",Statut,Note,"Note maximale","Dernière modification (note)",'
    '"Commentaires de feedback"\n'
    'Participant12,"Élève Un","Remis, en retard",,"100,00",-,"<p>Vu, à revoir</p>"\n'
    'Participant11,"Élève Un",Remis,,"100,00",-,\n'
    'Participant13,"Élève Deux",Remis,"7,00","100,00",-,\n'
    'Participant14,"Élève Trois","Pas de travail",,"100,00",-,\n'
)
ENGLISH = (
    'Grade,Identifier,"Feedback comments","Maximum Grade","Last modified (grade)"\n'
    ',"Participant 11",,10.00,-\n3.00,"Participant 12",,10.00,-\n'
)


def filled(root, sheet, copies=MOODLE, option="moodle"):
    given = {option: write(root / "Notes.csv", sheet)}
    results = grade(root, zipped(copies), sortie=root / "out", **given)
    return results, cells(root / "out" / "moodle.csv", ",")


@pytest.mark.parametrize("option", ["moodle", "eleves"])
def test_the_french_worksheet_gains_grades_and_comments_and_nothing_else(tmp_path, option):
    _, after = filled(tmp_path, FRENCH, option=option)
    before = cells(tmp_path / "Notes.csv", ",")
    assert [line[3] for line in after[1:]] == ["0,00", "100,00", "7,00", ""]
    assert [line[:3] + line[4:6] for line in after] == [line[:3] + line[4:6] for line in before]
    assert after[1][6].startswith("<p>Vu, à revoir</p><p>Détail de la note : victoire 0/4")
    assert after[3:] == before[3:]


def test_a_filled_worksheet_can_be_filled_again(tmp_path):
    _, once = filled(tmp_path, FRENCH)
    assert filled(tmp_path, (tmp_path / "out" / "moodle.csv").read_bytes())[1] == once


def test_the_english_worksheet_of_a_blind_marking(tmp_path):
    copies = {name.replace("Élève Un", "Participant"): text for name, text in MOODLE.items()}
    results, after = filled(tmp_path, ENGLISH, copies)
    assert [line[0] for line in after[1:]] == ["10.00", "0.00"]
    assert "Participant 12 (3.00 devient 0.00)" in results["avertissements"][0]


def test_a_groups_number_is_not_taken_for_a_students(tmp_path):
    sheet = (
        "Identifiant,Nom complet,Groupe,Note,Note maximale\n"
        "Participant5,Élève Un,Binôme B,,20\nParticipant6,Élève Deux,Binôme A,,20\n"
        "Participant7,Élève Trois,Binôme A,,20\n"
    )
    _, after = filled(tmp_path, sheet, {"Binôme A_5_assignsubmission_file/tp.py": RIGHT})
    assert [line[3] for line in after[1:]] == ["", "20,00", "20,00"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [(PLAIN_LIST, "pas un formulaire"), (FRENCH.replace('"100,00"', "", 1), "ligne 2 .*maximale")],
)
def test_a_wrong_worksheet_is_explained(tmp_path, sheet, message):
    with pytest.raises(ValueError, match=message):
        filled(tmp_path, sheet)
