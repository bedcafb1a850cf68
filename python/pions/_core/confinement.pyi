import sys
from collections.abc import Sequence
from typing import final

__all__ = ["confine"]

def confine(
    *,
    readable: Sequence[str],
    is_restricted: bool,
    scratch: str,
    address_space_bytes: int,
    file_bytes: int,
    cpu_seconds: int,
) -> list[str]: ...

if sys.platform == "win32":
    __all__ += ["Job"]

    @final
    class Job:
        def __new__(cls, process_id: int, memory_bytes: int) -> Job: ...
