"""Copies as platforms export them and as students save them."""

import json
import os
import sys
import unicodedata
import warnings
import zipfile

import pytest
from classroom_kit import (
    CONSTANT,
    RIGHT,
    accounted,
    folder,
    grade,
    marks,
    notebook,
    ordered_marks,
    row,
    write,
    zipped,
)

ACCENTED = "# -*- coding: utf-8 -*-\ndef victoire(caché, joué):\n    return caché == joué\n"
WITH_MODULE = "from outils import pareil\ndef victoire(a, b):\n    return pareil(a, b)\n"
MODULE = "def pareil(a, b):\n    return a == b\n"
CAPYTALE_REPORT = (
    "Archive créée le 01/02/2025\r\n\r\n1/2 Un Élève (1G) : rendu\r\n2/2 Un Élève (1G) : rendu"
)
TWO = {"un.py": RIGHT, "deux.ipynb": notebook(CONSTANT)}

LAYOUTS = {
    "flat": TWO,
    "wrapped": {f"classe/rendus/{name}": text for name, text in TWO.items()},
    "folders": {"un/tp.py": RIGHT, "deux/projet/tp.py": CONSTANT, "deux/capture.png": b"\x89"},
    "zip per student": {
        "un.zip": zipped({"tp/tp.py": RIGHT}),
        "deux.zip": zipped({"a.py": CONSTANT}),
    },
    "zip in a zip": {"export.zip": zipped(TWO)},
    "moodle folders": {
        "un_12_assignsubmission_file/tp.py": RIGHT,
        "deux_13_assignsubmission_file_/tp.zip": zipped({"tp.py": CONSTANT}),
    },
    "moodle flat": {
        "un_12_assignsubmission_file_main.py": WITH_MODULE,
        "un_12_assignsubmission_file_outils.py": MODULE,
        "deux_13_assignsubmission_file_tp_2.py": CONSTANT,
    },
    "moodle online text": {
        "un_12_assignsubmission_onlinetext/onlinetext.html": (
            "<p>def victoire(a, b):<br>&nbsp; &nbsp; return not a &lt; b and not a &gt; b</p>"
        ),
        "deux_13_assignsubmission_onlinetext/onlinetext.html": "<p>Voici mon devoir.</p>",
        "deux_13_assignsubmission_file/tp.py": CONSTANT,
    },
    "moodle and a late copy": {
        "tp/un_12_assignsubmission_file/tp.py": RIGHT,
        "tp/deux.py": CONSTANT,
    },
    "own report": {"un/rapport.txt": "Mon rapport", "un/a_b.py": RIGHT, "deux/tp.py": CONSTANT},
    "shared module": {"un.py": WITH_MODULE, "deux.py": CONSTANT, "outils.py": MODULE},
}


@pytest.mark.parametrize("pack", [dict, zipped])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_marks(tmp_path, layout, pack):
    assert marks(grade(tmp_path, pack(LAYOUTS[layout]))) == {"un": 20, "deux": 0}


def test_one_file_or_one_project_is_one_copy(tmp_path):
    assert marks(grade(tmp_path, write(tmp_path / "un.py", RIGHT))) == {"un": 20}
    assert marks(grade(tmp_path, zipped({"un/main.py": WITH_MODULE, "un/outils.py": MODULE}))) == {
        "un": 20
    }


@pytest.mark.parametrize(
    "names", [["01", "02"], ["tp1", "tp2", "tp3"], ["jeu", "jeu (1)", "jeu (2)"]]
)
def test_a_zipped_folder_of_numbered_copies_is_a_class(tmp_path, names):
    files = {f"rendus/{name}.py": RIGHT for name in names}
    assert marks(grade(tmp_path, zipped(files))) == dict.fromkeys(names, 20)


def test_a_zero_for_no_function_points_to_the_files_that_were_not_read(tmp_path):
    files = {
        "un_1_assignsubmission_file_tp.py": "print('Voir le PDF')\n",
        "un_1_assignsubmission_file_code.pdf": "%PDF",
        "deux_2_assignsubmission_file_tp.py": CONSTANT,
        "deux_2_assignsubmission_file_rapport.pdf": "%PDF",
    }
    results = grade(tmp_path, files)
    assert row(results, "un")["remarques"][0].startswith("code.pdf : c'est un PDF")
    assert row(results, "deux")["remarques"] == []


