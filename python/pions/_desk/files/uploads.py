"""Takes in what the teacher drops: copies, a class list, Moodle's worksheet.

All the copies are kept in one zip, so nothing is ever extracted under a name that a student chose.
"""

from __future__ import annotations

import os
import shutil
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count as naturals
from pathlib import Path
from typing import IO, NamedTuple

from pions._classroom.default_scale import CANDIDATES
from pions._classroom.sheets.moodle import Worksheet
from pions._classroom.sheets.roster import read_roster
from pions._copies import grouping, walk
from pions._copies.documents import MEGABYTE, Unreadable, extension, stem
from pions._copies.grouping import group
from pions._copies.model import Copy, Parts
from pions._copies.walk import CLASS_LIMITS, numbered
from pions._desk.files.assignment_folder import COPIES, ROSTER, TABLES, WORKSHEET, Binder
from pions._text.french import count, listed, number
from pions._text.saving import draft_in, writing

MOODLE = "_assignsubmission_"


class Member(NamedTuple):
    content: tuple[int, int]
    """Its size and its checksum."""
    chunks: Callable[[], Iterable[bytes]]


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
def opened(path: Path, label: str) -> Iterator[Archive]:
    documents = walk.walk(path)
    is_export = any(grouping.is_export([each], len(each.place) - 1) for each in documents)
    with members_of(path) as members:
        yield Archive(members, group(documents, label, CANDIDATES).copies, is_export)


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
                    (entry.file_size, entry.CRC), chunks
                )
        yield members


def write_zip(path: Path, members: Mapping[Parts, Member]) -> None:
    with writing(path.parent), zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
        for place, member in members.items():
            with archive.open("/".join(place), "w") as target:
                target.writelines(chunks_of(place, member))


def chunks_of(place: Parts, member: Member) -> Iterator[bytes]:
    try:
        yield from member.chunks()
    except Unreadable as problem:
        raise ValueError(f"{'/'.join(place)} : {problem}. Rien n'a été changé.") from None


MAX_UPLOAD = 1_000 * MEGABYTE
MAX_FILES = 1_000
_NAMES_SHOWN = 5


class Upload(NamedTuple):
    name: str
    stream: IO[bytes]


def receive(binder: Binder, uploads: Sequence[Upload]) -> list[str]:
    """Says what became of each. A file that is refused changes nothing."""
    uploads = [Upload(walk.parts(each.name)[-1], each.stream) for each in uploads]
    tables = [each for each in uploads if f".{extension(each.name)}" in (*TABLES, ".xls")]
    zips = [each for each in uploads if extension(each.name) == "zip"]
    loose = [each for each in uploads if each not in (*tables, *zips)]
    said = [_take_table(binder, each) for each in tables]
    for each in zips:
        with _received(binder, each) as path:
            said.append(_take_copies(binder, path, stem(each.name)))
    if loose:
        with _received(binder, loose[0], partial(_zip, loose)) as path:
            said.append(_take_copies(binder, path, stem(loose[0].name), must_hold_code=False))
    return said


def files_of(binder: Binder, copy: Copy) -> dict[str, bytes]:
    """Gives a copy's files as they were handed in, for a teacher who must open or play them."""
    with binder.lock, opened(_class_zip(binder), COPIES) as archive:
        members = archive.files_of(copy)
        paths = {place: copy.short_paths.get("/".join(place), place[-1]) for place in members}
        return {paths[place]: b"".join(chunks_of(place, each)) for place, each in members.items()}


def remove_copy(binder: Binder, copy: Copy) -> None:
    with binder.lock, draft_in(binder.folder, ".zip") as draft:
        with opened(_class_zip(binder), COPIES) as old:
            gone = old.files_of(copy).keys()
            others = (
                d.place for c in old.copies if c.documents != copy.documents for d in c.documents
            )
            if not gone or any(place[: len(p)] == p for place in others for p in gone):
                raise ValueError("Cette copie ne peut pas être séparée des autres dans l'archive.")
            _rewrite(binder, draft, old, gone, {})
        _install(binder, draft if len(old.copies) > 1 else None)


@contextmanager
def _received(
    binder: Binder, upload: Upload, write: Callable[[IO[bytes]], None] | None = None
) -> Iterator[Path]:
    """The upload as a file, which messages call by the name that the teacher knows."""
    is_zip = write or extension(upload.name) == "zip"
    with draft_in(binder.folder, ".zip" if is_zip else "") as path:
        with writing(binder.folder / upload.name), path.open("wb") as target:
            (write or partial(shutil.copyfileobj, upload.stream))(target)
        try:
            yield path
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), upload.name)) from None


def _zip(uploads: Sequence[Upload], target: IO[bytes]) -> None:
    if len({each.name for each in uploads}) < len(uploads):
        raise ValueError("Deux de ces fichiers ont le même nom. Déposez-les l'un après l'autre.")
    with zipfile.ZipFile(target, "w") as archive:
        for each in uploads:
            with archive.open(each.name, "w") as member:
                shutil.copyfileobj(each.stream, member)


