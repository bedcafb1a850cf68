"""`victoire` and `positionnement`: both are tried on pairs of codes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

from pions._conventions.answer_reader import learn_counts
from pions._conventions.parameters import Role
from pions._conventions.pegs import Palettes, Pegs, candidates
from pions._conventions.trial import PROBE, STAGES, Bench, Patterns, Trial
from pions._core import mistakes
from pions._exercises.all_outputs import ends_the_game
from pions._exercises.course import enumerated
from pions._exercises.course.enumerated import ExamAnswers, few_of_each
from pions._exercises.plan import Exercise, OtherReadings
from pions._heuristics import identifiers, thresholds
from pions._model.result import Result
from pions._model.setting import Setting
from pions._student.call.cases import ExamKey, exam_for
from pions._student.call.convention import SEEN, Call, Channel, Form, Reading, cues
from pions._student.call.describe import Signature
from pions._student.outcome import Outcome

_SCOPES = {
    "everything": "Ce sont toutes les paires de codes possibles.",
    "patterns": "Il y a trop de paires de codes pour les essayer toutes. Celles-ci couvrent toutes "
    "les façons dont les pions peuvent être égaux ou différents, plus un échantillon. Ce n'est pas "
    "tout à fait une preuve.",
    "sample": "Il y a trop de paires de codes pour les essayer toutes : c'est un échantillon, et "
    "non une preuve.",
}
_BY_PATTERNS = (
    "Ils couvrent toutes les façons dont les pions peuvent être égaux ou différents, et la "
    "fonction ne fait que comparer les pions entre eux : ils valent pour toutes les paires."
)


class _Pairs(ExamAnswers):
    case_roles = ("secret", "guess")
    # Pegs only matter to a comparison that was written for them, even a wrong one.
    foreign_pegs = 0.25

    def scope(self) -> str:
        return _SCOPES[self.exam.coverage]

    def is_worth_trying(self) -> bool:
        """Other pegs change nothing for a function that is given only counts."""
        return any(map(self.convention.gives, (*self.case_roles, "colours")))

    def patterns(self) -> Patterns | None:
        # A code that is one text has no pegs to hide, and a value from the game may be anything.
        can_hide = not self.pegs.as_string and not self.convention.gives(SEEN)
        if not can_hide or self.is_patterns or self.exam.coverage == "sample":
            return None
        plan = self.variant(is_patterns=True)
        return Patterns(plan, partial(self.exam.spread, plan.exam))

    def findings(self, trial: Trial) -> Result:
        result = super().findings(trial)
        if trial.is_blind_to_colours and not result.is_exhaustive:
            return replace(result, scope=_BY_PATTERNS, is_exhaustive=True)
        return result

    def misfit(self, trial: Trial) -> float:
        failing = self.failing(trial)
        plain = len(failing) - sum(map(self.exam.has_repeat, failing))
        misfit = plain + thresholds.REPEAT_FAILURE_WEIGHT * (len(failing) - plain)
        # Behaving exactly like a known mistake speaks for the convention.
        mistake = self.reasoning_mistake(trial) if failing else None
        is_known = mistake is not None and mistake.id != mistakes.SWAPPED.id
        return misfit * thresholds.KNOWN_MISTAKE_WEIGHT if is_known else misfit

    def fails_whatever_the_pegs(self, probe: Trial) -> bool:
        """Whether it fails only on repeats, or uses `is`, which small ints and letters hide."""
        failing = self.failing(probe)
        if not failing:
            return False
        if all(map(self.exam.has_repeat, failing)):
            is_telling = self.rules.longueur < len(self.pegs.colours)
            return is_telling or self.fails_on_its_names_alone(probe)
        return self.identity_mistake(probe) is not None or self.fails_on_its_names_alone(probe)

    def fails_on_its_names_alone(self, probe: Trial) -> bool:
        """Whether it is right on made-up words, and so fails only on pegs that it mistreats."""
        return not self.pegs.as_string and self._failures_on_made_up_words(probe) == 0

    def is_written_for_its_pegs(self, probe: Trial) -> bool:
        """Work that is meant for other pegs does as badly on any words."""
        if self.pegs.as_string or not all(each.has_value for each in probe.distinct()):
            return False
        return 4 * self.failures(probe) < 3 * self._failures_on_made_up_words(probe)

    def _failures_on_made_up_words(self, probe: Trial) -> int:
        words = tuple(f"pion {letter}" for letter in "abcdefghij"[: len(self.pegs.colours)])
        plan = self.variant(pegs=Pegs(words))
        return plan.failures(probe.bench.run(plan, PROBE))

    def remarks(self, trial: Trial) -> list[str]:
        return [*self.on_other_colours(), *self.habits(trial), *self.with_repeats(trial)]

    def on_other_colours(self) -> Iterator[str]:
        if self.pegs.is_own or self.pegs.is_foreign:
            yield f"Cette fonction n'a été jugée qu'avec ces couleurs : {self.pegs.described()}."

    def with_repeats(self, trial: Trial) -> Iterator[str]:
        if self.rules.doublons or self.setting.repeats_in_guesses:
            return
        plan = self.variant(is_glance=True)
        glance = trial.bench.run(plan, len(trial))
        answers = glance.read_as(plan.answer)
        _, simplest = plan.exam.judge(answers)
        if simplest is not None:
            outcome, mistake = glance[simplest], plan.reasoning_mistake(glance)
            effect = (
                f"renvoie {outcome.obtained}" if outcome.has_value else "ne renvoie pas de résultat"
            )
            yield (
                "Ces règles interdisent les doublons. S'ils étaient permis, la fonction se "
                f"tromperait :\n    {self.call_text(plan.arguments(simplest))}\n{effect} au lieu "
                f"de {plan.exam.expected(simplest)}." + (f" {mistake.title}." if mistake else "")
            )


class _Victory(_Pairs):
    figure = "match"


class _Scoring(_Pairs):
    figure = "score"
    wrong_shape = mistakes.NOT_TWO_NUMBERS

    def answer(self, outcome: Outcome) -> object:
        return enumerated.counts(outcome)

    def is_promising(self, first_case: Trial) -> bool:
        """The first case is a win, on which it may end the game."""
        return first_case[0].has_value or ends_the_game(first_case[0])

    def resembles(self, trial: Trial) -> bool:
        """Whether it gives two counts, which vary."""
        return (
            2 * self.unreadable(trial) < len(trial)
            and len(set(map(self.answer, trial.distinct()))) > 2
        )

    def telling_cases(self) -> dict[int, bool]:
        return _telling_cases(self.exam_key)

    def lesson(self, bench: Bench, is_hinted: bool) -> OtherReadings:
        examples = self.examples(bench)
        wins = [example for example in examples if example.expected[0] == self.rules.longueur]
        first, second, _ = learn_counts([example for example in examples if example not in wins])
        if first is None or second is None:
            return OtherReadings(is_half=bool(first or second))
        # A total is a convention only if the rest of the program takes the first count from it.
        is_subtracted = any(signature.is_subtracted for signature in self.signatures)
        is_total = (
            second.is_total and is_subtracted and second.output.channel is not Channel.PRINTED
        )
        skips_wins = bool(wins) and not any(
            first.measure.cue in cues(example.outputs.get(first.output)) for example in wins
        )
        reading = Reading((first.term, second.term), is_total, skips_wins)
        return OtherReadings([replace(self.convention, reading=reading)])


@lru_cache(maxsize=8)
def _telling_cases(key: ExamKey) -> dict[int, bool]:
    """Chooses the cases on which a reading is learnt.

    Without repeats, nearly right scorers agree with right ones.
    """
    exam = exam_for(key)
    opening = range(min(len(exam), STAGES[3]))
    plain = [case for case in opening if not exam.has_repeat(case)]
    if key.colours <= key.length or len(plain) < PROBE // 2:
        return dict.fromkeys(few_of_each(exam, opening, 3), True)
    others = few_of_each(exam, opening, 2) if key.repeats or key.has_distinct_secrets else []
    return {**dict.fromkeys(others, False), **dict.fromkeys(few_of_each(exam, plain, 3), True)}


def _cut_palettes(setting: Setting, own: Palettes) -> list[Pegs]:
    """Cuts a larger palette of the student's own to the rules' size, keeping its last colour."""
    if played := setting.played_colours:
        is_short = all(type(peg) is str and len(peg) == 1 for peg in played)
        forms = (False, True) if is_short and not setting.regles.vides else (False,)
        return [Pegs(played, as_string, is_own=True) for as_string in forms]
    size = len(setting.regles.couleurs)
    return [
        replace(pegs, colours=(*pegs.colours[: size - 1], pegs.colours[-1]))
        if len(pegs.colours) > size
        else pegs
        for pegs in candidates(setting, own)
    ]


class _PairExercise(Exercise):
    def calls(self, signature: Signature, setting: Setting, is_hinted: bool) -> Iterator[Call]:
        """Yields the calls, with the codes swapped too.

        Which code is the secret matters only when the two obey different rules.
        """
        for call in super().calls(signature, setting, is_hinted):
            swapped = _swapped(call)
            lead = _evidence(call, signature) - _evidence(swapped, signature)
            if not setting.repeats_in_guesses or lead >= 0:
                yield call
            if setting.repeats_in_guesses and lead <= 0:
                yield swapped


def _swapped(call: Call) -> Call:
    other = {"secret": "guess", "guess": "secret"}
    inputs = (each._replace(role=other.get(each.role, each.role)) for each in call.inputs)
    return Call(call.function, tuple(inputs))


def _evidence(call: Call, signature: Signature) -> int:
    """The secret comes from chance and the guess from the keyboard. Names say less."""
    score = 0
    for each, role in product(call.inputs, (_SECRET, _GUESS)):
        if each.role == role.name:
            name = each.name.rpartition(".")[2]
            is_known = (
                each.channel is Channel.KEYBOARD if role.is_typed else name in signature.drawn
            )
            score += 3 * is_known + role.suits(name)
    return score


def _compares(signature: Signature) -> bool:
    return signature.compares and not signature.name.endswith("__init__")


_SECRET = Role("secret", identifiers.SECRET, is_needed=True)
_GUESS = Role("guess", identifiers.GUESS, is_needed=True, is_typed=True)
_EXTRAS = (
    Role("length", identifiers.LENGTH, is_likely=True),
    Role("number of colours", identifiers.COLOUR_COUNT),
    Role("colours", identifiers.PALETTE),
    Role(
        "turn",
        identifiers.TURN,
        is_likely=True,
        overrides_default=False,
    ),
)

VICTORY = _PairExercise(
    "victoire",
    "secret, proposition",
    (_SECRET, _GUESS, *_EXTRAS),
    _Victory,
    _cut_palettes,
    may_be_done_by=_compares,
    other_roles=(
        (
            Role("well placed", identifiers.WELL_PLACED, is_needed=True, form=Form.WELL_PLACED),
            *_EXTRAS,
        ),
        (Role("counts", identifiers.BOTH_COUNTS, is_needed=True, form=Form.BOTH_COUNTS), *_EXTRAS),
    ),
)
SCORING = _PairExercise(
    "positionnement",
    "secret, proposition",
    (
        _SECRET,
        _GUESS,
        *_EXTRAS,
        Role("well placed", identifiers.WELL_PLACED, form=Form.WELL_PLACED),
    ),
    _Scoring,
    _cut_palettes,
    may_be_done_by=_compares,
)
