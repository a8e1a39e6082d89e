"""Installing and configuring the plugin in real Vim and Neovim, beside other plugins."""

# ruff: noqa: F811

import os
import shutil
from pathlib import Path
from typing import get_args

import pytest

from foreword.configuration import schema
from foreword.settings import Priority, Smoothing
from tests.clients.terminal import documented
from tests.clients.vim import ROOT, vim  # noqa: F401
from tests.processes import until

only_neovim = pytest.mark.parametrize("vim", ["nvim"], indirect=True)
OPTIONS = "execute('setglobal all') . execute('imap')"


def hide_the_server(vim):
    folders = vim.env["PATH"].split(os.pathsep)
    vim.env["PATH"] = os.pathsep.join(f for f in folders if not Path(f, "foreword").exists())


def test_a_sync_folder_in_the_vimrc_needs_no_confirming(vim, tmp_path):
    cloud = tmp_path / "cloud"
    vim.start(vimrc=f"let g:foreword = {{'personal': {{'syncFolder': '{cloud}'}}}}")
    vim.offer("iI would like to s")
    until(lambda: list(cloud.glob("*")))


def test_settings_apply_at_once_and_only_the_users_are_sent(vim):
    vim.tap()
    vim.start(vimrc="let g:foreword = {'display': 'popup', 'learning': {'enabled': 0}}")
    vim.offer("iI would like to s")
    before = vim.rows()
    vim.run("Foreword set smoothing stupid-backoff")
    vim.offer("\x08s")
    assert vim.rows() != before
    vim.run("let g:foreword.maxSuggestions = 2")
    assert len(vim.offer("\x08s")) == 2
    vim.run("Foreword set smoothing")
    vim.run("Foreword display ghost")
    assert vim.offer("ee. Thank you very mu") == []
    vim.shows("very much")
    pushes = [each["settings"]["foreword"] for each in vim.sent("Configuration")]
    assert pushes[0] == {"learning.enabled": 0}
    assert pushes[-1] == {"learning.enabled": 0, "maxSuggestions": 2}


def test_a_bad_setting_gives_one_message(vim):
    vim.start(vimrc="let g:foreword = {'maxSuggestions': 'many'}")
    [message] = until(vim.messages)
    assert "maxSuggestions" in message
    assert "from 1 to 200" in vim.run("Foreword status")
    assert len(vim.offer("iI would like to s")) == 6
    assert "popup, ghost" in vim.run("Foreword display loud")
    assert "from 1 to 200" in vim.run("Foreword set maxSuggestions 999")
    assert "no setting" in vim.run("Foreword set colour red")
    assert "Try add, allow" in vim.run("Foreword dance")


def test_completion_knows_every_setting_and_help_is_there(vim):
    vim.start("code.py")

    def complete(line):
        return vim.eval(f"getcompletion('Foreword {line}', 'cmdline')")

    assert complete("re") == ["remove", "restart", "resume"]
    assert set(complete("display ")) == {"popup", "ghost", "both"}
    assert set(complete("set ")) == {*schema(), "display", "filetypes", "mappings", "serverPath"}
    assert set(complete("set smoothing ")) == set(get_args(Smoothing))
    assert set(complete("set personal.priority ")) == set(get_args(Priority))
    vim.run("help foreword")
    assert vim.eval("expand('%:t')") == "foreword.txt"
    vim.run("helptags %:p:h")
    tags = "clients/vim/doc/tags"
    assert (vim.package / tags).read_text() == (ROOT / tags).read_text()


def test_options_mappings_and_code_are_left_alone(vim):
    vim.start("code.py")
    vim.type("ithank = you.very_mu\x1c\x0e")
    assert (vim.eval("foreword#visible()"), vim.servers()) == (0, [])
    vim.run("edit! note.md")
    before = vim.eval(OPTIONS)
    vim.offer("iThank you very mu")
    vim.press("Tab")
    vim.escape()
    assert vim.eval(OPTIONS) == before


def test_a_missing_server_gives_one_message_and_the_checkouts_own_is_found(vim):
    hide_the_server(vim)
    vim.start()
    vim.shows(":help foreword-install")
    vim.type("iThank you very mu\t\x1c\x0e")
    assert vim.text() == "Thank you very mu\t"
    vim.run("edit! other.md")
    assert len(vim.messages()) == 1
    (vim.package / ".venv" / "bin").mkdir(parents=True)
    (vim.package / ".venv" / "bin" / "foreword").symlink_to(shutil.which("foreword"))
    vim.run("Foreword restart")
    assert vim.offer("iThank you very mu")[0] == "much"


