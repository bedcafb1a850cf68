"""Reads zip files within stated limits. Nothing is ever extracted under a member's name."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from pions._copies.model import Parts
from pions._copies.reading import Unreadable
from pions._text.decoding import file_name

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
    """Without the UTF-8 flag, macOS writes UTF-8 all the same and a French Windows cp850.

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
    """At most `member.file_size` bytes in all, whatever the compressed data would expand to."""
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
