"""`valeur_utilisateur`: scripted dialogues, judged on the code returned and never on wording."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache

from pions._conventions.parameters import SETTING_ROLES, Role
from pions._conventions.trial import Bench, Trial
from pions._conventions.typed_pegs import ALMOST, EMPTY, Typing, typed_pegs
from pions._core import Regles, mistakes
from pions._core.grading import FIRST_UNKNOWN, dialogue_cases, dialogue_mistake, success
from pions._core.mistakes import Mistake
from pions._exercises.all_outputs import stored_codes, tried_on
from pions._exercises.plan import Exercise, OtherReadings, Plan
from pions._heuristics import identifiers, wording
from pions._model.result import Counterexample, Family, Result, Verdict
from pions._student.call.cases import Case, ListedCases
from pions._student.error_messages import Interruption
from pions._student.outcome import Outcome
from pions._text.french import count

_LABELS = {
    "valid": "saisies toutes valides",
    "unknown": "une couleur inconnue",
    "repeated": "une couleur répétée",
    "insistent": "plusieurs erreurs de suite",
}
_SCOPE = (
    "Ces dialogues mêlent bonnes et mauvaises saisies. C'est un échantillon, et non une preuve."
)

_dialogues = lru_cache(maxsize=8)(dialogue_cases)


class _Dialogues(Plan):
    @cached_property
    def dialogue_rules(self) -> Regles:
        """Those of a guess."""
        rules = self.rules
        repeats = rules.doublons or self.setting.repeats_in_guesses
        return Regles(len(rules.couleurs), rules.longueur, doublons=repeats, vides=rules.vides)

    @cached_property
    def dialogues(self) -> list[tuple[str, bytes, bytes]]:
        return _dialogues(self.dialogue_rules)

    @property
    def size(self) -> int:
        return len(self.dialogues)

    @cached_property
    def typing(self) -> Typing:
        return Typing(self.pegs, self.rules, self.dialogues)

    def typed(self, case: int) -> list[str]:
        return self.typing.entries(*self.dialogues[case][1:])

    def cases(self, start: int, stop: int) -> ListedCases:
        return ListedCases(tuple(Case((), tuple(self.typed(case))) for case in range(start, stop)))

    def ending(self, outcome: Outcome) -> object:
        """The pegs returned, with the wrong entries that were kept among them."""
        if outcome.interruption is Interruption.INPUT:
            return "asking"
        places = self.pegs.places(outcome.value, self.rules.vides)
        if places is None:
            return None
        wrong = {
            text.lower(): peg for peg, text in self.typing.texts.items() if peg >= FIRST_UNKNOWN
        }
        return bytes(
            wrong.get(str(peg).lower(), place) for peg, place in zip(outcome.value, places)
        )

    def passes(self, case: int, outcome: Outcome) -> bool:
        return self.ending(outcome) == self.dialogues[case][2]

    def failures(self, trial: Trial) -> int:
        """Counts the failures.

        Dialogues not reached count too, since a probe stops early when it is always refused.
        """
        return len(self.failing(trial)) * self.size // len(trial)

    def misfit(self, trial: Trial) -> float:
        """Weighs the failures.

        Stopping before the first question says as much as refusing every entry.
        """
        never_asks = all(each.error and not each.typed for each in trial.distinct())
        return self.size * len(trial) if never_asks else self.failures(trial)

    def is_promising(self, first_case: Trial) -> bool:
        """Whether it takes a valid guess, and gives it back or keeps it somewhere."""
        outcome = first_case[0]
        is_kept = outcome.has_value and not outcome.value and outcome.typed == len(self.typed(0))
        return self.passes(0, outcome) or (is_kept and not self.pegs.labels)

    def resembles(self, trial: Trial) -> bool:
        return self.passes(0, trial[0])

    def lesson(self, bench: Bench, is_hinted: bool) -> OtherReadings:
        return stored_codes(self, bench, self.cases(0, 1).cases[0])

    def fails_whatever_the_pegs(self, probe: Trial) -> bool:
        """Whether it takes all these colours. With numbers, it may rightly take further ones."""
        valid = (case for case in range(len(probe)) if self.dialogues[case][0] == "valid")
        is_open = self.pegs.is_foreign or self.pegs.texts[0].isdecimal() or self.own
        return not is_open and all(self.passes(case, probe[case]) for case in valid)

    def findings(self, trial: Trial) -> Result:
        failing, run = self.failing(trial), self.dialogues[: len(trial)]
        totals = Counter(scenario for scenario, _, _ in run)
        failed = Counter(run[case][0] for case in failing)
        families = [
            Family(label, totals[key] - failed[key], totals[key])
            for key, label in _LABELS.items()
            if totals[key]
        ]
        by_constant = dict.fromkeys((expected for _, _, expected in run), 0.0)
        for scenario, _, expected in run:
            by_constant[expected] += 1 / totals[scenario] / len(totals)
        mistake = self.diagnose(trial, failing) if failing and not trial.fatal else None
        result = self.result(trial, families, max(by_constant.values()), mistake, scope=_SCOPE)
        if not failing:
            return self.without_holes(result) if self.refuses_holes(trial.bench) else result
        outcome = trial[failing[0]]
        return replace(
            result,
            verdict=Verdict.WRONG
            if outcome.interruption is Interruption.INPUT
            else Verdict.of(outcome),
            failures=len(failing),
            counterexample=self.failed_dialogue(failing[0], outcome),
            symptoms=() if mistake else self.symptoms(failing),
        )

    def is_right(self, bench: Bench) -> bool:
        return super().is_right(bench) and not self.refuses_holes(bench)

    def refuses_holes(self, bench: Bench) -> bool:
        """The course does not say how a hole is typed, so any usual way will do."""
        if not self.rules.vides:
            return False
        code, own = self.dialogues[0][2], (peg for palette in self.own for peg in palette)
        holes = {*wording.HOLES, " ", *(peg for peg in own if peg not in self.pegs.colours)}
        cases = [
            Case((), tuple(self.typing.with_hole(code, str(hole))))
            for hole in sorted(holes, key=str)
        ]
        return not any(
            isinstance(outcome.value, (list, tuple, str)) and len(outcome.value) == len(code)
            for outcome in tried_on(self, bench, cases)
        )

    def without_holes(self, result: Result) -> Result:
        families = (*result.families, Family("un trou", 0, 1))
        earned = success([(each.passed, each.total) for each in families], result.baseline)
        example = Counterexample(
            (),
            "le joueur peut laisser un trou",
            "« vide », « trou », « _ », « - » et une saisie vide sont tous refusés",
            self.call_text([]),
            is_property=True,
        )
        return replace(
            result,
            verdict=Verdict.WRONG,
            success=earned,
            failures=1,
            families=families,
            mistake=mistakes.HOLE_REFUSED,
            counterexample=example,
        )

    def failed_dialogue(self, case: int, outcome: Outcome) -> Counterexample:
        example = self.counterexample([], self.pegs.code(self.dialogues[case][2]), outcome)
        example = replace(example, arguments=tuple(self.typed(case)), figure="dialogue", case=case)
        if outcome.interruption is not Interruption.INPUT:
            return example
        incident = (
            f"Après ces {count(outcome.typed, 'saisie')}, la proposition est complète, mais la "
            "fonction pose encore une question. Elle a refusé une bonne saisie, ou elle en demande "
            "trop."
        )
        return replace(example, obtained="une question de plus", incident=incident)

    def symptoms(self, failing: list[int]) -> tuple[str, ...]:
        scenarios = {self.dialogues[case][0] for case in failing}
        if scenarios != {"insistent"}:
            scenarios.discard("insistent")
        if len(scenarios) > 1 or "valid" in scenarios:
            return ()
        return (f"Elle ne se trompe que lorsqu'on tape {_LABELS[scenarios.pop()]}.",)

    def diagnose(self, trial: Trial, failing: list[int]) -> Mistake | None:
        if any(self.is_evaluated(trial[case], self.typed(case)) for case in failing):
            return mistakes.EVALUATES_ENTRY
        if all(outcome.has_value and outcome.value is None for outcome in trial):
            return mistakes.PRINTS if self.prints_each_code(trial) else mistakes.NO_RETURN
        if self.pegs.separator is not None:
            return self.diagnose_lines(trial, failing)
        if all(outcome.typed == 1 and outcome.has_value for outcome in trial):
            return mistakes.ONE_ENTRY
        first = trial[failing[0]]
        if first.is_reused and first.typed < self.rules.longueur:
            return mistakes.SAME_LIST
        if 0 not in failing and self.failing(trial.bench.run(self, 1, from_fresh_state=False)):
            return mistakes.SAME_LIST if first.is_reused else mistakes.UNSTABLE
        if mistake := dialogue_mistake(
            self.dialogue_rules, [self.ending(outcome) for outcome in trial]
        ):
            return mistake
        has_no_wrong_entry = (len(self.typed(case)) == self.rules.longueur for case in failing)
        return None if any(has_no_wrong_entry) else self.reaction_to_wrong_entries(trial, failing)

    def diagnose_lines(self, trial: Trial, failing: list[int]) -> Mistake | None:
        """Names what a reader that lets the same things through, peg by peg, would be told."""
        scenarios = {self.dialogues[case][0] for case in failing}
        if "valid" in scenarios or not isinstance(trial[failing[0]].value, (list, tuple, str)):
            return None if "valid" in scenarios else self.reaction_to_wrong_entries(trial, failing)

        def ending(entries: bytes) -> bytes:
            kept = b""
            for peg in entries:
                kind = "unknown" if peg >= FIRST_UNKNOWN else "repeated" if peg in kept else ""
                is_allowed = not kind or (kind == "repeated" and self.dialogue_rules.doublons)
                kept += bytes([peg]) if is_allowed or kind in scenarios else b""
            return kept[: self.rules.longueur]

        endings = [ending(entries) for _, entries, _ in self.dialogues]
        mistake = dialogue_mistake(self.dialogue_rules, endings)
        unknown = [case for case in range(len(trial)) if self.dialogues[case][0] == "unknown"]
        refuses_some = not set(unknown) <= set(failing) and "unknown" in scenarios
        is_unchecked = mistake is not None and mistake.id == mistakes.ENTRIES_UNCHECKED.id
        return mistakes.FRAGMENT_TAKEN if is_unchecked and refuses_some else mistake

    def reaction_to_wrong_entries(self, trial: Trial, failing: list[int]) -> Mistake | None:
        first = trial[failing[0]]
        if first.error:
            return mistakes.ENTRY_CRASHES
        if not first.has_value:
            return None
        if first.value is None or (isinstance(first.value, list) and None in first.value):
            # A function that gives up has not read the entry that follows the wrong one.
            asked_again = all(trial[case].typed == len(self.typed(case)) for case in failing)
            return mistakes.RETRY_GIVES_NONE if asked_again else None
        takes_fragments = all({EMPTY, ALMOST} & set(self.dialogues[case][1]) for case in failing)
        return mistakes.FRAGMENT_TAKEN if takes_fragments else None

    def prints_each_code(self, trial: Trial) -> bool:
        pegs = replace(self.pegs, labels=())
        return all(
            bytes(pegs.found_in(outcome.printed)).endswith(expected)
            for outcome, (_, _, expected) in zip(trial, self.dialogues)
        )

    def is_evaluated(self, outcome: Outcome, typed: list[str]) -> bool:
        last = typed[outcome.typed - 1] if 0 < outcome.typed <= len(typed) else None
        return outcome.error == ("NameError", f"name '{last}' is not defined")


_ROLES = (
    *SETTING_ROLES,
    Role("empty list", identifiers.GUESS_TO_FILL, is_likely=True),
)

EXERCISE = Exercise(
    "valeur_utilisateur",
    "couleurs, longueur",
    _ROLES,
    _Dialogues,
    typed_pegs,
    may_be_done_by=lambda signature: signature.asks,
)
