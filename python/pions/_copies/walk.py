"""Visits every file of a folder or a zip, archives within archives too, within stated limits.

Nothing is ever extracted to disk.
"""

from __future__ import annotations

import io
import os
import re
import stat
import tempfile
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from pions._copies.documents import MAX_FILE_BYTES, MEGABYTE, Unreadable, extension, read
from pions._copies.model import Document, Parts
from pions._text.decoding import file_name
from pions._text.french import number

_CHUNK = 1 << 18
_MAX_DIRECTORY_BYTES = 10_000_000
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
# What `zipfile` raises on damaged input.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(_SmallReads(stream))
    except (*_DAMAGE, OverflowError):
        raise Unreadable("archive abîmée ou incomplète") from None


def places(members: list[zipfile.ZipInfo]) -> list[Parts]:
    return [parts(_name(member)) for member in members]


def _name(member: zipfile.ZipInfo) -> str:
    """Decodes a member's name.

    Without the UTF-8 flag, macOS writes UTF-8 all the same and a French Windows cp850.

    `zipfile` takes both for cp437.
    """
    raw = member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_NAME else "cp437")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp850")


def parts(name: str) -> Parts:
    found = re.split(r"[/\\]", file_name(name))
    return tuple(part for part in found if part not in ("", ".", "..")) or ("sans nom",)


def is_folder(member: zipfile.ZipInfo) -> bool:
    return member.orig_filename.endswith(("/", "\\"))


def chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yields at most `member.file_size` bytes, whatever the compressed data would expand to."""
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("fichier protégé par un mot de passe")
    # `zipfile` puts no bound on one step of bzip2 or LZMA.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("mode de compression inhabituel : décompressez d'abord l'archive")
    try:
        with archive.open(member) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk
    except (*_DAMAGE, OverflowError):
        raise Unreadable("fichier abîmé dans l'archive") from None


class _SmallReads(io.RawIOBase):
    """`zipfile` loads the list of members in one read, before they can be counted."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_DIRECTORY_BYTES:
            raise Unreadable("cette archive contient trop de fichiers")
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def seekable(self) -> bool:
        return True


MAX_NESTED_ARCHIVES = 4
MAX_FOLDER_DEPTH = 40
MAX_CLASS_DATA, MAX_FOLDER_DATA = 200 * MEGABYTE, 10 * MEGABYTE

