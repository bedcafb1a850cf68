"""Judges an exercise that the main program does itself, from what its games show."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from pions._core import mistakes
from pions._core.grading import scoring_mistake, success
from pions._core.mistakes import Mistake
from pions._heuristics import thresholds
from pions._model.result import Counterexample, Departure, Family, Result, Verdict
from pions._play.checks.aimed_guesses import GuessRow
from pions._play.checks.answers import AnswerCheck
from pions._play.checks.games import Games
from pions._play.checks.rounds import Finding
from pions._play.learn.way import (
    Code,
    covering,
    has_repeat,
)
from pions._text.french import count

_ONLY_WITH_REPEATS = "Dans toutes les erreurs vues, une couleur se répète dans un code."


def in_loop(games: Games, exercise: str) -> Result | None:
    judge = _JUDGES.get(exercise)
    # What the reference does is not the student's work.
    if judge is None or exercise in games.rounds.table.references:
        return None
    result = judge(games)
    # A stand-in for a missing library answers anything.
    return None if games.rounds.table.missing and result and not result.logic else result


def _scoring(games: Games) -> Result | None:
    answers, setting = games.answers, games.rounds.setting
    finding = games.findings["reponses"]
    if finding.holds is False and answers.confusion and not (answers.wrong or answers.failed):
        return _unreadable_scoring(answers, answers.confusion[0], finding)
    if finding.holds is None or not answers.read or not (answers.finding.holds or answers.wrong):
        return None
    allows = setting.regles.doublons or setting.repeats_in_guesses
    read = [(row, answer) for row, answer in answers.read if allows or not row.has_repeat]
    if not read:
        return None
    families = [
        _family(
            label, [answer == row.right_answer for row, answer in read if row.has_repeat is has]
        )
        for label, has in (("sans doublon", False), ("avec des doublons", True))
    ]
    result = _result("positionnement", families, "réponse lue", "réponses lues")
    wrong = [(row, answer) for row, answer in answers.wrong if allows or not row.has_repeat]
    if not wrong:
        return result
    row, answer = wrong[0]
    mistake = scoring_mistake([(bytes(r.game.secret), bytes(r.guess), a) for r, a in read])
    only_with_repeats = all(row.has_repeat for row, _ in wrong)
    has_well_placed = all(answer[0] == row.right_answer[0] for row, answer in read)
    # A main program gets no repair that would show how near it is.
    if has_well_placed and not (only_with_repeats or (mistake and mistake.decides_the_share)):
        mistake = mistakes.MISPLACED_NOT_GIVEN
    return replace(
        result,
        mistake=mistake,
        symptoms=(_ONLY_WITH_REPEATS,) if only_with_repeats else (),
        fails_only_with_repeats=only_with_repeats,
        counterexample=_pair(row, row.right_answer, str(answer), "score"),
    )


def _unreadable_scoring(answers: AnswerCheck, row: GuessRow, finding: Finding) -> Result:
    """Judges a game that shows one screen for two different answers."""
    families = [
        Family("les bien placés", int(answers.gives_well_placed), 1),
        Family("les mal placés", 0, 1),
    ]
    obtained = finding.ending.strip()[-200:] or "rien n'est affiché"
    return replace(
        _result("positionnement", families, "nombre attendu", "nombres attendus"),
        mistake=mistakes.MISPLACED_NOT_GIVEN if answers.gives_well_placed else None,
        counterexample=replace(
            _pair(row, finding.explanation, obtained, "score"), is_property=True
        ),
    )


def _victory(games: Games) -> Result | None:
    endings, rows = games.endings, games.sample.answered
    if endings.victory.holds is None or endings.missed_wins:
        # A round that does not stop may be the loop's fault, and not the test's.
        return None
    if not (rows or endings.false_wins):
        # No wrong guess got through, so only half of the test was seen.
        return None
    families = [
        _family("le secret est trouvé", [True] * len(endings.wins)),
        _family("il ne l'est pas", [True] * len(rows) + [False] * len(endings.false_wins)),
    ]
    result = _result("victoire", families, "proposition jouée", "propositions jouées", 0.5)
    if not endings.false_wins:
        return result
    is_order = all(set(row.guess) <= set(row.game.secret) for row in endings.false_wins)
    return replace(
        result,
        mistake=mistakes.ORDER_IGNORED if is_order else None,
        counterexample=_pair(endings.false_wins[0], False, "la partie est gagnée", "match"),
    )


def _asking(games: Games) -> Result | None:
    tried = [*games.entries, *([games.repeat] if games.repeat else [])]
    if any(each.finding.holds is None for each in tried):
        return None
    kinds = dict.fromkeys(each.invalid.kind for each in tried)
    families = [
        _family(f"saisie {kind}", [bool(t.finding.holds) for t in tried if t.invalid.kind == kind])
        for kind in kinds
    ]
    families.append(Family("saisie valide", 1, 1))
    setting = games.rounds.setting
    refuses_repeats = (setting.regles.doublons or setting.repeats_in_guesses) and (
        games.rounds.most_alike == 1 and not _has_choice(games)
    )
    if refuses_repeats and not games.answers.read:
        # Without readable answers, a refusal cannot be told from an answer.
        if all(each.finding.holds for each in tried):
            return None
        refuses_repeats = False
    if refuses_repeats:
        families.append(Family("saisie avec un doublon", 0, 1))
    result = _result("valeur_utilisateur", families, "saisie essayée", "saisies essayées")
    wrong = [each for each in tried if not each.finding.holds]
    if not wrong:
        return replace(result, mistake=mistakes.REPEAT_REFUSED if refuses_repeats else None)
    is_partly_refused = any(each.is_refused for each in wrong)
    if all(each.is_refused for each in wrong):
        mistake = mistakes.REFUSAL_COSTS_A_GUESS
    elif len(wrong) == len(tried) and not (is_partly_refused or all(e.has_failed for e in wrong)):
        mistake = mistakes.ENTRIES_UNCHECKED
    elif wrong == [games.repeat]:
        mistake = mistakes.REPEAT_TAKEN
    else:
        mistake = (
            mistakes.ENTRY_CRASHES
            if any(each.has_failed for each in wrong)
            else mistakes.ENTRY_COSTS_A_GUESS
        )
    example = _property(wrong[0].finding, wrong[0].invalid.entries)
    return replace(result, mistake=mistake, counterexample=example)


def _drawing(games: Games) -> Result | None:
    rounds = games.rounds
    codes = list(rounds.drawn.values())
    if rounds.way.is_secret_typed or len(codes) < thresholds.FEWEST_DRAWS:
        return None
    wrong = _draw_mistake(games, codes)
    if wrong and _has_choice(games) and wrong[0] not in (mistakes.SAME_CODE, mistakes.REPEATS):
        return None
    passed = [wrong is None or not wrong[2](code) for code in codes]
    if rounds.unplayable:
        passed = [False, *[True] * len(codes)]
    result = _result("random_combinaison", [_family("tirages", passed)], "secret", "secrets")
    if wrong is None:
        return result
    shown = rounds.way.named(codes[passed.index(False)])
    if rounds.unplayable:
        shown = " ".join(rounds.unplayable[2])
    example = Counterexample((), wrong[1], shown, "", is_property=True)
    return replace(result, mistake=wrong[0], counterexample=example)


def _draw_mistake(
    games: Games, codes: list[Code]
) -> tuple[Mistake, str, Callable[[Code], bool]] | None:
    """The mistake, what was due, and which codes show it."""
    way, setting = games.rounds.way, games.rounds.setting
    regles = setting.regles
    if len(set(codes)) == 1:
        return mistakes.SAME_CODE, "un code qui change d'une partie à l'autre", bool
    if way.length != regles.longueur or games.rounds.unplayable:
        return mistakes.WRONG_LENGTH, f"un code de {regles.longueur} pions", bool
    repeated = {place for code in codes for place in code if code.count(place) > 1}
    # Several holes are no repeat, under whatever name.
    if not regles.doublons and len(repeated) > regles.vides:
        return mistakes.REPEATS, "des couleurs toutes différentes", has_repeat
    if regles.doublons and not repeated:
        return mistakes.NEVER_REPEATS, "parfois deux pions de la même couleur", bool
    drawn = {way.values[place] for code in codes for place in code}
    own = covering(drawn, games.found.palettes)
    offered = len(own[0]) if own else len(regles.couleurs) if setting.has_palette else 0
    if len(drawn) < min(offered, len(regles.couleurs)):
        return mistakes.NEVER_DRAWN, "chaque couleur, de temps en temps", bool
    pairs = {(one, other) for code in codes for one, other in zip(code, code[1:]) if one != other}
    if not any((other, one) in pairs for one, other in pairs):
        return mistakes.FIXED_ORDER, "les couleurs dans n'importe quel ordre", bool
    return None


def _has_choice(games: Games) -> bool:
    """Whether a level or a number typed before the game may have chosen other rules."""
    return any(reply.isdecimal() for reply in games.rounds.way.prelude)


def _family(label: str, passed: Sequence[bool]) -> Family:
    return Family(label, sum(passed), len(passed))


def _result(
    exercise: str, families: list[Family], singular: str, plural: str, baseline: float = 0.0
) -> Result:
    families = [family for family in families if family.total]
    cases = sum(family.total for family in families)
    failures = cases - sum(family.passed for family in families)
    return Result(
        exercise,
        # As the course calls it, there is no such function.
        Verdict.WRONG,
        success=success([(family.passed, family.total) for family in families], baseline),
        cases=cases,
        failures=failures,
        message="Ce travail est fait dans le programme principal, sans fonction à lui.",
        scope=f"Jugé en jouant, sur un échantillon : {count(cases, singular, plural)}.",
        families=tuple(families),
        baseline=baseline,
        logic=not failures,
        departures=(Departure.NO_FUNCTION,),
    )


def _pair(row: GuessRow, expected: object, obtained: str, figure: str) -> Counterexample:
    labels = row.game.way.labels
    codes = tuple([labels[place] for place in code] for code in (row.game.secret, row.guess))
    return Counterexample(codes, expected, obtained, "", figure=figure, palette=labels)


def _property(finding: Finding, entries: Sequence[str]) -> Counterexample:
    obtained = finding.ending.strip()[-200:] or "rien n'est affiché"
    return Counterexample((list(entries),), finding.explanation, obtained, "", is_property=True)


_JUDGES = {
    "random_combinaison": _drawing,
    "victoire": _victory,
    "positionnement": _scoring,
    "valeur_utilisateur": _asking,
}
