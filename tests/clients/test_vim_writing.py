"""Writing in real Vim and Neovim: the list, ghost text, and the keys that must go on working."""

# ruff: noqa: F811

import json

import pytest

from tests.clients.vim import NO_LEARNING, SIGN_OFF, teach_sign_off, vim  # noqa: F401
from tests.processes import until

GHOST = "let g:foreword = {'display': 'ghost'}\n"


def test_the_list_has_the_servers_order_and_tab_accepts(vim, cli):
    expected = json.loads(cli("predict", "I would like to s", "--json").stdout)
    vim.start(vimrc=NO_LEARNING)
    words = vim.offer("iI would like to s")
    assert words == [each["word"] for each in expected] != sorted(words)
    assert vim.text() == "I would like to s"
    vim.press("Tab")
    vim.offer(". Thank you very m")
    vim.press("Tab")
    assert vim.text() == f"I would like to {words[0]}. Thank you very much"
    assert f" {len(words[0])} keys saved" in vim.run("Foreword status")


def test_next_previous_and_dismiss(vim):
    vim.start()
    words = vim.offer("iI think th")
    vim.press("C-n", "C-n", "C-p")
    assert vim.text() == "I think th"
    vim.press("C-y")
    assert vim.text() == f"I think {words[1]}"
    vim.offer(" wh")
    vim.press("C-e", "Tab")
    assert vim.text() == f"I think {words[1]} wh\t"
    vim.settle()
    assert vim.words() == []


@pytest.mark.parametrize("vimrc", ["", GHOST], ids=["popup", "ghost"])
def test_enter_and_the_arrows_stay_the_writers(vim, vimrc):
    vim.start(vimrc=vimrc)
    vim.offer("iI am looking forward ")
    vim.press("Enter")
    assert vim.text() == "I am looking forward \n"
    vim.offer("Thank you very m")
    vim.press("Up")
    assert vim.eval("[line('.'), foreword#visible()]") == [1, 0]
    vim.press("Down", "End")
    vim.offer("u")
    vim.press("Left")
    assert vim.eval("[line('.'), col('.')]") == [2, 17]
    until(vim.screen, lambda screen: "much" not in screen)
    assert vim.text() == "I am looking forward \nThank you very mu"


def test_tab_goes_back_to_its_owner(vim):
    vim.start(vimrc=NO_LEARNING + "set expandtab softtabstop=2")
    vim.type("i- ")
    vim.settle()
    vim.press("Tab")
    assert vim.text() == "-   "
    owners = ["inoremap <Tab> [global]", "inoremap <buffer> <expr> <Tab> '[' . 'local]'"]
    if vim.name == "nvim":
        owners += [
            "lua vim.keymap.set('i', '<Tab>', function() return '[lua]' end, {buffer=0, expr=true})"
        ]
    for owner, mark in zip(owners, ["[global]", "[local]", "[lua]"], strict=False):
        vim.run(owner)
        vim.offer("\rThank you very mu")
        vim.press("Tab", "C-e", "Tab")
        assert vim.text().endswith(f"very much{mark}")


@pytest.mark.parametrize("vimrc", ["", GHOST], ids=["popup", "ghost"])
def test_a_stale_suggestion_is_never_applied(vim, vimrc):
    vim.start(vimrc=vimrc)
    vim.offer("iThank you very mu")
    [server] = vim.servers()
    server.suspend()
    vim.type("zz\t")
    assert vim.text() == "Thank you very muzz\t"
    vim.type("very mu")
    vim.eval("0")
    vim.press("Home")
    vim.eval("0")
    server.resume()
    vim.settle()
    assert "much" not in vim.screen()


def test_undo_and_dot_repeat(vim):
    vim.start(content="one\ntwo\n", vimrc="set backspace=")
    assert vim.offer("A, thank you very mcuh")[0] == "much"
    vim.type("\t!")
    vim.escape()
    vim.type("j.")
    assert vim.text() == "one, thank you very much!\ntwo, thank you very much!"
    vim.type("uu")
    assert vim.text() == "one\ntwo"


def test_a_macro_replays_what_was_accepted(vim):
    vim.start(content="one\ntwo\n")
    vim.type("qqA, thank you very mcuh")
    until(vim.words, lambda words: words[:1] == ["much"])
    vim.press("C-n", "C-p", "Tab", "C-e")
    vim.type("\tyou")
    vim.escape()
    vim.type("jq@q")
    assert vim.text() == "one, thank you very much\tyou\ntwo, thank you very much\tyou"


