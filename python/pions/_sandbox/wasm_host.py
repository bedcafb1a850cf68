"""The process that holds WebAssembly workers, one after another. It runs none of a copy's code.

A worker is a fresh instance, which sees its scratch folder, the standard library and `pions`.
"""

from __future__ import annotations

import ctypes
import json
import os
import sys
import threading
import time
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import wasmtime
from wasmtime.component import Component, Linker

from pions._sandbox import interpreter
from pions._sandbox.limits import MEBIBYTE, OUT_OF_MEMORY, TRAPPED, WASM_SLOWNESS, remove
from pions._sandbox.messages import END, PROGRESS

# With less, recursion through C traps before Python can raise `RecursionError`.
_STACK = 32 * MEBIBYTE
_INTERPRETER_BYTES = 48 * MEBIBYTE


def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.max_wasm_stack = _STACK
    # The engine is refused unless this is as large. The package has no setter, hence its pin.
    wasmtime._ffi.dll.wasmtime_config_async_stack_size_set(config.ptr(), ctypes.c_size_t(_STACK))
    return wasmtime.Engine(config)


def compile_worker(source: str, target: str) -> None:
    Path(target).write_bytes(Component.from_file(_engine(), source).serialize())


def serve(compiled: str, library: str) -> None:
    """This thread only listens, so that the process ends with the grader whatever a copy does."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.stack_size(_STACK + 4 * MEBIBYTE)
    host = _Host(compiled, library)
    threading.Thread(target=host.run, args=(lines,)).start()
    for line in sys.stdin.buffer:
        lines.put(line)
    # The grader may have been killed, leaving nobody else to do it.
    remove(os.getcwd())
    os._exit(0)


class _Host:
    def __init__(self, compiled: str, library: str) -> None:
        self._engine, self._library = _engine(), library
        if sys.platform == "win32":
            # It gains nothing from a mapped file, which Wine refuses.
            self._component = Component.deserialize(self._engine, Path(compiled).read_bytes())
        else:
            self._component = Component.deserialize_file(self._engine, compiled)
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        with self._linker.root() as root:
            root.add_func("announce", lambda _, at: _send(json.dumps({PROGRESS: at})))
            root.add_func("cpu-seconds", lambda _: time.process_time() / WASM_SLOWNESS)

    def run(self, lines: SimpleQueue[bytes]) -> None:
        try:
            while True:
                self._work(lines)
                _send(END)
        except wasmtime.WasmtimeError as error:
            os._exit(0 if "Exited with" in str(error) else TRAPPED)
        finally:
            os._exit(TRAPPED)

    def _work(self, lines: SimpleQueue[bytes]) -> None:
        line = lines.get().decode()
        with self._store(json.loads(line)) as store:
            ask = self._linker.instantiate(store, self._component).get_func(store, "ask")
            assert ask
            while line.strip() != END:
                if not (reply := ask(store, line)):
                    os._exit(OUT_OF_MEMORY)
                # A second line would be read as the next worker's.
                _send(reply.partition("\n")[0])
                line = lines.get().decode()

    def _store(self, policy: dict[str, Any]) -> wasmtime.Store:
        wasi = wasmtime.WasiConfig()
        wasi.preopen_dir(self._library, "/python", False)
        wasi.preopen_dir(str(interpreter.PACKAGE), "/0/pions", False)
        wasi.preopen_dir(policy["scratch"], "/scratch", True)
        store = wasmtime.Store(self._engine)
        store.set_wasi(wasi)
        store.set_limits(memory_size=policy["memory_bytes"] + _INTERPRETER_BYTES)
        return store


def _send(line: str) -> None:
    sys.stdout.buffer.write(line.encode("ascii", "replace") + b"\n")
    sys.stdout.buffer.flush()
