"""What the kit's installer says when it cannot install. scripts/check_wheels.py lets it succeed."""

import ensurepip
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import pions

INSTALLER = Path(__file__).parents[2] / "scripts/kit/installer_pions.py"


@pytest.fixture
def installer(tmp_path):
    """In a kit that holds pip, and no wheel of pions."""
    pips = list(Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl"))
    if not pips:
        pytest.skip("this Python does not carry a wheel of pip")
    (tmp_path / "paquets").mkdir()
    shutil.copy(pips[0], tmp_path / "paquets")
    return Path(shutil.copy(INSTALLER, tmp_path))


def refusal(python, script):
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8", "PIP_FIND_LINKS": ""}
    done = subprocess.run([python, script], capture_output=True, encoding="utf-8", env=variables)
    assert (done.returncode, done.stderr) == (1, "")
    return done.stdout


def test_run_from_inside_the_zip(tmp_path):
    assert "Décompressez le kit" in refusal(sys.executable, shutil.copy(INSTALLER, tmp_path))


def test_a_library_that_windows_refuses_is_explained(installer, tmp_path):
    package = tmp_path / "pions"
    package.mkdir()
    shutil.copy(pions.__file__, package)
    (package / "_core.py").write_text("raise ImportError('DLL load failed')")
    opener = shutil.copy(INSTALLER.with_name("bureau_pions.py"), tmp_path)
    installer.write_text("installer_le_bureau = lambda: True")
    assert "Windows refuse de charger pions" in refusal(sys.executable, opener)


def test_a_kit_without_this_platform(installer, tmp_path):
    venv.create(tmp_path / "python")
    python = tmp_path / "python" / ("Scripts" if os.name == "nt" else "bin") / "python"
    assert f"sur ce système ({sysconfig.get_platform()})" in refusal(python, installer)


def test_a_python_that_the_system_manages_is_left_alone(installer, tmp_path, monkeypatch, capsys):
    (tmp_path / "EXTERNALLY-MANAGED").touch()
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    monkeypatch.setattr(sys, "base_prefix", sys.prefix)
    assert not runpy.run_path(str(installer))["installer"]()
    assert "-m venv" in capsys.readouterr().out
