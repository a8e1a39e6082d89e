"""Real Emacs with eglot, and the manual's configuration."""

import json

import pytest

from tests.clients.terminal import (
    check_that_typing_is_learned_and_a_paste_is_not,
    documented,
    environment,
    terminal,
)
from tests.processes import PATIENCE, until

FOR_A_BUSY_MACHINE = f"""
(setq native-comp-jit-compilation nil native-comp-enable-subr-trampolines nil)
(setq jsonrpc-default-request-timeout {PATIENCE} eglot-connect-timeout {PATIENCE})
"""


@pytest.fixture
def emacs(request, program, home, tmp_path):
    folder = home / ".emacs.d"
    folder.mkdir()
    (folder / "early-init.el").write_text(FOR_A_BUSY_MACHINE)
    (folder / "init.el").write_text(documented(";; init.el"))
    command = [program("emacs"), "-nw", "--no-splash", getattr(request, "param", "note.txt")]
    with terminal(program, command, tmp_path, environment(home)) as editor:
        editor.shows("Connected!")
        yield editor


def test_the_list_has_the_servers_order(emacs, cli):
    expected = json.loads(cli("predict", "I would like to s", "--json").stdout)
    emacs.type("I would like to s")
    emacs.shows(f"I would like to {expected[0]['word']}")
    emacs.press("C-M-i")
    until(emacs.words, [each["word"] for each in expected])


def test_accept_and_enter(emacs, tmp_path):
    emacs.type("Thank you very m")
    emacs.shows("Thank you very much")
    emacs.type("\t. I am looking forward ")
    emacs.shows("forward to")
    emacs.type("\rend")
    emacs.press("C-x", "C-s")
    emacs.shows("Wrote")
    lines = (tmp_path / "note.txt").read_text().splitlines()
    assert [line.strip() for line in lines] == ["Thank you very much. I am looking forward", "end"]


@pytest.mark.parametrize("emacs", ["note.rst", "note.tex", "note.org", "note.html"], indirect=True)
def test_other_kinds_of_prose_are_served(emacs):
    emacs.type("Thank you very mu")
    emacs.shows("Thank you very much")


def test_typing_is_learned_and_a_paste_is_not(emacs, cli):
    check_that_typing_is_learned_and_a_paste_is_not(emacs, cli)


def test_a_mark_takes_the_added_space_back(emacs, home):
    (home / "config" / "foreword").mkdir(parents=True, exist_ok=True)
    (home / "config" / "foreword" / "config.toml").write_text("autoSpace = true")
    emacs.type("Thank you very m")
    emacs.shows("Thank you very much")
    emacs.type("\t,")
    emacs.shows("Thank you very much,")
    emacs.type(" Ann")
    emacs.shows("Thank you very much, Ann")
