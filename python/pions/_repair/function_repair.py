"""Adds to a wrong function's result its repair, or else suspect lines and its steps."""

from __future__ import annotations

import re
from dataclasses import replace

from pions._conventions.trial import Trial
from pions._core import mistakes
from pions._core.grading import MOST_EDITS
from pions._exercises.plan import Plan
from pions._model.result import Pointer, Result, Walk
from pions._repair.edits.draft import Blank
from pions._repair.edits.edit import CERTAIN, Change, EditKind
from pions._repair.function_search import RepairSearch, suspicion
from pions._repair.questions import QUESTIONS, question_about
from pions._repair.revision import Revision
from pions._repair.worker.line_watcher import TracedStep
from pions._repair.worker.repair_requests import Follow
from pions._repair.workshop import Watched, Workshop
from pions._student.outcome import Outcome
from pions._text.french import listed

_MOST_SUSPECTS = 2
_FEWEST_RUNS = 3
_MOST_ROWS, _MOST_COLUMNS = 12, 4
_DOCSTRING_OR_COMMENT = re.compile(r'\s*""".*?"""|\s*#[^\n]*', re.DOTALL)
_RAISES_HERE = (
    "Python s'arrête ici. Que valent les variables de cette ligne à ce moment-là, et d'où leur "
    "viennent ces valeurs ?"
)
_LEFT_BLANK = "Python passe par cette ligne, où pass ne fait rien. Que reste-t-il à écrire ici ?"
_ONLY_FAILURES = (
    "Sur les cas suivis de près, la fonction se trompe chaque fois qu'elle passe par cette ligne, "
    "et seulement alors. Qu'ont ces cas de particulier ?"
)


def _certain_changes(search: RepairSearch) -> tuple[Change, ...]:
    """Edits that are no repair, yet surely undo a mistake: other mistakes remain."""
    certain = [
        each.changes[0] for each in search.improved if each.changes[0].edit.rarity == CERTAIN
    ]
    return tuple(certain[:_MOST_SUSPECTS])


def _suspects(
    work: Revision, search: RepairSearch, changes: tuple[Change, ...], must_return: bool
) -> tuple[Pointer, ...]:
    """Points to suspect lines, only on good evidence: a wrong guess sends a beginner astray."""
    if changes:
        return tuple(
            Pointer(work.line(piece, edit.line), question_about(edit, work.pieces[piece].text))
            for piece, edit in changes
        )
    failed = [run for run, has_failed in search.watched if has_failed]
    if not (failed or search.is_case_by_case):
        failed = [run for run, _ in search.watched]
    outcomes = [outcome for run in failed for outcome in run.outcomes.values()]
    error = _common_error(work, outcomes)
    if pointers := (
        *_blanks(work, search.blanks, failed, outcomes, must_return),
        *filter(None, [error]),
    ):
        return pointers
    if must_return and (ending := _open_end(work, outcomes)):
        return (ending,)
    if min(len(failed), len(search.watched) - len(failed)) < _FEWEST_RUNS:
        return ()
    lines = sorted(line for line, score in suspicion(search.watched).items() if score > 0.999)
    if len(lines) > _MOST_SUSPECTS:
        return ()
    return tuple(Pointer(work.line(*line), _ONLY_FAILURES) for line in lines)


def _blanks(
    work: Revision,
    blanks: list[dict[int, Blank]],
    failed: list[Watched],
    failures: list[Outcome],
    must_return: bool,
) -> list[Pointer]:
    """Points to each `pass` that is on the way of every failure.

    A starter's `pass` often stays on the first or last line, so it counts there only if the
    failures are those that a missing start, or a missing result, would cause.
    """
    telling = {Blank.GAP}
    if must_return and _give_nothing(failures):
        telling.add(Blank.LAST)
    if all(outcome.lacks_a_name for outcome in failures):
        telling.add(Blank.FIRST)
    places = [
        (piece, line)
        for piece, lines in enumerate(blanks[: len(work.pieces)])
        for line, kind in lines.items()
        if kind in telling and failed and all((piece, line) in run.lines for run in failed)
    ]
    if len(places) > _MOST_SUSPECTS:
        return []
    return [Pointer(work.line(*place), _LEFT_BLANK) for place in places]


def _give_nothing(failures: list[Outcome]) -> bool:
    return bool(failures) and all(each.has_value and each.value is None for each in failures)


def _common_error(work: Revision, failures: list[Outcome]) -> Pointer | None:
    stops = {outcome.line if outcome.error else None for outcome in failures}
    if len(stops) == 1 and (stop := stops.pop()):
        for rank, piece in enumerate(work.pieces):
            if piece.name.rpartition(".")[2] == stop.function:
                # Watched code counts its lines from 2.
                pointer = Pointer(work.line(rank, stop.location.line - 1), _RAISES_HERE)
                return _with_gap(pointer, work) if failures[0].lacks_a_name else pointer
    return None


def _with_gap(pointer: Pointer, work: Revision) -> Pointer:
    """Adds where a first value belongs: above the loop or the test, with the other ones."""
    own = pointer.line
    lines = [each for each in work.listing if each.function == own.function and each.text.strip()]
    body = [each for each in lines[1:] if each.location.line <= own.location.line]
    depths = [len(each.text) - len(each.text.lstrip()) for each in body]
    outermost = [
        each
        for each, depth in zip(body, depths)
        if depth == depths[0] and not re.match(r"\s*(#|else|elif|except)", each.text)
    ]
    if not outermost:
        return pointer
    follows_a_value = len(outermost) > 1 and re.match(r"[\w\s,]+=[^=]", outermost[-2].text)
    gap = outermost[-2] if follows_a_value else outermost[-1]
    return pointer if gap.location == own.location else replace(pointer, gap=gap)


