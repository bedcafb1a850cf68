"""A class runs confined, or not at all until the teacher says so."""

import json
import os
import subprocess
import sys
import textwrap

import psutil
import pytest
from classroom_kit import RIGHT, WIDER, marks, write
from desk_kit import Client
from sandbox_kit import OLD_KERNEL, with_wasm

import pions
from pions._desk.server import Server
from pions._sandbox import isolation, wasm_files

NUMPY = (
    "import numpy\ndef victoire(a, b):\n    return bool((numpy.array(a) == numpy.array(b)).all())"
)
DEEP = """import sys, functools
sys.setrecursionlimit(5000)
@functools.cache
def profond(n):
    return n and profond(n - 1)
def victoire(a, b):
    return profond(1500) == 0 and a == b
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("PIONS_ISOLEMENT", "auto")
    write(tmp_path / "copies/un.py", RIGHT)
    write(tmp_path / "sujet.toml", WIDER)
    return tmp_path


def on_a_bare_system(root, *words, has_wasm=False):
    script = textwrap.dedent(OLD_KERNEL) * (sys.platform == "linux")
    script += "import sys\n" + "sys.modules['pions_wasm'] = None\n" * (not has_wasm)
    script += "from pions._cli import main\nsys.exit(main(sys.argv[1:]))"
    command = [sys.executable, "-X", "utf8", "-c", script, *words]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=300)


def graded(root, **options):
    return pions.corriger(root / "copies", root / "sujet.toml", **options)


@pytest.mark.parametrize("more", [(), ("--isolement", "systeme"), ("--isolement", "wasm")])
@pytest.mark.parametrize("subject", [(), ("--sujet", "sujet.toml")])
def test_with_no_confinement_no_copy_is_run(root, subject, more):
    write(root / "copies/deux.py", RIGHT.replace("victoire", "gagne"))
    done = on_a_bare_system(root, "corriger", "copies", "--json", *subject, *more)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--isolement aucun" in " ".join(done.stderr.split())


def test_the_teacher_may_choose_none_and_a_student_is_not_asked(root):
    words = ("corriger", "copies", "--sujet", "sujet.toml", "--sortie", "res", "--json")
    results = json.loads(on_a_bare_system(root, *words, "--isolement", "aucun").stdout)
    assert marks(results) == {"un": 20}
    assert "réseau coupé" in results["protections"]["absentes"]
    assert on_a_bare_system(root, *words).returncode == 0
    write(root / "copies/un.py", f"{RIGHT}\n# autre version")
    assert on_a_bare_system(root, *words).returncode == 2
    assert on_a_bare_system(root, "verifier", "copies/un.py").returncode == 0


def test_an_unknown_choice_is_refused(root):
    with pytest.raises(ValueError, match="auto, systeme, wasm ou aucun"):
        graded(root, isolement="oui")


def test_a_protection_that_is_promised_and_not_kept_is_not_reported(root, monkeypatch):
    for launcher in ("Spawner", "Forker")[: 1 + (os.name != "nt")]:
        target = f"pions._sandbox.launchers.{launcher}.mechanisms"
        monkeypatch.setattr(target, ("landlock", "seccomp"), raising=False)
    assert "réseau coupé" in graded(root, isolement="aucun")["protections"]["absentes"]


def test_the_desk_has_one_button_to_go_without(root, monkeypatch):
    monkeypatch.setattr(isolation, "_if_whole", lambda sandbox: None)
    monkeypatch.setitem(sys.modules, "pions_wasm", None)
    with Server(root) as server:
        desk = Client(server.address, root)
        for page in ("notes", "copies"):
            assert "corriger sans isolement" in desk.text(page)
            assert "--isolement" not in desk.text(page)
        desk.do("sans-isolement")
        assert desk.marks() == {"un": "20"}


@with_wasm
def test_webassembly_is_the_default_where_the_system_cannot_confine(root):
    write(root / "copies/profond.py", DEEP)
    done = on_a_bare_system(
        root, "corriger", "copies", "--sujet", "sujet.toml", "--json", has_wasm=True
    )
    results = json.loads(done.stdout)
    assert (marks(results), results["protections"]["absentes"]) == ({"profond": 20, "un": 20}, [])


@with_wasm
def test_one_process_serves_copy_after_copy(root):
    with isolation.sandbox_for("wasm") as sandbox:
        before = psutil.Process().children()
        for _ in range(5):
            sandbox.fresh_worker()
        assert psutil.Process().children() == before


@with_wasm
def test_a_copy_that_needs_numpy_is_held_until_that_version_is_trusted(root):
    write(root / "copies/deux.py", NUMPY)
    with Server(root, "wasm") as server:
        desk = Client(server.address, root)
        assert desk.marks() == {"deux": "", "un": "20"}
        assert "cette copie sans isolement" in desk.text("copie", eleve="deux", exercice="victoire")
        desk.do("sans-isolement", eleve="deux")
        assert desk.marks() == {"deux": "20", "un": "20"}
    assert marks(graded(root, sortie=root / "resultats", isolement="wasm"))["deux"] == 20
    write(root / "copies/deux.py", f"{NUMPY}\n# autre version")
    assert marks(graded(root, sortie=root / "resultats", isolement="wasm"))["deux"] is None


@with_wasm
def test_machine_code_that_was_altered_is_made_again(root, monkeypatch):
    usual = wasm_files.compiled(lambda: None)
    altered = write(root / "cache" / usual.name, usual.read_bytes()[:-9] + b"123456789")
    monkeypatch.setattr(wasm_files, "_private_folder", lambda: altered.parent)
    monkeypatch.setattr(wasm_files, "_checked", {})
    waits = []
    assert wasm_files.compiled(lambda: waits.append(1)).read_bytes()[-9:] != b"123456789"
    assert waits


@with_wasm
def test_a_runtime_that_cannot_load_is_said_and_runs_nothing(root, monkeypatch):
    write(root / "site-packages/wasmtime/__init__.py", "raise OSError('DLL refusée')")
    monkeypatch.syspath_prepend(root / "site-packages")
    monkeypatch.setattr(wasm_files, "_private_folder", lambda: root / "cache")
    with pytest.raises(ValueError, match=r"Aucune copie.*DLL refusée"):
        graded(root, isolement="wasm")