def test_abbreviations_wrapping_and_the_editors_own_completion(vim):
    vim.start(content="xylophonist\n", vimrc="set textwidth=18\niabbrev th thanks")
    vim.offer("oth")
    vim.offer(" so very mu")
    vim.press("Tab")
    vim.offer(" for ev")
    assert vim.text() == "xylophonist\nthanks so very\nmuch for ev"
    vim.press("C-w")
    vim.offer("x")
    vim.press("C-x", "C-n")
    assert vim.text().endswith("for xylophonist")


def test_multibyte_text_and_crlf(vim):
    vim.start(content="Café 😀\r\n日本 e\u0301 😀 END\r\n", vimrc="set delcombine")
    assert vim.offer("j$bi \x07U\x1bOD I don’")[0] == "don’t"
    vim.press("Tab")
    vim.escape()
    vim.type(":wq\r")
    vim.wait_for_exit()
    saved = (vim.folder / "note.md").read_bytes().decode()
    assert saved == "Café 😀\r\n日本 e\u0301 😀  I don’t END\r\n"


def test_a_closing_mark_replaces_the_space(vim):
    vim.start(vimrc="let g:foreword = {'punctuation': 1, 'openThreshold': 0, 'maxSuggestions': 12}")
    words = vim.offer("iThank you very much ")
    vim.press(*["C-n"] * words.index("."), "Tab")
    assert vim.text() == "Thank you very much."


def test_ghost_text_whole_and_word_by_word(vim, cli):
    teach_sign_off(cli, vim.folder)
    vim.start(vimrc=GHOST)
    vim.offer("iWith warmest re")
    vim.shows(SIGN_OFF)
    assert (vim.text(), vim.words()) == ("With warmest re", [])
    vim.press("C-Right")
    assert vim.text() == "With warmest regards"
    vim.press("C-Right")
    assert vim.text() == "With warmest regards from"
    vim.shows(SIGN_OFF)
    vim.press("Tab")
    assert vim.text().startswith(SIGN_OFF)


def test_ghost_text_leaves_nothing_behind(vim):
    vim.start(vimrc=GHOST + "let g:foreword.learning = {'enabled': 0}")
    vim.offer("iThank you very mu")
    vim.type("\x07u\rx")
    vim.escape()
    vim.type("u")
    assert vim.text() == "Thank you very mu"
    vim.run("call append(1, '')")
    vim.offer("jiI am looking forw")
    first, second = vim.screen().splitlines()[:2]
    assert (first, second[:20]) == ("Thank you very mu", "I am looking forward")


@pytest.mark.parametrize("keys", [["Escape"], ["C-c"], ["C-o"]])
def test_leaving_insert_mode_closes_the_list(vim, keys):
    vim.start()
    vim.offer("iThank you very mu")
    vim.press(*keys)
    until(vim.words, [])
    assert vim.eval("maparg('<C-N>', 'i')") == ""


def test_the_list_stays_on_the_screen_in_a_corner(vim):
    vim.start(content="\n" * 40 + "x" * 60)
    assert len(vim.offer("GA, like to s")) == 6
    assert "like to s" in vim.screen()


def test_plug_mappings_in_place_of_the_keys(vim):
    vimrc = """let g:foreword = {'mappings': 0, 'openThreshold': 1}
        imap <C-J> <Plug>(foreword-accept)
        imap <C-L> <Plug>(foreword-suggest)"""
    vim.start(vimrc=vimrc)
    vim.type("iI am looking forward ")
    vim.settle()
    assert vim.words() == []
    assert vim.offer("\x0c")[0] == "to"
    vim.press("C-j")
    vim.offer(" se")
    vim.press("Tab")
    assert vim.text() == "I am looking forward to se\t"


def test_every_kind_of_prose_is_served(vim):
    vim.start(vimrc=NO_LEARNING)
    suffixes = ["txt", "tex", "rst", "eml", "typ", "org", "adoc", "html", "mdx"]
    for name in [*(f"a.{suffix}" for suffix in suffixes), "COMMIT_EDITMSG"]:
        vim.run(f"edit! {name}")
        assert vim.offer("iThank you very mu")[0] == "much", name
        vim.escape()
