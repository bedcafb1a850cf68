"""What needs a person, in the order in which the teacher is taken through it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sized
from dataclasses import dataclass
from difflib import SequenceMatcher

from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.standing import State
from pions._copies.model import Document
from pions._desk.files.regrading import Marks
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
            # Which file counts is asked once for the whole copy.
            topic = "" if stop.group == _GROUP_OF[State.AMBIGUOUS] else stop.exercise
            key = (row.copy and row.copy.name, topic) if stop.item else rank
            if key not in found or (found[key].is_done and not stop.is_done):
                found[key] = stop
    return sorted(found.values(), key=lambda stop: stop.place)


def _stops(rank: int, row: Row) -> Iterator[ReviewItem]:
    if row.copy and not row.copy.programs:
        yield ReviewItem((_GROUP_OF[State.UNREADABLE], rank, -1), row, None)
    elif row.copy:
        for column, item in enumerate(row.items):
            if item.standing.state in _GROUP_OF and not item.is_outdated:
                yield ReviewItem((_GROUP_OF[item.standing.state], rank, column), row, item)


def waiting(book: Gradebook) -> list[ReviewItem]:
    return [stop for stop in stops(book) if not stop.is_done]


def strays(book: Gradebook) -> list[Row]:
    """The copies that no student of the list has."""
    return [row for row in book.rows if row.listed is False]


def unsure(book: Gradebook) -> list[Row]:
    return [row for row in book.rows if row.is_unsure]


def sharers(book: Gradebook) -> dict[str, list[str]]:
    """Gives, for each student, the others who have the same copy."""
    holders = defaultdict(list)
    for row in (each for each in book.rows if each.copy):
        holders[id(row.copy)].append(row.handle)
    return {own: [e for e in group if e != own] for group in holders.values() for own in group}


def changed(book: Gradebook) -> list[Row]:
    """Partners make one, since they have the same points."""
    first: dict[object, Row] = {}
    for row in (each for each in book.rows if each.outdated):
        first.setdefault(frozenset(each.key for each in row.outdated), row)
    return list(first.values())


def lost_to_moodle(marks: Marks) -> list[Row]:
    """Those whose mark has no line in the worksheet, while some line has no student."""
    worksheet, rows = marks.found.worksheet, marks.book.rows
    numbers = {each.moodle_id for each in worksheet.participants} if worksheet else set()
    lost = [e for e in rows if e.mark is not None and e.listed and e.moodle_id not in numbers]
    return lost if numbers - {row.moodle_id for row in rows} else []


def left_to_do(marks: Marks) -> int:
    book = marks.book
    lists: tuple[Sized, ...] = (
        waiting(book),
        strays(book),
        unsure(book),
        changed(book),
        book.waiting,
        lost_to_moodle(marks),
    )
    return sum(map(len, lists))


def compared(
    before: dict[str, list[str]], after: dict[str, list[str]]
) -> list[list[tuple[str, list[str], set[int]]]]:
    """Gives each version's files, each with its lines and the numbers of those that differ."""
    sides = [
        {name: "\n".join(cells).split("\n") for name, cells in each.items()}
        for each in (before, after)
    ]
    found = []
    for own, other in (sides, sides[::-1]):
        theirs = [line for lines in other.values() for line in lines]
        files = []
        for name, lines in own.items():
            blocks = SequenceMatcher(None, lines, other.get(name, theirs)).get_matching_blocks()
            same = {start + step + 1 for start, _, size in blocks for step in range(size)}
            files.append((name, lines, set(range(1, len(lines) + 1)) - same))
        found.append(files)
    return found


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
