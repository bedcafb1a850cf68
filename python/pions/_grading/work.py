"""What one student handed in, as the grader needs it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from pions._judge.finding import Attempt
from pions._judge.result import Result
from pions._runtime.loading import Survey
from pions._source.siblings import with_imports
from pions._source.source import Source


@dataclass(frozen=True)
class Evidence:
    """One candidate for an exercise, judged: a function, or what the games show."""

    result: Result
    attempt: Attempt | None = None
    """None for the games, and for a function that could not be loaded or called."""
    survey: Survey = field(default_factory=Survey)
    path: str = ""
    """Of the file that it is in."""


@dataclass(frozen=True)
class Version:
    """What one file gives for one exercise."""

    path: str
    result: Result


@dataclass(frozen=True)
class Choice:
    """What the teacher says to grade for one exercise."""

    path: str | None = None
    function: str | None = None
    """Such as "noter" or "Jeu.comparer"; a pair is written with a comma."""


@dataclass(frozen=True)
class Work:
    files: dict[str, Source]
    """By path."""
    shared: tuple[Source, ...] = ()
    """The teacher's modules."""
    data_files: dict[str, bytes] = field(default_factory=dict)
    """By path."""

    @cached_property
    def defined(self) -> dict[str, set[str]]:
        """The names of each distinct file's functions."""
        distinct: dict[tuple[object, ...], str] = {}
        for path, source in self.files.items():
            # Twins in two folders may import different modules.
            distinct.setdefault((_folder(path), source.cells), path)
        return {path: self.files[path].functions for path in distinct.values()}

    def path_of(self, name: str) -> str:
        """That of the file of this name, or else the first."""
        return next(
            (p for p, each in self.files.items() if each.name == name), next(iter(self.files))
        )

    def data_files_for(self, path: str) -> dict[str, bytes]:
        """By the paths that this program would use. Moodle flattens folders, so by name too."""
        folder = path.removesuffix(self.files[path].name)
        named = {other.rpartition("/")[2]: data for other, data in self.data_files.items()}
        below = (other for other in self.data_files if other.startswith(folder))
        return named | {other.removeprefix(folder): self.data_files[other] for other in below}

    def program(self, path: str, *, with_shared: bool = True) -> list[Source]:
        """The file, then those that it imports: the nearest of each name, the teacher's last."""
        others = [other for other in self.files if other != path]
        others.sort(key=lambda other: _folder(other) != _folder(path))
        nearest: dict[str, Source] = {}
        for source in (*map(self.files.__getitem__, others), *(self.shared if with_shared else ())):
            nearest.setdefault(source.name, source)
        return with_imports(self.files[path], list(nearest.values()))


def _folder(path: str) -> str:
    return path.rpartition("/")[0]
