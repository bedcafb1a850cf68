"""From what is known of a copy's work to its share of the points: the first rung that applies."""

from __future__ import annotations

from dataclasses import replace

from pions._grading.assignment import Assignment
from pions._judge.result import Mark, Result, Underneath, Verdict
from pions._judge.rungs import BY_EDITS, Rung, Scale, rung_of
from pions._text.french import count, listed, number

_ABSENT = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.CALLS_REFERENCE)
# As the core words this symptom.
_ONLY_WITH_REPEATS = "une couleur se répète dans un code"
_RUNG_NAMES = {
    Rung.NOTHING: "Ce que l'énoncé interdit est utilisé",
    Rung.MISCONCEPTION: "L'idée de départ est à revoir",
    Rung.MISSED_RULE: "L'essentiel est fait, mais il manque une règle",
}


def marked(results: dict[str, Result], assignment: Assignment) -> dict[str, Result]:
    """One copy's results by exercise, each with its final `share` and its `mark`."""
    programs = {task.name for task in assignment.tasks if task.is_program}
    done = dict(results)
    for name, result in results.items():
        if result.mark or result.verdict is Verdict.TO_CHECK:
            continue
        if result.checks or name in programs:
            mark = _program_mark(result, results, assignment.scale)
        else:
            mark = _mark(result, _charged_elsewhere(name, results), assignment.scale)
        done[name] = replace(result, share=mark.share, mark=mark) if mark else result
    return done


def percent(share: float) -> str:
    return f"{number(100 * share, 1)} %"


def _program_mark(result: Result, results: dict[str, Result], scale: Scale) -> Mark | None:
    """What it earns once mended, less the edits, if that is more than its checks earn as it is."""
    if result.once_readable is None:
        return None
    wrong = (each for each in results.values() if not each.has_right_logic)
    charged = {name for each in wrong for name in each.functions}
    edits = sum(pointer.line.function not in charged for pointer in result.pointers)
    earned = round(result.once_readable.share, 2)
    rung = f"Une fois le programme corrigé, les contrôles réussis valent {percent(earned)}"
    if edits:
        share = scale.share(BY_EDITS[edits - 1])
        needed = count(edits, "petite modification", "petites modifications")
        mark = Mark(
            f"{rung} ; il y faut {needed}, ce qui en laisse {percent(share)}", earned * share
        )
    else:
        mark = Mark(f"{rung}, et l'erreur compte déjà dans un autre exercice", earned)
    return mark if mark.share > result.share else None


def _mark(result: Result, excuse: str, scale: Scale) -> Mark | None:
    """None leaves the share that the families gave."""
    diagnosis = result.diagnosis.id if result.diagnosis else ""
    if diagnosis in scale.changed and not (excuse and not scale.by_families):
        return Mark("Le barème du sujet fixe la part de cette erreur", scale.changed[diagnosis])
    if scale.by_families:
        return None
    mark = _rung(result, excuse, scale)
    departures = dict.fromkeys(result.departures) if mark.base else {}
    return replace(mark, deductions=tuple((each, scale.cost(each)) for each in departures))


def _rung(result: Result, excuse: str, scale: Scale) -> Mark:
    if result.once_readable and not excuse:
        return _behind_a_syntax_error(result, result.once_readable, scale)
    named = rung_of(result.diagnosis.id, result.exercise) if result.diagnosis else None
    if result.verdict in _ABSENT:
        return Mark("Il n'y a pas de travail à noter", scale.share("rien"))
    if named is not Rung.NOTHING and (result.has_right_logic or excuse):
        return Mark(excuse or "La logique est juste", scale.share("logique_juste"))
    if not named and any(_ONLY_WITH_REPEATS in symptom for symptom in result.symptoms):
        named = Rung.MISSED_RULE
    # Four red pegs every time break the rule on repeats, and do not do the main job.
    if named in _RUNG_NAMES and (result.share or named is not Rung.MISSED_RULE):
        return Mark(_RUNG_NAMES[named], scale.share(named.value))
    if result.diagnosis and result.diagnosis.is_slip:
        return Mark("C'est une étourderie", scale.share(BY_EDITS[0]))
    if result.repair:
        return _by_edits(len(result.repair.edits), scale)
    if not result.share:
        return Mark("Aucun cas ne montre un raisonnement qui aboutit", scale.share("rien"))
    most, earned = scale.share("autre_erreur"), round(result.share, 2)
    rung = f"Selon les cas réussis, {percent(earned)} d'un maximum de {percent(most)}"
    return Mark(rung, round(earned * most, 3), is_by_families=True)


def _by_edits(edits: int, scale: Scale) -> Mark:
    enough = count(edits, "petite modification suffirait", "petites modifications suffiraient")
    return Mark(f"{enough} à rendre ce travail juste", scale.share(BY_EDITS[edits - 1]))


def _behind_a_syntax_error(result: Result, work: Underneath, scale: Scale) -> Mark:
    """Its repair counts the syntax edits too. A misconception behind them is still one."""
    is_detail = work.has_right_logic or (work.diagnosis and work.diagnosis.is_slip)
    diagnosis = None if is_detail else work.diagnosis
    readable = replace(result, diagnosis=diagnosis, share=work.share, symptoms=work.symptoms)
    return _rung(replace(readable, once_readable=None), "", scale)


def _charged_elsewhere(name: str, results: dict[str, Result]) -> str:
    """Why this work is not charged for its faulty helpers, when it has no other fault."""
    result = results[name]
    if result.has_right_logic:
        return ""
    order = list(results)
    for other, theirs in results.items():
        if other == name or theirs.has_right_logic or theirs.verdict is Verdict.TO_CHECK:
            continue
        helpers = [each for each in theirs.functions if each not in result.functions]
        is_in_helper = result.repair is not None and result.repair.is_within(helpers)
        if is_in_helper or any((helper, other) in result.right_with for helper in helpers):
            return f"L'erreur vient de {listed(helpers)}, et compte dans l'exercice {other}"
        if order.index(other) < order.index(name) and _share_a_fault(result, theirs):
            return f"La même erreur compte déjà dans l'exercice {other}"
    return ""


def _share_a_fault(one: Result, other: Result) -> bool:
    """In a helper that has no exercise of its own."""
    if not (one.repair and other.repair):
        return False
    mine, theirs = ({edit.line for edit in each.edits} for each in (one.repair, other.repair))
    graded = {*one.functions, *other.functions}
    return mine <= theirs and not any(line.function in graded for line in mine)
