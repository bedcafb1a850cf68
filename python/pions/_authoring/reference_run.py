"""Runs a teacher's reference as a student's function is run, and refuses one that cannot judge."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pions._authoring.given_cases import NOT_PLAIN, Given
from pions._exercises.teacher.answer_key import Key, Sample, Solved, call_lines
from pions._exercises.teacher.comparing import tidied
from pions._exercises.teacher.keyed_exercise import as_stated, roles_of
from pions._exercises.teacher.samples import DRAWS, sample_of
from pions._sandbox.host import LocalHost
from pions._student import plain_values
from pions._student.call.cases import Staged, StagedCases
from pions._student.call.run_cases import Batch, RunCases
from pions._student.error_messages import Interruption
from pions._student.guard import CALL_LIMITS, memory_limited
from pions._student.outcome import Outcome
from pions._student.session import Session
from pions._student.stand_ins import chance

_CASES_RUN_AGAIN, _CALLS_TO_SEE_CHANCE = 60, 400
_CALLS_TO_VARY = 20
_A_BATCH = 2_000
_SLIPS = ("NameError", "TypeError", "AttributeError", "RecursionError")


Ask = Callable[[RunCases], Batch]


@contextmanager
def running(reference: Callable[..., object], name: str) -> Iterator[Session]:
    with memory_limited(), Session() as session:
        session.take([reference], [name])
        yield session


def solved(session: Session, key: Key, given: Given, derived: Sequence[Staged] = ()) -> Key:
    """Fills a key with the reference's answers."""
    chance.reseed()
    dice = chance.fingerprint()
    examples = [
        case
        for case in given.examples
        if case not in given.mentioned or _is_answered(session, key, case)
    ]
    cases = [*examples, *given.cases[len(given.examples) :], *derived]
    outcomes = list(_outcomes(session, key, cases))
    has_drawn = dice != chance.fingerprint()
    if cases and not key.has_several_answers:
        _check_steady(session, key, cases, outcomes, has_drawn)
    calls = list(well_used(key, list(zip(cases, outcomes))))
    key = with_what_is_judged(key, calls)
    answers = [Solved(case, key.answer_in(outcome, case.method)) for case, outcome in calls]
    stated = sum(each.case in examples for each in answers[: len(examples)])
    key = replace(key, solved=answers, examples=stated)
    if has_drawn and key.has_several_answers:
        key = replace(key, samples=tuple(_samples(session, key)))
    return key


def _is_answered(session: Session, key: Key, example: Staged) -> bool:
    """A docstring may show a call that is refused, without asking students for that error."""
    try:
        list(_outcomes(session, key, [example]))
    except ValueError:
        return False
    return True


