"""Adds to a wrong result what can be found of its fault."""

from __future__ import annotations

from dataclasses import replace

from pions._judge.plan import Plan
from pions._judge.repair import clues
from pions._judge.repair.helpers import right_with
from pions._judge.repair.hints import refined
from pions._judge.repair.revision import Revision
from pions._judge.repair.search import Search
from pions._judge.repair.workshop import Workshop
from pions._judge.result import Result
from pions._judge.trial import Trial
from pions._runtime.repairs import Follow
from pions._source.edits.edit import Fault

# In edits tried. A repair is worth less work when the mistake's name already decides the mark.
_WORK, _WORK_WHEN_NAMED = 1_500, 300


def with_fault(result: Result, plan: Plan, trial: Trial) -> Result:
    mistake = result.mistake
    is_named = mistake and mistake.decides_the_share
    shop = Workshop(plan, trial.bench, _WORK_WHEN_NAMED if is_named else _WORK)
    if not shop.original:
        return result
    case = result.counterexample.case if result.counterexample else None
    search, opened = Search(shop, trial, case), shop.opened
    work = Revision(opened.sources, opened.pieces, notebook_cells=opened.cells)
    result = replace(result, listing=work.listing, right_with=right_with(shop, search))
    if version := search.repair():
        changes = version.changes
        result = replace(result, repair=work.with_changes(changes).repair)
    else:
        changes = clues.telling_changes(search)
        steps = [] if case is None else shop.host.ask(Follow(0, shop.run((case, case + 1))))
        suspects = clues.suspects(work, search, changes, must_return=not plan.listens)
        result = replace(result, suspects=suspects, walk=clues.walk(work, 0, steps))
    has_bare_alternative = any(change.edit.fault is Fault.BARE_ALTERNATIVE for change in changes)
    return refined(result, has_bare_alternative, shop.altered if search.remembers else [])
