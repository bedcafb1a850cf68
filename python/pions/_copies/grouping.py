"""Decides whose each document is, from the layouts that platforms and teachers use.

Capytale's export holds the teacher's attachments, a `lastname_firstname` file for each student, and
a report.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from pions._copies.documents import PLATFORM_REPORT, extension, stem
from pions._copies.model import Copy, Document, Intake, Parts
from pions._source.source import Source, with_imports
from pions._text.people_names import natural_order, words

_OPENING = "Archive créée le"
# As in "3/28 : Nom Prénom (1G2) : corrigé (15/20)". Only the name counts.
_STUDENT = re.compile(r"^\d+/\d+ (?:: )?(.*?)(?: \(.*\) : .*)?$", re.MULTILINE)
_FAILED = re.compile(r"(?im)^\d+/\d+ .*\(erreur\)\s*$")
_NOT_EXPORTED = "Capytale n'a pas réussi à exporter cette copie : téléchargez-la de nouveau"
_SLUG = re.compile(r"[^\W_]+(?:[_-]+[^\W_]+)+")
_RANK = re.compile(r"\(\d+\)$")


def is_export(documents: list[Document], depth: int) -> bool:
    """Whether this is Capytale's export. A student may well write a `rapport.txt` too."""
    return any(
        len(each.place) == depth + 1 and each.text.startswith(_OPENING) for each in documents
    )


def attachments(files: list[Document], report: Document) -> set[Parts]:
    """The files that bear no listed student's name."""
    students = _STUDENT.findall(report.text)
    names = {each.place: _RANK.sub("", stem(each.place[-1])) for each in files}
    if students:
        outsiders = _unlisted(names, students)
    else:
        outsiders = {place for place, name in names.items() if not _SLUG.fullmatch(name)}
    follows_the_rule = len(outsiders) < len(files)
    return outsiders if follows_the_rule else set()


def _unlisted(names: dict[Parts, str], students: list[str]) -> set[Parts]:
    """Finds the files that belong to no listed student.

    Capytale may spell a name otherwise, so a student still without a file claims a near one.
    """
    listed, present = set(map(_letters, students)), set(map(_letters, names.values()))
    missing = [student for student in students if _letters(student) not in present]
    their_words = {word for student in missing for word in words(student)}
    is_unspellable = any(
        not _letters(student).isascii() or not _letters(student) for student in missing
    )

    def is_copy(name: str) -> bool:
        if _letters(name) in listed or not their_words.isdisjoint(words(name)):
            return True
        return is_unspellable and (not words(name) or bool(_SLUG.fullmatch(name)))

    return {place for place, name in names.items() if not is_copy(name)}


def _not_exported(report: Document) -> Iterator[Copy]:
    """Capytale's failure must not read as nothing handed in."""
    for line in _FAILED.findall(report.text):
        name = _STUDENT.findall(line.strip())[0]
        name = f"copie {line.partition('/')[0]}" if words(name) == ("erreur",) else name
        yield Copy(
            name, [Document((*report.place[:-1], name), reason=_NOT_EXPORTED, may_hold_code=True)]
        )


def _letters(name: str) -> str:
    """The same whatever the order of the words, and whatever became of their apostrophes."""
    return "".join(sorted("".join(words(name))))


_ANYONES_WORDS = {
    *("main", "tp", "td", "dm", "projet", "mastermind", "jeu", "untitled", "notebook", "script"),
    *("programme", "code", "fonctions", "outils", "test", "tests", "brouillon", "essai", "v"),
    *("version", "final", "finale", "ancien", "nouveau", "objectif", "somme", "partie"),
}
_PROJECT_FOLDERS = {
    *("src", "source", "sources", "lib", "modules", "utils", "outils", "regles", "interface"),
    *("test", "tests", "doc", "docs", "documentation", "data", "donnees", "sauvegardes"),
    *("image", "images", "img", "assets", "ressources", "resources", "sons", "polices"),
}


