"""Where the system cannot confine a worker, Python refuses the dangerous calls itself.

This stops a program that erases or overwrites files by mistake. It lives in the student's own
process, so it does not stop a determined one, and is never announced as if it did.
"""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Sequence
from typing import Any

_REFUSED = frozenset(
    """os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile subprocess.Popen
    _winapi.CreateProcess os.kill os.killpg socket.__new__ socket.getaddrinfo socket.gethostbyname
    os.link os.symlink os.chmod os.chown os.chflags shutil.rmtree _winapi.CreateJunction
    winreg.CreateKey winreg.OpenKey webbrowser.open""".split()  # noqa: SIM905
)
_CHANGED_PATHS = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.truncate", "os.utime", "sqlite3.connect"), 1),
    "os.mkdir": 1,
    **dict.fromkeys(("os.rename", "_winapi.CopyFile2"), 2),
}
"""For each event, how many of its first arguments name something that it changes."""
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT


def install(readable: Sequence[str], scratch: str) -> None:
    own = (_as_folder(scratch), _as_folder(os.devnull))
    visible = (*own, *map(_as_folder, readable))

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REFUSED:
            raise PermissionError(errno.EACCES, "Interdit pendant la correction")
        if event == "open":
            _require_within(own if arguments[2] & _WRITING else visible, arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            _require_within(visible, arguments[0] or ".")
        elif event in _CHANGED_PATHS:
            for path in arguments[: _CHANGED_PATHS[event]]:
                _require_within(own, path)

    sys.addaudithook(check)


def _require_within(folders: tuple[str, ...], path: Any) -> None:
    if not isinstance(path, int) and not _as_folder(os.fsdecode(path)).startswith(folders):
        raise PermissionError(errno.EACCES, "Interdit pendant la correction", path)


def _as_folder(path: str) -> str:
    return os.path.join(os.path.normcase(os.path.realpath(path)), "")
