"""What real Vim and Neovim send to the server, and what it learns from that."""

# ruff: noqa: F811

import json
import random
import re

import pytest

from tests.clients.vim import vim  # noqa: F401
from tests.processes import until

EDITS = [
    *["dd", "3dd", "yyp", "ddP", "J", "u", "uu", "\x12", "x", "ggdG", "ggdGu", "Gdd", "gqip", ">>"],
    *["onew é😀 line\x1c\x0e", "Oone\rtwo\x1c\x0e", "cwword\x1c\x0e", "0i\x08\x08\x1c\x0e", "dgg"],
    *[":%s/e/E/ge\r", ":%s/ /\\r/e\r", ":m0\r", ":t$\r", ":sort\r", ":g/1/d\r", ":e!\r", ":w\r"],
    *[
        ":noautocmd e!\r",
        ":earlier 3\r",
        ":r note.md\r",
        ":%!cat -n\r",
        ":call setline(2, 'set')\r",
    ],
]


def servers_copy(vim):
    lines = []
    for params in vim.sent("didOpen|didChange$"):
        if "text" in params["textDocument"]:
            lines = params["textDocument"]["text"].split("\n")[:-1]
        for change in params.get("contentChanges", []):
            start, end = change["range"]["start"]["line"], change["range"]["end"]["line"]
            assert start <= end <= len(lines)
            lines[start:end] = change["text"].split("\n")[:-1]
    return "\n".join(lines)


def best_word(cli, text):
    return json.loads(cli("predict", text, "--json").stdout)[0]["word"]


def words_learned(vim):
    return int(re.search(r"(\d+) words? learned", vim.run("Foreword"))[1])


def test_the_last_words_before_a_quick_wq_are_learned(vim, cli):
    vim.start("COMMIT_EDITMSG")
    vim.type("iMend the violet gondola\x1c\x0e:wq\r")
    vim.wait_for_exit()
    until(lambda: best_word(cli, "Mend the violet "), "gondola")


def test_the_servers_copy_stays_exact(vim):
    vim.tap()
    content = "".join(f"line {number} of the note\n" for number in range(30))
    vim.start(content=content, vimrc="set backspace=2 nomore cmdheight=5 report=9999")
    vim.type("i\x1c\x0e")
    dice = random.Random(1)
    for edit in dice.sample(EDITS, len(EDITS)):
        # Keys that come together are sent as one change.
        keys = [f"{dice.randint(1, 20)}G{each}" for each in (edit, dice.choice(EDITS))]
        vim.type("".join(keys[: dice.randint(1, 2)]) + "i\x1c\x0e")
        assert vim.text() == servers_copy(vim), keys
    vim.run("messages clear")  # Some of these edits have nothing to work on.


def test_a_key_sends_one_line_of_a_large_buffer(vim):
    vim.tap()
    vim.start(content="A line of a long book.\n\n" * 50_000)
    vim.offer("50000GiThank you very m")
    vim.offer("u")
    vim.press("Tab")
    vim.escape()
    vim.type(":w\r")
    assert len(vim.sent("didSave")) == 1
    texts = [each["contentChanges"][0]["text"] for each in vim.sent("didChange$")]
    assert texts[-2:] == ["Thank you very mu\n", "Thank you very much\n"]
    assert max(map(len, texts)) < 30


def test_a_stuck_server_blocks_neither_typing_nor_quitting(vim):
    vim.start(content="A line of a long book.\n" * 50_000)
    vim.settle()
    [server] = vim.servers()
    server.suspend()
    try:
        vim.type("OStill typing")
        vim.shows("Still typing")
        vim.type("\x1c\x0e:wq\r")
        vim.wait_for_exit()
    finally:
        server.kill()


def test_odd_bytes_do_not_shift_the_text(vim):
    vim.start(content=b"one\rtwo\x00three\x0cfour\nbad \xff\xe9 bytes\n", vimrc="set fencs=utf-8")
    assert vim.offer("GA, thank you very mu")[0] == "much"
    vim.press("Tab")
    assert vim.eval("getline(2)[-14:]") == " you very much"


