"""The two whole confinements, and a machine that has neither."""

from importlib.util import find_spec

import pytest

# `scripts/check.py --long` builds and installs it.
WITH_WASM = [
    pytest.mark.long,
    pytest.mark.skipif(not find_spec("pions_wasm"), reason="needs pions-wasm"),
]
HOSTS = ["auto", pytest.param("wasm", marks=WITH_WASM)]


def with_wasm(test):
    for mark in WITH_WASM:
        test = mark(test)
    return test


# Makes this process and its children see a kernel with neither Landlock nor seccomp.
OLD_KERNEL = """
    import ctypes, platform, struct, sys
    seccomp = {"x86_64": 317, "aarch64": 277}[platform.machine()]
    load_number, jump_if_equal, give, allow, no_such_call = 0x20, 0x15, 0x06, 0x7FFF0000, 0x50026
    steps = [(load_number, 0, 0, 0), (jump_if_equal, 2, 0, 444), (jump_if_equal, 1, 0, seccomp),
             (give, 0, 0, allow), (give, 0, 0, no_such_call)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    assert prctl(38, word(1), word(0), word(0), word(0)) == 0
    assert prctl(22, word(2), struct.pack("HP", len(steps), ctypes.addressof(code))) == 0
"""
