"""What finding and reading hand on."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from pions._source.source import Source

Parts = tuple[str, ...]
"""A path below COPIES, in which an archive counts as a folder."""

_MOODLE_PREFIX = re.compile(r"^[^/]*_assignsubmission_file(?:_?/|_)(?=[^/])")


@dataclass(frozen=True)
class Document:
    """One file, or one skipped folder. It has either a `source` or a French `reason`."""

    place: Parts
    source: Source | None = None
    written: tuple[str, ...] = ()
    """The cells as the student wrote them, magics included."""
    reason: str = ""
    clutter: bool = False
    """Left by a tool, and nobody's work."""
    may_hold_code: bool = False
    """Unread, though it could hold the functions: a damaged notebook, and not a picture."""
    text: str = ""
    """The contents of a platform's report."""
    data: bytes | None = None
    """The contents of a small file that a program may open, such as a list of colours."""
    checksum: int = field(default=0, repr=False)
    date: str = field(default="", repr=False, compare=False)
    """When it was last saved, as "2026-01-31 14:05". Neither changes what running it gives."""

    @property
    def path(self) -> str:
        return "/".join(self.place)


@dataclass
class Copy:
    """All that one student, or one group, handed in."""

    name: str
    documents: list[Document]
    moodle_id: str | None = None
    """The number in its name: a participant's, or a group's."""
    shared: tuple[Source, ...] = ()
    """The teacher's modules, which lie beside the copies."""
    shared_data: tuple[Document, ...] = ()
    """The teacher's data files."""
    moodle_name: str | None = None
    """The student or the group, as Moodle spelt it."""
    may_be_a_group: bool = False
    """A folder whose files may each be a student's."""

    @cached_property
    def work(self) -> str:
        """A fingerprint of what was handed in, without names, dates or a notebook's outputs."""
        contents = sorted(ascii(each.written or each.checksum) for each in self.documents)
        return hashlib.sha256("".join(contents).encode()).hexdigest()[:8]

    @property
    def date(self) -> str:
        return max(document.date for document in self.documents)

    @cached_property
    def programs(self) -> list[tuple[Document, Source]]:
        """Each with its source, whose name starts with its folders if those are packages."""
        sources = [(each, each.source) for each in self.documents if each.source]
        imported = {module for _, source in sources for module in source.modules}
        programs = []
        for document, source in sources:
            packages = list(takewhile(imported.__contains__, reversed(document.place[:-1])))
            name = "/".join([*reversed(packages), source.name])
            programs.append((document, replace(source, name=name)))
        return programs

    @cached_property
    def short_paths(self) -> dict[str, str]:
        """Each document's path without the folders that they all share, or Moodle's prefix."""
        places = [document.place for document in self.documents]
        shared = next(
            (rank for rank, parts in enumerate(zip(*places)) if len(set(parts)) > 1), None
        )
        start = min(map(len, places)) - 1 if shared is None else shared
        return {
            each.path: _MOODLE_PREFIX.sub("", "/".join(each.place[start:])) or each.path
            for each in self.documents
        }

    @property
    def unread(self) -> list[Document]:
        return [document for document in self.documents if not document.source]


@dataclass
class Intake:
    """Every document is in one copy, or is set aside with its reason."""

    copies: list[Copy] = field(default_factory=list)
    set_aside: list[tuple[Document, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
