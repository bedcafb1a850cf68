"""`valeur_utilisateur`: scripted dialogues, judged on the code returned and never on wording."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property

from pions._core.grading import FIRST_UNKNOWN, dialogue_cases, dialogue_mistake
from pions._judge import diagnoses
from pions._judge.labels import recased, relabelled
from pions._judge.plan import Exercise, Plan
from pions._judge.result import Counterexample, Diagnosis, Family, Result, Verdict
from pions._judge.signatures import SETTING_ROLES, Role
from pions._judge.trial import Trial
from pions._runtime.cases import Case, ListedCases
from pions._runtime.incidents import Interruption
from pions._runtime.outcome import Outcome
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
# The last two kinds of wrong entry: nothing at all, and almost the colour that is due.
_EMPTY, _ALMOST = FIRST_UNKNOWN + 3, FIRST_UNKNOWN + 4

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
_FRAGMENT = Diagnosis(
    "morceau_accepte",
    "Une saisie vide ou approximative est acceptée",
    "La saisie doit être exactement une des couleurs. Dans une chaîne de caractères, in trouve "
    "n'importe quel morceau, même vide ; dans une liste, il cherche un élément entier.",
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
        colours = self.pegs.texts
        if all(colour.isdecimal() for colour in colours):
            numbers = list(map(int, colours))
            wrong = [str(max(numbers) + 1), str(min(numbers) - 1), "xyz"]
        else:
            taken = [colour.lower() for colour in colours]
            words = [word for word in ("fuchsia", "kaki", "indigo") if word[0] not in taken]
            wrong = [next((word for word in words if word not in taken), "wxyz"), "xyz", "42"]
        return {
            **dict(enumerate([*colours, "vide"])),
            **dict(enumerate(wrong, FIRST_UNKNOWN)),
            _EMPTY: "",
            _ALMOST: self.almost_the_last_peg(),
        }

    def almost_the_last_peg(self) -> str:
        """A reader that completes it, or reads its first letter, ends on the right code too."""
        colours = self.pegs.texts
        last = next((code[-1] for _, typed, code in self.dialogues if _ALMOST in typed), 0)
        name, following = colours[last % len(colours)], colours[(last + 1) % len(colours)]
        others = [colour.lower() for colour in colours if colour != name]
        for text in (name[:-1], name + following):
            if text and not any(other.startswith(text.lower()) for other in others):
                return text
        return "xyz"

    def typed(self, case: int) -> list[str]:
        return [self.texts[peg] for peg in self.dialogues[case][1]]

    def cases(self, start: int, stop: int) -> ListedCases:
        return ListedCases(tuple(Case((), tuple(self.typed(case))) for case in range(start, stop)))

    def ending(self, outcome: Outcome) -> object:
        """The pegs returned, with the wrong entries that were kept among them."""
        if outcome.interruption is Interruption.INPUT:
            return "asking"
        places = self.pegs.places(outcome.value, self.rules.vides)
        if places is None:
            return None
        wrong = {text.lower(): peg for peg, text in self.texts.items() if peg >= FIRST_UNKNOWN}
        return bytes(
            wrong.get(str(peg).lower(), place) for peg, place in zip(outcome.value, places)
        )

    def passes(self, case: int, outcome: Outcome) -> bool:
        return self.ending(outcome) == self.dialogues[case][2]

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
        diagnosis = self.diagnose(trial, failing) if failing and not trial.fatal else None
        result = self.result(trial, families, max(by_constant.values()), diagnosis, scope=_SCOPE)
        if not failing:
            return result
        outcome = trial[failing[0]]
        return replace(
            result,
            verdict=Verdict.WRONG
            if outcome.interruption is Interruption.INPUT
            else Verdict.of(outcome),
            failures=len(failing),
            counterexample=self.failed_dialogue(failing[0], outcome),
            symptoms=() if diagnosis else self.symptoms(failing),
        )

    def failed_dialogue(self, case: int, outcome: Outcome) -> Counterexample:
        example = self.counterexample([], self.pegs.code(self.dialogues[case][2]), outcome)
        example = replace(example, arguments=tuple(self.typed(case)), figure="dialogue")
        if outcome.interruption is not Interruption.INPUT:
            return example
        incident = (
            f"Après ces {count(outcome.typed, 'saisie')}, la proposition est complète, mais la "
            "fonction pose encore une question. Elle a refusé une bonne saisie, ou elle en demande "
            "trop, ou bien un except cache une erreur de votre programme."
        )
        return replace(example, obtained="une question de plus", incident=incident)

    def symptoms(self, failing: list[int]) -> tuple[str, ...]:
        scenarios = {self.dialogues[case][0] for case in failing}
        if scenarios != {"insistent"}:
            scenarios.discard("insistent")
        if len(scenarios) > 1 or "valid" in scenarios:
            return ()
        return (f"Elle ne se trompe que lorsqu'on tape {_LABELS[scenarios.pop()]}.",)

    def diagnose(self, trial: Trial, failing: list[int]) -> Diagnosis | None:
        if any(self.is_evaluated(trial[case], self.typed(case)) for case in failing):
            return _EVAL
        if all(outcome.has_value and outcome.value is None for outcome in trial):
            return diagnoses.PRINTS if self.prints_each_code(trial) else diagnoses.NO_RETURN
        if all(outcome.typed == 1 and outcome.has_value for outcome in trial):
            return _ONE_ENTRY
        first = trial[failing[0]]
        if first.is_reused and first.typed < self.rules.longueur:
            return diagnoses.SAME_LIST
        if 0 not in failing and self.failing(trial.bench.run(self, 1, from_fresh_state=False)):
            return diagnoses.SAME_LIST if first.is_reused else diagnoses.UNSTABLE
        if mistake := dialogue_mistake(self.rules, [self.ending(outcome) for outcome in trial]):
            return Diagnosis(*mistake)
        has_no_wrong_entry = (len(self.typed(case)) == self.rules.longueur for case in failing)
        return None if any(has_no_wrong_entry) else self.reaction_to_wrong_entries(trial, failing)

    def reaction_to_wrong_entries(self, trial: Trial, failing: list[int]) -> Diagnosis | None:
        first = trial[failing[0]]
        if first.error:
            return _CRASHES
        if not first.has_value:
            return None
        if first.value is None or (isinstance(first.value, list) and None in first.value):
            # A function that gives up has not read the entry that follows the wrong one.
            asked_again = all(trial[case].typed == len(self.typed(case)) for case in failing)
            return _LOST_RETRY if asked_again else None
        takes_fragments = all({_EMPTY, _ALMOST} & set(self.dialogues[case][1]) for case in failing)
        return _FRAGMENT if takes_fragments else None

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
    Role("empty list", r"^(propo|saisi|essai|combi|choix|resultat)", is_likely=True),
)

EXERCISE = Exercise(
    "valeur_utilisateur", "couleurs, longueur", _ROLES, _Dialogues, more_pegs=(relabelled, recased)
)