_TOOL_FOLDERS = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv"}
_TOOL_FILES = {"thumbs.db", "desktop.ini"}
_HIDDEN = {
    *(".git", ".svn", ".idea", ".vscode", ".venv", ".spyproject", ".virtual_documents"),
    *(".ipynb_checkpoints", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *(".ds_store", ".gitignore", ".gitkeep", ".directory"),
}
_CLUTTER = "créé par un logiciel, pas par un élève"
_RESULTS = ("resultats.json", "notes.csv", "index.html")


@dataclass(frozen=True)
class Limits:
    files: int
    expanded_bytes: int
    code_characters: int


CLASS_LIMITS = Limits(50_000, 2_000 * MEGABYTE, 60_000_000)
INNER_ARCHIVE_LIMITS = Limits(10_000, 200 * MEGABYTE, 10_000_000)


@dataclass(frozen=True)
class _UnreadFile:
    """A file that has not been read yet."""

    place: Parts
    size: int
    chunks: Callable[[], Iterable[bytes]]
    date: str
    checksum: int | None = None
    """A zip knows it already."""


class _Budget:
    """What a class, or one archive inside it, has used of its limits."""

    def __init__(self, limits: Limits, parent: _Budget | None = None) -> None:
        self.limits, self.parent = limits, parent
        self.files = self.expanded = self.code = 0
        self.data: Counter[Parts] = Counter() if parent is None else parent.data
        """Bytes kept in memory, by folder."""

    def keeps(self, place: Parts, size: int) -> bool:
        """Whether the class and the file's folder have room for a data file, which then counts."""
        folder = place[:-1] or place
        if self.data[()] + size > MAX_CLASS_DATA or self.data[folder] + size > MAX_FOLDER_DATA:
            return False
        self.data.update({(): size, folder: size})
        return True

    def spend(self, *, files: int = 0, expanded: int = 0, code: int = 0) -> None:
        self.files += files
        self.expanded += expanded
        self.code += code
        if self.files > self.limits.files:
            raise _Exhausted(self, f"plus de {number(self.limits.files)} fichiers")
        if self.expanded > self.limits.expanded_bytes:
            megabytes = number(self.limits.expanded_bytes // MEGABYTE)
            raise _Exhausted(self, f"plus de {megabytes} Mo à lire")
        if self.code > self.limits.code_characters:
            raise _Exhausted(self, f"plus de {number(self.limits.code_characters)} signes de code")
        if self.parent:
            self.parent.spend(files=files, expanded=expanded, code=code)


class _Exhausted(Exception):
    def __init__(self, budget: _Budget, excess: str) -> None:
        super().__init__(excess)
        self.budget = budget


def walk(root: Path, excluded: Collection[Path] = ()) -> list[Document]:
    """Gives every document under `root`, sorted.

    `excluded` holds the run's own files and folder.
    """
    budget = _Budget(CLASS_LIMITS)
    try:
        if stat.S_ISDIR(root.stat().st_mode):
            own = {path.resolve() for path in excluded}
            documents = _read_all(list(_folder(root.resolve(), (), own, budget)), budget, 0)
        elif extension(root.name) == "zip":
            with root.open("rb") as stream:
                documents = _archive(stream, (), budget, 1)
        else:
            documents = _read_all([_disk_entry(root, (file_name(root.name),))], budget, 0)
    except Unreadable as problem:
        raise ValueError(f"{root} : {problem}.") from None
    except _Exhausted as excess:
        raise ValueError(
            f"{root} dépasse les limites ({excess}). Corrigez les copies en plusieurs fois."
        ) from None
    return sorted(documents, key=lambda document: document.place)


def _folder(
    folder: Path, place: Parts, own: set[Path], budget: _Budget
) -> Iterator[_UnreadFile | Document]:
    for name in sorted(os.listdir(folder)):
        budget.spend(files=1)
        path, inner = folder / name, (*place, file_name(name))
        try:
            if _is_clutter(name):
                yield Document(inner, reason=_CLUTTER, clutter=True)
            elif path in own or (path.is_dir() and _holds_results(path)):
                yield Document(inner, reason="fichier de la correction elle-même", clutter=True)
            elif path.is_symlink() or not (path.is_dir() or path.is_file()):
                # A link in a student's folder could point to another copy.
                raise Unreadable("c'est un lien ou un fichier spécial, qui n'est pas suivi")
            elif path.is_file():
                yield _disk_entry(path, inner)
            elif len(inner) >= MAX_FOLDER_DEPTH:
                raise Unreadable(f"plus de {MAX_FOLDER_DEPTH} dossiers l'un dans l'autre")
            else:
                yield from list(_folder(path, inner, own, budget)) or [_empty_folder(inner)]
        except Unreadable as problem:
            yield Document(inner, reason=str(problem), may_hold_code=True)
        except OSError:
            yield Document(inner, reason="lecture impossible (accès refusé)", may_hold_code=True)


def _empty_folder(place: Parts) -> Document:
    return Document((*place, ""), reason="dossier vide")


def _holds_results(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _RESULTS)


def _disk_entry(path: Path, place: Parts) -> _UnreadFile:
    def chunks() -> Iterator[bytes]:
        try:
            with path.open("rb") as stream:
                yield from iter(partial(stream.read, 1 << 18), b"")
        except OSError:
            raise Unreadable("lecture impossible (accès refusé)") from None

    status = path.stat()
    return _UnreadFile(
        place, status.st_size, chunks, _date(time.localtime(max(status.st_mtime, 0)))
    )


def _date(moment: Sequence[int]) -> str:
    return "{:04}-{:02}-{:02} {:02}:{:02}".format(*moment)


def _is_clutter(name: str) -> bool:
    name = name.lower()
    is_leftover = name.startswith(("._", "~$", ".~lock.")) or name.endswith(("~", ".pyc"))
    return is_leftover or name in _TOOL_FOLDERS or name in _TOOL_FILES or name in _HIDDEN


def _archive(stream: IO[bytes], place: Parts, budget: _Budget, depth: int) -> list[Document]:
    with open_zip(stream) as archive:
        members = archive.infolist()
        budget.spend(files=len(members))
        found: dict[Parts, _UnreadFile | Document] = {}
        repeats: dict[Parts, int] = {}
        folders = set()
        for member, whole in zip(members, places(members)):
            inner = whole[: MAX_FOLDER_DEPTH + 1]
            clutter = next((end for end, part in enumerate(inner, 1) if _is_clutter(part)), 0)
            if clutter:
                inner = inner[:clutter]
                found[inner] = Document(place + inner, reason=_CLUTTER, clutter=True)
            elif is_folder(member):
                folders.add(inner)
            else:
                repeats[inner] = repeats.get(inner, 0) + 1
                inner = numbered(inner, repeats[inner])
                content = partial(chunks, archive, member)
                date = _date(member.date_time)
                found[inner] = _UnreadFile(
                    place + inner, member.file_size, content, date, member.CRC
                )
        filled = {inner[:end] for inner in (*found, *folders) for end in range(len(inner))}
        empty = [_empty_folder(place + folder) for folder in folders - filled]
        return _read_all([*found.values(), *empty], budget, depth)


def numbered(place: Parts, occurrence: int) -> Parts:
    """Numbers a name that comes again. A zip can hold one name twice."""
    if occurrence == 1:
        return place
    name, dot, suffix = place[-1].partition(".")
    return (*place[:-1], f"{name} ({occurrence}){dot}{suffix}")


def _read_all(found: list[_UnreadFile | Document], budget: _Budget, depth: int) -> list[Document]:
    documents = [each for each in found if isinstance(each, Document)]
    entries = [each for each in found if isinstance(each, _UnreadFile)]
    for entry in entries:
        if extension(entry.place[-1]) != "zip":
            documents.append(_file(entry, budget))
        elif len(entries) == 1 or budget.parent:
            # A mere wrapping, or a part of an archive that has its own limits already.
            documents += _inner_archive(entry, budget, depth + 1)
        else:
            documents += _contained_archive(entry, budget, depth + 1)
    return documents


def _file(entry: _UnreadFile, budget: _Budget) -> Document:
    def load(limit: int) -> bytes:
        if entry.size > limit:
            raise Unreadable(f"fichier trop gros (plus de {limit // MEGABYTE} Mo)")
        budget.spend(expanded=entry.size)
        return b"".join(entry.chunks())

    document = replace(read(entry.place, load), checksum=_checksum(entry), date=entry.date)
    budget.spend(code=sum(map(len, document.written)) + len(document.text))
    if document.data and not budget.keeps(entry.place, len(document.data)):
        return replace(document, data=None, reason="trop de données : ce fichier n'a pas été lu")
    return document


def _checksum(entry: _UnreadFile) -> int:
    """Gives the one that a zip would hold. A very large file is known by its size."""
    if entry.size > MAX_FILE_BYTES:
        return entry.size
    if entry.checksum is not None:
        return entry.checksum
    checksum = 0
    with suppress(Unreadable):
        for chunk in entry.chunks():
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def _contained_archive(entry: _UnreadFile, parent: _Budget, depth: int) -> list[Document]:
    """Opens an archive within another.

    An archive that passes its own limits costs one copy, and not the class.
    """
    budget = _Budget(INNER_ARCHIVE_LIMITS, parent)
    code_before = parent.code
    try:
        return _inner_archive(entry, budget, depth)
    except _Exhausted as excess:
        if excess.budget is not budget:
            raise
        parent.code = code_before
        return [Document(entry.place, reason=f"archive trop grosse ({excess})", may_hold_code=True)]


def _spool(entry: _UnreadFile, spool: IO[bytes]) -> None:
    try:
        for chunk in entry.chunks():
            spool.write(chunk)
    except OSError:
        raise OSError(
            f"Impossible d'ouvrir {entry.place[-1]} : il n'y a plus de place dans "
            f"{tempfile.gettempdir()}."
        ) from None


def _inner_archive(entry: _UnreadFile, budget: _Budget, depth: int) -> list[Document]:
    refused = Document(entry.place, reason="archive vide")
    try:
        if depth > MAX_NESTED_ARCHIVES:
            raise Unreadable(f"plus de {MAX_NESTED_ARCHIVES} archives l'une dans l'autre")
        budget.spend(expanded=entry.size)
        with tempfile.SpooledTemporaryFile(8 * MEGABYTE) as spool:
            _spool(entry, spool)
            return _archive(spool, entry.place, budget, depth) or [refused]
    except Unreadable as problem:
        return [replace(refused, reason=str(problem), may_hold_code=True)]