def test_a_dead_server_gives_one_message_and_restarts(vim):
    vim.start()
    vim.offer("iThank you very mu")
    [server] = vim.servers()
    server.kill()
    until(vim.words, [])
    vim.type("ch\tand more\x1c\x0e")
    vim.shows(":Foreword restart")
    assert (vim.text(), len(vim.messages())) == ("Thank you very much\tand more", 1)
    for _ in range(2):
        vim.run("Foreword restart")
        assert vim.offer("oThank you very mu")[0] == "much"
        vim.escape()
    until(lambda: len(vim.servers()), 1)
    assert len(vim.messages()) == 1


def test_a_server_that_fails_at_once_gives_one_message(vim):
    broken = vim.home / "broken"
    broken.write_text("#!/bin/sh\necho No module named numpy >&2\nexit 1\n")
    broken.chmod(0o755)
    vim.start(vimrc="let g:foreword = {'serverPath': '~/broken'}")
    vim.shows(":Foreword restart")
    vim.type("iStill typing\x1c\x0e")
    assert (vim.text(), len(vim.messages())) == ("Still typing", 1)
    status = vim.run("Foreword status")
    assert "not running" in status
    assert ("No module named numpy" in status) == (vim.name == "vim")


def test_only_the_user_chooses_the_program(vim):
    planted = vim.folder / "foreword"
    planted.write_text("#!/bin/sh\ntouch ~/ran\n")
    planted.chmod(0o755)
    vim.env["PATH"] = os.pathsep.join([".", vim.env["PATH"]])
    (vim.folder / ".exrc").write_text(f"let g:foreword = {{'serverPath': '{planted}'}}")
    vim.start("code.py", vimrc="set exrc secure" * (vim.name == "vim"))
    # All that a modeline's expression could do.
    vim.run(f"sandbox let g:foreword = {{'serverPath': '{planted}'}}")
    vim.run("edit note.md")
    assert vim.offer("iThank you very mu")[0] == "much"
    assert not (vim.home / "ran").exists()


def test_server_path_and_the_plugins_own_folder_as_the_package(vim):
    hide_the_server(vim)
    (vim.home / "my server").symlink_to(shutil.which("foreword"))
    vim.package.rename(vim.home / "checkout")
    vim.package.symlink_to(vim.home / "checkout" / "clients" / "vim")
    vim.start(vimrc="let g:foreword = {'serverPath': '~/my server'}")
    assert vim.offer("iThank you very mu")[0] == "much"


def test_it_stands_back_for_coc_and_still_learns(vim):
    vim.start(vimrc="let g:coc_enabled = 1")
    vim.type("iThe violet gondola sank. Thank you very mu")
    vim.settle()
    assert vim.words() == []
    vim.escape()
    vim.shows("coc has the popup")
    vim.run("Foreword display ghost")
    vim.offer("oI am looking forw")
    vim.run("Foreword display popup")
    vim.run("edit! other.md")
    vim.run("let b:coc_suggest_disable = 1")
    vim.escape()
    assert vim.offer("iThe violet g")[0] == "gondola"


def test_the_manuals_vimrc(vim):
    vim.start(vimrc=documented('" vimrc'))
    assert len(vim.offer("iI would like to s")) == 4
    assert "katz" in vim.run("Foreword status")


@only_neovim
def test_lua_setup_and_checkhealth(vim):
    vim.start(vimrc=f"lua <<EOF\n{documented('-- init.lua')}EOF")
    assert len(vim.offer("iI would like to s")) == 4
    vim.run("lua require('foreword').setup({maxSuggestions = 2, learning = {}})")
    assert len(vim.offer("\x08s")) == 2
    vim.escape()
    vim.run("checkhealth foreword")
    report = until(vim.text, lambda text: "The server is running" in text)
    assert "ERROR" not in report
    assert "WARNING" not in report


def test_the_status_says_when_filetype_detection_is_off(vim):
    vim.start(vimrc="filetype off")
    # Neovim switches it on again.
    assert ("filetype on" in vim.run("Foreword status")) == (vim.name == "vim")
