"""The `pions` command, through a pipe or a pseudo-terminal."""

import os
import subprocess
import sys

import pytest

ENVIRONMENT = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"}


def piped(arguments, typed="", status=0, encoding="utf-8"):
    done = subprocess.run(
        [sys.executable, "-m", "pions", *arguments],
        input=typed if isinstance(typed, bytes) else typed.encode(encoding),
        capture_output=True,
        env={**ENVIRONMENT, "PYTHONIOENCODING": encoding},
        timeout=120,
    )
    output = (done.stdout + done.stderr).decode(encoding).replace("\r\n", "\n")
    assert done.returncode == status, output
    assert "Traceback" not in output
    assert "\x1b" not in output
    return output


class Terminal:
    """The command in a pseudo-terminal. `screen` is what a person would see."""

    def __init__(self, arguments, **environment):
        if sys.platform == "win32":
            pytest.skip("no pseudo-terminal on Windows")
        import pexpect
        import pyte

        self.raw = ""
        self.screen = pyte.Screen(80, 400)
        self._stream, self._end = pyte.Stream(self.screen), pexpect.EOF
        command = ["-m", "pions", *arguments]
        self.child = pexpect.spawn(
            sys.executable,
            command,
            env={**ENVIRONMENT, **environment},
            encoding="utf-8",
            timeout=120,
        )
        self.child.logfile_read = self
        self.child.delaybeforesend = None

    def write(self, text):
        self.raw += text
        self._stream.feed(text)

    def flush(self):
        pass

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    def wait(self):
        self.child.expect(r"(Pion (secret )?\d( sur \d)?|\]) : ")

    def type(self, *lines):
        for line in lines:
            self.wait()
            self.child.sendline(line)

    def finish(self):
        self.child.expect(self._end)
        assert "Traceback" not in self.raw
        return self.child.wait()
