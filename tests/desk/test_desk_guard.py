"""Only the desk's own pages get through, and they reach nothing outside the assignments."""

import subprocess
import sys

import pytest
from classroom_kit import RIGHT, snapshot, write, zipped
from desk_kit import Client

from pions._desk.files import uploads
from pions._desk.server import Server

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def test_a_request_needs_the_secret_the_host_and_the_origin(desk, tmp_path):
    assert desk.host.startswith("127.0.0.1:")
    change, ours = f"{desk.base}sujet/cle?cle=note_sur", f"http://{desk.host}"
    before = snapshot(desk.folder)
    refused = [
        ("GET", "/", {}),
        ("GET", "/static/desk.js", {}),
        ("GET", desk.base.replace(desk.root, desk.root[:-2] + "/"), {}),
        ("GET", "/%C3%A9/", {}),
        ("GET", desk.base, {"Host": "ailleurs.invalid"}),
        ("GET", desk.base, {"Origin": "http://ailleurs.invalid"}),
        ("POST", change, {}),
        ("POST", change, {"Origin": "null"}),
        ("POST", change, {"Origin": "http://127.0.0.1:1"}),
        ("POST", change.replace(desk.root, "/"), {"Origin": ours}),
    ]
    for method, path, headers in refused:
        response = desk.ask(method, path, "valeur=10", **FORM, **headers)
        assert response.status == 403, (path, headers)
        assert desk.root.encode() not in response.body or desk.root in path
    assert snapshot(desk.folder) == before
    assert desk.ask("POST", change, "valeur=10", **FORM, Origin=ours).status == 200
    assert snapshot(desk.folder) != before
    with Server(tmp_path) as other:
        assert desk.root not in other.address


def test_nothing_outside_the_assignments_is_served_or_written(desk, tmp_path):
    write(tmp_path / "sujet.toml", "note_sur = 10")
    for path in ("devoir/../sujet", "devoir/%2E%2E/sujet", "static/../app.py", "devoir/x/sujet"):
        assert desk.ask("GET", desk.root + path).status == 404, path
    desk.drop({"../a.zip": zipped({"../../un.pdf": "", "/deux.py": RIGHT, "trois.pdf": ""})})
    origin = {"Origin": f"http://{desk.host}"}
    desk.ask("POST", f"{desk.root}nouveau", "nom=../dehors&modele=cours", **FORM, **origin)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["devoirs", "sujet.toml"]
    assert "pas ici" in desk.post("sujet/cle", "a.py", cle=["exercices", "a", "fichier"])["problem"]
    desk.drop({"../../dehors.csv": ""}, "sujet/fichiers")
    assert [path.parent.name for path in tmp_path.rglob("dehors.csv")] == ["exercices"]


def test_students_text_stays_text(desk):
    name, tag = "=1+1 <img src=x> 'a", "<script>alert(1)</script>"
    desk.drop({"a.zip": zipped({f"{name}.py": f"# {tag}\n{RIGHT}", "#2.pdf": ""})})
    desk.do("exercice", f"=2</textarea>{tag}", eleve=name, exercice="boucle", champ="commentaire")
    for path in ("copies", "a-voir", "copie", "notes", "rendre", "page", "imprimer"):
        response = desk.get(path, eleve=name, exercice="boucle")
        assert response.status == 200
        assert b"<img" not in response.body and b"<script>alert" not in response.body
        assert "script-src 'self';" in response.getheader("Content-Security-Policy")
    assert f"=2</textarea>{tag}" in desk.text("copie", eleve=name, exercice="boucle")
    assert '"=' not in (desk.folder / "resultats/ajustements.csv").read_text(encoding="utf-8")
    desk.do("copie", "7", eleve="#2", champ="points")
    assert desk.marks()["#2"] == "7"


def test_too_many_files_are_refused_whole(desk):
    answer = desk.drop({f"{rank}.py": "" for rank in range(uploads.MAX_FILES + 1)})
    assert "1 000 fichiers" in answer["problem"]
    assert list(snapshot(desk.folder)) == ["sujet.toml"]


def test_it_says_when_copies_are_not_confined(desk, monkeypatch):
    from pions._sandbox import sandbox

    as_on_windows = sandbox.given_by(set(), {"job"})
    monkeypatch.setattr(sandbox, "given_by", lambda *_: as_on_windows)
    desk.drop({"un.py": RIGHT})
    assert "ne peuvent pas être isolées" in desk.text("copies")


def test_an_edit_survives_a_killed_desk(desk):
    desk.drop({"un.pdf": ""}, reponse="oui")
    words = [sys.executable, "-m", "pions", "bureau", str(desk.folder), "--sans-navigateur"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        try:
            address = next(line for line in process.stdout if b"http://" in line)
            Client(address.decode().strip(), desk.folder).do(
                "copie", "9", eleve="un", champ="points"
            )
        finally:
            process.kill()
    assert desk.marks() == {"un": "9"}


def test_without_its_libraries_it_says_how_to_get_them(monkeypatch):
    import pions

    monkeypatch.setitem(sys.modules, "flask", None)
    with pytest.raises(ModuleNotFoundError, match=r"bureau_pions\.py"):
        pions.bureau()
