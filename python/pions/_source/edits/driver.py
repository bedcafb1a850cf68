"""The one search for the fewest edits. An oracle says what is right: it parses, or it passes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol, TypeVar

from pions._core.grading import MOST_EDITS

_Version = TypeVar("_Version")


class Oracle(Protocol[_Version]):
    def next_versions(self, versions: list[_Version], edits: int) -> Iterator[_Version]:
        """Edits these versions once more, to `edits` in all, and yields those that improve."""

    def is_right(self, version: _Version) -> bool: ...

    def most_promising(self, versions: list[_Version], edits: int) -> list[_Version]:
        """Chooses the few that are worth another edit."""


def shortest_repairs(
    oracle: Oracle[_Version], start: _Version, edits_made: int = 0
) -> Iterator[_Version]:
    """Yields the right versions that take the fewest edits, as soon as each is found."""
    versions = [start]
    for edits in range(edits_made + 1, MOST_EDITS + 1):
        improved, is_repaired = [], False
        for version in oracle.next_versions(versions, edits):
            if oracle.is_right(version):
                is_repaired = True
                yield version
            else:
                improved.append(version)
        if is_repaired:
            return
        versions = oracle.most_promising(improved, edits)
