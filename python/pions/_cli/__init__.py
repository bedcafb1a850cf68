"""The `pions` command. A subcommand is a module with `configure(parser)` and `run(arguments)`."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pions._cli.parser import Parser, in_french, unknown
from pions._core import __version__
from pions._text.terminal import inert, say

_COMMANDS = {
    "verifier": "vérifie votre programme, comme le fera votre professeur",
    "bureau": "ouvre le bureau de l'enseignant dans le navigateur",
    "sujet": "prépare un sujet à distribuer : énoncé, fichiers de départ et barème",
    "corriger": "corrige et note les copies d'une classe",
    "mastermind": "joue au Mastermind contre l'ordinateur",
    "match": "joue un match de Mastermind à deux",
    "deviner": "l'ordinateur trouve le code auquel vous pensez",
    "somme": "joue à Objectif Somme",
    "fiche": "prépare une fiche d'Objectif Somme à imprimer",
}

_SYSTEM_ERRORS = {
    errno.ENOENT: "ce fichier ou ce dossier n'existe pas",
    errno.EACCES: "accès refusé (le fichier est peut-être ouvert dans un autre programme)",
    errno.EPERM: "accès refusé",
    errno.EISDIR: "c'est un dossier, et il faut un fichier",
    errno.ENOTDIR: "ce chemin passe par un fichier, et non par un dossier",
    errno.EEXIST: "un fichier porte déjà ce nom",
    errno.ENOSPC: "le disque est plein",
    errno.EROFS: "ce disque est en lecture seule",
    errno.ENAMETOOLONG: "ce nom est trop long",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command. A `ValueError` or an `OSError` becomes a message, not a traceback."""
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        say("\nInterrompu.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Python flushes once more at exit, and would report the same error in English.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        cause = _SYSTEM_ERRORS.get(error.errno or 0) if error.filename else None
        return _refuse(f"{error.filename2 or error.filename} : {cause}." if cause else str(error))
    except ValueError as error:
        return _refuse(str(error))
    return status


def _dispatch(words: list[str]) -> int:
    if not words or words[0] in ("-h", "--help", "--aide", "aide"):
        say(_overview())
        return 0
    name = words[0]
    if name == "--version":
        say(f"pions {__version__}")
        return 0
    if name not in _COMMANDS:
        return _refuse(f"la commande {unknown(name, list(_COMMANDS))}")
    command = import_module(f"pions._cli.{name}")
    with in_french():
        summary = _COMMANDS[name]
        parser = Parser(
            prog=f"pions {name}",
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,
        )
        command.configure(parser)
        arguments = parser.parse_args(words[1:])
    return int(command.run(arguments))


def _overview() -> str:
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in _COMMANDS.items())
    return (
        f"usage : pions COMMANDE [options]\n\ncommandes :\n{commands}\n\n"
        "pions COMMANDE --help décrit une commande ; pions --version donne la version."
    )


def _refuse(message: str) -> int:
    say("\n".join(map(inert, f"pions : {message}".split("\n"))), file=sys.stderr)
    return 2
