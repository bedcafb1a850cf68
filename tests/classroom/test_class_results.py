"""What `pions corriger` prints and writes."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from classroom_kit import (
    CONSTANT,
    FIRST_PEG,
    RIGHT,
    SUBJECT,
    cells,
    command,
    folder,
    grade,
    marks,
    row,
    snapshot,
    write,
    zipped,
)

import pions

EXAMPLE_CLASS = Path(__file__).parents[2] / "examples" / "classe"
HOSTILE_NAME = '=1+1 <img src=x onerror="document.title=1"> [red]\x1b[2J'
HOSTILE_CODE = 'def victoire(a, b):\n    return "<script>document.title=1</script>"\n'
BOARD = "def teste_solution(plateau, lignes, colonnes):\n    return True\n"
CLASS = {"alpha.py": RIGHT, "beta.py": CONSTANT, "gamma.py": FIRST_PEG, "delta.pdf": ""}


@pytest.mark.long
def test_the_example_class(tmp_path):
    results = pions.corriger(EXAMPLE_CLASS, sortie=tmp_path)
    not_right = {
        copy["eleve"]: {
            name: exercise["verdict"]
            for name, exercise in copy["exercices"].items()
            if exercise["verdict"] != "juste"
        }
        for copy in results["copies"]
    }
    draw, ask, score, board = (
        "random_combinaison",
        "valeur_utilisateur",
        "positionnement",
        "teste_solution",
    )
    assert not_right == {
        "eleve-01": {},
        "eleve-02": {},
        "eleve-03": {board: "faux"},
        "eleve-04": dict.fromkeys([draw, score, ask], "faux"),
        "eleve-05": dict.fromkeys([draw, score], "faux"),
        "eleve-06": dict.fromkeys(["victoire", score, ask, board], "faux"),
        "eleve-07": {score: "faux"},
        "eleve-08": dict.fromkeys([ask, board], "faux"),
        "eleve-09": {score: "trop_long", ask: "faux", board: "erreur"},
        "eleve-10": {score: "appelle_reference"},
        "eleve-11": dict.fromkeys([draw, score, ask], "faux"),
        "eleve-12": dict.fromkeys([draw, "victoire", score, ask, board], "illisible"),
    }


def test_json_is_all_that_is_printed_and_is_what_is_saved_and_returned(tmp_path):
    returned = grade(tmp_path, CLASS)
    done = command("copies", "--sujet", "sujet.toml", "--sortie", "out", "--json", cwd=tmp_path)
    assert done.returncode == 0
    assert json.loads(done.stdout) == returned
    assert json.loads((tmp_path / "out" / "resultats.json").read_bytes()) == returned
    assert (returned["format"], returned["version"], returned["note_sur"]) == (
        1,
        pions.__version__,
        20,
    )
    fixed = {"verdict", "points", "sur", "cas", "echecs", "diagnostic", "contre_exemple"}
    assert all(fixed <= copy["exercices"]["victoire"].keys() for copy in returned["copies"])
    wrong = row(returned, "beta")["exercices"]["victoire"]
    assert (wrong["cas"], wrong["echecs"], wrong["sur"]) == (36, 6, 4)


def test_results_do_not_depend_on_the_number_of_processes_and_input_is_unchanged(tmp_path):
    before = snapshot(folder(tmp_path, CLASS))
    for processes in (1, 3):
        grade(tmp_path, {}, sortie=tmp_path / str(processes), processus=processes)
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "3")
    assert snapshot(tmp_path / "copies") == before


def test_the_default_scale_is_what_half_the_readable_copies_define(tmp_path):
    optional = "def informations(saisis):\n    pass\n"
    files = {"a.py": BOARD + optional, "b.py": BOARD + optional, "c.py": RIGHT, "d.py": "x = 1"}
    done = command(folder(tmp_path, {**files, "e.pdf": ""}), "--sortie", tmp_path / "out")
    saved = json.loads((tmp_path / "out" / "resultats.json").read_bytes())
    assert list(saved["copies"][0]["exercices"]) == ["teste_solution"]
    assert "Notes provisoires" in done.stdout
    assert "Barème : teste_solution 20." in done.stdout
    assert "Protections : " in done.stdout
    again = pions.corriger(tmp_path / "copies", tmp_path / "out" / "sujet.toml")
    assert (again["copies"], again["provisoire"]) == (saved["copies"], False)


def test_rules_without_a_scale_get_the_default_one(tmp_path):
    rules = {"regles": {"couleurs": ["R", "V"], "longueur": 2}}
    results = pions.corriger(folder(tmp_path, {"un.py": RIGHT}), rules)
    assert results["provisoire"]
    assert results["copies"][0]["exercices"]["victoire"]["cas"] == 4


def test_an_edited_assignment_is_kept_and_pointed_out(tmp_path):
    edited = write(tmp_path / "out" / "sujet.toml", SUBJECT)
    results = grade(tmp_path, {"a.py": BOARD}, subject=None, sortie=tmp_path / "out")
    assert edited.read_bytes() == SUBJECT.encode()
    assert "--sujet" in results["avertissements"][0]


def test_a_class_with_other_names_is_graded_too(tmp_path):
    results = grade(tmp_path, {"a.py": RIGHT.replace("victoire", "gagne")}, subject=None)
    (exercise,) = results["copies"][0]["exercices"].items()
    assert (exercise[0], exercise[1]["fonctions"]) == ("victoire", ["gagne"])


def test_a_class_that_does_no_known_exercise_is_told_what_to_write(tmp_path):
    with pytest.raises(ValueError, match=r"surtout double(?s:.*)fonction = "):
        grade(tmp_path, {"a.py": "def double(n):\n    return 2 * n\n"}, subject=None)


def test_notes_csv_is_french_and_holds_no_formula(tmp_path):
    extra = write(
        tmp_path / "a.csv", "élève;exercice;points;commentaire\nbeta;victoire;2,9\nbeta;;;@x"
    )
    copies = zipped({**CLASS, f"{HOSTILE_NAME}.py": RIGHT})
    grade(tmp_path, copies, sortie=tmp_path / "out", ajustements=extra)
    path = tmp_path / "out" / "notes.csv"
    assert path.read_bytes().startswith('\ufeff"Élève";"Note";"victoire (sur 4)"'.encode())
    lines = {line[0]: line[1:] for line in cells(path)}
    assert lines["beta"][:4] == ["14,5", "2,9", "20", "'@x"]
    assert lines["delta"][:2] == ["", ""]
    assert not any(cell.startswith("=") or "\x1b" in cell for line in cells(path) for cell in line)


def test_a_name_is_shown_as_text_on_any_terminal(tmp_path):
    copies = write(tmp_path / "a.zip", zipped({f"{HOSTILE_NAME}.pdf": "", "Élève 王.pdf": ""}))
    done = command(copies, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "[red]\\x1b[2J" in done.stdout
    assert "Eleve ?" in done.stdout


def test_a_students_page_shows_their_code_and_nobody_else(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève\ngammas\nalpha")
    results = grade(tmp_path, CLASS, sortie=tmp_path / "out", eleves=roster)
    page = (tmp_path / "out" / row(results, "gamma")["page"]).read_text(encoding="utf-8")
    assert "secret[0] == proposition[0]" in page
    assert not any(other in page for other in ("alpha", "beta", "gammas", "secret == proposition"))


def test_results_inside_the_copies_are_not_graded_and_old_pages_go(tmp_path):
    copies = folder(tmp_path, {"un.pdf": "", "deux.pdf": ""})
    grade(tmp_path, copies, sortie=copies / "out")
    (copies / "deux.pdf").unlink()
    write(copies / "out" / "eleves" / "mine.html", "")
    assert list(marks(grade(tmp_path, copies, sortie=copies / "out"))) == ["un"]
    assert sorted(os.listdir(copies / "out" / "eleves")) == ["mine.html", "un.html"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.zip"], "n'existe pas"),
        (["empty"], "aucune copie"),
        (["copies", "--sortie", "copies"], "jamais modifiées"),
        (["copies", "--processus", "0"], "de 1 à"),
        (["copies", "--moodle", "notes.csv"], "--sortie"),
        (["copies", "--sortie", ".", "--eleves", "notes.csv"], "serait remplacé"),
    ],
)
def test_a_wrong_command_gets_a_message(tmp_path, arguments, message):
    folder(tmp_path, CLASS)
    write(tmp_path / "notes.csv", "Élève\nalpha")
    (tmp_path / "empty").mkdir()
    done = command(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_fault_of_the_grader_is_not_a_zero(tmp_path, monkeypatch):
    def broken(*_):
        raise IndexError("oups")

    monkeypatch.setattr("pions._grading.copy_grader.grade_named", broken)
    (copy,) = grade(tmp_path, {"un.py": RIGHT})["copies"]
    assert (copy["note"], copy["etat"]) == (None, "panne")
    assert "oups" in copy["remarques"][0]


def test_a_browser_is_told_what_it_can_use(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(RuntimeError, match="verifier"):
        pions.corriger("copies")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("after_a_finished_run", [False, True])
def test_ctrl_c_keeps_the_copies_already_graded(tmp_path, after_a_finished_run):
    import pexpect

    out = tmp_path / "out"
    earlier = after_a_finished_run and grade(tmp_path, {"a.py": RIGHT}, sortie=out)
    endless = "def victoire(a, b):\n    return sum(range(10**12))\n"
    folder(tmp_path, {"a.py": RIGHT, **{f"b{rank}.py": endless for rank in range(8)}})
    write(tmp_path / "sujet.toml", SUBJECT)
    words = [
        "-m",
        "pions",
        "corriger",
        "copies",
        "--sujet",
        "sujet.toml",
        "--sortie",
        "out",
        "--processus",
        "1",
    ]
    child = pexpect.spawn(
        sys.executable,
        words,
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        # A suite that was started in the background passes on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.expect(r"[1-8]/9", timeout=60)
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 128 + signal.SIGINT
    if earlier:
        assert json.loads((out / "resultats.json").read_bytes()) == earlier
        out /= "correction-interrompue"
    saved = json.loads((out / "resultats.json").read_bytes())
    assert (saved["interrompu"], marks(saved)["a"]) == (True, 20)
    assert (marks(saved)["b7"], row(saved, "b7")["etat"]) == (None, "interrompu")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("items", [4, 8])
def test_every_column_shows_on_a_narrow_terminal(tmp_path, items):
    import pexpect

    folder(tmp_path, {"Élève au nom particulièrement long.py": RIGHT})
    blocks = (
        f"[exercices.documentation_{n}]\npoints = 1{n}\nmanuel = true\n" for n in range(items)
    )
    write(tmp_path / "sujet.toml", "".join(blocks))
    words = ["-m", "pions", "corriger", "copies", "--sujet", "sujet.toml"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    child = pexpect.spawn(sys.executable, words, cwd=tmp_path, env=environment, encoding="utf-8")
    shown = child.read()
    assert [n for n in range(items) if f"/1{n}" not in shown] == []


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_pages_in_a_browser(tmp_path):
    from playwright.sync_api import sync_playwright

    copies = zipped({**CLASS, "gamma2.py": FIRST_PEG, f"{HOSTILE_NAME}.py": HOSTILE_CODE})
    grade(tmp_path, copies, sortie=tmp_path / "out")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, complaints = browser.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto((tmp_path / "out" / "index.html").as_uri())
        assert page.locator("#erreurs tbody td").nth(3).inner_text() == "gamma, gamma2"
        names = page.locator("#notes tbody th")
        page.get_by_role("button", name="Note").click()
        assert names.all_inner_texts()[-2:] == ["alpha", "delta"]
        page.get_by_role("button", name="Note").click()
        assert (names.first.inner_text(), names.last.inner_text()) == ("alpha", "delta")
        assert page.locator("img").count() == 0
        page.locator("#notes").get_by_text("onerror").click()
        assert "<script>document.title=1</script>" in page.inner_text("main")
        assert page.locator("img, script, link, iframe").count() == 0
        assert complaints == []
