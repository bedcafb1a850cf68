"""What a terminal shows of a grading. Students' text goes through `_text`, never as markup."""

from __future__ import annotations

import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pions._classroom import results_folder, summary
from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.pages import overview
from pions._classroom.pool import PREPARING
from pions._classroom.standing import State
from pions._text.french import count, number
from pions._text.terminal import encodable, inert, say

_UNBOUNDED_WIDTH = 10_000
_MISTAKES_SHOWN = 3
_NAME_WIDTH = 32
_POINTS_WIDTH = len("13,25")
_GAP = 2
_PREPARING = "Préparation de l'isolement, une seule fois (environ 30 s)…"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the copies done and their total. Only a terminal has the bar."""
    told: list[str] = []

    def tell(done: int, total: int) -> None:
        if (done, total) == PREPARING and not told and sys.stderr:
            told.append(_PREPARING)
            say(_PREPARING, file=sys.stderr)

    if not (sys.stderr and sys.stderr.isatty()):
        yield tell
        return
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)

        def move(done: int, total: int) -> None:
            if (done, total) == PREPARING:
                bar.update(task, description=_PREPARING)
            elif total:
                words = f"Correction {done}/{total} copies"
                bar.update(task, description=words, completed=done, total=total)

        yield move


def show(book: Gradebook, folder: Path | None) -> None:
    console = Console(width=None if sys.stdout.isatty() else _UNBOUNDED_WIDTH, highlight=False)
    console.print(_table(book, console))
    for paragraph in filter(None, (_remarks(book), _class(book), _changes(book), notices(book))):
        console.print(Text(), *paragraph, sep="\n")
    # A path that is cut in two cannot be clicked or copied.
    console.print(Text(), *_files(folder), sep="\n", soft_wrap=True)


def _text(text: str, style: str = "") -> Text:
    return Text(encodable(inert(text)), style=style)


def _table(book: Gradebook, console: Console) -> Table:
    """Makes the table of marks, with a verdict beside each exercise's points, if the terminal is
    wide enough.
    """
    wordy = _columns(book, verdicts=True)
    needed = console.measure(wordy, options=console.options.update_width(_UNBOUNDED_WIDTH)).maximum
    if needed <= console.width:
        return wordy
    brief = _columns(book, verdicts=False)
    _fit(brief, book, console.width)
    return brief


def _fit(table: Table, book: Gradebook, room: int) -> None:
    """Shortens the longest titles, then the names. Left alone, rich cuts off the last columns."""
    names, marks, *exercises = table.columns
    room -= _GAP * len(table.columns) + _POINTS_WIDTH
    widths = [max(_POINTS_WIDTH, *map(len, t.name.split("_"))) for t in book.assignment.tasks]
    name = min(max(len("Élève"), *(len(row.name) for row in book.rows)), _NAME_WIDTH)
    while name + sum(widths) > room and max(widths) > _POINTS_WIDTH:
        widths[widths.index(max(widths))] -= 1
    names.width = max(min(name, room - sum(widths)), _POINTS_WIDTH)
    marks.width = _POINTS_WIDTH
    for column, width in zip(exercises, widths):
        column.width = width


def _columns(book: Gradebook, verdicts: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(_text("Élève"), overflow="fold", no_wrap=verdicts)
    table.add_column(f"Note\n/{number(book.assignment.out_of)}", justify="right", no_wrap=True)
    for task in book.assignment.tasks:
        name = task.name if verdicts else task.name.replace("_", " ")
        header = _text(name).append(f"\n/{number(task.points)}")
        table.add_column(header, justify="left" if verdicts else "right")
    for row in book.rows:
        mark = _text("" if row.mark is None else number(row.mark), "bold")
        table.add_row(_text(row.name), mark, *(_cell(row, item, verdicts) for item in row.items))
    return table


def _cell(row: Row, item: Item, verdicts: bool) -> Text:
    if item.points is None:
        return _text(
            "" if not row.copy else summary.label(item) if verdicts else _blank(item), "yellow"
        )
    points = number(item.points)
    words = ", ".join([summary.label(item), *summary.departures(item)])
    is_sound = item.is_full or (item.standing.result and item.standing.result.logic)
    return _text(f"{points:<4} {words}" if verdicts else points, "green" if is_sound else "red")


def _blank(item: Item) -> str:
    return "?" if item.is_held else "–"


def _changes(book: Gradebook) -> list[Text]:
    if not book.changes:
        return []
    title = count(len(book.changes), "note a changé", "notes ont changé")
    return [_text(f"{title} depuis la correction précédente :", "bold")] + [
        _text(
            f"{each.row.handle} : {number(each.before)} devient {summary.mark_label(each.row.mark)}"
        )
        for each in book.changes
    ]


def _remarks(book: Gradebook) -> list[Text]:
    said = ((row, " ".join(summary.remarks(row, routine=False))) for row in book.rows)
    return [_text(row.name, "bold").append(_text(f" – {text}")) for row, text in said if text]


def _class(book: Gradebook) -> list[Text]:
    marks, blanks = book.marks, len(book.rows) - len(book.marks)
    line = count(len(marks), "note")
    if marks:
        line += f", moyenne {number(statistics.fmean(marks))}/{number(book.assignment.out_of)}"
    if blanks:
        line += f" ; {count(blanks, 'élève')} sans note"
    common = [each for each in overview.mistakes(book) if len(each.rows) > 1][:_MISTAKES_SHOWN]
    return [_text(f"{line}.", "bold")] + [
        _text(f"À revoir dans {each.exercise} ({len(each.rows)} élèves) : {each.title}")
        for each in common
    ]


def notices(book: Gradebook) -> list[Text]:
    lines = []
    if book.interrupted:
        lines.append(
            _text("Correction interrompue : les copies déjà notées sont gardées.", "yellow")
        )
    if held := sum(len(row.held) for row in book.rows):
        exercises = count(held, "exercice")
        advice = "le correcteur n'a pas su trancher. Donnez les points dans les ajustements."
        lines.append(_text(f"{exercises} à vérifier : {advice}", "bold yellow"))
    if waiting := sum(row.state is State.MANUAL for row in book.rows):
        lines.append(
            _text(
                f"Il vous reste {count(waiting, 'copie')} à noter dans les ajustements.", "yellow"
            )
        )
    if book.likenesses:
        pairs = count(
            len(book.likenesses), "paire de copies se ressemble", "paires de copies se ressemblent"
        )
        lines.append(_text(f"{pairs} : voyez index.html. Aucune note n'en dépend."))
    if book.provisional:
        scale = ", ".join(f"{task.name} {number(task.points)}" for task in book.assignment.tasks)
        lines.append(
            _text("Notes provisoires : aucun sujet ne fixe le barème (--sujet).", "yellow")
        )
        lines.append(_text(f"Barème : {scale}."))
    lines += [_text(f"Attention : {warning}", "yellow") for warning in book.all_warnings]
    if book.set_aside:
        paths = [document.path for document, _ in book.set_aside]
        shown = ", ".join(paths[:3]) + ("…" if len(paths) > 3 else ".")
        lines.append(_text(f"{count(len(paths), 'fichier écarté', 'fichiers écartés')} : {shown}"))
    if book.protections.active:
        lines.append(_text(f"Protections : {', '.join(book.protections.active)}.", "dim"))
    if book.protections.missing:
        lines.append(
            _text(f"Protections absentes : {', '.join(book.protections.missing)}.", "yellow")
        )
    return lines


def _files(folder: Path | None) -> list[Text]:
    if folder is None:
        return [_text("Ajoutez --sortie resultats pour obtenir notes.csv et une page par élève.")]
    purposes = {
        results_folder.INDEX: "à ouvrir : la classe, et la page de chaque élève",
        results_folder.MARKS: "les notes, pour un tableur",
        results_folder.WORKSHEET: "le formulaire à déposer dans Moodle",
        results_folder.FEEDBACK: "les pages des élèves, à déposer dans Moodle",
        results_folder.ASSIGNMENT: "le barème à modifier, puis à donner à --sujet",
        results_folder.ADJUSTMENTS: "vos points et commentaires, relus à chaque correction",
    }
    present = {
        str(folder / name): use for name, use in purposes.items() if (folder / name).exists()
    }
    width = max(map(len, present))
    return [_text(f"{path:<{width}}  {use}") for path, use in present.items()]
