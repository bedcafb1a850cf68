"""Runs once, inside WebAssembly, while the wheel is built. Each worker starts from its end."""

from __future__ import annotations

import gc
import importlib
import json
import marshal
import os
import sys
import time
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import wit_world  # type: ignore[import-not-found]

_LIBRARY, _CODE, _WHEEL, _SCRATCH = Path("/python"), Path("/0"), Path("/2"), "/scratch"
_USUAL = "copy csv dataclasses datetime fractions itertools math random statistics string".split()  # noqa: SIM905
# Each question to the host costs far more than a step of the copy.
_CLOCK_PERIOD = 0.02
_monotonic = time.monotonic


class _Clock:
    """WASI has no CPU clock, and the wall clock would make verdicts depend on the load."""

    def __init__(self) -> None:
        self.is_running, self._asked_at, self._seconds = False, float("-inf"), 0.0

    def read(self) -> float:
        if self.is_running and (now := _monotonic()) - self._asked_at > _CLOCK_PERIOD:
            self._asked_at, self._seconds = now, wit_world.cpu_seconds()
        return self._seconds


def _keep_the_library() -> None:
    """Compiles the standard library into the wheel. The component holds only what is imported."""
    for source in _LIBRARY.rglob("*.py"):
        code = compile(source.read_bytes(), str(source), "exec", dont_inherit=True)
        target = _WHEEL / source.relative_to("/").with_suffix(".pyc")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def _record_our_code() -> None:
    """Lets `pions` see whether this snapshot is of its own code."""
    from pions._sandbox.wasm_files import MANIFEST, checksum_of

    files = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    package = _CODE / "pions"
    ours = sorted(
        os.path.relpath(e, package) for e in files if e.startswith("/0/") and e[-1] == "y"
    )
    (_WHEEL / MANIFEST).write_text(json.dumps([ours, checksum_of(package, ours)]))


_clock = _Clock()
# Before any module of ours takes it.
time.process_time = _clock.read
sys.dont_write_bytecode = True
warnings.simplefilter("ignore")
_keep_the_library()
for _name in _USUAL:
    importlib.import_module(_name)
_worker = importlib.import_module("pions._worker")
_worker.warm_up()
_record_our_code()
_answer = _worker.instance(wit_world.announce)
sys.path[:] = [str(_LIBRARY), str(_CODE)]
sys.path_importer_cache.clear()
gc.collect()
gc.freeze()


class WitWorld:
    def ask(self, request: str) -> str:
        if not _clock.is_running:
            _clock.is_running = True
            os.chdir(_SCRATCH)
            os.environ.update(HOME=_SCRATCH, TMPDIR=_SCRATCH)
        return str(_answer(request))
