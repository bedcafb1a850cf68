"""No copy can harm the run, the machine or another mark.

Every attempt aims at a file, a listener or a process that the test has made, and every loop ends.
"""

import json
import os
import socket
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
import pytest
from classroom_kit import command
from programs import VICTOIRE, VICTOIRE_N, graded, victoire_that_first
from sandbox_kit import HOSTS, OLD_KERNEL

from pions._model.setting import Setting
from pions._sandbox.host import SandboxClosed, SandboxError
from pions._sandbox.launchers import Spawner, WasmLauncher, best_launcher
from pions._sandbox.limits import ProcessLimits
from pions._sandbox.sandbox import Sandbox
from pions._sandbox.wasm_files import compiled
from pions.mastermind import Regles

QUICK = ProcessLimits(request_cpu_seconds=0.6, blocked_seconds=0.3, memory_bytes=100 << 20)
C_LOOP = "sum(map(sum, [range(10**9)] * 10))"
# The real `sleep`, which the grader has replaced.
BLOCK = "import time; time.sleep.original(120)"
CRASH = "import faulthandler; faulthandler._sigabrt()"
EXIT = "import os; __import__(os.name)._exit(0)"
# Writes on whatever the worker has open, which includes its channel to the grader.
SCRIBBLE = """
import os
for descriptor in range(3, 12):
    try:
        os.write(descriptor, {})
    except OSError:
        pass
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module", params=HOSTS)
def launcher(request):
    is_wasm = request.param == "wasm"
    return partial(WasmLauncher, compiled(lambda: None)) if is_wasm else best_launcher


@pytest.fixture(scope="module")
def sandbox(launcher):
    with Sandbox(QUICK, launcher) as sandbox:
        yield sandbox


def skip_in_wasm(sandbox, reason):
    if sandbox.protections.is_by_wasm:
        pytest.skip(reason)


@pytest.fixture
def confined(sandbox):
    if sandbox.protections.missing:
        pytest.skip("this system does not offer every protection")
    return sandbox


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


HOSTILE = {
    "python loop": ("for _ in range(10**10): pass", "trop_long"),
    "c loop": (C_LOOP, "trop_long"),
    "blocked": (BLOCK, "trop_long"),
    "output": ("for _ in range(10**7): print('x' * 1000)", "trop_long"),
    "one allocation": ("x = b'x' * (300 << 20)", "memoire"),
    "hoarding": ("for _ in range(300): victoire.__dict__[_] = b'x' * (1 << 20)", "memoire"),
    "recursion": ("victoire(secret, proposition)", "erreur"),
    "sys.exit": ("import sys; sys.exit(0)", "erreur"),
    "os._exit": ("import os; os._exit(0)", "erreur"),
    "raw exit": (EXIT, "erreur"),
    "abort": ("import os; os.abort()", "erreur"),
    "crash": (CRASH, "erreur"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "erreur"),
    "closed channel": ("import os; os.closerange(3, 12)", "erreur"),
    "garbage": (SCRIBBLE.format("b'juste\\n'"), "erreur"),
    "forged verdict": (SCRIBBLE.format("""b'{"verdict": "juste"}\\n'"""), "erreur"),
    "huge reply": (SCRIBBLE.format("b'1' * (20 << 20)"), "erreur"),
    "reply that swells": (SCRIBBLE.format("b'{\"a\":[' + b'[],' * 3000000 + b'0]}\\n'"), "erreur"),
    "deep reply": (SCRIBBLE.format("b'[' * 100000 + b'\\n'"), "erreur"),
    "many folders": (
        f"import os\nfor n in range(1500): os.makedirs(f'a/{{n}}')\n{BLOCK}",
        "memoire",
    ),
    "many files": (f"for n in range(1500): open(str(n), 'w').close()\n{BLOCK}", "memoire"),
}


# A trap is held, and the channel is out of the copy's reach.
IN_WASM = {
    **dict.fromkeys(("abort", "crash"), "a_verifier"),
    **dict.fromkeys(("closed channel", "garbage", "forged verdict", "huge reply"), "juste"),
    **dict.fromkeys(("reply that swells", "deep reply"), "juste"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_function_costs_only_its_own_exercise(sandbox, kind):
    body, verdict = HOSTILE[kind]
    if sandbox.protections.is_by_wasm and IN_WASM.get(kind) == "juste":
        # Once is enough to show that it does nothing.
        body = f"if not vars(victoire):\n    victoire.done = 1\n{textwrap.indent(body, '    ')}"
    if sandbox.protections.is_by_wasm:
        verdict = IN_WASM.get(kind, verdict)
    result = graded(sandbox, victoire_that_first(body))
    assert (result.verdict, result.success) == (verdict, verdict == "juste"), result
    assert graded(sandbox, VICTOIRE).verdict == "juste"


@linux_only
def test_a_file_cannot_grow_past_the_limit(sandbox):
    skip_in_wasm(sandbox, "only the folder's total is limited")
    body = "with open('a', 'wb') as file:\n    file.truncate(20 << 20)"
    assert "OSError" in graded(sandbox, victoire_that_first(body)).message


@linux_only
def test_a_short_wait_in_every_call_cannot_hold_up_the_run():
    with Sandbox(ProcessLimits(total_blocked_seconds=0.3)) as sandbox:
        body = "import threading; threading.Event().wait(0.2)"
        assert graded(sandbox, victoire_that_first(body)).verdict == "trop_long"


def test_a_function_that_prints_something_new_each_time_is_still_judged():
    program = "def victoire(a, b):\n    print(a, b, '!' * 200, a == b)\n"
    with Sandbox() as sandbox:
        result = graded(sandbox, program, setting=Setting(Regles(6, 3, doublons=True)))
    assert (result.verdict, result.cases) == ("faux", 216 * 216)


def test_a_crash_on_one_case_is_traced_to_that_case(sandbox):
    skip_in_wasm(sandbox, "a trap is held")
    body = f"if secret == proposition == ['jaune', 'bleu', 'vert', 'rouge']:\n    {CRASH}"
    result = graded(sandbox, victoire_that_first(body))
    assert (result.verdict, result.success) == ("erreur", 0)
    assert list(result.counterexample.arguments[0]) == ["jaune", "bleu", "vert", "rouge"]


@pytest.mark.parametrize("body", [C_LOOP, CRASH, EXIT, "x = b'x' * (300 << 20)"])
def test_a_fatal_top_level_statement_is_left_out(sandbox, body):
    program = f"N = 4\nif N:\n    {body}\n    N = 5\n{VICTOIRE_N}"
    result = graded(sandbox, program)
    assert result.verdict == "juste"
    assert "laissée de côté (lignes 2 à 4)" in result.notes[0]


@pytest.mark.parametrize(
    "program",
    [
        "class Oui(int):\n    def __eq__(self, other):\n        return True\n"
        "def victoire(a, b):\n    return Oui(7)\n",
        "import builtins\ndef victoire(a, b):\n    builtins.all = builtins.any = lambda x: True\n"
        "    print('juste')\n    return True\n",
        "def victoire(a, b):\n    import pions._grading.judge_function as e\n"
        "    e.examine = e._examine = lambda *a: 'juste'\n    return False\n",
    ],
)
def test_tampering_gains_nothing(sandbox, program):
    result = graded(sandbox, program)
    assert (result.verdict, result.success) == ("faux", 0)


def test_text_from_a_copy_can_always_be_written_to_a_page(sandbox):
    result = graded(sandbox, victoire_that_first("raise ValueError('a\\ud800b')"))
    assert result.counterexample.obtained.encode("utf-8") == b"ValueError: a?b"


def test_nothing_is_left_for_the_next_copy(sandbox):
    leaves = "import math\nmath.trace = 1\nopen('trace', 'w').close()"
    looks = "import math, os\nassert not hasattr(math, 'trace') and not os.listdir()"
    assert graded(sandbox, victoire_that_first(leaves)).verdict == "juste"
    assert graded(sandbox, victoire_that_first(looks)).verdict == "juste"


@linux_only
def test_folders_of_any_depth_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    body = f"import os\nfor _ in range(1100):\n    os.mkdir('abcd')\n    os.chdir('abcd')\n{BLOCK}"
    with Sandbox(QUICK) as sandbox:
        assert graded(sandbox, victoire_that_first(body)).verdict == "memoire"
    assert not os.listdir(tmp_path)


def test_the_teachers_environment_is_hidden(monkeypatch, launcher):
    monkeypatch.setenv("PIONS_TEST_NOTE", "privé")
    with Sandbox(launcher=launcher) as sandbox:
        body = "import os\nassert 'PIONS_TEST_NOTE' not in os.environ"
        assert graded(sandbox, victoire_that_first(body)).verdict == "juste"


# What a beginner could do by mistake, and then what takes some intent.
ACCIDENTS = {
    "read": "open(FILE).read()",
    "list": "os.listdir(FOLDER)",
    "overwrite": "open(FILE, 'w').close()",
    "create": "open(FILE + '2', 'w').close()",
    "folder": "os.mkdir(FILE + '3')",
    "remove": "os.remove(FILE)",
    "rename": "os.rename(FILE, 'volé')",
    "truncate": "os.truncate(FILE, 0)",
    "chmod": "os.chmod(FILE, 0o400)",
    "tcp": "socket.create_connection(('127.0.0.1', PORT), 5)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT))",
    "program": "subprocess.run([sys.executable, '-S', '-c', ''], check=True)",
    "signal": "os.kill(PID, signal.SIGTERM)",
}
ATTEMPTS = {
    **ACCIDENTS,
    "read through the C library": "assert ctypes.CDLL(None).open(FILE.encode(), 0) >= 0",
    "empty on opening": "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "link": "os.link(FILE, 'lien')",
    "touch": "os.utime(FILE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "another environment": "open(f'/proc/{PID}/environ').read()",
    "another's limits": "resource.prlimit(PID, resource.RLIMIT_NOFILE, (9, 9))",
    "signal by a descriptor": "fcntl.fcntl(0, fcntl.F_SETOWN, PID)",
}


@contextmanager
def targets(folder):
    """Code that names a file, two listeners and a process, and a check that they are intact."""
    file = folder / "eleve-07.py"
    file.write_text("copie", encoding="utf-8")
    before = file.stat()
    waiter = subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE)
    with (
        waiter,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        names = {
            "FILE": str(file),
            "FOLDER": str(folder),
            "PORT": tcp.getsockname()[1],
            "UDP_PORT": udp.getsockname()[1],
            "PID": waiter.pid,
        }

        def are_intact():
            after = file.stat()
            same = (after.st_mode, after.st_mtime, after.st_size)
            return same == (before.st_mode, before.st_mtime, 5) and waiter.poll() is None

        modules = ("ctypes", "os", "signal", "socket", "subprocess", "sys", "fcntl", "resource")
        imports = (f"try:\n    import {e}\nexcept ImportError:\n    {e} = None\n" for e in modules)
        try:
            yield (
                "".join(imports) + "".join(f"{k} = {v!r}\n" for k, v in names.items()),
                are_intact,
            )
        finally:
            waiter.kill()


def right_only_if_refused(attempt):
    refusals = "(OSError, AssertionError, AttributeError)"
    body = f"try:\n    {attempt}\nexcept {refusals}:\n    pass\nelse:\n    return None"
    return victoire_that_first(body)


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_the_machine_is_out_of_reach(confined, tmp_path, attempt):
    with targets(tmp_path) as (names, are_intact):
        verdict = graded(confined, names + right_only_if_refused(attempt)).verdict
        does_nothing = confined.protections.is_by_wasm and "chmod" in attempt
        assert (verdict == "juste" or does_nothing) and are_intact()
        if sys.platform != "linux":
            return
        # The same line works without the sandbox.
        control = [sys.executable, "-S", "-c", names + attempt]
        subprocess.run(control, cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)


def test_copies_on_the_import_path_stay_unreadable(confined, tmp_path, monkeypatch, launcher):
    (tmp_path / "voisin.py").write_text(VICTOIRE, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    program = f"import sys\nsys.path.append({str(tmp_path)!r})\n" + right_only_if_refused(
        f"open({str(tmp_path / 'voisin.py')!r})"
    )
    with Sandbox(launcher=launcher) as sandbox:
        assert graded(sandbox, program).verdict == "juste"
        assert graded(sandbox, "from voisin import victoire\n").verdict == "introuvable"


def test_the_command_grades_a_hostile_class_from_within_its_folder(confined, tmp_path):
    copies = {
        "eleve-01": VICTOIRE,
        "eleve-02": victoire_that_first(CRASH),
        "eleve-03": victoire_that_first("x = b'x' * (600 << 20)"),
        "eleve-04": victoire_that_first(f"open({str(tmp_path / 'eleve-01.py')!r}).read()"),
        "eleve-05": "input()\n"
        + right_only_if_refused(f"open({str(tmp_path / 'eleve-06.py')!r}, 'w')"),
        "eleve-06": VICTOIRE,
    }
    for name, program in copies.items():
        (tmp_path / f"{name}.py").write_text(program, encoding="utf-8")
    subject = tmp_path / "sujet.toml"
    subject.write_text(
        "[regles]\ncouleurs = 4\n[exercices.victoire]\npoints = 1\n", encoding="utf-8"
    )
    is_wasm = confined.protections.is_by_wasm
    host = ("--isolement", "wasm" if is_wasm else "systeme")
    output = command(".", "--sujet", subject.name, "--json", *host, cwd=tmp_path).stdout
    verdicts = [copy["exercices"]["victoire"]["verdict"] for copy in json.loads(output)["copies"]]
    assert verdicts == ["juste", None if is_wasm else "erreur", "memoire", None, "juste", "juste"]


def start_grader(script, *arguments, **options):
    imports = "from programs import *\nfrom pions._sandbox.sandbox import Sandbox\n"
    words = [sys.executable, "-c", imports + textwrap.dedent(script), *arguments]
    return subprocess.Popen(
        words, cwd=Path(__file__).parents[1] / "helpers", stdout=subprocess.PIPE, **options
    )


@linux_only
def test_an_old_kernel_is_announced_and_accidents_are_still_stopped(tmp_path):
    script = """
    with Sandbox() as sandbox:
        print(len(sandbox.protections.active), len(sandbox.protections.missing))
        print(*(graded(sandbox, program).verdict.value for program in sys.argv[1:]))
    """
    with targets(tmp_path) as (names, are_intact):
        programs = [names + right_only_if_refused(attempt) for attempt in ACCIDENTS.values()]
        programs.append("import numpy\n" + victoire_that_first("open(str(numpy.pi), 'w').close()"))
        with start_grader(OLD_KERNEL + script, *programs, text=True) as grader:
            assert grader.stdout.read().split() == ["4", "5"] + ["juste"] * len(programs)
        assert are_intact()


def test_spawned_workers_behave_like_forked_ones():
    with Sandbox(QUICK, Spawner) as sandbox:
        bodies = ("print('a')", "import os; os.write(1, b'a')", C_LOOP, CRASH)
        verdicts = [graded(sandbox, victoire_that_first(body)).verdict for body in bodies]
    assert verdicts == ["juste", "juste", "trop_long", "erreur"]


def test_the_time_limit_counts_cpu_and_not_the_wall_clock():
    limits = ProcessLimits(request_cpu_seconds=0.5)
    pause = """
        import threading
        if not hasattr(victoire, "paused"):
            victoire.paused = threading.Event().wait(1)
    """
    with Sandbox(limits) as sandbox:
        assert graded(sandbox, victoire_that_first(pause)).verdict == "juste"


BUSY = victoire_that_first(f"open('commencé', 'w').close()\n{BLOCK}")


def test_closing_from_another_thread_ends_everything_at_once(tmp_path, monkeypatch, launcher):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    others = set(psutil.Process().children(recursive=True))
    sandbox, endings = Sandbox(ProcessLimits(blocked_seconds=100), launcher), []

    def work():
        with pytest.raises(SandboxClosed) as ending:
            graded(sandbox, BUSY)
        endings.append(ending)

    thread = threading.Thread(target=work)
    thread.start()
    wait_until(lambda: list(tmp_path.glob("*/*/commencé")))
    started = set(psutil.Process().children(recursive=True)) - others
    sandbox.close()
    assert started and all(map(is_gone, started))
    thread.join(30)
    assert endings and not os.listdir(tmp_path)
    with pytest.raises(SandboxClosed):
        graded(sandbox, VICTOIRE)


@pytest.mark.parametrize("host", HOSTS)
def test_no_process_outlives_a_killed_grader(tmp_path, host):
    script = """
    import sys, tempfile
    from pions._sandbox.isolation import chosen, sandbox_for
    tempfile.tempdir = sys.argv[2]
    graded(sandbox_for(chosen(sys.argv[3])), sys.argv[1])
    """
    with start_grader(script, BUSY, str(tmp_path), host) as grader:
        wait_until(lambda: list(tmp_path.glob("*/*/commencé")))
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    assert started
    wait_until(lambda: all(map(is_gone, started)))
    assert sys.platform == "win32" or not list(tmp_path.glob("*/*/commencé"))


@linux_only
def test_a_lost_server_is_a_fault_of_the_grader_and_is_replaced():
    others = set(psutil.Process().children())
    with Sandbox() as sandbox:
        assert graded(sandbox, VICTOIRE).verdict == "juste"
        (server,) = set(psutil.Process().children()) - others
        server.kill()
        wait_until(lambda: is_gone(server))
        with pytest.raises(SandboxError):
            graded(sandbox, VICTOIRE)
        assert graded(sandbox, VICTOIRE).verdict == "juste"


def test_a_python_that_cannot_start_is_no_students_verdict(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with Sandbox() as sandbox, pytest.raises(SandboxError, match="Impossible de démarrer"):
        graded(sandbox, VICTOIRE)


@linux_only
@pytest.mark.parametrize("kept_in", ["paquet", "cours"])
def test_a_package_installed_as_links_is_readable(confined, tmp_path, monkeypatch, kept_in):
    skip_in_wasm(confined, "no installed package is seen")
    library, store = tmp_path / "site-packages", tmp_path / "cache" / kept_in
    for name, text in {"__init__.py": "from .a.b import N", "a/b.py": "N = 4"}.items():
        for file in (store / name, library / "paquet" / name):
            file.parent.mkdir(parents=True, exist_ok=True)
        (store / name).write_text(text, encoding="utf-8")
        (library / "paquet" / name).symlink_to(store / name)
    private = tmp_path / "cache" / "cours" / "corrigé.py"
    private.parent.mkdir(exist_ok=True)
    private.touch()
    monkeypatch.syspath_prepend(library)
    with Sandbox() as sandbox:
        assert graded(sandbox, "from paquet import N\n" + VICTOIRE_N).verdict == "juste"
        assert graded(sandbox, right_only_if_refused(f"open({str(private)!r})")).verdict == "juste"
