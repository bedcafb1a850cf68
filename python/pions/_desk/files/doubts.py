"""Says what a dropped file seems to be, when it may not be what the teacher thinks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pions._classroom.identity.match_people import Identity, match
from pions._classroom.sheets.moodle import Worksheet
from pions._classroom.sheets.roster import Roster
from pions._copies.model import Copy
from pions._text.french import count, listed
from pions._text.people_names import sorted_words, words

ANYWAY, AS_A_VERSION, INSTEAD = "oui", "version", "remplacer"
_NAMES_SHOWN, _FEWEST_TO_TELL = 4, 3


class Doubtful(Exception):
    """Nothing has been changed. `choices` gives the words of each possible answer."""

    def __init__(self, question: str, choices: dict[str, str]) -> None:
        self.question, self.choices = question, choices


def about_a_list(file: str, roster: Roster, known: Sequence[str]) -> Iterator[Doubtful]:
    """`known` are the names of the former list, or else of the copies."""
    names = [each.name for each in roster.students]
    take = {ANYWAY: "En faire la liste de la classe"}
    read = f"On y lit {listed(names, most=_NAMES_SHOWN)}."
    are_known = _overlaps(names, known)
    if not are_known and 2 * sum(len(words(name)) > 1 for name in names) < len(names):
        yield Doubtful(f"{file} ne ressemble pas à une liste d'élèves. {read}", take)
    elif not are_known and len(known) >= _FEWEST_TO_TELL:
        yield Doubtful(f"{file} semble être la liste d'une autre classe. {read}", take)


def about_a_scale(file: str) -> Doubtful:
    return Doubtful(
        f"{file} est le formulaire d'un devoir Moodle qui n'est pas noté en points : il ne peut "
        "pas être rempli. Dans les paramètres du devoir, choisissez le type de note « Point ».",
        {ANYWAY: "N'y prendre que les noms"},
    )


def about_a_worksheet(worksheet: Worksheet, copies: Sequence[Copy]) -> Iterator[Doubtful]:
    """Moodle numbers its participants anew for each assignment."""
    participants = worksheet.participants
    numbers = {each.moodle_id for each in participants}
    sent = [] if any(each.group for each in participants) else [e for e in copies if e.moodle_id]
    if 2 * sum(each.moodle_id in numbers for each in sent) < len(sent):
        yield Doubtful(
            "Le formulaire Moodle et les copies semblent venir de deux devoirs différents : leurs "
            "identifiants ne sont pas les mêmes. Moodle refuserait ces notes.",
            {ANYWAY: "Continuer quand même"},
        )


def about_copies(
    file: str, new: Sequence[Copy], old: Sequence[Copy], students: Sequence[str]
) -> Iterator[Doubtful]:
    names, known = [each.name for each in new], [*students] or [each.name for each in old]
    add = {
        ANYWAY: "Les ajouter aux copies",
        **({INSTEAD: "Remplacer toutes les copies"} if old else {}),
    }
    numbers = {(sorted_words(each.name), each.moodle_id) for each in old if each.moodle_id}
    again = [e for e in new if e.moodle_id and sorted_words(e.name) in dict(numbers)]
    if 2 * sum((sorted_words(e.name), e.moodle_id) in numbers for e in again) < len(again) > 1:
        yield Doubtful(f"{file} semble venir d'un autre devoir Moodle de la même classe.", add)
    elif min(len(new), len(known)) >= _FEWEST_TO_TELL and not _overlaps(names, known):
        yield Doubtful(
            f"{file} semble être d'une autre classe : on y trouve {count(len(new), 'copie')}, de "
            f"{listed(names, most=_NAMES_SHOWN)}.",
            add,
        )
    elif not any(each.programs for each in new) and not _overlaps(names, known):
        reason = new[0].documents[0].reason.partition(" ;")[0]
        yield Doubtful(
            f"{file} ne contient pas de programme ({reason}). Une liste de classe se dépose en "
            ".csv, .xlsx ou .ods.",
            {ANYWAY: "C'est la copie d'un élève"},
        )


def about_other_work(
    file: str, versions: Sequence[tuple[Copy, Copy]], functions: Sequence[str]
) -> Iterator[Doubtful]:
    """`versions` pair each new copy with the one that it would replace."""

    def does_some(copy: Copy) -> bool:
        return any(source.functions & {*functions} for _, source in copy.programs)

    if any(does_some(old) for _, old in versions) and not any(does_some(e) for e, _ in versions):
        yield Doubtful(
            f"{file} semble être un autre devoir : aucune des fonctions demandées n'y est.",
            {ANYWAY: "Remplacer quand même"},
        )


def about_a_version(new: str, old: Copy) -> Doubtful:
    return Doubtful(
        f"« {new} » est-il une nouvelle version de la copie « {old.name} » ?",
        {AS_A_VERSION: "Oui, elle la remplace", ANYWAY: "Non, c'est un autre élève"},
    )


def _overlaps(names: Sequence[str], known: Sequence[str]) -> bool:
    """Whether a third of the shorter of the two is in the other."""
    matches = match(*([Identity((name,)) for name in each] for each in (names, known)))
    return 3 * (len(matches.pairs) + len(matches.doubts)) >= min(len(names), len(known)) > 0
