"""Installs pions in `.venv-demo`, then grades the example class into `resultats/`."""

from environment import Environment

if __name__ == "__main__":
    environment = Environment(".venv-demo")
    environment.install("--constraint", "requirements-dev.txt", ".")
    environment.run("pions", "corriger", "examples/classe", "--sortie", "resultats")
