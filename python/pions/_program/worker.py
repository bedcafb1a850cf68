"""The student's side: reads the program, loads it, then answers the engine's requests."""

from __future__ import annotations

import re
import sys
import warnings
from typing import NoReturn

from pions._grading.session import Session
from pions._program import account, stand_ins
from pions._program.absence import explain_absence
from pions._program.loader import Loader
from pions._program.program import Program
from pions._program.selection import Selection, defined_by
from pions._program.source import Source
from pions._sandbox.channel import Channel, Message

# A chain of three hundred `elif` is as many levels of syntax tree.
_RECURSION_WHILE_READING = 3000
# "Combien de couleurs ?" asks for the palette's size, "… de couleurs à deviner ?" for the code's.
_COLOURS = re.compile("couleur|colou?r", re.IGNORECASE)
_OF_THE_CODE = re.compile("pion|code|combi(?!en)|secr|devin|trouver|longueur", re.IGNORECASE)
_OF_THE_PALETTE = re.compile("possible|disponible|palette", re.IGNORECASE)


def serve(channel: Channel) -> NoReturn:
    warnings.simplefilter("ignore")
    usual_recursion = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_WHILE_READING)
    selection = _read(channel)
    stand_ins.install()
    rank = {statement: index for index, statement in enumerate(selection.to_run)}
    loader = Loader(selection, lambda statement: channel.send({"at": rank[statement]}))
    channel.send(_load(loader, channel.receive()))
    sys.setrecursionlimit(usual_recursion)
    functions = [function for name in selection.graded if (function := loader.function(name))]
    request = channel.receive()
    with Session(functions) as session:
        while True:
            channel.send(session.handle(request))
            request = channel.receive()


def _read(channel: Channel) -> Selection:
    """None of the student's code has run yet, so this reply can be believed."""
    request = channel.receive()
    try:
        program = Program([Source(*fields) for fields in request["sources"]])
        selection = Selection(program, request["functions"], request["as_defined"])
        channel.send(_survey(selection))
    except (MemoryError, RecursionError):
        raise
    except Exception as fault:
        channel.send({"fault": repr(fault)})
        raise
    return selection


def _survey(selection: Selection) -> Message:
    program = selection.program
    has_no_python = not program.statements and not any(each.function for each in program.broken)
    return {
        "is_python": not (has_no_python and program.broken),
        "statements": len(selection.to_run),
        "changed_below": selection.constants_changed_below(),
        "code": account.graded_code(selection),
        "notes": account.notes_before_running(selection),
    }


def _load(loader: Loader, request: Message) -> Message:
    selection, program = loader.selection, loader.selection.program
    lost = {selection.to_run[index]: detail for index, detail in request["lost"]}

    def answer(prompt: str) -> str:
        in_code = _OF_THE_CODE.search(prompt) and not _OF_THE_PALETTE.search(prompt)
        counts_colours = _COLOURS.search(prompt) and not in_code
        return str(request["colours"] if counts_colours else request["length"])

    loader.load(set(lost), answer)
    notes = [
        *(account.loss_note(program, *each) for each in lost.items()),
        *(account.failure_note(program, *each) for each in loader.failures.items()),
        *(account.answer_note(program, *each) for each in loader.answered.items()),
        *(account.start_note(program, *each) for each in loader.started.items()),
    ]
    missing = [name for name in selection.graded if loader.function(name) is None]
    if not missing:
        return {"notes": notes}
    problem, message = _why_missing(loader, missing[0])
    notes = [note for note in notes if note not in message]
    return {"notes": notes, "problem": problem, "message": message}


def _why_missing(loader: Loader, name: str) -> tuple[str, str]:
    program = loader.selection.program
    broken = [each for each in program.broken if each.function == name]
    for statement, error in loader.failures.items():
        if name not in defined_by(statement):
            continue
        if late := account.as_broken(program, statement, error):
            broken.append(late)
        else:
            note = account.failure_note(program, statement, error)
            return "definition", f"Python n'arrive pas à définir « {name} ». {note}"
    if broken:
        note = account.syntax_error(program, broken[-1])
        return "syntax", f"Python ne peut pas lire la fonction « {name} ». {note}"
    return "absence", explain_absence(loader.selection, name)
