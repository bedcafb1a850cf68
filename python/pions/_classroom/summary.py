"""Short French accounts of a row, shared by the terminal, the pages and the spreadsheets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pions._classroom.decision import ABOUT, TRUST, Adjustment, HandIn
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.register import Register
from pions._classroom.standing import State
from pions._model.result import Verdict
from pions._report.render import VERDICT_LABELS
from pions._text.french import count, listed, moment, number
from pions._text.terminal import inert

STATE_LABELS = {
    State.INTERRUPTED: "non corrigé",
    State.FAULT: "non corrigé",
    State.CHANGED: "à revoir",
    State.AMBIGUOUS: "à trancher",
    State.ABSENT: "non rendu",
    State.UNREADABLE: "illisible",
    State.TO_CHECK: "à vérifier",
    State.MANUAL: "à noter",
}
_MAX_FILES_NAMED = 3


def label(item: Item) -> str:
    """The logic comes first: work that is right in its own convention is not called wrong."""
    if item.is_outdated:
        return STATE_LABELS[State.CHANGED]
    if item.adjusted is not None:
        return "noté à la main" if item.task.manual else "ajusté"
    result = item.standing.result
    if not result:
        return STATE_LABELS[item.standing.state]
    if result.logic and not result.is_right:
        return "logique juste"
    if result.is_charged_elsewhere:
        return "erreur comptée ailleurs"
    if result.checks and result.verdict is Verdict.WRONG:
        failed = sum(check.holds is False for check in result.checks)
        return "un contrôle raté" if failed == 1 else "contrôles ratés"
    return VERDICT_LABELS[result.verdict].lower()


def departures(item: Item) -> list[str]:
    result = item.standing.result if item.adjusted is None else None
    return [departure.label for departure in result.departures] if result else []


def inert_lines(text: str) -> str:
    return "\n".join(map(inert, text.split("\n")))


def mark_label(mark: float | None) -> str:
    return "sans note" if mark is None else number(mark)


def remarks(row: Row, routine: bool = True) -> list[str]:
    """Says what the teacher should know of this row.

    `routine` includes what holds for every row.
    """
    if not row.copy:
        return [*["Rien n'a été rendu."] * (not row.in_doubt), *row.changes, *row.remarks]
    # When no function was found, the work may be in the PDF or the screenshot.
    results = (item.standing.result for item in row.items)
    found = any(result.verdict is not Verdict.NOT_FOUND for result in results if result)
    unread = [each for each in row.copy.unread if each.may_hold_code or not found]
    said = [f"{row.copy.short_paths[each.path]} : {each.reason}." for each in unread]
    said = [*row.changes, *row.remarks, *said[:_MAX_FILES_NAMED]]
    if row.mark is None:
        said += _pending(row, routine)
    if row.imposed_mark is not None:
        said.append("Note fixée par un ajustement.")
    if row.late:
        said.append(f"Moodle : {row.late}.")
    if row.penalty:
        said.append(f"Pénalité de {count(row.penalty, 'point')}.")
    return said


def changes_told(row: Row, register: Register) -> Iterator[str]:
    """Tells of the decisions that were made on another version of the work."""
    for decision in row.outdated:
        now = HandIn.of(row.own_copy if decision.copy else row.copy)
        code = HandIn("", now.work)
        yield (
            f"{change_told(row, decision, register)} Pour garder votre décision, écrivez {code} "
            f"dans une colonne « {ABOUT} » de {decision.path.name}, ligne {decision.line} ; sinon, "
            "effacez cette ligne."
        )
    if row.may_need_trust:
        yield (
            "Il manque quelque chose à cette copie dans l'isolement. Après l'avoir lue, vous "
            f"pouvez écrire oui dans une colonne « {TRUST} » des ajustements."
        )
    if row.is_blocked:
        yield "Une de vos décisions sur cet élève ne peut pas s'appliquer."
    if any(e.comment and not e.is_penalty and row.has_changed_since(e) for e in row.adjustments):
        yield "Un de vos commentaires porte sur une version précédente, et le dit à l'élève."


def change_told(row: Row, decision: Adjustment, register: Register) -> str:
    def dated(hand_in: HandIn) -> str:
        date = register.date_of(hand_in)
        return f"la copie du {moment(date)}" if date else "une autre copie"

    if decision.copy:
        own = dated(HandIn.of(row.own_copy))
        return f"Vous lui aviez attribué la copie « {decision.copy} », et voici, à son nom, {own}."
    before = (
        f"sur {dated(decision.about)}" if decision.about and decision.about.work else "sans copie"
    )
    now = f"Voici maintenant {dated(HandIn.of(row.copy))}." if row.copy else "Elle n'est plus là."
    return f"Vous aviez donné {replace(decision, comment='').told}, {before}. {now}"


def _pending(row: Row, routine: bool) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for item in row.items:
        is_routine = item.standing.state in (State.MANUAL, State.INTERRUPTED)
        if item.points is None and item.standing.reason and (routine or not is_routine):
            reason = ("à vérifier. " if item.is_held else "") + item.standing.reason
            by_reason.setdefault(reason, []).append(item.task.name)
    return [f"{listed(names)} : {reason}." for reason, names in by_reason.items()]


def feedback(row: Row) -> str:
    """Writes one paragraph for the student."""
    parts = [_account(item) for item in row.items if item.points is not None]
    if row.penalty:
        reason = f" ({row.penalty_reason})" if row.penalty_reason else ""
        parts.append(f"pénalité de {count(row.penalty, 'point')}{reason}")
    return " ; ".join(filter(None, [*parts, row.comment_as_read(None)])) or "note fixée à la main"


def _account(item: Item) -> str:
    result = item.standing.result
    mistake = result.mistake if result and not result.logic and item.adjusted is None else None
    found = ", ".join([mistake.title if mistake else label(item), *departures(item)])
    points = f"{number(item.points or 0)}/{number(item.task.points)}"
    return f"{item.task.label} {points} ({item.comment or found})"