def is_one_project(
    files: list[Document], folders: Mapping[str, list[Document]], depth: int
) -> bool:
    """Whether it is a `main.py` with its packages and pictures, or a lone folder of `v1.py` and
    `final.py`.
    """
    programs = [each.source for each in files if each.source]
    imported = {name for source in programs for name in imports(source)}
    mains = [words(stem(source.name)) for source in programs if stem(source.name) not in imported]
    with_code = [name for name, inside in folders.items() if any(map(_may_be_code, inside))]
    packages = [name for name in with_code if name in imported]
    if any(name not in packages and not is_part_of_a_project(name) for name in with_code):
        return False
    has_its_layout = bool(folders) and all(
        name in packages or is_part_of_a_project(name) for name in folders
    )
    if all(map(names_nobody, mains)) and mains:
        return len(mains) == 1 or depth > 0 or has_its_layout
    return has_its_layout and bool(with_code) and len(mains) <= 1


def is_part_of_a_project(folder: str) -> bool:
    return " ".join(words(folder)) in _PROJECT_FOLDERS


def imports(source: Source) -> set[str]:

    return source.modules - {stem(source.name)}


def _may_be_code(document: Document) -> bool:
    return bool(document.source) or document.may_hold_code


def names_nobody(name: tuple[str, ...]) -> bool:
    """Whether a file's name is no person's.

    A number alone is a candidate's; beside a word such as "tp" it is a version's.
    """
    letters = {word for word in name if not word.isdigit()}
    return bool(letters) and letters <= _ANYONES_WORDS


_MOODLE = re.compile(r"(.*?)(?:_([0-9]{1,18}))?_assignsubmission_[a-z]+_?(.*)", re.DOTALL)
_QUOTED_FILE = re.compile(r"""["'/]([^"'/\n]{1,100}\.\w{1,5})["']""")
_NOTICE = re.compile(r"readme|lisez.?moi|licen[cs]e|sujet|[eé]nonc[eé]|consignes?", re.IGNORECASE)
_TEACHERS = "fichier fourni à toute la classe"
_FILES_OF_A_GROUP = 3
_GROUP = re.compile(
    r"\b(groupes?|group|grp?|classe|demi|section|t[dp] ?[a-z\d]|(1|2|t)[a-z]* ?\d)\b"
)
_SETTINGS = {"toml", "csv", "tsv", "xlsx", "xls", "ods"}


def group(
    documents: list[Document], label: str, functions: Collection[str], students: Iterable[str] = ()
) -> Intake:
    """Groups documents into copies.

    `label` names the folder or the zip, `functions` are those that may be graded, and `students`
    the names of the class list.
    """
    grouper = _Grouper(set(functions), [set(words(name)) for name in students])
    intake = grouper.intake
    intake.set_aside += [(each, each.reason) for each in documents if each.clutter]
    grouper.level(grouper.moodle([each for each in documents if not each.clutter]), 0, label)
    intake.copies.sort(key=lambda copy: (natural_order(copy.name), int(copy.moodle_id or 0)))
    _tell_namesakes_apart(intake.copies)
    return intake


