"""A whole program that fails is mended, played again, and charged for the edits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from pions._core.grading import MOST_EDITS
from pions._grading import mending
from pions._grading.mending import Grade
from pions._grading.program import Played, play
from pions._grading.work import Work
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.repair.clues import cells_of, line_before, repaired
from pions._judge.repair.questions import QUESTIONS
from pions._judge.result import Pointer, Result, Verdict
from pions._judge.setting import Setting
from pions._runtime.repairs import ProposeMends, ProposeRewrites
from pions._source.edits.edit import Fault
from pions._source.edits.whole import Crash, Rewrite
from pions._source.location import CodeLine
from pions._source.source import Source

_MOST_REPLAYS = 5
_MOST_DEPTHS = 2
_CONTEXT = 3
_OF_THE_ROWS = {"defaite", "dernier_coup"}
_OF_BAD_ENTRIES = {"saisie_invalide", "saisie_redemandee"}


@dataclass(frozen=True)
class _State:
    sources: list[Source]
    result: Result
    edits: tuple[Pointer, ...] = ()

    @property
    def failed(self) -> set[str]:
        return {check.name for check in self.result.checks if check.holds is False}

    @property
    def crash(self) -> Crash | None:
        """The first on entries that are valid."""
        for check in self.result.checks:
            stop = check.failure if check.holds is False else None
            if stop and stop.error and stop.line and check.name not in _OF_BAD_ENTRIES:
                return Crash(*stop.error, stop.line.location)
        return None

    def is_better_than(self, other: _State) -> bool:
        is_judged = self.result.verdict in (Verdict.RIGHT, Verdict.WRONG)
        return is_judged and (self.failed < other.failed or "demarre" in other.failed)


def mended_program(
    sandbox: Sandbox,
    work: Work,
    setting: Setting,
    played: Played,
    judge: Callable[[Played], Result],
) -> Result:
    """The result of the exercise `programme`, which `judge` gives for any games."""
    result = judge(played)
    if result.verdict not in (Verdict.WRONG, Verdict.ERROR):
        return result
    path = work.path_of(played.file)

    def replay(sources: list[Source]) -> Result:
        return judge(play(sandbox, sources, work.data_files_for(path), setting, work.shared))

    sources = work.program(path, with_shared=False)
    return _mended(result, sandbox, sources, setting.regles.coups, replay)


def _mended(
    result: Result, sandbox: Sandbox, sources: list[Source], rows: int, replay: Grade
) -> Result:
    state = _readable(_State(sources, result), sandbox, replay)
    waiting = _rewrites(state, sandbox, rows)
    for _ in range(_MOST_REPLAYS):
        if not waiting or len(state.edits) >= MOST_EDITS:
            break
        rewrite = waiting.pop(0)
        tried = _rewritten(state, rewrite, sources, replay)
        if tried.is_better_than(state) or _goes_further(state, rewrite, tried):
            state, waiting = tried, _rewrites(tried, sandbox, rows)
    if not state.edits or len(state.edits) > MOST_EDITS:
        return replace(result, suspects=state.edits, listing=_near(state.edits, sources))
    work = state.result
    return replace(
        result,
        listing=_near(state.edits, sources),
        repair=repaired([*state.edits], sources, cells_of(state.sources))
        if work.is_right
        else None,
        suspects=() if work.is_right else state.edits,
        once_edited=work,
    )


def _readable(state: _State, sandbox: Sandbox, replay: Grade) -> _State:
    mends = mending.proposed(sandbox, ProposeMends(state.sources))
    attempts = []
    for rank in range(min(_MOST_DEPTHS, max((len(mend.ways) for mend in mends), default=0))):
        choice = mending.nth_ways(mends, rank)
        sources = mending.rewritten(state.sources, choice)
        attempts.append(_State(sources, replay(sources), mending.slips(state.sources, choice)))
        if attempts[-1].result.is_right:
            break
    useful = (each for each in attempts if each.is_better_than(state) or "demarre" in state.failed)
    return max(useful, key=lambda each: each.result.success, default=state)


def _goes_further(state: _State, rewrite: Rewrite, tried: _State) -> bool:
    """One slip may hide the next."""
    if "demarre" not in state.failed:
        return False
    before, after = state.crash, tried.crash
    if not (before and after):
        return rewrite.fault is Fault.UNKNOWN_NAME and _complaint(tried) != _complaint(state)
    added = rewrite.text.count("\n") - state.sources[rewrite.file].cells[rewrite.cell].count("\n")
    if after.place != replace(before.place, line=before.place.line + added):
        return True
    is_another_name = after.error == before.error and after.message != before.message
    return rewrite.fault is Fault.UNKNOWN_NAME and is_another_name


def _complaint(state: _State) -> str:
    return " ".join(check.explanation for check in state.result.checks if check.holds is False)


def _rewrites(state: _State, sandbox: Sandbox, rows: int) -> list[Rewrite]:
    complaint, miscounts = _complaint(state), bool(state.failed & _OF_THE_ROWS)
    if not (miscounts or state.crash or "NameError" in complaint):
        return []
    request = ProposeRewrites(state.sources, complaint, state.crash, rows if miscounts else None)
    return mending.proposed(sandbox, request)


def _rewritten(state: _State, rewrite: Rewrite, original: list[Source], replay: Grade) -> _State:
    file, cell, text, line, function, fault = rewrite
    sources, own = list(state.sources), original[file].cells[cell]
    cells = sources[file].cells
    line = line_before(own, cells[cell], line)
    sources[file] = replace(sources[file], cells=(*cells[:cell], text, *cells[cell + 1 :]))
    shown = CodeLine(original[file].location(cell, line), function, own.split("\n")[line - 1])
    return _State(sources, replay(sources), (*state.edits, Pointer(shown, QUESTIONS[fault])))


def _near(edits: tuple[Pointer, ...], sources: list[Source]) -> tuple[CodeLine, ...]:
    cells = cells_of(sources)
    return tuple(
        CodeLine(replace(line.location, line=number), line.function, text)
        for line in (edit.line for edit in edits)
        for number, text in enumerate(cells[line.location.filename].rstrip().split("\n"), 1)
        if abs(number - line.location.line) <= _CONTEXT
    )
