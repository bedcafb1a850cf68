"""Takes in what the teacher drops: copies, a class list, Moodle's worksheet. All, or nothing."""

from __future__ import annotations

import os
import shutil
import time
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from pions._classroom.default_scale import CANDIDATES
from pions._classroom.gradebook_rows import Row
from pions._classroom.identity.match_people import identity
from pions._classroom.register import Register
from pions._classroom.sheets.moodle import Worksheet, is_from_moodle
from pions._classroom.sheets.roster import read_roster, without_line
from pions._classroom.sheets.write_tables import french_csv
from pions._copies import walk
from pions._copies.documents import MEGABYTE, extension, stem
from pions._copies.model import Copy
from pions._desk.files import doubts
from pions._desk.files.archive import MOODLE, Archive, chunks_of, members_of, opened, write_zip
from pions._desk.files.assignment_folder import COPIES, ROSTER, TABLES, WORKSHEET, Binder
from pions._desk.files.hand_ins import Members, Merge, counterparts, split
from pions._text.french import count, listed
from pions._text.saving import Content, draft_in, writing

MAX_UPLOAD = 1_000 * MEGABYTE
MAX_FILES = 1_000
_NAMES_SHOWN = 3


class Upload(NamedTuple):
    name: str
    stream: IO[bytes]


