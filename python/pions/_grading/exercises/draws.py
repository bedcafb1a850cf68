"""`random_combinaison`: no draw has a right answer, so properties are checked over many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any

from pions._core.grading import broken_rule, draw_flaw, draws_needed
from pions._french import count, listed, number
from pions._grading import diagnoses, plain
from pions._grading.exercises.plan import Exercise, Plan, sendable
from pions._grading.outcomes import Outcome
from pions._grading.palettes import Pegs, candidates, is_palette
from pions._grading.result import Diagnosis, Family, Result
from pions._grading.signatures import COLOUR_COUNT, HOLES, LENGTH, PALETTE, REPEATS, Role
from pions._grading.trial import Trial

_NOT_A_PEG = 255

_MISTAKES = {
    "longueur_incorrecte": (
        "Le code n'a pas le bon nombre de pions",
        "Comptez les tours de votre boucle. Quand une couleur tirée est refusée, un autre tirage "
        "la remplace-t-il ?",
    ),
    "couleur_inconnue": (
        "Un pion n'est pas une couleur du jeu",
        "Le code doit contenir les couleurs elles-mêmes : ni leurs indices, ni des listes.",
    ),
    "doublons_tires": (
        "Une même couleur peut sortir deux fois",
        "Ces règles demandent des couleurs toutes différentes. Que faire d'une couleur déjà "
        "tirée ?",
    ),
    "doublons_jamais_tires": (
        "Une couleur ne sort jamais deux fois",
        "Ces règles autorisent les doublons : les codes qui en ont doivent pouvoir sortir aussi.",
    ),
    "meme_liste": (
        "La même liste sert à chaque appel",
        "Une liste créée en dehors de la fonction, ou comme valeur par défaut d'un paramètre, est "
        "partagée par tous les appels. Chaque appel doit créer la sienne.",
    ),
    "toujours_le_meme_code": (
        "C'est toujours le même code qui sort",
        "Le tirage doit être refait à chaque appel, sans redonner la même graine (seed) au hasard.",
    ),
    "palette_videe": (
        "La liste des couleurs se vide d'un appel à l'autre",
        "Les couleurs retirées de cette liste y manquent encore à l'appel suivant. Donner un "
        "second nom à une liste n'en fait pas une copie.",
    ),
    "borne_de_randint": (
        "L'indice tiré au hasard sort parfois de la liste",
        "Contrairement à range, randint peut donner sa borne de fin.",
    ),
    "tirage_sans_fin": (
        "Le tirage ne se termine pas toujours",
        "Quand la couleur tirée est refusée, la boucle doit en tirer une nouvelle, et sa condition "
        "doit porter sur cette nouvelle couleur.",
    ),
    "couleur_jamais_tiree": (
        "Une couleur ne sort jamais",
        "Regardez les bornes de votre tirage : le premier indice est 0, et randrange, "
        "contrairement à randint, exclut sa borne de fin.",
    ),
    "ordre_fixe": (
        "Les couleurs sortent toujours dans le même ordre",
        "L'ordre des pions doit être tiré au hasard lui aussi. Trier, parcourir la liste des "
        "couleurs dans l'ordre ou passer par un ensemble (set) impose un ordre.",
    ),
    "tirage_biaise": (
        "Certains codes sortent plus souvent que d'autres",
        "Chaque couleur encore permise doit avoir la même chance, à chaque place et à chaque "
        "appel.",
    ),
}


def _mistake(identifier: str) -> Diagnosis:
    return Diagnosis(identifier, *_MISTAKES[identifier])


@dataclass(frozen=True)
class _Breach:
    """A property that does not hold."""

    expected: str
    obtained: str
    diagnosis: Diagnosis | None
    failures: int
    outcome: Outcome = field(default_factory=Outcome)


class _Draws(Plan):
    case_roles = ("colours",)

    @property
    def size(self) -> int:
        """Enough for the largest palette that the function may turn out to use."""
        palettes = [pegs for pegs in candidates(self.setting, self.own) if pegs.is_own]
        return max(draws_needed(pegs.rules(self.setting.regles)) for pegs in [self.pegs, *palettes])

    def cases(self, start: int, stop: int) -> dict[str, Any]:
        return {"listed": [[[sendable(list(self.pegs.colours))], []]]}

    def failures(self, trial: Trial) -> int:
        return sum(map(bool, _Sample(self, trial).faults))

    def judge(self, trial: Trial) -> Result:
        sample = _Sample(self, trial)
        legal, unshared, varied, complete, uniform = breaches = sample.breaches()
        # Nothing can be said of the draws of a function that gives no legal code.
        holds = [breach is None and (bool(sample.codes) or breach is legal) for breach in breaches]
        holds[2] &= unshared is None or varied is None
        holds[3] &= holds[2]
        holds[4] &= holds[3]
        labels = (
            "codes permis",
            "une nouvelle liste à chaque appel",
            "codes variés",
            "chaque couleur à chaque place",
            "tous les codes aussi probables",
        )
        families = [Family(label, int(held), 1) for label, held in zip(labels, holds)]
        common: dict[str, Any] = {
            "conditions": Plan.conditions(self.with_pegs(sample.pegs)),
            "scope": "Le hasard ne se prouve pas : c'est un test statistique, qui accuse à tort "
            "moins d'une fois sur un million.",
        }
        first = next(filter(None, (legal, unshared, varied, complete, uniform)), None)
        # A function that returns a new list of one legal code has the first two properties.
        if first is None:
            return self.result(trial, families, 2 / 5, remarks=tuple(self.remarks(trial)), **common)
        example = self.counterexample([list(self.pegs.colours)], first.expected, first.outcome)
        return self.result(
            trial,
            families,
            2 / 5,
            first.diagnosis,
            verdict=first.outcome.verdict,
            failures=first.failures,
            counterexample=replace(
                example, arguments=(), obtained=first.obtained, is_property=True
            ),
            **common,
        )

    def with_pegs(self, pegs: Pegs) -> _Draws:
        return _Draws(self.exercise, self.setting, pegs, self.calls, self.own)

    def remarks(self, trial: Trial) -> list[str]:
        remarks = self.habits(trial)[: int(trial.has_changed_arguments)]
        if trial.has_printed:
            remarks.append(
                "La fonction affiche du texte. Si c'est le code secret, le joueur le verra."
            )
        if isinstance(trial[0].value, tuple):
            remarks.append(
                "Le code est un tuple. Attention : un tuple n'est jamais égal à une liste."
            )
        return remarks


class _Sample:
    """The draws of one trial, read as places in the palette that suits them."""

    def __init__(self, plan: _Draws, trial: Trial) -> None:
        self.trial, self.outcomes = trial, list(trial)
        self.pegs = _palette_drawn_from(plan, trial)
        self.rules = self.pegs.rules(plan.setting.regles)
        readings = {id(outcome): self._read(outcome) for outcome in trial.distinct()}
        self.faults = [readings[id(outcome)][0] for outcome in self.outcomes]
        self.codes = [
            places for fault, places in (readings[id(o)] for o in self.outcomes) if not fault
        ]

    def _read(self, outcome: Outcome) -> tuple[str | None, bytes]:
        places = places_in(outcome.value, self.pegs, self.rules.vides)
        if not outcome.has_value or places is None:
            return "shape", b""
        return broken_rule(self.rules, places), places

    def breaches(self) -> list[_Breach | None]:
        flaw = self._flaw() if self.codes else None
        is_missing = flaw is not None and flaw[1]
        return [
            self._illegal(),
            self._shared(),
            self._constant(),
            flaw[0] if flaw and is_missing else None,
            flaw[0] if flaw else None,
        ]

    def _illegal(self) -> _Breach | None:
        faulty = [case for case, fault in enumerate(self.faults) if fault]
        if not faulty:
            return None
        outcome, rules = self.outcomes[faulty[0]], self.rules
        form = "une chaîne" if self.pegs.as_string else "une liste"
        expected = (
            f"{form} de {count(rules.longueur, 'couleur')} du jeu"
            + ", toutes différentes" * (not rules.doublons)
        )
        return _Breach(expected, outcome.obtained, self._cause(faulty), len(faulty), outcome)

    def _cause(self, faulty: list[int]) -> Diagnosis | None:
        outcome, fault = self.outcomes[faulty[0]], self.faults[faulty[0]]
        wears_out = 0 < faulty[0] < 6 and len(faulty) == len(self.faults) - faulty[0] > 12
        if outcome.is_reused:
            return _mistake("meme_liste")
        if wears_out and (not outcome.has_value or len(outcome.value or ()) < self.rules.longueur):
            return _mistake("palette_videe")
        if outcome.is_too_long:
            return _mistake("tirage_sans_fin") if self.codes else None
        if outcome.error:
            is_by_chance = outcome.error[0] == "IndexError" and len(self.codes) > 5
            return _mistake("borne_de_randint") if is_by_chance else None
        if not outcome.has_value:
            return None
        if outcome.value is None:
            return diagnoses.NO_RETURN
        causes = {
            "length": "longueur_incorrecte",
            "colour": "couleur_inconnue",
            "repeat": "doublons_tires",
        }
        return _mistake(causes[fault]) if fault in causes else None

    def _shared(self) -> _Breach | None:
        reused = sum(outcome.is_reused for outcome in self.outcomes)
        obtained = "deux appels de suite renvoient la même liste : modifier l'une modifie l'autre"
        return (
            _Breach("une nouvelle liste à chaque appel", obtained, _mistake("meme_liste"), reused)
            if reused
            else None
        )

    def _constant(self) -> _Breach | None:
        # With two codes to choose from, 30 equal draws are a chance in 500 million.
        if len(set(self.codes)) != 1 or self.rules.nombre_codes ** (len(self.codes[:99]) - 1) < 5e8:
            return None
        obtained = f"toujours {plain.shown(self.pegs.code(self.codes[0]))}"
        return _Breach(
            "des codes différents", obtained, _mistake("toujours_le_meme_code"), len(self.codes)
        )

    def _flaw(self) -> tuple[_Breach, bool] | None:
        """The breach of uniformity, and whether a peg never comes at some place."""
        flaw = draw_flaw(self.rules, self.codes)
        if flaw is None:
            return None
        kind, pegs, seen, due = flaw
        draws = f"en {count(len(self.codes), 'tirage')}"
        never = [
            peg
            for peg in range(len(self.pegs.colours) + self.rules.vides)
            if not any(peg in code for code in self.codes)
        ]
        if never:
            names = listed(plain.shown(peg) for peg in self._pegs(never))
            obtained, cause = f"{draws}, jamais de {names}", "couleur_jamais_tiree"
        elif self.rules.doublons and all(len(set(code)) == len(code) for code in self.codes):
            obtained, cause = f"{draws}, jamais de doublon", "doublons_jamais_tires"
        elif self._keeps_an_order():
            obtained = (
                f"{draws}, {count(len(set(self.codes)), 'code')} sur "
                f"{number(self.rules.nombre_codes)}"
            )
            cause = "ordre_fixe"
        else:
            obtained, cause = self._bias(kind, pegs, seen, due, draws), "tirage_biaise"
        breach = _Breach(
            "tous les codes ont la même chance de sortir",
            obtained,
            _mistake(cause),
            len(self.codes),
        )
        return breach, cause != "tirage_biaise" or (len(pegs) == 1 and seen == 0)

    def _pegs(self, places: Sequence[int]) -> list[Any]:
        return list(replace(self.pegs, as_string=False).code(places))

    def _keeps_an_order(self) -> bool:
        """Few of the arrangements of the same pegs ever come. A set's order varies a little."""
        distinct = set(self.codes)
        selections = {bytes(sorted(code)) for code in distinct}
        if len(self.codes) < 10 * len(distinct) or self.rules.longueur > 6:
            return all(code in selections for code in distinct)
        arrangements = sum(len(set(permutations(selection))) for selection in selections)
        return len(distinct) == len(selections) or 2 * len(distinct) < arrangements

    def _bias(
        self, kind: str, pegs: list[tuple[int, int]], seen: int, due: float, draws: str
    ) -> str:
        about = f"au lieu d'environ {number(due, 0)}"
        if kind == "frequency":
            names = map(plain.shown, self._pegs([peg for _, peg in pegs]))
            event = listed(f"{name} à l'indice {place}" for name, (place, _) in zip(names, pegs))
            return f"{draws}, {number(seen)} fois {event}, {about}"
        if kind == "variety":
            return f"{draws}, {number(seen)} codes différents, {about}"
        if kind == "serial":
            return f"{draws}, chaque code dépend du précédent"
        return f"{draws}, des fréquences trop inégales pour être dues au hasard"


