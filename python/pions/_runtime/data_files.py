"""Lays a copy's data files in the worker's own folder, where its programs expect them."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path, PurePosixPath


def lay_out(files: dict[str, bytes]) -> None:
    """The paths start from the program's folder. Those that would leave it are left out."""
    for name, content in files.items():
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if parts and not any(part in ("..", "/") or ":" in part for part in parts):
            path = Path(*parts)
            # A name that this system refuses is one that the program cannot open either.
            with suppress(OSError, ValueError):
                if len(parts) > 1:
                    path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
