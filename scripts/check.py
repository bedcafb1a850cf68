"""Installs pions and its tools in `.venv-check`, then runs every linter and test.

Arguments are passed on to pytest.
"""

import os
import sys

from environment import Environment

if __name__ == "__main__":
    environment = Environment(".venv-check")
    environment.install("--requirement", "requirements-dev.txt")
    # A real install, not an editable one: the tests see what users receive.
    environment.install("--no-build-isolation", "--no-deps", "--force-reinstall", ".")
    run = environment.run
    run("cargo", "fmt", "--check")
    run(
        "cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "--deny", "warnings"
    )
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("mypy")
    if sys.version_info >= (3, 10):
        run("lint-imports", "--no-cache")
    run("python", "-m", "mypy.stubtest", "pions._core")
    run("cargo", "test", "--locked", "--quiet")
    # One more than the cores, since many tests wait for a time limit or a browser.
    workers = str(min((os.cpu_count() or 1) + 1, 4))
    run("pytest", "--quiet", "--numprocesses", workers, "--dist", "worksteal", *sys.argv[1:])
