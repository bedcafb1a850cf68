"""The `pions-wasm` wheel: the worker as a WebAssembly component, and the students' page's parts."""

from __future__ import annotations

import json
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from environment import ROOT
from toolchains import CACHE, emptied, npm, pinned, run, tool

SOURCES = ROOT / "scripts/wasm"
_NPM = (
    *("pyodide@0.29.5", "esbuild@0.28.2", "codemirror@6.0.2", "@codemirror/commands@6.11.2"),
    *("@codemirror/lang-python@6.2.1", "@codemirror/language@6.13.1", "@codemirror/state@6.7.6"),
    *("@codemirror/theme-one-dark@6.1.3", "@codemirror/view@6.44.5"),
)
_CREDITS = (
    "CodeMirror: MIT, (c) Marijn Haverbeke and others. Pyodide: MPL-2.0, source at pyodide.org. "
    "CPython: PSF-2.0."
)
_LINKING = ("--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")
_METADATA = """\
Metadata-Version: 2.1
Name: pions-wasm
Version: {version}
Summary: What pions runs in WebAssembly: its confined worker, and the students' page
License: MIT, with CPython (PSF-2.0), Pyodide (MPL-2.0) and CodeMirror (MIT)
Requires-Python: >=3.9
Requires-Dist: pions=={version}
Requires-Dist: platformdirs>=4
Requires-Dist: {wasmtime}
"""
_WHEEL = "Wheel-Version: 1.0\nGenerator: pions\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def core_for_wasi(environment: Mapping[str, str]) -> Path:
    """Builds `_core` as a shared library. No ready-made standard library is fit for one."""
    target = Path(environment["CARGO_TARGET_DIR"])
    # The linker asks for a C library, which componentize-py supplies later.
    (target / "stub").mkdir(parents=True, exist_ok=True)
    (target / "stub/libc.a").write_bytes(b"!<arch>\n")
    flags = ["-C", "relocation-model=pic", "-C", "link-self-contained=no", f"-L{target / 'stub'}"]
    settings = {
        "RUSTC_BOOTSTRAP": "1",
        "PYO3_NO_PYTHON": "1",
        "PYO3_BUILD_EXTENSION_MODULE": "1",
        "CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS": " ".join(
            [*flags, *(f"-Clink-arg={each}" for each in _LINKING)]
        ),
    }
    library = ("--lib", "--crate-type", "cdylib", "--release", "--features", "python")
    for_wasi = ("--target", "wasm32-wasip1", "-Zbuild-std=std,panic_abort")
    run("cargo", "rustc", "--locked", *library, *for_wasi, env={**environment, **settings})
    return target / "wasm32-wasip1/release/pions.wasm"


def add_worker(package: Path, core: Path) -> None:
    """Links the core with CPython, runs `guest.py` in them, and keeps the memory as it then is."""
    work = emptied(CACHE / "wasm-work")
    unwanted = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(ROOT / "python/pions", work / "code/pions", ignore=unwanted)
    shutil.copy(core, work / "code/pions/_core.abi3.so")
    shutil.copy(SOURCES / "guest.py", emptied(work / "guest"))
    # The guest sees them as /0, /1 and /2.
    folders = ("-p", work / "code", "-p", work / "guest", "-p", package)
    world = ("-d", SOURCES / "worker.wit", "-w", "worker")
    output = ("-o", work / "worker.wasm")
    # It also links whatever the active virtual environment holds, so that must be its own.
    bare = {"PATH": os.environ["PATH"], "VIRTUAL_ENV": str(tool("python").parents[1])}
    command = (tool("componentize-py"), *world, "componentize", "guest", *folders, *output)
    run(*command, env=bare, cwd=work)
    shutil.move(work / "worker.wasm", package)


def add_page_parts(package: Path, browser_wheel: Path) -> None:
    """Pyodide and the editor, from their packages, and the core from the wheel for that Pyodide."""
    folder, modules = emptied(package / "atelier"), npm("atelier", *_NPM)
    for name in ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"):
        (folder / f"{name}.z").write_bytes(zlib.compress((modules / "pyodide" / name).read_bytes()))
    lock = {**json.loads((modules / "pyodide/pyodide-lock.json").read_bytes()), "packages": {}}
    (folder / "lock.json.z").write_bytes(zlib.compress(json.dumps(lock).encode()))
    with zipfile.ZipFile(browser_wheel) as wheel:
        (core,) = (name for name in wheel.namelist() if name.endswith(".so"))
        (folder / "core.wasm").write_bytes(wheel.read(core))
    entry = shutil.copy(SOURCES / "editor.js", modules.parent)
    esbuild = next(modules.glob("@esbuild/*/bin/esbuild"))
    notice = f"--banner:js=/* {_CREDITS} */"
    run(esbuild, entry, "--bundle", "--minify", notice, f"--outfile={folder / 'editor.js'}")
    shutil.copy(modules / "codemirror/LICENSE", folder / "LICENSE-CodeMirror")


def packed(package: Path) -> Path:
    cargo = (ROOT / "Cargo.toml").read_text(encoding="utf-8")
    version = re.findall(r'(?m)^version = "(.+)"', cargo)[0]
    (package / "__init__.py").write_text('"""Data that `pions` reads."""\n', encoding="utf-8")
    about = emptied(package.parent / f"pions_wasm-{version}.dist-info")
    metadata = _METADATA.format(version=version, wasmtime=pinned("wasmtime"))
    (about / "METADATA").write_text(metadata, encoding="utf-8")
    (about / "WHEEL").write_text(_WHEEL, encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", about)
    folder = emptied(CACHE / "built")
    run(tool("wheel"), "pack", package.parent, "--dest-dir", folder)
    return next(folder.glob("*.whl"))
