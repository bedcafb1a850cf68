"""The students' page, in Chromium: it gives the teacher's verdicts, and loses no work."""

import base64
import io
import re
import sys
import threading
import zipfile
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from atelier_kit import Pupil, browser
from classroom_kit import write
from sandbox_kit import with_wasm

import pions
from pions._cli import main

SUBJECTS = Path(__file__).parents[2] / "examples/sujets"


def set_subject(source, folder):
    assert main(["sujet", str(source), "--sortie", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def mastermind(tmp_path_factory):
    return set_subject("mastermind", tmp_path_factory.mktemp("sujet"))


@pytest.fixture(params=["file", "http"])
def address(request, mastermind):
    if request.param == "file":
        yield (mastermind / "eleves/atelier.html").as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=mastermind / "eleves")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/atelier.html"
        server.shutdown()


def teachers_verdicts(copies, folder):
    (row,) = pions.corriger(copies, folder / "sujet.toml")["copies"]
    return row["eleve"], {name: each["verdict"] for name, each in row["exercices"].items()}


def test_without_the_wheel_the_other_files_are_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pions_wasm", None)
    names = {path.name for path in (set_subject("somme", tmp_path) / "eleves").iterdir()}
    assert "enonce.html" in names and "atelier.html" not in names
    assert "pions-wasm" in capsys.readouterr().out


@with_wasm
def test_a_hand_out_is_done_downloaded_and_graded_alike(address, mastermind, tmp_path):
    answer = (mastermind / "corrige.py").read_text(encoding="utf-8")
    with browser() as context:
        pupil = Pupil(context, address, "Élève Un")
        pupil.write(answer)
        assert set(pupil.verdicts().values()) == {"juste"}
        pupil.press("Exécuter")
        assert re.search(r"noir\n.*Bien placés", pupil.type("rouge", "vert", "bleu", "noir"), re.S)
        pupil.press("Arrêter")
        faulty = answer.replace("coup < COUPS", "coup <= COUPS")
        pupil.write(faulty.replace("secret == proposition", "secret[0] == proposition[0]"))
        shown = pupil.verdicts()
        assert (shown["victoire"], shown["programme"]) == ("faux", "faux")
        pupil.download(tmp_path / "copies")
    assert teachers_verdicts(tmp_path / "copies", mastermind) == ("Élève Un", shown)


@with_wasm
def test_work_survives_a_loop_and_a_reload_and_stays_its_pupils(address, tmp_path):
    endless = "mon_travail = 1\nsum(map(sum, [range(10**9)] * 999))"
    with browser(color_scheme="dark", viewport={"width": 820, "height": 1180}) as context:
        pupil = Pupil(context, address, "Élève Un")
        code = pupil.page.get_by_label("Votre code")
        pupil.write(endless)
        pupil.page.locator("body[data-python=ready]").wait_for()
        pupil.page.keyboard.press("Control+Enter")
        pupil.press("Arrêter")
        pupil.page.reload()
        assert "mon_travail" in code.inner_text()
        pupil.press("Changer d'élève")
        pupil.arrive("Élève Deux")
        assert "mon_travail" not in code.inner_text()
        file = write(tmp_path / "ancien.py", "print(int(input('n ? ')) * 2, '<b>')\n1 / 0")
        pupil.page.locator("#chooser").set_input_files(file)
        pupil.page.get_by_text("ancien.py est ouvert").wait_for()
        pupil.press("Exécuter")
        assert re.search(r"42 <b>.*ligne 2.*divise par zéro", pupil.type("21"), re.S)
        pupil.write("print('avant')\nwhile True:\n    pass")
        pupil.press("Exécuter")
        pupil.page.get_by_text("tourne toujours").wait_for()
        pupil.press("Arrêter")
        assert pupil.page.locator("#screen").inner_text().startswith("avant\n")
        assert "mon_travail" in Pupil(context, address, "un eleve").page.content()


@with_wasm
@pytest.mark.parametrize("name", ["meteo", "juste_prix"])
def test_a_teachers_own_subject_with_data_or_scripts(name, tmp_path):
    folder = set_subject(SUBJECTS / name / "corrige.py", tmp_path / "sujet")
    with browser() as context:
        pupil = Pupil(context, (folder / "eleves/atelier.html").as_uri(), "Élève Un")
        assert "juste" not in pupil.verdicts().values()
        for tab in pupil.page.locator("[data-tab]").all() or [None]:
            script = SUBJECTS / name / (tab.inner_text() if tab else "corrige.py")
            if tab:
                tab.click()
            own = script if tab and script.exists() else folder / "corrige.py"
            pupil.write(own.read_text(encoding="utf-8"))
        verdicts = {k: v for k, v in pupil.verdicts().items() if not k.startswith("test_")}
        assert set(verdicts.values()) == {"juste"}


@with_wasm
def test_the_page_holds_no_model_answer(mastermind):
    page = (mastermind / "eleves/atelier.html").read_text(encoding="utf-8")
    encoded = re.search(r'data-part="pions.zip">([^<]*)', page)[1]
    with zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(encoded)))) as archive:
        held = page.encode() + b"".join(map(archive.read, archive.namelist()))
    for line in ("gagne = victoire(secret, proposition)", "Perdu. Le secret"):
        assert line in (mastermind / "corrige.py").read_text(encoding="utf-8")
        assert line.encode() not in held