class _Grouper:
    def __init__(self, functions: set[str], students: list[set[str]]) -> None:
        self.functions, self._students = functions, students
        self.intake = Intake()
        self._around_moodle: set[Parts] = set()

    def moodle(self, documents: list[Document]) -> list[Document]:
        """Takes what Moodle named, at whatever depth, and returns the rest."""
        copies: dict[tuple[str, str | None], Copy] = {}
        rest = []
        for document in documents:
            parts = (part for part in document.place if "_assignsubmission_" in part)
            found = _MOODLE.fullmatch(next(parts, ""))
            if not found:
                rest.append(document)
                continue
            name, identifier, original = found.groups()
            depth = document.place.index(found[0])
            self._around_moodle.update(document.place[: end + 1] for end in range(depth))
            if document.source and original and found[0] == document.place[-1]:
                document = replace(document, source=replace(document.source, name=original))
            shown = f"{name} {identifier}" if name == "Participant" else name
            copy = copies.setdefault(
                (name, identifier), Copy(shown, [], identifier, moodle_name=name)
            )
            copy.documents.append(document)
        self.intake.copies += copies.values()
        return rest

    def level(self, documents: list[Document], depth: int, label: str) -> None:
        """Shares out a folder that holds a class: each file or subfolder is a student's."""
        files = [each for each in documents if len(each.place) == depth + 1]
        folders: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            if len(document.place) > depth + 1:
                folders[document.place[depth]].append(document)
        report = next((each for each in files if each.place[-1].lower() == PLATFORM_REPORT), None)
        data = self._opened_by_all(files, documents)
        files = self._without_notices([each for each in files if each.place not in data])
        if len(folders) == 1 and not (files or data or report) and not self.intake.copies:
            ((name, inside),) = folders.items()
            inner = label if is_part_of_a_project(name) else _folder_name(name)
            return self.level(inside, depth + 1, inner)
        is_alone = not report and not self.intake.copies
        whole = files + [each for folder in folders.values() for each in folder]
        if is_alone and is_one_project(files, folders, depth) and not self._is_group(whole):
            self.intake.copies.append(Copy(label, [*whole, *data.values()]))
            return None
        owners = self._owners_of_modules(files)
        teachers = self._teachers([each for each in files if each.place not in owners], report)
        self.intake.set_aside += [(each, _TEACHERS) for each in data.values()]
        blank = Copy(
            "",
            [],
            shared=tuple(each.source for each in teachers.values() if each.source),
            shared_data=tuple(data.values()),
        )
        self._loose_files([each for each in files if each.place not in teachers], owners, blank)
        for name, inside in folders.items():
            holds_moodle = inside[0].place[: depth + 1] in self._around_moodle
            if holds_moodle or is_export(inside, depth + 1) or self._holds_students(inside, depth):
                self.level(inside, depth + 1, _folder_name(name))
            else:
                copy = replace(blank, name=_folder_name(name), documents=inside)
                self.intake.copies.append(replace(copy, may_be_a_group=self._may_be_a_group(copy)))
        if report and is_export([report], depth):
            self.intake.copies += _not_exported(report)
        return None

    def _holds_students(self, documents: list[Document], depth: int) -> bool:
        """Whether this folder is nobody's, and most of what is in it bears a listed name."""
        if not self._students or self._is_listed(_folder_name(documents[0].place[depth])):
            return False
        inner = {stem(each.place[depth + 1]) for each in documents if _may_be_code(each)}
        return 2 * sum(map(self._is_listed, inner)) > len(inner) > 1

    def _is_listed(self, name: str) -> bool:
        own = set(words(name))
        is_a_name = any(len(word) > 1 and word not in _ANYONES_WORDS for word in own)
        return is_a_name and any(own <= each or each <= own for each in self._students if each)

    def _may_be_a_group(self, copy: Copy) -> bool:
        """Whether files that do one job bear different names, in a folder that bears nobody's."""
        answers = [each for each, source in copy.programs if source.functions & self.functions]
        if len(answers) < 2 or self._is_listed(copy.name):
            return False
        names = [words(stem(copy.short_paths[each.path].partition("/")[0])) for each in answers]
        people = {name for name in names if len("".join(name)) > 2 and not names_nobody(name)}
        fewest = 2 if _GROUP.search(" ".join(words(copy.name))) else _FILES_OF_A_GROUP
        return len(people) >= fewest and self._is_group(answers, fewest)

    def _is_group(self, documents: list[Document], fewest: int = _FILES_OF_A_GROUP) -> bool:
        """Whether so many files define one function that they may be several students'."""
        programs = [each.source for each in documents if each.source]
        graded = (name for source in programs for name in source.functions)
        authors = Counter(name for name in graded if name in self.functions)
        return max(authors.values(), default=0) >= fewest

    def _opened_by_all(
        self, files: list[Document], documents: list[Document]
    ) -> dict[Parts, Document]:
        """The loose data files that half the programs name. One student cannot claim a list."""
        data = [each for each in files if each.data is not None]
        if not data:
            return {}
        programs = [each.source for each in documents if each.source]
        openers = Counter(name for source in programs for name in _quoted_files(source))
        enough = max(1, len(programs) / 2)
        return {each.place: each for each in data if openers[each.place[-1]] >= enough}

    def _without_notices(self, files: list[Document]) -> list[Document]:
        kept = []
        for document in files:
            name = document.place[-1]
            is_notice = not name or name.lower() == PLATFORM_REPORT or _NOTICE.fullmatch(stem(name))
            if not document.source and (is_notice or extension(name) in _SETTINGS):
                self.intake.set_aside.append((document, "ce n'est pas une copie"))
            else:
                kept.append(document)
        return kept

    def _teachers(self, files: list[Document], report: Document | None) -> dict[Parts, Document]:
        """Sets aside, among loose files, those that the teacher gave to the whole class."""
        importers = Counter(name for each in files if each.source for name in imports(each.source))
        outsiders = attachments(files, report) if report else set()
        teachers = {}
        for document in files:
            uses = importers[stem(document.place[-1])] if document.source else 0
            answers = document.source and document.source.functions & self.functions
            # One student who imports a classmate's file does not make it the teacher's.
            is_module = uses >= max(2, len(files) / 2) if answers else uses > 0
            if is_module or document.place in outsiders:
                teachers[document.place] = document
                self.intake.set_aside.append((document, _TEACHERS))
                if answers:
                    self.intake.warnings.append(
                        f"{document.path} est pris pour un fichier du professeur. Si c'est une "
                        "copie, placez-le dans un dossier au nom de l'élève."
                    )
        return teachers

    def _owners_of_modules(self, files: list[Document]) -> dict[Parts, str]:
        """Finds the loose files that are part of another's copy, such as `dan_regles.py`.

        One program alone needs it, and it bears that one's name, or holds answers under nobody's.
        """
        sources = [each.source for each in files if each.source]
        imported = {name for source in sources for name in imports(source)}
        users = defaultdict(list)
        for main in sources:
            if stem(main.name.rpartition("/")[2]) not in imported and imports(main):
                for module in with_imports(main, sources)[1:]:
                    users[module.name].append(stem(main.name.rpartition("/")[2]))
        owners = {}
        for document in files:
            if document.source and len(users[document.source.name]) == 1:
                (user,), name = users[document.source.name], words(stem(document.place[-1]))
                person = set(words(user)) - _ANYONES_WORDS
                has_answers = bool(document.source.functions & self.functions)
                if person and (person <= set(name) or (has_answers and names_nobody(name))):
                    owners[document.place] = user
        return owners

    def _loose_files(self, files: list[Document], owners: dict[Parts, str], blank: Copy) -> None:
        by_stem: dict[str, list[Document]] = defaultdict(list)
        for document in files:
            by_stem[owners.get(document.place, stem(document.place[-1]))].append(document)
        self.intake.copies += [
            replace(blank, name=name, documents=own) for name, own in by_stem.items()
        ]


def _folder_name(name: str) -> str:
    return name[: -len(".zip")] if extension(name) == "zip" else name


def _quoted_files(source: Source) -> set[str]:
    return {name for cell in source.cells for name in _QUOTED_FILE.findall(cell)}


def _tell_namesakes_apart(copies: list[Copy]) -> None:
    bearers = Counter(copy.name for copy in copies)
    taken = set(bearers)
    for copy in copies:
        if bearers[copy.name] > 1:
            name, rank = copy.name, 1
            copy.name = f"{name} ({copy.moodle_id or rank})"
            while copy.name in taken:
                rank += 1
                copy.name = f"{name} ({rank})"
            taken.add(copy.name)
