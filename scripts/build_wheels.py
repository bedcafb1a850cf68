"""Builds the wheels, the source archive and the class kit into `dist/`, on x86-64 Linux.

It installs its own toolchains, and needs only micromamba and Debian's or Ubuntu's apt.
"""

from __future__ import annotations

import shutil
from pathlib import Path

import wasm_wheel
from class_kit import assemble
from toolchains import CACHE, DIST, conda, debian, emptied, run, run_steps, tool, with_path

RUST = ("rust=1.95.0", "rust-src=1.95.0")
# conda-forge has no ready-made standard library for these targets, or not the one needed.
BUILD_STD = {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind"}


def linux() -> None:
    """Linked against glibc 2.17, whatever this machine has. Maturin checks the claim."""
    publish(build("linux", native_rust(), {}, "--compatibility", "manylinux2014"))


def windows() -> None:
    debian("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64")
    publish(build("windows", native_rust(), BUILD_STD, "--target", "x86_64-pc-windows-gnu"))


def basthon() -> None:
    """Pyodide 0.26. Its micropip refuses maturin's tag, and as published knows only the first."""
    standard_library = "rust-std-wasm32-unknown-emscripten=1.90.0"
    prefix = conda("pyodide-2024", "emscripten=3.1.58", "rust=1.90.0", standard_library)
    wheel = build_for_browser(prefix, "2024_0", "python3.12", {"RUSTC_BOOTSTRAP": "1"})
    publish(retagged(wheel, "emscripten_3_1_58_wasm32", "pyodide_2024_0_wasm32"))


def pyodide() -> None:
    """Pyodide 0.28 and 0.29, and 314, which loads it too: `check_wheels.py` runs it in both."""
    publish(retagged(for_current_pyodide(), "pyodide_2025_0_wasm32", "pyemscripten_2026_0_wasm32"))


def for_current_pyodide() -> Path:
    prefix = conda("pyodide-2025", "emscripten=4.0.9", *RUST)
    settings = {
        **BUILD_STD,
        "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS": "-C symbol-mangling-version=v0",
    }
    return build_for_browser(prefix, "2025_0", "python3.13", settings)


def wasm() -> None:
    """`pions-wasm`, which holds the confined worker and what the students' page is made of."""
    package = emptied(emptied(CACHE / "wasm-wheel") / "pions_wasm")
    wasm_wheel.add_worker(package, wasm_wheel.core_for_wasi(cargo_in("wasi", native_rust())))
    wasm_wheel.add_page_parts(package, for_current_pyodide())
    publish(wasm_wheel.packed(package))


def sdist() -> None:
    folder = emptied(CACHE / "built")
    run(tool("maturin"), "sdist", "--out", folder, env=with_path(native_rust() / "bin"))
    publish(next(folder.iterdir()))


def kit() -> None:
    publish(assemble(sorted(DIST.glob("pions*.whl")), emptied(CACHE / "built")))


def native_rust() -> Path:
    return conda("native", *RUST, "sysroot_linux-64=2.17")


def cargo_in(name: str, prefix: Path) -> dict[str, str]:
    return {
        **with_path(prefix / "bin"),
        "CARGO_TARGET_DIR": str(CACHE / "target" / name),
        "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER": "x86_64-conda-linux-gnu-cc",
    }


def build(name: str, prefix: Path, settings: dict[str, str], *options: str) -> Path:
    environment = {**cargo_in(name, prefix), **settings}
    folder = emptied(CACHE / "built")
    run(tool("maturin"), "build", "--release", "--out", folder, *options, env=environment)
    return next(folder.glob("*.whl"))


def build_for_browser(prefix: Path, abi: str, python: str, settings: dict[str, str]) -> Path:
    settings = {**settings, "MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION": abi}
    target = ("--target", "wasm32-unknown-emscripten", "--interpreter", python)
    # -O1 skips wasm-opt, whose packaged version is too old. Rust's own optimisation stays on.
    return build(prefix.name, prefix, settings, *target, "--", "-C", "link-arg=-O1")


def retagged(wheel: Path, *platforms: str) -> Path:
    name = run(tool("wheel"), "tags", "--remove", "--platform-tag", ".".join(platforms), wheel)
    return wheel.with_name(name.strip())


def publish(built: Path) -> None:
    """Replaces this file of any other version, so that a kit never mixes two."""
    DIST.mkdir(exist_ok=True)
    version = built.name.removesuffix(".tar.gz").split("-")[1]
    for earlier in DIST.glob(built.name.replace(version, "*", 1)):
        earlier.unlink()
    shutil.move(built, DIST / built.name)
    print(f"  dist/{built.name}")


if __name__ == "__main__":
    run_steps(__doc__, [linux, windows, basthon, pyodide, wasm, sdist, kit])
