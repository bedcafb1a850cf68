"""Grades a program given as text, and holds right functions to build programs from."""

from textwrap import dedent, indent

from pions._assignment.assignment import Task
from pions._grading.evidence import Work
from pions._grading.named_function import grade_named
from pions._model.setting import Setting
from pions._source.source import Source
from pions._student.load.load_requests import Read
from pions.mastermind import Regles

# Few codes, so that each proof is quick.
SETTING = Setting(Regles(4, 4))

VICTOIRE = "def victoire(secret, proposition):\n    return secret == proposition\n"
WRONG_VICTOIRE = "def victoire(secret, proposition):\n    return secret[0] == proposition[0]\n"
# Right only when N is 4.
VICTOIRE_N = (
    "def victoire(secret, proposition):\n"
    "    return sum(secret[i] == proposition[i] for i in range(N)) == 4\n"
)


def victoire_that_first(body):
    """A function that is right if `body` lets it reach its last line."""
    header, result = VICTOIRE.splitlines()
    return f"{header}\n{indent(dedent(body).strip(), '    ')}\n{result}\n"


def graded(
    sandbox, program, exercise="victoire", *, siblings=None, functions=None, setting=SETTING
):
    """`program` is a script's text or a notebook's list of cells."""
    if isinstance(program, str):
        source = Source("copie.py", (program,), False)
    else:
        source = Source("copie.ipynb", tuple(program), True)
    others = {name: Source(name, (text,), False) for name, text in (siblings or {}).items()}
    task = Task(exercise, 1, functions or (exercise,))
    read = Read(Work({source.name: source, **others}).program(source.name), task.functions)
    return grade_named(sandbox, read, task, setting).result
