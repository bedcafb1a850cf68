"""Installs pions and its tools in `.venv-check`, then runs the tests.

With --long it runs the rest instead: the slower linters, and the tests that drive a browser or a
kernel, or that grade the whole corpus and its mutants. Other arguments are passed on to pytest.
"""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import ROOT, Environment

LONG_TESTS = "long or browser"


def install(environment: Environment) -> None:
    # The file pins every package, so there is nothing to resolve.
    environment.install("--no-compile", "--no-deps", "--requirement", "requirements-dev.txt")
    # A real install, not an editable one: the tests see what users receive.
    environment.install("--no-build-isolation", "--no-deps", "--force-reinstall", ".")


def quick_checks(environment: Environment) -> None:
    run = environment.run
    with ThreadPoolExecutor() as threads:
        rust = threads.submit(run, "cargo", "test", "--locked", "--quiet", "--lib", "--tests")
        install(environment)
        rust.result()
    run("cargo", "fmt", "--check")
    run("ruff", "format", "--check")
    run("ruff", "check")


def install_wasm(environment: Environment) -> None:
    """Without it, the tests of WebAssembly and of the students' page are skipped."""
    if sys.platform == "linux" and shutil.which("micromamba"):
        environment.run("python", "scripts/build_wheels.py", "wasm")
        (wheel,) = ROOT.glob("dist/pions_wasm-*.whl")
        environment.install("--no-deps", "--force-reinstall", str(wheel))


def long_checks(environment: Environment) -> None:
    run = environment.run
    install(environment)
    with ThreadPoolExecutor() as threads:
        wasm = threads.submit(install_wasm, environment)
        run("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-Dwarnings")
        run("mypy")
        run("python", "-m", "mypy.stubtest", "pions._core")
        if sys.version_info >= (3, 10):
            run("lint-imports", "--no-cache")
        wasm.result()


if __name__ == "__main__":
    # Optimising across crates takes a minute on one core, and no test measures speed.
    os.environ.update(CARGO_PROFILE_RELEASE_LTO="off", CARGO_PROFILE_RELEASE_CODEGEN_UNITS="16")
    # The tools are compiled as they are imported, which most of their files never are.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    is_long = "--long" in sys.argv
    environment = Environment(".venv-check")
    (long_checks if is_long else quick_checks)(environment)
    # One more than the cores, since many tests wait for a time limit or a browser.
    workers = str(min((os.cpu_count() or 1) + 1, 4))
    environment.run(
        *("pytest", "--quiet", "--numprocesses", workers, "--dist", "worksteal"),
        *("-m", LONG_TESTS if is_long else f"not ({LONG_TESTS})"),
        *(argument for argument in sys.argv[1:] if argument != "--long"),
    )