def _take_table(binder: Binder, upload: Upload) -> str:
    with _received(binder, upload) as path, binder.lock:
        students = count(len(read_roster(path).students), "élève")
        is_worksheet = Worksheet.recognise(path) is not None
        suffix = f".{extension(upload.name)}"
        name = ROSTER + (suffix if suffix in TABLES else ".csv")
        target = binder.folder / (f"{WORKSHEET}.csv" if is_worksheet else name)
        binder.put_away(binder.worksheet if is_worksheet else binder.roster)
        with writing(target):
            os.replace(path, target)
    return f"{'Formulaire Moodle' if is_worksheet else 'Liste de la classe'} : {students}."


def _take_copies(binder: Binder, path: Path, label: str, must_hold_code: bool = True) -> str:
    _unwrap(binder, path)
    with binder.lock, draft_in(binder.folder, ".zip") as draft:
        with ExitStack() as stack:
            new = stack.enter_context(opened(path, label))
            if not new.copies or (must_hold_code and not binder.copies and not _has_code(new)):
                raise ValueError(f"{path} ne contient aucune copie (.py ou .ipynb).")
            said = f"{count(len(new.copies), 'copie reçue', 'copies reçues')}."
            if binder.copies:
                old = stack.enter_context(opened(_class_zip(binder), COPIES))
                said = _merge(binder, draft, old, new)
            elif new.is_one_students:
                _merge(binder, draft, Archive({}, [], False), new)
        _install(binder, draft if draft.exists() else path)
    return said


def _has_code(archive: Archive) -> bool:
    return any(copy.programs for copy in archive.copies)


def _unwrap(binder: Binder, path: Path) -> None:
    """Unwraps a zip that holds nothing but another, as some mailers make."""
    with draft_in(binder.folder) as inner:
        with members_of(path) as members:
            if len(members) != 1 or extension((place := next(iter(members)))[-1]) != "zip":
                return
            if MOODLE in "/".join(place):
                return
            with writing(path), inner.open("wb") as target:
                target.writelines(chunks_of(place, members[place]))
        os.replace(inner, path)


def _merge(binder: Binder, draft: Path, old: Archive, new: Archive) -> str:
    """Merges two zips of copies. A platform's later export replaces the files of the same name."""
    level = () if old.is_one_students else old.wrapper
    arriving = {level + place: member for place, member in _placed(new, old, level).items()}
    known = {place: member.content for place, member in old.members.items()}
    changed = {p: member for p, member in arriving.items() if known.get(p) != member.content}
    replaced = changed.keys() & known.keys()
    _rewrite(binder, draft, old, replaced, changed)
    if not changed:
        return "Ces copies étaient déjà là."
    said = [f"{count(len(changed) - len(replaced), 'fichier ajouté', 'fichiers ajoutés')}."]
    if replaced:
        names = ["/".join(place[len(level) :]) for place in sorted(replaced)]
        said.append(f"Une nouvelle version remplace {listed(names, most=_NAMES_SHOWN)}.")
    return " ".join(said)


def _placed(new: Archive, old: Archive, level: Parts) -> dict[Parts, Member]:
    """Decides where each file goes among the students' files and folders."""
    wrapper = new.wrapper
    inside = {p[len(wrapper) :]: m for p, m in new.members.items() if p[: len(wrapper)] == wrapper}
    if new.is_one_students:
        return _in_own_folder(new.copies[0].name, inside, old, level)
    if old.is_from_capytale and not new.is_from_capytale:
        # A loose file that Capytale's report does not list would pass for the teacher's.
        return {(stem(p[0]), *p) if len(p) == 1 else p: member for p, member in inside.items()}
    return inside


def _in_own_folder(
    name: str, files: dict[Parts, Member], old: Archive, level: Parts
) -> dict[Parts, Member]:
    """Gives a late copy a folder of its own.

    Two late students may both send a "main.py": one copy never replaces another.
    """
    contents = {member.content for member in files.values()}
    for rank in naturals(1):
        free = name if rank == 1 else f"{name} ({rank})"
        theirs = {
            member.content
            for place, member in old.members.items()
            if len(place) > len(level) and free in (place[len(level)], stem(place[len(level)]))
        }
        if contents <= theirs:
            return {}
        if not theirs:
            break
    return {(free, *place): member for place, member in files.items()}


def _rewrite(
    binder: Binder, draft: Path, old: Archive, gone: Collection[Parts], added: dict[Parts, Member]
) -> None:
    kept = {place: member for place, member in old.members.items() if place not in gone}
    write_zip(draft, kept | added)
    try:
        walk.walk(draft)
    except ValueError as error:
        raise ValueError(str(error).replace(str(draft), "La classe")) from None
    if gone:
        write_zip(binder.former(f"{COPIES}.zip"), {place: old.members[place] for place in gone})


def _install(binder: Binder, path: Path | None) -> None:
    target = binder.folder / f"{COPIES}.zip"
    with writing(target):
        os.replace(path, target) if path else target.unlink()


def _class_zip(binder: Binder) -> Path:
    if not binder.copies or binder.copies.is_dir():
        raise ValueError(
            f"Les copies de ce devoir sont dans le dossier {binder.folder / COPIES} : c'est là "
            "qu'il faut les ouvrir, en ajouter ou en retirer."
        )
    return binder.copies
