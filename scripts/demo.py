"""Installs pions in `.venv-demo`, then grades the example class into `resultats/`."""

from environment import Environment

_CONFINED_IF_POSSIBLE = """import sys
from pions._cli import main
from pions._sandbox.isolation import is_at_hand
sys.exit(main([*sys.argv[1:], "--isolement", "auto" if is_at_hand() else "aucun"]))"""

if __name__ == "__main__":
    environment = Environment(".venv-demo")
    environment.install("--constraint", "requirements-dev.txt", ".")
    # These copies are the project's own, so they may run where nothing can confine them.
    words = ("corriger", "examples/classe", "--sortie", "resultats")
    environment.run("python", "-c", _CONFINED_IF_POSSIBLE, *words)