def _samples(session: Session, key: Key) -> Iterator[Sample]:
    """Samples a simple, a middling and a large case, among those whose result varies."""

    def results(each: Solved, times: int) -> list[object]:
        outcomes = _outcomes(session, key, [each.case] * times)
        return [key.judged(key.answer_in(outcome, each.method), each) for outcome in outcomes]

    ordered = sorted(key.solved[:_CASES_RUN_AGAIN], key=lambda each: each.complexity)
    varying = [each for each in ordered if len(set(map(repr, results(each, _CALLS_TO_VARY)))) > 1]
    ranks = dict.fromkeys((0, len(varying) // 2, len(varying) - 1)) if varying else ()
    for rank in ranks:
        yield sample_of(varying[rank], results(varying[rank], DRAWS))


def written(key: Key, case: Staged) -> str:
    if key.stage.is_class:
        return f"la suite « {' ; '.join(call_lines(key, case, key.name))[:300]} »"
    return f"l'appel avec {plain_values.shown(case.arguments)}"


def request_for(key: Key, cases: Sequence[Staged], steps: int = CALL_LIMITS[0]) -> RunCases:
    staged, limits = StagedCases(key.stage, tuple(cases)), (steps, CALL_LIMITS[1])
    return RunCases(
        key.name, as_stated(key), roles_of(key), staged, 0, len(cases), True, 0, False, limits
    )


def outcomes_of(
    ask: Ask, key: Key, cases: Sequence[Staged], steps: int = CALL_LIMITS[0]
) -> Iterator[Outcome]:
    """Runs the cases only as far as their outcomes are asked for, a batch at a time."""
    start = 0
    while start < len(cases):
        batch = ask(request_for(key, cases[start : start + _A_BATCH], steps))
        numbers = array("H", batch.numbers)
        yield from map(batch.outcomes.__getitem__, numbers)
        start += len(numbers)


def _outcomes(session: Session, key: Key, cases: Sequence[Staged]) -> Iterator[Outcome]:
    for case, outcome in zip(cases, outcomes_of(LocalHost(session).ask, key, cases)):
        _check(key, case, outcome)
        yield outcome


def _check(key: Key, case: Staged, outcome: Outcome) -> None:
    if outcome.interruption is Interruption.INPUT:
        problem = "attend une saisie au clavier. Tout doit lui arriver par ses paramètres."
    elif outcome.interruption and outcome.is_too_long:
        problem = (
            f"{outcome.interruption.summary}, ou dépasse ce qui est accordé à un élève. Corrigez "
            "la référence, ou donnez des cas plus petits."
        )
    elif outcome.interruption:
        problem = f"{outcome.interruption.summary}."
    elif outcome.error and not (
        outcome.error[0] in key.stage.raises or _may_be_misuse(case, outcome)
    ):
        kind = outcome.error[0]
        advice = f"Enlevez ce cas, ou ajoutez leve={kind} si l'énoncé demande cette erreur."
        problem = f"lève {outcome.obtained}. " + (
            "Corrigez la référence, ou les cas." if kind in _SLIPS else advice
        )
    elif not plain_values.is_plain(outcome.value):
        raise ValueError(f"cas : {written(key, case)} {NOT_PLAIN}")
    else:
        return
    raise ValueError(f"reference : {written(key, case)} {problem}")


def _may_be_misuse(case: Staged, outcome: Outcome) -> bool:
    """Whether the error may be the sequence's fault, as taking from an empty stack is.

    A misspelt name is the teacher's own mistake.
    """
    kind, message = outcome.error or ("", "")
    return bool(case.calls) and (kind not in _SLIPS or "NoneType" in message)


def well_used(key: Key, calls: list[tuple[Staged, Outcome]]) -> Iterator[tuple[Staged, Outcome]]:
    """Drops the calls that follow an error.

    A sequence ends at its first error, or just before if the statement does not ask for it.
    """
    ended = {repr(case) for case, outcome in calls if outcome.error}
    for case, outcome in calls:
        is_sequel = case.calls and repr(Staged(case.arguments, case.calls[:-1])) in ended
        if not is_sequel and (outcome.error is None or outcome.error[0] in key.stage.raises):
            yield case, outcome


def _check_steady(
    session: Session, key: Key, cases: list[Staged], outcomes: list[Outcome], has_drawn: bool
) -> None:
    """Refuses a reference whose results vary.

    Drawing is no fault in itself: a sort may pick its pivot at random.
    """
    again = cases if has_drawn else cases[:_CASES_RUN_AGAIN]
    for _ in range(1 + has_drawn * (_CALLS_TO_SEE_CHANCE // len(cases))):
        for case, first, second in zip(cases, outcomes, _outcomes(session, key, again)):
            is_silent = first.value is not None and not key.stage.shows_state
            if repr(second.value) != repr(first.value) or not (
                (first.error or ("",))[0] == (second.error or ("",))[0]
                and (is_silent or first.printed == second.printed)
            ):
                cause = (
                    "du hasard" if has_drawn else "du hasard, de l'heure ou des appels précédents"
                )
                raise ValueError(
                    f"reference : {written(key, case)} ne donne pas toujours le même résultat : "
                    f"il dépend {cause}. S'il y a plusieurs réponses justes, ajoutez accepte."
                )


def with_what_is_judged(key: Key, calls: list[tuple[Staged, Outcome]]) -> Key:
    """Decides what is judged.

    What never returns anything is judged by what it prints, if it prints.
    """
    returning, printing = set(), set()
    for case, outcome in calls:
        if not outcome.has_value:
            continue
        value, state = outcome.value if key.stage.shows_state else (outcome.value, None)
        # `return tab` after sorting it is a courtesy.
        is_echo = key.is_in_place and (value in state if type(state) is list else value == state)
        is_echo = is_echo and not isinstance(value, (int, float, str))
        if value is not None and not is_echo:
            returning.add(case.method)
        if tidied(outcome.printed) and not key.is_in_place:
            printing.add(case.method)
    if not (key.stage.is_class or key.is_in_place or printing):
        returning.add("")
    return replace(
        key, returning=tuple(sorted(returning)), printing=tuple(sorted(printing - returning))
    )