def test_capytale_keeps_namesakes_and_lends_the_teachers_files(tmp_path):
    files = {
        "eleve_un.py": WITH_MODULE,
        "eleve_un(1).py": CONSTANT,
        "outils.py": MODULE,
        "mon_corrige.py": RIGHT,
        "plateau.png": b"\x89",
        "rapport.txt": CAPYTALE_REPORT,
    }
    results = grade(tmp_path, zipped(files))
    assert marks(results) == {"eleve_un": 20, "eleve_un(1)": 0}
    assert accounted(results) == sorted(files)
    assert "mon_corrige.py" in results["avertissements"][0]


GROUPS = {
    "groupe A/ana.py": RIGHT,
    "groupe A/bob.py": CONSTANT,
    "groupe B/cleo.py": RIGHT,
    "groupe B/dan.py": RIGHT,
}


def test_a_folder_that_looks_like_a_group_is_asked_about(tmp_path):
    results = grade(tmp_path, {**GROUPS, "eve/v1.py": RIGHT, "eve/v2.py": RIGHT})
    assert marks(results) == {"eve": 20, "groupe A": None, "groupe B": None}
    assert "plusieurs élèves" in row(results, "groupe B")["remarques"][0]


def test_the_list_shares_out_folders_of_groups(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève\nUN Ana\nDEUX Bob\nTROIS Cléo\nQUATRE Dan")
    results = grade(tmp_path, GROUPS, eleves=roster)
    assert marks(results) == {"UN Ana": 20, "DEUX Bob": 0, "TROIS Cléo": 20, "QUATRE Dan": 20}


def test_what_capytale_failed_to_export_is_not_taken_for_no_work(tmp_path):
    report = "Archive créée le 1er mai\r\n\r\n1/3 : Un Alpha (1G2) : rendu\r\n"
    report += "2/3 : Deux Beta (1G2) : rendu (Erreur)\r\n3/3 (Erreur)"
    roster = write(tmp_path / "liste.csv", "Élève\nUN Alpha\nDEUX Beta")
    results = grade(tmp_path, zipped({"rapport.txt": report, "un_alpha.py": RIGHT}), eleves=roster)
    assert [each["etat"] for each in results["copies"]] == ["corrige", "illisible", "illisible"]
    assert "Capytale" in row(results, "DEUX Beta")["remarques"][0]


def test_importing_a_classmate_gains_nothing_and_costs_them_nothing(tmp_path):
    files = {"un.py": RIGHT, "deux.py": "from un import *\n", "trois.py": CONSTANT}
    assert marks(grade(tmp_path, files)) == {"un": 20, "deux": 0, "trois": 0}


@pytest.mark.parametrize("pack", [dict, zipped])
def test_clutter_is_skipped_and_accounted_for(tmp_path, pack):
    files = {
        "un/tp.ipynb": notebook(RIGHT),
        "un/.ipynb_checkpoints/tp-checkpoint.ipynb": notebook(CONSTANT),
        "deux/tp.py": CONSTANT,
        "__MACOSX/un/._tp.ipynb": b"\0\5",
        ".DS_Store": b"\0",
        "rapport.txt": "",
    }
    results = grade(tmp_path, pack(files))
    assert marks(results) == {"un": 20, "deux": 0}
    assert accounted(results) == [
        *(".DS_Store", "__MACOSX", "deux/tp.py", "rapport.txt"),
        *("un/.ipynb_checkpoints", "un/tp.ipynb"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_in_a_zip_without_the_utf8_flag(tmp_path, encoding):
    name = "Élève Numéro Un [1G] (bis)"
    raw = name.encode(encoding)
    data = zipped({"x" * len(raw) + ".py": RIGHT}).replace(b"x" * len(raw), raw)
    assert marks(grade(tmp_path, data)) == {name: 20}


def test_accents_split_by_macos_are_joined(tmp_path):
    files = {unicodedata.normalize("NFD", "Élève.py"): RIGHT}
    assert marks(grade(tmp_path, zipped(files))) == {"Élève": 20}


def test_namesakes_keep_their_own_marks_and_pages(tmp_path):
    files = {
        "Élève Un_7_assignsubmission_file/tp.py": RIGHT,
        "Élève Un_8_assignsubmission_file/tp.py": CONSTANT,
        "Eleve un 7_9_assignsubmission_file/tp.py": CONSTANT,
    }
    results = grade(tmp_path, zipped(files), sortie=tmp_path / "out")
    assert marks(results) == {"Élève Un (7)": 20, "Élève Un (8)": 0, "Eleve un 7": 0}
    assert len(list((tmp_path / "out" / "eleves").iterdir())) == 3


def test_one_name_twice_in_a_zip_is_two_copies(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        data = zipped([("un.py", RIGHT), ("un.py", CONSTANT)])
    assert ordered_marks(grade(tmp_path, data)) == [("un", 20), ("un (2)", 0)]


def test_every_way_of_saving_a_right_copy(tmp_path):
    encodings = ["utf-8-sig", "cp1252", "utf-16"]
    files = {f"{name}.py": ACCENTED.encode(name) for name in encodings}
    files |= {f"nb-{name}.ipynb": notebook(ACCENTED).encode(name) for name in encodings}
    files |= {
        "crlf.py": ACCENTED.replace("\n", "\r\n") + "\x1a",
        "cr.py": ACCENTED.replace("\n", "\r"),
        "mixed.py": f"# joué\n{RIGHT}".encode() + "# déjà\n".encode("cp1252"),
        "double.py.txt": ACCENTED,
        "upper.PY": ACCENTED,
        "plain.txt": ACCENTED,
        "bare": ACCENTED,
        "notebook.py": notebook(ACCENTED),
        "script.ipynb": ACCENTED,
        "fenced.ipynb": f"```json\n{notebook(ACCENTED)}\n```",
        "odd-type.ipynb": notebook(ACCENTED).replace('"code"', '"Code"'),
        "old.ipynb": json.dumps(
            {"worksheets": [{"cells": [{"cell_type": "code", "input": RIGHT}]}]}
        ),
    }
    found = marks(grade(tmp_path, files))
    assert found == dict.fromkeys(found, 20)
    assert len(found) == len(files)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_text_that_cannot_be_decoded_gets_no_zero(tmp_path, encoding):
    results = grade(tmp_path, {"un.py": ACCENTED.encode(encoding), "deux.py": RIGHT})
    assert marks(results) == {"un": None, "deux": 20}


NOTEBOOKS = {
    "magics": ["%matplotlib inline\n!pip install x\npip install y\nlen?\nf = !ls\n" + RIGHT],
    "timed cell": ["%%time\n" + RIGHT],
    "timed line": ["%time VRAI = (1 ==\n  1)\ndef victoire(a, b):\n    return (a == b) == VRAI"],
    "written file": ["%%writefile jeu.py\n" + RIGHT],
    "other language": [RIGHT, "%%html\n" + CONSTANT],
    "magic in a function": ["def victoire(a, b):\n    !echo (\n    %ls \\\n -l\n    return a == b"],
    "modulo on a new line": [
        "def victoire(a, b):\n    n = (7\n    % 7)\n    return n == 0 and a == b"
    ],
    "unequal on a new line": ["def victoire(a, b):\n    return not a \\\n    != b"],
    "magic in a string": ['T = """\n%x\n"""\ndef victoire(a, b):\n    return "%x" in T and a == b'],
    "indented cell": ["  def victoire(a, b):\n      return a == b"],
    "last wins": [CONSTANT, "def oups(:", RIGHT],
}


def test_notebooks_as_students_leave_them(tmp_path):
    files = {f"{name}.ipynb": notebook(*cells) for name, cells in NOTEBOOKS.items()}
    odd_cells = [None, {"cell_type": "code"}, {"source": [3]}, {"source": "'\ud800'"}]
    prose = {"cell_type": "markdown", "source": CONSTANT}
    files["odd.ipynb"] = json.dumps({"cells": [*odd_cells, {"source": RIGHT}, prose]})
    assert marks(grade(tmp_path, files)) == dict.fromkeys([*NOTEBOOKS, "odd"], 20)


UNREADABLE = {
    "pdf.pdf": (b"%PDF-1.4", "PDF"),
    "renamed.py": (b"%PDF-1.4", "PDF"),
    "word.py": (zipped({"word/document.xml": ""}), "traitement de texte"),
    "empty.py": (b"", "vide"),
    "cut.ipynb": (notebook(RIGHT)[:60], "incomplet"),
    "deep.ipynb": ('{"cells":' + "[" * 100_000, "abîmé"),
    "wide.ipynb": ('{"cells":[' + "[]," * 2_000_001, "trop gros"),
    "long.py": (RIGHT + "#" * 500_000, "trop long"),
    "damaged.zip": (zipped({"tp.py": RIGHT})[:-30], "abîmée"),
    "other.rar": (b"Rar!", ".zip"),
}


def test_an_unreadable_copy_has_a_row_a_reason_and_no_mark(tmp_path):
    files = {name: content for name, (content, _) in UNREADABLE.items()}
    results = grade(tmp_path, zipped({"un.py": RIGHT, **files}))
    assert row(results, "un")["note"] == 20
    for name, (_, reason) in UNREADABLE.items():
        copy = row(results, name.split(".")[0])
        assert (copy["note"], copy["fichier"]) == (None, name)
        assert copy["exercices"]["victoire"]["verdict"] == "illisible"
        assert reason in copy["remarques"][0]


def test_a_function_that_may_be_in_a_damaged_file_is_not_a_zero(tmp_path):
    other = "def double(n):\n    return 2 * n\n"
    files = {"un/a.py": other, "un/b.ipynb": "{", "deux/a.py": other, "deux/b.png": b"\x89"}
    assert marks(grade(tmp_path, files)) == {"un": None, "deux": 0}


def test_an_empty_folder_has_a_row(tmp_path):
    (folder(tmp_path, {"un/tp.py": RIGHT}) / "deux").mkdir()
    assert marks(grade(tmp_path, {})) == {"un": 20, "deux": None}
    assert marks(grade(tmp_path, zipped({"un/tp.py": RIGHT, "deux/": ""})))["deux"] is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_links_and_pipes_are_not_followed(tmp_path):
    copies = folder(tmp_path, {"un.py": RIGHT})
    (copies / "deux.py").symlink_to(copies / "un.py")
    os.mkfifo(copies / "trois.py")
    assert marks(grade(tmp_path, copies)) == {"un": 20, "deux": None, "trois": None}


def test_a_members_name_is_never_a_path_to_write(tmp_path):
    root = tmp_path / "a" / "b"
    data = zipped({"../../un.py": RIGHT, "\\deux\\tp.py": CONSTANT})
    assert marks(grade(root, data, sortie=root / "out")) == {"un": 20, "deux": 0}
    assert not list(tmp_path.rglob("*.py"))


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"tp.py": RIGHT})


def with_declared_size(data, size):
    at = data.index(b"PK\1\2") + 24
    return data[:at] + size.to_bytes(4, "little") + data[at + 4 :]


def test_an_archive_past_the_limits_costs_only_its_own_copy(tmp_path):
    files = {
        "un.zip": nested(3),
        "deep.zip": nested(4),
        "many.zip": zipped({str(rank): "" for rank in range(10_001)}),
        "big.zip": with_declared_size(zipped({"tp.py": RIGHT}), 31_000_000),
        "bomb.zip": with_declared_size(zipped({"in.zip": ""}), 4_000_000_000),
        "liar.zip": with_declared_size(zipped({"tp.py": RIGHT * 9}), 5),
    }
    results = grade(tmp_path, zipped(files))
    reasons = {"deep": "4 archives", "many": "10 000", "big": "30 Mo", "bomb": "200 Mo"}
    assert marks(results) == {"un": 20, "liar": None, **dict.fromkeys(reasons)}
    for name, reason in reasons.items():
        assert reason in row(results, name)["remarques"][0]


def test_a_class_past_the_limits_is_refused(tmp_path):
    path = tmp_path / "export.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for rank in range(50_001):
            archive.writestr(str(rank), "")
    with pytest.raises(ValueError, match="plus de 50 000 fichiers"):
        grade(tmp_path, path)


def test_damage_at_any_byte_of_a_zip_gives_a_row_without_a_mark(tmp_path):
    data = zipped({"é.py": " " * 99})
    files = {f"{at}.zip": data[:at] + b"\xff" + data[at + 1 :] for at in range(len(data))}
    assert marks(grade(tmp_path, files)) == dict.fromkeys(map(str, range(len(data))))