def _open_end(work: Revision, failures: list[Outcome]) -> Pointer | None:
    text = _DOCSTRING_OR_COMMENT.sub("", work.pieces[0].text)
    # A stub needs no line: all of it is missing.
    has_work = text.count("\n") > 2 or re.search(r"\n\s+(?!print)\w[^\n]*[=(]", text)
    if not (_give_nothing(failures) and has_work) or re.search(r"\breturn\b", text):
        return None
    return Pointer(work.line(0, work.pieces[0].text.count("\n")), QUESTIONS[EditKind.NO_RETURN])


def _walk(work: Revision, piece: int, steps: list[TracedStep]) -> Walk | None:
    """The steps that change a variable."""
    changes = [
        (step.line, changed)
        for before, step in zip(steps, steps[1:])
        if (changed := {k: v for k, v in step.values.items() if before.values.get(k) != v})
    ]
    names = list(dict.fromkeys(name for _, changed in changes for name in changed))[:_MOST_COLUMNS]
    rows = [
        (
            work.line(piece, line).location.line,
            tuple(changed.get(name, "") for name in names),
        )
        for line, changed in changes
        if changed.keys() & names
    ]
    if len(rows) < 2:
        return None
    name = work.pieces[piece].name
    return Walk(name, tuple(names), tuple(rows[:_MOST_ROWS]), len(rows) > _MOST_ROWS)


_ALWAYS_TRUE = (
    "Une condition est toujours vraie",
    "La vérification est bien là, mais Python ne la lit pas comme vous. Un texte non vide, écrit "
    "seul après or, compte comme vrai, quelle que soit la valeur testée.",
)


_RETURNS_NONE = (
    "La fonction renvoie None",
    "Le return est bien là, mais ce qui le suit vaut None. D'où vient cette valeur ? Un appel à "
    "print, append ou sort, par exemple, ne donne pas de résultat.",
)


def _ends_on_a_value(text: str) -> bool:
    """Whether the function's last line, at the depth of its first, returns something."""
    lines = [each for each in _DOCSTRING_OR_COMMENT.sub("", text).split("\n")[1:] if each.strip()]
    indent = lines[0][: -len(lines[0].lstrip())] if lines else ""
    return bool(lines and re.match(rf"{indent}return\b *[^ ]", lines[-1]))


def _with_truer_hint(
    result: Result, text: str, has_bare_alternative: bool, altered: list[str]
) -> Result:
    """Rewords the hint when the search shows another cause than the behaviour suggests.

    `altered` are outer variables whose change spoils later calls. The identifier stays.
    """
    mistake = result.mistake
    if mistake and has_bare_alternative:
        mistake = mistake.reworded(*_ALWAYS_TRUE)
    if mistake and mistake.id == mistakes.NO_RETURN.id and _ends_on_a_value(text):
        mistake = mistake.reworded(*_RETURNS_NONE)
    if not altered:
        return replace(result, mistake=mistake)
    symptom = (
        f"La fonction modifie {listed(altered[:3])}, qui existe en dehors d'elle. L'appel suivant "
        "n'y retrouve plus les valeurs de départ."
    )
    return replace(result, mistake=mistake, symptoms=(symptom, *result.symptoms))


# In edits tried. A repair is worth less work when the mistake's name already decides the mark.
_WORK, _WORK_WHEN_NAMED = 1_500, 300


def with_repair(result: Result, plan: Plan, trial: Trial) -> Result:
    """Searches for the fewest edits that make the function right, and adds what was found."""
    mistake = result.mistake
    is_named = mistake and mistake.decides_the_share
    most_work = _WORK_WHEN_NAMED if is_named else _WORK
    shop = Workshop(plan, trial.bench, most_work)
    if not shop.original:
        return result
    case = result.counterexample.case if result.counterexample else None
    search, opened = RepairSearch(shop, trial, case), shop.opened
    work = Revision(opened.sources, opened.pieces, notebook_cells=opened.cells)
    result = replace(result, listing=work.listing)
    # Enough edits make any text show the words that it lacks.
    most = 1 if is_named and plan.has_free_wording else MOST_EDITS
    version = search.repair(most)
    own_changes = version.changes if version else _certain_changes(search)

    # The student's own text comes first. The reference then serves to find a shorter repair.
    most = len(version.changes) - 1 if version else most
    if most and plan.exercise.reference and not shop.has_run_out_of_memory:
        lending = shop.borrowing(plan.exercise.reference, 3 * most_work // 2)
        version = RepairSearch(lending, trial, case).repair(most) or version
    if version:
        changes = version.changes
        repair = work.with_changes(changes).repair
        edits = (
            _with_gap(pointer, work) if change.edit.kind is EditKind.NO_START else pointer
            for pointer, change in zip(repair.edits, changes)
        )
        result = replace(result, repair=replace(repair, edits=tuple(edits)))
    else:
        changes = own_changes
        steps = [] if case is None else shop.host.ask(Follow(0, shop.run((case, case + 1))))
        suspects = _suspects(work, search, changes, must_return=not plan.listens)
        is_given = plan.exercise.is_given
        suspects = tuple(e for e in suspects if not is_given(e.line.function, e.line.text))
        result = replace(result, suspects=suspects, walk=_walk(work, 0, steps))
    kinds = {change.edit.kind for change in (*changes, *own_changes)}
    altered = shop.altered if search.remembers else []
    return _with_truer_hint(result, shop.original[0], EditKind.BARE_ALTERNATIVE in kinds, altered)
