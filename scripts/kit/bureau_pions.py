"""Ouvre le bureau de l'enseignant dans le navigateur.

Double-cliquez sur ce fichier, ou ouvrez-le dans Thonny et exécutez-le (touche F5).
La première fois, il installe pions, sans Internet.
"""

from __future__ import annotations

import importlib
import os
import runpy
import sys
from importlib import metadata
from pathlib import Path

KIT = Path(__file__).resolve().parent


def _is_ready() -> bool:
    """Told without importing pions, whose files Windows would then refuse to replace."""
    needed = ["pions", "flask", "platformdirs", "waitress"]
    needed += ["pions-wasm"] * any(KIT.glob("paquets/pions_wasm-*.whl"))
    try:
        installed, *_ = map(metadata.version, needed)
    except metadata.PackageNotFoundError:
        return False
    carried = [wheel.name.split("-")[1] for wheel in KIT.glob("paquets/pions-*.whl")]
    return not carried or installed in carried


def _open() -> bool:
    installer = KIT / "installer_pions.py"
    if not _is_ready():
        if not installer.exists():
            print(
                "Décompressez le kit en entier (clic droit, « Extraire tout »), puis recommencez."
            )
            return False
        if not runpy.run_path(str(installer))["installer_le_bureau"]():
            return False
        importlib.invalidate_caches()
    try:
        from pions._cli import main
    except ImportError as error:
        print(error)
        return False
    return main(["bureau", *sys.argv[1:]]) == 0


if __name__ == "__main__" and not _open():
    # After a double click, the window would close before anyone could read it.
    if os.name == "nt" and sys.stdin and sys.stdin.isatty():
        input("Appuyez sur Entrée pour terminer.")
    sys.exit(1)
