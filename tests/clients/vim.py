"""A real Vim or Neovim, with the plugin installed as a package.

A test module gets both editors by importing the fixture:

    from tests.clients.vim import vim  # noqa: F401
"""

import json
import os
import re
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from tests.clients.terminal import environment, terminal
from tests.processes import PATIENCE, until

ROOT = Path(__file__).parents[2]
NO_LEARNING = "let g:foreword = {'learning': {'enabled': 0}}\n"
MARKUPS = "engine/foreword/data/markups.json"
ITEM = re.compile(r" [1-9] (\S+(?: \S+)*)  +(?:<?\d+\.\d%|shortcut)")

# F12 answers a question in any mode, once the keys before it have been dealt with.
VIMRC = """
set nocompatible showcmd ruler noswapfile ttimeout ttimeoutlen=0
filetype plugin on
let g:markdown_recommended_style = 0
function Answer()
  let answer = json_encode([eval(readfile($HOME . '/question')[0])])
  call writefile([answer], $HOME . '/draft')
  call rename($HOME . '/draft', $HOME . '/answer')
endfunction
noremap <F12> <Cmd>call Answer()<CR>
noremap! <F12> <Cmd>call Answer()<CR>
"""


class Vim:
    def __init__(self, name, program, folder, env):
        self.name = name
        self.home = folder / "home"
        self.folder = folder / "my wrïting"
        self.env = environment(self.home, env)
        self.settings = self.home / ".vim"
        if name == "nvim":
            self.settings = Path(self.env["XDG_CONFIG_HOME"]) / "nvim"
        self.package = self.settings / "pack" / "writing" / "start" / "foreword"
        for part in ("plugin", "lua", "clients/vim"):
            shutil.copytree(ROOT / part, self.package / part)
        # A quick second Tab waits two seconds for its word, and a busy machine may need more.
        script = self.package / "clients/vim/autoload/foreword/suggest.vim"
        patient = f"CHAIN_SECONDS = {PATIENCE}"
        script.write_text(re.sub(r"CHAIN_SECONDS = \S+", patient, script.read_text()))
        (self.package / MARKUPS).parent.mkdir(parents=True)
        shutil.copy(ROOT / MARKUPS, self.package / MARKUPS)
        # A test of the first start deletes this file.
        self.welcomed = self.home / "state" / name / "foreword-welcomed"
        self.welcomed.parent.mkdir(parents=True)
        self.welcomed.touch()
        self.folder.mkdir()
        self._program = program
        self._stack = ExitStack()
        self._redraws = count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def __getattr__(self, name):
        """`type`, `press`, `screen` and the rest of the terminal."""
        return getattr(self.__dict__["terminal"], name)

    def start(self, file="note.md", content=None, vimrc=""):
        if content is not None:
            (self.folder / file).write_bytes(
                content if type(content) is bytes else content.encode()
            )
        (self.settings / ("init.vim" if self.name == "nvim" else "vimrc")).write_text(
            VIMRC + vimrc + "\nautocmd VimEnter * call writefile([], $HOME . '/ready')\n"
        )
        (self.home / "ready").unlink(missing_ok=True)
        command = [self._program(self.name), "-i", "NONE", file]
        opened = terminal(self._program, command, self.folder, self.env)
        self.terminal = self._stack.enter_context(opened)
        until((self.home / "ready").exists)

    def eval(self, expression):
        answer = self.home / "answer"
        answer.unlink(missing_ok=True)
        (self.home / "question").write_text(expression, encoding="utf-8")
        self.press("F12")
        until(answer.exists)
        return json.loads(answer.read_bytes())[0]

    def run(self, command):
        """Runs an Ex command in whatever mode the editor is in, and gives its output."""
        return self.eval("execute('{}')".format(command.replace("'", "''"))).strip()

    def text(self):
        return "\n".join(self.eval("getline(1, '$')"))

    def words(self):
        """The list's items, which may be phrases."""
        return ITEM.findall(self.screen())

    def escape(self):
        """Leaves Insert mode. A lone Escape and the next key could be read as one Alt key."""
        self.press("C-\\", "C-n")

    def offer(self, keys):
        """Types, waits for a suggestion at the new place, and gives the listed words."""
        self.type(keys)
        until(lambda: self.eval("foreword#visible()"))
        self.redraw()
        return self.words()

    def accept(self, key="Tab"):
        """Takes a suggestion, and gives the words that are then listed."""
        self.press(key)
        self.settle()
        return self.words()

    def settle(self):
        """Waits until the server has answered all that was typed."""
        status = "'workspace/executeCommand', {'command': 'foreword.status'}"
        for _ in range(2):  # The first answer may set off one more question.
            self.eval(f"foreword#server#await({status}, 60)")
        self.redraw()

    def redraw(self):
        """The editor answers before the terminal has drawn. A title that follows shows it has."""
        title = str(next(self._redraws))
        send = "nvim_ui_send" if self.name == "nvim" else "echoraw"
        self.run(f'redraw | call {send}("\\e]2;{title}\\x07")')
        until(self.title, title)

    def messages(self):
        """Foreword's messages, and any error."""
        lines = self.run("messages").splitlines()
        return [line for line in lines if re.search(r"Foreword|\bE\d+:|Error", line)]

    def tap(self, first=""):
        """Makes `foreword` a script that runs `first`, and keeps a copy of all that it is sent."""
        script = self.home / "tapped" / "foreword"
        script.parent.mkdir()
        script.write_text(
            f'#!/bin/sh\n{first}\ntee -a ~/sent | "{shutil.which("foreword")}" "$@"\n'
        )
        script.chmod(0o755)
        self.env["PATH"] = os.pathsep.join([str(script.parent), self.env["PATH"]])

    def sent(self, method):
        self.settle()
        bodies = re.split(
            rb"Content-Length: .*?\r\n\r\n", (self.home / "sent").read_bytes(), flags=re.S
        )
        messages = [json.loads(body.decode(errors="replace")) for body in bodies[1:]]
        return [each["params"] for each in messages if re.search(method, each["method"])]


SIGN_OFF = "With warmest regards from Quillhaven harbour"


def teach_sign_off(cli, folder):
    letters = [f"Letter {word} is done.\n\n{SIGN_OFF} {word}.\n\n" for word in "abcdefghijkl"]
    (folder / "letters.txt").write_text("".join(letters))
    cli("profile", "learn", folder / "letters.txt")


@pytest.fixture(params=["vim", "nvim"])
def vim(request, program, tmp_path):
    """Not yet started. The test fails if it leaves an error in the editor."""
    with Vim(request.param, program, tmp_path, os.environ) as editor:
        yield editor
        if editor.is_running():
            errors = [line for line in editor.messages() if "Foreword: " not in line]
            assert not errors, errors
