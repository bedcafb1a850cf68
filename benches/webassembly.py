"""What WebAssembly costs: a class beside Linux's own confinement, and the students' page's start.

python benches/webassembly.py [class] [page]
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pions
from pions._cli import main
from pions._sandbox import wasm_files

CLASS = Path(__file__).parents[1] / "examples/classe"
SUBJECT = Path(__file__).parents[1] / "examples/mastermind.toml"


def a_class() -> None:
    wasm_files.compiled(lambda: None)
    started: list[object] = []
    sys.addaudithook(lambda event, _: started.append(1) if event == "subprocess.Popen" else None)
    times = {}
    for host in ("systeme", "wasm"):
        started.clear()
        start = time.perf_counter()
        pions.corriger(CLASS, SUBJECT, isolement=host)
        times[host] = time.perf_counter() - start
    print(f"Linux {times['systeme']:.1f} s, WebAssembly {times['wasm']:.1f} s")
    print(f"{len(started)} processes started for WebAssembly")
    print(f"Ratio {times['wasm'] / times['systeme']:.2f} (target: at most 3)")


def the_page() -> None:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        main(["sujet", "mastermind", "--sortie", folder])
        file, times = Path(folder, "eleves/atelier.html"), []
        for _ in range(3):
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page, start = browser.new_page(), time.perf_counter()
            page.goto(file.as_uri())
            page.locator("body[data-python=ready]").wait_for(timeout=60_000)
            times.append(time.perf_counter() - start)
            browser.close()
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import pions._atelier"], check=True)
        ready, native = statistics.median(times), time.perf_counter() - start
        print(f"{file.stat().st_size / 1e6:.1f} MB, ready in {ready:.1f} s (target: under 10)")
        print(f"That is {ready / native:.0f} times the same imports in this Python")


if __name__ == "__main__":
    for name, measure in {"class": a_class, "page": the_page}.items():
        if name in (sys.argv[1:] or [name]):
            measure()
