"""Installs pions and its tools in `.venv-check`, then runs every linter and test.

Arguments are passed on to pytest.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import Environment


def check_rust(environment: Environment) -> None:
    run = environment.run
    run("cargo", "fmt", "--check")
    run(
        "cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "--deny", "warnings"
    )
    run("cargo", "test", "--locked", "--quiet")


def install_and_lint(environment: Environment) -> None:
    environment.install("--no-compile", "--requirement", "requirements-dev.txt")
    # A real install, not an editable one: the tests see what users receive.
    environment.install("--no-build-isolation", "--no-deps", "--force-reinstall", ".")
    run = environment.run
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("mypy")
    if sys.version_info >= (3, 10):
        run("lint-imports", "--no-cache")
    run("python", "-m", "mypy.stubtest", "pions._core")


if __name__ == "__main__":
    # Optimising across crates takes a minute on one core, and no test measures speed.
    os.environ.update(CARGO_PROFILE_RELEASE_LTO="off", CARGO_PROFILE_RELEASE_CODEGEN_UNITS="16")
    # The tools are compiled as they are imported, which most of their files never are.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    environment = Environment(".venv-check")
    with ThreadPoolExecutor() as threads:
        for step in [threads.submit(each, environment) for each in (check_rust, install_and_lint)]:
            step.result()
    # One more than the cores, since many tests wait for a time limit or a browser.
    workers = str(min((os.cpu_count() or 1) + 1, 4))
    arguments = ("--quiet", "--numprocesses", workers, "--dist", "worksteal", *sys.argv[1:])
    environment.run("pytest", *arguments)
