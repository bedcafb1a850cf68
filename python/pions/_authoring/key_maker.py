"""Makes the answer key of a function or a class: its cases, then what its options ask for."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from pions._authoring import reference_run
from pions._authoring.derive import assumptions, faulty_versions
from pions._authoring.derive.annotations import with_made_up
from pions._authoring.derive.case_search import CaseSearch
from pions._authoring.derive.explorer import Explorer
from pions._authoring.derive.growth import growth_of
from pions._authoring.derive.hints import hints_of
from pions._authoring.derive.mutants import Mutants
from pions._authoring.given_cases import Given, beginnings, distinct, is_class, shuffled
from pions._authoring.key_checks import check_key
from pions._authoring.options import Options
from pions._authoring.recent import Made, made_once
from pions._authoring.standalone import standalone
from pions._authoring.starters import given_function
from pions._authoring.stated_examples import check_stated_results
from pions._authoring.teacher_file import TeacherFile
from pions._authoring.teacher_folder import files_kept, files_read, read_only
from pions._exercises.teacher.answer_key import Key, Solved
from pions._heuristics.statements import FREES_THE_ORDER
from pions._student import plain_values
from pions._student.call.cases import Stage
from pions._student.call.constructs import COMPUTATION
from pions._student.plain_values import LARGEST_ROOM, USUAL_ROOM
from pions._student.session import Session
from pions._student.stand_ins import calendar
from pions._student.step_counter import syntax_of

_CASES, _SEQUENCES, _MOST_CASES = 250, 120, 500
_MOST_DRAWS = 4
# In values, for all the cases and their answers: each copy's process sends them back.
_MOST_VALUES = 100_000
_DERIVED = "Les cas sont tirés de l'énoncé et de ses exemples."


class Reference(NamedTuple):
    defined: Any
    name: str
    source: str
    """Python that defines it on its own. Empty if that cannot be written."""
    given: Given
    options: Options


def made_from(reference: Reference, must_measure: bool = False) -> Made:
    """Raises `ValueError` for a reference or cases that cannot judge."""
    options = reference.options
    if not options.accepts:
        check_stated_results(reference.defined, reference.name)
    with reference_run.running(reference.defined, reference.name) as session:
        today = date.today().toordinal() if calendar.may_be_read(session.reach.values) else 0
        with files_read() as read:
            key = reference_run.solved(session, _empty_key(reference, today), reference.given)
        files = sorted(path for path in read if path.is_file())

        def make() -> Made:
            with files_kept(files), read_only():
                return _KeyMaker(session, reference, key, files).made(must_measure)

        return made_once(_inputs(reference, key, must_measure), files, make)


def _inputs(reference: Reference, key: Key, must_measure: bool) -> object:
    """Gives all that a key depends on, as plain data, or None if some of it cannot be written."""
    _, _, source, given, options = reference
    accepts = options.accepts and standalone(options.accepts, "accepte")
    if not source or accepts == "" or given.conditions:
        return None
    settings = replace(options, accepts=None), given.is_derived, must_measure
    return source, accepts, key, given.mentioned, settings


def _empty_key(reference: Reference, today: int) -> Key:
    defined, name, _, given, options = reference
    shows_state = options.is_in_place or options.keeps_arguments
    classes = _source_of(given.classes, name)
    provided = dict.fromkeys((*given.classes, *options.provided))
    return Key(
        name,
        given.parameters,
        Stage(is_class(defined), shows_state, options.raises, classes, name, LARGEST_ROOM, today),
        [],
        is_in_place=options.is_in_place,
        forbidden=options.forbidden,
        provided=tuple(each for each in provided if each != options.name),
        coverage=given.coverage,
        has_several_answers=options.accepts is not None,
        required=options.required,
        has_free_order=not (options.accepts or is_class(defined))
        and bool(re.search(FREES_THE_ORDER, statement_of(defined))),
    )


def _source_of(classes: dict[str, type], exercise: str) -> str:
    """The class that is asked for never crosses to the student's side."""
    statements: list[str] = []
    for name, kind in classes.items():
        found = [] if name == exercise else TeacherFile.of(kind).definition(kind, name)
        statements += found or [f"class {name}:\n    pass"]
    return "\n\n\n".join(dict.fromkeys(statements))


