"""Merges new copies into a class's: a student's new work takes the place of the former."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count as naturals

from pions._classroom.identity.match_people import Identity, match
from pions._classroom.register import Register
from pions._copies.documents import stem
from pions._copies.grouping import names_nobody
from pions._copies.model import Copy, Parts
from pions._desk.files.archive import MOODLE, Archive, Member
from pions._text.french import count, listed
from pions._text.people_names import words

_NAMES_SHOWN = 5
Members = dict[Parts, Member]


def counterparts(
    old: Archive, new: Archive, owners: Mapping[str, str]
) -> tuple[dict[str, Copy], dict[str, Copy]]:
    """Gives, by the name of a new copy, the one that it is a version of: surely, then perhaps.

    `owners` has the student of each copy that is one student's alone.
    """
    # Two late students may both send a "main.py".
    named = [
        each for each in new.copies if len(new.copies) > 1 or not names_nobody(words(each.name))
    ]
    people = [Identity((e.name, owners.get(e.name, e.name)), e.moodle_id) for e in old.copies]
    matches = match(people, [Identity((each.name,), each.moodle_id) for each in named])
    pairs = [
        (named[rank].name, old.copies[person], person) for person, rank in matches.pairs.items()
    ]
    sure = {name: copy for name, copy, person in pairs if person not in matches.partial}
    if len(new.copies) > 1:
        same = {(each.name, each.moodle_id): each for each in old.copies}
        sure |= {e.name: same[key] for e in named if (key := (e.name, e.moodle_id)) in same}
    return sure, {name: copy for name, copy, _ in pairs if name not in sure}


class Merge:
    def __init__(self, old: Archive, new: Archive, register: Register) -> None:
        self.members: Members = dict(old.members)
        self._old, self._new, self._register = old, new, register
        self._level = () if old.is_one_students else old.wrapper
        self._added: list[str] = []
        self._replaced: list[str] = []
        self._older: list[str] = []

    def take(self, known: Mapping[str, Copy]) -> None:
        """`known` gives the copy that each new one is a version of."""
        owned = {place for copy in self._new.copies for place in self._new.files_of(copy)}
        if not self._new.is_one_students:
            self._put({p: each for p, each in self._new.members.items() if p not in owned}, True)
        for copy in self._new.copies:
            if copy.name in known:
                self._replace(known[copy.name], copy)
            elif self._new.is_one_students:
                self._add_alone(copy)
            elif files := self._new.files_of(copy):
                self._put(files)
                self._added.append(copy.name)

    @property
    def told(self) -> str:
        said = [f"{count(len(self._added), 'copie reçue', 'copies reçues')}."] * bool(self._added)
        if self._replaced:
            said.append(f"Nouvelle version pour {listed(self._replaced, most=_NAMES_SHOWN)}.")
        if self._older:
            names = listed(self._older, most=_NAMES_SHOWN)
            said.append(f"Pour {names}, la version plus récente est gardée.")
        return " ".join(said) or "Ces copies étaient déjà là."

    def _put(self, files: Members, are_shared: bool = False) -> None:
        """Puts files where they are in their own zip, among the students' files and folders."""
        wrapper = self._new.wrapper
        # A loose file that Capytale's report does not list would pass for the teacher's.
        needs_a_folder = self._old.is_from_capytale and not (
            self._new.is_from_capytale or are_shared
        )
        for place, member in files.items():
            if place[: len(wrapper)] == wrapper:
                inner = place[len(wrapper) :]
                folder = (stem(inner[0]),) if needs_a_folder and len(inner) == 1 else ()
                self.members[(*self._level, *folder, *inner)] = member

    def _add_alone(self, copy: Copy) -> None:
        """Gives a late copy a folder of its own."""
        if any(e.work == copy.work and e.name.startswith(copy.name) for e in self._old.copies):
            return
        taken = {
            stem(place[len(self._level)]) for place in self.members if len(place) > len(self._level)
        }
        names = (copy.name if rank == 1 else f"{copy.name} ({rank})" for rank in naturals(1))
        self._in_folder(next(name for name in names if name not in taken), self._new, copy)
        self._added.append(copy.name)

    def _replace(self, former: Copy, copy: Copy) -> None:
        files = self._new.files_of(copy)
        if former.work == copy.work or not files:
            return
        ranks = [self._register.rank_of(former.name, each.work) for each in (copy, former)]
        if len(self._new.copies) > 1 and ranks[0] is not None and ranks[0] < (ranks[1] or 0):
            self._older.append(former.name)
            return
        self._replaced.append(former.name)
        for place in self._old.files_of(former):
            del self.members[place]
        if copy.moodle_name or (self._new.is_from_capytale and copy.name == former.name):
            self._put(files)
            return
        home = former.name
        if former.moodle_name:
            home = "_".join(filter(None, (former.moodle_name, former.moodle_id))) + f"{MOODLE}file_"
        # One file may be the new version of a part of a project.
        if len(copy.documents) == 1:
            self._in_folder(home, self._old, former, without=_superseded(former, copy))
        self._in_folder(home, self._new, copy)

    def _in_folder(
        self, name: str, archive: Archive, copy: Copy, without: frozenset[Parts] = frozenset()
    ) -> None:
        for place, member in archive.files_of(copy).items():
            if not any(each[: len(place)] == place for each in without):
                inner = copy.short_paths.get("/".join(place), place[-1]).split("/")
                self.members[(*self._level, name, *inner)] = member


def _superseded(former: Copy, copy: Copy) -> frozenset[Parts]:
    """Finds the files that this lone one replaces: of the same kind, or with the same functions."""
    (new,) = copy.documents
    same_kind = [each for each in former.documents if bool(each.source) == bool(new.source)]
    functions = new.source.functions if new.source else set()
    rivals = [each for each in same_kind if each.source and each.source.functions & functions]
    lost = [each for each in former.documents if each.may_hold_code and new.source]
    return frozenset(
        each.place for each in (*(same_kind if len(same_kind) == 1 else rivals), *lost)
    )


def split(archive: Archive, copy: Copy) -> Members:
    """Makes a copy of each file or folder of this one."""
    level, files = archive.wrapper[: len(copy.documents[0].place) - 2], archive.files_of(copy)
    members = {place: each for place, each in archive.members.items() if place not in files}
    for place, member in files.items():
        name, *rest = copy.short_paths.get("/".join(place), place[-1]).split("/")
        is_taken = any(
            stem(each[len(level)]) == stem(name)
            for each in archive.members
            if len(each) > len(level)
        )
        folder = f"{stem(name)} ({copy.name})" if is_taken else stem(name)
        members[(*level, folder, *(rest or [name]))] = member
    return members