def test_private_and_special_buffers_are_never_sent(vim):
    vim.tap()
    vim.start()
    setups = ["setlocal buftype=nofile", "let b:GPGEncrypted = 1", "let b:foreword_enabled = 0"]
    setups += ["noautocmd set filetype=help", "set filetype=python", "setlocal buftype=help"]
    setups += ["setlocal key=hush"] * (vim.name == "vim")
    for number, setup in enumerate(setups):
        vim.run(f"edit! {number}.md | {setup}")
        vim.type("iThank you very mu")
        vim.settle()
        assert not vim.eval("foreword#visible()"), setup
        vim.escape()
    assert vim.sent("textDocument") == []


def test_a_buffer_that_becomes_private_is_closed(vim):
    vim.tap()
    vim.start()
    vim.offer("iThank you very mu")
    vim.run("setlocal key=hush" if vim.name == "vim" else "let b:GPGEncrypted = 1")
    vim.type(" zanzibar ")
    assert len(vim.sent("didClose")) == 1
    assert "zanzibar" not in str(vim.sent(""))
    assert len(vim.sent("savedAs")) == 1  # It takes back what was typed before.


def test_a_renamed_buffer_is_judged_by_its_new_name(vim):
    vim.start(vimrc="let g:foreword = {'learning': {'exclude': ['my wrïting/diary #1.md']}}")
    vim.offer("iThank you very mu")
    vim.escape()
    assert "learning on" in vim.run("Foreword")
    vim.run(r"saveas diary\ \#1.md")
    assert vim.offer("Ach, thank you very mu")[0] == "much"
    vim.type("ch, dear violet gondola. ")
    assert "learning excluded" in vim.run("Foreword")
    assert words_learned(vim) == 0


@pytest.mark.parametrize("command", ["w passwords.txt", "saveas passwords.txt", "saveas .env"])
@pytest.mark.parametrize("name", ["enew", "edit draft.md"])
def test_saving_under_a_secret_name_takes_back_what_was_learned(vim, name, command):
    vim.start()
    vim.run(f"{name} | let b:foreword_enabled = 1")
    vim.type("ibank marmalade quokka sunrise\r")
    vim.escape()
    until(lambda: words_learned(vim), 4)
    vim.run(command)
    assert words_learned(vim) == 0


def test_typing_is_learned_and_pasting_is_not(vim):
    vim.start()
    vim.run("let @a = 'sausage orbit canyon'")
    vim.type('"apo\x12a\r')
    vim.settle()
    vim.type("We rowed the violet gondola to the mill.\r")
    until(lambda: words_learned(vim), 8)


def test_pause_and_off_keep_text_out(vim):
    vim.start()
    vim.type("i")
    for stop, go_on in [("pause", "resume"), ("off", "toggle")]:
        vim.run(f"Foreword {stop}")
        vim.type("The violet gondola sank.\rThank you very mu")
        vim.settle()
        assert bool(vim.words()) == (stop == "pause")
        vim.type("ch.\r")
        vim.run(f"Foreword {go_on}")
    assert vim.offer("Thank you very mu")[0] == "much"
    assert re.search(r"\b[0-3] words learned", vim.run("Foreword"))


def test_learn_forget_and_allow(vim, cli):
    vim.start(content="We rowed the violet gondola-boat.\n")
    assert vim.run("Foreword learn") == "Foreword: learned 5 words."
    until(lambda: best_word(cli, "the violet "), "gondola-boat")
    vim.type("$h")
    assert vim.run("Foreword forget") == 'Foreword: "gondola-boat" is forgotten.'
    vim.run("Foreword forget see")
    assert "see" not in vim.offer("oI would like to s")
    vim.run("Foreword allow see")
    assert "see" in vim.offer("\x08s")
    vim.run("Foreword pause")
    assert "Resume it first" in vim.run("Foreword learn")