class _KeyMaker:
    def __init__(self, session: Session, reference: Reference, key: Key, files: list[Path]) -> None:
        """`key` has the teacher's own cases, solved."""
        self._session, self._reference, self._key, self._files = session, reference, key, files
        self._given, self._options = reference.given, reference.options
        statement, reach = statement_of(reference.defined), session.reach
        trees = [tree for each in reach.functions for tree in syntax_of(each.__code__)]
        hints = hints_of(trees, reach.values, files, statement)
        self._explorer = Explorer(session, key, reference.defined, hints, statement)
        self._mutants = Mutants(self._explorer, self._options.accepts)
        self._starter = None
        if self._options.starter and not self._options.asks_for_tests:
            own_name = getattr(reference.defined, "__name__", "")
            self._starter = given_function(self._options, reference.source, own_name)
        versions = self._starter.versions if self._starter else ()
        self._starter_versions = list(map(self._mutants.of_source, versions))

    def made(self, must_measure: bool) -> Made:
        key, given, options = self._key, self._given, self._options
        with files_read() as read:
            key = self._derived(key) if given.is_derived else key
        self._check(key)
        self._explorer.key = key
        if not given.is_derived:
            self._explorer.conditions = given.conditions
            self._explorer.learn([each.case for each in key.solved])
        search = CaseSearch(self._explorer, self._mutants, given.is_derived)
        strength = None
        if must_measure or given.is_derived or options.asks_for_tests or search.others:
            method = options.name.removeprefix("test_") if options.asks_for_tests else ""
            key, strength = search.strengthened(key, self._starter_versions, method)
        key, model = self._with_options(key), ""
        room = max(2 * plain_values.room_for(each.answer) for each in key.solved)
        key = replace(key, stage=replace(key.stage, room=max(USUAL_ROOM, room)))
        if options.asks_for_tests:
            tested, lines = faulty_versions.tested(
                key, self._reference.source, self._mutants, search.caught
            )
            key = replace(key, name=options.name, tested=tested, assumed=(), parameters=())
            model = "\n    ".join([f"def {key.name}():", *lines])
        listed = sum(each.case not in given.mentioned for each in key.solved[: key.examples])
        files = sorted({*self._files, *filter(Path.is_file, read)})
        return Made(key, given.is_derived, strength, files, model, options.starter, listed)

    def _derived(self, key: Key) -> Key:
        explorer, own = self._explorer, [each.case for each in key.solved]
        defined, given = (
            self._reference.defined,
            self._starter.whole_methods if self._starter else (),
        )
        examples = with_made_up(defined, own, len(key.parameters), explorer.statement, given)
        assumed = assumptions.settle(explorer, examples, self._shown_mistakes, not own)
        explorer.examples = explorer.examples or explorer.solving(explorer.calls(examples))
        models = distinct(each for case in explorer.models for each in beginnings(case))
        found = {repr(each.case): each for each in explorer.solving(explorer.calls(models))}
        wanted = _SEQUENCES if key.stage.is_class else _CASES
        for seed in range(_MOST_DRAWS):
            if seed == 0 or len(found) < wanted // 2:
                drawn = explorer.solved(explorer.domain.cases(wanted, seed))
                found.update((repr(each.case), each) for each in drawn)
        if unanswered := [each for each in found.values() if not explorer.is_meant(each)]:
            assumed.append(assumptions.assumed("le résultat n'est jamais None", unanswered))
        cases = [e.case for e in found.values() if e.case not in own and explorer.is_meant(e)]
        kept, room = [], _MOST_VALUES
        for case in shuffled(cases)[:_MOST_CASES]:
            room -= plain_values.room_for(found[repr(case)])
            if room > 0:
                kept.append(case)
        if not (kept or own):
            raise ValueError(
                "La référence refuse tous les cas tirés de ses annotations. Ajoutez à sa docstring "
                f"un exemple, comme « >>> {key.name}(…) », ou donnez exemples=[…]."
            )
        key = reference_run.solved(self._session, key, self._given, kept)
        return replace(key, assumed=tuple(assumed), coverage=_DERIVED)

    def _shown_mistakes(self, cases: Sequence[Solved]) -> set[int]:
        versions = enumerate(self._starter_versions)
        return {rank for rank, version in versions if self._mutants.witness(version, cases)}

    def _check(self, key: Key) -> None:
        """A function that reads a file, or has no parameter, may well have one answer."""
        has_nothing_to_vary = not (key.parameters or key.stage.is_class)
        check_key(key, self._options.accepts, bool(self._files) or has_nothing_to_vary)

    def _with_options(self, key: Key) -> Key:
        if len(set(map(key.family, key.solved))) < 2 and not key.samples:
            key = replace(key, required=(*key.required, COMPUTATION))
        if self._options.judges_cost:
            key = replace(key, growth=growth_of(self._explorer))
        if not self._starter:
            return key
        cases, mutants = key.solved, self._mutants
        starter = self._starter.starter(
            self._options, lambda source: bool(mutants.witness(mutants.of_source(source), cases))
        )
        if starter.has_only_mistakes:
            outcomes = mutants.outcomes(self._starter_versions[-1], cases)
            cases = [
                e._replace(fails_at_start=not is_right) for e, (_, is_right) in zip(cases, outcomes)
            ]
        return replace(key, solved=cases, starter=starter)


def statement_of(reference: Any) -> str:
    """Gives the docstrings in lower case and on one line, without their examples."""
    members = vars(reference).values() if isinstance(reference, type) else ()
    owners = [reference, *filter(inspect.isfunction, members)]
    return plain_statement("\n\n".join(inspect.cleandoc(each.__doc__ or "") for each in owners))


def plain_statement(text: str) -> str:
    prose = re.sub(r"(?m)^[ \t]*>>>.*(\n.+)*", "", text)
    return " ".join(prose.lower().replace("’", "'").replace("`", "").split())
