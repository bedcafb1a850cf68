"""What needs a person, in the order in which the teacher is taken through it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.standing import State
from pions._copies.model import Document
from pions._text.people_names import sorted_words

GROUPS = ("À vérifier", "Plusieurs versions", "Copies illisibles", "À noter à la main")
_GROUP_OF = {
    State.TO_CHECK: 0,
    State.FAULT: 0,
    State.AMBIGUOUS: 1,
    State.UNREADABLE: 2,
    State.MANUAL: 3,
}
_CLOSE_NAMES = 0.7


@dataclass(frozen=True)
class ReviewItem:
    """An exercise of a copy that the grader left to the teacher."""

    place: tuple[int, int, int]
    """The ranks of its group, its row and its exercise."""
    row: Row
    item: Item | None
    """None when no file could be read, so the whole copy is to be marked."""

    @property
    def group(self) -> int:
        return self.place[0]

    @property
    def exercise(self) -> str:
        return self.item.task.name if self.item else ""

    @property
    def is_done(self) -> bool:
        return self.row.mark is not None or (self.item is not None and self.item.points is not None)


def stops(book: Gradebook) -> list[ReviewItem]:
    """Partners make one stop, since they get the same points."""
    found: dict[object, ReviewItem] = {}
    for rank, row in enumerate(book.rows):
        for stop in _stops(rank, row):
            key = (row.copy and row.copy.name, stop.exercise) if stop.item else rank
            if key not in found or (found[key].is_done and not stop.is_done):
                found[key] = stop
    return sorted(found.values(), key=lambda stop: stop.place)


def _stops(rank: int, row: Row) -> Iterator[ReviewItem]:
    if row.copy and not row.copy.programs:
        yield ReviewItem((_GROUP_OF[State.UNREADABLE], rank, -1), row, None)
    elif row.copy:
        for column, item in enumerate(row.items):
            if item.standing.state in _GROUP_OF:
                yield ReviewItem((_GROUP_OF[item.standing.state], rank, column), row, item)


def waiting(book: Gradebook) -> list[ReviewItem]:
    return [stop for stop in stops(book) if not stop.is_done]


def strays(book: Gradebook) -> list[Row]:
    """The copies that no student of the list has."""
    return [row for row in book.rows if row.listed is False]


def unsure(book: Gradebook) -> list[Row]:
    return [row for row in book.rows if row.is_unsure]


def left_to_do(book: Gradebook) -> int:
    return len(waiting(book)) + len(strays(book)) + len(unsure(book))


def likeliest(stray: Row, book: Gradebook) -> Row | None:
    """The student without a copy whose name is closest, to be offered and never assumed."""
    by_closeness = defaultdict(list)
    for row in (each for each in book.rows if not each.copy):
        closeness = SequenceMatcher(None, sorted_words(stray.name), sorted_words(row.name)).ratio()
        by_closeness[closeness].append(row)
    best = max(by_closeness, default=0)
    return by_closeness[best][0] if best >= _CLOSE_NAMES and len(by_closeness[best]) == 1 else None


def paired_by_hand(book: Gradebook) -> list[Row]:
    return [row for row in book.rows if any(each.copy for each in row.adjustments)]


def marked_lines(document: Document, item: Item | None) -> dict[int, set[int]]:
    """Gives the lines that the report points to, by cell counted from 1."""
    if item is None:
        return {}
    lines = defaultdict(set)
    for version in item.standing.versions:
        result = version.result
        stop = result.counterexample.line if result.counterexample else None
        pointed = [pointer.line for pointer in result.pointers] or [*filter(None, [stop])]
        for line in (*pointed, *result.likely_lines):
            place = line.location
            if document.source and place.file.rpartition("/")[2] == document.source.name:
                is_twin = version.path != document.path and version.path.endswith(place.file)
                if not is_twin:
                    lines[place.cell or 1].add(place.line)
    return dict(lines)


def functions(row: Row) -> list[str]:
    programs = row.copy.programs if row.copy else []
    return sorted({name for _, source in programs for name in source.functions})