class Drop:
    """Prepares changes to the class's files in drafts. Use it through `dropping`."""

    def __init__(self, binder: Binder, drafts: ExitStack, answer: str) -> None:
        self._binder, self._drafts, self._answer = binder, drafts, answer
        self.changes: dict[Path, Content] = {}
        self.said: list[str] = []
        self._open = drafts.enter_context(ExitStack())
        self._roster, self._worksheet, self._copies = binder.roster, binder.worksheet, binder.copies
        self._functions: Sequence[str] = CANDIDATES
        self._rows: list[Row] = []
        # What is broken, or missing, is no reason to refuse the file that may mend it.
        with suppress(ValueError, OSError):
            self._functions = [
                n for task in binder.assignment().tasks for n in task.functions
            ] or CANDIDATES
            self._rows = binder.read()[1].rows

    def take(self, uploads: Sequence[Upload], student: Row | None) -> None:
        """With a student, every file is theirs."""
        uploads = [Upload(walk.parts(each.name)[-1], each.stream) for each in uploads]
        tables = [
            e for e in uploads if f".{extension(e.name)}" in (*TABLES, ".xls") and not student
        ]
        zips = [each for each in uploads if extension(each.name) == "zip"]
        loose = [each for each in uploads if each not in (*tables, *zips)]
        for each in tables:
            with self._received(each) as path:
                self._take_table(each.name, path)
        for each in zips:
            with self._received(each) as path:
                self._take_copies(each.name, _unwrapped(path, self._draft(".zip")), student)
        if loose:
            self._take_copies(loose[0].name, _zipped(loose, self._draft(".zip")), student)
        if self._worksheet and (self._worksheet, self._copies) != (
            self._binder.worksheet,
            self._binder.copies,
        ):
            self._ask(
                doubts.about_a_worksheet(Worksheet.read(self._worksheet), self._known_copies())
            )

    def put_away(self, path: Path | None) -> None:
        if path and path.is_dir():
            raise _in_a_folder(path)
        if path:
            draft = self._draft("")
            with writing(path):
                shutil.copyfile(path, draft)
            self.changes |= {path: None, self._binder.former(path.name): draft}

    def strike(self, name: str, rank: int) -> None:
        path = self._binder.roster
        students = read_roster(path).students if path else []
        if not path or [each.name for each in students[rank : rank + 1]] != [name]:
            raise ValueError("La liste a changé. Rechargez la page.")
        if len(students) == 1:
            raise ValueError("Pour enlever le dernier nom, retirez la liste.")
        cells = without_line(path, students[rank].line)
        self.put_away(path)
        self.changes[path.with_suffix(".csv")] = french_csv(cells)

    def remove(self, copy: Copy) -> None:
        old = self.archive()
        gone = old.files_of(copy).keys()
        others = (d.place for c in old.copies if c.documents != copy.documents for d in c.documents)
        if not gone or any(place[: len(p)] == p for place in others for p in gone):
            raise ValueError("Cette copie ne peut pas être séparée des autres dans l'archive.")
        if len(old.copies) == 1:
            self.put_away(self._copies)
        else:
            self._rewrite(
                old, {place: each for place, each in old.members.items() if place not in gone}
            )

    def split(self, copy: Copy) -> None:
        old = self.archive()
        self._rewrite(old, split(old, copy))

    def archive(self) -> Archive:
        if self._copies and self._copies.is_dir():
            raise _in_a_folder(self._copies)
        return self._opened(self._copies, COPIES) if self._copies else Archive({}, [], False)

    def close_archives(self) -> None:
        """Windows renames no file that is open."""
        self._open.close()

    def _opened(self, path: Path, label: str) -> Archive:
        return self._open.enter_context(opened(path, label, self._functions, self._students()))

    def _students(self) -> list[str]:
        with suppress(ValueError):
            if path := self._roster or self._worksheet:
                return [each.name for each in read_roster(path).students]
        return []

    def _known_copies(self) -> list[Copy]:
        if self._copies and self._copies.is_file():
            return self.archive().copies
        return [row.copy for row in self._rows if row.copy]

    def _ask(self, questions: Iterable[doubts.Doubtful]) -> None:
        if not self._answer and (question := next(iter(questions), None)):
            raise question

    def _draft(self, suffix: str) -> Path:
        return self._drafts.enter_context(draft_in(self._binder.results, suffix))

    @contextmanager
    def _received(self, upload: Upload) -> Iterator[Path]:
        """Gives the upload as a file, which messages call by the name that the teacher knows."""
        path = self._draft(".zip" if extension(upload.name) == "zip" else "")
        with writing(self._binder.folder / upload.name), path.open("wb") as target:
            shutil.copyfileobj(upload.stream, target)
        try:
            yield path
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), upload.name)) from None

    def _take_table(self, file: str, path: Path) -> None:
        roster, worksheet = read_roster(path), None
        with suppress(ValueError):
            worksheet = Worksheet.recognise(path)
        if not worksheet and is_from_moodle(path):
            self._ask([doubts.about_a_scale(file)])
        known = self._students() or [each.name for each in self._known_copies()]
        if not all(identity(each).is_anonymous for each in roster.students):
            self._ask(doubts.about_a_list(file, roster, known))
        suffix = f".{extension(file)}"
        if worksheet:
            self.put_away(self._binder.worksheet)
            self._worksheet = self.changes[self._binder.folder / f"{WORKSHEET}.csv"] = path
        else:
            self.put_away(self._binder.roster)
            target = self._binder.folder / (ROSTER + (suffix if suffix in TABLES else ".csv"))
            self._roster = self.changes[target] = path
        kind = "Formulaire Moodle" if worksheet else "Liste de la classe"
        self.said.append(f"{kind} : {count(len(roster.students), 'élève')}.")

    def _take_copies(self, file: str, path: Path, student: Row | None) -> None:
        if self._answer == doubts.INSTEAD and self._copies == self._binder.copies:
            self.put_away(self._copies)
            self._copies = None
        old, new = self.archive(), self._opened(path, stem(file))
        if not new.copies:
            raise ValueError(f"{file} ne contient aucune copie (.py ou .ipynb).")
        if student:
            documents = [each for copy in new.copies for each in copy.documents]
            new = Archive(new.members, [Copy(student.name, documents)], False)
            known = {student.name: student.copy} if student.copy else {}
        else:
            self._ask(doubts.about_copies(file, new.copies, old.copies, self._students()))
            known = self._versions(old, new)
        versions = [(each, known[each.name]) for each in new.copies if each.name in known]
        self._ask(doubts.about_other_work(file, versions, self._functions))
        merge = Merge(old, new, Register.read(self._binder.results))
        merge.take(known)
        self.said.append(merge.told)
        if not old.members and not new.is_one_students:
            self._copies = self.changes[self._binder.folder / f"{COPIES}.zip"] = path
        elif _contents(merge.members) != _contents(old.members):
            self._rewrite(old, merge.members)

    def _versions(self, old: Archive, new: Archive) -> dict[str, Copy]:
        holders = Counter(row.copy.name for row in self._rows if row.copy)
        owners = {
            row.copy.name: row.name
            for row in self._rows
            if row.copy and holders[row.copy.name] == 1
        }
        sure, likely = counterparts(old, new, owners)
        self._ask(doubts.about_a_version(*each) for each in likely.items())
        return sure | likely if self._answer == doubts.AS_A_VERSION else sure

    def _rewrite(self, old: Archive, members: Members) -> None:
        draft = self._draft(".zip")
        write_zip(draft, members)
        try:
            walk.walk(draft)
        except ValueError as error:
            raise ValueError(str(error).replace(str(draft), "La classe")) from None
        self._copies = self.changes[self._binder.folder / f"{COPIES}.zip"] = draft
        kept = {(place[-1], each.content) for place, each in members.items()}
        if gone := {
            p: each for p, each in old.members.items() if (p[-1], each.content) not in kept
        }:
            self.changes[self._binder.former(f"{COPIES}.zip")] = former = self._draft(".zip")
            write_zip(former, gone)


