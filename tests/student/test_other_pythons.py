"""Code written for a newer Python, for IPython, or pasted from a session."""

import ast
import sys

import pytest
from programs import VICTOIRE_N, graded, victoire_that_first

from pions._copies.notebook_cells import as_python, script_as_python
from pions._sandbox.sandbox import Sandbox
from pions._source import newer_python
from pions._source.program import Program
from pions._source.source import Source

# The values are those that Python 3.12 gives.
F_STRINGS = {
    """f'Pion parmi {'/'.join("AB")} ? '""": "Pion parmi A/B ? ",
    """f"{d["a"]:>{d["n"]}}|{d["a"]!r}|{{é}}" """: "  x|'x'|{é}",
    r"""f"{"\n".join("ab")}" """: "a\nb",
    """f"{f"{f"{d["n"]}"}" + "}#"}" 'z'""": "3}#z",
    """f"a{d["n"] != 2  # un commentaire\n}b" """: "aTrueb",
    r"""rf"\d{d["n"]}{[k for k in d if k in "a"][0:1]}" """: r"\d3['a']",
    """f'{d["a"]=}' + f'{d['a']}'""": """d["a"]='x'x""",
}


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.mark.parametrize(("written", "value"), F_STRINGS.items())
def test_f_strings_are_read_as_by_python_3_12(sandbox, written, value):
    program = f"d = {{'a': 'x', 'n': 3}}\ntexte = {written}\n"
    tree = newer_python.parse(program + "fin = 0")
    assert tree.body[-1].lineno == program.count("\n") + 1
    function = victoire_that_first(f"assert texte == {value!r}")
    assert graded(sandbox, program + "print(f'{oups')\n" + function).verdict == "juste"


@pytest.mark.parametrize("text", ["""f"{a["b"}" """, """f'l'un {a}'""", """f"{"a" +}" """])
def test_an_f_string_that_no_python_reads_stays_an_error(text):
    with pytest.raises(SyntaxError):
        newer_python.parse(text)


@pytest.mark.parametrize(
    ("body", "version"),
    [
        ("match secret:\n    # Un cas.\n    case []:\n        pass", (3, 10)),
        ("try:\n    pass\nexcept* ValueError:\n    pass", (3, 11)),
        ("type Code = list[str]", (3, 12)),
        ("def f[T](a: T):\n    pass", (3, 12)),
        ("try:\n    pass\nexcept ValueError, KeyError:\n    pass", (3, 14)),
        ("print(t'{secret}')", (3, 14)),
    ],
)
def test_newer_syntax_is_read_or_names_its_version(body, version):
    program = Program([Source("copie.py", (victoire_that_first(body),), False)])
    needed = [] if sys.version_info >= version else ["{}.{}".format(*version)]
    assert [each.needs for each in program.broken] == needed


@pytest.mark.parametrize("body", ["print('c'est')", "match secret\n    case 1: pass", "x = = 1"])
def test_a_plain_syntax_error_names_no_version(body):
    program = Program([Source("copie.py", (victoire_that_first(body),), False)])
    assert [each.needs for each in program.broken] == [None]


HEAD, BODY = VICTOIRE_N.splitlines()
PASTED = [
    f">>> N = 4\n>>> {HEAD}\n... {BODY}\n...\n>>> victoire([1], [1])\nTrue\n",
    f"In [1]: N = 4\n\nIn [2]: {HEAD}\n   ...: {BODY}\n   ...:\nIn [3]: N\nOut[3]: 4\n",
    f"Entrée [ ]:\nN = 4\nEntrée [2]:\n{VICTOIRE_N}",
]


@pytest.mark.parametrize("cell", [*PASTED, "N = %time 4\n" + VICTOIRE_N])
def test_a_cell_runs_as_in_ipython(sandbox, cell):
    result = graded(sandbox, [as_python(cell)])
    assert result.verdict == "juste"
    assert not any("syntaxe" in note for note in result.notes)
    assert as_python(cell).count("\n") == cell.count("\n")


EXPORTED = (
    "get_ipython().run_line_magic('matplotlib', 'inline')\n"
    "M = get_ipython().run_line_magic('time', '4')\n"
    "get_ipython().run_line_magic('time', 'N = M')\n"
    f"get_ipython().run_cell_magic('time', '', {VICTOIRE_N!r})\n"
    "get_ipython().run_cell_magic('html', '', \"<p>N = 'a'</p>\")\n"
)


@pytest.mark.parametrize("script", [*PASTED, EXPORTED])
def test_a_pasted_or_exported_script_runs(sandbox, script):
    ast.parse(script_as_python(script))
    assert graded(sandbox, script_as_python(script)).verdict == "juste"


def test_examples_in_a_docstring_stay():
    text = '"""\n>>> victoire([1], [1])\n... \nget_ipython().run_line_magic("a", "b")\n"""\n'
    assert script_as_python(text) == as_python(text) == text
