"""Installe pions dans le Python qui exécute ce fichier, sans Internet.

Ouvrez ce fichier dans Thonny et exécutez-le, ou tapez : python installer_pions.py
Les options que vous ajoutez, comme --user, sont transmises à pip.
"""

from __future__ import annotations

import os
import site
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

SCRIPT = Path(__file__).resolve()
PACKAGES = SCRIPT.parent / "paquets"
OLDEST_PYTHON = (3, 9)


def installer(options: Sequence[str] = ()) -> bool:
    """The notebooks' first cell calls this too."""
    problem = _obstacle(options) or _install(options)
    if problem:
        print(problem)
        return False
    # Where pip falls back when it cannot write to Python's folder. It may not have existed yet.
    if site.ENABLE_USER_SITE:
        site.addsitedir(site.getusersitepackages())
    print("pions est installé. Pour jouer une partie, tapez dans Python :")
    print("    import pions\n    pions.mastermind.jouer()")
    return True


def installer_le_bureau() -> bool:
    """What bureau_pions.py needs: pions, with the libraries that students go without."""
    problem = _obstacle(()) or _install((), "pions[bureau]")
    if problem:
        print(problem)
        return False
    if any(PACKAGES.glob("pions_wasm-*.whl")) and _pip("pions-wasm", ()) is not None:
        print("pions-wasm, qui isole les copies, n'a pas pu être installé.")
    if site.ENABLE_USER_SITE:
        site.addsitedir(site.getusersitepackages())
    return True


def _obstacle(options: Sequence[str]) -> str | None:
    if sys.version_info < OLDEST_PYTHON:
        return f"pions demande Python 3.9 ou plus récent. Vous avez Python {_version()}."
    if not any(PACKAGES.glob("pip-*.whl")):
        return (
            "Le dossier « paquets » doit se trouver à côté de ce fichier. Décompressez le kit en "
            "entier (clic droit, « Extraire tout »), puis recommencez."
        )
    is_managed = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()
    if is_managed and sys.prefix == sys.base_prefix and "--break-system-packages" not in options:
        return (
            "Ce Python appartient au système, qui interdit d'y ajouter des paquets. Dans un "
            "terminal, créez-en un à vous, puis installez-y pions :\n"
            f"    {sys.executable} -m venv --system-site-packages --without-pip ~/python-pions\n"
            f'    ~/python-pions/bin/python "{SCRIPT}"\n'
            "Utilisez ensuite ~/python-pions/bin/python (dans Thonny : Outils, Options, "
            "Interpréteur)."
        )
    return None


def _install(options: Sequence[str], requirement: str = "pions") -> str | None:
    print(f"Installation de pions pour Python {_version()} ({sys.executable})...", flush=True)
    # The clickable boards bring IPython with them, and are of no use without a notebook.
    if requirement == "pions" and find_spec("ipykernel"):
        if _pip("pions[widgets]", options) is None:
            return None
        print("Les plateaux cliquables n'ont pas pu être installés. Nouvel essai, sans eux...")
    errors = _pip(requirement, options)
    if errors is None:
        return None
    if "No matching distribution" in errors:
        return (
            f"Ce kit ne contient pas les fichiers qu'il faut à Python {_version()} sur ce "
            f"système ({sysconfig.get_platform()}). Voyez LISEZMOI.txt."
        )
    return f"{errors}\nL'installation a échoué. Montrez le message ci-dessus à votre professeur."


def _pip(requirement: str, options: Sequence[str]) -> str | None:
    """What went wrong, if anything did."""
    pip = ["-m", "pip"] if find_spec("pip") else [str(max(PACKAGES.glob("pip-*.whl")) / "pip")]
    offline = ["--no-index", "--find-links", str(PACKAGES), "--disable-pip-version-check"]
    done = subprocess.run(
        [sys.executable, *pip, "install", "--upgrade", *offline, *options, requirement],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
    )
    return done.stderr.decode(errors="replace") if done.returncode else None


def _version() -> str:
    return sys.version.split()[0]


if __name__ == "__main__":
    succeeded = installer(sys.argv[1:])
    # After a double click, the window would close before anyone could read it.
    if os.name == "nt" and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        input("Appuyez sur Entrée pour terminer.")
    if not succeeded:
        sys.exit(1)
