"""`valeur_utilisateur`: scripted dialogues, judged on the code returned and never on wording."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

from pions._core.grading import FIRST_UNKNOWN, dialogue_cases, dialogue_mistake
from pions._french import count
from pions._grading import diagnoses
from pions._grading.exercises.draws import SETTING_ROLES, places_in
from pions._grading.exercises.plan import Exercise, Plan
from pions._grading.outcomes import Outcome
from pions._grading.result import Diagnosis, Family, Result
from pions._grading.signatures import Role
from pions._grading.trial import Trial

_LABELS = {
    "valid": "saisies toutes valides",
    "unknown": "une couleur inconnue",
    "repeated": "une couleur répétée",
    "insistent": "plusieurs erreurs de suite",
}

_EVAL = Diagnosis(
    "eval_de_la_saisie",
    "La saisie est exécutée comme du Python",
    "input donne déjà le texte tapé. eval le prend pour un programme : c'est dangereux, et un mot "
    "y devient un nom de variable.",
)
_CRASHES = Diagnosis(
    "saisie_fait_planter",
    "Une mauvaise saisie fait planter la fonction",
    "Il faut vérifier que la saisie est une couleur du jeu avant de s'en servir, et la "
    "redemander sinon.",
)
_LOST_RETRY = Diagnosis(
    "rappel_sans_return",
    "Le résultat de la nouvelle tentative est perdu",
    "Après une mauvaise saisie, la fonction renvoie None ou le met dans le code. Quand une "
    "fonction se rappelle elle-même, que devient le résultat de cet appel ?",
)
_ONE_ENTRY = Diagnosis(
    "une_seule_saisie",
    "La fonction ne lit qu'une saisie",
    "Les pions se tapent un par un, et la fonction renvoie la proposition entière.",
)


class _Dialogues(Plan):
    @cached_property
    def dialogues(self) -> list[tuple[str, bytes, bytes]]:
        return dialogue_cases(self.rules)

    @property
    def size(self) -> int:
        return len(self.dialogues)

    @cached_property
    def texts(self) -> dict[int, str]:
        """What is typed for each peg. Not even a lenient reader takes a wrong one for a colour."""
        colours = [str(colour) for colour in self.pegs.colours]
        if all(colour.isdigit() for colour in colours):
            numbers = list(map(int, colours))
            wrong = [str(max(numbers) + 1), str(min(numbers) - 1), "xyz", ""]
        else:
            words = [
                word for word in ("fuchsia", "kaki", "indigo", "zinzolin") if word not in colours
            ]
            wrong = [[*words, "wxyz"][0], "xyz", "42", ""]
        return {**dict(enumerate([*colours, "vide"])), **dict(enumerate(wrong, FIRST_UNKNOWN))}

    def typed(self, case: int) -> list[str]:
        return [self.texts[peg] for peg in self.dialogues[case][1]]

    def cases(self, start: int, stop: int) -> dict[str, Any]:
        return {"listed": [[[], self.typed(case)] for case in range(start, stop)]}

    def ending(self, outcome: Outcome) -> object:
        """The pegs returned, with the wrong entries that were kept among them."""
        if outcome.interruption == "input":
            return "asking"
        places = places_in(outcome.value, self.pegs, self.rules.vides)
        if places is None:
            return None
        wrong = {text: peg for peg, text in self.texts.items() if peg >= FIRST_UNKNOWN}
        return bytes(
            wrong.get(str(peg).lower(), place) for peg, place in zip(outcome.value, places)
        )

    def failing(self, trial: Trial) -> list[int]:
        return [
            case
            for case, outcome in enumerate(trial)
            if self.ending(outcome) != self.dialogues[case][2]
        ]

    def failures(self, trial: Trial) -> int:
        """Dialogues not reached count too, since a probe stops early when it is always refused."""
        return len(self.failing(trial)) * self.size // len(trial)

    def judge(self, trial: Trial) -> Result:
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
        baseline = max(by_constant.values())
        scope = (
            "Ces dialogues mêlent bonnes et mauvaises saisies. C'est un échantillon, et non une "
            "preuve."
        )
        if not failing:
            return self.result(trial, families, baseline, scope=scope)
        simplest = failing[0]
        outcome = trial[simplest]
        expected_code = self.pegs.code(self.dialogues[simplest][2])
        more: dict[str, Any] = {"arguments": tuple(self.typed(simplest)), "figure": "dialogue"}
        is_asking = outcome.interruption == "input"
        if is_asking:
            more["obtained"] = "une question de plus"
            more["incident"] = (
                f"Après ces {count(outcome.typed, 'saisie')}, la proposition est complète, mais "
                "la fonction pose encore une question : elle a refusé une bonne saisie, ou en "
                "demande trop."
            )
        example = self.counterexample([], expected_code, outcome)
        return self.result(
            trial,
            families,
            baseline,
            self.diagnose(trial, failing),
            verdict="faux" if is_asking else outcome.verdict,
            failures=len(failing),
            counterexample=replace(example, **more),
            scope=scope,
        )

    def diagnose(self, trial: Trial, failing: list[int]) -> Diagnosis | None:
        failures = [trial[case] for case in failing]
        if any(self.is_evaluated(trial[case], self.typed(case)) for case in failing):
            return _EVAL
        if all(outcome.has_value and outcome.value is None for outcome in trial):
            return diagnoses.NO_RETURN
        if all(outcome.typed == 1 and outcome.has_value for outcome in trial):
            return _ONE_ENTRY
        if mistake := dialogue_mistake(self.rules, [self.ending(outcome) for outcome in trial]):
            return Diagnosis(*mistake)
        if any(len(self.dialogues[case][1]) == self.rules.longueur for case in failing):
            return None
        lost = [
            o
            for o in failures
            if o.has_value and (o.value is None or (isinstance(o.value, list) and None in o.value))
        ]
        if failures[0] in lost:
            return _LOST_RETRY
        return _CRASHES if failures[0].error else None

    def is_evaluated(self, outcome: Outcome, typed: list[str]) -> bool:
        last = typed[outcome.typed - 1] if 0 < outcome.typed <= len(typed) else None
        return outcome.error == ("NameError", f"name '{last}' is not defined")


_ROLES = (
    *SETTING_ROLES,
    Role("empty list", r"^(propo|saisi|essai|combi|choix|resultat)", is_likely=True),
)

EXERCISE = Exercise("valeur_utilisateur", "couleurs, longueur", _ROLES, _Dialogues)