def places_in(value: object, pegs: Pegs, holes: bool) -> bytes | None:
    """A returned code as places in the palette, or None if it does not have a code's form."""
    if not isinstance(value, str if pegs.as_string else (list, tuple)):
        return None
    known = plain.decode(plain.encode([*pegs.colours, *[None] * holes]))
    return bytes(known.index(peg) if peg in known else _NOT_A_PEG for peg in value)


def _palette_drawn_from(plan: _Draws, trial: Trial) -> Pegs:
    """The palette that is exactly the pegs seen, or else the first that holds them all."""
    values = [o.value for o in trial.distinct() if isinstance(o.value, (list, tuple, str))]
    as_string = bool(values) and isinstance(values[0], str)
    options = [pegs for pegs in candidates(plan.setting, plan.own) if pegs.as_string == as_string]
    seen = {repr(peg): peg for value in values for peg in value if peg is not None}
    if any(role == "colours" for binding in plan.calls.values() for _, role in binding):
        return options[0] if options and plan.setting.has_palette else plan.pegs
    holding = [pegs for pegs in options if seen.keys() <= set(map(repr, pegs.colours))]
    # A list in the function may be a part of the palette: the largest that fits is the palette.
    own = sorted((pegs for pegs in holding if pegs.is_own), key=lambda pegs: -len(pegs.colours))
    has_names = list(plan.pegs.colours) in map(list, plan.own)
    if holding:
        return own[0] if own and not (has_names and holding[0] == plan.pegs) else holding[0]
    unlisted = sorted(seen.values(), key=repr)
    is_open = not plan.setting.has_palette and not any(pegs.is_own for pegs in options)
    if is_open and options and is_palette(unlisted) and len(unlisted) > plan.rules.longueur:
        return Pegs(tuple(unlisted), as_string, is_own=True)
    return next((pegs for pegs in options if pegs.is_own), plan.pegs)


SETTING_ROLES = (
    Role("colours", PALETTE, is_likely=True),
    Role("length", LENGTH, is_likely=True),
    Role("number of colours", COLOUR_COUNT),
    REPEATS,
    HOLES,
)

EXERCISE = Exercise(
    "random_combinaison", "couleurs, longueur", SETTING_ROLES, _Draws, tries_palettes=False
)