@contextmanager
def dropping(binder: Binder, label: str, answer: str = "") -> Iterator[Drop]:
    """Raises `Doubtful` if the teacher must first be asked. `answer` is what they said."""
    with binder.lock, ExitStack() as drafts:
        drop = Drop(binder, drafts, answer)
        try:
            yield drop
        finally:
            drop.close_archives()
        binder.change(label, drop.changes)


def label_of(uploads: Sequence[Upload]) -> str:
    return f"le dépôt de {listed((each.name for each in uploads), most=_NAMES_SHOWN)}"


def files_of(binder: Binder, copy: Copy) -> dict[str, bytes]:
    """Gives a copy's files as they were handed in, for a teacher who must open or play them."""
    path = binder.copies
    if not path or path.is_dir():
        paths = {
            copy.short_paths[e.path]: binder.folder.joinpath(COPIES, *e.place)
            for e in copy.documents
        }
        return {
            name: each.read_bytes()
            for name, each in paths.items()
            if each.is_file() and not each.is_symlink()
        }
    with binder.lock, members_of(path) as every:
        members = Archive(every, [], False).files_of(copy)
        names = {place: copy.short_paths.get("/".join(place), place[-1]) for place in members}
        return {names[place]: b"".join(chunks_of(place, each)) for place, each in members.items()}


def _contents(members: Members) -> object:
    return {place: each.content for place, each in members.items()}


def _zipped(uploads: Sequence[Upload], path: Path) -> Path:
    if len({each.name for each in uploads}) < len(uploads):
        raise ValueError("Deux de ces fichiers ont le même nom. Déposez-les l'un après l'autre.")
    with writing(path.parent), zipfile.ZipFile(path, "w") as archive:
        for each in uploads:
            with archive.open(zipfile.ZipInfo(each.name, time.localtime()[:6]), "w") as member:
                shutil.copyfileobj(each.stream, member)
    return path


def _unwrapped(path: Path, inner: Path) -> Path:
    """Unwraps a zip that holds nothing but another, as some mailers make."""
    with members_of(path) as members:
        place = next(iter(members), ("",))
        if len(members) != 1 or extension(place[-1]) != "zip" or MOODLE in "/".join(place):
            return path
        with writing(path), inner.open("wb") as target:
            target.writelines(chunks_of(place, members[place]))
    os.replace(inner, path)
    return path


def _in_a_folder(path: Path) -> ValueError:
    return ValueError(
        f"Les copies de ce devoir sont dans le dossier {path} : c'est là qu'il faut en ajouter ou "
        "en retirer."
    )
