"""The zip that holds a class's copies. Nothing is extracted under a name that a student chose."""

from __future__ import annotations

import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pions._copies import grouping, walk
from pions._copies.documents import MEGABYTE, Unreadable, extension
from pions._copies.model import Copy, Parts
from pions._copies.walk import CLASS_LIMITS, numbered
from pions._text.french import number
from pions._text.saving import writing

MOODLE = "_assignsubmission_"


class Member(NamedTuple):
    content: tuple[int, int]
    """Its size and its checksum."""
    chunks: Callable[[], Iterable[bytes]]
    date: tuple[int, int, int, int, int, int]


class Archive(NamedTuple):
    members: dict[Parts, Member]
    copies: list[Copy]
    is_from_capytale: bool

    @property
    def is_one_students(self) -> bool:
        is_named = self.is_from_capytale or any(copy.moodle_name for copy in self.copies)
        return len(self.copies) == 1 and not is_named

    def files_of(self, copy: Copy) -> dict[Parts, Member]:
        """Lists the members that hold a copy.

        A document may be inside a member, which is then a zip.
        """
        starts = {
            each.place[: end + 1] for each in copy.documents for end in range(len(each.place))
        }
        return {place: member for place, member in self.members.items() if place in starts}

    @property
    def wrapper(self) -> Parts:
        """The folders that all the work is in."""
        places = [each.place[:-1] for copy in self.copies for each in copy.documents]
        shared: list[str] = []
        for first, *others in zip(*places):
            if MOODLE in first or extension(first) == "zip" or set(others) - {first}:
                break
            shared.append(first)
        return tuple(shared)


@contextmanager
def opened(
    path: Path, label: str, functions: Collection[str], students: Iterable[str]
) -> Iterator[Archive]:
    documents = walk.walk(path)
    is_export = any(grouping.is_export([each], len(each.place) - 1) for each in documents)
    with members_of(path) as members:
        copies = grouping.group(documents, label, functions, students).copies
        yield Archive(members, copies, is_export)


@contextmanager
def members_of(path: Path) -> Iterator[dict[Parts, Member]]:
    with path.open("rb") as stream:
        try:
            archive = walk.open_zip(stream)
        except Unreadable as problem:
            raise ValueError(f"{path} : {problem}.") from None
        entries = archive.infolist()
        if sum(each.file_size for each in entries) > CLASS_LIMITS.expanded_bytes:
            megabytes = number(CLASS_LIMITS.expanded_bytes // MEGABYTE)
            raise ValueError(f"{path} dépasse {megabytes} Mo, une fois décompressé.")
        members: dict[Parts, Member] = {}
        repeats: dict[Parts, int] = {}
        for entry, place in zip(entries, walk.places(entries)):
            if not walk.is_folder(entry):
                repeats[place] = repeats.get(place, 0) + 1
                chunks = partial(walk.chunks, archive, entry)
                members[numbered(place, repeats[place])] = Member(
                    (entry.file_size, entry.CRC), chunks, entry.date_time
                )
        yield members


def write_zip(path: Path, members: Mapping[Parts, Member]) -> None:
    with writing(path.parent), zipfile.ZipFile(path, "w") as archive:
        for place, member in members.items():
            entry = zipfile.ZipInfo("/".join(place), member.date)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as target:
                target.writelines(chunks_of(place, member))


def chunks_of(place: Parts, member: Member) -> Iterator[bytes]:
    try:
        yield from member.chunks()
    except Unreadable as problem:
        raise ValueError(f"{'/'.join(place)} : {problem}. Rien n'a été changé.") from None
