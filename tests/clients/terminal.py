"""A program in a real terminal (tmux), seen and driven as a user would."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.processes import servers_under, until

MANUAL = Path(__file__).parents[2] / "docs" / "guide" / "editors.md"
ROW = re.compile(r"(\S+) +(<?\d+\.\d%)")


class Terminal:
    def __init__(self, tmux, folder, env):
        self._tmux = [tmux, "-u", "-f", os.devnull, "-S", f"{folder}/socket"]
        self._env = {**env, "LC_ALL": "C.UTF-8", "SHELL": "/bin/sh"}

    def start(self, command, folder):
        options = ["set", "-s", "escape-time", "0", ";", "set", "-g", "status", "off", ";"]
        session = ["new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "-PF", "#{pane_pid}"]
        self.process = psutil.Process(int(self._run(*options, *session, "env", *command)))

    def type(self, text):
        self._run("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def type_slowly(self, keys):
        """Waits for each key to show, since keys that come at once are a paste."""
        line = ""
        for key in keys:
            self.type(key)
            if key != "\r":
                line += key
                until(self._before_cursor, lambda text, line=line: text.endswith(line))
            elif line:
                until(self._before_cursor, lambda text, line=line: not text.endswith(line))
                line = ""

    def _before_cursor(self):
        place = ["display-message", "-p", "#{cursor_x} #{cursor_y}"]
        cursor, *lines = self._run(*place, ";", "capture-pane", "-p").splitlines()
        column, row = map(int, cursor.split())
        return lines[row].ljust(column)[:column]

    def title(self):
        return self._run("display-message", "-p", "#{pane_title}").strip()

    def press(self, *keys):
        """Keys by tmux's names: Tab, Enter, C-n, Up."""
        self._run("send-keys", *keys)

    def screen(self):
        return self._run("capture-pane", "-p")

    def shows(self, text):
        until(self.screen, lambda screen: text in screen)

    def rows(self):
        """Each listed word with its probability."""
        return ROW.findall(self.screen())

    def words(self):
        return [word for word, _ in self.rows()]

    def servers(self):
        return servers_under(self.process)

    def is_running(self):
        return not has_ended(self.process)

    def wait_for_exit(self):
        until(self.is_running, False)

    def close(self):
        if self.is_running():
            print(self.screen())  # pytest shows it if the test fails.
            for process in [*self.process.children(recursive=True), self.process]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def _run(self, *arguments):
        command = [*self._tmux, *map(str, arguments)]
        return subprocess.check_output(command, env=self._env, encoding="utf-8")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def terminal(program, command, folder, env):
    # A socket's path must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory() as sockets:
        opened = Terminal(program("tmux"), sockets, env)
        opened.start(command, folder)
        try:
            yield opened
        finally:
            opened.close()


def environment(home, base=os.environ):
    """Keeps an editor from the user's own files. Foreword's unpacked model is still shared."""
    cache = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    own = {"HOME": str(home), "XDG_STATE_HOME": str(home / "state"), "XDG_CACHE_HOME": cache}
    return {name: value for name, value in base.items() if name != "VIMINIT"} | own


def documented(first_line):
    """The code block of the manual that begins with this line."""
    blocks = re.findall(r"^```\w*\n(.*?)^```", MANUAL.read_text(encoding="utf-8"), re.M | re.S)
    [block] = [block for block in blocks if block.startswith(first_line)]
    return block


def check_that_typing_is_learned_and_a_paste_is_not(editor, cli):
    editor.type_slowly("We rowed the violet gondola home.\r")
    editor.type("\x1b[200~sausage orbit canyon\x1b[201~")
    editor.shows("canyon")
    editor.type_slowly("\rThen it rained.\r")
    listed = until(
        lambda: cli("profile", "list", "--order", "1").stdout, lambda out: "rained" in out
    )
    assert [word for word in ["rowed", "violet", "gondola", "home"] if word not in listed] == []
    assert "orbit" not in listed
