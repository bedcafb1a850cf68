"""A round and a match, as text and as HTML.

Everything is read from their public attributes, which hold no secret while a round runs.
"""

from __future__ import annotations

from html import escape

from pions._core.games import Match, Partie
from pions._text.french import count
from pions._text.terminal import inert
from pions._ui.pegs import code_html, code_labels, code_text, feedback_labels, secret_html
from pions._ui.tables import (
    Paint,
    block_html,
    columns,
    paragraph_html,
    table_html,
    table_text,
    unpainted,
)

_SCREEN_WIDTH = 80


def round_status(partie: Partie) -> str:
    played = count(len(partie.historique), "coup")
    if partie.gagnee:
        return f"gagnée en {played}"
    if not partie.terminee:
        return f"en cours, {count(partie.coups_restants, 'coup restant', 'coups restants')}"
    is_lost = len(partie.historique) == partie.regles.coups
    return f"{'perdue' if is_lost else 'abandonnée'} après {played}"


def round_repr(partie: Partie) -> str:
    return f"<Partie {round_status(partie)}>"


def round_text(partie: Partie) -> str:
    lines = [f"Partie {round_status(partie)}."]
    if partie.historique:
        lines.append(rows_text(partie))
    if partie.secret is not None:
        lines += [secret_text(partie), _points_text(partie)]
    return "\n".join(lines)


def rows_text(partie: Partie, paint: Paint = unpainted) -> str:
    palette = partie.regles.couleurs
    rows = [
        (
            f"{number:>4}",
            code_labels(guess, palette, paint),
            *feedback_labels(answer, paint),
        )
        for number, (guess, answer) in enumerate(partie.historique, 1)
    ]
    return table_text([("Coup", "Proposition", "Bien placés", "Mal placés"), *rows])


def secret_text(partie: Partie, paint: Paint = unpainted) -> str:
    secret, palette = partie.secret or [], partie.regles.couleurs
    pegs, names = code_labels(secret, palette, paint), f"({code_text(secret, palette)})"
    line = f"Code secret : {pegs}  {names}"
    return line if columns(line) < _SCREEN_WIDTH else f"Code secret : {pegs}\n{names}"


def round_html(partie: Partie) -> str:
    title = paragraph_html(f"Partie {round_status(partie)}.")
    points = paragraph_html(_points_text(partie)) if partie.terminee else ""
    return block_html(title, _rows_html(partie), points)


def match_status(match: Match) -> str:
    if match.termine:
        return "terminé, " + (f"{inert(match.gagnant)} gagne" if match.gagnant else "égalité")
    played = sum(partie.terminee for partie in match.parties)
    return f"en cours, {count(played, 'manche jouée', 'manches jouées')} sur {match.manches}"


def totals_text(match: Match) -> str:
    totals = zip(match.joueurs, match.scores)
    return " ; ".join(f"{inert(name)}, {count(total, 'point')}" for name, total in totals)


def match_repr(match: Match) -> str:
    return f"<Match {match_status(match)} : {totals_text(match)}>"


def match_text(match: Match) -> str:
    parts = [f"Match {match_status(match)}.", scores_text(match)]
    parts += [f"{title}\n{round_text(partie)}" for title, partie in _running(match)]
    return "\n".join(parts)


def scores_text(match: Match) -> str:
    return table_text(_score_rows(match))


def match_html(match: Match) -> str:
    headings, *rows = _score_rows(match)
    parts = [
        paragraph_html(f"Match {match_status(match)}."),
        table_html(headings, [[escape(cell) for cell in row] for row in rows]),
    ]
    parts += [paragraph_html(title) + _rows_html(partie) for title, partie in _running(match)]
    return block_html(*parts)


def _points_text(partie: Partie) -> str:
    return f"Le joueur qui a caché le code marque {count(partie.points or 0, 'point')}."


def _rows_html(partie: Partie) -> str:
    palette, secret = partie.regles.couleurs, partie.secret
    rows = [
        (str(number), code_html(guess, feedback=answer, palette=palette))
        for number, (guess, answer) in enumerate(partie.historique, 1)
    ]
    shown = secret_html(secret, partie.regles.longueur, palette)
    return table_html(("Coup", "Proposition et réponse"), [*rows, ("Secret", shown)])


def _score_rows(match: Match) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [("Manche", *map(inert, match.joueurs), "Code")]
    for index, partie in enumerate(match.parties):
        points = ["-", "-"]
        if partie.terminee:
            points[index % 2] = str(partie.points)
        found = f"trouvé en {count(len(partie.historique), 'coup')}"
        result = found if partie.gagnee else "non trouvé" if partie.terminee else "à trouver"
        rows.append((str(index + 1), *points, result))
    return [*rows, ("Total", *map(str, match.scores), "")]


def _running(match: Match) -> list[tuple[str, Partie]]:
    """The round under way, if there is one, with its title."""
    title = inert(f"Manche {len(match.parties)} : {match.decodeur} cherche le code.")
    return [(title, partie) for partie in match.parties[-1:] if not partie.terminee]
